"""A surface that draws a list of marks, and repaints only those that have changed."""

from functools import partial
from typing import Protocol

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.values import Value
from gmscreen_ui.theme import colour
from gmscreen_ui.widgets import paint, typeset
from gmscreen_ui.widgets.stamps import stamp
from gmscreen_ui.widgets.typeset import Span
from gmscreen_ui.widgets.wrapping import Box

RADIUS = 8


class Drawable(Protocol):
    """Two that are equal must look the same."""

    def draw(self, painter: QPainter, rect: QRectF) -> None: ...


Mark = tuple[Box, Drawable]


def words(box: Box, *spans: Span, centred: bool = False) -> Mark:
    """Text that wraps to the box's width, and is centred in its height if it has one."""
    left, top, width, height = box
    block = typeset.block(*spans, width=width, centred=centred)
    return (left, top + max(0, height - block.height) // 2, width, block.height), block


class Patch(Value, frozen=True):
    fill: str

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, colour(self.fill))


class ScrollHandle(Value, frozen=True):
    """Stands for the scroll bar, which comes with the pointer."""

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        paint.box(painter, rect, colour("line"), radius=3)


class Ground(Value, frozen=True):
    """A rounded box on a panel."""

    fill: str

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        """Only the two rounded ends need smoothing, which is slow, so they are stamped."""
        end = min(RADIUS, rect.height() // 2)
        painter.fillRect(rect.adjusted(0, end, 0, -end), colour(self.fill))
        for top, hidden in ((rect.top(), 0), (rect.bottom() - end, end)):
            place = QRectF(rect.left(), top, rect.width(), end)
            stamp(painter, place, (self, hidden), partial(self._draw_end, hidden), "panel")

    def _draw_end(self, hidden: float, painter: QPainter, rect: QRectF) -> None:
        whole = QRectF(0, -hidden, rect.width(), 2 * rect.height())
        paint.box(painter, whole, colour(self.fill), radius=rect.height())


class Canvas(QWidget):
    """Labels in nested layouts would do the same, several times slower than a key press allows."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: list[Mark] = []
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_StaticContents)  # or growing would repaint it all

    def show_marks(self, marks: list[Mark]) -> None:
        for box, _what in set(marks).symmetric_difference(self.marks):
            self.update(*box)
        self.marks = marks

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, stale = QPainter(self), event.region()
        painter.fillRect(event.rect(), colour("panel"))
        for box, what in self.marks:
            if stale.intersects(QRect(*box)):
                what.draw(painter, QRectF(*box))
