"""Starting, pausing and ending a fight, and who is in it."""

import re

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import aliases, secrecy
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.model import Camp, Combatant, Fight, Member
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.play import arrivals, belongings, effects, headcounts, innate_powers, showcase, turns
from gmscreen.text import within_length

ALLY = re.compile("ally|allies|alliée?s?", re.IGNORECASE)


@registered
def start(draft: Draft, encounter_id: str | None = None, roll: bool = True) -> None:
    """Brings in the party and the encounter's members, with initiative rolled and round 1 not begun."""
    if running := draft.campaign.fight:
        raise Refusal(_("“{name}” is still running. End it or pause it first.").format(name=running.name))
    if encounter_id is None:
        _open(draft, Fight(new_id(), _("Skirmish")), ())
    else:
        encounter = draft.campaign.encounters[encounter_id]
        fit = tuple(member for member in encounter.members if not stays_out(draft.campaign, member))
        counted = tuple(headcounts.rolled(draft, member) for member in fit)
        _open(draft, Fight(new_id(), encounter.name, encounter=encounter_id), counted)
        surprise(draft, encounter.surprised)
        for member in encounter.members:
            if member not in fit:
                draft.tell("stays_out", member.character)
    if roll:
        turns.roll_initiative(draft)


def surprise(draft: Draft, camp: Camp | None) -> None:
    """What being caught out costs is up to the game."""
    if camp != draft.fight.surprised:
        draft.put(replace(draft.fight, surprised=camp))
        draft.tell(f"{camp or 'nobody'}_surprised")


def stays_out(campaign: Campaign, member: Member) -> bool:
    """A named NPC who fell in an earlier fight, and has not been brought back."""
    return campaign.characters[member.character].kind != "template" and campaign.is_out(member.character)


def _open(draft: Draft, fight: Fight, members: tuple[Member, ...]) -> list[str]:
    turns.close_losses(draft)
    showcase.put_words_away(draft)
    later = tuple(member for member in members if member.arrives > 1)
    draft.put(replace(fight, reinforcements=later), replace(draft.campaign.overview, fight=fight.id))
    draft.tell("fight_started", name=fight.name)
    for pc in draft.campaign.party():
        if not draft.campaign.is_out(pc.id):
            arrivals.enlist(draft, Member(pc.id))
    return [who for member in members if member not in later for who in arrivals.enlist(draft, member)]


def add(draft: Draft, member: Member) -> list[str]:
    """Adds a character, or numbered copies of a template, and starts a fight if none is running."""
    who = member.character
    if draft.campaign.fight is None:
        newcomers = _open(draft, Fight(new_id(), _("Skirmish")), (member,))
        turns.roll_initiative(draft)
        return newcomers or [who]
    if present := draft.fight.find(who):
        if not present.away:
            raise Refusal(_("{who} is already in the fight.").format(who=draft.character(who).name), "who")
        bring_back(draft, who)
        return [who]
    return arrivals.join(draft, member)


def usual_alias(campaign: Campaign, who: str) -> str:
    """More of a kind come under the name that the others have, here or elsewhere, or they would give it away."""
    if campaign.characters[who].kind != "template":
        return campaign.characters[who].alias
    order = campaign.fight.order if campaign.fight else ()
    fighting = [each.alias for each in order if campaign.characters[each.id].template == who]
    members = (member for each in campaign.encounters.values() for member in each.members)
    prepared = [each.alias for each in members if each.character == who]
    return next(filter(None, fighting or prepared), campaign.characters[who].alias)


def allies(campaign: Campaign) -> set[str]:
    """The named NPCs who are tagged as allies or are so in an encounter, and are a foe in none."""
    members = [member for each in campaign.encounters.values() for member in each.members]
    friendly = {each.character for each in members if each.side == "ally"}
    friendly.update(each.id for each in campaign.of_kind("npc") if any(map(ALLY.fullmatch, each.tags)))
    hostile = {each.character for each in members if each.side == "foe"}
    return {who for who in friendly - hostile if campaign.characters[who].kind == "npc"}


@registered
def leave(draft: Draft, who: str) -> None:
    """The combatant keeps their place, their name and their wounds, for `bring_back`."""
    draft.put_combatant(replace(draft.combatant(who), away=True))
    draft.tell("left", who)


@registered
def surrender(draft: Draft, who: str) -> None:
    """They leave the fight, and what they carry is left to the party."""
    draft.put_combatant(replace(draft.combatant(who), away=True, surrendered=True))
    draft.tell("surrendered", who)


@registered
def bring_back(draft: Draft, who: str) -> None:
    """Back from flight or, for one who is here, back on their feet."""
    combatant = draft.campaign.combatant(who)
    if combatant and combatant.away:
        draft.put_combatant(replace(combatant, away=False, surrendered=False))
    else:
        draft.put_sheet(who, draft.game.revived(draft.sheet(who), draft.rules))
    draft.tell("returned", who)


@registered
def hide_or_reveal(draft: Draft, who: str) -> None:
    combatant = draft.combatant(who)
    draft.put_combatant(replace(combatant, hidden=not combatant.hidden))
    draft.put(aliases.numbered(draft.fight))
    if not combatant.hidden:
        draft.tell("hidden", who)
    arrivals.close_gaps(draft, draft.character(who).template)
    if combatant.hidden:
        draft.tell("revealed", who)  # under the number that the players will know


@registered
def set_alias(draft: Draft, who: str, alias: str) -> None:
    """A named NPC keeps it from one fight to the next, and may be given it beforehand."""
    alias = within_length(alias.strip(), limits.NAME_LENGTH, "alias")
    character, combatant = draft.character(who), draft.campaign.combatant(who)
    if alias == (combatant or character).alias:
        return
    was = secrecy.known_as(draft.campaign, who) or (combatant or character).alias
    if character.kind == "npc":
        draft.put(replace(character, alias=alias))
    if combatant:
        draft.put_combatant(replace(combatant, alias=alias, alias_number=0))
        draft.put(aliases.numbered(draft.fight))
    if alias:
        draft.tell("alias", who, name=alias)
    if combatant:
        arrivals.close_gaps(draft, character.template)
    if not alias:
        draft.tell("unmasked", who, name=was)  # under the number that the players will know


def without(fight: Fight, who: str) -> Fight:
    return replace(
        fight,
        order=tuple(combatant for combatant in fight.order if combatant.id != who),
        active=None if fight.active == who else fight.active,
        reinforcements=tuple(member for member in fight.reinforcements if member.character != who),
    )


@registered
def remove(draft: Draft, who: str) -> None:
    """Takes a combatant off the list for good. If it was their turn, the turn moves on."""
    was_active = draft.fight.active == draft.combatant(who).id
    draft.tell("removed", who)
    draft.put(without(draft.fight, who))
    _release(draft, who)
    if was_active and any(turns.in_play(draft.campaign, combatant) for combatant in draft.fight.order):
        turns.next_turn(draft)


def _release(draft: Draft, who: str) -> None:
    if any(fight.find(who) for fight in draft.campaign.paused_fights):
        return
    effects.no_more_turns(draft, who)
    innate_powers.let_go(draft, who)
    character = draft.character(who)
    if character.kind == "extra":
        draft.remove(character)
    else:
        still_open = draft.game.lasting_loss(character, draft.rules)
        draft.put_sheet(who, draft.game.after_fight(character.sheet), still_open)


@registered
def reset(draft: Draft) -> None:
    """Back to before round 1. Wounds stay, and the reinforcements that had come are awaited again."""
    draft.tell("fight_reset")
    for combatant in draft.fight.order:
        if combatant.reinforcement:
            draft.put(without(draft.fight, combatant.id))
            _release(draft, combatant.id)
    fight = turns.rewound(draft.fight)
    fight = replace(fight, order=tuple(replace(combatant, used=()) for combatant in fight.order))
    awaited = (*fight.arrived, *fight.reinforcements)
    draft.put(replace(fight, round=0, settled=(), cues_seen=0, reinforcements=awaited, arrived=()))


@registered
def pause(draft: Draft) -> None:
    draft.tell("fight_paused", name=draft.fight.name)
    draft.put(replace(draft.campaign.overview, fight=None))


def resume(draft: Draft, fight_id: str) -> None:
    if draft.campaign.fight:
        pause(draft)
    draft.put(replace(draft.campaign.overview, fight=fight_id))
    draft.tell("fight_resumed", name=draft.fight.name)


@registered
def end(draft: Draft) -> None:
    """The log gets a short summary: who fell, and what it cost the party."""
    fight, campaign = draft.fight, draft.campaign
    draft.tell("fight_ended", name=fight.name, n=fight.round)
    fates: dict[str, list[str]] = {"fight_fallen": [], "fight_dead": [], "fight_dying": []}
    for combatant in fight.order:
        if fate := _fate(campaign, combatant):
            fates[fate].append(campaign.characters[combatant.id].name)
    belongings.gather_spoils(draft)
    for fate, names in fates.items():
        if names:
            draft.tell(fate, names=", ".join(names))
    for combatant in fight.order:
        # The log may not have named them yet.
        if (
            turns.in_play(campaign, combatant)
            and combatant.side != "party"
            and not (combatant.hidden or _fate(campaign, combatant))
        ):
            draft.tell("still_there", combatant.id, side=combatant.side)
        if campaign.characters[combatant.id].kind != "extra":
            effects.fight_over(draft, combatant.id)
            draft.game.end_fight(draft, combatant.id)
            if combatant.side == "foe":  # only a player may still speak up
                draft.put(replace(draft.character(combatant.id), loss=None))
        health = draft.campaign.health(combatant.id)[0]  # of those who wake now, too
        if combatant.side == "party" and health != combatant.health_on_entry:
            draft.tell("fight_toll", combatant.id, before=combatant.health_on_entry, after=health)
        _release(draft, combatant.id)
    draft.remove(fight)


def _fate(campaign: Campaign, combatant: Combatant) -> str:
    if combatant.side == "foe":
        return "fight_fallen" if campaign.has_fallen(combatant.id) else ""
    if campaign.game.is_dead(campaign.characters[combatant.id].sheet, campaign.rules):
        return "fight_dead"
    return "fight_dying" if campaign.is_dying(combatant.id) else ""
