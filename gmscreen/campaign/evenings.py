"""Evenings of play. Each is a stretch of the log, from its first entry to that of the next evening."""

from datetime import datetime, timedelta
from itertools import takewhile

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.log import Entry, with_revisions
from gmscreen.campaign.model import Evening, Rewritten
from gmscreen.campaign.paged_log import Log
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.text import within_length

BREAK = timedelta(hours=6)  # play that resumes after this long begins another evening
AFTERTHOUGHT = timedelta(hours=24)  # until then, a line of the GM's belongs to the last evening
LEAD_IN = timedelta(hours=2)  # what was done this shortly before play belongs to its evening
_CORRECTIONS_REACH = 400  # entries; an evening may be corrected from the next, once it has been split

# A fact that the players could witness is play, unless a GM also does it alone while preparing.
_ALSO_PREPARATION = frozenset(
    {
        *("free_roll", "days_passed", "remark", "given", "looted", "healed"),
        *("counter_moved", "own_counter_moved"),
        *("effect_started", "effect_ended", "xp_spent", "boon_bought", "flaw_dropped"),
    }
)
_UNWITNESSED_PLAY = frozenset({"scene_opened", "scene_played"})
# After an evening has been ended, these begin the next. XP, rest and loot are still settled in the old one.
_STORY_GOES_ON = _UNWITNESSED_PLAY | {
    *("text_shown", "handout_shown", "action_roll", "opposed_roll"),
    *("fight_started", "fight_resumed", "turn", "attack"),
}


def in_order(campaign: Campaign) -> list[Evening]:
    return sorted(campaign.evenings.values(), key=lambda evening: evening.first)


def running(campaign: Campaign) -> Evening | None:
    """The last evening, unless the GM has ended it."""
    return next((last for last in in_order(campaign)[-1:] if not last.ended), None)


def number(campaign: Campaign, evening: Evening) -> int:
    return sum(other.first <= evening.first for other in campaign.evenings.values())


def end(campaign: Campaign, log: Log, evening: Evening) -> int:
    """The index in the log just past its last entry."""
    later = (other.first for other in campaign.evenings.values() if other.first > evening.first)
    return min(later, default=len(log))


def versions(
    campaign: Campaign, log: Log, evening: Evening, first: int = 0
) -> list[tuple[Entry, Entry | None]]:
    """Its entries, newest first, each as written and as corrected; none before the index `first` of the log."""
    last = end(campaign, log, evening)
    later = list(log.stretch(last, last + _CORRECTIONS_REACH))
    own = log.stretch(max(first, evening.first), last)
    return list(with_revisions(reversed([*own, *later])))[len(later) :]


def is_play(campaign: Campaign, entry: Entry) -> bool:
    witnessed = campaign.game.phrasebook.disclosure
    return any(
        fact.kind in _UNWITNESSED_PLAY or (fact.kind in witnessed and fact.kind not in _ALSO_PREPARATION)
        for fact in entry.facts
    )


def last_played(campaign: Campaign, log: Log) -> datetime | None:
    if not campaign.evenings:
        return None
    latest = in_order(campaign)[-1]
    for _index, entry in zip(range(latest.first, len(log)), reversed(log), strict=False):
        if is_play(campaign, entry):
            return entry.at
    return latest.began


def opened_by(entry: Entry, campaign: Campaign, log: Log) -> Evening | None:
    """A new evening, if this entry, dated and not yet in the log, is the first play after a break or an end."""
    now, playing = entry.at, is_play(campaign, entry)
    if now is None or not (playing or any(fact.kind == "remark" for fact in entry.facts)):
        return None
    last = last_played(campaign, log)
    if last is not None and now - last < (BREAK if playing else AFTERTHOUGHT):
        goes_on = any(fact.kind in _STORY_GOES_ON for fact in entry.facts)
        return Evening(f"from-{len(log)}", len(log), now) if goes_on and not running(campaign) else None
    lead_in = takewhile(lambda each: each.at is not None and now - each.at <= LEAD_IN, reversed(log))
    after_the_last = max((other.first + 1 for other in campaign.evenings.values()), default=0)
    first = max(len(log) - len(list(lead_in)), after_the_last)
    return Evening(f"from-{first}", first, now)


def find(draft: Draft, evening_id: str) -> Evening:
    if evening_id not in draft.campaign.evenings:
        raise Refusal(_("This evening is no longer in the campaign."))
    return draft.campaign.evenings[evening_id]


def rename(draft: Draft, evening_id: str, name: str) -> None:
    evening = find(draft, evening_id)
    name = within_length(" ".join(name.split()), limits.NAME_LENGTH, "name")
    if name != evening.name:
        draft.put(replace(evening, name=name))
        kind = "evening_named" if name else "evening_unnamed"
        draft.tell(kind, n=number(draft.campaign, evening), name=name)


def finish(draft: Draft) -> None:
    if evening := running(draft.campaign):
        draft.put(replace(evening, ended=True))
        draft.tell("evening_ended", n=number(draft.campaign, evening))


def split(draft: Draft, first: int, began: datetime) -> None:
    """Another evening begins at this index of the log."""
    if any(evening.first == first for evening in draft.campaign.evenings.values()):
        raise Refusal(_("An evening already begins there."))
    evening = Evening(f"from-{first}", first, began, ended=not running(draft.campaign))
    draft.put(evening)
    draft.tell("evening_split", n=number(draft.campaign, evening))


def join(draft: Draft, evening_id: str, recap: Rewritten | None, players_recap: Rewritten | None) -> None:
    """To the evening before it, which gets these recaps."""
    evening = find(draft, evening_id)
    place = number(draft.campaign, evening)
    if place == 1:
        raise Refusal(_("No evening comes before this one."))
    earlier = in_order(draft.campaign)[place - 2]
    draft.remove(evening)
    name = earlier.name or evening.name
    draft.put(replace(earlier, name=name, recap=recap, players_recap=players_recap, ended=evening.ended))
    draft.tell("evenings_joined", n=place - 1)


def rewrite(draft: Draft, evening_id: str, for_players: bool, words: Rewritten | None) -> None:
    """With no words, the recap is made from the log again."""
    evening = find(draft, evening_id)
    if words:
        within_length(words.text, limits.SCENE_LENGTH, "text")
    changed = replace(evening, players_recap=words) if for_players else replace(evening, recap=words)
    if changed != evening:
        draft.put(changed)
        draft.tell("recap_edited" if words else "recap_reset", n=number(draft.campaign, evening))
        if words:
            draft.mark_as_typing()


def remark(draft: Draft, text: str, secret: bool = False) -> None:
    """A line of the GM's own in the log."""
    if not text.strip():
        raise Refusal(_("Type what happened."), "text")
    text = within_length(" ".join(text.split()), limits.REMARK_LENGTH, "text")
    draft.tell("secret_remark" if secret else "remark", text=text)


def title(campaign: Campaign, evening: Evening) -> str:
    text = _("Evening {n}: {name}") if evening.name else _("Evening {n}")
    return text.format(n=number(campaign, evening), name=evening.name)
