"""A passage as a row of pieces: each label with its value, and the sentences that have no label."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, zip_longest
from typing import Literal

from gmscreen.campaign.prep import Label
from gmscreen.exchange.blocks import marks
from gmscreen.exchange.blocks.lines import STAND_IN, Line
from gmscreen.exchange.blocks.marks import Mark
from gmscreen.exchange.blocks.vocabulary import Vocabulary
from gmscreen.progress import Progress, unwatched

_LONGEST_ITEM = 70  # a line of a list; a longer one is prose
_WRAPPED = 25  # a shorter line was ended on purpose
_FILLER = " \n·•,;:/-–—"
_DICE = re.compile(r"(?<![^\W\d])[dD][0-9]")
_UNFINISHED = re.compile(r"(?:[,(&+/×'’]|[0-9]-|\b(?:et|ou|de|du|des|à|en|and|or|of|with|the))$")
_GOES_ON = re.compile(r"[(+×/&,]|[-−][0-9]|[0-9]*[dD][0-9]|[0-9]+(?:$|[,.;)/]| ·)")
# A full stop, but not that of “M. Dupont”.
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[A-Z][a-z])[.!?…][»”\"]? (?![a-zà-ÿ(»])| ?[·•] ?")
_QUOTED_VALUE = re.compile(rf"{STAND_IN.pattern}+(?! [a-z,(])")
_LEAD = re.compile(r"\s?(?:[-–—]+ )?")
# A label that we do not know. “Sword: d6” is an item.
_OTHER_LABEL = re.compile(
    r"(?:[·•;]| [-–—]) (?=[A-ZÀ-Ý][^\s:,(]*(?: [^\s:,(]+){0,3} ?: (?![-+]?[0-9]|[dD][0-9]))"
)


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
    page = _Page(lines)
    found = marks.find(page.text, words, progress)
    pieces = list(page.sentences(0, found[0].start if found else len(page.text)))
    for mark, following in zip_longest(found, found[1:]):
        progress(mark.start, len(page.text))
        limit = max(mark.end, following.start if following else len(page.text))
        text, end = mark.value, mark.end
        if mark.label.shape not in ("number", "heading"):
            text, end = page.value(mark, limit, following)
        piece = page.piece(text, mark.start, end)
        piece.label, piece.words, piece.aside = mark.label, mark.words, mark.aside
        pieces += [piece, *page.sentences(end, limit)]
    return pieces


def _goes_on(line: str, following: str) -> bool:
    """Whether a line break only wraps the text."""
    is_open = line.rfind("(") > line.rfind(")")
    return (
        is_open or following[0].islower() or bool(_UNFINISHED.search(line[-8:]) or _GOES_ON.match(following))
    )


def _is_prose(line: str) -> bool:
    """Whether a line is a sentence, and no part of a list."""
    if ":" in line or "(" in line or _DICE.search(line):
        return False
    commas = line.count(",")
    return (len(line) > _LONGEST_ITEM and commas < 3) or (
        line.endswith(".") and line.count(" ") > 3 + 2 * commas
    )


class _Page:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines: list[Line] = []
        for line in lines:
            after_text = bool(self._lines and self._lines[-1].text)
            if line.heading and after_text:
                self._lines.append(Line(line.first, line.first, ""))
            if line.text or after_text:
                self._lines.append(line)
        self.text = "\n".join(line.text for line in self._lines)
        self._starts = [0, *accumulate(len(line.text) + 1 for line in self._lines)]

    def _index(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def piece(self, text: str, start: int, end: int) -> Piece:
        index = self._index(start)
        opens: Literal["paragraph", "line", ""] = ""
        if start - self._starts[index] < 3 and not self.text[self._starts[index] : start].strip(_FILLER):
            opens = "line" if index and self._lines[index - 1].text else "paragraph"
        return Piece(text, self._lines[index], self._lines[self._index(max(start, end - 1))].last, opens)

    def _spans(self, start: int, end: int) -> Iterator[tuple[int, int, Line]]:
        """The part of each line that lies between two places."""
        for index in range(self._index(start), min(self._index(end) + 1, len(self._lines))):
            yield max(start, self._starts[index]), min(end, self._starts[index + 1] - 1), self._lines[index]

    def sentences(self, start: int, end: int) -> Iterator[Piece]:
        for first, last in self._unwrapped(start, end):
            text = self.text[first:last].replace("\n", " ")
            cuts = [0, *(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
            for left, right in pairwise(cuts):
                sentence = text[left:right].lstrip(_FILLER + ".)")
                if any(map(str.isalnum, sentence)) or STAND_IN.search(sentence):
                    yield self.piece(
                        sentence.rstrip(" ·•,;/-–—"), first + right - len(sentence), first + right
                    )

    def _unwrapped(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        begun, reached, previous, above = start, start, "", None
        for first, last, line in self._spans(start, end):
            text = self.text[first:last]
            if not (
                above
                and previous.strip(_FILLER)
                and text
                and not line.bullet
                and self._wraps(above, previous, text)
            ):
                yield begun, reached
                begun = first
            reached, previous, above = last, text, line
        yield begun, reached

    def _wraps(self, above: Line, previous: str, text: str) -> bool:
        is_title = (
            above.heading or previous in above.bold or (len(text) > 40 and 2 * len(previous) < len(text))
        )
        if is_title and previous.rfind("(") <= previous.rfind(")"):
            return text[0] == "("
        return _goes_on(previous, text)

    def value(self, mark: Mark, limit: int, following: Mark | None) -> tuple[str, int]:
        """What belongs to a label, with an item on each line, and where it ends."""
        lead = _LEAD.match(self.text, mark.end, limit)
        start = lead.end() if lead else mark.end
        if whole := _QUOTED_VALUE.match(self.text, start, limit):
            return whole[0], whole.end()
        is_between_lists = following is not None and following.label.shape not in ("number", "heading")
        region = self.text[start:limit].rstrip()
        if is_between_lists and region.endswith("·") and "\n\n" not in region:
            text, end = region.replace("\n", " "), start + len(region)
        else:
            start = mark.end if self.text[mark.end : start] == "\n" else start
            text, end = self._by_lines(start, limit, is_between_lists, mark.label.shape == "text")
        if mark.label.shape != "text":
            stops = (found.start() for found in _SENTENCE_END.finditer(text) if found[0][0] in ".!?…")
            other = _OTHER_LABEL.search(text)
            cut = min(next(stops, len(text)), other.start() if other else len(text))
            if "\n" not in text[cut:].strip():
                text, end = text[:cut], start + cut if cut < len(text) else end
            text = re.sub(r" ?[·•] ?", ", ", text.rstrip(_FILLER + "."))
        return re.sub(r"\n+", "\n", text).strip(" \n·•,;"), end

    def _by_lines(self, start: int, limit: int, is_between_lists: bool, is_text: bool) -> tuple[str, int]:
        """The value keeps its length, so that a place in it is a place in the page."""
        spans = self._spans(start, limit)
        _first, end, above = next(spans)
        previous = self.text[start:end]
        parts, is_column, blanks, is_airy = [previous], not previous.strip(), 0, False
        for first, last, line in spans:
            text = self.text[first:last]
            if not line.text:
                blanks += 1
                continue
            if (
                not text
                or line.heading
                or (last == limit and limit < len(self.text) and text.rstrip().endswith(":"))
            ):
                break
            is_first = not previous.strip()
            is_airy = is_airy or (is_first and blanks > 0 and is_between_lists)
            if blanks and not (is_first or is_airy or (line.bullet and above.bullet)):
                break
            wraps = not is_first and not blanks and not line.bullet and not previous.endswith(".")
            if wraps and _goes_on(previous, text) and not (is_column and self._is_item(previous, text)):
                joint = " "
            elif (is_column and (is_text or not _is_prose(text))) or (
                line.bullet and not above.bullet and ":" not in text
            ):
                joint, is_column = "\n", True
            elif (
                wraps
                and len(above.text) >= _WRAPPED
                and is_between_lists
                and not _is_prose(text)
                and ":" not in text
            ):
                joint = "\n" if re.search(r"[0-9)][BMHL]?$", previous) else " "
            else:
                break
            parts += [joint * (blanks + 1), text]
            end, previous, above, blanks = last, text, line, 0
        return "".join(parts), end

    def _is_item(self, previous: str, text: str) -> bool:
        """In a column, items may begin with a small letter."""
        is_whole = previous.rfind("(") <= previous.rfind(")") and not _UNFINISHED.search(previous[-8:])
        return (
            is_whole
            and text[0].islower()
            and not _DICE.match(text)
            and len(previous) < _WRAPPED
            and "," not in previous + text
        )
