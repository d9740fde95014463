"""The sentences for facts that every game shares. A kind, once released, is never renamed."""

from gmscreen.campaign.log import Entry, Fact, Phrasebook
from gmscreen.campaign.power_phrases import TOOLS
from gmscreen.i18n import N_, Nn_

# Bookkeeping that the log shows only on request.
ROUTINE = frozenset(
    {
        "turn",
        "round",
        "action_spent",
        "action_returned",
        "moved",
        "edited",
        "loss_accepted",
        "recap_edited",
        "counter_seen",
        "horror_waived",
        "stage_changed",
        "conduct_changed",
        "encounter_saved",
        "scene_added",
        "scene_edited",
        "scene_moved",
        "handout_saved",
        "handout_withdrawn",
    }
)

_MOVES_THE_TURN = ("removed", "deleted", "deleted_many", "delayed")  # but is about something else

SHARED = TOOLS | Phrasebook(
    {
        "created": N_("{who} joins the roster."),
        "edited": N_("The sheet of {who} is edited."),
        "imported": Nn_("{n} character is imported.", "{n} characters are imported."),
        "edited_many": Nn_("{n} character is edited.", "{n} characters are edited."),
        "deleted_many": Nn_("{n} character is deleted.", "{n} characters are deleted."),
        "absent": N_("{who} sits this evening out."),
        "present": N_("{who} is with the party again."),
        "belongings": N_("{who} now carries: {name}."),
        "carries_nothing": N_("{who} now carries nothing."),
        "counted": N_("{who} now has {name} ×{n}."),
        "given": N_("{target} gets from {who}: {name}."),
        "looted": N_("{who} takes from the spoils: {name}."),
        "spoils_left": N_("The spoils are left behind."),
        "renamed": N_("{who} is now called {target}."),
        "deleted": N_("{who} is deleted."),
        "left_encounter": N_("The encounter “{name}” loses {who}."),
        "no_longer_awaited": N_("{who} will no longer arrive in “{name}”."),
        "corrected": N_("The GM corrects an earlier action."),
        "taken_back": N_("The GM takes an earlier action back."),
        "set": N_("The GM sets {what} to {n} for {who}."),
        "overruled": N_("The GM overrules the figure."),
        "loss_accepted": N_("The loss stands."),
        "campaign_renamed": N_("The campaign is now called “{name}”."),
        "rules_changed": N_("The house rules change."),
        "encounter_saved": N_("The encounter “{name}” is saved."),
        "encounter_deleted": N_("The encounter “{name}” is deleted."),
        "scenario_imported": Nn_(
            "“{name}” is imported, with {n} scene.", "“{name}” is imported, with {n} scenes."
        ),
        "scene_added": N_("The scene “{name}” is added."),
        "scene_edited": N_("The scene “{name}” is edited."),
        "scene_moved": N_("The scene “{name}” is moved."),
        "scene_deleted": Nn_("“{name}” is deleted ({n} scene).", "“{name}” is deleted ({n} scenes)."),
        "scene_opened": N_("The scene “{name}” begins."),
        "scene_played": N_("The scene “{name}” has been played."),
        "scene_unplayed": N_("The scene “{name}” is still to be played."),
        "scene_with_fight": N_("There is a fight in “{name}”."),
        "scene_without_fight": N_("There is no fight in “{name}”."),
        "table_rolled": N_("{name}, {formula} gives {n}: {text}"),
        "handout_saved": N_("The handout “{name}” is saved."),
        "handout_deleted": N_("The handout “{name}” is deleted."),
        "handout_shown": N_("“{name}” is shown to the players."),
        "text_shown": N_("The players read “{name}”."),
        "handout_withdrawn": N_("“{name}” is withdrawn."),
        "fight_started": N_("The fight “{name}” begins."),
        "fight_reset": N_("The fight goes back to before round 1."),
        "fight_ended": Nn_(
            "The fight “{name}” ends after {n} round.", "The fight “{name}” ends after {n} rounds."
        ),
        "fight_paused": N_("The fight “{name}” is paused."),
        "fight_resumed": N_("The fight “{name}” resumes."),
        "fight_fallen": N_("Foes down: {names}."),
        "fight_dead": N_("Dead on the party’s side: {names}."),
        "fight_dying": N_("Dying on the party’s side: {names}."),
        "routed": N_("The foes break."),
        "fought_on": N_("The foes fight on."),
        "conduct_changed": N_("The GM changes how this fight is fought."),
        "stays_out": N_("{who} is in no state to fight, and stays out."),
        "delayed": N_("{who} waits."),
        "hidden": N_("{who} is hidden from the players."),
        "revealed": N_("{who} is shown to the players."),
        "alias": N_("The players know {who} as “{name}”."),
        "rolls_secret": N_("Rolls are now secret."),
        "rolls_public": N_("Rolls are now public."),
        "stage_changed": N_("The players’ display changes."),
        "joined": N_("{who} joins the fight."),
        "joined_many": N_("{n} × {who} join the fight."),
        "left": N_("{who} leaves the fight."),
        "returned": N_("{who} is back in the fight."),
        "removed": N_("{who} is taken off the list."),
        "moved": N_("{who} moves to place {n}."),
        "side_changed": N_("{who} changes sides."),
        "initiative": N_("Initiative is settled."),
        "initiative_set": N_("The GM sets the initiative of {who}."),
        "round": N_("Round {n} begins."),
        "turn": N_("The turn passes to {who}."),
        "action_spent": N_("{who} spends an action."),
        "action_returned": N_("{who} gets an action back."),
        "no_action_left": N_("{who} had no action left; the GM allows it."),
        "died": N_("{who} dies."),
        "effect_started": N_("{who}: “{name}” begins."),
        "effect_changed": N_("{who}: the GM adjusts “{name}”."),
        "effect_renamed": N_("{who}: “{old}” becomes “{name}”."),
        "effect_rounds_set": Nn_(
            "{who}: “{name}” now has {n} round left.", "{who}: “{name}” now has {n} rounds left."
        ),
        "effect_minutes_set": Nn_(
            "{who}: “{name}” now has {n} minute left.", "{who}: “{name}” now has {n} minutes left."
        ),
        "effect_turn_set": N_("{who}: “{name}” now lasts until the turn of {target}."),
        "effect_made_endless": N_("{who}: “{name}” now lasts until it is removed."),
        "effect_modifier_set": N_("{who}: “{name}” now adds {n} to rolls."),
        "effect_hidden": N_("{who}: “{name}” is hidden from the players."),
        "effect_shown": N_("{who}: “{name}” is shown to the players."),
        "effect_paused": N_("{who}: “{name}” is paused."),
        "effect_resumed": N_("{who}: “{name}” runs again."),
        "effect_ran_out": N_("{who}: “{name}” has run out."),
        "effect_ended": N_("{who}: “{name}” ends."),
        "remark": N_("{text}"),
        "secret_remark": N_("(Secret) {text}"),
        "evening_named": N_("Evening {n} is now called “{name}”."),
        "evening_unnamed": N_("Evening {n} no longer has a name."),
        "evening_split": N_("Evening {n} is set apart from the one before."),
        "evenings_joined": N_("Evening {n} takes in the one after."),
        "recap_edited": N_("The recap of evening {n} is edited."),
        "recap_reset": N_("The recap of evening {n} is made again from the log."),
        "days_passed": Nn_("{n} day passes.", "{n} days pass."),
        "free_roll": N_("{formula}: {dice}, total {n}."),
    },
    disclosure={
        "handout_shown": "bare",
        "text_shown": "open",
        "fight_started": "bare",
        "fight_ended": "bare",
        "fight_paused": "bare",
        "fight_resumed": "bare",
        "routed": "bare",
        "remark": "open",
        "turn": "open",
        "given": "open",
        "looted": "party",
        "joined": "open",
        "left": "open",
        "returned": "open",
        "revealed": "open",
        "delayed": "open",
        "effect_started": "open",
        "effect_ran_out": "open",
        "effect_ended": "open",
        "days_passed": "open",
        "joined_many": "counted",
        "died": "state",
        "fight_toll": "party",
        "free_roll": "roll",
    },
)


def headline(entry: Entry) -> Fact:
    """The fact that matters most in an action, which names it."""
    by_kind = {fact.kind: fact for fact in reversed(entry.facts)}
    passes_the_turn = entry.facts[-1].kind == "turn" and entry.facts[0].kind not in _MOVES_THE_TURN
    if passes_the_turn:
        return by_kind.get("died", entry.facts[-1])
    return by_kind.get("attack", entry.facts[0])
