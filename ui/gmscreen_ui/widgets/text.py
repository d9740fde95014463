"""Labels that show a user's text as typed, whatever markup it holds."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel, QSizePolicy

from gmscreen_ui.widgets import theme


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so make it HTML and escape it."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def title_text(text: str) -> str:
    """Qt reads "[*]" in a window's title as a placeholder unless it is doubled."""
    return text.replace("[*]", "[*][*]")


def qt_length(text: str) -> int:
    """Qt counts an emoji as two characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def span(text: str, ink: str = "plain", bold: bool = False) -> str:
    return f'<span style="color:{theme.css(ink)};font-weight:{700 if bold else 400}">{escape(text)}</span>'


class Label(QLabel):
    def __init__(
        self, text: str = "", role: theme.TextRole = "body", ink: str = "plain", wrap: bool = True
    ) -> None:
        super().__init__()
        self._ink = ""
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(theme.font(role))
        self.setText(text)
        self.set_ink(ink)
        if wrap:
            self.setWordWrap(True)
            # A long word must not widen its dock.
            self.setMinimumWidth(1)
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def set_ink(self, ink: str) -> None:
        if ink != self._ink:
            self._ink = ink
            palette = self.palette()
            palette.setColor(QPalette.ColorRole.WindowText, theme.colour(ink))
            self.setPalette(palette)

    def make_selectable(self) -> None:
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def say(self, text: str) -> None:
        """Shows the text, or takes no room if there is none."""
        self.setText(text)
        if self.parentWidget() or not text:  # with no parent yet, showing it would open a window
            self.setVisible(bool(text))
