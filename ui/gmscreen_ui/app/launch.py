"""The process around the windows: Qt's start, signals, and the last resort for exceptions."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QSocketNotifier, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.i18n import _
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen_resources import FOLDER
from gmscreen_ui.app.application import App

HAS_FINDER = sys.platform == "darwin"


class _MacApplication(QApplication):
    """The Finder hands over a double-clicked file as an event, never as an argument."""

    file_wanted = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_wanted.emit(Path(event.file()))
            return True
        return super().event(event)


def run(campaign: Path | None, demo: str | None) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        if campaign:
            CampaignFile(campaign).close()  # a bad file is the more useful thing to say
        raise Refusal(_("There is no display to open the window on."))
    arguments = [*sys.argv[:1], "-style", "Fusion"]
    qt = _MacApplication(arguments) if HAS_FINDER else QApplication(arguments)
    qt.setApplicationName("GM Screen")
    qt.setDesktopFileName("gmscreen")
    qt.setWindowIcon(QIcon(str(FOLDER / "icons" / "gmscreen.svg")))
    app = App()
    sys.excepthook = lambda _kind, error, _trace: app.report_bug(error)
    if demo:
        app.open_demo(GAMES[demo])
    else:
        app.resume(campaign)
    if isinstance(qt, _MacApplication):
        qt.file_wanted.connect(app.open)
    qt.commitDataRequest.connect(lambda _manager: app.log_off())
    gc.freeze()  # what is loaded by now lives on, and scanning it again causes pauses
    with _quitting_on_signals(qt):
        code = qt.exec()
        app.shut_down()
    return code


@contextmanager
def _quitting_on_signals(qt: QApplication) -> Iterator[None]:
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
