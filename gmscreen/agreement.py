"""French words that agree with a character's grammatical gender."""

import msgspec

from gmscreen.i18n import language, shown
from gmscreen.values import Name
from gmscreen_resources import FOLDER

_FEMININE = msgspec.toml.decode((FOLDER / "locale" / "feminine.toml").read_bytes(), type=dict[str, str])


def agreeing(state: Name, gender: str) -> str:
    """A state or a rank, already translated. One that has no feminine form of its own is left as it is."""
    text = shown(state)
    return _FEMININE.get(text, text) if gender == "feminine" and language() == "fr" else text
