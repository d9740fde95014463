"""The clauses of a paragraph, and the round that one of them names."""

import re

from gmscreen.language import number_words, sentences
from gmscreen.language.folding import fold_prose

_ORDINALS = {
    word: number
    for words in (
        "premier deuxieme troisieme quatrieme cinquieme sixieme septieme huitieme neuvieme dixieme",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
    )
    for number, word in enumerate(words.split(), 1)
}
_CARDINALS = number_words.between(2, 10)
_ROUND = r"(?:tour|round|turn)"
# “Au 3e tour”, “the third round”, “round 3”. “Pendant 3 tours” is a duration.
_NAMED = re.compile(
    rf"\b(?:(?P<before>[1-9][0-9]?)(?:er|e|eme|ieme|st|nd|rd|th)|(?P<ordinal>{'|'.join(_ORDINALS)})) {_ROUND}\b"
    rf"|(?:^|\b(?:au|du|le|on|in|at|of|from) ){_ROUND} (?P<after>[1-9][0-9]?|{'|'.join(_CARDINALS)})\b"
)
_DELAY = re.compile(rf"\b(?:en|dans|apres|au bout de|in|after|within) [0-9][0-9d+]* {_ROUND}s\b")


def clauses(text: str) -> list[str]:
    """Its sentences, cut again at each semicolon."""
    parts = (part for line in text.splitlines() for each in sentences.split(line) for part in each.split(";"))
    return [words for part in parts if (words := " ".join(part.split()))]


def clause_at(text: str, place: int) -> str:
    """The one that holds that place."""
    found = clauses(text)
    begun = len(clauses(text[: place + 1]))
    return found[min(max(begun, 1), len(found)) - 1] if found else ""


def named_in(clause: str) -> int | None:
    if (found := _NAMED.search(fold_prose(clause))) is None:
        return None
    number = found["before"] or found["ordinal"] or found["after"]
    return _ORDINALS.get(number) or _CARDINALS.get(number) or int(number)


def is_later(clause: str) -> bool:
    """Whether it names a round after the first, or a delay in rounds."""
    return (named_in(clause) or 1) > 1 or _DELAY.search(fold_prose(clause)) is not None
