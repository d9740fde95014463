"""What commands and the welcome page may ask of the running program."""

from pathlib import Path
from typing import Protocol

from gmscreen.games.game import Game
from gmscreen.storage.home import Settings


class Program(Protocol):
    settings: Settings

    def open(self, path: Path) -> None: ...

    def open_demo(self, game: Game) -> None: ...

    def new_campaign(self, name: str, game: Game) -> None: ...

    def browse(self) -> None: ...

    def show_backups(self, path: Path) -> None: ...

    def go_home(self) -> None: ...

    def set_language(self, code: str) -> None: ...

    def change_settings(self, **values: object) -> None: ...
