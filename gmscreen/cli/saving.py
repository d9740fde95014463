"""What the commands that change a campaign share."""

from pathlib import Path

from gmscreen.storage.campaign_file import CampaignFile
from gmscreen.storage.disk import unwritable


def save_or_undo(file: CampaignFile, path: Path) -> None:
    if not file.flush():
        error = file.writer.error or OSError()
        file.session.undo()  # closing tries once more, and must not save what was reported as failed
        raise unwritable(path, error)
