"""The goblin character sheet."""

from functools import partial

from msgspec.structs import replace

from gmscreen.campaign import roster
from gmscreen.games.goblins import GoblinDraft, combat
from gmscreen.i18n import _, shown
from gmscreen.rules.goblins import health, sanity
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import CHARACTERISTICS, HIGHEST_SCORE, LOWEST_SCORE, POINTS, Trait
from gmscreen.text import signed
from gmscreen.values import Bilingual
from gmscreen_ui.forms.model import Form
from gmscreen_ui.games.goblins import between, gear, status
from gmscreen_ui.present.display import Tone
from gmscreen_ui.procedures.characters import Chip, chips
from gmscreen_ui.procedures.desk import Desk

HEALTH, SANITY = Bilingual("health", "santé"), Bilingual("sanity", "raison")
MOST_POINTS = 99


def body(desk: Desk, who: str, draft: GoblinDraft, form: Form) -> None:
    character, rules = draft.character(who), draft.rules
    sheet = character.sheet
    tiles = form.section("scores")
    scores = {
        name: tiles.number(name, name, sheet.score(name), LOWEST_SCORE, HIGHEST_SCORE, "tile")
        for name in CHARACTERISTICS
    }

    tracks = form.section("tracks")
    if character.kind == "template":
        tracks.say(status.derived(sheet, rules), look="body")
    else:
        tracks.meter("health", _("Health"), status.health_gauge(sheet, rules, named=True))
        tracks.meter("sanity", _("Sanity"), status.sanity_gauge(sheet, rules))
    heroism = form.section("heroism")
    heroism.hidden = character.kind in ("template", "extra")
    points = {
        point: heroism.number(point, shown(POINT_NAMES[point]), sheet.score(point), 0, MOST_POINTS, "tile")
        for point in POINTS
    }

    chips(
        desk,
        form,
        _("Weapon"),
        partial(gear.weapon, who),
        [
            Chip(_("{weapon} (broken)").format(weapon=shown(w.name)), "bad")
            if w.broken
            else Chip(f"{shown(w.name)} {w.damage}")
            for w in sheet.weapons
        ],
    )
    chips(
        desk,
        form,
        _("Armour"),
        partial(gear.armour, who),
        [Chip(status.armour_left(piece), "plain" if piece.cumul_left else "bad") for piece in sheet.armour],
    )
    talents = [_trait_chip(talent, 1, "good") for talent in sheet.talents]
    chips(desk, form, _("Talent"), partial(gear.trait, who, "talents"), talents)
    weaknesses = [_trait_chip(weakness, -1, "bad") for weakness in sheet.weaknesses]
    chips(desk, form, _("Weakness"), partial(gear.trait, who, "weaknesses"), weaknesses, form.last_card)

    more = form.section("more")
    hint = _("A critical hit does double damage instead of killing.")
    important = character.kind == "pc" or more.toggle("important", _("Important"), sheet.important, hint=hint)
    hint = _("Schooled at the Grande Bibliothèque: can use balms.")
    schooled = more.toggle("schooled", _("Uses balms"), sheet.schooled, hint=hint)
    more.button("adjust", _("Adjust…"), partial(desk.open_dialog, partial(adjust, who)), "chip", icon="edit")
    if character.kind == "pc" or sheet.ledger:
        more.button(
            "xp",
            status.experience_text(sheet),
            partial(desk.open_form, partial(between.buy, desk), {"target": who}),
            "chip",
            "accent",
        )
    roster.edit_sheet(draft, who, replace(sheet, important=important, schooled=schooled, **scores, **points))
    if health.repair(sheet) != sheet and more.button("repair", _("Repair the gear"), look="chip"):
        combat.repair(draft, who)


def _trait_chip(trait: Trait, sign: int, tone: Tone) -> Chip:
    label = f"{shown(trait.name)} {signed(sign * trait.level)}"
    return (
        Chip(label, tone, "sword", _("Counts for attacks and parries by default"))
        if trait.combat
        else Chip(label, tone)
    )


def adjust(who: str, draft: GoblinDraft, form: Form) -> None:
    """The GM's word on the figures that the rules keep."""
    character, rules = draft.character(who), draft.rules
    form.title = character.name
    size = form.card("size", _("Health points in a stage"))
    size.note = _("0 follows the house rule for the campaign.")
    own_size = size.number("stage_size", _("For this character"), character.sheet.stage_size, 0, MOST_POINTS)
    roster.edit_sheet(draft, who, replace(character.sheet, stage_size=own_size))
    if character.kind == "template":
        return
    for track, what, title in ((health, HEALTH, _("Health")), (sanity, SANITY, _("Sanity"))):
        card, sheet = form.card(what.en, title), draft.sheet(who)
        left = card.number(
            what.en, _("Points left"), track.left(sheet, rules), -MOST_POINTS, track.full(sheet, rules)
        )
        if left != track.left(sheet, rules):
            roster.overrule(draft, who, track.with_left(sheet, left, rules), what, left)
        sheet = draft.sheet(who)
        gauge = (
            status.health_gauge(sheet, rules, named=True)
            if track is health
            else status.sanity_gauge(sheet, rules)
        )
        card.meter(f"{what.en}/gauge", "", gauge)
    state = form.card("state", _("State"))
    fates = {"alive": _("Conscious"), "knocked_out": _("Knocked out"), "dead": _("Dead")}
    fate = state.choice("fate", _("State"), fates, character.sheet.fate)
    debt = state.number("debt", _("XP debt"), character.sheet.xp_debt, 0, MOST_POINTS)
    roster.edit_sheet(draft, who, replace(draft.sheet(who), fate=fate, xp_debt=debt))
