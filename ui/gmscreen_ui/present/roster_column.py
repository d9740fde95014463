from collections.abc import Callable
from typing import Generic

from gmscreen.campaign.model import S
from gmscreen.values import Value


class Column(Value, Generic[S], frozen=True):
    """A column of the roster. One with `write` is edited in place, from text."""

    title: str
    read: Callable[[S], int | str]
    write: Callable[[S, str], S] | None = None
    width: int = 33
