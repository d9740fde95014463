"""A proposal as the GM reads it in the review: each scene as it will be, and the few questions that it leaves."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmscreen import limits
from gmscreen.campaign.model import Character, Member
from gmscreen.campaign.state import Campaign
from gmscreen.documents.blocks import Block, Grid, Illustration, Paragraph
from gmscreen.games import recogniser_of
from gmscreen.language.folding import Folded
from gmscreen.notation import names
from gmscreen.notation.links import Aside, Loot
from gmscreen.notation.recognition import Recogniser
from gmscreen.scenario import (
    applying,
    cast,
    holding,
    namesakes,
    parts,
    passages,
    people,
    placing,
    recounting,
    roles,
)
from gmscreen.scenario.answers import Answer, GiveRole, Role, TakeRow
from gmscreen.scenario.cast import Listed
from gmscreen.scenario.parts import Part, Section
from gmscreen.scenario.passages import Passage, RandomTable
from gmscreen.scenario.proposals import Proposal, SceneAnswers
from gmscreen.scenario.roles import Style


class Row(NamedTuple):
    """One block, or the several of one passage for the players."""

    parts: list[Part]
    role: Role
    passages: list[Passage]
    people: list[int]  # the places in `Proposal.people` of those whose description begins here

    @property
    def asides(self) -> list[Aside]:
        texts = (text for each in self.passages for text in passages.linked_texts(each))
        targets = (link.target for text in texts for link in text.links)
        return list(dict.fromkeys(each for each in targets if isinstance(each, Aside)))


@lru_cache(
    maxsize=len(roles.STYLES) * limits.SCENES
)  # an answer changes one scene, and the questions span them all
def _samples(blocks: tuple[Block, ...], title: str, style: Style) -> list[str]:
    return roles.samples(blocks, title, style) if style in map(roles.style_of, blocks) else []


def _is_loot(shown: list[Passage]) -> bool:
    """A line of loot under a stat block belongs to the scene."""
    texts = [text for each in shown for text in passages.linked_texts(each)]
    if len(texts) != 1 or "\n" in (line := texts[0].paragraph.text):
        return False
    label = line.partition(":")[0]
    return not any(map(str.isdigit, label)) and any(
        isinstance(link.target, Loot) and link.start <= len(label) + 2 for link in texts[0].links
    )


class Review:
    def __init__(self, proposal: Proposal, campaign: Campaign) -> None:
        self.proposal, self.before = proposal, campaign
        self.placed = placing.place(proposal, campaign, applying.trial_id)
        self.campaign = campaign.with_documents(
            ((Character.table, each.id), each) for each in self.placed.characters
        )
        self._recogniser = recogniser_of(self.campaign)
        self._sections = {each.head.key: each for each in proposal.sections}

    def said_of(self, section: Section) -> SceneAnswers:
        return self.proposal.answers.get(section.head.key, SceneAnswers())

    def released_in(self, section: Section) -> tuple[str, ...]:
        said, stored = self.said_of(section).released, self.before.scenes.get(section.head.scene)
        if said is not None:
            return said
        return holding.carried(stored, section.blocks, section.title) if stored else ()

    def style_answer(self, style: Style) -> bool | None:
        stored = self.before.scenes.get(self.proposal.scenario or "")
        return self.proposal.aloud.get(style, roles.answer(stored, style) if stored else None)

    def samples(self, style: Style) -> list[str]:
        return [text for each in self.listed() for text in _samples(tuple(each.blocks), each.title, style)]

    def within_marks(self) -> list[Part]:
        """The paragraphs that are quotations by their quotation marks alone."""
        found = (part for each in self.listed() for part in each.body if not part.left_out)
        return [
            part
            for part in found
            if isinstance(part.block, Paragraph) and not part.block.quoted
            if roles.style_of(part.block) == "quotations"
        ]

    def asked_styles(self) -> list[Style]:
        """Those that the document uses, and that were not settled before this update."""
        stored = self.before.scenes.get(self.proposal.scenario or "")
        open_ = (style for style in roles.STYLES if not stored or roles.answer(stored, style) is None)
        return [style for style in open_ if self.samples(style)]

    def bold_lines(self) -> list[Part]:
        keys = set(self.proposal.bold)
        return [part for part in self.proposal.parts if part.key in keys and not part.left_out]

    def listed(self) -> list[Section]:
        """In an update, only the scenes that differ."""
        if self.proposal.scenario is None:
            return self.proposal.sections
        return [
            each for each in self.proposal.sections if any(part.change for part in (each.head, *each.body))
        ]

    def conflicts(self) -> list[tuple[Part, Part]]:
        """The paragraphs edited both here and in the file, while both are kept: the GM's, then the file's."""
        both = [part for part in self.proposal.parts if part.change == "both"]
        pairs = zip(both[::2], both[1::2], strict=False)
        return [
            (ours, theirs)
            for ours, theirs in pairs
            if ours.depth is None and not (ours.left_out or theirs.left_out)
        ]

    def counted(self) -> list[Section]:
        """Those of `listed` that count as scenes. The others are only headings."""
        return self.listed() if self.proposal.scenario else parts.counted(self.proposal.sections)

    def listed_people(self) -> list[int]:
        """Returns their places. In an update, only those who are new or whose figures differ."""
        return [
            place
            for place, each in enumerate(self.proposal.people)
            if each.parts or each.character
            if not self.proposal.scenario
            or (each.earlier is None and not each.known and each.character)
            or namesakes.differences(each, self.before)
        ]

    def introduced(self) -> Iterator[tuple[str, Answer]]:
        """Yields those whom a paragraph or a table presents without figures, each with the answer that takes them."""
        met = {names.key(each.name) for each in self.proposal.people}
        met |= {
            names.key(name) for each in self.campaign.characters.values() for name in (each.name, each.alias)
        }
        described = {key for each in self.proposal.people for key in each.parts}
        for part in (part for each in self.listed() for part in each.body):
            is_settled = self.proposal.scenario and part.change != "new"
            if part.left_out or is_settled or part.key in described:
                continue
            for name, answer in self._presented_by(part):
                if names.key(name) not in met:
                    met.add(names.key(name))
                    yield name, answer

    def _presented_by(self, part: Part) -> Iterator[tuple[str, Answer]]:
        for name in people.tabled(part):
            if not self._recogniser.mentions(Folded(name)):
                yield name, TakeRow(part.key, name)
        if name := people.introduced(part):
            yield name, GiveRole((part.key,), "character")

    def section_with(self, key: int) -> Section:
        """Returns the scene in which that part stands, or else the first."""
        holding = (
            each
            for each in self.proposal.sections
            if any(part.key == key for part in (each.head, *each.body))
        )
        return next(holding, self.proposal.sections[0])

    def _recogniser_in(self, section: Section) -> Recogniser:
        chain = [section.head.key]
        while chain[-1] in self.placed.holder:
            chain.append(self.placed.holder[chain[-1]])
        stored = (self.before.scenes.get(self._sections[key].head.scene) for key in chain)
        known = (
            (*self.placed.names.get(key, ()), *(scene.names if scene else ()))
            for key, scene in zip(chain, stored, strict=True)
        )
        return self._recogniser.knowing(name for own in known for name in own)

    def rows(self, section: Section) -> Iterator[Row]:
        recogniser, released = self._recogniser_in(section), self.released_in(section)
        aloud = [style for style in roles.STYLES if self.style_answer(style)]
        describing = {key for each in self.proposal.people if not each.in_a_sentence for key in each.parts}
        groups = roles.grouped(section.blocks, section.title, aloud)
        yield Row([section.head], "scene", [], self._beginning_at([section.head]))
        above: Block = Paragraph(())
        body = list(reversed(section.body))
        for group, excerpt in groups:
            own: list[Part] = []
            while len(own) < len(group):
                if (part := body.pop()).left_out:
                    yield Row([part], "left_out", [], [])
                else:
                    own.append(part)
            if excerpt:
                shown: list[Passage] = [passages.for_the_players(excerpt, recogniser, released)]
                yield Row(own, "handout" if excerpt.handout else "aloud", shown, self._beginning_at(own))
            for part in () if excerpt else own:
                block = part.block
                role: Role = (
                    "table"
                    if isinstance(block, Grid)
                    else "handout"
                    if isinstance(block, Illustration)
                    else "text"
                )
                shown = passages.of_block(block, above, recogniser)
                is_theirs = part.key in describing and not _is_loot(shown)
                yield Row([part], "character" if is_theirs else role, shown, self._beginning_at([part]))
                above = block
        yield from (Row([part], "left_out", [], []) for part in reversed(body))

    def _beginning_at(self, own: list[Part]) -> list[int]:
        keys = {part.key for part in own}
        return [
            place for place, each in enumerate(self.proposal.people) if each.parts and each.parts[0] in keys
        ]

    def cast(self, section: Section) -> list[Listed]:
        """Those to ask about: in a scene that has its encounter, only the newcomers."""
        stored = self.before.scenes.get(section.head.scene)
        if stored and stored.encounter:
            return recounting.newcomers(self.before, stored, self._named_in(section))
        is_settled = stored and (stored.has_fight is False or stored.played)
        return [] if is_settled or self.placed.looked_up[section.head.key] else self._named_in(section)

    def has_encounter(self, section: Section) -> bool:
        stored = self.before.scenes.get(section.head.scene)
        return bool(stored and stored.encounter)

    def _named_in(self, section: Section) -> list[Listed]:
        key, recogniser = section.head.key, self._recogniser_in(section)
        read = (
            each
            for each in passages.read(section.blocks, recogniser, section.title)
            if not isinstance(each, RandomTable)
        )
        under = [
            each
            for each, holder in self.placed.holder.items()
            if holder == key and self.placed.looked_up[each]
        ]
        described = [
            one for each in (key, *under * bool(section.depth)) for one in self.placed.described.get(each, ())
        ]
        texts = (text for each in read for text in passages.linked_texts(each))
        return cast.listed(section.title if section.depth else "", texts, described, recogniser)

    def fight_in(self, section: Section) -> tuple[Member, ...] | None:
        said = self.said_of(section).fight
        return said and cast.foes(said, self.campaign)
