"""A character on the way in, and the parts of a file that they come from."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gmscreen.campaign.model import Character
from gmscreen.i18n import N_, _


class Problem(NamedTuple):
    message: str
    column: int | None = None


class OpenFigure(NamedTuple):
    """A score for which a stat block gives several figures, as in “Defence 1 (5*)”."""

    words: str
    changes: dict[int, dict[str, Any]]  # by figure, the first one first: what it puts on the sheet


@dataclass
class Candidate:
    line: int
    name: str
    character: Character | None = None  # None while there are problems
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    portrait: bytes | None = None
    kind_given: bool = True
    bonus_is_strength: bool | None = None  # as in `Asides`
    open_figures: tuple[OpenFigure, ...] = ()


class ImportPart:
    """A sheet of a workbook, or a whole file of any other kind."""

    def __init__(self, title: str = "", by_line: bool = True) -> None:
        self.title = title
        self.candidates: list[Candidate] = []
        self.remarks: list[str] = []
        self.lasting_remarks: list[str] = []  # about the file, however its columns are mapped
        self.by_line = by_line
        self.counts = N_("Line {n}") if by_line else N_("Entry {n}")
        self.has_header = True  # only a spreadsheet can lack one
        self.encoding = ""  # of a text file

    @property
    def fault(self) -> str:
        """Says what must be settled before any of it can be read, and is empty if nothing must."""
        return ""

    @property
    def may_count_strength_twice(self) -> bool:
        """Whether the GM must say if its damage includes Strength."""
        return False

    def place(self, candidate: Candidate) -> str:
        """Returns where the candidate stands in the file, and their name, for a message."""
        place = _(self.counts).format(n=candidate.line)
        place = f"{self.title}, {place.lower()}" if self.title else place
        return f"{place} ({candidate.name})" if candidate.name else place
