"""The goblin character sheet."""

from functools import partial

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.exchange.games.goblins import columns
from gmscreen.games.goblins import GoblinDraft, combat
from gmscreen.i18n import _, shown
from gmscreen.language.agreement import agreeing
from gmscreen.play import roster
from gmscreen.rules.goblins import health, sanity
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import CHARACTERISTICS, HIGHEST_SCORE, LOWEST_SCORE, POINTS
from gmscreen.rules.goblins.tables import TABLES
from gmscreen.values import Bilingual
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.goblins import downtime_forms, gear, status
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures.sheet_lines import SheetLines, completion

HEALTH, SANITY = Bilingual("health", "santé"), Bilingual("sanity", "raison")
MOST_POINTS = 99


def body(desk: Desk, who: str, draft: GoblinDraft, form: Form) -> None:
    character, rules, standing = draft.character(who), draft.rules, form.last_card
    sheet = character.sheet
    standing.button(
        "adjust", _("Adjust…"), partial(desk.open_dialog, partial(adjust, who)), "chip", icon="edit"
    )
    if character.kind == "pc" or sheet.ledger:
        spend = partial(desk.open_form, partial(downtime_forms.buy, desk), {"target": who})
        standing.button("xp", status.experience_text(sheet), spend, "chip", "accent")
    tiles = form.section("scores")
    scores = {
        name: tiles.number(name, name, sheet.score(name), LOWEST_SCORE, HIGHEST_SCORE, "tile")
        for name in CHARACTERISTICS
    }

    tracks = form.section("tracks")
    if character.kind == "template":
        tracks.say(status.derived(sheet, rules), look="body")
    else:
        tracks.meter(
            "health", _("Health"), status.health_gauge(sheet, rules, named=True, gender=character.gender)
        )
        tracks.meter("sanity", _("Sanity"), status.sanity_gauge(sheet, rules, gender=character.gender))
    heroism = form.section("heroism")
    heroism.hidden = character.kind in ("template", "extra")
    points = {
        point: heroism.number(point, shown(POINT_NAMES[point]), sheet.score(point), 0, MOST_POINTS, "tile")
        for point in POINTS
    }
    roster.edit_sheet(draft, who, replace(sheet, **scores, **points))
    mending = form.section("repair")
    if health.repair(sheet) != sheet and mending.button(
        "repair", _("Repair the gear"), look="chip", tone="warn"
    ):
        combat.repair(draft, who)
    _lines(desk, draft, form.section("lines"), who)

    _qualities(draft, standing, who)


def _qualities(draft: GoblinDraft, card: Card, who: str) -> None:
    character, sheet = draft.character(who), draft.sheet(who)
    important = sheet.important
    if character.kind != "pc":
        hint = _("A critical hit does double damage instead of killing.")
        weights = {False: _("Ordinary"), True: agreeing(_("Important"), character.gender)}
        important = card.choice("important", hint, weights, important, "menu")
    hint = _("Schooled at the Grande Bibliothèque: can use balms.")
    schooled = card.choice(
        "schooled", hint, {False: _("Cannot use balms"), True: _("Uses balms")}, sheet.schooled, "menu"
    )
    roster.edit_sheet(draft, who, replace(sheet, important=important, schooled=schooled))


def _lines(desk: Desk, draft: GoblinDraft, card: Card, who: str) -> None:
    sheet, rules = draft.sheet(who), draft.rules
    lines = SheetLines(desk, draft, card, who, columns.of_sheet(rules))
    weapons = (completion(each.name, each.damage) for each in (*TABLES.weapons, *rules.weapons))
    lines.add(
        "weapons",
        _("Weapons"),
        gear.weapons(sheet, rules),
        _("Club, Hook 1D3+1, Sling 1D3 (ranged)"),
        weapons,
        stacked=True,
        advice=_("Add its damage, as in “{example}”.").format(example=_("Hook 1D3+1")),
    )
    pieces = (
        completion(each.name, f"{each.quality}/{each.cumul}") for each in (*TABLES.armour, *rules.armour)
    )
    lines.add(
        "armour",
        _("Armour"),
        gear.armour(sheet),
        _("Helm, Pot lid 2/6"),
        pieces,
        stacked=True,
        advice=_(
            "Add what it stops of each blow (quality) and in all (cumul), as in “Pot lid 2/6”. With one figure it never wears out: “Thick hide 1”."
        ),
    )
    # The game has no list of these, so the party's own serve as one.
    party = [pc.sheet for pc in draft.campaign.of_kind("pc")]
    talents = dict.fromkeys(completion(each.name) for other in party for each in other.talents)
    lines.add(
        "talents", _("Talents"), gear.traits(sheet.talents, 1), _("Fencing 2 (combat), Cooking 1"), talents
    )
    weaknesses = dict.fromkeys(completion(each.name) for other in party for each in other.weaknesses)
    lines.add(
        "weaknesses", _("Weaknesses"), gear.traits(sheet.weaknesses, -1), _("Fear of dogs 1"), weaknesses
    )


@registered
def adjust(who: str, draft: GoblinDraft, form: Form) -> None:
    """The GM's word on the figures that the rules keep."""
    character, rules = draft.character(who), draft.rules
    form.title = character.name
    size = form.card("size", _("Health points in a stage"))
    size.note = _("0 follows the house rule for the campaign.")
    own_size = size.number("stage_size", _("For this character"), character.sheet.stage_size, 0, MOST_POINTS)
    pace = form.card("actions", _("Actions in a round"))
    pace.note = _("0 follows AGL, as the game does.")
    actions = pace.number("actions", _("For this character"), character.sheet.actions, 0, limits.ACTIONS)
    roster.edit_sheet(draft, who, replace(character.sheet, stage_size=own_size, actions=actions))
    if character.kind == "template":
        return
    _adjust_gear(who, draft, form.card("gear", _("Gear")))
    for track, what, title in ((health, HEALTH, _("Health")), (sanity, SANITY, _("Sanity"))):
        card, sheet = form.card(what.en, title), draft.sheet(who)
        left = card.number(
            what.en, _("Points left"), track.left(sheet, rules), -MOST_POINTS, track.full(sheet, rules)
        )
        if left != track.left(sheet, rules):
            roster.overrule(draft, who, track.with_left(sheet, left, rules), what, left)
        sheet = draft.sheet(who)
        gauge = (
            status.health_gauge(sheet, rules, named=True, gender=character.gender)
            if track is health
            else status.sanity_gauge(sheet, rules, gender=character.gender)
        )
        card.meter(f"{what.en}/gauge", "", gauge)
    state = form.card("state", _("State"))
    fates = {"alive": _("Conscious"), "knocked_out": _("Knocked out"), "dead": _("Dead")}
    fates = {fate: agreeing(text, character.gender) for fate, text in fates.items()}
    fate = state.choice("fate", _("State"), fates, character.sheet.fate)
    debt = state.number("debt", _("XP debt"), character.sheet.xp_debt, 0, MOST_POINTS)
    roster.edit_sheet(draft, who, replace(draft.sheet(who), fate=fate, xp_debt=debt))


def _adjust_gear(who: str, draft: GoblinDraft, card: Card) -> None:
    sheet = draft.sheet(who)
    card.hidden = not (sheet.weapons or sheet.armour)
    weapons = []
    for index, weapon in enumerate(sheet.weapons):
        name = shown(weapon.name)
        states = {False: name, True: _("{weapon} (broken)").format(weapon=name)}
        weapons.append(
            replace(weapon, broken=card.choice(f"broken{index}", name, states, weapon.broken, "menu"))
        )
    label = _("{piece}: cumul left")
    armour = tuple(
        piece
        if piece.natural
        else piece.with_cumul_left(
            card.number(
                f"left{index}", label.format(piece=shown(piece.name)), piece.cumul_left, 0, piece.cumul
            )
        )
        for index, piece in enumerate(sheet.armour)
    )
    roster.edit_sheet(draft, who, replace(sheet, weapons=tuple(weapons), armour=armour))
