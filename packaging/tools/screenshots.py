"""Redraws the pictures of the README and of the guide from the real window."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QRect, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen import i18n
from gmscreen.dice.source import RandomDice
from gmscreen.games import GAMES
from gmscreen.play import scenes, turns
from gmscreen_resources import FOLDER
from gmscreen_ui.app.application import App
from gmscreen_ui.docks.forecast.panel import ForecastPanel
from gmscreen_ui.docks.scene.panel import ScenePanel
from gmscreen_ui.shell.window import MainWindow
from tools.virtual_display import display

DOCS = Path(__file__).resolve().parents[2] / "docs"
SIZE = (1600, 900)
GUIDE_WIDTH = 600
SEED = 5
GOBLIN_ATTACK = "a654"  # the row of the target, the total that the player calls, the damage


def wait(milliseconds: int = 300) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def open_demo(
    game: str, language: str, size: tuple[int, int] = SIZE, theme: str = "dark"
) -> tuple[App, MainWindow]:
    i18n.set_language(language)
    app = App()
    app.settings.layout, app.settings.desktops, app.settings.theme = "combat", {}, theme
    app.open_demo(GAMES[game])
    window = app.window
    assert isinstance(window, MainWindow)
    window.session.dice = RandomDice(SEED)  # for the foes, so that every run draws the same fight
    for hurt in window.desk.campaign.with_fresh_losses():  # its offer of heroism would take up the picture
        window.desk.do(turns.accept_loss, hurt.id)
    window.hints.button.click()
    window.showNormal()
    window.setGeometry(0, 0, *size)
    window.activateWindow()
    wait()
    window.workspace.reset()
    window.desk.release_keyboard()
    wait()
    return app, window


def type_keys(keys: str) -> None:
    for key in keys:
        focused = QApplication.focusWidget()
        assert focused
        QTest.keyClicks(focused, key)
        wait(30)
    wait()


def save(widget: QWidget, path: Path, height: int | None = None, width: int | None = None) -> None:
    picture = widget.grab(QRect(0, 0, widget.width(), height or widget.height()))
    if width and picture.width() > width:
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
    picture.save(str(path), quality=0)


def save_players_screen(window: MainWindow, path: Path) -> None:
    """Once the attack that has been typed is applied."""
    type_keys("\r")
    window.players.open(None)
    assert window.players.display
    save(window.players.display, path, width=GUIDE_WIDTH)


def draw_guide(language: str) -> None:
    app, window = open_demo("goblins", language, (1366, 768))
    type_keys(GOBLIN_ATTACK)
    save(window.docks["initiative"], FOLDER / "guide" / f"initiative-{language}.png", height=340)
    save(window.docks["calculator"], FOLDER / "guide" / f"attack-{language}.png", width=GUIDE_WIDTH)
    save_players_screen(window, FOLDER / "guide" / f"players-{language}.png")
    app.shut_down()
    app, window = open_demo("kosmos", language, (1366, 768))
    fight = window.desk.campaign.fight
    assert fight
    foes = (row for row, each in enumerate(fight.order, 1) if each.side == "foe")
    type_keys(f"a{next(foes)}124")
    save(
        window.docks["calculator"], FOLDER / "guide" / "kosmos" / f"attack-{language}.png", width=GUIDE_WIDTH
    )
    save(window.docks["initiative"], FOLDER / "guide" / "kosmos" / f"initiative-{language}.png", height=340)
    save_players_screen(window, FOLDER / "guide" / "kosmos" / f"players-{language}.png")
    app.shut_down()


def draw_readme() -> None:
    app, window = open_demo("goblins", "en")
    type_keys(GOBLIN_ATTACK)
    wait(1500)  # until the dice are saved
    save(window, DOCS / "combat.png")
    type_keys("\r")
    window.desk.run_command("end_fight")
    window.reminder.hide()
    window.desk.run_command("layout_play")
    window.desk.show_scene(scenes.in_order(window.desk.campaign)[2].id)
    wait(1500)
    scene = window.docks["scene"].panel
    while isinstance(scene, ScenePanel) and scene.page.fight.runner.busy:
        wait()
    save(window, DOCS / "play.png")
    app.shut_down()
    app, window = open_demo("kosmos", "en")
    window.desk.run_command("end_fight")
    window.reminder.hide()
    window.desk.run_command("layout_prep")
    window.desk.select(window.desk.campaign.of_kind("npc")[1].id)
    window.desk.choose_encounter(list(window.desk.campaign.encounters)[-1])
    wait()
    forecast = window.docks["forecast"].panel
    while isinstance(forecast, ForecastPanel) and forecast.runner.busy:
        wait()
    save(window, DOCS / "prep.png")
    app.shut_down()


def main() -> None:
    with tempfile.TemporaryDirectory() as home, display("1920x1920"):
        os.environ["GMSCREEN_HOME"] = home
        qt = QApplication([])
        for language in i18n.LANGUAGES:
            draw_guide(language)
        draw_readme()
        qt.shutdown()


if __name__ == "__main__":
    main()
