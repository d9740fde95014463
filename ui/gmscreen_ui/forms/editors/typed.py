"""The editors for numbers, lines and notes."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from gmscreen.errors import Refusal
from gmscreen.text import figure, whole_number
from gmscreen_ui import theme
from gmscreen_ui.forms import fields
from gmscreen_ui.forms.card import Spot
from gmscreen_ui.forms.editors.base import Editor
from gmscreen_ui.forms.editors.buttons import dress
from gmscreen_ui.forms.faces import LineFace
from gmscreen_ui.widgets import keyboard, paint
from gmscreen_ui.widgets.button import Button

NOTES_PAUSE_MS = 800


def _leaves_for_good(event: QFocusEvent) -> bool:
    """If so the typing can no longer be undone in the widget, which may next show someone else's text."""
    return event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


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
        else:  # as the page draws it, so that nothing stirs when the pointer comes
            LineFace(self.text(), self.placeholderText(), self._look).draw(
                QPainter(self), QRectF(self.rect())
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._watch(event):
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._watch(event):
            super().mousePressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            self.setCursorPosition(0)
            self.repaint()  # Qt scrolls a long line back only as it paints, and the click is about to land
        self._watch(event)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._watch(event)
        super().focusOutEvent(event)
        if _leaves_for_good(event) and self.isUndoAvailable():
            self.setText(self.text())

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
        self._steppers = [
            Button("", partial(self._nudge, by)) for by in (-1, 1) if len(self.spot.controls) > 1
        ]
        for button, (_box, face) in zip(self._steppers, self.spot.controls[1:], strict=True):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            dress(button, face)
        self.widgets = [self.edit, *self._steppers]

    def show_field(self, field: fields.Entry, spot: Spot) -> None:
        super().show_field(field, spot)
        self._show_text()

    def fill(self) -> None:
        self.edit.setAccessibleName(self.field.name or self.field.label or self.field.placeholder)
        self.edit.setPlaceholderText(self.field.placeholder)
        self._show_text()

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
        if event.type() == QEvent.Type.MouseButtonPress and self.field.look != "formula":
            self.edit.selectAll()  # a number is retyped, not corrected
            return True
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


class _Notes(QPlainTextEdit):
    def __init__(self, on_leaving: Callable[[], None]) -> None:
        super().__init__(tabChangesFocus=True)
        self._on_leaving = on_leaving

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._on_leaving()
        if _leaves_for_good(event):
            self.document().clearUndoRedoStacks()
        super().focusOutEvent(event)


class NotesEditor(Editor):
    field: fields.Entry

    def build(self) -> None:
        self.edit = _Notes(self.flush)
        self._pause = QTimer(self.edit, singleShot=True, interval=NOTES_PAUSE_MS)
        self._pause.timeout.connect(lambda: self._hand_over())
        self.edit.textChanged.connect(self._pause.start)
        self.widgets = [self.edit]

    def fill(self) -> None:
        self.edit.setAccessibleName(self.field.label)
        self.edit.setPlaceholderText(self.field.placeholder or self.field.label)
        if not self._pause.isActive() and self.edit.toPlainText() != self.field.text:
            self.edit.setPlainText(self.field.text)
            self._pause.stop()

    def set_shown(self, shown: bool) -> None:
        if shown:
            self.fill()  # it may have been put aside holding typed text that its field never saw
        super().set_shown(shown)

    def busy(self) -> bool:
        return super().busy() or self.edit.verticalScrollBar().value() > 0

    def flush(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._hand_over()

    def _hand_over(self) -> None:
        self.host.answer(self.field.key, self.edit.toPlainText())
