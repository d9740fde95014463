"""Sentences that an author has set apart by their colour, inside a passage that may be read aloud."""

import re
from collections.abc import Sequence
from itertools import groupby

from gmscreen.documents.blocks import Run, as_private, is_all, text_of

_SENTENCE_END = re.compile(r"[.!?…][\s»”\")\]]*$")
_LEAST_WORDS = 3  # fewer are a name or a cry, coloured to stand out
_MOST_NUMBERS = 3  # more are a stat block


def with_asides(runs: Sequence[Run], inks: Sequence[str], is_boxed: bool) -> list[Run]:
    """`inks` has the colour of each run. Whole sentences in another than the first become the GM's notes."""
    shown = [(run, ink) for run, ink in zip(runs, inks, strict=True) if _has_words(run) and not run.private]
    is_a_passage = is_boxed or is_all(tuple(run for run, _ink in shown), "italic")
    if not (shown and is_a_passage) or len(re.findall("[0-9]+", text_of(tuple(runs)))) > _MOST_NUMBERS:
        return list(runs)
    marked: list[Run] = []
    for ink, same in groupby(zip(runs, inks, strict=True), lambda pair: pair[1]):
        stretch = tuple(run for run, _ink in same)
        words = text_of(stretch)
        is_whole = _SENTENCE_END.search(text_of(tuple(marked[-3:]))) and len(words.split()) >= _LEAST_WORDS
        marked += as_private(stretch, "note") if is_whole and ink != shown[0][1] else stretch
    return marked


def _has_words(run: Run) -> bool:
    return any(map(str.isalnum, run.text))
