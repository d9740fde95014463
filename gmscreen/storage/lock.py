"""One process at a time on a campaign. The system frees the lock after a crash."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.storage import paths
from gmscreen.storage.disk import unwritable
from gmscreen.storage.home import data_folder


def acquire(campaign: Path) -> BaseFileLock:
    # Kept out of the campaign's folder, which may be read-only or synced.
    path = data_folder() / "locks" / paths.fingerprint(paths.identity(campaign))
    lock = FileLock(path, blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(_("“{file}” is already open in another window.").format(file=campaign.name)) from None
    except OSError as error:
        raise unwritable(path, error) from error
    return lock
