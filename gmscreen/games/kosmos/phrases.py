from gmscreen.campaign.log import Phrasebook
from gmscreen.campaign.phrases import SHARED
from gmscreen.i18n import N_, Nn_

OUTCOMES = {
    "failure": N_("failure"),
    "success": N_("success"),
    "heroic_success": N_("heroic success"),
    "legendary_success": N_("legendary success"),
}

USES = {
    "luck": N_("Stroke of luck"),
    "favour": N_("Divine favour"),
    "defy_death": N_("Defy death"),
    "heroic_success": N_("Heroic success"),
    "legendary_success": N_("Legendary success"),
    "scratch": N_("Just a scratch"),
    "parry": N_("Last-ditch parry"),
}

OPTIONS = {
    "carnage": N_("Carnage"),
    "devastating": N_("Devastating blow"),
    "precise": N_("Precise strike"),
    "disarm": N_("Disarm"),
    "massacre": N_("Rabble slayer"),
}

ROLLS = {
    "attack": N_("Attack roll"),
    "action_roll": N_("Action roll"),
    "reaction": N_("Reaction"),
    "mesure": N_("Mesure roll"),
    "first_aid": N_("First aid"),
}

PHRASEBOOK = SHARED | Phrasebook(
    {
        "attack": N_("{who} attacks {target} ({weapon}): {dice}, total {total}, {outcome}."),
        "action_roll": N_("{who}, {action}: {dice}, total {total}, {outcome}."),
        "reaction": N_("{who}, reaction: {dice}, total {total}, {outcome}."),
        "mesure": N_("{who}, Mesure roll: {dice}, total {total}, {outcome}."),
        "first_aid": N_("{who} tends {target}: {dice}, total {total}, {outcome}."),
        "modifier": N_("GM’s modifier: {n}."),
        "point": N_("{who} spends a point: {use}."),
        "detail": N_("“{name}”"),
        "mesure_due": N_("A Mesure roll is due."),
        "option": N_("{option}!"),
        "stance": N_("{who} changes stance: {name}."),
        "vitality_lost": N_("{who} loses {n} vitality, {left} left."),
        "unharmed": N_("{who} is unharmed."),
        "put_out": N_("{who}: {n} down, {left} standing."),
        "out": N_("{who} is out of the fight."),
        "dying": N_("{who} is dying."),
        "stabilised": N_("{who} is stabilised."),
        "dropped": N_("{who} drops a weapon: {item}."),
        "sacrificed": N_("Destroyed: {item}."),
        "hindered": N_("{who} now has a penalty die: {name}."),
        "protection_lost": N_("{who} loses a point of protection."),
        "healed": N_("{who} regains {n} vitality."),
        "short_rest": N_("A short rest."),
        "rest": Nn_("{n} day of rest.", "{n} days of rest."),
        "adventure_ended": N_("The adventure ends, and all points come back."),
    },
    {"outcome": OUTCOMES, "use": USES, "option": OPTIONS, "roll": ROLLS},
    disclosure={
        "attack": "roll",
        "action_roll": "roll",
        "reaction": "roll",
        "mesure": "roll",
        "first_aid": "roll",
        "stance": "open",
        "vitality_lost": "open",
        "unharmed": "open",
        "dropped": "open",
        "healed": "open",
        "short_rest": "open",
        "rest": "open",
        "adventure_ended": "open",
        "put_out": "state",
        "out": "state",
        "dying": "state",
        "stabilised": "state",
        "point": "party",
        "hindered": "party",
        "protection_lost": "party",
        "detail": "sequel",
        "mesure_due": "sequel",
        "option": "sequel",
        "sacrificed": "sequel",
    },
)
