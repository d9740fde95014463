"""Asking for a file, and telling the GM how the work on it went."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from gmscreen.i18n import _
from gmscreen.progress import Progress
from gmscreen.storage import paths
from gmscreen.storage.home import data_folder
from gmscreen_ui.widgets.jobs import JobDialog


def _memory() -> QSettings:
    return QSettings(str(data_folder() / "folders.ini"), QSettings.Format.IniFormat)


def _last_folder() -> Path:
    folder = Path(str(_memory().value("last", Path.home())))
    return folder if paths.is_folder(folder) else Path.home()


def _remembered(chosen: str) -> Path:
    _memory().setValue("last", str(Path(chosen).parent))
    return Path(chosen)


def choose(window: QWidget, title: str, file_filter: str) -> Path | None:
    chosen, _filter = QFileDialog.getOpenFileName(window, title, str(_last_folder()), file_filter)
    return _remembered(chosen) if chosen else None


def choose_folder(window: QWidget, title: str) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(window, title, str(_last_folder()))
    return _remembered(chosen) if chosen else None


def save(
    window: QWidget,
    notify: Callable[[str], None],
    title: str,
    name: str,
    kinds: Mapping[str, str],
    write: Callable[[Path, Progress], object],
) -> None:
    """`kinds` names each ending. One that the GM types wins over the one picked from the list.

    `write` runs in another thread.
    """
    filters = {f"{label} (*{suffix})": suffix for suffix, label in kinds.items()}
    # With its ending, or the dialog would not ask before replacing a file.
    offered = _last_folder() / (paths.stem_for(name) + next(iter(kinds)))
    chosen, picked = QFileDialog.getSaveFileName(window, title, str(offered), ";;".join(filters))
    if not chosen:
        return
    path = _remembered(chosen)
    if path.suffix.lower() not in kinds:
        path = path.with_name(path.name + filters.get(picked, next(iter(kinds))))
        if paths.exists(path):  # the file dialog asked about another name
            notify(_("“{file}” already exists. Choose another name.").format(file=path))
            return

    def work(progress: Progress) -> str:
        write(path, progress)
        return _("Created {file}").format(file=path)

    JobDialog(window, title, work, notify).open()
