"""The players' screen in small, on the GM's side."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gmscreen.i18n import _
from gmscreen_ui.players import display
from gmscreen_ui.players.view import PlayerView
from gmscreen_ui.widgets.text import tooltip
from gmscreen_ui.widgets.theme import px

LAG_MS = 150  # so that a key never waits for the drawing


class PlayersPreview(QAbstractButton):
    def __init__(self, players: PlayerView) -> None:
        super().__init__()
        self._players = players
        self.setAccessibleName(_("What the players see"))
        self.setToolTip(tooltip(self.accessibleName()))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        lag = QTimer(self, singleShot=True, interval=LAG_MS)
        lag.timeout.connect(self.update)
        players.changed.connect(lag.start)
        players.toggled.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(px(104), px(58))

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = "accent" if self._players.is_open else "line"
        display.draw_in_small(self, self._players.shape, self._players.public(), edge)
