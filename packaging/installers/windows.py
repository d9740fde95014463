"""The Windows installer, built on Windows or on Linux."""

import os
import shutil
import sys
from pathlib import Path

from installers import freeze, host
from installers.project import AUTHORS, HERE, ICONS, SETUP, VERSION

MOST_MEGABYTES = 50


def package() -> None:
    makensis = _makensis()
    folder = freeze.for_windows() / "gmscreen"
    host.announce("Packing the installer")
    values = {
        "VERSION": VERSION,
        "AUTHORS": AUTHORS,
        "FROZEN": folder,
        "ICON": ICONS / "gmscreen.ico",
        "OUTPUT": SETUP,
        "KILOBYTES": sum(path.stat().st_size for path in folder.rglob("*")) // 1024,
        # NSIS for Windows has only the 32-bit stub, which a 64-bit wine cannot run.
        "TARGET": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
    }
    defines = (f"-D{name}={value}" for name, value in values.items())
    host.run(
        makensis, "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "setup.nsi", env={"LC_ALL": "C.UTF-8"}
    )
    host.deliver(SETUP, MOST_MEGABYTES)


def _makensis() -> str:
    if sys.platform != "win32":
        host.need("nsis")
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return (
        shutil.which("makensis") or shutil.which("makensis", path=usual) or sys.exit("Install NSIS 3 first.")
    )
