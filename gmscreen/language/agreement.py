"""French words that change with a character's gender or name."""

import re

import msgspec

from gmscreen.i18n import language
from gmscreen.language.folding import fold
from gmscreen.values import Bilingual, Name
from gmscreen_resources import FOLDER

_FEMININE = msgspec.toml.decode((FOLDER / "locale" / "feminine.toml").read_bytes(), type=dict[str, str])
_CONTRACTIONS = {
    ("à", "le"): "au",
    ("à", "les"): "aux",
    ("de", "le"): "du",
    ("de", "les"): "des",
    ("de", "des"): "de",
}


def agreeing(state: str, gender: str) -> str:
    """Makes a state or a rank agree. It must be translated already, and hold nobody's name."""
    if gender != "feminine" or language() != "fr":
        return state
    return _feminine(state)


def agreed(name: Name, gender: str) -> Name:
    """Makes a name of ours agree, such as an effect's. The GM's own words are left alone."""
    return (
        Bilingual(name.en, _feminine(name.fr))
        if isinstance(name, Bilingual) and gender == "feminine"
        else name
    )


def contracted(words: str, name: str) -> tuple[str, str]:
    """“à” and “Le Borgne” make “au” and “Borgne”; “de” loses its vowel before another."""
    preposition, (article, _space, rest) = words[:-1].rpartition(" ")[2], name.partition(" ")
    if language() != "fr" or preposition not in ("à", "de"):
        return words, name
    before = words.removesuffix(f"{preposition} ")
    if rest and (joined := _CONTRACTIONS.get((preposition, article.lower()))):
        return contracted(words, rest) if joined == "de" else (f"{before}{joined} ", rest)
    return (
        (f"{before}d’", name)
        if preposition == "de" and re.match("[aeiou]|y[^aeiou]", fold(name))
        else (words, name)
    )


def _feminine(words: str) -> str:
    return re.sub(r"\w+", lambda word: _FEMININE.get(word[0], word[0]), words)
