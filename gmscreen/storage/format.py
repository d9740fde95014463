"""The layout of a campaign file, and the checks that a file must pass to be opened."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
from tinydb import Storage, TinyDB

from gmscreen import limits
from gmscreen.campaign import references
from gmscreen.campaign.draft import Documents
from gmscreen.campaign.log import Entry, Fact
from gmscreen.campaign.model import Key
from gmscreen.campaign.pages import PAGE, Log, Page
from gmscreen.campaign.session import UNDO_STEPS
from gmscreen.campaign.state import OVERVIEW_ID, Campaign
from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.games.game import Game
from gmscreen.i18n import _
from gmscreen.storage import migrations
from gmscreen.storage.disk import Chunk, explain
from gmscreen.values import Value

Tables = dict[str, Any]
SUFFIX = ".gmscreen"
HEADER = "gmscreen"
UNDO_PAGE = 10
_BAD_DATA = (ValueError, TypeError, LookupError, AttributeError, msgspec.DecodeError, RecursionError)

_ENTRY = msgspec.json.Decoder(Entry)
_UNREADABLE = Entry((Fact("unreadable", {}),))


class Unreadable(Refusal):
    """The file is missing, empty, foreign, damaged or too new. A backup may help."""


class Header(Value, frozen=True):
    format: Annotated[int, msgspec.Meta(ge=1)]
    system: str
    clock: float = 0.0


class SnapshotStorage(Storage):
    """Tables in memory. TinyDB replaces a table's dict at each write, so a shallow copy is a snapshot,
    provided that documents are only ever inserted and removed, never updated in place.
    """

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        assert data is self._tables  # TinyDB edits the dict that `read` gave it


class Encoder:
    """Encodes only the tables that changed, because encoding holds the interpreter lock."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, Chunk]] = {}

    def encode(self, tables: Tables) -> list[Chunk]:
        known, chunks = {}, list[Chunk]()
        # The header goes first, so that even a truncated file can be recognised.
        for name in sorted(tables, key=lambda name: (name != HEADER, name)):
            table, old = tables[name], self._known.get(name)
            if old is None or old[0] is not table:
                old = (
                    table,
                    memoryview(table) if isinstance(table, msgspec.Raw) else msgspec.json.encode(table),
                )
            known[name] = old
            chunks += (b",\n" if chunks else b"{", msgspec.json.encode(name), b":", old[1])
        self._known = known
        return [*chunks, b"}\n"]


@dataclass
class Contents:
    tables: Tables  # old pages of the log are still encoded
    header: Header  # as found, before any migration
    campaign: Campaign
    log: Log
    undo_steps: list[Documents]
    doc_ids: dict[Key, int]


def log_table(index: int) -> str:
    """TinyDB rebuilds a whole table at each write, so the log and the undo steps are cut into pages."""
    return f"log_{index // PAGE:05d}"


def undo_table(index: int) -> str:
    return f"undo_{index // UNDO_PAGE:07d}"


def read(path: Path) -> Contents:
    """Reads and validates every part, without writing anything."""
    return decode(read_bytes(path), path.name, thorough=True)


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.FILE_MEGABYTES * 1_000_000:
            message = _("“{file}” is larger than the {most} MB that a campaign may take.")
            raise Unreadable(message.format(file=path.name, most=limits.FILE_MEGABYTES))
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(
            _("“{file}” cannot be read: {cause}").format(file=path, cause=explain(error))
        ) from error


def decode(data: bytes, name: str, thorough: bool = False) -> Contents:
    """Unless `thorough`, old pages of the log are checked as JSON only, and read when they are needed."""
    data = data.removeprefix(b"\xef\xbb\xbf")  # Notepad adds a byte order mark
    if not data[:1000].strip():
        raise Unreadable(_("“{file}” is empty: it holds no campaign.").format(file=name))
    try:
        encoded = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
    except _BAD_DATA as error:
        if data[:200].lstrip().startswith(b"{") and f'"{HEADER}"'.encode() in data[:200]:
            raise _damaged(name, error) from error
        encoded = {}
    if HEADER not in encoded:
        raise Unreadable(_("“{file}” is not a GM Screen campaign.").format(file=name))
    try:
        return _load(encoded, _read_header(encoded[HEADER], name), thorough)
    except Unreadable:
        raise
    except _BAD_DATA as error:
        raise _damaged(name, error) from error


def _read_header(encoded: msgspec.Raw, name: str) -> Header:
    (stored,) = msgspec.json.decode(encoded, type=dict[int, dict[str, Any]]).values()
    if stored["format"] > migrations.current_format() or stored["system"] not in GAMES:
        message = _("“{file}” comes from a newer GM Screen. Update the program to open it.")
        raise Unreadable(message.format(file=name))
    return msgspec.convert(stored, Header)


def _load(encoded: dict[str, msgspec.Raw], header: Header, thorough: bool) -> Contents:
    pages = sorted(name for name in encoded if name.startswith("log_"))
    outdated = header.format < migrations.current_format()
    old_pages = set() if thorough or outdated else set(pages[:-1])
    tables: Tables = {name: raw if name in old_pages else _table(raw) for name, raw in encoded.items()}
    if old_pages and len(tables[pages[-1]]) <= UNDO_STEPS:  # undo can reach into the page before
        tables[pages[-2]] = _table(encoded[pages[-2]])
    _upgrade(tables, header)
    database, game = TinyDB(tables, storage=SnapshotStorage), GAMES[header.system]
    documents: dict[str, dict[str, Any]] = {}
    doc_ids = {}
    for name, document_type in game.document_types.items():
        documents[name] = {}
        for stored in database.table(name, cache_size=0):
            document = msgspec.convert(stored, document_type)
            documents[name][document.id], doc_ids[name, document.id] = document, stored.doc_id
        if len({doc_ids[name, key] for key in documents[name]}) != len(tables.get(name, ())):
            raise ValueError(name)  # two documents share an id
    campaign = Campaign(game, documents)
    _check_references(campaign)
    log = Log([_page(database, tables, name, number, name == pages[-1]) for number, name in enumerate(pages)])
    return Contents(tables, header, campaign, log, _undo_steps(tables, game, len(log)), doc_ids)


def _upgrade(tables: Tables, header: Header) -> None:
    if header.format == migrations.current_format():
        return
    for name, table in tables.items():
        for number, stored in table.items():
            origin = migrations.Origin(header.format, header.system, int(number))
            if name == HEADER:
                stored["format"] = migrations.current_format()
            elif name.startswith("undo_"):
                for row in stored["before"]:
                    row[2] = row[2] and migrations.upgrade(row[0], row[2], origin)
            else:
                kind = migrations.ENTRY if name.startswith("log_") else name
                table[number] = migrations.upgrade(kind, stored, origin)


def _table(encoded: msgspec.Raw) -> dict[str, dict[str, Any]]:
    return msgspec.json.decode(encoded, type=dict[str, dict[str, Any]])


def _page(database: TinyDB, tables: Tables, name: str, number: int, last: bool) -> Page:
    if name != log_table(number * PAGE):
        raise ValueError(name)
    if isinstance(tables[name], msgspec.Raw):
        return partial(read_old_page, tables[name])
    stored = sorted(database.table(name, cache_size=0), key=lambda entry: entry.doc_id)
    numbers = range(number * PAGE + 1, number * PAGE + 1 + (min(len(stored), PAGE) if last else PAGE))
    if [entry.doc_id for entry in stored] != list(numbers):
        raise ValueError(name)
    return msgspec.convert(stored, list[Entry])


def read_old_page(encoded: msgspec.Raw) -> Iterator[Entry]:
    """Newest first, and decoded one by one, since a whole page would hold up a key press.

    Damage costs the entry or the page that it is in, and no more. Its bytes stay in the file.
    """
    try:
        entries = msgspec.json.decode(encoded, type=dict[int, msgspec.Raw])
    except _BAD_DATA:
        entries = {}
    if len(entries) != PAGE:
        yield from [_UNREADABLE] * PAGE
        return
    for number in sorted(entries, reverse=True):
        try:
            yield _ENTRY.decode(entries[number])
        except _BAD_DATA:
            yield _UNREADABLE


def _undo_steps(tables: Tables, game: Game, logged: int) -> list[Documents]:
    """Newest last. Undo stops at a step that cannot be read, which is no reason to refuse a campaign."""
    steps: list[Documents] = []
    with suppress(*_BAD_DATA):
        for index in reversed(range(logged)):
            steps.append(
                {
                    (table, key): msgspec.convert(stored, game.document_types[table] | None)
                    for table, key, stored in tables[undo_table(index)][str(index + 1)]["before"]
                }
            )
    return steps[::-1]


def _check_references(campaign: Campaign) -> None:
    if OVERVIEW_ID not in campaign.tables["overview"]:
        raise ValueError("overview")
    for fight in campaign.fights.values():
        ids = [combatant.id for combatant in fight.order]
        if len(set(ids)) != len(ids) or (fight.active and fight.active not in ids):
            raise ValueError(f"fights: {fight.id}")
    if missing := references.dangling(campaign):
        raise ValueError(": ".join(min(missing)))


def _damaged(name: str, error: Exception) -> Unreadable:
    message = _("“{file}” is damaged and has been left untouched. Technical detail: {detail}")
    return Unreadable(message.format(file=name, detail=str(error)[:200]))
