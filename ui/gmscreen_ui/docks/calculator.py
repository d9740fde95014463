from functools import partial

from PySide6.QtWidgets import QApplication

from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.forms.dice import Answers
from gmscreen_ui.forms.live import LiveForm
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.staged import StagedForm
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.procedures.game_ui import GameUi
from gmscreen_ui.widgets.layouts import column


class CalculatorPanel(Panel):
    """Hosts the forms used in play. Between two uses it shows the active combatant's attack."""

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__()
        self._desk, self._idle = desk, game.idle_form(desk)
        self._turn = self._whose_turn()
        self._in_use = False  # opened on purpose, as against resting on the idle form
        self.offers = LiveForm(desk.session, partial(game.offers, desk), scrolls=False)
        self.view = StagedForm(desk.session, self._idle)
        frame = column(self.offers, self.view, gap=0)
        frame.setStretchFactor(self.view, 1)
        self.setLayout(frame)
        self.offers.keyboard_released.connect(desk.release_keyboard)
        self.view.applied.connect(self._applied)
        self.view.cancelled.connect(self._rest)
        self.view.redrawn.connect(self._redrawn)

    def refresh(self) -> None:
        self.offers.refresh()
        if self._turn != self._whose_turn():
            self._turn, self._in_use = self._whose_turn(), False
            self.view.start(self._idle)
        elif not self.view.applying:  # a form that is being applied is about to give way to the idle one
            self.view.refresh()

    def open(self, procedure: Procedure | None, answers: Answers | None) -> None:
        # The idle form keeps what was already chosen with the mouse.
        keep = procedure is None and self.view.procedure is self._idle
        self.view.start(procedure or self._idle, self.view.answers if keep else answers)
        self._in_use = True
        if QApplication.activeWindow() is not self.window():
            self.activateWindow()
        self.view.take_keyboard()

    def aim_at(self, who: str) -> None:
        shown = self.view.shown
        if "target" in shown and getattr(shown.get("attacker"), "value", None) != who:
            self.view.answer("target", who)
            if self._in_use:
                self.view.advance("target")

    def _redrawn(self) -> None:
        self._desk.mark_target(self.view.form.target)
        self.offers.setVisible(bool(self.offers.shown) and self.view.procedure is self._idle)

    def _whose_turn(self) -> tuple[object, ...]:
        fight = self._desk.campaign.fight
        return (fight.id, fight.round, fight.active) if fight else ()

    def _applied(self, form: Form) -> None:
        self._rest()
        if form.then:
            form.then()

    def _rest(self) -> None:
        self._in_use = False
        self._desk.release_keyboard()
        self.view.start(self._idle)
