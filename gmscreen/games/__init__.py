"""Each game's commands, on top of its rules and the shared campaign."""

from gmscreen.campaign.game import Game
from gmscreen.forecast.battle import Simulator
from gmscreen.games.goblins.game import Goblins
from gmscreen.games.goblins.simulator import GoblinSimulator
from gmscreen.games.kosmos.game import Kosmos
from gmscreen.games.kosmos.simulator import KosmosSimulator

GAMES: dict[str, Game] = {game.key: game for game in (Goblins(), Kosmos())}
SIMULATORS: dict[str, Simulator] = {"goblins": GoblinSimulator(), "kosmos": KosmosSimulator()}
