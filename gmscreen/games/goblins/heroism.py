"""Spending Chance, Volonté and Courage at the table."""

from gmscreen.campaign.model import Character
from gmscreen.games.goblins import GoblinDraft
from gmscreen.play import effects, turns
from gmscreen.rules.goblins import heroism
from gmscreen.rules.goblins.heroism import POINT_OF
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import Sheet


def _before_loss(character: Character[Sheet]) -> Sheet:
    return character.loss.before if character.loss else character.sheet


def obstacle(character: Character[Sheet], use: str, rules: Rules) -> str:
    return heroism.obstacle(character.sheet, use, _before_loss(character), rules)


def spend(draft: GoblinDraft, who: str, use: str) -> None:
    character = draft.character(who)
    draft.put_sheet(who, heroism.spend(character.sheet, use, _before_loss(character), draft.rules))
    draft.tell("heroism", who, point=POINT_NAMES[POINT_OF[use]], use=use)
    if character.loss and use == f"ignore_{character.loss.track}":
        effects.end_brought(draft, character.loss)
        turns.after_taking_back(draft, who)
