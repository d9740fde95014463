"""What every part of a form has in common."""

from typing import Any, Protocol

from PySide6.QtWidgets import QWidget

from gmscreen_ui import theme
from gmscreen_ui.forms import fields
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import canvas, paint
from gmscreen_ui.widgets.canvas import Mark
from gmscreen_ui.widgets.wrapping import Box, Extent

HEIGHT = 30


class Host(Protocol):
    """What an editor asks of its form."""

    def answer(self, key: str, value: object, final: bool = True) -> None:
        """`final` is false for text that is still being typed."""

    def press(self, key: str) -> None: ...

    def advance(self, key: str) -> None: ...

    def complain(self, key: str, message: str) -> None: ...

    def roll(self, throw: fields.Throw) -> None: ...


class Editor:
    """Shows one field: a widget for each thing that takes a key or a click, and marks for the rest."""

    extent: Extent

    def __init__(self, host: Host, page: QWidget, field: Any) -> None:
        self.host = host
        self.page = page
        self.field = field
        self.widgets: list[QWidget] = []
        self.stop: QWidget | None = None  # where Tab stops
        self._box: Box | None = None
        self._marks: list[Mark] = []
        self.build()
        self.fill()

    def build(self) -> None:
        """Makes the widgets, once."""

    def fill(self) -> None:
        """Shows `field`, and sets `extent`."""
        raise NotImplementedError

    def lay_out(self, box: Box) -> list[Mark]:
        self.widgets[0].setGeometry(*box)
        return []

    def spoken(self) -> str:
        """What a screen reader is told of the marks."""
        return ""

    def flush(self) -> None:
        """Hands over text that is still being typed."""

    def trigger(self) -> None:
        """The field's hotkey was pressed."""

    def adopt(self, *widgets: QWidget) -> None:
        """The first widget takes the keyboard."""
        self.stop = self.stop or widgets[0]
        self.widgets += widgets
        for widget in widgets:
            widget.setParent(self.page)

    def show_field(self, field: Any) -> None:
        if field != self.field:
            self.field, self._box = field, None
            self.fill()

    def place(self, box: Box) -> list[Mark]:
        if box != self._box:
            self._box, self._marks = box, self.lay_out(box)
        return self._marks

    def set_shown(self, shown: bool) -> None:
        for widget in self.widgets:
            widget.setVisible(shown)

    def has_keyboard(self) -> bool:
        return self.stop is not None and self.stop.hasFocus()


def caption_width(label: str) -> int:
    """With the gap that follows it."""
    return paint.width_of(label, theme.font("small")) + px(6) if label else 0


def caption(label: str, box: Box, kept: int) -> tuple[list[Mark], Box]:
    """A label at the left of the box, and what remains: `kept` at least."""
    left, top, width, height = box
    wide = max(0, min(caption_width(label), width - kept))
    marks = [canvas.words((left, top, wide, height), (label, "small", "muted"))] if label else []
    return marks, (left + wide, top, width - wide, height)
