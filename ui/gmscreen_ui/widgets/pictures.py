"""Reading a picture and making it small enough to keep inside the campaign file."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QImageWriter

from gmscreen import limits
from gmscreen.documents import crops
from gmscreen.documents.crops import Crop
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.storage import paths
from gmscreen_ui.widgets import webp
from gmscreen_ui.widgets.jobs import on_window_thread

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".jpe", ".webp", ".gif", ".bmp")
_FORMATS = {b"png", b"jpeg", b"jpg", b"webp", b"gif", b"bmp"}
QUALITY = 85
HANDOUT_SIDE = 1600


def file_filter() -> str:
    return _("Pictures") + f" ({' '.join('*' + suffix for suffix in SUFFIXES)})"


def decoded(data: bytes) -> QImage:
    """For a picture that the app made, in any thread."""
    return on_window_thread(QImage.fromData, data)


def for_handout(source: Path | bytes | QImage, crop: Crop | None = None) -> bytes:
    """At this size a PNG can weigh megabytes, and the whole file is written at each action."""
    if crop:
        source = _cropped(source, crop)
    return scaled_bytes(source, HANDOUT_SIDE, see_through_format=b"webp")


def scaled_bytes(
    source: Path | bytes | QImage, longest_side: int, see_through_format: bytes = b"png"
) -> bytes:
    """A JPEG, unless the picture has see-through parts. It is never scaled up."""
    image = source if isinstance(source, QImage) else _read(source)
    if image.isNull():
        raise Refusal(_("There is no picture here. Use a PNG or JPEG file."))
    _check_size(image.size())
    if max(image.width(), image.height()) > longest_side:
        size = image.size().scaled(longest_side, longest_side, Qt.AspectRatioMode.KeepAspectRatio)
        image = image.scaled(size.expandedTo(QSize(1, 1)), mode=Qt.TransformationMode.SmoothTransformation)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    file_format = see_through_format if _is_see_through(image) else b"jpeg"
    writer = QImageWriter(buffer, file_format)
    if file_format != b"png":
        writer.setQuality(QUALITY)
    writer.write(image)
    return bytes(buffer.data().data())


def _cropped(source: Path | bytes | QImage, crop: Crop) -> QImage:
    image = source if isinstance(source, QImage) else _read(source)
    density = crops.dots_per_inch(
        source if isinstance(source, bytes) else b"", (image.dotsPerMeterX(), image.dotsPerMeterY())
    )
    kept = QRect(*crop.kept(image.width(), image.height(), density))
    return QImage() if kept.isEmpty() else image.copy(kept)  # an empty rectangle would copy it all


def _read(source: Path | bytes) -> QImage:
    if isinstance(source, Path) and not paths.is_file(source):
        return QImage()
    if isinstance(source, Path) and source.stat().st_size > limits.IMPORT_MEGABYTES * 2**20:
        message = _("“{file}” is larger than {most} MB.")
        raise Refusal(message.format(file=source.name, most=limits.IMPORT_MEGABYTES))
    buffer = QBuffer()
    if isinstance(source, bytes):
        buffer.setData(source)
    reader = QImageReader(buffer) if isinstance(source, bytes) else QImageReader(str(source))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)  # a phone stores which way is up beside the pixels
    if bytes(on_window_thread(reader.format).data()) not in _FORMATS:
        return QImage()
    _check_size(reader.size())  # from the header, before anything is unpacked
    if (
        reader.format() == b"webp"
        and reader.transformation() == QImageIOHandler.Transformation.TransformationNone
    ):
        return webp.upright(reader.read(), source if isinstance(source, bytes) else source.read_bytes())
    return reader.read()


def _check_size(size: QSize) -> None:
    if size.width() * size.height() > limits.PICTURE_MEGAPIXELS * 10**6:
        message = _("This picture is {width} × {height} pixels; the limit is {most} million in all.")
        raise Refusal(
            message.format(width=size.width(), height=size.height(), most=limits.PICTURE_MEGAPIXELS)
        )


def _is_see_through(image: QImage) -> bool:
    """Screenshots often have an alpha channel that is opaque throughout."""
    if not image.hasAlphaChannel():
        return False
    full = image.convertToFormat(QImage.Format.Format_ARGB32)
    return full != full.convertToFormat(QImage.Format.Format_RGB32).convertToFormat(full.format())
