"""The widgets for choices, buttons and typed text."""

import re
from collections.abc import Callable, Hashable
from typing import Any, Protocol

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QSizePolicy, QWidget

from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.text import figure, whole_number
from gmscreen_ui import theme
from gmscreen_ui.forms import fields
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import keyboard, paint
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Flow, arrange, column, discard, row
from gmscreen_ui.widgets.text import Label, menu_text

NOTES_PAUSE_MS = 800
SHORT_LABEL = 3
_FIXED, _EXPANDING = QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding


class Host(Protocol):
    """What an editor asks of its form."""

    def answer(self, key: str, value: object, final: bool = True) -> None:
        """`final` is false for text that is still being typed."""

    def press(self, key: str) -> None: ...

    def advance(self, key: str) -> None: ...

    def complain(self, key: str, message: str) -> None: ...

    def roll(self, throw: fields.Throw) -> None: ...


class Editor(QWidget):
    def __init__(self, host: Host, field: Any) -> None:
        super().__init__()
        self.host = host
        self.field = field
        self.stop: QWidget | None = None  # where Tab stops
        self.build()
        if self.stop is not None and self.stop is not self:
            self.setFocusProxy(self.stop)
        self.fill()

    def build(self) -> None:
        """Makes the children, once."""

    def fill(self) -> None:
        """Shows `field`."""
        self.updateGeometry()
        self.update()

    def show_field(self, field: Any) -> None:
        changed = field != self.field
        self.field = field
        if changed:
            self.fill()

    def flush(self) -> None:
        """Hands over text that is still being typed."""

    def trigger(self) -> None:
        """The field's hotkey was pressed."""


class ChoiceEditor(Editor):
    field: fields.Choice

    def build(self) -> None:
        self._buttons: list[Button] = []
        self._flow = Flow()
        self.setLayout(self._flow)
        self.setProperty("whole_line", self.field.look == "list")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.stop = self

    def fill(self) -> None:
        field = self.field
        as_menu = field.look == "menu"
        shown = [o for o in field.options if not as_menu or o.value == field.value]
        while len(self._buttons) > len(shown):
            discard(self._buttons.pop())
        for index in range(len(self._buttons), len(shown)):
            button = Button(on_click=lambda index=index: self._clicked(index))  # type: ignore[misc]
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.opens_menu = as_menu
            button.setProperty("whole_line", field.look == "list")
            button.setCheckable(not as_menu)
            self._buttons.append(button)
        for button, option in zip(self._buttons, shown, strict=True):
            chosen = option.value == field.value
            button.relabel(option.label, field.hotkey if chosen else "", field.label)
            button.setChecked(chosen)
            if chosen:
                self.setAccessibleName(f"{field.label}: {option.label}")
        arrange(self._flow, self._buttons)
        super().fill()

    def sizeHint(self) -> QSize:
        return QSize(sum(button.sizeHint().width() + px(6) for button in self._buttons) - px(6), px(30))

    def focusInEvent(self, event: QFocusEvent) -> None:
        for button in self._buttons:
            button.ringed = self.hasFocus()
            button.update()

    focusOutEvent = focusInEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Space):
            self.trigger()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Up):
            self._step(-1)
        else:
            event.ignore()

    def trigger(self) -> None:
        self._step(1)

    def _step(self, by: int) -> None:
        values = [option.value for option in self.field.options]
        self._choose(values[(values.index(self.field.value) + by) % len(values)])

    def _choose(self, value: Hashable) -> None:
        self.host.answer(self.field.key, value)

    def _clicked(self, index: int) -> None:
        if self.field.look != "menu":
            self._choose(self.field.options[index].value)
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for option in self.field.options:
            action = menu.addAction(menu_text(option.label))
            action.triggered.connect(lambda _checked=False, value=option.value: self._choose(value))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))


class _ButtonEditor(Editor):
    def build(self) -> None:
        self.stop = self.button = Button(on_click=self.trigger, look="chip")
        self.setLayout(row(self.button))


class ToggleEditor(_ButtonEditor):
    field: fields.Toggle

    def fill(self) -> None:
        self.button.setCheckable(True)
        self.button.setChecked(self.field.on)
        self.button.setEnabled(self.field.enabled)
        self.button.tone = self.field.tone
        self.button.relabel(self.field.label, self.field.hotkey, self.field.hint)
        self.button.updateGeometry()

    def trigger(self) -> None:
        if self.field.enabled:
            self.host.answer(self.field.key, not self.field.on)


class PressEditor(_ButtonEditor):
    field: fields.Press

    def fill(self) -> None:
        field, button = self.field, self.button
        button.look, button.tone, button.icon_name = field.look, field.tone, field.icon
        button.setEnabled(field.enabled)
        button.relabel(field.label, field.key_cap, field.hint)
        button.update()

    def trigger(self) -> None:
        if self.field.run:
            self.field.run()
        else:
            self.host.press(self.field.key)


class WatchedLine(QLineEdit):
    """Offers its keys, clicks and focus to its owner first. An event filter would see every repaint too."""

    def __init__(self, watch: Callable[[QEvent], bool]) -> None:
        super().__init__()
        self._watch = watch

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
        self.stop = self.edit = WatchedLine(self._watch)
        self._caption = Label(role="small", ink="muted", wrap=False)
        self._footnote = Label(role="small", ink="muted")
        self._typing = False
        self.edit.textEdited.connect(self._typed)
        self.edit.editingFinished.connect(self.flush)
        if self.field.look == "tile":
            self._build_tile()
        elif self.field.look == "number":
            self._build_number()
        else:
            self.setLayout(row(self._caption, self.edit))
            self.edit.setMinimumWidth(px(60))
            self.setSizePolicy(_EXPANDING, _FIXED)

    def _build_tile(self) -> None:
        self.edit.setObjectName("tile")
        self.edit.setMinimumWidth(px(24))
        self.edit.setFont(theme.font("figure"))
        self.edit.setAlignment(paint.CENTRE)
        self._caption.setAlignment(paint.CENTRE)
        self._footnote.setAlignment(paint.CENTRE)
        self.setLayout(column(self._caption, self.edit, self._footnote, None, gap=0, margin=4))
        self.setSizePolicy(_EXPANDING, QSizePolicy.Policy.Preferred)
        self.setProperty("whole_height", True)

    def _build_number(self) -> None:
        self.edit.setFixedWidth(px(52 if self.field.placeholder else 42))
        self.edit.setAlignment(paint.CENTRE)
        parts: list[QWidget] = [self.edit]
        if self.field.bounds:
            less = Button("", lambda: self._nudge(-1), "flat", "minus", hint=_("Less"))
            more = Button("", lambda: self._nudge(1), "flat", "plus", hint=_("More"))
            for button in (less, more):
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                button.padding = px(2)
            parts = [less, self.edit, more]
        self.setLayout(row(self._caption, row(*parts, gap=0), gap=4))

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if self.field.look == "tile":
            hint.setWidth(px(44) if len(self.field.label) <= SHORT_LABEL else px(68))
        return hint

    def show_field(self, field: fields.Entry) -> None:
        super().show_field(field)
        if not self._typing and self.edit.text() != field.text:
            self.edit.setText(field.text)
            if self.edit.hasFocus():
                self.edit.selectAll()
            else:
                self.edit.setCursorPosition(0)

    def fill(self) -> None:
        self._caption.say(self.field.label)
        self.edit.setAccessibleName(self.field.name or self.field.label or self.field.placeholder)
        self._footnote.say(self.field.caption)
        self.edit.setPlaceholderText(self.field.placeholder)
        self.show_field(self.field)

    def flush(self) -> None:
        if self._typing:
            self._typing = False
            self.host.answer(self.field.key, self.edit.text())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.field.look == "tile":
            paint.box(QPainter(self), QRectF(self.rect()), colour("card"))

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


class NotesEditor(Editor):
    field: fields.Entry

    def build(self) -> None:
        self.stop = self.edit = QPlainTextEdit()
        self.edit.setTabChangesFocus(True)
        self.edit.setFixedHeight(px(84))
        self.edit.installEventFilter(self)
        self._pause = QTimer(self, singleShot=True, interval=NOTES_PAUSE_MS)
        self._pause.timeout.connect(self._hand_over)
        self.edit.textChanged.connect(self._pause.start)
        self.setLayout(row(self.edit))
        self.setProperty("whole_line", True)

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

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.flush()
        return False
