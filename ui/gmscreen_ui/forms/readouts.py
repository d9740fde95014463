"""The parts of a form that only show something."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gmscreen_ui import theme
from gmscreen_ui.display import Badge
from gmscreen_ui.forms import fields
from gmscreen_ui.forms.editors import Editor
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.text import Label

_FIXED, _EXPANDING = QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding


class MeterEditor(Editor):
    field: fields.Meter

    def build(self) -> None:
        self.setSizePolicy(_EXPANDING, _FIXED)

    def fill(self) -> None:
        self.setAccessibleName(f"{self.field.label} {self.field.gauge.text}")
        self.setProperty("whole_line", bool(self.field.label) and not self.field.fills_line)
        super().fill()

    def sizeHint(self) -> QSize:
        wanted = max(px(250), self._label_width() + px(100) + self._text_width())
        return QSize(px(120) if self.field.fills_line else wanted, px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint.stamp(QPainter(self), QRectF(self.rect()), (self.field.label, self.field.gauge), self._draw)

    def _draw(self, painter: QPainter, rect: QRectF) -> None:
        left = self._label_width()
        paint.text(
            painter, QRectF(0, 0, left - px(6), self.height()), self.field.label, theme.font(), "plain"
        )
        room = self.width() - left
        wide = max(px(54), min(px(170), round(room * 0.42), room - self._text_width()))
        paint.gauge(painter, QRectF(left, self.height() / 2 - px(4), wide, px(8)), self.field.gauge)
        words = rect.adjusted(left + wide + px(8), 0, 0, 0)
        paint.text(painter, words, self.field.gauge.text, theme.font("small"), "plain")

    def _label_width(self) -> int:
        return px(70) if self.field.label else 0

    def _text_width(self) -> int:
        return paint.width_of(self.field.gauge.text, theme.font("small")) + px(8)


class BadgeEditor(Editor):
    field: fields.Note

    def fill(self) -> None:
        self.setAccessibleName(self.field.label)
        super().fill()

    def sizeHint(self) -> QSize:
        return QSize(paint.badge_width(Badge(self.field.label)), px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        paint.badge(QPainter(self), QRectF(self.rect()), Badge(self.field.label, self.field.tone))


class NoteEditor(Editor):
    field: fields.Note

    def build(self) -> None:
        assert self.field.look != "badge"
        self._label = Label(role=self.field.look)
        self.setLayout(row(self._label))
        self.setSizePolicy(_EXPANDING, QSizePolicy.Policy.Preferred)
        # Bold text heads the fields that follow it on its line; the rest stands alone.
        self.setProperty("whole_line", self.field.look in ("small", "body"))

    def sizeHint(self) -> QSize:
        # A wrapping label asks for a narrow column; a heading would rather keep to one line.
        return QSize(paint.width_of(self.field.label, self._label.font()) + 2, super().sizeHint().height())

    def fill(self) -> None:
        self._label.setText(self.field.label)
        self._label.set_ink(self.field.tone)


class ChartEditor(Editor):
    field: fields.Chart

    def build(self) -> None:
        from gmscreen_ui.widgets.plot import Plot  # pyqtgraph doubles the start-up time

        self._plot = Plot()
        self._plot.setFixedHeight(px(120))
        self.setLayout(row(self._plot))
        self.setProperty("whole_line", True)

    def fill(self) -> None:
        self._plot.setAccessibleName(self.field.label)
        bars = self.field.bars
        if self.field.line:
            self._plot.show_shares(
                [[(x, bar.value) for x, bar in enumerate(bars)]],
                [(x, bar.label) for x, bar in enumerate(bars)],
            )
        else:
            self._plot.show_bars(bars)


class FigureEditor(Editor):
    field: fields.Figure

    def build(self) -> None:
        self._number, self._caption = Label(role="huge", wrap=False), Label(role="small", wrap=False)
        self.setLayout(column(self._number, self._caption, gap=0))
        self.setSizePolicy(_EXPANDING, _FIXED)

    def fill(self) -> None:
        self._number.setText(self.field.text)
        self._number.set_ink(self.field.tone)
        self._caption.setText(self.field.label)
