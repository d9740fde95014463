"""The roster's names in prose: whole or shortened, singular or plural, and never an ordinary word."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from gmscreen.campaign.model import Character
from gmscreen.scenario import counts
from gmscreen.scenario.folding import Folded, folded
from gmscreen.scenario.links import Link, Mention

_WORD = re.compile(r"[^\W_]+")
_GAP = re.compile(r"[ '-]{1,2}|[,.] ")
_PLURALS = (
    ("eaux", "eau"),
    ("aux", "al"),
    ("men", "man"),
    ("ves", "f"),
    ("ies", "y"),
    ("ie", "y"),
    ("eux", "eu"),
)
_ARTICLES = {"le", "la", "les", "l", "the"}
_TITLES = set(
    _WORD.findall(
        """capitaine captain sergent sergeant lieutenant caporal corporal commandant commander general chef
        chief dame lady lord sire sir messire seigneur maitre master maitresse mistress madame monsieur pere
        father mere mother frere brother soeur sister oncle uncle tante aunt roi king reine queen prince
        princesse princess baron baronne comte comtesse count duc duke docteur doctor professeur professor
        pretre priest pretresse priestess saint veuve widow archiviste archivist vieux vieil vieille old jeune
        young grand grande great big gros grosse petit petite little black red white grey night mad dark high"""
    )
)
# Names that are also everyday words: only the capital tells them apart.
_EVERYDAY = set(
    _WORD.findall("pierre rose claire ombre cendre ange aube will mark hope grace shadow shade ash dawn")
)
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
_COMPARED = re.compile(r"\b(?:comme|tel|telle|like|as) (?:une?|des|an?|the) $")
_SUBJECT = re.compile(r"\b(?:il|elle|on|qui|tu|he|she|it|who|that|which|nobody|one|[a-z]+ly) $")
_OBJECT = re.compile(r" (?:the|a|an|his|her|its|their|this|it|them)\b")
_PLURAL_DETERMINER = re.compile(r"\b(?:les|des|ses|ces|aux|leurs|the|his|her|their|these|those|some) $")


class _Name(NamedTuple):
    words: tuple[str, ...]
    character: str
    kind: str
    short: bool


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """The same for a singular and its plural."""
    for ending, stem in _PLURALS:
        if word.endswith(ending) and len(word) > len(ending) + 1:
            return word.removesuffix(ending) + stem
    return re.sub(r"(?<=ss|ch|sh)es?$|(?<=\w\w[^s])s$", "", word)


@lru_cache(maxsize=20_000)
def _forms(name: str, kind: str) -> list[tuple[tuple[str, ...], bool]]:
    """The words of each way to write the name, and whether that way is a short one."""
    name = re.sub(r"\s*\(.*\)$", "", name) or name
    whole = [_WORD.findall(folded(each)) for each in (name, name.replace("-", " "))]
    whole += [words[1:] for words in whole if len(words) > 1 and words[0] in _ARTICLES]
    if kind == "template" and (gang := _GANG.fullmatch(folded(name))):
        whole.append(_WORD.findall(gang[1] or gang[2] or gang[3]))
    forms = [(tuple(words), False) for words in whole if words]
    parts = [part for part in re.split(r"[\s,]+", name) if part and folded(part) not in _TITLES | _ARTICLES]
    proper = [part for part in parts if part[0].isupper() and len(part) > 2]
    if kind != "template" and " " in name and proper and proper[-1] == parts[-1]:
        for part in proper if len(parts) == 2 else proper[:1]:
            forms += [(tuple(_WORD.findall(folded(each))), True) for each in (part, part.replace("-", " "))]
    return list(dict.fromkeys(form for form in forms if form[0]))


def clues(character: Character) -> set[str]:
    """A text that names the character holds one of these, once folded. They rule most texts out at little cost."""
    stems = (max(map(_stem, words), key=len) for words, _short in _forms(character.name, character.kind))
    return {stem[: max(2, len(stem) - 2)] for stem in stems}


class Names:
    def __init__(self, roster: Iterable[tuple[str, str, str]]) -> None:
        """Takes the id, the name and the kind of each character."""
        bearers: dict[tuple[str, ...], list[_Name]] = {}
        for who, written, kind in roster:
            for words, short in _forms(written, kind):
                stems = tuple(map(_stem, words))
                bearers.setdefault(stems, []).append(_Name(words, who, kind, short))
        self._names: dict[tuple[str, ...], list[_Name]] = {}
        self._lengths: dict[str, set[int]] = {}
        for stems, names in bearers.items():
            whole = [name for name in names if not name.short]
            # A short name that two people share names neither.
            if whole or len(names) == 1:
                self._names[stems] = whole or names
                self._lengths.setdefault(stems[0], set()).add(len(stems))

    def find(self, text: Folded) -> Iterator[Link]:
        words = list(_WORD.finditer(text.text))
        stems = [_stem(word[0]) for word in words]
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
                    yield link
                    break


def _mention(text: Folded, name: _Name, spelt: tuple[str, ...], start: int, end: int) -> Link | None:
    bare = Link(start, end, Mention(name.character))
    if name.kind != "template":
        return bare if spelt == name.words and _is_person(text, name, start) else None
    if _COMPARED.search(text.before(start)) and not text.is_capital(start):
        return None
    plural = any(word.endswith(("s", "x", "men")) for word in spelt)
    invariable = spelt == name.words
    count = counts.around(text, start, end, plural) or (
        counts.around(text, start, end, False) if plural and invariable else None
    )
    if count:
        return Link(count.start, count.end, Mention(name.character, count.value, count.more))
    if len(spelt) > 1 or text.is_term(start):
        return bare
    before = text.before(start)
    if plural:  # or a verb: "the dog guards the door"
        is_verb = _SUBJECT.search(before) or _OBJECT.match(text.text, end)
        return bare if _PLURAL_DETERMINER.search(before) or not is_verb else None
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
    return (
        name.kind == "npc"
        and re.search(r"\b(?:le|la|du|au|the|une?|an?) $|\bl'$", text.before(start)) is not None
    )
