"""What the import, export and portrait commands do. This module is loaded on first use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gmscreen import limits
from gmscreen.campaign import showcase
from gmscreen.errors import Refusal
from gmscreen.exchange import Progress, exporting, sources
from gmscreen.exchange.candidate import Part
from gmscreen.i18n import _
from gmscreen.storage.format import SUFFIX
from gmscreen_ui import pictures
from gmscreen_ui.desk import Desk
from gmscreen_ui.transfer import files
from gmscreen_ui.transfer.dialog import ImportDialog


def _preview(desk: Desk, title: str, read: Callable[[Progress], list[Part]], ticked: bool = True) -> None:
    desk.flushing.emit()
    window = files.window_of(desk)
    dialog = ImportDialog(window, desk, title)
    dialog.finished.connect(window.activateWindow)
    dialog.load(read, ticked)


def import_file(desk: Desk, path: Path | None = None) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in sources.SUFFIXES)
    if path := path or files.choose(
        desk, _("Import"), f"{_('Characters')} ({patterns});;{_('All files')} (*)"
    ):
        _preview(desk, path.name, partial(sources.from_file, path, desk.campaign), path.suffix != SUFFIX)


def copy_from_campaign(desk: Desk) -> None:
    if path := files.choose(desk, _("Copy from another campaign"), f"{_('Campaign')} (*{SUFFIX})"):
        import_file(desk, path)


def open_bestiary(desk: Desk) -> None:
    _preview(desk, _("Bestiary"), lambda _progress: sources.bestiary(desk.campaign), ticked=False)


def _spreadsheets() -> dict[str, str]:
    return {".xlsx": "Excel", ".csv": "CSV"}


def export_roster(desk: Desk) -> None:
    kinds = {**_spreadsheets(), ".json": _("JSON, with portraits")}
    name = desk.campaign.overview.name
    files.save(
        desk, _("Export the roster"), name, kinds, lambda path: exporting.write_roster(path, desk.campaign)
    )


def save_template(desk: Desk) -> None:
    write = partial(exporting.write_template, campaign=desk.campaign)
    files.save(desk, _("Spreadsheet to fill in"), _("Characters"), _spreadsheets(), write)


def choose_portrait(desk: Desk) -> None:
    if path := files.choose(desk, _("Portrait"), pictures.file_filter()):
        set_portrait(desk, path)


def set_portrait(desk: Desk, source: Path | QImage) -> None:
    try:
        if desk.selected is None:
            raise Refusal(_("Select the character whose portrait this is, then try again."))
        desk.do(showcase.set_portrait, desk.selected, pictures.scaled_bytes(source, limits.PORTRAIT_SIDE))
    except Refusal as refusal:
        desk.noticed.emit(str(refusal))
    else:
        desk.dock_wanted.emit("sheet")


def paste(desk: Desk) -> None:
    take(desk, offered(QApplication.clipboard().mimeData()))


def offered(mime: QMimeData | None) -> list[Path] | QImage | str:
    if mime is None:
        return ""
    if paths := [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]:
        return paths
    # A spreadsheet also offers a picture of the cells copied, and a browser the address of a picture.
    if mime.hasImage() and (not mime.text().strip() or mime.text().startswith(("http", "data:"))):
        return QImage(mime.imageData())
    return mime.text()


def take(desk: Desk, given: list[Path] | QImage | str) -> None:
    if isinstance(given, QImage):
        set_portrait(desk, given)
    elif isinstance(given, str):
        if given.strip():
            _preview(desk, _("Pasted rows"), partial(sources.from_text, given, desk.campaign))
        else:
            desk.noticed.emit(_("Copy rows in a spreadsheet, or a picture, then paste again."))
    elif len(given) > 1:
        _preview(desk, _("Dropped files"), partial(sources.from_files, given, desk.campaign))
    elif given[0].suffix.lower() in pictures.SUFFIXES:
        set_portrait(desk, given[0])
    else:
        import_file(desk, given[0])
