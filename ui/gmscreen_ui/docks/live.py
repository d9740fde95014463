"""The docks that are one live form each."""

from functools import partial

from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.forms.view import LiveForm
from gmscreen_ui.procedures import characters, encounters, timers
from gmscreen_ui.widgets.layouts import column


class _LivePanel(Panel):
    def __init__(self, desk: Desk, procedure: Procedure) -> None:
        super().__init__(desk)
        self.view = LiveForm(desk, procedure)
        self.setLayout(column(self.view))

    def refresh(self) -> None:
        self.view.refresh()


class SheetPanel(_LivePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, partial(characters.sheet, desk, desk.selected))
        self._shown = desk.selected
        desk.selection_changed.connect(self.invalidate)

    def refresh(self) -> None:
        if self._shown == self.desk.selected:
            self.view.refresh()
        else:
            self._shown = self.desk.selected
            self.view.start(partial(characters.sheet, self.desk, self._shown))


class TimersPanel(_LivePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, partial(timers.running, desk))
        desk.ticked.connect(self.invalidate)


class EncountersPanel(_LivePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, partial(encounters.editor, desk))
        desk.encounter_changed.connect(self.invalidate)
