"""The one kind of button."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gmscreen.values import Value
from gmscreen_ui.present.display import ButtonLook, Tone
from gmscreen_ui.widgets import keyboard, paint, theme
from gmscreen_ui.widgets.text import menu_text, tooltip
from gmscreen_ui.widgets.theme import colour, px

_SMALL = ("chip", "quiet")
_STEPS = {
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
}


class ButtonFace(Value, frozen=True):
    """What is written and drawn on a button."""

    label: str = ""
    look: ButtonLook = "normal"
    icon: str = ""
    key: str = ""
    hint: str = ""
    tone: Tone = "plain"
    opens_menu: bool = False


class Pressable(QAbstractButton):
    """Space and Enter press it once Tab has reached it. A click does not take the keyboard."""

    takes_space = True

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def event(self, event: QEvent) -> bool:
        # Space presses the button that has the keyboard, although it is also the key of a command.
        if (
            self.takes_space
            and (press := keyboard.shortcut_candidate(event))
            and press.key() == Qt.Key.Key_Space
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in keyboard.ENTER and not event.isAutoRepeat():
            self.click()
        else:
            super().keyPressEvent(event)


class Button(Pressable):
    """It paints itself, because a style sheet cannot draw a key cap."""

    def __init__(
        self,
        label: str = "",
        on_click: Callable[[], object] | None = None,
        look: ButtonLook = "normal",
        icon: str = "",
        key: str = "",
        hint: str = "",
    ) -> None:
        super().__init__()
        self.face = ButtonFace()
        self.key_reaches: Callable[[], bool] = lambda: True  # if not, its key cap is left out
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.show_face(ButtonFace(label, look, icon, key, hint))
        self.toggled.connect(self.updateGeometry)  # a chip that is on has a tick
        if on_click:
            self.clicked.connect(lambda: on_click())

    def relabel(self, label: str, key: str = "", hint: str = "") -> None:
        self.show_face(replace(self.face, label=label, key=key, hint=hint))

    def show_face(self, face: ButtonFace) -> None:
        if face != self.face:
            self.face = face
            self.setText(menu_text(face.label))
            self.setAccessibleName(face.label or face.hint)
            self.setToolTip(tooltip(face.hint))
            self.updateGeometry()
            self.update()

    def turn(self, on: bool) -> None:
        self.setCheckable(True)
        self.setChecked(on)

    def nextCheckState(self) -> None:
        """A click only asks for a change. The owner then calls `turn`."""

    def sizeHint(self) -> QSize:
        width = paint.width_of(self.face.label, self._font()) + 2 * self._padding() + self._beside_label()
        return QSize(width, px(24 if self.face.look in _SMALL else 30))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(px(50) + self._beside_label(), px(30)))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect, face = QPainter(self), QRectF(self.rect()), self.face
        fill, edge, ink = self._colours()
        painter.setOpacity(1 if self.isEnabled() else 0.5)
        radius = rect.height() / 2 if face.look == "chip" else 6
        paint.box(painter, rect, fill, edge, radius)
        if self.hasFocus():
            paint.ring(painter, rect, "plain", radius)
        margin = self._margin()
        rect.adjust(margin, 0, -margin, 0)
        middle = rect.center().y()
        if icon := self._icon():
            paint.icon(painter, paint.square(rect.left(), middle, px(15)), icon, ink)
            rect.setLeft(rect.left() + px(20))
        if face.key:
            cap = QRectF(rect.right() - self._key_width(), middle - px(9), self._key_width(), px(18))
            if self.key_reaches():
                paint.box(painter, cap, None, colour(ink if face.look == "primary" else "line"), 4)
                cap_ink = ink if face.look == "primary" else "muted"
                paint.text(painter, cap, face.key, theme.font("small"), cap_ink, paint.CENTRE)
            rect.setRight(cap.left() - px(7))
        if face.opens_menu:
            paint.icon(painter, paint.square(rect.right() - px(12), middle, px(13)), "down", ink)
            rect.setRight(rect.right() - px(17))
        paint.text(painter, rect, face.label, self._font(), ink, paint.LEFT if icon else paint.CENTRE)

    def _colours(self) -> tuple[QColor | None, QColor | None, str]:
        """The fill, the edge and the ink."""
        look, tone = self.face.look, self.face.tone
        hover = colour("muted") if self.underMouse() and self.isEnabled() else None
        if look == "primary":
            return colour("primary").lighter(112 if hover else 100), None, "on_primary"
        if self.isChecked():
            tone = "accent" if tone == "plain" else tone
            return theme.wash(tone), colour(tone), tone
        if look == "chip":
            return theme.wash("muted" if self.isCheckable() else tone), hover, tone
        if look in ("flat", "quiet"):
            return None, hover, "muted"
        if look == "field":
            return colour("input"), hover or colour("line"), "muted"
        return colour("active" if self.isDown() else "raised"), hover or colour("line"), tone

    def _icon(self) -> str:
        # A tick, so that "on" is never told by colour alone.
        return "check" if self.face.look == "chip" and self.isChecked() else self.face.icon

    def _font(self) -> QFont:
        look = self.face.look
        return theme.font("strong" if look == "primary" else "small" if look in _SMALL else "body")

    def _padding(self) -> int:
        return px(10 if self.face.label and self.face.look != "quiet" else 7)

    def _margin(self) -> float:
        """In a narrow button the padding gives way, if that saves the label from being cut."""
        room = self.width() - self._beside_label()
        if not (self.face.label or self.face.key):
            return room / 2
        spare = room - paint.width_of(self.face.label, self._font())
        return min(self._padding(), (spare if spare >= px(8) else room) / 2)

    def _key_width(self) -> int:
        return paint.width_of(self.face.key, theme.font("small")) + px(9)

    def _beside_label(self) -> int:
        """The width of the icon, the key cap and the menu's arrow."""
        face = self.face
        icon = px(20 if face.label else 15) if self._icon() else 0
        return icon + (self._key_width() + px(7) if face.key else 0) + (px(17) if face.opens_menu else 0)


class OptionButton(Button):
    """The arrows and Space go through the options."""

    def __init__(self, label: str, on_click: Callable[[], object], step: Callable[[int], None]) -> None:
        super().__init__(label, on_click)
        self._step = step

    def pick(self, chosen: bool) -> None:
        """As among radio buttons, Tab stops on the chosen one alone."""
        self.turn(chosen)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if chosen else Qt.FocusPolicy.NoFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._step(_STEPS[Qt.Key(event.key())])
        elif event.key() != Qt.Key.Key_Space:  # which confirms a radio button, and this one is chosen already
            event.ignore()
