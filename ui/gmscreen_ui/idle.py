"""What the window does between key presses, a short step at a time."""

import gc
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from itertools import chain
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer

from gmscreen.campaign.draft import Draft
from gmscreen_ui import outlook
from gmscreen_ui.desk import Desk
from gmscreen_ui.outlook import Outlook

SAVE_FIRST_MS = 40  # the thread that saves needs the interpreter too
LAUNCH_FIRST_MS = 500
STEP_PAUSE_MS = 1
SWEEPS_TO_A_DEEPER_ONE = 8


class Rehearser(Protocol):
    def rehearse(self, ahead: Outlook) -> Iterator[None]:
        """Draws out of sight what it would show, and yields wherever a key may come first."""


def _load_what_keys_need() -> Iterator[None]:
    """What the launch left out, and the evening's first keys would otherwise wait for."""
    for name in ("picker", "dice"):
        import_module(f"gmscreen_ui.forms.editors.{name}")
        yield


class Idle(QObject):
    def __init__(self, desk: Desk, in_view: Callable[[], Sequence[Rehearser]]) -> None:
        super().__init__(desk)
        self._desk, self._in_view = desk, in_view
        self._next = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._next.timeout.connect(self._step)
        self._sweeps = 0
        desk.changed.connect(self._expect_next_turn)
        desk.foreseen.connect(self._expect)
        self._steps: Iterator[None] = chain(
            _load_what_keys_need(), self._work(lambda: outlook.of_next_turn(desk))
        )
        self._next.start(LAUNCH_FIRST_MS)

    @property
    def busy(self) -> bool:
        return self._next.isActive()

    def _expect_next_turn(self) -> None:
        self._plan(lambda: outlook.of_next_turn(self._desk), SAVE_FIRST_MS)

    def stop(self) -> None:
        self._next.stop()

    def _expect(self, action: Draft) -> None:
        self._plan(lambda: Outlook(self._desk, action), STEP_PAUSE_MS)

    def _plan(self, guess: Callable[[], Outlook | None], pause_ms: int) -> None:
        self._steps = self._work(guess)
        self._next.start(pause_ms)

    def _work(self, guess: Callable[[], Outlook | None]) -> Iterator[None]:
        if ahead := guess():
            for each in self._in_view():
                yield from each.rehearse(ahead)
        self._sweep()

    def _sweep(self) -> None:
        """Left to itself, Python would stop in the middle of a key press to look for garbage."""
        self._sweeps += 1
        gc.collect(sum(self._sweeps % SWEEPS_TO_A_DEEPER_ONE**depth == 0 for depth in (1, 2)))

    def _step(self) -> None:
        if next(self._steps, True) is None:
            self._next.start(STEP_PAUSE_MS)
