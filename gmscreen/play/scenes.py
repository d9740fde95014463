"""Adding, ordering, writing and playing scenes. A scene holds the deeper ones that follow it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal

from msgspec.structs import replace

from gmscreen import cells, limits
from gmscreen.campaign import evenings
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.model import Character, KnownAs, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.language import articles, plurals
from gmscreen.language.folding import fold
from gmscreen.play import belongings, effects, showcase, turns
from gmscreen.text import within_length

_SMALLEST_GAP = 1e-6
SCORES = re.compile(r"(?:\b[0-9]{1,2}\b[^0-9.]{1,25}){3}[0-9]")

_NUMBERING = re.compile(
    r"(?i)^(?:(?:sc[eè]ne|acte?|chap(?:itre|ter)|part(?:ie)?|[ée]pisode)\s+\w{1,6}|[0-9]+(?:\.[0-9]+)*)\s?[:.)–—-]\s+"
)
PEOPLE = (
    r"personnages?(?: non[- ]joueurs?)?|pnjs?|npcs?|characters?|cast|bestiaire|bestiary|creatures?|monstres?|monsters?"
    r"|adversaires?|ennemis?|enem(?:y|ies)|foes?|antagonistes?|opponents?|dramatis personae|protagonistes?|annexes?"
)
_APPENDIX = re.compile(
    rf"{articles.THE_PLURAL}?(?:{PEOPLE}|appendix|appendices)(?: (?:et|and|&) (?:{PEOPLE}))?(?: \w{{1,3}})?(?: ?:.*)?"
    rf"|{articles.THE_PLURAL}?(?:handouts?|aides? de jeu)\b.*"
)


def in_order(campaign: Campaign) -> list[Scene]:
    return list(campaign.scene_order)


def branch(campaign: Campaign, scene_id: str) -> list[Scene]:
    """The scene and all that it holds."""
    order = in_order(campaign)
    first = order.index(campaign.scenes[scene_id])
    ends = (n for n in range(first + 1, len(order)) if order[n].depth <= order[first].depth)
    return order[first : next(ends, len(order))]


def with_holders(campaign: Campaign, scene_id: str) -> list[Scene]:
    """The scene, the one that holds it, and so on up to its scenario."""
    order, chain = in_order(campaign), [campaign.scenes[scene_id]]
    for scene in reversed(order[: order.index(chain[0])]):
        if scene.depth < chain[-1].depth:
            chain.append(scene)
    return chain


def scenario_of(campaign: Campaign, scene_id: str) -> Scene:
    return with_holders(campaign, scene_id)[-1]


def following(campaign: Campaign, scene_id: str) -> Scene | None:
    order = in_order(campaign)
    return next(iter(order[order.index(campaign.scenes[scene_id]) + 1 :]), None)


def check_count(count: int) -> None:
    if count > limits.SCENES:
        raise Refusal(_("A campaign holds at most {most} scenes.").format(most=limits.SCENES))


def check_length(title: str, length: int) -> None:
    if length > limits.SCENE_LENGTH:
        message = _("The scene “{name}” has {length} characters; the limit is {most}. Cut it with headings.")
        raise Refusal(message.format(name=title, length=length, most=limits.SCENE_LENGTH), "text")


def insert(draft: Draft, arrivals: Sequence[Scene], before: str | None = None) -> None:
    """Gives them positions in front of that scene, or at the end. The others keep theirs while there is room."""
    moved = {scene.id for scene in arrivals}
    others = [scene for scene in in_order(draft.campaign) if scene.id not in moved]
    check_count(len(others) + len(arrivals))
    index = next((n for n, scene in enumerate(others) if scene.id == before), len(others))
    low = others[index - 1].position if index else (others[0].position if others else 0) - len(arrivals) - 1
    gap = (others[index].position - low) / (len(arrivals) + 1) if index < len(others) else 1
    if gap < _SMALLEST_GAP:
        arrivals, low, gap = [*others[:index], *arrivals, *others[index:]], 0, 1
    draft.put(*(replace(scene, position=float(low + gap * n)) for n, scene in enumerate(arrivals, 1)))


def add(draft: Draft, title: str, after: str | None = None) -> str:
    """A scene after that one, or the last of that scenario. With neither, a new scenario."""
    scene = Scene(new_id(), _clean_title(title))
    if after is None:
        insert(draft, [scene])
    else:
        held = branch(draft.campaign, after)
        next_one = following(draft.campaign, held[-1].id)
        insert(draft, [replace(scene, depth=max(1, held[0].depth))], next_one.id if next_one else None)
    draft.tell("scene_added", name=scene.title)
    return scene.id


def move(draft: Draft, scene_id: str, depth: int, before: str | None) -> None:
    """With all that it holds."""
    held = branch(draft.campaign, scene_id)
    old = [(scene.id, scene.depth) for scene in in_order(draft.campaign)]
    moved = [(scene.id, min(scene.depth + depth - held[0].depth, limits.SCENE_DEPTH)) for scene in held]
    if before in dict(moved):
        next_one = following(draft.campaign, held[-1].id)
        before = next_one.id if next_one else None
    others = [place for place in old if place[0] not in dict(moved)]
    index = next((n for n, place in enumerate(others) if place[0] == before), len(others))
    if not 0 <= depth <= (others[index - 1][1] + 1 if index else 0):
        raise Refusal(_("The scene cannot go there."))
    if [*others[:index], *moved, *others[index:]] != old:
        insert(draft, [replace(draft.campaign.scenes[each], depth=level) for each, level in moved], before)
        draft.tell("scene_moved", name=held[0].title)


def shift(draft: Draft, scene_id: str, down: bool) -> None:
    """Past the neighbour of the same depth, if there is one."""
    campaign, scene = draft.campaign, draft.campaign.scenes[scene_id]
    if down:
        neighbour = following(campaign, branch(campaign, scene_id)[-1].id)
        if neighbour and neighbour.depth == scene.depth:
            past = following(campaign, branch(campaign, neighbour.id)[-1].id)
            move(draft, scene_id, scene.depth, past.id if past else None)
    else:
        order = in_order(campaign)
        above = (other for other in reversed(order[: order.index(scene)]) if other.depth <= scene.depth)
        if (neighbour := next(above, None)) and neighbour.depth == scene.depth:
            move(draft, scene_id, scene.depth, neighbour.id)


def rename(draft: Draft, scene_id: str, title: str) -> None:
    scene, title = draft.campaign.scenes[scene_id], _clean_title(title)
    if title != scene.title:
        draft.put(replace(scene, title=title))
        rename_encounter(draft, scene)
        draft.tell("scene_edited", name=title)


def encounter_name(scene: Scene) -> str:
    return cells.brief(scene.title, limits.NAME_LENGTH)


def rename_encounter(draft: Draft, old: Scene) -> None:
    """An encounter that was named after its scene follows the scene's title."""
    encounter = draft.campaign.encounters.get(old.encounter or "")
    if encounter and encounter.name == encounter_name(old):
        draft.put(replace(encounter, name=encounter_name(draft.campaign.scenes[old.id])))


def write(draft: Draft, scene_id: str, text: str) -> None:
    scene = draft.campaign.scenes[scene_id]
    check_length(scene.title, len(text))
    if text != scene.text:
        draft.put(replace(scene, text=text))
        draft.tell("scene_edited", name=scene.title)
        draft.mark_as_typing()


def say_aloud(draft: Draft, scene_id: str, style: Literal["quotations", "italics"], aloud: bool) -> None:
    """Stores what a style means in the scenario that holds this scene."""
    scenario = scenario_of(draft.campaign, scene_id)
    draft.put(replace(scenario, **{f"{style}_aloud": aloud}))
    draft.tell("scene_edited", name=scenario.title)


def delete(draft: Draft, scene_id: str) -> None:
    """With all that it holds."""
    held = branch(draft.campaign, scene_id)
    draft.remove(*held)
    draft.tell("scene_deleted", name=held[0].title, n=len(held))


@registered
def play(draft: Draft, scene_id: str) -> None:
    if draft.campaign.overview.scene != scene_id:
        left = draft.campaign.scenes.get(draft.campaign.overview.scene or "")
        if left and left.fought and not (draft.campaign.fight or draft.campaign.paused_fights):
            draft.put(replace(left, played=True))  # untold, or a new evening would open on it
        turns.close_losses(draft)
        if left:
            effects.moved_on(draft)
        showcase.put_words_away(draft)
        belongings.set_spoils_aside(draft)
        scene = draft.campaign.scenes[scene_id]
        draft.put(replace(draft.campaign.overview, scene=scene_id), replace(scene, visited=True))
        draft.tell("scene_opened", name=scene.title, scene=scene_id)


def note_fright(draft: Draft, modifier: int) -> None:
    scene = draft.campaign.scenes.get(draft.campaign.overview.scene or "")
    if scene and modifier not in scene.frights:
        draft.put(replace(scene, frights=(*scene.frights, modifier)))


def is_begun_by_use(campaign: Campaign, scene: Scene) -> bool:
    """Whether playing something in it makes it the one being played: not if it is gone back to, or looked up."""
    return not (scene.played or is_looked_up(campaign, scene))


def to_go_on_from(campaign: Campaign, scene: Scene) -> str:
    """That scene; the one being played, if it is only being looked up; else the first after it that can be played."""
    if is_looked_up(campaign, scene) and campaign.overview.scene:
        return campaign.overview.scene
    return (first_to_play(campaign, scene) or scene).id


def is_visited(scene: Scene) -> bool:
    """A secret note does not count, since it may be preparation."""
    return scene.visited or scene.played or bool(scene.told or scene.ticked or scene.taken)


def is_finished(campaign: Campaign, scenario_id: str) -> bool:
    """Its last scene has been played, and none of it is being played. The players may have skipped some."""
    held = branch(campaign, scenario_id)
    return _last_to_play(campaign, held).played and all(scene.id != campaign.overview.scene for scene in held)


def has_more_to_play(campaign: Campaign) -> bool:
    """Whether a scene is being played that is not the last of its scenario."""
    if not (playing := campaign.overview.scene):
        return False
    return _last_to_play(campaign, branch(campaign, scenario_of(campaign, playing).id)).id != playing


def _last_to_play(campaign: Campaign, held: Sequence[Scene]) -> Scene:
    return next((scene for scene in reversed(held) if not is_looked_up(campaign, scene)), held[0])


@registered
def add_note(draft: Draft, scene_id: str, text: str, secret: bool) -> None:
    """A line of the log, which also stays under the scene."""
    evenings.remark(draft, text, secret)
    scene, note = draft.campaign.scenes[scene_id], " ".join(text.split())
    draft.put(replace(scene, notes=(*scene.notes, note), told=scene.told if secret else (*scene.told, note)))


@registered
def remove_note(draft: Draft, scene_id: str, text: str) -> None:
    """The log keeps its line."""
    scene = draft.campaign.scenes[scene_id]
    if text in scene.notes:
        notes = list(scene.notes)
        notes.remove(text)
        draft.put(replace(scene, notes=tuple(notes)))
        draft.tell("note_removed", name=scene.title)


@registered
def tick(draft: Draft, scene_id: str, words: str, done: bool) -> None:
    scene = draft.campaign.scenes[scene_id]
    if done != (words in scene.ticked):
        draft.put(replace(scene, ticked=_with(scene.ticked, words, done)))
        draft.tell("ticked" if done else "unticked", text=words)


@registered
def mark_taken(draft: Draft, scene_id: str, things: str, done: bool) -> None:
    scene = draft.campaign.scenes[scene_id]
    if done != (things in scene.taken):
        draft.put(replace(scene, taken=_with(scene.taken, things, done)))
        draft.tell("loot_taken" if done else "loot_untaken", text=things)


def begin_lot(draft: Draft, scene_id: str, things: str) -> None:
    """Marks it so that it pays out once. The log says what was really taken."""
    scene = draft.campaign.scenes[scene_id]
    if things not in scene.taken:
        draft.put(replace(scene, taken=(*scene.taken, things)))


def _with(marked: tuple[str, ...], words: str, wanted: bool) -> tuple[str, ...]:
    return (*marked, words) if wanted else tuple(each for each in marked if each != words)


@registered
def mark_played(draft: Draft, scene_id: str, played: bool) -> None:
    scene = draft.campaign.scenes[scene_id]
    if played != scene.played:
        draft.put(replace(scene, played=played, visited=played))
        draft.tell("scene_played" if played else "scene_unplayed", name=scene.title, scene=scene_id)
        if played and draft.campaign.overview.scene == scene_id:
            draft.put(replace(draft.campaign.overview, scene=None))


def dismiss_fight(draft: Draft, scene_id: str) -> None:
    """An encounter that was made from the scene is kept, apart from it."""
    scene = draft.campaign.scenes[scene_id]
    draft.put(replace(scene, has_fight=False, encounter=None))
    draft.tell("scene_without_fight", name=scene.title)


def mark_looked_up(draft: Draft, scene_id: str, looked_up: bool) -> None:
    scene = draft.campaign.scenes[scene_id]
    draft.put(replace(scene, looked_up=looked_up))
    draft.tell("scene_edited", name=scene.title)


def keep_name(draft: Draft, character: Character) -> None:
    """Before a rename: the scenarios that may use the old name go on knowing whom it means."""
    stems = [plurals.stem(word)[:-1] for word in re.findall(r"\w{3,}", fold(character.name))]
    for scenario in [each for each in draft.campaign.scenes.values() if not each.depth]:
        held = branch(draft.campaign, scenario.id)
        is_known = any(name.character == character.id for scene in held for name in scene.names)
        texts = (fold.__wrapped__(scene.text) for scene in held)
        if (
            not is_known
            and character.kind != "extra"
            and any(stem in text for text in texts for stem in stems)
        ):
            draft.put(replace(scenario, names=(*scenario.names, KnownAs(character.name, character.id))))


def close(draft: Draft) -> None:
    """For the end of a scenario: the scene being played, if any, has been."""
    if playing := draft.campaign.overview.scene:
        mark_played(draft, playing, True)


@registered
def go_on(draft: Draft, scene_id: str) -> None:
    """That scene has been played, and the next that has not been begins."""
    mark_played(draft, scene_id, True)
    effects.moved_on(draft)
    after = following(draft.campaign, scene_id)
    while (next_one := after and first_to_play(draft.campaign, after)) and next_one.played:
        after = following(draft.campaign, next_one.id)
    if next_one:
        play(draft, next_one.id)


def first_to_play(campaign: Campaign, start: Scene) -> Scene | None:
    """That scene or a later one. There is nothing to play in a mere title over other scenes."""
    order = in_order(campaign)
    later = order[order.index(start) :]
    for scene, below in zip_longest(later, later[1:]):
        is_a_title = below and below.depth > scene.depth and not scene.text
        if not (is_a_title or is_looked_up(campaign, scene)):
            return scene
    return None


def is_an_appendix(title: str) -> bool:
    """Whether it heads the characters or the handouts. “The monster” may well be a scene."""
    words = fold(title)
    return _APPENDIX.fullmatch(words) is not None and not re.fullmatch(r"the \w+[^s]", words)


@lru_cache(maxsize=8192)  # each scene's title is compared with the whole roster
def _bare(name: str) -> str:
    """The template "Guard" may have come from the heading "The guards"."""
    words = re.sub(f"^{articles.THE_PLURAL}", "", fold(name).strip())
    return re.sub(r"\w+", lambda word: plurals.stem(word[0]), words)


def is_looked_up(campaign: Campaign, scene: Scene) -> bool:
    """As it has been settled. Failing that, an appendix is not played, and nor is a character's heading."""
    if scene.looked_up is not None:
        return scene.looked_up
    return is_an_appendix(scene.title) or (
        SCORES.search(scene.text) is not None
        and any(is_named_after(scene.title, each.name) for each in campaign.of_kind("npc", "template"))
    )


def is_named_after(title: str, name: str) -> bool:
    return _bare(re.split("[,(:—–×]", title)[0]) == _bare(re.split("[,(]", name)[0])


def _clean_title(text: str) -> str:
    title = " ".join(text.split())
    if not title:
        raise Refusal(_("Type a name."), "title")
    return within_length(title, limits.TITLE_LENGTH, "title")


def unnumbered(title: str) -> str:
    """“The well”, for “Scene 3: The well”."""
    return _NUMBERING.sub("", title) or title
