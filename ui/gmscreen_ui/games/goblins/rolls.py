"""Action rolls and initiative."""

from gmscreen.campaign import turns
from gmscreen.campaign.model import Initiative
from gmscreen.games.goblins import GoblinDraft, combat, rolling
from gmscreen.i18n import _, shown
from gmscreen.rules.goblins.order import INITIATIVE
from gmscreen.rules.goblins.rolls import Effort
from gmscreen.rules.goblins.sheet import CHARACTERISTICS, Pair
from gmscreen.rules.goblins.tables import TABLES, Action
from gmscreen_ui.forms.model import Form
from gmscreen_ui.games.goblins import effort
from gmscreen_ui.present.display import Option
from gmscreen_ui.procedures import fight
from gmscreen_ui.procedures.desk import Desk

ANY_PAIR = -1


def pair_text(pair: Pair) -> str:
    return f"{pair[0]} × 2" if pair[0] == pair[1] else " + ".join(pair)


def action_roll(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title, form.apply_label = _("Action roll"), _("Log it")
    head = form.section("action")
    actions = (*TABLES.actions, *draft.rules.actions)
    options = [
        Option(index, shown(action.name), pair_text(action.pair)) for index, action in enumerate(actions)
    ]
    chosen = head.pick(
        "action", _("Action"), [Option(ANY_PAIR, _("Any pair")), *options], ANY_PAIR, step=True, unfolds=True
    )
    if chosen is None or chosen == ANY_PAIR:
        scores = {name: name for name in CHARACTERISTICS}
        pair = (
            head.choice("first", _("Characteristic"), scores, look="menu"),
            head.choice("second", _("Characteristic"), scores, "AGL", "menu"),
        )
        action = Action(pair_text(pair), pair)
    else:
        action = actions[chosen]
    rolling_now = fight.targets(desk, draft, form, _("Who"), step=False)
    form.target = None
    for who in rolling_now:
        card = form.card(who, draft.character(who).name, who)
        roll = rolling.roll_action(
            draft, who, action, effort.ask(card, who, draft.sheet(who), action.pair), form.dice
        )
        effort.show_roll(card, roll)
        if len(rolling_now) == 1:
            effort.show_odds(form.section("odds"), roll.aim)


def initiative(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title = _("Initiative")
    # The party comes first, so that their dice can be typed and the rest left to the app.
    order = sorted(draft.fight.order, key=lambda combatant: combatant.side != "party")
    if not form.section("who").toggle("everyone", _("Roll again for the others too")):
        order = [combatant for combatant in order if combatant.side == "party"] or order
    results = {combatant.id: _roll_initiative(draft, form, combatant.id) for combatant in order}
    turns.settle_initiative(draft, results)


def one_initiative(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title = _("Initiative")
    who = fight.combatant(desk, draft, form)
    if who is None:
        return
    overrule = form.aside()
    score = overrule.overrule("score", _("Or give the score: target minus dice"), low=-99)
    if score is None:
        turns.set_initiative(draft, who, _roll_initiative(draft, form, who))
    else:
        turns.set_initiative(draft, who, Initiative(0, score, draft.combatant(who).initiative.ties))
    form.section("overrule").take(overrule)


def _roll_initiative(draft: GoblinDraft, form: Form, who: str) -> Initiative:
    character = draft.character(who)
    card = form.card(who, character.name, who)
    rolled = draft.rules.initiative != "no_roll"
    tried = (
        effort.ask(card, who, character.sheet, INITIATIVE)
        if rolled and character.kind == "pc"
        else Effort(effects=draft.campaign.modifiers(who))
    )
    result, roll = combat.roll_initiative(draft, who, tried, form.dice)
    if roll:
        effort.show_roll(card, roll)
    else:
        card.formula = f"{pair_text(INITIATIVE)} = {result.score}"
    return result
