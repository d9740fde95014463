"""What the Action panel shows between two uses. No Qt here."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.forecast import next_action
from gmscreen.games import game_of
from gmscreen.play import due_effects, turns
from gmscreen_ui.forms.answers import READY, Answers, plain_answers
from gmscreen_ui.forms.dice import SuggestedDice
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import power_use

LOOK_BACK = 50  # entries of the log
MOMENTS_KEPT = 8
_STEPS = frozenset({"turn", "action_spent", "delayed", "power_used", "effect_acts"})  # besides any roll


class Resting(NamedTuple):
    procedure: Procedure
    answers: Answers
    is_due: bool = False  # the fight cannot go on without it


class FoesDice:
    """What the app has rolled for the foes' last actions, by `moment`. Neither an undo nor a restart rolls it again."""

    def __init__(self, session: Session) -> None:
        self._session, self._unfinished, self._as_opened = session, session.unfinished, session.campaign

    def _stored(self) -> dict[str, Answers]:
        return self._unfinished.get("foes_dice", dict[str, Answers]) or {}

    def at(self, moment: str) -> Answers:
        return plain_answers(self._stored().get(moment, {}))

    def keep(self, moment: str, rolled: Answers) -> None:
        if plain_answers(rolled) != self.at(moment):
            latest = [*self._stored().items(), (moment, plain_answers(rolled))][-MOMENTS_KEPT:]
            # Looking at a campaign leaves its file as it is, which an older release may still have to open.
            is_untouched = self._session.campaign is self._as_opened
            store = self._unfinished.hold if is_untouched else self._unfinished.put
            store("foes_dice", dict(latest))


def is_gms_turn(campaign: Campaign) -> bool:
    return campaign.active is not None and campaign.active.kind != "pc"


def enter_passes_the_turn(campaign: Campaign) -> bool:
    """When no action waits for it. A PC's turn passes so only once they have no action left."""
    if (active := campaign.active) is None or turns.is_won(campaign):
        return False
    return active.kind != "pc" or (not campaign.actions_left(active.id) and turns.passes_harmlessly(campaign))


def form_for(desk: Desk, game: GameUi, attack: Procedure, dice: SuggestedDice) -> Resting | None:
    """None if it is nobody's turn, or they have nothing more to do. `dice` draw a foe's target."""
    campaign = desk.campaign
    if turns.unrolled(campaign):
        return Resting(game.initiative_form(desk), {}, is_due=True)
    if due := due_effects.due(campaign):
        effects = partial(power_use.due, game.cards, due[0].bearer)
        return Resting(effects, {READY: is_gms_turn(campaign)}, is_due=True)
    if campaign.active is None or turns.is_won(campaign):
        return None
    if not is_gms_turn(campaign):
        can_act = campaign.actions_left(campaign.active.id) and turns.is_active_in_play(campaign)
        return Resting(attack, {}) if can_act else None
    action = next_action.choose(game_of(campaign).simulator, campaign, dice, desk.session.clock)
    if action is None:
        return None
    drawn = dice.first_drawn(action.targets[0]) if action.reason == "random" else None
    if drawn and drawn in turns.fair_targets(campaign, campaign.active.id):
        action = replace(action, targets=(drawn,))
    answers = {READY: True, "target": action.targets[0]}
    if action.power is None:
        strike = game.spell_form(desk) if action.is_spell else attack
        return Resting(strike, answers | {"proposed": (action.reason, action.targets[0])})
    answers |= {"user": campaign.active.id, "power": action.power, "proposed_targets": action.targets}
    power = partial(power_use.use, desk, game.cards)
    return Resting(power, answers | {"proposed": (action.reason, action.power)})


def moment(desk: Desk) -> str:
    """Changes when the active combatant begins their turn or acts, and comes back with an undo or after an interruption."""
    if (active := desk.campaign.active) is None:
        return ""
    recent = islice(reversed(desk.session.log), LOOK_BACK)
    facts = ((entry, fact) for entry in recent for fact in entry.facts if fact.who == active.id)
    steps = (
        entry.id
        for entry, fact in facts
        if (fact.kind in _STEPS and "resumed" not in fact.details) or "dice" in fact.details
    )
    return next(steps, "")
