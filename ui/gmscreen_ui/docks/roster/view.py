from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QHeaderView, QTableView

from gmscreen.i18n import _
from gmscreen_ui import theme
from gmscreen_ui.display import Badge
from gmscreen_ui.docks.roster.table import KIND, NAME, TAGS, RosterTable
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.stamps import stamp

ROW_HEIGHT, PORTRAIT_SIDE = 30, 24
_Cell = tuple[int, int, int, str]  # column, left, width and text


class RosterView(QTableView):
    """Draws whole rows by itself: Qt would ask the model seven questions about each cell."""

    def __init__(self, table: RosterTable) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._table = table
        self.setTabKeyNavigation(False)
        self.setAccessibleName(_("Roster"))
        self.setModel(table)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setDragDropMode(QTableView.DragDropMode.DragOnly)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(px(ROW_HEIGHT))
        header = self.horizontalHeader()
        header.setMinimumSectionSize(px(24))
        header.setHighlightSections(False)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(NAME, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)

    def selected_rows(self) -> list[int]:
        # By ranges: asking Qt for the selected rows calls back into the model for every cell.
        ranges = self.selectionModel().selection()
        spans = (range(ranges.at(n).top(), ranges.at(n).bottom() + 1) for n in range(ranges.count()))
        return list(dict.fromkeys(row for span in spans for row in span))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, table, stale = QPainter(self.viewport()), self._table, event.rect()
        painter.fillRect(stale, colour("panel"))
        shown = (column for column in range(table.columnCount()) if not self.isColumnHidden(column))
        columns = [
            (column, self.columnViewportPosition(column), self.columnWidth(column)) for column in shown
        ]
        selected, current = set(self.selected_rows()), self.currentIndex()
        first, last = self.rowAt(stale.top()), self.rowAt(stale.bottom())
        for row in range(first, last + 1 if last >= 0 else len(table.characters)) if first >= 0 else ():
            rect = QRectF(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))
            cells = tuple((*place, table.text(row, place[0])) for place in columns)
            picture = table.portrait(row, px(PORTRAIT_SIDE))
            state = (cells, row in selected, table.condition(row))
            look = (state, picture.cacheKey() if picture else 0)
            stamp(painter, rect, look, partial(self._draw_row, *state, picture), "panel")
        if self.hasFocus() and current.isValid():  # the cell that F2 would edit
            paint.box(painter, QRectF(self.visualRect(current)), None, colour("muted"), 4)

    def _draw_row(
        self,
        cells: tuple[_Cell, ...],
        selected: bool,
        condition: Badge | None,
        picture: QPixmap | None,
        painter: QPainter,
        rect: QRectF,
    ) -> None:
        if selected:
            painter.fillRect(rect, colour("active"))
        painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), colour("card"))
        for column, left, width, words in cells:
            cell = QRectF(left + 3, 0, width - 6, rect.height())
            if column == NAME and picture:
                painter.drawPixmap(left + 3, round(rect.height() - picture.height()) // 2, picture)
                cell.setLeft(cell.left() + picture.width() + px(6))
            if column == NAME and condition:
                wide = min(paint.badge_width(condition), cell.width() / 2)
                cell.setWidth(cell.width() - wide)
                paint.badge(painter, QRectF(cell.right(), cell.center().y() - px(9), wide, px(18)), condition)
            font = theme.font("strong" if column == NAME else "small")
            ink = "muted" if column in (KIND, TAGS) else "plain"
            paint.text(painter, cell, words, font, ink, self._table.alignment(column))
