"""How many, from the words around a noun. All patterns are for folded text."""

import re
from typing import NamedTuple

from gmscreen.language import articles, number_words
from gmscreen.language.folding import Folded, fold_prose
from gmscreen.notation import dice_words
from gmscreen.notation.dice_words import PCS
from gmscreen.play.headcounts import PER_PC

_PLAIN_ADJECTIVE = (
    r"autre|seule?|jeune|vieux|vieil|vieille|gros|grosse|grande?|petite?|enorme|second|dernier|premier|simple"
    r"|other|lone|single|young|old|big|huge|small|last|first|burly|large|giant|[a-z]{3,}(?:ed|ing)|sleepy|hungry|drunk"
)
_MANY = re.compile(
    rf"(?:(?P<dice>{dice_words.DICE})|(?<![\w.,+-])(?P<digits>[0-9]{{1,3}})(?: ?x)?"
    rf"|\b(?P<word>{number_words.SEVERAL_PATTERN})"
    rf"|\b(?:une?|a) (?P<group>{'|'.join(number_words.GROUPS)})(?: de| of| d'))"
    r"(?: |(?<='))(?P<between>(?:(?:de ses|of (?:his|her|their)) )?(?:[a-z]+,? ){0,2}?)$"
)
_ONE = re.compile(
    rf"(?<!\by )\b(?P<word>{'|'.join(articles.INDEFINITE_SINGULAR)}|one|another|1)(?: ?x)? (?P<between>(?:(?:{_PLAIN_ADJECTIVE}) )*)$"
)
_DETERMINED = re.compile(
    rf"\b(?:{articles.THE_SINGULAR}|(?:du|au|ce|cet|cette|chaque|son|sa|leur|this|that|each|every|his|her|their) )"
    rf"(?:(?:{_PLAIN_ADJECTIVE}) )*$"
)
_PLURAL_DETERMINER = re.compile(
    rf"\b(?:{'|'.join(articles.PLURAL)}|ses|ces|aux|leurs|his|her|their|these|those|some) $"
)
_NOT_ADJECTIVE = re.compile(
    rf"\b(?:{'|'.join(articles.DEFINITE)}|des?|du|aux?|et|ou|par|pour|avec|sans|of|and|or|to|by|for|with|when|heures?|jours?"
    r"|tours?|fois|minutes?|ans|rounds?|hours?|days?|times|years?|pieces?|coins?|points?|degats|damage|more than)\b"
)
_NUMBERED_THING = re.compile(
    r"\b(?:page|p\.|salle|scene|room|tour|round|acte?|jour|day|rayon|shelf|niveau|level) $"
)
_AFTER = re.compile(
    rf" ?(?:\((?:[a-z ]{{3,20}}, )?x? ?(?P<a>{dice_words.DICE}|[0-9]{{1,3}})(?:\)|(?=[,;] [a-z]))|x ?(?P<b>[0-9]{{1,3}})\b)"
)
_MORE_BEFORE = re.compile(r"\b(?:autres?|nouveaux|nouvelles|more|other|another|extra|further|additional)\b")
_MORE_AFTER = re.compile(r" (?:de plus|supplementaires?|en renfort)\b")
_FOR_EACH_PC = re.compile(rf" (?:par|per|pour chaque|for (?:each|every)) {PCS}")
_THEN_FOR_EACH_PC = re.compile(r"(?: \([^()0-9]{1,40}\))?" + _FOR_EACH_PC.pattern)  # “(see below) per hero”
# “For each hero, two guards and a hound”. In mid-sentence, a comma may end the count that came before.
_EACH_PC_FIRST = re.compile(
    rf"(?:(?:^|[.:!?] )(?:pour chaque|for (?:each|every)) {PCS},|\b(?:pour chaque|for (?:each|every)) {PCS})"
    rf" (?:(?:[0-9]+|{number_words.SEVERAL_PATTERN}|une?|an?|one)(?: \w+){{1,2}}(?: \([^()]*\))? (?:et|and) )?$"
)
_BY_PARTY = re.compile(
    rf"(?:(?P<each>[1-9]){_FOR_EACH_PC.pattern}|(?:(?:nombre de|number of) {PCS}|{PCS}(?= ?[x×*+]))(?: ?[x×*] ?(?P<times>[1-9]))?)"
    r"(?: ?(?P<plus>[+-] ?[0-9]))?"
)
_AS_MANY = re.compile(r"\b(?:autant (?:de |d')|as many )$")
_AS_NUMEROUS = re.compile(
    r",? (?:\(|sont |are )?(?:aussi nombreu(?:x|ses) que|as numerous as|as many as) (?:les |the )?" + PCS
)
_AS_PCS = re.compile(rf" (?:qu'il y a de|que de|as (?:there are |the )?) ?{PCS}")
_LABEL = re.compile(r"(?:nombre|nbr?e?|quantite|qte|effectifs?|number|count|quantity|qty|×)\.?")


class Count(NamedTuple):
    value: int | str
    start: int
    end: int
    more: bool


def around(text: Folded, start: int, end: int, plural: bool) -> Count | None:
    """Returns the count of the noun there, with the span of both."""
    if after := _AFTER.match(text.text, end):
        group = "a" if after["a"] else "b"
        if value := int(after[group]) if after[group].isdigit() else _dice(text, *after.span(group)):
            return Count(value, start, after.end(), False)
    if plural and (as_numerous := _AS_NUMEROUS.match(text.text, end)):
        return Count(f"1{PER_PC}", start, as_numerous.end(), False)
    before = text.before(start)
    offset = start - len(before)
    if (as_many := _AS_MANY.search(before)) and (as_pcs := _AS_PCS.match(text.text, end)):
        return Count(f"1{PER_PC}", offset + as_many.start(), as_pcs.end(), False)
    many = _MANY.search(before)
    if many and not _is_count(many, before, plural):
        many = _MANY.search(before, many.start("between"))
    if many and _is_count(many, before, plural):
        match, value = many, _value(text, many, offset)
    elif not plural and (one := _ONE.search(before)):
        match, value = one, 1
    else:
        return None
    more = _MORE_BEFORE.search(match[0]) or _MORE_AFTER.match(text.text, end)
    if value and isinstance(value, int) and (per_pc := _THEN_FOR_EACH_PC.match(text.text, end)):
        value, end = f"{value}{PER_PC}", per_pc.end()
    elif value and isinstance(value, int) and _EACH_PC_FIRST.search(before[: match.start()]):
        value = f"{value}{PER_PC}"
    return Count(value, offset + match.start(), end, bool(more)) if value else None


def by_party(words: str) -> str | None:
    """Reads “number of heroes + 1”, “PJ × 2” or “2 per hero”, which are all of the words."""
    if not (found := _BY_PARTY.fullmatch(fold_prose(words).strip())):
        return None
    return f"{found['each'] or found['times'] or 1}{PER_PC}{(found['plus'] or '').replace(' ', '')}"


def is_label(words: str) -> bool:
    """Whether they head a column, or open a line, that says how many there are."""
    return _LABEL.fullmatch(fold_prose(words).strip()) is not None


def alone(words: str) -> int | str | None:
    """Reads “×6”, “1d6+1” or “2 per hero”, which are all of the words."""
    bare = words.strip("x×. ")
    if bare.isdecimal():
        return int(bare[:9]) or None
    is_dice = re.fullmatch(dice_words.DICE, fold_prose(bare)) and dice_words.is_dice(bare)
    return bare if is_dice else by_party(bare)


def is_determined(text: Folded, start: int) -> bool:
    """Whether an article or the like makes a noun of the singular word there."""
    return _DETERMINED.search(text.before(start)) is not None


def is_plural_noun(text: Folded, start: int) -> bool:
    """Whether an article or the like makes a noun of the word there, which ends like a plural."""
    return _PLURAL_DETERMINER.search(text.before(start)) is not None


def _is_count(match: re.Match[str], before: str, plural: bool) -> bool:
    between = re.sub("^(?:de ses|of (?:his|her|their)) ", "", match["between"])
    if _NOT_ADJECTIVE.search(between) or _NUMBERED_THING.search(before[: match.start()]):
        return False
    return plural or (not between and not match["word"])


def _value(text: Folded, match: re.Match[str], offset: int) -> int | str:
    if match["dice"]:
        return _dice(text, offset + match.start("dice"), offset + match.end("dice"))
    return (
        int(match["digits"] or 0)
        or number_words.SEVERAL.get(match["word"])
        or number_words.GROUPS.get(match["group"], 0)
    )


def _dice(text: Folded, start: int, end: int) -> str:
    dice = dice_words.as_written(text, start, end)
    return dice if dice_words.is_dice(dice) else ""


def leading(words: str) -> int | str | None:
    """Returns the count with which words linked by hand begin, as in “three brutes”."""
    text = Folded(words)
    found = (
        around(text, space.end(), len(text.text), True) for space in re.finditer(" (?=.)", text.text[:40])
    )
    return next((count.value for count in found if count), None)
