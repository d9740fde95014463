from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QMimeData, QModelIndex, QObject, Qt, Signal

from gmscreen_ui.docks.initiative.rows import CombatantRow
from gmscreen_ui.widgets.items import NO_PARENT, Index, Role
from gmscreen_ui.widgets.text import tooltip

_COMBATANT = "application/x-gmscreen-combatant"


class OrderModel(QAbstractListModel):
    """The user role holds the whole row, for the delegate."""

    dropped = Signal(str, int)  # who, and their new place among the others

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[CombatantRow] = []

    def show_rows(self, rows: list[CombatantRow]) -> None:
        if len(rows) != len(self.rows):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return
        old, self.rows = self.rows, rows
        for number, (before, after) in enumerate(zip(old, rows, strict=True)):
            if before != after:
                self.dataChanged.emit(self.index(number), self.index(number))

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        row = self.rows[index.row()]
        if role == Role.AccessibleTextRole:
            return row.spoken()
        if role == Role.ToolTipRole:
            return tooltip(row.spoken())
        return row if role == Role.UserRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        """A row is dropped between two others, never on one."""
        more = Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | more

    def mimeTypes(self) -> list[str]:
        return [_COMBATANT]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        mime = QMimeData()
        mime.setData(_COMBATANT, self.rows[indexes[0].row()].id.encode())
        return mime

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        who = bytes(data.data(_COMBATANT).data()).decode()
        above = self.rows[:row] if row >= 0 else self.rows
        self.dropped.emit(who, sum(each.id != who for each in above))
        return True
