"""Draws what is public, large enough to read from across the room. It sees no campaign."""

import math
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.i18n import _
from gmscreen_ui.players.public import PublicView, ShownRoll, Token
from gmscreen_ui.present.display import Badge
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.theme import colour

# Everything is laid out on a canvas whose shorter side has this length, then scaled to the window.
CANVAS = 1080
MARGIN, GAP, HEADER, TALLEST_ROW, SHORTEST_ROW = 36, 12, 130, 150, 104
MOST_DICE = 6


def _font(size: float, bold: bool = False) -> QFont:
    font = QFont(theme.font("strong" if bold else "body"))
    font.setPixelSize(max(1, round(size)))
    return font


@lru_cache(maxsize=32)
def _image(data: bytes) -> QImage:
    return QImage.fromData(data)


class PlayerDisplay(QWidget):
    def __init__(self, public: PublicView) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.public = public
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle(_("Player view"))
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.resize(960, 540)

    def show_public(self, public: PublicView) -> None:
        if public != self.public:
            self.public = public
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, public = QPainter(self), self.public
        painter.fillRect(self.rect(), colour("window"))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        scale = max(1, min(self.width(), self.height())) / CANVAS
        painter.scale(scale, scale)
        room = QRectF(0, 0, self.width() / scale, self.height() / scale).adjusted(
            MARGIN, MARGIN, -MARGIN, -MARGIN
        )
        header = QRectF(room.left(), room.top(), room.width(), HEADER - 2 * GAP)
        header.setRight(_draw_roll(painter, header, public.roll) if public.roll else header.right())
        paint.text(painter, header, public.title, _font(80, True), "plain")
        room.setTop(room.top() + HEADER)
        if public.text or public.picture:
            showcase = QRectF(room)
            if public.tokens and room.width() > room.height():
                room.setWidth(room.width() * 0.4)
                showcase.setLeft(room.right() + MARGIN)
            elif public.tokens:
                showcase.setHeight(room.height() * 0.45)
                room.setTop(showcase.bottom() + MARGIN)
            _draw_showcase(painter, showcase, public)
        _draw_tokens(painter, room, public.tokens)


def _draw_roll(painter: QPainter, header: QRectF, roll: ShownRoll) -> float:
    """Returns where it starts on the left."""
    faces = roll.faces[:MOST_DICE]
    wide = min(
        header.width() * 0.36,
        max(paint.width_of(roll.outcome, _font(48, True)), paint.width_of(roll.name, _font(36))),
    )
    words = QRectF(header.right() - wide, header.top(), wide, header.height() / 2)
    paint.text(painter, words, roll.name, _font(36), "muted")
    paint.text(
        painter,
        words.translated(0, words.height() * (1 if roll.name else 0.5)),
        roll.outcome,
        _font(48, True),
        "accent",
    )
    left = words.left() - len(faces) * 100 - GAP
    for index, face in enumerate(faces):
        tile = paint.square(left + index * 100, header.center().y(), 88)
        paint.box(painter, tile, colour("die"), radius=16)
        paint.text(painter, tile, str(face), _font(56 if face < 100 else 32, True), "on_die", paint.CENTRE)
    return left - MARGIN


def _draw_showcase(painter: QPainter, room: QRectF, public: PublicView) -> None:
    words = QRectF(room)
    if public.picture:
        frame = QRectF(room.left(), room.top(), room.width(), room.height() * (0.76 if public.text else 1))
        image = _image(public.picture)
        target = QRectF(
            frame.topLeft(), image.size().toSizeF().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        target.moveCenter(frame.center())
        painter.drawImage(target, image)
        words.setTop(frame.bottom() + GAP)
    if public.text:
        paint.box(painter, words, colour("panel"), radius=20)
        words.adjust(MARGIN, GAP, -MARGIN, -GAP)
        flags = paint.CENTRE | Qt.TextFlag.TextWordWrap

        def fits(size: int) -> bool:
            needed = QFontMetrics(_font(size)).boundingRect(words.toRect(), flags, public.text)
            return needed.height() <= words.height() and needed.width() <= words.width()

        painter.setFont(_font(next(filter(fits, range(76, 12, -4)), 12)))
        painter.setPen(colour("plain"))
        painter.drawText(words, flags, public.text)


def _draw_tokens(painter: QPainter, room: QRectF, tokens: tuple[Token, ...]) -> None:
    """Rows never shrink past reading size: a long list shows the stretch around whoever acts."""
    per_column = max(1, int((room.height() + GAP) // (SHORTEST_ROW + GAP)))
    columns = max(1, min(math.ceil(len(tokens) / per_column), int(room.width() // 600)))
    acting = next((index for index, token in enumerate(tokens) if token.acting), 0)
    if len(tokens) > per_column * columns:
        start = max(0, acting - 1)
        tokens = (*tokens[start:], *tokens[:start])[: per_column * columns]
    rows = max(1, math.ceil(len(tokens) / columns))
    high = min(TALLEST_ROW, (room.height() + GAP) / rows - GAP)
    wide = (room.width() + 2 * GAP) / columns - 2 * GAP
    for index, token in enumerate(tokens):
        column, row = divmod(index, rows)
        _draw_token(
            painter,
            QRectF(room.left() + column * (wide + 2 * GAP), room.top() + row * (high + GAP), wide, high),
            token,
        )


def _draw_token(painter: QPainter, card: QRectF, token: Token) -> None:
    unit = card.height() / 10
    paint.box(painter, card, colour("active" if token.acting else "panel"), radius=18)
    if token.acting:
        for inset in range(4):
            paint.box(
                painter, card.adjusted(inset, inset, -inset, -inset), None, colour("primary"), 18 - inset
            )
    _draw_portrait(painter, paint.square(card.left() + unit, card.center().y(), 8 * unit), token)
    top = QRectF(card.left() + 10.2 * unit, card.top() + 0.7 * unit, card.width() - 11.8 * unit, 5 * unit)
    bottom = QRectF(top.left(), top.bottom(), top.width(), 3.4 * unit)
    if cue := _("Acting") if token.acting else _("Up next") if token.up_next else "":
        taken = paint.text(
            painter, top, cue, _font(2.5 * unit, True), "accent" if token.acting else "muted", paint.RIGHT
        )
        top.setRight(top.right() - taken - unit)
    name = _font(4 * unit, True)
    name.setStrikeOut(token.down)
    paint.text(painter, top, token.name, name, "muted" if token.down else "plain")
    small = _font(2.5 * unit)
    if token.health:
        bar = QRectF(
            bottom.left(), bottom.center().y() - 0.8 * unit, min(bottom.width() * 0.3, 26 * unit), 1.6 * unit
        )
        paint.gauge(painter, bar, token.health)
        bottom.setLeft(bar.right() + unit)
        bottom.setLeft(
            bottom.left() + paint.text(painter, bottom, token.health.text, small, "plain") + 1.5 * unit
        )
    for badge in (Badge(token.state, "bad"), *token.effects) if token.dying else token.effects:
        bottom.setLeft(
            bottom.left()
            + paint.text(painter, bottom, badge.text, _font(2.5 * unit, True), badge.tone)
            + 1.5 * unit
        )
    for words in filter(None, (token.reserve, "" if token.dying else token.state)):
        if paint.width_of(words, small) <= bottom.width() or not (token.health or token.effects):
            bottom.setLeft(bottom.left() + paint.text(painter, bottom, words, small, "muted") + 1.5 * unit)


def _draw_portrait(painter: QPainter, frame: QRectF, token: Token) -> None:
    ink = "party" if token.friendly else "foe"
    # Friends are round and foes are square, so that sides never rest on colour alone.
    radius = frame.width() / (2 if token.friendly else 7)
    painter.setOpacity(0.4 if token.down else 1)
    paint.box(painter, frame, colour(ink), radius=radius)
    inner, outline = frame.adjusted(4, 4, -4, -4), QPainterPath()
    outline.addRoundedRect(inner, radius - 4, radius - 4)
    painter.fillPath(outline, colour("card"))
    if token.portrait:
        image = _image(token.portrait)
        side = min(image.width(), image.height())
        painter.setClipPath(outline)
        painter.drawImage(inner, image, QRectF((image.width() - side) / 2, 0, side, side))
        painter.setClipping(False)
    else:
        paint.text(painter, inner, token.name[:1].upper(), _font(inner.height() / 2, True), ink, paint.CENTRE)
    painter.setOpacity(1)
