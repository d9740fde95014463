"""The layouts and panels of the View menu."""

from functools import partial

from gmscreen.campaign.draft import Draft
from gmscreen.i18n import _
from gmscreen.text import clean_name
from gmscreen_ui.commands.program import Program
from gmscreen_ui.docks.panel import SELECTION
from gmscreen_ui.forms.model import Form
from gmscreen_ui.present.command import MenuCommand
from gmscreen_ui.shell import dock_layouts
from gmscreen_ui.shell.window import MainWindow
from gmscreen_ui.shell.workspace import own_layout_key

_LAYOUT_KEYS = {"prep": ("F5",), "play": ("F8",), "combat": ("F6",)}
_DOCK_KEYS = {"scene": ("F9",), "roster": ("Ctrl+F",), "rules": ("Ctrl+R",)}
_STORY_DOCKS = ("outline", "scene", "handouts", "players", "party", "counters", "log", "recap", "history")


def build(program: Program, window: MainWindow) -> list[MenuCommand]:
    workspace, settings = window.workspace, program.settings

    def switch(name: str) -> None:
        workspace.switch(name)
        window.docks["sheet"].follow({SELECTION})  # in Combat it is a stat block
        window.desk.release_keyboard()

    def show(name: str) -> None:
        window.docks[name].bring_up()
        window.docks[name].activateWindow()
        window.docks[name].panel.setFocus()

    def in_use(name: str) -> bool:
        return settings.layout == name

    own = {own_layout_key(name): name for name in settings.own_layouts}
    return [
        *(
            MenuCommand(
                f"layout_{name}",
                "view/1",
                _("Layout: {name}").format(name=title),
                partial(switch, name),
                _LAYOUT_KEYS.get(name, ()),
                checked=partial(in_use, name),
            )
            for name, title in (dock_layouts.titles() | own).items()
        ),
        MenuCommand(
            "lock_layout",
            "view/2 b arrange",
            _("Lock the panels"),
            lambda: workspace.lock(not settings.layout_locked),
            checked=lambda: settings.layout_locked,
        ),
        MenuCommand("reset_layout", "view/2 b arrange", _("Reset this layout"), workspace.reset),
        *(
            MenuCommand(
                f"show_{name}",
                "view/2 a story" if name in _STORY_DOCKS else "view/2 a panels",
                dock.plain_title,
                partial(show, name),
                _DOCK_KEYS.get(name, ()),
            )
            for name, dock in window.docks.items()
        ),
        *_own_layouts(program, window),
    ]


def _own_layouts(program: Program, window: MainWindow) -> list[MenuCommand]:
    workspace, settings = window.workspace, program.settings

    def keep(name: str) -> None:
        workspace.keep_as(name)
        program.change_settings()

    def ask_name(draft: Draft, form: Form) -> None:
        form.title = _("Keep this layout")
        form.then = partial(keep, clean_name(form.section("name").text("name", _("Name"), step=True)))

    def forget() -> None:
        workspace.forget_current()
        program.change_settings()

    return [
        MenuCommand(
            "keep_layout",
            "view/2 b arrange",
            _("Keep this layout under a name…"),
            partial(window.desk.open_dialog, ask_name),
        ),
        MenuCommand(
            "forget_layout",
            "view/2 b arrange",
            _("Forget this layout"),
            forget,
            enabled=lambda: settings.layout in map(own_layout_key, settings.own_layouts),
            hides=True,
        ),
    ]
