"""The widgets that run a procedure: one that waits for Apply, and one where every edit counts at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea, QSizePolicy, QWidget

from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.forms import fields, model
from gmscreen_ui.forms.editor import Editor
from gmscreen_ui.forms.model import Answers, Form, Procedure
from gmscreen_ui.forms.page import Page
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.text import Label

TAB_ORDER_PAUSE_MS = 300


class _FormView(QWidget):
    def __init__(self, desk: Desk, procedure: Procedure, scrolls: bool = True) -> None:
        super().__init__()
        self.desk = desk
        self.procedure = procedure
        self.answers: Answers = {}
        self.form = Form({}, desk.session.draft())
        self._complaints: dict[str, str] = {}
        self._tried = False
        self._drawing = self.applying = False
        self._stops: list[QWidget] = []
        self._tab_order = QTimer(self, singleShot=True, interval=TAB_ORDER_PAUSE_MS)
        self._tab_order.timeout.connect(self._set_tab_order)
        self.problem = Label(ink="bad")
        self.page = Page(self)
        self._scrolls = scrolls
        self._scroll = QScrollArea()
        self._scroll.setWidget(self.page)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.verticalScrollBar().rangeChanged.connect(self._reveal)
        self.frame = column(self._scroll, gap=0)
        self.setLayout(self.frame)
        desk.flushing.connect(self.flush)

    @property
    def editors(self) -> dict[str, Editor]:
        return self.page.editors

    def start(self, procedure: Procedure, answers: Answers | None = None) -> None:
        self.flush()
        self.procedure, self.answers = procedure, dict(answers or {})
        self._complaints, self._tried = {}, False
        self._scroll.verticalScrollBar().setValue(0)
        self.refresh()

    def flush(self) -> None:
        for editor in list(self.editors.values()):
            editor.flush()

    def refresh(self) -> None:
        self.form = model.run(self.procedure, self.desk.session.draft(), self.answers)
        self._draw()

    def _draw(self) -> None:
        form = self.form
        messages = {**(form.missing if self._tried else {}), **form.problems, **self._complaints}
        with self._deaf():
            self.page.show_form(form, messages)
        self._fit()
        self.problem.say(
            "\n".join(text for key, text in messages.items() if text and key not in self.editors)
        )
        self._tab_order.start()  # slow, and seldom wanted between two key presses

    def _fit(self) -> None:
        if self.isVisible():
            self.page.fit(self.width())
        if not self._scrolls:
            self._scroll.setFixedHeight(self.page.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._set_tab_order()
        return super().focusNextPrevChild(forward)

    def _set_tab_order(self) -> None:
        stops = [editor.stop for editor in self.editors.values() if editor.stop] + self._last_stops()
        if stops != self._stops:
            self._stops = stops
            for first, second in pairwise(stops):
                QWidget.setTabOrder(first, second)

    @contextmanager
    def _deaf(self) -> Iterator[None]:
        """An editor that loses the focus as it goes must not answer in the middle of a redraw."""
        self._drawing = True
        try:
            yield
        finally:
            self._drawing = False

    def _last_stops(self) -> list[QWidget]:
        return []

    def focus_on(self, editor: Editor) -> None:
        if editor.stop:
            editor.stop.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(editor.stop, QLineEdit):
            editor.stop.selectAll()  # Qt does not, if the window is not yet active
        self._reveal()

    def _reveal(self) -> None:
        """Scrolls to the card that has the keyboard. Also runs when the cards have taken their size."""
        focused = QApplication.focusWidget()
        if focused and self.page.isAncestorOf(focused):
            top, height = self.page.card_around(focused)
            self._scroll.ensureVisible(0, top + height // 2, 0, height // 2 + 8)
            self._scroll.ensureWidgetVisible(focused, 0, 8)
            self._scroll.horizontalScrollBar().setValue(0)

    def answer(self, key: str, value: object, final: bool = True) -> None:
        if not self._drawing:
            self.answers[key] = value
            self._complaints = {}
            self._answered(final)

    def _answered(self, final: bool) -> None:
        self.refresh()

    def complain(self, key: str, message: str) -> None:
        if message != self._complaints.get(key, "") and not self._drawing:
            self._complaints = {key: message}
            self._draw()

    def roll(self, throw: fields.Throw) -> None:
        self.answer(throw.key, self.desk.session.dice.throw(throw.purpose, throw.count, throw.sides))
        self.advance(throw.key)

    def advance(self, key: str) -> None:
        """Moves the keyboard on from a finished field."""

    def press(self, key: str) -> None:
        self.flush()
        self._commit(key)

    def _commit(self, pressed: str = "") -> bool:
        self.applying = True
        try:
            form = self.desk.session.do(model.commit, self.procedure, self.answers, pressed)
        except model.Unfinished as unfinished:
            self.form, self._tried = unfinished.form, True
            self._draw()
            return False
        finally:
            self.applying = False
        self._tried = False
        self._applied()
        if form.then:
            form.then()
        return True

    def _applied(self) -> None:
        self.refresh()

    def event(self, event: QEvent) -> bool:
        # Within a form a bare key belongs to the form, never to a command such as "next turn".
        if (press := keyboard.shortcut_candidate(event)) and keyboard.is_plain(press) and press.text():
            event.accept()
            return True
        return super().event(event)


class LiveForm(_FormView):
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

    def press(self, key: str) -> None:
        self.flush()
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


def _wants_keyboard(field: fields.Field | fields.Throw) -> bool:
    if isinstance(field, fields.Throw):
        return not field.complete
    return field.look == "list" if isinstance(field, fields.Choice) else getattr(field, "step", False)


class StagedForm(_FormView):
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
