"""The process around the windows: Qt's start, signals, and the last resort for exceptions."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QIcon

from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.i18n import _
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen_resources import FOLDER
from gmscreen_ui.app.application import App
from gmscreen_ui.app.garbage import Collector
from gmscreen_ui.widgets import desktop


def run(campaign: Path | None, demo: str | None) -> int:
    if not desktop.has_display():
        if campaign:
            CampaignFile(campaign).close()  # a bad file is the more useful thing to say
        raise Refusal(_("There is no display to open the window on."))
    qt = desktop.start_qt()
    qt.setApplicationName("GM Screen")
    qt.setDesktopFileName("gmscreen")
    qt.setWindowIcon(QIcon(str(FOLDER / "icons" / "gmscreen.svg")))
    Collector(qt).start()
    app = App()
    sys.excepthook = lambda _kind, error, _trace: app.report_bug(error)
    if demo:
        app.open_demo(GAMES[demo])
    else:
        app.resume(campaign)
    if isinstance(qt, desktop.MacApplication):
        qt.file_wanted.connect(app.open)
    qt.commitDataRequest.connect(lambda _manager: app.log_off())
    gc.freeze()  # what is loaded by now lives on, and scanning it again causes pauses
    with desktop.quitting_on_signals(qt):
        code = qt.exec()
        app.shut_down()
    # Or the window is freed while Python is shutting down.
    qt.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return code
