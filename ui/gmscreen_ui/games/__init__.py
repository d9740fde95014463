"""Each game's own forms, sheet and reference."""

from gmscreen_ui.game_ui import GameUi
from gmscreen_ui.games.goblins.screen import GoblinScreen
from gmscreen_ui.games.kosmos.screen import KosmosScreen

GAME_UIS: dict[str, GameUi] = {"goblins": GoblinScreen(), "kosmos": KosmosScreen()}
