"""What a sitting must reach, as told by the window and the campaign."""

from PySide6.QtWidgets import QApplication

from gmscreen import i18n
from gmscreen_ui.shell.window import MainWindow
from gmscreen_ui.widgets import theme

# Each with the player's move that leads there. A demo is ready for the first; a new campaign must reach all.
PLAYING = {
    "fight": "add_foe",
    "wound": "act",
    "restart after a quit": "quit",
    "layout play": "layout",
    "layout combat": "layout",
    "panel tab": "panel_tab",
    "closed panel": "close_panel",
    "floating panel": "float_panel",
    "Tab": "tab",
    "Shift+Tab": "tab",
    "palette roll": "roll",
    "correction": "correct",
    "context menu": "context_menu",
}
GOALS = PLAYING | {
    "ScenarioDialog": "scenario",
    "ImportDialog": "stat_blocks",
    "paste": "stat_blocks",
    "drop": "stat_blocks",
    "scenario imported": "scenario",
    "characters imported": "stat_blocks",
    "PC made": "make_pc",
    "restart after a kill": "kill",
    "theme changed": "theme",
    "language changed": "language",
    "text size changed": "text_size",
    "layout prep": "layout",
    "scene typed in": "write",
    "link": "link",
    "table_rolled": "table",
    "fight from a scene": "fight_card",
    "players' screen": "players",
    "file chosen": "file_dialog",
    "nested loop": "file_dialog",
}


class Lookout:
    def __init__(self, reached, goals):
        self._goals = goals
        self._reached, self._looks, self._file, self._entries = reached, None, None, set()

    def missing(self):
        return [goal for goal in self._goals if not self._reached[goal]]

    def look(self, app, move, came_from):
        """After each step. `came_from` is the kind of dialog that was in front before it."""
        if dialog := QApplication.activeModalWidget():
            self._reached[type(dialog).__name__] += 1
        if isinstance(window := app.window, MainWindow):
            self._at_window(window, app.settings)
            self._at_campaign(app.file, move, came_from)

    def _at_window(self, window, settings):
        looks = {"theme": theme.colour("window").name(), "language": window.docks["log"].plain_title}
        looks["text size"] = theme.px(100)
        self._reached.update(
            f"{what} changed" for what in self._looks or () if looks[what] != self._looks[what]
        )
        self._looks = looks
        self._reached.update([f"layout {settings.layout}", f"language {i18n.language()}"])
        self._reached["floating panel"] += any(
            d.isFloating() and d.isVisible() for d in window.docks.values()
        )
        self._reached["players' screen"] += window.players.is_open

    def _at_campaign(self, file, move, came_from):
        campaign, log, reached = file.session.campaign, file.session.log, self._reached
        latest = [log[n] for n in range(max(0, len(log) - 5), len(log))]
        sizes = len(campaign.scenes), len(campaign.listing("pc"))
        if file is self._file:
            scenes, pcs = (now > before for now, before in zip(sizes, self._sizes, strict=True))
            reached["scenario imported"] += scenes and came_from == "ScenarioDialog"
            reached["PC made"] += pcs and move == "make_pc"
            for entry in (each for each in latest if each.id not in self._entries):
                kinds = {fact.kind for fact in entry.facts}
                reached.update([*kinds, "action"])
                reached["characters imported"] += "imported" in kinds and came_from == "ImportDialog"
                reached["wound"] += bool(kinds & {"damage", "vitality_lost", "put_out"})
                reached["correction"] += bool(entry.revisions)
                reached["palette roll"] += "free_roll" in kinds and move == "roll"
        self._file, self._sizes = file, sizes
        self._entries.update(each.id for each in latest)
        reached["fight"] += campaign.fight is not None
        reached["fight from a scene"] += (
            bool(campaign.fight and campaign.fight.scene) and move == "fight_card"
        )
