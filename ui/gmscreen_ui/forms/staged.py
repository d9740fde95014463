from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gmscreen.campaign.session import Session
from gmscreen.i18n import _
from gmscreen_ui.forms import fields, model
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.view import FormView
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.text import Label


class StagedForm(FormView):
    """Shows the sum, then applies it. Enter rolls whatever dice are still empty, then applies."""

    applied = Signal(object)  # the form, whose `then` is the owner's to run
    cancelled = Signal()

    def __init__(self, session: Session, procedure: Procedure) -> None:
        super().__init__(session, procedure)
        self.cancel_button = Button(_("Cancel"), self.cancelled.emit, key=keyboard.key_name("Esc"))
        self.main_button = Button("", self.proceed, "primary")
        self._hint = Label(role="small", ink="muted")
        buttons = row(self._hint, self.cancel_button, self.main_button)
        buttons.setStretch(0, 1)
        self.frame.addLayout(column(self.problem, buttons, margin=8))
        self.stack.followers = [self.main_button, self.cancel_button]

    def _draw(self) -> None:
        typing = self.stack.focused
        super()._draw()
        due, among_dice = self.form.dice.missing, isinstance(self.shown.get(typing or ""), fields.Throw)
        if typing and typing != self.stack.focused:
            self._resume(None)  # its field has gone
        elif due and due.faces and (among_dice or self.main_button.hasFocus()):
            self._resume(None)  # a bonus die has joined dice that were all in
        waiting = self.form.dice.missing is not None
        widths = []  # as wide for one label as for the other, so that rolling moves nothing
        for label in (_("Roll"), self.form.apply_label)[:: -1 if waiting else 1]:
            self.main_button.relabel(label, _("Enter"))
            widths.append(self.main_button.sizeHint().width())
        self.main_button.setFixedWidth(max(widths))
        self._hint.setText(_("Type the dice, or leave them empty.") if waiting else "")

    def _answered(self, key: str, value: object, final: bool) -> None:
        self.answers[key] = value
        self.refresh()

    def _applied(self, form: Form) -> None:
        self.applied.emit(form)

    def _has_keyboard(self) -> bool:
        return super()._has_keyboard() or self.main_button.hasFocus() or self.cancel_button.hasFocus()

    def take_keyboard(self) -> None:
        self.advance("")

    def _reveal(self) -> None:
        if self.main_button.hasFocus() and self.form.dice.throws:
            bar = self.scroll_area.verticalScrollBar()
            bar.setValue(bar.maximum())  # the result is at the end
        else:
            super()._reveal()

    def _offer_to_apply(self) -> None:
        self.main_button.setFocus()
        self._reveal()

    def advance(self, key: str) -> None:
        keys = list(self.shown)
        for following in keys[keys.index(key) + 1 :] if key in keys else keys:
            if self.shown[following].asks_now:
                self.focus_on(following)
                return
        self._offer_to_apply()

    def proceed(self) -> None:
        self.flush()
        if any(self._complaints.values()):
            self._complaints = {}  # a wrong face was just refused: one more press means it
            self._draw()
        elif self.form.dice.missing and self.form.valid:
            while throw := self.form.dice.missing:
                rest = self.session.dice.throw(throw.purpose, throw.count, throw.sides)
                self.answers[throw.key] = throw.faces + rest[len(throw.faces) :]
                self.form = model.run(self.procedure, self.session.draft(), self.answers)
            self._offer_to_apply()
            self._draw()
        elif not self._commit():
            faults = (*self.form.problems, *self.form.missing)
            if faulty := next((key for key in faults if key in self.shown), None):
                self.focus_on(faulty)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, focused = event.key(), QApplication.focusWidget()
        current = self.stack.focused
        if key == Qt.Key.Key_Escape or (key in keyboard.ENTER and focused is self.cancel_button):
            self.cancelled.emit()
        elif key in keyboard.ENTER and not event.isAutoRepeat():
            self._enter(current)
        elif key == Qt.Key.Key_Backspace:
            self._erase_last_die()
        elif keyboard.is_plain(event) and (letter := event.text().upper()):
            # The last one wins: it belongs to the step that has just come up.
            switches = [field for field in self.shown.values() if isinstance(field, fields.Switch)]
            if matching := [field for field in switches if field.hotkey == letter]:
                self.answer(matching[-1].key, matching[-1].following())
                if self.form.dice.missing or QApplication.focusWidget() is not focused:
                    self._resume(current)
        else:
            event.ignore()

    def _enter(self, current: str | None) -> None:
        field = self.shown.get(current or "")
        if isinstance(field, fields.Press):
            self.press(field.key)
        elif isinstance(field, fields.Pick) and field.key not in self.form.missing:
            self.advance(field.key)
        else:
            self.proceed()

    def _resume(self, current: str | None) -> None:
        """After a hotkey, the keyboard goes to the dice that are due, unless it is on some already."""
        field, due = self.shown.get(current or ""), self.form.dice.missing
        if isinstance(field, fields.Throw) and not field.complete:
            return
        if due and due.key in self.shown:
            self.focus_on(due.key)
        else:
            self._offer_to_apply()

    def _erase_last_die(self) -> None:
        thrown = [field for field in self.shown.values() if isinstance(field, fields.Throw) and field.faces]
        if thrown:
            self.focus_on(thrown[-1].key)
            self.answer(thrown[-1].key, thrown[-1].faces[:-1])
