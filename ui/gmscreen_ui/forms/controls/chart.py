from gmscreen_ui.forms import fields
from gmscreen_ui.forms.controls.base import Control
from gmscreen_ui.widgets.chart_holder import ChartHolder
from gmscreen_ui.widgets.flow import give_own_line
from gmscreen_ui.widgets.theme import px


class ChartControl(Control[fields.Chart], shows=fields.Chart):
    def build(self) -> None:
        self.widget = self._holder = ChartHolder(self.fill)
        self.widget.setFixedHeight(px(120))
        give_own_line(self.widget)

    def fill(self) -> None:
        self.widget.setAccessibleName(self.field.label)
        plot, bars = self._holder.plot(), self.field.bars
        if plot and self.field.line:
            points = [(float(x), bar.value) for x, bar in enumerate(bars)]
            plot.show_shares([points], [(x, bar.label) for x, bar in enumerate(bars)])
        elif plot:
            plot.show_bars(bars)
