"""The roster's names in prose: whole or shortened, singular or plural, and never an ordinary word."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gmscreen.language import articles, plurals
from gmscreen.language.folding import Folded, fold_prose
from gmscreen.notation import counts
from gmscreen.notation.links import Link, Mention

_WORD = re.compile(r"[^\W_]+")
_GAP = re.compile(r"(?: ?[»”\"])?[ '-]{1,2}|[,.] ")
_ARTICLES = {article.rstrip("'") for article in articles.DEFINITE}
_TITLES = set(
    _WORD.findall(
        """capitaine captain sergent sergeant lieutenant caporal corporal commandant commander general chef
        chief dame lady lord sire sir messire seigneur maitre master maitresse mistress madame monsieur pere
        father mere mother frere brother soeur sister oncle uncle tante aunt roi king reine queen prince
        princesse princess baron baronne comte comtesse count duc duke docteur doctor professeur professor
        pretre priest pretresse priestess saint veuve widow archiviste archivist vieux vieil vieille old jeune
        granny grandma grandpa auntie mamie papi pepe meme
        young grand grande great big gros grosse petit petite little black red white grey night mad dark high"""
    )
)
# Names that are also everyday words: only the capital tells them apart.
_EVERYDAY = set(
    _WORD.findall("pierre rose claire ombre cendre ange aube will mark hope grace shadow shade ash dawn")
)
_WITH_AN_EPITHET = re.compile(rf"([^\W\d]{{3,}}) {articles.THE_SINGULAR}")  # "Damon the tax-farmer"
_SOMEONES = re.compile(r"(.+) (?:de |d['’]|of )[A-ZÀ-Ý].*")  # "Hommes de main d'Orvak"
_GANG = re.compile(
    r"(?:bande|groupe|meute|horde|troupe|nuee) (?:de |d')(.+)|(?:\w+ of )(\w+s)|(.+) (?:gang|pack|mob|swarm)"
)
# "Garde" and "guard" are the commonest names of all, and the commonest idioms.
_IDIOM = re.compile(
    r"\b(?:(?:mont|baiss|relev|assur|pren|doubl)\w+ (?:la|sa|leur) garde|sur (?:ses|leurs|vos|tes|nos|mes) gardes"
    r"|(?:il|elle|on|qui|ne|je|tu|et) (?:le|la|les) gardes?|(?:sa|jusqu'a la) garde|la garde (?:de|du|d'une?)\b"
    r"|(?:his|her|their) guard\b|guard (?:room|post|tower|house|duty|rail|dog)s?"
    r"|(?:salle|corps|tour|poste) des? gardes?)"
)
_COMPARED = re.compile(rf"\b(?:comme|tel|telle|like|as) {articles.pattern(*articles.INDEFINITE, 'the')}$")
_AFTER_AN_ARTICLE = re.compile(rf"\b{articles.pattern(*articles.SINGULAR, 'du', 'au')}$")
_SUBJECT = re.compile(r"\b(?:il|elle|on|qui|tu|he|she|it|who|that|which|nobody|one|[a-z]+ly) $")
_OBJECT = re.compile(r" (?:the|a|an|his|her|its|their|this|it|them)\b")
_ENGLISH = re.compile(r"\b(?:the|and|with|of|are|is|in)\b")
_OF = {"de", "du", "des", "d", "of", "in", "a", "au", "aux", "en"}
_OTHERS = re.compile(r" (?:d'|(?:de|du|des|of) )")  # "rats de cave" are no "rats des reliures"
_ANYONE = {"homme", "femme", "man", "woman", "bande", "groupe", "meute", "horde", "troupe", "nuee"}


class _Name(NamedTuple):
    words: tuple[str, ...]
    character: str
    kind: str
    short: bool
    noun_in: str = ""  # the language in which this one word of a template's name is its noun; empty for both


@lru_cache(maxsize=20_000)
def _forms(name: str, kind: str) -> list[tuple[tuple[str, ...], bool]]:
    """The words of each way to write the name, and whether that way is a short one."""
    name = re.sub(r"\s*\(.*\)$", "", name) or name
    # Both halves of "maître-archer" take the plural.
    spellings = (name, name.replace("-", "s-") if kind == "template" else name, name.replace("-", " "))
    whole = [_WORD.findall(fold_prose(each)) for each in spellings]
    whole += [words[1:] for words in whole if len(words) > 1 and words[0] in _ARTICLES]
    if kind == "template" and (gang := _GANG.fullmatch(fold_prose(name))):
        whole.append(_WORD.findall(gang[1] or gang[2] or gang[3]))
    forms = [(tuple(words), False) for words in whole if words]
    parts = [
        part for part in re.split(r"[\s,]+", name) if part and fold_prose(part) not in _TITLES | _ARTICLES
    ]
    proper = [part for part in parts if part[0].isupper() and len(part) > 2]
    if kind != "template" and " " in name and proper and proper[-1] == parts[-1]:
        for part in proper if len(parts) == 2 else proper[:1]:
            forms += [
                (tuple(_WORD.findall(fold_prose(each))), True) for each in (part, part.replace("-", " "))
            ]
    if kind != "template" and (titled := _WITH_AN_EPITHET.match(name)):
        forms.append((tuple(_WORD.findall(fold_prose(titled[1]))), True))
    if kind == "template" and len(words := whole[0]) > 1 and words[0] not in _ARTICLES:
        # "Two archers" are the "Cretan archers". Which word is the noun depends on the language.
        nouns = (words[0], whole[1][0], *(() if _OF.intersection(words) else words[-1:]))
        forms += [((noun,), True) for noun in nouns if plurals.stem(noun) not in _TITLES | _ANYONE]
        if (owned := _SOMEONES.fullmatch(name)) and " " in owned[1]:
            forms.append((tuple(_WORD.findall(fold_prose(owned[1]))), True))
    return list(dict.fromkeys(form for form in forms if form[0]))


@lru_cache(maxsize=20_000)
def key(name: str) -> tuple[str, ...]:
    """Returns a key that is the same for a name in the singular and in the plural."""
    return tuple(plurals.stem(word) for word in _WORD.findall(fold_prose(plurals.singular(name))))


def clues(name: str, kind: str) -> set[str]:
    """Returns fragments of which any folded text that names the character holds one. They rule most texts out cheaply."""
    stems = (max(map(plurals.stem, words), key=len) for words, _short in _forms(name, kind))
    return {stem[: max(2, len(stem) - 2)] for stem in stems}


def after_title(name: str) -> str:
    """Returns “Vorn” for “Captain Vorn”, and nothing for a name of any other shape."""
    title, _space, rest = name.partition(" ")
    return rest if fold_prose(title) in _TITLES and rest[:1].isupper() and " " not in rest else ""


def _noun_in(name: str, words: tuple[str, ...]) -> str:
    whole = _WORD.findall(fold_prose(name))
    return "" if _OF.intersection(whole) else "en" if whole[-1] == words[0] else "fr"


class Names:
    def __init__(self, roster: Iterable[tuple[str, str, str]]) -> None:
        """Takes the id, the name and the kind of each character."""
        bearers: dict[tuple[str, ...], list[_Name]] = {}
        for who, written, kind in roster:
            for words, short in _forms(written, kind):
                stems = tuple(map(plurals.stem, words))
                noun_in = _noun_in(written, words) if short and kind == "template" else ""
                bearers.setdefault(stems, []).append(_Name(words, who, kind, short, noun_in))
        self._names: dict[tuple[str, ...], list[_Name]] = {}
        self._lengths: dict[str, set[int]] = {}
        for stems, names in bearers.items():
            whole = [name for name in names if not name.short]
            # A short name that two people share names neither.
            if whole or len(names) == 1:
                self._names[stems] = whole or names
                self._lengths.setdefault(stems[0], set()).add(len(stems))

    def find(self, text: Folded) -> Iterator[Link]:
        found = list(self._find(text))
        for place, (link, kind) in enumerate(found):
            people = (
                each for each, its_kind in found[max(0, place - 1) : place + 2] if its_kind != "template"
            )
            if kind != "template" or not any(_describes(text, link, person) for person in people):
                yield link

    def _find(self, text: Folded) -> Iterator[tuple[Link, str]]:
        stems = list(map(plurals.stem, _WORD.findall(text.text))) if self._lengths else []
        if self._lengths.keys().isdisjoint(stems):
            return
        words = list(_WORD.finditer(text.text))
        idioms = {place for idiom in _IDIOM.finditer(text.text) for place in range(*idiom.span())}
        for index, first in enumerate(stems):
            for length in sorted(self._lengths.get(first, ()), reverse=True):
                names = self._names.get(tuple(stems[index : index + length]))
                said = words[index : index + length]
                gaps = (text.text[one.end() : other.start()] for one, other in pairwise(said))
                if not names or not all(map(_GAP.fullmatch, gaps)):
                    continue
                if len(said) == 1 and said[0].start() in idioms:
                    continue
                spelt = tuple(word[0] for word in said)
                name = next((name for name in names if name.words == spelt), names[0])
                if link := _mention(text, name, spelt, said[0].start(), said[-1].end()):
                    yield link, name.kind
                    break


def _describes(text: Folded, noun: Link, person: Link) -> bool:
    """As in "the pirate Kallias" and "Vorn, un garde", who are one foe each."""
    if (
        not isinstance(noun.target, Mention)
        or noun.target.count not in (None, 1)
        or plurals.may_be_plural(text.text[noun.start : noun.end])
    ):
        return False
    if noun.end <= person.start:
        return person.start - noun.end == 1
    between = text.text[person.end : min(noun.start, person.end + 12)]
    return (
        noun.start >= person.end
        and re.fullmatch(rf",? {articles.THE_SINGULAR}|, | (?:est|is) ", between) is not None
        and (between != ", " or text.text[noun.end : noun.end + 1] in ",.:")
    )


def _mention(text: Folded, name: _Name, spelt: tuple[str, ...], start: int, end: int) -> Link | None:
    bare = Link(start, end, Mention(name.character))
    if name.kind != "template":
        return bare if spelt == name.words and _is_person(text, name, start) else None
    if _COMPARED.search(text.before(start)) and not text.is_capital(start):
        return None
    plural = any(map(plurals.may_be_plural, spelt))
    invariable = spelt == name.words
    count = counts.around(text, start, end, plural) or (
        counts.around(text, start, end, False) if plural and invariable else None
    )
    if name.short:
        language = "en" if _ENGLISH.search(text.text) else "fr"
        is_sure = plural and (count or len(spelt) > 1)
        if not (is_sure and name.noun_in in ("", language)) or _OTHERS.match(text.text, end):
            return None
    if count:
        return Link(count.start, count.end, Mention(name.character, count.value, count.more))
    if re.search(r"(?:[0-9][,.]|:) $", text.before(start)) and re.match(
        r" [0-9](?:$|[,.;])", text.text[end : end + 3]
    ):
        return None  # a career, in "Defence 1. Pirate 2, Sailor 1"
    if len(spelt) > 1 or text.is_term(start):
        return bare
    before = text.before(start)
    if plural:  # or a verb: "the dog guards the door"
        is_verb = _SUBJECT.search(before) or _OBJECT.match(text.text, end)
        return bare if counts.is_plural_noun(text, start) or not is_verb else None
    if spelt[0] in _EVERYDAY and len(spelt) == 1:
        return None
    alone = text.starts_sentence(start) and re.match(
        r" ?(?:$|[:(,]|[a-z]{3} [0-9])", text.text[end : end + 7]
    )
    return bare if alone or counts.is_determined(text, start) else None


def _is_person(text: Folded, name: _Name, start: int) -> bool:
    if text.is_capital(start) or (len(name.words) > 1 and not name.short):
        return True
    if name.words[0] in _EVERYDAY:
        return False
    if text.original.islower():
        return True
    if name.short:
        return False
    # A creature goes by its noun, as "le minotaure" does. A PC called Morve is not "la morve".
    return name.kind == "npc" and _AFTER_AN_ARTICLE.search(text.before(start)) is not None
