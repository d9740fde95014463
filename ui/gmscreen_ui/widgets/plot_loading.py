"""Loads pyqtgraph a piece at a time. All at once, it holds the window for half a second."""

import time
from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer

SLICE_SECONDS = 0.01


def begin(owner: QObject) -> None:
    steps, timer = _steps(), QTimer(owner, interval=0)

    def go_on() -> None:
        deadline = time.perf_counter() + SLICE_SECONDS
        if not any(time.perf_counter() > deadline for _step in steps):
            timer.stop()

    timer.timeout.connect(go_on)
    timer.start()


def _steps() -> Iterator[object]:
    # PySide6 sets a class up on first use, and pyqtgraph touches every one as it loads.
    for module in (QtCore, QtGui, QtWidgets):
        yield from (getattr(module, name) for name in dir(module))
    yield import_module("numpy")
    yield import_module("gmscreen_ui.widgets.plot")
