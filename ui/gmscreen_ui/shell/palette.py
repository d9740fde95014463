"""Ctrl+K: one field for commands, characters, rules, dice and every word that the GM wrote."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.language.folding import fold
from gmscreen.play import overview, roster
from gmscreen.scenario.search import SearchIndex
from gmscreen.text import labelled, matches
from gmscreen.values import Value
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import reference, wording
from gmscreen_ui.present.command import SUBMENUS
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.menus import later
from gmscreen_ui.widgets.theme import px

MOST_CHARACTERS = MOST_TEXTS = 30


class Hit(Value, frozen=True):
    label: str
    detail: str
    run: Callable[[], object]


def search(
    desk: Desk, game: GameUi, commands: CommandSet, index: Callable[[], SearchIndex], query: str
) -> list[Hit]:
    hits = [*_dice(desk, query), *_commands(commands, query)]
    if query.strip():
        people = roster.search(desk.campaign, query, "pc", "npc", "template", "extra")
        hits += [
            Hit(c.name, _(wording.KINDS[c.kind]), partial(_open_sheet, desk, c.id))
            for c in islice(people, MOST_CHARACTERS)
        ]
        hits += _written(desk, index(), query, {c.id for c in people})
        topics = reference.search(game.reference(desk.campaign.rules), query)
        hits += [Hit(topic.title, _("Rules"), partial(desk.show_rule, topic.title)) for topic in topics]
        hits.sort(key=partial(_distance, fold(query.strip())))
        hits.append(Hit(_("Search the log"), query.strip(), partial(desk.search_log, query.strip())))
    return hits


def _distance(query: str, hit: Hit) -> tuple[bool, ...]:
    """What is named so comes before what only holds the words."""
    label = fold(hit.label).rstrip("….")
    return label != query, not label.startswith(query), f" {query}" not in label, not matches(query, label)


def _open_sheet(desk: Desk, who: str) -> None:
    desk.show_sheet(who)
    _hand_keyboard_to(desk, "sheet")


def _hand_keyboard_to(desk: Desk, dock: str) -> None:
    """In a fight it stays with the turn."""
    if not desk.campaign.fight:
        desk.run_command(f"show_{dock}")


def _written(desk: Desk, index: SearchIndex, query: str, listed: set[str]) -> Iterator[Hit]:
    """The scenes, handouts, encounters and sheets that hold these words."""

    def show_scene(scene_id: str) -> None:
        desk.show_scene(scene_id, query)
        _hand_keyboard_to(desk, "scene")

    def show_encounter(encounter_id: str) -> None:
        desk.choose_encounter(encounter_id)
        desk.show_dock("encounters")

    kinds: dict[str, tuple[str, Callable[[str], None]]] = {
        "scene": (_("Scene"), show_scene),
        "handout": (_("Handout"), partial(desk.show_handout, takes_keyboard=True)),
        "encounter": (_("Encounter"), show_encounter),
        "character": (_("Sheet"), partial(_open_sheet, desk)),
    }
    for found in index.find(query, MOST_TEXTS):
        if found.id not in listed:
            kind, show = kinds[found.kind]
            yield Hit(
                found.title, labelled(kind, found.excerpt) if found.excerpt else kind, partial(show, found.id)
            )


def _commands(commands: CommandSet, query: str) -> Iterator[Hit]:
    for command in commands:
        action = commands.actions[command.id]
        submenu = _(SUBMENUS[command.place]) if command.place in SUBMENUS else ""
        if action.isEnabled() and command.id != "palette" and matches(query, f"{command.label} {submenu}"):
            yield Hit(command.label, commands.key_cap(command.id) or submenu, action.trigger)


def _dice(desk: Desk, query: str) -> Iterator[Hit]:
    def roll() -> None:
        if desk.do(overview.roll_freely, query):
            desk.notify(desk.campaign.game.phrasebook.read(*desk.session.log[-1].facts))

    with suppress(Refusal):
        if parse(query).pools:
            yield Hit(query.strip(), _("Roll"), roll)


class Palette(QDialog):
    def __init__(self, window: QWidget, desk: Desk, game: GameUi, commands: CommandSet) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Search"))
        desk.finish_typing()
        index = cache(partial(SearchIndex, desk.campaign))
        later(self, index)  # while the GM reaches for the first key
        self._window, self._find = window, partial(search, desk, game, commands, index)
        self.hits: list[Hit] = []
        self.query = QLineEdit(
            placeholderText=_("A word of your notes, a character, a rule, a command, or dice such as 2d6+1")
        )
        self.query.setAccessibleName(_("Search"))
        self.query.textChanged.connect(self._search)
        self.results = QListWidget()
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.setAccessibleName(_("Results"))
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.results.clicked.connect(self._run)
        self.setLayout(column(self.query, self.results, margin=10))
        self.resize(px(720), px(420))
        self._search("")

    def _search(self, query: str) -> None:
        self.hits = self._find(query)
        self.results.clear()
        self.results.addItems(
            [f"{hit.label}   ·   {hit.detail}" if hit.detail else hit.label for hit in self.hits]
        )
        self.results.setCurrentRow(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in keyboard.ENTER:
            self._run()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.hits:
            by = 1 if event.key() == Qt.Key.Key_Down else -1
            self.results.setCurrentRow((self.results.currentRow() + by) % len(self.hits))
        else:
            super().keyPressEvent(event)

    def _run(self) -> None:
        if self.hits and self.isVisible():  # a double click comes here twice
            hit = self.hits[self.results.currentRow()]
            self.accept()
            self._window.activateWindow()
            later(self._window, hit.run)
