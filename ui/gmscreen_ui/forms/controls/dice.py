from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.dice.source import Faces, check_face, check_total, show_faces
from gmscreen.errors import Refusal
from gmscreen.i18n import _, ngettext
from gmscreen_ui.forms.controls.base import Control, Host
from gmscreen_ui.forms.dice import total_answer
from gmscreen_ui.forms.fields import Throw
from gmscreen_ui.forms.pad import DONE, ERASE, MOST_KEYS, ROLL
from gmscreen_ui.widgets import keyboard, paint, theme
from gmscreen_ui.widgets.menus import MenuItem, pop_up
from gmscreen_ui.widgets.text import tooltip
from gmscreen_ui.widgets.theme import colour, px

MOST_TILES = 6
_SEPARATORS = (" ", ",", ";", ".", "-", "+", "/")


class DiceControl(Control[Throw], shows=Throw):
    def build(self) -> None:
        self.widget = self.input = self._tiles = _Tiles(self.host, self.field)

    def fill(self) -> None:
        self._tiles.show_throw(self.field)

    def take(self, key: str) -> None:
        self._tiles.take(key)

    def flush(self) -> None:
        self._tiles.finish_typing()


class _Tiles(QWidget):
    """A tile for each die, or one for their total. Faces are typed with or without separators."""

    def __init__(self, host: Host, throw: Throw) -> None:
        super().__init__()
        self._host, self._throw = host, throw
        self._cursor = 0  # the die that the next face replaces, once they are all in
        self._digits = ""  # the start of a face of two digits or more
        self._lone_face: Faces = ()  # just typed, of two dice of which one is kept
        self._is_retyping = False  # clicked, so it says again what it asks for
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_throw(self, throw: Throw) -> None:
        self._is_retyping &= throw == self._throw
        self._throw, self._digits = throw, ""
        self.setAccessibleName(f"{throw.label} {show_faces(throw.faces)}")
        asked = _("Type the total of the dice.") if throw.summed else _("Type the faces.")
        self.setToolTip(tooltip(f"{asked} {_('Press R, or double-click, and the app rolls them.')}"))
        self.updateGeometry()
        self.update()

    @property
    def _due(self) -> int:
        throw = self._throw
        return min(self._cursor, throw.count - 1) if throw.complete else len(throw.faces)

    @property
    def _first_shown(self) -> int:
        return max(0, min(self._due, self._throw.count - MOST_TILES))

    def sizeHint(self) -> QSize:
        return QSize(min(self._throw.count, MOST_TILES) * px(40) - px(4), px(36))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, throw = QPainter(self), self._throw
        if throw.summed:
            self._paint_total(painter)
            return
        cursor, first = self._due, self._first_shown
        for index in range(first, min(throw.count, first + MOST_TILES)):
            tile = QRectF((index - first) * px(40), 0, px(36), px(36))
            typing = self._digits if index == cursor else ""
            face = str(throw.faces[index]) if index < len(throw.faces) and not typing else ""
            if face and not throw.counts(index):
                paint.box(painter, tile, None, colour("line"), 7)
                paint.text(painter, tile, face, theme.font("figure"), "muted", paint.CENTRE)
                painter.setPen(colour("muted"))
                crossed = tile.adjusted(px(5), px(5), -px(5), -px(5))
                painter.drawLine(crossed.bottomLeft(), crossed.topRight())
            elif face:
                paint.box(painter, tile, colour("die"), radius=7)
                paint.text(painter, tile, face, theme.font("figure"), "on_die", paint.CENTRE)
            else:
                paint.box(painter, tile, colour("input"), colour("line"), 7)
                paint.text(
                    painter, tile, typing or f"d{throw.sides}", theme.font("small"), "muted", paint.CENTRE
                )
            if self.hasFocus() and index == cursor:
                paint.ring(painter, tile, "primary", 7)

    def _paint_total(self, painter: QPainter) -> None:
        """Even for the faces that the app has rolled: tiles of their own would invite typing them one by one."""
        tile, throw = QRectF(self.rect()), self._throw
        if throw.complete and not (self._digits or self._is_retyping):
            paint.box(painter, tile, colour("die"), radius=7)
            figures, (faces, total) = tile.adjusted(px(8), 0, -px(8), 0), throw.spelt_out
            side = paint.RIGHT if faces and total else paint.CENTRE
            taken = paint.text(painter, figures, total or faces, theme.font("figure"), "on_die", side)
            if faces and total:
                paint.text(painter, figures.adjusted(0, 0, -taken, 0), faces, theme.font("small"), "on_die")
        else:
            paint.box(painter, tile, colour("input"), colour("line"), 7)
            kept = ngettext("{n} kept", "{n} kept", throw.summed).format(n=throw.summed)
            words = self._digits or (kept if throw.summed < throw.count else f"{throw.label} =")
            paint.text(painter, tile, words, theme.font("small"), "muted", paint.CENTRE)
        if self.hasFocus():
            paint.ring(painter, tile, "primary", 7)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish_typing()
        self._cursor, self._is_retyping, self._lone_face = 0, False, ()
        self.update()

    def finish_typing(self) -> None:
        """A “1” that could have become “12” is a face as it stands."""
        if self._digits:
            self._enter(int(self._digits), moves_on=False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._cursor = self._first_shown + int(event.position().x()) // px(40)
        self._is_retyping, self._lone_face = True, ()
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._throw.complete:
            self._host.roll(self._throw)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        roll = MenuItem(_("Let the app roll these dice"), partial(self._host.roll, self._throw), key="R")
        clear = partial(self._host.answer, self._throw.key, ())
        pop_up(
            self,
            event.globalPos(),
            [roll, MenuItem(_("Erase these dice"), clear, enabled=bool(self._throw.faces))],
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, throw = event.key(), self._throw
        moved = self._cursor + (key == Qt.Key.Key_Right) - (key == Qt.Key.Key_Left)
        if digit := keyboard.digit(event):
            self._type(digit)
        elif self._digits and (event.text() in _SEPARATORS or key in keyboard.ENTER):
            self.take(DONE)
        elif key == Qt.Key.Key_R and keyboard.is_plain(event):
            self._host.roll(throw)
        elif key == Qt.Key.Key_Backspace and (self._digits or throw.faces):
            self.take(ERASE)
        elif key == Qt.Key.Key_Delete:
            self._host.answer(throw.key, ())
        elif throw.complete and not throw.summed and moved != self._cursor and 0 <= moved < throw.count:
            self._cursor = moved
        else:
            event.ignore()
        self.update()

    def take(self, key: str) -> None:
        """A whole face or total, or where there are too many to list, a digit."""
        if key == ROLL:
            self._host.roll(self._throw)
        elif key == ERASE and not self._digits:
            self._host.answer(self._throw.key, self._throw.erased)
        elif key == ERASE:
            self._digits = ""
        elif key == DONE:
            if self._digits:
                self._enter(int(self._digits))
        elif len(self._throw.entries) > MOST_KEYS:
            self._type(key)
        else:
            self._enter(int(key))
        self.update()

    def _type(self, digit: str) -> None:
        if self._throw.takes_both_faces and int(digit) in self._throw.entries:
            self._type_one_of_two(int(digit))
            return
        self._digits += digit
        if not 0 < int(self._digits) * 10 <= self._throw.entries[-1]:
            self._enter(int(self._digits))

    def _type_one_of_two(self, face: int) -> None:
        """The first counts at once as the die kept. The keyboard stays, in case the other follows."""
        throw = self._throw
        if throw.is_total and throw.faces == self._lone_face:
            self._host.answer(throw.key, (*throw.faces, face))
            self._host.advance(throw.key)
        else:
            self._lone_face = (face,)
            self._enter(face, moves_on=False)

    def _enter(self, face: int, moves_on: bool = True) -> None:
        """Or the total."""
        self._digits, self._is_retyping = "", False
        throw, place = self._throw, self._due
        try:
            check_total(face, throw.summed, throw.sides) if throw.summed else check_face(face, throw.sides)
        except Refusal as refusal:
            self._host.complain(throw.key, str(refusal))
            return
        if throw.summed:
            self._host.answer(throw.key, total_answer(throw, face))
        else:
            self._cursor = (place + 1) % throw.count
            self._host.answer(throw.key, (*throw.faces[:place], face, *throw.faces[place + 1 :]))
        if moves_on and (throw.summed or place + 1 == throw.count):
            self._host.advance(throw.key)
