"""R24, which is ours: criticals come first, then the target less the dice, even if both sides failed."""

from gmscreen.dice.contest import Rank, Ranks
from gmscreen.rules.goblins import checks
from gmscreen.rules.goblins.rolls import Aim

_CRITICALS = {"critical_success": 1, "critical_failure": -1}


def rank(check: checks.Check) -> Rank:
    return _rank(check.outcome, check.target, sum(check.faces))


def ranks(aim: Aim) -> Ranks:
    spread = checks.spread(aim.pair_sum, aim.target, aim.risk)
    return [(_rank(outcome, aim.target, thrown), chance) for (thrown, outcome), chance in spread.items()]


def _rank(outcome: checks.Outcome, target: int, thrown: int) -> Rank:
    return _CRITICALS.get(outcome, 0), target - thrown
