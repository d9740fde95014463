from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import ClassVar

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.forecast import setup as setups
from gmscreen.forecast import wording
from gmscreen.forecast.battle import Setup, Simulator
from gmscreen.forecast.chain import Chain
from gmscreen.forecast.setup import Challenge
from gmscreen.forecast.tally import FIGHTS_IF_THEY_BREAK, USUAL_FIGHTS, Question, Tally, as_chain, batches
from gmscreen.games import game_of
from gmscreen.i18n import _
from gmscreen.library import profiles
from gmscreen_ui.campaign_widgets.forecast_runner import Job, Runner
from gmscreen_ui.docks.forecast import how_many, report
from gmscreen_ui.docks.forecast import subject as subjects
from gmscreen_ui.docks.forecast.how_many import CountQuestion
from gmscreen_ui.docks.forecast.subject import Subject
from gmscreen_ui.docks.panel import SELECTION, Panel
from gmscreen_ui.forms.instant import InstantForm
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.theme import px

MAIN, IF_THEY_BREAK = "main", "if they break"
FIGHTS_FOR_EACH_COUNT = 1000
ROUGH_BATCHES = 3
HEAD_START = 8  # batches of the main question that come before the curve
REDRAW_MS = 300
SLOW_MS = 2000  # from then on, a forecast shows its progress


def _jobs_for(key: str | int, question: Question, fights: int) -> Iterator[Job]:
    return ((key, question, *batch) for batch in batches(fights, question))


class _Progress(QWidget):
    def __init__(self, stop: Button) -> None:
        super().__init__()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(_("Progress"))
        self.bar.setFixedHeight(px(6))
        self.setLayout(row(self.bar, stop, gap=8, margin=6))
        self.hide()


class ForecastPanel(Panel):
    follows: ClassVar = {"characters", "encounters", "effects", "fights", "scenes", "overview", SELECTION}

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__()
        self.desk, self._game = desk, game
        self.subject, self._wish = Subject(), CountQuestion()
        self.runner = Runner(self)
        self.question: Question | None = None
        self._challenges: list[Challenge] = []
        self._is_written = (
            False  # the challenges come from a scenario, which may not be the subject asked for
        )
        self._left_out = ""
        self._asked: object = None
        self._followed: object = None
        self._selected = (desk.selection.encounter, desk.selection.scene)
        self._obstacle, self._stopped = "", False
        self._previous: tuple[Question, Tally] | None = None  # shown faintly until the new answer begins
        self.view = InstantForm(desk, self._describe)
        self.view.keyboard_released.connect(desk.release_keyboard)
        self.progress = _Progress(Button(_("Stop"), self._stop, "flat"))
        self.setLayout(column(self.view, self.progress, gap=0))
        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self._redraw.timeout.connect(self.view.refresh)
        self._slow = QTimer(self, singleShot=True, interval=SLOW_MS)
        self._slow.timeout.connect(self._show_progress)
        self.runner.progressed.connect(self._progressed)

    @property
    def tally(self) -> Tally | None:
        return self.runner.tallies.get(MAIN)

    @property
    def curve(self) -> dict[int, Tally]:
        return {count: tally for count, tally in self.runner.tallies.items() if isinstance(count, int)}

    def set_on_screen(self, visible: bool) -> None:
        super().set_on_screen(visible)
        if not visible:  # out of sight it follows no change, so its question may name someone who is gone
            self._redraw.stop()
            self._slow.stop()
        if not visible and self.runner.busy:
            self.runner.cancel()
            self._asked = None
            self.invalidate()
        elif visible and self._followed != self._moment():
            self.invalidate()

    def refresh(self) -> None:
        self._follow()
        shown = self._answer()
        self._is_written = subjects.kind_of(self.desk, self.subject) in ("scene", "scenario")
        is_whole = subjects.kind_of(self.desk, self.subject) == "scenario"
        self._left_out = subjects.undecided_remark(subjects.undecided(self.desk)) if is_whole else ""
        try:
            self._challenges = subjects.challenges(self.desk, self.subject)
            self.question, self._obstacle = self._prepare(self._challenges), ""
        except Refusal as refusal:
            self._challenges, self.question, self._obstacle = [], None, str(refusal)
        asked = (self.question, self._member())
        if asked != self._asked:
            self._asked, self._previous, self._stopped = asked, shown, False
            self.runner.ask(self._jobs(self.question) if self.question else iter(()))
            self._slow.start()
            self._show_progress()
        self.view.refresh()

    def _answer(self) -> tuple[Question, Tally] | None:
        return (self.question, self.tally) if self.question and self.tally else self._previous

    def _moment(self) -> tuple[bool, str | None]:
        return self.desk.is_preparing, self.desk.campaign.overview.fight

    def _follow(self) -> None:
        """In Preparation, the encounter or the scene that was selected last; elsewhere, the fight in progress."""
        desk, kind = self.desk, self.subject.kind
        encounter, scene = desk.selection.encounter, desk.selection.scene
        if self._followed != self._moment():
            kind = "fight" if not desk.is_preparing else "encounter" if kind == "fight" else kind
        if desk.is_preparing or not desk.campaign.fight:
            if encounter != self._selected[0] and kind != "several":
                kind = "encounter"
            elif self._selected[1] not in (scene, None) and kind not in ("scenario", "several"):
                kind = "scene" if subjects.scene_has_danger(desk) else kind
        self._followed, self._selected = self._moment(), (encounter, scene)
        self.subject = replace(self.subject, kind=kind)

    def _progressed(self) -> None:
        self._show_progress()
        if self._previous or not self.runner.busy or "wins" not in self.view.shown:
            self._previous = None if self.tally else self._previous
            self.view.refresh()
        elif not self._redraw.isActive():
            self._redraw.start()

    def _show_progress(self) -> None:
        member = self._member()
        counts = 0 if member is None else len(setups.counts_to_try(self._challenges[0].encounter, member))
        self.progress.bar.setMaximum(USUAL_FIGHTS + FIGHTS_IF_THEY_BREAK + counts * FIGHTS_FOR_EACH_COUNT)
        self.progress.bar.setValue(sum(tally.fights for tally in self.runner.tallies.values()))
        self.progress.setVisible(self.runner.busy and not self._slow.isActive())

    def _stop(self) -> None:
        self.runner.cancel()
        self._previous, self._stopped = None, True
        self._progressed()

    def _start_again(self) -> None:
        self._asked = None
        self.invalidate()

    def _member(self) -> int | None:
        """Of the one encounter in question, the member whose number varies along the curve."""
        if len(self._challenges) != 1:
            return None
        return how_many.member_of(self.desk.campaign, self._challenges[0].encounter, self._wish)

    def _given(self, challenges: list[Challenge]) -> tuple[Simulator, Campaign, list[Challenge], bool, float]:
        members = (member for each in challenges for member in each.encounter.members)
        campaign = profiles.as_they_would_fight(self.desk.campaign, members)
        simulator = game_of(campaign).simulator
        if challenges and self.subject.rested:
            campaign = setups.rested(simulator, campaign)
        return simulator, campaign, challenges, self.subject.rests, self.desk.session.clock

    def _prepare(self, challenges: list[Challenge]) -> Question:
        return setups.question(*self._given(challenges))

    def _jobs(self, question: Question) -> Iterator[Job]:
        main = _jobs_for(MAIN, question, USUAL_FIGHTS)
        yield from islice(main, HEAD_START)
        # A rough curve comes early; it is sharpened once the main answer is complete.
        curves = []
        if breaking := setups.if_they_break(*self._given(self._challenges)):
            curves.append(_jobs_for(IF_THEY_BREAK, breaking, FIGHTS_IF_THEY_BREAK))
            yield from islice(curves[-1], HEAD_START)
        if (member := self._member()) is not None:
            encounter, frights = self._challenges[0]
            for count in setups.counts_to_try(encounter, member):
                try:
                    varied = self._prepare([Challenge(setups.with_count(encounter, member, count), frights)])
                except Refusal:
                    break  # the fight is full
                curves.append(_jobs_for(count, varied, FIGHTS_FOR_EACH_COUNT))
                yield from islice(curves[-1], ROUGH_BATCHES)
        yield from main
        for curve in curves:
            yield from curve

    def _ask(self, subject: Subject, wish: CountQuestion) -> None:
        self.subject, self._wish = subject, wish
        self.invalidate()

    def _describe(self, _draft: Draft, form: Form) -> None:
        """It changes nothing in the campaign: its buttons do, with arguments of their own."""
        subject, wish = subjects.ask(self.desk, form, self.subject), self._wish
        question = self.question
        answer = self._answer() if question else None
        if answer:
            report.verdict(form, *answer, stale=self.tally is None)
            report.figures(form.section("figures"), answer[1], stale=self.tally is None)
            report.if_they_break(form.last_card, self.runner.tallies.get(IF_THEY_BREAK))
        elif not self._stopped:
            failed = _("The forecast stopped unexpectedly. Change anything to run it again.")
            waiting = failed if self.runner.failed else _("Playing the first fights…")
            form.section("head").say(self._obstacle or waiting, look="body")
        if question and self._left_out:
            form.section("left_out").say(self._left_out, "warn")
        if self._stopped:
            form.section("stopped").say(_("Stopped"), "warn", "badge")
            form.last_card.button("again", _("Start again"), self._start_again, "chip")
        if question:
            if isinstance(question, Chain):
                self._describe_steps(form, question)
            else:
                if self._is_written:
                    self._say_line_up(form.section("line_up"), 0)
                form.section("conduct").say(wording.conduct(question) if question.has_foes else "", "plain")
                self._offer_conduct(form.last_card, question, 0)
            if answer and isinstance(answer[0], Chain):
                report.wearing_down(form, answer[0], answer[1], self._game.tracks[0])
            if len(self._challenges) == 1:
                card, encounter = form.section("how_many"), self._challenges[0].encounter
                wish = how_many.ask(self.desk, card, encounter, wish, self.curve, self.runner.busy)
            self._details(form, question, answer)
        if (subject, wish) != (self.subject, self._wish):
            form.then = partial(self._ask, subject, wish)

    def _describe_steps(self, form: Form, chain: Chain) -> None:
        """They are numbered as the chart is."""
        for place, setup in enumerate(chain.setups):
            card = form.card(f"step/{place}", f"{place + 1}. {setup.name}")
            self._say_line_up(card, place)
            if self.tally:
                report.step_of_a_chain(card, self.tally, place)
            self._offer_conduct(card, setup, place)

    def _say_line_up(self, card: Card, place: int) -> None:
        card.note = wording.line_up(self.desk.campaign, self._challenges[place].encounter)

    def _offer_conduct(self, card: Card, setup: Setup, place: int) -> None:
        if setup.has_foes:
            encounter_id = self._challenges[place].encounter.id if self._challenges else None
            change = partial(subjects.change_conduct, self.desk, encounter_id)
            card.button(f"conduct/{place}", _("Change how they fight…"), change, "chip")

    def _details(self, form: Form, question: Question, answer: tuple[Question, Tally] | None) -> None:
        if answer:
            report.risks(form, as_chain(answer[0]).setups[0], answer[1], self._game.tracks[0].lower())
        card = form.section("assumptions")
        for place, setup in enumerate(question.setups if isinstance(question, Chain) else (), 1):
            card.say(f"{place}. {wording.conduct(setup)}" if setup.has_foes else "")
        card.say(wording.left_out(question))
        if self._is_written:
            card.say(_("The damage written in a text is left out, and no scene is avoided."))
        card.say(f"{_(as_chain(question).setups[0].simulator.assumptions)} {_(wording.ASSUMPTIONS)}")
        if answer:
            report.precision(card, answer[1])
