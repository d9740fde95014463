from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from gmscreen.campaign import calls
from gmscreen.campaign.calls import Call
from gmscreen_ui.forms import fields, running
from gmscreen_ui.forms.answers import Answers
from gmscreen_ui.forms.kept import EDIT
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.running import FormDesk
from gmscreen_ui.forms.view import FormView
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.button import Button


class InstantForm(FormView):
    """Each finished edit is an action of its own.

    An edit is kept in the file while it is being typed. So are refused notes and lines of a sheet, which stay
    in their field, with the reason, until the GM has mended them.
    """

    keyboard_released = Signal()
    notes_refused = Signal(str, str)  # the id of the subject, and the text

    def __init__(self, desk: FormDesk, procedure: Procedure, scrolls: bool = True) -> None:
        super().__init__(desk, procedure, scrolls)
        self._typing = ""  # the key under which the edit in progress is kept
        self.frame.addWidget(self.problem)
        self.problem.setMargin(10)
        self.problem.hide()

    def refresh(self) -> None:
        subject, typing = self.form.subject, self.stack.focused
        self.form = running.run(self.procedure, self.session.draft(), self.answers)
        if self.form.subject != subject:
            self._forget_typing()
            if self.answers:
                self.answers = {}
                self.form = running.run(self.procedure, self.session.draft(), {})
        if refused := self._refused():
            self.form = running.run(self.procedure, self.session.draft(), refused | self.answers)
        self._draw()
        if self.form.subject != subject:
            self.scroll_area.verticalScrollBar().setValue(0)
        if typing and self.stack.hasFocus():  # its field has gone
            self.keyboard_released.emit()

    def _kept_as(self, key: str) -> str:
        return f"{EDIT}{self.form.subject}/{key}"

    def _keep(self, key: str, value: object) -> None:
        if self.form.subject:
            call = calls.of(running.command_for(self.desk, self.procedure, {key: value}))
            self.session.unfinished.put(self._kept_as(key), call)

    def _forget_typing(self) -> None:
        self.session.unfinished.put(self._typing, None)
        self._typing = ""

    def _refused(self) -> Answers:
        kept = self.session.unfinished.under(self._kept_as(""), Call)
        edits = (running.filled_in(self.desk, call) for key, call in kept.items() if key != self._typing)
        return {key: text for filled in edits if filled for key, text in filled.answers.items()}

    def _answered(self, key: str, value: object, final: bool) -> None:
        self._typing = self._kept_as(key)
        if not final:
            self._keep(key, value)
            return
        subject, field = self.form.subject, self.shown.get(key)
        self._forget_typing()
        self.answers = {key: value}  # a refused edit stays in view, but must not hold up the next one
        if not self._commit() and isinstance(field, fields.Notes | fields.SheetLine):
            self._keep(key, value)
            if isinstance(field, fields.Notes):
                self.notes_refused.emit(subject, value)

    def _commit(self, pressed: str = "") -> bool:
        if pressed:
            self.answers = {}
        applied = super()._commit(pressed)
        if not applied and self._refused():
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
        elif event.key() == Qt.Key.Key_Escape or (
            event.key() in keyboard.ENTER and not self.answers and not isinstance(focused, QLabel)
        ):
            focused_key = self.stack.focused or ""
            if event.key() == Qt.Key.Key_Escape and isinstance(self.shown.get(focused_key), fields.Line):
                self.session.unfinished.put(self._kept_as(focused_key), None)
            bar = self.scroll_area.verticalScrollBar()
            place = bar.value()
            self.start(self.procedure)
            bar.setValue(place)
            self.keyboard_released.emit()
        else:
            # Enter on a refused line must not reach the window, where it would apply the action that waits.
            event.setAccepted(event.key() in keyboard.ENTER and isinstance(focused, QLineEdit))
