"""What stands right under a table of characters, under the name of one of them: “**Ione:** Thief 2, Agile”."""

import re
from collections.abc import Sequence

from gmscreen.exchange.stat_blocks import after_scores, titles
from gmscreen.exchange.stat_blocks.lines import StatLine
from gmscreen.exchange.stat_blocks.vocabulary import StatVocabulary
from gmscreen.notation import names

_AFTER_THE_NAME = re.compile(r" ?(?:[:.—–]|- |$) ?")


def by_row(
    row_titles: Sequence[str], below: Sequence[StatLine], words: StatVocabulary
) -> tuple[dict[int, list[StatLine]], int]:
    """Returns the lines about each row, without the name, and how many of `below` they use up."""
    rows = [set(names.key(titles.read(title, words.columns).name)) for title in row_titles]
    notes: dict[int, list[StatLine]] = {}
    row, opening, used = 0, None, 0
    for place, line in enumerate(below):
        if not line.text:
            continue
        if (named := _row_named(line, rows)) is not None:
            row, text = named
            opening = line._replace(text=text, bold=line.bold[1:])
            notes.setdefault(row, []).append(opening)
        elif opening and _goes_on(line, opening, bool(below[place - 1].text), words):
            notes[row] += below[used : place + 1]
        else:
            break
        used = place + 1
    return notes, used


def _lead(line: StatLine) -> str:
    return line.bold[0].rstrip(" :.—–-") if line.text.startswith(line.bold[:1]) else ""


def _row_named(line: StatLine, rows: Sequence[set[str]]) -> tuple[int, str] | None:
    """The one row whose name opens the line as a label, in whole or in part, and the rest of the line."""
    lead = _lead(line)
    if line.heading or line.cells or not lead or not (sign := _AFTER_THE_NAME.match(line.text, len(lead))):
        return None
    said = set(names.key(lead))
    fitting = [n for n, row in enumerate(rows) if said == row] or [
        n for n, row in enumerate(rows) if said and said < row
    ]
    return (fitting[0], line.text[sign.end() :]) if len(fitting) == 1 else None


def _goes_on(line: StatLine, opening: StatLine, is_joined: bool, words: StatVocabulary) -> bool:
    """Typed text does not say how deep an item is, so another label in bold is taken for the name's equal."""
    if line.heading or line.cells or after_scores.is_about_the_scene(line):
        return False
    if (lead := _lead(line)) and words.header(lead):
        return True
    if not line.bullet:
        return is_joined and not lead
    return not opening.bullet or not (lead or opening.text)
