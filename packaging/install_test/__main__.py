"""Builds the installers, then plays two evenings with each: install_test [deb|portable|windows] [--no-build]."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from install_test import chroot, releases, screen, session_bus
from install_test.computer import Computer
from install_test.first_evening import FirstEvening
from install_test.linux_computers import Debian, Portable
from install_test.upgrade_evening import UpgradeEvening
from install_test.windows_computer import Windows
from installers import host, targets
from installers.project import BUILD

COMPUTERS: dict[str, type[Computer]] = {"deb": Debian, "portable": Portable, "windows": Windows}
# However the test ends, its mounts and processes end with these namespaces. The shell reaps orphans.
_APART = ("unshare", "--mount", "--pid", "--kill-child", "--mount-proc", "sh", "-c", '"$@"; exit $?', "sh")
_INSIDE = "--inside-namespaces"


def main(*arguments: str) -> None:
    names = [word for word in arguments if word not in ("--no-build", _INSIDE)] or list(COMPUTERS)
    if set(names) - set(COMPUTERS):
        sys.exit(f"usage: python3 packaging/dev.py install-test [{'|'.join(COMPUTERS)}] [--no-build]")
    if sys.platform != "linux" or os.geteuid():
        sys.exit("The install test makes chroots: run it as root, on Debian.")
    if _INSIDE in arguments:
        for name in names:
            _try_on(name)
        return
    host.need(
        "debootstrap",
        "debian-archive-keyring",
        "git",
        "poppler-utils",
        *screen.PACKAGES,
        *session_bus.PACKAGES,
    )
    for target in sorted({COMPUTERS[name].target for name in names}):
        releases.earlier(target)
        if "--no-build" not in arguments:
            targets.main(target)
    os.execvp(_APART[0], [*_APART, sys.executable, "-m", "install_test", _INSIDE, *names])


def _try_on(name: str) -> None:
    with _clean_computer(name, "first") as computer:
        first = FirstEvening(computer)
        first.play()
    with _clean_computer(name, "upgrade") as computer:
        UpgradeEvening(computer, releases.earlier(computer.target), first.installed).play()


@contextmanager
def _clean_computer(name: str, evening: str) -> Iterator[Computer]:
    kind, pictures = COMPUTERS[name], host.emptied(BUILD / "install-test" / f"{name}-{evening}")
    original, started = kind.pristine(), time.monotonic()
    host.announce(f"Trying {pictures.name}, with pictures in {pictures}")
    with chroot.disposable(original) as machine, screen.desktop(pictures) as desktop:
        computer = kind(machine, desktop, pictures / "output.txt")
        with computer.logged_in():
            yield computer
    print(f"{pictures.name} passed in {time.monotonic() - started:.0f} s.", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
