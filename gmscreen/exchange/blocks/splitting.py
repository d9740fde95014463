"""Where one character ends and the next begins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import NamedTuple

from gmscreen.campaign.prep import ASIDE
from gmscreen.exchange.blocks import naming, sequels, titles
from gmscreen.exchange.blocks.lines import Line
from gmscreen.exchange.blocks.naming import Likelihood
from gmscreen.exchange.blocks.pieces import Piece
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.shared_columns import NAME

_FAR = 12  # sentences between two scores that cannot be of one character
_LONGEST_TAIL = 3_000  # characters after a stat block that may still describe its subject


class Block(NamedTuple):
    title: Piece | None
    pieces: Sequence[Piece]


@dataclass
class _Scores:
    """Numbers that belong together, by their places among the pieces."""

    start: int  # the title, if there is one
    first: int
    last: int
    is_apart: bool  # from the numbers before, whatever they are
    titled: Likelihood = Likelihood.NONE
    title: Piece | None = None
    keys: set[str] = field(default_factory=set)


def blocks(pieces: list[Piece], columns: Columns, in_prose: bool) -> Iterator[Block]:
    """`in_prose`: the text around a block is about other things."""
    groups = list(_groups(pieces, columns))
    for group, following in zip_longest(groups, groups[1:]):
        end = _end(pieces, group, following.start if following else len(pieces), in_prose, columns)
        block = Block(group.title, [piece for piece in pieces[group.start : end] if piece is not group.title])
        if _is_a_character(block, columns):
            yield block


def _stretches(pieces: list[Piece], columns: Columns) -> list[_Scores]:
    """A new one begins after anything like a title, and at a score that is given again."""
    found: list[_Scores] = []
    for index, piece in enumerate(pieces):
        if not piece.is_number:
            continue
        after = found[-1].last + 1 if found else 0
        since = max(after, index - naming.LOOK_BACK)
        loose = [each for each in pieces[since:index] if not each.label]
        is_apart = not found or len(loose) > _FAR or any(each.line.heading for each in loose)
        if choice := naming.choose(pieces[since:index], piece, columns):
            start, is_certain = since + choice.place, choice.likelihood == Likelihood.CERTAIN
            found.append(
                _Scores(start, index, index, is_apart or is_certain, choice.likelihood, pieces[start])
            )
        elif is_apart or piece.key in found[-1].keys:
            found.append(_Scores(_with_labels_above(pieces, index, after, not found), index, index, is_apart))
        found[-1].last = index
        found[-1].keys |= {piece.key} - {ASIDE}
    return found


def _with_labels_above(pieces: list[Piece], index: int, floor: int, any_label: bool) -> int:
    while index > floor and (label := pieces[index - 1].label) and (any_label or label.shape == "heading"):
        index -= 1
    return index


def _groups(pieces: list[Piece], columns: Columns) -> list[_Scores]:
    groups: list[_Scores] = []
    for each in _stretches(pieces, columns):
        repeated = len(each.keys & groups[-1].keys) if groups else 0
        is_apart = each.is_apart and not (groups and _is_a_subsection(each.title, groups[-1].title, columns))
        if is_apart or repeated > (each.titled < Likelihood.PLAIN):
            if groups and each.titled <= Likelihood.FAINT:
                _take_title_from_list(pieces, each, groups[-1].last)
            groups.append(each)
        else:
            groups[-1].last = each.last
            groups[-1].keys |= each.keys
    return groups


def _is_a_subsection(title: Piece | None, above: Piece | None, columns: Columns) -> bool:
    if not title or not above or titles.read(title.text, columns).said:
        return False
    return 0 < above.line.heading < title.line.heading


def _take_title_from_list(pieces: list[Piece], scores: _Scores, floor: int) -> None:
    """With no empty line between two characters, the name of the second ends a list of the first."""
    for index in range(scores.first - 1, floor, -1):
        piece = pieces[index]
        if piece.label and "\n" in piece.text:
            rest, _break, name = piece.text.rpartition("\n")
            if name[:1].isupper() and not scores.is_apart:
                scores.title = Piece(name, Line(piece.last, piece.last, name), piece.last, "line")
                scores.start, piece.text, piece.last = index + 1, rest, piece.last - 1
            return


def _end(pieces: list[Piece], group: _Scores, limit: int, in_prose: bool, columns: Columns) -> int:
    level = group.title.line.heading if group.title else 0
    tail = range(group.last + 1, limit)
    for index in tail:
        piece = pieces[index]
        if not piece.label and piece.line.heading and (not level or piece.line.heading <= level):
            tail = range(tail.start, index)
            break
    if in_prose or sum(len(pieces[index].text) for index in tail) > _LONGEST_TAIL:
        has_the_section = bool(level and group.title and titles.read(group.title.text, columns).said)
        starts = [n for n in tail if pieces[n].opens == "paragraph"]
        for start, end in pairwise((*starts, tail.stop)):
            first = pieces[start]
            is_theirs = first.label or (has_the_section and not sequels.is_about_the_scene(first.line))
            if first.key == "xp" or not (is_theirs or sequels.goes_on(pieces[start:end], columns)):
                return start
    return tail.stop


def _is_a_character(block: Block, columns: Columns) -> bool:
    """Prose names scores too: “Strength +1, Agility +1 and Mind −1”."""
    numbers = {piece.key: piece.text for piece in block.pieces if piece.is_number and piece.key != ASIDE}
    lists = {piece.key for piece in block.pieces if piece.key and piece.text} - {*numbers, ASIDE, NAME}
    scores = sum(map(columns.is_expected, numbers))
    others = len(numbers) - scores + len(lists)
    if all(text[0] in "+-" for text in numbers.values()):
        return scores >= (4 if lists else 6)
    if not block.title:
        return scores >= 4 or (scores >= 2 and others > 0)
    has_rank = any(columns.qualifiers(piece.text) for piece in block.pieces[:3] if not piece.label)
    if others and (has_rank or titles.read(block.title.text, columns).said):
        return True
    return scores > 0 and len(numbers) >= 2 and scores + others >= 3
