"""A surface that draws a list of marks, and repaints only those that have changed."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen_ui.theme import colour
from gmscreen_ui.widgets import paint, typeset
from gmscreen_ui.widgets.typeset import Block, Span
from gmscreen_ui.widgets.wrapping import Box

RADIUS = 8
# Where, what, and the function that draws it, which is called with those two around the painter.
Mark = tuple[Box, Hashable, Callable[[Any, QPainter, QRectF], None]]


def words(box: Box, *spans: Span, centred: bool = False) -> Mark:
    """Text that wraps to the box's width, and is centred in its height if it has one."""
    left, top, width, height = box
    block = typeset.block(*spans, width=width, centred=centred)
    return (left, top + max(0, height - block.height) // 2, width, block.height), block, Block.draw


def ground(box: Box, fill: str) -> Mark:
    return box, fill, _draw_ground


def _draw_ground(fill: str, painter: QPainter, rect: QRectF) -> None:
    """Only the two rounded ends need smoothing, which is slow, so they are stamped."""
    end = min(RADIUS, rect.height() // 2)
    painter.fillRect(rect.adjusted(0, end, 0, -end), colour(fill))
    for top, hidden in ((rect.top(), 0), (rect.bottom() - end, end)):
        draw = partial(_draw_end, fill, hidden)
        paint.stamp(
            painter, QRectF(rect.left(), top, rect.width(), end), (_draw_end, fill, hidden), draw, "panel"
        )


def _draw_end(fill: str, hidden: float, painter: QPainter, rect: QRectF) -> None:
    paint.box(
        painter, QRectF(0, -hidden, rect.width(), 2 * rect.height()), colour(fill), radius=rect.height()
    )


class Canvas(QWidget):
    """Labels in nested layouts would do the same, several times slower than a key press allows."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: list[Mark] = []
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def show_marks(self, marks: list[Mark]) -> None:
        for box, _what, _draw in set(marks).symmetric_difference(self.marks):
            self.update(*box)
        self.marks = marks

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, stale = QPainter(self), event.region()
        painter.fillRect(event.rect(), colour("panel"))
        for box, what, draw in self.marks:
            if stale.intersects(QRect(*box)):
                draw(what, painter, QRectF(*box))
