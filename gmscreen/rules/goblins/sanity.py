"""R20: the row of sanity boxes, and its scars."""

from msgspec.structs import replace

from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import Mind, Sheet
from gmscreen.rules.goblins.tables import STAGES


def stage_size(sheet: Sheet, rules: Rules) -> int:
    return rules.sanity_stage.of(sheet.ESP)


def full(sheet: Sheet, rules: Rules) -> int:
    return STAGES * stage_size(sheet, rules)


def open_scars(sheet: Sheet) -> tuple[int, ...]:
    return tuple(box for box in sheet.mind.scars if box > sheet.mind.depth)


def unreached(sheet: Sheet, rules: Rules) -> int:
    """The boxes beyond the depth, scarred or not."""
    return full(sheet, rules) - sheet.mind.depth


def left(sheet: Sheet, rules: Rules) -> int:
    return unreached(sheet, rules) - len(open_scars(sheet))


def stage(sheet: Sheet, rules: Rules) -> int:
    return min(sheet.mind.depth // stage_size(sheet, rules), STAGES - 1)


def penalty(sheet: Sheet, rules: Rules) -> int:
    return rules.sanity_stages[stage(sheet, rules)].penalty


def is_mad(sheet: Sheet, rules: Rules) -> bool:
    # Scars all lie within the row, so only a depth beyond it leaves fewer than 0 points.
    return sheet.mind.depth > STAGES and sheet.mind.depth > full(sheet, rules)


def lose(sheet: Sheet, points: int) -> Sheet:
    depth, scars = sheet.mind.depth, sheet.mind.scars
    while points > 0:
        depth += 1
        points -= depth not in scars
    return replace(sheet, mind=Mind(depth, scars))


def regain(sheet: Sheet, points: int) -> Sheet:
    """R18: frees that many boxes, stepping back over scars and leaving no new one."""
    depth, scars = sheet.mind.depth, sheet.mind.scars
    while depth and (points > 0 or depth in scars):
        points -= depth not in scars
        depth -= 1
    return replace(sheet, mind=Mind(depth, scars))


def with_left(sheet: Sheet, points: int, rules: Rules) -> Sheet:
    """The GM's word. Scars give way when nothing else can make room."""
    gap = points - left(sheet, rules)
    sheet = regain(sheet, gap) if gap > 0 else lose(sheet, -gap)
    while left(sheet, rules) < points and open_scars(sheet):
        sheet = remove_scar(sheet)
    return sheet


def rest_a_week(sheet: Sheet, rules: Rules) -> Sheet:
    if is_mad(sheet, rules):
        return sheet
    size, mind = stage_size(sheet, rules), sheet.mind
    depth = max(0, mind.depth - size)
    uncovered = {box for box in range(1, mind.depth + 1, size) if box > depth}
    return replace(sheet, mind=Mind(depth, tuple(sorted(uncovered.union(mind.scars)))))


def remove_scar(sheet: Sheet) -> Sheet:
    deepest = max(open_scars(sheet))
    return replace(sheet, mind=Mind(sheet.mind.depth, tuple(b for b in sheet.mind.scars if b != deepest)))
