"""A thing that the GM can ask for, by menu, button, palette or key."""

from collections.abc import Callable
from typing import Literal

from gmscreen.i18n import N_
from gmscreen.values import Value

MENUS = {  # with Alt, the letter after & opens it
    "campaign": N_("&Campaign"),
    "edit": N_("&Edit"),
    "scenario": N_("&Scenario"),
    "fight": N_("&Fight"),
    "play": N_("&Play"),
    "characters": N_("Cha&racters"),
    "players": N_("P&layers"),
    "view": N_("&View"),
    "help": N_("&Help"),
}
# The groups that fold into a submenu.
SUBMENUS = {
    "scenario/3": N_("Move, merge or delete the scene"),
    "fight/3 combatant": N_("Selected combatant"),
    "fight/4 rare": N_("Pause, start over, report"),
    "play/2 other": N_("Other rolls"),
    "play/2 sanity": N_("Sanity"),
    "play/3": N_("Effects and counters"),
    "play/3 log": N_("Log and recap"),
    "play/3 time": N_("Party, rest and XP"),
    "characters/2 selected": N_("Selected character"),
    "view/2 a panels": N_("Panels for play"),
    "view/2 a story": N_("Panels for the story"),
    "view/2 b arrange": N_("Arrange"),
    "view/2 c monitors": N_("Monitors"),
    "view/5 a theme": N_("Theme"),
    "view/5 b language": N_("Language (Langue)"),
}


class MenuCommand(Value, frozen=True):
    id: str
    place: str  # the menu, a slash and a group; a line sets apart groups of different numbers. Empty for none
    label: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    hides: bool = False  # when it is not enabled
    role: Literal["", "quit", "preferences", "about"] = ""  # macOS moves these to the application menu
