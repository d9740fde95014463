from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QListWidget, QMenu

from gmscreen.campaign import turns
from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.docks.initiative import rows
from gmscreen_ui.docks.initiative.rows import Row
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import keyboard, stamps
from gmscreen_ui.widgets.layouts import own_parts
from gmscreen_ui.widgets.screen_reader import ScreenReader
from gmscreen_ui.widgets.text import tooltip
from gmscreen_ui.widgets.wrapping import Box


class InitiativeList(QListWidget):
    """Qt's items hold the heights, the tooltips and a screen reader's words. A model in Python is far slower."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.rows: tuple[Row, ...] = ()
        self._heights: list[int] = []
        self._worded: tuple[Row, ...] = ()
        self._selected: str | None = None
        self._followed: tuple[str, int, bool] | None = None
        self._grabbed: tuple[str, QPoint] | None = None
        self._gap: int | None = None  # where the dragged row would land
        self._reader = ScreenReader(self, self._put_into_words)
        own_parts(self)
        self.setObjectName("order")
        self.setAccessibleName(_("Order of play"))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_rows(self, fresh: tuple[Row, ...]) -> None:
        old, self.rows = self.rows, fresh
        if len(fresh) != len(old):
            self.clear()
            self.addItems([""] * len(fresh))
            self._heights, self._worded, self._followed = [0] * len(fresh), (), None
        self._measure()
        chosen = {self._selected, self.desk.selected} if self._selected != self.desk.selected else ()
        self._selected = self.desk.selected
        for (row, box), was in zip(self._places(), chain(old, repeat(None)), strict=False):
            if row != was or row.id in chosen:
                self.viewport().update(*box)
            if row.id == self._selected:
                self._bring_into_view(row, box)
        self._reader.check()
        if self._reader.running or self.underMouse():
            self._put_into_words()

    def _bring_into_view(self, row: Row, box: Box) -> None:
        """Once, so that the list stays where the GM scrolls it."""
        was, self._followed = self._followed, (row.id, row.number, row.active)
        if was != self._followed and not 0 <= box[1] <= self.viewport().height() - box[3]:
            self.scrollToItem(self.item(row.number - 1))

    def _follow_selection(self) -> None:
        """Qt scrolls to its current row, moves the arrows from it, and tells a screen reader of it."""
        self.setCurrentRow(next((row.number - 1 for row in self.rows if row.id == self._selected), -1))

    def rehearse(self, fresh: list[Row], selected: str | None) -> Iterator[None]:
        """Every row within a screenful of the selected one, since a scroll or a taller row repaints them all."""
        width, reach = self.viewport().width(), self.viewport().height() // px(rows.HEIGHT) + 1
        place = next((row.number for row in fresh if row.id == selected), 0)
        for row in fresh:
            if abs(row.number - place) <= reach:
                draw = partial(rows.draw, row=row, selected=row.id == selected)
                stamps.rehearse(self, (0, 0, width, rows.height(row, width)), draw)
                yield

    def _measure(self) -> None:
        width = self.viewport().width()
        heights = [rows.height(row, width) for row in self.rows]
        if heights != self._heights:
            for index, (old, new) in enumerate(zip(self._heights, heights, strict=True)):
                if old != new:
                    self.item(index).setSizeHint(QSize(1, new))
            self._heights = heights
            self.scheduleDelayedItemsLayout()

    def _places(self) -> Iterator[tuple[Row, Box]]:
        top, width = -self.verticalOffset(), self.viewport().width()
        for row, height in zip(self.rows, self._heights, strict=True):
            yield row, (0, top, width, height)
            top += height

    def _put_into_words(self) -> None:
        """Only for a pointer or a screen reader, since it takes a while."""
        for index, row in enumerate(self.rows):
            if row not in self._worded[index : index + 1]:
                self.item(index).setData(Qt.ItemDataRole.AccessibleTextRole, row.spoken())
                self.item(index).setToolTip(tooltip(row.spoken()))
        self._worded = self.rows
        if self._reader.running:
            self._follow_selection()

    def enterEvent(self, event: QEvent) -> None:
        self._put_into_words()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._follow_selection()
        before = self.currentRow()
        if event.key() in keyboard.ENTER:
            self.desk.show_sheet(self.desk.selected)
            return
        super().keyPressEvent(event)
        if self.currentRow() != before:
            who = self.rows[self.currentRow()].id
            self.desk.select(who)
            self.desk.row_clicked.emit(who)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure()

    def _under(self, event: QMouseEvent) -> tuple[Row, Box] | None:
        y = event.position().y()
        return next(((row, box) for row, box in self._places() if box[1] <= y < box[1] + box[3]), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        if (under := self._under(event)) and not (left and self._click_pip(*under, event)):
            self.desk.select(under[0].id)
            if left:
                self._grabbed = (under[0].id, event.position().toPoint())

    def _click_pip(self, row: Row, box: Box, event: QMouseEvent) -> bool:
        for pip, rect in enumerate(rows.pip_rects(row, QRectF(*box))):
            if rect.contains(event.position()):
                self.desk.do(turns.spend_action if pip < row.actions_left else turns.return_action, row.id)
                return True
        return False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._grabbed and (point - self._grabbed[1]).manhattanLength() > QApplication.startDragDistance():
            self._gap = sum(
                top + height // 2 < point.y() for _row, (_x, top, _width, height) in self._places()
            )
            self.scrollToItem(self.item(min(self._gap, len(self.rows) - 1)))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grabbed, gap, self._grabbed, self._gap = self._grabbed, self._gap, None, None
        if grabbed and gap is not None:
            self.desk.do(turns.move, grabbed[0], sum(row.id != grabbed[0] for row in self.rows[:gap]))
            self.viewport().update()
        elif grabbed:
            self.desk.row_clicked.emit(grabbed[0])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (under := self._under(event)) and not self._click_pip(*under, event):
            self.desk.commands.run("initiative_one")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        commands = self.desk.commands
        menu.addActions([commands.actions[name] for name in ("damage", "heal", "add_effect")])
        menu.addSeparator()
        menu.addActions([commands.actions[c.id] for c in commands if c.place == "fight/3 combatant"])
        menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Without the delegate, for which Qt would prepare a style option row after row."""
        painter, stale, bottom = QPainter(self.viewport()), event.region(), self.viewport().height()
        painter.fillRect(event.rect(), colour("panel"))
        for row, box in self._places():
            if -box[3] < box[1] < bottom and stale.intersects(QRect(*box)):
                rows.draw(painter, QRectF(*box), row, row.id == self._selected)
        if self._gap is not None:
            y = sum(self._heights[: self._gap]) - self.verticalOffset()
            painter.fillRect(0, max(0, y - 1), self.viewport().width(), 3, colour("accent"))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The rows look the same with the keyboard or without, and Qt would repaint them all."""

    focusOutEvent = focusInEvent
