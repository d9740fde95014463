"""Opening, feeding and closing the players' display."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.session import Session
from gmscreen_ui.players import public
from gmscreen_ui.players.display import PlayerDisplay
from gmscreen_ui.procedures.game_ui import GameUi
from gmscreen_ui.widgets import monitors


class PlayerView(QObject):
    exposed = Signal()  # the GM's window has landed on the players' monitor

    def __init__(self, window: QWidget, session: Session, game: GameUi) -> None:
        super().__init__(window)
        self._window, self._session, self._game = window, session, game
        self.display: PlayerDisplay | None = None
        self.monitor: QScreen | None = None  # the one that it fills; None while it is a plain window
        monitors.application().screenRemoved.connect(self._monitor_gone)

    @property
    def is_open(self) -> bool:
        return self.display is not None and self.display.isVisible()

    def toggle(self) -> None:
        """On another monitor if there is one; else a plain window, to share or to drag."""
        if self.is_open:
            self.close()
        else:
            self.open(
                next(
                    (screen for screen in QGuiApplication.screens() if screen is not self._window.screen()),
                    None,
                )
            )

    def open(self, monitor: QScreen | None) -> None:
        self.close()
        self.display = PlayerDisplay(self._public())
        self.monitor = None if monitor is self._window.screen() else monitor
        if self.monitor:
            monitors.fill(self.display, self.monitor)
        else:
            self.display.show()
        self._window.activateWindow()  # some desktops ignore a window's wish not to be activated
        self.display.raise_()  # or a plain window would open unseen, behind the GM's

    def close(self) -> None:
        if self.display:
            self.display.hide()
            self.display.deleteLater()
        self.display = self.monitor = None

    def _public(self) -> public.PublicView:
        return public.build(self._session.campaign, self._game, self._session.clock)

    def refresh(self) -> None:
        if self.display and self.is_open:
            self.display.show_public(self._public())

    def _monitor_gone(self, monitor: QScreen) -> None:
        only_theirs_is_left = [screen for screen in QGuiApplication.screens() if screen is not monitor] == [
            self.monitor
        ]
        if self.is_open and (monitor is self.monitor or only_theirs_is_left):
            self.close()
            if only_theirs_is_left:
                self.exposed.emit()
