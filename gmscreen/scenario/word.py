"""A Word file into blocks, and the pictures inside it."""

import io
import zipfile
from typing import Any
from xml.parsers import expat

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.scenario import hypertext, markdown
from gmscreen.scenario.prose import Block

# A word processor wraps each table or text box in several elements.
_DEEPEST_ELEMENT = 3 * limits.NESTING
_QUOTES = ("quote", "intense quote", "quotations", "block quotation", "block text", "citation")
_STYLES = "\n".join(
    (
        "p[style-name='Title'] => p.title:fresh",
        "p[style-name='Titre'] => p.title:fresh",
        *(f"p[style-name='Titre {n}'] => h{n}:fresh" for n in range(1, 7)),
        *(f"p[style-name='{name}'] => blockquote > p:fresh" for name in _QUOTES),
        "r[style-name='Emphasis'] => em",
        "r[style-name='Strong Emphasis'] => strong",
    )
)


def is_word(data: bytes) -> bool:
    return data.startswith(b"PK") and b"word/" in data


def read(data: bytes) -> tuple[list[Block], dict[str, bytes]]:
    """The pictures are by the address that their figures bear."""
    import mammoth  # only once there is a document to read

    pictures: dict[str, bytes] = {}
    addresses: dict[bytes, str] = {}

    def keep(image: Any) -> dict[str, str]:
        with image.open() as file:
            picture = file.read()
        address = addresses.setdefault(picture, f"word:{len(addresses)}")
        pictures.setdefault(address, picture)
        return {"src": address}

    try:
        _check_bounds(data)
        html = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(keep),
            external_file_access=False,
        ).value
    except Refusal:
        raise
    except Exception as error:  # a damaged archive fails in as many ways as it has parts
        raise Refusal(_("This Word file is damaged. Open it, copy its text, and paste it here.")) from error
    return hypertext.read(html), pictures


def _check_bounds(data: bytes) -> None:
    depth = elements = 0

    def start(name: str, attributes: object) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        if depth > _DEEPEST_ELEMENT:
            raise markdown.too_deep()
        if elements > limits.WORD_ELEMENTS:
            raise Refusal(_("This Word file is too long to read at once. Split it."))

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
