"""The Kosmos character sheet."""

from functools import partial
from typing import Literal

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.exchange.games.kosmos import book_style, columns
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.i18n import _, shown
from gmscreen.language.agreement import agreeing
from gmscreen.play import roster
from gmscreen.rules.kosmos import attack, catalogue, gifts, points, vitality
from gmscreen.rules.kosmos.sheet import ABILITIES, ATTRIBUTES, WIDEST_SCORE, Sheet, Size
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.text import capitalised
from gmscreen.values import Bilingual
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.kosmos import entries, experience, magic, status
from gmscreen_ui.games.kosmos.attack import offer_to_pick_up
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present.display import out_of
from gmscreen_ui.procedures.sheet_lines import Fields, SheetLines, completion

POINTS, STANDING = (
    Bilingual("points left", "réserve de points"),
    Bilingual("number standing", "taille de la bande"),
)
MOST = 999


def body(desk: Desk, who: str, draft: KosmosDraft, form: Form) -> None:
    """Each part reads the sheet afresh, since the part before may have changed it."""
    _rank(desk, who, draft, form.last_card)
    is_fighting = bool(draft.campaign.combatant(who))
    _scores(who, draft, form, captions=not is_fighting)
    if not is_fighting:
        experience.show_creation(draft.sheet(who), draft.rules, form.section("creation"))
    _state(who, draft, form.section("state"))
    magic.on_sheet(desk, who, draft, form)
    _lines(desk, who, draft, form.section("lines"))
    _offer_catalogue(who, draft, form.card("catalogue"))


def _rank(desk: Desk, who: str, draft: KosmosDraft, card: Card) -> None:
    character = draft.character(who)
    sheet = character.sheet
    if character.kind != "pc":
        ranks = {key: agreeing(_(name), character.gender) for key, name in status.RANKS.items()}
        rank = card.choice("rank", _("Rank"), ranks, sheet.rank, "menu")
        sheet = replace(sheet, rank=rank, size=sheet.size if rank == "creature" else None)
    if sheet.rank == "creature":
        sizes: dict[Size | None, str] = {None: _("Size")}
        sizes |= {size: shown(build.name) for size, build in TABLES.sizes.items()}
        hint = _("Sets strength, vitality, damage and the place in the order of play.")
        if (size := card.choice("size", hint, sizes, sheet.size, "menu")) != sheet.size:
            sheet = catalogue.with_size(sheet, size) if size else replace(sheet, size=None)
    card.button("adjust", _("Adjust…"), partial(desk.open_dialog, partial(adjust, who)), "chip", icon="edit")
    if sheet.xp:
        spend = partial(desk.open_form, partial(experience.spend, desk), {"target": who})
        card.button("xp", _("{n} XP to spend").format(n=sheet.xp), spend, "chip", "accent")
    roster.edit_sheet(draft, who, sheet)


def _scores(who: str, draft: KosmosDraft, form: Form, captions: bool) -> None:
    sheet, tiles = draft.sheet(who), form.section("attributes")
    scores: dict[str, int] = {
        name: tiles.number(
            name,
            shown(TERMS[name]),
            sheet.score(name),
            *status.attribute_range(sheet),
            "tile",
            caption=status.in_gear(sheet, name) if captions else "",
        )
        for name in ATTRIBUTES
    }
    tiles = form.section("abilities")
    for name in ("initiative", "attack_bonus", "defence") if sheet.rank == "creature" else ABILITIES:
        caption = status.in_gear(sheet, "initiative") if captions and name == "initiative" else ""
        scores[name] = tiles.number(
            name,
            shown(TERMS[name]),
            getattr(sheet, name),
            -WIDEST_SCORE,
            WIDEST_SCORE,
            "tile",
            caption=caption,
        )
    roster.edit_sheet(draft, who, replace(sheet, **scores))


def _state(who: str, draft: KosmosDraft, card: Card) -> None:
    character, rules = draft.character(who), draft.rules
    sheet, full = character.sheet, vitality.full(character.sheet, rules)
    is_template = character.kind == "template"
    if not is_template:
        card.meter("vitality", _("Vitality"), status.gauge(sheet, rules), fills_line=True)
    if character.kind != "pc":
        label = _("Vitality") if is_template else _("max.")
        if (typed := card.number("full_vitality", label, full, 1, MOST)) != full:
            sheet = replace(sheet, vitality=typed)
        if not is_template:  # the gauge needs the rest of its line
            card = card.form.section("badges")
    if worst := status.condition(sheet, rules):
        card.say(agreeing(worst.text, character.gender), worst.tone, "badge")
    if most := points.full(sheet, rules):
        card.say(
            f"{status.short_points_name(sheet)} {out_of(points.left(sheet, rules), most)}", "accent", "badge"
        )
    if sheet.mesure_due:
        card.say(status.mesure_due(sheet), "mind", "badge")
    hindrances = list(sheet.hindrances)
    for kind in dict.fromkeys(sheet.hindrances):
        label = status.hindrance(kind) + (f" × {n}" if (n := hindrances.count(kind)) > 1 else "")
        if card.button(
            f"hindrance/{kind}", label, look="chip", tone="warn", icon="close", hint=_("Click to remove")
        ):
            hindrances.remove(kind)
    roster.edit_sheet(draft, who, replace(sheet, hindrances=tuple(hindrances)))
    offer_to_pick_up(draft, card, who)


def _lines(desk: Desk, who: str, draft: KosmosDraft, card: Card) -> None:
    sheet, rules = draft.sheet(who), draft.rules
    lines = SheetLines(desk, draft, card, who, columns.of_sheet(rules, sheet.rank == "rabble"))

    def armed(fields: Fields) -> Sheet:
        new, remark = book_style.as_typed(sheet, replace(sheet, **fields), card.form.given("weapons", ""))
        if remark:
            card.form.then = partial(desk.notify, remark)
        return new

    def worn(fields: Fields) -> Sheet:
        bare = replace(sheet, armour=None, helmet=False, shield="none")
        return replace(bare, **fields)

    def named(which: catalogue.TraitList, fields: Fields) -> Sheet:
        return catalogue.with_names(sheet, which, fields[which], rules)

    weapons = [completion(each.name, each.damage) for each in catalogue.weapons(rules).entries]
    pieces = [
        completion(name)
        for name in (capitalised(shown(TERMS["helmet"])), _("Small shield"), _("Large shield"))
    ]
    attacks = entries.attacks(sheet) + entries.horde(sheet)
    lines.add(
        "weapons",
        _("Attacks"),
        attacks,
        _("Spear, Trident d6"),
        weapons,
        stacked=True,
        apply=armed,
        advice=_("Add its damage, as in “{example}”.").format(example=_("Trident d6")),
    )
    pieces += [completion(each.name, each.rolled) for each in catalogue.armour(rules).entries]
    lines.add(
        "armour",
        capitalised(shown(TERMS["protection"])),
        entries.protection(sheet, rules),
        _("Light armour, Helmet"),
        pieces,
        also=entries.helmet_and_shield(sheet),
        apply=worn,
        advice=_(
            "Say light, medium or heavy armour, or add the rolled then the fixed protection, as in “Scales d6-2/2”."
        ),
    )
    if sheet.rank != "creature" or sheet.careers:
        careers = (completion(each.name) for each in catalogue.careers(rules).entries)
        lines.add("careers", _("Careers"), entries.careers(sheet), _("Soldier 2, Sailor 1"), careers)
    kinds: tuple[tuple[catalogue.TraitList, str, str], ...] = (
        ("boons", _("Boons"), _("Alert, Favourite weapon (bow)")),
        ("flaws", _("Flaws"), _("Greedy")),
    )
    for which, label, example in kinds:
        listed = [
            completion(each.name, entries.effect(each)) for each in catalogue.traits(which, rules).entries
        ]
        lines.add(
            which,
            label,
            entries.named(sheet, getattr(sheet, which)),
            example,
            listed,
            apply=partial(named, which),
        )


def _offer_catalogue(who: str, draft: KosmosDraft, card: Card) -> None:
    """For names that were typed before the catalogues knew them, and figures from an earlier release."""
    sheet = draft.sheet(who)
    accepted = catalogue.accepted(sheet, draft.rules)
    news = [
        f"{shown(each.name)} ({entries.effect(each)})" for each in accepted.traits if each not in sheet.traits
    ]
    news += [shown(each.name) for each in sheet.traits if each.name not in {t.name for t in accepted.traits}]
    news += [
        f"{new.name} ({new.remark if new.remark != old.remark else new.figures})"
        for old, new in zip(
            entries.attacks(sheet), entries.attacks(replace(accepted, traits=sheet.traits)), strict=True
        )
        if new != old
    ]
    by_the_book = vitality.full(replace(sheet, old_figures=False), draft.rules)
    if by_the_book != vitality.full(sheet, draft.rules):
        news.append(f"{shown(TERMS['vitality'])} {by_the_book}")
    if news:
        card.note = _("The catalogues would change: {names}.").format(names=", ".join(news))
        if card.button("accept", _("Apply the catalogues"), look="chip", tone="accent"):
            roster.edit_sheet(draft, who, accepted)


@registered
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
    if (full := gifts.full_faith(sheet, rules)) or sheet.faith is not None:
        typed = card.number("full_faith", shown(TERMS["faith"]), full, 0, MOST)
        sheet = replace(sheet, faith=typed) if typed != full else sheet
    if (full := gifts.full_power(sheet, rules)) or sheet.arcane is not None:
        typed = card.number("full_arcane", shown(TERMS["arcane"]), full, 0, MOST)
        sheet = replace(sheet, arcane=typed, arcane_lost=0) if typed != full else sheet
    if sheet.armour:
        penalty = card.number("agility", _("Agility penalty"), sheet.armour.agility_penalty, 0, WIDEST_SCORE)
        natural = sheet.armour.natural
        if sheet.rank != "creature":
            natural = card.toggle("natural", _("The protection is a natural hide"), natural)
        sheet = replace(sheet, armour=replace(sheet.armour, agility_penalty=penalty, natural=natural))
    if sheet.rank == "creature":
        attacks = card.number("attacks", _("Attacks in a round"), sheet.actions, 1, limits.ACTIONS)
        sheet = replace(sheet, actions=attacks)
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
    if points.full(sheet, rules):
        left = card.number("points", status.points_name(sheet), points.left(sheet, rules), 0, MOST)
        roster.overrule(draft, who, points.with_left(draft.sheet(who), left, rules), POINTS, left)
    if full := gifts.full_power(sheet, rules):
        was = gifts.power_left(sheet, rules)
        if (left := card.number("arcane", shown(TERMS["arcane"]), was, 0, full)) != was:
            roster.overrule(
                draft, who, gifts.with_power(draft.sheet(who), left, rules), TERMS["arcane"], left
            )
    sheet = draft.sheet(who)
    if points.owes_mesure(sheet, rules):
        sheet = replace(
            sheet, mesure_due=card.number("mesure", _("Mesure rolls due"), sheet.mesure_due, 0, MOST)
        )
    if sheet.rank == "hero":
        sheet = replace(sheet, xp=card.number("xp", _("XP"), sheet.xp, 0, MOST))
    if sheet.armour:
        sheet = replace(
            sheet,
            protection_lost=card.number(
                "protection_lost", _("Categories of armour lost"), sheet.protection_lost, 0, MOST
            ),
        )
    if vitality.left(sheet, rules) < 0:
        states = {False: _("Dying"), True: _("Stabilised")}
        sheet = replace(sheet, stable=card.choice("stable", _("State"), states, sheet.stable))
    for index, weapon in enumerate(sheet.weapons):
        name = shown(weapon.name)
        ways: dict[Literal["ready", "dropped", "destroyed"], str] = {
            "ready": name,
            "dropped": _("{weapon} (dropped)").format(weapon=name),
            "destroyed": _("{weapon} (broken)").format(weapon=name),
        }
        sheet = attack.with_weapon(
            sheet, index, card.choice(f"weapon{index}", name, ways, weapon.state, "menu")
        )
    roster.edit_sheet(draft, who, sheet)
