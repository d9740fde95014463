"""A disk that fills up or turns read-only: a real one where we may mount it, else an imitation."""

import errno
import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch


@dataclass
class MountedDisk:
    folder: Path

    def failing(self, code):
        return {errno.ENOSPC: self.full, errno.EROFS: self.read_only}[code]()

    @contextmanager
    def full(self):
        with suppress(OSError):
            (self.folder / "films").write_bytes(bytes(2_000_000))
        yield
        (self.folder / "films").unlink()

    @contextmanager
    def read_only(self):
        subprocess.run(["mount", "-o", "remount,ro", self.folder], check=True)
        yield
        subprocess.run(["mount", "-o", "remount,rw", self.folder], check=True)


@dataclass
class ImitatedDisk:
    folder: Path

    def failing(self, code):
        real_open = Path.open

        def refusing_open(path, mode="r", *arguments, **options):
            if path.is_relative_to(self.folder) and mode not in ("r", "rb"):
                raise OSError(code, os.strerror(code), str(path))
            return real_open(path, mode, *arguments, **options)

        return patch.object(Path, "open", refusing_open)


@contextmanager
def small_disk(folder):
    folder.mkdir()
    mounting = ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(mounting, capture_output=True, check=False).returncode:
        yield ImitatedDisk(folder)
        return
    try:
        yield MountedDisk(folder)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
