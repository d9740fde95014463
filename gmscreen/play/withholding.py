"""Taking back what the players have been shown or told, and clearing their screen for a new evening."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice, takewhile

from msgspec.structs import replace

from gmscreen.campaign import evenings
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.log import Entry, Fact
from gmscreen.campaign.paged_log import Log
from gmscreen.campaign.state import Campaign
from gmscreen.play import handouts, showcase

LOOK_BACK = 1_000  # entries of the log


def _shown_in(entry: Entry) -> Fact | None:
    return next((fact for fact in entry.facts if fact.kind in ("handout_shown", "text_shown")), None)


def _showings(campaign: Campaign, log: Log) -> Iterator[Entry]:
    """Newest first."""
    recent = islice(log.as_it_stands(), LOOK_BACK)
    return (entry for entry in recent if _shown_in(entry) and entry.id not in campaign.overview.withheld)


def last_shown(campaign: Campaign, log: Log) -> Entry | None:
    """None while their screen shows something else, such as “Previously…”, which is in no entry."""
    entry, shown = next(_showings(campaign, log), None), campaign.overview.showcase
    is_covered = (
        entry and handouts.showing(campaign) and key_in(entry) != handouts.key(shown.text, shown.picture)
    )
    return None if is_covered else entry


def can_be_withheld(campaign: Campaign, entry: Entry) -> bool:
    return any(fact.public for fact in entry.facts) and entry.id not in campaign.overview.withheld


def with_repeats(campaign: Campaign, log: Log, entry: Entry) -> list[str]:
    """Returns the id of that entry, and of the others that showed the same thing."""
    shown = _shown_in(entry)
    repeats = (each.id for each in _showings(campaign, log) if shown and _shown_in(each) == shown)
    return list(dict.fromkeys((entry.id, *repeats)))


def key_in(entry: Entry) -> str:
    """Returns the `handouts.key` of what the entry showed, or nothing."""
    return str(shown.details.get("key", "")) if (shown := _shown_in(entry)) else ""


@registered
def withhold(draft: Draft, entries: Sequence[str], key: str) -> None:
    """Those entries leave the players' screen and recap. What has that key needs a new look before it is shown."""
    overview, shown = draft.campaign.overview, draft.campaign.overview.showcase
    approved = tuple(each for each in overview.approved if each != key)
    draft.put(replace(overview, withheld=(*overview.withheld, *entries), approved=approved))
    draft.tell("withheld")
    for handout in draft.campaign.handouts.values():
        if handouts.key(handout.text, handout.picture) == key:
            draft.put(replace(handout, seen=False))
    if handouts.key(shown.text, shown.picture) == key:
        showcase.show(draft, "", None)


def is_left_over(campaign: Campaign, log: Log, now: datetime) -> bool:
    """Whether the players' screen still shows something from an earlier evening."""
    recent = takewhile(lambda entry: entry.at and now - entry.at < evenings.BREAK, reversed(log))
    return bool(handouts.showing(campaign)) and not any(
        evenings.is_play(campaign, entry) or entry.facts[0].kind == "stage_changed" for entry in recent
    )
