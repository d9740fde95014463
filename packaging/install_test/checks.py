"""The two ways a step passes or ends the test."""

import sys
import time
from collections.abc import Callable

PATIENCE_SECONDS = 180  # a start under wine, on a busy machine


def expect(truth: object, what: str) -> None:
    if not truth:
        sys.exit(f"FAILED: expected {what}.")


def wait_for(truth: Callable[[], object], what: str, pause: float = 0.3) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not truth():
        expect(time.monotonic() < deadline, f"{what} within {PATIENCE_SECONDS} s")
        time.sleep(pause)
