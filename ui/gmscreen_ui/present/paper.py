"""A character as a game hands it to the printer."""

from gmscreen.values import Value
from gmscreen_ui.present.sheet import SheetEntry


class Boxes(Value, frozen=True):
    count: int
    ticked: int = 0
    caption: str = ""
    scarred: tuple[int, ...] = ()  # boxes, counted from 0


class Track(Value, frozen=True):
    label: str
    groups: tuple[Boxes, ...]
    in_fights: bool = True  # the encounter sheet repeats it for every copy
    legend: str = ""  # the names of its groups, for a player's own sheet


class Paper(Value, frozen=True):
    """A sheet as it is printed."""

    scores: tuple[tuple[str, str], ...]
    summary: str
    lists: tuple[tuple[str, list[SheetEntry]], ...]
    tracks: tuple[Track, ...]
