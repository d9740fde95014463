"""Runs pytest with a Windows Python and the Windows wheels, under wine."""

import os
import subprocess
import sys
from pathlib import Path

from installers import host, tools, wine
from installers.project import ROOT

# pip judges environment markers for the host, so it would miss colorama.
LIBRARIES = ("babel", "colorama", "hypothesis", "icepool", "polib", "pypdfium2", "pytest", "pytest-qt")
FONTS = Path("/usr/share/fonts/truetype/dejavu")  # wine's own folder of fonts is empty


def main(*arguments: str) -> int:
    host.need("fonts-dejavu-core")
    python, settings = wine.python_and_settings()
    recipe = (wine.PYTHON, LIBRARIES, tools.PINS)
    libraries = host.cached("windows-tests", recipe, lambda folder: wine.install_wheels(folder, *LIBRARIES))
    settings |= {
        "PYTHONPATH": ";".join(map(wine.windows_path, (ROOT, ROOT / "ui", ROOT / "resources", libraries))),
        "QT_QPA_FONTDIR": wine.windows_path(FONTS),
    }
    command = ("wine", str(python), "-m", "pytest", *arguments)
    return subprocess.call(command, cwd=ROOT, env=os.environ | settings)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
