"""The two ways a step passes or ends the test."""

import sys
import time
from collections.abc import Callable

PATIENCE_SECONDS = 300  # the installer under wine, on a busy machine
_SHORTEST_REST_SECONDS = 0.3


def expect(truth: object, what: str) -> None:
    if not truth:
        sys.exit(f"FAILED: expected {what}.")


def wait_for(truth: Callable[[], object], what: str) -> None:
    """It rests for as long as each look took, to leave the processor to what it waits for."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        started = time.monotonic()
        if truth():
            return
        expect(started < deadline, f"{what} within {PATIENCE_SECONDS} s")
        time.sleep(max(_SHORTEST_REST_SECONDS, time.monotonic() - started))
