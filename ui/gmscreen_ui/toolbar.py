import re
from collections.abc import Iterator

from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.campaign.log import Entry
from gmscreen.campaign.phrases import headline
from gmscreen.i18n import _
from gmscreen_ui import theme, wording
from gmscreen_ui.desk import Desk
from gmscreen_ui.outlook import Outlook
from gmscreen_ui.saving import Saving
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.caption import Caption
from gmscreen_ui.widgets.layouts import Flow
from gmscreen_ui.widgets.text import Label, tooltip


class Toolbar(QWidget):
    def __init__(self, desk: Desk, saving: Saving) -> None:
        super().__init__()
        self._desk, self._saving = desk, saving
        button = desk.commands.button
        self.round = Label(role="title", wrap=False)
        self.round.setAlignment(paint.CENTRE)
        self.undo = button("undo", _("Undo"), icon="undo")
        # Fixed sizes, or each new text would make the whole window lay itself out.
        self.undo.setFixedSize(px(310), self.undo.sizeHint().height())
        self.redo = button("redo", icon="redo")
        for changing in (self.undo, self.redo):
            changing.stand_on("window")
        search = button("palette", _("Search"), "field", "search")
        search.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.secret = button("secret_rolls", icon="hidden")
        self.date = Label(role="small", ink="muted", wrap=False)
        self.saved = Caption("window")
        words = (_("Saved"), _("Saving…"), _("Not saved"))
        self.saved.setFixedSize(max(paint.width_of(text, theme.font("small")) for text in words), px(20))
        self.saved.setToolTip(tooltip(str(saving.file.path)))
        self.setLayout(
            Flow(
                button("layout_prep", _("Preparation"), shows_key=False),
                button("layout_combat", _("Combat"), shows_key=False),
                self.round,
                button("next_turn", _("Next"), "primary"),
                self.undo,
                self.redo,
                search,
                self.secret,
                button("player_view", shows_key=False),
                self.date,
                self.saved,
            )
        )
        self.setContentsMargins(0, px(2), 0, px(7))
        desk.changed.connect(self._refresh)
        saving.progressed.connect(self._show_saved)
        self._refresh()

    def _refresh(self) -> None:
        session = self._desk.session
        title = wording.round_title(session.campaign)
        if title != self.round.text():
            # As wide for round 9 as for round 10, so that a new round moves nothing.
            widest = paint.width_of(re.sub("[0-9]+", "44", title), self.round.font())
            self.round.setFixedSize(widest + px(12), px(30))
            self.round.setText(title)
        self.date.setText(self._desk.game.date(session.campaign.overview.day))
        read = session.campaign.game.phrasebook.read
        undo, redo = session.undoable, session.redoable
        self.undo.relabel(self._undo_label(undo), hint=read(*undo.facts[:12]) if undo else "")
        self.redo.relabel(
            "", hint=_("Redo: {action}").format(action=read(headline(redo))) if redo else _("Redo")
        )
        self._show_saved()

    def rehearse(self, ahead: Outlook) -> Iterator[None]:
        if ahead.entry.facts:
            self.undo.rehearse(self._undo_label(ahead.entry))
            yield

    def _undo_label(self, entry: Entry | None) -> str:
        read = self._desk.campaign.game.phrasebook.read
        return _("Undo: {action}").format(action=read(headline(entry)).rstrip(".")) if entry else _("Undo")

    def _show_saved(self) -> None:
        writer = self._saving.file.writer
        text, ink = (_("Saved"), "good") if writer.saved else (_("Saving…"), "muted")
        if writer.error:
            text, ink = _("Not saved"), "bad"
        self.saved.say(text, ink)
