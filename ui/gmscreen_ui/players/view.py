"""Opening, feeding and closing the players' display."""

from contextlib import ExitStack

from PySide6.QtCore import QObject, QSize, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.session import Session
from gmscreen.storage.home import Settings
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.players import public
from gmscreen_ui.players.display import PlayerDisplay
from gmscreen_ui.widgets import monitors

WIDESCREEN = QSize(1920, 1080)
COME_BACK_MS = 600  # time for the GM's window to find its own place first
FADE_CHECK_MS = 1000  # outside a fight, an action goes with the time alone


class PlayerView(QObject):
    """Unless the GM closed it, it comes back: after a crash, and when its monitor wakes."""

    exposed = Signal()  # the GM's window has landed on the players' monitor
    changed = Signal()  # what the players see, or would see
    toggled = Signal()
    page_turned = Signal(int)

    def __init__(self, window: QWidget, session: Session, game: GameUi, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._session, self._game, self._settings = window, session, game, settings
        self.display: PlayerDisplay | None = None
        self.monitor: QScreen | None = None  # the one that it fills; None while it is a plain window
        self._public: public.PublicView | None = None
        self._awake = ExitStack()
        self._fading = QTimer(self, singleShot=True, interval=FADE_CHECK_MS)
        self._fading.timeout.connect(self.refresh)
        self._coming_back = QTimer(self, singleShot=True, interval=COME_BACK_MS)
        self._coming_back.timeout.connect(self._come_back)
        self._coming_back.start()
        monitors.application().screenAdded.connect(self._monitor_added)
        monitors.application().screenRemoved.connect(self._monitor_gone)

    @property
    def is_open(self) -> bool:
        return self.display is not None and self.display.isVisible()

    @property
    def shape(self) -> QSize:
        return self.display.size() if self.display else WIDESCREEN

    def public(self) -> public.PublicView:
        """It is built only if someone is looking."""
        if self._public is None:
            self._public = public.build(self._session, self._game)
            if self._public.narration and not self._public.fighting:
                self._fading.start()
        return self._public

    def refresh(self) -> None:
        self._public = None
        if self.display:
            self.display.show_public(self.public())
        self.changed.emit()

    def toggle(self) -> None:
        """On another monitor if there is one; else a plain window, to share or to drag."""
        if self.is_open:
            self.close()
        else:
            self.open(next(iter(self._other_monitors()), None))

    def open(self, monitor: QScreen | None) -> None:
        self._take_down()
        self.monitor = None if monitor is monitors.of(self._window) else monitor
        self.display = PlayerDisplay(self.public(), fills_monitor=self.monitor is not None)
        self.display.dismissed.connect(self.close)
        self.display.page_turned.connect(self.page_turned)
        if self.monitor:
            monitors.cover(self.display, self.monitor)
        else:
            self.display.show()
        self._window.activateWindow()  # some desktops ignore a window's wish not to be activated
        self.display.raise_()  # or a plain window would open unseen, behind the GM's
        self._keep_awake()
        self._remember(self.monitor.name() if self.monitor else "")
        self.toggled.emit()

    def _keep_awake(self) -> None:
        import wakepy  # only once there is a screen to keep lit

        self._awake.enter_context(wakepy.keep.presenting(on_fail="pass"))

    def turn_round(self) -> None:
        """For a single monitor, which the GM turns to face the players."""
        self.open(None)
        assert self.display
        self.display.showFullScreen()
        self.display.activateWindow()

    def close(self) -> None:
        self._coming_back.stop()
        self._take_down()
        self._remember(None)

    def _take_down(self) -> None:
        if self.display:
            self.display.hide()
            self.display.deleteLater()
            self._awake.close()
            self.display = self.monitor = None
            self.toggled.emit()

    def _remember(self, monitor: str | None) -> None:
        if monitor != self._settings.players_monitor:
            self._settings.players_monitor = monitor
            self._settings.save()

    def _other_monitors(self) -> list[QScreen]:
        return [screen for screen in QGuiApplication.screens() if screen is not monitors.of(self._window)]

    def _come_back(self) -> None:
        wanted = self._settings.players_monitor
        monitor = next((screen for screen in self._other_monitors() if screen.name() == wanted), None)
        if not self.is_open and (monitor or wanted == ""):
            self.open(monitor)

    def _monitor_added(self) -> None:
        self._coming_back.start()

    def _monitor_gone(self, monitor: QScreen) -> None:
        only_theirs_is_left = [s for s in QGuiApplication.screens() if s is not monitor] == [self.monitor]
        if self.is_open and (monitor is self.monitor or only_theirs_is_left):
            self._take_down()
            if only_theirs_is_left:
                self.exposed.emit()
