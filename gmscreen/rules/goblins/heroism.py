"""The uses of Chance, Volonté and Courage. Rerolls are part of the roll itself."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.rules.goblins import health, rolls, sanity
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import Point, Sheet

POINT_OF: dict[str, Point] = {
    "ignore_health": "courage",
    "regain_health": "courage",
    "steady_body": "courage",
    "ignore_sanity": "will",
    "regain_sanity": "will",
    "steady_mind": "will",
    "right_place": "luck",
    "object_at_hand": "luck",
    "attention": "luck",
    "trip_up": "luck",
}


def obstacle(sheet: Sheet, use: str, before: Sheet, rules: Rules) -> str:
    """Why this use is not allowed; empty if it is. `before` is the sheet before a loss just taken, if any."""
    point = POINT_OF[use]
    if sheet.fate == "dead":
        return _("The dead spend no heroism.")
    if not sheet.score(point):
        return _("No point left. Spent points never come back.")
    if sanity.is_mad(sheet, rules):
        return _("The loss went past the last stage: madness is for good.")
    if (use == "ignore_health" and sheet.wounds <= before.wounds) or (
        use == "ignore_sanity" and sheet.mind == before.mind
    ):
        return _("Only right after such a loss.")
    if use == "ignore_health" and health.left(sheet, rules) < 0:
        return _("A loss that takes health below 0 cannot be ignored.")
    if (use == "regain_health" and not sheet.wounds) or (use == "regain_sanity" and not sheet.mind.depth):
        return _("There is nothing to regain.")
    if use in ("steady_body", "steady_mind") and point in sheet.waiting:
        return _("A point is already waiting for the next roll.")
    return ""


def spend(sheet: Sheet, use: str, before: Sheet, rules: Rules) -> Sheet:
    if reason := obstacle(sheet, use, before, rules):
        raise Refusal(reason)
    sheet = rolls.spend(sheet, POINT_OF[use])
    if use == "ignore_health":
        return replace(sheet, wounds=before.wounds)  # R21: the armour stays worn
    if use == "ignore_sanity":
        return replace(sheet, mind=before.mind)
    if use == "regain_health":
        return health.heal(sheet, health.stage_size(sheet, rules))
    if use == "regain_sanity":
        return sanity.regain(sheet, sanity.stage_size(sheet, rules))
    if use in ("steady_body", "steady_mind"):
        return replace(sheet, waiting=(*sheet.waiting, POINT_OF[use]))
    return sheet
