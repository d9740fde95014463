"""French words that agree with a character's grammatical gender."""

import re

import msgspec

from gmscreen.i18n import language
from gmscreen.values import Bilingual, Name
from gmscreen_resources import FOLDER

_FEMININE = msgspec.toml.decode((FOLDER / "locale" / "feminine.toml").read_bytes(), type=dict[str, str])


def agreeing(state: str, gender: str) -> str:
    """For a state or a rank that is already translated, and holds nobody's name."""
    if gender != "feminine" or language() != "fr":
        return state
    return _feminine(state)


def agreed(name: Name, gender: str) -> Name:
    """For a name of ours that stays with the character, as an effect's does. The GM's own words are left alone."""
    return (
        Bilingual(name.en, _feminine(name.fr))
        if isinstance(name, Bilingual) and gender == "feminine"
        else name
    )


def _feminine(words: str) -> str:
    return re.sub(r"\w+", lambda word: _FEMININE.get(word[0], word[0]), words)
