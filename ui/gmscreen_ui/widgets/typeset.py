"""Wrapped text, shaped once and drawn many times. It is never read as markup."""

import math
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTextCharFormat, QTextLayout, QTextOption

from gmscreen_ui import theme

Span = tuple[str, theme.TextRole, str]  # the words, their font and their ink
LINE_BREAK = "\u2028"
_WRAP = QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere
_FROM_THE_LEFT, _CENTRED = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter


class Block:
    def __init__(self, spans: tuple[Span, ...], width: int, centred: bool) -> None:
        self.text = "".join(words for words, _role, _ink in spans)
        _words, role, self._ink = spans[0]
        self._layout = layout = QTextLayout(self.text.replace("\n", LINE_BREAK), theme.font(role))
        option = QTextOption(_CENTRED if centred else _FROM_THE_LEFT)
        option.setWrapMode(_WRAP)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        if len(spans) > 1:
            layout.setFormats(_ranges(spans))
        self.height = 0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            line.setPosition(QPointF(0, self.height))
            self.height += math.ceil(line.height())
        layout.endLayout()

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        painter.setPen(theme.colour(self._ink))
        self._layout.draw(painter, rect.topLeft())


@lru_cache(maxsize=600)
def _block(spans: tuple[Span, ...], width: int, centred: bool, _theme: object) -> Block:
    return Block(spans, width, centred)


def block(*spans: Span, width: int, centred: bool = False) -> Block:
    return _block(spans, max(1, width), centred, theme.applied())


def char_format(role: theme.TextRole, ink: str) -> QTextCharFormat:
    """Shared between callers: copy it before changing it."""
    return _char_format(role, ink, theme.applied())


@lru_cache(maxsize=64)
def _char_format(role: theme.TextRole, ink: str, _theme: object) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFont(theme.font(role))
    look.setForeground(theme.colour(ink))
    return look


def _ranges(spans: tuple[Span, ...]) -> list[QTextLayout.FormatRange]:
    ranges, start = [], 0
    for words, role, ink in spans:
        length = len(words.encode("utf-16-le", "surrogatepass")) // 2  # Qt counts an emoji as two
        if (role, ink) != spans[0][1:]:
            each: Any = QTextLayout.FormatRange()  # the stubs lack its fields
            ranges.append(each)
            each.start, each.length, each.format = start, length, char_format(role, ink)
        start += length
    return ranges
