from collections.abc import Callable, Hashable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from gmscreen.i18n import _
from gmscreen.language import plurals
from gmscreen.language.folding import fold
from gmscreen.text import matches
from gmscreen_ui.forms.controls.base import Control
from gmscreen_ui.forms.controls.typed import Captioned
from gmscreen_ui.forms.fields import Pick
from gmscreen_ui.present.display import COUNTED, Option, several_of, someone_new
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.drop_list import DropList
from gmscreen_ui.widgets.layouts import discard
from gmscreen_ui.widgets.menus import later
from gmscreen_ui.widgets.text_inputs import LineInput

MOST_LISTED = 200


def find(options: tuple[Option[Hashable], ...], query: str) -> list[Option[Hashable]]:
    """Best match first: by number if the query is one, else by name."""
    query = query.strip()
    if not query:
        return list(options)
    if query.isdecimal() and any(option.number for option in options):
        return [option for option in options if str(option.number).startswith(query)]
    found = [option for option in options if matches(query, f"{option.label} {option.detail}")]
    return sorted(
        found, key=lambda option: (not fold(option.label).startswith(fold(query)), len(option.label))
    )


def _label(option: Option[Hashable]) -> str:
    label = f"{option.number}   {option.label}" if option.number else option.label
    return f"{label}  ·  {option.detail}" if option.detail else label


class _PickInput(LineInput):
    """Offers its keys to `on_key` first, Tab included."""

    clicked, entered = Signal(), Signal()
    left = Signal(bool)  # whether for another widget, as against another window

    def __init__(self, on_key: Callable[[QKeyEvent], bool]) -> None:
        super().__init__(130)
        self._on_key = on_key

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._on_key(event):
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.left.emit(event.reason() != Qt.FocusReason.ActiveWindowFocusReason)
        super().focusOutEvent(event)


class PickControl(Control[Pick], shows=Pick):
    def build(self) -> None:
        self.input = self.edit = _PickInput(self._key)
        self._found: list[Option[Hashable]] = []
        self._searching = self._unasked = self._is_typed = False
        self._list: DropList | None = None
        self.edit.setPlaceholderText(_("Search"))
        self.edit.textEdited.connect(self._search)
        self.edit.clicked.connect(self._browse)
        self.edit.entered.connect(lambda: later(self.edit, self._unfold))  # once the form is laid out
        self.edit.left.connect(self._leave)
        self.widget = self._captioned = Captioned(self.edit)

    def fill(self) -> None:
        self._captioned.name(self.field.label)
        if not self._searching and (self.field.text != self.edit.text() or self.edit.hasFocus()):
            self.edit.show_text(self.field.text)

    @property
    def _options(self) -> tuple[Option[Hashable], ...]:
        return self.host.options(self.field.key)

    def reset(self) -> None:
        self._close()

    def flush(self) -> None:
        """A typed name counts without Enter, or a click elsewhere would act on the one that it replaced."""
        if self._searching and self._is_typed and self._list:
            self._take(self._list.currentRow())

    def _leave(self, is_finished: bool) -> None:
        if is_finished:
            self.flush()
        self._close()

    def _browse(self) -> None:
        if not self._searching or self._unasked:
            self.edit.selectAll()
            self._open("")

    def _key(self, event: QKeyEvent) -> bool:
        key = event.key()
        if not self._searching:
            self.edit.selectAll()  # typing starts a search; it never edits the name on show
        typed = "" if self.edit.hasSelectedText() else self.edit.text()
        numbered = any(option.number for option in self._options)
        if numbered and (digit := keyboard.digit(event)) and (not typed or typed.isdecimal()):
            self.edit.insert(digit)
        elif event.text().isdecimal() and not (numbered or self._searching) and self.field.value is not None:
            return self.host.take_digit(event)  # outside a fight no row has a number
        elif key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            if self._searching and self._list and self._found:
                self._list.step(key == Qt.Key.Key_Down)
            else:
                self._open("")
        elif not self._searching:
            return False
        elif key in (*keyboard.ENTER, Qt.Key.Key_Tab) or (
            key == Qt.Key.Key_Space and numbered and typed.isdecimal()
        ):
            self._choose(self._list.currentRow() if self._list else 0)
        elif key == Qt.Key.Key_Escape:
            self._close()
            return not self._unasked  # a list that nobody asked for must not cost a second Esc
        else:
            return False
        return True

    def _unfold(self) -> None:
        wanted = self.field.step and (self.field.unfolds or self.field.value is None)
        if wanted and self.edit.hasFocus() and not self._searching and self._options:
            self._open("", quietly=True)

    def _search(self, query: str) -> None:
        self._open(query)
        if len(self._found) == 1 and str(self._found[0].number) == query:
            self._choose(0)

    def _open(self, query: str, quietly: bool = False) -> None:
        self._unasked, self._is_typed = quietly, bool(query.strip())
        self._searching = True
        self._found = find(self._options, query)[:MOST_LISTED]
        name = query.strip()
        if self.field.invents and not self._found and (counted := COUNTED.fullmatch(name)):
            countable = tuple(each for each in self._options if each.is_countable)
            known = find(countable, plurals.singular(counted[2]))[:MOST_LISTED]
            self._found = [several_of(each, int(counted[1])) for each in known]
        is_unknown = all(fold(each.label) != fold(name) for each in self._found)
        if self.field.invents and is_unknown and any(map(str.isalpha, name)):
            self._found.append(someone_new(name))
        if self._list is None:
            self._list = DropList(self.edit)
            self._list.clicked.connect(lambda index: self._choose(index.row()))
        values = [option.value for option in self._found]
        current = values.index(self.field.value) if not query and self.field.value in values else 0
        self._list.present([_label(option) for option in self._found], current, self.host.shown_pad())
        if not quietly and not self.field.otherwise:
            self.host.complain(self.field.key, "" if self._found else self._no_match())

    def _choose(self, index: int) -> None:
        finished = self.field.key  # after the answer, this control may serve another field
        if self._take(index):
            self.host.advance(finished)

    def _take(self, index: int) -> bool:
        if self._found:
            key, value = self.field.key, self._found[index].value
        elif self.field.otherwise:
            key, value = self.field.otherwise, self.edit.text()
        else:
            return False
        self._close()
        self.host.answer(key, value)
        return True

    def _close(self) -> None:
        if self._list is not None:
            discard(self._list)
            self._list = None
        if self._searching:
            self._searching = False
            self.fill()
            self.host.complain(self.field.key, "")

    def _no_match(self) -> str:
        return _("Nothing matches “{text}”.").format(text=self.edit.text())
