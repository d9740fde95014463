"""Portraits, ready to draw."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPixmap, QPixmapCache

from gmscreen.campaign.model import Character
from gmscreen.campaign.state import Campaign


def square(campaign: Campaign, character: Character | None, side: int) -> QPixmap | None:
    """Cut from the top of the picture, where faces are."""
    picture = campaign.pictures.get(character.portrait or "") if character else None
    if picture is None:
        return None
    key, pixmap = f"{picture.id}/{side}", QPixmap()
    if not QPixmapCache.find(key, pixmap):
        if not pixmap.loadFromData(picture.data):
            return None
        edge = min(pixmap.width(), pixmap.height())
        pixmap = pixmap.copy(QRect((pixmap.width() - edge) // 2, 0, edge, edge))
        pixmap = pixmap.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
        QPixmapCache.insert(key, pixmap)
    return pixmap
