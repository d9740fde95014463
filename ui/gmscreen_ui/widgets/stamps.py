"""Drawings kept as pictures, since copying one is many times quicker than drawing it again."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from gmscreen_ui import theme
from gmscreen_ui.widgets.wrapping import Box

Draw = Callable[[QPainter, QRectF], None]
_CLEAR = Qt.GlobalColor.transparent


class Stamps:
    """A pixel takes 4 bytes on an ordinary monitor. Past `most_pixels`, those unused for longest go."""

    def __init__(self, most_pixels: int) -> None:
        self._room = float(most_pixels)
        self._kept: OrderedDict[tuple[Hashable, float, float, float, object], QPixmap] = OrderedDict()

    def __call__(self, painter: QPainter, rect: QRectF, look: Hashable, draw: Draw, ground: str = "") -> None:
        """`look` must hold everything that `draw` depends on, size and theme apart."""
        width, height, ratio = rect.width(), rect.height(), painter.device().devicePixelRatioF()
        key = (look, width, height, ratio, theme.applied())
        picture = self._kept.get(key)
        if picture is not None:
            self._kept.move_to_end(key)
        elif width > 0 and height > 0:
            self._make_room(width * height)
            picture = QPixmap(math.ceil(width * ratio), math.ceil(height * ratio))
            picture.setDevicePixelRatio(ratio)
            picture.fill(theme.colour(ground) if ground else _CLEAR)
            with QPainter(picture) as inner:
                draw(inner, QRectF(0, 0, width, height))
            self._kept[key] = picture
            self._room -= width * height
        else:
            return
        painter.drawPixmap(rect.topLeft(), picture)

    def _make_room(self, pixels: float) -> None:
        while self._kept and self._room < pixels:
            (_look, width, height, *_rest), _picture = self._kept.popitem(last=False)
            self._room += width * height


stamp = Stamps(1_500_000)


def rehearse(widget: QWidget, box: Box, draw: Draw) -> None:
    """Draws for a widget where nobody sees it, which leaves the stamps ready."""
    nowhere = QPixmap(1, 1)
    nowhere.setDevicePixelRatio(widget.devicePixelRatioF())
    with QPainter(nowhere) as painter:
        draw(painter, QRectF(*box))
