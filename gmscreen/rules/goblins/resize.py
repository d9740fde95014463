"""Keeping wounds sensible when a stage changes size, by a house rule or a new score."""

from msgspec.structs import replace

from gmscreen.rules.goblins import health, sanity
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import Mind, Sheet
from gmscreen.rules.goblins.tables import STAGES


def carry_over(before: Sheet, old: Rules, after: Sheet, new: Rules) -> Sheet:
    """`after`, in the same stages as `before`: nobody dies, goes mad or recovers from a change of scale.

    Under the same rules the points of health lost stay as they are, as long as that fells or raises nobody.
    """
    was, now = health.stage_size(before, old), health.stage_size(after, new)
    is_kept = old == new and before.wounds < STAGES * min(was, now)
    wounds = before.wounds if is_kept else _rescale(before.wounds, was, now)
    was, now = sanity.stage_size(before, old), sanity.stage_size(after, new)
    scars = tuple((box - 1) // was * now + 1 for box in before.mind.scars)
    return replace(after, wounds=wounds, mind=Mind(_rescale(before.mind.depth, was, now), scars))


def _rescale(lost: int, was: int, now: int) -> int:
    if lost >= STAGES * was:
        return lost + STAGES * (now - was)
    stage, within = divmod(lost, was)
    return stage * now + min(now - 1, -(-within * now // was))
