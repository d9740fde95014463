"""What a scenario writes in its own words under a character's figures."""

import re
from collections.abc import Sequence

from gmscreen import limits
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.game_format import ASIDE, EQUIPMENT
from gmscreen.exchange.stat_blocks import unlabelled
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.lines import StatLine
from gmscreen.exchange.stat_blocks.vocabulary import LOOT, NAMED_LINE, POWER_LABEL
from gmscreen.language.folding import fold_same_length
from gmscreen.notation import handout_labels, power_words, read_aloud
from gmscreen.powers.model import Power

_LONGEST_STRAY = 40  # characters
_ONLY_DICE = re.compile(r"[0-9]?[dD][0-9]+")
_ANNOUNCES_A_THROW = re.compile(rf"{_ONLY_DICE.pattern}\)? ?:$")


def is_about_the_scene(line: StatLine) -> bool:
    opening = line.text[:80]
    return bool(
        read_aloud.label_length(opening)
        or read_aloud.is_for_the_gm(opening)
        or handout_labels.is_label(opening)
    )


def _is_a_title(line: StatLine) -> bool:
    """Of what follows. “Street encounters (1D6)” would otherwise pass for a weapon."""
    is_over_outcomes = bool(line.cells and _ONLY_DICE.fullmatch(line.cells[0]))
    return line.text in line.bold or is_over_outcomes or bool(_ANNOUNCES_A_THROW.search(line.text))


def goes_on(paragraph: Sequence[Fragment], columns: Columns) -> bool:
    """Whether a paragraph with no known label is still about the character above."""
    first = paragraph[0]
    if _is_a_title(first.line):
        return False
    if unlabelled.sorted_items(first.text, columns):
        return True
    if is_about_the_scene(first.line) or first.line.heading:
        return False
    has_its_own_label = any(re.match(rf"{re.escape(each.rstrip(' :.'))}\s?[:.—–(-].{{8}}", first.line.text) for each in first.line.bold[:1])  # fmt: skip
    has_a_list = any(each.label and each.label.shape in ("list", "levels") and each.key != ASIDE for each in paragraph[:3])  # fmt: skip
    return (
        has_its_own_label
        or (has_a_list and ":" in first.line.text)
        or (may_open_a_power(first) and bool(power(" ".join(each.text for each in paragraph), columns)))
    )


def is_under_powers(above: Sequence[Fragment], opening: Fragment) -> bool:
    """Whether it is a “Name: …” under a bare label for powers: right under it, or in the same quotation."""
    label = next((each for each in reversed(above) if each.label), None)
    if not (label and announces_powers(label) and may_open_a_power(opening)):
        return False
    return label is above[-1] or 0 < label.line.quoted == opening.line.quoted


def leads_to_more(below: Sequence[Fragment], columns: Columns) -> bool:
    """Whether a few words that are no sentence, such as a footnote, only stand between two parts of a stat block."""
    for fragment in below:
        if fragment.label:
            return is_a_power_label(fragment) or fragment.key not in (ASIDE, LOOT, "xp")
        if unlabelled.sorted_items(fragment.text, columns) and not _is_a_title(fragment.line):
            return True
        line = fragment.line
        if (
            line.heading
            or line.bold
            or len(line.text) > _LONGEST_STRAY
            or line.text.endswith((".", "!", "?", ":"))
        ):
            break
    return False


def power(passage: str, columns: Columns, is_announced: bool = False) -> Power | None:
    """Returns “Name: what it does” as a power that is only words, if it has notation or is labelled as a power."""
    passage = passage.rstrip(" ;,")  # the end of an item in a list
    label = re.match(rf"{POWER_LABEL} ?[:-] ?", fold_same_length(passage))
    named = power_words.split(passage[label.end() :] if label else passage)
    if not named and label:
        named = passage[: label.end()].strip(" :-"), passage[label.end() :]
    if not named or not 0 < len(named[1]) <= limits.POWER_TEXT_LENGTH or len(named[0]) > limits.NAME_LENGTH:
        return None
    is_one = label or is_announced or power_words.has_notation(named[1], columns.game.find_rolls)
    return Power(*named) if is_one else None


def is_a_power_label(fragment: Fragment) -> bool:
    return not fragment.is_number and bool(re.fullmatch(POWER_LABEL, fold_same_length(fragment.words)))


def announces_powers(fragment: Fragment) -> bool:
    """Whether it is a label for powers with nothing after it, so that they stand below."""
    return is_a_power_label(fragment) and not fragment.text


def may_open_a_power(fragment: Fragment) -> bool:
    if not fragment.opens or fragment.is_number or fragment.key in (LOOT, EQUIPMENT):
        return False
    if fragment.label:
        return is_a_power_label(fragment)
    line = fragment.line
    is_named = line.text.startswith(line.bold[:1]) or NAMED_LINE.match(line.text)
    return bool(is_named) and not is_about_the_scene(line)
