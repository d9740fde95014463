"""Docks: their frame, their title bar, and the two built-in layouts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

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
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QTabWidget, QWidget

from gmscreen.i18n import N_, _
from gmscreen_ui import monitors, theme
from gmscreen_ui.desk import Desk
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Surface, row

LAYOUT_VERSION = 1
LEAST_WIDTH, LEAST_HEIGHT = 200, 90
LAYOUT_NAMES = {"prep": N_("Preparation"), "combat": N_("Combat")}
# Columns of stacks of tabs, each with its share of the room.
_Stack = tuple[int, tuple[str, ...]]
_Layout = tuple[tuple[int, tuple[_Stack, ...]], ...]
_LAYOUTS: dict[str, _Layout] = {
    "combat": (
        (28, ((1, ("initiative",)),)),
        (44, ((76, ("calculator",)), (24, ("log", "history", "forecast")))),
        (28, ((60, ("sheet", "roster", "encounters", "rules")), (40, ("timers",)))),
    ),
    "prep": (
        (40, ((1, ("roster", "initiative", "calculator")),)),
        (28, ((1, ("sheet", "timers", "log")),)),
        (32, ((46, ("encounters", "rules")), (54, ("forecast", "history")))),
    ),
}
# For a monitor that stands upright.
_TALL_LAYOUTS: dict[str, _Layout] = {
    "combat": (
        (42, ((52, ("initiative",)), (22, ("timers",)), (26, ("log", "history")))),
        (58, ((46, ("calculator",)), (54, ("sheet", "roster", "encounters", "rules", "forecast")))),
    ),
    "prep": (
        (54, ((56, ("roster", "initiative", "calculator")), (44, ("sheet", "timers", "log")))),
        (46, ((40, ("encounters", "rules")), (60, ("forecast", "history")))),
    ),
}
_AREA = Qt.DockWidgetArea.LeftDockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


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


@contextmanager
def rearranging(window: QMainWindow, docks: dict[str, Dock]) -> Iterator[None]:
    """Only the panels that end up in view are told so."""
    for dock in docks.values():
        dock.being_arranged = True
    try:
        yield
    finally:
        if window.isVisible() and (layout := window.layout()):
            layout.activate()
        for dock in docks.values():
            dock.being_arranged = False
            dock.tell_panel()


def _built_in(window: QMainWindow, name: str) -> _Layout:
    return (_TALL_LAYOUTS if window.height() > window.width() else _LAYOUTS)[name]


def arrange(window: QMainWindow, docks: dict[str, Dock], layout: str) -> None:
    window.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
    window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
    for dock in docks.values():
        dock.setFloating(False)
        window.removeDockWidget(dock)
    columns = [
        [[docks[n] for n in names if n in docks] for _share, names in stacks]
        for _w, stacks in _built_in(window, layout)
    ]
    heads = [stacks[0][0] for stacks in columns]
    window.addDockWidget(_AREA, heads[0])
    _split(window, heads, _ACROSS)
    for stacks in columns:
        _split(window, [tabs[0] for tabs in stacks], _DOWN)
        for tabs in stacks:
            for rank, dock in enumerate(tabs):
                if rank:
                    window.tabifyDockWidget(tabs[0], dock)
                dock.setProperty("rank", rank)
                dock.show()
            tabs[0].raise_()


def share_out(window: QMainWindow, docks: dict[str, Dock], layout: str) -> None:
    columns = _built_in(window, layout)
    heads = [
        [next(docks[n] for n in names if n in docks) for _share, names in stacks] for _w, stacks in columns
    ]
    window.resizeDocks(
        [stack[0] for stack in heads], _shares(window.width(), (w for w, _s in columns)), _ACROSS
    )
    for stack, (_width, stacks) in zip(heads, columns, strict=True):
        window.resizeDocks(stack, _shares(window.height(), (share for share, _n in stacks)), _DOWN)


def _split(window: QMainWindow, docks: list[Dock], direction: Qt.Orientation) -> None:
    docks[0].show()
    for index, dock in enumerate(docks[1:]):
        window.splitDockWidget(docks[index], dock, direction)
        dock.show()


def _shares(room: int, shares: Iterable[int]) -> list[int]:
    return [room * share // 100 for share in shares]
