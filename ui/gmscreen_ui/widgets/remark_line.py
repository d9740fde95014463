"""Where the GM types a line of their own for the log."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gmscreen.i18n import _
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import row
from gmscreen_ui.widgets.text_inputs import LineInput


class RemarkLine(QWidget):
    """`add` takes the text and whether it is secret, and says whether it was kept."""

    def __init__(self, add: Callable[[str, bool], bool]) -> None:
        super().__init__()
        self._add = add
        self.input = LineInput(200)
        self.input.setPlaceholderText(_("Note what has just happened…"))
        self.input.setAccessibleName(_("A line for the log"))
        self.input.returnPressed.connect(self._enter)
        hint = _("Keep this line out of the players’ recap")
        self.secret = Button(
            _("Secret"), lambda: self.secret.turn(not self.secret.isChecked()), "chip", hint=hint
        )
        self.secret.turn(False)
        self._button = Button(_("Add"), self._enter)
        self._button.hide()
        self.input.textChanged.connect(lambda text: self._button.setVisible(bool(text.strip())))
        self.setLayout(row(self.input, self.secret, self._button))

    def _enter(self) -> None:
        if self.input.text().strip() and self._add(self.input.text(), self.secret.isChecked()):
            self.input.clear()
            self.secret.turn(False)  # each line is chosen anew, so that this one and the log's never differ
