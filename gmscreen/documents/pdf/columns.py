"""The columns of a page in the order of reading. The page is cut at its longest gutter, and each part again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from gmscreen.documents.pdf.marks import GAP, Box, Span, bands, main_type, rect_of

_NARROWEST = 8  # ems. What is narrower is a column of a table
_LONGEST_CELL = 8  # lines
_DEEPEST, _MOST_EDGES = 10, 16
Rows = Sequence[Sequence[Span]]


class _Cut(NamedTuple):
    above: list[Span]
    left: list[Span]
    right: list[Span]
    below: list[Span]


def of(spans: list[Span], page: int, depth: int = _DEEPEST) -> Iterator[list[Span]]:
    cuts = _cuts(spans) if spans and depth else ()
    if cut := max(cuts, key=lambda each: rect_of(each.left + each.right).height, default=None):
        _mark_sidebar(cut.left, cut.right, page)
        _mark_sidebar(cut.right, cut.left, page)
        for part in cut:
            yield from of(part, page, depth - 1)
    elif spans:
        yield spans


def _cuts(spans: list[Span]) -> Iterator[_Cut]:
    """A gutter lies just left of where lines begin."""
    rows, em, start = bands(spans), main_type(spans).size, rect_of(spans).left
    edges = Counter(int(span.rect.left) for span in spans if span.rect.left > start + _NARROWEST * em / 2)
    for edge, _lines in edges.most_common(_MOST_EDGES):
        is_clear = [
            all(s.rect.right <= edge + 1 - GAP * em or s.rect.left >= edge for s in row) for row in rows
        ]
        for clear, places in groupby(range(len(rows)), is_clear.__getitem__):
            first, *others = places
            if clear:
                end = first + _length(rows[first : first + len(others) + 2], len(others) + 1, edge, em)
                inside = _spans(rows[first:end])
                left, right = ([s for s in inside if (s.rect.left < edge) == side] for side in (True, False))
                if _are_columns(left, right, em):
                    yield _Cut(_spans(rows[:first]), left, right, _spans(rows[end:]))


def _spans(rows: Rows) -> list[Span]:
    return [span for row in rows for span in row]


def _length(rows: Rows, clear: int, edge: float, em: float) -> int:
    """How many of the `clear` first rows are in the columns. A short heading under both is not."""
    on_the_right = [n for n, row in enumerate(rows[:clear]) if any(s.rect.left >= edge for s in row)]
    if not on_the_right:
        return clear
    for place in range(on_the_right[0] + 1, on_the_right[-1]):
        if place not in on_the_right and rows[place][0].type.size > 1.15 * em:
            drawn = [span.order for span in _spans(rows[:place]) if span.rect.left >= edge]
            if len(drawn) > 1 and max(drawn) < min(span.order for span in _spans(rows[place:clear])):
                return place
    if clear == len(rows):
        return clear
    ends = range(on_the_right[-1] + 1, clear + 1)
    return max(ends, key=lambda n: (round(rect_of(rows[n]).top - rect_of(rows[n - 1]).bottom), n))


def _are_columns(left: list[Span], right: list[Span], em: float) -> bool:
    if len(left) < 2 or (len(bands(right)) < 2 and not any(span.text.count(" ") > 2 for span in right)):
        return False
    one, other = rect_of(left), rect_of(right)
    is_short = min(len(left), len(right)) < 4
    if is_short and other.left - one.right < 1.2 * em:
        return False
    drawn = sorted((*left, *right), key=lambda span: span.order)
    turns = [list(turn) for _side, turn in groupby(drawn, lambda span: span.rect.left < other.left)]
    crossings = [(turn, over[0]) for turn, over in pairwise(turns) if turn[0].rect.left < other.left]
    are_wide = min(one.width, other.width) >= _NARROWEST * em
    if len(crossings) < 2:
        return are_wide or ((_is_prose(left) or _is_prose(right)) and not _is_keyed(left, right))
    # A table is drawn row by row. So are some columns, but then their lines begin in mid-sentence.
    rows = sum(
        len(turn) <= _LONGEST_CELL
        and min(abs(span.baseline - cell.baseline) for span in (turn[0], turn[-1])) < 1.3 * em
        and not cell.text[0].islower()
        for turn, cell in crossings
    )
    return are_wide and rows < 0.7 * len(crossings) and not _is_keyed(left, right)


def _is_prose(spans: list[Span]) -> bool:
    return sum(span.text[0].islower() and len(span.text.split()) > 4 for span in spans) > max(
        1, len(spans) / 4
    )


def _is_keyed(left: list[Span], right: list[Span]) -> bool:
    """Whether the left side begins with a table's column of numbers, and the right side has none of its own."""
    keys = [sum(span.text[0].isdigit() and len(span.text) < 7 for span in side) for side in (left, right)]
    return keys[0] > max(1, len(left) / 6) and not keys[1]


def _mark_sidebar(side: list[Span], other: list[Span], page: int) -> None:
    """A narrower column in smaller type stands beside the story, as a box does."""
    rect, widest = rect_of(side), max(span.rect.width for span in other)
    if rect.width < 0.7 * widest and main_type(side).size < 0.95 * main_type(other).size:
        box = Box("sidebar", page, rect)
        for span in side:
            span.box = span.box or box
