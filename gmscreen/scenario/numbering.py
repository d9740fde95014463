"""Titles numbered in a row are on one level, whatever style each was given."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.documents.blocks import Block, Paragraph
from gmscreen.language.folding import fold

_NUMBERED = re.compile(r"([a-z]*) ?([0-9]{1,3}) ?(bis|ter)?(?: ?[:.)–—-](?: |$)|$)")
_BOLD = 99  # below the level of any heading


class _Number(NamedTuple):
    word: str  # “Act 2” and “3.” are not in one row
    number: int
    is_added: bool  # “2 bis”

    def follows(self, other: "_Number") -> bool:
        return self.number - other.number in ((0, 1) if self.is_added else (1,))


def levelled(blocks: Iterable[Block], is_in_bold: Callable[[Block], bool]) -> Iterator[Block]:
    """A line in bold that goes on from a heading becomes one, and a heading that goes on from a higher one rises."""
    rows: dict[str, dict[int, _Number]] = {}  # by word, then by level: the last of each row that is open
    for block in blocks:
        if isinstance(block, Paragraph) and (block.heading or is_in_bold(block)) and (own := _number(block)):
            row, level = rows.setdefault(own.word, {}), block.heading or _BOLD
            # The nearest row comes first, so that options numbered inside a scene stay there.
            level = max((n for n, last in row.items() if n <= level and own.follows(last)), default=level)
            rows[own.word] = {n: last for n, last in row.items() if n < level} | {level: own}
            block = block if level == _BOLD else replace(block, heading=level)
        yield block


def _number(title: Paragraph) -> _Number | None:
    if (found := _NUMBERED.match(fold(title.text))) is None:
        return None
    return _Number(found[1].removeprefix("scene"), int(found[2]), bool(found[3]))
