"""A banner for the two moments when a GM looks back: on returning after some days, and after a fight."""

from PySide6.QtCore import Qt

from gmscreen.campaign import evenings
from gmscreen.campaign.log import CORRECTIONS
from gmscreen.games import game_of
from gmscreen.i18n import _
from gmscreen.recap import situation
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import evenings as procedures
from gmscreen_ui.shell import fight_report
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Surface, column, row
from gmscreen_ui.widgets.text import Label, span


class Reminder(Surface):
    """It never takes the keyboard, and goes as soon as play goes on or is corrected."""

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__("accent_banner")
        self._desk, self._game = desk, game
        self._logged = len(desk.session.log)
        self.label = Label()
        self.label.setTextFormat(Qt.TextFormat.RichText)
        self._recap = Button(_("Read the recap"), lambda: desk.show_dock("recap"))
        self._previously = Button(_("Previously…"), lambda: desk.run_command("previously"))
        self._report = Button(_("See the report"), lambda: desk.run_command("fight_report"))
        buttons = row(self._recap, self._previously, self._report, Button(_("Dismiss"), self.hide, "flat"))
        self.setLayout(row(self.label, column(buttons, None), gap=12, margin=3))
        self.setContentsMargins(8, 0, 0, 4)
        self.hide()

    def greet(self) -> None:
        session = self._desk.session
        if situation.is_due(session.campaign, session.log, session.now()):
            self.show_standing()

    def show_standing(self) -> None:
        campaign, log = self._desk.campaign, self._desk.session.log
        lines = situation.lines(campaign, log, game_of(campaign).vocabulary, self._game.tracks)
        self._say(lines or {_("Last time"): _("Nothing to tell yet.")}, after_fight=False)
        if campaign.overview.showcase.text:  # a page may have been left showing
            self._name_next_page()

    def refresh(self) -> None:
        desk, log = self._desk, self._desk.session.log
        grown, self._logged = len(log) - self._logged, len(log)
        if grown > 0 and any(fact.kind == "fight_ended" for fact in log[-1].facts):
            if (report := fight_report.of_last_fight(desk.session)) and report.story:
                dead = desk.campaign.game.phrasebook.read(
                    *(f for f in log[-1].facts if f.kind == "fight_dead")
                )
                self._say({report.name: f"{report.ending} {dead}".strip()}, after_fight=True)
        elif grown < 0 or (
            grown and (log[-1].facts[0].kind in CORRECTIONS or evenings.is_play(desk.campaign, log[-1]))
        ):
            self.hide()
        elif self._previously.isVisible():
            self._name_next_page()

    def _name_next_page(self) -> None:
        if evening := procedures.last_time(desk := self._desk):
            self._previously.relabel(procedures.previously_label(desk, procedures.slides(desk, evening)))

    def _say(self, lines: dict[str, str], after_fight: bool) -> None:
        self.label.setText(
            "<br>".join(f"{span(label, 'accent', True)} &nbsp;{span(text)}" for label, text in lines.items())
        )
        for button in (self._recap, self._previously):
            button.setVisible(not after_fight and bool(self._desk.campaign.evenings))
        self._report.setVisible(after_fight)
        self.show()
