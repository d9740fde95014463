"""The controls made of buttons: choices, toggles and plain presses."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from gmscreen_ui.forms import fields
from gmscreen_ui.forms.controls.base import Control
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.button import Button, ButtonFace, OptionButton
from gmscreen_ui.widgets.flow import Flow, cling, give_own_line
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.menus import MenuItem, drop_down
from gmscreen_ui.widgets.theme import px


class _Segments(QWidget):
    """As wide as its buttons side by side. It wraps them when it is given less."""

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[OptionButton] = []

    def sizeHint(self) -> QSize:
        shown = [button.sizeHint().width() + px(6) for button in self.buttons if not button.isHidden()]
        return QSize(sum(shown) - px(6), px(30))


class ChoiceControl(Control[fields.Choice], shows=fields.Choice):
    def build(self) -> None:
        self.widget = self._segments = _Segments()
        self._layout = column() if isinstance(self.field, fields.ListedChoice) else Flow()
        self.widget.setLayout(self._layout)
        give_own_line(self.widget, isinstance(self.field, fields.ListedChoice))

    def fill(self) -> None:
        field, buttons = self.field, self._segments.buttons
        had_keyboard = self.input is not None and self.input.hasFocus()
        while len(buttons) < len(field.options):
            buttons.append(OptionButton("", partial(self._choose, len(buttons)), self._step))
            buttons[-1].key_reaches = self.host.hotkeys_reach
            self._layout.addWidget(buttons[-1])
        for button, option in zip(buttons, field.options, strict=False):
            chosen = option.value == field.value
            button.show_face(ButtonFace(option.label, key=field.hotkey if chosen else "", hint=field.label))
            button.pick(chosen)
            button.show()
            if chosen:
                self.input = button
        if had_keyboard and self.input:
            self.input.setFocus()
        for spare in buttons[len(field.options) :]:
            spare.hide()
        self.widget.setAccessibleName(field.label)

    def _choose(self, index: int) -> None:
        self.host.answer(self.field.key, self.field.options[index].value)

    def _step(self, by: int) -> None:
        self.host.answer(self.field.key, self.field.following(by))


class ListedChoiceControl(ChoiceControl, shows=fields.ListedChoice):
    pass


class _MenuButton(OptionButton):
    """It opens as a system's drop-down does. The arrows go through the options without opening it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        with_alt = event.key() == Qt.Key.Key_Down and not keyboard.is_plain(event)
        if with_alt or event.key() in (Qt.Key.Key_Space, Qt.Key.Key_F4):
            self.click()
        else:
            super().keyPressEvent(event)


class MenuChoiceControl(Control[fields.MenuChoice], shows=fields.MenuChoice):
    def build(self) -> None:
        self.widget = self.input = self._button = _MenuButton("", self._open, self._step)
        self._button.key_reaches = self.host.hotkeys_reach

    def fill(self) -> None:
        field = self.field
        label = next(option.label for option in field.options if option.value == field.value)
        self._button.show_face(ButtonFace(label, key=field.hotkey, hint=field.label, opens_menu=True))
        self._button.setAccessibleDescription(field.label)

    def _step(self, by: int) -> None:
        self.host.answer(self.field.key, self.field.following(by))

    def _open(self) -> None:
        field, button = self.field, self._button
        items = (
            MenuItem(
                option.label, partial(self.host.answer, field.key, option.value), option.value == field.value
            )
            for option in field.options
        )
        drop_down(button, items)


class _ToggleButton(Button):
    """Enter is the form's, so that it still rolls after Space has turned an option on."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in keyboard.ENTER:
            event.ignore()
        else:
            super().keyPressEvent(event)


class ToggleControl(Control[fields.Toggle], shows=fields.Toggle):
    def build(self) -> None:
        self._button = _ToggleButton(
            on_click=lambda: self.host.answer(self.field.key, self.field.following())
        )
        self._button.key_reaches = self.host.hotkeys_reach
        self.widget = self.input = self._button

    def fill(self) -> None:
        field = self.field
        self._button.show_face(ButtonFace(field.label, "chip", "", field.hotkey, field.hint, field.tone))
        self._button.turn(field.on)

    def reset(self) -> None:
        self._button.setDown(False)


class FoldControl(ToggleControl, shows=fields.Fold):
    def fill(self) -> None:
        self._button.show_face(ButtonFace(self.field.label, "quiet", hint=self.field.hint))
        self._button.turn(self.field.on)


class _PressButton(Button):
    repeats = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """After the first click, another row's Remove may have slid under the pointer."""
        if self.repeats:
            super().mouseDoubleClickEvent(event)


class PressControl(Control[fields.Press], shows=fields.Press):
    def build(self) -> None:
        self.widget = self.input = self._button = _PressButton(
            on_click=lambda: self.host.press(self.field.key)
        )
        self._button.key_reaches = self.host.commands_reach

    def fill(self) -> None:
        field = self.field
        self._button.show_face(
            ButtonFace(field.label, field.look, field.icon, field.key_cap, field.hint, field.tone)
        )
        self._button.setEnabled(field.enabled)
        self._button.repeats = field.repeats
        cling(self._button, field.icon == "close")

    def reset(self) -> None:
        self._button.setDown(False)
