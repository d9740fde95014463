"""The things a form can hold. Each is quick to compare, since that tells what to redraw. No Qt here."""

from collections.abc import Hashable
from typing import Generic, Literal, TypeVar

from gmscreen.dice.source import Faces
from gmscreen.values import Value
from gmscreen_ui.display import Bar, Gauge, Tone

T_co = TypeVar("T_co", bound=Hashable, covariant=True)


class Option(Value, Generic[T_co], frozen=True):
    value: T_co
    label: str
    detail: str = ""
    number: int | None = None  # typing it picks this option


class Field(Value, frozen=True):
    key: str
    label: str


class Choice(Field, frozen=True):
    options: tuple[Option[Hashable], ...]
    value: Hashable
    look: Literal["segments", "menu", "list"]
    hotkey: str


class Pick(Field, frozen=True):
    """One of many, found by typing. The form keeps the options."""

    value: Hashable
    text: str
    step: bool  # the keyboard stops here
    unfolds: bool  # the list shows as soon as it does
    otherwise: str  # the field that takes the typed text when nothing matches


class Toggle(Field, frozen=True):
    on: bool
    tone: Tone
    hotkey: str
    hint: str
    enabled: bool


class Press(Field, frozen=True):
    look: Literal["normal", "primary", "chip", "flat"]
    tone: Tone
    icon: str
    hint: str
    key_cap: str
    enabled: bool


class Entry(Field, frozen=True):
    text: str
    look: Literal["number", "tile", "formula", "line", "notes"]
    placeholder: str = ""
    step: bool = False
    bounds: tuple[int, int] | None = None
    name: str = ""
    caption: str = ""


class Meter(Field, frozen=True):
    gauge: Gauge
    fills_line: bool
    longest_label: str  # among the meters that line up with it


class Note(Field, frozen=True):
    tone: Tone
    look: Literal["small", "body", "strong", "title", "badge"]


class Chart(Field, frozen=True):
    bars: tuple[Bar, ...]
    line: bool


class Figure(Field, frozen=True):
    """A large number over its label."""

    text: str
    tone: Tone


class Throw(Value, frozen=True):
    """Dice that the rules asked for, and the faces given so far."""

    purpose: str
    count: int
    sides: int
    faces: Faces

    @property
    def key(self) -> str:
        # A face typed for a d6 never lands on a d2, but stays when a bonus die joins it.
        return f"dice:{self.purpose}:d{self.sides}"

    @property
    def complete(self) -> bool:
        return len(self.faces) == self.count


Part = Field | Throw
