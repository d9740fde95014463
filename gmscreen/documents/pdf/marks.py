"""What is drawn on a page. Places are in points, from its top left corner as a viewer shows it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from gmscreen.documents.blocks import Run, Runs, text_of, tidy_runs

GAP = 0.7  # in ems: more than a space between words, and less than one between columns
UNKNOWN = "\ufffd"  # a letter that its font does not name
ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "¸": "\u0327", "˜": "\u0303"}


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(0, self.width) * max(0, self.height)

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def cut_to(self, other: "Rect") -> "Rect":
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def holds(self, other: "Rect") -> bool:
        return (
            self.top <= other.top
            and other.bottom <= self.bottom
            and self.left <= other.left
            and other.right <= self.right
        )


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


class Type(NamedTuple):
    size: float
    family: str
    colour: int
    bold: bool
    italic: bool


class Word(NamedTuple):
    """Or a part of one."""

    text: str  # with the space before it
    left: float
    right: float
    baseline: float
    type: Type


class Box(NamedTuple):
    """A shade, a frame or a narrow column that sets text apart."""

    look: str
    page: int
    rect: Rect


@dataclass
class Span:
    """Words that follow one another on a line, with no wide gap."""

    runs: Runs
    rect: Rect
    baseline: float
    type: Type  # of most of its letters
    order: int  # in which it is drawn
    box: Box | None = None

    @cached_property
    def text(self) -> str:
        return text_of(self.runs)


class Shape(NamedTuple):
    rect: Rect
    look: str  # the same for two that are filled alike, or that are the same image


class Picture(NamedTuple):
    page: int
    rect: Rect


@dataclass
class Page:
    number: int  # from 1
    rect: Rect
    spans: list[Span]
    aslant: list[str]  # text that does not run from left to right
    paths: list[Shape]
    images: list[Shape]


def main_type(spans: Iterable[Span]) -> Type:
    letters: Counter[Type] = Counter()
    for span in spans:
        letters[span.type] += len(span.text)
    return letters.most_common(1)[0][0]


def bands(spans: Iterable[Span]) -> list[list[Span]]:
    """Returns them from the top, cut wherever a level line would touch none."""
    found: list[list[Span]] = []
    bottom = 0.0
    for span in sorted(spans, key=lambda each: each.rect.top):
        if not found or span.rect.top > bottom:
            found.append([])
            bottom = span.rect.bottom
        found[-1].append(span)
        bottom = max(bottom, span.rect.bottom)
    return found


def rect_of(spans: Iterable[Span]) -> Rect:
    return around(span.rect for span in spans)


def side_by_side(row: Iterable[Span]) -> list[Span]:
    """Returns the spans of one line from the left, joined where no wide gap parts them."""
    joined: list[Span] = []
    for span in sorted(row, key=lambda each: each.rect.left):
        last = joined[-1] if joined else None
        if not last or span.rect.left - last.rect.right >= GAP * min(span.type.size, last.type.size):
            joined.append(span)
        elif (
            span.text != last.text or span.rect.left - last.rect.left > 0.1 * span.type.size
        ):  # else a shadow
            joined[-1] = as_one(last, span)
    return joined


def as_one(span: Span, following: Span) -> Span:
    space = (space_after(span),) * (abs(following.rect.left - span.rect.right) > 0.15 * following.type.size)
    longer = max(span, following, key=lambda each: len(each.text))
    return replace(
        longer, runs=tidy_runs((*span.runs, *space, *following.runs)), rect=rect_of((span, following))
    )


def space_after(span: Span) -> Run:
    return between(span.runs[-1], span.runs[-1])


def between(run: Run, following: Run, space: str = " ") -> Run:
    """The space between two styles goes with neither bold nor italics."""
    return Run(space, run.bold and following.bold, run.italic and following.italic, ink=run.ink)
