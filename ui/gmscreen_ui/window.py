from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMenuBar, QWidget

from gmscreen.i18n import _
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen_ui import monitor_commands, panels, stage_commands, table_commands, window_commands
from gmscreen_ui.alerts import Alerts, Toast
from gmscreen_ui.blinds import Blinds
from gmscreen_ui.commands import MENUS, CommandTable
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Dock
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.games import ui_of
from gmscreen_ui.hints import Hints
from gmscreen_ui.idle import Idle, Rehearser
from gmscreen_ui.players.view import PlayerView
from gmscreen_ui.saving import Saving
from gmscreen_ui.toolbar import Toolbar
from gmscreen_ui.transfer import drops
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.text import title_text
from gmscreen_ui.workspace import Workspace

if TYPE_CHECKING:
    from gmscreen_ui.app import App


LEAST_WIDTH = 760


class MainWindow(QMainWindow):
    def __init__(self, app: App, file: CampaignFile) -> None:
        super().__init__()
        self.app = app
        self.desk = desk = Desk(file.session, ui_of(file.session.campaign.game.key), self)
        self.saving = Saving(self, file, desk)
        self.docks: dict[str, Dock] = {}
        self.workspace = Workspace(self, self.docks, app.settings)
        self.panels = panels.listed(desk)
        self.players = PlayerView(self, desk)
        self.blinds = Blinds(self, desk)
        commands = [*table_commands.build(desk), *desk.game.commands(desk)]
        for module in (stage_commands, window_commands, monitor_commands):
            commands += module.build(self)
        desk.commands = CommandTable(self, commands, app.settings.keys)
        for name, (title, make_panel) in self.panels.items():
            self.docks[name] = Dock(name, title, make_panel, self)
        self.toolbar = Toolbar(desk, self.saving)
        self.alerts = Alerts(desk, self.saving)
        self.toast = Toast(self)
        self.hints = Hints(desk, app.settings)
        header = QWidget()
        header.setLayout(column(self._build_menus(), self.toolbar, self.alerts, self.hints, gap=0))
        # Qt takes the window's least height from the toolbar wrapped at the least width.
        header.setMinimumWidth(LEAST_WIDTH)
        self.setMinimumWidth(LEAST_WIDTH + 12)
        self.setMenuWidget(header)
        self.setContentsMargins(6, 0, 6, 6)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)
        self.idle = Idle(desk, self._in_view)

        self.players.exposed.connect(self.blinds.draw)
        for signal in (desk.changed, desk.selection_changed, self.workspace.restored):
            signal.connect(self._refresh)
        desk.noticed.connect(self.toast.say)
        desk.dialog_wanted.connect(self._open_dialog)
        desk.dock_wanted.connect(lambda name: self.docks[name].bring_up())
        desk.keyboard_released.connect(self.release_keyboard)
        self.workspace.restore()

    def _in_view(self) -> list[Rehearser]:
        # The calculator goes first: it finds the target that the order of play will mark.
        docks = sorted(self.docks.values(), key=lambda dock: dock.objectName() != "calculator")
        return [*(dock.panel for dock in docks if dock.on_screen), self.toolbar]

    def _build_menus(self) -> QMenuBar:
        bar = QMenuBar()
        for name, title in MENUS.items():
            menu = QMenu(_(title), bar)
            bar.addMenu(menu)
            self.desk.commands.fill(menu, name)
        return bar

    def _refresh(self) -> None:
        self.desk.commands.refresh()
        self.setWindowTitle(title_text(f"{self.desk.campaign.overview.name} — GM Screen"))

    def _open_dialog(self, procedure: Procedure, width: int) -> None:
        from gmscreen_ui.forms.dialog import FormDialog

        dialog = FormDialog(self, self.desk, procedure, width)
        dialog.addAction(self.desk.commands.actions["blank"])
        dialog.finished.connect(self._dialog_closed)
        dialog.open()

    def _dialog_closed(self, _result: int) -> None:
        self.activateWindow()

    def complain(self, message: str) -> None:
        self.alerts.complain(message)

    def release_keyboard(self) -> None:
        """Puts the keyboard where single keys are commands."""
        dock = self.docks["initiative"]
        target = dock.panel if dock.on_screen and self.desk.campaign.fight else self
        if QApplication.activeWindow() is not target.window():
            target.activateWindow()
        target.setFocus()

    def finish_saving(self) -> bool:
        self.desk.flushing.emit()
        return self.saving.file.flush()

    def may_close(self) -> bool:
        return self.finish_saving() or self.saving.ask_about_unsaved()

    def retire(self) -> None:
        self.desk.flushing.emit()
        self.workspace.remember()
        self.players.close()
        self.idle.stop()
        self.saving.detach()
        self.desk.detach()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.release_keyboard()

    def dragEnterEvent(self, event: QDropEvent) -> None:
        drops.welcome(event)

    dragMoveEvent = dragEnterEvent

    def dropEvent(self, event: QDropEvent) -> None:
        drops.receive(self.desk, event)
        drops.welcome(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.workspace.fit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.may_close():
            self.workspace.remember()
            self.players.close()
        else:
            event.ignore()
