"""Where the GM types a line of their own for the log."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.unfinished import Slot, Unfinished
from gmscreen.i18n import _
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.menus import MenuItem, drop_down
from gmscreen_ui.widgets.text_inputs import LineInput


class _Input(LineInput):
    def focusInEvent(self, event: QFocusEvent) -> None:
        """A note that is come back to goes on, where Qt would select it for the next key to replace."""
        super().focusInEvent(event)
        self.end(False)


class RemarkLine(QWidget):
    """`add` takes the text and whether it is secret, and says whether it was kept.

    Until then the line waits in the campaign's file, under the name of its `place`.
    The audience is an action and never a switch, which could be misread or left on.
    """

    def __init__(self, add: Callable[[str, bool], bool], unfinished: Unfinished, place: str) -> None:
        super().__init__()
        self._add, self._slot = add, Slot(unfinished, f"remark/{place}", str)
        self.input = _Input(200)
        self.input.setPlaceholderText(_("Note what has just happened…"))
        self.input.setAccessibleName(_("A line for the log"))
        self.input.returnPressed.connect(partial(self._enter, True))
        self.input.textChanged.connect(self._keep)
        secret = Button(_("Keep secret"), partial(self._enter, True), key=_("Enter"), hint=_("For you alone"))
        self.tell = Button(_("Tell the players…"), self._offer, "flat")
        self._audiences = QWidget()
        self._audiences.setLayout(Flow(secret, self.tell))
        self._audiences.hide()
        self.setLayout(column(self._audiences, self.input))  # the line stays under the pointer

    def refresh(self) -> None:
        if self._slot.has_news:
            self.input.setText(self._slot.read() or "")

    def _offer(self) -> None:
        """It takes a second click, since a slip would give a secret away."""
        label = _("Tell the players: put this note in their recap")
        drop_down(self.tell, [MenuItem(label, partial(self._enter, False))])

    def _keep(self) -> None:
        is_typed = bool(self.input.text().strip())
        self._audiences.setVisible(is_typed)
        self._slot.write(self.input.text() if is_typed else None)

    def _enter(self, secret: bool) -> None:
        self._slot.write(None)  # first, so that one save holds both changes
        if self.input.text().strip() and self._add(self.input.text(), secret):
            self.input.clear()
        self._keep()
