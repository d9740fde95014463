"""The log of bugs, and the report made from it."""

import platform
import re
import traceback
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path, PureWindowsPath

from gmscreen import __version__
from gmscreen.storage.home import data_folder

MOST_REPORTED = 50
_HEADING = re.compile(r"^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d gmscreen [\d.]+)$", re.MULTILINE)
_TRACEBACK = re.compile(r"^Traceback \(most recent call last\):\n((?:  .*\n)+)([\w.]+)", re.MULTILINE)
_FRAME = re.compile(r'^  File "(.+)", line (\d+), in (\S+)$', re.MULTILINE)


def _path() -> Path:
    return data_folder() / "logs" / "errors.log"


def append(error: BaseException) -> None:
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        with _path().open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S} gmscreen {__version__}\n")
            traceback.print_exception(error, file=file)


def report(*setup: str) -> str:
    """For developers. An error's message may quote the campaign: only its kind and place stay."""
    lines = [
        f"gmscreen {__version__}",
        platform.platform(),
        f"python {platform.python_version()}",
        *setup,
        "",
    ]
    try:
        log = _path().read_text(encoding="utf-8", errors="replace") if _path().exists() else ""
    except OSError as error:
        return "\n".join([*lines, f"errors.log: {error.strerror}", ""])
    _before, *parts = _HEADING.split(log)
    errors = list(zip(parts[::2], parts[1::2], strict=True))
    lines.append(f"errors: {len(errors)}")
    for heading, text in errors[-MOST_REPORTED:]:
        lines += ["", heading, *_kinds_and_places(text)]
    return "\n".join([*lines, ""])


def _kinds_and_places(text: str) -> Iterator[str]:
    for frames, kind in _TRACEBACK.findall(text):
        for file, line, function in _FRAME.findall(frames):
            # A Windows path takes either slash. Its first folders would name the user.
            yield f"  {'/'.join(PureWindowsPath(file).parts[-2:])}:{line} in {function}"
        yield kind
