"""Where everything goes in one card of a form."""

import re
from collections.abc import Sequence

from gmscreen_ui import theme
from gmscreen_ui.forms.editor import Editor
from gmscreen_ui.forms.model import Card
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import canvas, paint, typeset
from gmscreen_ui.widgets.canvas import Mark
from gmscreen_ui.widgets.typeset import Span
from gmscreen_ui.widgets.wrapping import Box, wrap

NARROW = 400
VERDICT_WIDTH = 132
_DIGIT = re.compile("[0-9]")


def lay_out(
    card: Card,
    dice: Sequence[Editor],
    editors: Sequence[Editor],
    problem: str,
    left: int,
    top: int,
    width: int,
) -> tuple[list[Mark], int]:
    """Moves the editors into place. Returns what to draw, and the card's height."""
    across, down = (0, 0) if card.ground == "none" else (px(10), px(7))
    x, y, inside, gap = left + across, top + down, width - 2 * across, px(6)
    marks: list[Mark] = []
    if card.title or card.formula or card.note or card.verdict or dice:
        y += _head(marks, card, dice, x, y, inside, stacked=bool(dice) and width < px(NARROW)) + gap
    if editors:
        boxes, height = wrap([editor.extent for editor in editors], inside, gap, x, y)
        for editor, box in zip(editors, boxes, strict=True):
            marks += editor.place(box)
        y += height + gap
    if problem:
        marks.append(canvas.words((x, y, inside, 0), (problem, "small", "bad")))
        y += marks[-1][0][3] + gap
    height = max(0, y - gap + down - top)
    if card.ground != "none" and (marks or editors or dice):
        fill = "card" if card.ground == "card" else f"{card.ground}_wash"
        marks.insert(0, canvas.ground((left, top, width, height), fill))
    return marks, height


def _head(
    marks: list[Mark], card: Card, dice: Sequence[Editor], left: int, top: int, width: int, stacked: bool
) -> int:
    """The heading and note, with the dice and verdict beside them or, in a narrow card, under them."""
    tiles = sum(editor.extent.width + px(10) for editor in dice)
    # Beside dice the verdict keeps its room, and a clock is measured by its widest digits: nothing jumps.
    verdict: Span = (card.verdict, "strong" if dice else "figure", card.tone)
    if dice:
        verdict_width = max(px(60), min(px(VERDICT_WIDTH), width - tiles))
    else:
        verdict_width = (
            paint.width_of(_DIGIT.sub("4", card.verdict), theme.font("figure")) + 2 if card.verdict else 0
        )
    aside = tiles + verdict_width
    words_width = width if stacked or not aside else width - aside - px(6)
    paragraphs = _paragraphs(card)
    heights = [typeset.block(*spans, width=words_width).height + 1 for spans in paragraphs]
    aside_height = max(
        px(36) if dice else 0, typeset.block(verdict, width=verdict_width).height if card.verdict else 0
    )
    height = sum(heights) + px(6) + aside_height if stacked else max(sum(heights), aside_height)
    y = top if stacked else top + (height - sum(heights)) // 2
    for spans, high in zip(paragraphs, heights, strict=True):
        marks.append(canvas.words((left, y, words_width, 0), *spans))
        y += high
    x, y = left + max(0, width - aside), top + (height - aside_height) // (1 if stacked else 2)
    _aside(marks, dice, verdict, (x, y, verdict_width, aside_height))
    return height


def _aside(marks: list[Mark], dice: Sequence[Editor], verdict: Span, box: Box) -> None:
    x, y, verdict_width, height = box
    for editor in dice:
        editor.place((x, y + (height - px(36)) // 2, editor.extent.width, px(36)))
        x += editor.extent.width + px(10)
    if verdict[0]:
        marks.append(canvas.words((x, y, verdict_width, height), verdict))


def _paragraphs(card: Card) -> list[list[Span]]:
    heading: list[Span] = [(f"{card.title} ", "strong", "plain")] if card.title else []
    if card.formula:
        heading.append((card.formula, "body", "muted"))
    note: list[Span] = [(card.note, "small", "muted")] if card.note else []
    return [spans for spans in (heading, note) if spans]
