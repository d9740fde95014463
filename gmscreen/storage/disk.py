"""Writing files so that a crash can never leave half of one."""

import errno
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.i18n import _

Chunk = bytes | memoryview


def write_atomically(path: Path, data: bytes | Iterable[Chunk]) -> os.stat_result:
    """Whatever happens, `path` holds either its old bytes or the new ones. Returns what was written."""
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        with temporary.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a first save, or a disk with no permissions
            shutil.copymode(path, temporary)
        written = temporary.stat()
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
    return written


def explain(error: OSError) -> str:
    """The system words its errors in English; the usual ones are ours to translate."""
    causes = {
        errno.ENOENT: _("the file or its folder does not exist."),
        errno.EACCES: _("permission is denied."),
        errno.EPERM: _("permission is denied."),
        errno.EROFS: _("the disk is read-only."),
        errno.ENOSPC: _("the disk is full."),
        errno.EFBIG: _("the disk is full."),
        errno.EISDIR: _("it is a folder."),
    }
    return causes.get(error.errno or 0) or f"{error.strerror or error}."


def unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal(_("“{file}” cannot be written: {cause}").format(file=path, cause=explain(error)))
