"""Lines that offer to complete what is being typed."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from gmscreen.language.folding import fold
from gmscreen_ui.present.display import Option
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.drop_list import DropList
from gmscreen_ui.widgets.layouts import discard
from gmscreen_ui.widgets.text_inputs import LineInput

# What follows the last comma, or the bracket of “Favourite weapon (b”.
_BEING_TYPED = re.compile(r"[^,;(\s][^,;(]*$")
_CLOSING = (QEvent.Type.FocusOut, QEvent.Type.Hide)


class SuggestingInput(LineInput):
    """One name. Enter and Tab take the highlighted completion, and Esc keeps the text as typed."""

    highlights_first = False

    def __init__(self, width: int) -> None:
        super().__init__(width)
        self.options: Callable[[], Sequence[Option[Any]]] = tuple
        self._offered: list[Option[Any]] = []
        self._list: DropList | None = None
        self.textEdited.connect(self._offer)

    @property
    def completions(self) -> list[str]:
        """Those on show."""
        return [" — ".join(filter(None, (option.label, option.detail))) for option in self._offered]

    def _word(self) -> str:
        return self.text()[: self.cursorPosition()]

    def _offer(self) -> None:
        word = fold(self._word())
        names = {option: fold(option.label) for option in self.options()} if word else {}
        fitting = [option for option, name in names.items() if f" {word}" in f" {name}"]
        fitting.sort(key=lambda option: not names[option].startswith(word))
        self._show([] if word in names.values() else fitting, self.highlights_first)

    def _show(self, offered: list[Option[Any]], highlights_first: bool) -> None:
        self._offered = offered
        if not offered:
            self._close()
            return
        if self._list is None:
            self._list = DropList(self)
            self._list.clicked.connect(self._complete)
            self._list.clicked_away.connect(self._close)
        self._list.present(self.completions, 0 if highlights_first else -1)

    def _close(self) -> None:
        if self._list is not None:
            discard(self._list)
        self._list, self._offered = None, []

    def _complete(self) -> None:
        if self._list is not None and self._list.currentRow() >= 0:
            self._put(self._offered[self._list.currentRow()].value)
        self._close()

    def _put(self, completion: str) -> None:
        length = len(self._word().encode("utf-16-le")) // 2
        self.setSelection(self.cursorPosition() - length, length)
        self.insert(completion)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self._took(event.key()):
            event.accept()
            return True
        if event.type() in _CLOSING:
            self._close()
        return super().event(event)

    def _took(self, key: int) -> bool:
        """Whether the key was for the list alone."""
        if self._list is None:
            return False
        if key in (Qt.Key.Key_Tab, *keyboard.ENTER):
            is_chosen = self._list.currentRow() >= 0
            self._complete()
            return is_chosen and key != Qt.Key.Key_Tab
        if key == Qt.Key.Key_Escape:
            self._close()
        elif key in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self._list.step(key == Qt.Key.Key_Down)
        return key in (Qt.Key.Key_Escape, Qt.Key.Key_Down, Qt.Key.Key_Up)


class CompletingInput(SuggestingInput):
    """Items separated by commas. A click, or the Down key, at the end of the line offers them all."""

    highlights_first = True
    _browsing = False

    def _word(self) -> str:
        found = _BEING_TYPED.search(super()._word())
        return found[0] if found else ""

    def _offer(self) -> None:
        self._browsing = False
        super()._offer()

    def _browse(self) -> None:
        if self.cursorPosition() == len(self.text()) and not self.hasSelectedText():
            self._browsing = True
            self._show(list(self.options()), highlights_first=False)

    def _put(self, completion: str) -> None:
        if self._browsing:
            self.insert(", " * bool(self._word()) + completion)
        else:
            super()._put(completion)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._browse()

    def _took(self, key: int) -> bool:
        if key == Qt.Key.Key_Down and not self.completions:
            self._browse()
            return bool(self.completions)
        return super()._took(key)
