"""A campaign file held open by this process."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from gmscreen import limits
from gmscreen.campaign.action import UndoStep
from gmscreen.campaign.draft import Change, Documents
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.session import Session
from gmscreen.errors import Refusal
from gmscreen.games.game import Game
from gmscreen.i18n import _
from gmscreen.storage import backups, lock, paths, tables
from gmscreen.storage import format as layout
from gmscreen.storage.disk import unwritable, write_atomically
from gmscreen.storage.held_file import HeldFile, Version
from gmscreen.storage.migrations import current_format
from gmscreen.storage.mirror import Mirror
from gmscreen.storage.revision import new_sitting
from gmscreen.storage.size import SizeGuard
from gmscreen.storage.tables import Header, Snapshot
from gmscreen.storage.writer import Conflict, Writer

# The campaign is backed up as it stood before an action that tells one of these facts.
_BACKED_UP_BEFORE = frozenset(
    {
        "deleted",
        "deleted_many",
        "imported",
        "scenario_imported",
        "scenario_updated",
        "scene_deleted",
        "handout_deleted",
    }
)


class CampaignFile:
    """Every action of `session` is saved by itself. Close it to finish the last save."""

    def __init__(self, path: Path) -> None:
        self._file = HeldFile(paths.resolved(path))
        try:
            data, saved = self._file.open()
            self.newer_backup = backups.ahead_of(self.path, saved.header)
            self.session = Session(saved.campaign, store=self)
            self._load(saved, len(data))
        except BaseException:
            self._file.release()
            raise
        self._closed = self._following = False
        self.writer = Writer(self._file, data, saved.header, self._mirror.snapshot)

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def header(self) -> Header:
        return self._mirror.snapshot.header

    def is_at(self, path: Path) -> bool:
        return paths.identity(path) == paths.identity(self.path)

    def admit(self, change: Change, step: UndoStep) -> None:
        self._size.admit(change, step, self._mirror.snapshot)
        if any(fact.kind in _BACKED_UP_BEFORE for fact in change.entry.facts):
            self.writer.back_up()

    def save(self, documents: Documents) -> None:
        self._following = False
        self.writer.submit(self._mirror.apply(documents, self.header.revision.advanced(self.writer.sitting)))

    def save_clock(self) -> None:
        """Passing time is not a change: it must not make a window left open compete with the one in use."""
        if not self._following and round(self.session.clock, 3) != self.header.clock:
            self.writer.submit(self._mirror.apply({}, self.header.revision))

    def save_unfinished(self) -> None:
        """Any other save takes it along too."""
        if not self.session.unfinished.is_saved:
            self.save({})

    def flush(self) -> bool:
        self.save_unfinished()
        self.save_clock()
        return self.writer.flush()

    def secure(self) -> bool:
        """Saves and backs up now, for when the system may end the process without another word."""
        self.save_unfinished()
        self.save_clock()
        self.writer.back_up()
        return self.writer.flush()

    def follow(self) -> bool:
        """Takes over a version that has arrived, unless this window has changed the campaign meanwhile."""
        self.save_unfinished()
        version = self.writer.to_follow
        if version is None or version.verdict(self.header, self.writer.sitting) != "follow":
            return False
        ours = self.header.revision
        if ours.sitting == self.writer.sitting or not version.revision.includes(ours):
            self.writer.back_up()
        self._load_version(version)
        self._following = True
        self.writer.follow(version, self._mirror.snapshot)
        self.session.notify()
        return True

    def settle(self, conflict: Conflict, keep_ours: bool) -> None:
        """The version chosen goes into the file, marked as coming after both, so that other windows follow."""
        version = conflict.version
        revision = self.header.revision.merged(version.revision)
        self.writer.flush()  # our copy beside the file must hold the last action
        self.writer.back_up()
        if not keep_ours:
            self._load_version(version)
        self.writer.overrule(version, self._mirror.apply({}, revision.advanced(new_sitting())))
        self.session.notify()

    def save_copy(self, path: Path) -> None:
        """The caller has asked before replacing an existing file."""
        if self.is_at(path):
            raise Refusal(_("Choose another name or another folder for the copy."))
        self.save_unfinished()
        self.save_clock()
        held = lock.acquire(path)
        try:
            _write(path, self._mirror.snapshot)
        finally:
            held.release()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.flush()
            # If a sync client overwrites the file while it is closed, this backup is what tells.
            if (self.session.campaign, len(self.session.log)) != self._as_read:
                self.writer.back_up()
            self.writer.stop()
            self._file.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_details: object) -> None:
        self.close()

    def _load_version(self, version: Version) -> None:
        assert version.saved
        self._load(version.saved, len(version.data))

    def _load(self, saved: layout.SavedCampaign, file_size: int) -> None:
        self.session.start_over(
            saved.campaign, saved.log, saved.header.clock, saved.undo_steps, saved.unfinished
        )
        self._mirror = Mirror(self.session, saved.header, saved.encoded_pages)
        self._size = SizeGuard(file_size)
        self._as_read = saved.campaign, len(saved.log)


def create(path: Path, game: Game, name: str = "", fill: Callable[[Session], None] | None = None) -> None:
    session = Session(game.new_campaign(name or paths.title_of(path)[: limits.NAME_LENGTH]))
    if fill:
        fill(session)
    write_new(path, session)


def write_new(path: Path, session: Session) -> None:
    """Never overwrites. The new file starts with nothing to undo."""
    session.undo_steps.clear()
    snapshot = Mirror(session, Header(current_format(), session.campaign.game.key, new_id())).snapshot
    try:
        path.touch(exist_ok=False)  # claims the name, so that nothing can slip in before the write
    except FileExistsError:
        raise Refusal(_("“{file}” already exists. Choose another name.").format(file=path)) from None
    except OSError as error:
        raise unwritable(path, error) from error
    try:
        _write(path, snapshot)
    except Refusal:
        path.unlink(missing_ok=True)
        raise


def _write(path: Path, snapshot: Snapshot) -> None:
    try:
        write_atomically(path, tables.join(tables.Encoder().encode(snapshot)))
    except OSError as error:
        raise unwritable(path, error) from error
