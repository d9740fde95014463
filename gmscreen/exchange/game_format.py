"""What a game provides for import and export: its columns, and the habits of its stat blocks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from gmscreen import cells
from gmscreen.campaign.model import Kind, R, S
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.values import Bilingual

# What follows a label in a stat block. "levels" is a list of names with a number each, a "word" is one of
# a few, and a "heading" has nothing of its own.
Shape = Literal["number", "list", "levels", "word", "text", "heading"]
# Labels that are no column: a list of things to sort into columns, and what goes into the notes.
EQUIPMENT, ASIDE = "equipment", "aside"
_BOSS = set(
    map(cells.loose, ("boss", "boss final", "final boss", "big bad", "grand méchant", "grande méchante"))
)


def is_a_boss(words: str) -> bool:
    """Whether the words label a scenario's chief foe, in any game."""
    return cells.loose(words) in _BOSS


@dataclass
class Asides:
    """What reading a character turned up that does not fit on a sheet, and what the GM is told of it."""

    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    from_stat_block: bool = False
    from_the_sheet: bool = False  # the GM has just typed it there
    from_first_release: bool = False  # the row is one that release 0.1 exported
    with_damage: list[Any] = field(default_factory=list)  # the weapons whose damage was written out
    with_bonus: list[Any] = field(default_factory=list)  # the weapons whose damage was more than dice
    of_unknown_kind: list[Any] = field(default_factory=list)  # the weapons that are neither listed nor marked
    # By key, the scores written as “Agility 2 (1)” is. A game takes out those whose meaning its books settle.
    with_brackets: dict[str, str] = field(default_factory=dict)
    # Whether every such bonus is the one that Strength gives. None if there is none, or the GM has said.
    bonus_is_strength: bool | None = None

    def keep(self, note: str, remark: str) -> None:
        """Keeps `note` in the character's notes, and tells the GM why with `remark`."""
        self.notes.append(note)
        self.remarks.append(remark)


@dataclass(frozen=True)
class SheetColumn(Generic[S]):
    """A column of a spreadsheet, which is also a label of a stat block.

    `read` gives the attribute `key`, or a dict when a cell sets several.
    """

    key: str
    title: Bilingual
    aliases: str  # other headers, separated by commas
    read: Callable[[str, Asides], Any]
    write: Callable[[S], int | str]
    joiner: str = ""  # set if several columns may feed it
    expected: bool = False  # an empty cell is worth a remark
    shape: Shape = "word"
    is_exported: bool = True


class StatLabel(NamedTuple):
    """Words that a stat block may use, besides the headers of the columns."""

    key: str
    shape: Shape
    words: str  # separated by commas
    spread: tuple[str, ...] = ()  # the scores under a heading, in order
    joins: tuple[str, ...] = ()  # the keys of the labels that it is made of, as in “Armour and equipment”


class Stat(NamedTuple):
    """A label and its value, as a stat block prints them."""

    label: str
    text: str


@dataclass(frozen=True)
class Actor(Generic[S]):
    """A character from another program."""

    kind: Kind
    sheet: S
    notes: str


class GameFormat(ABC, Generic[S, R]):
    labels: tuple[StatLabel, ...] = ()
    # Attributes that have no column, with the cells that they follow from.
    derived: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    prints_strength = False  # whether books add Strength to the damage that they print

    @abstractmethod
    def fields(self, rules: R) -> list[SheetColumn[S]]: ...

    @abstractmethod
    def usual_kind(self, sheet: S) -> Kind:
        """Returns the kind of a character whose row gives none."""

    @abstractmethod
    def qualifier(self, words: str) -> dict[str, str]:
        """Returns the cells that a word beside a name fills in, as “rival” does, and none for any other word."""

    @abstractmethod
    def column_for(self, item: str, rules: R) -> str | None:
        """Returns the key of the column where an item with no label belongs, if there is one."""

    @abstractmethod
    def printed(self, sheet: S, entries: dict[str, Stat], rules: R) -> list[str]:
        """Changes the entries of a stat block to what a book prints, and returns the words beside the name."""

    def protects(self, item: str, rules: R) -> bool:
        """Whether the item is an armour, or has the figures of one and the name of no weapon."""
        return False

    def arranged(self, texts: dict[str, str], asides: Asides, rules: R) -> dict[str, str]:
        """Returns the cells, with those that speak of the same thing put together."""
        return texts

    def settled(self, sheet: S, typed: Collection[str], asides: Asides, rules: R) -> S:
        """Returns the sheet once its cells have been checked against each other. `typed` are their keys."""
        return sheet

    def net_of_strength(self, sheet: S, included: bool | None, asides: Asides) -> S:
        """Takes Strength out of the damage if `included` says that it was counted in. None means that nobody has said."""
        return sheet

    def starting_with(self, first: S, other: S, rules: R) -> S:
        """Returns the sheet of one who starts with the second figure of a score. `other` has it in place of the first."""
        return other

    def from_foundry(self, actor: Mapping[str, Any], asides: Asides, rules: R) -> Actor[S]:
        raise Refusal(_("This is a Foundry VTT actor, which this campaign’s game cannot use."))
