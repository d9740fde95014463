"""The commands as Qt actions, which feed menus, buttons, the palette and the keyboard sheet."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.i18n import _
from gmscreen_ui.present.command import MENUS, SUBMENUS, MenuCommand
from gmscreen_ui.present.display import ButtonLook
from gmscreen_ui.widgets import bindings
from gmscreen_ui.widgets.bindings import Bindings
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.keyboard import key_name
from gmscreen_ui.widgets.menus import MenuItem
from gmscreen_ui.widgets.text import menu_text, tooltip

_ROLES = {
    "": QAction.MenuRole.NoRole,
    "quit": QAction.MenuRole.QuitRole,
    "preferences": QAction.MenuRole.PreferencesRole,
    "about": QAction.MenuRole.AboutRole,
}


class CommandSet:
    def __init__(self, window: QWidget, rebound: Bindings) -> None:
        self._window, self._rebound = window, rebound
        self._commands: dict[str, MenuCommand] = {}
        self._keys: Bindings = {}
        self._buttons: dict[str, list[Button]] = {}
        self.actions: dict[str, QAction] = {}

    def add(self, commands: Iterable[MenuCommand]) -> None:
        self._commands = {command.id: command for command in commands}
        self._keys = bindings.share_out(self, self._rebound)
        for command in self:
            action = self.actions[command.id] = QAction(menu_text(command.label), self._window)
            action.setShortcuts([QKeySequence(key) for key in self.keys(command.id)])
            action.setAutoRepeat(command.id in ("undo", "redo"))
            action.setMenuRole(_ROLES[command.role])
            action.setCheckable(command.checked is not None)
            action.triggered.connect(lambda _checked=False, name=command.id: self.run(name))
            self._window.addAction(action)

    def __iter__(self) -> Iterator[MenuCommand]:
        return iter(self._commands.values())

    def __getitem__(self, command_id: str) -> MenuCommand:
        return self._commands[command_id]

    def keys(self, command_id: str) -> tuple[str, ...]:
        return tuple(self._keys[command_id])

    def key_cap(self, command_id: str) -> str:
        return next(map(key_name, self.keys(command_id)), "")

    def run(self, command_id: str) -> None:
        self[command_id].run()
        if self[command_id].checked:
            self.refresh()  # Qt has flipped the tick by itself, perhaps wrongly

    def button(
        self,
        command_id: str,
        label: str = "",
        look: ButtonLook = "normal",
        icon: str = "",
        shows_key: bool = True,
        run: Callable[[], None] | None = None,
    ) -> Button:
        """A button that lives as long as the window. With an icon and no label it shows only the icon."""
        command, action = self[command_id], self.actions[command_id]
        label = label or ("" if icon else command.label)
        key = self.key_cap(command_id)
        button = Button(
            label, run or action.trigger, look, icon, key if label and shows_key else "", command.label
        )
        button.setToolTip(tooltip(f"{command.label}  {key}"))
        button.setCheckable(action.isCheckable())
        self._buttons.setdefault(command_id, []).append(button)
        button.setEnabled(action.isEnabled())
        button.setChecked(action.isChecked())
        return button

    def buttons_of(self, command_id: str) -> list[Button]:
        return self._buttons.get(command_id, [])

    def menu_title(self, name: str) -> str:
        """Without its Alt key if the GM has given that to a command."""
        title, taken = _(MENUS[name]), (key for keys in self._keys.values() for key in keys)
        return title.replace("&", "") if QKeySequence.mnemonic(title) in map(QKeySequence, taken) else title

    def fill(self, menu: QMenu, name: str) -> None:
        groups: dict[str, list[QAction]] = {}
        for command in self:
            if command.place.partition("/")[0] == name:
                groups.setdefault(command.place, []).append(self.actions[command.id])
        for _number, places in groupby(sorted(groups), key=lambda place: place.split()[0]):
            menu.addSeparator()
            for place in places:
                holder = menu.addMenu(_(SUBMENUS[place])) if place in SUBMENUS else menu
                holder.addActions(groups[place])

    def menu_items(self, *command_ids: str) -> list[MenuItem]:
        """For a right-click menu."""
        pairs = ((self[name], self.actions[name]) for name in command_ids)
        return [
            MenuItem(
                command.label,
                action.trigger,
                action.isChecked() if command.checked else None,
                action.isEnabled(),
                self.key_cap(command.id),
            )
            for command, action in pairs
            if action.isVisible()
        ]

    def in_place(self, place: str) -> list[str]:
        """The ids of a menu's commands, or of one of its groups."""
        return [each.id for each in sorted(self, key=lambda each: each.place) if each.place.startswith(place)]

    def refresh(self) -> None:
        for command in self:
            if command.enabled or command.checked:
                enabled = bool(not command.enabled or command.enabled())
                self._show(command, enabled, bool(command.checked and command.checked()))

    def _show(self, command: MenuCommand, enabled: bool, checked: bool) -> None:
        action = self.actions[command.id]
        (action.setVisible if command.hides else action.setEnabled)(enabled)
        action.setChecked(checked)
        for button in self._buttons.get(command.id, ()):
            button.setEnabled(enabled)
            button.setChecked(checked)
