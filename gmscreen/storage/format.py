"""The layout of a campaign file, and the checks that a file must pass to be opened."""

import errno
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from tinydb import Storage, TinyDB

from gmscreen import limits
from gmscreen.campaign.log import Entry
from gmscreen.campaign.model import UntilTurn
from gmscreen.campaign.state import OVERVIEW_ID, Campaign, Key
from gmscreen.errors import Refusal
from gmscreen.games import GAMES
from gmscreen.i18n import _
from gmscreen.values import Value

FORMAT = 1
SUFFIX = ".gmscreen"
HEADER = "gmscreen"
# TinyDB rebuilds a whole table at each write, so the log is cut into pages.
LOG_PAGE = 1000

Tables = dict[str, dict[str, Any]]


class Header(Value, frozen=True):
    format: int
    system: str
    clock: float = 0.0


class SnapshotStorage(Storage):
    """Tables in memory. TinyDB replaces a table's dict at each write, so a shallow copy is a snapshot,
    provided that documents are only ever inserted and removed, never updated in place.
    """

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


@dataclass
class Contents:
    database: TinyDB
    header: Header
    campaign: Campaign
    log: list[Entry]
    doc_ids: dict[Key, int]


def log_table(index: int) -> str:
    return f"log_{index // LOG_PAGE:05d}"


def read(path: Path) -> Contents:
    """Reads and validates without writing anything."""
    tables = _read_tables(path)
    try:
        database = TinyDB(tables, storage=SnapshotStorage)
        return _load(database, _read_header(database, path))
    except Refusal:
        raise
    except (ValueError, TypeError, LookupError) as error:
        raise _damaged(path, str(error)) from error


def _read_tables(path: Path) -> Tables:
    try:
        if path.stat().st_size > limits.FILE_MEGABYTES * 1_000_000:
            message = _("“{file}” is larger than the {most} MB that a campaign may take.")
            raise Refusal(message.format(file=path.name, most=limits.FILE_MEGABYTES))
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")  # Notepad adds a byte order mark
    except OSError as error:
        raise Refusal(
            _("“{file}” cannot be read: {cause}").format(file=path, cause=explain(error))
        ) from error
    if not data.strip():
        raise Refusal(_("“{file}” is empty: it holds no campaign.").format(file=path.name))
    try:
        tables = msgspec.json.decode(data, type=Tables)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        if data.lstrip().startswith(b"{") and f'"{HEADER}"'.encode() in data[:200]:
            raise _damaged(path, str(error)) from error
        tables = {}
    if not tables.get(HEADER):
        raise Refusal(_("“{file}” is not a GM Screen campaign.").format(file=path.name))
    return tables


def _read_header(database: TinyDB, path: Path) -> Header:
    stored = database.table(HEADER, cache_size=0).all()[0]
    if stored["format"] > FORMAT or stored["system"] not in GAMES:
        message = _("“{file}” comes from a newer GM Screen. Update the program to open it.")
        raise Refusal(message.format(file=path.name))
    if stored["format"] != FORMAT:
        raise ValueError(f"format {stored['format']}")
    return msgspec.convert(dict(stored), Header)


def _load(database: TinyDB, header: Header) -> Contents:
    game = GAMES[header.system]
    tables: dict[str, dict[str, Any]] = {}
    doc_ids = {}
    for name, document_type in game.document_types.items():
        tables[name] = {}
        for stored in database.table(name, cache_size=0):
            document = msgspec.convert(stored, document_type)
            if document.id in tables[name]:
                raise ValueError(f"{name}: {document.id} × 2")
            tables[name][document.id] = document
            doc_ids[name, document.id] = stored.doc_id
    log: list[Entry] = []
    for name in sorted(name for name in database.tables() if name.startswith("log_")):
        page = sorted(database.table(name, cache_size=0), key=lambda stored: stored.doc_id)
        if page and (name != log_table(len(log)) or page[-1].doc_id != len(log) + len(page)):
            raise ValueError(name)
        log += msgspec.convert(page, list[Entry])
    campaign = Campaign(game, tables)
    _check_references(campaign)
    return Contents(database, header, campaign, log, doc_ids)


def _check_references(campaign: Campaign) -> None:
    if OVERVIEW_ID not in campaign.tables["overview"] or (campaign.overview.fight and not campaign.fight):
        raise ValueError("overview")
    needed = {member.character for e in campaign.encounters.values() for member in e.members}
    for effect in campaign.effects.values():
        needed.add(effect.bearer)
        if isinstance(effect.timer, UntilTurn):
            needed.add(effect.timer.who)
    for fight in campaign.fights.values():
        ids = [combatant.id for combatant in fight.order]
        if len(set(ids)) != len(ids) or (fight.active and fight.active not in ids):
            raise ValueError(f"fights: {fight.id}")
        needed.update(ids, (member.character for member in fight.reinforcements))
    if missing := needed - campaign.characters.keys():
        raise ValueError(f"characters: {min(missing)}")


def _damaged(path: Path, detail: str) -> Refusal:
    message = _("“{file}” is damaged and has been left untouched. Technical detail: {detail}")
    return Refusal(message.format(file=path.name, detail=detail))


def explain(error: OSError) -> str:
    """The system words its errors in English; the usual ones are ours to translate."""

    causes = {
        errno.ENOENT: _("the file or its folder does not exist."),
        errno.EACCES: _("permission is denied."),
        errno.EROFS: _("the disk is read-only."),
        errno.ENOSPC: _("the disk is full."),
        errno.EISDIR: _("it is a folder."),
    }
    return causes.get(error.errno or 0, error.strerror or str(error))
