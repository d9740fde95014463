"""The order of play: heroes by their reaction roll, everyone else by rank."""

from typing import Literal

from gmscreen.rules.kosmos import checks, traits
from gmscreen.rules.kosmos.checks import Aim, Effort, Roll
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.values import Term, total

Situation = Literal["ordinary", "surprised", "ambushing"]
# Higher goes first. The numbers are stored in campaigns.
BANDS = {
    "legendary_success": 7,
    "heroic_success": 6,
    "success": 5,
    "rival": 4,
    "tough": 3,
    "failure": 2,
    "rabble": 1,
    "critical_failure": -1,
}


def reaction_penalty(enemy: Sheet) -> int:
    """What they take off the heroes' reaction rolls, if no enemy takes more."""
    if enemy.rank in ("creature", "rabble"):
        return 0
    return max(0, total(checks.score_terms(enemy, "initiative")))


def aim_reaction(sheet: Sheet, enemies: list[Sheet], situation: Situation, effort: Effort) -> Aim:
    terms = checks.score_terms(sheet, "mind") + checks.score_terms(sheet, "initiative")
    if situation != "ordinary":
        terms += (Term(TERMS[situation], TABLES.surprised if situation == "surprised" else TABLES.ambushing),)
    if best := max(map(reaction_penalty, enemies), default=0):
        terms += (Term(TERMS["enemy"], -best),)
    return checks.aim(terms, effort, traits.terms(sheet, "reaction"))


def band(sheet: Sheet, reaction: Roll | None, accepts_critical: bool = False) -> int:
    if reaction is None:
        return BANDS[sheet.acts_as if sheet.rank == "creature" else sheet.rank]
    return BANDS["critical_failure" if reaction.natural == 2 and accepts_critical else reaction.outcome]


def tie_breaker(sheet: Sheet) -> int:
    return total(checks.score_terms(sheet, "agility"))


def loses_first_round(own_band: int, best_enemy_band: int) -> bool:
    if own_band in (BANDS["tough"], BANDS["rabble"]):
        return best_enemy_band >= BANDS["heroic_success"]
    return own_band == BANDS["critical_failure"]


def is_caught_out(own_band: int, round_: int) -> bool:
    """A critically failed reaction leaves the shield down in the first round."""
    return own_band == BANDS["critical_failure"] and round_ <= 1


def attack_terms(own_band: int) -> tuple[Term, ...]:
    return (Term(TERMS["legendary"], 1),) if own_band == BANDS["legendary_success"] else ()
