from gmscreen.campaign.log import Phrasebook
from gmscreen.campaign.phrases import SHARED
from gmscreen.i18n import N_, Nn_

OUTCOMES = {
    "critical_success": N_("critical success"),
    "success": N_("success"),
    "failure": N_("failure"),
    "critical_failure": N_("critical failure"),
}

USES = {
    "right_place": N_("be in the right place at the right time"),
    "object_at_hand": N_("have a plausible object at hand"),
    "attention": N_("turn attention away or attract it"),
    "trip_up": N_("trip someone else up"),
    "ignore_sanity": N_("ignore the sanity just lost"),
    "regain_sanity": N_("regain a stage of sanity"),
    "steady_mind": N_("overcome a weakness and penalties on the next mental roll"),
    "ignore_health": N_("ignore the health just lost"),
    "regain_health": N_("regain a stage of health"),
    "steady_body": N_("ignore penalties on the next physical roll"),
    "reroll": N_("reroll a die"),
}

ROLLS = {
    "attack": N_("Attack roll"),
    "parry": N_("Parry"),
    "dodge": N_("Dodge"),
    "action_roll": N_("Action roll"),
    "composure": N_("Composure"),
    "initiative_roll": N_("Initiative"),
    "scar_roll": N_("Weekly scar roll"),
}

PHRASEBOOK = SHARED | Phrasebook(
    {
        "attack": N_("{who} attacks {target} ({weapon}): {dice} against {aim}, {outcome}."),
        "parry": N_("{who} parries: {dice} against {aim}, {outcome}."),
        "dodge": N_("{who} dodges: {dice} against {aim}, {outcome}."),
        "action_roll": N_("{who}, {action}: {dice} against {aim}, {outcome}, margin {margin}."),
        "composure": N_("{who}, composure: {dice} against {aim}, {outcome}."),
        "initiative_roll": N_("{who}, initiative: {dice} against {aim}, {outcome}."),
        "scar_roll": N_("{who} faces a scar: {dice} against {aim}, {outcome}."),
        "risk": N_("It was a Risk roll, on which a 1 or a 6 counts as a double."),
        "modifier": N_("GM’s modifier: {n}."),
        "other_effect": N_("The GM chooses another effect for the critical."),
        "riposte": N_("{who} ripostes."),
        "damage": N_("{who} takes {n} damage."),
        "damage_to_head": N_("{who} takes {n} damage to the head."),
        "absorbed": N_("{item} absorbs {n}."),
        "ruined": N_("{item} absorbs {n} and is ruined."),
        "health_lost": N_("Health −{n}, {left} left."),
        "dying": N_("{who} is dying."),
        "knocked_out": N_("{who} is knocked out."),
        "weapon_broken": N_("{who} loses a weapon: {item}."),
        "healed": N_("{who} regains {n} health."),
        "balm": N_("{who} applies a balm."),
        "repaired": N_("The gear of {who} is repaired."),
        "horror": N_("Horror: {name}."),
        "sanity_lost": N_("{who} loses {n} sanity."),
        "sanity_regained": N_("{who} regains {n} sanity."),
        "weakness": N_("New weakness: {name} {n}."),
        "mad": N_("{who} is lost to madness."),
        "scar_healed": N_("A scar fades."),
        "heroism": N_("{who} spends a point of {point} to {use}."),
        "xp_debt": N_("It costs 1 XP at the end of the scenario."),
        "rest": Nn_("{n} week of rest.", "{n} weeks of rest."),
        "rested": N_("{who}: health {health}, sanity {sanity}."),
        "scenario_ended": N_("The scenario ends."),
        "xp_awarded": N_("{who} earns {n} XP."),
        "xp_spent": N_("{who} spends {n} XP: {name} {level}."),
    },
    {"outcome": OUTCOMES, "use": USES, "roll": ROLLS},
)
