"""Figures for someone who has none, from a role of the generator, a template or an entry of the bestiary."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from gmscreen import cells
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Member
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import RandomDice
from gmscreen.exchange.games import format_of
from gmscreen.i18n import shown
from gmscreen.library import bestiary, generator
from gmscreen.scenario import cast
from gmscreen.text import capitalised, figure

ORDINARY = 1  # among the generator's levels
_SHORTEST = 4  # letters of a word that tells what someone is


def listed(campaign: Campaign) -> dict[str, str]:
    """The name of each profile, by its key: the roles first."""
    return generator.roles(campaign) | _templates(campaign) | _creatures(campaign)


def _templates(campaign: Campaign) -> dict[str, str]:
    return {each.id: each.name for each in campaign.of_kind("template")}


def _creatures(campaign: Campaign) -> dict[str, str]:
    return {key: each.name for key, each in bestiary.entries(campaign).items()}


def likely(campaign: Campaign, name: str) -> str:
    return named_like(campaign, name) or generator.bystander(campaign)


def named_like(campaign: Campaign, name: str) -> str | None:
    """The GM's template whose whole name is in that one.

    Else ours that shares most words with it, as “Wolf” does with “Starving wolf”.
    """
    words = set(cells.words(name))
    templates = {key: set(cells.words(each)) for key, each in _templates(campaign).items()}
    if own := {key: len(each) for key, each in templates.items() if each and each <= words}:
        return max(own, key=own.__getitem__)
    telling = {word for word in words if len(word) >= _SHORTEST} if len(words) > 1 else words
    ours = generator.roles(campaign) | _creatures(campaign)
    shared = {key: len(telling.intersection(cells.words(each))) for key, each in ours.items()}
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] else None


def is_a_kind(campaign: Campaign, name: str) -> bool:
    """“Wolf” is, since it is all in the name of one of our profiles. “Bruno the wolf” is someone."""
    words, ours = set(cells.words(name)), generator.roles(campaign) | _creatures(campaign)
    return bool(words) and any(words <= set(cells.words(each)) for each in ours.values())


def sheet(campaign: Campaign, name: str, profile: str, level: int = ORDINARY) -> Any:
    """The name seeds a role's figures, so they are the same when a form is applied as when it was read."""
    if entry := campaign.characters.get(profile) or bestiary.entries(campaign).get(profile):
        return campaign.game.fresh(entry.sheet)
    seeds = dict.fromkeys(generator.PARTS, zlib.crc32(name.encode(errors="replace")))
    return generator.generate(campaign, profile, level, seeds).sheet


def in_short(campaign: Campaign, figures: Any) -> str:
    """Its scores and its arms."""
    scores = (each for each in format_of(campaign.game.key).fields(campaign.rules) if each.expected)
    arms = (f"{shown(each.name)} {each.figures}".strip() for each in campaign.game.armoury.pieces(figures))
    return " · ".join(
        (
            *(f"{capitalised(shown(each.title))}\xa0{figure(int(each.write(figures)))}" for each in scores),
            *arms,
        )
    )


def give(draft: Draft, who: str, figures: Any) -> None:
    character = draft.character(who)
    draft.put(
        replace(character, sheet=draft.game.as_kind(figures, character.kind, draft.rules), has_figures=True)
    )
    draft.tell("given_figures", who)


def give_likely(draft: Draft, chosen: Iterable[str]) -> None:
    """To those of them who have no figures."""
    for each in map(draft.character, chosen):
        if not each.has_figures:
            give(draft, each.id, sheet(draft.campaign, each.name, likely(draft.campaign, each.name)))


def as_they_would_fight(campaign: Campaign, members: Iterable[Member]) -> Campaign:
    """For a forecast: with the figures that starting their fight would give."""
    draft = Draft(campaign, RandomDice(), 0)
    give_likely(draft, (each.character for each in members))
    return draft.campaign


@registered
def agree(draft: Draft, scene_id: str, members: Sequence[Member]) -> str:
    """As `cast.agree`, with figures for those who lack them."""
    give_likely(draft, (each.character for each in members))
    return cast.agree(draft, scene_id, members)


@registered
def start_fight(draft: Draft, scene_id: str, members: Sequence[Member]) -> None:
    give_likely(draft, (each.character for each in members))
    cast.start_fight(draft, scene_id, members)
