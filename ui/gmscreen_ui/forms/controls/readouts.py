"""The controls that only show something."""

from PySide6.QtCore import QMargins, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen_ui.forms import fields
from gmscreen_ui.forms.controls.base import Control
from gmscreen_ui.present.display import Badge
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.flow import give_own_line
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.text import Label, tooltip
from gmscreen_ui.widgets.theme import px


class _OneLineLabel(Label):
    def sizeHint(self) -> QSize:
        """It wraps only if it must. Qt's own hint wraps any text into a block."""
        return self.fontMetrics().size(0, self.text()).grownBy(QMargins(1, 0, 1, 0))


class WordsControl(Control[fields.Words], shows=fields.Words):
    def build(self) -> None:
        self.widget = self._label = _OneLineLabel()
        self._label.make_selectable()

    def fill(self) -> None:
        self._label.setFont(theme.font(self.field.look))
        self._label.set_ink(self.field.tone)
        self._label.setText(self.field.label)
        # Bold text heads the fields that follow it on its line.
        give_own_line(self._label, self.field.look in ("small", "body"))


class FigureControl(Control[fields.Figure], shows=fields.Figure):
    def build(self) -> None:
        self._figure, self._label = _OneLineLabel(role="huge"), _OneLineLabel(role="small")
        self.widget = QWidget()
        self.widget.setLayout(column(self._figure, self._label, gap=0))
        self.widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def fill(self) -> None:
        self._figure.setText(self.field.text)
        self._figure.set_ink(self.field.tone)
        self._label.setText(self.field.label)


class _PillLabel(Label):
    badge = Badge("")

    def sizeHint(self) -> QSize:
        return QSize(paint.badge_width(self.badge), px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint.badge(QPainter(self), QRectF(self.rect()), self.badge)


class PillControl(Control[fields.Pill], shows=fields.Pill):
    def build(self) -> None:
        self.widget = self._label = _PillLabel(role="small", wrap=False)

    def fill(self) -> None:
        self._label.badge = Badge(self.field.label, self.field.tone)
        self._label.setText(self.field.label)
        self._label.update()


class _MeterLabel(Label):
    """A name, a gauge and its figures. Its text is for screen readers."""

    clicked = Signal()

    def __init__(self, field: fields.Meter) -> None:
        super().__init__(wrap=False)
        self.field = field
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.field.clickable and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()
        else:
            event.ignore()

    def _name_width(self) -> int:
        longest = max(paint.width_of(label, theme.font()) for label in self.field.labels) + px(10)
        return max(px(70), min(longest, px(116))) if self.field.label else 0

    def _figures_width(self) -> int:
        return paint.width_of(self.field.gauge.text, theme.font("small")) + px(8)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), px(20))

    def sizeHint(self) -> QSize:
        width = max(px(250), self._name_width() + px(100) + self._figures_width())
        return self.minimumSizeHint() if self.field.fills_line else QSize(width, px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect, left, gauge = QPainter(self), QRectF(self.rect()), self._name_width(), self.field.gauge
        paint.text(
            painter, QRectF(0, 0, left - px(6), rect.height()), self.field.label, theme.font(), "plain"
        )
        room = self.width() - left
        wide = max(px(54), min(px(170), round(room * 0.42), room - self._figures_width()))
        paint.gauge(painter, QRectF(left, rect.height() // 2 - px(4), wide, px(8)), gauge)
        rect.setLeft(left + wide + px(8))
        paint.text(painter, rect, gauge.text, theme.font("small"), "plain")


class MeterControl(Control[fields.Meter], shows=fields.Meter):
    def build(self) -> None:
        self.widget = self._meter = _MeterLabel(self.field)
        self._meter.clicked.connect(lambda: self.host.press(self.field.key))

    def fill(self) -> None:
        field = self._meter.field = self.field
        self._meter.setText(f"{field.label} {field.gauge.text}".strip())
        self._meter.setToolTip(tooltip(self._meter.text()))
        self._meter.setCursor(
            Qt.CursorShape.PointingHandCursor if field.clickable else Qt.CursorShape.ArrowCursor
        )
        self._meter.update()
        give_own_line(self._meter, bool(field.label) and not field.fills_line)
