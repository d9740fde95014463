"""CSV and its relatives, in whatever encoding and with whatever separator they were saved."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.exchange import Row, check_size
from gmscreen.i18n import _

SEPARATORS = "\t;,|"
HEADER_WITHIN = 50  # rows
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel writes as CSV on Windows, for Macintosh and for MS-DOS.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")
_LIKELY_LETTERS = "éèêëàâçîïôùûüœÉŒ’«»"
_FORMULA = re.compile(r"'*[=+\-@]")
_SAMPLE = 100_000


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    start = data[:200]
    if not encoding and start.count(0) > len(start) // 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise _not_text() from None
        text = _decode_legacy(data.removeprefix(codecs.BOM_UTF8))
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise _not_text()
    return text


def _decode_legacy(data: bytes) -> str:
    def likelihood(name: str) -> int:
        text = data[:_SAMPLE].decode(name, "replace")
        return sum(map(text.count, _LIKELY_LETTERS)) - 5 * text.count("\ufffd")

    page = max(_CODE_PAGES, key=likelihood)
    # Two tools may each have written some of the lines.
    lines = []
    for line in data.splitlines(keepends=True):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line.decode(page, "replace"))
    return "".join(lines)


def _not_text() -> Refusal:
    return Refusal(_("This is neither text nor a spreadsheet. Use CSV, TSV, xlsx, xls, ods or JSON."))


def read(text: str, known_headers: Callable[[Sequence[str]], int]) -> list[Row]:
    """The rows that hold something. The separator is the one that shows the best header."""
    csv.field_size_limit(limits.IMPORT_MEGABYTES * 2**20)
    if declared := re.match(r'"?sep=(.)"?[;,\t]*(?=[\r\n])', text, re.IGNORECASE):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _merit(text[:_SAMPLE], each, known_headers))
    try:
        return _all_rows(text, separator)
    except Refusal:
        # Spaces after a closing quotation mark are harmless, though the format forbids them.
        return _all_rows(re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text), separator)


def _merit(sample: str, separator: str, known_headers: Callable[[Sequence[str]], int]) -> tuple[int, int]:
    rows = [row.cells for row in islice(_rows(sample, separator, strict=False), HEADER_WITHIN)]
    return max(map(known_headers, rows), default=0), sum(len(cells) > 1 for cells in rows)


def _all_rows(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    for row in _rows(text, separator, strict=True):
        check_size(len(rows) - HEADER_WITHIN, len(row.cells))
        rows.append(row)
    return rows


def _rows(text: str, separator: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                while len(cells) > limits.IMPORT_COLUMNS and not cells[-1]:
                    cells.pop()
                yield Row(
                    line, [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in cells]
                )
            line = reader.line_num + 1
    except csv.Error:
        message = _("Line {line}: a quotation mark opens a cell, and none closes it at the end of that cell.")
        raise Refusal(message.format(line=line)) from None


def write(rows: Sequence[Sequence[int | str]], separator: str) -> bytes:
    """Excel needs the byte order mark to see UTF-8, and an apostrophe not to run a text as a formula."""
    out = io.StringIO(newline="")
    csv.writer(out, delimiter=separator).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")
