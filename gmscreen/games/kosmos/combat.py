"""Stances and attacks."""

from msgspec.structs import replace

from gmscreen.campaign import turns
from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.games.kosmos import KosmosDraft, wounds
from gmscreen.games.kosmos.rolling import tell_roll
from gmscreen.i18n import _
from gmscreen.rules.kosmos import order
from gmscreen.rules.kosmos.attack import Attack, Exchange, after_engaging, members_waiting, resolve, weapon_at
from gmscreen.rules.kosmos.sheet import Stance, TwoWeapons
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.values import Term


def take_stance(draft: KosmosDraft, who: str, stance: Stance, two_weapons: TwoWeapons) -> None:
    sheet = draft.sheet(who)
    guard = replace(sheet.guard, stance=stance, two_weapons=two_weapons)
    if guard != sheet.guard:
        draft.put_sheet(who, replace(sheet, guard=guard))
        name = (
            TABLES.stances[stance].name
            if stance != sheet.guard.stance or two_weapons == "no"
            else TERMS["two_weapons"]
        )
        draft.tell("stance", who, name=name)


def lasting_terms(draft: KosmosDraft, who: str) -> tuple[Term, ...]:
    """What the reaction roll adds to every attack of the fight."""
    combatant = draft.campaign.fight.find(who) if draft.campaign.fight else None
    return order.attack_terms(combatant.initiative.band) if combatant else ()


def attack(draft: KosmosDraft, attacker: str, defender: str, plan: Attack, dice: Dice) -> Exchange:
    if attacker == defender:
        raise Refusal(_("Choose a target other than the attacker."), "target")
    striker, victim = draft.sheet(attacker), draft.sheet(defender)
    result = resolve(striker, victim, plan, draft.rules, dice)
    weapon = weapon_at(striker, plan.weapon).name
    tell_roll(draft, "attack", attacker, result.roll, target=defender, weapon=weapon)
    second_blow = striker.guard.carnage and turns.last_target(draft.campaign, attacker) in (defender, None)
    if not second_blow and not members_waiting(striker):
        turns.charge_action(draft, attacker)
    turns.remember_target(draft, attacker, defender)
    draft.put_sheet(
        attacker, after_engaging(result.attacker, plan) if draft.campaign.fight else result.attacker
    )
    for option in result.options:
        draft.tell("option", option=option)
    if result.overruled:
        draft.tell("overruled")
    if result.damage:
        wounds.record(draft, defender, result.defender, result.lost, by_attack=True)
    else:
        draft.put_sheet(defender, result.defender)
    if result.dropped:
        draft.tell("dropped", defender, item=result.dropped.name)
    if "precise" in result.options and plan.hinders == "protection":
        draft.tell("protection_lost", defender)
    elif "precise" in result.options:
        draft.tell("hindered", defender, name=TERMS[plan.hinders])
    return result
