"""The characters in the lines of a document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gmscreen import limits
from gmscreen.campaign.model import Belonging
from gmscreen.campaign.state import Campaign
from gmscreen.documents.source_lines import SourceLine
from gmscreen.errors import Refusal
from gmscreen.exchange.candidate import Candidate
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.shared_columns import BELONGINGS, NAME
from gmscreen.exchange.stat_blocks import figures, fragments, prose_clues, splitting, stat_cells, tables
from gmscreen.exchange.stat_blocks.figures import Stray
from gmscreen.exchange.stat_blocks.fragments import Fragment
from gmscreen.exchange.stat_blocks.lines import StatText
from gmscreen.exchange.stat_blocks.splitting import StatBlock
from gmscreen.exchange.stat_blocks.stat_cells import StatCells
from gmscreen.exchange.stat_blocks.vocabulary import StatVocabulary
from gmscreen.i18n import _
from gmscreen.language.folding import fold_same_length
from gmscreen.progress import Progress, unwatched

_COUNT_BEFORE = re.compile(r"(?<![\w+-])[0-9]{1,3} (?:points? (?:de|of) )?$")


@dataclass(frozen=True)
class FoundCharacter:
    candidate: Candidate  # its character is None if it has problems
    first: int  # the lines that it covers, from 1; two names on one block cover the same
    last: int
    count: int | str | None = None  # of “× 7”, “(12)” or “Three clerks (…)”
    in_a_sentence: bool = False  # its lines also tell the story
    loot: tuple[Belonging, ...] = ()  # written with their figures, and theirs only if the GM says so
    has_hero_points: bool = False  # the sheet holds them as it holds villainy


class Found(NamedTuple):
    lines: Sequence[SourceLine]
    characters: list[FoundCharacter]
    strays: list[Stray]


def in_prose(lines: Sequence[SourceLine], campaign: Campaign) -> Found:
    """Returns the characters of a document that is about other things, such as a scenario."""
    columns, source = Columns(campaign), StatText(lines)
    words = StatVocabulary(columns)
    refuse_too_many("\n".join(line.text for line in source.lines), words)
    blocks = as_cells(source, words, is_prose=True)
    rows = [row for block in blocks for row in prose_clues.one_for_each_name(block)]
    prose_clues.settle(rows, source)
    taken = {number for row in rows for number in range(row.first, row.last + 1)}
    found = [_found(row, columns, row.first, row.last) for row in rows]
    return Found(lines, found, list(figures.strays(source.lines, taken, words)))


def as_one(lines: Sequence[SourceLine], name: str, campaign: Campaign) -> FoundCharacter:
    """Returns the character that the GM says those lines describe. Scores that they do not give take the usual values."""
    columns, source = Columns(campaign), StatText(lines)
    words = StatVocabulary(columns)
    parts: list[Fragment] = []
    for group, title in tables.line_groups(source.lines, words):
        parts += [Fragment(title, group[0], group[0].last, "paragraph")] if title else []
        parts += fragments.of(group, words)
    row = stat_cells.read(splitting.whole(parts, columns), source, columns, is_prose=True, name=name)
    if not row.texts.get("vitality") and (told := _vitality_in(source, words)):
        row.texts["vitality"] = told.split()[0]
        row.asides.remarks.append(_("“{text}” is taken for the vitality.").format(text=told))
    if not any(part.is_number for part in parts):
        row.texts.setdefault("kind", "npc")
    return _found(row, columns, *((lines[0].first, lines[-1].last) if lines else (0, 0)))


def _vitality_in(source: StatText, words: StatVocabulary) -> str:
    """Returns “6 points of vitality”, if the text gives one such figure. In a story it could as well be a loss."""
    text = " ".join(line.text for line in source.lines)
    plain = fold_same_length(text)
    labels = (
        hit
        for hit in words.pattern.finditer(plain)
        if any(each.key == "vitality" for each in words.named(hit[0]))
    )
    counts = ((_COUNT_BEFORE.search(plain, max(0, hit.start() - 20), hit.start()), hit) for hit in labels)
    found = [text[count.start() : hit.end()] for count, hit in counts if count]
    return found[0] if len(found) == 1 else ""


def _found(row: StatCells, columns: Columns, first: int, last: int) -> FoundCharacter:
    bearer = columns.read({NAME: "?", BELONGINGS: ", ".join(row.loot)}).character if row.loot else None
    loot = bearer.belongings if bearer else ()
    candidate = row.candidate(columns)
    return FoundCharacter(
        candidate, first, last, row.count, row.in_a_sentence, loot, "hero_points" in row.texts
    )


def refuse_too_many(text: str, words: StatVocabulary) -> None:
    """Counts the stat blocks roughly, so that a refusal comes long before they have all been read."""
    _check_count(len(words.first_score.findall(text)))


def as_cells(
    source: StatText, words: StatVocabulary, is_prose: bool, progress: Progress = unwatched
) -> Iterator[StatCells]:
    """Yields each stat block. Unless `is_prose`, what follows one is about its character, and goes into the notes."""
    count = 0
    for lines, title in tables.line_groups(source.lines, words):
        parts = fragments.of(lines, words, progress)
        if title and is_prose and not any(part.is_number for part in parts):
            continue  # a row that sends the reader elsewhere
        if title:
            blocks = iter([StatBlock(Fragment(title, lines[0], lines[0].last, "paragraph"), parts)])
        else:
            blocks = splitting.split(parts, words.columns, is_prose)
        for block in (each for each in blocks if not _is_of_another_game(each, words)):
            _check_count(count := count + 1)
            progress(block.fragments[0].last if block.fragments else 0, source.lines[-1].last)
            yield stat_cells.read(block, source, words.columns, is_prose)


def _is_of_another_game(block: StatBlock, words: StatVocabulary) -> bool:
    """It has no fewer scores that this game does not know than scores that it knows."""
    foreign = figures.foreign(dict.fromkeys(each.line for each in block.fragments), words)
    scores = {each.key for each in block.fragments if words.columns.is_expected(each.key)}
    return len(foreign) >= max(1, len(scores))


def _check_count(blocks: int) -> None:
    if blocks > limits.IMPORT_ROWS:
        raise Refusal(
            _("There are more than {most} stat blocks. Split the text.").format(most=limits.IMPORT_ROWS)
        )
