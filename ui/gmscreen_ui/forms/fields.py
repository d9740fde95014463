"""The kinds of field, as plain values. Each has one class in `controls` that shows it. No Qt here."""

from collections.abc import Hashable
from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.model import Picture
from gmscreen.dice.source import Faces, show_faces
from gmscreen.values import Value
from gmscreen_ui.present.display import ButtonLook, Gauge, Option, Tone
from gmscreen_ui.present.sheet import SheetEntry

TextLook = Literal["small", "body", "strong", "title"]


class Field(Value, frozen=True):
    key: str
    label: str

    @property
    def asks_now(self) -> bool:
        """Whether the keyboard stops here as it goes from step to step."""
        return False


class Switch(Field, frozen=True):
    """A field whose hotkey moves it on to its next value."""

    hotkey: str

    def following(self) -> Hashable:
        raise NotImplementedError


class Choice(Switch, frozen=True):
    """A button for each option, side by side."""

    options: tuple[Option[Hashable], ...]
    value: Hashable

    @property
    def text(self) -> str:
        return next(option.label for option in self.options if option.value == self.value)

    def following(self, by: int = 1) -> Hashable:
        values = [option.value for option in self.options]
        return values[(values.index(self.value) + by) % len(values)]


class ListedChoice(Choice, frozen=True):
    """A line for each option."""

    @property
    def asks_now(self) -> bool:
        return True


class MenuChoice(Choice, frozen=True):
    """One button, which opens the options."""


class Toggle(Switch, frozen=True):
    on: bool
    tone: Tone
    hint: str

    def following(self) -> Hashable:
        return not self.on


class Fold(Toggle, frozen=True):
    """Shows or hides a card's rarely used fields."""


class Pick(Field, frozen=True):
    """One of many, found by typing. The form keeps the options, which may be thousands."""

    value: Hashable
    text: str
    step: bool
    unfolds: bool  # the list shows as soon as the keyboard arrives
    otherwise: str  # the key of the field that takes the typed text when nothing matches
    invents: bool = False  # a name that is not listed is offered as someone new

    @property
    def asks_now(self) -> bool:
        return self.step


class Press(Field, frozen=True):
    look: ButtonLook
    tone: Tone
    icon: str
    hint: str
    key_cap: str
    enabled: bool
    repeats: bool  # a double click presses it twice


class Line(Field, frozen=True):
    text: str
    placeholder: str = ""
    step: bool = False
    completions: tuple[str, ...] = ()

    @property
    def asks_now(self) -> bool:
        return self.step


class Amount(Line, frozen=True):
    """A number or dice."""


class Number(Line, frozen=True):
    bounds: tuple[int, int] | None = None  # with them it has − and + buttons
    name: str = ""  # what a screen reader says when there is no label


class Tile(Number, frozen=True):
    """A score on a sheet, between its label and its caption."""

    caption: str = ""


class Notes(Field, frozen=True):
    text: str
    placeholder: str


class Throw(Field, frozen=True):
    """Dice that the rules asked for, and the faces given so far."""

    purpose: str
    count: int
    sides: int
    faces: Faces
    discarded: Faces = ()  # those of them that do not count
    summed: int = 0  # how many dice make up the total that the GM enters; 0 if it is faces
    is_total: bool = False  # `faces` holds that total alone

    @property
    def complete(self) -> bool:
        return self.is_total or len(self.faces) == self.count

    @property
    def takes_both_faces(self) -> bool:
        """Where one die of two is kept, people call out either that one or both."""
        return (self.summed, self.count) == (1, 2) and self.sides < 10

    @property
    def erased(self) -> Faces:
        """What is left once the last entry is taken back."""
        return () if self.summed else self.faces[:-1]

    @property
    def entries(self) -> range:
        """The totals, or the faces, that can be entered."""
        return range(self.summed or 1, (self.summed or 1) * self.sides + 1)

    @property
    def spelt_out(self) -> tuple[str, str]:
        """Its faces and their total, as in “6+5 (2)” and “11”. Either is empty if it is not known."""
        kept = [face for index, face in enumerate(self.faces) if self.counts(index)]
        if self.is_total:
            return "", str(self.faces[0])
        if len(kept) != self.summed:
            return show_faces(self.faces), ""
        left_out = f" ({show_faces(self.discarded)})" if self.discarded else ""
        return "+".join(map(str, kept)) + left_out, str(sum(kept))

    def counts(self, index: int) -> bool:
        """Of equal faces, the first are the discarded ones."""
        face = self.faces[index]
        return self.faces[:index].count(face) >= self.discarded.count(face)

    @property
    def asks_now(self) -> bool:
        return not self.complete


class Meter(Field, frozen=True):
    gauge: Gauge
    fills_line: bool
    labels: tuple[str, ...]  # of all the meters that line up with it
    clickable: bool = False


class Words(Field, frozen=True):
    tone: Tone
    look: TextLook


class Pill(Field, frozen=True):
    """A word or two on a coloured ground."""

    tone: Tone


class Figure(Field, frozen=True):
    """A large number over its label."""

    text: str
    tone: Tone


class SheetLine(Line, frozen=True):
    """A row of a sheet. It reads as `entries`, and is retyped in place as `text`. The form keeps its completions."""

    entries: tuple[SheetEntry, ...] = ()
    stacked: bool = False  # an entry on each line
    is_list: bool = True  # of items separated by commas
    refused: bool = False  # the text stays in view

    def retyped(self, text: str) -> "SheetLine":
        return replace(self, text=text, refused=True)  # an edit that is accepted is never drawn


class SheetTitle(Line, frozen=True):
    """A character's name, between their portrait and a few words about them."""

    portrait: Picture | None = None
    subtitle: str = ""

    def retyped(self, text: str) -> "SheetTitle":
        return replace(self, text=text)


class Lines(Field, frozen=True):
    """A chart of several shares, each under its name, over the same steps."""

    steps: tuple[str, ...]
    lines: tuple[tuple[str, tuple[float, ...]], ...]
