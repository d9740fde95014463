"""A handout is scaled and compressed before it enters the file."""

import random

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from gmscreen_ui.widgets import pictures


def test_a_large_see_through_picture_becomes_small_and_stays_see_through(qapp):
    blots = random.Random(1).randbytes(3 * 100 * 60)
    image = QImage(blots, 100, 60, 300, QImage.Format.Format_RGB888).convertToFormat(
        QImage.Format.Format_ARGB32
    )
    for x in range(50):
        for y in range(60):
            image.setPixel(x, y, image.pixel(x, y) & 0xFFFFFF)
    image = image.scaled(2000, 1200, mode=Qt.TransformationMode.SmoothTransformation)
    data = pictures.for_handout(image)
    kept = QImage.fromData(data)
    assert (kept.width(), kept.pixelColor(9, 9).alpha(), kept.pixelColor(1500, 9).alpha()) == (1600, 0, 255)
    assert len(data) < len(pictures.scaled_bytes(image, 1600)) / 5
