from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gmscreen_ui import theme
from gmscreen_ui.display import Tone
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import keyboard, paint
from gmscreen_ui.widgets.text import menu_text, tooltip

Look = Literal["normal", "primary", "chip", "flat", "field"]


class Button(QAbstractButton):
    """A button that can show its key. A click leaves the keyboard where it was."""

    def __init__(
        self,
        label: str = "",
        on_click: Callable[[], object] | None = None,
        look: Look = "normal",
        icon: str = "",
        key: str = "",
        hint: str = "",
    ) -> None:
        super().__init__()
        self.look: Look = look
        self.tone: Tone = "plain"
        self.icon_name = icon
        self.opens_menu = False
        self.padding = 0  # 0 is the usual
        self.ringed = False  # the group that it belongs to has the keyboard
        self.label = self.key = ""
        self._told = ("", "")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.relabel(label, key, hint)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def relabel(self, label: str, key: str = "", hint: str = "") -> None:
        if (label, key) != (self.label, self.key):
            self.label, self.key = label, key
            self.setText(menu_text(label))
            self.updateGeometry()
            self.update()
        if (label, hint) != self._told:
            self._told = (label, hint)
            self.setAccessibleName(label or hint)
            self.setToolTip(tooltip(hint))

    def restyle(self, look: Look, tone: Tone, icon: str = "") -> None:
        if (look, tone, icon) != (self.look, self.tone, self.icon_name):
            self.look, self.tone, self.icon_name = look, tone, icon
            self.update()

    def nextCheckState(self) -> None:
        """The owner sets the state from the campaign; a click only asks for a change."""

    # Watching every event of every button from Python is slow, so only the one with the keyboard watches.
    def focusInEvent(self, event: QFocusEvent) -> None:
        self.installEventFilter(self)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.removeEventFilter(self)
        super().focusOutEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (press := keyboard.shortcut_candidate(event)) and press.key() == Qt.Key.Key_Space:
            event.accept()
            return True
        return False

    def wanted_size(self) -> tuple[int, int]:
        width = paint.width_of(self.label, self._font()) + 2 * self._padding() + self._trimmings()
        return width, px(24 if self.look == "chip" else 30)

    def sizeHint(self) -> QSize:
        return QSize(*self.wanted_size())

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return QSize(min(hint.width(), px(50) + self._trimmings()), hint.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        state = (
            self.isEnabled(),
            self.isCheckable(),
            self.isChecked(),
            self.isDown(),
            self.underMouse(),
            self.hasFocus(),
        )
        look = (
            self.label,
            self.key,
            self.look,
            self.tone,
            self.icon_name,
            self.opens_menu,
            self.ringed,
            self.padding,
            state,
        )
        paint.stamp(QPainter(self), QRectF(self.rect()), look, self._draw)

    def _draw(self, painter: QPainter, rect: QRectF) -> None:
        fill, edge, ink = self._colours()
        if not self.isEnabled():
            painter.setOpacity(0.5)
        radius = rect.height() / 2 if self.look == "chip" else 6
        paint.box(painter, rect, fill, edge, radius)
        if self.hasFocus() or (self.ringed and (self.isChecked() or self.opens_menu)):
            paint.box(painter, rect, None, colour("plain"), radius)
            paint.box(painter, rect.adjusted(1, 1, -1, -1), None, colour("plain"), radius - 1)
        rect.adjust(self._padding(), 0, -self._padding(), 0)
        middle = rect.center().y()
        if icon := self._icon():
            paint.icon(painter, paint.square(rect.left(), middle, px(15)), icon, ink)
            rect.setLeft(rect.left() + px(20))
        if self.key:
            cap = QRectF(rect.right() - self._key_width(), middle - px(9), self._key_width(), px(18))
            paint.box(painter, cap, None, colour(ink if self.look == "primary" else "line"), 4)
            cap_ink = ink if self.look == "primary" else "muted"
            paint.text(painter, cap, self.key, theme.font("small"), cap_ink, paint.CENTRE)
            rect.setRight(cap.left() - px(7))
        if self.opens_menu:
            paint.icon(painter, paint.square(rect.right() - px(12), middle, px(13)), "down", ink)
            rect.setRight(rect.right() - px(17))
        paint.text(painter, rect, self.label, self._font(), ink)

    def _colours(self) -> tuple[QColor | None, QColor | None, str]:
        hover = colour("muted") if self.underMouse() and self.isEnabled() else None
        if self.look == "primary":
            return colour("primary").lighter(112 if hover else 100), None, "on_primary"
        if self.isChecked():
            tone: Tone = "accent" if self.tone == "plain" else self.tone
            return theme.wash(tone), colour(tone), tone
        if self.look == "chip":
            return theme.wash("muted" if self.isCheckable() else self.tone), hover, self.tone
        if self.look == "flat":
            return None, hover, "muted"
        if self.look == "field":
            return colour("input"), hover or colour("line"), "muted"
        return colour("active" if self.isDown() else "raised"), hover or colour("line"), self.tone

    def _icon(self) -> str:
        # A tick, so that "on" is never told by colour alone.
        return "check" if self.isChecked() and self.look == "chip" else self.icon_name

    def _font(self) -> QFont:
        return theme.font("strong" if self.look == "primary" else "small" if self.look == "chip" else "body")

    def _padding(self) -> int:
        return self.padding or px(10 if self.label else 7)

    def _key_width(self) -> int:
        return paint.width_of(self.key, theme.font("small")) + px(9)

    def _trimmings(self) -> int:
        icon = px(20 if self.label else 15) if self._icon() else 0
        return icon + (self._key_width() + px(7) if self.key else 0) + (px(17) if self.opens_menu else 0)
