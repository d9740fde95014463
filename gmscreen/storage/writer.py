"""Getting snapshots onto the disk, atomically and without making the table wait."""

import os
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from gmscreen.storage.format import HEADER, Tables

RETRY_SECONDS = 1.0


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds either its old bytes or the new ones."""
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a first save, or a disk with no permissions
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class Encoder:
    """Encodes only the tables that changed, because encoding holds the interpreter lock."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[dict[str, Any], msgspec.Raw]] = {}

    def encode(self, tables: Tables) -> bytes:
        known = {}
        # The header goes first, so that even a truncated file can be recognised.
        for name in sorted(tables, key=lambda name: (name != HEADER, name)):
            old = self._known.get(name)
            table = tables[name]
            known[name] = old if old and old[0] is table else (table, msgspec.Raw(msgspec.json.encode(table)))
        self._known = known
        return msgspec.json.encode({name: encoded for name, (_table, encoded) in known.items()})


class Writer:
    """One thread that writes the newest snapshot, and tries again until it is on disk."""

    def __init__(self, path: Path) -> None:
        self.error: OSError | None = None
        self.on_progress: Callable[[], None] = lambda: None  # called from the writing thread
        self._path = path
        self._pending: Tables | None = None
        self._failures = 0
        self._stopping = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="campaign writer", daemon=True)
        self._thread.start()

    @property
    def saved(self) -> bool:
        return self._pending is None

    def submit(self, snapshot: Tables) -> None:
        with self._changed:
            self._pending = snapshot
            self._changed.notify_all()

    def flush(self) -> bool:
        """Waits for the save, or for one more failure. True if everything is on disk."""
        with self._changed:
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
        encoder = Encoder()
        while (snapshot := self._next()) is not None:
            error = None
            try:
                write_atomically(self._path, encoder.encode(snapshot))
            except Exception as failure:  # if this thread died, nothing would be saved and nobody told
                error = failure if isinstance(failure, OSError) else OSError(repr(failure))
            with self._changed:
                self.error = error
                self._failures += error is not None
                if error is None and self._pending is snapshot:
                    self._pending = None
                self._changed.notify_all()
            self.on_progress()

    def _next(self) -> Tables | None:
        with self._changed:
            if self.error and not self._stopping:
                self._changed.wait(RETRY_SECONDS)
            self._changed.wait_for(lambda: self._stopping or not self.saved)
            return None if self._stopping else self._pending
