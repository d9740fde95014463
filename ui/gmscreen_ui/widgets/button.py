from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import keyboard, stamps
from gmscreen_ui.widgets.button_face import ButtonFace, Look
from gmscreen_ui.widgets.text import menu_text, tooltip

_OPAQUE = Qt.WidgetAttribute.WA_OpaquePaintEvent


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
        self.face = ButtonFace()
        self.ringed = False  # the group that it belongs to has the keyboard
        self._ground = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._wear(ButtonFace(label, look, icon, key, hint))
        if on_click:
            self.clicked.connect(lambda: on_click())

    def relabel(self, label: str, key: str = "", hint: str = "") -> None:
        self._wear(replace(self.face, label=label, key=key, hint=hint))

    def show_face(self, face: ButtonFace) -> None:
        self._wear(face)
        self.setEnabled(face.enabled)
        self.setCheckable(face.checkable)
        self.setChecked(face.checked)

    def stand_on(self, ground: str) -> None:
        """A button that paints its own corners changes without a repaint of every widget under it."""
        self._ground = ground

    def rehearse(self, label: str) -> None:
        """For a button of fixed size."""
        face = replace(self._present_face(), label=label, enabled=True)
        stamps.rehearse(self, (0, 0, self.width(), self.height()), face.draw)

    def _wear(self, face: ButtonFace) -> None:
        old, self.face = self.face, face
        if face == old:
            return
        if (face.label, face.hint) != (old.label, old.hint):
            self.setAccessibleName(face.label or face.hint)
            self.setToolTip(tooltip(face.hint))
        if face != replace(old, hint=face.hint):
            self.setText(menu_text(face.label))
            self.updateGeometry()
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

    def sizeHint(self) -> QSize:
        return QSize(*self._present_face().size())

    def minimumSizeHint(self) -> QSize:
        face = self._present_face()
        width, height = face.size()
        return QSize(min(width, px(50) + face.trimmings()), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), QRectF(self.rect())
        if self._ground:
            painter.fillRect(rect, colour(self._ground))
            self.setAttribute(_OPAQUE)  # not sooner: Fusion clears it when it takes a button over
        self._present_face().draw(painter, rect)

    def _present_face(self) -> ButtonFace:
        checked = self.isChecked()
        return replace(
            self.face,
            hint="",
            enabled=self.isEnabled(),
            checkable=self.isCheckable(),
            checked=checked,
            down=self.isDown(),
            hovered=self.underMouse(),
            ringed=self.hasFocus() or (self.ringed and (checked or self.face.opens_menu)),
        )
