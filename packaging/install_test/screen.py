"""A virtual desktop, with a keyboard to type on and eyes to read it."""

import re
import subprocess
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from install_test import processes
from install_test.checks import wait_for
from installers import host

PACKAGES = (
    "xvfb",
    "xdotool",
    "xclip",
    "x11-xkb-utils",
    "openbox",
    "imagemagick",
    "tesseract-ocr",
    "tesseract-ocr-fra",
)
_DISPLAYS = range(90, 100)
_SETTLE_SECONDS = 1
_CLIPBOARD_SECONDS = 3  # wine notices a new clipboard by itself, a little later


class Screen:
    def __init__(self, display: str, pictures: Path) -> None:
        self.env = {"DISPLAY": display}
        self._pictures, self._numbers = pictures, count(1)
        self._captured = pictures / "last-read.pgm"

    def press(self, *keys: str) -> None:
        for key in keys:
            self._run("xdotool", "key", key)
            time.sleep(_SETTLE_SECONDS)

    def enter(self, text: str) -> None:
        self._run("xdotool", "type", "--delay", "25", text)
        time.sleep(_SETTLE_SECONDS)
        self.press("Return")

    @contextmanager
    def copied(self, text: str) -> Iterator[None]:
        """Another program holds the text on the clipboard."""
        file = self._pictures / "clipboard.txt"
        file.write_text(text, encoding="utf-8")
        xclip = ("xclip", "-display", self.env["DISPLAY"], "-selection", "clipboard")
        with processes.in_background(*xclip, "-quiet", file):
            wait_for(lambda: self._ask(*xclip, "-out") == text.strip(), "the text to be copied")
            time.sleep(_CLIPBOARD_SECONDS)
            yield

    def title(self) -> str:
        return self._ask("xdotool", "getwindowname", window) if (window := self._front_window()) else ""

    def has_window(self, title: str) -> bool:
        return bool(self._find(title))

    def bring_forward(self, title: str) -> None:
        self._run("xdotool", "search", "--onlyvisible", "--name", title, "windowactivate")
        self.wait_for_window(title)

    def wait_for_window(self, title: str) -> None:
        wait_for(lambda: re.search(title, self.title()), f"a window named /{title}/ in front")
        time.sleep(_SETTLE_SECONDS)

    def photograph(self, name: str) -> None:
        self._run("import", "-window", "root", self._pictures / f"{next(self._numbers):02}-{name}.png")

    def see(self, name: str, *patterns: str, window: str = "") -> None:
        """Waits until that window or the front one shows them all, ignoring accents, and keeps a picture."""

        def shown() -> bool:
            text = _plain(self._read(self._find(window) if window else self._front_window()))
            return all(re.search(_plain(pattern), text, re.IGNORECASE) for pattern in patterns)

        wait_for(shown, f"to read {patterns}")
        self.photograph(name)

    def is_dark(self) -> bool:
        """Of the front window."""
        wait_for(lambda: self._capture(self._front_window()), "a window in front")
        return self._capture_is_dark()

    def _capture(self, window: str) -> bool:
        """False if the window is not there, or closes meanwhile."""
        self._captured.unlink(missing_ok=True)
        if window:
            self._ask("import", "-window", window, "-depth", "8", "-colorspace", "Gray", self._captured)
        return self._captured.exists()

    def _capture_is_dark(self) -> bool:
        return float(self._run("identify", "-format", "%[fx:mean]", self._captured)) < 0.5

    def _read(self, window: str) -> str:
        if not self._capture(window):
            return ""
        image = self._captured
        self._run("mogrify", *(["-negate"] if self._capture_is_dark() else []), "-resize", "200%", image)
        text = self._run("tesseract", image, "-", "-l", "fra", "--psm", "11", "-c", "thresholding_method=2")
        (self._pictures / "last-read.txt").write_text(text, encoding="utf-8")
        return text

    def _find(self, title: str) -> str:
        return self._ask("xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title)

    def _front_window(self) -> str:
        """The window manager goes on naming a window that has closed."""
        window = self._ask("xdotool", "getactivewindow")
        visible = self._ask("xdotool", "search", "--onlyvisible", "--name", "").split()
        return window if window in visible else ""

    def _ask(self, *command: str | Path) -> str:
        """Empty if it fails, as between two windows."""
        answer = subprocess.run(
            command, env={**self.env, "LC_ALL": "C.UTF-8"}, capture_output=True, check=False
        )
        return answer.stdout.decode().strip()

    def _run(self, *command: str | Path) -> str:
        return host.run(*command, env={**self.env, "LC_ALL": "C.UTF-8", "OMP_THREAD_LIMIT": "1"})


@contextmanager
def desktop(pictures: Path) -> Iterator[Screen]:
    number = next(number for number in _DISPLAYS if not Path(f"/tmp/.X{number}-lock").exists())
    screen = Screen(f":{number}", pictures)
    with processes.in_background(
        "Xvfb", f":{number}", "-noreset", "-nolisten", "tcp", "-screen", "0", "1600x900x24"
    ):
        wait_for(Path(f"/tmp/.X11-unix/X{number}").exists, "the display to start")
        host.run("setxkbmap", "fr", env=screen.env)
        with processes.in_background("env", f"DISPLAY=:{number}", "openbox"):
            try:
                yield screen
            except BaseException:
                screen.photograph("failure")
                raise


def _plain(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).split())
