from PySide6.QtGui import QFont, QResizeEvent, QTextOption

from gmscreen.scenario.passages import PlainTable
from gmscreen_ui.campaign_widgets.linked_view import LinkedView
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.theme import px

_AROUND_A_CELL = 15


class TableText(LinkedView):
    """A table, whose rows become lines where its columns would cut words."""

    def __init__(self, table: PlainTable) -> None:
        super().__init__()
        self._table, self.is_ruled = table, True
        bold = QFont(self.font())
        bold.setBold(True)
        columns = (
            (word for cell in cells for word in cell.paragraph.text.split())
            for cells in zip(*table.rows, strict=True)
        )
        widest = (max((paint.width_of(word, bold) for word in words), default=0) for words in columns)
        self._least_width = sum(width + px(_AROUND_A_CELL) for width in widest)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.write_table(table.rows, ruled=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.is_ruled != (self.width() >= self._least_width):
            self.is_ruled = not self.is_ruled
            self.start_over()
            if self.is_ruled:
                self.write_table(self._table.rows, ruled=True)
            else:
                self.write(self._table.as_lines())
        super().resizeEvent(event)
