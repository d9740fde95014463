"""Keys to click for what a form is waiting for: the faces of a die, or the digits of a number."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gmscreen.i18n import _
from gmscreen_ui.forms.fields import Field, Throw
from gmscreen_ui.widgets.button import Button, ButtonFace
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import Slots
from gmscreen_ui.widgets.theme import px

MOST_FACES = 20
ERASE, DONE, ROLL = "erase", "done", "roll"


class Pad(QWidget):
    clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[str] = []
        self.setLayout(layout := Flow(gap=5))
        self._buttons = Slots[Button](layout, lambda button: button)

    def show_for(self, due: Field | None, then_dice: bool) -> None:
        keys = _keys_for(due, then_dice)
        self.setVisible(bool(keys))
        if keys and keys != self._keys:
            self._keys = keys
            self._buttons.assign([(Button, index) for index in range(len(keys))], self._new_button)
            icons = {
                ERASE: ButtonFace(icon="undo", hint=_("Erase")),
                DONE: ButtonFace(icon="check", hint=_("Done")),
                ROLL: ButtonFace(_("Roll only these"), hint=_("Roll only these dice")),
            }
            for button, key in zip(self._buttons.in_use, keys, strict=True):
                button.show_face(icons.get(key) or ButtonFace(key))
                button.setFixedSize(button.sizeHint().width() if key == ROLL else px(40), px(32))

    def _new_button(self, index: int) -> Button:
        button = Button(on_click=partial(self._click, index))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return button

    def _click(self, index: int) -> None:
        self.clicked.emit(self._keys[index])


def _keys_for(due: Field | None, then_dice: bool) -> list[str]:
    if isinstance(due, Throw) and due.sides <= MOST_FACES:
        return [*map(str, range(1, due.sides + 1)), ROLL]
    return [*"1234567890", ERASE, *[DONE] * (then_dice or isinstance(due, Throw))] if due else []
