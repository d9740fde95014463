"""Rich text as a flat list of blocks. Every reader makes them, and the editor and the exports take them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Literal

from msgspec.structs import replace

from gmscreen.values import Value


class Run(Value, frozen=True):
    text: str  # "\n" is a line break
    bold: bool = False
    italic: bool = False
    address: str = ""  # of a web page, or of a link made by hand
    # What its author kept out of the text proper. A note is a footnote or hidden text.
    private: Literal["", "note", "comment"] = ""
    struck: bool = False
    ink: str = ""  # its colour, if it has a hue, until `inks.with_asides` has read it


Runs = tuple[Run, ...]
HUES = {"red": 0, "orange": 40, "green": 120, "blue": 215, "purple": 290}  # in degrees


class Paragraph(Value, frozen=True):
    runs: Runs
    heading: int = 0  # 1 is the largest
    quoted: bool = False
    indent: int = 0  # 1 for an item of a list, 2 in a list within it
    number: int | None = None  # of an item of a numbered list
    box: str = ""  # the kind that its author gave its quotation, in lower case: "quote" for [!quote]
    apart: bool = False  # it begins a quotation of its own, right under another
    hue: str = ""  # one of `HUES`, if its author set all of it in a colour

    @property
    def text(self) -> str:
        return text_of(self.runs)


class Grid(Value, frozen=True):
    """A table. Its first row is the header."""

    rows: tuple[tuple[Runs, ...], ...]


class Illustration(Value, frozen=True):
    address: str
    caption: str = ""


Block = Paragraph | Grid | Illustration


def text_of(runs: Runs) -> str:
    return "".join(run.text for run in runs)


def tidy_runs(runs: Iterable[Run]) -> Runs:
    """Joins neighbours of one style, and removes the white space at either end."""
    styles = groupby((run for run in runs if run.text), lambda run: replace(run, text=""))
    joined = tuple(replace(style, text="".join(run.text for run in same)) for style, same in styles)
    text = text_of(joined)
    return cut_runs(joined, len(text) - len(text.lstrip()), len(text.rstrip()))


def cut_runs(runs: Runs, start: int, end: int) -> Runs:
    """Returns the runs between those two places in their text, each with its style."""
    pieces, position = [], 0
    for run in runs:
        if piece := run.text[max(0, start - position) : max(0, end - position)]:
            pieces.append(replace(run, text=piece))
        position += len(run.text)
    return tuple(pieces)


def lines_of(runs: Runs) -> list[Runs]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = run.text.split("\n")
        lines[-1].append(replace(run, text=first))
        lines += ([replace(run, text=other)] for other in others)
    return [line for line in map(tidy_runs, lines) if line]


def grid_of(rows: Iterable[Iterable[Runs]]) -> Grid:
    """Returns a table of those rows, the short ones filled out with empty cells."""
    listed = [tuple(row) for row in rows]
    width = max(map(len, listed))
    return Grid(tuple(row + ((),) * (width - len(row)) for row in listed))


def as_private(runs: Iterable[Run], kind: Literal["note", "comment"]) -> Runs:
    """Returns the runs as a note or a comment. What was a comment stays one."""
    return tuple(run if run.private == "comment" else replace(run, private=kind) for run in runs)


def runs_of(blocks: Iterable[Block], joint: str) -> Runs:
    """Returns the blocks as one paragraph, with `joint` between them and between the rows of a table."""
    runs: list[Run] = []
    for block in blocks:
        if isinstance(block, Grid):
            for row in block.rows:
                runs += (*[run for cell in row for run in (Run("\t"), *cell)][1:], Run(joint))
        elif isinstance(block, Paragraph):
            runs += (*block.runs, Run(joint))
    return tidy_runs(runs)


def with_runs(block: Block, change: Callable[[Runs], Runs]) -> Block:
    """Returns the block with its text changed, or that of each of its cells."""
    if isinstance(block, Grid):
        return Grid(tuple(tuple(map(change, row)) for row in block.rows))
    return replace(block, runs=change(block.runs)) if isinstance(block, Paragraph) else block


def texts_of(blocks: Iterable[Block]) -> Iterator[str]:
    """Yields the words of each paragraph, row and caption."""
    for block in blocks:
        if isinstance(block, Grid):
            yield from ("\t".join(map(text_of, row)) for row in block.rows)
        else:
            yield block.text if isinstance(block, Paragraph) else block.caption


def is_all(runs: Runs, style: str) -> bool:
    """Whether every word is "bold" or "italic". The punctuation around them need not be."""
    worded = [run for run in runs if any(map(str.isalnum, run.text))]
    return bool(worded) and all(getattr(run, style) for run in worded)
