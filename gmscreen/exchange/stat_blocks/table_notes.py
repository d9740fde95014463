"""What stands right under a table of characters, under the name of one of them: “**Ione:** Thief 2, Agile”."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gmscreen.exchange.stat_blocks import after_scores, titles
from gmscreen.exchange.stat_blocks.lines import StatLine
from gmscreen.exchange.stat_blocks.vocabulary import StatVocabulary
from gmscreen.notation import names

_LONGEST_FOOTNOTE = 100  # characters
_LONGEST_NAME = 40
_Name = tuple[str, ...]
_AFTER_THE_NAME = re.compile(r" ?(?:[:.—–]|- |$) ?")


def by_row(
    row_titles: Sequence[str], below: Sequence[StatLine], words: StatVocabulary
) -> tuple[dict[int, list[StatLine]], int]:
    """Returns the lines about each row, without the name, and how many of `below` they use up."""
    rows = [names.key(titles.read(title, words.columns).name) for title in row_titles]
    notes: dict[int, list[StatLine]] = {}
    row, opening, used = 0, None, 0
    start = _after_a_footnote(below)
    listed = takewhile(lambda line: line.in_a_list or not line.text, below[start:])
    last_name = max((place for place, line in enumerate(listed, start) if _row_named(line, rows)), default=0)
    for place, line in enumerate(below[start:], start):
        if not line.text:
            continue
        if _row_named(line, rows):
            for row, opening in _entries(line, rows):
                notes.setdefault(row, []).append(opening)
        elif opening and (place < last_name or _goes_on(line, opening, bool(below[place - 1].text), words)):
            notes[row] += below[used : place + 1]
        else:
            break
        used = place + 1
    return notes, used


def _after_a_footnote(below: Sequence[StatLine]) -> int:
    """One short plain line may stand between the table and its notes."""
    for place, line in enumerate(below):
        if line.text:
            is_plain = not (line.bold or line.heading or line.bullet or line.cells or ":" in line.text)
            return place + 1 if is_plain and len(line.text) <= _LONGEST_FOOTNOTE else 0
    return 0


def _lead(line: StatLine) -> str:
    return line.bold[0].rstrip(" :.—–-") if line.text.startswith(line.bold[:1]) else ""


def _row_named(line: StatLine, rows: Sequence[_Name]) -> tuple[int, str] | None:
    """The one row whose name opens the line as a label, in whole or in part, and the rest of the line."""
    lead = _lead(line) or (line.text.partition(":")[0].rstrip() if ":" in line.text[:_LONGEST_NAME] else "")
    if line.heading or line.cells or not lead or not (sign := _AFTER_THE_NAME.match(line.text, len(lead))):
        return None
    said = names.key(lead)
    # “Oda” is “Oda Unjab” before it is “Apprentices of Oda”.
    whole = [n for n, row in enumerate(rows) if row == said]
    first_words = [n for n, row in enumerate(rows) if row[: len(said)] == said]
    fitting = whole or first_words or [n for n, row in enumerate(rows) if set(said) <= set(row)]
    return (fitting[0], line.text[sign.end() :]) if len(fitting) == 1 else None


def _entries(line: StatLine, rows: Sequence[_Name]) -> Iterator[tuple[int, StatLine]]:
    """Each row that a sentence of the line opens with, and the words about it."""
    named = _row_named(line, rows)
    assert named
    row, text = named
    for place, phrase in enumerate(line.bold[1:], 1):
        before, stop, after = text.partition(f". {phrase}")
        following = line._replace(text=phrase + after, bold=line.bold[place:])
        if stop and _row_named(following, rows):
            yield row, line._replace(text=f"{before}.", bold=line.bold[1:place])
            yield from _entries(following, rows)
            return
    yield row, line._replace(text=text, bold=line.bold[1:])


def _goes_on(line: StatLine, opening: StatLine, is_joined: bool, words: StatVocabulary) -> bool:
    """Typed text does not say how deep an item is, so another label in bold is taken for the name's equal."""
    if line.heading or line.cells or after_scores.is_about_the_scene(line):
        return False
    if (lead := _lead(line)) and words.header(lead):
        return True
    if not line.bullet:
        return is_joined and not lead
    return not opening.bullet or not (lead or opening.text)
