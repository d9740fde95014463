"""Characters in and out of a campaign: stat blocks, spreadsheets, JSON and other campaigns."""

from pathlib import Path
from typing import NamedTuple

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.storage.disk import explain

MOST_BYTES = limits.IMPORT_MEGABYTES * 2**20


class Row(NamedTuple):
    line: int
    cells: list[str]
    merged: frozenset[int] = frozenset()  # the columns whose cell is that of the row above


def check_size(rows: int, columns: int = 0) -> None:
    if rows > limits.IMPORT_ROWS:
        raise Refusal(_("There are more than {most} rows. Split the file.").format(most=limits.IMPORT_ROWS))
    if columns > limits.IMPORT_COLUMNS:
        raise Refusal(_("There are more than {most} columns.").format(most=limits.IMPORT_COLUMNS))


def check_length(text: str) -> None:
    if len(text) > MOST_BYTES:
        raise Refusal(_("This text is larger than {most} MB.").format(most=limits.IMPORT_MEGABYTES))


def too_deep() -> Refusal:
    return Refusal(_("The data is nested more than {most} levels deep.").format(most=limits.NESTING))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(
            _("“{file}” cannot be read: {cause}").format(file=path, cause=explain(error))
        ) from error
    if len(data) > MOST_BYTES:
        raise Refusal(
            _("“{file}” is larger than {most} MB.").format(file=path.name, most=limits.IMPORT_MEGABYTES)
        )
    return data
