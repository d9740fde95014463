"""The place of a chart. The first one loads pyqtgraph a piece at a time: all at once takes half a second."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gmscreen_ui.widgets.layouts import row

if TYPE_CHECKING:
    from gmscreen_ui.widgets.plot import Plot

SLICE_SECONDS = 0.01


class ChartHolder(QWidget):
    def __init__(self, on_loaded: Callable[[], None]) -> None:
        super().__init__()
        self._plot: Plot | None = None
        self._steps, self._on_loaded = _loading_steps(), on_loaded
        self._loading = QTimer(self, interval=1)
        self._loading.timeout.connect(self._load_a_slice)

    def plot(self) -> Plot | None:
        """None while pyqtgraph loads; `on_loaded` is called when it has."""
        if "pyqtgraph" not in sys.modules:
            self._loading.start()
        elif self._plot is None:
            from gmscreen_ui.widgets.plot import Plot

            self._plot = Plot()
            self.setLayout(row(self._plot))
        return self._plot

    def _load_a_slice(self) -> None:
        deadline = time.perf_counter() + SLICE_SECONDS
        if not any(time.perf_counter() > deadline for _step in self._steps):
            self._loading.stop()
            self._on_loaded()


def _loading_steps() -> Iterator[object]:
    # PySide6 sets a class up on first use, and pyqtgraph touches every one as it loads.
    for module in (QtCore, QtGui, QtWidgets):
        yield from (getattr(module, name) for name in dir(module))
    import numpy

    yield numpy
    import pyqtgraph

    yield pyqtgraph
