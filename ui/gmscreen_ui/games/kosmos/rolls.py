"""Action rolls, reactions and the Mesure roll."""

from functools import partial

from gmscreen.campaign import turns
from gmscreen.campaign.model import Initiative
from gmscreen.games.kosmos import KosmosDraft, reaction, rolling
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import checks, order
from gmscreen.rules.kosmos.checks import PLAIN
from gmscreen.rules.kosmos.order import Situation
from gmscreen.rules.kosmos.sheet import ABILITIES, ATTRIBUTES, Ability, Career
from gmscreen.rules.kosmos.tables import AVERAGE, SHORT_RANGE, TABLES, TERMS
from gmscreen.text import figure
from gmscreen.values import Term
from gmscreen_ui.forms.model import Form
from gmscreen_ui.games.kosmos import effort, status
from gmscreen_ui.games.kosmos.attack import steps
from gmscreen_ui.present import wording
from gmscreen_ui.procedures import fight
from gmscreen_ui.procedures.desk import Desk


def action_roll(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title, form.apply_label = _("Action roll"), _("Log it")
    head = form.section("action")
    who = head.pick(
        "target",
        _("Who"),
        wording.People(draft.campaign),
        desk.selection.who,
        step=desk.selection.who is None,
    )
    if who is None:
        return
    sheet = draft.sheet(who)
    attributes = {name: f"{shown(TERMS[name])} {figure(sheet.score(name))}" for name in ATTRIBUTES}
    attribute = head.numbered("attribute", _("Attribute"), attributes, "strength")
    skills: dict[Ability | Career | None, str] = {None: _("Nothing")}
    skills.update({career: f"{shown(career.name)} {career.rank}" for career in sheet.careers})
    skills.update({name: f"{shown(TERMS[name])} {figure(sheet.score(name))}" for name in ABILITIES})
    line = form.section("difficulty")
    skill = line.numbered("skill", _("Plus"), skills, None)
    if skill == "ranged":
        step = TABLES.ranges[line.numbered("range", _("Range"), steps(TABLES.ranges), SHORT_RANGE)]
    else:
        step = TABLES.difficulties[
            line.numbered("difficulty", _("Difficulty"), steps(TABLES.difficulties), AVERAGE)
        ]
    card = form.card(who, draft.character(who).name, who)
    given = (Term(step.name, step.modifier),) if step.modifier else ()
    tried = effort.ask(card, who, partial(checks.aim_action, sheet, attribute, skill), given)
    roll = rolling.roll_action(draft, who, attribute, skill, tried, form.dice)
    effort.show_roll(card, roll)
    effort.show_odds(form.section("odds"), roll.aim)


def reactions(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title = _("Reaction rolls")
    situation = _ask_situation(form)
    turns.settle_initiative(draft, {c.id: _react(draft, form, c.id, situation) for c in draft.fight.order})
    if not form.dice.missing:
        names = (draft.character(combatant.id).name for combatant in draft.fight.order)
        form.section("order", _("Order of play")).say(" → ".join(names), "plain", "body")


def _ask_situation(form: Form) -> Situation:
    situations: dict[Situation, str] = {
        "ordinary": _("Face to face"),
        "surprised": _("Surprised"),
        "ambushing": _("Ambushing"),
    }
    return form.section("situation").choice("situation", _("Situation"), situations, hotkey="P")


def _react(draft: KosmosDraft, form: Form, who: str, situation: Situation) -> Initiative:
    if draft.sheet(who).rank != "hero":
        return reaction.roll(draft, who, PLAIN, form.dice)[0]
    card = form.card(who, draft.character(who).name, who)
    card.brief = True
    tried = effort.ask(card, who, lambda each: reaction.aim(draft, who, each, situation))
    result, roll = reaction.roll(draft, who, tried, form.dice, situation)
    assert roll
    if effort.show_roll(card, roll) and roll.natural == 2:
        accepted = card.toggle(
            f"critical/{who}", _("Accepts a critical failure: loses round 1"), roll.rewarded, "bad", "C"
        )
        result = Initiative(order.band(draft.sheet(who), roll, accepted), result.score)
    return result


def one_reaction(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title = _("Order of play")
    who = fight.combatant(desk, draft, form)
    if who is None:
        return
    now, is_hero = draft.combatant(who).initiative, draft.sheet(who).rank == "hero"
    places: dict[int | None, str] = {None: _("Roll the reaction")} if is_hero else {}
    places.update(status.bands().items())
    band = form.last_card.choice(
        "band", _("Order of play"), places, None if is_hero else now.band, "menu", "C"
    )
    result = _react(draft, form, who, _ask_situation(form)) if band is None else Initiative(band, now.score)
    turns.set_initiative(draft, who, result)


def mesure(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title, form.apply_label = _("Mesure roll"), _("Log it")
    owing = [option for option in wording.People(draft.campaign) if draft.sheet(option.value).mesure_due]
    default = next(
        (o.value for o in owing if o.value == desk.selection.who), owing[0].value if owing else None
    )
    head = form.section("head")
    who = head.pick("target", _("Who"), owing, default)
    head.say(
        _(
            "The Kosmos summary gives neither a formula nor effects for this roll. Set the modifier yourself: only the result is logged."
        )
    )
    if who:
        card = form.card(who, draft.character(who).name, who)
        tried = effort.ask(card, who, partial(checks.aim, ()))
        effort.show_roll(card, rolling.settle_mesure(draft, who, tried, form.dice))
