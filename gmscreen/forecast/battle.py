"""One simulated fight: the order of play, with each game's fighters deciding what to do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, Literal

from msgspec.structs import replace

from gmscreen.campaign.conduct import Cause, Conduct, cause_of_rout
from gmscreen.campaign.model import Camp, Initiative, R, S
from gmscreen.dice.source import Dice
from gmscreen.forecast.fighters import LAST_ROUND, Carried, Entrant, Fighter, Fright
from gmscreen.forecast.sheets import SheetReader
from gmscreen.play.arrivals import place_for
from gmscreen.powers import acting
from gmscreen.values import Value

Verdict = Literal["won", "lost", "undecided"]


class Simulator(SheetReader[S, R], ABC):
    """A game's part in a forecast. It chooses, and leaves every outcome to the game's rule functions."""

    body_type: type[acting.SheetBody[S, R]]

    @abstractmethod
    def assess(self, fighter: Fighter[S], rules: R) -> None:
        """Sets `health`, `standing`, `is_horde` and `heads` (those still standing) from the sheet."""

    @abstractmethod
    def initiative(self, battle: Battle[S, R], fighter: Fighter[S]) -> Initiative: ...

    def begin_round(self, battle: Battle[S, R]) -> None:
        """Actions have already come back."""

    def acts_last(self, sheet: S) -> bool:
        """In the round that the forecast takes over, for one who has delayed."""
        return False

    @abstractmethod
    def sits_out_first_round(self, battle: Battle[S, R], fighter: Fighter[S]) -> bool: ...

    @abstractmethod
    def begin_turn(self, battle: Battle[S, R], fighter: Fighter[S]) -> None:
        """At each fighter's place in the order, standing or not."""

    @abstractmethod
    def has_action(self, battle: Battle[S, R], fighter: Fighter[S]) -> bool:
        """Whether they have one to strike with, besides any that they keep."""

    def casts_at(self, battle: Battle[S, R], fighter: Fighter[S], target: Fighter[S]) -> bool:
        """Whether a spell would take the place of their blow."""
        return False

    @abstractmethod
    def act(self, battle: Battle[S, R], fighter: Fighter[S]) -> None: ...

    @abstractmethod
    def endure(self, battle: Battle[S, R], fighter: Fighter[S], sheet: S) -> None:
        """Gives the fighter this sheet, less the harm that they spend points to be spared."""

    def frighten(self, battle: Battle[S, R], fighter: Fighter[S], fright: Fright) -> None:
        """In a game that has composure rolls."""

    @abstractmethod
    def after_victory(self, battle: Battle[S, R]) -> None:
        """The party sees to its own."""


class Setup(Value, Generic[S, R], frozen=True, cache_hash=True):
    simulator: Simulator[S, R]
    rules: R
    name: str
    entrants: tuple[Entrant[S], ...]
    conduct: Conduct
    round: int
    active: str | None
    is_new: bool  # not the fight in progress: initiative is still to be rolled
    rerolls_each_round: bool
    surprised: Camp | None
    settled: tuple[Cause, ...]
    day: int
    frights: tuple[Fright, ...]  # before the fight

    @property
    def has_foes(self) -> bool:
        return any(entrant.is_foe for entrant in self.entrants)


class Battle(Generic[S, R]):
    def __init__(
        self,
        setup: Setup[S, R],
        dice: Dice,
        trace: list[tuple[Any, ...]] | None = None,
        carried: Mapping[str, Carried[S]] = {},
    ) -> None:
        """`trace` receives each decision, so that the fight can be played again at the table."""
        self.setup, self.rules, self.dice, self.trace = setup, setup.rules, dice, trace
        self.simulator, self.round, self.routed = setup.simulator, setup.round, False
        party, foes = setup.conduct.party, setup.conduct.foes
        self.fighters = [Fighter(e, foes if e.is_foe else party, carried.get(e.id)) for e in setup.entrants]
        for fighter in self.fighters:
            self._assess(fighter)
        self.order = [fighter for fighter in self.fighters if not fighter.entrant.arrives]
        self._awaited = [fighter for fighter in self.fighters if fighter.entrant.arrives]
        self._settled, self._foes_changed = setup.settled, True
        self._sides: tuple[list[Fighter[S]], ...] = ([], [])
        self._take_sides()

    def play(self) -> Verdict:
        setup = self.setup
        self._open()
        active = next((fighter for fighter in self.order if fighter.id == setup.active), None)
        if active and not self._is_over:
            self._take_turn(active, resumed=True)
        waiting = [fighter for fighter in self.order if not fighter.had_turn] if self.round else []
        waiting.sort(key=lambda fighter: self.simulator.acts_last(fighter.sheet))
        while True:
            for fighter in waiting:
                if self._is_over:
                    break
                self._take_turn(fighter)
            if self._is_over and not self.party:
                return "lost"
            if self._is_over:
                self.note("won")
                self.simulator.after_victory(self)
                return "won"
            if self.round >= setup.round + LAST_ROUND:
                return "undecided"
            self._begin_round()
            waiting = self.order

    @property
    def party(self) -> list[Fighter[S]]:
        """Those of its camp who stand."""
        return self._sides[0]

    def opponents(self, fighter: Fighter[S]) -> list[Fighter[S]]:
        return self._sides[not fighter.is_foe]

    def friends(self, fighter: Fighter[S]) -> list[Fighter[S]]:
        """Those who stand, the fighter among them."""
        return self._sides[fighter.is_foe]

    def fallen_friends(self, fighter: Fighter[S]) -> list[Fighter[S]]:
        return [f for f in self.order if not f.standing and f.is_foe is fighter.is_foe and not f.away]

    def is_surprised(self, fighter: Fighter[S]) -> bool:
        return self.setup.surprised == ("foe" if fighter.is_foe else "party")

    def body(self, fighter: Fighter[S], sheet: S) -> acting.SheetBody[S, R]:
        return self.simulator.body_type(
            sheet, self.rules, self.dice, acting.roll_modifiers(fighter.effects, "resistance")
        )

    def choose_target(self, fighter: Fighter[S]) -> Fighter[S] | None:
        standing, aim = self._sides[not fighter.is_foe], fighter.tactics.aim
        if len(standing) <= 1:
            return standing[0] if standing else None
        if aim == "random":
            return standing[self.dice.throw("target", 1, len(standing))[0] - 1]
        if aim == "leader":
            standing = [other for other in standing if other.entrant.is_leader] or standing
        weakest = standing[0]
        for other in standing:
            # A horde comes last whatever its size, or one more member could make a fight easier.
            if other.health < weakest.health if other.is_horde is weakest.is_horde else weakest.is_horde:
                weakest = other
        return weakest

    def update(self, fighter: Fighter[S], sheet: S) -> None:
        if sheet is not fighter.sheet:
            fighter.sheet, stood, heads = sheet, fighter.standing, fighter.heads
            self._assess(fighter)
            if fighter.standing != stood:
                self._take_sides()
            if fighter.is_foe and (fighter.standing != stood or fighter.heads != heads):
                self._foes_changed = True

    def test_morale(self) -> None:
        """After each action, which is when the table asks the GM."""
        if not self._foes_changed:
            return
        self._foes_changed = False
        foes = [fighter for fighter in (*self.order, *self._awaited) if fighter.is_foe]
        total = sum([foe.entrant.heads for foe in foes])
        lost = total - sum([foe.heads for foe in foes if foe.standing])
        leaders = [foe.standing for foe in foes if foe.entrant.is_leader]
        if cause_of_rout(self.setup.conduct, bool(leaders) and not any(leaders), lost, total, self._settled):
            self._rout([foe for foe in foes if foe.standing and not foe.entrant.is_leader])

    def note(self, *step: object) -> None:
        if self.trace is not None:
            self.trace.append(step)

    def _rout(self, followers: list[Fighter[S]]) -> None:
        if followers:
            self.note("rout")
            self.routed = True
            for fighter in followers:
                fighter.away, fighter.standing = True, False
            self._awaited = [fighter for fighter in self._awaited if not fighter.away]
            self._take_sides()

    def _open(self) -> None:
        setup = self.setup
        for fright in setup.frights:
            self._frighten(fright)
        if setup.is_new:
            # Whoever fell in an earlier fight stays out of this one.
            self.order = [fighter for fighter in self.order if fighter.standing or not self._is_out(fighter)]
            self._awaited = [fighter for fighter in self._awaited if not self._is_out(fighter)]
            self._take_sides()
            if not self._is_over:
                self.note("start")
                self._roll_initiative()
        self._come_into_sight(self.order)
        self.test_morale()

    def _is_out(self, fighter: Fighter[S]) -> bool:
        return self.simulator.is_out(fighter.sheet, self.rules)

    def _assess(self, fighter: Fighter[S]) -> None:
        self.simulator.assess(fighter, self.rules)
        if fighter.away:
            fighter.standing = False

    def _come_into_sight(self, fighters: list[Fighter[S]]) -> None:
        for fighter in fighters:
            if fighter.entrant.fright and fighter.standing:
                self._frighten(fighter.entrant.fright)

    def _frighten(self, fright: Fright) -> None:
        for fighter in self.party:
            if fighter.entrant.is_pc:
                self.simulator.frighten(self, fighter, fright)

    def _take_turn(self, fighter: Fighter[S], resumed: bool = False) -> None:
        simulator, fighter.had_turn = self.simulator, True
        if not resumed:
            simulator.begin_turn(self, fighter)
        if fighter.standing and (self.round > 1 or not simulator.sits_out_first_round(self, fighter)):
            self.note("turn", fighter.id, self.round)
            if fighter.effects:
                self._face_effects(fighter, resumed)
            if fighter.standing and not fighter.in_crisis:
                simulator.act(self, fighter)
        if fighter.effects:
            fighter.bear(tuple([replace(e, rounds=e.rounds - 1) for e in fighter.effects if e.rounds > 1]))

    def _face_effects(self, fighter: Fighter[S], resumed: bool) -> None:
        is_hurt = self.simulator.is_hurt(fighter.sheet)
        for effect in fighter.effects:
            if fighter.standing and (effect.due if resumed else effect.behaviour.comes_up(is_hurt)):
                self.note("effect", fighter.id, effect.name)
                body = self.body(fighter, fighter.sheet)
                if acting.tick(effect.behaviour, body, self.dice, "effect"):
                    fighter.bear(tuple([other for other in fighter.effects if other is not effect]))
                self.simulator.endure(self, fighter, body.sheet)
                self.test_morale()
        if acting.costs_turn(fighter.effects):
            fighter.actions = 0

    def _take_sides(self) -> None:
        standing = [fighter for fighter in self.order if fighter.standing]
        party, foes = self._sides = ([f for f in standing if not f.is_foe], [f for f in standing if f.is_foe])
        # A party that has won still has to face those who are on their way.
        self._is_over = not party or not (foes or any(fighter.is_foe for fighter in self._awaited))

    def _roll_initiative(self) -> None:
        for fighter in self.order:
            fighter.initiative = self.simulator.initiative(self, fighter)
        self.order.sort(key=lambda fighter: fighter.initiative, reverse=True)
        self._take_sides()

    def _begin_round(self) -> None:
        if self.round and self.setup.rerolls_each_round:
            self._roll_initiative()
        self.round += 1
        newcomers = [fighter for fighter in self._awaited if fighter.entrant.arrives <= self.round]
        for fighter in newcomers:
            self._awaited.remove(fighter)
            fighter.initiative = self.simulator.initiative(self, fighter)
            self.order.insert(
                place_for(fighter.initiative, [other.initiative for other in self.order]), fighter
            )
            self._take_sides()
        for fighter in self.order:
            fighter.actions, fighter.may_defend, fighter.had_turn = (
                fighter.entrant.actions,
                fighter.guards,
                False,
            )
        self.simulator.begin_round(self)
        self._come_into_sight(newcomers)
