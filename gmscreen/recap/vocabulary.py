"""What a game's facts mean to those who retell them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from gmscreen.values import Bilingual, Value

# What a point takes back: a whole loss of health, as much of it as is healed, a death, or a loss of sanity.
TakenBack = Literal["loss", "part", "death", "shock"]


class DefenceWords(Value, frozen=True):
    """Sentences about `{who}`, the defender."""

    stops: str
    fails: str
    in_vain: str  # it succeeded, and the blow went through all the same


@dataclass(frozen=True)
class Vocabulary:
    # Kinds of fact.
    strikes: frozenset[str]  # the one whom it names deals the blows that follow
    harms: frozenset[str]  # a blow reaches the one whom it names, even if it costs them nothing
    losses: frozenset[str]  # `n` is the health lost by the last one harmed
    falls: frozenset[str]  # out of the fight, or dying; `n`, if any, counts the members of a group
    breakages: frozenset[str]  # `item` is destroyed
    defences: Mapping[str, DefenceWords]
    # The kind of fact for a point spent, and the detail that says which or on what.
    point: tuple[str, str]
    takes_back: Mapping[str, TakenBack]  # by the use of a point
    raises: frozenset[str]  # the uses of a point that put the fallen back on their feet
    senseless: str  # the kind of fall from which nobody dies
    # For the players' screen: other sentences than the log's, and the kinds of fact that it leaves out.
    narrated: Mapping[str, str]
    unnarrated: frozenset[str]
    # For recaps: the kinds of fact that are worth a sentence, each with the wordings to try before the log's.
    # A roll is told only if it succeeded.
    recounted: Mapping[str, tuple[str, ...]]
    feats: Mapping[str, str]  # a sentence for each use of a point that the story of a fight would miss
    # What a PC's sheet still waits for.
    owed: Callable[[Any], list[str]]
    booked_roll: str = ""  # the kind of roll whose outcomes the GM has to keep track of
    unnamed_crisis: Bilingual | None = None  # what a crisis is called until the GM names it
    passing_total: int | None = None  # in a game that adds its modifiers to the dice
    group_fall: str = ""  # the kind of fact that puts out some of a group
