"""The app's processes, and the test's own. The test has its own process namespace, so it sees no one else's."""

import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_NAMES = ("gmscreen", "GM Screen.exe")


def running() -> list[Path]:
    return [
        folder
        for folder in Path("/proc").glob("[0-9]*")
        if _read(folder / "comm").strip() in _NAMES and _read(folder / "maps")  # a zombie maps nothing
    ]


def have_loaded(library: str) -> bool:
    return any(library in _read(folder / "maps") for folder in running())


def workers() -> list[Path]:
    return [folder for folder in running() if "--multiprocessing-fork" in _read(folder / "cmdline")]


def kill() -> None:
    for folder in running():
        os.kill(int(folder.name), signal.SIGKILL)


@contextmanager
def in_background(*command: str | Path, output: Path = Path(os.devnull)) -> Iterator[None]:
    with output.open("wb") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            yield
        finally:
            process.terminate()


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:  # the process has just ended
        return ""
