"""The Kosmos character sheet."""

from functools import partial

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import roster
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import attack, points, vitality
from gmscreen.rules.kosmos.sheet import ABILITIES, ATTRIBUTES, WIDEST_SCORE, Shield
from gmscreen.rules.kosmos.tables import TERMS
from gmscreen.values import Bilingual
from gmscreen_ui.forms.model import Form
from gmscreen_ui.games.kosmos import gear, status
from gmscreen_ui.present.display import capitalised
from gmscreen_ui.procedures.characters import Chip, chips
from gmscreen_ui.procedures.desk import Desk

POINTS, STANDING = (
    Bilingual("points left", "réserve de points"),
    Bilingual("number standing", "taille de la bande"),
)
MOST = 999


def body(desk: Desk, who: str, draft: KosmosDraft, form: Form) -> None:
    character, rules = draft.character(who), draft.rules
    sheet = character.sheet
    tiles = form.section("attributes")
    scores: dict[str, int] = {
        name: tiles.number(
            name,
            shown(TERMS[name]),
            sheet.score(name),
            *status.attribute_range(sheet),
            "tile",
            caption=status.attribute_label(sheet.score(name)),
        )
        for name in ATTRIBUTES
    }
    tiles = form.section("abilities")
    for name in ("initiative", "attack_bonus", "defence") if sheet.rank == "creature" else ABILITIES:
        scores[name] = tiles.number(
            name, shown(TERMS[name]), getattr(sheet, name), -WIDEST_SCORE, WIDEST_SCORE, "tile"
        )

    tracks = form.section("tracks")
    tracks.meter("vitality", _("Vitality"), status.gauge(sheet, rules), fills_line=True)
    tracks.button(
        "adjust", _("Adjust…"), partial(desk.open_dialog, partial(adjust, who)), "chip", icon="edit"
    )
    state = form.section("state")
    rank = sheet.rank
    if character.kind != "pc":
        rank = state.choice(
            "rank", _("Rank"), {key: _(name) for key, name in status.RANKS.items()}, rank, "menu"
        )
    if points.full(sheet, rules):
        state.say(
            f"{status.points_name(sheet)} {points.left(sheet, rules)}/{points.full(sheet, rules)}",
            "accent",
            "badge",
        )
    if sheet.mesure_due:
        state.say(status.mesure_due(sheet), "mind", "badge")
    cure = _("Click to remove")
    hindrances = tuple(
        kind
        for index, kind in enumerate(sheet.hindrances)
        if not state.button(
            f"hindrance{index}", status.hindrance(kind), look="chip", tone="warn", icon="close", hint=cure
        )
    )

    states = {"ready": "{weapon}", "dropped": _("{weapon} (dropped)"), "destroyed": _("{weapon} (broken)")}
    weapons = [
        Chip(
            states[w.state].format(weapon=status.weapon_text(sheet, w)),
            "plain" if w.state == "ready" else "bad",
        )
        for w in sheet.weapons
    ]
    chips(desk, form, _("Weapon"), partial(gear.weapon, who), weapons)
    arms = sheet.weapons
    if any(w.state == "dropped" for w in arms) and form.last_card.button(
        "pick_up", _("Pick up"), look="chip", tone="warn"
    ):
        arms = attack.picked_up(sheet).weapons
    worn = form.section("worn")
    label = (
        f"{shown(sheet.armour.name)} {status.protection(sheet.armour, rules)}"
        if sheet.armour
        else _("Armour")
    )
    worn.button(
        "armour",
        label,
        partial(desk.open_dialog, partial(gear.armour, who)),
        "chip",
        icon="" if sheet.armour else "plus",
    )
    helmet, shield = sheet.helmet, sheet.shield
    if sheet.rank != "creature":
        helmet = worn.toggle("helmet", capitalised(shown(TERMS["helmet"])), helmet)
        shields: dict[Shield, str] = {
            "none": _("No shield"),
            "small": _("Small shield"),
            "large": _("Large shield"),
        }
        shield = worn.choice("shield", capitalised(shown(TERMS["shield"])), shields, shield, "menu")
    chips(
        desk,
        form,
        _("Career"),
        partial(gear.career, who),
        [Chip(f"{shown(c.name)} {c.rank}") for c in sheet.careers],
    )
    chips(
        desk,
        form,
        _("Boon"),
        partial(gear.trait, who, "boons"),
        [Chip(shown(name), "good") for name in sheet.boons],
    )
    chips(
        desk,
        form,
        _("Flaw"),
        partial(gear.trait, who, "flaws"),
        [Chip(shown(name), "bad") for name in sheet.flaws],
        form.last_card,
    )
    roster.edit_sheet(
        draft,
        who,
        replace(
            sheet, weapons=arms, rank=rank, helmet=helmet, shield=shield, hindrances=hindrances, **scores
        ),
    )


def adjust(who: str, draft: KosmosDraft, form: Form) -> None:
    """The GM's word on the figures that the rules keep."""
    character, rules = draft.character(who), draft.rules
    form.title, sheet = character.name, character.sheet
    card = form.card("full", _("When unhurt"))
    card.note = _("A vitality of 0 follows the rank and the house rules.")
    sheet = replace(sheet, vitality=card.number("full_vitality", _("Vitality"), sheet.vitality, 0, MOST))
    if sheet.rank in ("hero", "rival"):
        full = card.number("full_points", status.points_name(sheet), points.full(sheet, rules), 0, MOST)
        sheet = replace(sheet, points=full) if full != points.full(sheet, rules) else sheet
    if sheet.rank == "creature":
        places = {rank: _(status.RANKS[rank]) for rank in ("rival", "tough", "rabble")}
        card.say(_("Its place in the order of play (no source gives one):"))
        sheet = replace(sheet, acts_as=card.choice("acts_as", _("Order of play"), places, sheet.acts_as))
    roster.edit_sheet(draft, who, sheet)
    if character.kind != "template":
        _adjust_present(who, draft, form)


def _adjust_present(who: str, draft: KosmosDraft, form: Form) -> None:
    card, rules, sheet = form.card("now", _("Now")), draft.rules, draft.sheet(who)
    if sheet.rank == "rabble":
        standing = card.number("standing", _("Standing"), vitality.standing(sheet), 0, limits.COMBATANTS)
        roster.overrule(draft, who, vitality.with_standing(sheet, standing), STANDING, standing)
    else:
        left = card.number(
            "vitality", _("Vitality"), vitality.left(sheet, rules), -MOST, vitality.full(sheet, rules)
        )
        roster.overrule(draft, who, vitality.with_left(sheet, left, rules), TERMS["vitality"], left)
    if full := points.full(sheet, rules):
        left = card.number("points", status.points_name(sheet), points.left(sheet, rules), 0, full)
        roster.overrule(draft, who, points.with_left(draft.sheet(who), left, rules), POINTS, left)
    sheet = draft.sheet(who)
    if sheet.rank == "hero":
        sheet = replace(
            sheet, mesure_due=card.number("mesure", _("Mesure rolls due"), sheet.mesure_due, 0, MOST)
        )
    if sheet.armour:
        sheet = replace(
            sheet,
            protection_lost=card.number(
                "protection_lost", _("Protection lost"), sheet.protection_lost, 0, MOST
            ),
        )
    roster.edit_sheet(draft, who, replace(sheet, stable=card.toggle("stable", _("Stabilised"), sheet.stable)))
