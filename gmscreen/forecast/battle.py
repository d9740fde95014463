"""One simulated fight: the order of play, with each game's fighters deciding what to do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Generic, Literal

from gmscreen.campaign.arrivals import place_for
from gmscreen.campaign.model import Initiative, R, S
from gmscreen.dice.source import Dice
from gmscreen.forecast.entrants import Entrant, Tactics
from gmscreen.values import Term, Value

LAST_ROUND = 50  # a fight that lasts longer is undecided
Verdict = Literal["won", "lost", "undecided"]


class Fighter(Generic[S]):
    """An entrant, as one battle changes them."""

    __slots__ = ("actions", "entrant", "guards", "health", "id", "in_crisis", "initiative", "is_foe", "is_horde", "may_defend", "memo", "modifiers", "rounds_left", "sheet", "standing", "tactics")  # fmt: skip

    def __init__(self, entrant: Entrant[S], tactics: Tactics) -> None:
        self.entrant, self.tactics = entrant, tactics
        self.id, self.is_foe = entrant.id, entrant.is_foe
        self.sheet: S = entrant.sheet
        self.initiative = entrant.initiative
        self.actions = entrant.actions_left
        # Whoever has a single action attacks with it.
        self.guards = tactics.keeps_guard and entrant.actions > 1
        self.may_defend = self.guards and entrant.actions_left > 0
        self.health, self.standing, self.is_horde = 0, True, False
        self.memo: Any = None  # for the simulator's own use
        self.rounds_left = [lasting.rounds for lasting in entrant.effects]
        self.modifiers: tuple[Term, ...] = ()
        self.in_crisis = False
        if entrant.effects:
            self.count_down(0)

    def count_down(self, by: int) -> None:
        self.rounds_left = [left - by for left in self.rounds_left]
        active = [e for e, left in zip(self.entrant.effects, self.rounds_left, strict=True) if left > 0]
        self.modifiers = tuple(effect.term for effect in active if effect.term.value)
        self.in_crisis = any(effect.crisis for effect in active)


class Simulator(ABC, Generic[S, R]):
    """A game's part in a forecast. It chooses, and leaves every outcome to the game's rule functions."""

    assumptions: str  # for the GM to read
    defence_takes_actions = False

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other)  # a simulator has no state

    def __hash__(self) -> int:
        return hash(type(self))

    @abstractmethod
    def assess(self, fighter: Fighter[S], rules: R) -> None:
        """Sets `health`, `standing` and `is_horde` from the sheet."""

    @abstractmethod
    def initiative(self, battle: Battle[S, R], fighter: Fighter[S]) -> Initiative: ...

    def begin_round(self, battle: Battle[S, R]) -> None:
        """Actions have already come back."""

    def sits_out_first_round(self, battle: Battle[S, R], fighter: Fighter[S]) -> bool:
        return False

    @abstractmethod
    def lie_down(self, battle: Battle[S, R], fighter: Fighter[S]) -> None:
        """The turn of a fighter who is not standing."""

    @abstractmethod
    def act(self, battle: Battle[S, R], fighter: Fighter[S]) -> None: ...

    @abstractmethod
    def perishes(self, sheet: S, rules: R, won: bool) -> bool:
        """Whether a character who ends the fight like this is lost."""

    @abstractmethod
    def is_dead(self, sheet: S, rules: R) -> bool: ...

    def armour(self, sheet: S) -> int:
        """What is left of the armour, in a game where it wears."""
        return 0


class Setup(Value, Generic[S, R], frozen=True):
    simulator: Simulator[S, R]
    rules: R
    entrants: tuple[Entrant[S], ...]
    round: int
    active: str | None
    rolls_initiative: bool
    rerolls_each_round: bool
    party: Tactics
    foes: Tactics


class Battle(Generic[S, R]):
    def __init__(self, setup: Setup[S, R], dice: Dice, trace: list[tuple[Any, ...]] | None = None) -> None:
        """`trace` receives each decision, so that the fight can be played again at the table."""
        self.setup, self.rules, self.dice, self.trace = setup, setup.rules, dice, trace
        self.round = setup.round
        self.fighters = [Fighter(e, setup.foes if e.is_foe else setup.party) for e in setup.entrants]
        for fighter in self.fighters:
            setup.simulator.assess(fighter, setup.rules)
        self.order = [fighter for fighter in self.fighters if not fighter.entrant.arrives]
        self._awaited = [fighter for fighter in self.fighters if fighter.entrant.arrives]
        self._sides: tuple[list[Fighter[S]], ...] = ([], [])
        self._take_sides()

    def play(self) -> Verdict:
        setup = self.setup
        if setup.rolls_initiative:
            self._roll_initiative()
        active = next((fighter for fighter in self.order if fighter.id == setup.active), None)
        if active:
            self._take_turn(active, resumed=True)
        waiting = [fighter for fighter in self.order if not fighter.entrant.had_turn] if self.round else []
        while True:
            for fighter in waiting:
                if self._is_over:
                    break
                self._take_turn(fighter)
            if self._is_over:
                return "won" if self._sides[0] else "lost"
            if self.round >= setup.round + LAST_ROUND:
                return "undecided"
            self._begin_round()
            waiting = self.order

    def opponents(self, fighter: Fighter[S]) -> list[Fighter[S]]:
        return self._sides[not fighter.is_foe]

    def choose_target(self, fighter: Fighter[S]) -> Fighter[S] | None:
        standing = self._sides[not fighter.is_foe]
        if len(standing) <= 1:
            return standing[0] if standing else None
        if not fighter.tactics.focus:
            return standing[self.dice.throw("target", 1, len(standing))[0] - 1]
        weakest = standing[0]
        for other in standing:
            # A horde comes last whatever its size, or one more member could make a fight easier.
            if other.health < weakest.health if other.is_horde is weakest.is_horde else weakest.is_horde:
                weakest = other
        return weakest

    def update(self, fighter: Fighter[S], sheet: S) -> None:
        if sheet is not fighter.sheet:
            fighter.sheet, stood = sheet, fighter.standing
            self.setup.simulator.assess(fighter, self.rules)
            if fighter.standing != stood:
                self._take_sides()

    def note(self, *step: object) -> None:
        if self.trace is not None:
            self.trace.append(step)

    def _take_turn(self, fighter: Fighter[S], resumed: bool = False) -> None:
        simulator = self.setup.simulator
        if not fighter.standing:
            if not resumed:
                simulator.lie_down(self, fighter)
        elif self.round > 1 or not simulator.sits_out_first_round(self, fighter):
            if self.trace is not None:
                self.note("turn", fighter.id, self.round)
            if not fighter.in_crisis:
                simulator.act(self, fighter)
        if fighter.rounds_left:
            fighter.count_down(1)

    def _take_sides(self) -> None:
        standing = [fighter for fighter in self.order if fighter.standing]
        party, foes = self._sides = ([f for f in standing if not f.is_foe], [f for f in standing if f.is_foe])
        # A party that has won still has to face those who are on their way.
        self._is_over = not party or not (foes or any(fighter.is_foe for fighter in self._awaited))

    def _roll_initiative(self) -> None:
        for fighter in self.order:
            fighter.initiative = self.setup.simulator.initiative(self, fighter)
        self.order.sort(key=lambda fighter: fighter.initiative, reverse=True)
        self._take_sides()

    def _begin_round(self) -> None:
        simulator = self.setup.simulator
        if self.round and self.setup.rerolls_each_round:
            self._roll_initiative()
        self.round += 1
        for fighter in [fighter for fighter in self._awaited if fighter.entrant.arrives <= self.round]:
            self._awaited.remove(fighter)
            fighter.initiative = simulator.initiative(self, fighter)
            self.order.insert(
                place_for(fighter.initiative, [other.initiative for other in self.order]), fighter
            )
            self._take_sides()
        for fighter in self.order:
            fighter.actions, fighter.may_defend = fighter.entrant.actions, fighter.guards
        simulator.begin_round(self)
