"""Draws what just happened, and what the GM is showing. Each is as large as its room allows."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QTextDocument, QTextOption

from gmscreen.i18n import _
from gmscreen.language.naming import within_sentence
from gmscreen.recap.narration import Luck, Narration, ToldRoll
from gmscreen_ui.players.drawing import GAP, MARGIN, RADIUS, font, image
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.theme import colour

TITLE, ASIDE, RESULT, RECAP, DIE, SPACE = 62, 48, 56, 58, 116, 36
MOST_DICE, MOST_RESULTS, MOST_IN_A_COLUMN = 6, 8, 7
CAPTION_LENGTH = 200  # a longer text is prose, which goes beside its picture and is not centred
_ZOOMS = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.42, 0.35, 0.28, 0.2)
_FRENCH_GAP = re.compile("(?<=«) | (?=[»:;?!])")  # a line must not break there
_TEXT_SIZES = (96, 84, 72, 64, 58, 52, 47, 42, 38, 35, 32, 29, 26, 22, 18, 14, 10)
_INKS: dict[Luck, str] = {
    "triumph": "accent",
    "success": "good",
    "failure": "bad",
    "disaster": "bad",
    "none": "plain",
}
# Its height, and what draws it from the painter's origin.
_Strip = tuple[float, Callable[[QPainter], object]]


def draw_narration(painter: QPainter, room: QRectF, narration: Narration, wounds: Sequence[str]) -> None:
    paint.box(painter, room, colour("card"), radius=RADIUS)
    room = room.adjusted(MARGIN + GAP, 2 * GAP, -MARGIN - GAP, -2 * GAP)
    for zoom in _ZOOMS:
        strips = _strips(narration, wounds, room.width() / zoom)
        needed = sum(height + SPACE for height, _draw in strips) - SPACE
        if needed * zoom <= room.height():
            break
    painter.save()
    painter.setClipRect(room)
    painter.translate(room.left(), max(room.top(), room.center().y() - needed * zoom / 2))
    painter.scale(zoom, zoom)
    for height, draw in strips:
        draw(painter)
        painter.translate(0, height + SPACE)
    painter.restore()


def _strips(narration: Narration, wounds: Sequence[str], width: float) -> list[_Strip]:
    def words(text: str, size: int, ink: str = "plain", bold: bool = False) -> list[_Strip]:
        document = _document(_with_names_in_bold(text, narration.names), size, width, ink, bold)
        return [(document.size().height(), document.drawContents)] if text else []

    results = [*narration.results[:MOST_RESULTS], *["…"] * (len(narration.results) > MOST_RESULTS)]
    return [
        *words(narration.title, TITLE),
        *_throws(narration.throws, width),
        *words(" ".join(narration.asides), ASIDE),
        *words(" ".join(results), RESULT if narration.title else TITLE),
        *words(" ".join(wounds[:MOST_RESULTS]), RESULT, "bad", True),
    ]


def _with_names_in_bold(text: str, names: Sequence[str]) -> str:
    spellings = {each for name in names for each in (name, within_sentence(name))}
    longest_first = sorted(spellings, key=len, reverse=True)
    pieces = re.split(f"({'|'.join(map(re.escape, longest_first))})", text) if names else [text]
    return "".join(f"<b>{escape(each)}</b>" if n % 2 else escape(each) for n, each in enumerate(pieces))


def _document(html: str, size: int, width: float, ink: str = "plain", bold: bool = False) -> QTextDocument:
    document = QTextDocument(documentMargin=0, defaultFont=font(size, bold), useDesignMetrics=True)
    document.setHtml(f'<div style="color:{theme.css(ink)};white-space:pre-wrap">{html}</div>')
    document.setTextWidth(width)
    return document


def _throws(throws: Sequence[ToldRoll], width: float) -> list[_Strip]:
    """The first is the largest if it is the title's. Those that have a name are lined up."""
    named = [throw for throw in throws if throw.name]
    strips: list[_Strip] = [(DIE, partial(_draw_throw, each, width)) for each in throws if not each.name]
    if not named:
        return strips
    columns = math.ceil(math.sqrt(len(named) / MOST_IN_A_COLUMN))
    wide = (width + SPACE) / columns - SPACE
    names = min(wide * 0.42, max(paint.width_of(throw.name, font(ASIDE, True)) for throw in named)) + 2 * GAP
    high = DIE * 0.72

    def line(cells: Sequence[ToldRoll]) -> _Strip:
        outcome_texts = [_document(escape(each.outcome_text), ASIDE - 8, wide) for each in cells]

        def draw(painter: QPainter) -> None:
            for index, (throw, outcome_text) in enumerate(zip(cells, outcome_texts, strict=True)):
                painter.save()
                painter.translate(index * (wide + SPACE), 0)
                paint.text(painter, QRectF(0, 0, names - GAP, high), throw.name, font(ASIDE, True), "plain")
                _draw_dice(painter, QRectF(names, 0, wide - names, high), throw)
                painter.translate(0, high + 4)
                outcome_text.drawContents(painter)
                painter.restore()

        return high + max(
            (each.size().height() for each in outcome_texts if not each.isEmpty()), default=0
        ), draw

    return [*strips, *(line(named[start : start + columns]) for start in range(0, len(named), columns))]


def _draw_throw(throw: ToldRoll, width: float, painter: QPainter) -> None:
    _draw_dice(painter, QRectF(0, 0, width, DIE), throw)


def _draw_dice(painter: QPainter, line: QRectF, throw: ToldRoll) -> None:
    """Too many dice leave only their total."""
    side = line.height()
    for face in throw.faces if len(throw.faces) <= MOST_DICE else ():
        tile = paint.square(line.left(), line.center().y(), side)
        paint.box(painter, tile, colour("die"), radius=side / 6)
        paint.text(
            painter, tile, str(face), font(side / (1.5 if face < 100 else 3), True), "on_die", paint.CENTRE
        )
        line.setLeft(tile.right() + side / 7)
    line.setLeft(line.left() + side / 7)
    size = side * 0.68
    squeeze = min(1.0, line.width() / paint.width_of(throw.verdict, font(size, True)))
    paint.text(painter, line, throw.verdict, font(math.floor(size * squeeze), True), _INKS[throw.luck])


def draw_handout(painter: QPainter, room: QRectF, picture: bytes | None, text: str, on_paper: bool) -> None:
    words = QRectF(room)
    if picture:
        frame, shown = QRectF(room), image(picture)
        if len(text) > CAPTION_LENGTH and room.width() > room.height():
            frame.setWidth(room.width() / 2)
            words.setLeft(frame.right() + 2 * GAP)
        elif text:
            frame.setHeight(room.height() * (0.78 if len(text) <= CAPTION_LENGTH else 0.5))
            words.setTop(frame.bottom() + GAP)
        size = shown.size().toSizeF().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio)
        target = QRectF(frame.topLeft(), size)
        target.moveCenter(frame.center())
        painter.drawImage(target, shown)
    if text:
        _draw_text(painter, words, text, on_paper)


def _draw_text(painter: QPainter, room: QRectF, text: str, on_paper: bool) -> None:
    paint.box(painter, room, colour("paper" if on_paper else "card"), radius=RADIUS)
    room = room.adjusted(MARGIN + GAP, 2 * GAP, -MARGIN - GAP, -2 * GAP)
    lines = [escape(_FRENCH_GAP.sub("\xa0", line)) for line in text.splitlines() if line.strip()]
    is_recap = lines[:1] == [_("Previously…")]
    if is_recap:
        lines[0] = f'<b style="color:{theme.css("accent")}">{lines[0]}</b>'
    for size in (size for size in _TEXT_SIZES if size <= RECAP or not is_recap):
        html = "".join(
            f'<p style="margin:{size // 2 * bool(n)}px 0 0 0">{each}</p>' for n, each in enumerate(lines)
        )
        document = _document(html, size, room.width(), "on_paper" if on_paper else "plain")
        if on_paper:
            document.setDefaultFont(theme.in_serif(font(size)))
        if document.size().height() <= room.height():
            break
    if len(text) <= CAPTION_LENGTH and not is_recap:
        document.setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignHCenter))
    painter.save()
    painter.translate(room.left(), max(room.top(), room.center().y() - document.size().height() / 2))
    document.drawContents(painter)
    painter.restore()
