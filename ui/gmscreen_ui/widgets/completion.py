"""A line of items separated by commas, which completes the one being typed."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QListView

from gmscreen.text import fold
from gmscreen_ui.present.display import Option
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.text_inputs import LineInput
from gmscreen_ui.widgets.theme import px

# What follows the last comma, or the bracket of “Favourite weapon (b”.
_BEING_TYPED = re.compile(r"[^,;(\s][^,;(]*$")


class CompletingInput(LineInput):
    """Enter and Tab take the highlighted completion, and Esc keeps the text as typed."""

    def __init__(self, options: Callable[[], Sequence[Option[Any]]]) -> None:
        super().__init__(120)
        self._options = options
        self._offered: list[Option[Any]] = []
        self._rows = QStringListModel(self)
        self._completer = QCompleter(self._rows, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setWidget(self)
        self._popup: QListView | None = None
        self.textEdited.connect(self._offer)

    @property
    def completions(self) -> list[str]:
        """Those on show."""
        return self._rows.stringList() if self._popup and self._popup.isVisible() else []

    def _word(self) -> str:
        found = _BEING_TYPED.search(self.text()[: self.cursorPosition()])
        return found[0] if found else ""

    def _offer(self) -> None:
        word = fold(self._word())
        names = {option: fold(option.label) for option in self._options()} if word else {}
        fitting = [option for option, name in names.items() if f" {word}" in f" {name}"]
        self._offered = sorted(fitting, key=lambda option: not names[option].startswith(word))
        if not fitting or word in names.values():
            if self._popup:
                self._popup.hide()
            return
        if self._popup is None:
            self._popup = QListView()
            self._popup.setObjectName("choices")
            self._completer.setPopup(self._popup)
            self._popup.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self._popup.setSpacing(px(3))
            self._popup.clicked.connect(self._complete)
        self._rows.setStringList(
            [" — ".join(filter(None, (option.label, option.detail))) for option in self._offered]
        )
        self._completer.complete()
        rows = min(len(self._offered), self._completer.maxVisibleItems())
        self._popup.resize(self.width(), rows * (self._popup.sizeHintForRow(0) + px(6)) + px(10))
        self._popup.setCurrentIndex(self._popup.model().index(0, 0))

    def _complete(self) -> None:
        assert self._popup
        chosen, length = (
            self._offered[max(0, self._popup.currentIndex().row())],
            len(self._word().encode("utf-16-le")) // 2,
        )
        self.setSelection(self.cursorPosition() - length, length)
        self.insert(chosen.value)
        self._popup.hide()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self.completions:
            assert self._popup
            if event.key() == Qt.Key.Key_Tab:
                self._complete()
            elif event.key() in (*keyboard.ENTER, Qt.Key.Key_Escape):
                self._popup.hide() if event.key() == Qt.Key.Key_Escape else self._complete()
                event.accept()
                return True
        return super().event(event)
