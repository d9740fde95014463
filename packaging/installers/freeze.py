"""Runs PyInstaller. Each function returns the folder that holds the result."""

import sys
from collections.abc import Callable
from pathlib import Path

from installers import host, tools, wine
from installers.project import BUILD, HERE, ICONS


def for_this_system() -> Path:
    return _freeze(sys.platform, str, lambda *arguments: host.run(tools.python(), *arguments, cwd=BUILD))


def for_windows() -> Path:
    return (
        for_this_system() if sys.platform == "win32" else _freeze("win32", wine.windows_path, wine.run_python)
    )


def _freeze(system: str, spell: Callable[[Path], str], run_python: Callable[..., object]) -> Path:
    host.run(tools.python(), HERE.parent / "tools" / "compile_messages.py")
    tools.run_module("icons", host.emptied(ICONS))
    host.announce(f"Freezing for {system}")
    output = host.emptied(BUILD / system)
    run_python(
        *("-m", "PyInstaller", "--log-level=WARN"),
        *("--distpath", spell(output), "--workpath", spell(output / "work")),
        spell(HERE / "gmscreen.spec"),
    )
    return output
