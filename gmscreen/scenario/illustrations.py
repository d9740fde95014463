"""The pictures of a document: inside it, or in its folder."""

import base64
from collections.abc import Container, Sequence
from itertools import pairwise
from pathlib import Path, PureWindowsPath
from unicodedata import normalize
from urllib.parse import unquote

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.documents import crops
from gmscreen.documents.blocks import Block, Illustration
from gmscreen.documents.crops import ScalePicture
from gmscreen.errors import Refusal
from gmscreen.exchange.files import read_bytes
from gmscreen.i18n import _
from gmscreen.notation import links
from gmscreen.play import showcase
from gmscreen.scenario import parts, picture_titles
from gmscreen.scenario.parts import Part
from gmscreen.text import labelled

PICTURE = "picture:"  # begins the address of a picture that is no handout yet; its id follows
_HANDOUT = links.address("handout", "")


def brought(
    found: Sequence[Part], scale: ScalePicture, inside: dict[str, bytes], folder: Path | None
) -> tuple[list[Part], dict[str, bytes], list[str]]:
    """As `gather`, with each picture addressed by its content, so that an update knows it wherever it now is."""
    scaled, remarks = gather([part.block for part in found], scale, inside, folder)
    addresses = {address: PICTURE + showcase.picture_id(data) for address, data in scaled.items()}
    placed = [
        replace(part, block=replace(part.block, address=addresses[part.block.address]))
        if isinstance(part.block, Illustration) and part.block.address in addresses
        else part
        for part in found
    ]
    return placed, {addresses[address]: data for address, data in scaled.items()}, remarks


def with_captions(found: Sequence[Part], described: Container[int]) -> list[Part]:
    """The few words under a picture that has no other name become its caption, unless they describe someone."""
    titled, kept = picture_titles.find(parts.as_blocks(found)), list(found[:1])
    for above, part in pairwise(found):
        picture, words = above.block, picture_titles.as_caption(part.block)
        is_free = words and part.depth is None and part.key not in described
        if (
            is_free
            and isinstance(picture, Illustration)
            and (picture.caption == words or not (picture.caption or picture.address in titled))
        ):
            kept[-1] = replace(above, block=replace(picture, caption=words))
        else:
            kept.append(part)
    return kept


def gather(
    blocks: Sequence[Block], scale: ScalePicture, inside: dict[str, bytes], folder: Path | None
) -> tuple[dict[str, bytes], list[str]]:
    """Returns the pictures that can be brought, by address, and a remark on each of the others."""
    figures = {
        b.address: b for b in blocks if isinstance(b, Illustration) and not b.address.startswith(_HANDOUT)
    }
    if len(figures) > limits.SCENARIO_PICTURES:
        message = _("There are more than {most} pictures. Split the file, or choose a smaller folder.")
        raise Refusal(message.format(most=limits.SCENARIO_PICTURES))
    pictures, remarks = {}, []
    for address, figure in figures.items():
        try:
            whole, crop = crops.split(address)
            data = inside.get(address) or _picture(whole, folder)
            pictures[address] = scale(data, crop) if crop else scale(data)
        except Refusal as refusal:
            remarks.append(labelled(figure.caption or unquote(address[: limits.NAME_LENGTH]), str(refusal)))
    return pictures, remarks


def _picture(address: str, folder: Path | None) -> bytes:
    try:
        if address.startswith("data:"):
            return base64.b64decode(unquote(address.partition(",")[2]))
        name = PureWindowsPath(unquote(address))
        # Judged by its spelling first: merely resolving a network path would reach for the network.
        if folder and not name.anchor and ":" not in str(name) and ".." not in name.parts:
            for form in ("NFC", "NFD"):  # a file made on a Mac may have each accent apart from its letter
                path = folder.joinpath(*(normalize(form, part) for part in name.parts)).resolve()
                if path.is_relative_to(folder.resolve()) and path.is_file():
                    return read_bytes(path)
    except (ValueError, OSError, RuntimeError) as error:
        raise Refusal(_("This picture cannot be read, and is left out.")) from error
    raise Refusal(_("This picture is neither in the file nor in its folder, and is left out."))
