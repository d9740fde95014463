"""How a game takes a weapon or a piece of armour off one sheet, and puts it on another."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Generic

from gmscreen.campaign.model import S
from gmscreen.values import Name, Value


class Piece(Value, frozen=True):
    name: Name
    figures: str
    item: Hashable  # the game's own
    remark: str = ""  # why these are not the figures that its bearer fought with


class Armoury(ABC, Generic[S]):
    @abstractmethod
    def pieces(self, sheet: S) -> list[Piece]:
        """Those that are worth taking: no fangs, no hide and nothing broken."""

    @abstractmethod
    def without(self, sheet: S, piece: Piece) -> S: ...

    @abstractmethod
    def equipped(self, sheet: S, piece: Piece) -> S:
        """Armour may take the place of some that was worn."""
