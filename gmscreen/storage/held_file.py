"""A campaign's file, which other programs and other computers may replace, rename or delete at any moment."""

import os
import platform
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gmscreen.errors import Refusal
from gmscreen.storage import format as layout
from gmscreen.storage import home, lock
from gmscreen.storage.disk import Chunk, write_atomically
from gmscreen.storage.revision import Revision, new_sitting
from gmscreen.storage.tables import Header

SETTLE_SECONDS = 0.5  # a sync client may delete a file, or write half of it, on the way to replacing it
Verdict = Literal["follow", "put_back", "ask"]


@dataclass(frozen=True, eq=False)
class Version:
    """What was found in the file."""

    data: bytes
    status: os.stat_result
    saved: layout.SavedCampaign | None  # None if it cannot be opened

    @property
    def revision(self) -> Revision:
        return self.saved.header.revision if self.saved else Revision()

    def verdict(self, ours: Header, sitting: str) -> Verdict:
        """What a window at `ours` should do about it. Only one that made the last change ever insists."""
        if self.saved is None or self.saved.header.system != ours.system:
            return "ask"
        theirs, changed_here = self.saved.header, ours.revision.sitting == sitting
        if theirs.id != ours.id:
            return "ask" if changed_here else "follow"
        if theirs.revision.includes(ours.revision):
            return "follow"
        if ours.revision.includes(theirs.revision):
            return "put_back" if changed_here else "follow"
        return "ask"


class HeldFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = lock.acquire(path)
        self._writer = f"{platform.node()} {home.data_folder()}"
        self._status: os.stat_result | None = None
        self._chunks: list[Chunk] = []
        self._other: Version | None = None

    def open(self) -> tuple[bytes, layout.SavedCampaign]:
        with suppress(OSError):  # reading says why, in the GM's words
            self._status = self.path.stat()  # first, so that a change during the read shows later
        data = layout.read_bytes(self.path)
        self._chunks = [data]
        return data, layout.decode(data, self.path.name)

    def release(self) -> None:
        self._lock.release()

    def write(self, chunks: list[Chunk]) -> None:
        self._status, self._chunks = write_atomically(self.path, chunks, self._writer), chunks

    def accept(self, version: Version) -> None:
        self._status, self._chunks, self._other = version.status, [version.data], None

    def is_gone(self) -> bool:
        """Whether the file has left its folder. If it was only renamed, `path` follows it."""
        if self.path.exists():
            return False
        self.path.parent.stat()  # without its folder, as when a stick is pulled, saving fails
        time.sleep(SETTLE_SECONDS)
        return not self.path.exists() and not self._follow_rename()

    def other_version(self) -> Version | None:
        """What the file holds, if that is not what we last read or wrote."""
        status = self.path.stat()
        if _is_same(status, self._status):
            return None
        while not (self._other and _is_same(status, self._other.status)):
            self._other = self._read(status)
            if self._other.saved is None:
                time.sleep(SETTLE_SECONDS)
            status = self.path.stat()
        if self._other.data == b"".join(self._chunks):  # it was only touched
            self.accept(self._other)
        return self._other

    def write_beside(self, sitting: str, chunks: Iterable[Chunk]) -> Path:
        path = self._beside(sitting)
        write_atomically(path, chunks, self._writer)
        return path

    def set_aside(self, revision: Revision, chunks: list[Chunk]) -> Path:
        """Under the name that the other computer gives it too, so that there is one copy of each version."""
        sitting = revision.sitting or new_sitting()
        if (path := self._beside(sitting)).exists():
            with suppress(Refusal):
                there = layout.read(path).header.revision
                if there.includes(revision):
                    return path
                if revision.includes(there):
                    return self.write_beside(sitting, chunks)
            sitting = new_sitting()  # someone has played on that copy since
        return self.write_beside(sitting, chunks)

    def _beside(self, sitting: str) -> Path:
        return self.path.with_name(f"{self.path.stem} ({sitting}){layout.SUFFIX}")

    def _read(self, status: os.stat_result) -> Version:
        data = self.path.read_bytes().removeprefix(layout.BYTE_ORDER_MARK)
        try:
            return Version(data, status, layout.decode(data, self.path.name))
        except Refusal:
            return Version(data, status, None)

    def _follow_rename(self) -> bool:
        for path in self.path.parent.glob(f"*{self.path.suffix}"):
            with suppress(OSError, Refusal):
                status = path.stat()
                if self._status and _is_same(status, self._status) and status.st_ino == self._status.st_ino:
                    self._lock, old = lock.acquire(path), self._lock
                    old.release()
                    self.path = path
                    return True
        return False


def _is_same(status: os.stat_result, other: os.stat_result | None) -> bool:
    return other is not None and (status.st_mtime_ns, status.st_size) == (other.st_mtime_ns, other.st_size)
