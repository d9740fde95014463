"""Counting how simulated fights end."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from gmscreen.dice.source import RandomDice
from gmscreen.forecast.battle import Battle, Setup

# Each batch has its own dice, so the answer does not depend on who plays which batch.
BATCH = 50
USUAL_FIGHTS = 10_000
_Z = 1.96  # 95 % confidence


@dataclass
class Tally:
    fights: int = 0
    verdicts: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)  # of the fights that ended
    deadly: int = 0  # fights in which a PC perished
    deaths: Counter[str] = field(default_factory=Counter)  # these three by PC
    health_lost: Counter[str] = field(default_factory=Counter)
    armour_lost: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.deadly += other.deadly
        for name in ("verdicts", "rounds", "deaths", "health_lost", "armour_lost"):
            getattr(self, name).update(getattr(other, name))

    def share(self, count: int) -> float:
        return count / self.fights

    @property
    def party_wins(self) -> float:
        return self.share(self.verdicts["won"])

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which stays honest near 0 and 1."""
        chance, weight = self.party_wins, _Z**2 / self.fights
        centre = (chance + weight / 2) / (1 + weight)
        reach = _Z * math.sqrt((chance * (1 - chance) + weight / 4) / self.fights) / (1 + weight)
        return max(0.0, centre - reach), min(1.0, centre + reach)

    def rounds_at(self, share: float) -> int | None:
        """The round by which that share of the decided fights had ended."""
        seen = 0
        for rounds in sorted(self.rounds):
            seen += self.rounds[rounds]
            if seen >= share * self.rounds.total():
                return rounds
        return None


def batches(fights: int) -> Iterator[tuple[int, int]]:
    """The number and the size of each."""
    for number, start in enumerate(range(0, fights, BATCH)):
        yield number, min(BATCH, fights - start)


@lru_cache(maxsize=32)
def _first_copy(setup: Setup) -> Setup:
    """Each batch brings its own copy. Remembered answers are found faster by the very objects that gave them."""
    return setup


def play_batch(setup: Setup, seed: int, number: int, size: int) -> Tally:
    setup = _first_copy(setup)
    tally, simulator, rules = Tally(size), setup.simulator, setup.rules
    dice = RandomDice(f"{seed}/{number}")
    start = Battle(setup, dice).fighters
    pcs = [
        (index, f.health, simulator.armour(f.sheet))
        for index, f in enumerate(start)
        if f.entrant.is_pc and not simulator.is_dead(f.sheet, rules)
    ]
    for _fight in range(size):
        battle = Battle(setup, dice)
        verdict = battle.play()
        tally.verdicts[verdict] += 1
        if verdict != "undecided":
            tally.rounds[battle.round] += 1
        deadly = False
        for index, health, armour in pcs:
            fighter = battle.fighters[index]
            if simulator.perishes(fighter.sheet, rules, verdict == "won"):
                tally.deaths[fighter.id] += 1
                deadly = True
            tally.health_lost[fighter.id] += max(0, health) - max(0, fighter.health)
            tally.armour_lost[fighter.id] += armour - simulator.armour(fighter.sheet)
        tally.deadly += deadly
    return tally


Goal = Literal["win", "no_death"]


def chance_of(tally: Tally, goal: Goal) -> float:
    return tally.party_wins if goal == "win" else 1 - tally.share(tally.deadly)


def count_for(curve: Mapping[int, Tally], wanted: float, goal: Goal = "win") -> int | None:
    """The most foes that still leave the party the chance wanted, if any number does."""
    # More foes cannot help, so neighbours that say otherwise are noise, and are averaged.
    runs: list[list[int]] = []

    def chance(run: list[int]) -> float:
        return sum(chance_of(curve[count], goal) for count in run) / len(run)

    for count in sorted(curve):
        runs.append([count])
        while len(runs) > 1 and chance(runs[-1]) > chance(runs[-2]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return max((run[-1] for run in runs if chance(run) >= wanted), default=None)
