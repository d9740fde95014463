"""The characters that a document describes."""

import re
import zlib
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from gmscreen import cells, limits
from gmscreen.campaign import asides
from gmscreen.campaign.model import Belonging, Character
from gmscreen.campaign.state import Campaign
from gmscreen.documents import source_lines
from gmscreen.documents.blocks import Block, Grid, Illustration, Paragraph, Run, is_all, text_of, texts_of
from gmscreen.documents.quotations import FRAME
from gmscreen.documents.source_lines import SourceLine
from gmscreen.exchange.candidate import OpenFigure
from gmscreen.exchange.stat_blocks import reading
from gmscreen.exchange.stat_blocks.reading import Found, FoundCharacter
from gmscreen.i18n import _
from gmscreen.language.folding import fold
from gmscreen.notation import names
from gmscreen.play import scenes
from gmscreen.scenario.parts import Part, as_blocks, as_text, sections
from gmscreen.scenario.picture_titles import as_caption
from gmscreen.values import Value

# For a known name with other figures. An update takes the figures that the GM has not edited.
Choice = Literal["keep", "replace", "skip", "update"]
BESIDE_THE_SHEET = ("notes", "belongings")
_INTRODUCTION = re.compile(
    r"((?:[A-ZÀ-Ý][a-zà-ÿ’'][\w’'-]* ){0,2}[A-ZÀ-Ý][a-zà-ÿ’'][\w’'-]*)(,| \()\s?[a-zà-ÿ](?![0-9])"
)
_LAST_SENTENCE = re.compile(r"(?: [^\s\d]+){8}[.!?…]$")
_CLUE = 30  # letters of a line by which it is found again among the parts


class Person(Value, frozen=True):
    name: str  # in the document
    character: Character | None  # None if the stat block could not be read; `remarks` then say why
    parts: tuple[int, ...]  # the keys of those that describe them
    as_read: dict[str, int] = {}  # noqa: RUF012  # see `digests`; msgspec copies an empty default
    count: int | str | None = None
    in_a_sentence: bool = False
    remarks: tuple[str, ...] = ()
    is_wanted: bool = True
    known: str | None = None  # the id of their namesake in the roster
    earlier: dict[str, int] | None = None  # `as_read` of the last reading, in an update
    was_called: str = ""  # in the last reading, if they seem to have been renamed since
    choice: Choice = "keep"
    loot: tuple[Belonging, ...] = ()  # written with their figures; see `with_loot`
    open_figures: tuple[OpenFigure, ...] = ()


def find(parts: Sequence[Part], typed: Found | None, campaign: Campaign) -> list[Person]:
    """`typed` is what the document's own lines gave, if it has any. Someone described twice alike comes once."""
    read = typed or reading.in_prose(lines_of(parts), campaign)
    people: dict[object, Person] = {}
    places, by_number = _Places(parts), {line.first: line for line in read.lines}

    def between(first: int, last: int) -> list[Part]:
        return places.of([by_number[n] for n in range(first, last + 1) if n in by_number])

    for found in read.characters:
        person = _person(found, _without_last_picture(between(found.first, found.last)), campaign)
        alike = (names.key(person.name), person.character.sheet if person.character else found.first)
        first = people.setdefault(alike, person)
        people[alike] = replace(first, parts=tuple(dict.fromkeys((*first.parts, *person.parts))))
    remark = _("They are too few, or those of another game.")
    strays = (
        Person(
            cells.brief(", ".join(figures)),
            None,
            _keys(between(first, last)),
            in_a_sentence=True,
            remarks=(remark,),
        )
        for first, last, figures in read.strays
    )
    return [*people.values(), *strays]


def _without_last_picture(own: list[Part]) -> list[Part]:
    """A picture that follows a stat block with its own caption is not part of it."""
    is_captioned = len(own) > 2 and isinstance(own[-2].block, Illustration) and as_caption(own[-1].block)
    return own[:-2] if is_captioned else own


def without_inner_headings(found: Sequence[Part], people: Sequence[Person], is_guessed: bool) -> list[Part]:
    """No scene begins inside a stat block. Nor does one at its name, where headings were told by their look alone,
    or where the scene above goes on under the figures.
    """
    inner = {
        key
        for person in people
        for key in person.parts
        if key and (key - 1 in person.parts or (is_guessed and not person.in_a_sentence))
    }
    covered = {key for person in people for key in person.parts}
    inner |= _over_a_scenes_end(found, people, covered)
    return [as_text(part) if part.depth is not None and part.key in inner else part for part in found]


def _over_a_scenes_end(found: Sequence[Part], people: Sequence[Person], covered: set[int]) -> set[int]:
    """The headings of the stat blocks set into a scene, if its loot or more of its text is under the last of them."""
    headed = {each.parts[0]: each for each in people if each.parts and not each.in_a_sentence}
    listed, keys = sections(found), set[int]()
    for place, scene in enumerate(listed):
        end = next((n for n in range(place + 1, len(listed)) if listed[n].depth <= scene.depth), len(listed))
        under = [each.head.key for each in listed[place + 1 : end]]
        is_played = scene.depth and scene.body and not scenes.is_an_appendix(scene.title)
        if is_played and under and all(key in headed for key in under):
            last = headed[under[-1]]
            keys.update(under if last.loot or _goes_on(found, last.parts[-1], covered) else ())
    return keys


def _goes_on(found: Sequence[Part], last: int, covered: set[int]) -> bool:
    """Whether a stat block ends in a sentence, or has text under it."""
    has_text = last + 1 not in covered and any(part.depth is None for part in found[last + 1 : last + 2])
    return has_text or _LAST_SENTENCE.search(found[last].text) is not None


def with_figures_apart(found: Sequence[Part], people: Sequence[Person]) -> list[Part]:
    """A stat block in a box or in italics stays the GM's, whatever they say of the other passages in that style."""
    figures = {key for each in people if not each.in_a_sentence for key in each.parts}
    return [replace(part, block=_in_no_style(part.block)) if part.key in figures else part for part in found]


def _in_no_style(block: Block) -> Block:
    if not isinstance(block, Paragraph) or block.box:
        return block
    if block.quoted:
        return replace(block, box=FRAME)
    if is_all(block.runs, "italic"):
        return replace(block, runs=tuple(replace(run, italic=False) for run in block.runs))
    return block


def as_one(parts: Sequence[Part], name: str, campaign: Campaign) -> Person:
    """The character that the GM says those parts describe. With no name given, the text gives it."""
    lines = lines_of(parts)
    found = [] if name else [each.candidate for each in reading.in_prose(lines, campaign).characters]
    name = name or next((each.name for each in found if each.character), "")
    name = name or reading.as_one(lines, "", campaign).candidate.name
    name = name or re.split(r"[\n\t:,(]|\.\s", parts[0].text)[0].strip()[: limits.NAME_LENGTH]
    return _person(reading.as_one(lines, name, campaign), parts, campaign)


def lines_of(parts: Sequence[Part]) -> list[SourceLine]:
    """A scene's title may be the name of the stat block under it."""
    return source_lines.of_blocks(as_blocks(parts))


def _keys(parts: Sequence[Part]) -> tuple[int, ...]:
    return tuple(part.key for part in parts)


def _person(found: FoundCharacter, parts: Sequence[Part], campaign: Campaign) -> Person:
    candidate = found.candidate
    remarks = candidate.remarks if candidate.character else [each.message for each in candidate.problems]
    character = candidate.character
    if character and character.kind != "pc" and found.has_hero_points:
        remarks = [*remarks, _("Its stat block has hero points. As a PC it is a hero, and keeps them.")]
    as_read = digests(character, campaign) if character else {}
    name = character.name if character else candidate.name
    return Person(
        name,
        character,
        _keys(parts),
        as_read,
        found.count,
        found.in_a_sentence,
        tuple(remarks),
        loot=found.loot,
        open_figures=candidate.open_figures,
    )


def has_loot(person: Person) -> bool:
    return person.character is not None and all(each in person.character.belongings for each in person.loot)


def with_loot(person: Person, is_theirs: bool) -> Person:
    """Until the GM says that it is theirs, loot is only a link in the scene."""
    assert person.character
    own = tuple(each for each in person.character.belongings if each not in person.loot)
    return replace(person, character=replace(person.character, belongings=own + person.loot * is_theirs))


def figure_of(character: Character, score: OpenFigure) -> int | None:
    """Which of that score's figures they have."""
    held = asdict(character.sheet)
    return next((n for n, change in score.changes.items() if held | change == held), None)


def introduced(part: Part) -> str:
    """Returns the name with which a paragraph presents someone: “Mother Ash (old, deaf)”, or “**Ion**, the cook”."""
    block = part.block
    if part.depth is not None or not isinstance(block, Paragraph) or not block.runs:
        return ""
    if block.quoted and is_all(block.runs, "bold"):  # the title of a box
        return ""
    found = _INTRODUCTION.match(block.runs[0].text if not block.runs[0].bold else block.text)
    return found[1] if found and (block.runs[0].bold or (" " in found[1] and found[2] != ",")) else ""


def tabled(part: Part) -> dict[str, str]:
    """Returns what a table headed “NPC” says of each, by name."""
    rows = [list(map(text_of, row)) for row in part.block.rows] if isinstance(part.block, Grid) else [[""]]
    if not re.fullmatch(scenes.PEOPLE, fold(rows[0][0])):
        return {}
    named = ((asides.public_words(row[0])[: limits.NAME_LENGTH], row) for row in rows[1:])
    return {name: "\n".join(row if name != row[0] else row[1:]) for name, row in named if name}


def from_a_table(part: Part, name: str, campaign: Campaign) -> Person:
    person = as_one([replace(part, block=Paragraph((Run(name),)))], name, campaign)
    assert person.character
    notes = tabled(part)[name][: limits.NOTES_LENGTH]
    return replace(person, character=replace(person.character, kind="npc", notes=notes), parts=(), remarks=())


class _Places:
    """Finds lines again among the parts, which may have joined them. It is asked in the order of the text."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts, self._letters, self._start = parts, [_letters(part.block) for part in parts], 0

    def of(self, lines: Sequence[SourceLine]) -> list[Part]:
        found: list[int] = []
        clues = [clue for line in lines if (clue := _letters(line.block)[:_CLUE])]
        for start in (self._start, 0):
            holding = (n for n in range(start, len(self._parts)) if clues and clues[0] in self._letters[n])
            if found := next(filter(None, (self._from(n, clues) for n in holding)), []):
                self._start = found[0]
                break
        return [self._parts[place] for place in found]

    def _from(self, first: int, clues: list[str]) -> list[int]:
        """Empty unless most of the lines follow on from there."""
        place, met = first, 0
        for clue in clues:
            # A name on a line of its own is met first in the table above it, so one part may be passed over.
            near = range(place, min(place + 3, len(self._parts)))
            if (step := next((n for n in near if clue in self._letters[n]), None)) is not None:
                place, met = step, met + 1
        return list(range(first, place + 1)) if 2 * met > len(clues) else []


def _letters(block: Block) -> str:
    return "".join(filter(str.isalnum, "".join(texts_of([block]))))


def _fields(character: Character, campaign: Campaign) -> dict[str, Any]:
    """Unhurt, since a wound is no edit."""
    return asdict(campaign.game.fresh(character.sheet)) | {
        name: getattr(character, name) for name in BESIDE_THE_SHEET
    }


def digests(character: Character, campaign: Campaign) -> dict[str, int]:
    return {
        name: zlib.crc32(msgspec.json.encode(value)) for name, value in _fields(character, campaign).items()
    }
