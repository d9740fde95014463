"""Asking for a file, and telling the GM how the work on it went."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen_ui.desk import Desk


def window_of(desk: Desk) -> QWidget:
    window = desk.parent()
    assert isinstance(window, QWidget)
    return window


def choose(desk: Desk, title: str, file_filter: str) -> Path | None:
    chosen, _filter = QFileDialog.getOpenFileName(window_of(desk), title, str(Path.home()), file_filter)
    return Path(chosen) if chosen else None


def save(
    desk: Desk, title: str, name: str, kinds: Mapping[str, str], write: Callable[[Path], object]
) -> None:
    """`kinds` names each ending. One that the GM types wins over the one picked from the list."""
    desk.flushing.emit()
    filters = {f"{label} (*{suffix})": suffix for suffix, label in kinds.items()}
    stem = "".join(letter if letter.isalnum() or letter in " -_’'" else " " for letter in name).strip()
    chosen, picked = QFileDialog.getSaveFileName(
        window_of(desk), title, str(Path.home() / stem), ";;".join(filters)
    )
    if not chosen:
        return
    path = Path(chosen)
    try:
        if path.suffix.lower() not in kinds:
            path = path.with_name(path.name + filters.get(picked, next(iter(kinds))))
            if path.exists():  # the file dialog asked about another name
                raise Refusal(_("“{file}” already exists. Choose another name.").format(file=path))
        write(path)
    except Refusal as refusal:
        desk.noticed.emit(str(refusal))
    else:
        desk.noticed.emit(_("Created {file}").format(file=path))
