"""Correcting gives what undoing and playing again by hand gives, whatever was played and wherever the GM quit."""

import itertools
import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial

import pytest

from evening import Evening, Tally, cancel_dialogs, kinds_of_action
from gmscreen import i18n
from gmscreen.campaign import calls, ids
from gmscreen.campaign.log import revised
from gmscreen.campaign.session import Session
from gmscreen.corrections import played, replaying
from gmscreen.games import GAMES
from gmscreen.play import turns
from gmscreen.storage import format as layout
from gmscreen_ui.forms import running
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures import correction

EVENINGS = 5  # at least; more until every kind of action has been played again


def fives(count, sides):
    return (min(5, sides),) * count


class NotedDice:
    def __init__(self, dice):
        self.dice, self.thrown = dice, defaultdict(list)

    def throw(self, purpose, count, sides):
        self.thrown[purpose, sides].append(faces := self.dice.throw(purpose, count, sides))
        return faces


class SameDice:
    """What fell the first time, and fives for any die that is new."""

    def __init__(self, thrown):
        self.left = defaultdict(list, {key: list(throws) for key, throws in thrown.items()})

    def throw(self, purpose, count, sides):
        faces = self.left[purpose, sides].pop(0) if self.left[purpose, sides] else ()
        return (faces + fives(count, sides))[:count]


@dataclass
class Gesture:
    """What the GM did, as the window had it then. It owes nothing to the action that was stored."""

    command: partial
    form: tuple | None  # the procedure, its answers and the button pressed
    selected: running.Selected
    language: str
    thrown: dict


class Remembered(Evening):
    def __init__(self, game, tally):
        super().__init__(game, tally)
        self.gestures, self.form = defaultdict(list), None  # by entry; typing makes several

    def open(self):
        super().open()
        session, do = self.session, self.session.do

        def do_and_remember(command, *arguments, **options):
            before, selected, dice = (session.campaign, len(session.log)), self.desk.selected, session.dice
            session.dice = noted = NotedDice(dice)
            try:
                return do(command, *arguments, **options)
            finally:
                session.dice = dice
                if (session.campaign, len(session.log)) != before:
                    called = partial(command, *arguments, **options)
                    gesture = Gesture(called, self.form, selected, i18n.language(), noted.thrown)
                    self.gestures[session.log[-1].id].append(gesture)

        session.do = do_and_remember

    def apply(self, procedure, answers, pressed="", is_whole=False):
        self.form = procedure, dict(answers), pressed
        super().apply(procedure, answers, pressed, is_whole)
        self.form = None

    def play(self, chance):
        if chance.random() < 0.5:
            self.a_monster_has_its_round(chance.randrange(10**6))
        ways = [self.any_command, self.a_turn, self.any_dock] + [self.any_kind] * 4
        for _step in range(40):
            chance.choice(ways)(chance.randrange(10**6))
            if (roll := chance.random()) < 0.04:
                i18n.set_language(chance.choice(["en", "fr"]))
                self.restart()
            elif roll < 0.08:
                self.undo_and_redo(2, 1)

    def in_this_window(self, function):
        """The same, on the desk that is open now."""
        function = function if isinstance(function, partial) else partial(function)
        arguments = (self.desk if isinstance(each, Desk) else each for each in function.args)
        return partial(function.func, *arguments, **function.keywords)

    def by_hand(self, first, mended, dropped, passed_over, monkeypatch):
        """Undoes a copy back to that entry, and does everything again. Returns the copy."""
        self.file.flush()
        saved = layout.read(self.path)
        copy = self.desk.session = Session(saved.campaign, saved.log, self.session.clock, saved.undo_steps)
        again = []
        while first not in again:
            again.insert(0, copy.log[-1].id)
            copy.undo()
        for entry_id in (each for each in again if each not in dropped):
            for gesture in self.gestures[entry_id]:
                self.desk.selection.who = gesture.selected.who
                self.desk.selection.encounter = gesture.selected.encounter
                copy.dice = SameDice(gesture.thrown)
                with monkeypatch.context() as patch, i18n.speaking(gesture.language):
                    patch.setattr(ids, "new_id", lambda entry_id=entry_id: entry_id)
                    self.do_again(copy, gesture, mended if entry_id == first else {})
                    for _survivor in range(passed_over[entry_id]):
                        copy.do(turns.next_turn)
        self.desk.session = self.session
        return copy

    def do_again(self, session, gesture, mended):
        if gesture.form is None:
            command = self.in_this_window(gesture.command)
            session.do(command.func, *command.args, **command.keywords)
            return
        procedure, answers, pressed = gesture.form
        procedure, answers = self.in_this_window(procedure), answers | mended
        dice, session.dice = session.dice, SameDice({})
        while throw := running.run(procedure, session.draft(), answers).dice.missing:
            answers[throw.key] = (throw.faces + fives(throw.count, throw.sides))[: throw.count]
        session.dice = dice
        session.do(lambda draft: running.run(procedure, draft, answers, pressed))

    def correct(self, old, mended):
        """Through the correction's own forms. Returns the entries dropped, or None if nothing would change."""
        self.session.dice, desk, game = SameDice({}), self.desk, self.window.game
        if mended:
            correction.open_entry(desk, game, old.entry)
            procedure, answers = self.forms.pop()
            form = self.with_fives(procedure, answers | mended)
            if not form.valid:
                return None
            form.then()
        else:
            correction.take_back(desk, game, old.entry)
        procedure, answers = self.forms.pop()
        answers = dict(answers or {})
        while not (form := self.with_fives(procedure, answers)).valid:
            if not (open_ := [key for key in form.fields if key.startswith("drop/") and key not in answers]):
                return None
            entry_id = open_[0].removeprefix("drop/")
            later = played.find(self.session, entry_id)
            can_be_done_by_hand = later.action.call and not replaying.turn_went_to(later.entry)
            keep = f"keep/{entry_id}"
            answers[
                keep if keep in form.fields and can_be_done_by_hand and keep not in answers else open_[0]
            ] = True
        logged = len(self.session.log)
        before = {each.entry.id: each.action.call for each in played.history(self.session)}
        form.then()
        assert len(self.session.log) == logged + 1
        asked = {key.removeprefix("drop/") for key in answers if key.startswith("drop/")}
        gone = {key for key, entry in (self.session.log[-1].revisions or {}).items() if entry is None}
        # Nothing but a pass of the turn is dropped unasked.
        assert all(before[key] == calls.of(turns.next_turn) for key in gone - asked - {old.entry.id})
        return gone

    def with_fives(self, procedure, answers):
        while throw := (form := running.run(procedure, self.session.draft(), answers)).dice.missing:
            answers[throw.key] = (throw.faces + fives(throw.count, throw.sides))[: throw.count]
        return form


def another_throw(desk, old, chance):
    """Other faces for one throw of its form, if it has any."""
    filled = running.filled_in(desk, old.action.call)
    keys = (
        sorted(key for key in filled.answers if key.startswith("dice:")) if filled and filled.is_whole else []
    )
    if not keys:
        return {}
    key = chance.choice(keys)
    return {key: tuple(chance.randint(1, int(key.rpartition(":d")[2])) for _die in filled.answers[key])}


def dice_of(desk, action):
    filled = running.filled_in(desk, action.call)
    entered = (
        {key: faces for key, faces in filled.answers.items() if key.startswith("dice:")} if filled else {}
    )
    return {key: tuple(faces) for key, faces in (entered | action.throws).items()}


def kind_of(desk, action):
    filled = running.filled_in(desk, action.call)
    call = filled.form if filled else action.call
    return call.name if call else "unregistered"


def without_evenings(campaign):
    """A correction leaves an evening begun, even if it takes back the action that began it."""
    return {key: document for key, document in campaign.documents() if key[0] != "evenings"}


def told(entries):
    actions = (each for each in entries if not each.revisions and each.facts[0].kind != "corrected")
    return [fact for each in actions for fact in each.facts]


def passed_over(entries):
    """By entry, how many were given the turn and lost it at once, being back on their feet."""
    return Counter({each.id: sum(fact.kind == "turn" for fact in each.facts) - 1 for each in entries})


@pytest.mark.parametrize("game", GAMES)
def test_correcting_equals_undoing_and_playing_by_hand_and_no_die_changes(qapp, game, monkeypatch):
    cancel_dialogs(monkeypatch)
    tally, replayed, counts = Tally(), set(), Counter()
    entry_ids = (f"{number:012x}" for number in itertools.count())
    monkeypatch.setattr(ids, "new_id", partial(next, entry_ids))  # all other ids follow from these
    named = {calls._name(each): each for each in kinds_of_action(game) if each in calls._signatures}
    for seed in range(3 * EVENINGS):
        if seed >= EVENINGS and replayed >= named.keys():
            break
        # Those that have not been played again yet come first.
        waiting = [named[name] for name in named.keys() - replayed]
        tally.tried = Counter({kind: 6 for kind in kinds_of_action(game) if seed and kind not in waiting})
        chance, evening = random.Random(seed), Remembered(game, tally)
        evening.begin("demo")
        evening.play(chance)
        for attempt in range(4):
            if chance.random() < 0.3:
                evening.restart()
            desk, session = evening.desk, evening.session
            history = [each for each in played.history(session) if each.entry.id in evening.gestures]
            with_dice = [each for each in history if another_throw(desk, each, chance)]
            old = chance.choice(with_dice if attempt % 2 and with_dice else history[: 3 + 10 * attempt])
            mended = another_throw(desk, old, chance) if attempt % 2 else {}
            as_played = session.campaign
            if (dropped := evening.correct(old, mended)) is None:
                continue
            corrected, log = session.campaign, revised(session.log)
            for now in played.history(session):
                before = next((each for each in history if each.entry.id == now.entry.id), None)
                if before and before is not old:
                    dice = dice_of(desk, now.action)
                    assert all(
                        dice[key][: len(was)] == was for key, was in dice_of(desk, before.action).items()
                    )
            session.undo()
            assert session.campaign == as_played

            copy = evening.by_hand(
                old.entry.id,
                mended,
                dropped | (set() if mended else {old.entry.id}),
                passed_over(log),
                monkeypatch,
            )
            assert without_evenings(corrected) == without_evenings(copy.campaign), (seed, attempt)
            assert told(log) == told(copy.log), (seed, attempt)
            kept = [each for each in history[history.index(old) + 1 :] if each.entry.id not in dropped]
            replayed.update(kind_of(desk, each.action) for each in kept)
            counts.update(compared=1, changed=corrected != as_played, kept=len(kept), dropped=len(dropped))
        evening.teardown()
    assert (sorted(named.keys() - replayed), "unregistered" in replayed) == ([], True)
    assert counts["changed"] >= EVENINGS and counts["kept"] > 3 * counts["dropped"], counts
