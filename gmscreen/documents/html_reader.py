"""HTML into blocks: what a browser or a word processor puts on the clipboard, and what a Word file gives."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from msgspec.structs import replace

from gmscreen.documents import crops, css, html_elements, inks, quotations, tables
from gmscreen.documents.blocks import (
    Block,
    Illustration,
    Paragraph,
    Run,
    Runs,
    as_private,
    runs_of,
    text_of,
    tidy_runs,
    with_runs,
)
from gmscreen.documents.bounds import too_deep
from gmscreen.documents.html_elements import PARAGRAPHS, Element, Elements, whole_number
from gmscreen.documents.quotations import Placed
from gmscreen.documents.tables import Cell
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.limits import NESTING

_BLOCKS = {"div", "ul", "ol", "blockquote", "pre", "dt", "dd", "section", "article", "figure"}
_BLOCKS |= {"figcaption", "caption", "header", "footer", "aside", "hr", *PARAGRAPHS}
_EMPTY = {"br", "hr", "img", "meta", "link", "col", "input", "wbr", "source"}
_SPACES = {"": re.compile(r"[ \t\r\n]+"), "tabs": re.compile(r"[ \r\n]+")}
# Word Online names the style of a paragraph on the spans inside it.
_STYLE_INSIDE = re.compile(
    r'<p(?=\s[^<>]*+>(?:<span[^<>]*+>){0,3}?<span[^<>]*?(?P<style>data-ccp-parastyle="[^"<>]{1,200}"))'
)
# A web page wraps its text in many elements that mean nothing to us.
_MOST_OPEN = 10 * NESTING
_REFERENCE = "note:"  # starts the address of a run that holds the place of a note, whose text comes later


@dataclass
class _Table:
    note: str  # the key of the note that it is in, if any
    rows: list[list[Cell]] = field(default_factory=list)
    cell: Cell | None = None


def read(html: str) -> list[Block]:
    reader = _HtmlReader()
    try:
        reader.feed(_STYLE_INSIDE.sub(r"<p \g<style>", unicodedata.normalize("NFC", html)))
        reader.close()
    except AssertionError as error:  # how the parser meets a declaration that it does not know
        raise Refusal(_("This text cannot be read. Paste it as plain text.")) from error
    reader.close_down_to(1)
    reader.end_paragraph()
    blocks = list(quotations.marked(list(tables.with_tabs_read(reader.body))))
    return list(inks.with_asides(list(_with_notes(blocks, reader.notes))))


def _with_notes(blocks: list[Block], notes: dict[str, list[Placed]]) -> Iterator[Block]:
    """Puts each note at its reference. One that has none goes at the end."""
    unused = dict.fromkeys(notes)

    def note(key: str) -> Runs:
        unused.pop(key, None)
        runs = runs_of((each.block for each in notes.get(key, ())), " ")
        runs = tidy_runs(run for run in runs if not run.address.startswith(_REFERENCE))
        return as_private((Run(" "), *runs), "comment" if key.startswith("com") else "note") if runs else ()

    def filled(runs: Runs) -> Runs:
        parts = (
            note(run.address.removeprefix(_REFERENCE)) if run.address.startswith(_REFERENCE) else (run,)
            for run in runs
        )
        return tidy_runs(run for part in parts for run in part)

    blocks = [with_runs(block, filled) for block in blocks]
    blocks += (Paragraph(tidy_runs(note(key))) for key in list(unused))
    yield from (block for block in blocks if not isinstance(block, Paragraph) or block.runs)
    yield from (
        block for placed in notes.values() for block, _box in placed if isinstance(block, Illustration)
    )


class _HtmlReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.body: list[Placed] = []
        self.notes: dict[str, list[Placed]] = {}
        self._elements = Elements()
        self._open = [Element("", Run(""), Paragraph(()))]
        self._runs: list[Run] = []
        self._marker = ""
        self._figures: list[Illustration] = []
        self._tables: list[_Table] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in _BLOCKS or tag in ("table", "tr", "td", "th"):
            self._close_unclosed(tag)
            self.end_paragraph()
        parent = self._open[-1]
        element = self._elements.child(parent, tag, given)
        if tag == "table":
            self._tables.append(_Table(element.note))
        elif self._tables and tag in ("tr", "td", "th"):
            self._start_cell(self._tables[-1], tag, given)
        elif not parent.unseen and not parent.is_marker:
            self._add_mark(element, given)
        if tag not in _EMPTY:
            self._open.append(element)
        depth = max(element.lists, element.shape.indent) + len(self._tables)
        if len(self._open) > _MOST_OPEN or depth > NESTING:
            raise too_deep()

    def handle_endtag(self, tag: str) -> None:
        places = [place for place, element in enumerate(self._open) if element.tag == tag]
        if places:
            self.close_down_to(places[-1])

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.tag == "style":
            for selector, declared in css.rules(data):
                self._elements.sheet.setdefault(selector, {}).update(declared)
        elif element.unseen or "mso-tab-count" in element.css:
            return
        elif element.is_marker:
            self._marker += data
        else:
            if element.spacing != "all":
                data = _SPACES[element.spacing].sub(" ", data)
                last = self._runs[-1] if self._runs else Run("")
                # The space after hidden words is still needed between those that show.
                if last.text.endswith((" ", "\n")) and (element.style.private or not last.private):
                    data = data.lstrip(" ")
            if data:
                self._runs.append(replace(element.style, text=data))

    def close_down_to(self, count: int) -> None:
        while len(self._open) > count:
            tag = self._open[-1].tag
            if tag in _BLOCKS or tag in ("table", "td", "th"):
                self.end_paragraph()
            if tag == "table":
                self._put(
                    *tables.laid_out(self._tables.pop().rows, self._elements.frame(), self._open[-1].box)
                )
            self._open.pop()

    def end_paragraph(self) -> None:
        element = self._open[-1]
        runs = tidy_runs(self._runs)
        figures = [Placed(figure, element.box) for figure in self._figures]
        paragraph = (
            [Placed(_marked(replace(element.shape, runs=runs), self._marker), element.box)] if runs else []
        )
        if element.is_caption:
            self._put(*figures)
            self._name_last_picture(runs)
            self._put(*paragraph)
        else:
            self._put(*paragraph, *figures)
        self._runs, self._figures, self._marker = [], [], ""

    def _add_mark(self, element: Element, given: dict[str, str]) -> None:
        """Adds what an element stands for by itself, whatever it holds."""
        if element.tag == "br":
            self._runs.append(Run("\n"))
        elif element.tag == "img" and given.get("src"):
            crop = _crop(self._open[-1], element, given)
            self._figures.append(Illustration(given["src"] + crop, _picture_name(given)))
        elif "mso-tab-count" in element.css:
            self._runs.append(replace(element.style, text="\t"))
        elif key := html_elements.note_linked(given.get("href", "")):
            self._runs.append(Run("*", address=_REFERENCE + key, private="note"))

    def _name_last_picture(self, caption: Runs) -> None:
        placed = self._destination()
        words = text_of(tuple(run for run in caption if not run.private and not run.struck)).split()
        if words and placed and isinstance(picture := placed[-1].block, Illustration):
            placed[-1] = placed[-1]._replace(block=replace(picture, caption=" ".join(words)))

    def _close_unclosed(self, tag: str) -> None:
        """HTML lets these end where the next begins."""
        ended = {"li": ("li",), "td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr")}.get(tag, ())
        while self._open[-1].tag in ("p", *ended):
            self.close_down_to(len(self._open) - 1)

    def _start_cell(self, table: _Table, tag: str, given: dict[str, str]) -> None:
        if tag == "tr" or not table.rows:
            table.rows.append([])
        table.cell = None
        if tag != "tr":
            columns, rows = (whole_number(given.get(span, ""), 1) for span in ("colspan", "rowspan"))
            table.cell = Cell(columns, rows)
            table.rows[-1].append(table.cell)

    def _destination(self) -> list[Placed]:
        note = self._open[-1].note
        if cells := [table.cell for table in self._tables if table.cell is not None and table.note == note]:
            return cells[-1].content
        return self.notes.setdefault(note, []) if note else self.body

    def _put(self, *placed: Placed) -> None:
        if placed:
            self._destination().extend(placed)


def _marked(paragraph: Paragraph, marker: str) -> Paragraph:
    """Returns the paragraph with the number that Word shows before it. A bullet may be any one letter of its font."""
    if paragraph.heading and paragraph.number is not None:  # it is an item of a numbered list
        paragraph, marker = replace(paragraph, number=None), f"{paragraph.number}."
    marker = " ".join(marker.split())
    if (number := re.fullmatch(r"\(?([0-9]{1,6})[.)]?", marker)) and paragraph.indent:
        return replace(paragraph, number=int(number[1]))
    if not any(map(str.isalnum, marker)) or (len(marker) == 1 and not paragraph.heading):
        return paragraph
    lead = Run(f"{marker} ", private=paragraph.runs[0].private)
    return replace(paragraph, runs=tidy_runs((lead, *paragraph.runs)))


def _picture_name(given: dict[str, str]) -> str:
    """Word describes a picture by itself, and says so under an empty line. That names nothing."""
    description = given.get("alt", "")
    return given.get("title") or ("" if re.search(r"\n\s*\n", description) else description)


def _crop(window: Element, picture: Element, given: dict[str, str]) -> str:
    """Google Docs copies the whole picture, behind a smaller element that hides the rest."""
    width, height = (css.pixels(given.get(side, "")) for side in ("width", "height"))
    across, down = (css.pixels(window.css.get(side, "")) for side in ("width", "height"))
    if window.css.get("overflow") != "hidden" or min(width, height, across, down) <= 0:
        return ""
    left, top = (-css.pixels(picture.css.get(f"margin-{side}", "")) for side in ("left", "top"))
    return crops.suffix(
        crops.Crop(left / width, top / height, 1 - (left + across) / width, 1 - (top + down) / height)
    )
