"""How a scenario for Kosmos writes its rolls. All patterns are for folded text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.language import articles
from gmscreen.language.folding import Folded, fold_prose
from gmscreen.notation import roll_words
from gmscreen.notation.links import Link, WrittenRoll
from gmscreen.rules.kosmos.tables import TABLES

_SPELLINGS = {
    "strength": "vigueur force strength",
    "agility": "agilite agility",
    "mind": "esprit mind",
    "appeal": "aura appeal",
    "reaction": "reaction initiative",
}
_SCORES = {word: score for score, words in _SPELLINGS.items() for word in words.split()}
_ABILITIES = {"initiative": "initiative", "melee": "melee", "tir": "ranged", "ranged": "ranged"}
_ABILITIES |= {"defense": "defence", "defence": "defence"}
_SYNONYMS = {
    "moyen": "moyenne",
    "ardu": "ardue",
    "arduous": "hard",
    "difficult": "tough",
    "very difficult": "demanding",
    "very hard": "demanding",
    "moderate": "average",
}
_STEPS = {
    fold_prose(name): step.modifier for step in TABLES.difficulties for name in (step.name.fr, step.name.en)
}
_STEPS |= {word: _STEPS[listed] for word, listed in _SYNONYMS.items()}
_STEP = rf"(?P<step>{'|'.join(sorted(_STEPS, key=len, reverse=True))})s?\b"
_RANGES = {fold_prose(name): step.modifier for step in TABLES.ranges for name in (step.name.fr, step.name.en)}
_RANGES |= {"longue portee": _RANGES["portee longue"], "courte portee": _RANGES["portee courte"]}
_RANGE = re.compile(rf",? (?:a|at) ({'|'.join(_RANGES)})\b")
_EXTRA_DIE = re.compile(
    r",? \(?(?:avec|with) (?:un|an?|one|(?P<two>deux|two)) (?:des? (?:de )?)?(?P<which>bonus|malus|penalty)"
    r"(?:(?<=de bonus)|(?<=de malus)| di[ec]e?)\b"
)
_OR = re.compile(r"(?:,? (?:ou|or) |, | ?/ ?)(?:de |d')?")
_OWN_DICE = re.compile(r"\b2d6 ?\+ ?$")
_FIGURE = r"(?: ?\((?P<figure>[+-]? ?[0-9])\))?"

_FIGURE_BEFORE = re.compile(r"\((?P<figure>[+-] ?[0-9])\) $")  # after a word that is no listed difficulty


class _Patterns(NamedTuple):
    score: re.Pattern[str]
    added: re.Pattern[str]
    step_after: re.Pattern[str]
    step_later: re.Pattern[str]
    step_before: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    """Compiled at the first scene, not at launch."""
    level = r"(?:(?:de |en |a |at |with )?(?:difficulte|difficulty):? |at |est |is |sera )?"
    return _Patterns(
        re.compile(rf"\b(?:{'|'.join(_SCORES)})\b"),
        re.compile(
            r" ?\(?\+ ?(?:carriere |career |rang |rank (?:in |of |as )?)?(?:de |d')?(?P<word>[a-z]{3,})\)?"
        ),
        re.compile(rf" ?(?:[,:-] ?)?(?P<open>\()?{level}{_STEP}(?: difficulty)?(?(open)\)?)"),
        re.compile(rf"(?:\(|\b(?:difficulte|difficulty):? ){_STEP}(?=[),.]| ?\(|$)"),
        re.compile(rf"(?P<noun>\b(?:jet|test|action)s? )?\b{_STEP}{_FIGURE},? (?(noun)(?:de |d'|en ))$"),
    )


_ORDINARY_BEFORE = re.compile(
    rf"\b(?:{articles.THE_SINGULAR}|{articles.A}|d'"
    r"|(?:son|sa|leur|cet|cette|de|du|en|his|her|their|its|of|in|with|avec) )$"
)
_GRANTED = re.compile(
    r"\b(?:gagn\w+|perd\w*|donne\w*|confere\w*|gains?|loses?|grants?|gives?|has|ont|have|avec|with|a|sa|son|his|her) $"
)
# “−1 aux jets de Vigueur” and “a penalty die on Mind rolls” ask for none.
_MODIFIED = re.compile(
    r"(?:[+-] ?[0-9]|bonus|malus|\bdie) (?:(?:aux|a (?:tous )?(?:les|ses|leurs|vos)) (?:jets|tests) (?:de |d')|(?:to|on) (?:all )?)$"
)
_STAT = re.compile(
    r"\b(?:vigueur|strength|agilite|agility|esprit|mind|aura|appeal|melee|tir|defen[sc]e) ?:? ?[+-]?[0-9]"
)


def find(text: Folded) -> Iterator[Link]:
    """In “jet de vigueur ou d’agilité (−1)”, each score is a roll, and the last may give the modifier of all."""
    choice: list[Link] = []
    for match in _patterns().score.finditer(text.text):
        is_another = bool(choice and _OR.fullmatch(text.text, choice[-1].end, match.start()))
        if not is_another:
            yield from _with_one_modifier(choice)
            choice = []
        choice += filter(None, [_roll(text, match, is_another)])
    yield from _with_one_modifier(choice)


def _with_one_modifier(choice: list[Link]) -> Iterator[Link]:
    rolls = [link.target for link in choice if isinstance(link.target, WrittenRoll)]
    for link, roll in zip(choice, rolls, strict=True):
        is_bare = link is not choice[-1] and not roll.modifier
        yield Link(link.start, link.end, replace(roll, modifier=rolls[-1].modifier) if is_bare else roll)


def _roll(text: Folded, match: re.Match[str], is_another: bool) -> Link | None:
    patterns = _patterns()
    start, end = match.span()
    scores: tuple[str, ...] = (_SCORES[match[0]],)
    added = patterns.added.match(text.text, end)
    if added:
        end = added.end()
        scores += (_ABILITIES[added["word"]],) if added["word"] in _ABILITIES else ()
    own_dice = _OWN_DICE.search(text.before(start))
    named = is_another or roll_words.is_named_roll(text, start, end) or added or own_dice
    end = roll_words.past_noun(text, end)
    before = patterns.step_before.search(text.before(start))
    after = patterns.step_after.match(text.text, end)
    if (
        after
        and re.match(r" (?:a|to|de|as|enough) (?![+-]? ?[0-9])", text.text[after.end() :][:12])
        and not named
    ):
        after = None  # "un esprit difficile à cerner"
    figure = roll_words.modifier_next(text, after.end() if after else end)
    asked = roll_words.is_asked(text, start - len(before[0]) if before else start)
    is_reaction = scores[0] == "reaction"
    term = text.is_term(start)
    in_passing = _ORDINARY_BEFORE.search(text.before(start)) and not term
    sure = (
        named
        or (before and (before["noun"] or before["figure"] or asked or (term and before["step"] != "heroic")))
        or (asked and (text.is_capital(start) or is_reaction or after or figure))
        or (after and (figure or not in_passing))
        or (figure and _is_modifier(text, start, end, figure.end))
    )
    if not sure or _MODIFIED.search(text.before(start)):
        return None
    step = after or before
    if not (figure or step) and (reach := _RANGE.match(text.text, end)):
        figure = roll_words.modifier_next(text, reach.end()) or roll_words.Modifier(
            _RANGES[reach[1]], reach.end()
        )
    if figure:
        modifier = figure.value
    elif before and before["figure"]:
        modifier = int(before["figure"].replace(" ", ""))
    elif named and not step and (own := _FIGURE_BEFORE.search(text.before(start))):
        modifier, start = int(own["figure"].replace(" ", "")), start - len(own[0])
    elif (nearby := roll_words.modifier_nearby(text, start, after.end() if after else end)) is not None:
        modifier = nearby
    else:
        step = step or patterns.step_later.search(patterns.score.split(text.rest_of_sentence(end))[0])
        modifier = _STEPS[step["step"]] if step else 0
    start -= len(before[0]) - len(before["noun"] or "") if before else 0
    end = figure.end if figure else after.end() if after else end
    end += text.text[end : end + 1] == ")" and text.text.count("(", start, end) > text.text.count(
        ")", start, end
    )
    check = WrittenRoll(scores, modifier, career=added["word"] if added and len(scores) == 1 else "")
    if is_reaction or scores == ("mind", "initiative"):
        check = WrittenRoll(("mind", "initiative"), modifier, "reaction")
    if extra := _EXTRA_DIE.match(text.text, end):
        count = 2 if extra["two"] else 1
        check, end = replace(check, extra_dice=count if extra["which"] == "bonus" else -count), extra.end()
    return Link(start - len(own_dice[0]) if own_dice else start, end, check)


def _is_modifier(text: Folded, start: int, end: int, figure_end: int) -> bool:
    """ "Agility -1" may as well be a score on a sheet, or a gift."""
    if len(_STAT.findall(text.text, max(0, start - 60), figure_end + 60)) > 2 or _GRANTED.search(
        text.before(start)
    ):
        return False
    bare = re.fullmatch(r" ?:? ?[+-] ?[0-9]+", text.text[end:figure_end])
    return not bare or text.text[start:end] != "initiative"
