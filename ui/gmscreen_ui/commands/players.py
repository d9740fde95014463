"""The Players menu."""

from functools import partial

from PySide6.QtGui import QGuiApplication, QScreen

from gmscreen.i18n import _
from gmscreen.play import handouts, showcase, withholding
from gmscreen_ui.commands.view import for_each_monitor
from gmscreen_ui.present.command import MenuCommand
from gmscreen_ui.procedures import scene_forms, showing
from gmscreen_ui.shell.window import MainWindow
from gmscreen_ui.transfer.on_demand import story_transfers


def build(window: MainWindow) -> list[MenuCommand]:
    desk = window.desk

    def secret() -> bool:
        return desk.campaign.overview.showcase.secret_rolls

    def told() -> bool:
        return desk.campaign.overview.showcase.npc_state

    def send_to(monitor: QScreen) -> None:
        window.players.open(monitor)
        window.commands.refresh()

    return [
        MenuCommand(
            "player_view",
            "players/1",
            _("Player view"),
            window.players.toggle,
            ("F7",),
            checked=lambda: window.players.is_open,
        ),
        MenuCommand(
            "turn_round",
            "players/1",
            _("Player view on my whole screen (Esc ends it)"),
            window.players.turn_round,
            ("Shift+F7",),
            enabled=lambda: len(QGuiApplication.screens()) == 1,
            hides=True,
        ),
        *for_each_monitor("players", "players/2", _("Player view on monitor {n}"), send_to),
        MenuCommand(
            "add_picture",
            "players/3",
            _("Add a picture to the handouts…"),
            lambda: story_transfers(window, desk).choose_picture(),
        ),
        MenuCommand(
            "add_text",
            "players/3",
            _("Add a text to the handouts…"),
            partial(desk.open_dialog, partial(scene_forms.edit_handout, desk, None)),
        ),
        MenuCommand(
            "withdraw",
            "players/3",
            _("Withdraw what is showing"),
            partial(desk.do, handouts.withdraw),
            enabled=lambda: handouts.showing(desk.campaign),
            checked=lambda: bool(handouts.showing(desk.campaign)),
        ),
        MenuCommand(
            "take_back_shown",
            "players/3",
            _("Take back what was last shown, from their recap too"),
            partial(showing.take_back_last, desk),
            enabled=lambda: withholding.last_shown(desk.campaign, desk.session.log),
        ),
        MenuCommand(
            "turn_page",
            "players/3",
            _("Next page of what is showing"),
            partial(showing.turn_page, desk, 1),
            enabled=lambda: len(showcase.pages(desk.campaign.overview.showcase.text)) > 1,
            hides=True,
        ),
        MenuCommand(
            "secret_rolls",
            "players/3",
            _("Secret rolls"),
            lambda: desk.do(showcase.keep_rolls_secret, not secret()),
            ("Shift+V",),
            checked=secret,
        ),
        MenuCommand(
            "npc_state",
            "players/3",
            _("Tell the state of NPCs, in words"),
            lambda: desk.do(showcase.show_npc_state, not told()),
            checked=told,
        ),
        MenuCommand("blank", "players/4", _("Blank my screen"), window.blank_screen.toggle, ("Ctrl+L",)),
    ]
