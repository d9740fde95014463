"""Plays every command and fills in every form at random, in a window that is never shown."""

import importlib
import pkgutil
import random
import tempfile
from collections import Counter
from contextlib import suppress
from functools import cache, partial
from inspect import signature
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QDialog, QFileDialog, QWidget

import frozen
import gmscreen_ui
from gmscreen.campaign import calls, model, references, secrecy
from gmscreen.campaign.session import LOG
from gmscreen.corrections import played
from gmscreen.dice.source import RandomDice
from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.library import bestiary
from gmscreen.play import due_effects, effects, fights, handouts, roster, scenes, turns
from gmscreen.play.counters import save as save_counter
from gmscreen.scenario import passages
from gmscreen.scenario.passages import RandomTable
from gmscreen.storage import campaign_file
from gmscreen.storage import format as layout
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen_ui.app.application import App
from gmscreen_ui.commands import table
from gmscreen_ui.docks.initiative import rows
from gmscreen_ui.forms import fields, running
from gmscreen_ui.forms.view import FormView
from gmscreen_ui.players import public
from gmscreen_ui.procedures import (
    bulk,
    characters,
    contests,
    correction,
    counters,
    encounters,
    idle_forms,
    power_editor,
    power_use,
    timers,
)
from gmscreen_ui.shell.window import MainWindow
from occasions import CUE, OCCASIONS, bring_about
from saved_files import everything, released

# These change no campaign. A command that asks for a file, or opens a dialog of its own, is cancelled.
MENUS_NOT_PLAYED = (
    "campaign/1",
    "campaign/3",
    "campaign/4",
    "campaign/9",
    "edit",
    "view/2",
    "view/4",
    "view/5",
    "help",
    "players/1",
    "players/2",
)
NOT_PLAYED = ("blank", "bestiary", "paste", "print_encounter")
TEXTS = ("", "3", "0", "12", "-2", "1d6", "2D6+30", "Bob", "<b>{x}</b> & %s", "x" * 90)


def answer_at_random(form, chance):
    askable = [
        f
        for card in form.cards
        if not card.hidden
        for f in card.fields
        if isinstance(f, fields.Choice | fields.Pick | fields.Toggle | fields.Line | fields.Notes)
    ]
    wanted = [f for f in askable if f.key in form.missing] or askable
    if not wanted:
        return
    field = chance.choice(wanted)
    if isinstance(field, fields.Toggle):
        form.answers[field.key] = not field.on
    elif isinstance(field, fields.Line | fields.Notes):
        form.answers[field.key] = chance.choice(TEXTS)
    elif options := list(form.options[field.key] if isinstance(field, fields.Pick) else field.options):
        form.answers[field.key] = chance.choice(options).value


def bring_a_monster(draft, chance):
    """With a counter, and an effect on everyone: random answers seldom make one that does much."""
    monsters = [each.id for each in bestiary.entries(draft.campaign).values() if each.sheet.powers]
    (listed,) = bestiary.to_roster(draft, [chance.choice(monsters)])
    monster = fights.add(draft, model.Member(listed, hidden=chance.random() < 0.3))[0]
    fights.surprise(draft, chance.choice([None, "party", "foe"]))
    save_counter(draft, model.Counter("", "Alarm", chance.choice([None, monster]), maximum=1, each="round"))
    for combatant in draft.fight.order:
        for condition in chance.sample(draft.game.kit.ready, 3):
            effects.inflict(draft, combatant.id, condition)
    return monster


@cache
def kinds_of_action(game):
    """Every registered command and form of that game, and some that are played again as their documents."""
    for module in pkgutil.walk_packages(gmscreen_ui.__path__, "gmscreen_ui."):
        importlib.import_module(module.name)
    others = [f".{key}." for key in GAMES if key != game]
    named = (
        each for name, each in sorted(calls._functions.items()) if not any(key in name for key in others)
    )
    # The first applies any form. The others are registered only to be kept while they are filled in.
    named = [
        each
        for each in named
        if each not in (bring_about, running.apply, correction.amend, correction.review)
    ]
    return [*named, handouts.add, passages.roll, scenes.write, scenes.delete]


def shown_in(panel):
    views = [each.model() for each in panel.findChildren(QAbstractItemView)]
    widgets = (each for each in panel.findChildren(QWidget) if each.isVisibleTo(panel))
    return (
        [(type(each), each.accessibleName(), each.property("text"), each.isEnabled()) for each in widgets],
        [view.shown for view in panel.findChildren(FormView)],
        [[model.index(row, 0).data() for row in range(model.rowCount())] for model in views],
    )


def cancel_dialogs(monkeypatch):
    for asking in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, asking, lambda *_arguments: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_arguments: "")
    for showing in ("exec", "open"):
        monkeypatch.setattr(QDialog, showing, lambda _dialog: 0)


class Tally:
    """What several evenings have reached between them."""

    def __init__(self):
        self.played, self.offered, self.told, self.tried = set(), Counter(), set(), Counter()


class Evening:
    def __init__(self, game, tally):
        self.game, self.played, self.offered, self.told = game, tally.played, tally.offered, tally.told
        self.tried = tally.tried
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "c.gmscreen")
        self.file = None

    def begin(self, origin):
        if origin == "demo":
            campaign_file.create(self.path, GAMES[self.game], fill=frozen.fill)
        else:
            self.path.write_bytes(released(self.game))
        self.open()
        self.earliest = len(self.session.log), self.session.campaign  # that undo has reached

    def open(self):
        """The window is never shown, and the forms that it is asked for are filled in here."""
        self.file, self.forms, app = CampaignFile(self.path), [], App()

        def commands_for(window):
            window.desk.open_form = lambda procedure=None, answers=None: self.forms.append(
                (procedure or window.game.idle_form(window.desk), answers)
            )
            window.desk.open_dialog = lambda procedure, *_width: self.forms.append((procedure, None))
            commands = table.build(app, window)
            self.commands = [
                c for c in commands if c.id not in NOT_PLAYED and not c.place.startswith(MENUS_NOT_PLAYED)
            ]
            return commands

        self.window = MainWindow(self.file, app.settings, commands_for)
        self.session, self.desk = self.file.session, self.window.desk

    def prepare(self, seed):
        chance = random.Random(seed)
        self.session.dice = RandomDice(seed)
        people = sorted(self.session.campaign.characters.values(), key=lambda c: (c.name, c.kind))
        fighting = [
            c for c in people if c.kind != "template" and secrecy.known_as(self.session.campaign, c.id)
        ]
        self.desk.select(chance.choice([*fighting * 4, *people]).id if people else None)
        return chance

    def fill_in(self, chance, procedure, answers):
        answers = dict(answers or {})
        for _step in range(chance.randrange(1, 9)):
            form = running.run(procedure, self.session.draft(), answers)
            while chance.random() < 0.7 and (throw := form.dice.missing):
                answers[throw.key] = tuple(
                    chance.choice((1, 1, throw.sides, chance.randint(1, throw.sides)))
                    for _die in range(throw.count)
                )
                form = running.run(procedure, self.session.draft(), answers)
            answer_at_random(form, chance)
        while throw := running.run(procedure, self.session.draft(), answers).dice.missing:
            answers[throw.key] = self.session.dice.throw(throw.purpose, throw.count, throw.sides)
        form = running.run(procedure, self.session.draft(), answers)
        if form.valid and not form.dice.missing:
            self.apply(procedure, form.as_entered(), is_whole=True)

    def docks(self):
        desk, game = self.desk, self.window.game
        procedures = (characters.sheet, timers.running, encounters.editor)
        return (
            partial(idle_forms.offers, desk, game),
            partial(counters.panel, desk),
            *(partial(procedure, desk, game) for procedure in procedures),
        )

    def apply(self, procedure, answers, pressed="", is_whole=False):
        with suppress(Refusal):
            self.session.do(running.command_for(self.desk, procedure, answers, pressed, is_whole))

    def drain(self, chance):
        while self.forms:
            self.fill_in(chance, *self.forms.pop())

    def any_commands(self, seeds):
        for seed in seeds:
            self.any_command(seed)
            self.holds_together()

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

    def a_turn(self, seed):
        chance = self.prepare(seed)
        self.desk.do(turns.next_turn)
        if (due := due_effects.due(self.session.campaign)) and chance.random() < 0.7:
            self.fill_in(chance, partial(power_use.due, self.window.game.cards, due[0].bearer), None)
        self.fill_in(chance, self.window.game.idle_form(self.desk), None)

    def a_monster_has_its_round(self, seed):
        chance, desk, cards = self.prepare(seed), self.desk, self.window.game.cards
        if (monster := desk.do(bring_a_monster, chance)) is None:
            return
        for power in desk.campaign.powers(monster):
            self.fill_in(chance, partial(power_use.use, desk, cards), {"user": monster, "power": power.name})
        self.fill_in(chance, partial(contests.opposed, desk, cards), None)
        self.drain(chance)
        for _turn in range(5):
            self.a_turn(chance.randrange(10**6))
            self.holds_together()

    def any_dock(self, seed):
        chance = self.prepare(seed)
        self.use_dock(chance, chance.choice(self.docks()))

    def use_dock(self, chance, procedure):
        form = running.run(procedure, self.session.draft(), {})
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

    def any_kind(self, seed):
        """The kind of action that has been played least, called directly: many hang on a row, a scene or a card."""
        chance = self.prepare(seed)
        kind = min(kinds_of_action(self.game), key=lambda each: (self.tried[each], chance.random()))
        if (name := ".".join(calls._name(kind).split(".")[-2:])) in OCCASIONS:
            self.desk.do(bring_about, name)
        parameters, logged = signature(kind).parameters, len(self.session.log)
        for _attempt in range(6):
            with suppress(IndexError):  # the campaign has nothing of the sort
                arguments = [
                    self.argument(chance, name, kind) for name in parameters if name not in ("draft", "form")
                ]
                if kind in (each.func for each in self.docks()):
                    self.use_dock(chance, partial(kind, *arguments))
                elif "form" in parameters:
                    self.fill_in(chance, partial(kind, *arguments), None)
                else:
                    self.desk.do(kind, *arguments)
            self.drain(chance)
            if len(self.session.log) > logged:
                break
            chance = self.prepare(chance.random())
        self.tried[kind] += 4 if len(self.session.log) > logged else 1

    def argument(self, chance, name, kind):
        campaign, who = self.session.campaign, [self.desk.selection.who] if self.desk.selection.who else []
        if supplied := self.desk.supplied.get(name):
            return supplied
        conditions = [each.name for each in campaign.overview.conditions]
        names = {power_editor.edit: [None], roster.introduce: [f"Words {chance.random():.3}"]}
        return chance.choice(
            {
                "who": who,
                "chosen": [who] if kind is bulk.edit else who,
                "index": [0],
                "column": [0],
                "by": [-1, 1],
                **{
                    flag: [False, True]
                    for flag in ("secret", "shown", "roll", "played", "show", "done", "on_paper")
                },
                **{
                    text: [f"Words {chance.random():.3}"]
                    for text in ("title", "words", "things", "alias", "typed")
                },
                "text": [CUE.words if kind is scenes.remove_note else f"Words {chance.random():.3}"],
                "cue": [CUE],
                "to_round": [1, 2],
                "starts": [False],
                "surrenders": [False, True],
                "party": [[each.id] for each in campaign.of_kind("pc")],
                "power": ["Dread"],
                "name": names.get(kind, conditions or ["Omens"]),
                **{optional: [None] for optional in ("picture", "after")},
                "released": [[f"({chance.random():.3})"]],
                "entries": [[self.session.log[-1].id]],
                "key": [""],
                "formula": ["10d100"],
                "table": [RandomTable("Omens", "d66", [])],
                "members": [(model.Member(each.id, dice="1d3"),) for each in campaign.of_kind("template")],
                **{
                    f"{table}_id": sorted(getattr(campaign, f"{table}s"))
                    for table in ("encounter", "handout", "scene", "evening", "effect", "counter")
                },
            }[name]
        )

    def undo_and_redo(self, steps, redo):
        for _step in range(steps):
            self.undo()
        for _step in range(redo):
            self.session.redo()

    def undo(self):
        self.session.undo()
        if len(self.session.log) < self.earliest[0]:
            self.earliest = len(self.session.log), self.session.campaign

    def restart(self):
        before = everything(self.session)
        self.close()
        self.open()
        assert everything(self.session) == before

    def put_away(self, how):
        if how != "restart":
            self.file.save_copy(copy := self.path.with_stem(f"{self.path.stem}+"))
            assert everything(layout.read(copy)) == everything(self.session)
        if how == "go on with a copy":
            self.path = copy
        if how != "save a copy":
            self.restart()

    def panels_are_up_to_date(self):
        """A panel that was not told of a change has nothing new to show."""
        for name, dock in self.window.docks.items():
            if LOG not in dock.panel.follows and name != "forecast":  # whose figures come in by themselves
                dock.panel.set_on_screen(True)
                before = shown_in(dock.panel)
                dock.panel.refresh()
                assert shown_in(dock.panel) == before, (name, self.session.log[-1])

    def holds_together(self):
        campaign = self.session.campaign
        assert not references.dangling(campaign)
        assert not references.unused_pictures(campaign)
        fighting = {c.id for fight in campaign.fights.values() for c in fight.order}
        assert {c.id for c in campaign.of_kind("extra")} <= fighting
        assert not {c.id for c in campaign.of_kind("template")} & fighting
        assert all(
            0 <= row.actions_left <= row.actions for row in rows.build(campaign, self.window.game, 0, None)
        )
        assert all(figure.name for figure in public.build(self.session, self.window.game).tokens)
        assert all(each.value <= (each.maximum or each.value) for each in campaign.counters.values())
        self.told.update(fact.kind for each in played.history(self.session) for fact in each.entry.facts)
        assert "cannot be read" not in campaign.game.phrasebook.read(*self.session.log[-1].facts)

    def close(self):
        self.window.retire()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.file.close()

    def teardown(self):
        with self.folder:
            if self.file:
                try:
                    logged, start = self.earliest
                    for _step in range(len(self.session.log) - logged):
                        self.session.undo()
                    assert self.session.campaign == start
                finally:
                    self.close()
