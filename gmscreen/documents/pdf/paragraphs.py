"""Lines into paragraphs, within a column and from one to the next."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from gmscreen.documents import wrapping
from gmscreen.documents.blocks import Run, Runs, text_of, tidy_runs
from gmscreen.documents.pdf import hyphens
from gmscreen.documents.pdf.lines import BULLET, Line
from gmscreen.documents.pdf.marks import Box, Picture, Type
from gmscreen.documents.pdf.tables import Table

_LABEL = re.compile(r"\w[\w’'-]*(?: [\w’'-]+){0,2}\s?:")
_STOP = re.compile(r"[.!?…][\s»”\"’')\]]*$")
_NEAR = 6  # lines that show where the right margin is
_LONGEST_ASIDE = 40  # blocks that may come between the two halves of a paragraph
Joint = Literal["wrap", "line", "paragraph"]


@dataclass
class Text:
    """A paragraph or a heading."""

    lines: list[list[Line]]  # as its author ended them, each as the page wraps it
    box: Box | None
    is_full: bool = False  # its last line reaches the margin
    level: int = 0
    runs: Runs = field(default=(), init=False)  # once it is whole

    @property
    def first(self) -> Line:
        return self.lines[0][0]

    @property
    def last(self) -> Line:
        return self.lines[-1][-1]

    @property
    def text(self) -> str:
        return text_of(self.runs)


Item = Text | Table | Picture
Column = Sequence[Line | Table | Picture]


def of(columns: Sequence[Column], body: Type) -> list[Item]:
    leadings = _leadings([each for each in column if isinstance(each, Line)] for column in columns)
    items: list[Item] = []
    for column in columns:
        for place, item in enumerate(_of_column(column, leadings, body)):
            last = items[-1] if items else None
            if isinstance(item, Table) and isinstance(last, Table) and last.take_rest(item):
                continue
            if isinstance(item, Text) and not place and isinstance(last, Text):
                item.box = last.box if _is_same_box(last, item) else item.box
            elif isinstance(item, Text) and isinstance(last, Text) and item.first.box == last.last.box:
                item.box = last.box
            if isinstance(item, Text) and (begun := _begun(item, items, not place, body)):
                begun.lines[-1:] = [begun.lines[-1] + item.lines[0], *item.lines[1:]]
                begun.is_full = item.is_full
            else:
                items.append(item)
    for text in (each for each in items if isinstance(each, Text)):
        lines = (hyphens.joined(line.runs for line in wrapped) for wrapped in text.lines)
        text.runs = tidy_runs(
            run
            for line in lines
            for run in (Run("\n", italic=text.first.type.italic, ink=line[0].ink), *line)
        )
    return items


def _leadings(columns: Iterable[list[Line]]) -> dict[float, float]:
    """Returns the usual step between lines for each size, taken where a sentence plainly runs on."""
    steps: dict[float, Counter[float]] = defaultdict(Counter)
    for above, line in (pair for column in columns for pair in pairwise(column)):
        if line.text[0].islower() and above.type.size == line.type.size:
            steps[line.type.size][round(line.baseline - above.baseline, 1)] += 1
    return {size: min(counts.most_common(1)[0][0], 2.4 * size) for size, counts in steps.items()}


def _of_column(column: Column, leadings: dict[float, float], body: Type) -> Iterator[Item]:
    text: Text | None = None
    for place, line in enumerate(column):
        if not isinstance(line, Line):
            yield from filter(None, (text, line))
            text = None
            continue
        joint = _joint(text, line, leadings, body) if text else "paragraph"
        if text is None or joint == "paragraph":
            yield from filter(None, [text])
            text = Text([[line]], line.box)
        elif joint == "line":
            text.lines.append([line])
        else:
            text.lines[-1].append(line)
        text.is_full = _is_full(
            line, column[max(0, place - _NEAR) : place + _NEAR], column[place + 1 : place + 2]
        )
    yield from filter(None, [text])


def _is_full(line: Line, near: Column, following: Column) -> bool:
    """Whether the next word would not have fitted on it."""
    alike = (each for each in near if isinstance(each, Line) and each.box == line.box)
    margin = max(each.rect.right for each in alike if each.type.italic == line.type.italic)
    room = line.box.rect if line.box else line.column
    if room.right - margin > 0.2 * room.width:  # every line here is short
        margin = room.right
    word = 3 * line.type.size
    if following and isinstance(below := following[0], Line):
        word = below.rect.width * (len(below.text.split(" ")[0]) + 2) / len(below.text)
    return line.rect.right + word > margin


def _joint(text: Text, line: Line, leadings: dict[float, float], body: Type) -> Joint:
    above, em = text.last, line.type.size
    step, is_large = line.baseline - above.baseline, em > 1.15 * body.size
    runs_on = _runs_on(above, line)
    if above.box != line.box or not _is_same_type(above, line, runs_on):
        return "paragraph"
    if BULLET.match(line.text) and not (
        text.is_full and line.text[0].isdigit() and _wraps_a_number(text, line)
    ):
        return "paragraph"
    if is_large and step < 2 * em and em not in leadings:  # a heading on two lines
        is_close = step < 1.6 * em and (text.is_full or _are_centred(above, line))
        return "wrap" if runs_on or is_close else "paragraph"
    if step > leadings.get(em, 1.25 * em) + 0.22 * em:
        return "paragraph"
    if runs_on:
        return "wrap"
    shift = (line.rect.left - above.rect.left) / em
    is_hanging = len(text.lines[-1]) == 1 and text.is_full and BULLET.match(above.text)
    if _STOP.search(above.text) and (
        not text.is_full or (shift > 0.6 and not is_hanging) or _has_bold_label(line)
    ):
        return "paragraph"
    if (BULLET.match(text.first.text) and shift < -0.6) or (
        above.type.italic != line.type.italic and not text.is_full
    ):
        return "paragraph"
    is_an_entry = _LABEL.match(line.text) or _has_bold_label(line) or wrapping.is_figures(above.text)
    is_an_entry = is_an_entry or (len(text.lines) > 2 and not _STOP.search(above.text))  # as those above it
    return "wrap" if text.is_full and not (is_an_entry and line.text[0].isalpha()) else "line"


def _wraps_a_number(text: Text, line: Line) -> bool:
    """“…go to”, then “3.”"""
    return (
        not _STOP.search(text.last.text) and text.last.text[-1] != ":" and not BULLET.match(text.first.text)
    )


def _runs_on(above: Line, line: Line) -> bool:
    is_cut = above.text[-1] in ",(" or wrapping.is_cut_short(above.text) or re.search(r"\w-$", above.text)
    return bool(
        is_cut or (line.text[0].islower() and not (_STOP.search(above.text) or _has_bold_label(line)))
    )


def _is_same_type(above: Line, line: Line, runs_on: bool) -> bool:
    """In mid-sentence, a line may happen to be all in bold or in italics."""
    one, other = above.type, line.type
    if runs_on:
        return abs(one.size - other.size) < 0.2 * other.size
    is_a_title = one.bold != other.bold and (one.bold or not above.runs[-1].bold)
    is_restyled = one.italic != other.italic and (_STOP.search(above.text) or above.text[-1] == ":")
    is_other_font = one[1:3] != other[1:3] and len(above.runs) == len(line.runs) == 1
    return abs(one.size - other.size) < 0.06 * other.size and not (is_a_title or is_restyled or is_other_font)


def _are_centred(above: Line, line: Line) -> bool:
    return abs(above.rect.left + above.rect.right - line.rect.left - line.rect.right) < line.type.size


def _has_bold_label(line: Line) -> bool:
    first, rest = line.runs[0], text_of(line.runs[1:]).lstrip()
    return first.bold and bool(rest) and (first.text.rstrip()[-1:] in ":." or rest[0] in ":(")


def _is_same_box(last: Text, text: Text) -> bool:
    """A box that ends a column goes on in the next, unless that one has a title."""
    return bool(last.box and text.box and last.box.look == text.box.look and not text.first.type.bold)


def _begun(text: Text, items: Sequence[Item], heads_a_column: bool, body: Type) -> Text | None:
    """Returns the paragraph that it ends, from before a change of column, a picture or a box."""
    line = text.first
    if line.type.size > 1.15 * body.size or BULLET.match(line.text) or _has_bold_label(line):
        return None
    for distance, item in enumerate(reversed(items[-_LONGEST_ASIDE:])):
        if isinstance(item, Text) and item.box == text.box and item.last.type.size >= 0.94 * line.type.size:
            above = item.last
            is_interrupted = distance or heads_a_column
            if not (is_interrupted and _is_same_type(above, line, _runs_on(above, line))):
                return None
            is_flush = above.column.right - above.rect.right < 0.3 * line.type.size or above.type.italic
            is_indented = any(line.rect.left > each.rect.left + 1 for each in text.lines[0][1:2])
            is_open = (
                (is_flush and not distance)
                if wrapping.SENTENCE_END.search(above.text)
                else not _LABEL.match(line.text)
            )
            is_titled = distance and isinstance(items[-1], Text) and items[-1].last.type.bold
            goes_on = item.is_full and is_open and not (is_indented or above.type.bold or is_titled)
            return item if goes_on or _runs_on(above, line) else None
        if isinstance(item, Table) and not item.first.box:
            break
    return None
