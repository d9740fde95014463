"""Dated copies of each campaign in the user's data folder, thinned with age."""

import hashlib
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from gmscreen.i18n import _
from gmscreen.storage import format as layout
from gmscreen.storage import home
from gmscreen.storage.disk import Chunk, unwritable, write_atomically

NEWEST_KEPT = 10
# Beyond the newest, one backup is kept for each of these periods, up to the age beside it.
_THINNING = ((timedelta(days=1), "%Y%m%d%H"), (timedelta(days=30), "%Y%m%d"), (timedelta.max, "%Y%m"))
_STAMP = "%Y-%m-%d_%H-%M-%S-%f"
_GZIP = 16 + zlib.MAX_WBITS


@dataclass(frozen=True)
class Backup:
    path: Path
    taken: datetime

    def data(self) -> bytes:
        try:
            return zlib.decompress(self.path.read_bytes(), _GZIP)
        except (OSError, zlib.error) as error:
            raise layout.Unreadable(_("This backup cannot be read.")) from error

    def read(self) -> layout.Contents:
        return layout.decode(self.data(), self.path.name)


def fingerprint(campaign: Path) -> str:
    return hashlib.sha256(bytes(campaign.resolve())).hexdigest()[:16]


def folder_of(campaign: Path) -> Path:
    return home.data_folder() / "backups" / f"{campaign.stem[:40]}-{fingerprint(campaign)}"


def listed(folder: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder.glob("*.gz"):
        try:
            found.append(Backup(path, datetime.strptime(path.name.partition(".")[0], _STAMP)))
        except ValueError:
            continue  # not ours
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def take(folder: Path, chunks: Iterable[Chunk], now: datetime | None = None) -> None:
    now = now or datetime.now()
    packer = zlib.compressobj(1, wbits=_GZIP)
    data = b"".join([*map(packer.compress, chunks), packer.flush()])
    folder.mkdir(parents=True, exist_ok=True)
    earlier = listed(folder)
    # A gzip file ends with the checksum and the length of what it holds.
    if not earlier or earlier[0].path.read_bytes()[-8:] != data[-8:]:
        write_atomically(folder / f"{now:{_STAMP}}{layout.SUFFIX}.gz", data)
        _thin(folder, now)


def _thin(folder: Path, now: datetime) -> None:
    """The oldest of each period stays: it is the one from before that period's mistakes."""
    periods = set()
    for backup in reversed(listed(folder)[NEWEST_KEPT:]):
        period = next(f"{backup.taken:{pattern}}" for age, pattern in _THINNING if now - backup.taken < age)
        if period in periods:
            backup.path.unlink()
        periods.add(period)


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
