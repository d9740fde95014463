"""A thing that the GM can ask for, by menu, button, palette or key."""

from collections.abc import Callable
from typing import Literal

from gmscreen.i18n import N_
from gmscreen.values import Value

MENUS = {
    "campaign": N_("Campaign"),
    "edit": N_("Edit"),
    "scenario": N_("Scenario"),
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
    role: Literal["", "quit", "preferences", "about"] = ""  # macOS moves these to the application menu
