"""Opposed rolls: each side's roll has a rank, and the higher rank wins."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from typing import Literal, get_args

Rank = tuple[int, int]  # what a critical is worth, then the game's measure of the roll
Winner = Literal["first", "tie", "second"]
Ranks = Iterable[tuple[Rank, Fraction]]


def winner(first: Rank, second: Rank) -> Winner:
    return "first" if first > second else "second" if second > first else "tie"


def odds(first: Ranks, second: Ranks) -> dict[Winner, Fraction]:
    chances: dict[Winner, Fraction] = dict.fromkeys(get_args(Winner), Fraction(0))
    for (one, chance), (other, other_chance) in product(first, second):
        chances[winner(one, other)] += chance * other_chance
    return chances
