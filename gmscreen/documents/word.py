"""Word's files (.docx) into HTML like that of its clipboard.

mammoth converts them. It passes over hidden text, colours, what a style inherits, borders, numbers and crops, so those are
first restated in what it does carry: the ids of styles, and the descriptions of pictures.
"""

import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from gmscreen import limits
from gmscreen.documents import crops
from gmscreen.documents.crops import Crop
from gmscreen.documents.html_elements import NOTE_PREFIX
from gmscreen.documents.word_numbering import Numbering, attribute

_TEXT_PARTS = ("document", "footnotes", "endnotes", "comments")
_STYLE_MAP = ("comment-reference => span", "br[type='page'] => br", "br[type='column'] => br")
# What mammoth would drop with its words, and the element of the same effect that it reads.
_ALIASES = {"fldSimple": "smartTag", "dir": "smartTag", "bdo": "smartTag", "cr": "br", "ptab": "tab"}
# The CSS for a property of a run that is on, and for one that is off.
_LOOKS = {
    "b": ("font-weight:bold", "font-weight:normal"),
    "i": ("font-style:italic", "font-style:normal"),
    "strike": ("text-decoration:line-through", ""),
    "dstrike": ("text-decoration:line-through", ""),
    "vanish": ("display:none", ""),
}
_MARKER = "mso-list:Ignore"
_CROP_END = "|"
_TITLE_SIZE = 36  # half-points


def as_html(archive: zipfile.ZipFile, keep: Callable[[bytes, str], str]) -> str:
    """Returns the document as HTML. `keep` is given each picture and its crop, and returns its address."""
    import mammoth  # only once there is a document to read

    def source(image: Any) -> dict[str, str]:
        crop, _end, name = (image.alt_text or "").partition(_CROP_END)
        with image.open() as file:
            return {"src": keep(file.read(), crop), "alt": name}

    prepared, style_map = _prepared(archive)
    html: str = mammoth.convert_to_html(
        prepared,
        style_map="\n".join((*_STYLE_MAP, *style_map)),
        include_default_style_map=False,
        include_embedded_style_map=False,
        ignore_empty_paragraphs=False,  # one parts two quotations
        id_prefix=NOTE_PREFIX,
        convert_image=mammoth.images.img_element(source),
        external_file_access=False,
    ).value
    return html


def _prepared(archive: zipfile.ZipFile) -> tuple[io.BytesIO, list[str]]:
    names = [name for name in archive.namelist() if "/glossary/" not in name]
    roots = {name: fromstring(xml) for name in names if name.endswith(".xml") and (xml := archive.read(name))}
    # Of styles.xml and stylesWithEffects.xml, the shorter name wins.
    parts = {_tag(roots[name]): roots[name] for name in sorted(roots, key=len, reverse=True)}
    restater = _Restater(*(parts.get(kind, Element("")) for kind in ("styles", "numbering", "comments")))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as copy:
        for name in names:
            kind = _tag(roots[name]) if name in roots else ""
            if kind in _TEXT_PARTS:
                restater.restate(roots[name])
                copy.writestr(name, tostring(roots[name], "utf-8"))
            elif kind not in ("styles", "numbering"):
                copy.writestr(name, archive.read(name))
    styles = restater.styles.items()
    return data, [f"{kind.replace('tbl', 'table')}.{style} => {html}" for (kind, html), style in styles]


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _nearest(sources: Sequence[Element], path: str) -> Element | None:
    path = "/".join(f"{{*}}{step}" for step in path.split("/"))
    return next((found for source in sources if (found := source.find(path)) is not None), None)


def _looks(sources: Sequence[Element]) -> list[str]:
    found = ((_nearest(sources, f"rPr/{name}"), css) for name, css in _LOOKS.items())
    looks = [css[attribute(look) in ("0", "false", "off")] for look, css in found if look is not None]
    for name, css_name in (("color", "color:#"), ("highlight", "mso-highlight:")):
        if (ink := attribute(_nearest(sources, f"rPr/{name}"))).isalnum():
            looks.append(css_name + ink)
    return looks


def _worded_runs(paragraph: Element) -> list[Element]:
    return [run for run in paragraph.iterfind("{*}r") if run.findtext("{*}t", "").strip()]


def _is_large(paragraph: Element) -> bool:
    """Many writers make their title by enlarging the first line. A drop capital is one letter."""
    runs = _worded_runs(paragraph)
    sizes = (attribute(_nearest([run], "rPr/sz")) for run in runs)
    is_a_line = 1 < sum(len(run.findtext("{*}t", "")) for run in runs) <= limits.TITLE_LENGTH
    return is_a_line and all(size.isdecimal() and int(size) >= _TITLE_SIZE for size in sizes)


def _box(sources: Sequence[Element]) -> Iterator[str]:
    for side in ("left", "right", "top", "bottom"):
        if attribute(_nearest(sources, f"pPr/pBdr/{side}")) not in ("", "none", "nil"):
            yield f"border-{side}:solid"
    if (fill := attribute(_nearest(sources, "pPr/shd"), "fill")).isalnum():
        yield f"background:{fill}"
    frame = _nearest(sources, "pPr/framePr")
    if frame is not None and attribute(frame, "dropCap") in ("", "none"):
        yield "mso-element:frame"


class _Restater:
    def __init__(self, styles: Element, numbering: Element, comments: Element) -> None:
        self.styles: dict[tuple[str, str], str] = {}  # the ids made up, by tag and the HTML for it
        self._defined = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._numbering = Numbering(numbering)
        self._comments = {attribute(comment, "id") for comment in comments}
        self._w = ""  # the namespace of the part in hand

    def restate(self, root: Element) -> None:
        self._w = root.tag.removesuffix(_tag(root))
        for parent in root.iter():
            parent[:] = [child for child in parent if not self._is_left_out(child, parent)]
            self._make_readable(parent)
        hidden: set[Element] = set()  # the runs of a text box are hidden with the run that holds it
        for run in list(root.iter(f"{self._w}r")):
            looks = _looks([run, *self._lineage(attribute(_nearest([run], "rPr/rStyle")))])
            if run in hidden or "display:none" in looks:
                looks.append("display:none")
                hidden.update(run.iter(run.tag))
            self._set_style(run, f"span[style='{';'.join(looks)}']" if looks else "")
        paragraphs = list(root.iter(f"{self._w}p"))
        first = next((each for each in paragraphs if _worded_runs(each)), None)
        for paragraph in paragraphs:
            self._restate_paragraph(paragraph, paragraph is first and _is_large(paragraph))

    def _is_left_out(self, element: Element, parent: Element) -> bool:
        match _tag(element):
            case "sdt":
                return (
                    attribute(_nearest([element], "sdtPr/docPartObj/docPartGallery")) == "Table of Contents"
                )
            case "commentReference":
                return attribute(element, "id") not in self._comments
            case "Choice":  # the same again, for newer programs
                return parent.find("{*}Fallback") is not None
            case "del" | "moveFrom":  # an empty one marks its row or the end of its paragraph
                return len(element) > 0
        return False

    def _make_readable(self, element: Element) -> None:
        match tag := _tag(element):
            case "Choice":
                element.tag = element.tag.removesuffix(tag) + "Fallback"
            case "oMath" | "oMathPara":
                words = "".join(each.text or "" for each in element.iterfind(".//{*}t"))
                element.clear()
                element.tag = f"{self._w}r"
                SubElement(element, f"{self._w}t").text = words
            case "r":
                for holder in element.findall("{*}drawing//{*}txbx"):
                    SubElement(element, f"{self._w}pict").extend(list(holder))
                    holder.clear()
            case "txbxContent":  # as a table of one cell, its paragraphs stay together
                table = Element(f"{self._w}tbl")
                SubElement(SubElement(table, f"{self._w}tr"), f"{self._w}tc").extend(list(element))
                self._set_style(table, "aside:fresh > table:fresh")
                element[:] = [table]
            case "inline" | "anchor" if (about := element.find("{*}docPr")) is not None:
                cut = element.find("{*}graphic/{*}graphicData/{*}pic/{*}blipFill/{*}srcRect")
                name = about.get("title") or about.get("descr", "")
                about.set("descr", _crop([attribute(cut, side) for side in "ltrb"], 100_000) + name)
            case "imagedata":
                sides = [element.get(f"crop{side}", "") for side in ("left", "top", "right", "bottom")]
                title = "{urn:schemas-microsoft-com:office:office}title"
                element.set(title, _crop(sides, 1) + element.get(title, ""))
            case _ if tag in _ALIASES:
                element.tag = self._w + _ALIASES[tag]

    def _lineage(self, style_id: str) -> list[Element]:
        """The style, then those that it is based on."""
        styles: list[Element] = []
        while (style := self._defined.get(style_id)) is not None and style not in styles:
            styles.append(style)
            style_id = attribute(style.find("{*}basedOn"))
        return styles

    def _restate_paragraph(self, paragraph: Element, is_a_title: bool) -> None:
        style_id = attribute(_nearest([paragraph], "pPr/pStyle"))
        styles = self._lineage(style_id)
        sources = [paragraph, *styles]
        css = ["white-space:pre-wrap", *_looks(styles), *_box(sources)]
        if (outline := attribute(_nearest(sources, "pPr/outlineLvl"))).isdecimal():
            css.append(f"mso-outline-level:{int(outline) + 1}")
        level = int(attribute(_nearest(sources, "pPr/numPr/ilvl")) or 0)
        is_deleted = _nearest([paragraph], "pPr/rPr/del") is not None
        list_id = "" if is_deleted else attribute(_nearest(sources, "pPr/numPr/numId"))
        if (marker := self._numbering.next_marker(list_id, level)) is not None:
            css.append(f"mso-list:level{level + 1}")
            run = SubElement(paragraph, f"{self._w}r")
            SubElement(run, f"{self._w}t").text = marker
            self._set_style(run, f"span[style='{_MARKER}']")
        named = [attribute(style.find("{*}name")) for style in styles] or [style_id]
        names = " ".join(map(quote, named + ["Title"] * is_a_title))
        self._set_style(paragraph, f"p[data-styles='{names}'][style='{';'.join(css)}']:fresh")

    def _set_style(self, element: Element, html: str) -> None:
        """Gives a paragraph, a run or a table the style that mammoth will write as that element."""
        if html:
            kind = _tag(element)
            for step in (f"{self._w}{kind}Pr", f"{self._w}{kind}Style"):
                found = element.find(step)
                element = SubElement(element, step) if found is None else found
            element.set(f"{self._w}val", self.styles.setdefault((kind, html), f"S{len(self.styles)}"))


def _crop(sides: Sequence[str], whole: int) -> str:
    """A side is a share of `whole`, a percentage, or in an old drawing so many 65,536ths."""
    left, top, right, bottom = (
        float(side.rstrip("%f") or 0) / {"%": 100, "f": 2**16}.get(side[-1:], whole) for side in sides
    )
    return crops.suffix(Crop(left, top, right, bottom)) + _CROP_END
