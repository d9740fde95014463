"""What a game provides for preparing an evening: its spreadsheet columns, and sheets made at random."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from gmscreen.campaign.model import Kind, R, S
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.values import Bilingual


@dataclass
class Asides:
    """What reading a character turned up that does not fit on a sheet, and what the GM is told of it."""

    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def keep(self, note: str, remark: str) -> None:
        self.notes.append(note)
        self.remarks.append(remark)


@dataclass(frozen=True)
class SheetColumn(Generic[S]):
    """A spreadsheet column. `read` gives the attribute `key`, or a dict when a cell sets several."""

    key: str
    title: Bilingual
    aliases: str  # other headers, separated by commas
    read: Callable[[str, Asides], Any]
    write: Callable[[S], int | str]
    joiner: str = ""  # set if several columns may feed it
    expected: bool = False  # an empty cell is worth a remark


@dataclass(frozen=True)
class Actor(Generic[S]):
    """A character from another program."""

    kind: Kind
    sheet: S
    notes: str


class Prep(ABC, Generic[S, R]):
    @abstractmethod
    def fields(self, rules: R) -> list[SheetColumn[S]]: ...

    @abstractmethod
    def usual_kind(self, sheet: S) -> Kind:
        """For a row that does not say."""

    @abstractmethod
    def random_scores(self, role: Mapping[str, Any], level: int, random: Random) -> S:
        """`role` is a table of the game's generator.toml."""

    def settled(self, sheet: S, typed: Collection[str], rules: R) -> S:
        """The sheet once its cells have been checked against each other. `typed` are their keys."""
        return sheet

    def from_foundry(self, actor: Mapping[str, Any], asides: Asides) -> Actor[S]:
        raise Refusal(_("This is a Foundry VTT actor, which this campaign’s game cannot use."))
