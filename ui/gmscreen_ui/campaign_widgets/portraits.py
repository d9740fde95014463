"""Portraits, cut square from the top of the picture, where faces are."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPixmap, QPixmapCache

from gmscreen.campaign.model import Picture
from gmscreen_ui.widgets import pictures


def square_image(picture: Picture, side: int) -> QImage:
    """Unlike a pixmap, it can be made outside the window's thread."""
    image = pictures.decoded(picture.data)
    edge = min(image.width(), image.height())
    square = image.copy(QRect((image.width() - edge) // 2, 0, edge, edge))
    return square.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation) if edge else image


def square(picture: Picture | None, side: int, pixel_ratio: float) -> QPixmap | None:
    if picture is None:
        return None
    key, pixmap = f"{picture.id}/{side}/{pixel_ratio}", QPixmap()
    if not QPixmapCache.find(key, pixmap):
        pixmap = QPixmap.fromImage(square_image(picture, round(side * pixel_ratio)))
        pixmap.setDevicePixelRatio(pixel_ratio)
        QPixmapCache.insert(key, pixmap)
    return None if pixmap.isNull() else pixmap
