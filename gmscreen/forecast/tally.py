"""Counting how simulated fights end."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Literal

from gmscreen.dice.source import RandomDice
from gmscreen.forecast import chain as chains
from gmscreen.forecast.battle import Battle, Setup, Verdict
from gmscreen.forecast.chain import Chain
from gmscreen.forecast.sheets import Reserve

Question = Setup | Chain
# Each batch has its own dice, so the answer does not depend on who plays which batch.
BATCH = 50
ENTRANTS_IN_A_BATCH = 1000  # a crowd gets smaller batches, so that it shows progress and stops soon
USUAL_FIGHTS = 10_000
FIGHTS_IF_THEY_BREAK = 2000
_Z = 1.96  # 95 % confidence


@dataclass
class Tally:
    """Of a chain, a fight is the whole of it, and a place is that of a setup in it."""

    fights: int = 0
    verdicts: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)  # of the fights that ended
    deadly: int = 0  # fights in which a PC perished
    routs: int = 0  # fights in which foes broke
    deaths: Counter[str] = field(default_factory=Counter)  # these three by PC
    health_lost: Counter[str] = field(default_factory=Counter)
    armour_lost: Counter[str] = field(default_factory=Counter)
    ended_at: Counter[int] = field(default_factory=Counter)  # by place, the fights that were not won
    lengths: Counter[tuple[int, int]] = field(default_factory=Counter)  # by place and rounds, if it ended
    left: Counter[tuple[int, Reserve]] = field(default_factory=Counter)  # to the party, after each place won

    def add(self, other: "Tally") -> None:
        for name in (each.name for each in fields(self)):
            if isinstance(mine := getattr(self, name), Counter):
                mine.update(getattr(other, name))
            else:
                setattr(self, name, mine + getattr(other, name))

    def share(self, count: int) -> float:
        return count / self.fights

    def got_through(self, place: int) -> int:
        return self.fights - sum(count for end, count in self.ended_at.items() if end <= place)

    @property
    def breaking_place(self) -> int | None:
        """Where a chain most often ends badly."""
        return max(sorted(self.ended_at), key=self.ended_at.__getitem__, default=None)

    @property
    def party_wins(self) -> float:
        return self.share(self.verdicts["won"])

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which stays honest near 0 and 1."""
        chance, weight = self.party_wins, _Z**2 / self.fights
        centre = (chance + weight / 2) / (1 + weight)
        reach = _Z * math.sqrt((chance * (1 - chance) + weight / 4) / self.fights) / (1 + weight)
        # Rounding must not leave a chance of 0 or 1 outside its own interval.
        return max(0.0, min(centre - reach, chance)), min(1.0, max(centre + reach, chance))

    def rounds_at(self, share: float) -> int | None:
        """The round by which that share of the decided fights had ended."""
        return _quantile(self.rounds, share)

    def median_rounds_of(self, place: int) -> int | None:
        return _quantile({rounds: n for (at, rounds), n in self.lengths.items() if at == place}, 0.5)


def _quantile(counts: Mapping[int, int], share: float) -> int | None:
    seen, total = 0, sum(counts.values())
    for value in sorted(counts):
        seen += counts[value]
        if seen >= share * total:
            return value
    return None


def as_chain(question: Question) -> Chain:
    return question if isinstance(question, Chain) else Chain((question,))


def batches(fights: int, question: Question) -> Iterator[tuple[int, int]]:
    """The number and the size of each."""
    entrants = sum(len(setup.entrants) for setup in as_chain(question).setups)
    size = max(1, min(BATCH, ENTRANTS_IN_A_BATCH // entrants))
    for number, start in enumerate(range(0, fights, size)):
        yield number, min(size, fights - start)


def reserves(battle: Battle) -> dict[str, Mapping[Reserve, int]]:
    """Of each PC who is there."""
    pcs = (fighter for fighter in battle.fighters if fighter.entrant.is_pc and not fighter.away)
    return {pc.id: battle.simulator.reserves(pc.sheet, battle.rules) for pc in pcs}


@lru_cache(maxsize=32)
def _first_copy(chain: Chain) -> Chain:
    """Each batch brings its own copy. Remembered answers are found faster by the very objects that gave them."""
    return chain


def play_batch(question: Question, seed: int, number: int, size: int) -> Tally:
    chain, tally, dice = _first_copy(as_chain(question)), Tally(size), RandomDice(f"{seed}/{number}")
    outset = Battle(chain.setups[0], dice, carried=dict(chain.start))
    dead = {each.id for each in outset.fighters if outset.simulator.is_dead(each.sheet, outset.rules)}
    start = {who: left for who, left in reserves(outset).items() if who not in dead}
    for _fight in range(size):
        rounds, routed = 0, False
        for place, (battle, verdict) in enumerate(chains.play(chain, dice)):
            rounds, routed = rounds + battle.round, routed or battle.routed
            if verdict != "undecided":
                tally.lengths[place, battle.round] += 1
            if verdict != "won":
                tally.ended_at[place] += 1
            elif len(chain.setups) > 1:
                _count_reserves(tally, place, battle)
        tally.verdicts[verdict] += 1
        tally.routs += routed
        if verdict != "undecided":
            tally.rounds[rounds] += 1
        _count_losses(tally, battle, verdict, start)
    return tally


def _count_reserves(tally: Tally, place: int, battle: Battle) -> None:
    for fighter in battle.fighters:
        if fighter.entrant.is_pc and not battle.simulator.is_gone(fighter.sheet, battle.rules):
            for reserve, left in battle.simulator.reserves(fighter.sheet, battle.rules).items():
                tally.left[place, reserve] += left


def _count_losses(
    tally: Tally, battle: Battle, verdict: Verdict, start: Mapping[str, Mapping[Reserve, int]]
) -> None:
    simulator, deadly = battle.simulator, False
    for fighter in battle.fighters:
        if before := start.get(fighter.id):
            if simulator.perishes(fighter.sheet, battle.rules, verdict == "won"):
                tally.deaths[fighter.id] += 1
                deadly = True
            after = simulator.reserves(fighter.sheet, battle.rules)
            tally.health_lost[fighter.id] += before["health"] - after["health"]
            tally.armour_lost[fighter.id] += before.get("armour", 0) - after.get("armour", 0)
    tally.deadly += deadly


def wear(chain: Chain, tally: Tally) -> dict[Reserve, list[float]]:
    """The share of each reserve that the party has as it sets out, then after each place that it gets through."""
    first = chain.setups[0]
    simulator, start = first.simulator, dict(chain.start)
    full: Counter[Reserve] = Counter()
    now: Counter[Reserve] = Counter()
    for pc in (entrant for entrant in first.entrants if entrant.is_pc):
        full.update(simulator.reserves(pc.sheet, first.rules))
        now.update(simulator.reserves(start.get(pc.id, pc).sheet, first.rules))
    passed = [(place, n) for place in range(len(chain.setups)) if (n := tally.got_through(place))]
    return {
        reserve: [now[reserve] / most, *(tally.left[place, reserve] / n / most for place, n in passed)]
        for reserve, most in full.items()
        if most
    }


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
