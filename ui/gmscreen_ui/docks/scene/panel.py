from functools import partial
from pathlib import PurePath
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from gmscreen.campaign.model import Scene, Source
from gmscreen.i18n import _, pgettext
from gmscreen.play import scenes
from gmscreen_ui.campaign_widgets.remark_line import RemarkLine
from gmscreen_ui.docks.panel import SELECTION, Panel
from gmscreen_ui.docks.scene.cards import NARROW, OfferCard, stack
from gmscreen_ui.docks.scene.editor import SceneEditor
from gmscreen_ui.docks.scene.file_watch import FileWatch
from gmscreen_ui.docks.scene.page import ScenePage
from gmscreen_ui.docks.scene.tools import EditorTools
from gmscreen_ui.docks.scene.welcome import Welcome
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import evenings
from gmscreen_ui.transfer.on_demand import story_transfers
from gmscreen_ui.transfer.story_drops import StoryDrops
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.layouts import Surface, column, row, tab_through
from gmscreen_ui.widgets.menus import later
from gmscreen_ui.widgets.monitors import application
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.theme import font, px

LOW = 260  # at this height the text needs the room of the line for notes


class ScenePanel(Panel):
    follows: ClassVar = {
        "scenes",
        "handouts",
        "encounters",
        "characters",
        "overview",
        "sources",
        "fights",
        SELECTION,
    }

    def __init__(self, desk: Desk, game: GameUi, commands: CommandSet) -> None:
        super().__init__()
        self._desk, self._game = desk, game
        self.editor: SceneEditor | None = None  # made at the first edit
        self._writing = Surface("clear")
        self.title, self.page = Label(role="title"), ScenePage(desk, game)
        self._edit = Button("", partial(desk.run_command, "edit_scene"))
        self._advance = Button("", partial(desk.run_command, "go_on"))
        self.original = Button(_("Original page"), self._show_original, "flat")
        self.title.setMinimumWidth(1)
        for button in (self.original, self._edit, self._advance):
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._head = Surface("clear")
        self._line = row(self.title, row(None, self.original, self._edit, self._advance))
        self._line.setStretch(0, 1)
        self._head.setLayout(self._line)
        self._welcome = Welcome(commands)
        self._remark = RemarkLine(self._add_note, desk.session.unfinished, "scene")
        self._remark.setContentsMargins(px(18), px(6), px(18), px(4))
        self._watch = FileWatch(self)
        self._watch.looked.connect(self._offer_update, Qt.ConnectionType.QueuedConnection)
        application().applicationStateChanged.connect(self._look_at_the_file)
        self.update_offer = OfferCard(
            Button(_("Update…"), partial(desk.run_command, "update_scenario")),
            Button(_("Not now"), self._decline, "flat"),
        )
        self.update_offer.title.setText(_("The file of this scenario has changed."))
        layout = column(
            self._head, self.page, self.update_offer, self._remark, self._writing, self._welcome, gap=0
        )
        layout.setContentsMargins(0, 0, 0, px(6))
        self.setLayout(layout)
        StoryDrops(self, desk)

    def refresh(self) -> None:
        self._remark.refresh()
        campaign, selection = self._desk.campaign, self._desk.selection
        scene = campaign.scenes.get(selection.scene or "")
        editing = scene is not None and selection.editing_scene
        began = editing and self._writing.isHidden()
        self._welcome.setVisible(scene is None)
        self.page.setVisible(scene is not None and not editing)
        self._writing.setVisible(editing)
        self.setFocusProxy(self._welcome if scene is None else self._edit if editing else self.page)
        self._look_at_the_file()
        self._offer_next_step()
        if scene is None:
            return
        self.title.setText(scene.title)
        self._edit.relabel(pgettext("a scene", "Done") if editing else pgettext("a scene", "Edit"))
        self._edit.turn(editing)
        self._advance.relabel(self._next_step(scene))
        if editing:
            editor = self.editor or self._make_editor()
            editor.present(scene)
            if began:
                later(editor, editor.setFocus)  # once it is visible
        else:
            self.page.present(scene)
            tab_through(self.page, self._edit, self._advance, self._remark)
            if query := selection.sought:
                selection.sought = ""
                later(self, partial(self.page.mark, query))

    @property
    def _source(self) -> Source | None:
        campaign, scene_id = self._desk.campaign, self._desk.selection.scene or ""
        return (
            campaign.source_of(scenes.scenario_of(campaign, scene_id).id)
            if scene_id in campaign.scenes
            else None
        )

    def _look_at_the_file(self) -> None:
        if source := self._source:
            self._watch.look(source)
        self._offer_update()

    def _offer_update(self) -> None:
        source = self._source
        self.update_offer.detail.setText(PurePath(source.path).name if source else "")
        self.update_offer.setVisible(
            bool(source and self._watch.has_changed(source) and not self._desk.campaign.fight)
        )

    def _show_original(self) -> None:
        story_transfers(self.window(), self._desk).show_original(self._desk.selection.scene or "")

    def _decline(self) -> None:
        if source := self._source:
            self._watch.decline(source)
        self._offer_update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_next_step()

    def _offer_next_step(self) -> None:
        """Beside a fight the panel is small, and the text needs all of it."""
        is_narrow = self.width() < px(NARROW)
        stack(self._line, is_narrow)
        self._line.setContentsMargins(px(22), 0 if is_narrow else px(10), px(18), px(4 if is_narrow else 8))
        self.title.setFont(font("strong" if is_narrow else "title"))
        is_an_aside = self._desk.campaign.fight is not None and is_narrow
        is_played = self._desk.selection.scene in self._desk.campaign.scenes and not (
            self._desk.selection.editing_scene or is_an_aside
        )
        self._advance.setVisible(is_played)
        self.original.setVisible(bool(self._source and self._source.page_index) and not is_an_aside)
        self._head.setVisible(is_played or self._desk.selection.editing_scene)
        self._remark.setVisible(is_played and self.height() >= px(LOW))

    def _add_note(self, text: str, secret: bool) -> bool:
        is_kept = evenings.add_line(self._desk, text, secret, self._desk.selection.scene)
        if is_kept:
            later(self, self.page.show_last_note)
        return is_kept

    def finish_typing(self) -> None:
        if self.editor:
            self.editor.save()

    def _make_editor(self) -> SceneEditor:
        self.editor = SceneEditor(self._desk)
        layout = column(EditorTools(self._desk, self._game, self.editor), self.editor, gap=8)
        layout.setContentsMargins(px(18), 0, px(18), px(8))
        self._writing.setLayout(layout)
        return self.editor

    def _next_step(self, scene: Scene) -> str:
        campaign = self._desk.campaign
        if (current := scenes.to_go_on_from(campaign, scene)) != campaign.overview.scene:
            return _("Play this scene")
        return _("Next scene") if scenes.following(campaign, current) else _("Mark as played")
