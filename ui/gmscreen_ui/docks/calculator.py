"""The panel for the forms used in play. It sees to it that dice are never lost or misdirected."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gmscreen.campaign import turns, upkeep
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _
from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.forms.dice import Answers
from gmscreen_ui.forms.live import LiveForm
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.staged import StagedForm
from gmscreen_ui.procedures import power_use, starters
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.procedures.game_ui import GameUi
from gmscreen_ui.procedures.starters import SetAside
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.layouts import column


class CalculatorPanel(Panel):
    """Between two uses it shows the active combatant's attack or, if there is none, what can be started."""

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__()
        self._desk, self._idle = desk, game.idle_form(desk)
        self._due = partial(power_use.due, game.cards)
        self._turn = self._whose_turn()
        self._opened = False  # on purpose, as against resting on the idle form
        self._aim: str | None = None  # the target chosen on this turn, which outlasts an interruption
        self._fight = desk.campaign.fight and desk.campaign.fight.id  # the latest one
        self.set_aside: list[SetAside] = []
        session, waiting = (
            desk.session,
            partial(starters.set_aside, desk, self.set_aside, self.resume, self._cancel),
        )
        self._waiting = LiveForm(session, waiting, scrolls=False)
        self.offers = LiveForm(session, partial(game.offers, desk), scrolls=False)
        self._starters = LiveForm(session, partial(starters.starters, desk, game))
        self.view = StagedForm(session, self._resting)
        frame = column(self._waiting, self.offers, self._starters, self.view, gap=0)
        for part in (self._starters, self.view):
            frame.setStretchFactor(part, 1)
        self.setLayout(frame)
        for live in (self._waiting, self.offers, self._starters):
            live.keyboard_released.connect(desk.release_keyboard)
        self.view.applied.connect(self._applied)
        self.view.cancelled.connect(self._rest)
        self.view.redrawn.connect(self._redrawn)

    @property
    def in_use(self) -> bool:
        return self._opened or self.view.has_input or self.shows_due_effects

    @property
    def shows_due_effects(self) -> bool:
        return self.view.procedure is self._due

    @property
    def _resting(self) -> Procedure:
        """The effects that are due come before the attack."""
        return self._due if upkeep.due(self._desk.campaign) else self._idle

    @property
    def outcome(self) -> Campaign | None:
        """The campaign as a finished action would leave it, while that action waits to be applied."""
        view = self.view
        waits = view.has_input and view.is_finished and view.form.draft.has_told
        return view.form.draft.campaign if waits else None

    def refresh(self) -> None:
        self.offers.refresh()
        if self._turn != self._whose_turn():
            self._begin_turn()
        elif self.view.applying:  # it is about to give way to the resting form
            return
        elif self._opened or self.view.has_input or self.view.procedure is self._resting:
            self.view.refresh()
        else:
            self.view.start(self._resting)

    def _begin_turn(self) -> None:
        self._turn, self._aim = self._whose_turn(), None
        if self.view.stack.focused:
            self._desk.release_keyboard()  # or the next digit would go to a die of the same name
        self._start(self._resting, None, opened=False)
        if (fight := self._desk.campaign.fight) and fight.id != self._fight:
            if self._fight and self.set_aside:  # these were about another fight
                self.set_aside.clear()
                self._redrawn()
            self._fight = fight.id

    def open(self, procedure: Procedure | None, answers: Answers | None) -> None:
        if procedure is None and self.view.procedure is self._idle:
            self._opened = True  # it keeps what was already entered
            self.view.refresh()
        else:
            self._start(procedure or self._idle, answers, opened=True)
        if QApplication.activeWindow() is not self.window():
            self.activateWindow()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # a list unfolds under its field
        self.view.take_keyboard()

    def resume(self, action: SetAside) -> None:
        self.set_aside.remove(action)
        self._desk.open_form(action.procedure, action.answers)

    def aim_at(self, who: str) -> None:
        """A click on a row names the target, until a die or an amount is in."""
        view, campaign = self.view, self._desk.campaign
        if view.has_input and "target" not in view.form.missing:
            self._desk.show_dock("sheet")
            if (aimed := view.form.target) not in (None, who) and aimed in campaign.characters:
                stays = _("This action is still for {who}. To change that, use its own field.")
                self._desk.notify(stays.format(who=campaign.characters[aimed].name))
            return
        if self._opened:
            fit = getattr(view.shown.get("attacker"), "value", None) != who
        else:  # a click on a friend is for reading their sheet
            fit = campaign.active is not None and any(
                each.id == who for each in turns.opponents(campaign, campaign.active.id)
            )
        if fit and "target" in view.shown:
            view.answer("target", who)
            if view.procedure is self._idle:
                self._aim = who
            if self._opened:
                view.advance("target")

    def take_key(self, event: QKeyEvent) -> bool:
        """For a key that nothing else wanted: digits are for the dice, and Enter goes on with them."""
        if not self.view.isVisible():
            return False
        if event.key() in keyboard.ENTER and self.in_use and not event.isAutoRepeat():
            self.view.proceed()
            return True
        return self.view.take_digit(event)

    def _start(self, procedure: Procedure, answers: Answers | None, opened: bool) -> None:
        view = self.view
        view.flush()
        if view.has_input:
            name = view.form.name or view.form.title or _("Attack")
            self.set_aside.append(SetAside(name, view.procedure, view.answers))
        self._opened = opened
        view.start(procedure, answers)

    def _cancel(self, action: SetAside) -> None:
        self.set_aside.remove(action)
        self._redrawn()

    def _redrawn(self) -> None:
        campaign = self._desk.campaign
        nobodys_turn = not self.in_use and (campaign.active is None or turns.is_won(campaign))
        for live, wanted in ((self._waiting, bool(self.set_aside)), (self._starters, nobodys_turn)):
            if wanted:
                live.refresh()
            live.setVisible(wanted)
        self.view.setVisible(not nobodys_turn)
        self.offers.setVisible(bool(self.offers.shown) and self.view.procedure is self._idle)
        button = self.view.main_button
        button.show_face(replace(button.face, look="primary" if self.in_use else "normal"))
        self._desk.form_changed(None if nobodys_turn else self.view.form.target)

    def _whose_turn(self) -> tuple[object, ...]:
        fight = self._desk.campaign.fight
        return (fight.id, fight.round, fight.active) if fight else ()

    def _applied(self, form: Form) -> None:
        if self.view.procedure is self._idle:
            self._aim = None  # the fight remembers who was attacked
        self._rest()
        if form.then:
            form.then()

    def _rest(self) -> None:
        self._opened = False
        self._desk.release_keyboard()
        campaign = self._desk.campaign
        foes = turns.fair_targets(campaign, campaign.active.id) if campaign.active else []
        still_aimed = self._resting is self._idle and self._aim in foes
        self.view.start(self._resting, {"target": self._aim} if still_aimed else None)
