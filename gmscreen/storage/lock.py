"""One process at a time on a campaign. The system frees the lock after a crash.

The filelock package makes the same two calls, but takes a twentieth of the launch to import.
"""

import errno
import sys
from pathlib import Path
from typing import BinaryIO

from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.storage import backups
from gmscreen.storage.disk import unwritable
from gmscreen.storage.home import data_folder

_HELD_ELSEWHERE = (errno.EAGAIN, errno.EACCES)

if sys.platform == "win32":
    import msvcrt

    def _seize(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

    def _let_go(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)
else:
    import fcntl

    def _seize(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _let_go(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_UN)


class Lock:
    def __init__(self, campaign: Path) -> None:
        # Kept out of the campaign's folder, which may be read-only or synced.
        path = data_folder() / "locks" / backups.fingerprint(campaign)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("ab")
        except OSError as error:
            raise unwritable(path, error) from error
        try:
            _seize(self._file)
        except OSError as error:
            if error.errno in _HELD_ELSEWHERE:
                self._file.close()
                message = _("“{file}” is already open in another window.")
                raise Refusal(message.format(file=campaign.name)) from None
            # A disk with no locks must not keep the GM out. The writer still notices any other writer.
            self._seized = False
        else:
            self._seized = True

    @property
    def held(self) -> bool:
        return not self._file.closed

    def release(self) -> None:
        with self._file:
            if self._seized:
                _let_go(self._file)
