"""Action rolls, reactions and the Mesure roll."""

from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.campaign.model import Camp, Initiative
from gmscreen.cells import same_name
from gmscreen.games.kosmos import KosmosDraft, reaction, rolling
from gmscreen.i18n import _, shown
from gmscreen.language import naming
from gmscreen.play import fights, turns
from gmscreen.powers.model import LARGEST_MODIFIER
from gmscreen.rules.kosmos import checks, order
from gmscreen.rules.kosmos.checks import PLAIN
from gmscreen.rules.kosmos.sheet import Career, Sheet
from gmscreen.rules.kosmos.tables import AVERAGE, SHORT_RANGE, TABLES, TERMS
from gmscreen.values import Term
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.kosmos import roll_fields, status
from gmscreen_ui.games.kosmos.attack import steps
from gmscreen_ui.games.kosmos.roll_cards import Skill, attributes, skills
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.procedures import common_questions, group_rolls


def _without_rank(skill: Skill) -> Skill:
    """So that a career stays chosen whoever rolls."""
    return replace(skill, rank=0) if isinstance(skill, Career) else skill


def _own(sheet: Sheet, skill: Skill) -> Skill:
    """A career counts at one's own rank, and not at all for whoever lacks it."""
    if isinstance(skill, Career):
        return next((career for career in sheet.careers if same_name(career.name, skill.name)), None)
    return skill


@registered
def action_roll(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    """The answer "career" is the name of one, as a scenario has written it."""
    form.title, form.apply_label = _("Action roll"), _("Log it")
    rolling_now = common_questions.targets(
        desk,
        draft,
        form,
        _("Who"),
        step=desk.selection.who is None or group_rolls.is_unsure_who(desk),
        templates=True,
    )
    rolling_now = group_rolls.narrowed(form, rolling_now, offer := form.aside())
    form.target, sheets = None, [draft.sheet(who) for who in rolling_now]
    if not sheets:
        return
    label = form.aside()  # first in the log, but beside the difficulty, so that four heroes fit
    modifier = group_rolls.ask_shared(draft, form.last_card, label)
    line = form.section("action")
    attribute = line.numbered("attribute", _("Attribute"), attributes(sheets), "strength")
    listed = {_without_rank(each): label for each, label in skills(sheets).items()}
    careers, written = (each for each in listed if isinstance(each, Career)), form.given("career", "")
    usual = next((each for each in careers if same_name(each.name, written)), None)
    skill = line.numbered("skill", _("Plus"), listed, usual)
    if skill == "ranged":
        step = TABLES.ranges[line.numbered("range", _("Range"), steps(TABLES.ranges), SHORT_RANGE)]
    else:
        step = TABLES.difficulties[
            line.numbered("difficulty", _("Difficulty"), steps(TABLES.difficulties), AVERAGE)
        ]
    line.take(label)
    shared = Term(step.name, step.modifier), Term(TERMS["modifier"], modifier)
    given, passed = tuple(term for term in shared if term.value), []
    for who, sheet in zip(rolling_now, sheets, strict=True):
        card = form.card(who, draft.character(who).name, who)
        card.brief = len(sheets) > 1
        tried = roll_fields.ask(
            draft, card, who, partial(checks.aim_action, sheet, attribute, _own(sheet, skill)), given
        )
        roll = rolling.roll_action(draft, who, attribute, _own(sheet, skill), tried)
        passed.append(roll.passed if roll_fields.show_roll(card, roll) else None)
    form.section("narrowing").take(offer)
    group_rolls.tally(draft, form, passed)


@registered
def reactions(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title = _("Reaction rolls")
    fights.surprise(draft, _ask_surprise(draft, form))
    if quickest := reaction.quickest_foe(draft):
        words = _("The initiative of {who} takes {n} off these rolls.")
        form.last_card.say(naming.say(words, who=naming.named(quickest[0]), n=str(quickest[1])))
    rolling_now = turns.unrolled(draft.campaign) or draft.fight.order
    turns.settle_initiative(
        draft, {c.id: _react(draft, form, c.id, draft.fight.surprised) for c in rolling_now}
    )
    if not form.dice.missing:
        names = (draft.character(combatant.id).name for combatant in draft.fight.order)
        form.section("order", _("Order of play")).say(" → ".join(names), "plain", "body")
    common_questions.offer_how_we_roll(desk, form)


def _ask_surprise(draft: KosmosDraft, form: Form) -> Camp | None:
    """In the words of the party."""
    camps: dict[Camp | None, str] = {None: _("Face to face"), "party": _("Surprised"), "foe": _("Ambushing")}
    return form.section("situation").choice(
        "situation", _("Situation"), camps, draft.fight.surprised, hotkey="P"
    )


def _ask_career(card: Card, who: str, sheet: Sheet) -> tuple[Term, ...]:
    if not (careers := roll_fields.career_terms(sheet)):
        return ()
    options = {"": _("No career")} | {key: f"{shown(t.source)} {t.value}" for key, t in careers.items()}
    with card.folded():
        key = card.choice(f"career/{who}", _("Career"), options, look="menu")
    return (careers[key],) if key else ()


def _react(draft: KosmosDraft, form: Form, who: str, surprised: Camp | None) -> Initiative:
    if draft.sheet(who).rank != "hero":
        return reaction.roll(draft, who, PLAIN)[0]
    situation = reaction.situation_of(draft.combatant(who), surprised)
    card = form.card(who, draft.character(who).name, who)
    card.brief = True
    career = _ask_career(card, who, draft.sheet(who))
    tried = roll_fields.ask(
        draft, card, who, lambda each: reaction.aim(draft, who, each, situation), career, kind="initiative"
    )
    result, roll = reaction.roll(draft, who, tried, situation)
    assert roll
    if roll_fields.show_roll(card, roll) and roll.natural == 2:
        accepted = card.toggle(
            f"critical/{who}", _("Critical failure: loses round 1"), roll.rewarded, "bad", "C"
        )
        result = Initiative(order.band(draft.sheet(who), roll, accepted), result.score)
    return result


@registered
def one_reaction(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title = _("Order of play")
    who = common_questions.combatant(desk, draft, form)
    if who is None:
        return
    now, is_hero = draft.combatant(who).initiative, draft.sheet(who).rank == "hero"
    places: dict[int | None, str] = {None: _("Roll the reaction")} if is_hero else {}
    places.update(status.bands().items())
    band = form.last_card.choice(
        "band", _("Order of play"), places, None if is_hero else now.band, "menu", "C"
    )
    result = (
        _react(draft, form, who, _ask_surprise(draft, form)) if band is None else Initiative(band, now.score)
    )
    turns.set_initiative(draft, who, result)


@registered
def mesure(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title, form.apply_label = _("Mesure roll"), _("Log it")
    sheets = {option: draft.sheet(option.value) for option in wording.People(draft.campaign)}
    heroes = [option for option, sheet in sheets.items() if sheet.rank == "hero" or sheet.mesure_due]
    owing = [option.value for option in heroes if sheets[option].mesure_due]
    head = form.section("head")
    default = desk.selection.likeliest(owing or [option.value for option in heroes])
    who = head.pick("target", _("Who"), heroes, default, step=not owing)
    if who:
        modifier = head.number(
            "modifier", _("Mod."), draft.rules.mesure_modifier, -LARGEST_MODIFIER, LARGEST_MODIFIER
        )
        head.say(
            _(
                "We do not have this roll’s formula or effects: you set the modifier, and the result is only logged."
            )
        )
        card = form.card(who, draft.character(who).name, who)
        given = (Term(TERMS["modifier"], modifier),) if modifier else ()
        tried = roll_fields.ask(
            draft, card, who, partial(rolling.aim_mesure, draft.sheet(who), draft.rules), given
        )
        roll_fields.show_roll(card, rolling.settle_mesure(draft, who, tried))
