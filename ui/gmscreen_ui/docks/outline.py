"""The scenarios of the campaign, as a tree of scenes."""

from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QDropEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from gmscreen.campaign.model import Scene
from gmscreen.i18n import _
from gmscreen.play import scenes
from gmscreen_ui.docks.panel import SELECTION, Panel
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.transfer.story_drops import StoryDrops
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.items import Index
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.menus import later, pop_up
from gmscreen_ui.widgets.text import Label, tooltip
from gmscreen_ui.widgets.theme import px

_ID, _STATE = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.AccessibleDescriptionRole
_STYLE = Qt.ItemDataRole.UserRole + 1
_DROP = QAbstractItemView.DropIndicatorPosition


class _Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, state = QRectF(option.rect), option.state  # type: ignore[attr-defined]
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, theme.colour("active"))
        rect.adjust(px(2), 0, -px(8), 0)
        role, ink = index.data(_STYLE).split()
        used = paint.text(painter, rect, index.data(_STATE), theme.font("small"), "muted", paint.RIGHT)
        paint.text(painter, rect.adjusted(0, 0, -used - px(6), 0), index.data(), theme.font(role), ink)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(60), px(25))


class _Tree(QTreeWidget):
    """A drop moves the scene in the campaign, and the tree follows."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(px(14))
        self._desk = desk
        self.setItemDelegate(_Delegate(self))
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setAccessibleName(_("Scenario"))

    def dropEvent(self, event: QDropEvent) -> None:
        onto, where = self.itemAt(event.position().toPoint()), self.dropIndicatorPosition()
        later(
            self,
            partial(self.place, self.currentItem().data(0, _ID), onto.data(0, _ID) if onto else None, where),
        )
        event.setDropAction(Qt.DropAction.IgnoreAction)  # or Qt would remove the row by itself
        event.accept()

    def place(self, moved: str, onto: str | None, where: QAbstractItemView.DropIndicatorPosition) -> None:
        campaign = self._desk.campaign
        if onto is None:
            self._desk.do(scenes.move, moved, min(1, campaign.scenes[moved].depth), None)
        elif onto not in (scene.id for scene in scenes.branch(campaign, moved)):
            past = scenes.following(campaign, scenes.branch(campaign, onto)[-1].id)
            before = onto if where == _DROP.AboveItem else past.id if past else None
            self._desk.do(scenes.move, moved, campaign.scenes[onto].depth + (where == _DROP.OnItem), before)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._keep_in_view()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._keep_in_view()

    def _keep_in_view(self) -> None:
        if self.visualRect(self.currentIndex()).isValid():  # or Qt would unfold its scenario
            self.scrollTo(self.currentIndex())

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands."""


class OutlinePanel(Panel):
    follows: ClassVar = {"scenes", "overview", "characters", SELECTION}

    def __init__(self, desk: Desk, commands: CommandSet) -> None:
        super().__init__()
        self._desk, self._commands = desk, commands
        self._shape: list[tuple[str, int]] = []
        self._items: dict[str, QTreeWidgetItem] = {}
        self._shown: dict[str, tuple[str, str, str]] = {}
        self._finished: set[str] = set()
        self._empty = Label(ink="muted")
        self._empty.setMargin(px(8))
        self.tree = _Tree(desk)
        self.tree.currentItemChanged.connect(self._open)
        self.tree.itemClicked.connect(self._open)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._offer)
        buttons = (
            commands.button("new_scene", _("Scene"), "chip", "plus"),
            commands.button("import_scenario", _("Import…"), "chip"),
        )
        self.setLayout(column(self._empty, self.tree, row(*buttons, None, margin=6), gap=0))
        StoryDrops(self, desk)

    def refresh(self) -> None:
        campaign = self._desk.campaign
        order = scenes.in_order(campaign)
        self._empty.say("" if order else _("The scenes of your scenario will be listed here."))
        self.tree.blockSignals(True)
        if (shape := [(scene.id, scene.depth) for scene in order]) != self._shape:
            self._shape = shape
            self._rebuild(order)
        finished = {each.id for each in order if not each.depth and scenes.is_finished(campaign, each.id)}
        for scenario in finished ^ self._finished:
            if scenario in self._items:
                self._items[scenario].setExpanded(scenario not in finished)
        self._finished = finished
        for scene in order:
            if (shown := self._look(scene)) != self._shown.get(scene.id):
                self._shown[scene.id], item = shown, self._items[scene.id]
                for role, value in zip((Qt.ItemDataRole.DisplayRole, _STATE, _STYLE), shown, strict=True):
                    item.setData(0, role, value)
                item.setToolTip(0, tooltip(scene.title))
        if (
            current := self._items.get(self._desk.selection.scene or "")
        ) and current is not self.tree.currentItem():
            self.tree.setCurrentItem(current)
        self.tree.blockSignals(False)

    def _look(self, scene: Scene) -> tuple[str, str, str]:
        playing = scene.id == self._desk.campaign.overview.scene
        outlook = "" if scene.fought else self._outlook(scene)
        if scene.id in self._finished:
            return scene.title, _("finished"), "strong muted"
        seen = _("played") if scene.played else _("visited") if scenes.is_visited(scene) else ""
        state = _("playing") if playing else seen or outlook
        role = "strong" if playing or not scene.depth else "body"
        return scene.title, state, f"{role} {'muted' if seen and not playing else 'plain'}"

    def _outlook(self, scene: Scene) -> str:
        party, wins = self._desk.selection.scene_outlooks.get(scene.id, ([], ""))
        if not scene.encounter:
            return _("to look up") if scene.looked_up and scene.text and scene.depth else ""
        return f"{_('fight')} · {wins}" if wins and party == self._desk.campaign.party() else _("fight")

    def _rebuild(self, order: list[Scene]) -> None:
        folded = {each for each, item in self._items.items() if item.childCount() and not item.isExpanded()}
        scrolled = self.tree.verticalScrollBar().value()
        self.tree.clear()
        self._items, self._shown = {}, {}
        parents = [self.tree.invisibleRootItem()]
        for scene in order:
            del parents[scene.depth + 1 :]
            item = self._items[scene.id] = QTreeWidgetItem(parents[-1])
            item.setData(0, _ID, scene.id)
            item.setExpanded(scene.id not in folded)
            parents.append(item)
        self.tree.verticalScrollBar().setValue(scrolled)

    def _open(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self._desk.show_scene(item.data(0, _ID))

    def _offer(self, point: QPoint) -> None:
        items = self._commands.menu_items
        groups = (self._commands.in_place(f"scenario/{n}") for n in (2, 3, 4))
        pop_up(
            self, self.tree.mapToGlobal(point), [item for ids in groups for item in (None, *items(*ids))][1:]
        )
