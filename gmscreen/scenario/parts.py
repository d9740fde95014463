"""A document as a list of parts: its blocks, some of which head a scene."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.model import Scene
from gmscreen.documents import markdown_reader, markdown_writer, text_reader
from gmscreen.documents.blocks import Block, Paragraph, Run, cut_runs, is_all, texts_of, tidy_runs
from gmscreen.notation import for_players
from gmscreen.play import scenes
from gmscreen.scenario import numbering, picture_titles
from gmscreen.values import Value

Change = Literal["", "new", "changed", "removed", "both"]


class Part(Value, frozen=True):
    key: int  # it outlasts the GM's changes to the list
    block: Block
    depth: int | None = None  # of the scene that it heads, if it heads one
    scene: str = ""  # the id of that scene, if it is in the campaign already
    left_out: bool = False
    change: Change = ""  # in an update
    note: str = ""  # the address of the note or the folder that it heads
    was: str = ""  # the words that an update replaces

    @property
    def text(self) -> str:
        return "\n".join(texts_of([self.block]))


class Section(NamedTuple):
    head: Part
    body: list[Part]  # those left out too

    @property
    def title(self) -> str:
        return " ".join(self.head.text.split())[: limits.TITLE_LENGTH]

    @property
    def depth(self) -> int:
        return self.head.depth or 0

    @property
    def blocks(self) -> list[Block]:
        return [part.block for part in self.body if not part.left_out]


def heading(title: str) -> Paragraph:
    return Paragraph((Run(" ".join(title.split())),))


def of_document(blocks: Sequence[Block], title: str) -> list[Part]:
    """The first part heads the scenario itself. It takes `title` unless one heading stands above all others."""
    if not has_headings(blocks):
        blocks = list(_with_bold_headings(blocks))
    blocks = list(numbering.levelled(blocks, looks_like_a_title))
    levels = [level for level in map(_level, blocks) if level]
    is_near_the_top = any(map(_level, blocks[: len(blocks) // 2 + 1]))
    has_title = is_near_the_top and all(level > levels[0] for level in levels[1:])
    scenes.check_count(len(levels) + (not has_title))
    found: list[tuple[Block, int | None]] = [(heading(title), 0)]
    above: list[int] = []
    for block in picture_titles.with_strays_returned(
        [half for each in blocks for half in _italics_apart(each)]
    ):
        if not isinstance(block, Paragraph) or not block.heading:
            found.append((block, None))
        elif len(block.text) > limits.TITLE_LENGTH:  # a paragraph in a heading's style
            found.append((replace(block, heading=0), None))
        elif has_title:
            is_a_blank = re.fullmatch(r"\{\{.*\}\}", block.text)  # that a site fills in from the front matter
            found[0], has_title = (heading(title if is_a_blank else _spoken(block)), 0), False
        else:
            above = [*(level for level in above if level < block.heading), block.heading]
            found.append((heading(_spoken(block)), min(len(above), limits.SCENE_DEPTH)))
            found += [(Paragraph(kept), None)] if (kept := tuple(r for r in block.runs if r.private)) else []
    return [Part(key, block, depth) for key, (block, depth) in enumerate(found)]


def _italics_apart(block: Block) -> list[Block]:
    """Sentences in italics that open a paragraph become one of their own, so that they can be read aloud."""
    if not isinstance(block, Paragraph) or block.heading or block.indent or block.quoted or block.box:
        return [block]
    cut = next(for_players.after_italics(block.text, block.runs), 0)
    opening, rest = (tidy_runs(cut_runs(block.runs, *span)) for span in ((0, cut), (cut, len(block.text))))
    # What follows in brackets, or as a note, is an aside within the passage. Several numbers are a stat block.
    goes_on = not cut or opening[-1].text[-1] in "([" or rest[0].private or scenes.SCORES.search(block.text)
    return [block] if goes_on else [replace(block, runs=opening), replace(block, runs=rest)]


def has_headings(blocks: Iterable[Block]) -> bool:
    """One alone is a title."""
    return sum(1 for block in blocks if _level(block)) > 1


def as_text(part: Part) -> Part:
    """Returns a scene's heading as a line in bold."""
    return replace(part, block=Paragraph((Run(part.text, bold=True),)), depth=None)


def _spoken(block: Paragraph) -> str:
    return "".join(run.text for run in block.runs if not run.private).strip() or "…"


def _level(block: Block) -> int:
    return block.heading if isinstance(block, Paragraph) else 0


def looks_like_a_title(block: Block) -> bool:
    """Many writers make a heading by putting a short line in bold."""
    if not isinstance(block, Paragraph) or block.heading or block.indent or block.quoted:
        return False
    return is_all(block.runs, "bold") and text_reader.could_be_heading(block.text)


def _with_bold_headings(blocks: Iterable[Block]) -> Iterator[Block]:
    for index, block in enumerate(blocks):
        is_one = isinstance(block, Paragraph) and looks_like_a_title(block)
        yield replace(block, heading=9 if index else 1) if is_one else block


def as_blocks(parts: Iterable[Part]) -> list[Block]:
    """Those that head a scene become headings, all of one level."""
    return [
        replace(part.block, heading=2)
        if part.depth is not None and isinstance(part.block, Paragraph)
        else part.block
        for part in parts
    ]


def of_scenes(held: Iterable[Scene]) -> list[Part]:
    found: list[Part] = []
    for scene in held:
        found.append(Part(len(found), heading(scene.title), scene.depth, scene.id))
        found += [Part(key, block) for key, block in enumerate(markdown_reader.read(scene.text), len(found))]
    return found


def to_markdown(parts: Iterable[Part]) -> str:
    """For parts as they come from a document. Every heading heads a scene or, in a folder, each with an address."""
    return markdown_writer.write(
        Paragraph((Run(part.text, address=part.note),), part.depth + 1)
        if part.depth is not None and isinstance(part.block, Paragraph)
        else part.block
        for part in parts
    )


def from_markdown(text: str) -> list[Part]:
    found: list[Part] = []
    for key, block in enumerate(markdown_reader.read(text)):
        note = block.runs[0].address if isinstance(block, Paragraph) else ""
        if isinstance(block, Paragraph) and block.heading and (note or not found or not found[0].note):
            found.append(Part(key, heading(block.text), block.heading - 1, note=note))
        else:
            found.append(Part(key, block))
    return found


def sections(parts: Iterable[Part]) -> list[Section]:
    """No scene is more than one level deeper than the one above it."""
    found: list[Section] = []
    for part in parts:
        if not found:
            found.append(Section(replace(part, depth=0), []))
        elif part.depth is None or part.left_out:
            found[-1].body.append(part)
        else:
            found.append(Section(replace(part, depth=max(1, min(part.depth, found[-1].depth + 1))), []))
    return found


def counted(found: Sequence[Section]) -> list[Section]:
    """The scenes that hold some text, without the title over them all."""
    return [each for each in found[1:] if each.body] or [found[0]]


def scene_count(found: Sequence[Section]) -> int:
    return len(counted(found))


def joined(chosen: Sequence[Scene]) -> list[Block]:
    """Returns those scenes as one text, each under its title."""
    blocks: list[Block] = []
    for scene in chosen:
        level = max(0, scene.depth - chosen[0].depth) + 1
        blocks.append(Paragraph((Run(scene.title),), level))
        for block in markdown_reader.read(scene.text):
            if isinstance(block, Paragraph) and block.heading:
                block = replace(block, heading=min(level + 1, markdown_writer.DEEPEST_HEADING))
            blocks.append(block)
    return blocks
