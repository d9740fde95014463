"""The one roll of the game: 2d6 at or under a target."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Literal, get_args

from gmscreen.dice.source import Dice, Faces, throw_for_total
from gmscreen.values import Value

Outcome = Literal["critical_success", "success", "failure", "critical_failure"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
SUCCESSES = frozenset({"critical_success", "success"})


class Check(Value, frozen=True):
    faces: Faces
    target: int
    outcome: Outcome
    margin: int
    passed: bool


def ends_risk(faces: Faces) -> bool:
    return 1 in faces or 6 in faces


def counted(faces: Faces, risk: bool) -> Faces:
    if risk and (1 in faces) != (6 in faces):  # R3: a 1 with a 6 stays an ordinary 7
        return (1, 1) if 1 in faces else (6, 6)
    return faces


def could_be_bettered(faces: Faces, risk: bool) -> bool:
    return sum(counted(faces, risk)) > 2


@lru_cache(maxsize=8192)
def judge(faces: Faces, pair_sum: int, target: int, risk: bool = False) -> Check:
    faces = counted(faces, risk)
    thrown = sum(faces)
    outcome: Outcome
    if thrown == 2 and (risk or pair_sum != 2):  # R1: the exceptions look at the bare pair
        outcome = "critical_success"
    elif thrown == 12 and (risk or pair_sum != 12):
        outcome = "critical_failure"
    else:
        outcome = "success" if thrown <= target else "failure"
    margin = target - thrown if outcome in SUCCESSES else thrown - target
    return Check(faces, target, outcome, max(0, margin), outcome in SUCCESSES)


def throw(dice: Dice, purpose: str, risk: bool = False, rerolls: int = 0) -> Faces:
    """The faces that stand. A reroll takes the higher die, which is never the worse choice."""
    if not risk and not rerolls:
        return throw_for_total(dice, purpose, 2, 6, 2)
    faces = dice.throw(purpose, 2, 6)
    if risk:
        faces = _until_risk_ends(faces, dice, purpose)
    for number in range(rerolls):
        key = reroll_purpose(purpose, number)
        faces = (min(faces), *dice.throw(key, 1, 6))
        if risk:  # R21
            faces = _until_risk_ends(faces, dice, key)
    return faces


def reroll_purpose(purpose: str, number: int) -> str:
    return f"{purpose}/reroll{number}"


def _until_risk_ends(faces: Faces, dice: Dice, purpose: str) -> Faces:
    attempt = 1
    while not ends_risk(faces):
        attempt += 1
        faces = dice.throw(f"{purpose}/{attempt}", 2, 6)
    return faces


@cache
def spread(pair_sum: int, target: int, risk: bool = False) -> dict[tuple[int, Outcome], Fraction]:
    """The exact chance of each total, with what that total means."""
    throws = [faces for faces in product(range(1, 7), repeat=2) if not risk or ends_risk(faces)]
    checks = (judge(faces, pair_sum, target, risk) for faces in throws)
    counts = Counter((sum(check.faces), check.outcome) for check in checks)
    return {result: Fraction(counts[result], len(throws)) for result in sorted(counts)}


def odds(pair_sum: int, target: int, risk: bool = False) -> dict[Outcome, Fraction]:
    chances = dict.fromkeys(OUTCOMES, Fraction(0))
    for (_total, outcome), chance in spread(pair_sum, target, risk).items():
        chances[outcome] += chance
    return chances


@cache
def chance_to_pass(pair_sum: int, target: int, risk: bool = False) -> Fraction:
    chances = odds(pair_sum, target, risk)
    return chances["critical_success"] + chances["success"]
