"""How French and English announce a roll and its modifier, in any game. All patterns are for folded text."""

import re
from itertools import islice
from typing import NamedTuple

from gmscreen.language import articles, number_words
from gmscreen.language.folding import Folded

_OWNER = r"(?:(?:son|sa|ses|leurs?|votre|vos|ton|ta|la|le|their|his|her|your|its|an?) |l')"
_OUTCOME = r"(?:(?:oppose|collectif|de groupe|reussi|rate|simple|secret)s? )?"
# "jet de", "teste son", "roll against their"
ASKED = (
    rf"\b(?:(?:jets?|tests?) {_OUTCOME}(?:de |d'|en |sous |sur |: ?)?"
    rf"|(?:test(?:er|ez|ent|e|era|eront|ant)|jet(?:er|ez|tent|te)|lanc(?:er|ez|ent|e)) (?:sous )?{_OWNER}?"
    rf"|(?:roll|test|check)(?:s|ing|ed)?:? (?:(?:for|on|against|under|of|with|vs\.?) )?{_OWNER}?)"
    r"[(«\"“]? ?"
)
_ASKED = re.compile(ASKED + "$")
_NOUN_BEFORE = re.compile(rf"\b(?:jets?|tests?) {_OUTCOME}(?:de |d'|en |sous )[(«\"“]? ?$")
ROLL_NOUN = re.compile(r"[»\"”]? (?:rolls?|checks?|tests?|saves?)\b")

_OPPOSED = re.compile(r"\b(?:(?:jets?|tests?) (?:opposes?|(?:en |d')opposition)|opposed)\b[^.,;]*$")
_OPPOSED_AFTER = re.compile(r" \(?(?:en opposition|opposee?s?|opposed)\b")
_AGAINST = re.compile(r"(?: [^ .,;]+){0,3}? (?:contre|against|vs\.?|versus|opposee?s? a) ")
_OPENING_WORD = re.compile(r"(?<!\w)\w")

_SMALL = number_words.between(1, 3)
_AMOUNT = f"[0-9]|{number_words.pattern(1, 3)}"
_FIGURE = r"(?P<sign>[+-]) ?(?P<size>[0-9]{1,2})(?![0-9]|[.,][0-9]| ?d[0-9]| ?%)"
_WEIGHT = r"(?:malus|penalite|penalty|bonus|modificateur|modifier|mod\.?|difficulte|difficulty)"
_LEAD = rf"(?:(?:a|at|avec|with|assorti d'|de|on) ?)?{articles.A}?"
_MODIFIER = (
    rf"(?:{_LEAD}(?:{_WEIGHT} ?(?:de |of |a |: ?)?)?{_FIGURE}(?: {_WEIGHT}| de {_WEIGHT})?"
    rf"|{_LEAD}(?P<word>malus|penalite|penalty|bonus) (?:de |of )?(?P<amount>{_AMOUNT})\b"
    rf"|{_LEAD}(?P<points>[0-9])(?:[- ]points?)?(?: de)? (?P<of>malus|penalty|bonus)"
    rf"|(?:a|at) (?P<said>moins|minus|plus) (?P<told>{_AMOUNT})\b(?! (?:m|metres?|pas)\b)"
    r"|(?P<none>(?:a|at) 0|(?<=\()0(?=\))|sans (?:malus|modificateur)))"
)
_NEXT = re.compile(rf"[»\"”)]? ?(?:[,:] ?|- (?=[a-z]))?(?P<open>[(\[] ?)?{_MODIFIER}(?(open)(?: ?[)\]])?)")
_LATER = re.compile(rf"(?:(?<= )(?=(?:a|at|avec|with|{_WEIGHT}) )|\(){_MODIFIER}")
_EARLIER = re.compile(
    rf"(?:\b(?:jets?|tests?) \(?|\ban? (?=[+-])|(?:^|[.,] )(?=at? )){_MODIFIER}[),]? (?:de |d'|roll )?$"
)
_CONDITION = re.compile(
    r",? ?(?:si |s'il|if |when |unless |lorsqu|quand |par |per "
    rf"|(?:pour|for) (?:ceux|those|anyone|{articles.THE_PLURAL}\w+[^\Ws]s\b))"  # it says for whom
)
_OTHER_CLAUSE = re.compile(
    r"\b(?:ou|or|sinon|otherwise|puis|then|et|and|si|if|jets?|tests?|rolls?|echec|rate\w*|fail\w*|sous peine"
    r"|attaque\w*|attack\w*|subi\w*|donne\w*|giv\w+|grant\w*)\b|[0-9+]"
)


class Modifier(NamedTuple):
    value: int
    end: int


def is_asked(text: Folded, start: int) -> bool:
    """Whether a noun or a verb that asks for a roll comes just before."""
    return _ASKED.search(text.before(start)) is not None


def is_opposed(text: Folded, start: int, end: int) -> bool:
    """Whether the roll there is called so, as in “jet opposé de X”, “X en opposition” or “opposed X roll”."""
    around = text.before(start) + text.text[start:end]
    return bool(
        _OPPOSED.search(around, max(0, len(around) - (end - start) - 20))
        or _OPPOSED_AFTER.match(text.text, end)
    )


def other_side(text: Folded, end: int) -> list[int]:
    """Returns where the Y of “X against the guard’s Y” may start."""
    against = _AGAINST.match(text.text, end)
    words = _OPENING_WORD.finditer(text.rest_of_sentence(against.end())) if against else ()
    return [against.end() + word.start() for word in islice(words, 4) if against]


def is_named_roll(text: Folded, start: int, end: int) -> bool:
    """Whether the words there are the X of “jet de X” or “X roll”, which leave no doubt."""
    return bool(_NOUN_BEFORE.search(text.before(start)) or ROLL_NOUN.match(text.text, end))


def past_noun(text: Folded, end: int) -> int:
    """Returns the place after the word “roll” or “check” that follows, or `end` if none does."""
    noun = ROLL_NOUN.match(text.text, end)
    return noun.end() if noun else end


def modifier_next(text: Folded, end: int) -> Modifier | None:
    """Returns the modifier that follows at once, unless it holds only in some cases."""
    match = _NEXT.match(text.text, end)
    if match is None:
        return None
    stands_apart = match["open"] or "," in match[0]
    if match[0][-1] not in ")]" and stands_apart and _CONDITION.match(text.text, match.end()):
        return None
    # In "AGL+PER - 2 guards come", the dash is punctuation.
    spaced_dash = re.fullmatch(r" - [0-9]+", match[0])
    if spaced_dash and re.match(
        r" (?!(?:pour|to|for|ou|or|et|and|afin)\b)[a-z]", text.text[match.end() :][:9]
    ):
        return None
    return Modifier(_value(match), match.end())


def modifier_nearby(text: Folded, start: int, end: int) -> int | None:
    """Returns a modifier that stands just before the roll, or further on in its clause."""
    if earlier := _EARLIER.search(text.before(start)):
        return _value(earlier)
    rest = text.rest_of_sentence(end)
    later = _LATER.search(rest)
    if later and not _OTHER_CLAUSE.search(rest[: later.start()]) and not _CONDITION.match(rest, later.end()):
        return _value(later)
    return None


def _value(match: re.Match[str]) -> int:
    if match["none"]:
        return 0
    if match["sign"]:
        return int(match["sign"] + match["size"])
    amount = match["amount"] or match["points"] or match["told"]
    size = _SMALL.get(amount) or int(amount)
    return size if (match["word"] or match["of"] or match["said"]) in ("bonus", "plus") else -size
