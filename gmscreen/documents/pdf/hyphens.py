"""Joining lines, and telling a hyphen that cuts a word from one that belongs to it."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.documents.blocks import Run, Runs, text_of, tidy_runs
from gmscreen.documents.pdf.marks import between

_CUT = "\x02"  # stands for the hyphen at the end of a line, until the whole text is known
_CUT_WORD = re.compile(rf"(?<![^\W\d])([^\W\d]*+){_CUT}(?=([^\W\d]*))")
_WORD = re.compile(rf"[\w{_CUT}]+")
_COMPOUND = re.compile(r"\b(\w++)-(?=(\w+))")


def joined(lines: Iterable[Runs]) -> Runs:
    """Returns them as one line."""
    runs: list[Run] = []
    for line in filter(None, map(tidy_runs, lines)):
        end = text_of(tuple(runs[-2:]))[-2:]
        if end[:1].isalnum() and end[1:] == "-":
            is_in_a_word = end[0].isalpha() and line[0].text[0].isalpha()
            runs[-1] = replace(runs[-1], text=runs[-1].text[:-1] + (_CUT if is_in_a_word else "-"))
        elif runs:
            runs.append(between(runs[-1], line[0]))
        runs += line
    return tidy_runs(runs)


class Spelling:
    """The document is its own dictionary."""

    def __init__(self, texts: Iterable[str]) -> None:
        text = "\n".join(texts).lower()
        self._words, self._compounds = set(_WORD.findall(text)), set(_COMPOUND.findall(text))
        cut = _CUT_WORD.findall(text)
        # A word processor seldom cuts words, and then every such hyphen is the author's.
        whole = sum(head + tail in self._words for head, tail in cut)
        self._cuts_words = whole > sum(pair in self._compounds for pair in cut)
        self._never_cuts = not whole and len(self._words) > 100 * max(len(cut), 5)

    def mended(self, runs: Runs) -> Runs:
        return tidy_runs(replace(run, text=_CUT_WORD.sub(self._mend, run.text)) for run in runs)

    def _mend(self, found: re.Match[str]) -> str:
        head, tail = found[1].lower(), found[2].lower()
        if (head, tail) in self._compounds or (found[2][:1].isupper() and not found[1].isupper()):
            return found[1] + "-"
        if head + tail in self._words:
            return found[1]
        shortest = 4 if self._cuts_words else 2
        are_words = all(len(part) >= shortest and part in self._words for part in (head, tail))
        return found[1] + "-" * (are_words or self._never_cuts)
