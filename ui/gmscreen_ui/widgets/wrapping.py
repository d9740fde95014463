"""Boxes side by side, wrapping like words. No Qt here."""

from collections.abc import Callable, Sequence

from gmscreen.values import Value

Box = tuple[int, int, int, int]  # left, top, width, height


class Extent(Value, frozen=True):
    """The room that something asks for."""

    width: int
    height: int | Callable[[int], int]  # a function of the width, for what wraps
    stretches: bool = False  # it shares what is left of its line
    whole_line: bool = False
    whole_height: bool = False


def wrap(
    extents: Sequence[Extent], width: int, gap: int, left: int = 0, top: int = 0
) -> tuple[list[Box], int]:
    """Each one's place, and the height of them all."""
    boxes, y = [], top
    for line, spare in _lines(extents, width, gap):
        share = spare // (sum([extent.stretches for extent, _wanted in line]) or 1)
        sizes = []
        for extent, wanted in line:
            wide, high = wanted + share * extent.stretches, extent.height
            sizes.append((high if isinstance(high, int) else high(wide), wide, extent.whole_height))
        tallest, x = max(sizes)[0], left
        for high, wide, whole_height in sizes:
            boxes.append(
                (x, y, wide, tallest) if whole_height else (x, y + (tallest - high) // 2, wide, high)
            )
            x += wide + gap
        y += tallest + gap
    return boxes, y - top - gap if boxes else 0


def _lines(extents: Sequence[Extent], width: int, gap: int) -> list[tuple[list[tuple[Extent, int]], int]]:
    """Each line with the room that it leaves."""
    lines, line, used = [], list[tuple[Extent, int]](), 0
    for extent in extents:
        wanted = width if extent.whole_line or extent.width > width else extent.width
        if line and used + wanted > width:
            lines.append((line, width + gap - used))
            line, used = [], 0
        line.append((extent, wanted))
        used += wanted + gap
    return [*lines, (line, width + gap - used)] if line else lines
