"""Sentences that an author has set apart by their colour."""

import colorsys
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from gmscreen.documents.blocks import (
    HUES,
    Block,
    Paragraph,
    Run,
    Runs,
    as_private,
    is_all,
    text_of,
    tidy_runs,
    with_runs,
)

_GREY = re.compile(
    r"#.*|black|white|\w*gr[ae]y|silver|windowtext|auto|none|initial|inherit|unset|currentcolor|var\(.*"
)
_LEAST_HUE = 48  # between the strongest and the weakest of red, green and blue
_SENTENCE_END = re.compile(r"[.!?…][\s»”\")\]]*$")
_LEAST_WORDS = 3  # fewer are a name or a cry, coloured to stand out
_A_TITLE = 5  # words
_MOST_NUMBERS = 3  # more are a stat block


@lru_cache
def of(colour: str) -> str:
    """Returns that CSS colour, or the empty string for every black, grey and white."""
    levels = _levels(colour)
    has_a_hue = max(levels) - min(levels) > _LEAST_HUE if levels else not _GREY.fullmatch(colour)
    return colour if has_a_hue else ""


def _levels(colour: str) -> list[int]:
    """Red, green and blue; none for a colour that is only named."""
    if found := re.fullmatch("#(..)(..)(..)", colour) or re.fullmatch("#(.)(.)(.)", colour):
        return [int((each * 2)[:2], 16) for each in found.groups() if re.fullmatch("[0-9a-f]+", each)]
    return [int(each) for each in re.findall("[0-9]{1,3}", colour)[:3]]


def _hue(ink: str) -> str:
    """The nearest of those that the screen can show."""
    first = re.split(" (?=[a-z#])", ink)[0]  # that of the letters, before a highlight's
    if len(levels := _levels(first)) < 3:
        return next((hue for hue in HUES if hue in first), "orange")
    degrees = 360 * colorsys.rgb_to_hsv(*levels)[0]
    return min(HUES, key=lambda hue: abs((degrees - HUES[hue] + 180) % 360 - 180))


def with_asides(blocks: Sequence[Block]) -> Iterator[Block]:
    """Whole sentences in another colour than that of the passages become the GM's notes.

    No ink is left, but a paragraph that is all in one colour keeps its hue.
    """
    passages = [(passage, _inks_of(passage)) for passage in _passages(blocks)]
    openings: dict[object, Counter[str]] = defaultdict(Counter)
    for passage, inks in passages:
        openings[_style(passage[0])].update(inks[:1])
    body_ink = _commonest_ink(blocks)
    above: Block | None = None
    for passage, inks in passages:
        # Under a label, such as a handout's, a passage may have a colour of its own.
        is_labelled = isinstance(above, Paragraph) and not above.heading and not _is_prose(above)
        own_ink = inks[0] if inks and is_labelled else _own_ink(inks, openings[_style(passage[0])])
        above = passage[-1]
        for block in passage:
            if isinstance(block, Paragraph) and _is_prose(block):
                block = replace(block, runs=_held(block, own_ink, body_ink))
            if isinstance(block, Paragraph) and (_is_prose(block) or _is_a_remark(block)):
                block = replace(block, hue=_hue_of_all(block, body_ink))
            yield with_runs(block, _without_ink)


def _hue_of_all(paragraph: Paragraph, body_ink: str) -> str:
    """A box has a look of its own."""
    worded = (run for run in paragraph.runs if not (run.private or run.address))
    inks = {run.ink for run in worded if any(map(str.isalnum, run.text))}
    return _hue(inks.pop()) if len(inks) == 1 and not (paragraph.quoted or inks & {"", body_ink}) else ""


def _commonest_ink(blocks: Iterable[Block]) -> str:
    letters: Counter[str] = Counter()
    for run in (run for block in blocks if isinstance(block, Paragraph) for run in block.runs):
        letters[run.ink] += len(run.text)
    return max(letters, key=letters.__getitem__, default="")


def _style(block: Block) -> tuple[bool, str, bool] | None:
    """Boxes and italics may each have their colour."""
    if not isinstance(block, Paragraph):
        return None
    return block.quoted, block.box, not block.quoted and is_all(block.runs, "italic")


def _own_ink(inks: Sequence[str], openings: Counter[str]) -> str:
    """That in which two in three of its style begin. Failing that, the commonest of its own."""
    usual, count = max(openings.items(), key=lambda pair: pair[1], default=("", 0))
    return usual if 3 * count >= 2 * openings.total() else max(inks, key=openings.__getitem__, default="")


def _passages(blocks: Iterable[Block]) -> list[list[Block]]:
    passages: list[list[Block]] = []
    for block in blocks:
        if not (passages and _goes_on(passages[-1][-1], block)):
            passages.append([])
        passages[-1].append(block)
    return passages


def _goes_on(above: Block, block: Block) -> bool:
    """Whether the two are in one box, or both in italics."""
    style = _style(block)
    return isinstance(block, Paragraph) and not block.apart and any(style or ()) and style == _style(above)


def _inks_of(passage: Iterable[Block]) -> list[str]:
    prose = (block for block in passage if isinstance(block, Paragraph) and _is_prose(block))
    read = (run for paragraph in prose for run in paragraph.runs if _is_read(run, paragraph))
    return [run.ink for run in read if len(run.text.split()) >= _LEAST_WORDS]


def _is_prose(paragraph: Paragraph) -> bool:
    """Not a title or a stat block, whose colours are decoration."""
    read = [run for run in paragraph.runs if _is_read(run, paragraph)] or paragraph.runs
    has_figures = sum(len(re.findall("[0-9]+", run.text)) for run in read) > _MOST_NUMBERS
    return not (paragraph.heading or has_figures) and re.search(r"[.!?…]", paragraph.text) is not None


def _is_a_remark(paragraph: Paragraph) -> bool:
    """With no full stop, but in brackets or too long for a title."""
    is_no_title = paragraph.text.startswith(("(", "[")) or len(paragraph.text.split()) > _A_TITLE
    return is_no_title and not (paragraph.heading or re.search("[0-9]", paragraph.text))


def _held(paragraph: Paragraph, own_ink: str, body_ink: str) -> Runs:
    marked: list[Run] = []
    for ink, same in groupby(paragraph.runs, lambda run: run.ink):
        stretch = tuple(same)
        following = paragraph.runs[len(marked) + len(stretch) :]
        if any(_is_read(run, paragraph) for run in stretch):
            is_apart = ink != own_ink
        else:  # plain type is read aloud too, after a label or on a right click
            is_apart = ink not in ("", body_ink, paragraph.runs[0].ink) and not stretch[0].address
        is_held = is_apart and _is_whole(marked, stretch, following)
        marked += as_private(stretch, "note") if is_held else stretch
    return tuple(marked)


def _is_whole(before: Sequence[Run], stretch: Runs, after: Runs) -> bool:
    opening, words, following = (text_of(tuple(each)) for each in (before[-3:], stretch, after[:3]))
    begins = not opening.strip() or _SENTENCE_END.search(opening)
    ends = (
        _SENTENCE_END.search(words + following.lstrip()[:1])
        or _SENTENCE_END.search(words)
        or not following.strip()
    )
    return bool(begins and ends) and len(words.split()) >= _LEAST_WORDS


def _is_read(run: Run, paragraph: Paragraph) -> bool:
    return (paragraph.quoted or run.italic) and not run.private and any(map(str.isalnum, run.text))


def _without_ink(runs: Runs) -> Runs:
    return tidy_runs(replace(run, ink="") for run in runs)
