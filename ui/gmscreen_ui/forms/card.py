"""One card of a form, laid out and drawn."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gmscreen.i18n import language
from gmscreen.values import Value
from gmscreen_ui import theme
from gmscreen_ui.display import Tone
from gmscreen_ui.forms import looks
from gmscreen_ui.forms.fields import Field, Part, Throw
from gmscreen_ui.forms.looks import Look
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import canvas, paint, typeset
from gmscreen_ui.widgets.canvas import Mark
from gmscreen_ui.widgets.stamps import Stamps
from gmscreen_ui.widgets.typeset import Span
from gmscreen_ui.widgets.wrapping import Box, wrap

NARROW = 400
VERDICT_WIDTH = 132
_DIGIT = re.compile("[0-9]")
_stamp = Stamps(2_000_000)  # apart, or a few cards would push out all the buttons that they are drawn from


class Contents(Value, frozen=True):
    """All that a card shows."""

    title: str
    formula: str
    note: str
    verdict: str
    tone: Tone
    ground: str
    throws: tuple[Throw, ...]
    fields: tuple[Field, ...]
    problem: str


class Spot(Value, frozen=True):
    """Where a field stands, and what its editor covers."""

    box: Box
    controls: Sequence[Mark]
    ground: str

    def moved(self, across: int, down: int) -> "Spot":
        def move(box: Box) -> Box:
            return box[0] + across, box[1] + down, box[2], box[3]

        return Spot(move(self.box), [(move(box), face) for box, face in self.controls], self.ground)


class Picture:
    """A card at one width. It is drawn once, then copied for as long as its contents stay the same."""

    def __init__(self, card: Contents, width: int) -> None:
        self.marks: list[Mark] = []
        self.spots: dict[str, Spot] = {}
        self._ground = {"none": "panel", "card": "card"}.get(card.ground, f"{card.ground}_wash")
        x, down = (0, 0) if card.ground == "none" else (px(10), px(7))
        y, inside, gap = down, width - 2 * x, px(6)
        if card.title or card.formula or card.note or card.verdict or card.throws:
            y += self._head(card, x, y, inside, stacked=bool(card.throws) and width < px(NARROW)) + gap
        shown = [looks.of(field) for field in card.fields]
        if shown:
            boxes, height = wrap([look.extent for look in shown], inside, gap, x, y)
            for field, look, box in zip(card.fields, shown, boxes, strict=True):
                self._place(field, look, box)
            y += height + gap
        if card.problem:
            self.marks.append(canvas.words((x, y, inside, 0), (card.problem, "small", "bad")))
            y += self.marks[-1][0][3] + gap
        self.width, self.height = width, max(0, y - gap + down)
        if card.ground != "none" and (self.marks or self.spots):
            self.marks.insert(0, ((0, 0, width, self.height), canvas.Ground(self._ground)))
        heading = (f"{card.title} {card.formula}".strip(), card.note, card.verdict, card.problem)
        self.spoken = "\n".join(filter(None, (*heading, *(look.spoken for look in shown))))

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        _stamp(painter, rect, self, self._draw, "panel")

    def _draw(self, painter: QPainter, _rect: QRectF) -> None:
        for box, what in self.marks:
            what.draw(painter, QRectF(*box))

    def _place(self, field: Part, look: Look, box: Box) -> None:
        drawn = look.draw(box)
        self.marks += (*drawn.marks, *drawn.controls)
        self.spots[field.key] = Spot(box, drawn.controls, drawn.ground or self._ground)

    def _head(self, card: Contents, left: int, top: int, width: int, stacked: bool) -> int:
        """The heading and note, with the dice and verdict beside them or, in a narrow card, under them."""
        dice = {throw: looks.of(throw) for throw in card.throws}
        tiles = sum(look.extent.width + px(10) for look in dice.values())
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
            self.marks.append(canvas.words((left, y, words_width, 0), *spans))
            y += high
        x, y = left + max(0, width - aside), top + (height - aside_height) // (1 if stacked else 2)
        for throw, look in dice.items():
            self._place(throw, look, (x, y + (aside_height - px(36)) // 2, look.extent.width, px(36)))
            x += look.extent.width + px(10)
        if card.verdict:
            self.marks.append(canvas.words((x, y, verdict_width, aside_height), verdict))
        return height


def picture(card: Contents, width: int) -> Picture:
    return _picture(card, width, theme.applied(), language())


@lru_cache(maxsize=256)
def _picture(card: Contents, width: int, _theme: object, _language: str) -> Picture:
    return Picture(card, width)


def _paragraphs(card: Contents) -> list[list[Span]]:
    heading: list[Span] = [(f"{card.title} ", "strong", "plain")] if card.title else []
    if card.formula:
        heading.append((card.formula, "body", "muted"))
    note: list[Span] = [(card.note, "small", "muted")] if card.note else []
    return [spans for spans in (heading, note) if spans]
