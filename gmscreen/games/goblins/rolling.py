"""Rolls made outside an attack, and how any roll is logged."""

from gmscreen.campaign.log import Detail
from gmscreen.games.goblins import GoblinDraft
from gmscreen.rules.goblins import rolls
from gmscreen.rules.goblins.rolls import MODIFIER, POINT_NAMES, Effort, Roll
from gmscreen.rules.goblins.tables import ListedRoll


def tell_roll(draft: GoblinDraft, kind: str, who: str, roll: Roll, **details: Detail) -> None:
    check = roll.check
    draft.tell(kind, who, dice=check.faces, aim=check.target, outcome=check.outcome, **details)
    for term in roll.aim.terms:
        if term.source == MODIFIER:
            draft.tell("modifier", n=term.value)
    if roll.aim.risk:
        draft.tell("risk")
    for point in roll.rerolls:
        draft.tell("heroism", who, point=POINT_NAMES[point], use="reroll")
        if roll.aim.risk:
            draft.tell("xp_debt")


def roll_action(
    draft: GoblinDraft, who: str, action: ListedRoll, effort: Effort, kind: str = "action_roll"
) -> Roll:
    sheet, roll = rolls.roll(draft.sheet(who), action.pair, effort, draft.rules, draft.dice, who)
    draft.put_sheet(who, sheet)
    tell_roll(draft, kind, who, roll, action=action.name, margin=roll.check.margin)
    return roll
