"""The kinds of entry by which the log can be filtered."""

from gmscreen.campaign.log import Fact
from gmscreen.i18n import N_
from gmscreen.recap.narration import is_roll
from gmscreen.recap.vocabulary import Vocabulary

TOPICS = {
    "rolls": N_("Rolls"),
    "health": N_("Wounds and healing"),
    "effects": N_("Effects and crises"),
    "gains": N_("Points, loot and XP"),
    "story": N_("Scenes and handouts"),
    "remarks": N_("The GM’s lines"),
}
# How the kinds of fact on each topic begin.
_KINDS = {
    "rolls": ("free_roll", "table_rolled"),
    "health": ("healed", "tended", "rested", "stabilised"),
    "effects": ("effect_", "sanity_", "power_used"),
    "gains": ("xp_", "boon_bought", "flaw_dropped", "looted", "given", "counted", "belongings"),
    "story": ("scene_opened", "scene_played", "handout_shown", "text_shown", "fight_started", "fight_ended"),
    "remarks": ("remark", "secret_remark"),
}


def is_about(fact: Fact, topic: str, vocabulary: Vocabulary) -> bool:
    return (
        fact.kind.startswith(_KINDS[topic])
        or (topic == "rolls" and is_roll(fact))
        or (topic == "health" and fact.kind in vocabulary.harms | vocabulary.falls)
        or (topic == "gains" and fact.kind == vocabulary.point[0])
    )
