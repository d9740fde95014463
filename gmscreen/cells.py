"""Reading the cells of a spreadsheet as people fill them in."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Generic, Protocol, TypeVar

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.i18n import _, shown
from gmscreen.language import articles, plurals
from gmscreen.language.folding import fold, plain_dashes
from gmscreen.text import clean_name, figure
from gmscreen.values import Bilingual, Name, spellings

YES, NO = Bilingual("yes", "oui"), Bilingual("no", "non")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ufffe\uffff]")
_NOTHING = {"", "aucun", "aucune", "none", "rien", "sans", "neant", "na", "non", "no", "null", "0"}
_TRUE = {"yes", "y", "oui", "o", "x", "true", "vrai", "1", "1.0", "1,0", "✓", "✔", "★", "*"}
_FALSE = {"no", "n", "non", "false", "faux", "0", "0.0", "0,0", "-"}
_NUMBER = re.compile(r"'?([+-]?)\s*([0-9]{1,9}(?:[.,][0-9]{0,20})?(?:e[+-]?0?[0-9])?)(?: ?\([+-]?[0-9]+\))?")
_DIE = r"[0-9]*d[0-9]+(?:bb|[bhml])?"
_SUM = rf"(?:{_DIE}|[0-9]+)(?:\s*[-+]\s*(?:{_DIE}|[0-9]+))*"
DICE = rf"(?:\({_SUM}\)\s*[x×*]\s*[0-9]+|{_SUM}(?:\s*[x×*]\s*[0-9]+)?)"
# A plus sign joins two items unless it belongs to a formula or a level.
_SEPARATOR = re.compile(
    r"(?:[,;\n|]|\+(?=\s*[^\W\d])(?!\s*d[0-9]))(?![^()]*\)|[^\[\]]*\]|[^{}]*\})", re.IGNORECASE
)
_ARTICLE = re.compile(articles.pattern(*articles.INDEFINITE, "sa", "son", "ses", "his", "her"), re.IGNORECASE)
# Figures that a comma has parted from their name, as in “Longsword, d6+3”.
_ONLY_FIGURES = re.compile(rf"(?:(?:dégâts|damage|dmg) ?:? ?)?{_DIE}(?![^\W\d_x])[^,]*", re.IGNORECASE)
LONGEST_ITEM = 200
LONGEST_LIST = 5_000


class HasName(Protocol):
    @property
    def name(self) -> Name: ...


T = TypeVar("T")
Item = TypeVar("Item", bound=HasName)


def without_invisible(text: str) -> str:
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    return without_invisible(text).strip()


def brief(text: str, most: int = 40) -> str:
    """Short enough to quote in a message."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


@lru_cache(maxsize=4096)
def loose(text: str) -> str:
    """A key that ignores case, accents, punctuation and plurals."""
    parts = re.findall(r"[^\W_]+", fold(text))
    return "".join(map(plurals.stem, parts))


def same_name(first: Name, second: Name) -> bool:
    """In either language, whatever the case and the accents."""
    return not _keys(first).isdisjoint(_keys(second))


def _keys(name: Name) -> set[str]:
    return {loose(text) or text for text in spellings(name)}


def is_nothing(text: str) -> bool:
    return "".join(filter(str.isalnum, fold(text))) in _NOTHING


def number(text: str, low: int, high: int) -> int:
    """Of “1 (0)”, as books print a score with and without armour, the first number counts."""
    found = _NUMBER.fullmatch(plain_dashes(fold(text)))
    if not found:
        raise Refusal(_("“{text}” is not a number.").format(text=brief(text)))
    exact = Decimal(found[1] + found[2].replace(",", "."))
    # Three digits after the mark may be thousands, so they are not taken for decimals.
    if exact != int(exact) or re.search(r"[.,][0-9]{3}$", text):
        raise Refusal(_("“{text}” is not a whole number.").format(text=brief(text)))
    value = int(exact)
    if not low <= value <= high:
        raise outside(value, low, high)
    return value


def outside(value: int, low: int, high: int) -> Refusal:
    message = _("{n} is outside {low} to {high}.")
    return Refusal(message.format(n=figure(value), low=figure(low), high=figure(high)))


def truth(text: str) -> bool:
    word = plain_dashes(fold(text))
    if word not in _TRUE | _FALSE:
        raise Refusal(_("“{text}” is neither yes nor no.").format(text=brief(text)))
    return word in _TRUE


def is_yes_or_no(text: str) -> bool:
    return plain_dashes(fold(text.strip())) in {"", *_TRUE, *_FALSE}


def yes_or_no(value: bool) -> str:
    return shown(YES if value else NO)


class WordList(Generic[T]):
    """A closed list of values, each with its name and any other words for it."""

    def __init__(self, words: Mapping[T, tuple[Bilingual, str]]) -> None:
        self._names = {value: name for value, (name, _others) in words.items()}
        self._values = {
            loose(word): value
            for value, (name, others) in words.items()
            for word in (name.en, name.fr, *others.split(","))
            if word
        }

    def find(self, text: str) -> T | None:
        return self._values.get(loose(text))

    def read(self, text: str) -> T:
        if (value := self.find(text)) is None:
            choices = ", ".join(map(shown, self._names.values()))
            raise Refusal(_("“{text}” is not one of: {choices}.").format(text=brief(text), choices=choices))
        return value

    def write(self, value: T) -> str:
        return shown(self._names[value])


def catalogue(listed: Iterable[Item]) -> dict[str, Item]:
    """Items by the loose form of their name in either language."""
    return {loose(name): item for item in listed for name in spellings(item.name)}


def items(text: str) -> list[str]:
    if len(text) > LONGEST_LIST:
        raise Refusal(_("This list is longer than {most} characters.").format(most=LONGEST_LIST))
    parts = (" ".join(part.split()) for part in _SEPARATOR.split(text))
    return [part for part in parts if not is_nothing(part)]


def gear_items(text: str, is_known: Callable[[str], bool]) -> list[str]:
    """Also parts “a sword and a dagger”, where each of the two is a known item."""
    found: list[str] = []
    for item in items(text):
        item = re.sub(r"^(?:et|and|ou|or) ", "", item)
        if found and _ONLY_FIGURES.fullmatch(item) and not re.search(_DIE, found[-1], re.IGNORECASE):
            found[-1] += " " + item
            continue
        parts = re.split(r"(?: (?:et|and|&|ou|or) | ?/ ?(?![0-9]))(?![^()]*\))", item[: 2 * LONGEST_ITEM])
        parts = [without_article(part) for part in parts]
        is_several = len(item) <= 2 * LONGEST_ITEM and (len(parts) == 1 or all(map(is_known, parts)))
        found += parts if is_several else [item]
    return found


def without_remark(item: str) -> str:
    """Returns “leather armour” for “leather armour (under the robe)”. A bracket with a figure in it stays."""
    return re.sub(r"(?<=\S) \([^()0-9]*\)$", "", item)


def without_article(item: str) -> str:
    found = _ARTICLE.match(item)
    return item[found.end() :] if found else item


def words(text: str) -> list[str]:
    """The loose form of each word."""
    return [loose(word) for word in re.findall(r"[^\W_]+", text)]


def with_figures(item: str, figures: str) -> tuple[str, tuple[str, ...]] | None:
    """The name, and the groups of the pattern `figures`, in “Name 2”, “Name (2)” or “Name: 2”."""
    if len(item) > LONGEST_ITEM:
        return None
    plain = plain_dashes(item)
    for shape in (
        rf"(?:(.*?)[\s:]+)??{figures}",
        rf"(.*?)\s*\(\s*{figures}\s*\)",
        rf"(.*?)(?=[+-]){figures}",
    ):
        if found := re.fullmatch(shape, plain, re.IGNORECASE):
            name = item[: len(found[1] or "")].strip(" :")
            return clean_name(name) if name else "", found.groups("")[1:]
    return None


def formula(text: str) -> str:
    """The dice with no spaces, once they are known to be valid."""
    parse(text)
    return "".join(text.split())


def without_mark(item: str, words: str) -> tuple[str, str]:
    """Parts “Bow d6 (ranged)” into the item and its mark, if the mark matches the pattern `words`."""
    found = re.search(rf" ?[(\[]({words})[)\]]$", item, re.IGNORECASE)
    return (item[: found.start()], found[1]) if found else (item, "")


def marked(text: str, mark: Bilingual | None) -> str:
    return f"{text} ({shown(mark)})" if mark else text
