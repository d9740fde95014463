from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gmscreen_ui.desk import Desk
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.forms.view import FormView
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.button import Button


class LiveForm(FormView):
    """Each finished edit is an action of its own."""

    def __init__(self, desk: Desk, procedure: Procedure, scrolls: bool = True) -> None:
        super().__init__(desk, procedure, scrolls)
        self.frame.addWidget(self.problem)
        self.problem.setMargin(10)
        self.problem.hide()

    def answer(self, key: str, value: object, final: bool = True) -> None:
        if final:
            # A refused edit stays in view, but must not hold up the next one.
            self.answers = {}
            super().answer(key, value)

    def _answered(self, final: bool) -> None:
        self._commit()

    def _commit_press(self, key: str) -> None:
        self.answers = {}
        self._commit(key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = QApplication.focusWidget()
        if event.key() in keyboard.ENTER and isinstance(focused, Button):
            focused.click()
        elif event.key() == Qt.Key.Key_Escape or (event.key() in keyboard.ENTER and not self.answers):
            self.start(self.procedure)
            self.desk.keyboard_released.emit()
        else:
            event.ignore()
