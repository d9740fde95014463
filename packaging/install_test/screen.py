"""A virtual desktop, with a keyboard to type on and eyes to read it."""

import re
import subprocess
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from install_test.checks import wait_for
from installers import host

PACKAGES = (
    "xvfb",
    "xdotool",
    "x11-xkb-utils",
    "openbox",
    "imagemagick",
    "tesseract-ocr",
    "tesseract-ocr-fra",
)
_DISPLAYS = range(90, 100)
_SETTLE_SECONDS = 0.6


class Screen:
    def __init__(self, display: str, pictures: Path) -> None:
        self.env = {"DISPLAY": display}
        self._pictures = pictures

    def press(self, *keys: str) -> None:
        for key in keys:
            self._run("xdotool", "key", key)
            time.sleep(_SETTLE_SECONDS)

    def enter(self, text: str) -> None:
        self._run("xdotool", "type", "--delay", "25", text)
        time.sleep(_SETTLE_SECONDS)
        self.press("Return")

    def title(self) -> str:
        return self._ask("getwindowname", window) if (window := self._front_window()) else ""

    def has_window(self, title: str) -> bool:
        return bool(self._ask("search", "--onlyvisible", "--name", title))

    def bring_forward(self, title: str) -> None:
        self._run("xdotool", "search", "--onlyvisible", "--name", title, "windowactivate")
        self.wait_for_window(title)

    def wait_for_window(self, title: str) -> None:
        wait_for(lambda: re.search(title, self.title()), f"a window named /{title}/ in front")
        time.sleep(_SETTLE_SECONDS)

    def photograph(self, name: str) -> None:
        self._run("import", "-window", "root", self._pictures / f"{name}.png")

    def see(self, name: str, *patterns: str) -> None:
        """Waits until the front window shows them all, ignoring accents, and keeps that picture."""

        def shown() -> bool:
            text = _plain(self._read_front_window())
            return all(re.search(_plain(pattern), text, re.IGNORECASE) for pattern in patterns)

        wait_for(shown, f"to read {patterns}")
        self.photograph(name)

    def _read_front_window(self) -> str:
        larger = self._pictures / "reading.pgm"
        window = self._front_window() or "root"
        self._run("import", "-window", window, "-depth", "8", "-colorspace", "Gray", larger)
        is_dark = float(self._run("identify", "-format", "%[fx:mean]", larger)) < 0.5
        self._run("mogrify", *(["-negate"] if is_dark else []), "-resize", "200%", larger)
        text = self._run("tesseract", larger, "-", "-l", "fra", "--psm", "11", "-c", "thresholding_method=2")
        larger.unlink()
        (self._pictures / "last-read.txt").write_text(text, encoding="utf-8")
        return text

    def _front_window(self) -> str:
        """The window manager goes on naming a window that has closed."""
        window = self._ask("getactivewindow")
        return window if window in self._ask("search", "--onlyvisible", "--name", "").split() else ""

    def _ask(self, *question: str) -> str:
        """Empty between two windows, when xdotool fails."""
        answer = subprocess.run(["xdotool", *question], env=self.env, capture_output=True, check=False)
        return answer.stdout.decode().strip()

    def _run(self, *command: str | Path) -> str:
        return host.run(*command, env={**self.env, "LC_ALL": "C.UTF-8", "OMP_THREAD_LIMIT": "1"})


@contextmanager
def desktop(pictures: Path) -> Iterator[Screen]:
    number = next(number for number in _DISPLAYS if not Path(f"/tmp/.X{number}-lock").exists())
    screen = Screen(f":{number}", pictures)
    with _running("Xvfb", f":{number}", "-noreset", "-nolisten", "tcp", "-screen", "0", "1600x900x24"):
        wait_for(Path(f"/tmp/.X11-unix/X{number}").exists, "the display to start")
        host.run("setxkbmap", "fr", env=screen.env)
        with _running("env", f"DISPLAY=:{number}", "openbox"):
            try:
                yield screen
            except BaseException:
                screen.photograph("failure")
                raise


@contextmanager
def _running(*command: str) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


def _plain(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).split())
