"""Draws the combatants, the party at rest, and the public counters."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPainterPath, QPen

from gmscreen.i18n import _
from gmscreen.recap import words
from gmscreen_ui.players import lineup
from gmscreen_ui.players.drawing import GAP, MARGIN, RADIUS, font, image
from gmscreen_ui.players.public import PublicCombatant, PublicCounter
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.theme import colour

ROW, EFFECT_LINE, FOOTER, DIAL = 98, 40, 44, 92
NAME, DETAIL, PORTRAIT, PADDING = 41, 33, 72, 14
NARROWEST_ROW, LARGEST_ZOOM = 660, 2.0
MOST_EFFECT_LINES = 3


def height_of(token: PublicCombatant) -> int:
    """With the gap below it."""
    return ROW + GAP + EFFECT_LINE * (bool(token.pools) + min(len(token.effects), MOST_EFFECT_LINES))


def draw_order(painter: QPainter, room: QRectF, tokens: Sequence[PublicCombatant]) -> None:
    """Rows keep their reading size, unless even the PCs would not fit."""
    shown, rest = lineup.choose(tokens, height_of, room.height() + GAP)
    if rest:
        shown, rest = lineup.choose(tokens, height_of, room.height() - FOOTER)
    needed = sum(map(height_of, shown)) + (FOOTER if rest else -GAP)
    zoom = min(room.height() / max(1, needed), room.width() / NARROWEST_ROW, 1.2)
    bottom = _draw_column(painter, room, shown, zoom)
    footer = QRectF(room.left() + PADDING, bottom, room.width() - PADDING, FOOTER * zoom)
    paint.text(painter, footer, rest, font(DETAIL * zoom, True), "plain")


def draw_party(painter: QPainter, room: QRectF, tokens: Sequence[PublicCombatant]) -> None:
    """As large as they can be, in as many columns as that takes."""

    def arranged(count: int) -> tuple[float, float, float, list[Sequence[PublicCombatant]]]:
        length = math.ceil(len(tokens) / count)
        columns = [tokens[start : start + length] for start in range(0, len(tokens), length)]
        wide = (room.width() + MARGIN) / len(columns) - MARGIN
        high = max(sum(map(height_of, column)) for column in columns)
        return min(room.height() / high, wide / NARROWEST_ROW, LARGEST_ZOOM), wide, high, columns

    if tokens:
        zoom, wide, high, columns = max(map(arranged, (1, 2, 3)), key=lambda each: each[0])
        top = room.center().y() - high * zoom / 2
        for index, column in enumerate(columns):
            _draw_column(painter, QRectF(room.left() + index * (wide + MARGIN), top, wide, 0), column, zoom)


def _draw_column(painter: QPainter, room: QRectF, tokens: Sequence[PublicCombatant], zoom: float) -> float:
    """Returns where it ends."""
    painter.save()
    painter.translate(room.topLeft())
    painter.scale(zoom, zoom)
    top = 0
    for token in tokens:
        _draw_token(painter, QRectF(0, top, room.width() / zoom, height_of(token) - GAP), token)
        top += height_of(token)
    painter.restore()
    return room.top() + top * zoom


def _draw_token(painter: QPainter, card: QRectF, token: PublicCombatant) -> None:
    paint.box(painter, card, colour("active" if token.acting else "card"), radius=RADIUS)
    if token.acting:
        painter.setPen(QPen(colour("primary"), 5))
        painter.drawRoundedRect(card, RADIUS, RADIUS)
    _draw_portrait(painter, paint.square(PADDING, card.top() + ROW / 2, PORTRAIT), token)
    left = PORTRAIT + 2 * PADDING
    line = QRectF(left, card.top() + 4, card.width() - left - PADDING - 4, 50)
    _draw_name(painter, QRectF(line), token)
    line = QRectF(left, line.bottom() - 2, line.width(), EFFECT_LINE)
    _draw_health(painter, QRectF(line), token)
    if token.pools:
        line.translate(0, EFFECT_LINE)
        paint.text(painter, line, token.pools, font(DETAIL), "mind")
    for index, effect in enumerate(token.effects[:MOST_EFFECT_LINES], 1):
        line.translate(0, EFFECT_LINE)
        unshown = len(token.effects) - index if index == MOST_EFFECT_LINES else 0
        tail = f"{effect.time_left}  (+{unshown})" if unshown else effect.time_left
        taken = paint.text(painter, line, tail, font(DETAIL, True), effect.tone, paint.RIGHT)
        name = line.adjusted(0, 0, -taken - PADDING, 0)
        paint.text(painter, name, effect.name, font(DETAIL, True), effect.tone)


def _draw_name(painter: QPainter, line: QRectF, token: PublicCombatant) -> None:
    left, full = token.actions
    for index in reversed(range(full)):
        pip = paint.square(line.right() - 26, line.center().y(), 24)
        painter.setPen(QPen(colour("accent"), 3))
        painter.setBrush(colour("accent") if index < left else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(pip)
        line.setRight(pip.left() - 8)
    if token.up_next:
        taken = paint.text(painter, line, _("next"), font(DETAIL), "accent", paint.RIGHT)
        line.setRight(line.right() - taken - PADDING)
    squeeze = min(1.0, line.width() / paint.width_of(token.name, font(NAME, True)))
    name = font(max(DETAIL, math.floor(NAME * squeeze)), True)
    name.setStrikeOut(token.is_struck_off)
    # The number at its end tells one guard from another.
    fitted = QFontMetrics(name).elidedText(token.name, Qt.TextElideMode.ElideMiddle, int(line.width()) + 1)
    paint.text(painter, line, fitted, name, "plain")


def _draw_health(painter: QPainter, line: QRectF, token: PublicCombatant) -> None:
    words = [(token.state, font(DETAIL, token.dying), "bad" if token.dying else "plain")]
    if token.health:
        if not token.state and token.reserve:
            words = [(token.reserve, font(DETAIL), "mind")]
        words.insert(0, (token.health.text, font(DETAIL, True), "plain"))
        # As long for everyone, since a shorter one would pass for a wound.
        bar = QRectF(line.left(), line.center().y() - 10, min(190, line.width() / 4), 20)
        paint.gauge(painter, bar, token.health)
        line.setLeft(bar.right() + PADDING)
    for text, face, ink in words:
        line.setLeft(line.left() + paint.text(painter, line, text, face, ink) + PADDING)


def _draw_portrait(painter: QPainter, frame: QRectF, token: PublicCombatant) -> None:
    ink = "party" if token.friendly else "foe"
    # Friends are round and foes are square, so that sides never rest on colour alone.
    radius = frame.width() / (2 if token.friendly else 7)
    painter.setOpacity(0.4 if token.down else 1)
    paint.box(painter, frame, colour(ink), radius=radius)
    inner, outline = frame.adjusted(4, 4, -4, -4), QPainterPath()
    outline.addRoundedRect(inner, radius - 4, radius - 4)
    painter.fillPath(outline, colour("card"))
    if token.portrait:
        picture = image(token.portrait)
        side = min(picture.width(), picture.height())
        painter.setClipPath(outline)
        painter.drawImage(inner, picture, QRectF((picture.width() - side) / 2, 0, side, side))
        painter.setClipping(False)
    else:
        paint.text(
            painter, inner, words.initial(token.name), font(inner.height() / 2, True), ink, paint.CENTRE
        )
    painter.setOpacity(1)


def draw_dials(painter: QPainter, room: QRectF, dials: Sequence[PublicCounter]) -> None:
    """Along the foot of the room, which shrinks by as much. They never take more than a third of it."""
    columns = 1 if len(dials) < 3 else 2 if len(dials) < 9 else 3
    lines = math.ceil(len(dials) / columns)
    if not lines:
        return
    step, wide = min(DIAL + GAP, room.height() / 3 / lines), (room.width() + GAP) / columns
    top = room.bottom() - lines * step + GAP
    for index, dial in enumerate(dials):
        line, column = divmod(index, columns)
        card = QRectF(room.left() + column * wide, top + line * step, wide - GAP, step - GAP)
        paint.box(painter, card, colour("card"), radius=RADIUS)
        size = min(card.height() * 0.52, 48 if columns == 1 else 36)
        card.adjust(size / 2, 0, -size / 2, 0)
        taken = paint.text(painter, card, dial.figures, font(size, True), "warn", paint.RIGHT)
        card.setRight(card.right() - taken - size / 2)
        spare = min(card.width() * 0.42, card.width() - paint.width_of(dial.name, font(size)) - size / 2)
        if dial.gauge and spare > 2 * size:
            bar = QRectF(card.right() - spare, card.center().y() - size / 4, spare, size / 2)
            paint.gauge(painter, bar, dial.gauge)
        paint.text(painter, card, dial.name, font(size), "plain")
    room.setBottom(top - 2 * GAP)
