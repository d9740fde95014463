"""A panel with nothing to show shrinks to the line that says how to fill it, and leaves its room to the others."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QMainWindow

from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen_ui.shell.docking import NO_LIMIT, Dock
from gmscreen_ui.widgets.theme import px

SHRUNK_HEIGHT = 84
SHARE_ONCE_FILLED = 0.28  # of the window's height
_CONTENTS: dict[str, Callable[[Campaign], object]] = {
    "counters": lambda campaign: campaign.counters,
    "handouts": lambda campaign: campaign.handouts,
    "scene": lambda campaign: campaign.scenes,
}


class EmptyDocks(QObject):
    def __init__(self, window: QMainWindow, docks: dict[str, Dock], session: Session) -> None:
        super().__init__(window)
        self._window, self._docks, self._session = window, docks, session
        self._moved = QTimer(self, singleShot=True)  # once Qt has finished moving docks
        self._moved.timeout.connect(self.refresh)
        for dock in docks.values():
            for signal in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
                signal.connect(self._refresh_soon)

    def _refresh_soon(self) -> None:
        self._moved.start()

    def refresh(self) -> None:
        docked = {
            name: dock for name, dock in self._docks.items() if dock.on_screen and not dock.isFloating()
        }
        empty = {name for name, contents in _CONTENTS.items() if not contents(self._session.campaign)}
        columns = {dock.x() for name, dock in docked.items() if name not in empty}
        for name in _CONTENTS:
            dock = self._docks[name]
            # Alone in its column, it would hold the whole window to its own height.
            shrinks = name in empty and name in docked and dock.x() in columns
            was_shrunk = dock.maximumHeight() <= px(SHRUNK_HEIGHT)
            dock.setMaximumHeight(px(SHRUNK_HEIGHT) if shrinks else NO_LIMIT)
            if was_shrunk and not shrinks and dock.isVisible() and not dock.isFloating():
                height = round(self._window.height() * SHARE_ONCE_FILLED)
                self._window.resizeDocks([dock], [height], Qt.Orientation.Vertical)
