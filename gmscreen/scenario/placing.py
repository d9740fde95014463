"""Where each character of a proposal belongs: their name in the roster, and the scenes that know and describe them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile

from msgspec.structs import replace

from gmscreen.campaign.model import Character, KnownAs
from gmscreen.campaign.state import Campaign
from gmscreen.documents.blocks import Grid, Illustration
from gmscreen.language.folding import fold
from gmscreen.notation import handout_labels, names
from gmscreen.play import roster, scenes
from gmscreen.scenario import namesakes, roles
from gmscreen.scenario.parts import Section
from gmscreen.scenario.people import Person
from gmscreen.scenario.proposals import Proposal, SceneAnswers

_A_LINE = 100  # characters
_A_CAST = 3  # stat blocks; fewer are those of a fight


@dataclass
class Placed:
    characters: list[Character] = field(default_factory=list)  # to put in the campaign
    ids: dict[int, str] = field(default_factory=dict)  # by place in `Proposal.people`
    # These are by the key of a scene's heading.
    names: dict[int, list[KnownAs]] = field(default_factory=dict)
    described: dict[int, list[KnownAs]] = field(default_factory=dict)
    looked_up: dict[int, bool] = field(default_factory=dict)
    holder: dict[int, int] = field(default_factory=dict)


def place(proposal: Proposal, campaign: Campaign, id_for: Callable[[int], str]) -> Placed:
    """`id_for` gives a new character their id, from their place among the proposal's people."""
    sections, placed = proposal.sections, Placed()
    section_of = {part.key: each for each in sections for part in (each.head, *each.body)}
    by_key, root = {each.head.key: each for each in sections}, sections[0].head.key
    _settle_scenes(proposal, campaign, section_of, placed)
    taken = {fold(each.name) for each in campaign.characters.values()}
    true_names = taken | {fold(each.name) for each in proposal.people}
    met: set[tuple[str, ...]] = set()
    for index, person in enumerate(proposal.people):
        if not (person.is_wanted and person.character):
            continue
        homes = list(dict.fromkeys(section_of[key].head.key for key in person.parts if key in section_of))
        home = homes[0] if homes else root
        host = placed.holder.get(home, root) if placed.looked_up[home] else home
        is_second = names.key(person.name) in met
        met.add(names.key(person.name))
        where = scenes.unnumbered(by_key[host if is_second else root].title)
        character = _character(person, campaign, id_for(index), where, taken)
        placed.characters += [character] * (character != campaign.characters.get(character.id))
        placed.ids[index] = character.id
        # A count in a scene is that scene's own. One in an appendix holds wherever they are named.
        is_in_a_scene = person.in_a_sentence or (host != root and not placed.looked_up[host])
        known = KnownAs(person.name, character.id, None if is_in_a_scene else person.count)
        alias = person.character.alias  # it may be the name of the one whom they pass for
        disguise = [KnownAs(alias, character.id)] if alias and fold(alias) not in true_names else []
        placed.names.setdefault(host if is_second else root, []).extend((known, *disguise))
        for key in homes:
            placed.described.setdefault(key, []).append(replace(known, count=person.count))
    return placed


def _character(person: Person, campaign: Campaign, fresh_id: str, where: str, taken: set[str]) -> Character:
    assert person.character
    if person.known and (person.choice != "keep" or not namesakes.differences(person, campaign)):
        return namesakes.updated(person, campaign, person.choice)
    character = person.character
    sheet = campaign.game.as_kind(character.sheet, character.kind, campaign.rules)
    character = replace(character, has_figures=not roster.is_blank(character, campaign))
    return replace(
        character, id=fresh_id, name=namesakes.first_free(character.name, where, taken), sheet=sheet
    )


def _settle_scenes(
    proposal: Proposal, campaign: Campaign, section_of: dict[int, Section], placed: Placed
) -> None:
    """A scene is only looked up if it is about characters alone, a handout, an appendix, or a mere title over others."""
    sections, above = proposal.sections, list[int]()
    naming = {
        section.head.key
        for person in proposal.people
        for section in (section_of[key] for key in person.parts if key in section_of)
        if person.character and _is_only_about(section, person)
    }
    figures = Counter(key for each in proposal.people if not each.in_a_sentence for key in each.parts)
    background = _background(sections, proposal.people)
    for index, section in enumerate(sections):
        key = section.head.key
        if _is_all_figures(section, figures) and scenes.unnumbered(section.title) == section.title:
            naming.add(key)
        del above[section.depth :]
        if above:
            placed.holder[key] = above[-1]
        above.append(key)
        groups_others = not section.blocks and any(
            each.depth > section.depth for each in sections[index + 1 : index + 2]
        )
        in_appendix = any(scenes.is_an_appendix(section_of[each].title) for each in above[1:])
        seems = bool(section.depth) and (
            key in naming or groups_others or in_appendix or handout_labels.is_label(section.title)
        )
        seems = seems or bool(section.head.note) or key in background
        stored = campaign.scenes[section.head.scene].looked_up if section.head.scene else None
        said = proposal.answers.get(key, SceneAnswers()).looked_up
        placed.looked_up[key] = next(each for each in (said, stored, seems) if each is not None)


def _background(sections: Sequence[Section], described: Sequence[Person]) -> set[int]:
    """Where scenes are numbered: what precedes the first or follows an appendix, and lone tables, unless played."""
    numbered = [
        n for n, each in enumerate(sections) if each.depth and scenes.unnumbered(each.title) != each.title
    ]
    if len(numbered) < 2:
        return set()
    figures = Counter(each.parts[0] for each in described if each.parts)

    def is_story(section: Section) -> bool:
        is_a_cast = sum(figures[part.key] for part in section.body) >= _A_CAST
        return not (scenes.is_an_appendix(section.title) or is_a_cast)

    back_matter = dropwhile(is_story, sections[numbered[-1] + 1 :])
    tables = (each for each in sections if each.depth and _is_a_table(each))
    return {
        each.head.key
        for each in (*sections[: numbered[0]], *tables, *back_matter)
        if scenes.unnumbered(each.title) == each.title
        and (each.depth or each.blocks)
        and not 0 < sum(figures[part.key] for part in each.body) < _A_CAST
        and not any(
            isinstance(one, roles.Excerpt) for one in roles.assign(each.blocks, each.title, roles.STYLES)
        )
    }


def _is_a_table(section: Section) -> bool:
    return {type(block) for block in section.blocks} - {Illustration} == {Grid}


def _is_all_figures(section: Section, figures: Counter[int]) -> bool:
    """`figures` counts those whom each part describes. Each table of several may have a line of explanation."""
    described = [figures[part.key] for part in section.body]
    prose = sum(len(part.text) for part in section.body if part.key not in figures)
    return any(described) and prose <= _A_LINE * sum(each > 2 for each in described)


def _is_only_about(section: Section, person: Person) -> bool:
    """“5. The Thing”, over a fight and its figures, is a scene to play."""
    is_theirs = section.head.key in person.parts or (
        section.depth > 1 and scenes.is_named_after(section.title, person.name)
    )
    return is_theirs and scenes.unnumbered(section.title) == section.title
