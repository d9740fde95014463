"""The label of a handout, as in “Handout 2: the will” or “The will (handout)”, and the references to it."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.documents.blocks import Runs, cut_runs, text_of
from gmscreen.language.folding import Folded, fold_prose

_WORD = r"(?:(?:player(?:s'|'s|s)? )?handouts?|aides? de jeu|adj)"
_NUMBER = r" ?(?:n[o°]\.? ?|#)?(?P<number>[0-9]{1,3}|(?<= )(?:[ivx]{1,4}|[a-h]))\b(?!')"
_LABEL = re.compile(rf"{_WORD}(?:{_NUMBER})?(?: ?[:.,(-]|$)")
# With a number it is a reference, and after a sentence a remark.
_SUFFIXED = re.compile(rf"(?:[^.!?]|(?<=[0-9])\.)+\({_WORD}\) ?:?")
_REFERENCE = re.compile(rf"\b{_WORD}{_NUMBER}")


def is_label(title: str) -> bool:
    return _LABEL.match(fold_prose(title[: limits.NAME_LENGTH])) is not None or is_suffixed(title)


def is_suffixed(title: str) -> bool:
    line = title.partition("\n")[0].strip()
    return len(line) <= limits.NAME_LENGTH and _SUFFIXED.fullmatch(fold_prose(line)) is not None


def name(title: str) -> str:
    """Returns “2. The will” for “Handout 2: the will”, since a caption has room for a few words only."""
    text = Folded(title)
    if not (label := _LABEL.match(text.text)):
        return title.rpartition("(")[0].strip() if is_suffixed(title) else title
    rest = title[text.span(*label.span())[1] :].strip()
    rest = rest.removesuffix(")") if label[0].endswith("(") else rest
    number = f"{label['number'].upper()}. " if label["number"] else ""
    return number + rest[0].upper() + rest[1:] if rest else title


def number(title: str) -> str | None:
    """Returns the “2” by which the prose refers to “Handout 2”."""
    found = _REFERENCE.match(fold_prose(title))
    return found["number"] if found else None


def linked(runs: Runs, addresses: Mapping[str, str]) -> Runs:
    """Makes each “Handout 2” a link, given the address of each number."""
    text = Folded(text_of(runs))
    for found in _REFERENCE.finditer(text.text):
        start, end = text.span(*found.span())
        # “Hand out a map” is not handout A.
        if (address := addresses.get(found["number"])) and not text.original[end - 1].islower():
            words = (replace(run, address=address) for run in cut_runs(runs, start, end))
            runs = (*cut_runs(runs, 0, start), *words, *cut_runs(runs, end, len(text.original)))
    return runs
