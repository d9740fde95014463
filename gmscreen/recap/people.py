"""The people of an evening: those whom its facts and its scenes name."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from gmscreen.campaign.log import Entry
from gmscreen.campaign.state import Campaign
from gmscreen.language.folding import Folded, fold
from gmscreen.notation.links import Mention
from gmscreen.notation.names import Names
from gmscreen.recap import words

SCENES = ("scene_opened", "scene_played")
_names = lru_cache(maxsize=1)(Names)  # indexed again only when an NPC comes, goes or is renamed


def of(entries: Sequence[Entry], campaign: Campaign) -> list[str]:
    """The players' entries have no scene. Picking names out of what they read would tell them which ones matter."""
    facts = [fact for entry in entries for fact in entry.facts]
    played = dict.fromkeys(words.detail(fact, "scene") for fact in facts if fact.kind in SCENES)
    scenes = (campaign.scenes[scene].text for scene in played if scene in campaign.scenes)
    in_scenes = (campaign.characters[who].name for who in _named_in(scenes, campaign))
    names = _each_once([*_in_play(entries, campaign), *in_scenes])
    return [words.person(campaign, name).text for name in names]


def _in_play(entries: Sequence[Entry], campaign: Campaign) -> Iterator[str]:
    """Going by names alone, so that nothing tells a named NPC under an alias from a nobody.

    An arrival does not count, and the last name in a fight does: the GM may give an alias a moment late.
    """
    party, witnessed = set(campaign.listing("pc")), campaign.game.phrasebook.disclosure
    known: dict[tuple[str | None, str], str] = {}
    for entry in entries:
        for fact in entry.facts:
            if fact.kind in witnessed and not fact.kind.startswith("joined"):
                for role, who in (("who", fact.who), ("target", fact.target)):
                    if who and words.detail(fact, "side") == "party":
                        party.add(who)  # a PC who has been deleted since
                    elif who and role not in fact.groups:
                        known[entry.fight, who] = words.detail(fact, role)
    for (_fight, who), name in known.items():
        if name and who not in party and words.is_someone(campaign, who, name):
            yield name


def _named_in(texts: Iterable[str], campaign: Campaign) -> Iterator[str]:
    for text in map(Folded, filter(None, texts)):
        finder = _names(tuple((npc.id, npc.name, npc.kind) for npc in campaign.of_kind("npc")))
        for link in finder.find(text):
            if isinstance(link.target, Mention):
                yield link.target.character


def _each_once(names: list[str]) -> list[str]:
    """“Vorn” adds nothing to “Captain Vorn”."""
    keys: dict[frozenset[str], str] = {}
    for name in names:
        keys.setdefault(frozenset(fold(name).split()), name)
    return [name for key, name in keys.items() if not any(key < other for other in keys)]
