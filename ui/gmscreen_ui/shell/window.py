"""The main window, which puts the parts together and tells them when the campaign changes."""

from collections.abc import Callable, Iterable, Set
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QMainWindow,
    QMenuBar,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from gmscreen.i18n import _
from gmscreen.play import handouts
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.home import Settings
from gmscreen_ui.docks.panel import CLOCK, SELECTION
from gmscreen_ui.forms import kept
from gmscreen_ui.games import ui_of
from gmscreen_ui.players.preview import PlayersPreview
from gmscreen_ui.players.view import PlayerView
from gmscreen_ui.present.command import MENUS, MenuCommand
from gmscreen_ui.procedures import showing
from gmscreen_ui.shell import next_button, panels
from gmscreen_ui.shell.alerts import Alerts, Toast
from gmscreen_ui.shell.blank_screen import BlankScreen
from gmscreen_ui.shell.clock import Clock
from gmscreen_ui.shell.docking import Dock
from gmscreen_ui.shell.empty_docks import EmptyDocks
from gmscreen_ui.shell.hints import Hints
from gmscreen_ui.shell.notice_bar import NoticeBar
from gmscreen_ui.shell.reminder import Reminder
from gmscreen_ui.shell.saving import Saving
from gmscreen_ui.shell.toolbar import Toolbar
from gmscreen_ui.shell.window_desk import WindowDesk
from gmscreen_ui.shell.workspace import Workspace
from gmscreen_ui.transfer import drops
from gmscreen_ui.widgets import jobs, keyboard
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.menus import later
from gmscreen_ui.widgets.text import title_text

LEAST_WIDTH = 760
LEFT_OVER_MS = 60_000


class MainWindow(QMainWindow):
    def __init__(
        self,
        file: CampaignFile,
        settings: Settings,
        commands_for: Callable[["MainWindow"], Iterable[MenuCommand]],
    ) -> None:
        super().__init__()
        self.session = session = file.session
        self.game = game = ui_of(session.campaign.game.key)
        self.commands = commands = CommandSet(self, settings.keys)
        self._fight, self._showing = session.campaign.fight, handouts.showing(session.campaign)
        self._fight_left: str | None = None  # the id of the last one whose end changed the layout
        self.toast = Toast(self)
        self.docks: dict[str, Dock] = {}
        self.desk = desk = WindowDesk(session, game, self, self.docks, commands, self.toast)
        kept.finish_edits(desk)
        self.players = PlayerView(self, session, game, settings)
        desk.players_are_watching = lambda: self.players.is_open
        for name, (title, make_panel) in panels.listed(desk, game, commands, self.players).items():
            self.docks[name] = Dock(name, title, make_panel, self)
        self.clock = Clock(session, self, lambda: desk.is_preparing)
        self.saving = Saving(self, file, desk)
        self.workspace = Workspace(self, self.docks, settings)
        self._empty_docks = EmptyDocks(self, self.docks, session)
        self.blank_screen = BlankScreen(self, commands)
        commands.add(commands_for(self))

        self.toolbar = Toolbar(session, game, commands, self.saving)
        self.alerts = Alerts(session, commands, self.saving)
        self.hints = Hints(desk, settings)
        self.reminder = Reminder(desk, game)
        self.preview = PlayersPreview(self.players)
        self.preview.clicked.connect(lambda: desk.show_dock("players"))
        header = QWidget()
        header.setLayout(row(column(self._build_menus(), self.toolbar, gap=0), self.preview))
        self.preview.hide()
        # Qt takes the window's least height from the toolbar wrapped at the least width.
        header.setMinimumWidth(LEAST_WIDTH)
        self.setMinimumWidth(LEAST_WIDTH + 12)
        self.setMenuWidget(header)
        NoticeBar(self, self.toolbar.status, self.toast, self.hints, self.reminder, self.alerts)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)
        session.listeners.append(self._campaign_changed)
        desk.on_form_changed, desk.on_typing = self._show_next, self.saving.note_typing
        self.clock.ticked.connect(self._ticked)
        self.players.exposed.connect(self.blank_screen.draw)
        self.players.page_turned.connect(partial(showing.turn_page, desk))
        self.players.toggled.connect(self._players_toggled)
        self.workspace.restored.connect(commands.refresh)
        session.notify()
        self.workspace.restore()
        self.reminder.greet()
        later(self, self._clear_for_a_new_evening)
        watch = QTimer(self, interval=LEFT_OVER_MS)  # a laptop may sleep from one week to the next
        watch.timeout.connect(self._clear_for_a_new_evening)
        watch.start()

    def _clear_for_a_new_evening(self) -> None:
        showing.clear_if_left_over(self.desk)

    def _build_menus(self) -> QMenuBar:
        bar = QMenuBar()
        for name in MENUS:
            self.commands.fill(bar.addMenu(self.commands.menu_title(name)), name)
        return bar

    def _campaign_changed(self, changed: Set[str]) -> None:
        if self.desk.selection.follow_the_campaign():
            changed = changed | {SELECTION}
        self._come_back_from_fight()
        self._warn_if_shown_to_nobody()
        self.clock.follow_timers()
        for dock in self.docks.values():
            dock.follow(changed)
        for part in (self.commands, self.toolbar, self.alerts, self.hints, self.reminder, self.players):
            part.refresh()
        self._empty_docks.refresh()
        self._show_next()
        self.setWindowTitle(title_text(f"{self.session.campaign.overview.name} — GM Screen"))

    def _show_next(self) -> None:
        calculator = self.desk.calculator if self.docks["calculator"].built else None
        for button in self.commands.buttons_of("next_turn"):
            next_button.show_consequences(
                button, self.commands.key_cap("next_turn"), self.session.campaign, calculator
            )

    def _come_back_from_fight(self) -> None:
        """To the scene from which it was started, or during which it broke out."""
        campaign, last = self.session.campaign, self._fight
        self._fight = campaign.fight
        if campaign.fight and campaign.fight.id == self._fight_left:  # its end has been undone
            self._fight_left = None
            later(self, self.desk.go_to_the_fight)
        is_improvised = last and not (last.encounter or campaign.paused_fights)
        scene = last and (last.scene or (campaign.overview.scene if is_improvised else None))
        if last and scene in campaign.scenes and last.id not in campaign.fights and not campaign.fight:
            self._fight_left = last.id
            later(self, partial(self.desk.run_command, "layout_play"))
            later(self, partial(self.desk.show_scene, scene or ""))

    def _warn_if_shown_to_nobody(self) -> None:
        before, self._showing = self._showing, handouts.showing(self.session.campaign)
        if self._showing not in ("", before) and not self.players.is_open:
            closed = _("The players’ screen is closed. “Player view” ({key}) opens it.")
            self.desk.notify(closed.format(key=self.commands.key_cap("player_view")))

    def _ticked(self) -> None:
        for dock in self.docks.values():
            dock.follow({CLOCK})
        self.alerts.refresh()
        self.players.refresh()

    def _players_toggled(self) -> None:
        self.preview.setVisible(self.players.is_open)
        self.commands.refresh()
        self.toolbar.refresh()

    @property
    def is_busy(self) -> bool:
        """Whether the GM is typing, has dice in hand, is in a dialog or a menu, or has blanked the screen."""
        if self.docks["calculator"].built and self.desk.calculator.view.has_input:
            return True
        typing = isinstance(QApplication.focusWidget(), QLineEdit | QTextEdit | QPlainTextEdit)
        in_a_dialog = any(dialog.isVisible() for dialog in self.findChildren(QDialog))
        return (
            typing or in_a_dialog or QApplication.activePopupWidget() is not None or self.blank_screen.is_up
        )

    def complain(self, message: str) -> None:
        self.alerts.complain(message)

    def finish_saving(self) -> bool:
        self.desk.finish_typing()
        return self.saving.file.flush()

    def may_close(self) -> bool:
        return self.finish_saving() or self.saving.ask_about_unsaved()

    def retire(self) -> None:
        self.desk.finish_typing()
        self.workspace.remember()
        self.players.close()
        jobs.cancel_all()
        self.saving.detach()
        self.clock.stop()
        self.session.listeners.remove(self._campaign_changed)
        # A form redraws as it loses the keyboard, when the toolbar has gone.
        self.desk.on_form_changed = lambda: None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.desk.release_keyboard()
        elif not self.desk.take_key(event) and event.key() in keyboard.ENTER and self.session.campaign.fight:
            self.desk.show_sheet(self.desk.selection.who)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """To Qt a dock behind a tab is still visible, and Tab would stop in it."""
        behind = [dock for dock in self.docks.values() if not dock.on_screen]
        passed: list[QWidget] = []
        while super().focusNextPrevChild(forward):
            focused = self.focusWidget()
            if not any(dock.isAncestorOf(focused) for dock in behind):
                return True
            if focused in passed:  # a full circle: nothing in view can take the keyboard
                self.setFocus()
                return True
            passed.append(focused)
        return False

    def dragEnterEvent(self, event: QDropEvent) -> None:
        drops.welcome(event)

    dragMoveEvent = dragEnterEvent

    def dropEvent(self, event: QDropEvent) -> None:
        drops.receive(self, self.desk, event)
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
