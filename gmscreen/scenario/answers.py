"""What the GM can say of a proposal. Each answer is a value, so that a review can be kept and taken up again."""

import dataclasses
import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.model import Kind
from gmscreen.campaign.state import Campaign
from gmscreen.documents import markdown_reader, wrapping
from gmscreen.documents.blocks import (
    Block,
    Grid,
    Illustration,
    Paragraph,
    Run,
    cut_runs,
    grid_of,
    is_all,
    lines_of,
    text_of,
    tidy_runs,
)
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.notation import handout_labels, read_aloud
from gmscreen.scenario import bold_lines, namesakes, parts, people, roles
from gmscreen.scenario.parts import Part
from gmscreen.scenario.people import Choice, Person
from gmscreen.scenario.proposals import Proposal, SceneAnswers
from gmscreen.scenario.roles import Style
from gmscreen.text import clean_name
from gmscreen.values import Value

Role = Literal["scene", "text", "aloud", "character", "handout", "table", "left_out"]
_BOXES = {"aloud": read_aloud.BOX, "handout": roles.HANDOUT_BOX}


class GiveRole(Value, frozen=True, tag=True):
    keys: tuple[int, ...]
    role: Role
    depth: int = 1  # of a scene
    each_alone: bool = False  # or else together they make one passage, character or table


class Mend(Value, frozen=True, tag=True):
    keys: tuple[int, ...]
    markdown: str  # what those parts become


class Join(Value, frozen=True, tag=True):
    """Makes one paragraph of several."""

    keys: tuple[int, ...]


class TakeRow(Value, frozen=True, tag=True):
    """Makes a character of someone whom a table lists without figures."""

    key: int
    name: str


class SayStyle(Value, frozen=True, tag=True):
    style: Style
    aloud: bool


class SayBold(Value, frozen=True, tag=True):
    are_titles: bool


class SayOfScene(Value, frozen=True, tag=True):
    key: int
    answers: SceneAnswers


class SayOfPerson(Value, frozen=True, tag=True):
    """None leaves a thing as it is."""

    place: int  # in `Proposal.people`
    name: str | None = None
    is_wanted: bool | None = None
    kind: Kind | None = None
    is_important: bool | None = None
    choice: Choice | None = None
    has_loot: bool | None = None
    combat_talents: dict[str, bool] | None = None
    figure: tuple[int, int] | None = None  # the place of a score in `open_figures`, and the figure that holds


Answer = GiveRole | Mend | Join | TakeRow | SayStyle | SayBold | SayOfScene | SayOfPerson


def give(proposal: Proposal, answer: Answer, campaign: Campaign) -> Proposal:
    match answer:
        case SayStyle(style, aloud):
            return dataclasses.replace(proposal, aloud={**proposal.aloud, style: aloud})
        case SayBold(are_titles):
            changed_parts = bold_lines.as_titles(proposal.parts, proposal.bold, are_titles)
            return dataclasses.replace(proposal, parts=changed_parts)
        case SayOfScene(key, said):
            return dataclasses.replace(proposal, answers={**proposal.answers, key: said})
        case TakeRow(key, name):
            table = next(part for part in proposal.parts if part.key == key)
            return _with_people(proposal, [*proposal.people, people.from_a_table(table, name, campaign)])
        case SayOfPerson(place):
            changed = _changed(proposal.people[place], answer, campaign)
            return _with_people(
                proposal, [changed if n == place else p for n, p in enumerate(proposal.people)]
            )
    chosen = [part for part in proposal.parts if part.key in answer.keys]
    if isinstance(answer, GiveRole):
        return _with_role(
            proposal, [part for part in chosen if part is not proposal.parts[0]], answer, campaign
        )
    blocks = markdown_reader.read(answer.markdown) if isinstance(answer, Mend) else _joined(chosen)
    return _reread(_replaced(proposal, chosen, blocks), answer.keys, campaign)


def like(proposal: Proposal, key: int) -> tuple[int, ...]:
    """Returns the keys of the parts in the same style. Plain ones are alike if only their figures differ."""
    style = _style(next(part for part in proposal.parts if part.key == key))
    figures = {own for each in proposal.people if not each.in_a_sentence for own in each.parts}
    peers = (part for part in proposal.parts[1:] if (part.key in figures) == (key in figures))
    return tuple(part.key for part in peers if _style(part) == style)


def _style(part: Part) -> object:
    block = part.block
    if not isinstance(block, Paragraph):
        return type(block)
    look = (
        part.depth,
        block.quoted,
        block.box,
        block.hue,
        roles.style_of(block),
        is_all(block.runs, "italic"),
        is_all(block.runs, "bold"),
    )
    is_a_style = any(look) and not block.text.rstrip().endswith(":")  # labels differ by their words
    return look if part.depth is not None or is_a_style else re.sub(r"[0-9]+", "", block.text).strip()


def _with_people(proposal: Proposal, described: Sequence[Person]) -> Proposal:
    return dataclasses.replace(proposal, people=described)


def _changed(person: Person, answer: SayOfPerson, campaign: Campaign) -> Person:
    if character := person.character:
        character = replace(character, kind=answer.kind or character.kind)
        if answer.is_important is not None:
            character = replace(character, sheet=replace(character.sheet, important=answer.is_important))
        if answer.combat_talents is not None:
            sheet = campaign.game.with_combat_talents(character.sheet, answer.combat_talents)
            character = replace(character, sheet=sheet)
        if answer.figure is not None:
            score, figure = answer.figure
            sheet = replace(character.sheet, **person.open_figures[score].changes[figure])
            character = replace(character, sheet=sheet)
        person = replace(person, character=character)
        if answer.name is not None:
            person = replace(person, character=replace(character, name=clean_name(answer.name)))
            person = person if person.earlier else namesakes.tied([person], (), campaign)[0]
        if answer.has_loot is not None:
            person = people.with_loot(person, answer.has_loot)
    wanted = person.is_wanted if answer.is_wanted is None else answer.is_wanted
    return replace(person, is_wanted=wanted, choice=answer.choice or person.choice)


def _with_role(proposal: Proposal, chosen: list[Part], answer: GiveRole, campaign: Campaign) -> Proposal:
    if not chosen:
        raise Refusal(_("The first line is the title of the scenario. Mend its text to change it."))
    if answer.each_alone and answer.role in ("character", "table"):
        for part in chosen:
            proposal = _with_role(proposal, [part], replace(answer, each_alone=False), campaign)
        return proposal
    if answer.role in _BOXES and len(chosen) == 1 and not answer.each_alone:
        chosen = _passage_from(chosen[0], answer.role, proposal) or chosen
    keys = {part.key for part in chosen}
    was_a_heading = all(part.depth is not None for part in chosen)
    if answer.role == "character":
        (person,) = namesakes.tied([_as_a_character(proposal, chosen, campaign)], (), campaign)
        proposal = _with_people(proposal, [*_outside(proposal, {*person.parts}, campaign), person])
    elif not was_a_heading:  # a heading may stop being a scene and still name its character
        proposal = _with_people(proposal, _outside(proposal, keys, campaign))
    if answer.role == "table":
        return _replaced(proposal, chosen, [_as_table(chosen)], depth=None)
    for part in chosen:
        if halves := _halves(part, answer.role):
            proposal = _replaced(proposal, [part], halves)
    first = chosen[0].key
    changed = (
        _in_role(part, answer, is_first=answer.each_alone or part.key == first) if part.key in keys else part
        for part in proposal.parts
    )
    return dataclasses.replace(proposal, parts=list(changed))


def _passage_from(line: Part, role: Role, proposal: Proposal) -> list[Part]:
    """Paragraphs in one style: those under a few words that end in a colon, or a handout's from its first."""
    text = line.text.rstrip()
    announces = text.endswith(":") and len(text) <= limits.NAME_LENGTH
    if handout_labels.is_label(text) or not (announces or (role == "handout" and roles.style_of(line.block))):
        return []
    below = proposal.parts[proposal.parts.index(line) + announces :]
    prose = list(takewhile(lambda part: part.depth is None and isinstance(part.block, Paragraph), below))
    return list(takewhile(lambda part: _style(part) == _style(prose[0]), prose))


def _as_a_character(proposal: Proposal, chosen: list[Part], campaign: Campaign) -> Person:
    """Figures that have no name take it from the paragraph above, if that describes nobody else."""
    person = people.as_one(chosen, "", campaign)
    above = proposal.parts[proposal.parts.index(chosen[0]) - 1]
    others = (each for each in proposal.people if each.character and chosen[0].key not in each.parts)
    is_free = all(above.key not in each.parts for each in others)
    if not person.name and is_free and above is not proposal.parts[0]:
        return people.as_one([above, *chosen], "", campaign)
    if not person.character and person in proposal.people:
        raise Refusal(" ".join((*person.remarks, _("Double-click the text to mend it."))))
    return person


def _halves(part: Part, role: Role) -> list[Block]:
    """Only the first line of a paragraph becomes a title, and only the caption of a picture becomes text."""
    block = part.block
    if role == "scene" and isinstance(block, Paragraph) and (cut := block.text.find("\n")) > 0:
        halves = (cut_runs(block.runs, 0, cut), cut_runs(block.runs, cut + 1, len(block.text)))
        return [Paragraph(tidy_runs(runs)) for runs in halves]
    if role == "text" and isinstance(block, Illustration) and block.caption and not part.left_out:
        return [replace(block, caption=""), Paragraph((Run(block.caption),))]
    return []


def _outside(proposal: Proposal, keys: set[int], campaign: Campaign) -> Sequence[Person]:
    """Returns the people as read without those parts. One who goes leaves their place empty, since fights refer to places."""
    left, shortened = [], set[int]()
    for person in proposal.people:
        if keys.isdisjoint(person.parts):
            left.append(person)
            continue
        rest = tuple(key for key in person.parts if key not in keys)
        found = people.find([part for part in proposal.parts if part.key in rest], None, campaign)
        stays = person.character and any(each.character and each.name == person.name for each in found)
        left.append(replace(person, parts=rest) if stays else Person("", None, (), is_wanted=False))
        shortened.update(left[-1].parts)
    return _reread(_with_people(proposal, left), shortened, campaign).people


def _in_role(part: Part, answer: GiveRole, is_first: bool) -> Part:
    block, role = part.block, answer.role
    if role == "left_out" or not isinstance(block, Paragraph):
        return replace(part, left_out=role == "left_out")
    if role == "scene":
        return replace(part, block=parts.heading(block.text), depth=answer.depth, left_out=False)
    if role == "handout" and handout_labels.is_label(block.text):  # it names what follows
        block = parts.as_text(part).block if part.depth is not None else block
    elif role in _BOXES:
        # The lines of a letter make one handout, even if the GM gives them that role one by one.
        block = replace(block, heading=0, quoted=True, box=_BOXES[role], apart=is_first and role == "aloud")
    elif part.depth is not None:
        block = parts.as_text(part).block
    elif (
        role == "text"
        and not part.left_out
        and (block.quoted or roles.style_of(block) or read_aloud.label_length(block.text))
    ):
        block = replace(block, quoted=True, box=roles.NOTE_BOX, apart=is_first)  # whatever its style means
    return replace(part, block=block, depth=None, left_out=False)


def _replaced(
    proposal: Proposal,
    chosen: list[Part],
    blocks: Sequence[Block],
    depth: int | Literal["same"] | None = "same",
) -> Proposal:
    """The first block takes the place of the first part, and the others are new parts after it."""
    first, fresh = chosen[0], max(part.key for part in proposal.parts) + 1
    if first.depth is not None and depth == "same":
        title, *blocks = blocks or [first.block]
        blocks = [parts.heading(Part(0, title).text or first.text), *blocks]
    new = [
        replace(first, block=block, depth=first.depth if depth == "same" else depth) for block in blocks[:1]
    ]
    new += [Part(key, block, change=first.change) for key, block in enumerate(blocks[1:], fresh)]
    gone, added = {part.key for part in chosen}, tuple(part.key for part in new)
    listed = [
        each
        for part in proposal.parts
        for each in (new if part is first else [part] * (part.key not in gone))
    ]
    described = (
        each
        if gone.isdisjoint(each.parts)
        else replace(each, parts=(*(k for k in each.parts if k not in gone), *added))
        for each in proposal.people
    )
    return dataclasses.replace(proposal, parts=listed, people=list(described))


def _reread(proposal: Proposal, keys: Iterable[int], campaign: Campaign) -> Proposal:
    """A character follows the text that describes them. One table may describe several."""
    described = list(proposal.people)
    for place, person in enumerate(described):
        if not set(keys).isdisjoint(person.parts):
            own = [part for part in proposal.parts if part.key in person.parts]
            found = [each for each in people.find(own, None, campaign) if each.character]
            is_alone = sum(not set(each.parts).isdisjoint(person.parts) for each in described) == 1
            again = next((each for each in found if is_alone or each.name == person.name), None)
            is_someone = is_alone and own and (person.character or not person.in_a_sentence)
            again = again or (people.as_one(own, person.name, campaign) if is_someone else person)
            if (was := person.character) and (now := again.character):  # the GM's name and PCs stay
                name = now.name if was.name == person.name else was.name
                kind = "pc" if was.kind == "pc" else now.kind
                again = replace(again, character=replace(now, name=name, kind=kind))
            again = replace(again, parts=person.parts, as_read=person.as_read, is_wanted=person.is_wanted)
            tied = replace(again, known=person.known, earlier=person.earlier, choice=person.choice)
            described[place] = tied if person.earlier else namesakes.tied([tied], (), campaign)[0]
    return _with_people(proposal, described)


def _joined(chosen: list[Part]) -> list[Block]:
    paragraphs = [part.block for part in chosen if isinstance(part.block, Paragraph)]
    if len(paragraphs) < len(chosen):
        raise Refusal(_("Only paragraphs can be joined."))
    runs = tidy_runs(run for each in paragraphs for run in (Run(" "), *each.runs))
    return [replace(paragraphs[0], runs=runs)]


def _as_table(chosen: list[Part]) -> Grid:
    """Cells are parted by tabs or wide gaps, or else a row is its number and the rest."""
    rows: list[list[str]] = []
    for block in (part.block for part in chosen):
        if isinstance(block, Grid):
            rows += ([text_of(cell) for cell in row] for row in block.rows)
        elif isinstance(block, Paragraph):
            lead = "" if block.number is None else f"{block.number} "
            for line in (lead + "\n".join(map(text_of, lines_of(block.runs)))).splitlines():
                number = wrapping.ROW_NUMBER.match(line) or re.match(r"[0-9]?[dD][0-9]+\s*", line)
                cells = re.split(r"\t|\s{2,}| \| ", line)
                rows.append(
                    [number[0].strip(), line[number.end() :]] if number and len(cells) == 1 else cells
                )
    if not rows:
        raise Refusal(_("A picture cannot be a table."))
    return grid_of([tidy_runs([Run(cell)]) for cell in row] for row in rows)
