"""Loads pyqtgraph a piece at a time. All at once, it holds the window for half a second."""

import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer

SLICE_SECONDS = 0.01
PAUSE_MS = 1
_PLOT = "gmscreen_ui.widgets.plot"


class PlotLoader(QTimer):
    def __init__(self, owner: QObject, on_loaded: Callable[[], None] = lambda: None) -> None:
        super().__init__(owner, interval=PAUSE_MS)
        self._steps, self._on_loaded = _steps(), on_loaded
        self.timeout.connect(self._go_on)

    def ready(self) -> bool:
        """Whether a chart can be drawn now. If not, the loading starts."""
        if _PLOT in sys.modules:
            return True
        self.start()
        return False

    def _go_on(self) -> None:
        deadline = time.perf_counter() + SLICE_SECONDS
        if not any(time.perf_counter() > deadline for _step in self._steps):
            self.stop()
            self._on_loaded()


def _steps() -> Iterator[object]:
    # PySide6 sets a class up on first use, and pyqtgraph touches every one as it loads.
    for module in (QtCore, QtGui, QtWidgets):
        yield from (getattr(module, name) for name in dir(module))
    yield import_module("numpy")
    yield import_module(_PLOT)
