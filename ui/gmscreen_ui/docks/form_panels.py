"""The docks that are one live form each."""

from functools import partial
from typing import ClassVar

from PySide6.QtGui import QDragEnterEvent, QDropEvent

from gmscreen.errors import Refusal
from gmscreen.games import recogniser_of
from gmscreen.i18n import _
from gmscreen.notation.links import Target
from gmscreen.storage import rescued_text
from gmscreen_ui.campaign_widgets.link_marks import LinkedNotes
from gmscreen_ui.docks.panel import CLOCK, SELECTION, Panel
from gmscreen_ui.forms.instant import InstantForm
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import characters, counters, encounters, scene_forms, timers
from gmscreen_ui.procedures.stat_block import stat_block
from gmscreen_ui.transfer.drops import CHARACTERS
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.text_inputs import NotesInput
from gmscreen_ui.widgets.theme import px


class FormPanel(Panel):
    def __init__(self, desk: Desk, procedure: Procedure) -> None:
        super().__init__()
        self.desk = desk
        self.view = InstantForm(desk, procedure)
        self.view.keyboard_released.connect(desk.release_keyboard)
        self.view.notes_refused.connect(self._rescue)
        self._column = column(self.view, gap=0)
        self._column.setContentsMargins(0, 0, 0, px(6))  # for the panel's round corners
        self.setLayout(self._column)

    def refresh(self) -> None:
        self.view.refresh()

    def _rescue(self, subject: str, text: str) -> None:
        message = _("These notes are too long to be saved in the campaign. They are kept in {file}")
        try:
            self.desk.notify(message.format(file=rescued_text.keep_text(subject, text)))
        except Refusal as refusal:
            self.desk.notify(str(refusal))


class NotesPanel(FormPanel):
    """Its form has notes, whose rolls, dice and names can be played."""

    follows: ClassVar = {"characters", "encounters", "effects", "fights", "scenes", "overview", SELECTION}

    def __init__(self, desk: Desk, game: GameUi, procedure: Procedure) -> None:
        super().__init__(desk, procedure)
        self._game = game
        self._notes: dict[NotesInput, LinkedNotes] = {}

    def refresh(self) -> None:
        super().refresh()
        control = self.view.stack.controls.get("notes")
        if control and isinstance(notes := control.input, NotesInput):
            if notes not in self._notes:
                self._notes[notes] = LinkedNotes(notes, self._play)
            self._notes[notes].marks.follow(recogniser_of(self.desk.campaign))

    def _play(self, target: Target) -> None:
        campaign, subject = self.desk.campaign, self.view.form.subject
        owner = campaign.characters.get(subject) or campaign.encounters.get(subject)
        scene_forms.follow(self.desk, self._game, owner.name if owner else "", target)


class SheetPanel(NotesPanel):
    def __init__(self, desk: Desk, game: GameUi) -> None:
        self._editor, self._glance = (partial(each, desk, game) for each in (characters.sheet, stat_block))
        super().__init__(desk, game, self._editor)

    def refresh(self) -> None:
        desk, selection = self.desk, self.desk.selection
        if selection.wants_name or selection.editing != selection.who:
            selection.editing = selection.who if selection.wants_name else None
        is_fighting = desk.layout == "combat" and desk.campaign.combatant(selection.who)
        self.view.procedure = self._glance if is_fighting and not selection.editing else self._editor
        super().refresh()
        if self.desk.selection.wants_name and "name" in self.view.shown:
            self.desk.selection.wants_name = False
            self.activateWindow()
            self.view.focus_on("name")


class CountersPanel(FormPanel):
    follows: ClassVar = {"counters", "characters"}

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, partial(counters.panel, desk))


class TimersPanel(FormPanel):
    follows: ClassVar = {"effects", "characters", "fights", "overview", CLOCK}

    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__(desk, partial(timers.running, desk, game))


class EncountersPanel(NotesPanel):
    def __init__(self, desk: Desk, game: GameUi) -> None:
        super().__init__(desk, game, partial(encounters.editor, desk, game))
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(CHARACTERS))

    def dropEvent(self, event: QDropEvent) -> None:
        event.accept()
        encounters.add(self.desk, bytes(event.mimeData().data(CHARACTERS).data()).decode().split("\n"))
