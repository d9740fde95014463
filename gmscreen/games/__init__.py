"""Each game's commands, on top of its rules and the shared campaign."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from gmscreen.campaign.game import Game

_CLASSES = {"goblins": "goblins.game:Goblins", "kosmos": "kosmos.game:Kosmos"}


@cache
def _load(key: str) -> Game:
    game: Game = resolve_name(f"gmscreen.games.{_CLASSES[key]}")()
    return game


class _Games(Mapping[str, Game]):
    """A game is loaded when it is asked for, so that a launch pays for one only."""

    def __getitem__(self, key: str) -> Game:
        return _load(key)

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)


GAMES: Mapping[str, Game] = _Games()
