"""The docks that are one live form each."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLabel

from gmscreen.i18n import _
from gmscreen_ui import portraits
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.forms.live import LiveForm
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.outlook import Outlook
from gmscreen_ui.procedures import characters, encounters, timers
from gmscreen_ui.theme import px
from gmscreen_ui.transfer.drops import CHARACTERS
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.layouts import column

PORTRAIT_SIDE = 88


class _LivePanel(Panel):
    def __init__(self, desk: Desk, procedure: Procedure) -> None:
        super().__init__(desk)
        self.view = LiveForm(desk, procedure)
        self._column = column(self.view, gap=0)
        self._column.setContentsMargins(0, 0, 0, px(6))  # for the panel's round corners
        self.setLayout(self._column)

    def refresh(self) -> None:
        self.view.refresh()

    def rehearse(self, ahead: Outlook) -> Iterator[None]:
        return self.view.page.rehearse(ahead.form(self.view.procedure), self.width())


class SheetPanel(_LivePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, partial(characters.sheet, desk, desk.selected))
        self._shown = desk.selected
        self.portrait = QLabel(alignment=paint.LEFT)
        self.portrait.setAccessibleName(_("Portrait"))
        self.portrait.setContentsMargins(px(10), px(8), 0, 0)
        self.portrait.hide()
        self._column.insertWidget(0, self.portrait)
        desk.selection_changed.connect(self.invalidate)

    def refresh(self) -> None:
        campaign, ratio = self.desk.campaign, self.devicePixelRatioF()
        character = campaign.characters.get(self.desk.selected or "")
        if picture := portraits.square(campaign, character, round(px(PORTRAIT_SIDE) * ratio)):
            picture.setDevicePixelRatio(ratio)
            self.portrait.setPixmap(picture)
        self.portrait.setVisible(picture is not None)
        if self._shown == self.desk.selected:
            self.view.refresh()
        else:
            self._shown, typing = self.desk.selected, self.view.page.focused
            self.view.start(partial(characters.sheet, self.desk, self._shown))
            if typing:  # or the rest of the sentence would land on this other sheet
                self.desk.keyboard_released.emit()

    def rehearse(self, ahead: Outlook) -> Iterator[None]:
        form = ahead.form(partial(characters.sheet, self.desk, ahead.selected))
        return self.view.page.rehearse(form, self.width())


class TimersPanel(_LivePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, partial(timers.running, desk))
        desk.ticked.connect(self.invalidate)


class EncountersPanel(_LivePanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, partial(encounters.editor, desk))
        desk.encounter_changed.connect(self.invalidate)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(CHARACTERS))

    def dropEvent(self, event: QDropEvent) -> None:
        event.accept()
        encounters.add(self.desk, bytes(event.mimeData().data(CHARACTERS).data()).decode().split("\n"))
