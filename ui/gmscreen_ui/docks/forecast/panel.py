from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from gmscreen.campaign import roster
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Encounter
from gmscreen.errors import Refusal
from gmscreen.forecast import setup as setups
from gmscreen.forecast.battle import Setup
from gmscreen.forecast.entrants import Tactics
from gmscreen.forecast.setup import USUAL
from gmscreen.forecast.tally import USUAL_FIGHTS, Goal, Tally, batches, count_for
from gmscreen.games import game_of
from gmscreen.i18n import _
from gmscreen.values import Value
from gmscreen_ui.docks.forecast import report
from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.forms.live import LiveForm
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.present.display import percent
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.procedures.encounters import chosen_encounter
from gmscreen_ui.procedures.game_ui import GameUi
from gmscreen_ui.widgets.forecast_runner import Job, Runner
from gmscreen_ui.widgets.layouts import column

MAIN = "main"
FIGHTS_FOR_EACH_COUNT = 1000
ROUGH_BATCHES = 3
HEAD_START = 8  # batches of the main question that come before the curve
REDRAW_MS = 300
GOALS: tuple[tuple[Goal, float], ...] = (
    *(("win", chance) for chance in (0.5, 0.75, 0.9, 0.95)),
    *(("no_death", chance) for chance in (0.5, 0.75, 0.9)),
)


class Question(Value, frozen=True):
    live: bool | None = None  # None: the fight in progress, until the GM turns to an encounter
    party: Tactics = USUAL
    foes: Tactics = USUAL
    member: int | None = None
    wanted: tuple[Goal, float] = ("win", 0.9)


def _jobs_for(key: str | int, setup: Setup, fights: int) -> Iterator[Job]:
    return ((key, setup, *batch) for batch in batches(fights))


class ForecastPanel(Panel):
    follows_selection = True

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__()
        self.desk, self._game = desk, game
        self.question = Question()
        self.runner = Runner(self)
        self.setup: Setup | None = None
        self._asked: object = None
        self._encounters = (desk.selection.encounter, desk.campaign.encounters)
        self._obstacle = ""
        self._previous: Tally | None = None  # shown faintly until the new answer begins to come in
        self.view = LiveForm(desk.session, self._describe)
        self.view.keyboard_released.connect(desk.release_keyboard)
        self.setLayout(column(self.view))
        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self._redraw.timeout.connect(self.view.refresh)
        self.runner.progressed.connect(self._progressed)

    @property
    def tally(self) -> Tally | None:
        return self.runner.tallies.get(MAIN)

    @property
    def curve(self) -> dict[int, Tally]:
        return {count: tally for count, tally in self.runner.tallies.items() if isinstance(count, int)}

    def set_on_screen(self, visible: bool) -> None:
        super().set_on_screen(visible)
        if not visible and self.runner.busy:
            self.runner.cancel()
            self._asked = None
            self.invalidate()

    def refresh(self) -> None:
        desk = self.desk
        if self._encounters != (now := (desk.selection.encounter, desk.campaign.encounters)):
            self._encounters, self.question = now, replace(self.question, live=False)
        encounter = self._encounter()
        try:
            if encounter is None and desk.campaign.fight is None:
                raise Refusal(
                    _("Prepare an encounter or start a fight, and see here how it is likely to go.")
                )
            self.setup, self._obstacle = self._prepare(encounter), ""
        except Refusal as refusal:
            self.setup, self._obstacle = None, str(refusal)
        asked = (self.setup, self._member(encounter))
        if asked != self._asked:
            self._asked, self._previous = asked, self.tally or self._previous
            self.runner.ask(self._jobs(self.setup, encounter) if self.setup else iter(()))
        self.view.refresh()

    def _progressed(self) -> None:
        if self._previous or not self.runner.busy or not self.view.form.cards[1:]:
            self._previous = None if self.tally else self._previous
            self.view.refresh()
        elif not self._redraw.isActive():
            self._redraw.start()

    def _encounter(self) -> Encounter | None:
        return (
            None
            if self.desk.campaign.fight and self.question.live is not False
            else chosen_encounter(self.desk)
        )

    def _counted(self, encounter: Encounter | None) -> dict[int, str]:
        """The members whose number can vary."""
        members = (
            (i, m, self.desk.campaign.characters[m.character])
            for i, m in enumerate(encounter.members if encounter else ())
        )
        return {
            index: each.name
            for index, member, each in members
            if each.kind == "template" and member.side == "foe"
        }

    def _member(self, encounter: Encounter | None) -> int | None:
        counted = self._counted(encounter)
        return self.question.member if self.question.member in counted else next(iter(counted), None)

    def _prepare(self, encounter: Encounter | None) -> Setup:
        campaign, question = self.desk.campaign, self.question
        return setups.prepare(
            game_of(campaign).simulator,
            campaign,
            encounter,
            question.party,
            question.foes,
            self.desk.session.clock,
        )

    def _jobs(self, setup: Setup, encounter: Encounter | None) -> Iterator[Job]:
        main = _jobs_for(MAIN, setup, USUAL_FIGHTS)
        yield from islice(main, HEAD_START)
        # A rough curve comes early; it is sharpened once the main answer is complete.
        curves = []
        if encounter and (member := self._member(encounter)) is not None:
            for count in setups.counts_to_try(encounter, member):
                try:
                    curves.append(
                        _jobs_for(
                            count,
                            self._prepare(setups.with_count(encounter, member, count)),
                            FIGHTS_FOR_EACH_COUNT,
                        )
                    )
                except Refusal:
                    break  # the fight is full
                yield from islice(curves[-1], ROUGH_BATCHES)
        yield from main
        for curve in curves:
            yield from curve

    def _ask(self, question: Question) -> None:
        self.question = question
        self.invalidate()

    def _describe(self, draft: Draft, form: Form) -> None:
        question, encounter, head = self.question, self._encounter(), form.section("head")
        if tally := self.setup and (self.tally or self._previous):
            report.headline(head, tally, stale=self.tally is None)
            head.say(
                ""
                if question.party.heroic
                else _("Nobody in the party spends a point: the tactics are below.")
            )
        else:
            failed = _("The forecast stopped unexpectedly. Change anything to run it again.")
            head.say(
                self._obstacle or (failed if self.runner.failed else _("Playing the first fights…")),
                look="body",
            )
        if draft.campaign.fight and (prepared := chosen_encounter(self.desk)):
            subjects = {True: _("The fight in progress"), False: prepared.name}
            live = head.choice("subject", _("Forecast"), subjects, encounter is None, "menu")
            question = question if live == (encounter is None) else replace(question, live=live)
        if self.setup:
            if encounter and (member := self._member(encounter)) is not None:
                question = self._how_many(draft, form.section("how_many"), encounter, member, question)
            if tally:
                report.details(form, self.setup, tally, self._game.tracks[0].lower())
            party = self._tactics(form.section("party", _("The party")), question.party)
            question = replace(
                question, party=party, foes=self._tactics(form.section("foes", _("The foes")), question.foes)
            )
            form.section("assumptions").say(f"{_(self.setup.simulator.assumptions)} {_(setups.ASSUMPTIONS)}")
        if question != self.question:
            form.then = partial(self._ask, question)

    def _how_many(
        self, draft: Draft, card: Card, encounter: Encounter, member: int, question: Question
    ) -> Question:
        counted = self._counted(encounter)
        goal, chance = question.wanted
        titles = {
            "win": _("Chance of winning, by number ({who})"),
            "no_death": _("Chance that no PC dies, by number ({who})"),
        }
        card.title = titles[goal].format(who=counted[member])
        report.curve(card, self.curve, goal)
        if len(counted) > 1:
            question = replace(question, member=card.choice("member", _("Who"), counted, member, "menu"))
        names = {"win": _("Aim: win at {chance}"), "no_death": _("Aim: no PC dies at {chance}")}
        goals = {each: names[each[0]].format(chance=percent(each[1])) for each in GOALS}
        wanted = card.choice("wanted", _("Chance wanted"), goals, question.wanted, "menu")
        ready = bool(self.curve) and (
            len(self.curve) == len(setups.counts_to_try(encounter, member)) or not self.runner.busy
        )
        count = count_for(self.curve, chance, goal) if ready else encounter.members[member].count
        if count is None:
            card.say(_("Even one is too many for that chance."), "warn")
        elif card.button(
            "set_count", _("Set the number to {n}").format(n=count if ready else "…"), enabled=ready
        ):
            roster.save_encounter(draft, setups.with_count(encounter, member, count))
        return replace(question, wanted=wanted)

    def _tactics(self, card: Card, old: Tactics) -> Tactics:
        aims = {True: _("Focus on the weakest"), False: _("Spread the blows")}
        new = replace(old, focus=card.choice(f"{card.key}/focus", card.title, aims, old.focus, "menu"))
        if self.setup and self.setup.simulator.defence_takes_actions:
            new = replace(
                new,
                keeps_guard=card.toggle(f"{card.key}/guard", _("Keep an action to defend"), old.keeps_guard),
            )
        return replace(
            new, heroic=card.toggle(f"{card.key}/heroic", _("Spend points to survive"), old.heroic)
        )
