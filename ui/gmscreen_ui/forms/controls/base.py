"""What every control has in common."""

from collections.abc import Hashable
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmscreen_ui.forms.fields import Field, Throw
from gmscreen_ui.present.display import Option

F = TypeVar("F", bound=Field)


class Host(Protocol):
    """What a control asks of the form that holds it."""

    def answer(self, key: str, value: object, final: bool = True) -> None:
        """`final` is false for text that is still being typed."""

    def note_typing(self) -> None:
        """The control will be flushed within a second."""

    def press(self, key: str) -> None: ...

    def advance(self, key: str) -> None: ...

    def complain(self, key: str, message: str) -> None: ...

    def take_digit(self, event: QKeyEvent) -> bool:
        """Gives it to the dice or the amount that are due. Returns whether any are."""

    def roll(self, throw: Throw) -> None: ...

    def hotkeys_reach(self) -> bool:
        """Whether a letter would switch its option now."""

    def commands_reach(self) -> bool:
        """Whether the key of a command would run it now."""

    def shown_pad(self) -> QWidget | None:
        """The buttons for the dice, which a list must not cover."""

    def options(self, key: str) -> tuple[Option[Hashable], ...]: ...


class Control(Generic[F]):
    """The widgets that show one field. A subclass names the kind that it `shows`, and needs no other wiring.

    A control outlives its field: the next field of the same kind in its card reuses it.
    """

    kinds: ClassVar[dict[type[Field], type["Control[Any]"]]] = {}
    field: F
    widget: QWidget  # goes in the card's layout
    input: QWidget | None = None  # takes the keyboard

    def __init_subclass__(cls, shows: type[Field] | None = None) -> None:
        super().__init_subclass__()
        if shows:
            Control.kinds[shows] = cls

    def __init__(self, host: Host, field: F) -> None:
        self.host, self.field = host, field
        self.build()
        self.fill()

    def build(self) -> None:
        """Makes `widget` and `input`, once."""
        raise NotImplementedError

    def fill(self) -> None:
        """Shows `field`."""
        raise NotImplementedError

    def reset(self) -> None:
        """Forgets unfinished typing and clicks, which were meant for another field or another character."""

    def take(self, key: str) -> None:
        """A key of the pad was clicked."""

    def flush(self) -> None:
        """Hands over text that is still being typed."""

    def show_field(self, field: F, new_subject: bool) -> None:
        old, self.field = self.field, field
        if new_subject or field.key != old.key:
            self.reset()
        if new_subject or field != old or self.is_stale():
            self.fill()

    def is_stale(self) -> bool:
        """Whether the widgets differ from an unchanged field, as when what was typed has been taken back."""
        return False
