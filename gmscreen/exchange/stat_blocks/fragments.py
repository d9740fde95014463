"""A passage as a row of fragments: each label with its value, and the sentences that have no label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Literal

from gmscreen.exchange.game_format import StatLabel
from gmscreen.exchange.stat_blocks import label_search, label_values
from gmscreen.exchange.stat_blocks.joined_lines import (
    FILLER,
    SENTENCE_END,
    JoinedLines,
    has_open_bracket,
    is_wrapped,
)
from gmscreen.exchange.stat_blocks.lines import STAND_IN, StatLine
from gmscreen.exchange.stat_blocks.vocabulary import StatVocabulary
from gmscreen.progress import Progress, unwatched

_NUMBERING = re.compile(r"[0-9]{1,2}\. ")
_FULL_LINE = 40  # characters


@dataclass
class Fragment:
    text: str
    line: StatLine  # where it starts
    last: int  # the number of the line where it ends
    opens: Literal["paragraph", "line", ""]
    label: StatLabel | None = None
    words: str = ""  # the label as written
    aside: str = ""
    in_brackets: bool = False
    is_a_title: bool = False  # by its shape alone

    @property
    def key(self) -> str:
        return self.label.key if self.label else ""

    @property
    def is_number(self) -> bool:
        return self.label is not None and self.label.shape == "number"


def of(lines: Sequence[StatLine], words: StatVocabulary, progress: Progress = unwatched) -> list[Fragment]:
    joined = JoinedLines(lines)
    found = label_search.find(joined.text, words, progress, joined.bold_spans())
    fragments = list(_sentences(joined, 0, found[0].start if found else len(joined.text)))
    for mark, following in zip_longest(found, found[1:]):
        progress(mark.start, len(joined.text))
        text, end = mark.value, mark.end
        if mark.label.shape not in ("number", "heading"):
            text, end = label_values.after(mark, following, joined)
        fragment = _fragment(joined, text, mark.start, end)
        fragment.label, fragment.words, fragment.aside = mark.label, mark.words, mark.aside
        fragments += [
            fragment,
            *_sentences(joined, end, max(end, following.start if following else len(joined.text))),
        ]
    return fragments


def _fragment(joined: JoinedLines, text: str, start: int, end: int) -> Fragment:
    fragment = Fragment(text, joined.line_at(start), joined.line_at(max(start, end - 1)).last, "")
    fragment.in_brackets = joined.bracket_end(start) is not None
    is_whole = text in (fragment.line.text, _NUMBERING.sub("", fragment.line.text[:100], count=1))
    fragment.is_a_title = is_whole and joined.is_a_title(start)
    if joined.begins_line(start):
        fragment.opens = "paragraph" if joined.begins_paragraph(start) else "line"
    return fragment


def _sentences(joined: JoinedLines, start: int, end: int) -> Iterator[Fragment]:
    for first, last in _unwrapped(joined, start, end):
        text = joined.text[first:last].replace("\n", " ")
        closing, ends = joined.bracket_end(first), (found.end() for found in SENTENCE_END.finditer(text))
        stops = {stop for stop in ends if joined.bracket_end(first + stop) in (None, closing)}
        if closing is not None and closing < last:
            stops.add(closing - first)
        for left, right in pairwise((0, *sorted(stops), len(text))):
            sentence = text[left:right].lstrip(FILLER + ".)")
            if _NUMBERING.fullmatch(sentence):
                continue
            if any(map(str.isalnum, sentence)) or STAND_IN.search(sentence):
                yield _fragment(
                    joined, sentence.rstrip(" ·•,;/-–—"), first + right - len(sentence), first + right
                )


def _unwrapped(joined: JoinedLines, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where each line would begin and end, had it not been wrapped."""
    begun, reached, previous, above = start, start, "", None
    for first, last, line in joined.spans(start, end):
        text = joined.text[first:last]
        is_held = above and joined.bracket_end(first) is not None
        if not above or line.bullet or not (is_held or _wraps(above, previous, text)):
            yield begun, reached
            begun = first
        reached, previous, above = last, text, line
    yield begun, reached


def _wraps(above: StatLine, previous: str, text: str) -> bool:
    if not text or not previous.strip(FILLER):
        return False
    was_cut_short = len(text) > max(_FULL_LINE, 2 * len(previous))
    if above.heading or previous in above.bold or was_cut_short:
        return has_open_bracket(previous) or text[0] == "("
    return is_wrapped(previous, text)
