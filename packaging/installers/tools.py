"""The Python that freezes: the app's pinned libraries, the build tools, and nothing else."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from installers import host
from installers.project import CONSTRAINTS, HERE, REQUIREMENTS

WANTED = [*REQUIREMENTS, "pyinstaller"]
PINS = [path.read_text() for path in CONSTRAINTS]
PIP_INSTALL = ["-m", "pip", "install", "-q", *(f"--constraint={path}" for path in CONSTRAINTS)]


def python() -> Path:
    inside = "Scripts/python.exe" if os.name == "nt" else "bin/python"

    def fill(venv: Path) -> None:
        if not find_spec("ensurepip"):
            host.need("python3-venv")
        host.run(sys.executable, "-m", "venv", venv)
        host.run(venv / inside, *PIP_INSTALL, *WANTED, "py-rattler", "polib")

    return host.cached("tools", (WANTED, "polib", PINS, sys.version), fill) / inside


def run_module(name: str, *arguments: str | Path) -> None:
    """For the modules of this package that need more than the standard library."""
    host.run(python(), "-m", f"installers.{name}", *arguments, cwd=HERE.parent)
