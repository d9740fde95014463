"""How a row of the initiative list is drawn, and clicks on its pips."""

from functools import partial

from PySide6.QtCore import QAbstractItemModel, QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gmscreen_ui.docks.initiative.rows import CombatantRow
from gmscreen_ui.widgets import paint, row_cache, theme
from gmscreen_ui.widgets.items import Index
from gmscreen_ui.widgets.theme import colour, px

HEIGHT = 51
_GUTTER, _MARGIN, _PIP = 34, 10, 14
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class RowDelegate(QStyledItemDelegate):
    pip_clicked = Signal(str, bool)  # whose, and whether it was still full

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        places = _badge_places(index.data(Qt.ItemDataRole.UserRole), self._view.viewport().width())
        return QSize(1, max([px(HEIGHT), *(int(place.bottom()) + px(6) for place in places)]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row: CombatantRow = index.data(Qt.ItemDataRole.UserRole)
        selected = QStyle.StateFlag.State_Selected in option.state  # type: ignore[attr-defined]
        row_cache.draw(painter, self._view.visualRect(index), (row, selected), partial(_draw, row, selected))

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if not isinstance(event, QMouseEvent) or event.button() != Qt.MouseButton.LeftButton:
            return False
        row: CombatantRow = index.data(Qt.ItemDataRole.UserRole)
        for pip, rect in enumerate(pip_rects(row, QRectF(self._view.visualRect(index)))):
            if rect.contains(event.position()):
                if event.type() in _PRESSES:
                    self.pip_clicked.emit(row.id, pip < row.actions_left)
                return True
        return False


def pip_rects(row: CombatantRow, rect: QRectF) -> list[QRectF]:
    left = rect.right() - px(_MARGIN) - row.actions * px(_PIP)
    count = row.actions if row.in_play else 0
    return [QRectF(left + index * px(_PIP), rect.top() + px(5), px(_PIP), px(22)) for index in range(count)]


def _name_font(row: CombatantRow) -> QFont:
    font = QFont(theme.font("strong"))
    font.setStrikeOut(not row.in_play)
    return font


def _badge_places(row: CombatantRow, width: float) -> list[QRectF]:
    """Beside the name while they fit, then on lines of their own under the gauge."""
    left = px(_GUTTER) + paint.width_of(row.name, _name_font(row)) + px(24 if row.starred else 8)
    right, top = width - px(_MARGIN + 4) - row.actions * px(_PIP), px(7)
    places = []
    for badge in row.badges:
        wide = min(paint.badge_width(badge), width - px(_GUTTER + _MARGIN))
        if left + wide > right:
            left, right, top = px(_GUTTER), width - px(_MARGIN), max(px(HEIGHT - 4), top + px(21))
        places.append(QRectF(left, top, wide, px(18)))
        left += int(wide) + px(4)
    return places


def _draw(row: CombatantRow, selected: bool, painter: QPainter, rect: QRectF) -> None:
    if row.active or selected:
        painter.fillRect(rect, colour("active" if row.active else "card"))
    painter.fillRect(QRectF(0, rect.bottom() - 1, rect.width(), 1), colour("card"))
    painter.fillRect(QRectF(0, 1, px(4), rect.height() - 2), colour(row.side))
    if row.targeted:
        painter.setPen(QPen(colour("foe"), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(rect.adjusted(px(5) + 0.5, 1.5, -1.5, -2.5))
    _draw_name_line(painter, rect, row)
    for badge, place in zip(row.badges, _badge_places(row, rect.width()), strict=True):
        paint.badge(painter, place, badge)
    _draw_health_line(painter, rect, row)


def _draw_name_line(painter: QPainter, rect: QRectF, row: CombatantRow) -> None:
    small, ink = theme.font("small"), "plain" if row.in_play else "muted"
    line = QRectF(
        px(_GUTTER), px(5), rect.width() - px(_GUTTER + _MARGIN + 20) - row.actions * px(_PIP), px(22)
    )
    paint.text(
        painter,
        QRectF(px(5), line.top(), px(26), line.height()),
        str(row.number),
        small,
        "muted",
        paint.CENTRE,
    )
    if row.active:
        paint.icon(painter, paint.square(px(11), px(37), px(15)), "play", "accent")
    font = _name_font(row)
    # Cut in the middle, since copies differ only by the number at the end.
    name = QFontMetrics(font).elidedText(row.name, Qt.TextElideMode.ElideMiddle, int(line.width()))
    wide = paint.text(painter, line, name, font, ink)
    if row.starred:
        paint.icon(painter, paint.square(line.left() + wide + px(4), line.center().y(), px(14)), "star", ink)
    for index, place in enumerate(pip_rects(row, rect)):
        pip = paint.square(place.left() + px(2), place.center().y(), px(11))
        paint.box(
            painter, pip, colour("accent") if index < row.actions_left else None, colour("accent"), px(6)
        )


def _draw_health_line(painter: QPainter, rect: QRectF, row: CombatantRow) -> None:
    small = theme.font("small")
    line = QRectF(px(_GUTTER), px(28), rect.width() - px(_GUTTER + _MARGIN), px(18))
    spare = line.width() - paint.width_of(row.summary.health.text + row.summary.gear, small) - px(16)
    length = max(px(40), min(px(160), line.width() * 0.34, spare))  # a sorcerer's row has more to say
    bar = QRectF(line.left(), line.center().y() - px(4), length, px(8))
    painter.setOpacity(1 if row.in_play else 0.35)
    paint.gauge(painter, bar, row.summary.health)
    painter.setOpacity(1)
    line.setLeft(bar.right() + px(8))
    wide = paint.text(painter, line, row.summary.health.text, small, "plain" if row.in_play else "muted")
    line.setLeft(line.left() + wide + px(8))
    items = row.summary.gear.split(" · ")
    # The first is the most consulted, and the last change in play.
    while len(items) > 2 and paint.width_of(" · ".join(items), small) > line.width() + 2:
        del items[1]
    paint.text(painter, line, " · ".join(items), small, "muted", paint.RIGHT)
