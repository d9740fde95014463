"""Opposed rolls: the exact odds, against icepool."""

import icepool
import pytest

from gmscreen.dice import contest
from gmscreen.rules.goblins import opposed as goblin_opposed
from gmscreen.rules.goblins import rolls
from gmscreen.rules.kosmos import checks as kosmos_checks
from gmscreen.rules.kosmos import opposed as kosmos_opposed


def icepool_odds(first, second):
    """Each side is a die whose outcomes are scores; the higher wins."""
    lead = first - second
    return {
        "first": lead.probability(">", 0),
        "tie": lead.probability("==", 0),
        "second": lead.probability("<", 0),
    }


def goblin_die(pair_sum, target, risk):
    def score(one, other):
        if risk and not {one, other} & {1, 6}:
            return icepool.Reroll
        thrown = one + other
        if risk and {one, other} != {1, 6}:
            thrown = 2 if 1 in (one, other) else 12
        is_critical = thrown in (2, 12) and (risk or pair_sum != thrown)
        return target - thrown + (0 if not is_critical else 1000 if thrown == 2 else -1000)

    return icepool.map(score, icepool.d6, icepool.d6)


def kosmos_die(extra, modifier):
    pool = icepool.d6.pool(2 + abs(extra))
    natural = (pool.highest(2) if extra > 0 else pool.lowest(2)).sum()
    return natural.map(lambda total: total + modifier + {12: 1000, 2: -1000}.get(total, 0))


GOBLIN_SIDES = [(7, 7, False), (2, 5, False), (12, 9, False), (6, -1, False), (8, 14, True), (2, 2, True)]
KOSMOS_SIDES = [(0, 0), (1, -3), (-1, 4), (2, 1), (-2, 12), (0, -9)]


@pytest.mark.parametrize("first", GOBLIN_SIDES)
def test_goblin_odds_agree_with_icepool(first):
    for second in GOBLIN_SIDES:
        ranks = (goblin_opposed.ranks(rolls.Aim((), *side, ())) for side in (first, second))
        assert contest.odds(*ranks) == icepool_odds(goblin_die(*first), goblin_die(*second))


@pytest.mark.parametrize("first", KOSMOS_SIDES)
def test_kosmos_odds_agree_with_icepool(first):
    for second in KOSMOS_SIDES:
        ranks = (kosmos_opposed.ranks(kosmos_checks.Aim((), n, extra)) for extra, n in (first, second))
        assert contest.odds(*ranks) == icepool_odds(kosmos_die(*first), kosmos_die(*second))
