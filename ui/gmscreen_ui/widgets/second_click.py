"""A dialog opens or closes on the first half of a double click, and the second would press whatever is then there."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QApplication, QDialog

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class _Guard(QObject):
    """Takes any press where the pointer is now, for as long as a double click lasts."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._place = QCursor.pos()
        for each in QApplication.topLevelWidgets():
            if each.isVisible():
                each.windowHandle().installEventFilter(self)
        QTimer.singleShot(QApplication.doubleClickInterval(), self, self.deleteLater)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QMouseEvent) and event.type() in _PRESSES):
            return False
        moved = (event.globalPosition().toPoint() - self._place).manhattanLength()
        return moved <= QApplication.styleHints().mouseDoubleClickDistance()


def open_guarded(dialog: QDialog, window: QObject) -> None:
    dialog.open()
    _Guard(window)
    dialog.finished.connect(lambda: _Guard(window))
