"""Scores with more figures in brackets: “Defence 1 (5*)”, “Power 17 (6 or 10)”. Only the GM knows which holds."""

import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from msgspec.structs import asdict

from gmscreen.exchange.candidate import Candidate, OpenFigure
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.game_format import Asides
from gmscreen.i18n import _
from gmscreen.language.folding import plain_dashes

# It opens the bracket, or is another choice. With a plus sign it is a bonus, and with a letter it is dice.
_FIGURE = re.compile(r"(?:\(|, | ou | or )(-?[0-9]+)(?![\w/%]| ?[+-])")


def read(texts: Mapping[str, str], line: int, asides: Asides, columns: Columns) -> Candidate:
    """The character with the first figure of each score, and what the others would change."""
    unread = deepcopy(asides) if asides.with_brackets else asides
    candidate = columns.read(texts, line, asides=asides)
    if candidate.character is None:
        return candidate
    first = asdict(candidate.character.sheet)
    for key, written in asides.with_brackets.items():
        changes: dict[int, dict[str, Any]] = {}
        for figure in map(int, _FIGURE.findall(plain_dashes(written))):
            if other := columns.read({**texts, key: str(figure)}, asides=deepcopy(unread)).character:
                sheet = columns.format.starting_with(candidate.character.sheet, other.sheet, columns.rules)
                changes[figure] = {name: new for name, new in asdict(sheet).items() if new != first[name]}
        changes = {figure: change for figure, change in changes.items() if change}
        if changes and re.fullmatch("[-+]?[0-9]+", own := plain_dashes(texts[key])):
            back = {name: first[name] for change in changes.values() for name in change}
            changes = {int(own): back} | {figure: back | change for figure, change in changes.items()}
            candidate.open_figures += (OpenFigure(written, changes),)
    return candidate


def remarks(scores: Iterable[OpenFigure]) -> list[str]:
    """For an import that asks nothing."""
    remark = _("“{text}” gives several figures. The sheet has the first.")
    return [remark.format(text=each.words) for each in scores]
