"""The commands that put windows on monitors, and the GM's own layouts."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from gmscreen.campaign.draft import Draft
from gmscreen.i18n import _
from gmscreen.text import clean_name
from gmscreen_ui import monitors
from gmscreen_ui.commands import Command
from gmscreen_ui.forms.model import Form
from gmscreen_ui.workspace import own_layout_key

if TYPE_CHECKING:
    from gmscreen_ui.window import MainWindow

MOST_MONITORS = 4


def build(window: MainWindow) -> list[Command]:
    def exists(index: int) -> bool:
        return max(index, 1) < len(QGuiApplication.screens())

    def send_window(index: int) -> None:
        monitor = QGuiApplication.screens()[index]
        if window.players.monitor is monitor:
            window.players.close()
        window.workspace.fill(monitor)

    def send_players(index: int) -> None:
        window.players.open(QGuiApplication.screens()[index])
        window.desk.commands.refresh()

    def full_screen() -> None:
        if window.isFullScreen():
            window.showMaximized()
        else:
            window.workspace.fill(window.screen())

    commands = [
        Command("full_screen", "view/4", _("Full screen"), full_screen, ("F11",)),
        Command(
            "send_panel",
            "view/4",
            _("Send a panel to a monitor…"),
            partial(window.desk.open_dialog, partial(_send_panel, window)),
        ),
    ]
    for index in range(MOST_MONITORS):
        for name, place, label, run in (
            ("window", "view/4", _("Send the window to monitor {n}"), send_window),
            ("players", "players/2", _("Player view on monitor {n}"), send_players),
        ):
            commands.append(
                Command(
                    f"{name}_to_{index + 1}",
                    place,
                    label.format(n=index + 1),
                    partial(run, index),
                    enabled=partial(exists, index),
                    hides=True,
                )
            )
    return [*commands, *_own_layouts(window)]


def _send_panel(window: MainWindow, draft: Draft, form: Form) -> None:
    form.title = _("Send a panel to a monitor")
    card, screens = form.section("what"), QGuiApplication.screens()
    name = card.choice(
        "panel", _("Panel"), {name: title for name, (title, _panel) in window.panels.items()}, look="menu"
    )
    labels = {index: monitors.describe(index, screen) for index, screen in enumerate(screens)}
    spare = next((index for index, screen in enumerate(screens) if screen is not window.screen()), 0)
    index = card.choice("monitor", _("Monitor"), labels, spare)
    card.say(_("Double-click its title to put it back. A right click on any title offers the same choice."))
    form.then = partial(window.docks[name].fill, screens[index])


def _own_layouts(window: MainWindow) -> list[Command]:
    app, workspace = window.app, window.workspace
    settings = app.settings

    def keep(name: str) -> None:
        workspace.keep_as(name)
        app.change_settings()

    def ask_name(draft: Draft, form: Form) -> None:
        form.title = _("Keep this layout")
        form.then = partial(keep, clean_name(form.section("name").text("name", _("Name"), step=True)))

    def forget() -> None:
        workspace.forget_current()
        app.change_settings()

    def in_use(key: str) -> bool:
        return settings.layout == key

    keys = {name: own_layout_key(name) for name in settings.own_layouts}
    return [
        *(
            Command(
                f"layout_{key}",
                "view/1",
                _("Layout: {name}").format(name=name),
                partial(workspace.switch, key),
                checked=partial(in_use, key),
            )
            for name, key in keys.items()
        ),
        Command(
            "keep_layout",
            "view/2",
            _("Keep this layout under a name…"),
            partial(window.desk.open_dialog, ask_name),
        ),
        Command(
            "forget_layout",
            "view/2",
            _("Forget this layout"),
            forget,
            enabled=lambda: settings.layout in keys.values(),
            hides=True,
        ),
    ]
