"""R8, R9: who acts when, and how often."""

from gmscreen.rules.goblins import sanity
from gmscreen.rules.goblins.checks import Check
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import Pair, Sheet
from gmscreen.rules.goblins.tables import TABLES

INITIATIVE: Pair = ("AGL", "PER")
_BANDS = {"critical_success": 1, "critical_failure": -1}


def actions_per_round(sheet: Sheet) -> int:
    return TABLES.actions_by_agility[sheet.AGL - 1]


def is_out(sheet: Sheet, rules: Rules) -> bool:
    return sheet.fate != "alive" or sanity.is_mad(sheet, rules)


def standing(sheet: Sheet, check: Check | None, is_pc: bool) -> tuple[int, int, int, int]:
    """Band, score and two tie-breakers; higher goes first. Without a roll the score is AGL+PER."""
    alertness = sheet.AGL + sheet.PER
    if check is None:
        return 0, alertness, alertness, int(is_pc)
    return _BANDS.get(check.outcome, 0), check.target - sum(check.faces), alertness, int(is_pc)
