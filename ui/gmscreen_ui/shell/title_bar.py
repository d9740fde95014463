"""A dock's title bar. It holds the tabs of the docks stacked with it, in place of Qt's separate row."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QMouseEvent, QScreen
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar

from gmscreen.i18n import _
from gmscreen_ui.widgets import monitors, theme
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Surface, row
from gmscreen_ui.widgets.menus import MenuItem, pop_up
from gmscreen_ui.widgets.text import Label, menu_text
from gmscreen_ui.widgets.theme import px


class _Tabs(QTabBar):
    """The mouse on the current tab goes on to the dock, which is how a dock is dragged."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.tabAt(event.position().toPoint()) in (-1, self.currentIndex()):
            event.ignore()
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.ignore()

    mouseReleaseEvent = mouseDoubleClickEvent = mouseMoveEvent


class TitleBar(Surface):
    def __init__(
        self,
        dock: QDockWidget,
        window: QMainWindow,
        toggle_floating: Callable[[], None],
        fill: Callable[[QScreen], None],
    ) -> None:
        super().__init__("title_bar")
        self._dock, self._window, self._toggle_floating, self._fill = dock, window, toggle_floating, fill
        self._stacked: list[QDockWidget] = []
        self._title = Label(role="small", ink="muted", wrap=False)
        self._title.setIndent(px(12))
        self._title.setMinimumWidth(1)
        self.tabs = _Tabs(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.setFont(theme.font("small"))
        self.tabs.setAccessibleName(_("Panels"))
        self.tabs.setMinimumWidth(1)
        self.tabs.currentChanged.connect(self._switch)
        self._close = Button("", dock.close, "flat", "close", hint=_("Close this panel"))
        self._close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        policy = self._close.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # Qt takes the bar's height from it
        self._close.setSizePolicy(policy)
        self.setLayout(row(self._title, self.tabs, None, self._close, gap=0))
        self.setFixedHeight(px(31))
        dock.featuresChanged.connect(self._follow_lock)

    def refresh(self) -> None:
        dock = self._dock
        siblings = [] if dock.isFloating() else self._window.tabifiedDockWidgets(dock)
        stacked = [dock, *(each for each in siblings if not each.isHidden())]
        self._stacked = sorted(stacked, key=lambda each: (each.property("rank") or 0, each.objectName()))
        titles = [menu_text(each.windowTitle()) for each in self._stacked]
        self.tabs.blockSignals(True)
        if titles != [self.tabs.tabText(index) for index in range(self.tabs.count())]:
            while self.tabs.count():
                self.tabs.removeTab(0)
            for title in titles:
                self.tabs.addTab(title)
            self.tabs.updateGeometry()  # Qt does not while the bar is out of sight
        self.tabs.setCurrentIndex(self._stacked.index(dock))
        self.tabs.blockSignals(False)
        self.tabs.setVisible(len(titles) > 1)
        self._title.say("" if len(titles) > 1 else dock.windowTitle())

    def _switch(self, index: int) -> None:
        other, by_keyboard = self._stacked[index], self.tabs.hasFocus()
        other.raise_()
        self.refresh()
        if by_keyboard and isinstance(bar := other.titleBarWidget(), TitleBar):
            bar.tabs.setFocus()

    def _follow_lock(self) -> None:
        self._close.setVisible(bool(self._dock.features() & QDockWidget.DockWidgetFeature.DockWidgetClosable))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._dock.features() & QDockWidget.DockWidgetFeature.DockWidgetFloatable:
            self._toggle_floating()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        items = [MenuItem(_("Put back") if self._dock.isFloating() else _("Float"), self._toggle_floating)]
        for index, screen in enumerate(QGuiApplication.screens()):
            items.append(MenuItem(monitors.describe(index, screen), partial(self._fill, screen)))
        pop_up(self, event.globalPos(), items)
