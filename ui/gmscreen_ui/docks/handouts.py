"""The library of pictures and texts for the players."""

from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QScrollArea

from gmscreen.i18n import _
from gmscreen.play import handouts
from gmscreen_ui.campaign_widgets.handout_tile import HandoutTile
from gmscreen_ui.docks.panel import SELECTION, Panel
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures import scene_forms, showing
from gmscreen_ui.transfer.story_drops import StoryDrops
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import Slots, Surface, column, row, tab_through
from gmscreen_ui.widgets.menus import MenuItem, later, pop_up
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.theme import px

TILE_WIDTH, TILE_HEIGHT = 138, 96


class HandoutsPanel(Panel):
    follows: ClassVar = {"handouts", "overview", SELECTION}

    def __init__(self, desk: Desk, commands: CommandSet) -> None:
        super().__init__()
        self._desk = desk
        self._empty = Label(role="small", ink="muted")
        flow, shelf = Flow(), Surface("clear")
        shelf.setLayout(column(flow, None))
        self.tiles = Slots[HandoutTile](flow, lambda tile: tile)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setWidget(shelf)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._adders = (
            commands.button("add_picture", _("Picture"), "chip", "plus"),
            commands.button("add_text", _("Text"), "chip", "plus"),
        )
        self.setLayout(column(self._scroll, row(*self._adders, self._empty, None), margin=8))
        StoryDrops(self, desk)

    def refresh(self) -> None:
        campaign, selection = self._desk.campaign, self._desk.selection
        library = handouts.in_order(campaign)
        self._empty.say("" if library else _("or drop pictures here"))
        self._scroll.setVisible(bool(library))
        self.tiles.assign([(HandoutTile, handout.id) for handout in library], self._new_tile)
        self.setFocusProxy(tab_through(*self.tiles.in_use, *self._adders)[0])
        for tile, handout in zip(self.tiles.in_use, library, strict=True):
            tile.present(campaign, handout)
            if selection.handout and handout.id == selection.handout[0]:
                later(tile, partial(self._reveal, tile, selection.handout[1]))
                selection.handout = None

    def _reveal(self, tile: HandoutTile, takes_keyboard: bool) -> None:
        self._scroll.ensureWidgetVisible(tile)
        if takes_keyboard and not self._desk.campaign.fight:  # there, Space must go on passing the turn
            tile.setFocus()

    def _new_tile(self, _index: int) -> HandoutTile:
        tile = HandoutTile(QSize(px(TILE_WIDTH), px(TILE_HEIGHT)))
        tile.clicked.connect(lambda: showing.toggle_handout(self._desk, tile.handout.id))
        tile.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        tile.customContextMenuRequested.connect(partial(self._offer, tile))
        return tile

    def _offer(self, tile: HandoutTile, point: QPoint) -> None:
        desk, handout = self._desk, tile.handout
        items = (
            MenuItem(tile.action, tile.click),
            MenuItem(
                _("Title and text…"),
                partial(desk.open_dialog, partial(scene_forms.edit_handout, desk, handout.id)),
            ),
            MenuItem(
                _("Already seen"),
                partial(desk.do, handouts.mark_seen, handout.id, not handout.seen),
                handout.seen,
            ),
            None,
            MenuItem(_("Delete"), partial(desk.do, handouts.delete, handout.id)),
        )
        pop_up(self, tile.mapToGlobal(point), items)
