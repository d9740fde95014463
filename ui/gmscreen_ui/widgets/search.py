from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit

from gmscreen.i18n import _
from gmscreen_ui.theme import px
from gmscreen_ui.widgets.button import Button


class SearchLine(QLineEdit):
    """With a clear button of our own: Qt's loads the desktop's icon theme, which delays the launch."""

    def __init__(self, what: str) -> None:
        super().__init__()
        self.setPlaceholderText(what)
        self.setAccessibleName(what)
        self.setTextMargins(0, 0, px(20), 0)
        self._clear = Button("", self.clear, "flat", "close", hint=_("Clear the search"))
        self._clear.setParent(self)
        self._clear.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._clear.setCursor(Qt.CursorShape.ArrowCursor)
        self._clear.hide()
        self.textChanged.connect(lambda text: self._clear.setVisible(bool(text)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._clear.setGeometry(self.width() - px(29), 0, px(29), self.height())
