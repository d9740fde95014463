"""A goblin's sheet on paper."""

from gmscreen.campaign.model import Kind
from gmscreen.i18n import _, ngettext, shown
from gmscreen.rules.goblins import health, sanity
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import CHARACTERISTICS, POINTS, Sheet
from gmscreen.rules.goblins.tables import Stage
from gmscreen.text import signed
from gmscreen_ui.games.goblins import gear, status
from gmscreen_ui.present.paper import Boxes, Paper, Track
from gmscreen_ui.present.sheet import SheetEntry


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
            if not piece.natural
        ),
        Track(
            _("Sanity"),
            _stages(rules.sanity_stages, full_sanity, sheet.mind.depth, sheet.mind.scars),
            False,
            _legend(rules.sanity_stages),
        ),
    )
    return Paper(
        tuple((name, str(sheet.score(name))) for name in CHARACTERISTICS),
        summary,
        (
            (_("Weapons"), gear.weapons(sheet, rules)),
            (_("Armour"), gear.armour(sheet)),
            (_("Talents"), gear.traits(sheet.talents, 1)),
            (_("Weaknesses"), gear.traits(sheet.weaknesses, -1)),
            (
                _("Heroism"),
                [
                    SheetEntry(shown(POINT_NAMES[point]), str(sheet.score(point)))
                    for point in POINTS
                    if sheet.score(point)
                ],
            ),
        ),
        tracks,
    )


def _legend(stages: tuple[Stage, ...]) -> str:
    return " · ".join(map(status.stage_name, stages))


def _stages(
    stages: tuple[Stage, ...], full: int, lost: int, scars: tuple[int, ...] = ()
) -> tuple[Boxes, ...]:
    size = full // len(stages)
    return tuple(
        Boxes(
            size,
            max(0, min(size, lost - index * size)),
            signed(stage.penalty) if stage.penalty else "",
            tuple((box - 1) % size for box in scars if (box - 1) // size == index),
        )
        for index, stage in enumerate(stages)
    )
