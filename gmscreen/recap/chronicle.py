"""A stretch of the log as prose: what happened, in order, and then with whom."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.log import Entry, Fact
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import N_, _, ngettext
from gmscreen.language import naming, sentences
from gmscreen.recap import fight_story, fight_totals, loot, narration, people, words
from gmscreen.recap.page import RecapParagraph
from gmscreen.recap.vocabulary import Vocabulary
from gmscreen.text import capitalised

PEOPLE = "people"  # the key of the last piece
# The players have no name for someone who is in no fight.
_CONTEST = (
    N_("{who} gets the better of {target}."),
    N_("{who} wins a contest."),
    N_("{target} loses a contest."),
)
_TIME = ("rest", "days_passed")  # two of one length are not one
_REMARKS = ("remark", "secret_remark")


class Piece(NamedTuple):
    """A sentence, a quotation, a line of the GM's or a heading."""

    key: str  # stands for what it tells, in any language and whatever is played later
    text: str
    place: Literal["heading", "paragraph", "same_paragraph"] = "paragraph"


# What is told in one sentence with the like that follow it.
_Listed = Literal["deaths", "crises", "handouts", "loot", "scenes", "later_scenes"]


class _Mention(NamedTuple):
    key: str
    fact: Fact
    sentence: str = ""
    listed: _Listed | None = None


def write(entries: Iterable[Entry], campaign: Campaign, vocabulary: Vocabulary) -> list[RecapParagraph]:
    paragraphs: list[RecapParagraph] = []
    for piece in pieces(entries, campaign, vocabulary):
        if piece.place == "same_paragraph":
            paragraphs[-1] = RecapParagraph(f"{paragraphs[-1].text} {piece.text}")
        else:
            paragraphs.append(RecapParagraph(piece.text, piece.place == "heading"))
    return paragraphs


def pieces(entries: Iterable[Entry], campaign: Campaign, vocabulary: Vocabulary) -> list[Piece]:
    """`entries` come oldest first, and hold only what held."""
    entries = list(entries)
    told: list[Piece] = []
    events = _with_empty_scenes_listed(list(_Chronicle(entries, campaign, vocabulary).in_order()))
    for stands_alone, run in groupby(events, lambda event: isinstance(event, Piece)):
        if stands_alone:
            told += (event for event in run if isinstance(event, Piece))
        else:
            mentions = [event for event in run if isinstance(event, _Mention)]
            times = {each.key for each in mentions if each.fact.kind in _TIME}
            told += _paragraph(_sentences(mentions), times)
    if names := people.of(entries, campaign):
        told.append(Piece(PEOPLE, _("Met or mentioned: {list}.").format(list=words.listing(names))))
    return told


def _paragraph(keyed: Iterable[tuple[str, str]], repeated: Container[str] = ()) -> Iterator[Piece]:
    """A sentence is told once, unless its key is among those `repeated`."""
    told: set[str] = set()
    for key, text in keyed:
        if text and (text not in told or key in repeated):
            yield Piece(key, text, "same_paragraph" if told else "paragraph")
            told.add(text)


def _sentences(mentions: Iterable[_Mention]) -> Iterator[tuple[str, str]]:
    for listed, each in groupby(mentions, lambda mention: mention.listed):
        run = list(each)
        if listed:
            text = _list(listed, [mention.fact for mention in run])
            yield " ".join(mention.key for mention in run), capitalised(text)
        else:
            yield from ((mention.key, mention.sentence) for mention in run)


def _list(listed: _Listed, facts: list[Fact]) -> str:
    if listed == "loot":
        things = loot.things(facts)
        if all(map(loot.fits_a_sentence, things)):
            return _("The party finds {list}.").format(list=words.listing(things)) if things else ""
        return _("The party’s finds: {list}.").format(list=", ".join(things))
    if listed in ("deaths", "crises"):
        text = _("{who} dies.") if listed == "deaths" else _("{who} gives way to a crisis.")
        return naming.say(text, who=words.together(dict.fromkeys(fact.noun("who") for fact in facts)))
    titles = dict.fromkeys(words.quoted(words.detail(fact, "name")) for fact in facts)
    text = {
        "handouts": _("The party discovers {list}."),
        "scenes": _("The evening opens with {list}."),
        "later_scenes": ngettext("Then comes {list}.", "Then come {list}.", len(titles)),
    }[listed]
    return text.format(list=words.listing(titles))


def _with_empty_scenes_listed(events: list[Piece | _Mention]) -> Iterator[Piece | _Mention]:
    """A scene of which the log says nothing would be a heading over nothing."""
    is_later = False
    for event, following in zip(events, [*events[1:], None], strict=False):
        if not (isinstance(event, _Mention) and event.listed == "scenes"):
            yield event
        elif following is None or (isinstance(following, _Mention) and following.listed == "scenes"):
            # After a heading they stand under it, but are no part of its scene.
            yield event._replace(listed="later_scenes") if is_later else event
        else:
            is_later = True
            yield Piece(f"{event.key}:heading", words.detail(event.fact, "name"), "heading")


class _Chronicle:
    def __init__(self, entries: Sequence[Entry], campaign: Campaign, vocabulary: Vocabulary) -> None:
        self._entries, self._campaign, self._vocabulary = entries, campaign, vocabulary
        self._phrasebook = campaign.game.phrasebook
        self._fights: dict[str, list[Entry]] = {}
        for entry in entries:
            if entry.fight:
                self._fights.setdefault(entry.fight, []).append(entry)
        self._battles = {
            key: fight_totals.add_up(each, campaign, vocabulary) for key, each in self._fights.items()
        }
        fighters = (pair for each in self._battles.values() for pair in each.fighters.items())
        self._party = {*campaign.listing("pc"), *(who for who, each in fighters if each.side == "party")}

    def in_order(self) -> Iterator[Piece | _Mention]:
        untold, scene = dict(self._battles), None
        quoted: set[str] = set()
        for entry in self._entries:
            for fact in entry.facts:
                if fact.kind in people.SCENES and fact.details.get("scene") != scene:
                    scene = fact.details.get("scene")
                    yield _Mention(f"{entry.id}:{scene}", fact, listed="scenes")
            if entry.facts[0].kind not in _REMARKS and (fight := untold.pop(entry.fight or "", None)):
                yield from self._fight(entry.fight or "", fight, scene is not None)
            cause, *rest = entry.facts  # a crisis comes after its cause, and before what it leaves
            for fact in (cause, *sorted(rest, key=lambda each: not _is_crisis(each))):
                fact = words.with_subject(fact, entry) if fact.kind in self._vocabulary.recounted else fact
                key = _key(entry, fact)
                if fact.kind in _REMARKS:
                    yield Piece(key, self._phrasebook.read(fact))
                elif (text := words.shown_text(fact)) in quoted:
                    continue
                elif fact.kind == "handout_shown" and text and not sentences.is_prose(text):
                    yield _Mention(key, fact, listed="handouts")
                elif text:
                    quoted.add(text)
                    frame = _("The party discovers: {text}") if fact.kind == "handout_shown" else "{text}"
                    yield Piece(key, frame.format(text=words.quoted(text)))
                elif listed := self._listed(fact, entry):
                    yield _Mention(key, fact, listed=listed)
                elif not self._is_a_deed(fact, entry) and (sentence := self._sentence(fact, entry)):
                    yield _Mention(key, fact, sentence)

    def _fight(self, key: str, fight: fight_totals.FightTotals, has_heading: bool) -> Iterator[Piece]:
        story = fight_story.tell(fight, self._campaign)
        if story.opening and not has_heading and fight.name not in ("", _("Skirmish")):
            story = story._replace(opening=f"{fight.name} — {story.opening}")
        # The end is news even to a GM who has rewritten how things stood before it.
        stage = f"{key}:{'ended' if fight.ended else 'running'}"
        opening = f"{key}:{'begun' if fight.begun else 'resumed'}"
        keys = (opening, f"{stage}:turn", f"{stage}:end", f"{stage}:cost")
        first, turn, *rest = zip(keys, story, strict=True)
        entries, turned_in = self._fights[key], fight_story.turning_round(fight)
        earlier = self._deeds(each for each in entries if each.round <= turned_in)
        later = self._deeds(each for each in entries if each.round > turned_in)
        return _paragraph((first, *earlier, turn, *later, *rest))

    def _deeds(self, entries: Iterable[Entry]) -> list[tuple[str, str]]:
        facts = ((fact, entry) for entry in entries for fact in entry.facts if self._is_a_deed(fact, entry))
        return [(_key(entry, fact), self._sentence(fact, entry)) for fact, entry in facts]

    def _is_a_deed(self, fact: Fact, entry: Entry) -> bool:
        """Such as a spell. It is told within its fight, or it would seem to follow the end."""
        is_an_act = (
            narration.is_roll(fact) or fact.kind in self._vocabulary.strikes | self._vocabulary.breakages
        )
        is_told = (is_an_act and fact.kind in self._vocabulary.recounted) or fact.kind == "unmasked"
        return bool(entry.fight) and (is_told or fact.details.get("use") in self._vocabulary.feats)

    def _listed(self, fact: Fact, entry: Entry) -> _Listed | None:
        if fact.kind == "died" and (fact.who in self._party or not entry.fight):
            return "deaths"  # a foe's fall is part of the story of the fight
        if fact.kind == "looted" and fact.who in self._party:
            return "loot"
        if _is_crisis(fact) and fact.details.get("name") == self._vocabulary.unnamed_crisis:
            return "crises"
        return None

    def _sentence(self, fact: Fact, entry: Entry) -> str:
        phrasebook = self._phrasebook
        if _is_crisis(fact):
            return words.sentence(phrasebook, fact, N_("{who} gives way to a crisis: “{name}”."))
        if fact.kind == "given" and fact.target in self._party and fact.who not in self._party:
            fact = replace(fact, details={**fact.details, "name": words.listing(loot.things([fact]))})
            return words.sentence(
                phrasebook, fact, N_("{who} gives {name} to {target}."), N_("{target} receives {name}.")
            )
        if feat := self._vocabulary.feats.get(words.detail(fact, "use")):
            return words.sentence(phrasebook, fact, feat)
        if fact.kind == "ticked":
            return _("Found or done: {text}.").format(
                text=words.quoted(words.detail(fact, "text").rstrip("."))
            )
        if fact.kind == "opposed_won" and not entry.fight:
            return words.sentence(phrasebook, fact, *_CONTEST)
        is_a_wait = fact.kind == "days_passed" and all(each.kind != "rest" for each in entry.facts)
        is_a_fall = fact.kind == "dying" and not entry.fight  # a fight's story tells its own
        if is_a_wait or is_a_fall or fact.kind == "unmasked":
            return words.sentence(phrasebook, fact)
        has_failed = narration.is_roll(fact) and not narration.passed(fact)
        if fact.kind in self._vocabulary.recounted and not has_failed:
            return words.sentence(phrasebook, fact, *self._vocabulary.recounted[fact.kind])
        return ""


def _is_crisis(fact: Fact) -> bool:
    return fact.kind == "effect_started" and "crisis" in fact.details


def _key(entry: Entry, fact: Fact) -> str:
    return f"{entry.id}:{fact.kind}:{fact.who}:{fact.target}"
