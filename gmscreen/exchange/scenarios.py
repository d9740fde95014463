"""A scenario on its way into a campaign, from a file or a paste, and on its way out as Markdown."""

import base64
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from urllib.parse import quote, unquote

from gmscreen import limits
from gmscreen.campaign import scenes
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.exchange import encoding, importing
from gmscreen.exchange.candidate import Candidate, labelled
from gmscreen.i18n import _
from gmscreen.scenario import hypertext, links, outline, plain, word, writing
from gmscreen.scenario.outline import Section
from gmscreen.scenario.prose import Block, Figure
from gmscreen.storage.disk import explain, unwritable, write_atomically

SUFFIXES = (".md", ".markdown", ".txt", ".docx")
_MOST_BYTES = limits.IMPORT_MEGABYTES * 2**20
_PNG = b"\x89PNG"
_HANDOUT = links.address("handout", "")
# Makes a picture small enough to keep, or refuses it. That takes Qt, which the core does not import.
ScalePicture = Callable[[bytes], bytes]


@dataclass
class Manuscript:
    sections: list[Section]
    pictures: dict[str, bytes] = field(default_factory=dict)  # by the address of their figures
    characters: list[Candidate] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def from_file(path: Path, campaign: Campaign, scale: ScalePicture) -> Manuscript:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        message = _(
            "“{file}” is not Markdown, plain text or Word (.docx). Open it, copy its text, and paste it into GM Screen."
        )
        raise Refusal(message.format(file=path.name))
    data = _bytes(path)
    inside: dict[str, bytes] = {}
    blocks: Sequence[Block]
    if suffix == ".docx" or word.is_word(data):
        blocks, inside = word.read(data)
    else:
        text = encoding.decode(data)[0]
        blocks = plain.read(text) if suffix == ".txt" else plain.read_markdown(text)
    return _manuscript(blocks, path.stem, campaign, scale, inside, path.parent)


def from_paste(text: str, html: str, campaign: Campaign, scale: ScalePicture) -> Manuscript:
    return _manuscript(pasted(text, html), _("Scenario"), campaign, scale, {}, None)


def pasted(text: str, html: str) -> Sequence[Block]:
    """A PDF reader or a code editor offers HTML too, but with nothing in it that the plain text lacks."""
    if max(len(text), len(html)) > _MOST_BYTES:
        raise Refusal(_("This text is larger than {most} MB.").format(most=limits.IMPORT_MEGABYTES))
    rich = re.search(
        r"(?i)<(?:h[1-6]|table|li|blockquote|img|b|strong|i|em)\b|font-weight: ?(?:[67]00|bold)|font-style: ?italic",
        html,
    )
    return (
        hypertext.read(html)
        if (rich and not plain.is_markdown(text)) or not text.strip()
        else plain.read(text)
    )


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(
            _("“{file}” cannot be read: {cause}").format(file=path, cause=explain(error))
        ) from error
    if len(data) > _MOST_BYTES:
        raise Refusal(
            _("“{file}” is larger than {most} MB.").format(file=path.name, most=limits.IMPORT_MEGABYTES)
        )
    return data


def _manuscript(
    blocks: Sequence[Block],
    title: str,
    campaign: Campaign,
    scale: ScalePicture,
    inside: dict[str, bytes],
    folder: Path | None,
) -> Manuscript:
    if not blocks:
        raise Refusal(_("There is no text in it."))
    manuscript = Manuscript(outline.cut(blocks, title))
    scenes.check_count(len(campaign.scenes) + len(manuscript.sections))
    for section in manuscript.sections:
        scenes.check_length(section.title, len(writing.write(section.blocks)))
    manuscript.pictures, manuscript.remarks = pictures_of(blocks, scale, inside, folder)
    return manuscript


def pictures_of(
    blocks: Sequence[Block], scale: ScalePicture, inside: dict[str, bytes], folder: Path | None
) -> tuple[dict[str, bytes], list[str]]:
    """Those that can be brought, and a remark on each of the others."""
    figures = {b.address: b for b in blocks if isinstance(b, Figure) and not b.address.startswith(_HANDOUT)}
    if len(figures) > limits.SCENARIO_PICTURES:
        raise Refusal(
            _("There are more than {most} pictures. Split the file.").format(most=limits.SCENARIO_PICTURES)
        )
    pictures, remarks = {}, []
    for address, figure in figures.items():
        try:
            pictures[address] = scale(inside.get(address) or _picture(address, folder))
        except Refusal as refusal:
            remarks.append(labelled(figure.caption or address[: limits.NAME_LENGTH], str(refusal)))
    return pictures, remarks


def _picture(address: str, folder: Path | None) -> bytes:
    try:
        if address.startswith("data:"):
            return base64.b64decode(unquote(address.partition(",")[2]))
        name = PureWindowsPath(unquote(address))
        # Judged by its spelling first: merely resolving a network path would reach for the network.
        if folder and not name.anchor and ":" not in str(name) and ".." not in name.parts:
            path = folder.joinpath(*name.parts).resolve()
            if path.is_relative_to(folder.resolve()) and path.is_file():
                return _bytes(path)
    except (ValueError, OSError, RuntimeError) as error:
        raise Refusal(_("This picture cannot be read, and is left out.")) from error
    raise Refusal(_("This picture is neither in the file nor in its folder, and is left out."))


def add(draft: Draft, manuscript: Manuscript, characters: Sequence[Candidate]) -> str:
    """Returns the id of the scenario. A character whose name is in the roster already is left as they are."""
    added = outline.add(draft, manuscript.sections, manuscript.pictures)
    importing.add(draft, ((candidate, "skip") for candidate in characters))
    return added[0]


def export(path: Path, campaign: Campaign, scene_id: str) -> None:
    """That scene and all that it holds. The pictures go in a folder beside the file."""
    folder = path.with_name(f"{path.stem}-pictures")
    files: dict[Path, bytes] = {}
    blocks = outline.joined(scenes.branch(campaign, scene_id))
    for index, block in enumerate(blocks):
        handout = links.handout_of(campaign, block.address) if isinstance(block, Figure) else None
        if isinstance(block, Figure) and handout and handout.picture:
            data = campaign.pictures[handout.picture].data
            file = folder / f"{handout.picture}.{'png' if data.startswith(_PNG) else 'jpg'}"
            files[file] = data
            blocks[index] = Figure(quote(f"{folder.name}/{file.name}"), block.caption or handout.title)
    try:
        for file, data in (*files.items(), (path, f"{writing.write(blocks)}\n".encode())):
            if file != path:
                folder.mkdir(exist_ok=True)
            write_atomically(file, data)
    except OSError as error:
        raise unwritable(path, error) from error
