"""Making a proposal real, as a new scenario or over the one that it updates. It is one action."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.model import KnownAs, ReadCharacter, Scene, Source
from gmscreen.campaign.state import Campaign
from gmscreen.documents import markdown_reader, markdown_writer
from gmscreen.documents.blocks import Illustration, texts_of
from gmscreen.games import recogniser_of
from gmscreen.language.folding import Folded
from gmscreen.notation.links import Mention
from gmscreen.play import scenes
from gmscreen.scenario import cast, parts, picture_titles, placing, recounting, roles, scene_handouts
from gmscreen.scenario.new_handouts import NewHandouts
from gmscreen.scenario.notes import addresses
from gmscreen.scenario.parts import Section
from gmscreen.scenario.placing import Placed
from gmscreen.scenario.proposals import Proposal, SceneAnswers


def trial_id(place: int) -> str:
    """What a character of the proposal goes by until it is applied."""
    return f"proposed-{place}"


def apply(draft: Draft, proposal: Proposal) -> str:
    """Returns the id of the scenario."""
    before, sections = draft.campaign, proposal.sections
    placed = placing.place(proposal, before, lambda place: new_id(trial_id(place)))
    draft.put(*placed.characters)
    old = scenes.branch(before, proposal.scenario) if proposal.scenario else []
    source = before.source_of(proposal.scenario or "")
    earlier = source.characters if source else ()
    from_the_file = {*placed.ids.values(), *(each.character for each in earlier)}
    arrivals = [_scene(draft, proposal, each, placed, from_the_file) for each in sections]
    for style, aloud in proposal.aloud.items():
        arrivals[0] = replace(arrivals[0], **{f"{style}_aloud": aloud})
    arrivals = _with_texts(draft, proposal, arrivals)
    staying, following = {each.id for each in arrivals}, scenes.following(before, old[-1].id) if old else None
    draft.remove(*(each for each in old if each.id not in staying))
    if [each.id for each in arrivals] == [each.id for each in old]:
        draft.put(*arrivals)
    else:
        scenes.insert(draft, arrivals, following.id if following else None)
    for scene in old:
        if scene.id in staying and scene != draft.campaign.scenes[scene.id]:
            scene_handouts.follow(draft, scene)
            scenes.rename_encounter(draft, scene)
    _keep_names(draft, arrivals[0].id, sections)
    _keep_source(draft, proposal, arrivals[0].id, placed)
    if proposal.scenario:
        draft.tell("scenario_updated", name=arrivals[0].title)
    else:
        draft.tell("scenario_imported", name=arrivals[0].title, n=parts.scene_count(sections))
    if added := sum(each.id not in before.characters for each in placed.characters):
        draft.tell("imported", n=added)
    _settle_fights(draft, before, proposal, arrivals, placed)
    return arrivals[0].id


def _scene(
    draft: Draft, proposal: Proposal, section: Section, placed: Placed, from_the_file: Container[str | None]
) -> Scene:
    key = section.head.key
    scene = draft.campaign.scenes.get(section.head.scene) or Scene(new_id(), "")
    released = proposal.answers.get(key, SceneAnswers()).released
    return replace(
        scene,
        title=section.title,
        depth=section.depth,
        looked_up=placed.looked_up[key],
        released=scene.released if released is None else released,
        names=_first_of_each(*placed.names.get(key, ()), *scene.names),
        described=(
            *placed.described.get(key, ()),
            *(one for one in scene.described if one.character not in from_the_file),
        ),
    )


def _first_of_each(*known: KnownAs) -> tuple[KnownAs, ...]:
    return tuple({each.name: each for each in reversed(known)}.values())[::-1]


def _with_texts(draft: Draft, proposal: Proposal, arrivals: list[Scene]) -> list[Scene]:
    """Each scene still has its old text. A handout that it had then is not made again, even if the GM deleted it."""
    sections, made = proposal.sections, NewHandouts(draft, proposal.read.pictures)
    titles = picture_titles.find(parts.as_blocks(part for part in proposal.parts if not part.left_out))
    for section, scene in zip(sections, arrivals, strict=True):
        old = draft.campaign.scenes.get(scene.id)
        had = [each.handout for each in scene_handouts.labelled_in(old)] if old else []
        excerpts = (
            each
            for each in roles.assign(section.blocks, section.title, ())
            if isinstance(each, roles.Excerpt)
        )
        labelled = [each for each in excerpts if each.handout]
        for excerpt in labelled if len(labelled) != len(had) else ():
            if excerpt.handout not in had:
                made.text(scene.id, excerpt, scene.released)
        for address in (block.address for block in section.blocks if isinstance(block, Illustration)):
            if address in titles and address in proposal.read.pictures:
                made.picture(address, titles[address])
    written = []
    pairs = zip(sections, arrivals, strict=True)
    notes = {part.note: scene.id for each, scene in pairs for part in (each.head, *each.body) if part.note}
    for section, scene in zip(sections, arrivals, strict=True):
        blocks = [made.linked(addresses.to_scenes(block, notes), section.title) for block in section.blocks]
        is_same = bool(scene.text) and tuple(blocks) == markdown_reader.read(scene.text)
        written.append(scene if is_same else replace(scene, text=markdown_writer.write(blocks)))
        scenes.check_length(section.title, len(written[-1].text))
    made.put()
    return written


def _keep_names(draft: Draft, scenario_id: str, sections: Iterable[Section]) -> None:
    """Those of the roster whom it names today are the ones that it means, whoever joins later."""
    scenario = draft.campaign.scenes[scenario_id]
    recogniser = recogniser_of(draft.campaign).knowing(scenario.names)
    texts = (text for section in sections for text in texts_of(section.blocks))
    targets = (link.target for text in texts for link in recogniser.mentions(Folded(text)))
    named = dict.fromkeys(each.character for each in targets if isinstance(each, Mention))
    known = {each.character for scene in scenes.branch(draft.campaign, scenario_id) for each in scene.names}
    others = (KnownAs(draft.character(who).name, who) for who in named if who not in known)
    draft.put(replace(scenario, names=_first_of_each(*scenario.names, *others)))


def _keep_source(draft: Draft, proposal: Proposal, scenario_id: str, placed: Placed) -> None:
    read, old = proposal.read, draft.campaign.source_of(scenario_id)
    characters = tuple(
        ReadCharacter(each.name, placed.ids.get(place), proposal.people[place].as_read or each.as_read)
        for place, each in enumerate(read.people)
        if each.character
    )
    source = Source(
        old.id if old else new_id("source"), scenario_id, parts.to_markdown(read.parts), characters
    )
    source = replace(source, pages=read.pages, page_index=read.page_index)
    draft.put(replace(source, path=read.path, digest=read.digest, encoding=read.encoding))


def _settle_fights(
    draft: Draft, before: Campaign, proposal: Proposal, arrivals: list[Scene], placed: Placed
) -> None:
    real = {trial_id(place): who for place, who in placed.ids.items()}
    for section, scene in zip(proposal.sections, arrivals, strict=True):
        said = proposal.answers.get(section.head.key, SceneAnswers()).fight
        members = (replace(each, character=real.get(each.character, each.character)) for each in said or ())
        fighting = cast.foes(members, draft.campaign)
        if scene.encounter:
            recounting.follow(draft, before, before.scenes[scene.id], None if said is None else fighting)
        elif fighting:
            cast.agree(draft, scene.id, fighting)
        elif said == ():
            scenes.dismiss_fight(draft, scene.id)
