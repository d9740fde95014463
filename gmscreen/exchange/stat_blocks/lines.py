"""The words of each line of a document, with those that a line break cut put together."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from gmscreen.cells import without_invisible
from gmscreen.documents.blocks import Grid, Runs, text_of
from gmscreen.documents.source_lines import DATA_LABEL, PRIVATE, QUOTATION, SourceLine
from gmscreen.play import scenes

UNBREAKABLE_HYPHEN = "\u2011"
# Private characters, which stand for a text set aside.
_SET_ASIDE, _FIRST_DIGIT = "\ue000", 0xE010
_TO_PRIVATE = {ord(str(digit)): _FIRST_DIGIT + digit for digit in range(10)}
_FROM_PRIVATE = {private: digit for digit, private in _TO_PRIVATE.items()}
STAND_IN = re.compile(f"{_SET_ASIDE}[\ue010-\ue019]+")

_VERBATIM = re.compile(
    rf"(?P<lead>(?::|\A)\s*+)(?P<quoted>{QUOTATION})|<!--\s*+{DATA_LABEL}(?P<data>[\w+/=\s]*+)-->|{PRIVATE}"
)
_CUT_WORD = re.compile(r"(?P<joined>-?)(?<![^\W\d])(?P<head>[^\W\d]++)(?P<hyphen>[-\u00ad\u2010])$")
_REST_OF_WORD = re.compile(r"[^\W\d]++-?")
# First halves that keep their hyphen: “coupe-bourse”, “two-handed”.
_COMPOUND = re.compile(
    "porte|coupe|garde|demi|sang|casse|brise|tire|lance|passe|sous|arrière|bâton|loup|hommes?|grand|savoir"
    "|two|one|half|well|war|self|non"
)
_BULLET = re.compile(r"[–—] |[•▪◦●‣]")
# The star of a footnote, but not that of “d6*2”; a blank to fill in; a soft hyphen.
_ORNAMENT = re.compile(r" ?\(\*{1,3}\)|(?<![0-9BMHL)])\*|\*(?![0-9])|(?<!\w)_++|(?<!_)_++(?!\w)|\u00ad")
_LEADERS = re.compile(r"\.{4,}|…{2,}")
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_SPACES = re.compile(r"[^\S\n\t]+")
_MOST_BOLD = 20  # phrases in a line


class StatLine(NamedTuple):
    first: int  # in the source, from 1
    last: int
    text: str
    heading: int = 0  # its level
    bullet: bool = False
    bold: tuple[str, ...] = ()
    cells: tuple[str, ...] | None = None  # of a table's row
    quoted: bool = False
    in_a_list: bool = False  # it has a bullet, or goes on from a line that has
    in_a_scene: bool = False  # a heading that stands in the middle of a scene's prose


class StatText:
    """A value between “ and ” is set aside, so that nothing in it is taken for a label."""

    def __init__(self, source: Iterable[SourceLine]) -> None:
        self._aside: list[str] = []
        self._expects_value = False  # after a colon, or where bold begins or ends
        self.lines = list(_with_lists(map(_finished, _with_words_whole(self._with_gaps(source)))))
        for place in _insets(self.lines):
            self.lines[place] = self.lines[place]._replace(in_a_scene=True)

    def restored(self, text: str) -> str:
        """Returns the text with what was set aside put back."""
        return STAND_IN.sub(lambda found: self._aside[int(found[0][1:].translate(_FROM_PRIVATE))], text)

    def passage(self, first: int, last: int) -> str:
        """Returns the words of those lines, leaving out any table."""
        start = bisect_left(self.lines, first, key=lambda line: line.first)
        lines = takewhile(lambda line: line.first <= last, islice(self.lines, start, None))
        return self.restored(" ".join(line.text for line in lines if line.cells is None))

    def value(self, text: str) -> str:
        """Returns the text restored, and without its quotation marks if they hold the whole of it."""
        whole = self.restored(text)
        if STAND_IN.fullmatch(text) and whole.startswith("“"):
            return re.sub(r"\\([\\“”])", r"\1", whole[1:-1])
        return whole

    def _with_gaps(self, source: Iterable[SourceLine]) -> Iterator[StatLine]:
        reached = 0
        for line in source:
            if line.first > reached + 1:
                yield StatLine(reached + 1, line.first - 1, "")
            yield self._line(line)
            reached = line.last

    def _line(self, line: SourceLine) -> StatLine:
        (first, last, block), bold = line, list[str]()
        if isinstance(block, Grid):
            cells = tuple(" ".join(_bare(self._words(cell, bold)).split()) for cell in block.rows[0])
            return StatLine(first, last, " | ".join(cells), bold=tuple(bold), cells=cells)
        text, is_bullet = self._words(block.runs, bold), bool(block.indent)
        if block.heading:
            return StatLine(first, last, text, block.heading, bold=tuple(bold), quoted=block.quoted)
        if is_bullet and block.number is not None:
            text, is_bullet = f"{block.number}. {text}", False
        elif not is_bullet and (typed := _BULLET.match(text)):
            text, is_bullet = text[typed.end() :], True
        return StatLine(first, last, text, 0, is_bullet, tuple(bold), quoted=block.quoted)

    def _words(self, runs: Runs, bold: list[str]) -> str:
        """Leaves out what the author hid or struck. Adds the phrases in bold to `bold`."""
        phrases = []
        standing = (run for run in runs if not (run.private or run.struck))
        for is_bold, same in groupby(standing, lambda run: run.bold):
            self._expects_value |= is_bold
            phrase = _VERBATIM.sub(self._set_aside, without_invisible(text_of(tuple(same))))
            phrases.append(_LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), phrase))
            if phrase.strip():
                self._expects_value = is_bold or phrase.rstrip().endswith(":")
                bold += [" ".join(_bare(phrases[-1]).split())] * (is_bold and len(bold) < _MOST_BOLD)
        return _SPACES.sub(" ", "".join(phrases).replace("\n", " · ")).strip(" ")

    def _set_aside(self, found: re.Match[str]) -> str:
        if found["data"] is not None:
            lead, kept = f" · {DATA_LABEL}: ", found["data"]
        elif not found["quoted"]:
            return "•"
        elif self._expects_value or ":" in found["lead"]:
            lead, kept = found["lead"], found["quoted"]
        else:  # someone speaks
            return re.sub(PRIVATE, "•", found[0])
        self._aside.append(kept)
        return lead + _SET_ASIDE + str(len(self._aside) - 1).translate(_TO_PRIVATE)


def unwrapped(text: str) -> str:
    """Returns the text on one line."""
    return " ".join(re.sub(r"(?<=\w)-\n(?=\w)", "-", text).split())


def quoted(text: str) -> str:
    """Puts the text between “ and ”, escaped so that `StatText.value` gives it back unchanged."""
    return "“" + re.sub(r"([\\“”])", r"\\\1", text) + "”"


def _with_words_whole(lines: Iterable[StatLine]) -> Iterator[list[StatLine]]:
    """Gathers the lines between which a word was cut."""
    parts: list[StatLine] = []
    for line in lines:
        if parts and (mended := _up_to_the_cut(parts[-1], line)) is not None:
            parts[-1] = parts[-1]._replace(text=mended)
        elif parts:
            yield parts
            parts = []
        parts.append(line)
    if parts:
        yield parts


def _up_to_the_cut(above: StatLine, line: StatLine) -> str | None:
    """The upper line, with a hyphen only if its last word is a compound. None if no word was cut."""
    is_new = line.heading or line.bullet or line.text.startswith(line.bold[:1])
    if is_new or line.cells or above.cells or not above.text.endswith(("-", "\u00ad", "\u2010")):
        return None
    cut, rest = _CUT_WORD.search(above.text), _REST_OF_WORD.match(line.text)
    if not cut or not rest:
        return None
    head, tail = cut["head"], rest[0]
    is_compound = (
        _COMPOUND.fullmatch(head.lower()) or tail.endswith("-") or (tail[0].isupper() and not head.isupper())
    )
    return above.text[:-1] + ("-" if cut["joined"] or (is_compound and cut["hyphen"] != "\u00ad") else "")


def _with_lists(lines: Iterable[StatLine]) -> Iterator[StatLine]:
    in_a_list = False
    for line in lines:
        in_a_list = line.bullet or (in_a_list and bool(line.text) and not line.heading)
        yield line._replace(in_a_list=True) if in_a_list else line


def _insets(lines: list[StatLine]) -> Iterator[int]:
    """The place of each heading that is the only one under a scene's prose. The document's title is no scene."""
    places = [n for n, line in enumerate(lines) if line.heading]
    for above, place, below in zip(places, places[1:], [*places[2:], None], strict=False):
        scene = lines[above]
        is_alone = below is None or lines[below].heading <= scene.heading
        if 1 < scene.heading < lines[place].heading and is_alone:
            has_prose = any(line.text.endswith((".", "!", "?", "…")) for line in lines[above + 1 : place])
            if has_prose and not scenes.is_an_appendix(scene.text.partition(" (")[0]):
                yield place


def _finished(parts: list[StatLine]) -> StatLine:
    bold = tuple(phrase for part in parts for phrase in part.bold)
    text = _bare("".join(part.text for part in parts))
    return parts[0]._replace(last=parts[-1].last, text=text, bold=bold[:_MOST_BOLD])


def _bare(text: str) -> str:
    return _LEADERS.sub(" ", _ORNAMENT.sub("", text)).replace(UNBREAKABLE_HYPHEN, "-").strip(" ")
