"""What differs between the desktops of Windows, macOS and Linux."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QSocketNotifier, Qt, Signal
from PySide6.QtGui import QFileOpenEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

SYSTEM = sys.platform  # a plain name, so that tests can stand in for another system


class MacApplication(QApplication):
    """The Finder hands over a double-clicked file as an event, never as an argument."""

    file_wanted = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_wanted.emit(Path(event.file()))
            return True
        return super().event(event)


def has_display() -> bool:
    return SYSTEM != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))


def start_qt() -> QApplication:
    arguments = [*sys.argv[:1], "-style", "Fusion"]
    if SYSTEM == "linux" and os.environ.get("DISPLAY") and not os.environ.get("QT_QPA_PLATFORM"):
        arguments += ["-platform", "xcb;wayland"]  # Wayland does not let a program place its windows
    qt = MacApplication(arguments) if SYSTEM == "darwin" else QApplication(arguments)
    # On macOS, Tab would skip all but text and lists.
    qt.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    return qt


def windowless_arguments() -> list[str]:
    """Off screen Qt needs no display, but on Windows it would find no fonts."""
    return [] if SYSTEM == "win32" else ["-platform", "offscreen"]


@contextmanager
def quitting_on_signals(qt: QApplication) -> Iterator[None]:
    """Python handles a signal only when it runs, so a pipe wakes it from Qt's idle loop."""
    if sys.platform == "win32":
        yield
        return
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)
    notifier = QSocketNotifier(reader, QSocketNotifier.Type.Read, qt)
    notifier.activated.connect(lambda: os.read(reader, 64))
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda _number, _frame: qt.exit())
    yield
    signal.set_wakeup_fd(-1)


def full_screen_is_a_space() -> bool:
    """On macOS a full-screen window gets a desktop of its own, which can blank the other monitor."""
    return SYSTEM == "darwin"


def full_screen_key() -> str:
    return "Ctrl+Meta+F" if SYSTEM == "darwin" else "F11"  # there Qt's Ctrl is ⌘, and its Meta is Control


def deletes(event: QKeyEvent) -> bool:
    """For an item of a list. The delete key of a Mac is Backspace."""
    return event.key() == Qt.Key.Key_Delete or (SYSTEM == "darwin" and event.key() == Qt.Key.Key_Backspace)


def is_the_six_key(event: QKeyEvent) -> bool:
    """By its place in the top row, whatever it types."""
    return event.nativeScanCode() == (7 if SYSTEM == "win32" else 15)


def with_own_keys(prose: str) -> str:
    return prose.replace("Ctrl+", "⌘") if SYSTEM == "darwin" else prose
