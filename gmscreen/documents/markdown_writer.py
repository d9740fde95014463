"""Blocks into Markdown that reads back with the same words."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby, zip_longest
from urllib.parse import quote

from msgspec.structs import replace

from gmscreen.documents import markdown_reader
from gmscreen.documents.blocks import (
    Block,
    Grid,
    Illustration,
    Paragraph,
    Run,
    Runs,
    lines_of,
    text_of,
    tidy_runs,
)
from gmscreen.documents.escaping import escape, escape_all, escape_start

DEEPEST_HEADING = 6
_DEEPEST_LIST = 8
_PRIVATE = {"": "{}", "note": "^[{}]", "comment": "%%{}%%"}


def write(blocks: Iterable[Block]) -> str:
    parts: list[str] = []
    margins: list[int] = []  # the width of each open list's marker
    levels: list[int] = []  # their indents, which may skip steps where Markdown cannot
    last: Paragraph | None = None
    written = [block for block in blocks if not isinstance(block, Paragraph) or block.text.strip()]
    for block, below in zip_longest(written, written[1:]):
        if not isinstance(block, Paragraph):
            parts += ("\n\n", _grid(block) if isinstance(block, Grid) else _figure(block))
            margins, last = [], None
        else:
            if last and not _is_same_flow(last, block):
                margins, last = [], None
            levels = [level for level in levels[: len(margins)] if level < block.indent]
            if block.indent:
                levels.append(block.indent)
            block = replace(block, indent=min(len(levels), _DEEPEST_LIST))
            goes_on = isinstance(below, Paragraph) and _is_same_flow(block, below)
            text = _paragraph(block, margins) if last else _opening(block, margins, goes_on)
            parts += (_gap(last, block), text)
            last = block
    return "".join(parts[1:])


def _is_same_flow(last: Paragraph, block: Paragraph) -> bool:
    """Whether both are in one quotation, or in none."""
    if last.quoted and block.quoted:
        return last.box == block.box and not block.apart
    return last.quoted == block.quoted


def _opening(block: Paragraph, margins: list[int], goes_on: bool) -> str:
    """A title with nothing under it would be read back as text for the players."""
    if not (block.quoted and block.box):
        return _paragraph(block, margins)
    callout = f"> [!{escape(' '.join(block.box.split()))}]"
    if block.indent or not goes_on or not all(run.bold and run.private == "note" for run in block.runs):
        return f"{callout}\n{_paragraph(block, margins)}"
    title = tidy_runs(replace(run, bold=False, private="") for run in block.runs)
    return f"{callout} {_one_line(title, '<br>')}"


def _gap(last: Paragraph | None, block: Paragraph) -> str:
    if last is None:
        return "\n\n"
    if 0 < block.indent == last.indent and (block.number is None) == (last.number is None):
        return "\n"
    return "\n>\n" if block.quoted else "\n\n"


def _paragraph(block: Paragraph, margins: list[int]) -> str:
    if block.heading:
        margins.clear()
        return f"{'#' * min(block.heading, DEEPEST_HEADING)} {_one_line(block.runs, ' ')}"
    lines = [escape_start(_line(line)) for line in lines_of(block.runs)]
    lines[-1] += f" {{.{block.hue}}}" if block.hue else ""
    del margins[max(0, block.indent - 1) :]
    lead = "> " * block.quoted + " " * sum(margins)
    marker = "" if not block.indent else "- " if block.number is None else f"{block.number}. "
    if marker:
        margins.append(len(marker))
    return lead + marker + f"  \n{lead}{' ' * len(marker)}".join(lines)


def _grid(block: Grid) -> str:
    rows = [[_one_line(cell, "&#10;") for cell in row] for row in block.rows]
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _figure(block: Illustration) -> str:
    return f"![{escape(' '.join(block.caption.split()))}]({_address(block.address)})"


def _one_line(runs: Runs, joint: str) -> str:
    lines = list(lines_of(runs))
    text = joint.join(map(_line, lines))
    if len(lines) < 2 or text_of(markdown_reader.read_line(text)).split() == text_of(runs).split():
        return text
    return joint.join(_line(_unemphasised(line)) for line in lines)  # the stars of two lines have paired up


@lru_cache(maxsize=4096)
def _line(runs: Runs) -> str:
    text = _styled(runs, plainly=True)
    if runs == (Run(runs[0].text),) or _reads_as(text, runs):
        return text
    if _reads_as(text := _styled(runs, plainly=False), runs):
        return text
    # Markdown cannot start or end emphasis just anywhere. Where it cannot, the words count for more.
    return _styled(_unemphasised(runs), plainly=False)


def _unemphasised(runs: Runs) -> Runs:
    return tidy_runs(replace(run, bold=False, italic=False) for run in runs)


def _reads_as(text: str, runs: Runs) -> bool:
    def signs(runs: Runs) -> list[tuple[str, str, bool]]:
        return [(sign, run.private, run.struck and not sign.isspace()) for run in runs for sign in run.text]

    return signs(markdown_reader.read_line(text)) == signs(runs)


def _styled(runs: Runs, plainly: bool) -> str:
    """If not `plainly`, it is harder on the eye, and no sign in the words can join the markup around them."""
    parts = []
    for private, same in groupby(runs, lambda run: run.private):
        text = "".join(_linked(address, linked, plainly) for address, linked in groupby(same, _address_of))
        parts.append(_PRIVATE[private].format(text))
    return "".join(parts)


def _address_of(run: Run) -> str:
    return run.address


def _linked(address: str, runs: Iterable[Run], plainly: bool) -> str:
    parts = []
    for struck, same in groupby(runs, lambda run: run.struck):
        text = "".join(_emphasised(run, escape if plainly else escape_all) for run in same)
        if struck and (words := text.strip()):
            text = text.replace(words, f"~~{words}~~" if plainly else f"<s>{words}</s>", 1)
        parts.append(text)
    return f"[{''.join(parts)}]({_address(address)})" if address else "".join(parts)


def _emphasised(run: Run, escaped: Callable[[str], str]) -> str:
    words, stars = run.text.strip(), "*" * (2 * run.bold + run.italic)
    if not any(map(str.isalnum, words)):
        return escaped(run.text)
    before, _words, after = run.text.partition(words)
    return f"{before}{stars}{escaped(words)}{stars}{after}"


def _address(address: str) -> str:
    return re.sub("%(?=%)", "%25", quote(address, safe="%/:?#=&+,;@~!$'"))
