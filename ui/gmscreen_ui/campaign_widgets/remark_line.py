"""Where the GM types a line of their own for the log."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.campaign.unfinished import Slot, Unfinished
from gmscreen.i18n import _
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import row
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
        secret = Button(_("Keep secret"), partial(self._enter, True), hint=_("For you alone"))
        self.more = Button("", self._offer, "flat", "down", hint=_("Tell the players…"))
        for button in (secret, self.more):  # in a narrow panel it is the line that gives way
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setLayout(row(self.input, row(secret, self.more, gap=0)))

    def refresh(self) -> None:
        if self._slot.has_news:
            self.input.setText(self._slot.read() or "")

    def _offer(self) -> None:
        label, is_typed = _("Tell the players: put this note in their recap"), bool(self.input.text().strip())
        drop_down(self.more, [MenuItem(label, partial(self._enter, False), enabled=is_typed)])

    def _keep(self) -> None:
        self._slot.write(self.input.text() if self.input.text().strip() else None)

    def _enter(self, secret: bool) -> None:
        self._slot.write(None)  # first, so that one save holds both changes
        if self.input.text().strip() and self._add(self.input.text(), secret):
            self.input.clear()
        self._keep()
