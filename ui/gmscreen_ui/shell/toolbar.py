import re

from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.campaign.log import Entry
from gmscreen.campaign.phrases import headline
from gmscreen.campaign.session import Session
from gmscreen.i18n import _
from gmscreen.play import handouts, showcase
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.players.public import page_label
from gmscreen_ui.present import wording
from gmscreen_ui.shell import dock_layouts
from gmscreen_ui.shell.saving import Saving
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.button import ButtonFace
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import row
from gmscreen_ui.widgets.text import Label, tooltip
from gmscreen_ui.widgets.theme import px


class Toolbar(QWidget):
    def __init__(self, session: Session, game: GameUi, commands: CommandSet, saving: Saving) -> None:
        super().__init__()
        self._session, self._game, self._saving = session, game, saving
        button, self._key_cap = commands.button, commands.key_cap
        self.round = Label(role="title", wrap=False)
        self.round.setAlignment(paint.CENTRE)
        self.undo = button("undo", _("Undo"), icon="undo")
        # Of a fixed size, so that its neighbours do not move as its text changes.
        self.undo.setFixedSize(px(250), self.undo.sizeHint().height())
        self.redo = button("redo", icon="redo")
        self._search = search = button("palette", _("Search"), "field", "search")
        search.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.secret = button("secret_rolls", icon="hidden")
        self._player_view = button("player_view", shows_key=False)
        self.showing = button("withdraw", icon="close")
        self.showing.setMaximumWidth(px(200))
        self.take_back = button("take_back_shown", _("Take back"))
        self.page = button("turn_page", "")
        self.evening = Label(role="small", ink="muted", wrap=False)
        self.date = Label(role="small", ink="muted", wrap=False)
        self.saved = Label(role="small", wrap=False)
        words = (_("Saved"), _("Saving…"), _("Not saved"))
        self.saved.setFixedSize(max(paint.width_of(text, theme.font("small")) for text in words), px(20))
        self.saved.setToolTip(tooltip(str(saving.file.path)))
        self.setLayout(
            Flow(
                *(
                    button(f"layout_{name}", title, shows_key=False)
                    for name, title in dock_layouts.titles().items()
                ),
                self.round,
                button("next_turn", _("Next"), "primary"),
                self.undo,
                self.redo,
                search,
                self.showing,
                self.page,
                self.take_back,
                self.secret,
                self._player_view,
            )
        )
        self.status = QWidget()  # the window puts it at its foot
        self.status.setLayout(row(self.evening, self.date, self.saved, gap=10))
        self.setContentsMargins(0, px(2), 0, px(7))
        saving.progressed.connect(self._show_saved)
        saving.typing_changed.connect(self._show_saved)

    def refresh(self) -> None:
        session = self._session
        title = wording.round_title(session.campaign)
        if title != self.round.text():
            # As wide for round 9 as for round 10, so that a new round moves nothing.
            widest = paint.width_of(re.sub("[0-9]+", "44", title), self.round.font())
            self.round.setFixedSize(widest + px(12), px(30))
            self.round.setText(title)
        played = len(session.campaign.evenings)
        self.evening.setText(_("Evening {n}").format(n=played) if played else "")
        self.date.setText(self._game.date(session.campaign.overview.day))
        read = session.campaign.game.phrasebook.read
        undo, redo = session.undoable, session.redoable
        self.undo.relabel(self._undo_label(undo), hint=read(*undo.facts[:12]) if undo else "")
        self.redo.relabel(
            "", hint=_("Redo: {action}").format(action=read(headline(redo))) if redo else _("Redo")
        )
        self._show_what_players_see()
        self._show_saved()

    def _show_what_players_see(self) -> None:
        name = handouts.showing(self._session.campaign)
        words = _("The players see: {name}") if self._player_view.isChecked() else _("Not on screen: {name}")
        label = words.format(name=name)
        self.showing.show_face(ButtonFace(label, icon="close", hint=_("Withdraw it"), tone="accent"))
        self.showing.turn(bool(name))
        self.showing.setVisible(bool(name))
        shown = self._session.campaign.overview.showcase
        page = page_label(shown.page, len(showcase.pages(shown.text)))
        self.page.relabel(f"{page} ›", hint=_("Next page of what is showing"))
        self.page.setVisible(bool(page))
        self.take_back.setVisible(bool(name) and self.take_back.isEnabled())
        self.undo.setFixedWidth(px(110 if name else 250))  # these two lend their room
        self._search.relabel("" if name else _("Search"), self._key_cap("palette"), _("Search"))

    def _undo_label(self, entry: Entry | None) -> str:
        if entry is None:
            return _("Undo")
        fact = headline(entry)
        has_others = any(each.kind == fact.kind and each.who != fact.who for each in entry.facts)
        action = self._session.campaign.game.phrasebook.read(fact).rstrip(".") + "…" * has_others
        return _("Undo: {action}").format(action=action)

    def _show_saved(self) -> None:
        text, ink = (_("Saved"), "good") if self._saving.is_saved else (_("Saving…"), "muted")
        if self._saving.file.writer.error:
            text, ink = _("Not saved"), "bad"
        self.saved.setText(text)
        self.saved.set_ink(ink)
