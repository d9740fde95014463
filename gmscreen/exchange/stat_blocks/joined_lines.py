"""The lines of a passage as one text, and what its line breaks mean."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from gmscreen.exchange.stat_blocks.lines import StatLine

FILLER = " \n·•,;:/-–—"
# A full stop, but not that of “M. Dupont”; or a dot between two things.
SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])[.!?…][»”\"]? (?!(?!d[0-9])[a-zà-ÿ(»])| ?[·•] ?")
_UNFINISHED = re.compile(r"(?:[,(&+/×'’]|[0-9]-|\b(?:et|ou|de|du|des|à|en|and|or|of|with|the))$")
_GOES_ON = re.compile(r"[(+×/&,]|[-−][0-9]|[0-9]*[dD][0-9]|[0-9]+(?:$|[,.;)/]| ·)")
# A page's number after a bracket, a numbered title after a figure, and the header of a random table.
_BEGINS_ANEW = re.compile(
    r"\)\n[0-9]+$|[0-9)]\n[0-9]{1,2}[.)] [A-ZÀ-Ý]|.\n[0-9]*[dD][0-9]+ [A-ZÀ-Ý][^\W\d]+$"
)
_BRACKETS = re.compile(r"\((?:[^()\n]|\n(?!\n)|\([^()]{0,200}\)){1,400}+\)")
_TITLE = re.compile(r"(?:[0-9]{1,2}[.)] )?[A-ZÀ-Ý][^.!?…]{0,50}[\w)]|[0-9]+")


class JoinedLines:
    def __init__(self, lines: Sequence[StatLine]) -> None:
        self._lines: list[StatLine] = []
        for line in lines:  # one empty line parts paragraphs, and a heading begins one
            after_text = bool(self._lines and self._lines[-1].text)
            if line.heading and after_text:
                self._lines.append(StatLine(line.first, line.first, ""))
            if line.text or after_text:
                self._lines.append(line)
        self.text = "\n".join(line.text for line in self._lines)
        self._starts = [0, *accumulate(len(line.text) + 1 for line in self._lines)]
        self._brackets = [found.span() for found in _BRACKETS.finditer(self.text)]

    def bold_spans(self) -> set[tuple[int, int]]:
        lines = zip(self._starts, self._lines, strict=False)
        found = (
            (start, line.text.find(words), len(words.rstrip(".")))
            for start, line in lines
            for words in line.bold
        )
        return {(start + place, start + place + length) for start, place, length in found if place >= 0}

    def bracket_end(self, place: int) -> int | None:
        """Returns the place of the bracket that closes around that place, if one does."""
        index = bisect_right(self._brackets, (place, 0)) - 1
        return self._brackets[index][1] - 1 if index >= 0 and place < self._brackets[index][1] else None

    def is_a_title(self, place: int) -> bool:
        """Whether the line there is a few words that end no sentence, and are no part of those around them."""
        index = self._index(place)
        text = self._lines[index].text
        below = self._lines[index + 1].text if index + 1 < len(self._lines) else ""
        return bool(_TITLE.fullmatch(text)) and not (below and is_wrapped(text, below))

    def _index(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def line_at(self, place: int) -> StatLine:
        return self._lines[self._index(place)]

    def begins_line(self, place: int) -> bool:
        start = self._starts[self._index(place)]
        return place - start < 3 and not self.text[start:place].strip(FILLER)

    def begins_paragraph(self, place: int) -> bool:
        index = self._index(place)
        return self.begins_line(place) and not (index and self._lines[index - 1].text)

    def spans(self, start: int, end: int) -> Iterator[tuple[int, int, StatLine]]:
        """Yields the part of each line that lies between two places."""
        for index in range(self._index(start), min(self._index(end) + 1, len(self._lines))):
            yield max(start, self._starts[index]), min(end, self._starts[index + 1] - 1), self._lines[index]


def has_open_bracket(line: str) -> bool:
    return line.rfind("(") > line.rfind(")")


def must_go_on(line: str, following: str) -> bool:
    """Whether the break between two lines only wraps the text, leaving aside a small first letter."""
    if has_open_bracket(line) or _UNFINISHED.search(line[-8:]):
        return True
    return bool(_GOES_ON.match(following)) and not _BEGINS_ANEW.match(f"{line[-1:]}\n{following}")


def is_wrapped(line: str, following: str) -> bool:
    is_small = following[0].islower() and not _GOES_ON.match(following)
    return is_small or must_go_on(line, following)
