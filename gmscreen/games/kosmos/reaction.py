"""The reaction roll, and what it does to the first round."""

from gmscreen.campaign.model import Camp, Combatant, Fight, Initiative
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.games.kosmos.rolling import roll_and_tell
from gmscreen.play import turns
from gmscreen.rules.kosmos import order
from gmscreen.rules.kosmos.checks import Aim, Effort, Roll
from gmscreen.rules.kosmos.order import Situation


def situation_of(combatant: Combatant, surprised: Camp | None) -> Situation:
    if surprised is None:
        return "ordinary"
    return "surprised" if combatant.camp == surprised else "ambushing"


def aim(draft: KosmosDraft, who: str, effort: Effort, situation: Situation | None) -> Aim:
    """With no situation, that of the fight."""
    enemies = [draft.sheet(enemy.id) for enemy in turns.opponents(draft.campaign, who)]
    return order.aim_reaction(
        draft.sheet(who),
        enemies,
        situation or situation_of(draft.combatant(who), draft.fight.surprised),
        effort,
    )


def quickest_foe(draft: KosmosDraft) -> tuple[str, int] | None:
    """The name of the one who lowers the party's rolls, and by how much."""
    heroes = (each.id for each in draft.fight.order if each.side == "party")
    foes = map(draft.character, (foe.id for hero in heroes for foe in turns.opponents(draft.campaign, hero)))
    slowing = [(foe.name, n) for foe in foes if (n := order.reaction_penalty(foe.sheet))]
    return max(slowing, key=lambda each: each[1], default=None)


def roll(
    draft: KosmosDraft,
    who: str,
    effort: Effort,
    situation: Situation | None = None,
) -> tuple[Initiative, Roll | None]:
    """Only heroes roll."""
    sheet, rolled = draft.sheet(who), None
    if sheet.rank == "hero":
        rolled = roll_and_tell(draft, "reaction", who, aim(draft, who, effort, situation), effort)
    return Initiative(order.band(sheet, rolled), order.tie_breaker(sheet)), rolled


def sits_out(fight: Fight, combatant: Combatant) -> bool:
    if fight.round > 1:
        return False
    enemies = (other.initiative.band for other in fight.order if other.opposes(combatant))
    return order.loses_first_round(combatant.initiative.band, max(enemies, default=0))
