"""Rounds, turns and actions. The turn belongs to a combatant, never to a place in the list."""

from msgspec.structs import replace

from gmscreen.campaign import effects
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Combatant, Initiative, Side
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.i18n import _


def in_play(campaign: Campaign, combatant: Combatant) -> bool:
    return not combatant.away and not campaign.is_out(combatant.id)


def next_turn(draft: Draft) -> None:
    """Gives the turn to the first in the order who has not had theirs, in this round or a new one."""
    if not _anyone_in_play(draft):
        raise Refusal(_("Nobody is left standing. Add a combatant or end the fight."))
    close_losses(draft)
    if draft.fight.active:
        effects.turn_ended(draft, draft.fight.active)
    draft.put(replace(draft.fight, active=None))
    while _anyone_in_play(draft):
        waiting = next((combatant for combatant in draft.fight.order if not combatant.had_turn), None)
        if waiting is None or draft.fight.round == 0:
            _begin_round(draft)
        elif _begin_turn(draft, waiting):
            return


def _anyone_in_play(draft: Draft) -> bool:
    return any(in_play(draft.campaign, combatant) for combatant in draft.fight.order)


def _begin_round(draft: Draft) -> None:
    if draft.fight.round:
        effects.round_ended(draft)
        if draft.game.rolls_initiative_each_round(draft.rules):
            roll_initiative(draft, draft.dice)
    order = tuple(replace(combatant, actions_spent=0, had_turn=False) for combatant in draft.fight.order)
    draft.put(replace(draft.fight, order=order, round=draft.fight.round + 1))
    draft.tell("round", n=draft.fight.round)


def _begin_turn(draft: Draft, combatant: Combatant) -> bool:
    """False if the turn passes straight on."""
    draft.put_combatant(replace(combatant, had_turn=True))
    effects.turn_began(draft, combatant.id)
    draft.game.begin_turn(draft, combatant.id)
    if in_play(draft.campaign, combatant) and not draft.game.sits_out_round(draft.campaign, combatant):
        draft.put(replace(draft.fight, active=combatant.id))
        draft.tell("turn", combatant.id)
        return True
    effects.turn_ended(draft, combatant.id)
    return False


def about_to_die(campaign: Campaign) -> list[Character]:
    """Who dies if the turn is passed now."""
    fight, doomed = campaign.fight, {}
    if fight is not None:
        for combatant in (*(other for other in fight.order if not other.had_turn), *fight.order):
            character = campaign.characters[combatant.id]
            if campaign.game.dies_next_turn(character.sheet, campaign.rules):
                doomed[character.id] = character
            elif in_play(campaign, combatant) and not campaign.game.sits_out_round(campaign, combatant):
                break
    return list(doomed.values())


def close_losses(draft: Draft) -> None:
    draft.put(*(replace(character, loss=None) for character in draft.campaign.with_fresh_losses()))


def accept_loss(draft: Draft, who: str) -> None:
    draft.put(replace(draft.character(who), loss=None))
    draft.tell("loss_accepted")


def spend_action(draft: Draft, who: str) -> None:
    if not draft.campaign.actions_left(who):
        raise Refusal(_("{who} has no action left this round.").format(who=draft.character(who).name))
    draft.combatant(who)
    charge_action(draft, who)
    draft.tell("action_spent", who)


def return_action(draft: Draft, who: str) -> None:
    combatant = draft.combatant(who)
    if spent := min(combatant.actions_spent, draft.campaign.actions(who)):
        draft.put_combatant(replace(combatant, actions_spent=spent - 1))
        draft.tell("action_returned", who)


def charge_action(draft: Draft, who: str) -> None:
    """The cost of something that the GM has already allowed."""
    fight = draft.campaign.fight
    if fight is None or (combatant := fight.find(who)) is None:
        return
    if draft.campaign.actions_left(who):
        draft.put_combatant(replace(combatant, actions_spent=combatant.actions_spent + 1))
    else:
        draft.tell("no_action_left", who)


def remember_target(draft: Draft, who: str, target: str) -> None:
    fight = draft.campaign.fight
    if fight and (combatant := fight.find(who)):
        draft.put_combatant(replace(combatant, target=target))


def opponents(campaign: Campaign, who: str) -> list[Combatant]:
    """Those on the other side who are still in play."""
    fight = campaign.fight
    if fight is None or (own := fight.find(who)) is None:
        return []
    return [c for c in fight.order if (c.side == "foe") != (own.side == "foe") and in_play(campaign, c)]


def likely_target(campaign: Campaign, who: str) -> str | None:
    """The last one attacked, else the first opponent."""
    standing = [combatant.id for combatant in opponents(campaign, who)]
    own = campaign.fight.find(who) if campaign.fight else None
    if own and own.target in standing:
        return own.target
    return standing[0] if standing else None


def roll_initiative(draft: Draft, dice: Dice) -> None:
    settle_initiative(draft, {c.id: draft.game.roll_initiative(draft, c.id, dice) for c in draft.fight.order})


def settle_initiative(draft: Draft, results: dict[str, Initiative]) -> None:
    """Sorts everyone. The sort is stable, so ties keep their order."""
    order = [replace(c, initiative=results.get(c.id, c.initiative)) for c in draft.fight.order]
    order.sort(key=lambda combatant: combatant.initiative, reverse=True)
    draft.put(replace(draft.fight, order=tuple(order)))
    draft.tell("initiative")


def set_initiative(draft: Draft, who: str, initiative: Initiative) -> None:
    """Moves this one combatant, and leaves an order made by hand alone."""
    if initiative != draft.combatant(who).initiative:
        place(draft, replace(draft.combatant(who), initiative=initiative))
        draft.tell("initiative_set", who)


def place(draft: Draft, combatant: Combatant) -> int:
    """Puts a combatant after the last one whose initiative is as good, and returns the index."""
    order = [other for other in draft.fight.order if other.id != combatant.id]
    index = max(
        (i + 1 for i, other in enumerate(order) if other.initiative >= combatant.initiative), default=0
    )
    order.insert(index, combatant)
    draft.put(replace(draft.fight, order=tuple(order)))
    return index


def move(draft: Draft, who: str, index: int) -> None:
    combatant = draft.combatant(who)
    order = [other for other in draft.fight.order if other.id != who]
    index = max(0, min(index, len(order)))
    order.insert(index, combatant)
    if tuple(order) != draft.fight.order:
        draft.put(replace(draft.fight, order=tuple(order)))
        draft.tell("moved", who, n=index + 1)


def shift(draft: Draft, who: str, by: int) -> None:
    move(draft, who, draft.fight.order.index(draft.combatant(who)) + by)


def change_side(draft: Draft, who: str) -> None:
    combatant = draft.combatant(who)
    friendly: Side = "party" if draft.character(who).kind == "pc" else "ally"
    draft.put_combatant(replace(combatant, side=friendly if combatant.side == "foe" else "foe"))
    draft.tell("side_changed", who)
