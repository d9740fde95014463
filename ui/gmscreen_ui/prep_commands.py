"""The commands for preparing an evening: generate, import, export and print."""

from collections.abc import Callable
from functools import partial
from types import ModuleType

from gmscreen.campaign import showcase
from gmscreen.i18n import _
from gmscreen_ui.commands import Command
from gmscreen_ui.desk import Desk
from gmscreen_ui.procedures import bulk, encounters


def build(desk: Desk) -> list[Command]:
    def transfer(name: str) -> Callable[[], None]:
        return lambda: getattr(_actions(), name)(desk)

    def generate() -> None:
        from gmscreen_ui.procedures import generator

        desk.open_form(partial(generator.generate, desk))

    def to_paper() -> None:
        from gmscreen_ui.printing import choice

        choice.ask(desk)

    def print_encounter() -> None:
        from gmscreen_ui.printing import choice

        choice.ask(desk, "encounter")

    def has_portrait() -> object:
        return desk.selected and desk.campaign.characters[desk.selected].portrait

    def chosen() -> object:
        return desk.selection

    return [
        Command("generate", "characters/1", _("Generate an NPC…"), generate, ("G",)),
        Command("bestiary", "characters/1", _("Add from the bestiary…"), transfer("open_bestiary")),
        Command(
            "character_to_encounter",
            "characters/2",
            _("Add to the encounter"),
            lambda: encounters.add(desk, desk.selection),
            enabled=chosen,
        ),
        Command(
            "edit_selection",
            "characters/2",
            _("Edit the selection…"),
            lambda: desk.open_dialog(partial(bulk.edit, desk, desk.selection)),
            enabled=chosen,
        ),
        Command(
            "portrait", "characters/3", _("Choose a portrait…"), transfer("choose_portrait"), enabled=chosen
        ),
        Command(
            "remove_portrait",
            "characters/3",
            _("Remove the portrait"),
            lambda: desk.do(showcase.set_portrait, desk.selected or "", None),
            enabled=has_portrait,
        ),
        Command("import", "characters/4", _("Import…"), transfer("import_file"), ("Ctrl+I",)),
        Command("paste", "characters/4", _("Paste rows or a portrait"), transfer("paste"), ("Ctrl+V",)),
        Command(
            "copy_from_campaign",
            "characters/4",
            _("Copy from another campaign…"),
            transfer("copy_from_campaign"),
        ),
        Command(
            "import_template", "characters/4", _("Save a spreadsheet to fill in…"), transfer("save_template")
        ),
        Command("export", "characters/4", _("Export the roster…"), transfer("export_roster")),
        Command("print", "campaign/4", _("Print or save as PDF…"), to_paper, ("Ctrl+P",)),
        Command(
            "print_encounter",
            "campaign/4",
            _("Print the encounter…"),
            print_encounter,
            enabled=lambda: desk.campaign.encounters,
        ),
    ]


def _actions() -> ModuleType:
    from gmscreen_ui.transfer import actions

    return actions
