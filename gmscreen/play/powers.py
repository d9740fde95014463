"""Giving powers, and using them."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.state import Campaign
from gmscreen.cells import same_name
from gmscreen.errors import Refusal
from gmscreen.i18n import _, shown
from gmscreen.play import due_effects, effects, innate_powers, roster, turns
from gmscreen.powers import acting
from gmscreen.powers.acting import Body
from gmscreen.powers.model import Power, Use
from gmscreen.text import labelled
from gmscreen.values import Name


def find(campaign: Campaign, who: str, name: Name) -> Power:
    known = campaign.powers(who) if who in campaign.characters else ()
    if power := next((power for power in known if power.name == name), None):
        return power
    raise Refusal(_("This power is no longer on the sheet."))


def save(draft: Draft, who: str, old_name: Name | None, power: Power) -> None:
    """In place of the power of that name; without one, at the end."""
    known = draft.campaign.powers(who)
    old = None if old_name is None else find(draft.campaign, who, old_name)
    if any(other is not old and same_name(other.name, power.name) for other in known):
        raise Refusal(_("There is already a power called “{name}”.").format(name=shown(power.name)), "name")
    saved = tuple(power if other is old else other for other in known) if old else (*known, power)
    if len(saved) > limits.POWERS:
        raise Refusal(_("A character has at most {most} powers.").format(most=limits.POWERS))
    _put(draft, who, saved)


def remove(draft: Draft, who: str, name: Name) -> None:
    _put(draft, who, tuple(power for power in draft.campaign.powers(who) if power.name != name))


def _put(draft: Draft, who: str, known: tuple[Power, ...]) -> None:
    touches_innate = any(power.innate for power in set(known) ^ set(draft.campaign.powers(who)))
    if touches_innate:
        innate_powers.let_go(draft, who)
    roster.edit_sheet(draft, who, replace(draft.sheet(who), powers=known))
    if touches_innate and draft.campaign.is_in_any_fight(who):
        innate_powers.take_hold(draft, who)


def used(campaign: Campaign, who: str) -> tuple[Use, ...]:
    """Outside a fight nothing is counted."""
    combatant = campaign.combatant(who)
    return combatant.used if combatant else ()


def is_ready(campaign: Campaign, who: str, power: Power) -> bool:
    return acting.is_ready(power, used(campaign, who), campaign.fight.round if campaign.fight else 0)


def at_will(campaign: Campaign, who: str) -> list[Power]:
    return [power for power in campaign.powers(who) if power.takes_an_action]


def left_to_the_gm(campaign: Campaign, who: str) -> list[str]:
    """What is said of someone and that no rule applies: their powers that are only words, then the notes."""
    in_words = (each for each in campaign.powers(who) if each.is_only_words)
    told = [labelled(shown(each.name), shown(each.description)) for each in in_words if each.description]
    return [*told, *filter(str.strip, campaign.characters[who].notes.splitlines())]


def after_wound(campaign: Campaign, who: str, weapon: Name, target: str) -> list[Power]:
    """What a weapon has to offer, once it has wounded the target."""
    carried = [] if campaign.is_out(target) else acting.carried_by(campaign.powers(who), weapon)
    return [power for power in carried if is_ready(campaign, who, power)]


def use(
    draft: Draft, who: str, power: Power, targets: Mapping[str, Body], purpose: str = acting.POWER
) -> list[str]:
    """Returns those who did not resist. One that is spent or recharging can be used: the log says so."""
    # One with no figures may be nothing that the players can see, such as a boon.
    with draft.secretly(power.is_only_words and draft.character(who).kind != "pc"):
        draft.tell("power_used", who, name=power.name)
    if not is_ready(draft.campaign, who, power):
        draft.tell("power_not_ready")
    if not power.weapon:
        turns.charge_action(draft, who)
        draft.game.lower_guard(draft, who)
    if power.uses or power.recharge:
        _count_use(draft, who, power)
    with ExitStack() as losses:
        for target in targets if power.weapon else ():
            losses.enter_context(due_effects.one_loss(draft, target))
        struck = acting.strike(power, targets, draft.dice, purpose)
    for target in struck:
        if power.condition and not draft.campaign.is_out(target):
            before = set(draft.campaign.effects)
            effects.inflict(draft, target, power.condition)
            if power.weapon:
                _tie_to_wound(draft, target, draft.campaign.effects.keys() - before)
    return struck


def _tie_to_wound(draft: Draft, who: str, begun: Iterable[str]) -> None:
    if loss := draft.character(who).loss:
        draft.put(replace(draft.character(who), loss=replace(loss, brought=(*loss.brought, *begun))))


def _count_use(draft: Draft, who: str, power: Power) -> None:
    if combatant := draft.campaign.combatant(who):
        draft.put_combatant(replace(combatant, used=(*combatant.used, Use(power.name, draft.fight.round))))


def horrors_in_sight(campaign: Campaign) -> dict[str, Power]:
    """The horrors that the party can see and has not faced in this fight; one combatant for each kind."""
    found: dict[str, tuple[str, Power]] = {}
    faced = set()
    for combatant in campaign.fight.order if campaign.fight else ():
        kind = campaign.characters[combatant.id].template or combatant.id
        for power in campaign.powers(combatant.id):
            if power.composure is not None and any(use.power == power.name for use in combatant.used):
                faced.add(kind)
            elif power.composure is not None and not combatant.hidden and turns.in_play(campaign, combatant):
                found.setdefault(kind, (combatant.id, power))
    return dict(horror for kind, horror in found.items() if kind not in faced)


def mark_faced(draft: Draft, who: str, name: Name) -> None:
    """The horror is offered no more in this fight."""
    _count_use(draft, who, find(draft.campaign, who, name))


def waive_horror(draft: Draft, who: str, name: Name) -> None:
    mark_faced(draft, who, name)
    draft.tell("horror_waived", who)
