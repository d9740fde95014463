"""People with no figures, whom a scenario presents under someone else's stat block."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from gmscreen.exchange.columns import Columns
from gmscreen.exchange.game_format import ASIDE
from gmscreen.exchange.stat_blocks import after_scores, titles, unlabelled
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.vocabulary import LOOT

_CAPITALISED = re.compile(r"\b[A-ZÀ-Ý]\w+")
_IN_A_SENTENCE = re.compile(r"\b[a-zà-ÿ]++(?:,? |['’])((?:[A-ZÀ-Ý]\w++[ -]?)++)")
_APPOSITION = re.compile(r", [a-zà-ÿ]| \([a-zà-ÿ][^()]*\)(?! ?:)")
_SIGN = re.compile(r" ?([:.,(—–-])")
_NEAR = 12  # fragments


def proper_words(fragments: Iterable[Fragment]) -> set[str]:
    """Returns the words that have a capital in the middle of a sentence."""
    names = (name for each in fragments if not each.label for name in _IN_A_SENTENCE.findall(each.text))
    return {word for name in names for word in _CAPITALISED.findall(name)}


def first(tail: Sequence[Fragment], title: Fragment | None, proper: set[str], columns: Columns) -> int:
    """Returns where the first of them is presented in what follows the scores, or its length if nobody is."""
    starts = [n for n, each in enumerate(tail) if each.opens == "paragraph" or _lead(each) or each.label]
    is_announced = False
    for start, end in pairwise((*starts, len(tail))):
        opening, text = tail[start], " ".join(each.text for each in tail[start:end])
        if opening.label:
            is_announced = after_scores.announces_powers(opening)
        elif _names_another(opening, title, proper, columns):
            is_theirs = (
                unlabelled.sorted_items(opening.text, columns)
                or after_scores.power(text, columns, is_announced)
                or any(
                    each.opens and each.key not in ("", ASIDE, LOOT, "xp") for each in tail[end : end + _NEAR]
                )
            )
            if not is_theirs:
                return start
    return len(tail)


def _lead(fragment: Fragment) -> str:
    """The words in bold that open its line."""
    bold = fragment.line.bold[0].rstrip(" :.,—–-") if fragment.opens and fragment.line.bold else ""
    return bold if fragment.line.text.startswith(bold) else ""


def _sign(fragment: Fragment) -> str:
    """The one after those words. A sign that is in bold too is a label's."""
    found = _SIGN.match(fragment.line.text, len(fragment.line.bold[0]))
    return found[1] if found else ""


def _names_another(opening: Fragment, title: Fragment | None, proper: set[str], columns: Columns) -> bool:
    """“**Mila**: …” may as well be a label. It is a name if the prose uses it as one, or the title is written alike."""
    lead = _lead(opening)
    if not (words := set(_CAPITALISED.findall(lead))):
        return False
    own = titles.read(title.text, columns, title.line.bold) if title else titles.Title("", {}, [])
    is_their_own = words <= set(_CAPITALISED.findall(own.name)) or (own.name and own.name in lead)
    if is_their_own or columns.qualifiers(lead):
        return False
    is_like_the_title = title and own.rest and _lead(title) and _sign(title) == _sign(opening) != ""
    return bool(_APPOSITION.match(opening.line.text, len(lead)) or words <= proper or is_like_the_title)
