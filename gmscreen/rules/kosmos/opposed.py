"""Our opposed roll: a natural 12 beats all else, a natural 2 loses to all else, and then totals count."""

from gmscreen.dice.contest import Rank, Ranks
from gmscreen.rules.kosmos import checks


def rank(roll: checks.Roll) -> Rank:
    return _rank(roll.natural, roll.aim)


def ranks(aim: checks.Aim) -> Ranks:
    return [(_rank(natural, aim), chance) for natural, chance in checks.naturals(aim.extra).items()]


def _rank(natural: int, aim: checks.Aim) -> Rank:
    return (natural == 12) - (natural == 2), natural + aim.modifier
