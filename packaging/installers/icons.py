"""Draws the icon in each system's format from the one SVG: icons.py FOLDER."""

import struct
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from installers.project import ICON

_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_TYPES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def draw_all(folder: Path) -> None:
    pngs = {size: _png(folder / f"{size}.png", size) for size in {*_ICO_SIZES, *_ICNS_TYPES.values()}}
    (folder / "gmscreen.ico").write_bytes(_ico(pngs))
    (folder / "gmscreen.icns").write_bytes(_icns(pngs))


def _png(path: Path, size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(path))
    return path.read_bytes()


def _ico(pngs: dict[int, bytes]) -> bytes:
    directory, images = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    start = len(directory) + 16 * len(_ICO_SIZES)
    for size in _ICO_SIZES:
        side = size % 256  # one byte, where 0 means 256
        directory += struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, len(pngs[size]), start + len(images))
        images += pngs[size]
    return directory + images


def _icns(pngs: dict[int, bytes]) -> bytes:
    def block(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    return block(b"icns", b"".join(block(kind, pngs[size]) for kind, size in _ICNS_TYPES.items()))


if __name__ == "__main__":
    draw_all(Path(sys.argv[1]))
