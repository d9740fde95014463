"""A page of a scenario's PDF as it was printed. The GM drags a frame around any part of it to make a handout."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QScrollArea, QWidget

from gmscreen.documents.pdf.marks import Rect
from gmscreen.i18n import _
from gmscreen.play import handouts
from gmscreen.progress import Progress
from gmscreen.scenario.pdf import disk
from gmscreen.storage import paths
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.widgets import monitors, pictures
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.jobs import JobBar
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.text import Label, title_text
from gmscreen_ui.widgets.theme import px

PAGE_SIDE = 2_200  # pixels
SMALLEST_PART = 0.02  # of the page's width and height; less is a click
WHOLE = QRectF(0, 0, 1, 1)
VEIL = QColor(0, 0, 0, 130)


def _drawn(path: Path, number: int, part: Rect | None, side: int, _progress: Progress) -> tuple[QImage, int]:
    from gmscreen.documents.pdf import files  # it loads PDFium

    with disk.opened(path) as file:
        picture, count = files.page_picture(file, number, part, side)
    return pictures.decoded(picture), count


class Sheet(QWidget):
    """The page, as wide as its window."""

    dragged = Signal(QPointF)

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.part: QRectF | None = None  # in shares of the page
        self._start = QPointF()
        self.setCursor(Qt.CursorShape.CrossCursor)

    def present(self, image: QImage) -> None:
        self.image, self.part = image, None
        self._fit()
        self.update()

    def _fit(self) -> None:
        self.setFixedHeight(
            min(8 * self.width(), self.width() * self.image.height() // max(1, self.image.width()))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _share(self, event: QMouseEvent) -> QPointF:
        return QPointF(event.position().x() / self.width(), event.position().y() / self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._start = self._share(event)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        part = QRectF(self._start, self._share(event)).normalized().intersected(WHOLE)
        self.part = part if min(part.width(), part.height()) > SMALLEST_PART else None
        self.dragged.emit(event.position())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(self.width(), self.height())
            painter.drawImage(WHOLE, self.image)
            if self.part:
                painter.fillRect(WHOLE, VEIL)
                painter.setClipRect(self.part)
                painter.drawImage(WHOLE, self.image)


class PdfPageDialog(QDialog):
    def __init__(self, window: QWidget, desk: Desk, path: Path, number: int) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("docked")
        self.setWindowTitle(title_text(path.name))
        self._desk, self._path, self.number = desk, path, number
        self.sheet, self.bar, self.place, self.message = (
            Sheet(),
            JobBar(),
            Label(wrap=False),
            Label(role="small"),
        )
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or it would flicker
        self._scroll.setWidget(self.sheet)
        self.sheet.dragged.connect(self._follow)
        self.back = Button(_("Previous page"), partial(self._turn, -1))
        self.forth = Button(_("Next page"), partial(self._turn, 1))
        self.main_button = Button(_("Make it a handout"), self._cut_out, "primary")
        foot = row(self.message, Button(_("Close"), self.reject), self.main_button)
        head = row(None, self.back, self.place, self.forth, None, gap=12)
        self.setLayout(column(head, self._scroll, self.bar, foot, gap=8, margin=10))
        room = monitors.of(self).availableGeometry()
        self.resize(min(px(820), room.width()), min(px(1100), room.height() - px(50)))
        self.finished.connect(self.bar.cancel)
        self._turn(0)

    def _turn(self, by: int) -> None:
        self.number += by
        for widget in (self.back, self.forth, self.main_button, self.sheet):
            widget.setEnabled(False)
        self.bar.start(partial(_drawn, self._path, self.number, None, PAGE_SIDE), self._show, self._refuse)

    def _show(self, drawn: tuple[QImage, int]) -> None:
        image, count = drawn
        self.number = min(self.number, count)
        self.sheet.present(image)
        self.sheet.setEnabled(True)
        self._scroll.verticalScrollBar().setValue(0)
        self.place.setText(f"{self.number} / {count}")
        self.back.setEnabled(self.number > 1)
        self.forth.setEnabled(self.number < count)
        self._tell(_("Drag a frame around a map or a picture to make it a handout."), "muted")

    def _refuse(self, message: str) -> None:
        self._tell(message, "bad")

    def _tell(self, text: str, ink: str) -> None:
        self.message.setText(text)
        self.message.set_ink(ink)

    def _follow(self, place: QPointF) -> None:
        self._scroll.ensureVisible(0, round(place.y()), 0, 0)
        self.main_button.setEnabled(self.sheet.part is not None)
        self.main_button.setFocus()  # for Enter

    def _cut_out(self) -> None:
        if part := self.sheet.part:
            self.main_button.setEnabled(False)
            shares = Rect(part.left(), part.top(), part.right(), part.bottom())
            work = partial(_drawn, self._path, self.number, shares, pictures.HANDOUT_SIDE)
            self.bar.start(work, self._keep, self._refuse)

    def _keep(self, drawn: tuple[QImage, int]) -> None:
        title = handouts.title_for(
            "", _("{name}, page {n}").format(name=paths.title_of(self._path), n=self.number)
        )
        if handout := self._desk.do(
            partial(handouts.add, title=title, picture=pictures.for_handout(drawn[0]))
        ):
            self.sheet.present(self.sheet.image)
            self._desk.show_handout(handout)
            self._tell(_("It is among your handouts. The players have not seen it."), "muted")
