"""The reaction roll, and what it does to the first round."""

from gmscreen.campaign import turns
from gmscreen.campaign.model import Combatant, Initiative
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Dice
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.games.kosmos.rolling import roll_and_tell
from gmscreen.rules.kosmos import order
from gmscreen.rules.kosmos.checks import Aim, Effort, Roll
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.order import Situation
from gmscreen.rules.kosmos.sheet import Sheet


def aim(draft: KosmosDraft, who: str, effort: Effort, situation: Situation) -> Aim:
    enemies = [draft.sheet(enemy.id) for enemy in turns.opponents(draft.campaign, who)]
    return order.aim_reaction(draft.sheet(who), enemies, situation, effort)


def roll(
    draft: KosmosDraft,
    who: str,
    effort: Effort,
    dice: Dice,
    situation: Situation = "ordinary",
) -> tuple[Initiative, Roll | None]:
    """Only heroes roll."""
    sheet, rolled = draft.sheet(who), None
    if sheet.rank == "hero":
        rolled = roll_and_tell(draft, "reaction", who, aim(draft, who, effort, situation), effort, dice)
    return Initiative(order.band(sheet, rolled), order.tie_breaker(sheet)), rolled


def sits_out(campaign: Campaign[Sheet, Rules], combatant: Combatant) -> bool:
    fight = campaign.fight
    if fight is None or fight.round > 1:
        return False
    enemies = (other.initiative.band for other in fight.order if other.opposes(combatant))
    return order.loses_first_round(combatant.initiative.band, max(enemies, default=0))
