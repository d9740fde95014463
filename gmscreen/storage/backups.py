"""Dated copies of each campaign in the user's data folder, thinned with age.

A campaign's id names their folder, so they follow it when it is renamed. Each picture is kept once beside them.
"""

import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

import msgspec

from gmscreen import system
from gmscreen.i18n import _
from gmscreen.storage import format as layout
from gmscreen.storage import home, paths, tables
from gmscreen.storage.disk import Chunk, unwritable, write_atomically
from gmscreen.storage.revision import Revision
from gmscreen.storage.tables import BAD_DATA, PICTURE, EncodedTables, Header

NEWEST_KEPT = 10
# Beyond the newest, one backup is kept for each of these periods, up to the age beside it.
_THINNING = ((timedelta(days=1), "%Y%m%d%H"), (timedelta(days=30), "%Y%m%d"), (timedelta.max, "%Y%m"))
_STAMP = "%Y-%m-%d_%H-%M-%S-%f"
_GZIP = 16 + zlib.MAX_WBITS
_BLANK_PICTURE = b'{"1":{"data":""}}'  # so that a backup still opens without its pictures


class BackupLabel(msgspec.Struct, frozen=True):
    """What must be known of a backup without unpacking it. It lies beside it."""

    source: bytes = b""  # the campaign's path
    revision: Revision = Revision()
    pictures: tuple[str, ...] = ()
    before_upgrade: bool = False  # then it is never thinned


@dataclass(frozen=True)
class Backup:
    path: Path
    taken: datetime
    label: BackupLabel

    def data(self) -> bytes:
        """A whole campaign file."""
        try:
            data = zlib.decompress(self.path.read_bytes(), _GZIP)
            if not self.label.pictures:
                return data
            encoded: dict[str, Chunk] = {name: memoryview(raw) for name, raw in tables.split(data).items()}
        except (OSError, zlib.error, *BAD_DATA) as error:
            raise layout.Unreadable(_("This backup cannot be read.")) from error
        for name in self.label.pictures:
            with suppress(OSError, zlib.error):
                encoded[name] = zlib.decompress((self.path.parent / name).read_bytes(), _GZIP)
        return b"".join(tables.join(encoded))

    def read(self) -> layout.SavedCampaign:
        return layout.decode(self.data(), self.path.name)


def folder_for(campaign_id: str) -> Path:
    return home.data_folder() / "backups" / campaign_id


def _folder_by_path(campaign: Path) -> Path:
    """Where they were kept before a campaign had an id."""
    return folder_for(f"{campaign.stem[:40]}-{paths.fingerprint(bytes(paths.resolved(campaign)))}")


def listed(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder.glob("*.gz"):
        try:
            taken = datetime.strptime(path.name.partition(".")[0], _STAMP)
        except ValueError:
            continue  # not ours
        try:
            label = msgspec.json.decode(_label_path(path).read_bytes(), type=BackupLabel)
        except (OSError, *BAD_DATA):
            label = BackupLabel()
        found.append(Backup(path, taken, label))
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def _own(campaign: Path, campaign_id: str) -> list[Backup]:
    """A copy has its original's id. Their backups stay apart for as long as both files exist."""
    found = listed(folder_for(campaign_id))
    sources = {backup.label.source for backup in found} - {bytes(campaign)}
    others = {source for source in sources if _is_another_file(source, campaign)}
    return [backup for backup in found if backup.label.source not in others]


def _is_another_file(source: bytes, campaign: Path) -> bool:
    """A disk may ignore case, and how accents are composed, so two paths can be one file."""
    try:
        other = Path(os.fsdecode(source))
        return other.is_file() and not (campaign.exists() and campaign.samefile(other))
    except (OSError, ValueError):
        return False


def of(campaign: Path, campaign_id: str = "") -> list[Backup]:
    """Newest first. Without the id, as for a file that cannot be read, only those taken under this name."""
    campaign, identity = paths.resolved(campaign), paths.identity(campaign)
    everything = (backup for folder in folder_for("").glob("*") for backup in listed(folder))
    found = {
        *(backup for backup in everything if system.comparable(backup.label.source) == identity),
        *listed(_folder_by_path(campaign)),
        *(_own(campaign, campaign_id) if campaign_id else ()),
    }
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def ahead_of(campaign: Path, header: Header) -> Backup | None:
    """The latest backup, if it holds changes that the file lacks."""
    latest = _own(campaign, header.id)[:1]
    return next((backup for backup in latest if not header.revision.includes(backup.label.revision)), None)


def take(campaign: Path, header: Header, encoded: EncodedTables, now: datetime | None = None) -> None:
    """Unless the latest is the same."""
    now, folder = now or datetime.now(), folder_for(header.id)
    folder.mkdir(parents=True, exist_ok=True)
    pictures = tuple(
        name for name in encoded if name.removeprefix(PICTURE).isalnum() and name.startswith(PICTURE)
    )
    data = _packed(tables.join({**encoded, **dict.fromkeys(pictures, _BLANK_PICTURE)}))
    for name in pictures:
        if not (folder / name).exists() and len(encoded[name]) > len(_BLANK_PICTURE):
            write_atomically(folder / name, _packed([encoded[name]]))
    latest = _own(campaign, header.id)[:1]
    if not any(backup.label.source == bytes(campaign) and _holds(backup, data) for backup in latest):
        _write(folder, data, BackupLabel(bytes(campaign), header.revision, pictures), now)
        _thin(_own(campaign, header.id), now)
        _drop_unused_pictures(folder)


def keep_original(campaign: Path, header: Header, data: bytes) -> None:
    """A file of an older format, as it is and for good. Its earlier backups join it."""
    folder, packed = folder_for(header.id), _packed([data])
    folder.mkdir(parents=True, exist_ok=True)
    for old in listed(_folder_by_path(campaign)):
        write_atomically(
            _label_path(folder / old.path.name), msgspec.json.encode(BackupLabel(bytes(campaign)))
        )
        old.path.replace(folder / old.path.name)
    if not any(
        backup.label.before_upgrade and _holds(backup, packed) for backup in _own(campaign, header.id)
    ):
        _write(
            folder, packed, BackupLabel(bytes(campaign), header.revision, before_upgrade=True), datetime.now()
        )


def _packed(chunks: Iterable[Chunk]) -> bytes:
    packer = zlib.compressobj(1, wbits=_GZIP)
    return b"".join([*map(packer.compress, chunks), packer.flush()])


def _holds(backup: Backup, packed: bytes) -> bool:
    return backup.path.read_bytes() == packed


def _label_path(backup: Path) -> Path:
    return backup.with_suffix(".json")


def _write(folder: Path, packed: bytes, label: BackupLabel, now: datetime) -> None:
    # Windows' clock moves in steps of up to 16 ms, which is time enough for two backups.
    while (path := folder / f"{now:{_STAMP}}{layout.SUFFIX}.gz").exists():
        now += timedelta.resolution
    write_atomically(_label_path(path), msgspec.json.encode(label))
    write_atomically(path, packed)


def _thin(backups: list[Backup], now: datetime) -> None:
    """The oldest of each period stays: it is the one from before that period's mistakes."""
    periods = set()
    for newer, backup in reversed(list(pairwise(backups[NEWEST_KEPT - 1 :]))):
        period = next(f"{backup.taken:{pattern}}" for age, pattern in _THINNING if now - backup.taken < age)
        # After failed saves or an overwrite, it may be the only copy of an evening.
        is_superseded = newer.label.revision.includes(backup.label.revision)
        if period in periods and is_superseded and not backup.label.before_upgrade:
            backup.path.unlink()
            _label_path(backup.path).unlink(missing_ok=True)
        periods.add(period)


def _drop_unused_pictures(folder: Path) -> None:
    used = {name for backup in listed(folder) for name in backup.label.pictures}
    for path in folder.glob(f"{PICTURE}*"):
        if path.name not in used:
            path.unlink()


def restore(backup: Backup) -> Path:
    """Writes the backup as a new campaign among the user's own, so that nothing is replaced."""
    name = _("{name} (backup of {date})").format(
        name=backup.read().campaign.overview.name[:20], date=f"{backup.taken:%Y-%m-%d}"
    )
    path = home.free_campaign_path(name)
    try:
        write_atomically(path, backup.data())
    except OSError as error:
        raise unwritable(path, error) from error
    return path
