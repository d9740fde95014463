"""Writes installers to dist/: dev.py package deb|windows|macos. `frozen` only freezes for Linux and starts it."""

import sys
from collections.abc import Callable

from installers import linux, macos, windows
from installers.project import DIST
from tools import smoke

TARGETS: dict[str, Callable[[], None]] = {
    "deb": linux.package,
    "windows": windows.package,
    "macos": macos.package,
    "frozen": lambda: smoke.main(str(linux.frozen() / "gmscreen")),
}


def main(*targets: str) -> None:
    if not targets or set(targets) - set(TARGETS):
        sys.exit(f"usage: python3 packaging/dev.py package {'|'.join(TARGETS)}")
    DIST.mkdir(exist_ok=True)
    for target in targets:
        TARGETS[target]()


if __name__ == "__main__":
    main(*sys.argv[1:])
