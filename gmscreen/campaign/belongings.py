"""What characters carry besides their arms: arrows, coins, balms, a rope."""

import re

from gmscreen import cells
from gmscreen.campaign.model import Belonging
from gmscreen.text import clean_name

MOST = 999_999_999
_COUNT = r"[0-9]{1,3}(?: [0-9]{3})+|[0-9]+"
_COUNT_FIRST = re.compile(rf"(?P<count>{_COUNT})(?: ?[x×])? (?P<name>\D.*)")
_COUNT_LAST = re.compile(rf"(?P<name>.+?)(?: ?: ?| [x×] ?|× ?| ?\((?=.*\)$)| )(?P<count>{_COUNT})\)?")


def read(text: str) -> tuple[Belonging, ...]:
    """“17 arrows”, “arrows 17”, “arrows (17)” and “arrows ×17” are counted, and “rope” is not."""
    return tuple(map(_read_one, cells.items(text)))


def _read_one(item: str) -> Belonging:
    found = len(item) <= cells.LONGEST_ITEM and (_COUNT_LAST.fullmatch(item) or _COUNT_FIRST.fullmatch(item))
    if not found:
        return Belonging(clean_name(item))
    return Belonging(clean_name(found["name"]), cells.number(found["count"].replace(" ", ""), 0, MOST))


def write(belongings: tuple[Belonging, ...]) -> str:
    return ", ".join(each.name if each.count is None else f"{each.name} ×{each.count}" for each in belongings)
