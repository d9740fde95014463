"""Careers, weapons, armour and vitality that come with no label that we know."""

import re
from collections.abc import Sequence

from gmscreen import cells
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.stat_blocks.fragments import Fragment

_WITH_A_NUMBER = re.compile(
    r"[^\W\d]+(?:[- ’'][^\W\d]+){0,3}(?: \([^()0-9]+\))?(?: ?:)? \(?([0-9]{1,3})\)?\.?"
)
_HIGHEST_CAREER = 6
_FIGURES = ("damage", "armour")  # lists that a book prints among the scores


def sorted_items(sentence: str, columns: Columns) -> list[tuple[str, str]]:
    """Returns the column and the text of each item, if a sentence is nothing but a list of careers or gear."""
    if len(sentence) > 2 * cells.LONGEST_ITEM:
        return []
    items = gear(sentence.rstrip("."), columns)
    known = [(key, item) for key, item in items if key]
    is_a_list = len(items) > 1 and _are_short(items) and items[0][0]
    return items if known and (len(known) == len(items) or is_a_list) else []


def listed(sentence: str, columns: Columns) -> list[tuple[str, str]]:
    """Returns the items of a sentence, if all are known or none is long enough to be a clause."""
    items = gear(sentence.rstrip("."), columns) if len(sentence) <= 2 * cells.LONGEST_ITEM else []
    return items if _are_short(items) or all(key for key, _item in items) else []


def _are_short(items: list[tuple[str, str]]) -> bool:
    return all(
        item.partition(" (")[0].count(" ") < 5 and item.rpartition(")")[2].count(" ") < 5
        for _key, item in items
    )


def gear(text: str, columns: Columns) -> list[tuple[str, str]]:
    """Returns the items of a list, each with its column if it has one."""

    def column(item: str) -> str:
        found = (
            columns.format.column_for(each, columns.rules) for each in (item, cells.without_remark(item))
        )
        return next(filter(None, found), "")

    items = [(column(item), item) for item in cells.gear_items(text, lambda item: bool(column(item)))]
    ranked = [item for key, item in items if key in ("", "careers") and 0 <= _number(item) <= _HIGHEST_CAREER]
    # A career that is not listed is known by the company that it keeps.
    are_careers = any(key == "careers" for key, _item in items) or 1 < len(ranked) == len(items)
    if are_careers and "careers" in columns.fields:
        return [("careers" if item in ranked else key, item) for key, item in items]
    return items


def vitality(block: Sequence[Fragment], columns: Columns) -> Fragment | None:
    """Returns the one figure beside the scores that has an unknown label and is no career, if vitality is missing."""
    keys = {fragment.key for fragment in block}
    if "vitality" not in columns.fields or keys & {"vitality", "hp"}:
        return None
    lowest = 1 if "attack_bonus" in keys else _HIGHEST_CAREER + 1  # a creature has no career
    beside = {
        n + step
        for n, fragment in enumerate(block)
        if fragment.is_number or fragment.key in _FIGURES
        for step in (-1, 1)
    }
    found = [
        fragment
        for n, fragment in enumerate(block)
        if n in beside
        and not fragment.label
        and "(" not in fragment.text
        and _number(fragment.text) >= lowest
    ]
    return found[0] if len(found) == 1 else None


def are_talents(fragment: Fragment, columns: Columns) -> bool:
    """Whether it is a whole line of names, each with a low number."""
    if "talents" not in columns.fields or fragment.text != fragment.line.text or fragment.line.bold:
        return False
    return all(0 < _number(item) <= _HIGHEST_CAREER for item in cells.items(fragment.text.rstrip(".")))


def with_a_level(item: str, columns: Columns) -> tuple[str, str] | None:
    """The column and the text of “talent Bite 2” among gear, or of “Brawl +1”. “Torches 2” is neither."""
    words = item.split()
    for count in (2, 1):
        named = (each.key for each in columns.named(" ".join(words[:count])) if each.shape == "levels")
        if len(words) > count and (key := next(named, None)):
            return key, " ".join(words[count:])
    is_signed = " +" in item and 0 < _number(item.replace("+", "")) <= _HIGHEST_CAREER
    return ("talents", item) if is_signed and "talents" in columns.fields else None


def _number(item: str) -> int:
    found = _WITH_A_NUMBER.fullmatch(item)
    return int(found[1]) if found else -1
