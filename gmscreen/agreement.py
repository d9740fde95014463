"""French words that agree with a character's grammatical gender."""

import re

import msgspec

from gmscreen.i18n import language
from gmscreen_resources import FOLDER

_FEMININE = msgspec.toml.decode((FOLDER / "locale" / "feminine.toml").read_bytes(), type=dict[str, str])


def agreeing(state: str, gender: str) -> str:
    """For a state or a rank that is already translated, and holds nobody's name."""
    if gender != "feminine" or language() != "fr":
        return state
    return re.sub(r"\w+", lambda word: _FEMININE.get(word[0], word[0]), state)
