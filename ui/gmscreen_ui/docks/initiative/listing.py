from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QListView, QMenu, QStyledItemDelegate, QStyleOptionViewItem

from gmscreen.campaign import turns
from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.docks.initiative import rows
from gmscreen_ui.docks.initiative.rows import Row
from gmscreen_ui.theme import colour
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.text import tooltip

Index = QModelIndex | QPersistentModelIndex
_SPOKEN, _TOOLTIP = Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole
_NO_PARENT = QModelIndex()


class _Model(QAbstractListModel):
    rows: tuple[Row, ...] = ()

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = 0) -> str | None:
        if role == _SPOKEN:
            return self.rows[index.row()].spoken()
        return tooltip(self.rows[index.row()].spoken()) if role == _TOOLTIP else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, listing: "InitiativeList") -> None:
        super().__init__(listing)
        self._listing = listing

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, rows.height(self._listing.rows[index.row()], self._listing.viewport().width()))


class InitiativeList(QListView):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._model = _Model(self)
        self._grabbed: tuple[str, QPoint] | None = None
        self._gap: int | None = None  # where the dragged row would land
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(_("Order of play"))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._model.rows

    def show_rows(self, fresh: tuple[Row, ...]) -> None:
        old = self.rows
        if len(fresh) != len(old):
            self._model.beginResetModel()
            self._model.rows = fresh
            self._model.endResetModel()
        else:
            self._model.rows = fresh
            changed = [
                index
                for index in range(len(old))
                if old[index] is not fresh[index] and old[index] != fresh[index]
            ]
            width = self.viewport().width()
            if any(rows.height(old[index], width) != rows.height(fresh[index], width) for index in changed):
                self.scheduleDelayedItemsLayout()
            for index in changed:
                self.update(self._model.index(index))
        place = next((index for index, row in enumerate(fresh) if row.id == self.desk.selected), -1)
        self.setCurrentIndex(self._model.index(place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.key() in keyboard.ENTER:
            self.desk.show_sheet(self.desk.selected)
            return
        super().keyPressEvent(event)
        if self.currentIndex() != before:
            who = self.rows[self.currentIndex().row()].id
            self.desk.select(who)
            self.desk.row_clicked.emit(who)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if not index.isValid():
            return
        row = self.rows[index.row()]
        if event.button() == Qt.MouseButton.LeftButton and self._click_pip(row, index, event):
            return
        self.desk.select(row.id)
        if event.button() == Qt.MouseButton.LeftButton:
            self._grabbed = (row.id, event.position().toPoint())

    def _click_pip(self, row: Row, index: Index, event: QMouseEvent) -> bool:
        for pip, rect in enumerate(rows.pip_rects(row, QRectF(self.visualRect(index)))):
            if rect.contains(event.position()):
                self.desk.do(turns.spend_action if pip < row.actions_left else turns.return_action, row.id)
                return True
        return False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._grabbed and (point - self._grabbed[1]).manhattanLength() > QApplication.startDragDistance():
            middles = (self.visualRect(self._model.index(i)).center().y() for i in range(len(self.rows)))
            self._gap = sum(middle < point.y() for middle in middles)
            self.scrollTo(self._model.index(min(self._gap, len(self.rows) - 1)))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grabbed, gap, self._grabbed, self._gap = self._grabbed, self._gap, None, None
        if grabbed and gap is not None:
            self.desk.do(turns.move, grabbed[0], sum(row.id != grabbed[0] for row in self.rows[:gap]))
            self.viewport().update()
        elif grabbed:
            self.desk.row_clicked.emit(grabbed[0])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and not self._click_pip(self.rows[index.row()], index, event):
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
        painter, stale, width = QPainter(self.viewport()), event.region(), self.viewport().width()
        painter.fillRect(event.rect(), colour("panel"))
        top, bottom = -self.verticalOffset(), self.viewport().height()
        for row in self.rows:
            height = rows.height(row, width)
            if -height < top < bottom and stale.intersects(rect := QRect(0, top, width, height)):
                rows.draw(painter, QRectF(rect), row, row.id == self.desk.selected)
            top += height
        if self._gap is not None and self.rows:
            below = self.visualRect(self._model.index(min(self._gap, len(self.rows) - 1)))
            y = below.top() if self._gap < len(self.rows) else below.bottom()
            painter.fillRect(0, max(0, y - 1), width, 3, colour("accent"))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The rows look the same with the keyboard or without, and Qt would repaint them all."""

    focusOutEvent = focusInEvent
