"""Effects and crises, and the timers that count them down."""

import math
from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.log import Detail
from gmscreen.campaign.model import Effect, Loss, Paused, Rounds, Running, Timer, UntilTurn
from gmscreen.campaign.state import Campaign
from gmscreen.cells import same_name
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.language.agreement import agreed
from gmscreen.powers.model import INERT, Behaviour, Condition
from gmscreen.text import signed
from gmscreen.values import Name

MINUTE = 60
CONDITIONS_KEPT = 30


def for_rounds(draft: Draft, bearer: str, rounds: int) -> Rounds:
    active = draft.campaign.active
    return Rounds(rounds, began_this_turn=active is not None and active.id == bearer)


def for_minutes(draft: Draft, minutes: int) -> Running:
    return Running(draft.clock + minutes * MINUTE)


def seconds_left(timer: Running | Paused, clock: float) -> int:
    seconds = timer.seconds_left if isinstance(timer, Paused) else timer.ends_at - clock
    return max(0, math.ceil(round(seconds, 3)))


def minutes_left(timer: Running | Paused, clock: float) -> int:
    return math.ceil(seconds_left(timer, clock) / MINUTE)


def has_run_out(effect: Effect, clock: float) -> bool:
    if isinstance(effect.timer, Running | Paused):
        return seconds_left(effect.timer, clock) == 0
    return isinstance(effect.timer, Rounds) and effect.timer.left == 0


def run_out(campaign: Campaign, clock: float) -> list[Effect]:
    return [effect for effect in campaign.effects.values() if has_run_out(effect, clock)]


@registered
def end_run_out(draft: Draft) -> None:
    for effect in run_out(draft.campaign, draft.clock):
        end(draft, effect.id)


def is_ticking(effect: Effect, clock: float) -> bool:
    return isinstance(effect.timer, Running) and not has_run_out(effect, clock)


def begin(
    draft: Draft,
    bearer: str,
    name: Name,
    timer: Timer,
    crisis: Literal["minor", "major"] | None = None,
    modifier: int = 0,
    secret: bool = False,
    behaviour: Behaviour = INERT,
) -> str:
    name = agreed(name, draft.character(bearer).gender)
    effect = Effect(new_id(bearer), bearer, name, timer, crisis, modifier, secret, behaviour)
    draft.put(effect)
    _tell(draft, "effect_started", effect)
    return effect.id


def inflict(draft: Draft, bearer: str, condition: Condition) -> None:
    """One that the bearer already has begins anew, and does not count twice."""
    timer = for_rounds(draft, bearer, condition.rounds) if condition.rounds else None
    old = next((e for e in draft.campaign.effects_on(bearer) if same_name(e.name, condition.name)), None)
    if old is None:
        begin(
            draft, bearer, condition.name, timer, modifier=condition.modifier, behaviour=condition.behaviour
        )
    else:
        draft.put(replace(old, timer=timer, modifier=condition.modifier, behaviour=condition.behaviour))
        _tell(draft, "effect_renewed", old)


def remember(draft: Draft, condition: Condition) -> None:
    """Keeps one of the GM's own effects at hand. It goes with an action that begins it."""
    overview = draft.campaign.overview
    others = (other for other in overview.conditions if not same_name(other.name, condition.name))
    draft.put(replace(overview, conditions=(condition, *others)[:CONDITIONS_KEPT]))


@registered
def forget(draft: Draft, name: Name) -> None:
    overview = draft.campaign.overview
    draft.put(replace(overview, conditions=tuple(c for c in overview.conditions if c.name != name)))
    draft.tell("effect_forgotten", name=name)


def find(draft: Draft, effect_id: str) -> Effect:
    if effect_id not in draft.campaign.effects:
        raise Refusal(_("This effect has already ended."))
    return draft.campaign.effects[effect_id]


def change(draft: Draft, effect: Effect) -> None:
    old = draft.campaign.effects[effect.id]
    if effect != old:
        draft.put(effect)
        for kind, details in list(_differences(old, effect, draft.clock)) or [("effect_changed", {})]:
            draft.tell(kind, effect.bearer, name=effect.name, **details)


def _differences(old: Effect, new: Effect, clock: float) -> Iterator[tuple[str, dict[str, Detail]]]:
    """A kind of fact and its details for each. None of them is disclosed to the players."""
    if new.name != old.name:
        yield "effect_renamed", {"old": old.name}
    if (timer := new.timer) != old.timer:
        if isinstance(timer, Rounds):
            yield "effect_rounds_set", {"n": timer.left}
        elif isinstance(timer, Running | Paused):
            yield "effect_minutes_set", {"n": minutes_left(timer, clock)}
        else:
            yield ("effect_turn_set", {"target": timer.who}) if timer else ("effect_made_endless", {})
    if new.modifier != old.modifier:
        yield "effect_modifier_set", {"n": signed(new.modifier)}
    if new.secret != old.secret:
        yield "effect_hidden" if new.secret else "effect_shown", {}


def extend(draft: Draft, effect_id: str, steps: int) -> None:
    """Adds rounds or minutes, whichever the effect counts; negative steps count it down."""
    effect = find(draft, effect_id)
    timer = effect.timer
    if isinstance(timer, Rounds):
        timer = replace(timer, left=max(0, timer.left + steps))
    elif isinstance(timer, Running | Paused):
        seconds = max(0, seconds_left(timer, draft.clock) + steps * MINUTE)
        timer = Paused(seconds) if isinstance(timer, Paused) else Running(draft.clock + seconds)
    change(draft, replace(effect, timer=timer))


def spend_round(draft: Draft, effect_id: str) -> None:
    """Outside a fight, where no turn counts it down."""
    effect = find(draft, effect_id)
    if isinstance(effect.timer, Rounds) and effect.timer.left <= 1 and not effect.crisis:
        end(draft, effect_id)
    elif isinstance(effect.timer, Rounds):
        extend(draft, effect_id, -1)


def pause_or_resume(draft: Draft, effect_id: str) -> None:
    effect = find(draft, effect_id)
    if isinstance(effect.timer, Running):
        draft.put(replace(effect, timer=Paused(seconds_left(effect.timer, draft.clock))))
        _tell(draft, "effect_paused", effect)
    elif isinstance(effect.timer, Paused):
        draft.put(replace(effect, timer=Running(draft.clock + effect.timer.seconds_left)))
        _tell(draft, "effect_resumed", effect)


def end(draft: Draft, effect_id: str) -> None:
    effect = find(draft, effect_id)
    draft.remove(effect)
    _tell(draft, "effect_ended", effect)


def end_brought(draft: Draft, loss: Loss) -> None:
    """What came with a loss goes when the loss is taken back."""
    for effect_id in (loss.crisis, *loss.brought):
        if effect_id and effect_id in draft.campaign.effects:
            end(draft, effect_id)


def _waiting_for(draft: Draft, who: str) -> list[tuple[Effect, UntilTurn]]:
    timers = ((effect, effect.timer) for effect in draft.campaign.effects.values())
    return [(effect, timer) for effect, timer in timers if isinstance(timer, UntilTurn) and timer.who == who]


def turn_began(draft: Draft, who: str) -> None:
    for effect, timer in _waiting_for(draft, who):
        if timer.edge == "start":
            end(draft, effect.id)
        else:
            draft.put(replace(effect, timer=replace(timer, begun=True)))


def no_more_turns(draft: Draft, who: str) -> None:
    """Ends what would otherwise wait for ever."""
    for effect, _timer in _waiting_for(draft, who):
        end(draft, effect.id)
    draft.put(*(replace(effect, due=False) for effect in draft.campaign.effects_on(who) if effect.due))


def fight_over(draft: Draft, who: str) -> None:
    """Ends what counts rounds, now that none will pass. A crisis waits for the GM, and so does a PC's poison."""
    is_mid_turn = who == draft.fight.active or draft.combatant(who).delayed
    for effect in draft.campaign.effects_on(who):
        if is_mid_turn and still_harms(draft.campaign, effect) and not effect.due:
            _count_down(draft, effect)  # it has acted this turn, which will not end
    for effect in draft.campaign.effects_on(who):
        if isinstance(effect.timer, Rounds) and not (effect.crisis or still_harms(draft.campaign, effect)):
            end(draft, effect.id)


def still_harms(campaign: Campaign, effect: Effect) -> bool:
    """Whether it has rounds of damage left to deal to a PC who stands."""
    has_rounds = isinstance(effect.timer, Rounds) and effect.timer.left > 0
    is_at_risk = campaign.characters[effect.bearer].kind == "pc" and not campaign.is_out(effect.bearer)
    return has_rounds and is_at_risk and effect.behaviour.damage is not None


def days_passed(draft: Draft) -> None:
    """Ends what counts rounds or minutes. A crisis waits for the GM, and a paused fight stands still."""
    for effect in draft.campaign.effects.values():
        if effect.timer and not effect.crisis and not draft.campaign.is_in_any_fight(effect.bearer):
            end(draft, effect.id)
    moved_on(draft)


def moved_on(draft: Draft) -> None:
    """A crisis does not keep its rounds through the story. It runs out, and waits for the GM to end it."""
    for effect in draft.campaign.effects.values():
        has_rounds = isinstance(effect.timer, Rounds) and effect.timer.left
        if effect.crisis and has_rounds and not draft.campaign.is_in_any_fight(effect.bearer):
            draft.put(replace(effect, timer=Rounds(0)))
            _tell(draft, "effect_ran_out", effect)


def turn_ended(draft: Draft, who: str) -> None:
    for effect, timer in _waiting_for(draft, who):
        if timer.begun:
            end(draft, effect.id)
    for effect in draft.campaign.effects_on(who):
        _count_down(draft, effect)


def round_ended(draft: Draft) -> None:
    """Those in no fight have no turn, so the round counts for them. A paused fight stands still."""
    for effect in draft.campaign.effects.values():
        if not draft.campaign.is_in_any_fight(effect.bearer):
            _count_down(draft, effect)


def _count_down(draft: Draft, effect: Effect) -> None:
    timer = effect.timer
    if not isinstance(timer, Rounds) or not timer.left:
        return
    left = timer.left if timer.began_this_turn else timer.left - 1
    draft.put(replace(effect, timer=Rounds(left)))
    if not left and effect.crisis:
        # A crisis waits for the GM, who may want it to last a little longer.
        _tell(draft, "effect_ran_out", effect)
    elif not left:
        end(draft, effect.id)


def _tell(draft: Draft, kind: str, effect: Effect) -> None:
    with draft.secretly(effect.secret):
        draft.tell(
            kind, effect.bearer, name=effect.name, **({"crisis": effect.crisis} if effect.crisis else {})
        )
