"""A document on its way into a campaign. Nothing changes there until the proposal is applied."""

import dataclasses
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from gmscreen.campaign.model import Member, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.documents import contents, encoding, source_lines, text_reader
from gmscreen.documents.contents import Contents
from gmscreen.documents.crops import ScalePicture
from gmscreen.errors import Refusal
from gmscreen.exchange.files import read_bytes
from gmscreen.exchange.stat_blocks import reading
from gmscreen.i18n import _
from gmscreen.language.folding import fold
from gmscreen.play import scenes
from gmscreen.progress import Progress, unwatched
from gmscreen.scenario import bold_lines, illustrations, namesakes, parts, people, updating
from gmscreen.scenario.notes import folder_reader
from gmscreen.scenario.parts import Part, Section
from gmscreen.scenario.pdf import disk, pages
from gmscreen.scenario.people import Person
from gmscreen.scenario.roles import Style
from gmscreen.storage import paths
from gmscreen.values import Value

_DOCUMENT_SUFFIXES = (".docx", ".doc", ".odt", ".pdf", ".rtf", ".pages", ".html", ".htm", ".epub")
_SENTENCE = re.compile(r"(?:[^\s|{\"]+ ){4}")
_FEW_PARTS = 8  # more are worth cutting into scenes
_SAMPLE = 20_000  # characters


@dataclass(frozen=True)
class Reading:
    """What a file or a paste holds."""

    parts: Sequence[Part]
    people: Sequence[Person]
    pictures: Mapping[str, bytes]  # by the address of their illustrations
    remarks: Sequence[str] = ()
    path: str = ""
    digest: str = ""
    encoding: str | None = None  # that the GM chose
    guessed_encoding: str = ""  # of a text file that is not in Unicode
    pages: str = ""  # of a PDF, as the GM named them
    page_index: dict[str, int] = field(default_factory=dict)


class SceneAnswers(Value, frozen=True):
    # Empty for no fight; None while the GM has not said. If the scene has an encounter, those who join it.
    fight: tuple[Member, ...] | None = None
    looked_up: bool | None = None
    released: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Proposal:
    """The scenario as it would be, with the GM's answers so far."""

    read: Reading
    parts: Sequence[Part]
    people: Sequence[Person]
    scenario: str | None = None  # the id of the one that it updates
    aloud: Mapping[Style, bool] = field(default_factory=dict)
    answers: Mapping[int, SceneAnswers] = field(default_factory=dict)  # by the key of the scene's heading
    bold: Sequence[int] = ()  # the keys of the lines in bold that may be titles; in an update, the new ones

    @cached_property
    def sections(self) -> list[Section]:
        return parts.sections(self.parts)


def read_file(
    path: Path,
    campaign: Campaign,
    scale: ScalePicture,
    encoding_name: str | None = None,
    chosen_pages: str = "",
    progress: Progress = unwatched,
) -> Reading:
    if paths.is_folder(path):
        notes = folder_reader.read(path, campaign, encoding_name, progress)
        found, pictures, remarks = illustrations.brought(notes.parts, scale, {}, path)
        found = illustrations.with_captions(found, {key for each in notes.people for key in each.parts})
        source = (str(path.absolute()), notes.digest, encoding_name, notes.guessed_encoding)
        return Reading(found, notes.people, pictures, [*notes.remarks, *remarks], *source)
    if pages.is_pdf(path):
        return _read_pdf(path, chosen_pages, campaign, scale, progress)
    contents.check_suffix(path)
    data = read_bytes(path)
    read = _read(
        contents.of_file(data, path.suffix, encoding_name), paths.title_of(path), path.parent, campaign, scale
    )
    return dataclasses.replace(
        read, path=str(path.absolute()), digest=digest_of(data), encoding=encoding_name
    )


def _read_pdf(
    path: Path, chosen: str, campaign: Campaign, scale: ScalePicture, progress: Progress
) -> Reading:
    from gmscreen.documents.pdf import reader  # it loads PDFium

    with disk.opened(path) as file:
        pdf = reader.read(file, chosen, scale, progress)
    held = Contents(pdf.blocks, pictures=pdf.pictures)
    read = _read(held, paths.title_of(path), None, campaign, lambda scaled, _crop=None: scaled)
    return dataclasses.replace(
        read,
        remarks=[*pdf.remarks, *read.remarks],
        path=str(path.absolute()),
        digest=disk.digest(path),
        pages=chosen,
        page_index=pages.index(pdf.blocks, pdf.pages),
    )


def read_paste(text: str, html: str, campaign: Campaign, scale: ScalePicture) -> Reading:
    return _read(contents.of_paste(text, html), _("Scenario"), None, campaign, scale)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _read(
    held: Contents, title: str, folder: Path | None, campaign: Campaign, scale: ScalePicture
) -> Reading:
    if not held.blocks:
        raise Refusal(_("There is no text in it."))
    blocks = held.blocks
    typed = reading.in_prose(held.typed_lines, campaign) if held.typed_lines else None
    if held.plain_text and typed:  # nothing else says where its stat blocks begin and end
        apart = (each for each in typed.characters if not each.in_a_sentence)
        blocks = text_reader.read(held.plain_text, ((each.first, each.last) for each in apart))
    found = parts.of_document(blocks, held.title or title)
    for section in parts.sections(found):
        scenes.check_length(section.title, sum(len(part.text) for part in section.body))
    found, pictures, remarks = illustrations.brought(found, scale, held.pictures, folder)
    described = people.find(found, typed, campaign)
    found = people.without_inner_headings(found, described, is_guessed=not parts.has_headings(blocks))
    found = people.with_figures_apart(found, described)
    found = illustrations.with_captions(found, {key for each in described for key in each.parts})
    if len(found) > _FEW_PARTS and all(part.depth is None for part in found[1:]):
        remark = _(
            "No heading was found, so it is all one scene. In the review, the button beside a line makes it the title of a scene."
        )
        remarks = [*remarks, remark]
    return Reading(found, described, pictures, remarks, guessed_encoding=held.guessed_encoding)


def same_scenario(read: Reading, campaign: Campaign) -> Scene | None:
    """Returns the scenario that came from that file or, failing that, the last one with that title."""
    title = fold(read.parts[0].text)

    def likeness(scenario: Scene) -> tuple[bool, bool]:
        source = campaign.source_of(scenario.id)
        if source and not pages.overlap(source.pages, read.pages):
            return False, False
        first_title = parts.from_markdown(source.text.partition("\n")[0])[0].text if source else ""
        return bool(source and read.path and source.path == read.path), title in (
            fold(scenario.title),
            fold(first_title),
        )

    roots = [each for each in reversed(scenes.in_order(campaign)) if not each.depth and any(likeness(each))]
    return max(roots, key=likeness, default=None)


def as_new(read: Reading, campaign: Campaign) -> Proposal:
    bold = [part.key for part in bold_lines.find(read.parts, read.people)]
    proposal = Proposal(read, read.parts, namesakes.tied(read.people, (), campaign), bold=bold)
    scenes.check_count(len(campaign.scenes) + len(proposal.sections))
    return proposal


def as_update(read: Reading, scenario_id: str, campaign: Campaign) -> Proposal:
    source = campaign.source_of(scenario_id)
    merged, keys = updating.merge(campaign, scenario_id, read.parts)
    moved = [
        replace(each, parts=tuple(keys[key] for key in each.parts if key in keys)) for each in read.people
    ]
    tied = namesakes.tied(moved, source.characters if source else (), campaign)
    # The scenario itself holds the GM's answer: some line that is only bold in the file heads one of its scenes.
    in_bold = {keys.get(part.key) for part in bold_lines.find(read.parts, read.people)}
    are_titles = any(part.scene for part in merged if part.key in in_bold)
    bold = [part.key for part in merged if part.key in in_bold and part.change == "new"]
    return Proposal(read, bold_lines.as_titles(merged, bold, are_titles), tied, scenario_id, bold=bold)


def changes_anything(proposal: Proposal, campaign: Campaign) -> bool:
    differing = (each for each in proposal.people if each.is_wanted and each.character)
    return (
        proposal.scenario is None
        or any(part.change for part in proposal.parts)
        or any(not each.known or namesakes.to_take(each, campaign, "replace") for each in differing)
    )


def is_story(given: Path | str, campaign: Campaign) -> bool:
    """Whether a file or a pasted text is a scenario, rather than characters for the roster."""
    if isinstance(given, Path):
        sources = (campaign.source_of(each.id) for each in campaign.scenes.values() if not each.depth)
        if any(source and source.path == str(given.absolute()) for source in sources):
            return True
        if given.suffix.lower() not in contents.TEXT_SUFFIXES:
            return given.suffix.lower() in _DOCUMENT_SUFFIXES or paths.is_folder(given)
        try:
            given = encoding.decode(read_bytes(given), if_unclear="cp1252")[0]  # accents do not matter here
        except Refusal:
            return False  # either reader will say why
    lines = given[:_SAMPLE].splitlines()
    found = reading.in_prose(source_lines.of_text("\n".join(lines)), campaign).characters
    described = {number for each in found for number in range(each.first, each.last + 1)}
    told = [line for number, line in enumerate(lines, 1) if number not in described and _SENTENCE.match(line)]
    if not found and sum(line.startswith("#") for line in lines) > 1:
        return True
    # A stat block often comes with a few lines about its character.
    return len(told) > 1 and sum(map(len, told)) * (2 if found else 4) > sum(map(len, lines))
