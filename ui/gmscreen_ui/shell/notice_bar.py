"""The strip along the foot of the window, where banners come and go without moving any panel."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.theme import px

HEIGHT = 38  # of one banner. More of them, or a longer one, lie over the panels
MARGIN = 6


class NoticeBar(QObject):
    def __init__(
        self, window: QMainWindow, status: QWidget, toast: QWidget, hints: QWidget, *banners: QWidget
    ) -> None:
        super().__init__(window)
        self._window, self._status, self._banners = window, status, QWidget(window)
        self._banners.setLayout(column(hints, *banners, gap=0))
        self._toast, self._hints, self._others = toast, hints, banners
        status.setParent(window)
        window.setContentsMargins(MARGIN, 0, MARGIN, px(HEIGHT))
        for watched in (window, status, toast, self._banners):
            watched.installEventFilter(self)
        for dock in window.findChildren(QDockWidget):  # Qt raises a tab over everything
            dock.visibilityChanged.connect(self._place, Qt.ConnectionType.QueuedConnection)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._place()
        return False

    def _place(self) -> None:
        window, status = self._window, self._status.sizeHint()
        left = window.width() - status.width() - 2 * MARGIN
        self._status.setGeometry(left, window.height() - px(HEIGHT), status.width(), px(HEIGHT))
        width = left - 2 * MARGIN
        is_busy = any(not each.isHidden() and each.heightForWidth(width) > 0 for each in self._others)
        self._hints.setMaximumHeight(0 if is_busy else window.height())  # a hint can wait
        height = max(0, self._banners.heightForWidth(width))
        self._banners.setGeometry(MARGIN, window.height() - height, width, height)
        self._banners.raise_()
        # At the foot, where it hides neither Undo, the log nor the dice; and over a hint, but no other banner.
        self._toast.move(px(8), window.height() - height * is_busy - self._toast.height() - px(2))
        self._toast.raise_()
