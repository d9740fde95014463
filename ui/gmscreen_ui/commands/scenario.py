"""The Scenario menu. Most of it is about the scene that the GM is looking at."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gmscreen.campaign.model import Scene
from gmscreen.i18n import _
from gmscreen.play import scenes
from gmscreen_ui.commands.campaign import ask_what_to_print
from gmscreen_ui.present.command import MenuCommand
from gmscreen_ui.procedures import scene_forms
from gmscreen_ui.shell.window import MainWindow
from gmscreen_ui.transfer.on_demand import story_transfers

if TYPE_CHECKING:
    from gmscreen_ui.docks.scene.page import ScenePage


def build(window: MainWindow) -> list[MenuCommand]:
    desk, transfers = window.desk, partial(story_transfers, window, window.desk)

    def scene() -> Scene | None:
        return desk.campaign.scenes.get(desk.selection.scene or "")

    def about_scene(name: str, group: int, label: str, run: Callable[[str], object]) -> MenuCommand:
        return MenuCommand(
            name, f"scenario/{group}", label, lambda: run(desk.selection.scene or ""), enabled=scene
        )

    def add(after: str | None) -> None:
        desk.run_command("layout_play")
        desk.open_dialog(partial(scene_forms.new_scene, desk, after))

    def go_on() -> None:
        shown = scenes.to_go_on_from(desk.campaign, desk.campaign.scenes[desk.selection.scene or ""])
        desk.do(scenes.go_on if shown == desk.campaign.overview.scene else scenes.play, shown)
        desk.show_dock("scene")

    def page() -> "ScenePage":
        from gmscreen_ui.docks.scene.panel import ScenePanel  # it brings the readers of documents

        desk.show_scene(desk.selection.scene or "")
        panel = window.docks["scene"].panel
        assert isinstance(panel, ScenePanel)
        return panel.page

    def start_fight() -> None:
        card = (shown := page()).fight
        if card.isVisibleTo(shown):
            card.start_button.click()
        elif card.opener.isVisibleTo(shown):
            card.opener.click()
        else:
            desk.notify(_("This text names no foe."))

    def played() -> bool:
        return (shown := scene()) is not None and shown.played

    def has_a_file() -> bool:
        source = (shown := scene()) and desk.campaign.source_of(
            scenes.scenario_of(desk.campaign, shown.id).id
        )
        return bool(source and source.path)

    def merge_up(shown: str) -> None:
        from gmscreen.scenario import reshaping  # it brings the readers of documents

        if above := desk.do(reshaping.merge_up, shown):
            desk.show_scene(above)

    def looked_up() -> bool:
        return (shown := scene()) is not None and scenes.is_looked_up(desk.campaign, shown)

    return [
        MenuCommand(
            "import_scenario", "scenario/1", _("Import a scenario…"), lambda: transfers().import_file()
        ),
        MenuCommand(
            "import_notes", "scenario/1", _("Import a folder of notes…"), lambda: transfers().import_folder()
        ),
        MenuCommand("paste_scenario", "scenario/1", _("Paste a scenario…"), lambda: transfers().paste()),
        MenuCommand(
            "update_scenario",
            "scenario/1",
            _("Update from its file…"),
            lambda: transfers().update(desk.selection.scene or ""),
            enabled=has_a_file,
            hides=True,
        ),
        MenuCommand("new_scenario", "scenario/1", _("New scenario…"), partial(add, None)),
        MenuCommand(
            "go_on",
            "scenario/0",
            _("Play this scene, or the next"),
            go_on,
            ("Ctrl+PgDown",),
            enabled=scene,
        ),
        MenuCommand(
            "scene_fight",
            "scenario/0",
            _("Start this scene’s fight"),
            start_fight,
            ("Shift+N",),
            enabled=lambda: scene() and not desk.campaign.fight,
        ),
        MenuCommand(
            "next_passage",
            "",  # each has its button for the mouse
            _("Show the scene’s next passage"),
            lambda: page().show_next_passage(),
            ("Shift+R",),
            enabled=scene,
        ),
        MenuCommand(
            "tick_item",
            "",  # the boxes are the mouse's way
            _("Tick a clue or an item of the scene…"),
            lambda: desk.open_dialog(partial(scene_forms.tick_item, desk.selection.scene or "")),
            ("Shift+K",),
            enabled=scene,
        ),
        MenuCommand("new_scene", "scenario/2", _("New scene…"), lambda: add(desk.selection.scene)),
        about_scene(
            "edit_scene",
            2,
            _("Edit the scene"),
            lambda shown: desk.show_scene(shown, editing=not desk.selection.editing_scene),
        ),
        about_scene(
            "rename_scene",
            2,
            _("Rename the scene…"),
            lambda shown: desk.open_dialog(partial(scene_forms.rename_scene, shown)),
        ),
        MenuCommand(
            "scene_played",
            "scenario/2",
            _("Scene played"),
            lambda: desk.do(scenes.mark_played, desk.selection.scene or "", not played()),
            enabled=scene,
            checked=played,
        ),
        MenuCommand(
            "scene_looked_up",
            "scenario/3",
            _("Only to be looked up"),
            lambda: desk.do(scenes.mark_looked_up, desk.selection.scene or "", not looked_up()),
            enabled=scene,
            checked=looked_up,
        ),
        about_scene("merge_scene", 3, _("Merge into the scene above"), merge_up),
        about_scene("scene_up", 3, _("Move the scene up"), lambda shown: desk.do(scenes.shift, shown, False)),
        about_scene(
            "scene_down", 3, _("Move the scene down"), lambda shown: desk.do(scenes.shift, shown, True)
        ),
        about_scene(
            "delete_scene",
            3,
            _("Delete the scene and those under it"),
            lambda shown: desk.do(scenes.delete, shown),
        ),
        about_scene(
            "export_scenario",
            4,
            _("Export the scenario as Markdown…"),
            lambda shown: transfers().export(shown),
        ),
        about_scene(
            "print_scenario",
            4,
            _("Print the scenario…"),
            lambda _shown: ask_what_to_print(window, "scenario"),
        ),
    ]
