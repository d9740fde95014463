"""Draws a scene large enough to read from across the room. It sees no campaign."""

import math
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmscreen.i18n import _
from gmscreen_ui import theme
from gmscreen_ui.display import Badge
from gmscreen_ui.players.scene import Figure, Scene, ShownRoll
from gmscreen_ui.theme import colour
from gmscreen_ui.widgets import paint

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
    def __init__(self, scene: Scene) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.scene = scene
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle(_("Player view"))
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.resize(960, 540)

    def show_scene(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scene = QPainter(self), self.scene
        painter.fillRect(self.rect(), colour("window"))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        scale = max(1, min(self.width(), self.height())) / CANVAS
        painter.scale(scale, scale)
        room = QRectF(0, 0, self.width() / scale, self.height() / scale).adjusted(
            MARGIN, MARGIN, -MARGIN, -MARGIN
        )
        header = QRectF(room.left(), room.top(), room.width(), HEADER - 2 * GAP)
        header.setRight(_draw_roll(painter, header, scene.roll) if scene.roll else header.right())
        paint.text(painter, header, scene.title, _font(80, True), "plain")
        room.setTop(room.top() + HEADER)
        if scene.text or scene.picture:
            showcase = QRectF(room)
            if scene.figures and room.width() > room.height():
                room.setWidth(room.width() * 0.4)
                showcase.setLeft(room.right() + MARGIN)
            elif scene.figures:
                showcase.setHeight(room.height() * 0.45)
                room.setTop(showcase.bottom() + MARGIN)
            _draw_showcase(painter, showcase, scene)
        _draw_figures(painter, room, scene.figures)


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


def _draw_showcase(painter: QPainter, room: QRectF, scene: Scene) -> None:
    words = QRectF(room)
    if scene.picture:
        frame = QRectF(room.left(), room.top(), room.width(), room.height() * (0.76 if scene.text else 1))
        image = _image(scene.picture)
        target = QRectF(
            frame.topLeft(), image.size().toSizeF().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        target.moveCenter(frame.center())
        painter.drawImage(target, image)
        words.setTop(frame.bottom() + GAP)
    if scene.text:
        paint.box(painter, words, colour("panel"), radius=20)
        words.adjust(MARGIN, GAP, -MARGIN, -GAP)
        flags = paint.CENTRE | Qt.TextFlag.TextWordWrap

        def fits(size: int) -> bool:
            needed = QFontMetrics(_font(size)).boundingRect(words.toRect(), flags, scene.text)
            return needed.height() <= words.height() and needed.width() <= words.width()

        painter.setFont(_font(next(filter(fits, range(76, 12, -4)), 12)))
        painter.setPen(colour("plain"))
        painter.drawText(words, flags, scene.text)


def _draw_figures(painter: QPainter, room: QRectF, figures: tuple[Figure, ...]) -> None:
    """Rows never shrink past reading size: a long list shows the stretch around whoever acts."""
    per_column = max(1, int((room.height() + GAP) // (SHORTEST_ROW + GAP)))
    columns = max(1, min(math.ceil(len(figures) / per_column), int(room.width() // 600)))
    acting = next((index for index, figure in enumerate(figures) if figure.acting), 0)
    if len(figures) > per_column * columns:
        start = max(0, acting - 1)
        figures = (*figures[start:], *figures[:start])[: per_column * columns]
    rows = max(1, math.ceil(len(figures) / columns))
    high = min(TALLEST_ROW, (room.height() + GAP) / rows - GAP)
    wide = (room.width() + 2 * GAP) / columns - 2 * GAP
    for index, figure in enumerate(figures):
        column, row = divmod(index, rows)
        _draw_figure(
            painter,
            QRectF(room.left() + column * (wide + 2 * GAP), room.top() + row * (high + GAP), wide, high),
            figure,
        )


def _draw_figure(painter: QPainter, card: QRectF, figure: Figure) -> None:
    unit = card.height() / 10
    paint.box(painter, card, colour("active" if figure.acting else "panel"), radius=18)
    if figure.acting:
        for inset in range(4):
            paint.box(
                painter, card.adjusted(inset, inset, -inset, -inset), None, colour("primary"), 18 - inset
            )
    _draw_portrait(painter, paint.square(card.left() + unit, card.center().y(), 8 * unit), figure)
    top = QRectF(card.left() + 10.2 * unit, card.top() + 0.7 * unit, card.width() - 11.8 * unit, 5 * unit)
    bottom = QRectF(top.left(), top.bottom(), top.width(), 3.4 * unit)
    if cue := _("Acting") if figure.acting else _("Up next") if figure.up_next else "":
        taken = paint.text(
            painter, top, cue, _font(2.5 * unit, True), "accent" if figure.acting else "muted", paint.RIGHT
        )
        top.setRight(top.right() - taken - unit)
    name = _font(4 * unit, True)
    name.setStrikeOut(figure.down)
    paint.text(painter, top, figure.name, name, "muted" if figure.down else "plain")
    small = _font(2.5 * unit)
    if figure.health:
        bar = QRectF(
            bottom.left(), bottom.center().y() - 0.8 * unit, min(bottom.width() * 0.3, 26 * unit), 1.6 * unit
        )
        paint.gauge(painter, bar, figure.health)
        bottom.setLeft(bar.right() + unit)
        bottom.setLeft(
            bottom.left() + paint.text(painter, bottom, figure.health.text, small, "plain") + 1.5 * unit
        )
    for badge in (Badge(figure.state, "bad"), *figure.effects) if figure.dying else figure.effects:
        bottom.setLeft(
            bottom.left()
            + paint.text(painter, bottom, badge.text, _font(2.5 * unit, True), badge.tone)
            + 1.5 * unit
        )
    for words in filter(None, (figure.reserve, "" if figure.dying else figure.state)):
        if paint.width_of(words, small) <= bottom.width() or not (figure.health or figure.effects):
            bottom.setLeft(bottom.left() + paint.text(painter, bottom, words, small, "muted") + 1.5 * unit)


def _draw_portrait(painter: QPainter, frame: QRectF, figure: Figure) -> None:
    ink = "party" if figure.friendly else "foe"
    # Friends are round and foes are square, so that sides never rest on colour alone.
    radius = frame.width() / (2 if figure.friendly else 7)
    painter.setOpacity(0.4 if figure.down else 1)
    paint.box(painter, frame, colour(ink), radius=radius)
    inner, outline = frame.adjusted(4, 4, -4, -4), QPainterPath()
    outline.addRoundedRect(inner, radius - 4, radius - 4)
    painter.fillPath(outline, colour("card"))
    if figure.portrait:
        image = _image(figure.portrait)
        side = min(image.width(), image.height())
        painter.setClipPath(outline)
        painter.drawImage(inner, image, QRectF((image.width() - side) / 2, 0, side, side))
        painter.setClipping(False)
    else:
        paint.text(
            painter, inner, figure.name[:1].upper(), _font(inner.height() / 2, True), ink, paint.CENTRE
        )
    painter.setOpacity(1)
