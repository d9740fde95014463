"""Importing and comparing rosters, with no window."""

from pathlib import Path

from gmscreen.exchange import importing, sources
from tables import table

SAMPLES = Path(__file__).parent / "exchange" / "samples"


def imported(path, game="goblins"):
    (session,) = table(game)
    session.do(importing.add_all, sources.from_file(path, session.campaign))
    return session.campaign


def by_name(campaign):
    return {character.name: character for character in campaign.characters.values()}


def essence(campaign):
    """The roster without its ids."""
    listed = campaign.of_kind("pc", "npc", "template")
    return sorted(((c.name, c.kind, c.tags, c.notes, c.sheet) for c in listed), key=repr)
