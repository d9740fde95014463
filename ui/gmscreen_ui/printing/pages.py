"""Laying blocks of rich text out on pages, without cutting a block that could stay whole."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QPen,
    QTextDocument,
)

from gmscreen.errors import Refusal
from gmscreen.exchange.files import write_bytes
from gmscreen.i18n import _
from gmscreen.progress import Progress, counted, unwatched
from gmscreen.values import Value
from gmscreen_ui.widgets import theme
from gmscreen_ui.widgets.jobs import on_window_thread

INKS = {"plain": "#000000", "accent": "#000000", "muted": "#555555", "warn": "#6b3a00", "card": "#eeeeee"}
PORTRAIT = "portrait"  # the address of a block's picture
# Lengths are in the units of a page 720 wide, whatever the paper and the printer's resolution.
WIDTH, GAP, PADDING, FOOTER, TEXT = 720, 10, 8, 22, 11
MARGIN_MM = 12


class PrintedPart(Value, frozen=True):
    html: str
    framed: bool = False
    picture: QImage | None = None


class Printout(Value, frozen=True):
    title: str
    blocks: Callable[[Progress], Iterable[PrintedPart]]  # called in the thread that prints
    columns: int = 1


def ready(blocks: Sequence[PrintedPart]) -> Callable[[Progress], Iterable[PrintedPart]]:
    return partial(counted, blocks, len(blocks))


def write_pdf(path: Path, printout: Printout, progress: Progress = unwatched) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(printout.title)
    writer.setCreator("GM Screen")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    draw(writer, printout, progress)
    write_bytes(path, bytes(buffer.data().data()))


def draw(device: QPagedPaintDevice, printout: Printout, progress: Progress) -> None:
    device.setPageMargins(QMarginsF(*[MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    painter = QPainter()
    if not on_window_thread(painter.begin, device):
        raise Refusal(_("The printer does not answer. Save a PDF instead."))
    try:
        typesetter = on_window_thread(_Typesetter, device, painter, printout)
        for block in printout.blocks(progress):
            on_window_thread(typesetter.add, block)
    finally:
        on_window_thread(painter.end)


def _font(size: int) -> QFont:
    font = QFont(theme.font())
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # hinted widths do not scale
    return font


class _Typesetter:
    def __init__(self, device: QPagedPaintDevice, painter: QPainter, printout: Printout) -> None:
        self._device, self._painter, self._printout = device, painter, printout
        scale = device.width() / WIDTH
        painter.scale(scale, scale)
        self._height = int(device.height() / scale) - FOOTER
        self._width = (WIDTH - GAP * (printout.columns - 1)) / printout.columns
        self._page, self._column, self._top = 1, 0, 0.0
        self._sign()

    def add(self, block: PrintedPart) -> None:
        padding = PADDING * block.framed
        text = self._lay_out(block, self._width - 2 * padding)
        room = self._height - 2 * padding
        whole = text.size().height()
        if whole <= room:
            slices = [whole]
        else:
            text.setPageSize(QSizeF(text.textWidth(), room))
            slices = [room] * text.pageCount()
        for index, height in enumerate(slices):
            if self._top + height > room:
                self._next_column()
            left = self._column * (self._width + GAP)
            self._paint(
                text, QRectF(0, index * room, text.textWidth(), height), left + padding, self._top + padding
            )
            if block.framed:
                self._painter.setPen(QPen(QColor(INKS["muted"]), 0.7))
                self._painter.drawRoundedRect(
                    QRectF(left + 1, self._top + 1, self._width - 2, height + 2 * padding - 2), 5, 5
                )
            self._top += height + 2 * padding + (GAP if block.framed else GAP / 3)

    def _lay_out(self, block: PrintedPart, width: float) -> QTextDocument:
        text = QTextDocument(documentMargin=0, defaultFont=_font(TEXT), useDesignMetrics=True)
        if block.picture:
            text.addResource(QTextDocument.ResourceType.ImageResource, QUrl(PORTRAIT), block.picture)
        text.setHtml(block.html)
        text.setTextWidth(width)
        return text

    def _paint(self, text: QTextDocument, part: QRectF, left: float, top: float) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(INKS["plain"]))  # not the dark theme's pale ink
        context.palette, context.clip = palette, part  # type: ignore[attr-defined]
        self._painter.save()
        self._painter.translate(left, top - part.top())
        self._painter.setClipRect(part)
        text.documentLayout().draw(self._painter, context)
        self._painter.restore()

    def _next_column(self) -> None:
        self._top, self._column = 0.0, (self._column + 1) % self._printout.columns
        if not self._column:
            self._device.newPage()
            self._page += 1
            self._sign()

    def _sign(self) -> None:
        self._painter.setFont(_font(TEXT - 2))
        self._painter.setPen(QColor(INKS["muted"]))
        foot, bottom = QRectF(0, self._height, WIDTH, FOOTER), Qt.AlignmentFlag.AlignBottom
        self._painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignLeft, self._printout.title)
        self._painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, str(self._page))
