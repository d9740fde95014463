"""Starting and ending a fight, and who is in it."""

import re

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import effects, turns
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Combatant, Fight, Side, new_id
from gmscreen.errors import Refusal
from gmscreen.i18n import _


def start(draft: Draft, encounter_id: str | None = None) -> None:
    """Brings in the party and the encounter's members, with initiative rolled and round 1 not begun."""
    if running := draft.campaign.fight:
        raise Refusal(_("“{name}” is still running. End it first.").format(name=running.name))
    encounter = draft.campaign.encounters[encounter_id] if encounter_id else None
    fight = Fight(new_id(), encounter.name if encounter else _("Skirmish"), encounter=encounter_id)
    draft.put(fight, replace(draft.campaign.overview, fight=fight.id))
    draft.tell("fight_started", name=fight.name)
    for pc in draft.campaign.of_kind("pc"):
        if not draft.campaign.is_out(pc.id):
            _enlist(draft, pc.id, 1, "party")
    for member in encounter.members if encounter else ():
        if draft.fight.find(member.character) is None:
            _enlist(draft, member.character, member.count, member.side)
    turns.roll_initiative(draft, draft.dice)


def add(draft: Draft, who: str, count: int = 1, side: Side = "foe") -> list[str]:
    """Adds a character, or numbered copies of a template, and starts a fight if none is running."""
    character = draft.character(who)
    if draft.campaign.fight is None:
        start(draft)
        if draft.fight.find(who):
            return [who]
    if present := draft.fight.find(who):
        if not present.away:
            raise Refusal(_("{who} is already in the fight.").format(who=character.name))
        bring_back(draft, who)
        return [who]
    if character.kind == "template" and count > 1:
        draft.tell("joined_many", who, n=count)
    else:
        draft.tell("joined", who)
    newcomers = _enlist(draft, who, count, "party" if character.kind == "pc" else side)
    for newcomer in newcomers:
        initiative = draft.game.roll_initiative(draft, newcomer, draft.dice)
        index = turns.place(draft, replace(draft.combatant(newcomer), initiative=initiative))
        # Whoever arrives above the active combatant has missed their place this round.
        if any(later.id == draft.fight.active for later in draft.fight.order[index:]):
            draft.put_combatant(replace(draft.combatant(newcomer), had_turn=True))
    return newcomers


def _enlist(draft: Draft, who: str, count: int, side: Side) -> list[str]:
    character = draft.character(who)
    arrivals = _copies(draft, character, count) if character.kind == "template" else [character]
    if len(draft.fight.order) + len(arrivals) > limits.COMBATANTS:
        raise Refusal(_("A fight holds at most {most} combatants.").format(most=limits.COMBATANTS), "count")
    order = (*draft.fight.order, *(Combatant(arrival.id, side) for arrival in arrivals))
    draft.put(*arrivals, replace(draft.fight, order=order))
    return [arrival.id for arrival in arrivals]


def _copies(draft: Draft, template: Character, count: int) -> list[Character]:
    sheet = draft.game.fresh(template.sheet)
    pattern = re.compile(re.escape(template.name) + r"(?: ([0-9]+))?")
    names = (draft.character(combatant.id).name for combatant in draft.fight.order)
    last = max((int(match[1] or 1) for match in map(pattern.fullmatch, names) if match), default=0)
    extra = replace(template, kind="extra", template=template.id, sheet=sheet, loss=None)
    if (group := draft.game.as_group(sheet, count)) is not None:
        name = f"{template.name} {last + 1}" if last else template.name
        return [replace(extra, id=new_id(), name=name, sheet=group)]
    return [replace(extra, id=new_id(), name=f"{template.name} {last + n + 1}") for n in range(count)]


def leave(draft: Draft, who: str) -> None:
    """The combatant keeps their place, their name and their wounds, for `bring_back`."""
    draft.put_combatant(replace(draft.combatant(who), away=True))
    draft.tell("left", who)


def bring_back(draft: Draft, who: str) -> None:
    """Back from flight or, for one who is here, back on their feet."""
    combatant = draft.campaign.fight.find(who) if draft.campaign.fight else None
    if combatant and combatant.away:
        draft.put_combatant(replace(combatant, away=False))
    else:
        draft.put_sheet(who, draft.game.revived(draft.sheet(who), draft.rules))
    draft.tell("returned", who)


def remove(draft: Draft, who: str) -> None:
    """Takes a combatant off the list for good. If it was their turn, the turn moves on."""
    was_active = draft.fight.active == draft.combatant(who).id
    draft.tell("removed", who)
    order = tuple(combatant for combatant in draft.fight.order if combatant.id != who)
    draft.put(replace(draft.fight, order=order, active=None if was_active else draft.fight.active))
    _release(draft, who)
    if was_active and any(turns.in_play(draft.campaign, combatant) for combatant in order):
        turns.next_turn(draft)


def _release(draft: Draft, who: str) -> None:
    effects.turn_began(draft, who)  # what waited for their turn would wait for ever
    character = draft.character(who)
    if character.kind == "extra":
        draft.remove(character, *draft.campaign.effects_on(who))
    else:
        draft.put_sheet(who, draft.game.after_fight(character.sheet))


def reset(draft: Draft) -> None:
    """Back to before round 1. Wounds stay."""
    order = tuple(replace(c, actions_spent=0, had_turn=False) for c in draft.fight.order)
    draft.put(replace(draft.fight, order=order, round=0, active=None))
    draft.tell("fight_reset")


def end(draft: Draft) -> None:
    fight = draft.fight
    draft.tell("fight_ended", name=fight.name, n=fight.round)
    for combatant in fight.order:
        _release(draft, combatant.id)
    draft.remove(fight)
    draft.put(replace(draft.campaign.overview, fight=None))
