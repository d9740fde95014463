from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QMenu, QTableView

from gmscreen.campaign import roster
from gmscreen.campaign.model import Kind
from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.docks.roster.table import FIRST_GAME_COLUMN, KIND, NAME, TAGS, RosterTable
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Flow, column, row
from gmscreen_ui.widgets.text import Label

NAME_WIDTH = 170


class RosterPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._following = False
        self.search = QLineEdit(placeholderText=_("Search names and tags"), clearButtonEnabled=True)
        self.search.setAccessibleName(_("Search names and tags"))
        self.search.textChanged.connect(self.invalidate)
        self.party_only = Button(_("Party"), self._toggle_party, hint=_("Show only the PCs"))
        self.party_only.setCheckable(True)
        self.model = RosterTable(desk)
        self.table = self._build_table()
        self.count = Label(role="small", ink="muted")
        button = desk.commands.button
        actions = Flow(
            button("new_character", _("New"), "primary"),
            button("character_to_fight", _("To the fight")),
            button("duplicate_character", icon="copy"),
            button("delete_character", icon="bin"),
        )
        self.setLayout(column(row(self.search, self.party_only), self.table, self.count, actions, margin=8))
        self.setFocusProxy(self.search)
        desk.selection_changed.connect(self._follow_selection)

    def _build_table(self) -> QTableView:
        table = QTableView(showGrid=False, wordWrap=False)
        table.setTabKeyNavigation(False)
        table.setAccessibleName(_("Roster"))
        table.setModel(self.model)
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setEditTriggers(QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(px(30))
        header = table.horizontalHeader()
        header.setMinimumSectionSize(px(24))
        header.setHighlightSections(False)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(NAME, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(lambda: self.invalidate())
        table.selectionModel().selectionChanged.connect(lambda: self._picked())
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._open_menu)
        return table

    def refresh(self) -> None:
        campaign, header = self.desk.campaign, self.table.horizontalHeader()
        kinds: tuple[Kind, ...] = ("pc",) if self.party_only.isChecked() else ("pc", "npc", "template")
        found = roster.search(campaign, self.search.text(), *kinds)
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self.model.show_characters(found, header.sortIndicatorSection(), descending)
        self._follow_selection()
        listed = sum(character.kind in kinds for character in campaign.characters.values())
        if listed:
            self.count.setText(
                _("{shown} of {total} · double-click to edit").format(shown=len(found), total=listed)
            )
        else:
            self.count.setText(_("Nobody here yet. Create your PCs and NPCs with the button below."))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Shows the columns that fit, the most useful first."""
        room = self.width() - px(NAME_WIDTH + 28)
        game = [(FIRST_GAME_COLUMN + i, spec.width, spec.write) for i, spec in enumerate(self.model.columns)]
        scores = [(index, width) for index, width, write in game if write]
        groups = [
            [(KIND, 88)],
            scores,
            [(TAGS, 90)],
            *([(index, width)] for index, width, write in game if not write),
        ]
        for group in groups:
            fits = (needed := sum(px(width) for _index, width in group)) <= room
            room -= needed * fits
            for index, width in group:
                self.table.setColumnHidden(index, not fits)
                self.table.setColumnWidth(index, px(width))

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
            self.desk.keyboard_released.emit()
        elif event.key() == Qt.Key.Key_Delete and self.table.hasFocus():
            self.desk.commands.actions["delete_character"].trigger()
        else:
            event.ignore()

    def _toggle_party(self) -> None:
        self.party_only.setChecked(not self.party_only.isChecked())
        self.invalidate()

    def _chosen(self) -> list[str]:
        return [self.model.characters[index.row()].id for index in self.table.selectionModel().selectedRows()]

    def _picked(self) -> None:
        if not self._following and (chosen := self._chosen()):
            self.desk.select(chosen[-1], *chosen[:-1])

    def _follow_selection(self) -> None:
        if self.desk.selected in self._chosen():
            return
        self._following = True
        self.table.clearSelection()
        for index, character in enumerate(self.model.characters):
            if character.id == self.desk.selected:
                self.table.selectRow(index)
        self._following = False

    def _open_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.desk.commands.fill(menu, "characters")
        menu.popup(self.table.viewport().mapToGlobal(point))
