"""Paths that come from the GM's disks, and file names made from the GM's words."""

import hashlib
import os
import re
import unicodedata
from pathlib import Path

from gmscreen import system

LONGEST_STEM = 60
_RESERVED_BY_WINDOWS = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)[0-9¹²³]")
# Before Python 3.14, Path's own methods raise for a folder that is locked or out of reach.
exists, is_file, is_folder = os.path.exists, os.path.isfile, os.path.isdir


def resolved(path: Path) -> Path:
    """Windows cannot resolve a path on a locked drive, or on a share that wants a password. Reading it says why."""
    try:
        return path.resolve()
    except (OSError, RuntimeError):
        return path.absolute()


def identity(path: Path) -> bytes:
    """The same however the file's path is spelt, and whether or not the file exists."""
    return system.comparable(bytes(resolved(path)))


def fingerprint(path: bytes) -> str:
    return hashlib.sha256(path).hexdigest()[:16]


def title_of(path: Path) -> str:
    """A Mac may name a file with each accent apart from its letter."""
    return unicodedata.normalize("NFC", path.stem)


def stem_for(name: str) -> str:
    """One that every system accepts. It is empty if nothing of the name can be kept."""
    words = re.sub(r"[^\w'’()-]+", " ", unicodedata.normalize("NFC", name))
    stem = words.strip()[:LONGEST_STEM].strip()
    return f"{stem}_" if _RESERVED_BY_WINDOWS.fullmatch(stem) else stem
