"""What counts, articles and plurals in a scenario tell of its stat blocks: who is one of a kind, and who is several."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

from gmscreen.exchange.shared_columns import KINDS, NAME
from gmscreen.exchange.stat_blocks.lines import StatText
from gmscreen.exchange.stat_blocks.stat_cells import StatCells
from gmscreen.i18n import _
from gmscreen.language import articles, plurals
from gmscreen.language.folding import Folded, fold_prose
from gmscreen.notation import counts
from gmscreen.notation.links import Mention, without_overlaps
from gmscreen.notation.names import Names, after_title
from gmscreen.text import capitalised

_MONSTER = ("monstre", "monster")
_ARTICLE = re.compile(articles.THE_SINGULAR)
_FEMININE = articles.pattern(*articles.FEMININE)
# By its article, or by an adjective that agrees with it: “Sangsues géantes”.
_FEMININE_NAME = re.compile(rf"{_FEMININE}|\w+es? \w{{2,}}(?:ante|ale|euse|ienne)s?$")
_SUBJECT = re.compile(
    r"(?:^|(?<=[.!?,] ))((?:[A-ZÀ-Ý][\w’'-]+ ){0,3}[A-ZÀ-Ý][\w’'-]+)(?:, | (?!(?:de|du|des|of) )[a-zà-ÿ])"
)
_WORD = re.compile(r"[^\W\d]+")
_LINKS = {
    *(each.rstrip("'") for each in articles.ALL),
    "d",
    "de",
    "du",
    "à",
    "au",
    "aux",
    "et",
    "of",
    "and",
    "s",
}
_BETWEEN_NAMES = re.compile(r",? (?:et|and|&) |, ")


def one_for_each_name(row: StatCells) -> Iterator[StatCells]:
    """“Odon et Rufin” share their figures. “Hommes de Tyr et Sidon” are one band."""
    names = _BETWEEN_NAMES.split(row.texts[NAME])
    if len(names) < 2 or not all(word[0].isupper() for name in names for word in name.split() or " "):
        yield row
        return
    for name in names:
        own = replace(row, texts=row.texts | {NAME: name}, asides=deepcopy(row.asides), how_many="")
        if not plurals.may_be_plural(fold_prose(name)) and not _has_a_telling_rank(row.texts):
            own.texts["kind"] = "npc"
        own.asides.remarks.append(
            _("“{names}” share a stat block, and each gets a sheet.").format(names=row.texts[NAME])
        )
        yield own


def settle(rows: Sequence[StatCells], source: StatText) -> None:
    """Changes each row's cells to what the prose says of its kind, gender and name."""
    many, proper, feminine = _usage(rows, source) if rows else (set(), set(), set())
    subjects = _subjects(rows, source) if rows else set()
    sharing = Counter(row.first for row in rows)
    for place, row in enumerate(rows):
        texts = row.texts
        if texts[NAME].isupper():
            texts[NAME] = _WORD.sub(_out_of_capitals, texts[NAME])
        if not texts.get("gender") and (place in feminine or _FEMININE_NAME.match(fold_prose(texts[NAME]))):
            texts["gender"] = "feminine"
        has_plural_rank = plurals.is_english_plural(fold_prose(texts.get("rank", "")))
        is_titled = _goes_without_title(texts[NAME], source)
        is_many = (place in many and not is_titled) or (has_plural_rank and sharing[row.first] == 1)
        if _is_a_common_plural(texts[NAME]) and KINDS.find(texts.get("kind", "")) == "npc":
            texts["kind"], is_many = "template", True  # there, “NPC” only says that nobody plays them
        is_open = fold_prose(texts.get("kind", "")) in ("", *_MONSTER)
        is_named = (
            place in proper
            or not subjects.isdisjoint((texts[NAME], texts[NAME].rpartition(" ")[2]))
            or _is_a_persons_name(texts[NAME])
            or _is_presented(row)
            or is_titled
        )
        if is_open and "hero_points" in texts and not texts.get("rank"):
            texts["kind"] = "npc"  # an ally has them too, and nobody joins the party on a guess
        elif is_open and is_named and not is_many and not _has_a_telling_rank(texts):
            texts["kind"] = "npc"
        elif row.how_many or is_many:
            if is_open and not (texts.get("rank") or texts.get("important")):
                texts["kind"] = "template"  # even if their figures make a rival of each
            # Each copy bears the name, as in "Archer 1", but a horde is one row.
            texts[NAME] = capitalised(
                texts[NAME] if _has_a_telling_rank(texts) else plurals.singular(texts[NAME])
            )


def _out_of_capitals(word: re.Match[str]) -> str:
    """“KORAX THE RED II” gives “Korax the Red II”, and “GUARD A” keeps its letter."""
    is_inside = word.start() > 0 and word.end() < len(word.string)
    if is_inside and word[0].lower() in _LINKS:
        return word[0].lower()
    return word[0] if re.fullmatch("[IVX]+", word[0]) else word[0].capitalize()


def _has_a_telling_rank(texts: dict[str, str]) -> bool:
    """A hero is a PC, and rabble come in hordes."""
    rank = plurals.stem(fold_prose(texts.get("rank", "")))
    return "hero_points" in texts or rank in ("hero", "heroe", "heroine", "rabble", "pietaille", "horde")


def _is_a_persons_name(name: str) -> bool:
    """“The Lamia” and “Barnabé le meunier” are; “The guards” and “Garde du roi” are not."""
    plain = fold_prose(name)
    if _ARTICLE.match(plain):
        return not (plain.startswith("the ") and plurals.is_english_plural(plain))
    return bool(re.match(rf"\S+ {articles.THE_SINGULAR}", plain))


def _is_presented(row: StatCells) -> bool:
    """“Mother Ash, village healer”: a name in capitals, then what its bearer is."""
    name, rest = row.texts[NAME], next((each for each in row.noted if each.line.first == row.first), None)
    is_proper = " " in name and name.istitle() and not any(map(plurals.may_be_plural, name.split()))
    return bool(is_proper and rest and rest.text[:1].islower() and f"{name}, {rest.text}" in rest.line.text)


def _goes_without_title(name: str, source: StatText) -> bool:
    """“Captain Vorn” is one person if the text calls him “Vorn”. “Black Bear” is not, for “the Bear”."""
    if not (short := after_title(name)):
        return False
    title = fold_prose(name.removesuffix(short))
    alone = re.compile(rf"(?<!{re.escape(title)} )\b{re.escape(fold_prose(short))}\b")
    texts = (Folded(line.text) for line in source.lines if short in line.text)
    uses = [(text, use) for text in texts for use in alone.finditer(text.text)]
    return bool(uses) and not any(
        counts.is_determined(text, use.start()) or counts.around(text, *use.span(), False)
        for text, use in uses
    )


def _is_a_common_plural(name: str) -> bool:
    """“Temple guards” is. “Hermes” and “Ajax the fearless” are not."""
    last = name.rpartition(" ")[2]
    is_plural = plurals.has_english_plural(name) and plurals.has_english_plural(last)
    return last.islower() and is_plural and not _is_a_persons_name(name)


def _subjects(rows: Sequence[StatCells], source: StatText) -> set[str]:
    """The singular names that open a sentence or a clause with no article, as in “Mother Ash pours the tea”."""
    covered = {number for row in rows for number in range(row.first, row.last + 1)}
    prose = (line.text for line in source.lines if not line.heading and line.first not in covered)
    return {name for text in prose for name in _SUBJECT.findall(text) if not plurals.may_be_plural(name)}


def _usage(rows: Sequence[StatCells], source: StatText) -> tuple[set[int], set[int], set[int]]:
    """The places of those whom the prose counts, calls by a bare name (“with Vorn”), and gives a feminine article."""
    known = Names(
        (str(place), row.texts[NAME], "template") for place, row in enumerate(rows) if row.texts[NAME]
    )
    many, proper, feminine = set(), set(), set()
    for line in source.lines:
        words, is_prose = Folded(source.restored(line.text)), not line.heading and line.cells is None
        for start, end, mention in without_overlaps(known.find(words)):
            assert isinstance(mention, Mention)
            place, said = int(mention.character), words.text[start:end]
            is_feminine = re.search(rf"\b{_FEMININE}$", words.before(start)) or re.match(_FEMININE, said)
            if is_feminine and mention.count in (None, 1):  # “une dizaine de gardes” says nothing of them
                feminine.add(place)
            is_plural = any(map(plurals.may_be_plural, said.split())) and counts.is_plural_noun(words, start)
            if is_plural or mention.count not in (None, 1):
                many.add(place)
            elif mention.count is None and words.is_term(start) and not counts.is_determined(words, start):
                is_in_a_sentence = re.search(r"[a-z]{2},? $", words.before(start)) and not re.match(r" ?[0-9(]", words.text[end:])  # fmt: skip
                proper |= {place} if is_in_a_sentence and is_prose else set()
    return many, proper, feminine
