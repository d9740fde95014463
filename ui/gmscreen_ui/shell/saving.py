"""What the window knows, and says, about the file on disk."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.disk import explain
from gmscreen.storage.format import SUFFIX
from gmscreen_ui.procedures.desk import Desk


class Saving(QObject):
    progressed = Signal()  # emitted by the writing thread, so Qt queues it

    def __init__(self, window: QWidget, file: CampaignFile, desk: Desk) -> None:
        super().__init__(window)
        self.file = file
        self._window, self._desk = window, desk
        self._told = len(file.writer.set_aside)
        file.writer.on_progress = self.progressed.emit

    def detach(self) -> None:
        self.file.writer.on_progress = lambda: None

    @property
    def failure(self) -> str:
        writer = self.file.writer
        if error := writer.error:
            return _("Saving failed: {cause} Play on: GM Screen keeps trying.").format(cause=explain(error))
        if error := writer.backup_error:
            return _("The campaign is saved, but its backup failed: {cause}").format(cause=explain(error))
        return ""

    def news(self) -> str:
        """Said once for each version of the file that another program put there."""
        found, self._told = self.file.writer.set_aside[self._told :], len(self.file.writer.set_aside)
        message = _(
            "Another program replaced the campaign file. Your game goes on, and that version is kept beside it as “{file}”."
        )
        return message.format(file=found[-1].name) if found else ""

    def save_copy(self) -> bool:
        suggestion = Path.home() / f"{_('{name} (copy)').format(name=self.file.path.stem)}{SUFFIX}"
        chosen, _filter = QFileDialog.getSaveFileName(
            self._window, _("Save a copy"), str(suggestion), f"*{SUFFIX}"
        )
        if not chosen:
            return False
        try:
            self._desk.finish_typing()
            self.file.save_copy(Path(chosen))
        except Refusal as refusal:
            self._desk.notify(str(refusal))
            return False
        self._desk.notify(_("A copy is saved as {file}").format(file=chosen))
        return True

    def ask_about_unsaved(self) -> bool:
        """True if the campaign may be closed."""
        question = _(
            "The latest changes could not be saved. Save a copy somewhere else, or they will be lost."
        )
        box = QMessageBox(QMessageBox.Icon.Warning, "GM Screen", question, parent=self._window)
        copy = box.addButton(_("Save a copy…"), QMessageBox.ButtonRole.AcceptRole)
        lose = box.addButton(_("Lose the changes"), QMessageBox.ButtonRole.DestructiveRole)
        box.addButton(_("Keep playing"), QMessageBox.ButtonRole.RejectRole)
        box.exec()
        return box.clickedButton() is lose or (box.clickedButton() is copy and self.save_copy())
