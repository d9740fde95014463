"""How lines, notes and dice look when they are drawn with no widget."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gmscreen.dice.source import Faces
from gmscreen.values import Value
from gmscreen_ui import theme
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import paint, typeset
from gmscreen_ui.widgets.canvas import ScrollHandle
from gmscreen_ui.widgets.stamps import stamp

MOST_TILES = 6
MOST_LETTERS_AT_REST = 1500
_TEXT_MARGIN = 5  # Qt's frame, and the margin of its text document


class LineFace(Value, frozen=True):
    text: str
    placeholder: str = ""
    look: str = "line"

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        stamp(painter, rect, self, self._draw)

    def _draw(self, painter: QPainter, rect: QRectF) -> None:
        if self.look != "tile":
            paint.box(painter, rect, colour("input"), colour("line"))
        centred = self.look in ("tile", "number")
        inside = rect if centred else rect.adjusted(px(6) + 3, 0, -px(6), 0)
        font = theme.font("figure" if self.look == "tile" else "body")
        words, ink = (self.text, "plain") if self.text else (self.placeholder, "muted")
        paint.text(painter, inside, words, font, ink, paint.CENTRE if centred else paint.LEFT)


class NotesFace(Value, frozen=True):
    text: str
    placeholder: str

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        paint.box(painter, rect, colour("input"), colour("line"))
        across, down = px(6) + _TEXT_MARGIN, px(4) + _TEXT_MARGIN
        inside = rect.adjusted(across, down, -across, -px(4) - 1)
        words, ink = (self.text[:MOST_LETTERS_AT_REST], "plain") if self.text else (self.placeholder, "muted")
        block = typeset.block((words, "body", ink), width=round(inside.width()))
        painter.save()
        painter.setClipRect(inside)
        block.draw(painter, inside)
        painter.restore()
        if block.height > inside.height():
            ScrollHandle().draw(painter, QRectF(inside.right() - 2, inside.top(), px(6), px(24)))


class DiceFace(Value, frozen=True):
    count: int
    sides: int
    faces: Faces
    digits: str = ""  # the start of a face of two digits or more
    ringed: bool = False

    def size(self) -> tuple[int, int]:
        return min(self.count, MOST_TILES) * px(40) - px(4), px(36)

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        stamp(painter, rect, self, self._draw)

    def _draw(self, painter: QPainter, _rect: QRectF) -> None:
        cursor = len(self.faces) % self.count
        first = max(0, min(cursor, self.count - MOST_TILES))
        for index in range(first, min(self.count, first + MOST_TILES)):
            tile = QRectF((index - first) * px(40), 0, px(36), px(36))
            typing = self.digits if index == cursor else ""
            if index < len(self.faces) and not typing:
                paint.box(painter, tile, colour("die"), radius=7)
                paint.text(
                    painter, tile, str(self.faces[index]), theme.font("figure"), "on_die", paint.CENTRE
                )
            else:
                paint.box(painter, tile, colour("input"), colour("line"), 7)
                paint.text(
                    painter, tile, typing or f"d{self.sides}", theme.font("small"), "muted", paint.CENTRE
                )
            if index == cursor and self.ringed:
                paint.box(painter, tile, None, colour("primary"), 7)
                paint.box(painter, tile.adjusted(1, 1, -1, -1), None, colour("primary"), 6)
