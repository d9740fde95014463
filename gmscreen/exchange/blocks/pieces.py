"""A passage as a row of pieces: each label with its value, and the sentences that have no label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Literal

from gmscreen.campaign.prep import Label
from gmscreen.exchange.blocks import marks, values
from gmscreen.exchange.blocks.lines import STAND_IN, Line
from gmscreen.exchange.blocks.page import FILLER, SENTENCE_END, Page, has_open_bracket, must_go_on
from gmscreen.exchange.blocks.vocabulary import Vocabulary
from gmscreen.progress import Progress, unwatched

_NUMBERING = re.compile(r"[0-9]{1,2}\. ")
_FULL_LINE = 40  # characters


@dataclass
class Piece:
    text: str
    line: Line  # where it starts
    last: int  # the number of the line where it ends
    opens: Literal["paragraph", "line", ""]
    label: Label | None = None
    words: str = ""  # the label as written
    aside: str = ""

    @property
    def key(self) -> str:
        return self.label.key if self.label else ""

    @property
    def is_number(self) -> bool:
        return self.label is not None and self.label.shape == "number"


def of(lines: Sequence[Line], words: Vocabulary, progress: Progress = unwatched) -> list[Piece]:
    page = Page(lines)
    found = marks.find(page.text, words, progress)
    pieces = list(_sentences(page, 0, found[0].start if found else len(page.text)))
    for mark, following in zip_longest(found, found[1:]):
        progress(mark.start, len(page.text))
        text, end = mark.value, mark.end
        if mark.label.shape not in ("number", "heading"):
            text, end = values.after(mark, following, page)
        piece = _piece(page, text, mark.start, end)
        piece.label, piece.words, piece.aside = mark.label, mark.words, mark.aside
        pieces += [piece, *_sentences(page, end, max(end, following.start if following else len(page.text)))]
    return pieces


def _piece(page: Page, text: str, start: int, end: int) -> Piece:
    piece = Piece(text, page.line_at(start), page.line_at(max(start, end - 1)).last, "")
    if page.begins_line(start):
        piece.opens = "paragraph" if page.begins_paragraph(start) else "line"
    return piece


def _sentences(page: Page, start: int, end: int) -> Iterator[Piece]:
    for first, last in _unwrapped(page, start, end):
        text = page.text[first:last].replace("\n", " ")
        for left, right in pairwise((0, *(found.end() for found in SENTENCE_END.finditer(text)), len(text))):
            sentence = text[left:right].lstrip(FILLER + ".)")
            if _NUMBERING.fullmatch(sentence):
                continue
            if any(map(str.isalnum, sentence)) or STAND_IN.search(sentence):
                yield _piece(page, sentence.rstrip(" ·•,;/-–—"), first + right - len(sentence), first + right)


def _unwrapped(page: Page, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where each line would begin and end, had it not been wrapped."""
    begun, reached, previous, above = start, start, "", None
    for first, last, line in page.spans(start, end):
        text = page.text[first:last]
        if not above or line.bullet or not _wraps(above, previous, text):
            yield begun, reached
            begun = first
        reached, previous, above = last, text, line
    yield begun, reached


def _wraps(above: Line, previous: str, text: str) -> bool:
    if not text or not previous.strip(FILLER):
        return False
    was_cut_short = len(text) > max(_FULL_LINE, 2 * len(previous))
    if above.heading or previous in above.bold or was_cut_short:
        return has_open_bracket(previous) or text[0] == "("
    return text[0].islower() or must_go_on(previous, text)
