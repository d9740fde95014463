"""The widget that runs a procedure and draws its form."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from gmscreen_ui.desk import Desk
from gmscreen_ui.forms import fields, model
from gmscreen_ui.forms.active_page import ActivePage
from gmscreen_ui.forms.model import Answers, Form, Procedure
from gmscreen_ui.monitors import application
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.layouts import column, own_parts
from gmscreen_ui.widgets.screen_reader import ScreenReader
from gmscreen_ui.widgets.text import Label


class _Scroll(QScrollArea):
    def __init__(self, on_resize: Callable[[], None]) -> None:
        super().__init__()
        self._on_resize = on_resize
        own_parts(self)

    def bring_into_view(self, top: int, height: int) -> None:
        self.ensureVisible(0, top + height // 2, 0, height // 2 + 8)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._on_resize()
        super().resizeEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt's own would scroll to the middle of the page that the keyboard has just left."""
        return QWidget.focusNextPrevChild(self, forward)


class FormView(QWidget):
    def __init__(self, desk: Desk, procedure: Procedure, scrolls: bool = True) -> None:
        super().__init__()
        self.desk = desk
        self.procedure = procedure
        self.answers: Answers = {}
        self.form = Form({}, desk.session.draft())
        self._complaints: dict[str, str] = {}
        self._tried = False
        self._drawing = self.applying = False
        self._reader = ScreenReader(self, self._serve_screen_reader)
        self.problem = Label(ink="bad")
        self.page = ActivePage(self)
        self.page.tabbed.connect(self._reveal_field)
        self._scrolls = scrolls
        self._scroll = _Scroll(self._fit)
        self._scroll.setWidget(self.page)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.verticalScrollBar().rangeChanged.connect(self._reveal)
        self.frame = column(self._scroll, gap=0)
        self.setLayout(self.frame)
        desk.flushing.connect(self.flush)
        application().focusChanged.connect(self._follow_keyboard)

    @property
    def shown(self) -> dict[str, fields.Part]:
        return self.page.fields

    def start(self, procedure: Procedure, answers: Answers | None = None) -> None:
        self.flush()
        self.procedure, self.answers = procedure, dict(answers or {})
        self._complaints, self._tried = {}, False
        self._scroll.verticalScrollBar().setValue(0)
        self.refresh()

    def flush(self) -> None:
        for editor in list(self.page.editors.values()):
            editor.flush()

    def refresh(self) -> None:
        self.form = model.run(self.procedure, self.desk.session.draft(), self.answers)
        self._draw()

    def _draw(self) -> None:
        form = self.form
        messages = {**(form.missing if self._tried else {}), **form.problems, **self._complaints}
        with self._deaf():
            self.page.show_form(form, messages)
        if not self._scrolls:
            self._fit()
        self.problem.say("\n".join(text for key, text in messages.items() if text and key not in self.shown))
        self._reader.check()

    def _serve_screen_reader(self) -> None:
        with self._deaf():
            self.page.keep_all_editors(self._reader.running)

    def _fit(self) -> None:
        if self.isVisible():
            self.page.fit(self._scroll.width(), self._scroll.height() * self._scrolls)
        if not self._scrolls:
            self._scroll.setFixedHeight(self.page.laid_height)

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    @contextmanager
    def _deaf(self) -> Iterator[None]:
        """An editor that loses the focus as it goes must not answer in the middle of a redraw."""
        self._drawing = True
        try:
            yield
        finally:
            self._drawing = False

    def focus_on(self, key: str) -> None:
        stop = self.page.editor(key).stop
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(stop, QLineEdit):
            stop.selectAll()  # Qt does not, if the window is not yet active
        self._reveal()

    def _reveal(self) -> None:
        """Scrolls to the card that has the keyboard. Also runs when the cards have taken their size."""
        if key := self.page.focused:
            self._scroll.bring_into_view(*self.page.card_around(self.page.editors[key].stop))
            self._reveal_field()

    def _reveal_field(self) -> None:
        if key := self.page.focused:
            _left, top, _width, height = self.page.editors[key].spot.box
            self._scroll.bring_into_view(top, height)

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

    def options(self, key: str) -> tuple[fields.Option[Hashable], ...]:
        return tuple(self.form.options.get(key, ()))

    def press(self, key: str) -> None:
        if action := self.form.actions.get(key):
            action()
        else:
            self.flush()
            self._commit_press(key)

    def _commit_press(self, key: str) -> None:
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

    def _follow_keyboard(self, _old: QWidget | None, new: QWidget | None) -> None:
        """Watching events from Python is slow, so only the form with the keyboard does."""
        if new and new is not self.page and self.isAncestorOf(new):  # the page holds it for no field
            self.installEventFilter(self)
        else:
            self.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Within a form a bare key belongs to the form, never to a command such as "next turn".
        if (press := keyboard.shortcut_candidate(event)) and keyboard.is_plain(press) and press.text():
            event.accept()
            return True
        return False
