"""Commands, Debian packages and cached folders on the machine that builds."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from installers.project import CACHE

APT_INSTALL = ("apt-get", "install", "-y", "-qq", "--no-install-recommends")


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """Returns what the command printed. Only a failure is shown, and it ends the build."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, "DEBIAN_FRONTEND": "noninteractive", **(env or {})},
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nExit code {done.returncode}: {' '.join(map(str, command))}")
    return done.stdout


def announce(step: str) -> None:
    print(f"{step}...", flush=True)


def need(*packages: str) -> None:
    if not shutil.which("apt-get"):
        sys.exit("This needs Debian or Ubuntu.")
    listing = run("dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n")
    present = {
        word.rstrip(",")
        for line in listing.splitlines()
        if line.startswith("installed ")
        for word in line.split()
    }
    if missing := [package for package in packages if package not in present]:
        announce(f"Installing {', '.join(missing)}")
        sudo = ["sudo"] if os.geteuid() else []
        run(*sudo, "apt-get", "update", "-qq")
        run(*sudo, *APT_INSTALL, *missing)


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def cached(name: str, recipe: object, fill: Callable[[Path], object]) -> Path:
    """A folder filled once for each recipe. One left half full is filled again."""
    folder = CACHE / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]}"
    complete = folder.with_name(f"{folder.name}.complete")
    if not (complete.exists() and folder.exists()):
        announce(f"Preparing {folder}")
        complete.unlink(missing_ok=True)
        fill(emptied(folder))
        complete.touch()
    return folder


def deliver(file: Path, most_megabytes: int | None = None) -> None:
    megabytes = file.stat().st_size / 1e6
    if most_megabytes and megabytes > most_megabytes:
        sys.exit(f"{file} weighs {megabytes:.1f} MB, over the limit of {most_megabytes}.")
    print(f"{file}: {megabytes:.1f} MB", flush=True)
