"""A Word or LibreOffice file into blocks, and the pictures inside it."""

import io
import zipfile
from collections.abc import Callable
from typing import Any
from xml.parsers import expat

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.scenario import hypertext, markdown, opendocument
from gmscreen.scenario.prose import Block

# A word processor wraps each table or text box in several elements.
_DEEPEST_ELEMENT = 3 * limits.NESTING
_STYLES = "\n".join(
    (
        "p[style-name='Title'] => p.title:fresh",
        "p[style-name='Titre'] => p.title:fresh",
        *(f"p[style-name='Titre {n}'] => h{n}:fresh" for n in range(1, 7)),
        *(f"p[style-name='{name}'] => blockquote > p:fresh" for name in opendocument.QUOTES),
        "r[style-name='Emphasis'] => em",
        "r[style-name='Strong Emphasis'] => strong",
    )
)


def is_document(data: bytes) -> bool:
    return data.startswith(b"PK") and (b"word/" in data or b"opendocument.text" in data)


def read(data: bytes) -> tuple[list[Block], dict[str, bytes]]:
    """The pictures are by the address that their figures bear."""
    addresses: dict[bytes, str] = {}

    def keep(picture: bytes) -> str:
        return addresses.setdefault(picture, f"word:{len(addresses)}")

    try:
        _check_bounds(data)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            is_word = "content.xml" not in archive.namelist()
            html = _as_html(data, keep) if is_word else opendocument.as_html(archive, keep)
    except Refusal:
        raise
    except Exception as error:  # a damaged archive fails in as many ways as it has parts
        message = _("This document is damaged, or has a password. Open it, copy its text, and paste it here.")
        raise Refusal(message) from error
    return hypertext.read(html), {address: picture for picture, address in addresses.items()}


def _as_html(data: bytes, keep: Callable[[bytes], str]) -> str:
    import mammoth  # only once there is a document to read

    def source(image: Any) -> dict[str, str]:
        with image.open() as file:
            return {"src": keep(file.read())}

    html: str = mammoth.convert_to_html(
        io.BytesIO(data),
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(source),
        external_file_access=False,
    ).value
    return html


def _check_bounds(data: bytes) -> None:
    depth = elements = 0

    def start(name: str, attributes: object) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        if depth > _DEEPEST_ELEMENT:
            raise markdown.too_deep()
        if elements > limits.WORD_ELEMENTS:
            raise Refusal(_("This document is too long to read at once. Split it."))

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1

    def declare(*details: object) -> None:
        raise ValueError("no word processor declares entities, which can swell without bound")

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_MEGABYTES * 2**20:
            message = _("Once unpacked, this file is larger than {most} MB.")
            raise Refusal(message.format(most=limits.UNPACKED_MEGABYTES))
        for part in archive.infolist():
            if part.filename.endswith((".xml", ".rels")) and part.file_size:
                parser = expat.ParserCreate()
                parser.StartElementHandler, parser.EndElementHandler = start, end
                parser.EntityDeclHandler = declare
                parser.Parse(archive.read(part), True)
