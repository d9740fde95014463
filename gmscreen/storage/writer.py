"""Getting snapshots onto the disk without making the table wait."""

import os
import threading
import time
import zlib
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path

from gmscreen.i18n import _
from gmscreen.storage import backups
from gmscreen.storage.disk import Chunk, write_atomically
from gmscreen.storage.format import Encoder, Tables

RETRY_SECONDS = 1.0
WATCH_SECONDS = 5.0
BACKUP_SECONDS = 600.0


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size


def _checksum(chunks: Iterable[Chunk]) -> int:
    total = 0
    for chunk in chunks:
        total = zlib.crc32(chunk, total)
    return total


class Writer:
    """One thread that writes the newest snapshot, tries again until it is on disk, and takes the backups.

    It also watches the file: if another program replaces it, that version is set aside and ours put back.
    """

    def __init__(self, path: Path, data: bytes, status: os.stat_result, snapshot: Tables) -> None:
        """`data` and `status` are the file as it was opened, and `snapshot` the same campaign."""
        self.error: OSError | None = None
        self.backup_error: OSError | None = None
        self.set_aside: list[Path] = []
        self.on_progress: Callable[[], None] = lambda: None  # called from the writing thread
        self._path, self._backup_folder = path, backups.folder_of(path)
        self._encoder = Encoder()
        self._on_disk: list[Chunk] = [data]
        self._identity = _identity(status)
        self._latest, self._dirty = snapshot, False
        self._to_back_up: list[Tables | list[Chunk]] = [self._on_disk]
        self._last_backup = time.monotonic()
        self._failures = 0
        self._stopping = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="campaign writer", daemon=True)
        self._thread.start()

    @property
    def saved(self) -> bool:
        return not self._dirty

    def submit(self, snapshot: Tables, back_up_previous: bool = False) -> None:
        with self._changed:
            if back_up_previous:
                self._to_back_up.append(self._latest)
            self._latest, self._dirty = snapshot, True
            self._changed.notify_all()

    def flush(self) -> bool:
        """Waits for the save, or for one more failure. True if everything is on disk."""
        with self._changed:
            self._dirty = self._dirty or self._was_touched()
            failures = self._failures
            self._changed.notify_all()
            self._changed.wait_for(lambda: self.saved or self._failures > failures)
            return self.saved

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        self._thread.join()

    def _run(self) -> None:
        while True:
            with self._changed:
                if not self._stopping and (self.error or not (self._dirty or self._to_back_up)):
                    self._changed.wait(RETRY_SECONDS if self.error else WATCH_SECONDS)
                stopping = self._stopping
                self._dirty = self._dirty or (not stopping and self._was_touched())
                snapshot = self._latest if self._dirty and not stopping else None
                due, self._to_back_up = self._to_back_up, []
            for each in due:
                self._back_up(each)
            if snapshot is not None:
                self._save(snapshot)
            if stopping:
                return

    def _save(self, snapshot: Tables) -> None:
        error = None
        try:
            chunks = self._encoder.encode(snapshot)
            self._set_aside_any_other_version()
            self._identity, self._on_disk = _identity(write_atomically(self._path, chunks)), chunks
        except Exception as failure:  # if this thread died, nothing would be saved and nobody told
            error = failure if isinstance(failure, OSError) else OSError(repr(failure))
        newly_failing = error is not None and self.error is None
        with self._changed:
            self.error = error
            self._failures += error is not None
            self._dirty = error is not None or self._latest is not snapshot
            self._changed.notify_all()
        self.on_progress()
        # While the campaign's own disk fails, a backup is the only copy of the evening.
        if newly_failing or time.monotonic() - self._last_backup > BACKUP_SECONDS:
            self._back_up(snapshot)

    def _back_up(self, source: Tables | list[Chunk]) -> None:
        self._last_backup, error = time.monotonic(), None
        try:
            backups.take(
                self._backup_folder, source if isinstance(source, list) else self._encoder.encode(source)
            )
        except Exception as failure:
            error = failure if isinstance(failure, OSError) else OSError(repr(failure))
        if error or self.backup_error:
            self.backup_error = error
            self.on_progress()

    def back_up_unsaved(self) -> None:
        with self._changed:
            self._to_back_up.append(self._latest)

    def _was_touched(self) -> bool:
        try:
            return _identity(self._path.stat()) != self._identity
        except OSError:
            return True

    def _set_aside_any_other_version(self) -> None:
        path = self._path
        if (
            self._was_touched()
            and path.exists()
            and _checksum([path.read_bytes()]) != _checksum(self._on_disk)
        ):
            label = _("{name} (other version {date})").format(
                name=path.stem, date=f"{datetime.now():%Y-%m-%d %H-%M-%S-%f}"
            )
            other = path.with_stem(label)
            write_atomically(other, path.read_bytes())
            self._identity = _identity(path.stat())
            self.set_aside.append(other)
