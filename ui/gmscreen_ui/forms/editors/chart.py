from PySide6.QtCore import Qt

from gmscreen_ui.forms import fields
from gmscreen_ui.forms.editors.base import Editor
from gmscreen_ui.widgets.plot import Plot


class ChartEditor(Editor):
    field: fields.Chart

    def build(self) -> None:
        self._plot = Plot()
        self.widgets = [self._plot]

    def fill(self) -> None:
        self._plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._plot.setAccessibleName(self.field.label)
        bars = self.field.bars
        if self.field.line:
            self._plot.show_shares(
                [[(x, bar.value) for x, bar in enumerate(bars)]],
                [(x, bar.label) for x, bar in enumerate(bars)],
            )
        else:
            self._plot.show_bars(bars)

    def arrange(self) -> None:
        self._plot.setGeometry(*self.spot.box)
