"""Spending Chance, Volonté and Courage. Rerolls are part of the roll itself."""

from msgspec.structs import replace

from gmscreen.campaign import effects
from gmscreen.campaign.model import Character
from gmscreen.errors import Refusal
from gmscreen.games.goblins import GoblinDraft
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


def obstacle(character: Character[Sheet], use: str, rules: Rules) -> str:
    """Why this use is not allowed now; empty if it is."""
    sheet, point = character.sheet, POINT_OF[use]
    lost = character.loss.track if character.loss else None
    if sheet.fate == "dead":
        return _("The dead spend no heroism.")
    if not sheet.score(point):
        return _("No point left. Spent points never come back.")
    if sanity.is_mad(sheet, rules):
        return _("The loss went past the last stage: madness is for good.")
    if (use, lost) == ("ignore_health", "health") and health.left(sheet, rules) < 0:
        return _("A loss that takes health below 0 cannot be ignored.")
    if use in ("ignore_health", "ignore_sanity") and use != f"ignore_{lost}":
        return _("Only right after such a loss.")
    if (use == "regain_health" and not sheet.wounds) or (use == "regain_sanity" and not sheet.mind.depth):
        return _("There is nothing to regain.")
    if use in ("steady_body", "steady_mind") and point in sheet.waiting:
        return _("A point is already waiting for the next roll.")
    return ""


def spend(draft: GoblinDraft, who: str, use: str) -> None:
    character, rules, point = draft.character(who), draft.rules, POINT_OF[use]
    if reason := obstacle(character, use, rules):
        raise Refusal(reason)
    draft.tell("heroism", who, point=rolls.POINT_NAMES[point], use=use)
    sheet, loss = rolls.spend(character.sheet, point), character.loss
    if use == "ignore_health" and loss:
        sheet = health.heal(sheet, loss.points)  # R21: the armour stays worn
    elif use == "ignore_sanity" and loss:
        sheet = replace(sheet, mind=loss.before.mind)
        if loss.crisis and loss.crisis in draft.campaign.effects:
            effects.end(draft, loss.crisis)
    elif use == "regain_health":
        sheet = health.heal(sheet, health.stage_size(sheet, rules))
    elif use == "regain_sanity":
        sheet = sanity.regain(sheet, sanity.stage_size(sheet, rules))
    elif use in ("steady_body", "steady_mind"):
        sheet = replace(sheet, waiting=(*sheet.waiting, point))
    draft.put_sheet(who, sheet)
