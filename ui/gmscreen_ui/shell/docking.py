"""A dock: the frame that holds a panel, floats, and goes to a monitor."""

from collections.abc import Callable, Set

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.shell.title_bar import TitleBar
from gmscreen_ui.widgets import monitors
from gmscreen_ui.widgets.theme import colour, px

LEAST_WIDTH, LEAST_HEIGHT = 200, 44
NO_LIMIT = 16_777_215  # Qt's QWIDGETSIZE_MAX
EDGE = 3  # around a floating dock
FLOAT_OFFSET = 36


class _Frame(QWidget):
    """Holds a panel without a layout, so that a change inside it never moves the other docks."""

    panel: Panel | None = None

    def hold(self, panel: Panel) -> None:
        self.panel = panel
        panel.setParent(self)
        panel.setGeometry(self.rect())
        panel.show()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(LEAST_WIDTH), px(LEAST_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.panel:
            self.panel.setGeometry(self.rect())


class Dock(QDockWidget):
    def __init__(self, name: str, title: str, make_panel: Callable[[], Panel], window: QMainWindow) -> None:
        super().__init__(title, window)
        self.plain_title = title
        self.on_screen = False
        self.being_arranged = False  # every dock passes through view then, and must not build its panel
        self._make_panel, self._frame = make_panel, _Frame()
        self.title_bar = TitleBar(self, window, self.toggle_floating, self.fill)
        self.setObjectName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)  # even while another app is in front
        self.setTitleBarWidget(self.title_bar)
        self.setWidget(self._frame)
        self.visibilityChanged.connect(self._set_on_screen)
        self.topLevelChanged.connect(lambda floating: self.setContentsMargins(*[px(EDGE) * floating] * 4))

    @property
    def built(self) -> bool:
        return self._frame.panel is not None

    @property
    def panel(self) -> Panel:
        if self._frame.panel is None:
            panel = self._make_panel()
            panel.setAccessibleName(self.plain_title)
            panel.retitled.connect(self.setWindowTitle)
            self._frame.hold(panel)
            return panel
        return self._frame.panel

    def follow(self, changed: Set[str]) -> None:
        if self.built and changed & self.panel.follows:
            self.panel.invalidate()

    def _set_on_screen(self, visible: bool) -> None:
        self.on_screen = visible
        # Behind a tab, Qt would leave it the keyboard, or give it back when a dialog has closed.
        has_keyboard = (focused := self.window().focusWidget()) and self.isAncestorOf(focused)
        if has_keyboard and not (visible or self.being_arranged or self.window().isMinimized()):
            self.window().setFocus()
        self.tell_panel()

    def tell_panel(self) -> None:
        if not self.being_arranged and (self.on_screen or self.built):
            self.panel.set_on_screen(self.on_screen)

    def toggle_floating(self) -> None:
        self.setFloating(not self.isFloating())
        if self.isFloating():  # or it would seem not to have moved
            room, frame = monitors.of(self).availableGeometry(), self.geometry()
            across = px(FLOAT_OFFSET) * (1 if frame.center().x() < room.center().x() else -1)
            self.setGeometry(frame.translated(across, px(FLOAT_OFFSET)).intersected(room))

    def fill(self, screen: QScreen) -> None:
        self.setFloating(True)
        self.setGeometry(screen.geometry())  # a floating dock has no frame, so this is full screen
        self.bring_up()

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self._set_on_screen(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt passes an unwanted key up to the window, which for a floating dock is itself."""
        if self.isFloating() and (window := self.parentWidget()):
            window.keyPressEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():
            painter = QPainter(self)
            painter.fillRect(self.rect(), colour("muted"))
            painter.fillRect(self.contentsRect(), colour("panel"))
