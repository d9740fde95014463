"""A campaign as TinyDB tables in memory, kept in step with its session."""

from functools import partial
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.table import Document as Stored
from tinydb.table import Table

from gmscreen.campaign.draft import Documents
from gmscreen.campaign.model import Key
from gmscreen.campaign.pages import PAGE
from gmscreen.campaign.session import UNDO_STEPS, Session
from gmscreen.storage import format as layout
from gmscreen.storage.format import Tables
from gmscreen.storage.migrations import current_format


class Mirror:
    def __init__(self, session: Session, tables: Tables, doc_ids: dict[Key, int], logged: int) -> None:
        self._session = session
        self._tables = tables
        self._database = TinyDB(tables, storage=layout.SnapshotStorage)
        self._doc_ids = doc_ids
        self._last_id = max(doc_ids.values(), default=0)
        self._logged = logged

    def apply(self, documents: Documents) -> Tables:
        """Takes one action, and returns a snapshot that later actions will not touch."""
        session = self._session
        header = layout.Header(current_format(), session.campaign.game.key, round(session.clock, 3))
        self._table(layout.HEADER).truncate()
        self._table(layout.HEADER).insert(msgspec.to_builtins(header))
        for name in {table for table, _id in documents}:
            self._replace(name, {key: value for key, value in documents.items() if key[0] == name})
        while self._logged > len(session.log):
            self._logged -= 1
            self._drop(layout.log_table(self._logged), self._logged + 1)
            self._drop(layout.undo_table(self._logged), self._logged + 1)
        if self._logged < len(session.log):
            self._extend_log()
        return self.snapshot()

    def snapshot(self) -> Tables:
        return dict(self._tables)

    def _table(self, name: str) -> Table:
        return self._database.table(name, cache_size=0)  # the query cache can return stale results

    def _replace(self, name: str, documents: Documents) -> None:
        table = self._table(name)
        table.remove(doc_ids=[self._doc_ids.pop(key) for key in documents if key in self._doc_ids])
        fresh = []
        for key, document in documents.items():
            if document is not None:
                # TinyDB's own numbering can reuse an id, so we number the documents ourselves.
                self._last_id = self._doc_ids[key] = self._last_id + 1
                fresh.append(Stored(msgspec.to_builtins(document), self._last_id))
        table.insert_multiple(fresh)

    def _extend_log(self) -> None:
        log, steps = self._session.log, self._session.undo_steps
        pages: dict[str, list[Stored]] = {}
        for index in range(self._logged, len(log)):
            pages.setdefault(layout.log_table(index), []).append(
                Stored(msgspec.to_builtins(log[index]), index + 1)
            )
        for name, entries in pages.items():
            self._table(name).insert_multiple(entries)
        self._logged = len(log)
        last = len(log) - 1
        if steps:
            before: list[Any] = [[*key, msgspec.to_builtins(document)] for key, document in steps[-1].items()]
            self._table(layout.undo_table(last)).insert(Stored({"before": before}, last + 1))
            self._drop(layout.undo_table(last - UNDO_STEPS), last - UNDO_STEPS + 1)
        if last % PAGE == UNDO_STEPS and last > PAGE:
            self._seal(last // PAGE - 1)

    def _drop(self, name: str, doc_id: int) -> None:
        if str(doc_id) in self._tables.get(name, ()):
            self._table(name).remove(doc_ids=[doc_id])
            if not self._tables[name]:
                self._database.drop_table(name)

    def _seal(self, page: int) -> None:
        name = layout.log_table(page * PAGE)
        encoded = self._tables[name] = msgspec.Raw(msgspec.json.encode(self._tables[name]))
        self._session.log.seal(page, partial(layout.read_old_page, encoded))
