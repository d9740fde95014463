"""LibreOffice's own files (.odt) into HTML, which is then read like that of a Word file."""

import re
import zipfile
from collections.abc import Callable, Iterator
from html import escape
from urllib.parse import quote
from xml.etree.ElementTree import Element, fromstring

from gmscreen.documents import crops
from gmscreen.documents.crops import Crop
from gmscreen.documents.html_elements import NOTE_PREFIX
from gmscreen.documents.word_numbering import written

_UNSEEN = {"tracked-changes", "table-of-content", "forms", "number", "title", "desc", "covered-table-cell"}
_SPACING = {"s": " ", "tab": '<span style="mso-tab-count:1"></span>', "line-break": "<br>"}
_SHAPES = {"frame", "custom-shape", "rect", "ellipse"}
_TEXT_LOOKS = ("font-weight", "font-style", "display", "color")
_BOX_LOOKS = ("border", "border-left", "border-right", "border-top", "border-bottom", "background-color")
_NUMBER_FORMS = {"": "none", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72, "pc": 6, "px": 96}


def as_html(archive: zipfile.ZipFile, keep: Callable[[bytes, str], str]) -> str:
    """Returns the document as HTML. `keep` is given each picture and its crop, and returns its address."""
    content = fromstring(archive.read("content.xml"))
    shared = [fromstring(archive.read("styles.xml"))] if "styles.xml" in archive.namelist() else []
    body = content.find("{*}body/{*}text")
    if body is None:
        raise ValueError("a spreadsheet or a drawing")
    writer = _Writer(archive, [*shared, content], keep)
    return "".join((writer.inside(body, "", 0), *writer.frames, *writer.notes))


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _given(element: Element, attribute: str) -> str:
    return next((value for name, value in element.items() if name.endswith("}" + attribute)), "")


class _Writer:
    def __init__(
        self, archive: zipfile.ZipFile, roots: list[Element], keep: Callable[[bytes, str], str]
    ) -> None:
        self.frames: list[str] = []  # that wait for the end of their paragraph
        self.notes: list[str] = []
        self._archive, self._keep = archive, keep
        self._pictures: dict[str, bytes] = {}
        self._styles = {
            (_given(style, "family") or "list", _given(style, "name")): style
            for root in roots
            for style in root.iter()
            if _tag(style) in ("style", "list-style")
        }
        self._automatic = {style for root in roots for style in root.iterfind("{*}automatic-styles/*")}
        self._outline = next(
            (each for root in roots for each in root.iterfind(".//{*}outline-style")), Element("")
        )
        # By the style that numbers them, and by level.
        self._heading_counts: dict[Element, dict[int, int]] = {}
        self._captions: set[Element] = set()
        self._next_numbers: dict[str, int] = {}  # by the style of the list, and by its id

    def inside(self, element: Element, list_style: str, level: int) -> str:
        """`list_style` and `level` are those of the list that holds it."""
        parts = [escape(element.text or "")]
        for child in element:
            parts += (self._html(child, list_style, level), escape(child.tail or ""))
        return "".join(parts)

    def _html(self, element: Element, list_style: str, level: int) -> str:
        tag, style = _tag(element), _given(element, "style-name")
        if tag in _UNSEEN or tag in _SPACING:
            return _SPACING.get(tag, "")
        if tag == "frame" and element.find("{*}image") is not None:
            return self._picture(element)
        if tag in ("note", "annotation"):
            return self._note(element)
        if tag == "list":
            return self._list(element, style or list_style, level + 1)
        if tag in ("p", "h"):
            number = self._heading_number(element, list_style, level) if tag == "h" else ""
            return self._paragraph(element, style, number)
        if tag in _SHAPES:
            return self._frame(element)
        if tag == "hidden-text":
            return f"<span hidden>{escape(_given(element, 'string-value') or element.text or '')}</span>"
        waiting = len(self.frames)
        inside = self.inside(element, list_style, level)
        match tag:
            case "span":
                looks = self._looks("text", style)
                self._hide_frames(waiting, looks)
                return f'<span style="{looks}">{inside}</span>'
            case "a":
                return f'<a href="{escape(_given(element, "href"))}">{inside}</a>'
            case "section" if _given(element, "display") in ("none", "condition"):
                return f"<div hidden>{inside}</div>"
            case "table":
                return f"<table>{inside}</table>"
            case "table-row":
                return f"<tr>{inside}</tr>"
            case "table-cell":
                across, down = (
                    escape(_given(element, f"number-{way}-spanned")) for way in ("columns", "rows")
                )
                return f'<td colspan="{across}" rowspan="{down}">{inside}</td>'
            case "list-item" if element.find(".//{*}h") is None:  # numbered headings are stored as items
                return f'<li value="{escape(_given(element, "start-value"))}">{inside}</li>'
        return inside

    def _lineage(self, family: str, name: str) -> Iterator[Element]:
        """The style, then those that it inherits from."""
        seen = set()
        while name not in seen and (style := self._styles.get((family, name))) is not None:
            seen.add(name)
            yield style
            name = _given(style, "parent-style-name")

    def _property(self, family: str, name: str, group: str, key: str) -> str:
        groups = (
            each
            for style in self._lineage(family, name)
            for each in style.iterfind(f"{{*}}{group}-properties")
        )
        return next(filter(None, (_given(each, key) for each in groups)), "")

    def _looks(self, family: str, name: str) -> str:
        css = {key: self._property(family, name, "text", key) for key in _TEXT_LOOKS}
        if self._property(family, name, "text", "text-line-through-style") not in ("", "none"):
            css["text-decoration"] = "line-through"
        if family == "paragraph":
            css |= {key: self._property(family, name, "paragraph", key) for key in _BOX_LOOKS}
            if self._property(family, name, "graphic", "fill") == "solid":
                css["background-color"] = self._property(family, name, "graphic", "fill-color")
        return escape(";".join(f"{key}:{value}" for key, value in css.items() if value))

    def _heading_number(self, heading: Element, list_style: str, level: int) -> str:
        """Counts the heading, by the rules of its list or else of the outline, and returns what stands before it."""
        own = self._styles.get(("paragraph", _given(heading, "style-name")), Element(""))
        is_opted_out = any(name.endswith("}list-style-name") and not value for name, value in own.items())
        numbering = self._styles.get(("list", list_style), self._outline)
        rules = {int(_given(each, "level") or 1): each for each in numbering}
        level = level or int(_given(heading, "outline-level") or 1)
        if level not in rules or is_opted_out or _given(heading, "is-list-header") == "true":
            return ""
        starts = {n: int(_given(rule, "start-value") or 1) for n, rule in rules.items()}
        counts = {n: count for n, count in self._heading_counts.get(numbering, {}).items() if n <= level}
        counts[level] = int(_given(heading, "start-value") or counts.get(level, starts[level] - 1) + 1)
        self._heading_counts[numbering] = counts
        first = level - int(_given(rules[level], "display-levels") or 1)
        figures = (
            written(counts.get(n, starts[n]), _NUMBER_FORMS.get(_given(rules[n], "num-format"), ""))
            for n in sorted(rules)
            if first < n <= level
        )
        return ".".join(filter(None, figures)).join(
            _given(rules[level], f"num-{end}") for end in ("prefix", "suffix")
        )

    def _paragraph(self, element: Element, style: str, number: str) -> str:
        named = (each for each in self._lineage("paragraph", style) if each not in self._automatic)
        names = [_given(each, "display-name") or _given(each, "name") for each in named] or [style]
        names = ["caption"] * (element in self._captions) + [name.replace("_20_", " ") for name in names]
        looks = self._looks("paragraph", style)
        if element.find(".//{*}hidden-paragraph") is not None:
            looks += ";display:none"
        if _tag(element) == "h":
            looks += f";mso-outline-level:{escape(_given(element, 'outline-level') or '1')}"
        waiting = len(self.frames)
        inside = f'<span style="mso-list:Ignore">{escape(number)}</span>{self.inside(element, "", 0)}'
        self._hide_frames(waiting, looks)
        frames, self.frames = self.frames[waiting:], self.frames[:waiting]
        return f'<p data-styles="{" ".join(map(quote, names))}" style="{looks}">{inside}</p>{"".join(frames)}'

    def _frame(self, element: Element) -> str:
        paragraphs = element.findall("{*}text-box/*")
        if len(paragraphs) == 1 and element.find(".//{*}image") is not None:  # how a picture gets a caption
            self._captions.update(paragraphs)
            html = self.inside(element, "", 0)
        else:
            html = f"<aside>{self.inside(element, '', 0)}</aside>"
        if _given(element, "anchor-type") == "page":  # it is in no paragraph
            return html
        self.frames.append(html)
        return ""

    def _hide_frames(self, first: int, looks: str) -> None:
        if "display:none" in looks:
            self.frames[first:] = [f"<div hidden>{frame}</div>" for frame in self.frames[first:]]

    def _note(self, element: Element) -> str:
        is_comment = _tag(element) == "annotation"
        parts = element if is_comment else element.iterfind("{*}note-body/*")
        body = "".join(self._html(part, "", 0) for part in parts if _tag(part) in ("p", "h", "list", "table"))
        name = f"{NOTE_PREFIX}{'comment' if is_comment else 'footnote'}-{len(self.notes)}"
        self.notes.append(f'<div id="{name}">{body}</div>')
        return f'<a href="#{name}"></a>'

    def _list(self, element: Element, style: str, level: int) -> str:
        shapes = self._styles.get(("list", style), Element("")).iterfind("{*}list-level-style-number")
        numbered = next((each for each in shapes if _given(each, "level") == str(level)), None)
        inside = self.inside(element, style, level)
        if numbered is None:
            return f"<ul>{inside}</ul>"
        start = int(_given(numbered, "start-value") or 1)
        if _given(element, "continue-list") or _given(element, "continue-numbering") == "true":
            start = self._next_numbers.get(_given(element, "continue-list") or f"{style} {level}", start)
        following = start
        for item in element.iterfind("{*}list-item"):
            following = int(_given(item, "start-value") or following) + 1
        for key in (f"{style} {level}", _given(element, "id"), _given(element, "continue-list")):
            self._next_numbers[key] = following
        return f'<ol start="{start}">{inside}</ol>'

    def _picture(self, frame: Element) -> str:
        """A drawing comes with a plain picture of itself, which is the last. A link is never followed."""
        address = _given(frame.findall("{*}image")[-1], "href")
        crop = _crop(self._property("graphic", _given(frame, "style-name"), "graphic", "clip"))
        if address not in self._pictures and address in self._archive.namelist():
            self._pictures[address] = self._archive.read(address)
        address = self._keep(self._pictures[address], crop) if address in self._pictures else address + crop
        caption = frame.findtext("{*}title") or frame.findtext("{*}desc") or ""
        return f'<img src="{escape(address)}" alt="{escape(caption)}">'


def _crop(clip: str) -> str:
    sides = re.findall(rf"(-?[0-9]*\.?[0-9]+)({'|'.join(_PER_INCH)})?", clip)
    if len(sides) != 4:
        return ""
    top, right, bottom, left = (float(length) / _PER_INCH.get(unit, 1) for length, unit in sides)
    return crops.suffix(Crop(left, top, right, bottom, in_inches=True))
