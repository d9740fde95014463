"""The cards of a form, one under the other."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from gmscreen_ui.forms import card
from gmscreen_ui.forms.card import Contents, Picture, Spot
from gmscreen_ui.forms.fields import Part, Throw
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import canvas, stamps
from gmscreen_ui.widgets.canvas import Canvas, Mark
from gmscreen_ui.widgets.wrapping import Box

MOST_THROWS_SHOWN = 2
MARGIN = 10  # a scroll bar covers the right one, so its coming and going moves nothing


class Page(Canvas):
    """It only draws. `ActivePage` adds the keyboard and the pointer."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, Part] = {}
        self.drawing: list[Mark] = []
        self.laid_width = self.laid_height = 0
        self._least_height = 0
        self._title = ""
        self._cards: list[Contents] = []

    def show_form(self, form: Form, messages: dict[str, str]) -> None:
        cards = _contents(form, messages)
        if (form.title, cards) != (self._title, self._cards):
            self._title, self._cards = form.title, cards
            self.fields = {part.key: part for each in cards for part in each.throws + each.fields}
            self._lay_out()
        self._laid_out()

    def fit(self, width: int, least_height: int = 0) -> None:
        """A page that fills its frame uncovers nothing when its cards shrink, so less is repainted."""
        self._least_height = least_height
        self.resize(width, max(self.laid_height, least_height))
        if width != self.laid_width:
            self.laid_width = width
            self._lay_out()
            self._laid_out()

    def rehearse(self, form: Form, width: int) -> Iterator[None]:
        """Draws a form out of sight, a card at each step, so that showing it takes only a copy."""
        for box, what in _stack(form.title, _contents(form, {}), width):
            stamps.rehearse(self, box, what.draw)
            yield

    def spot(self, key: str) -> Spot:
        return next(
            each.spots[key].moved(box[0], box[1]) for box, each in self._pictures() if key in each.spots
        )

    def field_at(self, x: int, y: int) -> str | None:
        """The key of the field that has a control there."""
        for box, each in self._pictures():
            for key, spot in each.spots.items() if _holds(box, x, y) else ():
                if any(_holds(place, x - box[0], y - box[1]) for place, _face in spot.controls):
                    return key
        return None

    def card_around(self, widget: QWidget) -> tuple[int, int]:
        """The top and height of the card that holds a widget of this page."""
        middle = widget.mapTo(self, widget.rect().center())
        boxes = (box for box, _each in self._pictures() if _holds(box, box[0], middle.y()))
        return next(((top, height) for _left, top, _width, height in boxes), (middle.y(), 0))

    def _laid_out(self) -> None:
        self.show_marks(self.drawing)

    def _pictures(self) -> list[tuple[Box, Picture]]:
        return [(box, what) for box, what in self.drawing if isinstance(what, Picture)]

    def _lay_out(self) -> None:
        if self.laid_width:
            self.drawing = list(_stack(self._title, self._cards, self.laid_width))
            spoken = (self._title, *(each.spoken for _box, each in self._pictures()))
            self.setAccessibleName("\n".join(filter(None, spoken)))
            _left, top, _width, height = self.drawing[-1][0] if self.drawing else (0, px(3), 0, 0)
            self.laid_height = top + height + px(MARGIN)
            self.resize(self.laid_width, max(self.laid_height, self._least_height))


def _stack(title: str, cards: list[Contents], page_width: int) -> Iterator[Mark]:
    margin, gap = px(MARGIN), px(7)
    width, top = max(1, page_width - 2 * margin), margin
    if title:
        yield (heading := canvas.words((margin, top, width, 0), (title, "title", "plain")))
        top += heading[0][3] + gap
    for contents in cards:
        if (each := card.picture(contents, width)).height:
            yield (margin, top, width, each.height), each
            top += each.height + gap


def _holds(box: Box, x: int, y: int) -> bool:
    left, top, width, height = box
    return left <= x < left + width and top <= y < top + height


def _contents(form: Form, messages: dict[str, str]) -> list[Contents]:
    return [
        Contents(
            each.title,
            each.formula,
            each.note,
            each.verdict,
            each.tone,
            each.ground,
            throws := _throws(form, each) if each.dice else (),
            tuple(each.fields),
            _problem([*throws, *each.fields], messages) if messages else "",
        )
        for each in form.cards
        if not each.hidden
    ]


def _problem(parts: list[Part], messages: dict[str, str]) -> str:
    faulty = ((getattr(part, "label", ""), messages[part.key]) for part in parts if messages.get(part.key))
    return "\n".join(f"{label} — {message}" if label else message for label, message in faulty)


def _throws(form: Form, shown: Card) -> tuple[Throw, ...]:
    """A roll can ask again and again: show the throw that is due and the one before it."""
    throws = form.dice.of(shown.dice)
    due = next((index for index, throw in enumerate(throws) if not throw.complete), len(throws) - 1)
    start = max(0, due + 1 - MOST_THROWS_SHOWN)
    return throws[start : start + MOST_THROWS_SHOWN]
