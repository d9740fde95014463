"""What docks and commands share: the session, the selection, and ways to reach the GM."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from gmscreen.campaign import effects
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Kind
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal

if TYPE_CHECKING:
    from gmscreen_ui.commands import CommandTable
    from gmscreen_ui.forms.model import Answers, Form, Procedure
    from gmscreen_ui.game_ui import GameUi

P = ParamSpec("P")
T = TypeVar("T")
TICK_MS = 1000
# A longer gap between ticks means that the computer slept: that time was not played.
LONGEST_TICK_SECONDS = 5
# Each save rewrites the whole file. A kill gives a running timer back at most this long.
CLOCK_SAVE_SECONDS = 30


class Desk(QObject):
    changed = Signal()  # the campaign
    ticked = Signal()  # the clock
    foreseen = Signal(object)  # a draft of what the next key is likely to do
    selection_changed = Signal()
    target_changed = Signal()
    encounter_changed = Signal()
    rule_wanted = Signal(str)
    row_clicked = Signal(str)
    flushing = Signal()  # hand over any text that is still being typed
    noticed = Signal(str)
    form_wanted = Signal(object, object)
    dialog_wanted = Signal(object, int)
    dock_wanted = Signal(str)
    keyboard_released = Signal()
    commands: CommandTable

    def __init__(self, session: Session, game: GameUi, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.game = game
        self.target: str | None = None
        self.last_created: Kind | None = None
        self.encounter = session.campaign.fight.encounter if session.campaign.fight else None
        self._also_selected: tuple[str, ...] = ()
        self._active = self.selected = self._active_id()
        self._clock_saved = session.clock
        self._stopwatch = QElapsedTimer()
        self._timer = QTimer(self, interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.tick(self._stopwatch.restart() / 1000))
        session.listeners.append(self._campaign_changed)
        self._wind_clock()

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def combatant(self) -> str | None:
        """Whom a command in the fight is about: the selected combatant, else the active one."""
        fight = self.campaign.fight
        return self.selected if fight and fight.find(self.selected) else self._active_id()

    def likeliest(self, among: Collection[str]) -> str | None:
        """The selected character, unless there are candidates and they are not one: then the first."""
        return self.selected if self.selected in among else next(iter(among), self.selected)

    def detach(self) -> None:
        self._timer.stop()
        self.session.listeners.remove(self._campaign_changed)

    def do(
        self, command: Callable[Concatenate[Draft, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T | None:
        self.flushing.emit()
        try:
            return self.session.do(command, *args, **kwargs)
        except Refusal as refusal:
            self.noticed.emit(str(refusal))
            return None

    @property
    def selection(self) -> list[str]:
        """Everyone selected in the roster; `selected` is the one whose sheet is shown."""
        return [
            who for who in (*self._also_selected, self.selected) if who and who in self.campaign.characters
        ]

    def select(self, who: str | None, *others: str) -> None:
        if (who, others) != (self.selected, self._also_selected):
            self.flushing.emit()
            self.selected, self._also_selected = who, others
            self.selection_changed.emit()

    def choose_encounter(self, encounter_id: str) -> None:
        self.encounter = encounter_id
        self.encounter_changed.emit()

    def show_sheet(self, who: str | None) -> None:
        if who is not None:
            self.select(who)
            self.dock_wanted.emit("sheet")

    def mark_target(self, who: str | None) -> None:
        if who != self.target:
            self.target = who
            self.target_changed.emit()

    def open_form(self, procedure: Procedure, answers: Answers | None = None) -> None:
        """In the calculator, for what happens in play."""
        self.dock_wanted.emit("calculator")
        self.form_wanted.emit(procedure, answers)

    def open_idle_form(self) -> None:
        self.dock_wanted.emit("calculator")
        self.form_wanted.emit(None, None)

    def form_opener(self, procedure: Callable[[Desk, Draft, Form], None]) -> Callable[[], None]:
        return lambda: self.open_form(partial(procedure, self))

    def open_dialog(self, procedure: Procedure, width: int = 560) -> None:
        self.flushing.emit()
        self.dialog_wanted.emit(procedure, width)

    def tick(self, seconds: float) -> None:
        self.session.clock += min(seconds, LONGEST_TICK_SECONDS)
        self._wind_clock()
        if self.session.clock - self._clock_saved >= CLOCK_SAVE_SECONDS or not self._timer.isActive():
            self._clock_saved = self.session.clock
            self.session.save_clock()
        self.ticked.emit()

    def _wind_clock(self) -> None:
        if not any(
            effects.is_ticking(effect, self.session.clock) for effect in self.campaign.effects.values()
        ):
            self._timer.stop()
        elif not self._timer.isActive():
            self._stopwatch.start()
            self._timer.start()

    def _active_id(self) -> str | None:
        return self.campaign.fight.active if self.campaign.fight else None

    def _campaign_changed(self) -> None:
        active = self._active_id()
        if (active and active != self._active) or self.selected not in self.campaign.characters:
            self.selected, self._also_selected = active, ()
        self._active = active
        self._wind_clock()
        self.changed.emit()
