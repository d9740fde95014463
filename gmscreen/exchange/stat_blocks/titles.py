"""What the line that names a character says: “Phorbas, le passeur (rival)”."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gmscreen import cells
from gmscreen.exchange.columns import Columns, add_said
from gmscreen.language import articles, number_words
from gmscreen.language.folding import fold, fold_same_length
from gmscreen.notation import counts
from gmscreen.play.scenes import PEOPLE

# A heading over several characters, or the words that bring in the scores.
_NOT_A_NAME = re.compile(
    rf"{articles.THE_PLURAL}?(?:{PEOPLE})(?: (?:du|de|des|of|principaux|importants).*)? ?:?"
    r"|.*\b(?:sont|suivante?s?|are|follows?|stats|caracteristiques|voici) ?:?|page [0-9]+|chap(?:itre|ter) .*"
)
_PREFIX = re.compile(rf"[0-9]{{1,2}}[.)] |(?:\w+ ){{0,2}}(?:{PEOPLE}) ?: ")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_TAIL = re.compile(r" ?: | [-–—/] |, |(?<=[^\W\d]{3})\. | (?=[x×] ?[0-9]+$)")
_RANK_AND_COUNT = re.compile(r"(?P<rank>[^,;]+) (?P<count>[x×] ?[0-9]{1,4})")
_COUNT_AND_RANK = re.compile(r"(?P<count>[0-9]{1,4}) (?P<rank>[^,;]+)")
_COUNT = re.compile(r"[x×] ?[0-9]{1,4}|[0-9]{1,4} ?[x×]?|[0-9]*[dD][0-9]+")


class Title(NamedTuple):
    name: str
    said: dict[str, str]  # cells, from “(rival)” or “(PNJ important)”
    rest: list[str]
    how_many: str = ""  # “×6”

    @property
    def is_qualified(self) -> bool:
        return bool(self.said or self.how_many)


def read(text: str, columns: Columns, bold: Sequence[str] = ()) -> Title:
    text = text.strip(" :.(")
    if prefix := _PREFIX.match(fold_same_length(text)):
        text = text[prefix.end() :]
    title = Title("", {}, [])
    extras = _BRACKETS.findall(text)
    text = " ".join(_BRACKETS.sub(" ", text).split()).replace(" ,", ",")
    lead = next((each.strip(" :.,") for each in bold if each and text.startswith(each.strip(" :.,"))), "")
    if lead and lead != text and not _TAIL.search(lead):
        text = f"{lead}: {text[len(lead) :].lstrip(' :.,-–—')}"
    name, *tails = _TAIL.split(text)
    if (
        tails
        and re.fullmatch("[a-z0-9_-]+", name)
        and tails[0][:1].isupper()
        and not columns.qualifiers(tails[0])
    ):
        name = tails.pop(0)  # after a key, as in “npc-3 — Lykos”
    # “Lykos, Démas” is one name, and “Phorbas, the ferryman” is a name and more.
    while tails and text.startswith(f"{name}, {tails[0]}") and _is_a_name(tails[0], columns):
        name += ", " + tails.pop(0)
    if counted := re.fullmatch(r"([0-9]{1,2}) ?[x×]? ([^\W\d].*)", name):
        extras.append(f"×{counted[1]}")
        name = counted[2]
    elif counted := re.fullmatch(r"([0-9]?[dD][0-9]{1,2}) ([^\W\d].*)", name):
        extras.append(counted[1])
        name = counted[2]
    elif (rest := name.partition(" ")[2])[:1].islower() and (
        spelt := number_words.SEVERAL.get(fold(name.split()[0]))
    ):
        extras.append(f"×{spelt}")
        name = rest
    for extra in (*tails, *extras):
        parts = _parts(extra, columns)
        if count := next(
            (part for part in parts if _COUNT.fullmatch(part) or counts.by_party(part.lstrip("×"))), None
        ):
            title = title._replace(how_many=count)
        if unread := [part for part in parts if part != count and not _take(part, title, columns)]:
            title.rest.append(extra if len(unread) > extra.count(",") else ", ".join(unread))
    return title._replace(name=name.strip(" ,"))


def _parts(extra: str, columns: Columns) -> list[str]:
    """“Toughs x 5” and “5 toughs” are a rank and a count. “Heroes x 2” is a count alone."""
    ranked = _RANK_AND_COUNT.fullmatch(extra) or _COUNT_AND_RANK.fullmatch(extra)
    if ranked and columns.qualifiers(ranked["rank"]) and not counts.by_party(extra):
        return [ranked["rank"], ranked["count"]]
    return re.split(r" ?[,;/] ?| [-–—] ", extra)


def _is_a_name(text: str, columns: Columns) -> bool:
    """One word, or the last two names of a list."""
    return (
        text[:1].isupper()
        and (" " not in text or bool(re.match(r"\S+ (?:et|and|&) ", text)))
        and not columns.qualifiers(text)
    )


def _take(part: str, title: Title, columns: Columns) -> bool:
    said = columns.qualifiers(part)
    add_said(title.said, said)
    return bool(said) or not part


def has_prefix(text: str) -> bool:
    """Whether a number or a label stands before the name, as in “NPC: Phorbas”."""
    return bool(_PREFIX.match(fold_same_length(text)))


def is_section(text: str) -> bool:
    """Whether the text heads several characters or brings in their scores, and so names nobody."""
    return len(text) <= cells.LONGEST_ITEM and bool(_NOT_A_NAME.fullmatch(fold_same_length(text)))
