"""The widget that runs a procedure and shows its form."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from gmscreen.campaign.draft import Draft
from gmscreen_ui.forms import fields, running
from gmscreen_ui.forms.answers import Answers
from gmscreen_ui.forms.card_stack import CardStack
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.running import FormDesk
from gmscreen_ui.present.display import Option
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.monitors import application
from gmscreen_ui.widgets.text import Label


class _Scroll(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

        application().focusChanged.connect(self._follow_keyboard)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.ignore()  # the form moves among its dice with them
        else:
            super().keyPressEvent(event)

    def _follow_keyboard(self, _old: QWidget | None, new: QWidget | None) -> None:
        if not application().mouseButtons():  # nothing may move under a click
            self.bring_into_view(new)

    def bring_into_view(self, widget: QWidget | None) -> None:
        """All of it: for a text input, Qt's own shows only the cursor."""
        if (
            widget
            and (contents := self.widget())
            and widget is not contents
            and contents.isAncestorOf(widget)
        ):
            self.ensureVisible(
                0, widget.mapTo(contents, widget.rect().center()).y(), 0, widget.height() // 2 + 8
            )


class FormView(QWidget):
    redrawn = Signal()
    about_to_apply = Signal()  # whoever keeps the form lets it go, so that one save holds both changes

    def __init__(self, desk: FormDesk, procedure: Procedure, scrolls: bool = True) -> None:
        super().__init__()
        self.desk, self.session, self.procedure = desk, desk.session, procedure
        self.answers: Answers = {}
        self.form = Form({}, self.session.draft())
        self.applying = False
        self.neighbour: FormView | None = (
            None  # whose own keys, while it has the keyboard, outrank those shown here
        )
        self._complaints: dict[str, str] = {}  # of the controls, about what was never accepted as an answer
        self._tried = False  # to apply: what is missing now shows
        self._redrawing = False
        self.problem = Label(ink="bad")
        self.stack = CardStack(self)
        self.scroll_area = _Scroll()
        self.scroll_area.verticalScrollBar().rangeChanged.connect(self._reveal)
        if scrolls:
            self.scroll_area.setWidget(self.stack)
            self.stack.setAutoFillBackground(False)
        self.frame = column(self.scroll_area if scrolls else self.stack, gap=0)
        self.setLayout(self.frame)

    @property
    def shown(self) -> dict[str, fields.Field]:
        return self.stack.fields

    def start(self, procedure: Procedure, answers: Answers | None = None) -> None:
        self.flush()
        self.procedure, self.answers = procedure, dict(answers or {})
        self._complaints, self._tried = {}, False
        self.scroll_area.verticalScrollBar().setValue(0)
        self.refresh()

    def flush(self) -> None:
        """Takes the text that is still being typed."""
        for control in list(self.stack.controls.values()):
            control.flush()

    def save_notes(self) -> None:
        """Takes only what can be saved in mid-word."""
        for control in list(self.stack.controls.values()):
            if isinstance(control.field, fields.Notes):
                control.flush()

    def refresh(self) -> None:
        raise NotImplementedError

    def _draw(self) -> None:
        form = self.form
        messages = {**(form.missing if self._tried else {}), **form.problems, **self._complaints}
        self._redrawing = True  # a control that loses the keyboard meanwhile must not answer
        try:
            self.stack.show_form(form, messages)
        finally:
            self._redrawing = False
        homeless = (text for key, text in messages.items() if text and key not in self.stack.controls)
        self.problem.say("\n".join(homeless))
        self.redrawn.emit()

    def focus_on(self, key: str) -> None:
        if target := self.stack.controls[key].input:
            target.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(target, QLineEdit):
                target.selectAll()  # Qt does not, if the window is not yet active
            self._reveal()

    def _reveal(self) -> None:
        """Scrolls to the card that has the keyboard. It runs again when the cards have taken their size."""
        if key := self.stack.focused:
            widget = self.stack.controls[key].widget
            for each in (self.stack.card_around(widget), widget):
                self.scroll_area.bring_into_view(each)

    # What controls ask of their host

    def answer(self, key: str, value: object, final: bool = True) -> None:
        if not self._redrawing:
            self._complaints = {}
            self._answered(key, value, final)

    def _answered(self, key: str, value: object, final: bool) -> None:
        raise NotImplementedError

    def complain(self, key: str, message: str) -> None:
        if message != self._complaints.get(key, "") and not self._redrawing:
            self._complaints = {key: message}
            self._draw()

    def roll(self, throw: fields.Throw) -> None:
        self.answer(throw.key, self.session.dice.throw(throw.purpose, throw.count, throw.sides))
        self.advance(throw.key)

    def note_typing(self) -> None:
        self.desk.note_typing()

    def advance(self, key: str) -> None:
        """Moves the keyboard on from a finished field."""

    def take_digit(self, event: QKeyEvent) -> bool:
        return False

    def shown_pad(self) -> QWidget | None:
        return None

    def options(self, key: str) -> tuple[Option[Hashable], ...]:
        return tuple(self.form.options.get(key, ()))

    def press(self, key: str) -> None:
        if action := self.form.actions.get(key):
            action()
        else:
            self.flush()
            self._commit(key)

    def _command(self, pressed: str) -> Callable[[Draft], Form]:
        return running.command_for(self.desk, self.procedure, self.answers, pressed)

    def _commit(self, pressed: str = "") -> bool:
        command, self.applying = self._command(pressed), True
        answers, self.answers = self.answers, {}  # used up, so that they can never apply twice
        try:
            self.about_to_apply.emit()
            form = self.session.do(command)
        except running.Incomplete as incomplete:
            self.form, self.answers, self._tried = incomplete.form, answers, True
            self.applying = False
            self._draw()
            return False
        except BaseException:
            self.answers, self.applying = answers, False
            self.redrawn.emit()
            raise
        finally:
            self.applying = False
        self._tried = False
        self._applied(form)
        return True

    def _applied(self, form: Form) -> None:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        # Within a form a bare key belongs to the form, never to a command such as "next turn".
        press = keyboard.shortcut_candidate(event)
        if press and keyboard.is_plain(press) and press.text() and self.has_keyboard():
            event.accept()
            return True
        return super().event(event)

    def has_keyboard(self) -> bool:
        return self.stack.focused is not None

    def hotkeys_reach(self) -> bool:
        """In a line of text, a letter is text."""
        return self.has_keyboard() and not isinstance(self.focusWidget(), QLineEdit)

    def commands_reach(self) -> bool:
        return not (self.neighbour and self.neighbour.has_keyboard())
