"""The desk of the main window: each request goes to the part that can meet it."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QWidget

from gmscreen.campaign.calls import Supplied
from gmscreen.campaign.phrases import headline
from gmscreen.campaign.session import Session
from gmscreen.documents.blocks import Runs
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.play import turns
from gmscreen_ui.campaign_widgets.linked_view import LinkedView
from gmscreen_ui.docks.calculator.panel import CalculatorPanel
from gmscreen_ui.docks.initiative.panel import InitiativePanel
from gmscreen_ui.docks.log.panel import LogPanel
from gmscreen_ui.docks.panel import SELECTION
from gmscreen_ui.docks.rules import RulesPanel
from gmscreen_ui.forms import kept, running
from gmscreen_ui.forms.answers import Answers, plain_answers
from gmscreen_ui.forms.dialog import FormDialog
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.forms.view import FormView
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.shell.alerts import Toast
from gmscreen_ui.shell.dock_layouts import LAYOUT_NAMES
from gmscreen_ui.shell.docking import Dock
from gmscreen_ui.widgets import keyboard, second_click
from gmscreen_ui.widgets.command_set import CommandSet


class WindowDesk(Desk):
    def __init__(
        self,
        session: Session,
        game: GameUi,
        window: QMainWindow,
        docks: dict[str, Dock],
        commands: CommandSet,
        toast: Toast,
    ) -> None:
        super().__init__(session)
        self._window, self._docks, self._commands, self._toast = window, docks, commands, toast
        self._in_scene: QWidget | None = None  # where the keyboard was when the form opened
        self.on_form_changed: Callable[[], None] = lambda: None
        self.on_typing: Callable[[], None] = lambda: None
        self._game = game

    @property
    def supplied(self) -> Mapping[str, Supplied]:
        return {"desk": self, "game": self._game, "rolls": self._game.cards}

    @property
    def calculator(self) -> CalculatorPanel:
        panel = self._docks["calculator"].panel
        assert isinstance(panel, CalculatorPanel)
        return panel

    def open_form(self, procedure: Procedure | None = None, answers: Answers | None = None) -> None:
        focused = self._window.focusWidget()
        self._in_scene = focused if self._docks["scene"].isAncestorOf(focused) else None
        self.show_dock("calculator")
        self.calculator.open(procedure, answers)

    def continue_form(self, procedure: Procedure, answers: Answers) -> None:
        self.calculator.view.start(procedure, answers)
        self.calculator.view.take_keyboard()

    def open_dialog(self, procedure: Procedure, width: int = 560) -> None:
        self.finish_typing()
        self._show_dialog(procedure, width, None)

    def reopen_dialogs(self) -> None:
        """Those that were being filled in when the last window went."""
        for key, dialog in self.session.unfinished.under(kept.DIALOG, kept.KeptDialog).items():
            try:
                procedure = running.procedure_of(self, dialog.kept.form)
            except Refusal as refusal:
                self.session.unfinished.put(key, None)
                self.notify(str(refusal))
            else:
                self._show_dialog(procedure, dialog.width, plain_answers(dialog.kept.answers))

    def _show_dialog(self, procedure: Procedure, width: int, answers: Answers | None) -> None:
        self._open(FormDialog(self._window, self, procedure, width, answers))

    def look_first(self, scene_id: str | None, handout_id: str | None, runs: Runs) -> None:
        from gmscreen_ui.players.first_look import FirstLook  # it brings the readers of documents

        self.finish_typing()
        self._open(FirstLook(self._window, self, scene_id, handout_id, runs))

    def _open(self, dialog: QDialog) -> None:
        dialog.addAction(self._commands.actions["blank"])
        second_click.open_guarded(dialog, self._window)

    def show_dock(self, name: str) -> None:
        self._docks[name].bring_up()

    def show_rule(self, title: str) -> None:
        self.show_dock("rules")
        panel = self._docks["rules"].panel
        assert isinstance(panel, RulesPanel)
        panel.search.setText(title)

    def search_log(self, words: str) -> None:
        self.show_dock("log")
        panel = self._docks["log"].panel
        assert isinstance(panel, LogPanel)
        panel.filters.show()
        panel.filters.search.setText(words)

    def open_web_page(self, address: str) -> None:
        QDesktopServices.openUrl(QUrl(address))

    def notify(self, message: str) -> None:
        self._toast.say(message)

    def note_typing(self) -> None:
        self.on_typing()

    def finish_typing(self) -> None:
        for view in self._window.findChildren(FormView):
            view.flush()
        self.save_prose()

    def save_prose(self) -> None:
        for view in self._window.findChildren(FormView):
            view.save_notes()
        for dock in self._docks.values():
            if dock.built:
                dock.panel.finish_typing()

    def release_keyboard(self) -> None:
        dock = self._docks["initiative"]
        target: QWidget = dock.panel if dock.on_screen and self.campaign.fight else self._window
        link, self._in_scene, scene = self._in_scene, None, self._docks["scene"]
        if link and scene.on_screen and not self.campaign.fight and link in scene.findChildren(LinkedView):
            target = link
        if QApplication.activeWindow() is not target.window():
            target.activateWindow()
        target.setFocus()

    def selection_changed(self) -> None:
        for dock in self._docks.values():
            dock.follow({SELECTION})
        if self._docks["calculator"].built and self.calculator.in_use:
            self.calculator.invalidate()  # until it is chosen, a form's target is whoever is selected
        self._commands.refresh()

    def point_at(self, who: str) -> bool:
        return self._docks["calculator"].built and self.calculator.aim_at(who)

    def form_changed(self, target: str | None) -> None:
        if target != self.selection.target:
            self.selection.target = target
            if (dock := self._docks["initiative"]).built and isinstance(dock.panel, InitiativePanel):
                dock.panel.listing.mark_target(target)
        self.on_form_changed()

    def take_key(self, event: QKeyEvent) -> bool:
        dock, is_enter = self._docks["calculator"], event.key() in keyboard.ENTER
        is_covered = self.campaign.fight and self.layout != "prep" and dock.isVisible() and not dock.on_screen
        if is_covered and (is_enter or keyboard.digit(event)):
            dock.bring_up()
            if is_enter:  # it must not apply what the GM has not seen
                return True
        return dock.on_screen and self.calculator.take_key(event)

    def move_on(self, command: Callable[..., object], *arguments: object) -> None:
        calculator = self.calculator
        passes_the_turn, active = command is turns.next_turn, self.campaign.active
        if passes_the_turn and active and calculator.has_just_moved_on():
            self.notify(
                _("The turn has already passed to {who}. Do it again to skip them.").format(who=active.name)
            )
            return
        if passes_the_turn and calculator.finish_what_is_due():
            return
        if passes_the_turn and active and calculator.shows_foes_action and calculator.outcome is None:
            self.notify(_("The action proposed for {who} was not applied.").format(who=active.name))
        if calculator.outcome is not None:
            turn_is_to_come = calculator.shows_due_effects
            calculator.view.proceed()
            has_passed = (now := self.campaign.active) and now.id != (active and active.id)
            if passes_the_turn and (calculator.in_use or turn_is_to_come or has_passed):
                return
            told = self.campaign.game.phrasebook.read(headline(self.session.log[-1]))
            self.notify(_("Applied first: {action}").format(action=told))
        self.do(command, *arguments)

    @property
    def layout(self) -> str:
        checks = ((name, self._commands[f"layout_{name}"].checked) for name in LAYOUT_NAMES)
        return next((name for name, is_in_use in checks if is_in_use and is_in_use()), "")

    def run_command(self, command_id: str) -> None:
        self._commands.actions[command_id].trigger()

    def command_label(self, command_id: str) -> str:
        return self._commands[command_id].label

    def key_cap(self, command_id: str) -> str:
        return self._commands.key_cap(command_id)
