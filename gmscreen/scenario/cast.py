"""Who a scene names or describes, who is proposed for its fight, and the encounter that the GM makes of them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import secrecy
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Encounter, KnownAs, Member, Scene
from gmscreen.campaign.state import Campaign
from gmscreen.language.folding import Folded
from gmscreen.notation import rounds
from gmscreen.notation.links import Link, Mention, Target
from gmscreen.notation.recognition import LinkedText, Recogniser
from gmscreen.play import fights, handouts, headcounts, roster, scenes
from gmscreen.values import Value

_WORD = r"[A-ZÀ-ÖØ-ÞŒ][a-zß-öø-ÿœ]+(?:-\w+)*"
_CAPITALISED = re.compile(rf"\b{_WORD}(?: {_WORD})*")
_AND = re.compile(r",? (?:and|et|&|\+|plus)(?: [a-zà-ÿ]+){0,2} ")  # or “and his”, “et leur chef”
_WITH = re.compile(r" (?:with|avec|and|et) $")
# After a name: “(rival, hidden)”, “is hidden”, “, huntress (ally)”.
_HIDDEN = re.compile(r"(?: \((?:[^()]{0,80}[,;] )?|,? (?:est |sont |is |are )?)(?:hidden|cachée?s?)\b")
_ALL_HIDDEN = re.compile(r",? (?:are hidden|(?:sont )?cachée?s)\b")
_ALLY = re.compile(rf"(?:, [^().,]{{1,40}})? \((?:[^()]{{0,80}}[,;] )?(?:{fights.ALLY.pattern})[,;)]")
_SENTENCE_START = re.compile(r"(?:^|[.!?…«“])\s*$")


class Listed(Value, frozen=True):
    character: str
    count: int | str | None  # a text is dice, or so many for each PC
    is_ticked: bool  # they are counted there, or joined to those who are, or their stat block stands there
    arrives: int = 0  # the round named where they are first counted
    is_hidden: bool = False
    is_ally: bool = False


def of(scene: Scene, texts: Iterable[LinkedText], recogniser: Recogniser) -> list[Listed]:
    """Those described under a heading of their own, right under the scene, are in it too."""
    campaign = recogniser.campaign
    under = (
        each for each in scenes.branch(campaign, scene.id) if each.depth == scene.depth + 1 and scene.depth
    )
    described = [*scene.described, *(one for each in under if each.looked_up for one in each.described)]
    return listed(scene.title if scene.depth else "", texts, described, recogniser.in_scene(scene))


def listed(
    title: str, texts: Iterable[LinkedText], described: Sequence[KnownAs], recogniser: Recogniser
) -> list[Listed]:
    texts = list(texts)
    mentions = list(_without_later_waves(texts))
    mentions += (Mention(each.character, each.count) for each in described)
    in_the_title = (link.target for link in recogniser.mentions(Folded(title)))
    # A number in a title is the scene's own.
    mentions += (Mention(each.character) for each in in_the_title if isinstance(each, Mention))
    counts = {each.character: each.count for each in recogniser.known}
    here = {each.character for each in described}
    here.update(who for text in texts for who in _joined_to_a_count(text, counts))
    found = (
        (each.character, each.count or counts.get(each.character))
        for each in added_up(mentions, recogniser.campaign)
    )
    hidden, allies = (
        _said_to_be(_HIDDEN, texts) | {who for text in texts for who in _hidden_together(text)},
        _said_to_be(_ALLY, texts) | fights.allies(recogniser.campaign),
    )
    cast = [Listed(who, n, n is not None or who in here, 0, who in hidden, who in allies) for who, n in found]
    if all(each.is_ally for each in cast if each.is_ticked):  # they have nobody to fight
        return [replace(each, is_ticked=False) for each in cast]
    late = _rounds_of_arrival(texts)
    is_begun_by_others = any(each.is_ticked and not late.get(each.character) for each in cast)
    return (
        [replace(each, arrives=late.get(each.character, 0)) for each in cast] if is_begun_by_others else cast
    )


def _without_later_waves(texts: Iterable[LinkedText]) -> Iterator[Mention]:
    """More of a kind who come in a later round are not there at the start."""
    counted = set()
    for text in texts:
        for start, _end, target in text.links:
            if isinstance(target, Mention):
                is_again = target.count and target.character in counted
                if not (is_again and rounds.is_later(rounds.clause_at(text.paragraph.text, start))):
                    yield target
                if target.count:
                    counted.add(target.character)


def _rounds_of_arrival(texts: Iterable[LinkedText]) -> dict[str, int]:
    """For each character, 0 unless the clause that first names them counts them and names a later round.

    Whoever that clause names before “with” or “and” comes with them.
    """
    found: dict[str, int] = {}
    for text in texts:
        for start, _end, target in text.links:
            if isinstance(target, Mention) and target.character not in found:
                number = target.count and rounds.named_in(rounds.clause_at(text.paragraph.text, start))
                found[target.character] = number if number and number > 1 else 0
        for leader, company in _with_company(text):
            found[leader] = found[leader] or found[company]
    return found


def _with_company(text: LinkedText) -> Iterator[tuple[str, str]]:
    """Theron and the wreckers, in the one clause “Theron arrives in round 3 with four wreckers”."""
    for (_start, end, one), (start, _end, others) in pairwise(text.links):
        if isinstance(one, Mention) and isinstance(others, Mention) and others.count and not one.count:
            gap = text.paragraph.text[end:start]
            if _WITH.search(gap) and gap.strip() in rounds.clause_at(text.paragraph.text, start):
                yield one.character, others.character


def _said_to_be(mark: re.Pattern[str], texts: Iterable[LinkedText]) -> set[str]:
    """A kind is so or not as a whole, and several of them counted with no mark outweigh the rest."""
    marked, unmarked = set[str](), set[str]()
    for text in texts:
        for _start, end, target in text.links:
            if isinstance(target, Mention) and mark.match(text.paragraph.text, end):
                marked.add(target.character)
            elif isinstance(target, Mention) and target.count not in (None, 1):
                unmarked.add(target.character)
    return marked - unmarked


def _hidden_together(text: LinkedText) -> Iterator[str]:
    """All of “four brigands and their captain are hidden”."""
    for series, end in _series(text):
        if _ALL_HIDDEN.match(text.paragraph.text, end):
            yield from (each.character for each in series)


def _joined_to_a_count(text: LinkedText, counts: Mapping[str, object]) -> Iterator[str]:
    """Whatever “Ione, Brontes and four bandits” do, all of them do it. `counts` are those of stat blocks."""
    for series, _end in _series(text):
        if any(each.count or counts.get(each.character) for each in series):
            yield from (each.character for each in series)


def _series(text: LinkedText) -> Iterator[tuple[list[Mention], int]]:
    """Names up to the one after “and”, or three with commas alone, and where they end.

    “On the orders of Ione, two guards…” is none.
    """
    series: list[Mention] = []
    for first, second in pairwise(text.links):
        gap = text.paragraph.text[first.end : second.start]
        is_last = _AND.fullmatch(gap)
        if (
            isinstance(first.target, Mention)
            and isinstance(second.target, Mention)
            and (is_last or gap == ", ")
        ):
            series = [*(series or [first.target]), second.target]
            if is_last or len(series) > 2:
                yield series, second.end
        if is_last or gap != ", " or not isinstance(second.target, Mention):
            series = []


def added_up(mentions: Iterable[Mention], campaign: Campaign) -> list[Mention]:
    """Returns each NPC and template once. “Two of the six guards” are still six, but “two more” make eight."""
    cast: dict[str, Mention] = {}
    for mention in mentions:
        kind = campaign.characters[mention.character].kind
        if kind != "pc":
            known = cast.get(mention.character, replace(mention, count=None, more=False))
            cast[mention.character] = replace(
                known, count=_count(known.count, mention) if kind == "template" else None
            )
    return list(cast.values())


def _count(known: int | str | None, mention: Mention) -> int | str | None:
    if known is None or mention.count is None:
        return known or mention.count
    if isinstance(known, int) and isinstance(mention.count, int):
        return known + mention.count if mention.more else max(known, mention.count)
    if mention.more:
        return f"{known}+{mention.count}" if len(str(known)) < 20 else known
    return mention.count if known == 1 or headcounts.PER_PC in str(mention.count) else known


def foes(members: Iterable[Member], campaign: Campaign) -> tuple[Member, ...]:
    """Leaves out of an answer those whom the GM has since left out, or made PCs."""
    found = ((each, campaign.characters.get(each.character)) for each in members)
    return tuple(each for each, character in found if character and character.kind != "pc")


def member(campaign: Campaign, each: Listed) -> Member:
    one = Member(each.character, 1, "ally" if each.is_ally else "foe", each.is_hidden, arrives=each.arrives)
    if isinstance(each.count, str):
        return headcounts.expected(campaign, replace(one, dice=each.count))
    return replace(one, count=min(each.count or 1, limits.COMBATANTS))


def proposed(campaign: Campaign, scene: Scene, cast: Iterable[Listed]) -> tuple[Member, ...]:
    """Nobody, once the GM has said that there is no fight, or in a scene that is only looked up."""
    if scene.has_fight is False or scenes.is_looked_up(campaign, scene):
        return ()
    return tuple(member(campaign, each) for each in cast if each.is_ticked)


def encounter(campaign: Campaign, scene: Scene, members: Sequence[Member]) -> Encounter:
    """Returns the scene's encounter or, failing that, one of those members that is not stored."""
    agreed = campaign.encounters.get(scene.encounter or "")
    return agreed or Encounter(scene.id, scenes.encounter_name(scene), tuple(members))


def agree(draft: Draft, scene_id: str, members: Sequence[Member]) -> str:
    """Makes them the scene's encounter, unless it has one. Returns the encounter's id."""
    scene = draft.campaign.scenes[scene_id]
    if scene.encounter:
        return scene.encounter
    made = roster.save_encounter(draft, replace(encounter(draft.campaign, scene, members), id=""))
    draft.put(replace(scene, encounter=made, has_fight=None))
    return made


def start_fight(draft: Draft, scene_id: str, members: Sequence[Member]) -> None:
    scenes.play(draft, scene_id)
    fights.start(draft, agree(draft, scene_id, members))
    draft.put(replace(draft.fight, scene=scene_id), replace(draft.campaign.scenes[scene_id], fought=True))


def name_at(text: str, place: int) -> str:
    """The words in capitals around that place. One that only opens its sentence is no name."""
    for found in _CAPITALISED.finditer(text):
        words = found[0].split()
        if found.start() <= place <= found.end():
            if _SENTENCE_START.search(text, 0, found.start()) and (len(words) == 1 or len(words[0]) < 3):
                del words[0]
            return " ".join(words)
    return ""


def horror(campaign: Campaign, scene: Scene, texts: Sequence[LinkedText], roll: Target) -> str:
    """Returns what that composure roll is against: a horror, the one named in its sentence, the only foe met so far, or else the place."""

    def named_in(these: Iterable[Link]) -> list[str]:
        targets = (link.target for link in these)
        return [each.character for each in added_up((t for t in targets if isinstance(t, Mention)), campaign)]

    beside = named_in(link for text in texts for link in _in_the_sentence_of(text, roll))
    named = named_in(link for text in texts for link in text.links)
    members = [each.character for each in encounter(campaign, scene, ()).members]
    present = list(dict.fromkeys((*beside, *members, *named, *(each.character for each in scene.described))))
    horrors = [who for who in present if any(p.composure is not None for p in campaign.powers(who))]
    before = takewhile(lambda link: link.target != roll, (link for text in texts for link in text.links))
    to_come = set(named) - {*named_in(before), *beside}
    to_come -= {each.character for each in scene.described}
    members, present = ([who for who in each if who not in to_come] for each in (members, present))
    one_of_a_kind = [who for who in beside if campaign.characters[who].kind == "npc"]
    likely = horrors or next(
        (found for found in (one_of_a_kind, beside, members, present) if len(found) == 1), []
    )
    return campaign.characters[likely[0]].name if likely else scenes.unnumbered(scene.title)


def _in_the_sentence_of(text: LinkedText, roll: Target) -> Iterator[Link]:
    for own in (link for link in text.links if link.target == roll):
        for link in text.links:
            between = text.paragraph.text[min(own.end, link.end) : max(own.start, link.start)]
            if not re.search(r"[.!?…]\s", between):
                yield link


def names_in_sight(campaign: Campaign, members: Iterable[Member]) -> list[str]:
    """What the players will call those whom the encounter does not hide."""
    met = ((each, campaign.characters[each.character]) for each in members if not each.hidden)
    return [secrecy.public_name(campaign, who, each.alias or who.alias) for each, who in met]


def _line_up(campaign: Campaign, fight: Encounter) -> str:
    """With the fight's name, since guards met once in plain sight may later lie in ambush."""
    return "\n".join((fight.name, *names_in_sight(campaign, fight.members)))


def needs_a_look(campaign: Campaign, fight: Encounter) -> bool:
    """Whether it would show the players someone before the GM has said so."""
    is_seen = bool(names_in_sight(campaign, fight.members))
    return is_seen and not handouts.is_approved(campaign, _line_up(campaign, fight))


def approve_line_up(draft: Draft, fight: Encounter) -> None:
    if needs_a_look(draft.campaign, fight):
        handouts.approve(draft, _line_up(draft.campaign, fight))
        draft.tell("approved", name=fight.name)
