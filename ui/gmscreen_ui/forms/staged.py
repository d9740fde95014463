from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.forms import fields, model
from gmscreen_ui.forms.editor import Editor
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.forms.view import FormView
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.text import Label


def _wants_keyboard(field: fields.Field | fields.Throw) -> bool:
    if isinstance(field, fields.Throw):
        return not field.complete
    return field.look == "list" if isinstance(field, fields.Choice) else getattr(field, "step", False)


class StagedForm(FormView):
    """Shows the sum, then applies it. Enter rolls whatever dice are still empty, then applies."""

    finished = Signal()
    redrawn = Signal()

    def __init__(self, desk: Desk, procedure: Procedure) -> None:
        super().__init__(desk, procedure)
        self.cancel_button = Button(_("Cancel"), self.finished.emit, key=keyboard.key_name("Esc"))
        self.main_button = Button("", self.proceed, "primary")
        self._hint = Label(role="small", ink="muted", wrap=False)
        self._hint.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed
        )  # the buttons come first
        buttons = row(self._hint, self.cancel_button, self.main_button)
        buttons.setStretch(0, 1)
        self.frame.addLayout(column(self.problem, buttons, margin=8))

    def _draw(self) -> None:
        typing = next(((key, editor) for key, editor in self.editors.items() if editor.has_keyboard()), None)
        super()._draw()
        due, among_dice = self.form.dice.missing, typing and isinstance(typing[1].field, fields.Throw)
        if typing and typing not in self.editors.items():
            self._resume(None)  # its field has gone
        elif due and due.faces and (among_dice or self.main_button.hasFocus()):
            self._resume(None)  # a bonus die has joined dice that were all in
        waiting = self.form.dice.missing is not None
        self.main_button.relabel(_("Roll") if waiting else self.form.apply_label, _("Enter"))
        self._hint.setText(_("Type the dice, or leave them empty.") if waiting else "")
        self.redrawn.emit()

    def _last_stops(self) -> list[QWidget]:
        return [self.main_button, self.cancel_button]

    def take_keyboard(self) -> None:
        self.advance("")

    def _reveal(self) -> None:
        if self.main_button.hasFocus() and self.form.dice.throws:
            bar = self._scroll.verticalScrollBar()
            bar.setValue(bar.maximum())  # the result is at the end
        else:
            super()._reveal()

    def _offer_to_apply(self) -> None:
        self.main_button.setFocus()
        self._reveal()

    def advance(self, key: str) -> None:
        editors = list(self.editors.items())
        start = next((index + 1 for index, (name, _editor) in enumerate(editors) if name == key), 0)
        for _name, editor in editors[start:]:
            field = editor.field
            if _wants_keyboard(field):
                self.focus_on(editor)
                return
        self._offer_to_apply()

    def proceed(self) -> None:
        self.flush()
        if any(self._complaints.values()):
            self._complaints = {}  # a wrong face was just refused: one more press means it
            self._draw()
        elif self.form.dice.missing and self.form.valid:
            while throw := self.form.dice.missing:
                rest = self.desk.session.dice.throw(throw.purpose, throw.count, throw.sides)
                self.answers[throw.key] = throw.faces + rest[len(throw.faces) :]
                self.form = model.run(self.procedure, self.desk.session.draft(), self.answers)
            self._offer_to_apply()
            self._draw()
        elif not self._commit():
            faults = (*self.form.problems, *self.form.missing)
            if editor := next((self.editors[key] for key in faults if key in self.editors), None):
                self.focus_on(editor)

    def _applied(self) -> None:
        self.finished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, focused = event.key(), QApplication.focusWidget()
        editors = self.editors.values()
        current = next((editor for editor in editors if editor.stop is focused), None)
        if key == Qt.Key.Key_Escape or (key in keyboard.ENTER and focused is self.cancel_button):
            self.finished.emit()
        elif key in keyboard.ENTER and not event.isAutoRepeat():
            self._enter(current)
        elif key == Qt.Key.Key_Backspace:
            self._erase_last_die()
        elif keyboard.is_plain(event) and (letter := event.text().upper()):
            # The last one wins: it belongs to the step that has just come up.
            if matching := [editor for editor in editors if getattr(editor.field, "hotkey", "") == letter]:
                matching[-1].trigger()
                if self.form.dice.missing or QApplication.focusWidget() is not focused:
                    self._resume(current)
        else:
            event.ignore()

    def _enter(self, current: Editor | None) -> None:
        field = current.field if current else None
        if current and isinstance(field, fields.Press):
            current.trigger()
        elif isinstance(field, fields.Pick) and field.key not in self.form.missing:
            self.advance(field.key)
        else:
            self.proceed()

    def _resume(self, current: Editor | None) -> None:
        """After a hotkey, the keyboard goes to the dice that are due, unless it is on some already."""
        on_dice = current in self.editors.values() and current and isinstance(current.field, fields.Throw)
        due = self.form.dice.missing
        if on_dice and current and not current.field.complete:
            return
        if due and due.key in self.editors:
            self.focus_on(self.editors[due.key])
        else:
            self._offer_to_apply()

    def _erase_last_die(self) -> None:
        thrown = [e for e in self.editors.values() if isinstance(e.field, fields.Throw) and e.field.faces]
        if thrown:
            self.focus_on(thrown[-1])
            self.answer(thrown[-1].field.key, thrown[-1].field.faces[:-1])
