"""Tables in a text, turned into the lines that would say the same."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from gmscreen import limits
from gmscreen.exchange.game_format import StatLabel
from gmscreen.exchange.shared_columns import KINDS, NAME
from gmscreen.exchange.stat_blocks import table_notes, titles, unlabelled
from gmscreen.exchange.stat_blocks.lines import StatLine
from gmscreen.exchange.stat_blocks.vocabulary import POWER_LABEL, StatVocabulary
from gmscreen.language.folding import fold_same_length
from gmscreen.notation import counts

_NUMBER = re.compile(r"[-+−–]?[0-9]+|[-–—]")
_SCORE = re.compile(rf"(?:{_NUMBER.pattern})(?: ?\([^()]+\))?")  # “2 (1)”
_AFTER_A_COUNT = re.compile(r"(?<=[0-9]\)) (?:et|and|&) (?=[A-ZÀ-Ý])")  # “Guards (×6) and Odo”
_INITIAL = re.compile(r"([A-Z][a-z]?) ?([-+−–]?[0-9])[ ,;/·]+")
_INITIALS = re.compile(rf"\b(?:{_INITIAL.pattern}){{3,6}}")
_NUMBER_FIRST = re.compile(r"([0-9]{1,3}) ([^0-9(]+?)((?: \(.*\))?)")  # “5 villainy (3)”
_FEWEST_SCORES = 3  # in the header of a table of characters


class LineGroup(NamedTuple):
    """Running text or, with a title, one character of a table."""

    lines: list[StatLine]
    title: str = ""


class _Row(NamedTuple):
    line: StatLine
    cells: list[str]


def line_groups(lines: Sequence[StatLine], words: StatVocabulary) -> Iterator[LineGroup]:
    """Yields the lines with their tables flattened. Each character in a table of several has a group of their own."""
    cast: list[LineGroup] = []
    for group in _groups(lines, words):
        if group.title:
            cast.append(group)
        elif not cast:
            yield group
        else:
            notes, used = table_notes.by_row([row.title for row in cast], group.lines, words)
            yield from (LineGroup(row.lines + notes.get(n, []), row.title) for n, row in enumerate(cast))
            yield LineGroup(group.lines[used:])
            cast = []


def _groups(lines: Sequence[StatLine], words: StatVocabulary) -> Iterator[LineGroup]:
    """Running text comes first and last, and between any two tables."""
    running: list[StatLine] = []
    for rows in _tables(lines, words):
        cast = _cast(_with_columns_apart(rows, words), words) or _cast(_turned(rows, words), words)
        if len(cast) == 1:  # what follows the table may still be theirs
            ((own, title),) = cast
            running += [own[0]._replace(text=f"{words.columns.title(NAME)}: {title}"), *own]
        elif cast:
            yield LineGroup(running)
            yield from cast
            running = []
        else:
            running += _flattened(rows, words)
    yield LineGroup(running)


def groups_scores(header: Sequence[str], words: StatVocabulary) -> bool:
    """Whether a column holds several scores, as in “Str / Agi / Mind / App”."""
    return any(len(_scores_in(cell, words)) > 1 for cell in header)


def _tables(lines: Sequence[StatLine], words: StatVocabulary) -> Iterator[list[_Row]]:
    """Every line comes out, those of no table alone and with no cells."""
    header: list[str] = []
    for separator, together in groupby(lines, _separator):
        if separator:
            rows = [_Row(line, _cells(line, separator)) for line in together]
            yield [row for row in rows if any(cell.strip("-") for cell in row.cells)]
            continue
        # A table copied from a PDF has only spaces between its cells.
        rows = []
        for line in together:
            if rows and (row := _spaced_row(line.text, header, words)):
                rows.append(_Row(line, row))
                continue
            yield rows
            if header := _spaced_header(line.text, words):
                rows = [_Row(line, header)]
            else:
                rows = []
                yield [_Row(line, [])]
        yield rows


def _separator(line: StatLine) -> str:
    """Bars and tabs in a paragraph part cells too. Where dots part the values, a tab is only a space."""
    if line.cells is not None or "|" in line.text:
        return "|"
    return "\t" if "\t" in line.text.rstrip() and "·" not in line.text else ""


def _cells(line: StatLine, separator: str) -> list[str]:
    if line.cells is not None:
        return list(line.cells[: limits.IMPORT_COLUMNS + 1])
    text = line.text.strip().removeprefix("|").removesuffix("|") if separator == "|" else line.text
    return [" ".join(cell.split()) for cell in text.split(separator, limits.IMPORT_COLUMNS)]


def _spaced_header(text: str, words: StatVocabulary) -> list[str]:
    first = words.header(text.partition(" ")[0])
    if not first or first.key != NAME or words.pattern.sub("", fold_same_length(text)).strip(" ./"):
        return []
    return [text[slice(*found.span())] for found in words.pattern.finditer(fold_same_length(text))]


def _spaced_row(text: str, header: list[str], words: StatVocabulary) -> list[str]:
    """A name, a number for each score of the header, and what follows, which has no column."""
    wanted = sum(bool(_scores_in(cell, words)) for cell in header)
    start = next((n for n, cell in enumerate(header) if _scores_in(cell, words)), 0)
    tokens = text.replace(" / ", " ").split()
    if start == 0 or not all(_scores_in(cell, words) for cell in header[start : start + wanted]):
        return []
    end = 0
    for is_number, run in groupby(tokens, lambda token: bool(_NUMBER.fullmatch(token))):
        count = len(list(run))
        end += count
        if is_number and count >= wanted and end - wanted >= start:
            name, between = end - wanted - start + 1, end - wanted
            row = [" ".join(tokens[:name]), *tokens[name:between], *tokens[between:end]]
            return [*row, *[""] * (len(header) - len(row)), " ".join(tokens[end:])]
    return []


def _scores_in(header: str, words: StatVocabulary) -> list[str]:
    """The labels of the scores that a column holds."""
    if (label := words.header(header)) and label.spread:
        return [words.columns.title(key) for key in label.spread]
    parts = [part.strip() for part in header[:200].split("/")]
    are_known = all((label := words.header(part)) and label.shape == "number" for part in parts)
    return parts if are_known else words.by_initials(parts)


def _with_columns_apart(rows: list[_Row], words: StatVocabulary) -> list[_Row]:
    """“Careers · armour · weapons” heads three columns. A cell that has not three parts stays in one of its own."""
    if len(rows) < 2 or len({len(row.cells) for row in rows}) > 1:
        return rows
    columns: list[Sequence[str]] = []
    for column in zip(*(row.cells for row in rows), strict=True):
        parts = [cell.split(" · ") for cell in column]
        width = len(parts[0])
        parts = [_filled_out(each, parts[0], words) for each in parts]
        fits = [width > 1 and len(each) == width for each in parts]
        if any(fits[1:]):
            apart = (each if fit else [""] * width for each, fit in zip(parts, fits, strict=True))
            columns += zip(*apart, strict=True)
        if not all(fits):
            columns.append([column[0], *("" if fits[n] else column[n] for n in range(1, len(column)))])
    return [_Row(row.line, [column[n] for column in columns]) for n, row in enumerate(rows)]


def _filled_out(cell: list[str], header: list[str], words: StatVocabulary) -> list[str]:
    """A cell that stops at a bare number, in the place of a score, lacks only its last parts."""
    stops_early = (
        1 < len(cell) < len(header)
        and _NUMBER.fullmatch(cell[-1])
        and _scores_in(header[len(cell) - 1], words)
    )
    return cell + [""] * (len(header) - len(cell)) if stops_early else cell


def _cast(rows: list[_Row], words: StatVocabulary) -> list[LineGroup]:
    """The characters of a table that has one in each row."""
    header = rows[0].cells if len(rows) > 1 else []
    scores = [_scores_in(cell, words) for cell in header]
    if sum(map(len, scores)) < _FEWEST_SCORES:
        return []
    labels = [words.header(cell) for cell in header]
    first = int(counts.is_label(header[0]))
    named = next((n for n, label in enumerate(labels) if label and label.key == NAME), first)
    if ((label := labels[named]) and label.key not in (NAME, "")) or scores[named]:
        return []
    found = []
    for line, row in rows[1:]:
        texts = [
            _labelled(title or "", text, held or [], label, words)
            for n, (text, title, held, label) in enumerate(zip_longest(row, header, scores, labels))
            if n != named and text and text.strip("-–— ")
        ]
        if texts and named < len(row) and row != header:
            apart = [StatLine(line.first, line.last, text) for text in texts for text in (text, "")]
            title = (row[named] if labels[named] else _title(header[named], row[named], words)) or "?"
            are_pcs = KINDS.find(header[named]) == "pc"
            for each in _AFTER_A_COUNT.split(title):
                found.append(LineGroup(apart, f"{each} ({header[named]})" if are_pcs else each))
    return found


def _title(corner: str, cell: str, words: StatVocabulary) -> str:
    """The corner may name the one kind of foe, over a cell that counts or describes them."""
    describes = cell[:1].islower() and "rank" in titles.read(corner, words.columns).said
    return f"{corner} ({cell})" if corner and (describes or cell.startswith("×")) else cell


def _labelled(
    header: str, text: str, scores: list[str], label: StatLabel | None, words: StatVocabulary
) -> str:
    if len(scores) > 1:
        return _several_scores(text, scores, words)
    if scores and (counted := _NUMBER_FIRST.fullmatch(text)) and _scores_in(counted[2], words):
        return f"{counted[2].capitalize()} {counted[1]}{counted[3]}"
    is_named = label or counts.is_label(header)
    if not is_named and unlabelled.sorted_items(text.partition(". ")[0], words.columns):
        return text
    if label or (header and not words.pattern.search(fold_same_length(header))):
        is_for_figures = scores and not re.fullmatch(POWER_LABEL, fold_same_length(header))
        has_its_own_label = is_for_figures and words.pattern.match(fold_same_length(text))
        return text if has_its_own_label else f"{header.rstrip('.')}: {text}"
    return text


def _several_scores(text: str, scores: list[str], words: StatVocabulary) -> str:
    """In “2 / 0 / 1 (init 0)”, the bracket is one more score."""
    more: list[str] = []
    while True:
        figures, _bracket, last = text.removesuffix(")").rpartition(" (")
        if not (figures and words.pattern.match(fold_same_length(last))):
            break
        text = figures
        more.append(last)
    values = re.split(r"(?: ?[/,] ?| (?!\())(?![^()]*\))", text)
    if len(values) <= len(scores) and all(map(_SCORE.fullmatch, values)):
        text = " · ".join(f"{score}: {value}" for score, value in zip(scores, values, strict=False))
    elif _INITIALS.fullmatch(f"{text} "):
        text = _spelt_out(f"{text} ", words) or text
    return " · ".join((text, *reversed(more)))


def _turned(rows: list[_Row], words: StatVocabulary) -> list[_Row]:
    """A table with a character in each column, as one with a character in each row."""
    if len(rows) <= _FEWEST_SCORES or len(rows[0].cells) < 2 or len(rows) > limits.IMPORT_COLUMNS:
        return []
    corner, *names = rows[0].cells
    label = words.header(corner)
    if not all(names) or any(
        words.pattern.match(fold_same_length(name)) or _NUMBER.fullmatch(name) for name in names
    ):
        return []
    is_named = len(names) > 1 or not corner or (label is not None and label.key == NAME)
    if not is_named or any(words.header(cell) for row in rows[1:] for cell in row.cells[1:]):
        return []
    whole = StatLine(rows[0].line.first, rows[-1].line.last, "")
    turned = [_Row(whole, list(column)) for column in zip_longest(*(row.cells for row in rows), fillvalue="")]
    turned[0].cells[0] = ""
    return turned


def _flattened(rows: list[_Row], words: StatVocabulary) -> list[StatLine]:
    is_header = [len(row.cells) > 1 and all(map(words.header, row.cells)) for row in rows]
    if len(rows) > 2 and is_header == [True, False] * (
        len(rows) // 2
    ):  # each row of figures has its own labels
        return [line for n in range(0, len(rows), 2) for line in _down(rows[n : n + 2], words)]
    for index, (_line, header) in enumerate(rows[:2]):
        filled = list(filter(None, header))
        if len(rows) > index + 1 and len(filled) > 1 and all(map(words.header, filled)):
            above, below = [_across(row, words) for row in rows[:index]], rows[index + 1 :]
            if len(below) > 1 and sum(bool(_scores_in(cell, words)) for cell in filled) >= _FEWEST_SCORES:
                # Each row is someone else, though no column names them.
                return [
                    *above,
                    *(line for row in below for line in _down([_Row(row.line, header), row], words)),
                ]
            return [*above, *_down(rows[index:], words)]
    return [_across(row, words) for row in rows]


def _across(row: _Row, words: StatVocabulary) -> StatLine:
    if _separator(row.line) != "|":
        return row.line._replace(text=_without_initials(" ".join(row.line.text.split()), words))
    return row.line._replace(text=_joined(row.cells, words))


def _without_initials(text: str, words: StatVocabulary) -> str:
    """Spells out “V4 A2 E0 Au0”, where another label follows."""

    def spelt(run: re.Match[str]) -> str:
        is_followed = words.pattern.match(fold_same_length(text[run.end() : run.end() + 40]))
        return (_spelt_out(run[0], words) if is_followed else "") or run[0]

    return _INITIALS.sub(spelt, text)


def _spelt_out(run: str, words: StatVocabulary) -> str:
    """Empty unless those are the initials of scores."""
    initials, values = zip(*_INITIAL.findall(run), strict=True)
    return "".join(
        f"{label} {value}, " for label, value in zip(words.by_initials(initials), values, strict=False)
    )


def _joined(row: Sequence[str], words: StatVocabulary) -> str:
    filled, parts = list(filter(None, row)), []
    for cell, following in zip_longest(filled, filled[1:], fillvalue=""):
        has_a_value = cell[-1] == ":" or (cell[-1].isalpha() and following.isdecimal())
        parts.append(f"{cell}:" if words.header(cell) else cell if has_a_value else f"{cell} ·")
    return " ".join(parts).removesuffix(" ·")


def _down(rows: list[_Row], words: StatVocabulary) -> Iterator[StatLine]:
    """Each column under its header. One with no header holds the values of the column before it."""
    header = rows[0].cells
    starts = [0, *[n for n, cell in enumerate(header) if cell][1:]]
    whole = StatLine(rows[0].line.first, rows[-1].line.last, "")
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        for row in rows:
            if text := _joined(row.cells[start:end], words):
                yield whole._replace(text=text)
