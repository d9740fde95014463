from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QApplication

from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.forms.live import LiveForm
from gmscreen_ui.forms.model import Answers, Procedure
from gmscreen_ui.forms.staged import StagedForm
from gmscreen_ui.outlook import Outlook
from gmscreen_ui.widgets.layouts import column


class CalculatorPanel(Panel):
    """Hosts the forms used in play. Between two uses it shows the active combatant's attack."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._idle = desk.game.idle_form(desk)
        self._turn = self._whose_turn()
        self.offers = LiveForm(desk, partial(desk.game.offers, desk), scrolls=False)
        self.view = StagedForm(desk, self._idle)
        self._in_use = False  # opened on purpose, as against resting on the idle form
        frame = column(self.offers, self.view, gap=0)
        frame.setStretchFactor(self.view, 1)
        self.setLayout(frame)
        self.view.finished.connect(self._rest)
        self.view.redrawn.connect(self._redrawn)
        desk.form_wanted.connect(self._open)
        desk.row_clicked.connect(self._aim_at)

    def refresh(self) -> None:
        self.offers.refresh()
        if self._turn != self._whose_turn():
            self._turn, self._in_use = self._whose_turn(), False
            self.view.start(self._idle)
        elif not self.view.applying:  # a form that is being applied is about to give way to the idle one
            self.view.refresh()

    def rehearse(self, ahead: Outlook) -> Iterator[None]:
        form = ahead.form(self._idle)
        ahead.target = form.target
        yield
        yield from self.view.page.rehearse(form, self.width())
        yield from self.offers.page.rehearse(ahead.form(self.offers.procedure), self.width())

    def _redrawn(self) -> None:
        if self._in_use and self.view.form.valid and not self.view.form.dice.missing:
            self.desk.foreseen.emit(self.view.form.draft)
        self.desk.mark_target(self.view.form.target)
        self.offers.setVisible(bool(self.offers.form.cards) and self.view.procedure is self._idle)

    def _whose_turn(self) -> tuple[object, ...]:
        fight = self.desk.campaign.fight
        return (fight.id, fight.round, fight.active) if fight else ()

    def _open(self, procedure: Procedure | None, answers: Answers | None) -> None:
        # The idle form keeps what was already chosen with the mouse.
        keep = procedure is None and self.view.procedure is self._idle
        self.view.start(procedure or self._idle, self.view.answers if keep else answers)
        self._in_use = True
        if QApplication.activeWindow() is not self.window():
            self.activateWindow()
        self.view.take_keyboard()

    def _rest(self) -> None:
        self._in_use = False
        self.desk.keyboard_released.emit()
        self.view.start(self._idle)

    def _aim_at(self, who: str) -> None:
        shown = self.view.shown
        if "target" in shown and getattr(shown.get("attacker"), "value", None) != who:
            self.view.answer("target", who)
            if self._in_use:
                self.view.advance("target")
