"""Which action the players' screen is telling. No Qt here."""

from datetime import timedelta
from itertools import islice

from msgspec.structs import replace

from gmscreen.campaign import secrecy
from gmscreen.campaign.log import Fact
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.games import game_of
from gmscreen.recap.narration import Narration, narrate

LINGERS = timedelta(seconds=90)  # outside a fight
LOOK_BACK = 200  # entries of the log
_WIPES = ("fight_started", "fight_ended", "fight_paused", "fight_resumed", "handout_shown", "text_shown")


def narration(session: Session) -> Narration | None:
    """In a fight it stays until the end of the next turn. What the turn brings, such as bleeding, comes second."""
    campaign, game = session.campaign, game_of(session.campaign)
    turns_passed, of_the_turn = 0, None
    for entry in islice(session.log.as_it_stands(), LOOK_BACK):
        if campaign.fight is None and (entry.fight or not entry.at or session.now() - entry.at >= LINGERS):
            break
        facts = entry.for_players()
        if entry.id in campaign.overview.withheld:
            break
        is_turn = any(fact.kind == "turn" for fact in facts)
        if narrate(facts, game.phrasebook, game.vocabulary):
            named = [_as_known_now(campaign, fact) for fact in facts]
            told = (
                narrate(list(filter(None, named)), game.phrasebook, game.vocabulary) if all(named) else None
            )
            if not is_turn:
                return told
            of_the_turn = of_the_turn or told
        # The turn of someone who is dying passes by itself, with no time to read.
        turns_passed += any(fact.kind == "turn" and not _has_fallen(campaign, fact.who) for fact in facts)
        is_restaged = entry.facts[0].kind == "stage_changed"  # “Previously…” tells no public fact
        is_restaged |= any(fact.kind == "scene_opened" for fact in entry.facts)
        if turns_passed > 1 or is_restaged or any(fact.kind in _WIPES for fact in facts):
            break
    return of_the_turn


def _has_fallen(campaign: Campaign, who: str | None) -> bool:
    return who in campaign.characters and campaign.has_fallen(who or "")


def _as_known_now(campaign: Campaign, fact: Fact) -> Fact | None:
    """The GM may have given an alias since, or hidden someone: then it is None."""
    details = dict(fact.details)
    for role, who in (("who", fact.who), ("target", fact.target)):
        if who and who in campaign.characters and campaign.characters[who].kind != "template":
            if (name := secrecy.known_as(campaign, who)) is None:
                return None
            details[role] = name
    return replace(fact, details=details)
