from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from gmscreen.campaign import history
from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Flow, column
from gmscreen_ui.widgets.plot_loading import PlotLoader
from gmscreen_ui.widgets.text import Label, span

if TYPE_CHECKING:
    from gmscreen_ui.widgets.plot import Plot

MOST_TICKS = 5


class HistoryPanel(Panel):
    """Each PC's tracks, as a share of their full value, over the fight or the whole campaign."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._track, self._whole_campaign = 0, False
        self.plot: Plot | None = None
        self.tracks = [
            Button(name, lambda index=index: self._choose(index, self._whole_campaign), "chip")  # type: ignore[misc]
            for index, name in enumerate(desk.game.tracks)
        ]
        self.whole = Button(
            _("Whole campaign"), lambda: self._choose(self._track, not self._whole_campaign), "chip"
        )
        self.legend = Label(role="small")
        self.legend.setTextFormat(Qt.TextFormat.RichText)
        self._frame = column(Flow(*self.tracks, self.whole), self.legend, gap=4, margin=6)
        self.setLayout(self._frame)
        self._loader = PlotLoader(self, self.invalidate)

    def _choose(self, track: int, whole_campaign: bool) -> None:
        self._track, self._whole_campaign = track, whole_campaign
        self.invalidate()

    def refresh(self) -> None:
        if not self._loader.ready():
            return
        if self.plot is None:
            from gmscreen_ui.widgets.plot import Plot

            self.plot = Plot()
            self._frame.addWidget(self.plot, 1)
        campaign = self.desk.campaign
        fight = None if self._whole_campaign or not campaign.fight else campaign.fight.id
        for button, on in (
            *((b, i == self._track) for i, b in enumerate(self.tracks)),
            (self.whole, not fight),
        ):
            button.setCheckable(True)
            button.setChecked(on)
            button.updateGeometry()
        party = campaign.of_kind("pc")
        self.course = course = history.course(
            self.desk.session.log, [pc.id for pc in party], self._track, fight
        )
        labels: dict[str, int] = {}
        for step, entry in enumerate(course.moments):
            label = _("Round {n}").format(n=entry.round) if fight else self.desk.game.date(entry.day)
            labels.setdefault(_("Start") if fight and not entry.round else label, step)
        ticks = [(float(step), label) for label, step in labels.items()]
        self.plot.show_shares([course.lines[pc.id] for pc in party], ticks[:: len(ticks) // MOST_TICKS + 1])
        names = (span(f"{self.plot.marker(i)} {pc.name}", self.plot.ink(i)) for i, pc in enumerate(party))
        self.legend.setText(" &nbsp; ".join(names) or _("The chart follows the PCs. There are none yet."))
