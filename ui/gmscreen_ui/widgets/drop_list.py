from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QListWidget, QWidget

from gmscreen_ui.widgets.theme import px

FEWEST_VISIBLE, MOST_VISIBLE = 4, 9


class DropList(QListWidget):
    """The choices under a line. A popup would take the keyboard, and keys typed ahead would arrive out of order."""

    clicked_away = Signal()

    def __init__(self, line: QWidget) -> None:
        super().__init__(line.window())
        self._line = line
        self.setObjectName("choices")
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if handle := line.window().windowHandle():
            handle.installEventFilter(self)

    def present(self, labels: Sequence[str], current: int, clear_of: QWidget | None = None) -> None:
        """It stops short of `clear_of`, where that leaves room for a few rows."""
        self.clear()
        self.addItems(labels)
        line, window = self._line, self._line.window()
        corner = line.mapTo(window, QPoint(0, line.height() + 2))
        wide = min(max(line.width(), px(320)), window.width())
        high = min(len(labels), MOST_VISIBLE) * self.sizeHintForRow(0) + px(10)
        if corner.y() + high > window.height() and corner.y() > window.height() / 2:
            corner.setY(max(0, corner.y() - line.height() - high - 4))
        high = min(high, window.height() - corner.y())
        room = clear_of.mapTo(window, QPoint()).y() - corner.y() if clear_of else 0
        if room >= FEWEST_VISIBLE * self.sizeHintForRow(0):
            high = min(high, room)
        self.setGeometry(min(corner.x(), window.width() - wide), corner.y(), wide, high)
        self.setCurrentRow(current)
        self.setVisible(bool(labels))
        self.raise_()

    def step(self, down: bool) -> None:
        if self.count():
            self.setCurrentRow(
                (self.currentRow() + 1 if down else max(self.currentRow(), 0) - 1) % self.count()
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not watched.isWindowType():
            return super().eventFilter(watched, event)
        is_a_press = event.type() == QEvent.Type.MouseButtonPress
        if (
            is_a_press
            and isinstance(event, QMouseEvent)
            and not self.geometry().contains(event.position().toPoint())
        ):
            self.clicked_away.emit()
        return False
