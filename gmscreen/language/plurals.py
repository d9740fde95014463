"""Plurals in French and English: made, undone and compared by one table of endings."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmscreen.i18n import _, language
from gmscreen.language import articles, number_words
from gmscreen.language.folding import fold_prose


class _Ending(NamedTuple):
    """The patterns are for the letters before the ending, in lower case.

    A plural may have two singulars: “enemies” drops three letters, and “zombies” one. It is undone
    only after `sure_after`, or after `likely_after` if its language is the current one.
    """

    language: str
    singular: str
    plural: str
    after: str
    sure_after: str
    likely_after: str = ""


_F_TO_V = "[eo]l|[ch]al|[wch]ar|hie"
# The first that fits applies. Any other word takes an s.
_ENDINGS = (
    _Ending("fr", "au", "aux", r"\w", r"\w[ey]"),
    _Ending("fr", "al", "aux", r"\w(?<!chac)", r"\w\w"),
    _Ending("fr", "eu", "eux", r"\w", "^f|^di"),
    _Ending("en", "an", "en", "(?<!hu)(?<!sha)(?<!ro)m", r"^m|\w\wm"),
    _Ending("en", "", "es", "[sxz]|ch|sh", "tch|sh|[no]x", "ss|ch"),
    _Ending("en", "y", "ies", "[^aeiou]", "ar|em", r"\wp"),
    _Ending("en", "f", "ves", _F_TO_V, _F_TO_V),
)
_PLURAL_MARK = re.compile(r"(?<=\w\w[^s])s$|(?<=\weu)x$")
_FRENCH_PLURAL = re.compile(r"[sxz]$")
_ENGLISH_PLURAL = re.compile(r"(?:[^sui]s|men)$")
_SINGULAR_IN_S = re.compile(
    r"(?:ss|[oa]is|(?<![nbrdlt])us|erus|souris|gris|commis|brebis|marquis|gros|ours|cyclops|[^r]os)$"
)
# What follows one of these does not agree: “hommes de main”, “men at arms”.
_COMPLEMENT = re.compile(r"(?i)[ -](?:(?:de|du|des|à|au|aux|en|sans|of|at|in|with)\b|a |d['’])")
# Both agree in “rats-garous”. A first part in a vowel is most often a verb or a prefix: “coupe-jarrets”, “demi-orcs”.
_TWO_NOUNS = re.compile(r"(?i)(\w+[cdflmnprt]|homme|femme)(?<!non)-(\w+)")
_ARTICLE = re.compile(rf"(?i){articles.pattern(*articles.ALL)}")
_GANG = re.compile(
    r"(?i)(?:(?:bande|groupe|meute|horde|troupe|nuée) (?:de |d['’])|(?:band|gang|horde|pack|mob|swarm) of )(.+)"
    r"|(.+) (?:band|gang|horde|pack|mob|swarm)"
)
_LEADING_THE = re.compile(rf"(?i){articles.THE}(?<=\s)(?=\S)")


def several(count: int, name: str) -> str:
    """Returns “six guards”."""
    return f"{number_words.spelt(count)} {plural(name)}"


def all_of(name: str) -> str:
    """Returns “the pirates”, for a horde."""
    return _("the {plural}").format(plural=plural(name))


def common(name: str) -> str:
    """Returns the name without the capital that it has only as a label.

    “Bronze Bride” keeps both, and “Cretan archer” one that may be a people's.
    """
    head, tail = _head_and_tail(name)
    is_label = head[1:].islower() and not re.match(r"\w+[^m]an ", head)
    return head.lower() + tail if is_label else name


def plural(name: str) -> str:
    """Returns the plural in the current language, without an article. That of a gang is its members."""
    if article := _ARTICLE.match(name):
        name = name[article.end() :]
    if gang := _GANG.fullmatch(name):
        name = gang[1] or gang[2]
    label, bracket, note = name.partition(" (")
    head, tail = _head_and_tail(label if article else common(label))
    words = head.split()
    agreeing = len(words) if is_plural(label) else 0 if language() == "fr" else len(words) - 1
    # “Villageois Nata Urdu”: a noun that does not change leaves the proper name after it alone.
    is_proper = language() == "fr" and all(word[0].isupper() for word in words[1:])
    if is_proper and words and _FRENCH_PLURAL.search(words[0]):
        agreeing = len(words)
    changed = (
        _plural_word(word) if word[-1].islower() and word not in ("et", "ou") else word
        for word in words[agreeing:]
    )
    return " ".join((*words[:agreeing], *changed)) + tail + bracket + note


def is_plural(name: str) -> bool:
    """Whether a name is written in the plural of the current language, as “Nomades Karvoona” is."""
    if language() != "fr":
        return has_english_plural(name)
    noun, *others = _head_and_tail(name.partition(" (")[0])[0].split() or [""]
    # “Bubalus zombie” is one, or its adjective would agree.
    agrees = not others or others[0][0].isupper() or _FRENCH_PLURAL.search(others[0])
    return bool(agrees) and _singular_word(noun) != noun


def singular(name: str) -> str:
    """Undoes a plural in either language: “Les rats des reliures” gives “Rat des reliures”."""
    name = " ".join(name.split())
    if article := _LEADING_THE.match(name):
        name = name[article.end()].upper() + name[article.end() + 1 :]
    head, tail = _head_and_tail(name)
    return re.sub(r"[^\s-]+", lambda word: _singular_word(word[0]), head) + tail


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Returns a key that is the same for a folded word and for its plural, in either language."""
    for ending in _ENDINGS:
        if root := _root(word, ending.plural, ending.sure_after):
            return root + ending.singular
    word = _PLURAL_MARK.sub("", word)
    # Two singulars that share a plural share a key: “lich” and “liche”, “harpy” and “harpie”.
    return re.sub(r"(?<=\w\w)ie$", "y", re.sub(r"(?<=ss|ch|sh)e$", "", word))


def may_be_plural(word: str) -> bool:
    """Whether a folded word ends as a plural does in either language."""
    return word.endswith(("s", "x", "men"))


def is_english_plural(word: str) -> bool:
    return _ENGLISH_PLURAL.search(word) is not None


def has_english_plural(name: str) -> bool:
    """Whether the noun of “twins of Argos” or “grey sisters” is a plural."""
    noun = fold_prose(_head_and_tail(name)[0]).rpartition(" ")[2]
    return is_english_plural(noun) and not _SINGULAR_IN_S.search(noun)


def _head_and_tail(name: str) -> tuple[str, str]:
    complement = _COMPLEMENT.search(name)
    return (name[: complement.start()], name[complement.start() :]) if complement else (name, "")


def _root(word: str, ending: str, after: str) -> str:
    """The word without that ending, or nothing if it does not end so after that pattern."""
    root = word.removesuffix(ending)
    return root if after and word.endswith(ending) and re.search(f"(?:{after})$", root[-5:].lower()) else ""


def _plural_word(word: str) -> str:
    if language() == "fr" and (nouns := _TWO_NOUNS.fullmatch(word)):
        return "-".join(map(_plural_word, nouns.groups()))
    if (_FRENCH_PLURAL if language() == "fr" else _ENGLISH_PLURAL).search(word):
        return word
    for ending in _ENDINGS:
        if ending.language == language() and (root := _root(word, ending.singular, ending.after)):
            return root + ending.plural
    return word + "s"


def _singular_word(word: str) -> str:
    if _SINGULAR_IN_S.search(fold_prose(word)):
        return word
    for ending in _ENDINGS:
        root = _root(word, ending.plural, ending.sure_after)
        if not root and ending.language == language():
            root = _root(word, ending.plural, ending.likely_after)
        if root:
            return root + ending.singular
    return word.removesuffix("s") if len(word) > 2 else word
