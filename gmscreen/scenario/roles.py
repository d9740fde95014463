"""Which parts of a scene are for the players: what its author labelled so, and the styles that the GM has said."""

import re
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.model import Scene
from gmscreen.documents.blocks import (
    Block,
    Paragraph,
    Run,
    Runs,
    cut_runs,
    is_all,
    runs_of,
    text_of,
    tidy_runs,
)
from gmscreen.documents.quotations import FRAME
from gmscreen.notation import for_players, handout_labels, read_aloud
from gmscreen.play import handouts

Style = Literal["quotations", "italics"]
STYLES: tuple[Style, ...] = ("quotations", "italics")
_IN_BRACKETS = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])[\s.]*")  # an aside is often set upright
HANDOUT_BOX, NOTE_BOX = "handout", "note"
_OPENING_MARKS = '«“"'


class Excerpt(NamedTuple):
    """One quotation or paragraph for the players, with its asides still in it."""

    runs: Runs
    handout: str = ""  # its label, if it is a handout and not a passage to read aloud
    is_by_style: bool = False  # the GM said so of its style, and its author gave it no label


def answer(scenario: Scene, style: Style) -> bool | None:
    return scenario.quotations_aloud if style == "quotations" else scenario.italics_aloud


def aloud_in(scenario: Scene) -> list[Style]:
    return [style for style in STYLES if answer(scenario, style)]


def assign(blocks: Sequence[Block], title: str, aloud: Collection[Style]) -> list[Block | Excerpt]:
    """Returns the blocks of a scene, with those for the players made into excerpts."""
    return [
        part for group, excerpt in grouped(blocks, title, aloud) for part in ([excerpt] if excerpt else group)
    ]


def grouped(
    blocks: Sequence[Block], title: str, aloud: Collection[Style]
) -> Iterator[tuple[Sequence[Block | Excerpt], Excerpt | None]]:
    """Yields each quotation and each other block, with its excerpt if it is for the players."""
    label = title if (is_a_handout := handout_labels.is_label(title)) else ""
    is_announced = under_handout = False
    groups, is_in_a_list = deque(_groups(blocks)), False
    while groups:
        group = groups.popleft()
        # A list under a label is one text. A label that is itself an item says nothing of the items after the next.
        is_whole = (label or is_announced) and not is_in_a_list and _is_a_plain_item(group[0])
        while is_whole and groups and _is_a_plain_item(groups[0][0]):
            group += groups.popleft()
        first, excerpt, runs = group[0], None, joined(group)
        cut = read_aloud.label_length(text_of(runs).partition("\n")[0])
        rest = tidy_runs(cut_runs(runs, cut, len(text_of(runs))))
        if not isinstance(first, Paragraph) or (first.heading and not handout_labels.is_label(first.text)):
            label = ""
        elif first.box == HANDOUT_BOX:
            excerpt = Excerpt(
                runs, label or handouts.title_for("", for_players.of(runs).text or text_of(runs))
            )
        elif first.box and not (read_aloud.is_box(first.box) or (label and first.box.startswith(FRAME))):
            pass
        elif first.indent and handout_labels.is_suffixed(first.text):  # the next item is not its text
            label = ""
        elif handout_labels.is_label(first.text):
            label, text = _label_and_text(runs)
            excerpt = Excerpt(text, label) if text else None
        elif label:  # a remark may come before its text
            excerpt = Excerpt(rest, label) if rest and (first.quoted or for_players.of(rest).text) else None
        elif cut or is_announced or first.box:
            excerpt = Excerpt(rest) if rest else None
        elif style_of(first) in aloud and not (is_a_handout or under_handout) and for_players.of(runs).text:
            excerpt = Excerpt(runs, is_by_style=True)
        yield group, excerpt
        label = "" if excerpt else label
        is_announced = not rest if cut else not excerpt and read_aloud.ends_with_a_label(text_of(runs))
        under_handout = bool(excerpt and excerpt.handout)
        is_in_a_list = isinstance(first, Paragraph) and bool(first.indent)


def _is_a_plain_item(block: Block) -> bool:
    return isinstance(block, Paragraph) and bool(block.indent) and not handout_labels.is_label(block.text)


def style_of(block: Block | Excerpt) -> Style | None:
    """Returns the style whose meaning is the GM's to say, if the block has one."""
    if not isinstance(block, Paragraph) or block.heading or block.box:
        return None
    spoken = tuple(run for run in block.runs if not run.private)
    if block.quoted or block.indent:
        return "quotations" if block.quoted else None
    if is_all(tuple(run for run in spoken if run.italic or not _IN_BRACKETS.fullmatch(run.text)), "italic"):
        return "italics"
    return "quotations" if for_players.is_one_quotation(text_of(spoken).strip()) else None


def samples(blocks: Sequence[Block], title: str, style: Style) -> list[str]:
    """Returns what the players would get of each passage in that style, if it were theirs."""
    excerpts = (excerpt for _group, excerpt in grouped(blocks, title, (style,)))
    return [for_players.of(each.runs).text for each in excerpts if each and each.is_by_style]


def joined(blocks: Sequence[Block]) -> Runs:
    """Returns the paragraphs as one text, a line for each."""
    paragraphs = [each for each in blocks if isinstance(each, Paragraph)]
    # One item alone is no list. Under a text it is a signature: “- Ione”.
    bullet = "• " if any(each.indent for each in paragraphs[:-1]) else "— " if len(paragraphs) > 1 else ""
    return runs_of((replace(each, runs=(_marker(each, bullet), *each.runs)) for each in paragraphs), "\n")


def _marker(item: Paragraph, bullet: str) -> Run:
    """It is in italics if the item is, since a passage in italics ends where they do."""
    if not item.indent:
        return Run("")
    return Run(bullet if item.number is None else f"{item.number}. ", italic=is_all(item.runs, "italic"))


def with_notes_in_brackets(runs: Runs) -> Runs:
    """A footnote stands in the middle of a sentence, and would run into it."""
    if all(run.private for run in runs):
        return runs
    shown: list[Run] = []
    for run in runs:
        gap = " " if shown and not shown[-1].text[-1:].isspace() else ""
        is_inline = run.private and run.text.strip() and "\n" not in run.text and not run.bold
        words = run.text.strip()
        words = words if _IN_BRACKETS.fullmatch(words) else f"[{words}]"
        shown.append(replace(run, text=gap + words) if is_inline else run)
    return tuple(shown)


def _groups(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """Each quotation whole, and any other block alone."""
    group: list[Block] = []
    for block in blocks:
        if group and not _continues(group[-1], block):
            yield group
            group = []
        group.append(block)
    if group:
        yield group


def _continues(above: Block, block: Block) -> bool:
    if not isinstance(above, Paragraph) or not isinstance(block, Paragraph):
        return False
    return above.quoted and block.quoted and above.box == block.box and not block.apart


def _label_and_text(runs: Runs) -> tuple[str, Runs]:
    """A handout's text may follow its label on the next line, between quotation marks, or in another style."""
    text = text_of(runs)
    line = text.partition("\n")[0]
    end = len(line)
    lead = len(text_of(tuple(takewhile(lambda run: run.bold or not run.italic > runs[0].italic, runs))))
    bold = len(text_of(tuple(takewhile(lambda run: run.bold, runs))))
    marks = (
        place
        for place, mark in enumerate(line)
        if mark in _OPENING_MARKS and line[:place].strip()[-1] in ":."
    )
    for place in (next(marks, end), lead, bold or end):
        # In “**Handout 1:** the map”, what follows is still the title.
        is_a_text = len(line) > limits.NAME_LENGTH or line[place:].rstrip().endswith((*'.!?…»”"',))
        if place < end and is_a_text:
            end = place
    rest = text[end:].lstrip(" \xa0\u202f:.—–-")
    return line[:end].rstrip(" \xa0\u202f:."), tidy_runs(cut_runs(runs, len(text) - len(rest), len(text)))
