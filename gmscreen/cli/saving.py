"""What the commands that change a campaign share."""

import sys
from pathlib import Path

from gmscreen.i18n import _
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.disk import unwritable


def opened(path: Path) -> CampaignFile:
    """Says what the window would, since the next save makes this file the latest."""
    file = CampaignFile(path)
    if file.newer_backup:
        warning = _("The backup of {date} holds changes that this file lacks. The window can restore it.")
        print(warning.format(date=f"{file.newer_backup.taken:%Y-%m-%d %H:%M}"), file=sys.stderr)
    return file


def save_or_undo(file: CampaignFile, path: Path) -> None:
    if not file.flush():
        error = file.writer.error or OSError()
        file.session.undo()  # closing tries once more, and must not save what was reported as failed
        raise unwritable(path, error)
