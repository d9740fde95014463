"""Everything that characters can be imported from. What a file holds decides, not how its name ends."""

import csv
import re
from pathlib import Path

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.exchange import Progress, Row, check_size, delimited, records, unwatched, workbook
from gmscreen.exchange.candidate import Candidate, Part, labelled
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.table import Table
from gmscreen.i18n import _, language
from gmscreen.storage import format as layout
from gmscreen.storage.disk import explain
from gmscreen_resources import FOLDER

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".db", layout.SUFFIX)
_MOST_BYTES = limits.IMPORT_MEGABYTES * 2**20
# What surrounds a table copied from a chat or a wiki. The line stays, so that the others keep their numbers.
_CODE_FENCE = re.compile(r"\A```\w*(?=\r?\n)|(?<=\n)```(?=\s*\Z)")


def from_file(path: Path, campaign: Campaign, progress: Progress = unwatched) -> list[Part]:
    if path.suffix.lower() == layout.SUFFIX:
        return _from_campaign(layout.read(path).campaign, campaign)
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        message = _("“{file}” cannot be read: {cause}")
        raise Refusal(message.format(file=path, cause=explain(error))) from error
    if len(data) > _MOST_BYTES:
        raise Refusal(
            _("“{file}” is larger than {most} MB.").format(file=path.name, most=limits.IMPORT_MEGABYTES)
        )
    if data.startswith((workbook.ZIP, workbook.OLE)):
        return _from_sheets(workbook.read(data, progress), Columns(campaign), progress)
    return from_text(delimited.decode(data), campaign, progress)


def from_files(paths: list[Path], campaign: Campaign, progress: Progress = unwatched) -> list[Part]:
    parts: list[Part] = []
    for path in paths:
        try:
            found = from_file(path, campaign, progress)
        except Refusal as refusal:
            raise Refusal(labelled(path.name, str(refusal))) from refusal
        for part in found:
            part.title = f"{path.name} {part.title}".strip()
        parts += found
        check_size(sum(len(part.candidates) for part in parts))
    return parts


def from_text(text: str, campaign: Campaign, progress: Progress = unwatched) -> list[Part]:
    if len(text) > _MOST_BYTES:
        raise Refusal(_("This text is larger than {most} MB.").format(most=limits.IMPORT_MEGABYTES))
    text = _CODE_FENCE.sub("", text)
    if records.looks_like_json(text):
        return _not_empty([records.read(text, campaign, progress)])
    columns = Columns(campaign)
    return _from_sheets({"": delimited.read(text, columns.known_headers)}, columns, progress)


def bestiary(campaign: Campaign) -> list[Part]:
    columns = Columns(campaign)
    with (FOLDER / campaign.game.key / "bestiary.csv").open(encoding="utf-8", newline="") as file:
        rows = [list(map(in_language, row)) for row in csv.reader(file, delimiter=";")]
    part = Part(by_line=False)
    part.candidates = [
        columns.read(dict(zip(rows[0], row, strict=True)), n) for n, row in enumerate(rows[1:], 1)
    ]
    part.remarks.append(_("These are made up for GM Screen. They are not from the game’s books."))
    return [part]


def in_language(text: str) -> str:
    """Our resources write a text in two languages as “French|English”."""
    return text.split("|")[0 if language() == "fr" else -1]


def _from_sheets(sheets: dict[str, list[Row]], columns: Columns, progress: Progress) -> list[Part]:
    filled = {name: rows for name, rows in sheets.items() if rows}
    tables = [Table(rows, columns, name if len(filled) > 1 else "") for name, rows in filled.items()]
    # A list of places also has a name column, so beside a real roster it takes more to count as one.
    needed = min(3, max((table.merit for table in tables), default=0))
    chosen = [table for table in tables if table.merit >= needed and table.rows]
    check_size(sum(len(table.rows) for table in chosen))
    for table in chosen:
        table.read(progress)
    parts = _not_empty([*chosen])
    if others := [table.title for table in tables if table not in chosen]:
        message = _("These sheets do not look like lists of characters, and are not imported: {names}.")
        chosen[0].lasting_remarks.append(message.format(names=", ".join(others)))
    return parts


def _from_campaign(other: Campaign, campaign: Campaign) -> list[Part]:
    records.check_game(other.game.key, campaign)
    part = Part(by_line=False)
    part.candidates = [
        Candidate(
            n,
            c.name,
            replace(c, loss=None, template=None, portrait=None),
            portrait=records.portrait_of(other, c),
        )
        for n, c in enumerate(other.of_kind("pc", "npc", "template"), 1)
    ]
    return _not_empty([part])


def _not_empty(parts: list[Part]) -> list[Part]:
    if not any(part.candidates for part in parts):
        raise Refusal(_("There are no characters in it."))
    return parts
