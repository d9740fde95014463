from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.dice.source import check_face, show_faces
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen_ui.forms.controls.base import Control, Host
from gmscreen_ui.forms.fields import Throw
from gmscreen_ui.widgets import keyboard, paint, theme
from gmscreen_ui.widgets.text import tooltip
from gmscreen_ui.widgets.theme import colour, px

MOST_TILES = 6
_SEPARATORS = (" ", ",", ";", ".", "-", "+", "/")


class DiceControl(Control[Throw], shows=Throw):
    def build(self) -> None:
        self.widget = self.input = self._tiles = _Tiles(self.host, self.field)

    def fill(self) -> None:
        self._tiles.show_throw(self.field)


class _Tiles(QWidget):
    """A tile for each die. Faces are typed one after the other, with or without separators."""

    def __init__(self, host: Host, throw: Throw) -> None:
        super().__init__()
        self._host, self._throw = host, throw
        self._digits = ""  # the start of a face of two digits or more
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setToolTip(tooltip(_("Type the faces. Press R or double-click to roll only these dice.")))

    def show_throw(self, throw: Throw) -> None:
        self._throw, self._digits = throw, ""
        self.setAccessibleName(f"{throw.label} {show_faces(throw.faces)}")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(min(self._throw.count, MOST_TILES) * px(40) - px(4), px(36))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, throw = QPainter(self), self._throw
        cursor = len(throw.faces) % throw.count
        first = max(0, min(cursor, throw.count - MOST_TILES))
        for index in range(first, min(throw.count, first + MOST_TILES)):
            tile = QRectF((index - first) * px(40), 0, px(36), px(36))
            typing = self._digits if index == cursor else ""
            if index < len(throw.faces) and not typing:
                paint.box(painter, tile, colour("die"), radius=7)
                paint.text(
                    painter, tile, str(throw.faces[index]), theme.font("figure"), "on_die", paint.CENTRE
                )
            else:
                paint.box(painter, tile, colour("input"), colour("line"), 7)
                paint.text(
                    painter, tile, typing or f"d{throw.sides}", theme.font("small"), "muted", paint.CENTRE
                )
            if index == cursor and self.hasFocus():
                paint.ring(painter, tile, "primary", 7)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._digits = ""
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._host.roll(self._throw)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        throw = self._throw
        if digit := keyboard.digit(event):
            self._digits += digit
            if not 0 < int(self._digits) * 10 <= throw.sides:
                self._take_face()
        elif self._digits and (event.text() in _SEPARATORS or event.key() in keyboard.ENTER):
            self._take_face()
        elif event.key() == Qt.Key.Key_R and keyboard.is_plain(event):
            self._host.roll(throw)
        elif event.key() == Qt.Key.Key_Backspace and self._digits:
            self._digits = ""
        elif event.key() == Qt.Key.Key_Backspace and throw.faces:
            self._host.answer(throw.key, throw.faces[:-1])
        elif event.key() == Qt.Key.Key_Delete:
            self._host.answer(throw.key, ())
        else:
            event.ignore()
        self.update()

    def _take_face(self) -> None:
        face, self._digits, throw = int(self._digits), "", self._throw
        try:
            check_face(face, throw.sides)
        except Refusal as refusal:
            self._host.complain(throw.key, str(refusal))
            return
        faces = (face,) if throw.complete else (*throw.faces, face)
        self._host.answer(throw.key, faces)
        if len(faces) == throw.count:
            self._host.advance(throw.key)
