"""What differs between Windows, macOS and Linux, apart from windows and keys."""

import locale
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def language() -> str:
    names = [os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or _desktop_locale()
    return "fr" if name.lower().startswith("fr") else "en"


def _desktop_locale() -> str:
    if sys.platform == "darwin":  # an app started from the Finder has no locale variables
        command = ["defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return locale.getlocale()[0] or ""


def cores() -> int:
    """Those that this process may use."""
    return (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()) or 1


def lower_priority() -> None:
    if sys.platform != "win32":
        os.nice(5)


@contextmanager
def holding_back_interrupts() -> Iterator[None]:
    """Processes that are started meanwhile inherit this, so Ctrl+C cannot break into their start."""
    if sys.platform == "win32":
        yield
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
