from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen_ui import theme
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.stamps import stamp


class Caption(QWidget):
    """One small line that changes at every action. Unlike a label, it never asks for a new layout."""

    def __init__(self, ground: str) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._ground = ground
        self._said = ("", "plain")

    def text(self) -> str:
        return self._said[0]

    def say(self, text: str, ink: str) -> None:
        if (text, ink) != self._said:
            self._said = (text, ink)
            self.setAccessibleName(text)
            self.update()

    def make_room_for(self, longest: str) -> None:
        self.setFixedWidth(paint.width_of(longest, theme.font("small")) + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        stamp(
            QPainter(self), QRectF(self.rect()), (Caption, self._said, self._ground), self._draw, self._ground
        )

    def _draw(self, painter: QPainter, rect: QRectF) -> None:
        paint.text(painter, rect, self._said[0], theme.font("small"), self._said[1])
