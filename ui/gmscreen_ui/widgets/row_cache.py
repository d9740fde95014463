"""Drawn rows kept as pixmaps: one action changes a row or two, and the rest are copied."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache

from gmscreen_ui.widgets import theme


def draw(
    painter: QPainter, rect: QRect, contents: Hashable, paint: Callable[[QPainter, QRectF], None]
) -> None:
    """`contents` must hold everything that `paint` depends on, apart from the size and the theme."""
    ratio = painter.device().devicePixelRatioF()
    key, pixmap = f"row {hash((contents, rect.width(), rect.height(), ratio, theme.applied()))}", QPixmap()
    if not QPixmapCache.find(key, pixmap):
        pixmap = QPixmap(rect.size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(theme.colour("panel"))
        with QPainter(pixmap) as inner:
            paint(inner, QRectF(0, 0, rect.width(), rect.height()))
        QPixmapCache.insert(key, pixmap)
    painter.drawPixmap(rect.topLeft(), pixmap)
