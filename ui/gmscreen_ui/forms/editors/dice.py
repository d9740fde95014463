from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.dice.source import check_face, show_faces
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen_ui.forms.editors.base import Editor, Host
from gmscreen_ui.forms.faces import DiceFace
from gmscreen_ui.forms.fields import Throw
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.text import tooltip

_SEPARATORS = (" ", ",", ";", ".", "-", "+", "/")


class DiceEditor(Editor):
    field: Throw

    def build(self) -> None:
        self._tiles = _Tiles(self.host, self.field)
        self.widgets = [self._tiles]

    def fill(self) -> None:
        self._tiles.show_throw(self.field)


class _Tiles(QWidget):
    """A tile for each die. Faces are typed one after the other, with or without separators."""

    def __init__(self, host: Host, throw: Throw) -> None:
        super().__init__()
        self.host, self.field = host, throw
        self._digits = ""  # the start of a face of two digits or more
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setToolTip(tooltip(_("Type the faces. Press R or double-click to roll only these dice.")))

    def show_throw(self, throw: Throw) -> None:
        self.field, self._digits = throw, ""
        self.setAccessibleName(f"{throw.count}d{throw.sides} {show_faces(throw.faces)}")
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._digits = ""
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        face = DiceFace(self.field.count, self.field.sides, self.field.faces, self._digits, self.hasFocus())
        face.draw(QPainter(self), QRectF(self.rect()))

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
