from itertools import groupby
from typing import ClassVar

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent

from gmscreen.campaign.model import Kind
from gmscreen.i18n import _
from gmscreen.play import roster
from gmscreen_ui.docks.panel import SELECTION, Panel
from gmscreen_ui.docks.roster.table import FIRST_GAME_COLUMN, KIND, NAME, TAGS, RosterTable
from gmscreen_ui.docks.roster.view import RosterView
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.transfer import drops
from gmscreen_ui.widgets import desktop, keyboard
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.menus import pop_up
from gmscreen_ui.widgets.search import SearchLine
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.theme import px

NAME_WIDTH = 150


class RosterPanel(Panel):
    follows: ClassVar = {"characters", "overview", SELECTION}

    def __init__(self, desk: Desk, game: GameUi, commands: CommandSet) -> None:
        super().__init__()
        self.desk, self._commands = desk, commands
        self._following = False
        self.search = SearchLine(_("Search names and tags"))
        self.search.textChanged.connect(self.invalidate)
        self.party_only = Button(_("Party"), self._toggle_party, hint=_("Show only the PCs"))
        self.party_only.setCheckable(True)
        self.model = RosterTable(self, desk, game)
        self.table = RosterView(self.model)
        self.table.horizontalHeader().sortIndicatorChanged.connect(lambda: self._sort())
        self.table.selectionModel().selectionChanged.connect(lambda: self._picked())
        # The sheet may be behind a scene.
        self.table.clicked.connect(lambda: desk.is_preparing and desk.show_dock("sheet"))
        self.table.customContextMenuRequested.connect(self._open_menu)
        self.count = Label(role="small", ink="muted", wrap=False)
        self.advice = Label(role="small", ink="muted")
        button = commands.button
        actions = Flow(
            button("new_character", _("New"), "primary"),
            button("generate", _("Generate")),
            button("import", _("Import")),
            button("bestiary", _("Bestiary")),
            button("character_to_encounter", _("To the encounter")),
            button("character_to_fight", _("To the fight")),
            button("edit_selection", icon="edit"),
            button("duplicate_character", icon="copy"),
            button("delete_character", icon="bin"),
        )
        foot = row(self.advice, self.count)
        foot.setStretch(0, 1)
        self.setLayout(column(row(self.search, self.party_only), self.table, foot, actions, margin=8))
        self.setAcceptDrops(True)
        self.setFocusProxy(self.search)

    def refresh(self) -> None:
        campaign, header = self.desk.campaign, self.table.horizontalHeader()
        kinds: tuple[Kind, ...] = ("pc",) if self.party_only.isChecked() else ("pc", "npc", "template")
        found = roster.search(campaign, self.search.text(), *kinds)
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self.model.show_characters(found, header.sortIndicatorSection(), descending)
        self._follow_selection()
        listed = len(campaign.listing(*kinds))
        count = _("{shown} of {total}") if listed else ""
        self.count.setText(count.format(shown=len(found), total=listed))
        advice = _(
            "Nobody here yet. Create, generate or import characters below, or drop a spreadsheet on the window."
        )
        self.advice.say(_("Double-click to edit, drag to an encounter") if listed else advice)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Shows the columns that fit, the most useful first."""
        room = self.width() - px(NAME_WIDTH + 28)
        game = [(FIRST_GAME_COLUMN + i, spec.width, spec.write) for i, spec in enumerate(self.model.columns)]
        scores = [(index, width) for index, width, write in game if write]
        groups = [
            scores,
            [(KIND, 80)],
            [(TAGS, 76)],
            *([(index, width)] for index, width, write in game if not write),
        ]
        for group in groups:
            fits = (needed := sum(px(width) for _index, width in group)) <= room
            room -= needed * fits
            for index, width in group:
                self.table.setColumnHidden(index, not fits)
                self.table.setColumnWidth(index, px(width))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        drops.welcome(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """A picture dropped on a row is that character's portrait."""
        viewport = self.table.viewport()
        point = viewport.mapFrom(self, event.position().toPoint())
        if viewport.rect().contains(point) and (index := self.table.indexAt(point)).isValid():
            self.desk.select(self.model.characters[index.row()].id)
        drops.welcome(event)
        drops.receive(self.window(), self.desk, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Down, *keyboard.ENTER)
            and self.search.hasFocus()
            and self.model.characters
        ):
            self.table.setFocus()
            self.table.selectRow(0)
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
            self.desk.release_keyboard()
        elif desktop.deletes(event) and self.table.hasFocus():
            self.desk.run_command("delete_character")
        else:
            event.ignore()

    def _sort(self) -> None:
        self.invalidate()
        self.table.scrollToTop()

    def _toggle_party(self) -> None:
        self.party_only.setChecked(not self.party_only.isChecked())
        self.invalidate()

    def _chosen(self) -> list[str]:
        return [self.model.characters[row].id for row in self.table.selected_rows()]

    def _picked(self) -> None:
        if not self._following and (chosen := self._chosen()):
            self.desk.select(chosen[-1], *chosen[:-1])

    def _follow_selection(self) -> None:
        wanted = set(self.desk.selection.everyone)
        if wanted == set(self._chosen()):
            return
        rows = [row for row, character in enumerate(self.model.characters) if character.id in wanted]
        selection, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        for _offset, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            run_rows = [row for _place, row in run]
            selection.select(self.model.index(run_rows[0], NAME), self.model.index(run_rows[-1], NAME))
        self._following = True
        self.table.selectionModel().select(selection, flag.ClearAndSelect | flag.Rows)
        if rows:
            self.table.selectionModel().setCurrentIndex(self.model.index(rows[-1], NAME), flag.NoUpdate)
        self._following = False
        if len(wanted) > 1 and len(rows) < len(wanted):
            self._picked()  # a bulk edit must not reach rows that the search now hides

    def _open_menu(self, point: QPoint) -> None:
        groups = (self._commands.in_place(f"characters/{group}") for group in (2, 1))
        items = [item for group in groups for item in (*self._commands.menu_items(*group), None)]
        pop_up(self, self.table.viewport().mapToGlobal(point), items)
