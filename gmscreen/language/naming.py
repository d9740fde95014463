"""Names in sentences: their articles, their number, and the verbs that agree with them."""

import re
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import NamedTuple

from gmscreen.i18n import language
from gmscreen.language import agreement, articles, number_words, plurals, verbs
from gmscreen.language.folding import fold

_ARTICLE = re.compile(rf"(?i){articles.pattern(*articles.ALL)}")
_DEFINITE = re.compile(rf"(?i){articles.THE}")
_COUNT = re.compile(rf"(?i)(?:{number_words.pattern(2, 10)}) ")
_NUMBERED = re.compile(r"(.+) ([0-9]+)")
_CLAUSE_START = re.compile(r"(?:^|[:;,] |\b(?:when|quand) )$")


class Noun(NamedTuple):
    text: str  # as it stands in the middle of a sentence
    is_plural: bool = False


def without_number(name: str) -> str:
    return match[1] if (match := _NUMBERED.fullmatch(name)) else name


def is_numbered(name: str) -> bool:
    return bool(_NUMBERED.fullmatch(name))


def has_article(name: str) -> bool:
    return _ARTICLE.match(name) is not None


def without_article(name: str) -> str:
    return name[article.end() :] if (article := _ARTICLE.match(name)) else name


def within_sentence(name: str) -> str:
    """“The Bronze Bride” and “Le chef” lose their capital; “Le Borgne”, a proper name, keeps it."""
    opening = _ARTICLE.match(name) or _COUNT.match(name)
    if opening and (opening[0] == "The " or name[opening.end() :][:1].islower()):
        return name[0].lower() + name[1:]
    return name


def named(name: str, is_group: bool = False) -> Noun:
    """A name as the order of play has it. A number stays, since it tells the rows apart."""
    stem = without_number(name)
    if _DEFINITE.match(name) and name == f"{stem} 1":  # there is only one Bronze Bride, until a second comes
        name = stem
    if has_article(name) or _COUNT.match(within_sentence(name)):
        return Noun(within_sentence(name), _says_plural(stem))
    if is_group:
        return Noun(plurals.all_of(stem) + name.removeprefix(stem), True)
    return Noun(name)


def one(name: str, gender: str, is_known: bool = False) -> Noun:
    """One of a kind: “a mastiff”, and “the mastiff” once it is known."""
    if has_article(name):
        return named(name)
    words = plurals.common(plurals.singular(name) if plurals.is_plural(name) else name)
    return Noun(((_the(words, gender) if is_known else "") or _a(words, gender)) + words)


def someone(name: str, gender: str) -> Noun:
    """A named NPC. Small letters, as in “Brazen boar”, make the name a description, which takes an article."""
    first, *rest = name.split()
    describes = " ".join(rest).islower() and not any(_DEFINITE.match(f"{word} ") for word in rest)
    # Masculine is what a sheet says until the GM says otherwise, and “Bête” may well not be.
    is_doubtful = language() == "fr" and gender != "feminine" and first.endswith("e")
    if not describes or is_doubtful or named(name) != Noun(name) or plurals.may_be_plural(fold(first)):
        return named(name)
    return Noun(_the(name, gender) + name)


def spans(template: str, values: Mapping[str, str | Noun]) -> Iterator[tuple[str, str]]:
    """A translated sentence in pieces, each with the name of the value that it shows, if any."""
    follows_plural, is_first = False, True
    for literal, name, _format, _conversion in Formatter().parse(template):
        value = values[name] if name else ""
        if follows_plural:
            literal = verbs.in_plural(literal)
        text, follows_plural = value if isinstance(value, str) else value.text, False
        if isinstance(value, Noun):
            opens = is_first and not literal
            follows_plural = value.is_plural and _CLAUSE_START.search(literal) is not None
            literal, text = agreement.contracted(literal, text)
            if opens and (has_article(text) or _COUNT.match(text)):
                text = text[0].upper() + text[1:]
        yield literal, ""
        if name:
            yield text, name
        is_first = False


def say(template: str, **values: str | Noun) -> str:
    """Like `str.format`, for a translated sentence whose subject is written in the singular."""
    return "".join(text for text, _name in spans(template, values))


def _the(words: str, gender: str) -> str:
    """Empty before a French h: spelling does not tell “l’hoplite” from “la harpie”."""
    first = fold(words)[:1]
    if language() != "fr":
        return "the "
    return "" if first == "h" else "l’" if first in "aeiou" else "la " if gender == "feminine" else "le "


def _a(words: str, gender: str) -> str:
    if language() == "fr":
        return "une " if gender == "feminine" else "un "
    return "an " if re.match("[aio]|e(?!u)|u(?!ni)", fold(words)) else "a "


def _says_plural(name: str) -> bool:
    """By its article or its count. English has only the noun to go by."""
    first, _space, rest = name.lower().partition(" ")
    if first == "the":
        return plurals.has_english_plural(rest)
    return first in articles.PLURAL or _COUNT.match(name) is not None
