"""The commands for secrets, the player view and paused fights."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.campaign import fights, showcase, turns
from gmscreen.campaign.draft import Draft
from gmscreen.i18n import _
from gmscreen_ui.commands import Command
from gmscreen_ui.procedures import fight, secrets

if TYPE_CHECKING:
    from gmscreen_ui.window import MainWindow

SHOWN_PICTURE_SIDE = 1600


def build(window: MainWindow) -> list[Command]:
    desk = window.desk

    def show_picture(draft: Draft, path: Path) -> None:
        from gmscreen_ui.pictures import scaled_bytes

        picture = showcase.add_picture(draft, scaled_bytes(path, SHOWN_PICTURE_SIDE))
        showcase.show(draft, draft.campaign.overview.showcase.text, picture)

    def choose_picture() -> None:
        from PySide6.QtWidgets import QFileDialog

        kinds = f"{_('Pictures')} (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
        chosen, _filter = QFileDialog.getOpenFileName(
            window, _("Show to the players"), str(Path.home()), kinds
        )
        if chosen:
            desk.do(show_picture, Path(chosen))

    def secret() -> bool:
        return desk.campaign.overview.showcase.secret_rolls

    def told() -> bool:
        return desk.campaign.overview.showcase.npc_state

    return [
        Command(
            "delay",
            "fight/1",
            _("Wait: act after the next one"),
            partial(desk.do, turns.delay),
            ("W",),
            lambda: desk.campaign.active,
        ),
        Command(
            "hide",
            "fight/3 combatant",
            _("Hide from the players, or reveal"),
            lambda: desk.do(fights.hide_or_reveal, desk.combatant or ""),
            ("V",),
            lambda: desk.combatant,
        ),
        Command(
            "alias",
            "fight/3 combatant",
            _("Give an alias…"),
            desk.form_opener(secrets.alias),
            enabled=lambda: desk.combatant,
        ),
        Command(
            "pause_fight",
            "fight/4",
            _("Pause the fight"),
            partial(desk.do, fights.pause),
            enabled=lambda: desk.campaign.fight,
        ),
        Command(
            "resume_fight",
            "fight/4",
            _("Resume a paused fight…"),
            partial(desk.open_form, fight.resume),
            enabled=lambda: desk.campaign.paused_fights,
        ),
        Command(
            "player_view",
            "players/1",
            _("Player view"),
            window.players.toggle,
            ("F7",),
            checked=lambda: window.players.is_open,
        ),
        Command(
            "showcase",
            "players/3",
            _("Show a picture or a text…"),
            partial(desk.open_form, partial(secrets.show_to_players, choose_picture)),
        ),
        Command(
            "secret_rolls",
            "players/3",
            _("Secret rolls"),
            lambda: desk.do(showcase.keep_rolls_secret, not secret()),
            ("Shift+V",),
            checked=secret,
        ),
        Command(
            "npc_state",
            "players/3",
            _("Tell the state of NPCs, in words"),
            lambda: desk.do(showcase.show_npc_state, not told()),
            checked=told,
        ),
        Command("blank", "players/4", _("Blank my screen"), window.blinds.toggle, ("Ctrl+L",)),
    ]
