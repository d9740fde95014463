"""An action as it was played, with all that it takes to play it again."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.log import Entry
from gmscreen.campaign.model import Evening
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Dice, Faces

# Puts back, for as long as an action is played again on this campaign, whatever else it may have looked at.
Setting = Callable[[Campaign], AbstractContextManager[object]]
Thrown = Mapping[tuple[str, int, int], Faces]  # by purpose, sides, and how many such throws came before


def no_setting(campaign: Campaign) -> AbstractContextManager[object]:
    return nullcontext()


@dataclass(frozen=True)
class Action:
    command: Callable[[Draft], object]
    setting: Setting
    thrown: Thrown
    clock: float
    before: Campaign
    entry: Entry  # its id is also the seed of the ids that the command makes
    opened: Evening | None  # the evening that began with it, which no correction takes back


class KeptDice:
    """Gives the faces that fell before, takes any others from `fresh`, and keeps them all."""

    def __init__(self, fresh: Dice, earlier: Thrown | None = None) -> None:
        self.thrown = dict(earlier or {})
        self._fresh, self._asked = fresh, Counter[tuple[str, int]]()

    def throw(self, purpose: str, count: int, sides: int) -> Faces:
        key = (purpose, sides, self._asked[purpose, sides])
        self._asked[purpose, sides] += 1
        faces = self.thrown.get(key, ())
        if len(faces) < count:
            faces = self.thrown[key] = faces + self._fresh.throw(purpose, count - len(faces), sides)
        return faces[:count]
