"""The editors made of buttons: choices, toggles and plain presses."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen_ui.forms import fields
from gmscreen_ui.forms.editors.base import Editor
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.button_face import ButtonFace
from gmscreen_ui.widgets.canvas import Drawable
from gmscreen_ui.widgets.layouts import discard
from gmscreen_ui.widgets.text import menu_text


def dress(button: Button, face: Drawable) -> None:
    assert isinstance(face, ButtonFace)
    button.show_face(face)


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
        self.widgets = [self._group]

    def fill(self) -> None:
        field, buttons, controls = self.field, self._group.buttons, self.spot.controls
        while len(buttons) > len(controls):
            discard(buttons.pop())
        buttons += map(self._new_button, range(len(buttons), len(controls)))
        for button, (_box, face) in zip(buttons, controls, strict=True):
            dress(button, face)
        chosen = next(option.label for option in field.options if option.value == field.value)
        self._group.setAccessibleName(f"{field.label}: {chosen}")

    def arrange(self) -> None:
        left, top, *_size = self.spot.box
        self._group.setGeometry(*self.spot.box)
        for button, ((x, y, wide, high), _face) in zip(self._group.buttons, self.spot.controls, strict=True):
            button.setGeometry(x - left, y - top, wide, high)

    def trigger(self) -> None:
        self._step(1)

    def _new_button(self, index: int) -> Button:
        button = Button(on_click=partial(self._clicked, index))
        button.setParent(self._group)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.ringed = self._group.hasFocus()
        button.show()
        return button

    def _step(self, by: int) -> None:
        values = [option.value for option in self.field.options]
        self.host.answer(self.field.key, values[(values.index(self.field.value) + by) % len(values)])

    def _clicked(self, index: int) -> None:
        # By the time that a menu closes, this editor may serve another field.
        choose: Callable[[Hashable], None] = partial(self.host.answer, self.field.key)
        if self.field.look != "menu":
            choose(self.field.options[index].value)
            return
        menu = QMenu(self.page)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for option in self.field.options:
            action = menu.addAction(menu_text(option.label))
            action.triggered.connect(lambda _checked=False, value=option.value: choose(value))
        menu.popup(self._group.mapToGlobal(self._group.rect().bottomLeft()))


class _ButtonEditor(Editor):
    def build(self) -> None:
        self.button = Button(on_click=self.trigger)
        self.widgets = [self.button]

    def fill(self) -> None:
        dress(self.button, self.spot.controls[0][1])


class ToggleEditor(_ButtonEditor):
    field: fields.Toggle

    def trigger(self) -> None:
        if self.field.enabled:
            self.host.answer(self.field.key, not self.field.on)


class PressEditor(_ButtonEditor):
    def trigger(self) -> None:
        self.host.press(self.field.key)
