"""Lays out what is public, large enough to read from across the room. It sees no campaign."""

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.i18n import _
from gmscreen.language.naming import named, say
from gmscreen.recap.narration import Narration
from gmscreen.text import capitalised
from gmscreen_ui.players import rows, stage
from gmscreen_ui.players.drawing import CANVAS, GAP, MARGIN, font
from gmscreen_ui.players.public import PublicView
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.theme import colour

HEADER = 84
ORDER_SHARE = 0.36  # of the width
UPRIGHT_ORDER_SHARE = 0.58  # of the height


class PlayerDisplay(QWidget):
    dismissed = Signal()  # by its own close button
    page_turned = Signal(int)  # by so many pages

    def __init__(self, public: PublicView, fills_monitor: bool) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self.public, self._fills_monitor = public, fills_monitor
        # On Windows such a window has no place on the taskbar, so a plain one could be buried for good.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, fills_monitor)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle(_("Player view"))
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.resize(960, 540)

    def show_public(self, public: PublicView) -> None:
        if public != self.public:
            self.public = public
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        draw(QPainter(self), self.size().toSizeF(), self.public)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif event.key() in (Qt.Key.Key_Right, Qt.Key.Key_PageDown, Qt.Key.Key_Space):
            self.page_turned.emit(1)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_PageUp):
            self.page_turned.emit(-1)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Not on a monitor of its own, where the pointer cannot be seen."""
        if self.isFullScreen() and not self._fills_monitor:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.dismissed.emit()


def draw_in_small(widget: QWidget, shape: QSize, public: PublicView, edge: str) -> None:
    """In the middle of a widget of the GM's, with the proportions of `shape`."""
    size = shape.scaled(widget.size(), Qt.AspectRatioMode.KeepAspectRatio).toSizeF()
    painter = QPainter(widget)
    painter.translate((widget.width() - size.width()) // 2, (widget.height() - size.height()) // 2)
    painter.save()
    draw(painter, size, public)
    painter.restore()
    paint.box(painter, QRectF(0, 0, size.width(), size.height()), None, colour(edge), 2)


def draw(painter: QPainter, size: QSizeF, public: PublicView) -> None:
    painter.fillRect(QRectF(0, 0, size.width(), size.height()), colour("window"))
    painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
    scale = max(1, min(size.width(), size.height())) / CANVAS
    painter.scale(scale, scale)
    room = QRectF(0, 0, size.width() / scale, size.height() / scale).adjusted(
        MARGIN, MARGIN, -MARGIN, -MARGIN
    )
    showing = bool(public.text or public.picture)
    if public.fighting or (public.narration and not showing):
        order = _set_aside(room)
        _draw_title(painter, order, public.title)
        rows.draw_order(painter, order, public.tokens)
    elif not showing:
        _draw_title(painter, room, public.title)
    rows.draw_dials(painter, room, public.dials)
    if showing and public.narration:
        told = QRectF(room)
        room.setHeight(room.height() * (0.5 if len(public.narration.throws) > 2 else 0.62))
        told.setTop(room.bottom() + 2 * GAP)
        stage.draw_narration(painter, told, public.narration, public.wounds)
    if showing:
        stage.draw_handout(painter, room, public.picture, public.text, public.on_paper)
        corner = QRectF(room.left(), room.bottom() - 60, room.width() - 2 * GAP, 54)
        paint.text(
            painter,
            corner,
            public.page,
            font(rows.DETAIL),
            "on_paper" if public.on_paper else "muted",
            paint.RIGHT,
        )
    elif public.fighting or public.narration:
        stage.draw_narration(painter, room, public.narration or _whose_turn(public), public.wounds)
    else:
        rows.draw_party(painter, room, public.tokens)


def _set_aside(room: QRectF) -> QRectF:
    """Takes the place of the list out of the room."""
    order = QRectF(room)
    if room.width() > room.height():
        order.setWidth(max(room.width() * ORDER_SHARE, min(room.width() / 2, rows.NARROWEST_ROW)))
        room.setLeft(order.right() + MARGIN)
    else:
        order.setHeight(room.height() * UPRIGHT_ORDER_SHARE)
        room.setTop(order.bottom() + MARGIN)
    return order


def _draw_title(painter: QPainter, room: QRectF, title: str) -> None:
    """The room shrinks by as much."""
    line = QRectF(room.left(), room.top() - GAP, room.width(), HEADER - GAP)
    size = 62 * min(1.0, line.width() / paint.width_of(title, font(62, True)))
    paint.text(painter, line, title, font(max(int(size), rows.DETAIL), True), "plain")
    room.setTop(line.bottom() + GAP)


def _whose_turn(public: PublicView) -> Narration:
    name = next((token.name for token in public.tokens if token.acting), "")
    title = say(_("The turn passes to {who}."), who=named(name)) if name else _("To arms!")
    return Narration(capitalised(title), names=(name,) if name else ())
