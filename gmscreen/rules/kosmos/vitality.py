"""Vitality: wounds, dying, stabilising and rest."""

from functools import lru_cache

from msgspec.structs import replace

from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.rules.kosmos.tables import AVERAGE, TABLES, Step
from gmscreen.values import REMEMBERED


def full(sheet: Sheet, rules: Rules) -> int:
    return sheet.vitality or max(1, _usual(sheet, rules) + sheet.trait_total("vitality"))


def _usual(sheet: Sheet, rules: Rules) -> int:
    if sheet.rank == "rabble":
        return rules.rabble_vitality
    if sheet.rank == "tough":
        return rules.tough_vitality + (0 if sheet.old_figures else sheet.strength)
    if sheet.rank == "rival" and sheet.old_figures:
        return rules.base_vitality + max(0, sheet.strength)
    return rules.base_vitality + sheet.strength


def left(sheet: Sheet, rules: Rules) -> int:
    return full(sheet, rules) - sheet.wounds


def half(sheet: Sheet, rules: Rules) -> int:
    return (full(sheet, rules) + 1) // 2


def standing(sheet: Sheet) -> int:
    return max(0, sheet.members - sheet.fallen)


def is_out(sheet: Sheet, rules: Rules) -> bool:
    return not standing(sheet) if sheet.rank == "rabble" else left(sheet, rules) <= 0


def is_dead(sheet: Sheet, rules: Rules) -> bool:
    return left(sheet, rules) <= TABLES.dead_at


def is_dying(sheet: Sheet, rules: Rules) -> bool:
    return not sheet.stable and TABLES.dead_at < left(sheet, rules) < 0


@lru_cache(maxsize=REMEMBERED)
def hurt(sheet: Sheet, points: int, rules: Rules) -> Sheet:
    """One blow puts out one member of the rabble at most."""
    if not points:
        return sheet
    if sheet.rank == "rabble" and points >= left(sheet, rules):
        return put_out(sheet, 1)
    return replace(sheet, wounds=sheet.wounds + points, stable=False, tended=False)


def bruise(sheet: Sheet, points: int, rules: Rules) -> Sheet:
    return replace(hurt(sheet, points, rules), bruises=sheet.bruises + points) if points else sheet


def put_out(sheet: Sheet, members: int) -> Sheet:
    return replace(sheet, fallen=min(sheet.members, sheet.fallen + members), wounds=0) if members else sheet


def with_standing(sheet: Sheet, count: int) -> Sheet:
    members = max(sheet.members, count)
    return replace(sheet, members=members, fallen=members - count)


def heal(sheet: Sheet, points: int) -> Sheet:
    wounds = max(0, sheet.wounds - points)
    return replace(
        sheet, wounds=wounds, old_wounds=min(sheet.old_wounds, wounds), bruises=min(sheet.bruises, wounds)
    )


def with_left(sheet: Sheet, points: int, rules: Rules) -> Sheet:
    return heal(sheet, points - left(sheet, rules))


def bleed(sheet: Sheet, rules: Rules) -> Sheet:
    return replace(sheet, wounds=sheet.wounds + 1) if is_dying(sheet, rules) else sheet


def difficulty_to_stabilise(sheet: Sheet, rules: Rules) -> Step:
    return TABLES.difficulties[AVERAGE - left(sheet, rules)]


def rest(sheet: Sheet, days: int, rules: Rules) -> Sheet:
    """A short rest mends all bruises, and for those at 0 or more half of the other fresh wounds, rounded up.

    Each day then mends 1.
    """
    if is_dead(sheet, rules) or is_dying(sheet, rules):
        return sheet
    fresh = max(0, sheet.wounds - sheet.old_wounds - sheet.bruises) if left(sheet, rules) >= 0 else 0
    sheet = heal(sheet, sheet.bruises + (fresh + 1) // 2 + _quick(sheet) * bool(fresh) + days)
    return replace(sheet, old_wounds=sheet.wounds, bruises=0)


def _quick(sheet: Sheet) -> int:
    return max(0, sheet.trait_total("recovery"))


def wake(sheet: Sheet, rules: Rules) -> Sheet:
    """A hero at exactly 0 comes to as the fight ends. A short rest then adds only what it would have beyond that."""
    if sheet.rank != "hero" or left(sheet, rules):
        return sheet
    wounds = with_left(sheet, half(sheet, rules) + _quick(sheet), rules).wounds
    lasting = min(wounds, rest(sheet, 0, rules).wounds)
    return replace(sheet, wounds=wounds, old_wounds=lasting, bruises=wounds - lasting)


def can_be_nursed(sheet: Sheet, rules: Rules) -> bool:
    return sheet.wounds > 0 and not (is_dead(sheet, rules) or is_dying(sheet, rules))


def can_be_tended(sheet: Sheet, rules: Rules) -> bool:
    """Not the stabilised, who get their point a day and no more."""
    return can_be_nursed(sheet, rules) and left(sheet, rules) >= 0 and not sheet.tended


def tend(sheet: Sheet, rank: int) -> Sheet:
    """A healer gives back their rank, once."""
    return replace(heal(sheet, rank), tended=True)


def carry_over(before: Sheet, old: Rules, after: Sheet, new: Rules) -> Sheet:
    """`after` with the same wounds, except that a new maximum fells nobody and raises nobody."""
    was = left(before, old)
    if after.rank != "rabble":
        after = replace(after, members=1, fallen=0)
    elif was <= 0:
        return put_out(after, 1)
    return with_left(after, was if was <= 0 else max(1, left(after, new)), new)
