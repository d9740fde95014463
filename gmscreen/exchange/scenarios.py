"""A scenario on its way into a campaign, from a file or a paste, and on its way out as Markdown."""

import base64
import dataclasses
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any
from unicodedata import normalize
from urllib.parse import quote, unquote

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import scenes
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Scene
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.exchange import check_length, encoding, importing, read_bytes
from gmscreen.exchange.blocks import reading
from gmscreen.exchange.candidate import Candidate
from gmscreen.games import recogniser_of
from gmscreen.i18n import _
from gmscreen.scenario import hypertext, links, names, outline, plain, prose, report, word, writing
from gmscreen.scenario.outline import Section
from gmscreen.scenario.prose import Block, Figure, Paragraph, Run
from gmscreen.storage import paths
from gmscreen.storage.disk import unwritable, write_atomically
from gmscreen.text import labelled

SUFFIXES = (".md", ".markdown", ".txt", ".docx", ".odt")
_STRUCTURE = re.compile(
    r"(?i)<(?:h[1-6]|table|li|blockquote|img|b|strong|i|em)\b|font-weight: ?(?:[67]00|bold)|font-style: ?italic"
)
_TEXT_SUFFIXES = (".md", ".markdown", ".txt")
_DOCUMENT_SUFFIXES = (".docx", ".doc", ".odt", ".pdf", ".rtf", ".pages", ".html", ".htm", ".epub")
_SENTENCE = re.compile(r"(?:[^\s|{\"]+ ){7}")
_SAMPLE = 20_000  # characters
_PICTURE_ENDINGS = {b"\x89PNG": "png", b"RIFF": "webp"}  # by a file's first four bytes
_HANDOUT = links.address("handout", "")
# Makes a picture small enough to keep, or refuses it. That takes Qt, which the core does not import.
ScalePicture = Callable[[bytes], bytes]


@dataclass
class Manuscript:
    sections: list[Section]
    pictures: dict[str, bytes] = field(default_factory=dict)  # by the address of their figures
    characters: list[Candidate] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    guessed_encoding: str = ""  # of a text file that is not in Unicode


def from_file(
    path: Path, campaign: Campaign, scale: ScalePicture, encoding_name: str | None = None
) -> Manuscript:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        message = _(
            "“{file}” is not Word (.docx), LibreOffice (.odt), Markdown or plain text. Save it as one of these, or copy its text and paste it into GM Screen."
        )
        raise Refusal(message.format(file=path.name))
    data = read_bytes(path)
    if suffix not in _TEXT_SUFFIXES or word.is_document(data):
        blocks, inside = word.read(data)
        manuscript = _manuscript(blocks, "", paths.title_of(path), campaign)
    else:
        text, read_as = encoding.decode(data, encoding_name)
        blocks, inside = plain.read(text) if suffix == ".txt" else plain.read_markdown(text), {}
        manuscript = _manuscript(blocks, text, paths.title_of(path), campaign)
        manuscript.guessed_encoding = read_as if encoding.is_a_guess(read_as) else ""
    manuscript.pictures, remarks = pictures_of(blocks, scale, inside, path.parent)
    manuscript.remarks += remarks
    return manuscript


def from_paste(text: str, html: str, campaign: Campaign, scale: ScalePicture) -> Manuscript:
    blocks = pasted(text, html)
    manuscript = _manuscript(blocks, "" if _is_rich(text, html) else text, _("Scenario"), campaign)
    manuscript.pictures, remarks = pictures_of(blocks, scale, {}, None)
    manuscript.remarks += remarks
    return manuscript


def pasted(text: str, html: str) -> list[Block]:
    check_length(max(text, html, key=len))
    return hypertext.read(html) if _is_rich(text, html) else plain.read(text)


def _is_rich(text: str, html: str) -> bool:
    """A PDF reader or a code editor offers HTML too, but with nothing in it that the plain text lacks."""
    return not text.strip() or (_STRUCTURE.search(html) is not None and not plain.is_markdown(text))


def _manuscript(blocks: Sequence[Block], typed: str, title: str, campaign: Campaign) -> Manuscript:
    """`typed` is the text behind the blocks, if there is one. Its line breaks help to read stat blocks."""
    if not blocks:
        raise Refusal(_("There is no text in it."))
    manuscript = Manuscript(outline.cut(blocks, title))
    scenes.check_count(len(campaign.scenes) + len(manuscript.sections))
    for section in manuscript.sections:
        scenes.check_length(section.title, sum(map(len, prose.texts(section.blocks))))
    written = (_titled(section.title, writing.write(_unpictured(section))) for section in manuscript.sections)
    for candidate in newcomers(typed or "\n\n".join(written), campaign):
        remarks = candidate.remarks
        if candidate.character:
            manuscript.characters.append(candidate)
        else:
            problems = (problem.message for problem in candidate.problems)
            remarks = [" ".join((*problems, _("This character is left out.")))]
        manuscript.remarks += (labelled(candidate.name, remark) for remark in remarks)
    return manuscript


def _unpictured(section: Section) -> list[Block]:
    return [block for block in section.blocks if not isinstance(block, Figure)]


def offered_by(scene: Scene, campaign: Campaign) -> list[Candidate]:
    """Those whom the scene describes, and who could be added to the roster."""
    if not scenes.SCORES.search(scene.text):  # most scenes, which then open sooner
        return []
    return [each for each in newcomers(_titled(scene.title, scene.text), campaign) if each.character]


def is_story(given: Path | str, campaign: Campaign) -> bool:
    """Whether a file or a pasted text is a scenario, rather than characters for the roster."""
    if isinstance(given, Path):
        if given.suffix.lower() not in _TEXT_SUFFIXES:
            return given.suffix.lower() in _DOCUMENT_SUFFIXES
        try:
            given = encoding.decode(read_bytes(given))[0]
        except Refusal:
            return False  # either reader will say why
    lines = given[:_SAMPLE].splitlines()
    found = reading.in_prose("\n".join(lines), campaign)
    described = {number for each in found for number in range(each.first, each.last + 1)}
    told = [line for number, line in enumerate(lines, 1) if number not in described and _SENTENCE.match(line)]
    # A stat block often comes with a few lines about its character.
    return len(told) > 1 and sum(map(len, told)) * (2 if found else 4) > sum(map(len, lines))


def _titled(title: str, text: str) -> str:
    """A scene's title may be the name of the stat block under it."""
    return f"{writing.write([Paragraph((Run(title),), 2)])}\n\n{text}"


def newcomers(text: str, campaign: Campaign) -> list[Candidate]:
    """Those whose stat block is in that Markdown, and whose name is not yet in the roster. Each comes once."""
    found: dict[tuple[str, ...], Candidate] = {}
    for each in reading.in_prose(text, campaign):
        found.setdefault(names.key(each.candidate.name), each.candidate)
    present = set(map(names.key, importing.namesakes(campaign))) if found else set()
    return [candidate for name, candidate in found.items() if name and name not in present]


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
            for form in ("NFC", "NFD"):  # a file made on a Mac may have each accent apart from its letter
                path = folder.joinpath(*(normalize(form, part) for part in name.parts)).resolve()
                if path.is_relative_to(folder.resolve()) and path.is_file():
                    return read_bytes(path)
    except (ValueError, OSError, RuntimeError) as error:
        raise Refusal(_("This picture cannot be read, and is left out.")) from error
    raise Refusal(_("This picture is neither in the file nor in its folder, and is left out."))


def add(draft: Draft, manuscript: Manuscript, characters: Sequence[Candidate]) -> str:
    """Returns the id of the scenario. A character whose name is in the roster already is left as they are."""
    added = outline.add(draft, manuscript.sections, manuscript.pictures)
    importing.add(draft, ((candidate, "skip") for candidate in characters))
    return added[0]


def as_unique(candidate: Candidate, unique: bool) -> Candidate:
    """As an NPC or as a template. A PC stays one."""
    character = candidate.character
    if character is None or character.kind == "pc":
        return candidate
    return dataclasses.replace(candidate, character=replace(character, kind="npc" if unique else "template"))


def findings(campaign: Campaign, scenario_id: str) -> list[dict[str, Any]]:
    recogniser = recogniser_of(campaign)
    return [report.as_data(scene, recogniser) for scene in scenes.branch(campaign, scenario_id)]


def export(path: Path, campaign: Campaign, scene_id: str) -> None:
    """That scene and all that it holds. The pictures go in a folder beside the file."""
    folder = path.with_name(f"{path.stem}-pictures")
    files: dict[Path, bytes] = {}
    blocks = outline.joined(scenes.branch(campaign, scene_id))
    for index, block in enumerate(blocks):
        handout = links.handout_of(campaign, block.address) if isinstance(block, Figure) else None
        if isinstance(block, Figure) and handout and handout.picture:
            data = campaign.pictures[handout.picture].data
            file = folder / f"{handout.picture}.{_PICTURE_ENDINGS.get(data[:4], 'jpg')}"
            files[file] = data
            blocks[index] = Figure(quote(f"{folder.name}/{file.name}"), block.caption or handout.title)
    try:
        for file, data in (*files.items(), (path, f"{writing.write(blocks)}\n".encode())):
            if file != path:
                folder.mkdir(exist_ok=True)
            write_atomically(file, data)
    except OSError as error:
        raise unwritable(path, error) from error
