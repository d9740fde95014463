"""A goblin's sheet on paper."""

from gmscreen.i18n import _, shown
from gmscreen.rules.goblins import health, sanity
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import CHARACTERISTICS, POINTS, Sheet
from gmscreen.rules.goblins.tables import Stage
from gmscreen.text import signed
from gmscreen_ui.game_ui import Boxes, Paper, Track
from gmscreen_ui.games.goblins import status


def paper(sheet: Sheet, rules: Rules) -> Paper:
    summary = status.derived(sheet, rules) + (f" · {_('Important')}" if sheet.important else "")
    full_sanity = sanity.full(sheet, rules)
    tracks = (
        Track(_("Health"), _stages(rules.health_stages, health.full(sheet, rules), sheet.wounds)),
        *(
            Track(shown(piece.name), (Boxes(piece.cumul, min(piece.wear, piece.cumul)),))
            for piece in sheet.armour
        ),
        Track(
            _("Sanity"),
            _stages(rules.sanity_stages, full_sanity, full_sanity - sanity.left(sheet, rules)),
            False,
        ),
    )
    return Paper(
        tuple((name, str(sheet.score(name))) for name in CHARACTERISTICS),
        summary,
        (
            (_("Weapons"), [f"{shown(weapon.name)} {weapon.damage}" for weapon in sheet.weapons]),
            (
                _("Armour"),
                [
                    _("{piece} (quality {quality}, cumul {cumul})").format(
                        piece=shown(p.name), quality=p.quality, cumul=p.cumul
                    )
                    for p in sheet.armour
                ],
            ),
            (_("Talents"), [f"{shown(talent.name)} {signed(talent.level)}" for talent in sheet.talents]),
            (_("Weaknesses"), [f"{shown(each.name)} {signed(-each.level)}" for each in sheet.weaknesses]),
            (
                _("Heroism"),
                [
                    f"{shown(POINT_NAMES[point])} {sheet.score(point)}"
                    for point in POINTS
                    if sheet.score(point)
                ],
            ),
        ),
        tracks,
    )


def _stages(stages: tuple[Stage, ...], full: int, lost: int) -> tuple[Boxes, ...]:
    size = full // len(stages)
    return tuple(
        Boxes(size, max(0, min(size, lost - index * size)), signed(stage.penalty) if stage.penalty else "")
        for index, stage in enumerate(stages)
    )
