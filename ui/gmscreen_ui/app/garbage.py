"""Frees reference cycles on the window's thread alone.

Left to itself, Python does it on whichever thread is allocating. A widget freed on the writer's thread holds
a lock of Qt's while it waits for the interpreter, and the window hangs for good. pyqtgraph has such a
collector, but importing it would slow the launch.
"""

import gc

from PySide6.QtCore import QObject, QTimer

EVERY_MS = 1000
FULL_EVERY = 100  # collections; the others look only at recent objects, and cause no pause


class Collector(QTimer):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent, interval=EVERY_MS)
        self._collections = 0
        self.timeout.connect(self.collect)
        gc.disable()

    def collect(self) -> None:
        if gc.get_count()[0] > gc.get_threshold()[0]:
            self._collections += 1
            gc.collect(1 if self._collections % FULL_EVERY else 2)
