"""Ids for documents and log entries."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_series: ContextVar[tuple[str, Counter[str]] | None] = ContextVar("series of ids", default=None)


def new_id(about: str = "") -> str:
    """`about` sets an id apart from others of its action, which a correction may add or take away."""
    if (series := _series.get()) is None:
        return os.urandom(6).hex()
    seed, drawn = series
    drawn[about] += 1
    return hashlib.sha256(f"{seed}/{about}/{drawn[about]}".encode()).hexdigest()[:12]


@contextmanager
def repeatable(seed: str) -> Iterator[None]:
    """An action that is played again must make the same ids, since later actions refer to them."""
    outer = _series.set((seed, Counter()))
    try:
        yield
    finally:
        _series.reset(outer)
