"""The current language, and translation through gettext."""

import gettext
import io
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from gmscreen.values import Bilingual, Name
from gmscreen_resources import FOLDER

LANGUAGES = {"fr": "Français", "en": "English"}
_language = "en"
# Compiling a catalogue takes a tenth of the launch, so the window keeps the result in this folder.
compiled_folder: Path | None = None


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    source = (FOLDER / "locale" / f"{language}.po").read_bytes()
    # Named after its source and compressed with a checksum, so that a stale or damaged copy is never used.
    kept = compiled_folder / f"{language}-{zlib.crc32(source):08x}.mo.z" if compiled_folder else None
    if kept:
        with suppress(OSError, zlib.error):
            return gettext.GNUTranslations(io.BytesIO(zlib.decompress(kept.read_bytes())))
    import polib

    compiled = polib.pofile(source.decode()).to_binary()
    if kept:
        with suppress(OSError):
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(zlib.compress(compiled, 1))
    return gettext.GNUTranslations(io.BytesIO(compiled))


def set_language(code: str) -> None:
    global _language
    _language = code
    _.cache_clear()


def language() -> str:
    return _language


@cache
def _(message: str) -> str:
    # gettext answers the empty string with the catalogue's header.
    return _catalogue(_language).gettext(message) if message else ""


def ngettext(singular: str, plural: str, n: int) -> str:
    return _catalogue(_language).ngettext(singular, plural, n)


def pgettext(context: str, message: str) -> str:
    return _catalogue(_language).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message for the catalogue; `_` translates it when it is shown."""
    return message


def Nn_(singular: str, plural: str) -> tuple[str, str]:
    """Marks a message with a plural; `ngettext` translates it when it is shown."""
    return singular, plural


def shown(name: Name) -> str:
    if isinstance(name, Bilingual):
        return name.fr if _language == "fr" else name.en
    return name
