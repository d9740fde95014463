"""A scene as it is played: live prose, text to read aloud, tables to roll on, and pictures."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Scene
from gmscreen.dice.notation import parse
from gmscreen.documents import markdown_reader, wrapping
from gmscreen.documents.blocks import (
    Block,
    Grid,
    Illustration,
    Paragraph,
    Run,
    Runs,
    cut_runs,
    grid_of,
    lines_of,
    text_of,
    tidy_runs,
)
from gmscreen.language.folding import Folded
from gmscreen.notation import dice_words, for_players, links, rewards
from gmscreen.notation.links import Link, WrittenDice
from gmscreen.notation.recognition import LinkedText, Recogniser
from gmscreen.play import scenes
from gmscreen.scenario import roles
from gmscreen.scenario.roles import Excerpt, Style

_TENS_AND_UNITS = "d66"
_DIE_WORD = re.compile(r"(?i)d[ée]s?|die|dice|jet|roll|r[ée]sultat|result|#|")


@dataclass(frozen=True)
class Prose:
    paragraphs: list[LinkedText]


@dataclass(frozen=True)
class ForPlayers:
    """A passage to read aloud, or the text of a handout."""

    whole: LinkedText  # as the GM reads it, with a link on each aside
    text: str  # as the players would
    handout: str = ""  # its label


@dataclass(frozen=True)
class PlainTable:
    rows: list[list[LinkedText]]

    def as_lines(self) -> list[LinkedText]:
        """For where its columns do not fit: a paragraph for each row, with each cell after its heading."""
        head, *others = self.rows
        lines = []
        for row in others or [head]:
            runs, found = list[Run](), list[Link]()
            for place, (title, cell) in enumerate(zip(head, row, strict=True)):
                if place and cell.paragraph.runs:
                    runs += (Run(" · "), Run(f"{title.paragraph.text}\xa0" if others else "", bold=True))
                start = len(text_of(tuple(runs)))
                found += (Link(start + link.start, start + link.end, link.target) for link in cell.links)
                runs += cell.paragraph.runs
            lines.append(LinkedText(Paragraph(tuple(runs)), found))
        return lines


@dataclass(frozen=True)
class RandomRow:
    low: int
    high: int
    label: str
    cells: list[LinkedText]

    @property
    def text(self) -> str:
        return " — ".join(cell.paragraph.text for cell in self.cells if cell.paragraph.runs)


@dataclass(frozen=True)
class RandomTable:
    title: str
    dice: str
    outcomes: list[RandomRow]

    def place_of(self, total: int) -> int | None:
        return next((n for n, row in enumerate(self.outcomes) if row.low <= total <= row.high), None)


Passage = Prose | ForPlayers | PlainTable | RandomTable | Illustration


def of(scene: Scene, recogniser: Recogniser) -> list[Passage]:
    aloud = roles.aloud_in(scenes.scenario_of(recogniser.campaign, scene.id))
    return read(
        markdown_reader.read(scene.text), recogniser.in_scene(scene), scene.title, aloud, scene.released
    )


def read(
    blocks: Sequence[Block],
    recogniser: Recogniser,
    title: str = "",
    aloud: Collection[Style] = (),
    released: Collection[str] = (),
) -> list[Passage]:
    """`title` is the scene's, which may give the die of the table that opens it."""
    parts = [part for block in roles.assign(blocks, title, aloud) for part in _rows_apart(block)]
    passages: list[Passage] = []
    is_about_loot = rewards.heads_a_list(title)
    index, lists_loot = 0, is_about_loot
    while index < len(parts):
        block = parts[index]
        above = parts[index - 1] if index else Paragraph((Run(title),))
        die = _die(above.text[-200:]) if isinstance(above, Paragraph) else ""
        index += 1
        if isinstance(block, Illustration):
            passages.append(block)
        elif isinstance(block, Excerpt):
            passages.append(for_the_players(block, recogniser, released))
        elif isinstance(block, Paragraph) and any(
            _is_titled(each, block) for each in parts[index : index + 1]
        ):
            continue  # the handout's own card shows it
        elif isinstance(block, Grid):
            rows = (map(_as_shown, row) for row in block.rows)
            passages.append(_table(grid_of(rows), die, recogniser))
        elif die and (listed := _list((parts[n] for n in range(index - 1, len(parts))), die, recogniser)):
            passages.append(listed)
            index += len(listed.outcomes) - 1
        elif runs := _as_shown(block.runs):
            if not isinstance(last := passages[-1] if passages else None, Prose):
                passages.append(last := Prose([]))
            found = recogniser.links(runs)
            if not (block.indent or block.text.startswith(("- ", "– ", "•"))):
                if lists_loot and (things := rewards.told(text_of(runs))):
                    found = links.without_overlaps((*found, things))
                lists_loot = is_about_loot or rewards.heads_a_list(block.text)
            elif lists_loot and (thing := rewards.listed(text_of(runs))):
                found = links.without_overlaps((*found, thing))
            last.paragraphs.append(LinkedText(replace(block, runs=runs), found))
    return _without_dice_of_tables(passages)


def _is_titled(below: Block | Excerpt, label: Paragraph) -> bool:
    return isinstance(below, Excerpt) and below.handout == label.text.rstrip(" \xa0:.")


def of_block(block: Block, above: Block, recogniser: Recogniser) -> list[Passage]:
    """Returns one block that is known to be the GM's. The one above may give the die of a table."""
    if isinstance(block, Paragraph):
        runs = roles.with_notes_in_brackets(block.runs)
        return [Prose([LinkedText(replace(block, runs=runs), recogniser.links(runs))])]
    return read([block], recogniser, above.text if isinstance(above, Paragraph) else "")


def for_the_players(excerpt: Excerpt, recogniser: Recogniser, released: Collection[str]) -> ForPlayers:
    """What can be played inside an aside stays a link of its own."""
    runs = roles.with_notes_in_brackets(excerpt.runs)
    theirs, found = for_players.of(runs, released), recogniser.links(runs)
    for start, end, aside in theirs.asides:
        inside = (link for link in tuple(found) if link.start < end and start < link.end)
        edges = [start, *(edge for link in inside for edge in link[:2]), end]
        found += (Link(a, b, aside) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b)
    found.sort(key=lambda link: link.start)
    return ForPlayers(LinkedText(Paragraph(runs), found), theirs.text, excerpt.handout)


def roll(draft: Draft, table: RandomTable, name: str) -> int:
    """Returns the total. The players are told nothing."""
    if table.dice.lower().endswith(_TENS_AND_UNITS):
        tens, units = draft.dice.throw("table", 2, 6)
        total = 10 * tens + units
    else:
        total = parse(table.dice).roll(draft.dice, "table").total
    place = table.place_of(total)
    text = "–" if place is None else cells.brief(table.outcomes[place].text, limits.REMARK_LENGTH)
    draft.tell("table_rolled", name=table.title or name, formula=table.dice, n=total, text=text)
    return total


def linked_texts(passage: Passage) -> Iterator[LinkedText]:
    if isinstance(passage, Prose):
        yield from passage.paragraphs
    elif isinstance(passage, ForPlayers):
        yield passage.whole
    elif isinstance(passage, PlainTable):
        yield from (cell for row in passage.rows for cell in row)
    elif isinstance(passage, RandomTable):
        yield from (cell for outcome in passage.outcomes for cell in outcome.cells)


def _as_shown(runs: Runs) -> Runs:
    """A comment on some words shows beside them. One on its own, such as a note's properties, does not."""
    has_words = any(run.text.strip() and run.private != "comment" for run in runs)
    return roles.with_notes_in_brackets(tidy_runs(runs)) if has_words else ()


def _rows_apart(block: Block | Excerpt) -> list[Block | Excerpt]:
    """A table typed as the lines of one paragraph becomes a paragraph for each row."""
    if isinstance(block, Paragraph) and not block.indent and "\n" in block.text:
        lines = lines_of(block.runs)
        if sum(1 for line in lines if wrapping.ROW_NUMBER.match(text_of(line))) > 1:
            return [Paragraph(line, quoted=block.quoted) for line in lines]
    return [block]


def _die(text: str) -> str:
    thrown = [
        link.target.dice for link in dice_words.find(Folded(text)) if isinstance(link.target, WrittenDice)
    ]
    return thrown[-1] if thrown else ""


def _bounds(dice: str) -> tuple[int, int]:
    if dice.lower().endswith(_TENS_AND_UNITS):
        return 11, 66
    formula = parse(dice)
    low = sum(pool.count for pool in formula.pools)
    return low + formula.bonus, sum(pool.count * pool.sides for pool in formula.pools) + formula.bonus


def _outcome(number: re.Match[str], cells: Sequence[Runs], recogniser: Recogniser) -> RandomRow:
    low = 100 if number["low"] == "00" else int(number["low"])
    high = 10**6 if number["more"] else 100 if number["high"] == "00" else int(number["high"] or low)
    label = number[0].strip().rstrip(" :.)=→–—-")
    return RandomRow(
        low, high, label, [LinkedText(Paragraph(cell), recogniser.links(cell)) for cell in cells]
    )


def _table(block: Grid, die_above: str, recogniser: Recogniser) -> PlainTable | RandomTable:
    numbers = [wrapping.ROW_NUMBER.fullmatch(text_of(row[0])) for row in block.rows]
    header = [] if numbers[0] else [text_of(cell) for cell in block.rows[0]]
    die = (_die(header[0]) if header else "") or die_above
    rows = list(zip(numbers, block.rows, strict=True))[bool(header) :]
    if die and len(rows) > 1 and len(block.rows[0]) > 1 and all(number for number, _row in rows):
        outcomes = [_outcome(number, row[1:], recogniser) for number, row in rows if number]
        if (header and _die(header[0])) or _covers(outcomes, die):
            named = [cell for cell in header if cell != die and not _DIE_WORD.fullmatch(cell)]
            return RandomTable(" — ".join(named), die, outcomes)
    return PlainTable(
        [[LinkedText(Paragraph(cell), recogniser.links(cell)) for cell in row] for row in block.rows]
    )


def _list(blocks: Iterable[Block | Excerpt], die: str, recogniser: Recogniser) -> RandomTable | None:
    outcomes: list[RandomRow] = []
    for block in blocks:
        if not isinstance(block, Paragraph) or block.heading:
            break
        runs = block.runs if block.number is None else (Run(f"{block.number}. "), *block.runs)
        text = text_of(runs)
        number = wrapping.ROW_NUMBER.match(text)
        if not number or (outcomes and outcomes[-1].high >= _bounds(die)[1]):
            break
        outcomes.append(_outcome(number, [cut_runs(runs, number.end(), len(text))], recogniser))
    return RandomTable("", die, outcomes) if len(outcomes) > 1 and _covers(outcomes, die) else None


def _covers(outcomes: Sequence[RandomRow], die: str) -> bool:
    low, high = _bounds(die)
    return outcomes[0].low <= low and (
        outcomes[-1].high == high or outcomes[-1].low <= high < outcomes[-1].high
    )


def _without_dice_of_tables(passages: list[Passage]) -> list[Passage]:
    """The die that heads a table is rolled by the table's own button."""
    for above, table in pairwise(passages):
        if isinstance(above, Prose) and isinstance(table, RandomTable):
            last = above.paragraphs[-1]
            kept = [link for link in last.links if link.target != WrittenDice(table.dice)]
            above.paragraphs[-1] = LinkedText(last.paragraph, kept)
    return passages
