from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from gmscreen.dice.source import check_face, show_faces
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen_ui import theme
from gmscreen_ui.forms.editors import Editor
from gmscreen_ui.forms.fields import Throw
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import keyboard, paint
from gmscreen_ui.widgets.text import tooltip

MOST_TILES = 6
_SEPARATORS = (" ", ",", ";", ".", "-", "+", "/")


class DiceEditor(Editor):
    """A tile for each die. Faces are typed one after the other, with or without separators."""

    field: Throw

    def build(self) -> None:
        self._digits = ""  # the start of a face of two digits or more
        self.stop = self
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setToolTip(tooltip(_("Type the faces. Press R or double-click to roll only these dice.")))
        self.setFixedSize(self.sizeHint())

    def fill(self) -> None:
        self.setAccessibleName(f"{self.field.count}d{self.field.sides} {show_faces(self.field.faces)}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(min(self.field.count, MOST_TILES) * px(40) - px(4), px(36))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, throw = QPainter(self), self.field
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
                paint.box(painter, tile, None, colour("primary"), 7)
                paint.box(painter, tile.adjusted(1, 1, -1, -1), None, colour("primary"), 6)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.host.roll(self.field)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if digit := keyboard.digit(event):
            self._digits += digit
            if not 0 < int(self._digits) * 10 <= self.field.sides:
                self._take_face()
        elif self._digits and (event.text() in _SEPARATORS or event.key() in keyboard.ENTER):
            self._take_face()
        elif event.key() == Qt.Key.Key_R and keyboard.is_plain(event):
            self.host.roll(self.field)
        elif event.key() == Qt.Key.Key_Backspace and self._digits:
            self._digits = ""
        elif event.key() == Qt.Key.Key_Backspace and self.field.faces:
            self.host.answer(self.field.key, self.field.faces[:-1])
        elif event.key() == Qt.Key.Key_Delete:
            self.host.answer(self.field.key, ())
        else:
            event.ignore()
        self.update()

    def _take_face(self) -> None:
        face, self._digits, throw = int(self._digits), "", self.field
        try:
            check_face(face, throw.sides)
        except Refusal as refusal:
            self.host.complain(throw.key, str(refusal))
            return
        faces = (face,) if throw.complete else (*throw.faces, face)
        self.host.answer(throw.key, faces)
        if len(faces) == throw.count:
            self.host.advance(throw.key)
