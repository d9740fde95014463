"""The page that lists a campaign's backups."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.storage import backups
from gmscreen_ui.shell import versions
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import column, row
from gmscreen_ui.widgets.menus import later
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.theme import px

MOST_NAMES = 12


class RestoreDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        found: Sequence[backups.Backup],
        now: Campaign | None,
        open_campaign: Callable[[Path], None],
        problem: str = "",
        offered: backups.Backup | None = None,
    ) -> None:
        """`now` is the campaign as it stands, if it can be read; `problem` says why the page is shown."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Backups"))
        self._window, self._now, self._open = parent, now, open_campaign
        self._backups = found
        self.listing = QListWidget()
        self.listing.setAccessibleName(_("Backups"))
        for backup in found:
            why = _("from before the update of GM Screen") if backup.label.before_upgrade else ""
            self.listing.addItem(" · ".join(filter(None, (versions.moment(backup.taken), why))))
        self.contents, self.problem = Label(), Label(ink="bad")
        self.contents.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.contents.setMinimumHeight(px(110))
        self.problem.say(problem)
        self.restore_button = Button(_("Open as a copy"), self._restore, "primary")
        note = Label(
            _("A backup opens as a new campaign. The present file and the other backups stay as they are."),
            "small",
            "muted",
        )
        buttons = row(note, Button(_("Close"), self.reject), self.restore_button)
        self.setLayout(column(self.problem, self.listing, self.contents, buttons, margin=12))
        self.resize(px(600), min(px(480), parent.height()))
        self.listing.currentRowChanged.connect(self._describe)
        self.listing.activated.connect(self._restore)
        self.restore_button.setEnabled(False)
        first = found.index(offered) if offered in found else 0
        for index in range(first, len(found)):  # start on the latest that can be read
            self.listing.setCurrentRow(index)
            if self.restore_button.isEnabled():
                break
        if not self._backups:
            self.contents.setText(_("There is no backup of this campaign yet."))

    def _describe(self, index: int) -> None:
        try:
            saved = self._backups[index].read()
        except Refusal as refusal:
            self.contents.setText(str(refusal))
            self.restore_button.setEnabled(False)
            return
        roster = saved.campaign.of_kind("pc", "npc", "template")
        lines = [saved.campaign.overview.name, versions.described(saved.campaign, saved.log)]
        if gone := [c.name for c in roster if self._now and c.id not in self._now.characters]:
            lines.append(_("Still there in this backup: {names}").format(names=", ".join(gone[:MOST_NAMES])))
        self.contents.setText("\n".join(lines))
        self.restore_button.setEnabled(True)

    def _restore(self) -> None:
        try:
            path = backups.restore(self._backups[self.listing.currentRow()])
        except Refusal as refusal:
            self.problem.say(str(refusal))
        else:
            self.accept()
            later(self._window, partial(self._open, path))
