"""The one table of commands, which feeds menus, buttons, the palette and the help sheet."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.i18n import N_
from gmscreen.values import Value
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.button_face import Look
from gmscreen_ui.widgets.keyboard import key_name
from gmscreen_ui.widgets.text import menu_text, tooltip

MENUS = {
    "campaign": N_("Campaign"),
    "edit": N_("Edit"),
    "fight": N_("Fight"),
    "play": N_("Play"),
    "characters": N_("Characters"),
    "players": N_("Players"),
    "view": N_("View"),
    "help": N_("Help"),
}


class Command(Value, frozen=True):
    id: str
    place: str  # the menu, then a slash and a group; groups are set apart by a line
    label: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    hides: bool = False  # when it is not enabled
    role: QAction.MenuRole = QAction.MenuRole.NoRole


class CommandTable:
    def __init__(self, window: QWidget, commands: Iterable[Command], rebound: dict[str, list[str]]) -> None:
        self._commands = {command.id: command for command in commands}
        self._rebound = rebound
        self._buttons: dict[str, list[Button]] = {}
        self._states: dict[str, tuple[bool, bool]] = {}  # enabled and checked, as last shown
        self.actions: dict[str, QAction] = {}
        for command in self:
            action = self.actions[command.id] = QAction(menu_text(command.label), window)
            action.setShortcuts([QKeySequence(key) for key in self.keys(command.id)])
            action.setAutoRepeat(command.id in ("undo", "redo"))
            action.setMenuRole(command.role)
            action.setCheckable(command.checked is not None)
            action.triggered.connect(lambda _checked=False, name=command.id: self.run(name))
            window.addAction(action)

    def __iter__(self) -> Iterator[Command]:
        return iter(self._commands.values())

    def __getitem__(self, command_id: str) -> Command:
        return self._commands[command_id]

    def keys(self, command_id: str) -> tuple[str, ...]:
        return tuple(self._rebound.get(command_id, self[command_id].keys))

    def key_cap(self, command_id: str) -> str:
        return next(map(key_name, self.keys(command_id)), "")

    def run(self, command_id: str) -> None:
        self[command_id].run()
        if self[command_id].checked:
            self._states.pop(command_id, None)  # Qt has flipped the tick by itself
            self.refresh()

    def button(
        self, command_id: str, label: str = "", look: Look = "normal", icon: str = "", shows_key: bool = True
    ) -> Button:
        """A button that lives as long as the window. With an icon and no label it shows only the icon."""
        command, action = self[command_id], self.actions[command_id]
        label = label or ("" if icon else command.label)
        key = self.key_cap(command_id)
        button = Button(label, action.trigger, look, icon, key if label and shows_key else "", command.label)
        button.setToolTip(tooltip(f"{command.label}  {key}"))
        button.setCheckable(action.isCheckable())
        self._buttons.setdefault(command_id, []).append(button)
        button.setEnabled(action.isEnabled())
        button.setChecked(action.isChecked())
        return button

    def fill(self, menu: QMenu, name: str) -> None:
        groups: dict[str, list[QAction]] = {}
        for command in self:
            if command.place.partition("/")[0] == name:
                groups.setdefault(command.place, []).append(self.actions[command.id])
        for group in sorted(groups):
            menu.addSeparator()
            menu.addActions(groups[group])

    def refresh(self) -> None:
        for command in self:
            if command.enabled or command.checked:
                state = (
                    bool(not command.enabled or command.enabled()),
                    bool(command.checked and command.checked()),
                )
                if state != self._states.get(command.id):
                    self._states[command.id] = state
                    self._show(command, *state)

    def _show(self, command: Command, enabled: bool, checked: bool) -> None:
        action = self.actions[command.id]
        (action.setVisible if command.hides else action.setEnabled)(enabled)
        action.setChecked(checked)
        for button in self._buttons.get(command.id, ()):
            button.setEnabled(enabled)
            button.setChecked(checked)
