"""What the GM marks on a scene's text in play: items ticked, loot taken and cues. The text itself is left alone."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Belonging, Cue, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.documents.blocks import Paragraph, cut_runs, text_of
from gmscreen.games import recogniser_of
from gmscreen.notation import rounds
from gmscreen.notation.links import Link, Loot, Mention
from gmscreen.notation.recognition import LinkedText
from gmscreen.play import belongings, scenes
from gmscreen.play.arms import SPOILS
from gmscreen.scenario import matching, passages
from gmscreen.scenario.passages import Passage, Prose

_MAY_HOLD_A_LIST = re.compile(r"^[> ]*(?:[-*+]|[0-9]+[.)]) ", re.MULTILINE)
_LINES_OF_SCORES = 4  # enough to tell a stat block, at one score a line
_STILL_THE_SAME = 0.6  # the share of its letters that an edited line keeps


def items(read: Iterable[Passage]) -> Iterator[tuple[str, LinkedText]]:
    """Yields the items of the lists, each with the words that it goes by. Those that read alike are numbered."""
    met = Counter[str]()
    for passage in read:
        for each in _listed(passage.paragraphs) if isinstance(passage, Prose) else ():
            words = " ".join(each.paragraph.text.split())
            met[words] += 1
            yield words if met[words] == 1 else f"{words} ({met[words]})", each


def _listed(paragraphs: Iterable[LinkedText]) -> Iterator[LinkedText]:
    """Without stat blocks, each of which may be one item, or a whole list under a name or under scores."""
    above: list[LinkedText] = []
    for is_a_list, together in groupby(paragraphs, lambda each: bool(each.paragraph.indent)):
        lines = list(together)
        if is_a_list and not (above and _goes_with(above[-1], lines)):
            yield from (each for each in lines if not _is_a_stat_block(each, [each]))
        above = lines


def _goes_with(above: LinkedText, lines: Sequence[LinkedText]) -> bool:
    has_labels = all(re.search(r":|[0-9][dD][0-9]", each.paragraph.text) for each in lines)
    is_under_scores = has_labels and scenes.SCORES.search(above.paragraph.text) is not None
    return is_under_scores or _is_a_stat_block(above, lines[:_LINES_OF_SCORES])


def _is_a_stat_block(title: LinkedText, lines: Sequence[LinkedText]) -> bool:
    is_named = any(link.start == 0 and isinstance(link.target, Mention) for link in title.links)
    return is_named and scenes.SCORES.search(" ".join(each.paragraph.text for each in lines)) is not None


def lots(read: Iterable[Passage]) -> list[str]:
    """What each link to loot hands out."""
    targets = (link.target for each in _texts(read) for link in each.links)
    return [target.things for target in targets if isinstance(target, Loot)]


def untaken(campaign: Campaign, scene: Scene) -> list[tuple[Loot, str | None]]:
    """The scene's lots that have not begun to be handed out, each with its `holder_of`."""
    targets = [
        link.target for each in _texts(passages.of(scene, recogniser_of(campaign))) for link in each.links
    ]
    named = [each.character for each in targets if isinstance(each, Mention)]
    found = dict.fromkeys(
        each for each in targets if isinstance(each, Loot) and each.things not in scene.taken
    )
    foes = [who for who in named if campaign.characters[who].kind != "pc"]
    return [(loot, holder_of(campaign, scene, loot.things, foes)) for loot in found]


def holder_of(campaign: Campaign, scene: Scene, lot: str, named: Iterable[str]) -> str | None:
    """Who has the lot, or what is left of it, among the spoils and those named. None if it is only in the text."""
    wanted, is_taken = {each.name for each in belongings.in_lot(lot)}, lot in scene.taken
    for who in named:
        owner = who if campaign.characters[who].kind == "npc" else SPOILS
        if owner == SPOILS and not scene.fought:  # copies leave their loot only once they have fallen
            continue
        is_theirs = is_taken or belongings.holds(campaign.characters[who].belongings, lot)
        if is_theirs and _has_some(campaign, owner, wanted):
            return owner
    return SPOILS if is_taken and _has_some(campaign, SPOILS, wanted) else None


def lots_carried(campaign: Campaign, owner: str, given: Iterable[Belonging]) -> Iterator[tuple[str, str]]:
    """Yields the lots of a stat block that those things are part of, each with its scene."""
    names = {each.name for each in given}
    for scene in campaign.scenes.values():
        described = (campaign.characters[each.character] for each in scene.described)
        left_spoils = owner == SPOILS and scene.fought
        bearers = [
            each for each in described if each.id == owner or (left_spoils and each.kind == "template")
        ]
        if any(each.belongings for each in bearers):
            for lot in lots(passages.of(scene, recogniser_of(campaign))):
                is_begun = not names.isdisjoint(each.name for each in belongings.in_lot(lot))
                if is_begun and any(belongings.holds(each.belongings, lot) for each in bearers):
                    yield scene.id, lot


def _has_some(campaign: Campaign, owner: str, names: Container[str]) -> bool:
    return any(each.name in names and each.count != 0 for each in belongings.owned_by(campaign, owner))


def is_done(scene: Scene, words: str, item: LinkedText) -> bool:
    """Also if its author has ticked it, or if it is loot that has been taken."""
    is_taken = any(lot in scene.taken for lot in lots([Prose([item])]))
    return words in scene.ticked or words.startswith("☑") or is_taken


def without_its_box(item: LinkedText) -> LinkedText:
    """Markdown's “- [ ]” has put one in the text, and the page draws its own."""
    paragraph = item.paragraph
    cut = len(paragraph.text) - len(paragraph.text.lstrip("☐☑ "))
    moved = [Link(max(0, link.start - cut), link.end - cut, link.target) for link in item.links]
    return LinkedText(replace(paragraph, runs=cut_runs(paragraph.runs, cut, len(paragraph.text))), moved)


def still_open(campaign: Campaign, holder: str) -> Iterator[tuple[Scene, str, Paragraph]]:
    """Yields the items that are not done in the scenes under that one. Those only looked up hold no clue."""
    recogniser = recogniser_of(campaign)
    for scene in scenes.branch(campaign, holder)[1:]:
        if _MAY_HOLD_A_LIST.search(scene.text) and not scenes.is_looked_up(campaign, scene):
            for words, item in items(passages.of(scene, recogniser)):
                if not is_done(scene, words, item):
                    yield scene, words, without_its_box(item).paragraph


def cues_named(read: Iterable[Passage]) -> list[Cue]:
    """The clauses that name a round."""
    return [Cue(number, each) for each in _clauses(read) if (number := rounds.named_in(each))]


def follow(draft: Draft, before: Scene) -> None:
    """After a change of the scene's text, each mark goes to the words that took the place of its own."""
    scene = draft.campaign.scenes[before.id]
    if scene.text == before.text or not (scene.ticked or scene.taken or scene.cues):
        return
    old, new = (passages.of(each, recogniser_of(draft.campaign)) for each in (before, scene))
    item = _successors(list(dict(items(old))), list(dict(items(new))))
    lot, clause = _successors(lots(old), lots(new)), _successors(_clauses(old), _clauses(new))
    draft.put(
        replace(
            scene,
            ticked=tuple(item.get(words, words) for words in scene.ticked),
            taken=tuple(lot.get(things, things) for things in scene.taken),
            cues=tuple(sorted({_reworded(cue, clause.get(cue.words, cue.words)) for cue in scene.cues})),
        )
    )


def _reworded(cue: Cue, words: str) -> Cue:
    """One that is pinned to the round that it names moves when it names another."""
    moved = rounds.named_in(words) if rounds.named_in(cue.words) == cue.round else None
    return Cue(moved or cue.round, words)


def _successors(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """A clue that gives way to quite another one has no successor."""
    signatures = ([matching.Signature(words, False) for words in each] for each in (old, new))
    pairs = ((old[i], new[j]) for i, j in matching.find(*signatures).places.items())
    return {was: now for was, now in pairs if SequenceMatcher(None, was, now).ratio() >= _STILL_THE_SAME}


def _texts(read: Iterable[Passage]) -> Iterator[LinkedText]:
    return (each for passage in read for each in passages.linked_texts(passage))


def _clauses(read: Iterable[Passage]) -> list[str]:
    standing = (tuple(run for run in each.paragraph.runs if not run.struck) for each in _texts(read))
    return [clause for runs in standing for clause in rounds.clauses(text_of(runs))]
