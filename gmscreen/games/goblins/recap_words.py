"""What the game's facts mean to the players' screen, to recaps and to the report on a fight."""

from gmscreen.games.goblins.horror import UNNAMED_CRISIS
from gmscreen.i18n import N_, _, ngettext
from gmscreen.recap.vocabulary import DefenceWords, Vocabulary
from gmscreen.rules.goblins import experience, sanity
from gmscreen.rules.goblins.sheet import Sheet


def _owed(sheet: Sheet) -> list[str]:
    owed = []
    if scars := len(sanity.open_scars(sheet)):
        owed.append(ngettext("{n} scar", "{n} scars", scars).format(n=scars))
    if xp := experience.balance(sheet):
        owed.append(_("{n} XP to spend").format(n=xp))
    if sheet.xp_debt:
        owed.append(_("a debt of {n} XP").format(n=sheet.xp_debt))
    return owed


VOCABULARY = Vocabulary(
    strikes=frozenset({"power_used", "attack", "riposte"}),
    harms=frozenset({"damage", "damage_to_head"}),
    losses=frozenset({"health_lost"}),
    falls=frozenset({"died", "dying", "knocked_out"}),
    breakages=frozenset({"weapon_broken", "ruined"}),
    defences={
        "parry": DefenceWords(
            N_("{who} parries the blow."), N_("{who} fails to parry."), N_("{who} parries in vain.")
        ),
        "dodge": DefenceWords(
            N_("{who} dodges the blow."), N_("{who} fails to dodge."), N_("{who} dodges in vain.")
        ),
    },
    point=("heroism", "point"),
    takes_back={"ignore_health": "loss", "ignore_sanity": "shock"},
    raises=frozenset({"regain_health"}),
    senseless="knocked_out",
    narrated={
        "damage": N_("{who} takes {n} damage, before armour."),
        "damage_to_head": N_("{who} takes {n} damage to the head, before armour."),
        "healed": N_("{who} feels better."),
        "ruined": N_("{item} gives way."),
    },
    unnarrated=frozenset({"health_lost", "risk", "xp_debt", "rested"}),
    recounted={
        "horror": (N_("The party is confronted with “{name}”."),),
        "weakness": (N_("{who} is left with a new weakness: “{name}”."),),
        "scar_healed": (N_("{who} finds some peace of mind again."),),
        "weapon_broken": (N_("The weapon of {who} breaks."),),
        "mad": (),
        "rest": (),
        "scenario_ended": (),
    },
    feats={},
    owed=_owed,
    unnamed_crisis=UNNAMED_CRISIS,
)
