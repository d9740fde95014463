"""What an HTML element means for the text inside it."""

import re
from dataclasses import dataclass, field
from itertools import count
from typing import Literal
from urllib.parse import unquote

from msgspec.structs import replace

from gmscreen.documents import css, style_names
from gmscreen.documents.blocks import Paragraph, Run
from gmscreen.documents.css import Css
from gmscreen.documents.quotations import CELL, FRAME, Box

NOTE_PREFIX = "office-"  # of the ids of the notes in a converted file
_HEADINGS = {f"h{level}" for level in range(1, 7)}
PARAGRAPHS = {"p", "li", *_HEADINGS}
_UNSEEN = {"script", "style", "title", "svg", "template", "xml"}
_TAG_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic"}
_TAG_STYLES |= {"s": "struck", "strike": "struck", "del": "struck"}
# As Word, LibreOffice and mammoth name a note, the link to it, and the link back.
_NOTE = rf"(?:{NOTE_PREFIX}|sd|_mso|_)?(ftn|edn|com|(?<=[-d])(?:footnote|endnote)|(?<=-)comment)[-_]?([0-9]+)"
_NOTE_ID = re.compile(_NOTE)
_TO_NOTE = re.compile(rf"#{_NOTE}(?:sym)?$")
_FROM_NOTE = re.compile(
    rf"#(?:_ftnref|_ednref|_msoanchor_|{NOTE_PREFIX}\w+-ref-|sd\w+note(?=[0-9]+anc))[0-9]+(?:anc)?$"
)


@dataclass
class Element:
    tag: str
    style: Run
    shape: Paragraph
    box: Box | None = None
    css: Css = field(default_factory=dict)
    unseen: bool = False
    spacing: Literal["", "tabs", "all"] = ""  # the white space that it keeps
    note: str = ""  # the key of the footnote or the comment that it is part of
    is_caption: bool = False
    is_marker: bool = False  # it is the bullet or the number that Word writes before an item
    lists: int = 0  # around it
    next_number: int | None = None  # in a numbered list


def note_named(identifier: str) -> str:
    return ":".join(found.groups()) if (found := _NOTE_ID.fullmatch(identifier)) else ""


def note_linked(address: str) -> str:
    return ":".join(found.groups()) if (found := _TO_NOTE.search(address)) else ""


def whole_number(text: str, default: int) -> int:
    return int(text) if re.fullmatch("[0-9]{1,6}", text) else default


class Elements:
    """Makes the elements of one document, in their order."""

    def __init__(self) -> None:
        self.sheet: dict[str, Css] = {}
        self._numbers = count(1)
        self._last_box: Box | None = None  # of the last paragraph, if its own style gave it one
        self._comment = ""  # the key of the <dd> to come

    def frame(self) -> Box:
        return Box(next(self._numbers), look=CELL)

    def child(self, parent: Element, tag: str, given: dict[str, str]) -> Element:
        classes = given.get("class", "").lower().split()
        declared: Css = {}
        for selector in (f"{prefix}.{name}" for name in classes for prefix in ("", tag)):
            declared |= self.sheet.get(selector, {})
        declared |= css.declarations(given.get("style", ""))
        element = Element(
            tag,
            _style(parent.style, tag, given, declared),
            parent.shape,
            parent.box,
            declared,
            parent.unseen or _is_unseen(tag, given, declared),
            "all"
            if tag == "pre"
            else parent.spacing or ("tabs" if declared.get("white-space", "").startswith("pre") else ""),
            parent.note,
            parent.is_caption or tag == "figcaption",
            parent.is_marker or declared.get("mso-list") == "ignore",
            parent.lists + (tag in ("ul", "ol")),
            whole_number(given.get("start", ""), 1) if tag == "ol" else None,
        )
        self._place_in_note(element, given)
        if tag == "li" and not element.note:
            _place_in_list(element, parent, given)
        if tag in PARAGRAPHS or given.get("role") == "heading":
            self._read_paragraph_style(element, parent, given)
        elif tag == "blockquote" and not (parent.box and not parent.box.look):
            element.box = Box(next(self._numbers))
        elif tag in ("div", "aside", "section") and not parent.box:
            is_frame = tag == "aside" or declared.get("mso-element") == "frame"
            if look := FRAME if is_frame else css.box_look(declared):
                element.box = Box(next(self._numbers), look=look)
        return element

    def _place_in_note(self, element: Element, given: dict[str, str]) -> None:
        key = note_named(given.get("id", ""))
        if element.tag == "dt" and key:
            self._comment, element.unseen = key, True
        elif element.tag == "dd" and self._comment:
            element.note, self._comment = self._comment, ""
        elif element.tag in ("div", "li") and key:
            element.note = key

    def _read_paragraph_style(self, element: Element, parent: Element, given: dict[str, str]) -> None:
        role = style_names.role(_style_names(element, given))
        level = role.level if role.level == 1 else _outline_level(element, given) or role.level
        element.unseen |= role.kind == "contents"
        element.is_caption |= role.kind == "caption"
        if role.kind == "caption":  # or it would pass for a title
            element.style = replace(element.style, bold=parent.style.bold)
        if level:  # all headings are bold or italic in their own way
            element.shape = Paragraph((), level, number=element.shape.number)
            element.style = replace(element.style, bold=parent.style.bold, italic=parent.style.italic)
        elif depth := re.search(r"\blevel([1-9])", element.css.get("mso-list", "")):
            element.shape = replace(element.shape, indent=element.shape.indent or int(depth[1]))
        look = FRAME if element.css.get("mso-element") == "frame" else css.box_look(element.css)
        own = None
        if role.kind == "quotation" and not level:
            own = Box(0, role.box)
        elif look and not level and not parent.box:
            own = Box(0, look=look)
        if own and self._last_box and own[1:] == self._last_box[1:]:
            own = self._last_box
        elif own:
            own = own._replace(number=next(self._numbers))
        if own and (own.name or not parent.box or parent.box.look):
            element.box = own
        self._last_box = own


def _style(style: Run, tag: str, given: dict[str, str], declared: Css) -> Run:
    if tag in _TAG_STYLES:
        style = replace(style, **{_TAG_STYLES[tag]: True})
    elif tag == "comment":
        style = replace(style, private="comment")
    elif tag == "a" and re.match(r"(?i)https?:|gmscreen:", given.get("href", "")):
        style = replace(style, address=given["href"])
    return css.styled(style, declared | {"display": "none"} if "hidden" in given else declared)


def _is_unseen(tag: str, given: dict[str, str], declared: Css) -> bool:
    is_deleted = given.get("class", "").lower() == "msodel" or (tag == "del" and "datetime" in given)
    address = given.get("href", "")
    is_note_mark = note_linked(address) or _FROM_NOTE.search(address)
    is_comment_mark = declared.get("mso-special-character") == "comment"
    return tag in _UNSEEN or is_deleted or bool(is_note_mark) or is_comment_mark


def _place_in_list(item: Element, parent: Element, given: dict[str, str]) -> None:
    # Google Docs puts a nested list beside its item, and Word Online does not nest it at all.
    depth = whole_number(given.get("aria-level") or given.get("data-aria-level", ""), item.lists)
    number = parent.next_number
    if number is not None:
        number = whole_number(given.get("value", ""), number)
        parent.next_number = number + 1
    item.shape = replace(item.shape, indent=max(1, depth), number=number)


def _style_names(element: Element, given: dict[str, str]) -> list[str]:
    if "data-styles" in given:  # of a converted file
        return [unquote(name) for name in given["data-styles"].split()]
    own = (
        given.get("data-ccp-parastyle") or css.string(element.css.get("mso-style-name", "")).partition(",")[0]
    )
    if not own and element.tag in ("p", "h1"):
        own = given.get("class", "").lower().removeprefix("mso").partition("cxsp")[0]
    return [own, css.string(element.css.get("mso-style-parent", ""))]


def _outline_level(element: Element, given: dict[str, str]) -> int:
    if element.tag in _HEADINGS:
        level = int(element.tag[1])
    elif given.get("role") == "heading":
        level = whole_number(given.get("aria-level", ""), 2)
    else:
        level = whole_number(element.css.get("mso-outline-level", ""), 0)
    return min(level, 6) + 1 if 0 < level < 10 else 0  # a document's title stands above its largest heading
