"""Merging and splitting scenes, and adding to the roster those whom a scene describes."""

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.model import KnownAs, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.documents import markdown_reader, markdown_writer, text_reader
from gmscreen.documents.blocks import Paragraph, Run, texts_of
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.notation import names
from gmscreen.play import handouts, scenes
from gmscreen.scenario import namesakes, parts, people
from gmscreen.scenario.people import Person


def merge_up(draft: Draft, scene_id: str) -> str:
    """Its title becomes a line in bold, and what it holds moves up a level. Returns the id of the scene above."""
    order, scene = scenes.in_order(draft.campaign), draft.campaign.scenes[scene_id]
    if not scene.depth:
        raise Refusal(_("There is no scene above this one in its scenario."))
    above, held = order[order.index(scene) - 1], scenes.branch(draft.campaign, scene_id)[1:]
    title = markdown_writer.write([Paragraph((Run(scene.title, bold=True),))])
    text = "\n\n".join(filter(None, (above.text, title, scene.text)))
    scenes.check_length(above.title, len(text))
    draft.put(
        replace(
            above,
            text=text,
            played=above.played or scene.played,
            fought=above.fought or scene.fought,
            encounter=above.encounter or scene.encounter,
            released=(*above.released, *scene.released),
            names=(*above.names, *scene.names),
            described=(*above.described, *scene.described),
            visited=above.visited or scene.visited,
            notes=(*above.notes, *scene.notes),
            told=(*above.told, *scene.told),
            ticked=(*above.ticked, *scene.ticked),
            taken=(*above.taken, *scene.taken),
            cues=tuple(sorted({*above.cues, *scene.cues})),
        ),
        *(replace(each, depth=each.depth - 1) for each in held if above.depth < scene.depth),
        *(
            replace(each, scene=above.id)
            for each in draft.campaign.handouts.values()
            if each.scene == scene_id
        ),
    )
    if draft.campaign.overview.scene == scene_id:
        draft.put(replace(draft.campaign.overview, scene=above.id))
    draft.remove(scene)
    draft.tell("scene_edited", name=above.title)
    return above.id


def split(draft: Draft, scene_id: str, words: str) -> str:
    """A new scene begins at the paragraph that holds those words, which is its title if it is short. Returns its id."""
    scene = draft.campaign.scenes[scene_id]
    blocks = markdown_reader.read(scene.text)
    sought = words.partition("[")[0].strip().lstrip("•0123456789. ")[:60]
    place = next(
        (n for n, block in enumerate(blocks) if any(sought in text for text in texts_of([block]))), None
    )
    if place is None or not sought:
        raise Refusal(_("Choose the paragraph at which the new scene begins."))
    line = next(texts_of(blocks[place:]))
    is_a_title = text_reader.could_be_heading(line)
    text, kept = markdown_writer.write(blocks[place + is_a_title :]), markdown_writer.write(blocks[:place])
    moved = tuple(each for each in scene.described if each.name in text and each.name not in kept)
    new = Scene(new_id(), line if is_a_title else handouts.title_for("", line), text, max(1, scene.depth))
    following = scenes.following(draft.campaign, scene_id)
    rest = "\n".join(texts_of(blocks[place:]))
    cues = tuple(cue for cue in scene.cues if cue.words in " ".join(rest.split()))
    draft.put(
        replace(
            scene,
            text=kept,
            described=tuple(each for each in scene.described if each not in moved),
            cues=tuple(cue for cue in scene.cues if cue not in cues),
        )
    )
    new = replace(new, released=scene.released, names=scene.names * bool(scene.depth), described=moved)
    new = replace(new, ticked=scene.ticked, taken=scene.taken, cues=cues)
    scenes.insert(draft, [new], following.id if following else None)
    library = (each for each in draft.campaign.handouts.values() if each.scene == scene_id)
    draft.put(*(replace(each, scene=new.id) for each in library if (each.label or each.words) in rest))
    draft.tell("scene_added", name=new.title)
    return new.id


def newcomers(scene: Scene, campaign: Campaign) -> list[Person]:
    """Returns those whom the scene describes under a name that nobody has."""
    if not scenes.SCORES.search(scene.text):  # most scenes, which then open sooner
        return []
    known = {
        names.key(each.name) for holder in scenes.with_holders(campaign, scene.id) for each in holder.names
    }
    found = namesakes.tied(people.find(parts.of_scenes([scene]), None, campaign), (), campaign)
    return [each for each in found if each.character and not each.known and names.key(each.name) not in known]


def add_newcomers(draft: Draft, scene_id: str) -> None:
    scene = draft.campaign.scenes[scene_id]
    found = [
        (each, replace(each.character, id=new_id()))
        for each in newcomers(scene, draft.campaign)
        if each.character
    ]
    described = (KnownAs(person.name, character.id, person.count) for person, character in found)
    draft.put(
        *(character for _person, character in found), replace(scene, described=(*scene.described, *described))
    )
    draft.tell("imported", n=len(found))
