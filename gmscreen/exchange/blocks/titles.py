"""The line that names a character: which one it is, and what else it says."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from gmscreen import cells, limits
from gmscreen.exchange.blocks.lines import STAND_IN
from gmscreen.exchange.blocks.pieces import Piece
from gmscreen.exchange.blocks.vocabulary import folded
from gmscreen.exchange.columns import Columns, add_said
from gmscreen.exchange.shared_columns import NAME

LOOK_BACK = 40  # pieces
_MOST_WORDS = 8
_PEOPLE = (
    r"personnages?(?: non[- ]joueurs?)?|pnjs?|npcs?|characters?|cast|bestiaire|bestiary|creatures?|monstres?|monsters?"
    r"|adversaires?|ennemis?|enem(?:y|ies)|foes?|antagonistes?|opponents?|dramatis personae|protagonistes?|annexes?"
)
# A heading over several characters, or the words that bring in the scores.
_NOT_A_NAME = re.compile(
    rf"(?:les |the )?(?:{_PEOPLE})(?: (?:du|de|des|of|principaux|importants).*)? ?:?"
    r"|.*\b(?:sont|suivante?s?|are|follows?|stats|caracteristiques|voici) ?:?|page [0-9]+|chap(?:itre|ter) .*"
)
_PREFIX = re.compile(rf"[0-9]{{1,2}}[.)] |(?:\w+ ){{0,2}}(?:{_PEOPLE}) ?: ")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]?")
_TAIL = re.compile(r" ?: | [-–—/] |, |(?<=[^\W\d]{3})\. | (?=[x×] ?[0-9]+$)")
_COUNT = re.compile(r"[x×] ?[0-9]+|[0-9]+ ?[x×]?|[0-9]*[dD][0-9]+")
_LAST_NOUN = re.compile(
    r".*\b(?:une?|deux|trois|quatre|cinq|six|les?|la|des|an?|the|two|three|four|five|[0-9]+) ((?:\S+ ){1,4})\($"
)


class Title(NamedTuple):
    name: str
    said: dict[str, str]  # cells, from “(rival)” or “(PNJ important)”
    rest: list[str]


class Likelihood(IntEnum):
    NONE = 0
    FAINT = 1  # “Guard 1” may be a career
    PLAIN = 2
    BOLD = 3
    CERTAIN = 4


def read(text: str, columns: Columns, bold: Sequence[str] = ()) -> Title:
    text = text.strip(" :.(")
    if prefix := _PREFIX.match(folded(text)):
        text = text[prefix.end() :]
    title = Title("", {}, [])
    extras = _BRACKETS.findall(text)
    text = " ".join(_BRACKETS.sub(" ", text).split()).replace(" ,", ",")
    lead = next((each.strip(" :.,") for each in bold if each and text.startswith(each.strip(" :.,"))), "")
    if lead and lead != text and not _TAIL.search(lead):
        text = f"{lead}: {text[len(lead) :].lstrip(' :.,-–—')}"
    name, *tails = _TAIL.split(text)
    # “Lykos, Démas” is one name, and “Phorbas, the ferryman” is a name and more.
    while tails and text.startswith(f"{name}, {tails[0]}") and _is_a_name(tails[0], columns):
        name += ", " + tails.pop(0)
    if counted := re.fullmatch(r"([0-9]{1,2}) ?[x×]? ([^\W\d].*)", name):
        extras.append(f"×{counted[1]}")
        name = counted[2]
    for extra in (*tails, *extras):
        if unread := [part for part in re.split(r" ?[,;/] ?", extra) if not _take(part, title, columns)]:
            title.rest.append(extra if len(unread) > extra.count(",") else ", ".join(unread))
    return title._replace(name=name.strip(" ,"))


def _is_a_name(text: str, columns: Columns) -> bool:
    return text[:1].isupper() and " " not in text and not columns.qualifiers(text)


def _take(part: str, title: Title, columns: Columns) -> bool:
    if _COUNT.fullmatch(part):
        title.said["kind"] = "template"
        return False
    said = columns.qualifiers(part)
    add_said(title.said, said)
    return bool(said) or not part


def likelihood(piece: Piece, columns: Columns, brings_scores: bool = False) -> Likelihood:
    """`brings_scores`: the scores follow on the same line."""
    if piece.label:
        return Likelihood.CERTAIN if piece.key == NAME and piece.text else Likelihood.NONE
    text, line = piece.text, piece.line
    if len(text) > 4 * limits.NAME_LENGTH:
        return Likelihood.NONE
    if STAND_IN.match(text) and line.bold:
        return Likelihood.CERTAIN
    title = read(text, columns, line.bold)
    name = title.name
    is_bold = any(each and text.startswith(each) for each in line.bold)
    if not any(map(str.isalpha, name)) or len(name) > limits.NAME_LENGTH or is_section(text):
        return Likelihood.NONE
    if columns.qualifiers(text.strip("().")) and not is_bold and not line.heading:
        return Likelihood.FAINT if name[0].isupper() else Likelihood.NONE
    if line.heading and piece.opens:
        return Likelihood.CERTAIN
    if name.count(" ") >= _MOST_WORDS and not is_bold:
        return Likelihood.NONE
    if title.said.keys() - {"size"} and (is_bold or not text[0].islower()):
        return Likelihood.CERTAIN
    if is_bold:
        is_a_label = text[len(name) :].lstrip().startswith(":") and not text.endswith(":")
        return Likelihood.FAINT if is_a_label else Likelihood.BOLD
    if not (piece.opens or brings_scores) or name[0].islower() or sorted_items(text, columns):
        return Likelihood.FAINT if piece.opens or brings_scores else Likelihood.NONE
    if text.endswith(".") and brings_scores and text.count(" ") < 4 and piece.opens:
        return Likelihood.PLAIN
    if text.endswith((".", "!", "?", "…", "»", "”")) or (
        re.search(r": ?\S", text) and not _PREFIX.match(folded(text))
    ):
        return (
            Likelihood.FAINT
            if re.match(r"(?:\S+ ){0,3}\S+(?: ?:| [-–—]| \()", text) and piece.opens
            else Likelihood.NONE
        )
    return Likelihood.PLAIN if len(text) < 100 else Likelihood.FAINT


def sorted_items(sentence: str, columns: Columns) -> list[tuple[str, str]]:
    """The column and the text of each item, if a sentence is nothing but a list of careers or gear."""
    if len(sentence) > 2 * cells.LONGEST_ITEM:
        return []
    items = gear(sentence.rstrip("."), columns)
    known = [(key, item) for key, item in items if key]
    is_a_list = len(items) > 1 and all(item.count(" ") < 5 for _key, item in items) and items[0][0]
    return items if known and (len(known) == len(items) or is_a_list) else []


def gear(text: str, columns: Columns) -> list[tuple[str, str]]:
    """The items of a list, each with its column if it has one."""

    def column(item: str) -> str:
        return columns.prep.column_for(item, columns.rules) or ""

    return [(column(item), item) for item in cells.gear_items(text, lambda item: bool(column(item)))]


def is_section(text: str) -> bool:
    return len(text) <= cells.LONGEST_ITEM and bool(_NOT_A_NAME.fullmatch(folded(text)))


def choose(above: Sequence[Piece], scores: Piece, columns: Columns) -> tuple[int, Likelihood] | None:
    """Among the pieces before a first score, the one that names its character."""
    ranked: list[tuple[int, Likelihood]] = []  # the nearest first
    near = 0  # how many of them share the paragraph of the scores
    in_paragraph, on_line = scores.opens != "paragraph", not scores.opens
    prose_below: set[int] = set()
    for index in range(len(above) - 1, -1, -1):
        piece = above[index]
        if (
            on_line
            and not piece.label
            and (noun := _LAST_NOUN.match(piece.text[-200:]))
            and piece.text.count(" ") > 3
        ):
            piece.text = noun[1][0].upper() + noun[1][1:].strip()  # “…with four guards (FOR 3, …)”
            return index, Likelihood.PLAIN
        if likely := likelihood(piece, columns, on_line):
            ranked.append((index, likely))
            near += in_paragraph
        elif not piece.label:
            prose_below.add(index)
        if likely == Likelihood.CERTAIN or (piece.line.heading and not piece.label):
            break
        on_line = on_line and not piece.opens
        in_paragraph = in_paragraph and piece.opens != "paragraph"
    plain = [each for each in ranked if each[1] >= Likelihood.PLAIN]
    if found := _best([each for each in ranked[:near] if each[1] >= Likelihood.PLAIN], above):
        return found
    # Under the heading of a scene and its prose, a line on its own is the name.
    if plain and above[plain[-1][0]].line.heading:
        heading = plain[-1][0]
        apart = [each for each in plain[:-1] if any(heading < n < each[0] for n in prose_below)]
        is_ranked = bool(read(above[heading].text, columns).said)
        if not is_ranked and (
            found := _best(
                [e for e in apart if above[e[0]].opens == "paragraph" and e[0] > max(prose_below) - 4][:1],
                above,
            )
        ):
            return found
    return _best(plain, above) or next(iter(ranked), None)


def _best(ranked: list[tuple[int, Likelihood]], above: Sequence[Piece]) -> tuple[int, Likelihood] | None:
    """The likeliest and nearest. Of several lines in a row, the first is the name and the others describe."""
    best = max(ranked, key=lambda each: each[1], default=None)
    while (
        best
        and best[1] == Likelihood.PLAIN
        and above[best[0]].opens != "paragraph"
        and (best[0] - 1, best[1]) in ranked
    ):
        best = best[0] - 1, best[1]
    return best
