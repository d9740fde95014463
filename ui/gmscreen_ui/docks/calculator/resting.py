"""What the Action panel shows between two uses. No Qt here."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.state import Campaign
from gmscreen.forecast import next_action
from gmscreen.games import game_of
from gmscreen.play import due_effects, turns
from gmscreen_ui.forms.answers import READY, Answers
from gmscreen_ui.forms.dice import SuggestedDice
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import power_use


class Resting(NamedTuple):
    procedure: Procedure
    answers: Answers
    is_due: bool = False  # the fight cannot go on without it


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
