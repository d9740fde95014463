"""The recap of an evening: to read, rewrite, show to the players, copy or save."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.campaign import evenings
from gmscreen.campaign.model import Evening, Rewritten
from gmscreen.games import recaps_of
from gmscreen.i18n import _
from gmscreen.recap import page, recaps
from gmscreen.recap.page import Page
from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures import evenings as procedures
from gmscreen_ui.widgets import menus
from gmscreen_ui.widgets.button import Button, ButtonFace
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.menus import MenuItem
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.text_inputs import NotesInput
from gmscreen_ui.widgets.transcript import Paragraph, Span, Transcript


class RecapPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._chosen: str | None = None  # None follows the last evening
        self._for_players = False
        self._begun = Rewritten("", 0)  # what the editor opened with
        self._written: Rewritten | None = None  # as the editor last saw it
        self._chooser = Button(on_click=self._offer_evenings)
        self._versions = {
            False: Button(_("For the GM"), partial(self._choose_version, False), "chip"),
            True: Button(_("For the players"), partial(self._choose_version, True), "chip"),
        }
        self.text, self.editor = Transcript(_("Recap"), spacing=8), NotesInput()
        self.editor.setAccessibleName(_("Recap"))
        self.editor.textChanged.connect(self._keep_typing)
        self._editing = QWidget()
        help_text = _(
            "A line that begins with # is a heading. What is played later is added, and sentences that you leave alone follow the log."
        )
        self._editing.setLayout(column(self.editor, Label(help_text, "small", "muted")))
        self._editing.hide()
        self._edit = Button(_("Rewrite"), self._toggle_editing)
        self._reset = Button(_("Make it again from the log"), self._make_again, "flat")
        hint = _("Show the players’ version on their screen")
        self._previously = Button(_("Previously…"), self._show_previously, hint=hint)
        self._head, self._foot = QWidget(), QWidget()
        self._head.setLayout(Flow(self._chooser, *self._versions.values()))
        copy = Button(_("Copy"), self._copy, hint=_("As plain text, for the group’s chat"))
        save = Button(_("Save…"), self._save, hint=_("As PDF or Markdown"))
        self._foot.setLayout(Flow(self._edit, self._previously, copy, save, self._reset))
        self.setLayout(column(self._head, self.text, self._editing, self._foot, margin=8))

    @property
    def evening(self) -> Evening | None:
        campaign = self._desk.campaign
        return campaign.evenings.get(self._chosen or "") or next(reversed(evenings.in_order(campaign)), None)

    def refresh(self) -> None:
        evening = self.evening
        self._head.setVisible(evening is not None)
        self._foot.setVisible(evening is not None)
        own = recaps.rewritten(evening, self._for_players) if evening else None
        if evening is None or own != self._written:  # it has been undone under the editor
            self._show_editor(False)
        if evening is None:
            empty = _("Once you have played, each evening has its recap here.")
            self.text.show_paragraphs([(Span(empty, ink="muted"),)])
            return
        number = evenings.number(self._desk.campaign, evening)
        self._chooser.show_face(ButtonFace(_("Evening {n}").format(n=number), opens_menu=True))
        for for_players, button in self._versions.items():
            button.turn(for_players == self._for_players)
        self._reset.setVisible(own is not None)
        if self._editing.isHidden():
            self.text.show_paragraphs(_styled(self._page(evening)))
            showing = (
                procedures.slides(self._desk, evening) if self._desk.campaign.overview.showcase.text else []
            )
            self._previously.relabel(
                procedures.previously_label(self._desk, showing), hint=self._previously.face.hint
            )

    def _page(self, evening: Evening) -> Page:
        return recaps_of(self._desk.campaign, self._desk.session.log).page(evening, self._for_players)

    def _offer_evenings(self) -> None:
        desk, evening = self._desk, self.evening
        assert evening
        played = evenings.in_order(desk.campaign)
        items = [
            MenuItem(
                _("Name the evening…"), partial(desk.open_dialog, partial(procedures.rename, evening.id))
            ),
            MenuItem(
                _("Split the evening…"), partial(desk.open_dialog, partial(procedures.split, desk, evening))
            ),
            MenuItem(
                _("Join it to the one before"), partial(self._join, evening), enabled=evening != played[0]
            ),
            None,
            *(
                MenuItem(procedures.label(desk, each), partial(self.choose, each), each == evening)
                for each in reversed(played)
            ),
        ]
        menus.drop_down(self._chooser, items)

    def choose(self, evening: Evening) -> None:
        self._chosen = None if evening == evenings.in_order(self._desk.campaign)[-1] else evening.id
        self._show_editor(False)
        self.invalidate()
        self.text.verticalScrollBar().setValue(0)

    def _join(self, evening: Evening) -> None:
        desk = self._desk
        earlier = evenings.in_order(desk.campaign)[evenings.number(desk.campaign, evening) - 2]
        desk.do(recaps_of(desk.campaign, desk.session.log).join, evening)
        self.choose(desk.campaign.evenings[earlier.id])

    def _choose_version(self, for_players: bool) -> None:
        self._for_players = for_players
        self._show_editor(False)
        self.invalidate()

    def _show_editor(self, shown: bool) -> None:
        if self.editor.hasFocus() and not shown:
            self._desk.release_keyboard()
        self._editing.setVisible(shown)
        self.text.setVisible(not shown)
        self._edit.relabel(_("Done") if shown else _("Rewrite"))

    def _toggle_editing(self) -> None:
        campaign, log, evening = self._desk.campaign, self._desk.session.log, self.evening
        if evening and self._editing.isHidden():
            self._chosen = evening.id  # an evening that begins meanwhile must not receive the text
            self._begun = recaps_of(campaign, log).to_rewrite(evening, self._for_players)
            self._written = recaps.rewritten(evening, self._for_players)
            self.editor.setPlainText(self._begun.text)
            self._show_editor(True)
            self.editor.setFocus()
        elif evening:
            self.choose(evening)

    def _keep_typing(self) -> None:
        if (evening := self.evening) and not self._editing.isHidden():
            self._written = replace(self._begun, text=self.editor.text())
            self._desk.do(evenings.rewrite, evening.id, self._for_players, self._written)
            self._written = recaps.rewritten(self.evening or evening, self._for_players)

    def _make_again(self) -> None:
        if evening := self.evening:
            self._desk.do(evenings.rewrite, evening.id, self._for_players, None)

    def _show_previously(self) -> None:
        self._choose_version(True)
        desk, evening = self._desk, self.evening
        is_blank = evening and not recaps_of(desk.campaign, desk.session.log).story(evening, for_players=True)
        if is_blank and (earlier := procedures.last_time(desk)):
            self.choose(earlier)
        procedures.show_previously(self._desk, self.evening)

    def _copy(self) -> None:
        if evening := self.evening:
            QApplication.clipboard().setText(page.as_plain_text(self._page(evening)))
            warning = _("Your version is copied, secrets included.")
            self._desk.notify(_("The players’ version is copied.") if self._for_players else warning)

    def _save(self) -> None:
        from gmscreen_ui.printing import recap

        if evening := self.evening:
            recap.save(self.window(), self._desk, self._page(evening), self._for_players)


def _styled(told: Page) -> list[Paragraph]:
    body = (Span(p.text, "strong", "accent") if p.is_heading else Span(p.bulleted) for p in told.paragraphs)
    return [
        (Span(told.title, "title"), Span(f"\n{told.date}", "small", "muted")),
        *((span,) for span in body),
    ]
