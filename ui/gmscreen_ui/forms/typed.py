"""The editors for numbers, lines and notes."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.text import figure, whole_number
from gmscreen_ui import theme
from gmscreen_ui.forms import fields
from gmscreen_ui.forms.editor import HEIGHT, Editor, caption, caption_width
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import canvas, keyboard, paint, typeset
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.canvas import Mark
from gmscreen_ui.widgets.wrapping import Box, Extent

NOTES_PAUSE_MS = 800
SHORT_LABEL = 3
_STEPPER, _TILE_LABEL, _TILE_FIGURE = 19, 19, 26


class WatchedLine(QLineEdit):
    """Offers its keys, clicks and focus to its owner first. An event filter would see every repaint too."""

    def __init__(self, watch: Callable[[QEvent], bool], look: str = "line") -> None:
        super().__init__()
        self._watch, self._look = watch, look
        if look == "tile":
            self.setFont(theme.font("figure"))
            self.setObjectName("tile")
        if look in ("tile", "number"):
            self.setAlignment(paint.CENTRE)

    def show_text(self, text: str) -> None:
        self.setText(text)
        if self.hasFocus():
            self.selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            super().paintEvent(event)
        else:  # several times quicker, and a long text ends in an ellipsis
            look = (self.text(), self.placeholderText(), self._look)
            paint.stamp(QPainter(self), QRectF(self.rect()), look, self._draw_at_rest)

    def _draw_at_rest(self, painter: QPainter, rect: QRectF) -> None:
        if self._look != "tile":
            paint.box(painter, rect, colour("input"), colour("line"))
        centred = self._look in ("tile", "number")
        inside = rect if centred else rect.adjusted(px(6) + 3, 0, -px(6), 0)
        font = theme.font("figure" if self._look == "tile" else "body")
        words, ink = (self.text(), "plain") if self.text() else (self.placeholderText(), "muted")
        paint.text(painter, inside, words, font, ink, paint.CENTRE if centred else paint.LEFT)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._watch(event):
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._watch(event):
            super().mousePressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._watch(event)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._watch(event)
        super().focusOutEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        tab = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Tab, Qt.KeyboardModifier.NoModifier)
        return (forward and self._watch(tab)) or super().focusNextPrevChild(forward)


class LineEditor(Editor):
    field: fields.Entry

    def build(self) -> None:
        self.edit = WatchedLine(self._watch, self.field.look)
        self._typing = False
        self.edit.textEdited.connect(self._typed)
        self.edit.editingFinished.connect(self.flush)
        self.adopt(self.edit)

    def show_field(self, field: fields.Entry) -> None:
        super().show_field(field)
        self._show_text()

    def fill(self) -> None:
        self.edit.setAccessibleName(self.field.name or self.field.label or self.field.placeholder)
        self.edit.setPlaceholderText(self.field.placeholder)
        self._show_text()
        self.extent = self._extent()

    def _extent(self) -> Extent:
        return Extent(caption_width(self.field.label) + px(150), px(HEIGHT), stretches=True)

    def lay_out(self, box: Box) -> list[Mark]:
        marks, rest = caption(self.field.label, box, px(60))
        self.edit.setGeometry(*rest)
        return marks

    def flush(self) -> None:
        if self._typing:
            self._typing = False
            self.host.answer(self.field.key, self.edit.text())

    def _show_text(self) -> None:
        if not self._typing and self.edit.text() != self.field.text:
            self.edit.show_text(self.field.text)

    def _watch(self, event: QEvent) -> bool:
        if self.field.look == "line":
            return False
        if event.type() == QEvent.Type.MouseButtonPress and not self.edit.hasSelectedText():
            self.edit.selectAll()  # a number is retyped, not corrected
            return self.field.look != "formula"
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if self.field.bounds and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._nudge(1 if event.key() == Qt.Key.Key_Up else -1)
            return True
        if (digit := keyboard.digit(event)) and not self._is_sign(event.text()):
            self.edit.insert(digit)
            return True
        return False

    def _is_sign(self, typed: str) -> bool:
        """After dice, AZERTY's "-" is a minus sign and no longer a 6."""
        after_dice = re.search(r"(?i)d[0-9]+[a-z]*\s*$", self.edit.text())
        return typed == "-" and after_dice is not None and not self.edit.hasSelectedText()

    def _typed(self, text: str) -> None:
        self._typing = True
        self.host.answer(self.field.key, text, final=False)

    def _nudge(self, by: int) -> None:
        assert self.field.bounds
        low, high = self.field.bounds
        try:
            value = whole_number(self.edit.text(), low, high) + by
        except Refusal:
            value = 0
        self._typing = False
        self.host.answer(self.field.key, figure(max(low, min(value, high))))


class NumberEditor(LineEditor):
    def build(self) -> None:
        super().build()
        steps = ((-1, "minus", _("Less")), (1, "plus", _("More"))) if self.field.bounds else ()
        for by, icon, hint in steps:
            button = Button("", partial(self._nudge, by), "flat", icon, hint=hint)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.padding = px(2)
            self.adopt(button)

    def _controls_width(self) -> int:
        return px(52 if self.field.placeholder else 42) + px(_STEPPER) * (len(self.widgets) - 1)

    def _extent(self) -> Extent:
        return Extent(caption_width(self.field.label) + self._controls_width(), px(HEIGHT))

    def lay_out(self, box: Box) -> list[Mark]:
        marks, (left, top, width, height) = caption(self.field.label, box, self._controls_width())
        side = px(_STEPPER) if self.field.bounds else 0
        self.edit.setGeometry(left + side, top, width - 2 * side, height)
        for button, x in zip(self.widgets[1:], (left, left + width - side), strict=False):
            button.setGeometry(x, top, side, height)
        return marks


class TileEditor(LineEditor):
    """A score on a sheet, between its name and its caption."""

    def _extent(self) -> Extent:
        bare, footnote = px(_TILE_LABEL + _TILE_FIGURE + 4), self.field.caption

        def captioned(width: int) -> int:
            return bare + typeset.block((footnote, "small", "muted"), width=width, centred=True).height

        width = px(44 if len(self.field.label) <= SHORT_LABEL else 68)
        return Extent(width, captioned if footnote else bare, stretches=True, whole_height=True)

    def lay_out(self, box: Box) -> list[Mark]:
        left, top, width, _height = box
        self.edit.setGeometry(left + px(4), top + px(_TILE_LABEL), width - 2 * px(4), px(_TILE_FIGURE))
        lines = ((self.field.label, px(4)), (self.field.caption, px(_TILE_LABEL + _TILE_FIGURE)))
        return [
            canvas.ground(box, "card"),
            *(
                canvas.words((left, top + y, width, 0), (text, "small", "muted"), centred=True)
                for text, y in lines
                if text
            ),
        ]

    def spoken(self) -> str:
        return self.field.caption


class _Notes(QPlainTextEdit):
    def __init__(self, on_leaving: Callable[[], None]) -> None:
        super().__init__(tabChangesFocus=True)
        self._on_leaving = on_leaving

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._on_leaving()
        super().focusOutEvent(event)


class NotesEditor(Editor):
    field: fields.Entry

    def build(self) -> None:
        self.edit = _Notes(self.flush)
        self._pause = QTimer(self.edit, singleShot=True, interval=NOTES_PAUSE_MS)
        self._pause.timeout.connect(lambda: self._hand_over())
        self.edit.textChanged.connect(self._pause.start)
        self.adopt(self.edit)
        self.extent = Extent(0, px(84), whole_line=True)

    def fill(self) -> None:
        self.edit.setAccessibleName(self.field.label)
        self.edit.setPlaceholderText(self.field.placeholder or self.field.label)
        if not self._pause.isActive() and self.edit.toPlainText() != self.field.text:
            self.edit.setPlainText(self.field.text)
            self._pause.stop()

    def flush(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._hand_over()

    def _hand_over(self) -> None:
        self.host.answer(self.field.key, self.edit.toPlainText())
