"""What is being packaged, and where the work goes."""

import os
import runpy
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DIST = ROOT / "dist"
BUILD = ROOT / "build"
# Outside the clone, so that several clones share it and no linter walks through a chroot.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gmscreen-packaging"
CONSTRAINTS = (ROOT / "packaging" / "constraints.txt", HERE / "constraints.txt")
ICON = ROOT / "resources" / "gmscreen_resources" / "icons" / "gmscreen.svg"
ICONS = BUILD / "icons"

NAME = "GM Screen"
AUTHORS = "The GM Screen contributors"
APP_ID = "org.gmscreen.GMScreen"
VERSION: str = runpy.run_path(str(ROOT / "gmscreen" / "__init__.py"))["__version__"]
REQUIREMENTS: list[str] = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"][
    "dependencies"
]

DEB = DIST / f"gmscreen_{VERSION}_amd64.deb"
PORTABLE = DIST / f"gmscreen-{VERSION}-linux-x86_64.tar.gz"
SETUP = DIST / f"gmscreen-{VERSION}-setup.exe"
