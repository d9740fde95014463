"""The lines of a stat block that mix weapons, armour and belongings."""

import re

from gmscreen import cells
from gmscreen.campaign.asides import public_words
from gmscreen.exchange.game_format import EQUIPMENT
from gmscreen.exchange.shared_columns import BELONGINGS
from gmscreen.exchange.stat_blocks import unlabelled
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.row import Row
from gmscreen.i18n import _
from gmscreen.notation import rewards
from gmscreen.text import labelled

_GEAR = {EQUIPMENT, BELONGINGS, "weapons", "damage", "armour", "helmet", "shield"}


def take_mixed(row: Row, fragment: Fragment, text: str) -> None:
    """Sorts the items of “Equipment”, or of several labels in one, into the columns that it names."""
    assert fragment.label
    named = set(fragment.label.joins or [EQUIPMENT])
    wanted = named | {"weapons", "armour"} if named & _GEAR else named
    items = unlabelled.gear(text, row.columns)
    for column, item in _with_armour_found(row, items) if _may_hold_armour(row, named) else items:
        if column in wanted:
            row.add(column, item)
        elif named <= _GEAR:
            row.add(BELONGINGS, item)
        else:
            row.leave(fragment, labelled(fragment.words, item))


def _may_hold_armour(row: Row, named: set[str]) -> bool:
    """With a Strength below 0, “d6-1” under “Equipment” may as well be a weapon's damage."""
    is_weak = row.texts.get("strength", "").startswith("-")
    return "armour" in named or (EQUIPMENT in named and "armour" not in row.labelled and not is_weak)


def _with_armour_found(row: Row, items: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """“Cuirass (d6-2)” is no weapon, unless another item may be that armour."""
    columns = row.columns
    found = [each for each in items if columns.format.protects(each[1], columns.rules)]
    if len(found) != 1 or found[0][0] != "weapons":
        return items
    remark = _("“{text}” is taken for the armour.")
    row.asides.remarks.append(remark.format(text=cells.brief(found[0][1])))
    return [("armour", each[1]) if each in found else each for each in items]


def gear_with_armour(row: Row, weapons: str) -> list[tuple[str, str]]:
    """Its items, if one is an armour with no dice and no other armour is given."""
    if "armour" in row.labelled or len(weapons) > cells.LONGEST_LIST:
        return []
    items = unlabelled.gear(weapons, row.columns)
    has_armour = any(column == "armour" and not re.search("[dD][0-9]", item) for column, item in items)
    return items if has_armour else []


def is_prose_about_gear(row: Row, text: str) -> bool:
    """A sentence cut at its commas would make things of its clauses."""
    items = unlabelled.gear(text, row.columns)
    lengths = (len(public_words(item).split()) for _column, item in items)
    return (
        not any(column for column, _item in items) and max(lengths, default=0) > rewards.MOST_WORDS_IN_A_THING
    )
