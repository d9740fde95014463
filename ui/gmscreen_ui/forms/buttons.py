"""The editors made of buttons: choices, toggles and plain presses."""

from collections.abc import Callable, Hashable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen_ui.forms import fields
from gmscreen_ui.forms.editor import Editor
from gmscreen_ui.theme import px
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.canvas import Mark
from gmscreen_ui.widgets.layouts import discard
from gmscreen_ui.widgets.text import menu_text
from gmscreen_ui.widgets.wrapping import Box, Extent, wrap


class _Group(QWidget):
    """Takes the keyboard for its buttons, which the arrows go through."""

    def __init__(self, step: Callable[[int], None]) -> None:
        super().__init__()
        self._step = step
        self.buttons: list[Button] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def focusInEvent(self, event: QFocusEvent) -> None:
        for button in self.buttons:
            button.ringed = self.hasFocus()
            button.update()

    focusOutEvent = focusInEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Space):
            self._step(1)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Up):
            self._step(-1)
        else:
            event.ignore()


class ChoiceEditor(Editor):
    field: fields.Choice

    def build(self) -> None:
        self._group = _Group(self._step)
        self.adopt(self._group)

    def fill(self) -> None:
        field, buttons = self.field, self._group.buttons
        shown = [o for o in field.options if field.look != "menu" or o.value == field.value]
        while len(buttons) > len(shown):
            discard(buttons.pop())
        buttons += map(self._new_button, range(len(buttons), len(shown)))
        for button, option in zip(buttons, shown, strict=True):
            chosen = option.value == field.value
            button.relabel(option.label, field.hotkey if chosen else "", field.label)
            button.setChecked(chosen)
            if chosen:
                self._group.setAccessibleName(f"{field.label}: {option.label}")
        listed = field.look == "list"
        self._extents = extents = [Extent(*button.wanted_size(), whole_line=listed) for button in buttons]
        width = sum(extent.width + px(6) for extent in extents) - px(6)
        self.extent = Extent(width, lambda wide: wrap(extents, wide, px(6))[1], whole_line=listed)

    def lay_out(self, box: Box) -> list[Mark]:
        places, _height = wrap(self._extents, box[2], px(6))
        for button, extent, (left, top, wide, high) in zip(
            self._group.buttons, self._extents, places, strict=True
        ):
            button.setGeometry(left, top, min(wide, extent.width), high)
        return super().lay_out(box)

    def trigger(self) -> None:
        self._step(1)

    def _new_button(self, index: int) -> Button:
        button = Button(on_click=partial(self._clicked, index))
        button.setParent(self._group)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.opens_menu = self.field.look == "menu"
        button.setCheckable(not button.opens_menu)
        button.show()
        return button

    def _step(self, by: int) -> None:
        values = [option.value for option in self.field.options]
        self._choose(values[(values.index(self.field.value) + by) % len(values)])

    def _choose(self, value: Hashable) -> None:
        self.host.answer(self.field.key, value)

    def _clicked(self, index: int) -> None:
        if self.field.look != "menu":
            self._choose(self.field.options[index].value)
            return
        menu = QMenu(self._group)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for option in self.field.options:
            action = menu.addAction(menu_text(option.label))
            action.triggered.connect(lambda _checked=False, value=option.value: self._choose(value))
        menu.popup(self._group.mapToGlobal(self._group.rect().bottomLeft()))


class _ButtonEditor(Editor):
    def build(self) -> None:
        self.button = Button(on_click=self.trigger, look="chip")
        self.adopt(self.button)


class ToggleEditor(_ButtonEditor):
    field: fields.Toggle

    def fill(self) -> None:
        field, button = self.field, self.button
        button.setCheckable(True)
        button.setChecked(field.on)
        button.setEnabled(field.enabled)
        button.restyle("chip", field.tone)
        button.relabel(field.label, field.hotkey, field.hint)
        self.extent = Extent(*button.wanted_size())

    def trigger(self) -> None:
        if self.field.enabled:
            self.host.answer(self.field.key, not self.field.on)


class PressEditor(_ButtonEditor):
    field: fields.Press

    def show_field(self, field: fields.Press) -> None:
        self.field = replace(self.field, run=field.run)  # a new function at each run, and nothing to redraw
        super().show_field(field)

    def fill(self) -> None:
        field, button = self.field, self.button
        button.setEnabled(field.enabled)
        button.restyle(field.look, field.tone, field.icon)
        button.relabel(field.label, field.key_cap, field.hint)
        self.extent = Extent(*button.wanted_size())

    def trigger(self) -> None:
        if self.field.run:
            self.field.run()
        else:
            self.host.press(self.field.key)
