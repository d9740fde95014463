"""A campaign file held open by this process."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import msgspec
from filelock import FileLock, Timeout
from tinydb import TinyDB
from tinydb.table import Document as Stored

from gmscreen import limits
from gmscreen.campaign.game import Game
from gmscreen.campaign.log import Entry
from gmscreen.campaign.model import Document
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign, Key
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.storage import format as layout
from gmscreen.storage.home import data_folder
from gmscreen.storage.writer import Encoder, Writer, write_atomically


class _Mirror:
    """The campaign as TinyDB tables, kept in step with the session."""

    def __init__(self, database: TinyDB, system: str, doc_ids: dict[Key, int], logged: int) -> None:
        self._database = database
        self._system = system
        self._doc_ids = doc_ids
        self._last_id = max(doc_ids.values(), default=0)
        self._logged = logged

    def apply(
        self, documents: Mapping[Key, Document | None], log: list[Entry], clock: float
    ) -> layout.Tables:
        header = self._database.table(layout.HEADER, cache_size=0)
        header.truncate()
        header.insert(msgspec.to_builtins(layout.Header(layout.FORMAT, self._system, round(clock, 3))))
        for name in {table for table, _id in documents}:
            self._replace(name, {key: value for key, value in documents.items() if key[0] == name})
        self._follow(log)
        return self.snapshot()

    def snapshot(self) -> layout.Tables:
        return dict(self._database.storage.read() or {})

    def _replace(self, name: str, documents: Mapping[Key, Document | None]) -> None:
        table = self._database.table(name, cache_size=0)
        table.remove(doc_ids=[self._doc_ids.pop(key) for key in documents if key in self._doc_ids])
        fresh = []
        for key, document in documents.items():
            if document is not None:
                # TinyDB's own numbering can reuse an id, so we number the documents ourselves.
                self._last_id = self._doc_ids[key] = self._last_id + 1
                fresh.append(Stored(msgspec.to_builtins(document), self._last_id))
        table.insert_multiple(fresh)

    def _follow(self, log: list[Entry]) -> None:
        for index in range(len(log), self._logged):
            self._database.table(layout.log_table(index), cache_size=0).remove(doc_ids=[index + 1])
        pages: dict[str, list[Stored]] = {}
        for index in range(self._logged, len(log)):
            stored = Stored(msgspec.to_builtins(log[index]), index + 1)
            pages.setdefault(layout.log_table(index), []).append(stored)
        for name, entries in pages.items():
            self._database.table(name, cache_size=0).insert_multiple(entries)
        self._logged = len(log)


class CampaignFile:
    """Every action of `session` is saved by itself. Close it to finish the last save."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._lock = _lock(self.path)
        try:
            contents = layout.read(self.path)
        except BaseException:
            self._lock.release()
            raise
        self._mirror = _Mirror(contents.database, contents.header.system, contents.doc_ids, len(contents.log))
        self._saved_clock = contents.header.clock
        self.session = Session(contents.campaign, contents.log, contents.header.clock, self)
        self.writer = Writer(self.path)

    def save(self, documents: Mapping[Key, Document | None], log: list[Entry], clock: float) -> None:
        self._saved_clock = clock
        self.writer.submit(self._mirror.apply(documents, log, clock))

    def flush(self) -> bool:
        if self.session.clock != self._saved_clock:
            self.session.save_clock()
        return self.writer.flush()

    def save_copy(self, path: Path) -> None:
        """The caller has asked before replacing an existing file."""
        if path.resolve() == self.path:
            raise Refusal(_("Choose another name or another folder for the copy."))
        lock = _lock(path.resolve())
        try:
            _write(path, self._mirror.snapshot())
        finally:
            lock.release()

    def close(self) -> None:
        if self._lock.is_locked:
            self.flush()
            self.writer.stop()
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_details: object) -> None:
        self.close()


def create(path: Path, game: Game, name: str = "", demo: bool = False) -> None:
    session = Session(Campaign.empty(game, name or path.stem[: limits.NAME_LENGTH]))
    if demo:
        game.write_demo(session)
    write_new(path, session)


def write_new(path: Path, session: Session) -> None:
    """Never overwrites."""
    mirror = _Mirror(TinyDB({}, storage=layout.SnapshotStorage), session.campaign.game.key, {}, 0)
    tables = mirror.apply(dict(session.campaign.documents()), session.log, session.clock)
    try:
        path.touch(exist_ok=False)  # claims the name, so that nothing can slip in before the write
    except FileExistsError:
        raise Refusal(_("“{file}” already exists. Choose another name.").format(file=path)) from None
    except OSError as error:
        raise _unwritable(path, error) from error
    try:
        _write(path, tables)
    except Refusal:
        path.unlink(missing_ok=True)
        raise


def _write(path: Path, tables: layout.Tables) -> None:
    try:
        write_atomically(path, Encoder().encode(tables))
    except OSError as error:
        raise _unwritable(path, error) from error


def _unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal(_("“{file}” cannot be written: {cause}").format(file=path, cause=layout.explain(error)))


def _lock(path: Path) -> FileLock:
    # Kept out of the campaign's folder, which may be read-only or synced. The system frees it after a crash.
    lock_path = data_folder() / "locks" / hashlib.sha256(bytes(path)).hexdigest()[:24]
    lock = FileLock(lock_path, timeout=0)
    try:
        lock_path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Refusal(_("“{file}” is already open in another window.").format(file=path.name)) from None
    except OSError as error:
        raise _unwritable(lock_path, error) from error
    return lock
