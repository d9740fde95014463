from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from gmscreen_ui.desk import Desk
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.forms.staged import StagedForm
from gmscreen_ui.theme import px
from gmscreen_ui.widgets.layouts import column

MARGIN = 4


class FormDialog(QDialog):
    """A form in a window of its own, over the GM's window, as tall as the form needs."""

    def __init__(self, parent: QWidget, desk: Desk, procedure: Procedure, width: int = 560) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view = StagedForm(desk, procedure)
        self.view.finished.connect(self.accept)
        self.setLayout(column(self.view, margin=MARGIN))
        self.view.refresh()
        self.setWindowTitle(self.view.form.title)
        self.resize(min(px(width), self.screen().availableGeometry().width()), px(240))
        self._grow()
        self.view.redrawn.connect(self._grow)
        self.view.take_keyboard()

    def _grow(self) -> None:
        self.view.page.fit(self.width() - 2 * px(MARGIN))
        wanted = self.view.page.laid_height + px(84)
        most = self.screen().availableGeometry().height() - px(90)
        self.resize(self.width(), max(self.height(), min(wanted, most)))
