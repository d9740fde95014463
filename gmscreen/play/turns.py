"""Rounds, turns and actions. The turn belongs to a combatant, never to a place in the list."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Combatant, Fight, FightView, Initiative, Side
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.play import arrivals, counters, cover, due_effects, effects


def in_play(campaign: Campaign, combatant: Combatant) -> bool:
    return not combatant.away and not campaign.is_out(combatant.id)


def is_active_in_play(campaign: Campaign) -> bool:
    """One may fall or leave during one's own turn."""
    active = campaign.active_combatant
    return active is not None and in_play(campaign, active)


@registered
def next_turn(draft: Draft) -> None:
    """Gives the turn to the first in the order who has not had theirs, in this round or a new one."""
    if not _anyone_in_play(draft):
        raise Refusal(_("Nobody is left standing. Add a combatant or end the fight."))
    if waiting := unrolled(draft.campaign):
        names = ", ".join(draft.character(each.id).name for each in waiting)
        raise Refusal(_("Initiative comes first, for: {names}.").format(names=names))
    seen = cover.as_seen(draft.campaign)
    if draft.fight.active:
        due_effects.turn_ending(draft)
        effects.turn_ended(draft, draft.fight.active)
    _pass_on(draft, seen)


@registered
def delay(draft: Draft) -> None:
    """The active combatant lets the next one go first and keeps that place, unless the game puts them last."""
    fight, seen = draft.fight, cover.as_seen(draft.campaign)
    waiting = [c for c in fight.order if not c.had_turn and takes_turn(draft.campaign, c)]
    if fight.active is None or all(draft.game.acts_last(draft.sheet(c.id)) for c in waiting):
        raise Refusal(_("Nobody else is left to act this round."))
    _check_action_left(draft, fight.active)
    draft.tell("delayed", fight.active)
    delayed = replace(draft.combatant(fight.active), had_turn=False, delayed=True)
    if draft.game.put_last(draft, fight.active):
        draft.put_combatant(delayed)
    else:
        order = [combatant for combatant in fight.order if combatant.id != fight.active]
        order.insert(order.index(waiting[0]) + 1, delayed)
        draft.put(replace(fight, order=tuple(order)))
    _pass_on(draft, seen)


def _pass_on(draft: Draft, seen: FightView) -> None:
    _age_losses(draft)
    draft.put(replace(draft.fight, active=None, cover=None))
    while _anyone_in_play(draft) and not unrolled(draft.campaign):
        waiting = next(iter(_still_to_act(draft.campaign, draft.fight.order)), None)
        if waiting is None or draft.fight.round == 0:
            _begin_round(draft)
        elif _begin_turn(draft, waiting):
            cover.keep(draft, seen)
            return


def _still_to_act(campaign: Campaign, order: Iterable[Combatant]) -> list[Combatant]:
    """In the order in which the turn will come to them, even if it only passes by."""
    waiting = (each for each in order if not each.had_turn)
    return sorted(waiting, key=lambda each: campaign.game.acts_last(campaign.characters[each.id].sheet))


def up_next(campaign: Campaign, order: Sequence[Combatant], active: str | None) -> str | None:
    """Who of those acts after the active one, in this round or the next. None if they will open that one themselves."""
    this_round = (each for each in _still_to_act(campaign, order) if takes_turn(campaign, each))
    next_round = (each for each in order if in_play(campaign, each))
    following = next((each.id for each in (*this_round, *next_round)), None)
    return None if following == active else following


def takes_turn(campaign: Campaign, combatant: Combatant) -> bool:
    return in_play(campaign, combatant) and not campaign.sits_out_round(combatant)


def _anyone_in_play(draft: Draft) -> bool:
    return any(in_play(draft.campaign, combatant) for combatant in draft.fight.order)


def _begin_round(draft: Draft) -> None:
    if draft.fight.round:
        effects.round_ended(draft)
        counters.time_passed(draft, "round")
        if draft.game.rolls_initiative_each_round(draft.rules):
            roll_initiative(draft)
    draft.put(replace(rewound(draft.fight), round=draft.fight.round + 1))
    draft.tell("round", n=draft.fight.round)
    for combatant in draft.fight.order:
        sheet = draft.sheet(combatant.id)
        draft.put_sheet(combatant.id, draft.game.for_new_round(sheet), draft.character(combatant.id).loss)
    arrivals.reinforce(draft)


def rewound(fight: Fight) -> Fight:
    """The fight with nobody having acted."""
    order = (
        replace(c, actions_spent=0, defences=0, had_turn=False, missed_turn=False, delayed=False)
        for c in fight.order
    )
    return replace(fight, order=tuple(order), active=None, cover=None)


def _begin_turn(draft: Draft, combatant: Combatant) -> bool:
    """False if the turn passes straight on."""
    draft.put_combatant(replace(combatant, had_turn=True, delayed=False))
    if not combatant.delayed:
        effects.turn_began(draft, combatant.id)
        draft.game.begin_turn(draft, combatant.id)
    if takes_turn(draft.campaign, combatant):
        draft.put(replace(draft.fight, active=combatant.id))
        if not combatant.delayed:
            due_effects.turn_began(draft, combatant.id)
        resumed = {"resumed": 1} if combatant.delayed else {}
        draft.tell("turn", combatant.id, side=combatant.side, **resumed)
        return True
    if in_play(draft.campaign, combatant):
        draft.tell("sits_out", combatant.id, side=combatant.side, n=draft.fight.round)
    elif draft.character(combatant.id).loss:
        draft.put_combatant(replace(draft.combatant(combatant.id), missed_turn=True))
    effects.turn_ended(draft, combatant.id)
    return False


def passes_harmlessly(campaign: Campaign) -> bool:
    """Whether the turn can pass with nobody asked: the fight goes on, and no PC has just fallen or would die."""
    hurt = (each for each in campaign.with_fresh_losses() if each.kind == "pc")
    has_fallen = any(campaign.has_fallen(each.id) for each in hurt)
    return not (has_fallen or is_won(campaign) or about_to_die(campaign) or unrolled(campaign))


def about_to_die(campaign: Campaign) -> list[Character]:
    """Who dies if the turn is passed now."""
    fight, doomed = campaign.fight, {}
    if fight is not None:
        for combatant in (*_still_to_act(campaign, fight.order), *fight.order):
            character = campaign.characters[combatant.id]
            if campaign.game.dies_next_turn(character.sheet, campaign.rules):
                doomed[character.id] = character
            elif takes_turn(campaign, combatant):
                break
    return list(doomed.values())


def _age_losses(draft: Draft) -> None:
    """A player speaks up once the GM has moved on, so a loss stays open until the next to act has finished."""
    ending = draft.campaign.active_combatant
    has_acted = ending is not None and ending.actions_spent > ending.defences
    for each in draft.campaign.with_fresh_losses():
        assert each.loss
        if each.loss.outlasted_a_turn and has_acted:
            draft.put(replace(each, loss=draft.game.lasting_loss(each, draft.rules)))
        else:
            draft.put(replace(each, loss=replace(each.loss, outlasted_a_turn=True)))


def close_losses(draft: Draft) -> None:
    closing = draft.campaign.with_fresh_losses()
    draft.put(*(replace(each, loss=draft.game.lasting_loss(each, draft.rules)) for each in closing))


def after_taking_back(draft: Draft, who: str) -> None:
    """Someone whose turn went by while they lay there gets it now, since they never fell."""
    own = draft.campaign.combatant(who)
    if own and own.missed_turn and takes_turn(draft.campaign, own):
        draft.put_combatant(replace(own, had_turn=False, missed_turn=False, delayed=True))


def accept_loss(draft: Draft, who: str) -> None:
    draft.put(replace(draft.character(who), loss=None))
    draft.tell("loss_accepted")


@registered
def spend_action(draft: Draft, who: str) -> None:
    take_action(draft, who)
    draft.tell("action_spent", who)


def take_action(draft: Draft, who: str) -> None:
    """For what is refused to someone who has none left."""
    _check_action_left(draft, who)
    draft.combatant(who)
    charge_action(draft, who)


def _check_action_left(draft: Draft, who: str) -> None:
    if not draft.campaign.actions_left(who):
        raise Refusal(_("{who} has no action left this round.").format(who=draft.character(who).name))


@registered
def return_action(draft: Draft, who: str) -> None:
    combatant = draft.combatant(who)
    if spent := min(combatant.actions_spent, draft.campaign.actions(who)):
        draft.put_combatant(replace(combatant, actions_spent=spent - 1))
        draft.tell("action_returned", who)


def charge_action(draft: Draft, who: str, to_defend: bool = False) -> None:
    """The cost of something that the GM has already allowed."""
    if (combatant := draft.campaign.combatant(who)) is None:
        return
    if draft.campaign.actions_left(who):
        spent, defences = combatant.actions_spent + 1, combatant.defences + to_defend
        draft.put_combatant(replace(combatant, actions_spent=spent, defences=defences))
    else:
        draft.tell("no_action_left", who)


def remember_target(draft: Draft, who: str, target: str) -> None:
    if combatant := draft.campaign.combatant(who):
        draft.put_combatant(replace(combatant, target=target))


def opponents(campaign: Campaign, who: str) -> list[Combatant]:
    """Those on the other side who are still in play."""
    fight = campaign.fight
    if fight is None or (own := fight.find(who)) is None:
        return []
    return [c for c in fight.order if c.opposes(own) and in_play(campaign, c)]


def is_won(campaign: Campaign) -> bool:
    """No foe is standing or on the way."""
    fight = campaign.fight
    foes = [combatant for combatant in fight.order if combatant.side == "foe"] if fight else []
    awaited = fight and any(member.side == "foe" for member in fight.reinforcements)
    return bool(foes) and not awaited and all(foe.away or campaign.has_fallen(foe.id) for foe in foes)


def last_target(campaign: Campaign, who: str) -> str | None:
    own = campaign.combatant(who)
    return own.target if own else None


def fair_targets(campaign: Campaign, who: str) -> list[str]:
    """The opponents who are neither hidden nor dying."""
    return [each.id for each in opponents(campaign, who) if not (each.hidden or campaign.is_dying(each.id))]


def likely_target(campaign: Campaign, who: str) -> str | None:
    """The last one attacked, else the first."""
    standing = fair_targets(campaign, who)
    if (last := last_target(campaign, who)) in standing:
        return last
    return standing[0] if standing else None


def roll_initiative(draft: Draft) -> None:
    """The app rolls for those who do not throw their own dice. The others are `unrolled`."""
    _sort(draft, [arrivals.with_initiative(draft, each.id) for each in draft.fight.order])
    if not unrolled(draft.campaign):
        draft.tell("initiative")


def unrolled(campaign: Campaign) -> list[Combatant]:
    """Those whose initiative the fight is waiting for."""
    order = campaign.fight.order if campaign.fight else ()
    return [each for each in order if each.unrolled and in_play(campaign, each)]


def settle_initiative(draft: Draft, results: dict[str, Initiative]) -> None:
    """Sorts everyone, unless these are latecomers in the middle of a round."""
    late = draft.fight.active and all(draft.combatant(who).unrolled for who in results)
    rolled = [replace(draft.combatant(who), initiative=results[who], unrolled=False) for who in results]
    if late:
        arrivals.slip_in(draft, rolled)
    else:
        _sort(draft, rolled)
    draft.tell("initiative")


def _sort(draft: Draft, rolled: list[Combatant]) -> None:
    """The sort is stable, so ties keep their order."""
    new = {each.id: each for each in rolled}
    order = sorted((new.get(c.id, c) for c in draft.fight.order), key=lambda c: c.initiative, reverse=True)
    draft.put(replace(draft.fight, order=tuple(order)))


def set_initiative(draft: Draft, who: str, initiative: Initiative) -> None:
    """Moves this one combatant, and leaves an order made by hand alone."""
    if initiative != draft.combatant(who).initiative:
        arrivals.place(draft, replace(draft.combatant(who), initiative=initiative, unrolled=False))
        draft.tell("initiative_set", who)


@registered
def move(draft: Draft, who: str, index: int) -> None:
    combatant = draft.combatant(who)
    order = [other for other in draft.fight.order if other.id != who]
    index = max(0, min(index, len(order)))
    order.insert(index, combatant)
    if tuple(order) != draft.fight.order:
        draft.put(replace(draft.fight, order=tuple(order)))
        draft.tell("moved", who, n=index + 1)


@registered
def shift(draft: Draft, who: str, by: int) -> None:
    move(draft, who, draft.fight.order.index(draft.combatant(who)) + by)


@registered
def change_side(draft: Draft, who: str) -> None:
    combatant = draft.combatant(who)
    friendly: Side = "party" if draft.character(who).kind == "pc" else "ally"
    draft.put_combatant(replace(combatant, side=friendly if combatant.side == "foe" else "foe"))
    draft.tell("side_changed", who)
