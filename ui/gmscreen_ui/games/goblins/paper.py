"""A goblin's sheet on paper."""

from gmscreen.campaign.model import Kind
from gmscreen.i18n import _, ngettext, shown
from gmscreen.rules.goblins import health, sanity
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import CHARACTERISTICS, POINTS, Sheet
from gmscreen.rules.goblins.tables import Stage
from gmscreen.text import signed
from gmscreen_ui.games.goblins import status
from gmscreen_ui.present.paper import Boxes, Paper, Track


def paper(sheet: Sheet, rules: Rules, kind: Kind) -> Paper:
    scars = len(sanity.open_scars(sheet))
    remarks = (
        status.derived(sheet, rules),
        _("Important") if sheet.important and kind != "pc" else "",
        _("Uses balms") if sheet.schooled else "",
        ngettext("{n} scar", "{n} scars", scars).format(n=scars) if scars else "",
        status.experience_text(sheet) if kind == "pc" else "",
    )
    summary = " · ".join(filter(None, remarks))
    full_sanity = sanity.full(sheet, rules)
    tracks = (
        Track(
            _("Health"),
            _stages(rules.health_stages, health.full(sheet, rules), sheet.wounds),
            legend=_legend(rules.health_stages),
        ),
        *(
            Track(shown(piece.name), (Boxes(piece.cumul, min(piece.wear, piece.cumul)),))
            for piece in sheet.armour
        ),
        Track(
            _("Sanity"),
            _stages(rules.sanity_stages, full_sanity, full_sanity - sanity.left(sheet, rules)),
            False,
            _legend(rules.sanity_stages),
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


def _legend(stages: tuple[Stage, ...]) -> str:
    return " · ".join(map(status.stage_name, stages))


def _stages(stages: tuple[Stage, ...], full: int, lost: int) -> tuple[Boxes, ...]:
    size = full // len(stages)
    return tuple(
        Boxes(size, max(0, min(size, lost - index * size)), signed(stage.penalty) if stage.penalty else "")
        for index, stage in enumerate(stages)
    )
