"""What every editor has in common."""

from collections.abc import Hashable
from typing import Any, Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gmscreen_ui.forms import fields
from gmscreen_ui.forms.card import Spot
from gmscreen_ui.widgets.screen_reader import FOCUSABLE


class Host(Protocol):
    """What an editor asks of its form."""

    def answer(self, key: str, value: object, final: bool = True) -> None:
        """`final` is false for text that is still being typed."""

    def press(self, key: str) -> None: ...

    def advance(self, key: str) -> None: ...

    def complain(self, key: str, message: str) -> None: ...

    def roll(self, throw: fields.Throw) -> None: ...

    def options(self, key: str) -> tuple[fields.Option[Hashable], ...]: ...


class Editor:
    """A widget over each of a field's controls."""

    def __init__(self, host: Host, page: QWidget, field: Any, spot: Spot) -> None:
        self.host, self.page = host, page
        self.field, self.spot = field, spot
        self.widgets: list[QWidget] = []
        self.build()
        for widget in self.widgets:
            widget.setParent(page)
        self.stop = self.widgets[0]  # takes the keyboard
        # The page leads Tab through its fields, so Qt must pass over this one.
        self.stop.setFocusPolicy(self.stop.focusPolicy() & Qt.FocusPolicy.ClickFocus | FOCUSABLE)
        self.fill()
        self.arrange()

    def build(self) -> None:
        """Makes `widgets`, once."""
        raise NotImplementedError

    def fill(self) -> None:
        """Shows `field`."""
        raise NotImplementedError

    def arrange(self) -> None:
        for widget, (box, _face) in zip(self.widgets, self.spot.controls, strict=True):
            widget.setGeometry(*box)

    def flush(self) -> None:
        """Hands over text that is still being typed."""

    def busy(self) -> bool:
        """Whether going back to a picture would lose something, such as a click that has begun."""
        return any(widget.underMouse() for widget in self.widgets)

    def trigger(self) -> None:
        """The field's hotkey was pressed."""

    def show_field(self, field: Any, spot: Spot) -> None:
        changed, moved = field != self.field, spot != self.spot
        self.field, self.spot = field, spot
        if changed:
            self.fill()
        if changed or moved:
            self.arrange()

    def set_shown(self, shown: bool) -> None:
        for widget in self.widgets:
            widget.setVisible(shown)
