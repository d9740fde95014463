"""The user's own folder: settings, and the campaigns made without a file dialog."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs

from gmscreen import system
from gmscreen.storage import paths
from gmscreen.storage.disk import unwritable, write_atomically
from gmscreen.storage.format import SUFFIX

RECENT_CAMPAIGNS = 8


def data_folder() -> Path:
    chosen = os.environ.get("GMSCREEN_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("gmscreen", appauthor=False)


def free_campaign_path(name: str) -> Path:
    folder = data_folder() / "campaigns"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from error
    stem = paths.stem_for(name) or "campaign"
    numbered = (folder / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(path for path in numbered if not path.exists())


class Desktop(msgspec.Struct):
    """Where the windows were, in Qt's own encoding."""

    geometry: bytes = b""
    layouts: dict[str, bytes] = {}
    filled: str = ""  # the monitor on which the window is full screen


class Settings(msgspec.Struct):
    language: str = ""
    recent: list[Annotated[str, msgspec.Meta(pattern=r"\A[^\x00]+\Z")]] = []
    theme: str = "system"  # or the one that the GM chose
    text_percent: int = 100
    keys: dict[str, list[str]] = {}  # by command, where they differ from the default
    layout: str = "combat"
    hints_seen: Annotated[int, msgspec.Meta(ge=0)] = 0
    layout_locked: bool = False
    players_monitor: str | None = None  # the one that their screen fills while it is open; empty for a window
    own_layouts: list[str] = []
    desktops: dict[str, Desktop] = {}  # by arrangement of monitors

    @classmethod
    def load(cls) -> "Settings":
        """Missing or damaged settings must never keep the app from starting."""
        try:
            return msgspec.json.decode((data_folder() / "settings.json").read_bytes(), type=cls)
        except (OSError, ValueError, msgspec.DecodeError, RecursionError):
            return cls()

    def save(self) -> None:
        with suppress(OSError, UnicodeError):  # losing a layout is no reason to interrupt a game
            data_folder().mkdir(parents=True, exist_ok=True)
            write_atomically(data_folder() / "settings.json", msgspec.json.encode(self))

    def remember(self, path: Path) -> None:
        if self.recent[:1] != [str(path)]:
            same = system.comparable(bytes(path))
            others = [each for each in self.recent if system.comparable(os.fsencode(each)) != same]
            self.recent = [str(path), *others][:RECENT_CAMPAIGNS]
            self.save()
