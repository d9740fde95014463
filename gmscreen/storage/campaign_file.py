"""A campaign file held open by this process."""

from pathlib import Path
from typing import Self

from gmscreen import limits
from gmscreen.campaign.draft import Documents
from gmscreen.campaign.session import Session
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.games.game import Game
from gmscreen.i18n import _
from gmscreen.storage import format as layout
from gmscreen.storage import lock
from gmscreen.storage.disk import unwritable, write_atomically
from gmscreen.storage.format import Tables
from gmscreen.storage.mirror import Mirror
from gmscreen.storage.writer import Writer

# The campaign is backed up as it stood before an action that tells one of these facts.
_BACKED_UP_BEFORE = frozenset({"deleted", "deleted_many", "imported"})


class CampaignFile:
    """Every action of `session` is saved by itself. Close it to finish the last save."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._lock = lock.acquire(self.path)
        try:
            data = layout.read_bytes(self.path)
            status = self.path.stat()
            contents = layout.decode(data, self.path.name)
        except BaseException:
            self._lock.release()
            raise
        self.session = Session(
            contents.campaign, contents.log, contents.header.clock, contents.undo_steps, self
        )
        self._saved_clock, self._logged = self.session.clock, len(contents.log)
        self._mirror = Mirror(self.session, contents.tables, contents.doc_ids, self._logged)
        # The writer backs the file up before it writes anything, so before any migration reaches the disk.
        self.writer = Writer(self.path, data, status, self._mirror.snapshot())

    def save(self, documents: Documents) -> None:
        log = self.session.log
        risky = len(log) > self._logged and any(fact.kind in _BACKED_UP_BEFORE for fact in log[-1].facts)
        self._saved_clock, self._logged = self.session.clock, len(log)
        self.writer.submit(self._mirror.apply(documents), back_up_previous=risky)

    def flush(self) -> bool:
        if self.session.clock != self._saved_clock:
            self.session.save_clock()
        return self.writer.flush()

    def save_copy(self, path: Path) -> None:
        """The caller has asked before replacing an existing file."""
        if path.resolve() == self.path:
            raise Refusal(_("Choose another name or another folder for the copy."))
        held = lock.acquire(path)
        try:
            _write(path, self._mirror.snapshot())
        finally:
            held.release()

    def close(self) -> None:
        if self._lock.is_locked:
            if not self.flush():
                self.writer.back_up_unsaved()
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
    """Never overwrites. The new file starts with nothing to undo."""
    session.undo_steps.clear()
    tables = Mirror(session, {}, {}, 0).apply(dict(session.campaign.documents()))
    try:
        path.touch(exist_ok=False)  # claims the name, so that nothing can slip in before the write
    except FileExistsError:
        raise Refusal(_("“{file}” already exists. Choose another name.").format(file=path)) from None
    except OSError as error:
        raise unwritable(path, error) from error
    try:
        _write(path, tables)
    except Refusal:
        path.unlink(missing_ok=True)
        raise


def _write(path: Path, tables: Tables) -> None:
    try:
        write_atomically(path, layout.Encoder().encode(tables))
    except OSError as error:
        raise unwritable(path, error) from error
