"""Docks: their frame, their title bar, and the panel that each holds."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QWidget

from gmscreen.i18n import _
from gmscreen_ui import monitors, theme
from gmscreen_ui.desk import Desk
from gmscreen_ui.outlook import Outlook
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Surface, row

LEAST_WIDTH, LEAST_HEIGHT = 200, 90


class Panel(Surface):
    """The contents of a dock. It does no work while it cannot be seen, and catches up when it can."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("panel")
        self.desk = desk
        self.on_screen = False
        self._stale = True
        desk.changed.connect(self.invalidate)

    def set_title(self, title: str) -> None:
        frame = self.parentWidget()
        if frame and (dock := frame.parentWidget()):
            dock.setWindowTitle(title)

    def refresh(self) -> None:
        raise NotImplementedError

    def rehearse(self, ahead: Outlook) -> Iterator[None]:
        return iter(())

    def invalidate(self) -> None:
        self._stale = not self.on_screen
        if self.on_screen:
            self.refresh()

    def set_on_screen(self, visible: bool) -> None:
        self.on_screen = visible
        if visible and self._stale:
            self.invalidate()


class _Frame(QWidget):
    """Holds a panel without a layout, so that a change inside it never makes the whole window lay itself out."""

    def __init__(self) -> None:
        super().__init__()
        self.panel: Panel | None = None
        self.setMinimumSize(px(LEAST_WIDTH), px(LEAST_HEIGHT))

    def hold(self, panel: Panel) -> None:
        self.panel = panel
        panel.setParent(self)
        panel.setGeometry(self.rect())
        panel.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.panel:
            self.panel.setGeometry(self.rect())


class Dock(QDockWidget):
    def __init__(self, name: str, title: str, make_panel: Callable[[], Panel], window: QMainWindow) -> None:
        super().__init__(title, window)
        self.main_window = window
        self.on_screen = False
        self.being_arranged = False  # every dock passes through view then, for no time at all
        self._make_panel, self._frame = make_panel, _Frame()
        self.setObjectName(name)
        self.setWidget(self._frame)
        self.setTitleBarWidget(_TitleBar(self))
        self.visibilityChanged.connect(self._set_on_screen)

    @property
    def panel(self) -> Panel:
        if self._frame.panel is None:
            panel = self._make_panel()
            panel.setAccessibleName(self.windowTitle())
            self._frame.hold(panel)
            return panel
        return self._frame.panel

    def _set_on_screen(self, visible: bool) -> None:
        self.on_screen = visible
        self.tell_panel()

    def tell_panel(self) -> None:
        if not self.being_arranged and (self.on_screen or self._frame.panel):
            self.panel.set_on_screen(self.on_screen)

    def fill(self, screen: QScreen) -> None:
        self.setFloating(True)
        self.setGeometry(screen.geometry())  # a floating dock has no frame, so this is full screen
        self.bring_up()

    def bring_up(self) -> None:
        self.show()
        self.raise_()
        self._set_on_screen(True)


class _TitleBar(QWidget):
    """Shows the dock's name and those tabbed with it, in place of Qt's separate row of tabs.

    Events that it ignores reach the dock, which is how it is dragged and floated.
    """

    def __init__(self, dock: Dock) -> None:
        super().__init__(dock)
        self._dock = dock
        self._close = Button("", dock.close, "flat", "close", hint=_("Close this panel"))
        self._close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._close.setFixedSize(px(29), px(31))
        self.setLayout(row(None, self._close))
        self.setFixedHeight(px(31))
        policy = self._close.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # Qt takes the bar's height from it
        self._close.setSizePolicy(policy)
        dock.featuresChanged.connect(self._follow_lock)

    def _follow_lock(self) -> None:
        self._close.setVisible(bool(self._dock.features() & QDockWidget.DockWidgetFeature.DockWidgetClosable))

    def tabs(self) -> list[tuple[QDockWidget, QRectF]]:
        window = self._dock.main_window
        siblings = [] if self._dock.isFloating() else window.tabifiedDockWidgets(self._dock)
        docks = [dock for dock in (self._dock, *siblings) if not dock.isHidden()]
        docks.sort(key=lambda dock: (dock.property("rank") or 0, dock.objectName()))
        widths = [paint.width_of(dock.windowTitle(), theme.font("small")) + px(18) for dock in docks]
        squeeze = min(1.0, (self.width() - px(32)) / max(1, sum(widths)))
        left, tabs = float(px(3)), []
        for dock, width in zip(docks, widths, strict=True):
            tabs.append((dock, QRectF(left, 0, width * squeeze, self.height())))
            left += width * squeeze
        return tabs

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        paint.box(painter, QRectF(self.rect()).adjusted(0, 0, 0, 10), colour("panel"), radius=8)
        painter.fillRect(0, self.height() - 1, self.width(), 1, colour("card"))
        tabs = self.tabs()
        for dock, rect in tabs:
            chosen = dock is self._dock and len(tabs) > 1
            ink = "accent" if chosen else "muted"
            paint.text(
                painter,
                rect.adjusted(2, 0, -2, 0),
                dock.windowTitle(),
                theme.font("small"),
                ink,
                paint.CENTRE,
            )
            if chosen:
                painter.fillRect(rect.adjusted(px(8), rect.height() - 2, -px(8), 0), colour("accent"))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, dock = QMenu(self), self._dock
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(
            _("Put back") if dock.isFloating() else _("Float"),
            lambda: dock.setFloating(not dock.isFloating()),
        )
        for index, screen in enumerate(QGuiApplication.screens()):
            menu.addAction(monitors.describe(index, screen), lambda screen=screen: dock.fill(screen))
        menu.popup(event.globalPos())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for dock, rect in self.tabs():
            if dock is not self._dock and rect.contains(event.position()):
                dock.raise_()
                return
        event.ignore()
