"""The parts of a form that only show something."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gmscreen_ui import theme
from gmscreen_ui.display import Badge, Gauge
from gmscreen_ui.forms import fields
from gmscreen_ui.forms.editor import Editor
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import canvas, paint, typeset
from gmscreen_ui.widgets.canvas import Mark
from gmscreen_ui.widgets.typeset import Span
from gmscreen_ui.widgets.wrapping import Box, Extent


def _label_width(meter: fields.Meter) -> int:
    wanted = paint.width_of(meter.longest_label, theme.font()) + px(10)
    return max(px(70), min(wanted, px(116))) if meter.label else 0


def _figures_width(gauge: Gauge) -> int:
    return paint.width_of(gauge.text, theme.font("small")) + px(8)


def _draw_meter(label: str, left: int, gauge: Gauge, painter: QPainter, rect: QRectF) -> None:
    paint.text(painter, QRectF(0, 0, left - px(6), rect.height()), label, theme.font(), "plain")
    room = round(rect.width()) - left
    wide = max(px(54), min(px(170), round(room * 0.42), room - _figures_width(gauge)))
    paint.gauge(painter, QRectF(left, rect.height() // 2 - px(4), wide, px(8)), gauge)
    paint.text(painter, rect.adjusted(left + wide + px(8), 0, 0, 0), gauge.text, theme.font("small"), "plain")


def _stamp_meter(meter: tuple[str, int, Gauge], painter: QPainter, rect: QRectF) -> None:
    paint.stamp(painter, rect, meter, partial(_draw_meter, *meter))


def _draw_badge(badge: Badge, painter: QPainter, rect: QRectF) -> None:
    paint.badge(painter, rect, badge)


class MeterEditor(Editor):
    field: fields.Meter

    def fill(self) -> None:
        label, fills_line = self.field.label, self.field.fills_line
        wanted = max(px(250), _label_width(self.field) + px(100) + _figures_width(self.field.gauge))
        self.extent = Extent(px(120) if fills_line else wanted, px(20), True, bool(label) and not fills_line)

    def lay_out(self, box: Box) -> list[Mark]:
        return [(box, (self.field.label, _label_width(self.field), self.field.gauge), _stamp_meter)]

    def spoken(self) -> str:
        return f"{self.field.label} {self.field.gauge.text}"


class BadgeEditor(Editor):
    field: fields.Note

    def fill(self) -> None:
        self.extent = Extent(paint.badge_width(Badge(self.field.label)), px(20))

    def lay_out(self, box: Box) -> list[Mark]:
        return [(box, Badge(self.field.label, self.field.tone), _draw_badge)]

    def spoken(self) -> str:
        return self.field.label


class NoteEditor(Editor):
    field: fields.Note

    def fill(self) -> None:
        field = self.field
        assert field.look != "badge"
        self._span: Span = (field.label, field.look, field.tone)
        # Bold text heads the fields that follow it on its line; the rest stands alone.
        alone = field.look in ("small", "body")
        width = 0 if alone else paint.width_of(field.label, theme.font(field.look)) + 2
        self.extent = Extent(width, lambda wide: typeset.block(self._span, width=wide).height, True, alone)

    def lay_out(self, box: Box) -> list[Mark]:
        return [canvas.words(box, self._span)]

    def spoken(self) -> str:
        return self.field.label


class ChartEditor(Editor):
    field: fields.Chart

    def build(self) -> None:
        from gmscreen_ui.widgets.plot import Plot  # pyqtgraph doubles the start-up time

        self._plot = Plot()
        self.adopt(self._plot)
        self.stop = None
        self.extent = Extent(0, px(120), whole_line=True)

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

    def fill(self) -> None:
        field = self.field
        self._spans: tuple[Span, ...] = ((field.text, "huge", field.tone), (field.label, "small", "plain"))
        width = max(paint.width_of(text, theme.font(role)) for text, role, _ink in self._spans) + 2
        self.extent = Extent(width, lambda wide: sum(self._heights(wide)), stretches=True)

    def _heights(self, width: int) -> list[int]:
        return [typeset.block(span, width=width).height for span in self._spans]

    def lay_out(self, box: Box) -> list[Mark]:
        left, top, width, _height = box
        tops = (top, top + self._heights(width)[0])
        return [canvas.words((left, y, width, 0), span) for y, span in zip(tops, self._spans, strict=True)]

    def spoken(self) -> str:
        return f"{self.field.text}\n{self.field.label}"
