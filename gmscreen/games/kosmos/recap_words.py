"""What the game's facts mean to the players' screen, to recaps and to the report on a fight."""

from gmscreen.i18n import N_, _, ngettext
from gmscreen.recap.vocabulary import Vocabulary
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.rules.kosmos.tables import TABLES


def _owed(sheet: Sheet) -> list[str]:
    owed = []
    if due := sheet.mesure_due:
        owed.append(ngettext("{n} Mesure roll", "{n} Mesure rolls", due).format(n=due))
    if sheet.xp:
        owed.append(_("{n} XP to spend").format(n=sheet.xp))
    return owed


_CASTS = N_("{who} casts “{title}”."), N_("{who} casts a spell.")
VOCABULARY = Vocabulary(
    strikes=frozenset({"power_used", "attack", "clash", "clash_back", "spell", "charm"}),
    harms=frozenset({"vitality_lost", "one_wounded", "unharmed", "put_out"}),
    losses=frozenset({"vitality_lost", "one_wounded", "put_out"}),
    group_fall="put_out",
    falls=frozenset({"died", "dying", "out", "put_out"}),
    breakages=frozenset({"sacrificed"}),
    defences={},
    point=("point", "use"),
    takes_back={"parry": "loss", "human_shield": "loss", "scratch": "part", "defy_death": "death"},
    raises=frozenset({"rise"}),
    senseless="out",
    narrated={
        "healed": N_("{who} feels better."),
        "tended": N_("{who} is tended."),
        "vitality_lost": N_("{who} loses {n} vitality."),
        "unharmed": N_("It does no harm."),
        "shielded": N_("The blow falls on {who} instead of {target}."),
        "put_out": N_("The ranks of {who} thin out."),
    },
    unnarrated=frozenset({"stance", "power_spent"}),
    recounted={
        "detail": (N_("A stroke of luck: “{name}”."),),
        "spell": _CASTS,
        "charm": _CASTS,
        "first_aid": (N_("{who} saves {target} from death."),),
        "rest": (),
        "adventure_ended": (N_("The adventure ends."),),
    },
    feats={
        "legendary_success": N_("{who} achieves a legendary feat."),
        "parry": N_("{who} parries at the last moment."),
    },
    owed=_owed,
    booked_roll="mesure",
    passing_total=TABLES.target,
)
