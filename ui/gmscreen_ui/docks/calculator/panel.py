"""The panel for the forms used in play. It sees to it that dice are never lost or misdirected."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gmscreen.campaign import calls
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.play import turns
from gmscreen_ui.docks.calculator import resting
from gmscreen_ui.docks.calculator.foes_dice import FoesDice
from gmscreen_ui.docks.calculator.resting import Resting
from gmscreen_ui.docks.calculator.shelf import Shelf
from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.forms import running
from gmscreen_ui.forms.answers import READY, Answers, plain_answers
from gmscreen_ui.forms.dice import SuggestedDice
from gmscreen_ui.forms.instant import InstantForm
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.forms.staged import StagedForm
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import common_questions, idle_forms, power_use
from gmscreen_ui.procedures.idle_forms import SetAside, Turn
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.monitors import application


def _nothing(draft: Draft, form: Form) -> None:
    """Behind what can be started."""


class CalculatorPanel(Panel):
    """Between two uses it shows the `resting` form or, if there is none, what can be started."""

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__()
        self._desk, self._game, self._idle = desk, game, game.idle_form(desk)
        self._turn = self._whose_turn()
        self._opened = False  # on purpose, as against resting
        self._is_crowded = False
        self._resting: Resting | None = None  # as it was last started
        self._foes_dice = FoesDice(desk.session)
        self._came_unasked: Campaign | None = None  # as it was when the turn last passed by itself
        self._aim: str | None = None  # the target chosen on this turn, which outlasts an interruption
        self._shelf = Shelf(desk.session, game)
        self._waiting = InstantForm(desk, self._list_set_aside, scrolls=False)
        self.offers = InstantForm(desk, partial(idle_forms.offers, desk, game), scrolls=False)
        self._starters = InstantForm(desk, partial(idle_forms.starters, desk, game))
        self.view = self.offers.neighbour = StagedForm(desk, self._idle)
        frame = column(self._waiting, self.offers, self._starters, self.view, gap=0)
        for part in (self._starters, self.view):
            frame.setStretchFactor(part, 1)
        self.setLayout(frame)
        for live in (self._waiting, self.offers, self._starters):
            live.keyboard_released.connect(desk.release_keyboard)
        self.view.about_to_apply.connect(self._keep)
        self.view.applied.connect(self._applied)
        self.view.cancelled.connect(self._rest)
        self.view.redrawn.connect(self._redrawn)
        self.view.scroll_area.verticalScrollBar().rangeChanged.connect(self._make_room)
        application().focusChanged.connect(self._redraw_key_caps)
        self._take_kept()

    def _redraw_key_caps(self) -> None:
        self.update()

    @property
    def in_use(self) -> bool:
        return self._opened or self._holds_work or self._is_due

    @property
    def takes_enter(self) -> bool:
        """Whether the form's button is the one to press next."""
        return self.in_use or self.shows_foes_action or self._needs_no_dice

    @property
    def _needs_no_dice(self) -> bool:
        """Whether reloading or defending has taken the place of the attack. Passing the turn must not drop it."""
        return self.view.procedure is self._idle and not self.view.form.dice.throws and self._would_act

    @property
    def _would_act(self) -> bool:
        return self.view.is_finished and self.view.form.draft.has_told

    @property
    def _is_due(self) -> bool:
        return not self._opened and self._resting is not None and self._resting.is_due

    @property
    def _holds_work(self) -> bool:
        return not self.view.applying and (self.view.has_input or self.view.has_typed_text)

    @property
    def shows_due_effects(self) -> bool:
        return getattr(self.view.procedure, "func", None) is power_use.due

    def _to_rest_on(self) -> Resting | None:
        self._foes_dice.follow_the_log()
        dice = SuggestedDice(self._foes_dice.rolled, self._desk.session.dice)
        return resting.form_for(self._desk, self._game, self._idle, dice)

    @property
    def set_aside(self) -> list[SetAside]:
        return self._shelf.resumable

    @property
    def outcome(self) -> Campaign | None:
        """The campaign as a finished action would leave it, while that action waits to be applied."""
        view = self.view
        is_aimed = self.shows_foes_action and self._aim is not None
        is_seen = (
            view.has_input
            or is_aimed
            or self._needs_no_dice
            or (self.shows_due_effects and bool(view.form.dice.throws))
        )
        return view.form.draft.campaign if is_seen and self._would_act else None

    def refresh(self) -> None:
        self.offers.refresh()
        self._take_kept()
        if self._turn != self._whose_turn():
            self._begin_turn()
        elif self.view.applying:  # it is about to give way to the resting form
            return
        elif self._opened or self._holds_work or self._rests_as_it_should():
            self.view.refresh()
        else:
            self._start_resting()

    def _rests_as_it_should(self) -> bool:
        moment, old, new = self._foes_dice.moment, self._resting, self._to_rest_on()
        if old is None or new is None or (moment != self._foes_dice.moment and new.answers):
            return False
        return (calls.of(old.procedure), old.answers) == (calls.of(new.procedure), new.answers)

    def _begin_turn(self) -> None:
        if self.view.has_keyboard():
            self._desk.release_keyboard()  # or the next key would go to the next combatant's dice
        self._put_aside()
        self._turn, self._aim = self._whose_turn(), None
        self._shelf.drop_outdated()
        self._start_resting()

    def _start_resting(self) -> None:
        """What is due, or came ready for a foe, goes on where it was interrupted."""
        self._opened, self._resting = False, self._to_rest_on()
        campaign = self._desk.campaign
        if self._resting is None:
            self.view.start(_nothing)
        elif begun := self._shelf.interrupted(self._resting, self._turn):
            self._shelf.remove(begun)
            self.view.start(self._resting.procedure, plain_answers(begun.kept.answers))
        else:
            foes = turns.fair_targets(campaign, campaign.active.id) if campaign.active else []
            self._aim = self._aim or self._foes_dice.target
            aimed = {"target": self._aim} if self._aim in foes else {}
            self.view.start(self._resting.procedure, self._foes_dice.rolled | self._resting.answers | aimed)

    def finish_what_is_due(self) -> bool:
        """Before the turn passes, which would roll effects afresh. Returns whether that has to wait."""
        due = self._to_rest_on()
        if due is None or not due.is_due:
            return False
        if begun := self._shelf.begun(due.procedure):
            self.resume(begun)
            return True
        if calls.of(self.view.procedure) != calls.of(due.procedure):
            if not running.run(due.procedure, self._desk.session.draft(), {}).dice.has_real:
                return False
            self._put_aside()
            self._start_resting()
        if self.view.is_finished or not (self.view.has_input or self.view.form.dice.has_real):
            return False
        self._desk.show_dock("calculator")
        if who := self.view.form.dice.awaited_player:
            self._desk.notify(_("The dice of {who} come first.").format(who=who))
        self.view.proceed()
        return True

    def has_just_moved_on(self) -> bool:
        """True once after the turn has passed by itself, when a Next out of habit would skip someone."""
        came, self._came_unasked = self._came_unasked, None
        campaign = self._desk.campaign
        can_act = campaign.active is not None and campaign.actions_left(campaign.active.id) > 0
        return came is campaign and can_act and not self._holds_work

    @property
    def shows_foes_action(self) -> bool:
        return not self.in_use and self._resting is not None and bool(self.view.answers.get(READY))

    def open(self, procedure: Procedure | None, answers: Answers | None) -> None:
        """With no procedure, the attack: on someone's turn, first the question of whom."""
        view, campaign = self.view, self._desk.campaign
        if self._is_on_show(procedure, answers or {}):
            self._opened = True  # it keeps what was already entered
            view.refresh()
        else:
            if procedure is None and answers is None and campaign.active:
                aimed = view.form.target if view.procedure is self._idle else self._aim
                procedure = partial(common_questions.choose_target, self._desk)
                answers = {"target": aimed} if aimed else None
            elif self._is_foes_attack(procedure, answers or {}):
                self._to_rest_on()
                answers = self._foes_dice.rolled | {READY: True} | (answers or {})
            self._put_aside()
            self._opened = True
            view.start(procedure or self._idle, answers)
        if QApplication.activeWindow() is not self.window():
            self.activateWindow()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # a list unfolds under its field
        view.take_keyboard()

    def _is_on_show(self, procedure: Procedure | None, answers: Answers) -> bool:
        """Whether that is the attack begun, or what is due or came ready. Opened anew, it would lose its dice."""
        view = self.view
        if procedure is None:
            return view.procedure is self._idle and view.has_input
        return (
            (self._is_due or self.shows_foes_action)
            and view.procedure is not self._idle
            and calls.of(procedure) == calls.of(view.procedure)
            and answers.items() <= view.answers.items()
        )

    def _is_foes_attack(self, procedure: Procedure | None, answers: Answers) -> bool:
        campaign, active = self._desk.campaign, self._whose_turn()[-1]
        is_attack = calls.of(procedure or self._idle) == calls.of(self._idle)
        return is_attack and resting.is_gms_turn(campaign) and answers.get("attacker", active) == active

    def resume(self, waiting: SetAside) -> None:
        try:
            procedure = self._procedure_of(waiting)
        except Refusal as refusal:
            self._desk.notify(str(refusal))
        else:
            self._shelf.remove(waiting)
            self._desk.open_form(procedure, plain_answers(waiting.kept.answers))

    def _procedure_of(self, waiting: SetAside) -> Procedure:
        is_idle = waiting.kept.form == calls.of(self._idle)
        return self._idle if is_idle else running.procedure_of(self._desk, waiting.kept.form)

    def aim_at(self, who: str) -> bool:
        """A click on a row names the target, until a die or an amount is in. True if an opened form took it."""
        view, campaign = self.view, self._desk.campaign
        if view.has_input and "target" not in view.form.missing:
            self._desk.show_dock("sheet")
            if (aimed := view.form.target) not in (None, who) and aimed in campaign.characters:
                stays = _("This action is still for {who}. To change that, use its own field.")
                self._desk.notify(stays.format(who=campaign.characters[aimed].name))
            return False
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
            if self.shows_foes_action:
                self._foes_dice.keep_target(who)
            if self._opened:
                view.advance("target")
                return True
        return False

    def take_key(self, event: QKeyEvent) -> bool:
        """For a key that nothing else wanted: digits are for the dice, and Enter goes on with them."""
        is_enter = event.key() in keyboard.ENTER and not event.isAutoRepeat()
        if is_enter and self.takes_enter:
            self.view.proceed()
        elif is_enter and resting.enter_passes_the_turn(self._desk.campaign):
            self._desk.run_command("next_turn")
        elif is_enter and self._resting and (active := self._desk.campaign.active):
            words = _("{who} can still act. To pass the turn, press {key}.")
            self._desk.notify(words.format(who=active.name, key=self._desk.key_cap("next_turn")))
        elif self.shows_foes_action and event.key() == Qt.Key.Key_Left:
            self.view.step_through_dice(1)
        elif not self.view.isVisible():
            if keyboard.digit(event) and (active := self._desk.campaign.active):
                self._desk.notify(
                    _("No roll is waiting. It is still the turn of {who}.").format(who=active.name)
                )
            return False
        elif keyboard.is_plain(event) and (letter := event.text().upper()) in self.view.form.hotkeys():
            self.view.press_hotkey(letter)
        elif keyboard.digit(event) and self.view.due is None and "target" in self.view.form.missing:
            self._desk.notify(_("Choose a target first."))
        else:
            return self.view.take_digit(event)
        return True

    def _in_hand(self) -> SetAside | None:
        kept = self.view.kept() if self._holds_work else None
        return SetAside(kept, *self._turn) if kept else None

    def _put_aside(self) -> None:
        self.view.flush()
        self._shelf.add(self._in_hand())

    def _list_set_aside(self, draft: Draft, form: Form) -> None:
        idle_forms.set_aside(self._desk, self.set_aside, self.resume, self._cancel, draft, form)

    def _cancel(self, waiting: SetAside) -> None:
        self._shelf.remove(waiting)
        self._redrawn()

    def _keep(self) -> None:
        self._shelf.save(self._in_hand())

    def _take_kept(self) -> None:
        if not self._shelf.has_news:
            return
        current, self._turn = self._shelf.load(), self._whose_turn()
        if current and current.turn == self._turn:
            with suppress(Refusal):
                procedure, self._opened = self._procedure_of(current), True
                self.view.start(procedure, plain_answers(current.kept.answers))
                return
        self._shelf.add(current)
        self._start_resting()

    def _redrawn(self) -> None:
        self._keep()
        if self.view.answers.get(READY) and not self.view.has_input:
            self._foes_dice.keep_dice(self.view.answers)
        nobodys_turn = not self.in_use and self._resting is None
        for live, wanted in ((self._waiting, bool(self.set_aside)), (self._starters, nobodys_turn)):
            if wanted:
                live.refresh()
            live.setVisible(wanted)
        self.view.setVisible(not nobodys_turn)
        self._is_crowded &= self.view.has_input
        has_room = not self._is_crowded and (not self._opened or self.view.procedure is self._idle)
        self.offers.setVisible(bool(self.offers.shown) and has_room)
        button = self.view.main_button
        button.show_face(replace(button.face, look="primary" if self.takes_enter else "normal"))
        self._desk.form_changed(None if nobodys_turn else self.view.form.target)

    def _make_room(self, _least: int, hidden: int) -> None:
        """The offers give way to an action under way that would not fit, and are back once it is applied.

        They stay over a foe's ready action, which then shows its end: Enter must not apply an unseen result.
        """
        if hidden and self.view.has_input and self.offers.isVisible():
            self._is_crowded = True
            self.offers.hide()
        elif self.shows_foes_action:
            self.view.scroll_area.verticalScrollBar().setValue(hidden)

    def _whose_turn(self) -> Turn:
        fight = self._desk.campaign.fight
        return (fight.id, fight.round, fight.active) if fight else (None, 0, None)

    def _applied(self, form: Form) -> None:
        if self.view.procedure is self._idle:
            self._aim = None  # the fight remembers who was attacked
        active, actors = self._whose_turn()[-1], map(form.picks.get, ("attacker", "user", "caster"))
        was_foes = active is not None and (active in actors or self.shows_due_effects)
        opens_a_round = active is None and bool(turns.unrolled(form.campaign))
        self._rest()
        if form.then:
            form.then()
        if was_foes or opens_a_round:
            self._move_on()

    def _move_on(self) -> None:
        """Past a foe who has finished, and past those after them who have no action left."""
        desk = self._desk
        for place, _each in enumerate(desk.campaign.fight.order if desk.campaign.fight else ()):
            campaign, active = desk.campaign, desk.campaign.active
            is_over = active is None or (
                active.kind != "pc" and not (place and campaign.actions_left(active.id))
            )
            if self.in_use or self._resting or not is_over or not turns.passes_harmlessly(campaign):
                return
            desk.do(turns.next_turn)
            self._came_unasked = desk.campaign

    def _rest(self) -> None:
        self._desk.release_keyboard()
        self._start_resting()
