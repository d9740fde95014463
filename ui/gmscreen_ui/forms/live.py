from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gmscreen.campaign.session import Session
from gmscreen_ui.forms import fields, running
from gmscreen_ui.forms.dice import Answers
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.view import FormView
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.button import Button


class LiveForm(FormView):
    """Each finished edit is an action of its own."""

    keyboard_released = Signal()
    notes_refused = Signal(str, str)  # the id of the subject, and the text

    def __init__(self, session: Session, procedure: Procedure, scrolls: bool = True) -> None:
        super().__init__(session, procedure, scrolls)
        # Notes and lines of a sheet, by subject. They stay in their field, with the reason, until the GM has mended them.
        self._refused: dict[str, Answers] = {}
        self.frame.addWidget(self.problem)
        self.problem.setMargin(10)
        self.problem.hide()

    def refresh(self) -> None:
        subject, typing = self.form.subject, self.stack.focused
        self.form = running.run(self.procedure, self.session.draft(), self.answers)
        if self.form.subject != subject and self.answers:
            self.answers = {}
            self.form = running.run(self.procedure, self.session.draft(), {})
        if refused := self._refused.get(self.form.subject):
            self.form = running.run(self.procedure, self.session.draft(), refused | self.answers)
        self._draw()
        if self.form.subject != subject:
            self.scroll_area.verticalScrollBar().setValue(0)
        if typing and self.stack.hasFocus():  # its field has gone
            self.keyboard_released.emit()

    def _answered(self, key: str, value: object, final: bool) -> None:
        if not final:
            return
        subject, field = self.form.subject, self.shown.get(key)
        self._refused.get(subject, {}).pop(key, None)
        self.answers = {key: value}  # a refused edit stays in view, but must not hold up the next one
        if not self._commit() and isinstance(field, fields.Notes | fields.SheetLine):
            self._refused.setdefault(subject, {})[key] = value
            if isinstance(field, fields.Notes):
                self.notes_refused.emit(subject, value)

    def _commit(self, pressed: str = "") -> bool:
        if pressed:
            self.answers = {}
        applied = super()._commit(pressed)
        if not applied and self._refused.get(self.form.subject):
            self.refresh()
        return applied

    def _applied(self, form: Form) -> None:
        self.refresh()
        if form.then:
            form.then()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = QApplication.focusWidget()
        if event.key() in keyboard.ENTER and isinstance(focused, Button):
            focused.click()
        elif event.key() == Qt.Key.Key_Escape or (event.key() in keyboard.ENTER and not self.answers):
            focused_key = self.stack.focused or ""
            if event.key() == Qt.Key.Key_Escape and isinstance(self.shown.get(focused_key), fields.SheetLine):
                self._refused.get(self.form.subject, {}).pop(focused_key, None)
            bar = self.scroll_area.verticalScrollBar()
            place = bar.value()
            self.start(self.procedure)
            bar.setValue(place)
            self.keyboard_released.emit()
        else:
            event.ignore()
