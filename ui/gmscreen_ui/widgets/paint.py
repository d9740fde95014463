"""Drawing shared by rows, cards and the player view."""

from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen
from PySide6.QtSvg import QSvgRenderer

from gmscreen_resources import FOLDER
from gmscreen_ui.present.display import Badge, Gauge
from gmscreen_ui.widgets import theme
from gmscreen_ui.widgets.theme import colour, px

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_NO_PEN, _NO_BRUSH, _ELIDE = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush, Qt.TextElideMode.ElideRight
_SMOOTH = QPainter.RenderHint.Antialiasing


def box(
    painter: QPainter, rect: QRectF, fill: QColor | None, edge: QColor | None = None, radius: float = 6
) -> None:
    painter.setRenderHint(_SMOOTH)
    painter.setPen(QPen(edge) if edge else _NO_PEN)
    painter.setBrush(fill or _NO_BRUSH)
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5) if edge else rect, radius, radius)


def ring(painter: QPainter, rect: QRectF, ink: str, radius: float) -> None:
    """Marks what has the keyboard."""
    for inset in (0, 1):
        box(painter, rect.adjusted(inset, inset, -inset, -inset), None, colour(ink), radius - inset)


@lru_cache(maxsize=4096)
def width_of(words: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(words) + 1


def text(
    painter: QPainter, rect: QRectF, words: str, font: QFont, ink: str, align: Qt.AlignmentFlag = LEFT
) -> int:
    """Draws one line, shortened to fit, and returns its width."""
    if width_of(words, font) > rect.width() + 2:
        words = QFontMetrics(font).elidedText(words, _ELIDE, int(rect.width()) + 1)
    painter.setFont(font)
    painter.setPen(colour(ink))
    painter.drawText(rect, align, words)
    return width_of(words, font)


def badge_width(shown: Badge) -> int:
    return width_of(shown.text, theme.font("small")) + px(14)


def badge(painter: QPainter, rect: QRectF, shown: Badge) -> None:
    box(painter, rect, theme.wash(shown.tone), radius=rect.height() / 2)
    text(painter, rect.adjusted(px(6), 0, -px(6), 0), shown.text, theme.font("small"), shown.tone, CENTRE)


def gauge(painter: QPainter, rect: QRectF, shown: Gauge) -> None:
    gap = rect.height() / 3 if shown.segments > 1 else 0
    step = (rect.width() + gap) / shown.segments
    size = max(1, shown.full) / shown.segments
    ink = colour(shown.tone)
    ghost = QColor(ink.red(), ink.green(), ink.blue(), 80)
    for index in range(shown.segments):
        cell = QRectF(rect.left() + index * step, rect.top(), step - gap, rect.height())
        box(painter, cell, colour("line"), radius=2)
        for points, fill in ((shown.was or 0, ghost), (shown.filled, ink)):
            share = min(1.0, (points - index * size) / size)
            if share > 0:
                box(
                    painter,
                    QRectF(cell.left(), cell.top(), cell.width() * share, cell.height()),
                    fill,
                    radius=2,
                )
    for scar in shown.scars:
        index, within = divmod(shown.full - scar, round(size))
        width = (step - gap) / size
        mark = QRectF(rect.left() + index * step + within * width, rect.top(), width, rect.height())
        box(painter, mark, colour("line"), radius=1)
        painter.setPen(QPen(colour("bad"), px(2)))
        middle = mark.center().x()
        painter.drawLine(QPointF(middle + 2, mark.top() - 2), QPointF(middle - 2, mark.bottom() + 2))


@cache
def _renderer(name: str, ink: str) -> QSvgRenderer:
    source = (FOLDER / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    return QSvgRenderer(QByteArray(source.replace("currentColor", ink).encode()))


def icon(painter: QPainter, rect: QRectF, name: str, ink: str) -> None:
    _renderer(name, theme.css(ink)).render(painter, rect)


def square(left: float, middle: float, side: float) -> QRectF:
    return QRectF(left, middle - side / 2, side, side)
