"""The powers that a stat block tells in words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gmscreen.exchange.shared_columns import DETAILS
from gmscreen.exchange.stat_blocks import after_scores, unlabelled
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.lines import STAND_IN
from gmscreen.exchange.stat_blocks.row import Row
from gmscreen.i18n import _
from gmscreen.notation import power_words
from gmscreen.powers import reading as power_reading
from gmscreen.powers import writing as power_writing
from gmscreen.powers.kit import Kit

POWERS = "powers"


def without_powers(row: Row, given: Sequence[Fragment]) -> Iterator[Fragment]:
    """Takes those that are told in words. Each runs to the next line that has a label or a name of its own."""
    starts = [n for n, fragment in enumerate(given) if n == 0 or _begins_an_entry(row, fragment)]
    is_exported = any(fragment.key == DETAILS for fragment in given)
    has_scores = is_announced = False
    for start, end in pairwise((*starts, len(given))) if given else ():
        first = given[start]
        # Under the label for powers, a second “Armour:” names the power that accounts for the first.
        is_again = is_announced and first.label and any(each.key == first.key for each in given[:start])
        if first.label and not is_again:
            is_announced = after_scores.announces_powers(first)
        may_open = is_again or after_scores.may_open_a_power(first)
        may_be_one = has_scores and not is_exported and first.text and may_open
        if not (may_be_one and _take_power(row, first, given[end - 1].last, is_announced)):
            yield from given[start:end]
            has_scores = has_scores or any(fragment.is_number for fragment in given[start:end])


def _begins_an_entry(row: Row, fragment: Fragment) -> bool:
    if fragment.opens != "line":
        return bool(fragment.opens)
    is_marked = fragment.label or fragment.line.bullet or after_scores.may_open_a_power(fragment)
    return bool(is_marked or unlabelled.sorted_items(fragment.text, row.columns))


def _take_power(row: Row, first: Fragment, last: int, is_announced: bool) -> bool:
    passage, kit = row.source.passage(first.line.first, last), row.columns.game.kit
    if first.key == POWERS and _is_a_cell(first.text, kit):
        return False
    if not first.label and (weapon := power_words.weapon(passage)):
        row.add("weapons", weapon)
    elif after_scores.is_a_power_label(first) and row.listed_traits(first.text):
        return False
    elif is_announced and _is_a_cell(passage, kit):
        row.add(POWERS, passage, "; ")
    elif power := after_scores.power(passage, row.columns, is_announced):
        if (
            first.key == POWERS
            and power.name == first.words
            and not power_words.has_notation(passage, row.columns.game.find_rolls)
        ):
            return False  # a list of names
        row.add(POWERS, power_writing.cell([power], kit), "; ")
        remark = _(
            "“{name}” is kept as a power in words. It does nothing until you give it figures on the sheet."
        )
        row.asides.remarks.append(remark.format(name=power.name))
    else:
        return False
    return True


def _is_a_cell(text: str, kit: Kit) -> bool:
    """Whether it gives powers as an export does: between “ and ”, or with clauses in brackets."""
    passages = (text, *re.findall(r"[^\W\d][^(),;:]{0,80}\([^()]{1,500}\)", text))
    powers = (power for passage in passages for power in power_reading.read(passage, kit)[0])
    return bool(STAND_IN.fullmatch(text)) or not all(power.is_only_words for power in powers)
