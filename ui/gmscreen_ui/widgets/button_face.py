"""How a button looks. A form draws its buttons from this too, with no widget."""

from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from gmscreen.values import Value
from gmscreen_ui import theme
from gmscreen_ui.display import Tone
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.stamps import stamp

Look = Literal["normal", "primary", "chip", "flat", "field"]


class ButtonFace(Value, frozen=True):
    label: str = ""
    look: Look = "normal"
    icon: str = ""
    key: str = ""
    hint: str = ""
    tone: Tone = "plain"
    opens_menu: bool = False
    padding: int = 0  # 0 is the usual
    enabled: bool = True
    checkable: bool = False
    checked: bool = False
    down: bool = False
    hovered: bool = False
    ringed: bool = False  # it has the keyboard

    def size(self) -> tuple[int, int]:
        width = paint.width_of(self.label, self._font()) + 2 * self._padding() + self.trimmings()
        return width, px(24 if self.look == "chip" else 30)

    def trimmings(self) -> int:
        """The width of what stands beside the label."""
        icon = px(20 if self.label else 15) if self._icon() else 0
        return icon + (self._key_width() + px(7) if self.key else 0) + (px(17) if self.opens_menu else 0)

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        stamp(painter, rect, self, self._draw)

    def _draw(self, painter: QPainter, rect: QRectF) -> None:
        fill, edge, ink = self._colours()
        if not self.enabled:
            painter.setOpacity(0.5)
        radius = rect.height() / 2 if self.look == "chip" else 6
        paint.box(painter, rect, fill, edge, radius)
        if self.ringed:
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
        hover = colour("muted") if self.hovered and self.enabled else None
        if self.look == "primary":
            return colour("primary").lighter(112 if hover else 100), None, "on_primary"
        if self.checked:
            tone: Tone = "accent" if self.tone == "plain" else self.tone
            return theme.wash(tone), colour(tone), tone
        if self.look == "chip":
            return theme.wash("muted" if self.checkable else self.tone), hover, self.tone
        if self.look == "flat":
            return None, hover, "muted"
        if self.look == "field":
            return colour("input"), hover or colour("line"), "muted"
        return colour("active" if self.down else "raised"), hover or colour("line"), self.tone

    def _icon(self) -> str:
        # A tick, so that "on" is never told by colour alone.
        return "check" if self.checked and self.look == "chip" else self.icon

    def _font(self) -> QFont:
        return theme.font("strong" if self.look == "primary" else "small" if self.look == "chip" else "body")

    def _padding(self) -> int:
        return self.padding or px(10 if self.label else 7)

    def _key_width(self) -> int:
        return paint.width_of(self.key, theme.font("small")) + px(9)
