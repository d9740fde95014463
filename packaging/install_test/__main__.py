"""Builds the installers, then plays an evening with each: install_test [deb|portable|windows] [--no-build]."""

import os
import sys
import time

from install_test import chroot, screen
from install_test.computer import Computer
from install_test.evening import Evening
from install_test.linux_computers import Debian, Portable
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
    host.need("debootstrap", "debian-archive-keyring", "poppler-utils", *screen.PACKAGES)
    if "--no-build" not in arguments:
        targets.main(*sorted({"windows" if name == "windows" else "deb" for name in names}))
    os.execvp(_APART[0], [*_APART, sys.executable, "-m", "install_test", _INSIDE, *names])


def _try_on(name: str) -> None:
    kind, pictures = COMPUTERS[name], host.emptied(BUILD / "install-test" / name)
    original, started = kind.pristine(), time.monotonic()
    host.announce(f"Trying {name}, with pictures in {pictures}")
    with chroot.disposable(original) as machine, screen.desktop(pictures) as desktop:
        Evening(kind(machine, desktop, pictures / "output.txt")).play()
    print(f"{name} passed in {time.monotonic() - started:.0f} s.", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
