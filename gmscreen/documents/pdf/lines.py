"""The lines of a column, each cut into cells at its wide gaps."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gmscreen.documents.blocks import Run, Runs, is_all, text_of, tidy_runs
from gmscreen.documents.pdf.marks import (
    Box,
    Rect,
    Span,
    Type,
    as_one,
    main_type,
    rect_of,
    side_by_side,
    space_after,
)

BULLET = re.compile(r"(?:[•◦▪■●○◆♦❖✦►▶➢➤·*\ufffd]|-(?=\s)|(?P<number>[0-9]{1,3})[.)](?=\s|$))\s*")


@dataclass
class Line:
    cells: list[Span]
    page: int
    column: Rect

    @cached_property
    def runs(self) -> Runs:
        return tidy_runs(run for cell in self.cells for run in (*cell.runs, space_after(cell)))

    @cached_property
    def text(self) -> str:
        return text_of(self.runs)

    @cached_property
    def rect(self) -> Rect:
        return rect_of(self.cells)

    @cached_property
    def type(self) -> Type:
        """It is bold or in italics only if every word is."""
        return main_type(self.cells)._replace(
            bold=is_all(self.runs, "bold"), italic=is_all(self.runs, "italic")
        )

    @property
    def baseline(self) -> float:
        return self.cells[-1].baseline

    @property
    def box(self) -> Box | None:
        return self.cells[0].box


def of(spans: list[Span], page: int) -> list[Line]:
    rows: list[list[Span]] = []
    for span in sorted(_with_initials_raised(spans), key=lambda each: each.baseline):
        first = rows[-1][0] if rows else None
        if not first or span.baseline - first.baseline > 0.45 * max(span.type.size, first.type.size):
            rows.append([])
        rows[-1].append(span)
    column = rect_of(spans)
    return [Line(_cells(row), page, column) for row in rows]


def _with_initials_raised(spans: Sequence[Span]) -> Iterator[Span]:
    """A large initial stands on the last of the lines beside it, and belongs to the first."""
    size = main_type(spans).size
    for span in spans:
        if span.type.size > 1.9 * size and len(span.text) <= 2 and span.text[0].isalpha():
            reach = span.rect.grown(size)
            beside = [
                each
                for each in spans
                if span.rect.top < each.baseline < reach.bottom
                and span.rect.left < each.rect.left < reach.right
            ]
            if first := min(beside, key=lambda each: each.baseline, default=None):
                rect = first.rect._replace(left=span.rect.left, right=first.rect.left)
                runs = (Run(span.text, first.runs[0].bold, first.runs[0].italic, ink=first.runs[0].ink),)
                yield replace(first, runs=runs, rect=rect)
                continue
        yield span


def _cells(row: list[Span]) -> list[Span]:
    first, *others = side_by_side(row)
    if others and BULLET.fullmatch(first.text):
        return [as_one(first, others[0]), *others[1:]]
    return [first, *others]
