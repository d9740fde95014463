"""A Kosmos sheet on paper."""

from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import points, vitality
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import ABILITIES, ATTRIBUTES, Sheet
from gmscreen.rules.kosmos.tables import TERMS
from gmscreen.text import figure
from gmscreen_ui.display import capitalised
from gmscreen_ui.game_ui import Boxes, Paper, Track
from gmscreen_ui.games.kosmos import status


def paper(sheet: Sheet, rules: Rules) -> Paper:
    abilities = ("initiative", "attack_bonus", "defence") if sheet.rank == "creature" else ABILITIES
    full = vitality.full(sheet, rules)
    tracks = [Track(_("Vitality"), (Boxes(full, min(full, sheet.wounds)),) * sheet.members)]
    if most := points.full(sheet, rules):
        tracks.append(Track(status.points_name(sheet), (Boxes(most, most - points.left(sheet, rules)),)))
    worn = [f"{shown(sheet.armour.name)} {status.protection(sheet.armour, rules)}"] if sheet.armour else []
    worn += [capitalised(shown(TERMS["helmet"]))] * sheet.helmet
    worn += {"small": [_("Small shield")], "large": [_("Large shield")]}.get(sheet.shield, [])
    return Paper(
        tuple((shown(TERMS[name]), figure(getattr(sheet, name))) for name in (*ATTRIBUTES, *abilities)),
        f"{_(status.RANKS[sheet.rank])} · {shown(TERMS['vitality'])} {full}",
        (
            (_("Weapons"), [f"{shown(weapon.name)} {weapon.damage}" for weapon in sheet.weapons]),
            (_("Armour"), worn),
            (_("Careers"), [f"{shown(career.name)} {career.rank}" for career in sheet.careers]),
            (_("Boons"), list(map(shown, sheet.boons))),
            (_("Flaws"), list(map(shown, sheet.flaws))),
        ),
        tuple(tracks),
    )
