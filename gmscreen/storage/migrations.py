"""Bringing an older file up to the present format, one small step at a time."""

from collections.abc import Callable
from typing import Any

Tables = dict[str, Any]
# STEPS[0] turns format 1 into format 2, and so on. A step edits the plain JSON tables in place, undo
# steps included, and never changes once released. Each format has a real file in tests/storage/formats.
STEPS: list[Callable[[Tables], None]] = []


def current_format() -> int:
    return len(STEPS) + 1


def migrate(tables: Tables, found: int) -> None:
    for step in STEPS[found - 1 :]:
        step(tables)
