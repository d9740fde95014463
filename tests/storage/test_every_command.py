"""A state machine that plays every command and fills in every form at random, in both games."""

import random
import tempfile
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from gmscreen_ui.outlook import Outlook, of_next_turn
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from PySide6.QtWidgets import QWidget

from gmscreen.campaign import turns
from gmscreen.dice.source import RandomDice
from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.storage import campaign_file
from gmscreen.storage import format as layout
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen_ui import stage_commands, table_commands
from gmscreen_ui.docks.initiative import rows
from gmscreen_ui.forms import fields, model
from gmscreen_ui.games import ui_of
from gmscreen_ui.players import public
from gmscreen_ui.procedures import characters, encounters, timers
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.widgets.actions import Actions

# These change no campaign, or wait for a file to be chosen.
NOT_PLAYED = (
    "player_view",
    "blank",
    "showcase",
    "undo",
    "redo",
    "bestiary",
    "portrait",
    "import",
    "paste",
    "copy_from_campaign",
    "import_template",
    "export",
    "print",
    "print_encounter",
)
TEXTS = ("", "3", "0", "12", "-2", "1d6", "2D6+30", "Bob", "<b>{x}</b> & %s", "x" * 90)


def answer_at_random(form, chance):
    askable = [
        f
        for card in form.cards
        if not card.hidden
        for f in card.fields
        if isinstance(f, fields.Choice | fields.Pick | fields.Toggle | fields.Entry)
    ]
    wanted = [f for f in askable if f.key in form.missing] or askable
    if not wanted:
        return
    field = chance.choice(wanted)
    if isinstance(field, fields.Toggle):
        form.answers[field.key] = not field.on
    elif isinstance(field, fields.Entry):
        form.answers[field.key] = chance.choice(TEXTS)
    elif options := list(form.options[field.key] if isinstance(field, fields.Pick) else field.options):
        form.answers[field.key] = chance.choice(options).value


class Evening(RuleBasedStateMachine):
    game = ""
    played = offered = None

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "c.gmscreen")
        campaign_file.create(self.path, GAMES[self.game], demo=True)
        self.open()
        self.start = self.session.campaign

    def open(self):
        self.file = CampaignFile(self.path)
        self.session, self.holder = self.file.session, QWidget()
        self.desk = desk = Desk(self.session, ui_of(self.game), self.holder)
        window = SimpleNamespace(
            desk=desk,
            players=SimpleNamespace(toggle=None, is_open=False),
            blinds=SimpleNamespace(toggle=None),
        )
        commands = [*table_commands.build(desk), *desk.game.commands(desk), *stage_commands.build(window)]
        self.commands = [c for c in commands if c.id not in NOT_PLAYED]
        desk.commands = Actions(self.holder, commands, {})
        desk.run_command = lambda _name: None
        self.forms = []
        desk.form_wanted.connect(
            lambda procedure, answers: self.forms.append((procedure or desk.game.idle_form(desk), answers))
        )
        desk.dialog_wanted.connect(lambda procedure, _width: self.forms.append((procedure, None)))

    def prepare(self, seed):
        chance = random.Random(seed)
        self.session.dice = RandomDice(seed)
        people = sorted(self.session.campaign.characters.values(), key=lambda c: (c.name, c.kind))
        fighting = [c for c in people if self.session.campaign.is_in_sight(c.id)]
        self.desk.select(chance.choice([*fighting * 4, *people]).id if people else None)
        return chance

    def fill_in(self, chance, procedure, answers, pressed=""):
        answers = dict(answers or {})
        for _step in range(chance.randrange(1, 9)):
            form = model.run(procedure, self.session.draft(), answers)
            while chance.random() < 0.7 and (throw := form.dice.missing):
                answers[throw.key] = tuple(
                    chance.choice((1, 1, throw.sides, chance.randint(1, throw.sides)))
                    for _die in range(throw.count)
                )
                form = model.run(procedure, self.session.draft(), answers)
            answer_at_random(form, chance)
        while throw := model.run(procedure, self.session.draft(), answers).dice.missing:
            answers[throw.key] = self.session.dice.throw(throw.purpose, throw.count, throw.sides)
        self.look_ahead(Outlook(self.desk, model.run(procedure, self.session.draft(), answers).draft))
        self.apply(procedure, answers, pressed)

    def look_ahead(self, ahead):
        """The docks rehearse on a campaign that the desk has not reached yet."""
        before = self.session.campaign
        for procedure in (self.window.game.idle_form(self.desk), *self.docks(ahead.selected)):
            ahead.form(procedure)
        rows.build(self.desk, ahead.campaign, ahead.target)
        assert self.session.campaign is before

    def docks(self, selected):
        others = (timers.running, encounters.editor, self.window.game.offers)
        return (partial(characters.sheet, self.desk, selected), *(partial(p, self.desk) for p in others))

    def apply(self, procedure, answers, pressed=""):
        with suppress(Refusal):
            self.session.do(model.commit, procedure, answers, pressed)

    def drain(self, chance):
        while self.forms:
            self.fill_in(chance, *self.forms.pop())

    @rule(seed=st.integers(0, 10**6))
    def any_command(self, seed):
        chance = self.prepare(seed)
        possible = [c for c in self.commands if not c.enabled or c.enabled()]
        self.offered.update(c.id for c in possible)
        new = [c for c in possible if c.id not in self.played]
        # The rarest first: it may not be on offer again.
        command = min(new, key=lambda c: self.offered[c.id]) if new else chance.choice(possible)
        self.played.add(command.id)
        command.run()
        self.drain(chance)

    @rule(seed=st.integers(0, 10**6))
    def a_turn(self, seed):
        chance = self.prepare(seed)
        if ahead := of_next_turn(self.desk):
            self.look_ahead(ahead)
        self.desk.do(turns.next_turn)
        self.fill_in(chance, self.window.game.idle_form(self.desk), None)

    @rule(seed=st.integers(0, 10**6))
    def any_dock(self, seed):
        chance = self.prepare(seed)
        procedure = chance.choice(self.docks(self.desk.selection.who))
        form = model.run(procedure, self.session.draft(), {})
        buttons = [
            f
            for card in form.cards
            for f in card.fields
            if isinstance(f, fields.Press) and f.enabled and "portrait" not in f.key and "print" not in f.key
        ]
        if buttons and chance.random() < 0.6:
            button = chance.choice(buttons)
            if button.key in form.actions:
                form.actions[button.key]()
            else:
                self.apply(procedure, {}, button.key)
            self.drain(chance)
        else:
            answer_at_random(form, chance)
            self.apply(procedure, form.answers)

    @rule(steps=st.integers(1, 3), redo=st.integers(0, 2))
    def undo_and_redo(self, steps, redo):
        for move in [self.session.undo] * steps + [self.session.redo] * redo:
            move()

    @rule()
    def restart(self):
        before = self.session.campaign, list(self.session.log), list(self.session.undo_steps)
        self.close()
        self.open()
        assert (self.session.campaign, list(self.session.log), list(self.session.undo_steps)) == before

    @invariant()
    def holds_together(self):
        campaign = self.session.campaign
        layout._check_references(campaign)
        fighting = {c.id for fight in campaign.fights.values() for c in fight.order}
        assert {c.id for c in campaign.of_kind("extra")} <= fighting
        assert not {c.id for c in campaign.of_kind("template")} & fighting
        assert all(
            0 <= row.actions_left <= row.actions for row in rows.build(self.desk, self.desk.campaign, None)
        )
        assert all(figure.name for figure in public.build(campaign, self.window.game, 0).tokens)
        assert "cannot be read" not in campaign.game.phrasebook.read(*self.session.log[-1].facts)

    def close(self):
        self.desk.detach()
        self.file.close()

    def teardown(self):
        try:
            while self.session.undoable:
                self.session.undo()
            assert self.session.campaign == self.start
        finally:
            self.close()
            self.folder.cleanup()


@pytest.mark.parametrize("game", GAMES)
def test_any_evening_holds_together_reopens_as_it_was_and_undoes_to_its_start(qapp, game):
    machine = type("Machine", (Evening,), {"game": game, "played": set(), "offered": Counter()})
    run_state_machine_as_test(machine, settings=settings(max_examples=25, stateful_step_count=60))
    assert {"attack", "rest", "end_fight", "house_rules", "delete_character", "delay"} <= machine.played
    missed = set(machine.offered) - machine.played
    assert len(missed) <= 2, missed  # a few are on offer only for a moment
