"""A hidden combatant's turn must not show in the round, the order or the effects that the players see."""

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Combatant, Cover, Effect, FightView
from gmscreen.campaign.state import Campaign


def as_seen(campaign: Campaign) -> FightView:
    """The cover hides that the turn has passed. What happens during that turn shows through it."""
    now, cover = _as_it_is(campaign), campaign.fight.cover if campaign.fight else None
    if cover is None or not _is_hiding(campaign):
        return now
    then = cover.real or now
    return FightView(cover.round, cover.active, _order(cover, then, now), _effects(cover, then, now))


def keep(draft: Draft, seen: FightView) -> None:
    """For a turn that has just begun. `seen` is from before it did."""
    cover = None
    if _is_hiding(draft.campaign):
        cover = Cover(seen.round, seen.active, seen.order, seen.effects, _as_it_is(draft.campaign))
    draft.put(replace(draft.fight, cover=cover))


def _is_hiding(campaign: Campaign) -> bool:
    active = campaign.active_combatant
    return active is not None and active.hidden


def _as_it_is(campaign: Campaign) -> FightView:
    effects = tuple(effect for effect in campaign.effects.values() if not effect.secret)
    if (fight := campaign.fight) is None:
        return FightView(0, None, (), effects)
    return FightView(fight.round, None if _is_hiding(campaign) else fight.active, fight.order, effects)


def _order(cover: FightView, then: FightView, now: FightView) -> tuple[Combatant, ...]:
    seen, was, real = ({each.id: each for each in state.order} for state in (cover, then, now))
    for who, each in real.items():
        if who in seen and who in was and each.actions_spent != was[who].actions_spent:
            seen[who] = replace(seen[who], actions_spent=each.actions_spent)
    is_rearranged = list(was) != list(real)
    return tuple(seen.get(who) or real[who] for who in (real if is_rearranged else seen))


def _effects(cover: FightView, then: FightView, now: FightView) -> tuple[Effect, ...]:
    changed = {each.id for each in set(then.effects) ^ set(now.effects)}
    kept = (each for each in cover.effects if each.id not in changed)
    return (*kept, *(each for each in now.effects if each.id in changed))
