"""A Kosmos sheet on paper."""

from msgspec.structs import replace

from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import attack, checks, points, vitality
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import ABILITIES, ATTRIBUTES, Guard, Sheet
from gmscreen.rules.kosmos.tables import TERMS
from gmscreen.text import figure, signed
from gmscreen_ui.games.kosmos import status
from gmscreen_ui.present.display import capitalised
from gmscreen_ui.present.paper import Boxes, Paper, Track


def paper(sheet: Sheet, rules: Rules) -> Paper:
    abilities = ("initiative", "attack_bonus", "defence") if sheet.rank == "creature" else ABILITIES
    full = vitality.full(sheet, rules)
    tracks = [Track(_("Vitality"), (Boxes(full, min(full, sheet.wounds)),) * sheet.members)]
    if most := points.full(sheet, rules):
        tracks.append(Track(status.points_name(sheet), (Boxes(most, most - points.left(sheet, rules)),)))
    worn = [f"{shown(sheet.armour.name)} {status.armour_text(sheet, rules)}"] if sheet.armour else []
    worn += [capitalised(shown(TERMS["helmet"]))] * sheet.helmet
    worn += {"small": [_("Small shield")], "large": [_("Large shield")]}.get(sheet.shield, [])
    penalties = [
        f"{shown(TERMS[name])} {signed(term.value)} ({shown(term.source)})"
        for name in ("agility", "initiative")
        for term in checks.score_terms(sheet, name)[1:]
    ]
    summary = [_(status.RANKS[sheet.rank]), f"{shown(TERMS['vitality'])} {full}"]
    return Paper(
        tuple((shown(TERMS[name]), figure(getattr(sheet, name))) for name in (*ATTRIBUTES, *abilities)),
        " · ".join(summary + [status.mesure_due(sheet)] * bool(sheet.mesure_due)),
        (
            (_("Weapons"), [_weapon(sheet, index) for index in range(len(sheet.weapons))]),
            (_("Armour"), worn),
            (_("Penalties"), penalties),
            (_("Careers"), [f"{shown(career.name)} {career.rank}" for career in sheet.careers]),
            (_("Boons"), list(map(shown, sheet.boons))),
            (_("Flaws"), list(map(shown, sheet.flaws))),
        ),
        tuple(tracks),
    )


def _weapon(sheet: Sheet, index: int) -> str:
    """With the bonus to hit someone who has no defence."""
    aim = attack.aim(replace(sheet, guard=Guard()), Sheet(), attack.Attack(index))
    name = status.weapon_text(sheet, sheet.weapons[index], horde=sheet.members > 1)
    return f"{name} ({_('att. {n}').format(n=signed(aim.modifier))})"
