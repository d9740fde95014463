"""The things a form can hold. No Qt here."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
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


@dataclass(frozen=True)
class Field:
    key: str
    label: str


@dataclass(frozen=True)
class Choice(Field):
    options: tuple[Option[Hashable], ...]
    value: Hashable
    look: Literal["segments", "menu", "list"]
    hotkey: str


@dataclass(frozen=True)
class Pick(Field):
    """One of many, found by typing."""

    options: tuple[Option[Hashable], ...]
    value: Hashable
    step: bool  # the keyboard stops here
    unfolds: bool  # the list shows as soon as it does


@dataclass(frozen=True)
class Toggle(Field):
    on: bool
    tone: Tone
    hotkey: str
    hint: str
    enabled: bool


@dataclass(frozen=True)
class Press(Field):
    look: Literal["normal", "primary", "chip", "flat"]
    tone: Tone
    icon: str
    hint: str
    key_cap: str
    enabled: bool
    run: Callable[[], object] | None = field(compare=False)


@dataclass(frozen=True)
class Entry(Field):
    text: str
    look: Literal["number", "tile", "formula", "line", "notes"]
    placeholder: str = ""
    step: bool = False
    bounds: tuple[int, int] | None = None
    name: str = ""
    caption: str = ""


@dataclass(frozen=True)
class Meter(Field):
    gauge: Gauge
    fills_line: bool


@dataclass(frozen=True)
class Note(Field):
    tone: Tone
    look: Literal["small", "body", "strong", "title", "badge"]


@dataclass(frozen=True)
class Chart(Field):
    bars: tuple[Bar, ...]
    line: bool


@dataclass(frozen=True)
class Figure(Field):
    """A large number over its label."""

    text: str
    tone: Tone


@dataclass(frozen=True)
class Throw:
    """Dice that the rules asked for, and the faces given so far."""

    purpose: str
    count: int
    sides: int
    faces: Faces

    @property
    def key(self) -> str:
        # The shape is part of the key, so that a face typed for a d6 never lands on a d2.
        return f"dice:{self.purpose}:{self.count}d{self.sides}"

    @property
    def complete(self) -> bool:
        return len(self.faces) == self.count
