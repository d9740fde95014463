"""The commands that act on the window, the files and the settings."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction

from gmscreen import __version__, i18n
from gmscreen.i18n import _
from gmscreen_ui import theme
from gmscreen_ui.commands import Command
from gmscreen_ui.dock_layouts import LAYOUT_NAMES
from gmscreen_ui.widgets.text import span

if TYPE_CHECKING:
    from gmscreen_ui.window import MainWindow

TEXT_STEP = 10
_DOCK_KEYS = {"roster": ("Ctrl+F",), "rules": ("Ctrl+R",)}


def build(window: MainWindow) -> list[Command]:
    return [*_files(window), *_layouts(window), *_look(window), *_help(window)]


def _files(window: MainWindow) -> list[Command]:
    app = window.app

    def show_folder() -> None:
        from PySide6.QtCore import QUrl
        from PySide6.QtGui import QDesktopServices

        QDesktopServices.openUrl(QUrl.fromLocalFile(window.saving.file.path.parent))

    return [
        Command("home", "campaign/1", _("New or recent campaign…"), app.go_home),
        Command("open", "campaign/1", _("Open…"), app.browse, ("Ctrl+O",)),
        Command(
            "backups",
            "campaign/3",
            _("Go back to a backup…"),
            partial(app.show_backups, window.saving.file.path),
        ),
        Command("save_copy", "campaign/3", _("Save a copy…"), window.saving.save_copy),
        Command("show_folder", "campaign/3", _("Show the campaign’s folder"), show_folder),
        Command("quit", "campaign/9", _("Quit"), window.close, ("Ctrl+Q",), role=QAction.MenuRole.QuitRole),
    ]


def _layouts(window: MainWindow) -> list[Command]:
    workspace, settings = window.workspace, window.app.settings

    def switch(name: str) -> None:
        workspace.switch(name)
        window.release_keyboard()

    def show(name: str) -> None:
        window.docks[name].bring_up()
        window.docks[name].activateWindow()
        window.docks[name].panel.setFocus()

    def in_use(name: str) -> bool:
        return settings.layout == name

    return [
        *(
            Command(
                f"layout_{name}",
                "view/1",
                _("Layout: {name}").format(name=_(title)),
                partial(switch, name),
                (key,),
                checked=partial(in_use, name),
            )
            for (name, title), key in zip(LAYOUT_NAMES.items(), ("F5", "F6"), strict=True)
        ),
        Command(
            "lock_layout",
            "view/2",
            _("Lock the panels"),
            lambda: workspace.lock(not settings.layout_locked),
            checked=lambda: settings.layout_locked,
        ),
        Command("reset_layout", "view/2", _("Reset this layout"), workspace.reset),
        *(
            Command(f"show_{name}", "view/3", title, partial(show, name), _DOCK_KEYS.get(name, ()))
            for name, (title, _panel) in window.panels.items()
        ),
    ]


def _look(window: MainWindow) -> list[Command]:
    app, settings = window.app, window.app.settings

    def resize_text(by: int) -> None:
        app.change_settings(
            text_percent=max(theme.SMALLEST_TEXT, min(settings.text_percent + by, theme.LARGEST_TEXT))
        )

    def speaks(code: str) -> bool:
        return i18n.language() == code

    return [
        Command(
            "light_theme",
            "view/5",
            _("Light theme"),
            lambda: app.change_settings(theme="dark" if settings.theme == "light" else "light"),
            checked=lambda: settings.theme == "light",
        ),
        Command(
            "larger_text", "view/5", _("Larger text"), partial(resize_text, TEXT_STEP), ("Ctrl++", "Ctrl+=")
        ),
        Command("smaller_text", "view/5", _("Smaller text"), partial(resize_text, -TEXT_STEP), ("Ctrl+-",)),
        *(
            Command(
                f"language_{code}",
                "view/6",
                name,
                partial(app.set_language, code),
                checked=partial(speaks, code),
            )
            for code, name in i18n.LANGUAGES.items()
        ),
    ]


def _help(window: MainWindow) -> list[Command]:
    def search() -> None:
        from gmscreen_ui.palette import Palette

        Palette(window, window.desk).open()

    def list_keys() -> None:
        from gmscreen_ui.reader import Reader, key_sheet

        Reader(window, _("Keyboard sheet"), key_sheet(window.desk.commands)).show()

    def guide() -> None:
        from gmscreen_ui.reader import open_guide

        open_guide(window)

    def rebind() -> None:
        from gmscreen_ui.rebind import KeysDialog

        app = window.app
        KeysDialog(
            window, window.desk.commands, app.settings.keys, lambda keys: app.change_settings(keys=keys)
        ).open()

    def about() -> None:
        from gmscreen_ui.reader import Reader

        lines = (
            _("Free software under the MIT licence. Built with Qt for Python (LGPL)."),
            _("An unofficial aid, made without the authors of the games. You still need their books."),
            _(
                "Les 13 Reliques is by Anthony “Yno” Combrexelle. Kosmos runs on Barbarians of Lemuria, by Simon Washbourne."
            ),
        )
        html = f"<h2>GM Screen {__version__}</h2>" + "".join(f"<p>{span(line)}</p>" for line in lines)
        Reader(window, _("About GM Screen"), html, height=260).show()

    return [
        Command("palette", "edit/2", _("Search everything…"), search, ("Ctrl+K",)),
        Command("key_sheet", "help/1", _("Keyboard sheet"), list_keys, ("Shift+F1",)),
        Command("guide", "help/0", _("Guide"), guide, ("F1",)),
        Command("rebind", "edit/2", _("Choose the keys…"), rebind, role=QAction.MenuRole.PreferencesRole),
        Command("about", "help/2", _("About GM Screen"), about, role=QAction.MenuRole.AboutRole),
    ]
