"""Loot and experience, as a scenario writes them."""

import re
from collections.abc import Iterator

from gmscreen import cells, limits
from gmscreen.language import articles, number_words
from gmscreen.language.folding import Folded, fold_prose
from gmscreen.notation.links import Award, Link, Loot

MOST_WORDS_IN_A_THING = 8  # more make a sentence
# These are for folded text.
_SPOILS = r"butin|tresors?|recompenses?|loot|treasures?|rewards?"
_HIDING_PLACE = r"(?:dans|in) (?:[\w'-]+ ){1,3}(?:poches?|coffres?|coffret|bourse|besace|sac|pockets?|chest|purse|pouch|bag)\b"
_LABEL = re.compile(
    rf"(?:^|(?<=[.!?] ))(?P<label>{_SPOILS}|{_HIDING_PLACE})(?: d[e'u][^:.]{{1,40}}?)? ?: ?(?=\S)"
    rf"|^(?P<run_in>{_SPOILS})\. (?=\S)"
)
_HEADING = re.compile(
    rf"{articles.THE}?(?:\w+ (?:et|and|&) )?(?:{_SPOILS})(?: (?:et|and|&) \w+)? ?:?|{_HIDING_PLACE} ?:"
)
_REMARK = re.compile(r" [(\[{]| ?[:;.—–]| (?:in|dans) ")
_WHERE = re.compile(r" (?:in|dans) [^()]+$")
_ITS_DICE = re.compile(r" \(([0-9]?[dD][0-9]+[BMHL]?(?:[-+−][0-9]+)?)(?: \w+){0,2}\)")  # of a weapon
_ITS_ASIDE = re.compile(r" \([^()0-9]+\)")  # the players never read it
_XP = re.compile(
    r"(?<![\w+-])([0-9]{1,3}) ?(?:xp|px|points? d'experience|(?:experience|advancement) points?)\b"
)
_XP_LABEL = re.compile(r"\b(?:xp|px) ?: ?([1-9][0-9]{0,2})(?![\w/]| ?(?:xp|px|points?)\b)")
_CARRIES = re.compile(
    r".{0,60}?\b(?:carr(?:y|ies)|ha(?:s|ve)|wears?|keeps?|holds?|finds?|porte(?:nt)?|a sur (?:lui|elle)|ont sur eux"
    r"|possede(?:nt)?|trouve(?:nt)?|garde(?:nt)?)(?: (?:sur (?:lui|elle|eux)|on (?:him|her|them)))? "
    rf"(?=(?:{'|'.join((*articles.SINGULAR, *articles.INDEFINITE_PLURAL))}|[0-9]\w*|{number_words.SEVERAL_PATTERN}) )"
)
_EACH = re.compile(r" (?:each|apiece|chacune?)\b")
_AND = re.compile(r",? (?:(?:et|and|&|ainsi que|plus) |ainsi qu['’])(?![^()]*\)|[^\[\]]*\])")
# A proper name, then what it is: “The Sting, a bronze dagger”.
_NAMED_THING = re.compile(
    rf"(?i:{articles.THE})(?P<name>[A-ZÀ-Ý][^,;:()]+), (?:{'|'.join(articles.INDEFINITE_SINGULAR)}) "
    r"(?P<what>(?:(?! (?:et|and) )[^,;:()])+?)(?P<remark> \([^()]*\))?"
)


def find(text: Folded) -> Iterator[Link]:
    for found in _LABEL.finditer(text.text):
        following = text.text[found.end() : found.end() + cells.LONGEST_LIST // 2]
        sentence = re.split(r"[.!?](?: |$)", following)[0]
        listed_things = loot(text.written(found.end(), found.end() + len(sentence))) if sentence else []
        if things := [each for each in listed_things if not _XP.search(fold_prose(each))]:
            # In “4 XP each, the crown”, there is one crown.
            is_shared_out = is_for_each(re.sub(rf"{_XP.pattern}{_EACH.pattern}", "", sentence))
            yield Link(
                *found.span("label" if found["label"] else "run_in"), Loot(", ".join(things), is_shared_out)
            )
    awards = (*_XP.finditer(text.text), *_XP_LABEL.finditer(text.text))
    yield from (Link(*found.span(), Award(int(found[1]))) for found in awards)


def heads_a_list(text: str) -> bool:
    """Whether it is a heading such as “Rewards”, “Butin et expérience” or “In the chest:”."""
    return _HEADING.fullmatch(fold_prose(text[:80]).strip()) is not None


def listed(item: str) -> Link | None:
    """Links an item of a list of rewards, up to what is said of it."""
    start = len(item) - len(item.lstrip("-–• \t"))  # a bullet that was typed
    thing = _REMARK.split(item[start:])[0].rstrip()
    if not thing or len(thing.split()) > MOST_WORDS_IN_A_THING or _XP.search(fold_prose(item)):
        return None
    end, things = start + len(thing), ", ".join(loot(thing))
    if dice := _ITS_DICE.match(item, end):
        things += f" ({dice[1]})"
    elif (aside := _ITS_ASIDE.match(item, end)) and not things[:1].isdigit():  # or coins would not add up
        things += aside[0] if len(things + aside[0]) <= limits.NAME_LENGTH else ""
    return Link(start, end, Loot(things, is_for_each(thing)))


def told(text: str) -> Link | None:
    """Links the things of a sentence such as “The chest holds a key and forty drachmas”, under a heading of rewards."""
    words = Folded(text)
    if not (carries := _CARRIES.match(words.text)):
        return None
    start, end = words.span(carries.end(), carries.end() + len(words.rest_of_sentence(carries.end())))
    things = loot(text[start:end])
    is_a_list = all(
        len(each.split()) <= MOST_WORDS_IN_A_THING and not _XP.search(fold_prose(each)) for each in things
    )
    return Link(start, end, Loot(", ".join(things), is_for_each(text[start:end]))) if is_a_list else None


def loot(text: str) -> list[str]:
    """“Kallias carries a key and forty drachmas” gives a key and 40 drachmas."""
    words = Folded(text)
    if carries := _CARRIES.match(words.text):
        text = text[words.span(*carries.span())[1] :]
    if named := _NAMED_THING.fullmatch(text):
        return [f"{named['what']} ({named['name']}){named['remark'] or ''}"]
    found = []
    for item in cells.items(_AND.sub(", ", _EACH.sub("", text))):
        item = re.sub(rf"^(?:{articles.THE}|et |and )", "", cells.without_article(item))
        first, _space, rest = item.partition(" ")
        count = number_words.SEVERAL.get(first.lower())
        item = f"{count} {rest}" if count and rest else item
        # Or “7 coins in the nest” would not add up with other coins.
        found.append(_WHERE.sub("", item) if item[:1].isdigit() else item)
    return found


def is_for_each(text: str) -> bool:
    return _EACH.search(" " + fold_prose(text)) is not None
