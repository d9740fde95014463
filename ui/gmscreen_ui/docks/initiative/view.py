from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QListView

from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _
from gmscreen.play import turns
from gmscreen_ui.docks.initiative.delegate import RowDelegate
from gmscreen_ui.docks.initiative.model import OrderModel
from gmscreen_ui.docks.initiative.rows import CombatantRow
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.widgets import keyboard
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.menus import MenuItem, pop_up


class InitiativeList(QListView):
    def __init__(self, desk: Desk, commands: CommandSet, first_aid: str) -> None:
        super().__init__()
        self._first_aid = first_aid
        self._desk, self._commands = desk, commands
        self._followed: tuple[str, int, bool] | None = None
        self._showing = False
        self._pointed_in: Campaign | None = None  # as it was when the GM last chose a row
        self._order, delegate = OrderModel(self), RowDelegate(self)
        self.setModel(self._order)
        self.setItemDelegate(delegate)
        self.setAccessibleName(_("Order of play"))
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setDragDropMode(QListView.DragDropMode.DragDrop)
        self.selectionModel().selectionChanged.connect(self._selected)
        self.clicked.connect(self._point_at)
        self.doubleClicked.connect(lambda: desk.run_command("initiative_one"))
        self._order.dropped.connect(lambda who, place: desk.do(turns.move, who, place))
        delegate.pip_clicked.connect(
            lambda who, full: desk.do(turns.spend_action if full else turns.return_action, who)
        )

    @property
    def rows(self) -> list[CombatantRow]:
        return self._order.rows

    def show_rows(self, rows: list[CombatantRow]) -> None:
        self._showing = True
        if [row.badges for row in rows] != [row.badges for row in self.rows]:
            self.scheduleDelayedItemsLayout()  # badges may take another line
        self._order.show_rows(rows)
        chosen = next((row for row in rows if row.id == self._desk.selection.who), None)
        index = self._order.index(chosen.number - 1) if chosen else QModelIndex()
        if [index] != self.selectedIndexes():
            self.setCurrentIndex(index)
        # Only when the selection or the turn has moved, so that the list stays where the GM scrolls it.
        if chosen and self._followed != (followed := (chosen.id, chosen.number, chosen.active)):
            self._followed = followed
            self.scrollTo(index)
        self._showing = False

    def mark_target(self, target: str | None) -> None:
        self._order.show_rows([replace(row, targeted=row.id == target) for row in self.rows])

    def _selected(self) -> None:
        if not self._showing and (indexes := self.selectedIndexes()):
            self._desk.select(self.rows[indexes[0].row()].id)

    def _point_at(self, index: QModelIndex) -> None:
        if index in self.selectedIndexes():  # a click on a pip does not select
            self._pointed_in = self._desk.campaign
            self._desk.point_at(self.rows[index.row()].id)

    def run_for_the_row(self, command_id: str) -> None:
        """For a button under the list: on the row that was just chosen, if one was."""
        desk = self._desk
        if self._pointed_in is desk.campaign and desk.selection.combatant:
            desk.run_for(desk.selection.combatant, command_id)
        else:
            desk.run_command(command_id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()  # Qt does so only for a new height, and badges wrap

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.key() in keyboard.ENTER or keyboard.digit(event) or event.text().isalpha():
            event.ignore()  # the window gives them to the calculator
            return
        super().keyPressEvent(event)
        if self.currentIndex() != before:
            self._point_at(self.currentIndex())

    def _by_name(self) -> list[MenuItem]:
        """The head of the menu, which says whose it is."""
        desk, who = self._desk, self._desk.selection.combatant
        if who is None:
            return []

        attack = partial(desk.run_for, who, "attack")
        name, active = desk.campaign.characters[who].name, desk.campaign.active
        if active is None:
            return [MenuItem(name, attack, enabled=False)]
        if active.id == who:
            label = _("Have {who} wait and act later").format(who=name)
            return [MenuItem(label, lambda: desk.run_command("delay"), key=desk.key_cap("delay"))]
        return [MenuItem(_("Attack {who}").format(who=name), attack)]

    def _for_them(self, *command_ids: str) -> list[MenuItem]:
        who, items = self._desk.selection.combatant, self._commands.menu_items(*command_ids)
        return [
            replace(item, run=partial(self._desk.run_for, who, name)) if who else item
            for name, item in zip(command_ids, items, strict=True)
        ]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        items = self._commands.menu_items
        # A drag moves a row, and a double click changes its initiative.
        offered = items(
            "change_side", "leave", "surrender", "bring_back", "remove", "hide", "alias", "unmask"
        )
        about_them = [item for item in offered if item.enabled]
        pop_up(
            self,
            event.globalPos(),
            [
                *self._by_name(),
                *items("show_sheet"),
                None,
                *self._for_them("damage", "heal"),
                *items(self._first_aid) * (self._first_aid != "heal"),
                *self._for_them("action_roll", "heroism", "add_effect"),
                None,
                *about_them,
            ],
        )
