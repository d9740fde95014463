from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

PAUSE_MS = 300
# StrongFocus without Tab and clicks: a screen reader is still told that the widget can have the keyboard.
FOCUSABLE = Qt.FocusPolicy.StrongFocus & ~Qt.FocusPolicy.TabFocus & ~Qt.FocusPolicy.ClickFocus


class ScreenReader(QTimer):
    """Whether one is running. It cannot read a picture, so it must be given real widgets."""

    def __init__(self, parent: QWidget, on_change: Callable[[], None]) -> None:
        super().__init__(parent, singleShot=True, interval=PAUSE_MS)
        self.running = False
        self._on_change, self._asked = on_change, False
        self.timeout.connect(self._ask)

    def check(self) -> None:
        if self._asked:
            self._ask()
        else:  # the first question is slow, and must hold up neither the launch nor a key
            self.start()

    def _ask(self) -> None:
        from PySide6.QtGui import QAccessible

        self._asked = True
        if QAccessible.isActive() != self.running:
            self.running = not self.running
            self._on_change()
