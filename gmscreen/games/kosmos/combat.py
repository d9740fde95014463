"""Stances and attacks."""

from msgspec.structs import replace

from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.games.kosmos import KosmosDraft, wounds
from gmscreen.games.kosmos.rolling import tell_roll
from gmscreen.i18n import _
from gmscreen.play import turns
from gmscreen.rules.kosmos import clash, order, points
from gmscreen.rules.kosmos.attack import (
    Attack,
    Exchange,
    after_engaging,
    members_waiting,
    must_reload,
    picked_up,
    resolve,
    spurred,
    weapon_at,
    weapon_of,
    with_attacks_due,
    with_reloading,
)
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import DailyUse, Sheet, Stance, Trait, TwoWeapons
from gmscreen.rules.kosmos.tables import SHORT_RANGE, TABLES, TERMS
from gmscreen.values import Term


def change_guard(draft: KosmosDraft, who: str, **changes: object) -> None:
    """A fresh loss stays open."""
    character = draft.character(who)
    draft.put_sheet(
        who, replace(character.sheet, guard=replace(character.sheet.guard, **changes)), character.loss
    )


def change_grip(draft: KosmosDraft, who: str, two_handed: bool) -> None:
    change_guard(draft, who, two_handed=two_handed)
    draft.tell("stance", who, name=TERMS["both_hands" if two_handed else "shield"])


def take_stance(draft: KosmosDraft, who: str, stance: Stance, two_weapons: TwoWeapons) -> None:
    sheet = draft.sheet(who)
    guard = replace(sheet.guard, stance=stance, two_weapons=two_weapons)
    has_acted = draft.campaign.combatant(who) and not draft.campaign.actions_left(who)
    if stance == "total" != sheet.guard.stance and has_acted:
        message = _("{who} has already acted this round, and total defence takes the action.")
        raise Refusal(message.format(who=draft.character(who).name), "stance")
    if guard != sheet.guard:
        draft.put_sheet(who, replace(sheet, guard=guard))
        name = (
            TABLES.stances[stance].name
            if stance != sheet.guard.stance or two_weapons == "no"
            else TERMS[f"two_weapons_{two_weapons}"]
        )
        draft.tell("stance", who, name=name)


def lasting_terms(draft: KosmosDraft, who: str) -> tuple[Term, ...]:
    """What the reaction roll adds to every attack of the fight."""
    combatant = draft.campaign.combatant(who)
    return order.attack_terms(combatant.initiative.band) if combatant else ()


def is_caught_out(campaign: Campaign[Sheet, Rules], who: str) -> bool:
    own = campaign.combatant(who)
    return bool(campaign.fight and own and order.is_caught_out(own.initiative.band, campaign.fight.round))


def has_shield_down(campaign: Campaign[Sheet, Rules], who: str) -> bool:
    return is_caught_out(campaign, who) or campaign.has_fallen(who)


def drop_guard_if_fallen(draft: KosmosDraft, who: str) -> None:
    """Not as they fall, since a point may still take that blow back."""
    if draft.campaign.has_fallen(who):
        change_guard(draft, who, stance="normal", two_weapons="no")


def call_is_free(sheet: Sheet, boon: Trait, day: int) -> bool:
    return DailyUse(boon.effect, day) not in sheet.calls


def after_free_call(sheet: Sheet, boon: Trait, day: int) -> Sheet:
    today = (call for call in sheet.calls if call.day == day)
    return replace(sheet, calls=(*today, DailyUse(boon.effect, day)))


def call_dice(boon: Trait) -> tuple[bool, Term]:
    """Whether it is aimed at the foes, and the dice that it gives those who hear it."""
    at_foes = boon.effect == "war_cry"
    return at_foes, Term(boon.name, -boon.amount if at_foes else boon.amount)


def call_out(draft: KosmosDraft, who: str, boon: Trait) -> None:
    """A war cry shakes the foes, and an inspiring word heartens the allies, for one turn each."""
    caller, sheet, day = draft.combatant(who), draft.sheet(who), draft.campaign.overview.day
    draft.tell("called_out", who, name=boon.name)
    if call_is_free(sheet, boon, day):
        draft.put_sheet(who, after_free_call(sheet, boon, day))
    else:
        draft.put_sheet(who, points.spend(sheet, draft.rules))
        draft.tell("point", who, use="call")
    at_foes, dice = call_dice(boon)
    for other in draft.fight.order:
        if other.id != who and other.opposes(caller) == at_foes and turns.in_play(draft.campaign, other):
            acting = other.id == draft.fight.active and draft.campaign.actions_left(other.id) > 0
            later = not draft.fight.round or (other.had_turn and not acting)
            draft.put_sheet(
                other.id, spurred(draft.sheet(other.id), dice, later), draft.character(other.id).loss
            )


def catch_breath(draft: KosmosDraft, who: str) -> None:
    """The action that “Just a scratch” costs under a house rule."""
    sheet = draft.sheet(who)
    if sheet.guard.winded and not draft.campaign.is_out(who):
        draft.put_sheet(who, replace(sheet, guard=replace(sheet.guard, winded=False)))
        turns.charge_action(draft, who)
        draft.tell("winded", who)


def is_second_blow(campaign: Campaign[Sheet, Rules], attacker: str, defender: str) -> bool:
    """That of a Carnage, which in Kosmos is against the same foe."""
    due = campaign.characters[attacker].sheet.guard.attacks_due > 0
    return due and (
        campaign.rules.carnage_on_any_foe or turns.last_target(campaign, attacker) in (defender, None)
    )


def second_target(campaign: Campaign[Sheet, Rules], attacker: str, struck: str) -> str | None:
    """The likeliest for the second attack of a Carnage, if anyone is left for it."""
    if not campaign.is_out(struck):
        return struck
    return turns.likely_target(campaign, attacker) if campaign.rules.carnage_on_any_foe else None


def likely_range(campaign: Campaign[Sheet, Rules], who: str) -> int:
    """That of their last shot in this fight, or else of a shot at them, or else of anyone's."""
    order = campaign.fight.order if campaign.fight else ()
    nearest_first = sorted(order, key=lambda each: (each.id != who, each.target != who))
    return next((each.range for each in nearest_first if each.range is not None), SHORT_RANGE)


def defend(draft: KosmosDraft, who: str) -> None:
    """The action of a round in total defence."""
    turns.take_action(draft, who)
    draft.tell("defends", who)


def pick_up(draft: KosmosDraft, who: str, takes_the_action: bool = False) -> None:
    character = draft.character(who)
    draft.put_sheet(who, picked_up(character.sheet), character.loss)
    for weapon in character.sheet.weapons:
        if weapon.state == "dropped":
            draft.tell("picked_up", who, item=weapon.name)
    if takes_the_action:
        turns.charge_action(draft, who)
        draft.game.lower_guard(draft, who)


def reload(draft: KosmosDraft, who: str) -> None:
    change_guard(draft, who, reloading=max(0, draft.sheet(who).guard.reloading - 1))
    if rounds := draft.sheet(who).guard.reloading:
        draft.tell("still_reloading", who, n=rounds)
    else:
        draft.tell("reloads", who)
    turns.charge_action(draft, who)


def clash_with(draft: KosmosDraft, attacker: str, defender: str, plan: Attack) -> None:
    """Rabble against rabble. It is the action of both sides, so that they clash once a round."""
    striker, victim = draft.sheet(attacker), draft.sheet(defender)
    survivors, struck = clash.resolve(striker, victim, plan, draft.dice)
    draft.tell("clash", attacker, target=defender)
    if not members_waiting(striker):
        turns.charge_action(draft, attacker)
    if draft.campaign.actions_left(defender):
        turns.charge_action(draft, defender)
    turns.remember_target(draft, attacker, defender)
    wounds.record(draft, defender, struck, struck.fallen - victim.fallen)
    draft.tell("clash_back", defender, target=attacker)
    lost = survivors.fallen - striker.fallen
    if draft.campaign.fight:  # the fallen were among those engaged
        used = after_engaging(striker, plan).guard.members_used
        survivors = replace(survivors, guard=replace(survivors.guard, members_used=max(0, used - lost)))
    wounds.record(draft, attacker, survivors, lost)


def attack(draft: KosmosDraft, attacker: str, defender: str, plan: Attack) -> Exchange:
    if attacker == defender:
        raise Refusal(_("Choose a target other than the attacker."), "target")
    drop_guard_if_fallen(draft, defender)
    striker, victim = draft.sheet(attacker), draft.sheet(defender)
    if clash.is_clash(striker, victim):
        raise Refusal(_("Rabble against rabble make no attack roll."), "target")
    if must_reload(striker, weapon_at(striker, plan.weapon)):
        raise Refusal(_("This weapon has to be reloaded first."))
    plan = replace(plan, caught_out=has_shield_down(draft.campaign, defender))
    if not is_second_blow(draft.campaign, attacker, defender):
        striker = with_attacks_due(striker, 0)
    result = resolve(striker, victim, plan, draft.rules, draft.dice)
    weapon = weapon_at(striker, plan.weapon).name
    tell_roll(draft, "attack", attacker, result.roll, target=defender, weapon=weapon)
    if weapon_of(striker, plan).kind == "ranged":
        draft.tell("range", name=TABLES.ranges[plan.range].name)
        if own := draft.campaign.combatant(attacker):
            draft.put_combatant(replace(own, range=plan.range))
    if not striker.guard.attacks_due and not members_waiting(striker):
        turns.charge_action(draft, attacker)
    turns.remember_target(draft, attacker, defender)
    draft.put(replace(draft.character(attacker), loss=None))  # whoever strikes back has let the blow stand
    if draft.campaign.fight:
        draft.put_sheet(attacker, after_engaging(result.attacker, plan))
    else:  # no round will pass
        draft.put_sheet(attacker, with_reloading(result.attacker, 0))
    for option in result.options:
        draft.tell("option", option=option)
    if plan.doubled and result.damage:
        draft.tell("doubled")
    if result.overruled:
        draft.tell("overruled")
    if result.damage:
        wounds.record(draft, defender, result.defender, result.lost, by_attack=True)
    else:
        draft.put_sheet(defender, result.defender)
    for lost in result.disarmed:
        draft.tell("dropped", defender, item=lost.name)
    if "precise" in result.options and plan.hinders == "protection":
        draft.tell("protection_lost", defender)
    elif "precise" in result.options:
        draft.tell("hindered", defender, name=TERMS[plan.hinders])
    return result
