"""Getting snapshots onto the disk without making the table wait."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from gmscreen.storage import backups, tables
from gmscreen.storage.held_file import HeldFile, Version
from gmscreen.storage.migrations import current_format
from gmscreen.storage.revision import new_sitting
from gmscreen.storage.tables import Encoder, Header, Snapshot

WATCH_SECONDS = 1.0  # also how soon a failed save is tried again
BACKUP_SECONDS = 600.0
RESCUE_SECONDS = 2.0  # while saving fails, a backup is the only copy of the evening
Event = Literal["renamed", "written_again", "put_back"]


@dataclass(frozen=True)
class Conflict:
    """Both this window and something else changed the campaign. Until the GM chooses, we save to `ours`."""

    version: Version
    ours: Path
    theirs: Path


class Writer:
    """One thread that watches the file, writes the newest snapshot until it is on disk, and takes the backups."""

    def __init__(self, file: HeldFile, data: bytes, found: Header, snapshot: Snapshot) -> None:
        """`data` and `found` are the file as it was opened, and `snapshot` the same campaign."""
        self.sitting = new_sitting()
        self.error: OSError | None = None
        self.backup_error: OSError | None = None
        self.to_follow: Version | None = None
        self.conflict: Conflict | None = None
        self.events: deque[Event] = deque()  # for whoever tells the GM
        self.on_progress: Callable[[], None] = lambda: None  # called from the writing thread
        self._file, self._encoder = file, Encoder()
        self._latest = self._written = self._backed_up = snapshot
        self._last_backup = time.monotonic()
        # Backups come before any write, so the original is safe before an upgrade reaches the disk.
        self._backups_due: list[Callable[[], None]] = [partial(self._back_up_found, data, found)]
        self._to_replace: Version | None = None  # it came from elsewhere, so it is backed up first
        self._rounds_wanted, self._rounds_done = 1, 0
        self._stopping = False
        self._changed = threading.Condition()
        self._in_round = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="campaign writer", daemon=True)
        self._thread.start()

    @property
    def saved(self) -> bool:
        return self._written is self._latest and self.error is None

    def submit(self, snapshot: Snapshot) -> None:
        with self._changed:
            self._latest = snapshot
            self._wake()

    def back_up(self) -> None:
        """The latest snapshot, whatever is submitted next."""
        with self._changed:
            self._backups_due.append(partial(self._back_up, self._latest))

    def follow(self, version: Version, snapshot: Snapshot) -> None:
        """The window has taken over that version, which `snapshot` mirrors."""
        with self._in_round, self._changed:
            self._move_on(version, snapshot, new_sitting())
            self._written = snapshot

    def overrule(self, version: Version, snapshot: Snapshot) -> None:
        """The GM has chosen, and `snapshot` goes into the file in place of that version."""
        with self._in_round, self._changed:
            self._move_on(version, snapshot, snapshot.header.revision.sitting)

    def _move_on(self, version: Version, snapshot: Snapshot, sitting: str) -> None:
        self._file.accept(version)
        self._to_replace = version
        self.sitting, self.to_follow, self.conflict = sitting, None, None
        self.submit(snapshot)

    def flush(self) -> bool:
        """Waits for one more try. True if everything is on disk."""
        with self._changed:
            wanted = self._wake()
            self._changed.wait_for(lambda: self._rounds_done >= wanted or self._stopping)
            return self.saved

    def stop(self) -> None:
        """Takes the backups that are due, and writes nothing more."""
        with self._changed:
            self._stopping = True
            self._wake()
        self._thread.join()

    def _wake(self) -> int:
        self._rounds_wanted += 1
        self._changed.notify_all()
        return self._rounds_wanted

    def _run(self) -> None:
        stopping = False
        while not stopping:
            with self._changed:
                self._changed.wait_for(lambda: self._rounds_wanted > self._rounds_done, WATCH_SECONDS)
            with self._in_round:
                with self._changed:
                    wanted, stopping, snapshot = self._rounds_wanted, self._stopping, self._latest
                    due, self._backups_due = self._backups_due, []
                before = self._state()
                for back_up in due:
                    self.backup_error = _attempt(back_up)
                if not stopping:
                    self.error = _attempt(partial(self._save, snapshot))
                progressed = self._state() != before
            with self._changed:
                self._rounds_done = wanted
                self._changed.notify_all()
                pause = RESCUE_SECONDS if self.error else BACKUP_SECONDS
                if snapshot is not self._backed_up and time.monotonic() - self._last_backup >= pause:
                    self.back_up()
                    self._wake()
            if progressed:
                _attempt(self.on_progress)  # the window may be closing

    def _state(self) -> tuple[object, ...]:
        errors = repr(self.error), repr(self.backup_error)
        return self._written, self.to_follow, self.conflict, errors, len(self.events)

    def _save(self, snapshot: Snapshot) -> None:
        path = self._file.path
        event: Event | None = None
        if self._file.is_gone():
            event = "written_again"
        elif other := self._file.other_version():
            match other.verdict(snapshot.header, self.sitting):
                case "follow":
                    self.to_follow, self._written = other, snapshot
                    return
                case "ask":
                    self._keep_both(other, snapshot)
                    return
            self._to_replace, event = other, "put_back"
        if self._file.path != path:
            self.events.append("renamed")
        if event or self.conflict or snapshot is not self._written:
            if (old := self._to_replace) and old.saved:
                self.backup_error = _attempt(partial(self._back_up_found, old.data, old.saved.header))
            self._to_replace = None
            self._file.write(tables.join(self._encoder.encode(snapshot)))
        self._written, self.to_follow, self.conflict = snapshot, None, None
        if event:
            self.events.append(event)

    def _keep_both(self, other: Version, snapshot: Snapshot) -> None:
        known = self.conflict if self.conflict and self.conflict.version is other else None
        if known and snapshot is self._written:
            return
        revision, chunks = snapshot.header.revision, tables.join(self._encoder.encode(snapshot))
        if revision.sitting == self.sitting or not revision.sitting:
            ours = self._file.write_beside(self.sitting, chunks)
        else:
            ours = self._file.set_aside(revision, chunks)
        theirs = known.theirs if known else self._file.set_aside(other.revision, [other.data])
        self._written, self.to_follow, self.conflict = snapshot, None, Conflict(other, ours, theirs)

    def _back_up(self, snapshot: Snapshot) -> None:
        self._last_backup, self._backed_up = time.monotonic(), snapshot
        backups.take(self._file.path, snapshot.header, self._encoder.encode(snapshot))

    def _back_up_found(self, data: bytes, header: Header) -> None:
        if header.format < current_format():
            try:
                backups.keep_original(self._file.path, header, data)
            except OSError:  # once the file is upgraded, these bytes are the only original
                with self._changed:
                    self._backups_due.append(partial(self._back_up_found, data, header))
                raise
        else:
            encoded = {name: memoryview(raw) for name, raw in tables.split(data).items()}
            backups.take(self._file.path, header, encoded)


def _attempt(work: Callable[[], None]) -> OSError | None:
    try:
        work()
    except Exception as failure:  # if this thread died, nothing would be saved and nobody told
        return failure if isinstance(failure, OSError) else OSError(repr(failure))
    return None
