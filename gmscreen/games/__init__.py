"""Each game's commands, on top of its rules and the shared campaign."""

from gmscreen.campaign.game import Game
from gmscreen.games.goblins.game import Goblins
from gmscreen.games.kosmos.game import Kosmos

GAMES: dict[str, Game] = {game.key: game for game in (Goblins(), Kosmos())}
