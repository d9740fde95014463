"""Telling whether one version of a campaign grew out of another, without trusting any computer's clock."""

import os
from datetime import datetime
from typing import Annotated

from msgspec import Meta

from gmscreen.values import Value

# Past this many, an old version counts as a different one, and the GM is asked rather than overruled.
SITTINGS_KEPT = 100
Sitting = Annotated[str, Meta(pattern=r"\A[0-9a-h -]{1,40}\Z")]  # it becomes part of a file's name


def new_sitting() -> str:
    """Names the changes that one window makes in a row. It also names the file when a version is set aside."""
    return f"{datetime.now():%Y-%m-%d %Hh%M} {os.urandom(3).hex()}"


class Revision(Value, frozen=True):
    """How many changes of each sitting a version holds. The latest sitting comes last."""

    changes: tuple[tuple[Sitting, int], ...] = ()

    @property
    def sitting(self) -> str:
        return self.changes[-1][0] if self.changes else ""

    def includes(self, other: "Revision") -> bool:
        return not other.changes or dict(self.changes).get(other.sitting, 0) >= other.changes[-1][1]

    def advanced(self, sitting: str) -> "Revision":
        counts = dict(self.changes)
        counts[sitting] = counts.pop(sitting, 0) + 1
        return Revision(tuple(counts.items())[-SITTINGS_KEPT:])

    def merged(self, other: "Revision") -> "Revision":
        """Once advanced, it includes both."""
        counts = dict(self.changes)
        for sitting, count in other.changes:
            counts[sitting] = max(count, counts.get(sitting, 0))
        return Revision(tuple(sorted(counts.items())))
