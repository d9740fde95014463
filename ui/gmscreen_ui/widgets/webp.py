"""Which way is up in a WebP. Qt reads that from the EXIF of a JPEG only."""

import struct

from PySide6.QtGui import QImage, QTransform

_ORIENTATION = 0x0112
# By EXIF orientation: the degrees to turn clockwise, and whether to mirror afterwards.
_TURNS = {2: (0, True), 3: (180, False), 4: (180, True), 5: (90, True), 6: (90, False), 7: (270, True), 8: (270, False)}  # fmt: skip


def upright(image: QImage, file: bytes) -> QImage:
    try:
        degrees, mirrored = _TURNS.get(_orientation(_exif(file)), (0, False))
    except struct.error:  # no EXIF, or a damaged one
        return image
    return image.transformed(QTransform().scale(-1 if mirrored else 1, 1).rotate(degrees))


def _exif(file: bytes) -> bytes:
    position = len("RIFF....WEBP")
    while True:
        name, size = struct.unpack_from("<4sI", file, position)
        position += 8
        if name == b"EXIF":
            return file[position : position + size].removeprefix(b"Exif\0\0")
        position += size + size % 2


def _orientation(exif: bytes) -> int:
    order = "<" if exif.startswith(b"II") else ">"
    (start,) = struct.unpack_from(order + "I", exif, 4)
    (count,) = struct.unpack_from(order + "H", exif, start)
    entries = (struct.unpack_from(order + "H6xH", exif, start + 2 + 12 * n) for n in range(count))
    return next((int(value) for tag, value in entries if tag == _ORIENTATION), 1)
