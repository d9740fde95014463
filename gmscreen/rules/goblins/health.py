"""Health, wound stages, and the armour in front of them."""

from functools import lru_cache

from msgspec.structs import replace

from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import Armour, Location, Sheet
from gmscreen.rules.goblins.tables import STAGES
from gmscreen.values import REMEMBERED, Value

BALM, BALM_WORDS = "1D3", ("balm", "baume")  # R7


def stage_size(sheet: Sheet, rules: Rules) -> int:
    return sheet.stage_size or rules.health_stage.of(sheet.CON)


def full(sheet: Sheet, rules: Rules) -> int:
    return STAGES * stage_size(sheet, rules)


def left(sheet: Sheet, rules: Rules) -> int:
    return STAGES * stage_size(sheet, rules) - sheet.wounds


def stage(sheet: Sheet, rules: Rules) -> int:
    reached = sheet.wounds // stage_size(sheet, rules)
    return reached if reached < STAGES else STAGES - 1


def penalty(sheet: Sheet, rules: Rules) -> int:
    return rules.health_stages[stage(sheet, rules) if sheet.wounds else 0].penalty


def is_dying(sheet: Sheet, rules: Rules) -> bool:
    return sheet.fate != "dead" and left(sheet, rules) <= 0


def at_turn_start(sheet: Sheet, rules: Rules) -> Sheet:
    return replace(sheet, fate="dead") if is_dying(sheet, rules) else sheet


def heal(sheet: Sheet, points: int) -> Sheet:
    return replace(sheet, wounds=max(0, sheet.wounds - points))


def with_left(sheet: Sheet, points: int, rules: Rules) -> Sheet:
    return replace(sheet, wounds=max(0, full(sheet, rules) - points))


def rest(sheet: Sheet, days: int, rules: Rules) -> Sheet:
    """R6: a stage for each healing week."""
    size = stage_size(sheet, rules)
    stages = days // rules.healing_days
    if not rules.rest_heals_fully:
        stages = min(stages, sheet.wounds // size)
    return heal(sheet, stages * size)


class Absorbed(Value, frozen=True):
    piece: Armour  # after the blow
    points: int


class Harm(Value, frozen=True):
    """What one blow did to one character."""

    damage: int
    absorbed: tuple[Absorbed, ...]
    lost: int
    overruled: bool = False


@lru_cache(maxsize=REMEMBERED)
def take_blow(
    sheet: Sheet, damage: int, location: Location | None, rules: Rules, overrule: int | None = None
) -> tuple[Sheet, Harm]:
    """R14, R15. No location ignores armour; `overrule` is the health lost by the GM's word."""
    coming = max(0, damage)
    pieces, absorbed = [], []
    for piece in sheet.armour:
        if location is not None and (piece.covers == location or not rules.hit_locations):
            taken = min(piece.quality, piece.cumul_left, coming)
            if taken:
                coming -= taken
                if rules.armour_wears and not piece.natural:
                    piece = replace(piece, wear=piece.wear + taken)
                absorbed.append(Absorbed(piece, taken))
        pieces.append(piece)
    lost = coming if overrule is None else overrule
    harm = Harm(max(0, damage), tuple(absorbed), lost, lost != coming)
    return replace(sheet, armour=tuple(pieces), wounds=sheet.wounds + lost), harm


def repair(sheet: Sheet) -> Sheet:
    return replace(
        sheet,
        armour=tuple(replace(piece, wear=0) for piece in sheet.armour),
        weapons=tuple(replace(weapon, broken=False) for weapon in sheet.weapons),
    )
