"""Sentences that an author has set apart by their colour, inside a passage that may be read aloud."""

import re
from collections.abc import Sequence
from itertools import groupby

from gmscreen.documents.blocks import Run, Runs, as_private, text_of

_SENTENCE_END = re.compile(r"[.!?…][\s»”\")\]]*$")
_LEAST_WORDS = 3  # fewer are a name or a cry, coloured to stand out
_MOST_NUMBERS = 3  # more are a stat block


def with_asides(runs: Sequence[Run], inks: Sequence[str], is_boxed: bool) -> list[Run]:
    """`inks` has the colour of each run. Whole sentences in another than the first become the GM's notes."""
    passage = [(run, ink) for run, ink in zip(runs, inks, strict=True) if _is_read(run, is_boxed)]
    if not passage or sum(len(re.findall("[0-9]+", run.text)) for run, _ink in passage) > _MOST_NUMBERS:
        return list(runs)
    marked: list[Run] = []
    for ink, same in groupby(zip(runs, inks, strict=True), lambda pair: pair[1]):
        stretch = tuple(run for run, _ink in same)
        is_apart = ink != passage[0][1] and any(_is_read(run, is_boxed) for run in stretch)
        is_whole = is_apart and _is_whole(marked, stretch, runs[len(marked) + len(stretch) :])
        marked += as_private(stretch, "note") if is_whole else stretch
    return marked


def _is_whole(before: Sequence[Run], stretch: Runs, after: Sequence[Run]) -> bool:
    opening, words, following = (text_of(tuple(each)) for each in (before[-3:], stretch, after[:3]))
    ends = (
        _SENTENCE_END.search(words + following.lstrip()[:1])
        or _SENTENCE_END.search(words)
        or not following.strip()
    )
    return bool(_SENTENCE_END.search(opening) and ends) and len(words.split()) >= _LEAST_WORDS


def _is_read(run: Run, is_boxed: bool) -> bool:
    return (is_boxed or run.italic) and not run.private and any(map(str.isalnum, run.text))
