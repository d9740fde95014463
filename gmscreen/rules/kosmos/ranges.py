"""Shooting and throwing: the range that a distance makes."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos.sheet import Weapon
from gmscreen.rules.kosmos.tables import TABLES


def can_be_thrown(weapon: Weapon) -> bool:
    return weapon.kind == "melee" and weapon.range_step > 0


def thrown(weapon: Weapon) -> Weapon:
    return replace(weapon, kind="ranged")


def farthest(weapon: Weapon) -> int:
    return weapon.range_step * len(TABLES.ranges)


def at(weapon: Weapon, metres: int) -> int:
    """An index in the table of ranges: the first step is point blank, the second short, and so on."""
    if metres > farthest(weapon):
        message = _("Out of range: “{weapon}” carries {n} m at most.")
        raise Refusal(message.format(weapon=shown(weapon.name), n=farthest(weapon)), "metres")
    return (metres - 1) // weapon.range_step if metres else 0
