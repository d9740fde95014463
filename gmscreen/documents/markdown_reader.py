"""Markdown into blocks. HTML in it stays text, except comments, line breaks and struck text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from gmscreen.documents import wrapping
from gmscreen.documents.blocks import (
    HUES,
    Block,
    Illustration,
    Paragraph,
    Run,
    Runs,
    as_private,
    cut_runs,
    grid_of,
    runs_of,
    tidy_runs,
)
from gmscreen.documents.bounds import too_deep
from gmscreen.limits import NESTING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

CELL_BORDER = re.compile(r"(?<!\\)\|")
_QUERIES = ("query", "base", "dataview", "dataviewjs")  # Obsidian shows their result, and never their code
_HUE = re.compile(rf" \{{\.({'|'.join(HUES)})\}}$")
_Piece = Run | Illustration


@cache
def _parser() -> "MarkdownIt":
    from gmscreen.documents import markdown_syntax  # only once there is a document to read

    return markdown_syntax.parser()


@lru_cache(maxsize=64)
def read(text: str, is_a_note: bool = False) -> tuple[Block, ...]:
    """In a note of a folder, a `[[link]]` has an address. Anywhere else it has nothing to lead to."""
    reader = _Reader(text)
    reader.found["is_a_note"] = is_a_note
    blocks = reader.blocks(reader.without_definitions(_parser().parse(text, reader.found)))
    return (*blocks, *reader.unused_definitions())


def read_line(text: str) -> Runs:
    reader = _Reader(text)
    return tidy_runs(_as_runs(reader.inline(_parser().parseInline(text, reader.found)[0].children or ())))


class _Reader:
    def __init__(self, text: str) -> None:
        self.found: dict[str, Any] = {}  # where the parser puts the definitions of links and its inline notes
        self._text = text
        self._notes: dict[str, Runs] = {}  # by label
        self._used: set[str] = set()

    def without_definitions(self, tokens: Iterable["Token"]) -> list["Token"]:
        """Reads the definitions of footnotes, and returns the other tokens."""
        body: list[Token] = []
        definitions: dict[str, list[Token]] = {}
        open_lists = [body]
        for token in tokens:
            if token.type == "footnote_reference_open":
                open_lists.append(definitions.setdefault(token.meta["label"], []))
            elif token.type == "footnote_reference_close":
                open_lists.pop()
            else:
                open_lists[-1].append(token)
            if len(open_lists) > NESTING:
                raise too_deep()
        self._notes = {
            label: as_private(runs_of(self.blocks(own), " "), "note") for label, own in definitions.items()
        }
        return body

    def unused_definitions(self) -> Iterator[Paragraph]:
        yield from (
            Paragraph(runs) for label, runs in self._notes.items() if runs and label not in self._used
        )
        # "[Note]: secret" defines a link. If nothing uses it, it was a note.
        for label, target in self.found.get("references", {}).items():
            if self._text.upper().count(f"[{label}]") == 1:
                first, last = target["map"]
                yield Paragraph((Run(" ".join(self._lines[first:last]).strip()),))

    @cached_property
    def _lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self._text)

    def blocks(self, tokens: Iterable["Token"]) -> list[Block]:
        blocks: list[Block] = []
        boxes: list[str] = []  # of each open quotation
        indent = heading = 0
        fresh = False  # the open quotation has no paragraph yet
        item: Token | None = None  # the item of a list whose first paragraph is still to come
        previous = ""
        stream = iter(tokens)
        for token in stream:
            kind = token.type.removesuffix("_open").removesuffix("_close")
            if token.type == "blockquote_open":
                fresh = fresh or not boxes
                boxes.append(boxes[-1] if boxes else "")
            elif token.type == "blockquote_close":
                fresh = boxes.pop() != (boxes[-1] if boxes else "") or fresh
            elif kind == "callout":
                boxes[-1], fresh = token.info, True
            elif kind == "list_item":
                indent += token.nesting
                item = token if token.nesting > 0 else None
            elif kind == "heading":
                heading = int(token.tag[1]) if token.nesting > 0 else 0
            elif kind == "table":
                blocks += self._table(stream)
            elif kind in ("inline", "fence"):
                pieces = list(
                    self.inline(token.children or (), bool(boxes)) if kind == "inline" else _typed(token)
                )
                runs = tidy_runs(piece for piece in pieces if isinstance(piece, Run))
                if previous == "callout" or (heading and boxes):
                    runs = tidy_runs(replace(run, bold=True) for run in runs)
                if runs:
                    shape = Paragraph(
                        as_private(runs, "note") if previous == "callout" else runs,
                        0 if boxes else heading,
                        bool(boxes),
                        0 if heading else indent,
                        int(item.info) if item and item.info and not heading else None,
                        boxes[-1] if boxes else "",
                    )
                    shape = _with_hue(shape, token.content) if kind == "inline" and not heading else shape
                    _add(blocks, shape, continues=not item, fresh=fresh)
                    fresh = False
                blocks += (piece for piece in pieces if isinstance(piece, Illustration))
                item = None
            if len(boxes) + indent > NESTING:
                raise too_deep()
            previous = kind
        return blocks

    def _table(self, stream: Iterator["Token"]) -> list[Block]:
        rows: list[list[Runs]] = []
        figures: list[Illustration] = []
        line = ""
        while (token := next(stream)).type != "table_close":
            if token.type == "tr_open":
                rows.append([])
                line = self._lines[token.map[0]] if token.map else ""
            elif token.type == "inline":
                pieces = list(self.inline(token.children or ()))
                rows[-1].append(tidy_runs(piece for piece in pieces if isinstance(piece, Run)))
                figures += (piece for piece in pieces if isinstance(piece, Illustration))
            elif token.type == "tr_close":  # Markdown drops the cells that the header has no column for
                cells = CELL_BORDER.split(line.lstrip("> \t").strip().removeprefix("|"))
                rows[-1] += (read_line(cell) for cell in cells[len(rows[-1]) :] if cell.strip())
        return [grid_of(rows), *figures]

    def inline(self, tokens: Sequence["Token"], quoted: bool = False) -> Iterator[_Piece]:
        tokens = [each for token in tokens for each in _unmarked(token)]
        joints = _joints(tokens, quoted)
        depths = {"strong": 0, "em": 0, "s": 0}
        address, commented = "", False
        for token in tokens:
            pieces: Sequence[_Piece] = ()
            if token.tag in depths:
                depths[token.tag] += token.nesting
            elif token.type == "strike_tag":
                depths["s"] = 0 if token.info else 1
            elif token.type == "comment_mark":
                commented = not commented
            elif token.tag == "a":
                address = str(token.attrs.get("href", ""))
            elif token.type == "footnote_ref":
                pieces = self._note(token)
            elif token.type == "linked_heading":  # its words may give away what the other note says
                pieces = [Run(token.content, private="note")]
            elif token.type == "image":
                caption = "".join(child.content for child in token.children or ())
                pieces = [Illustration(str(token.attrs["src"]), caption or str(token.attrs.get("title", "")))]
            else:
                text = next(joints) if token.type.endswith("break") else _words(token)
                target = str(token.attrs.get("href", address))  # a wiki link has its own
                pieces = [Run(text, depths["strong"] > 0, depths["em"] > 0, target, struck=depths["s"] > 0)]
            yield from as_private(_as_runs(pieces), "comment") if commented else pieces

    def _note(self, reference: "Token") -> Runs:
        if (label := reference.meta.get("label")) is None:
            tokens = self.found["footnotes"]["list"][reference.meta["id"]]["tokens"]
            return as_private(_as_runs(self.inline(tokens)), "note")
        if label not in self._notes:  # a note that refers to another, which is then kept apart
            return ()
        self._used.add(label)
        return (Run(" ", private="note"), *self._notes[label])


def _with_hue(paragraph: Paragraph, written: str) -> Paragraph:
    mark, text = _HUE.search(written), paragraph.text
    if not (mark and text.endswith(mark[0])):
        return paragraph
    return replace(
        paragraph, runs=tidy_runs(cut_runs(paragraph.runs, 0, len(text) - len(mark[0]))), hue=mark[1]
    )


def _typed(fence: "Token") -> Sequence[_Piece]:
    runs = (Run(f"{fence.info}\n{fence.content}"),)
    return as_private(runs, "comment") if fence.info.strip() in _QUERIES else runs


def _add(blocks: list[Block], paragraph: Paragraph, continues: bool, fresh: bool) -> None:
    last = blocks[-1] if blocks else None
    if not isinstance(last, Paragraph) or last.quoted != paragraph.quoted:
        blocks.append(paragraph)
    elif fresh and paragraph.quoted:
        blocks.append(replace(paragraph, apart=True))
    elif continues and 0 < paragraph.indent == last.indent:
        blocks[-1] = replace(last, runs=tidy_runs((*last.runs, Run("\n"), *paragraph.runs)))
    else:
        blocks.append(paragraph)


def _as_runs(pieces: Iterable[_Piece]) -> Iterator[Run]:
    return (piece if isinstance(piece, Run) else Run(piece.caption) for piece in pieces)


def _unmarked(token: "Token") -> Sequence["Token"]:
    return token.children or () if token.type == "mark" else (token,)


def _words(token: "Token") -> str:
    if token.type == "html_inline":  # only the box of a task
        return "☑" if "checked" in token.content else "☐"
    return token.content


def _joints(tokens: Sequence["Token"], quoted: bool) -> Iterator[str]:
    """Yields what stands for each line break."""
    lines: list[list[Token]] = [[]]
    for token in tokens:
        if token.type.endswith("break"):
            lines.append([])
        lines[-1].append(token)
    texts = ["".join(map(_words, line)) for line in lines]
    for line, above, text in zip(lines[1:], texts, texts[1:], strict=False):
        lead = takewhile(lambda token: not token.content.strip(), line)
        bold = any(token.type == "strong_open" for token in lead)
        kept = line[0].type == "hardbreak" or (quoted and bold)
        yield "\n" if kept else wrapping.joint(above, text, quoted)
