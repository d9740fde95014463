import pytest
from PySide6.QtWidgets import QApplication

from gmscreen import i18n
from gmscreen.campaign import evenings
from gmscreen.games import GAMES
from gmscreen.play import effects, fights, scenes
from gmscreen.storage.home import Settings
from gmscreen_ui.shell.palette import Palette
from gmscreen_ui.shell.reader import Reader


@pytest.mark.parametrize(("language", "recent"), [("en", 0), ("fr", 0), ("en", 8)])
def test_the_welcome_page_opens_with_nothing_to_scroll(gm, tmp_path, language, recent):
    i18n.set_language(language)
    Settings(recent=[str(tmp_path / f"A campaign that is gone {n}.gmscreen") for n in range(recent)]).save()
    gm.start().settle()
    assert gm.window.problem.isVisible() == bool(recent)
    assert not gm.window.verticalScrollBar().isVisible()
    gm.window.name.returnPressed.emit()
    gm.settle()
    assert (gm.window.name_problem.isVisible(), gm.window.verticalScrollBar().isVisible()) == (True, False)


def test_the_welcome_page_stays_on_a_monitor_that_is_too_low_for_it(gm):
    Settings(text_percent=150).save()
    gm.start().settle()
    assert gm.window.height() <= QApplication.primaryScreen().availableGeometry().height()


def test_the_guide_opens_before_there_is_any_campaign(gm):
    gm.launch().window.name.setFocus()
    assert "no Save button" in gm.press("F1").window.findChild(Reader).page.toPlainText()


def test_a_campaign_is_begun_by_keyboard_and_says_what_comes_first(gm):
    gm.launch().window.name.setFocus()
    gm.keys("Thyrea", "<Tab>", "<Right>", "<Space>", "<Tab>", "<Return>").settle_window()
    assert (gm.campaign.game.key, gm.desk.is_preparing) == ("kosmos", True)
    assert "Import a scenario…" in gm.text(gm.window.hints)
    gm.click("New PC", gm.window.hints).keys("Ianthe", "<Return>")
    assert (gm.character("Ianthe").kind, gm.window.hints.isHidden()) == ("pc", False)
    gm.desk.do(scenes.add, "The ford", None)
    gm.settle()
    assert gm.window.hints.isHidden()


def test_the_party_panel_adds_a_pc_whatever_was_made_last(demo):
    demo.keys("<Ctrl+N>", "Ogre", "<Return>").run("layout_play")
    demo.click("New PC", demo.panel("party")).keys("Crotte", "<Return>")
    assert (demo.character("Ogre").kind, demo.character("Crotte").kind) == ("template", "pc")


@pytest.mark.parametrize(
    ("language", "key", "title"), [("en", "Alt+S", "&Scenario"), ("fr", "Alt+J", "&Jeu")]
)
def test_alt_opens_a_menu(gm, language, key, title):
    i18n.set_language(language)
    gm.open_demo("goblins").press(key)
    assert QApplication.activePopupWidget().title() == title
    QApplication.activePopupWidget().close()


def test_search_puts_a_scene_of_that_name_before_a_rule_that_holds_the_word(gm):
    gm.open_demo("kosmos").desk.do(scenes.add, "Damage done", None)
    palette = gm.run("palette").window.findChild(Palette)
    palette.query.setText("damage d")
    assert palette.hits[0].label == "Damage done"


def test_between_fights_a_sheet_that_is_searched_for_takes_the_keyboard(demo):
    demo.press("Ctrl+E").run("layout_prep").run("palette").keys("Pustule", "<Return>")
    demo.qtbot.waitUntil(lambda: demo.window.docks["sheet"].isAncestorOf(QApplication.focusWidget()))


def test_a_roll_between_fights_stays_in_view(demo):
    demo.press("Ctrl+E").run("layout_play").run("free_roll").keys("2d6", "<Return>", "<Return>", "<Return>")
    assert demo.last_logged.startswith("2")
    assert demo.last_logged in demo.text(demo.panel("calculator"))


def test_a_fight_is_won_when_the_last_foe_is_dying(demo):
    for name in [name for name in demo.order if name.startswith("Guard")]:
        demo.desk.do(fights.remove, demo.character(name).id)
    demo.run("damage").keys("3", "60", "<Return>")
    assert "Dying" in demo.badges("Captain Vorn")
    assert demo.click("End the fight", demo.panel("calculator")).campaign.fight is None


def test_between_fights_a_crisis_shows_in_the_party_and_xp_is_one_click_away(demo):
    demo.press("Ctrl+E").run("layout_play")
    grizzk = demo.character("Grizzk").id
    demo.desk.do(lambda draft: effects.begin(draft, grizzk, "Panic", effects.for_minutes(draft, 5)))
    row = next(row for row in demo.panel("party").rows.in_use if row.who == grizzk)
    assert "Panic" in row.accessibleDescription()
    assert "XP" in demo.click("Award XP", demo.panel("calculator")).text()


def test_a_roll_narrowed_from_the_party_goes_to_a_pc_and_loot_is_always_offered(demo):
    demo.press("Ctrl+E").run("layout_play").desk.select(demo.character("Captain Vorn").id)
    demo.run("action_roll").click("The whole party").click("The whole party")
    assert demo.campaign.characters[demo.control("target").field.value].kind == "pc"
    assert demo.press("Esc").click("Give or loot", demo.panel("calculator")).form.form.title == "Give or loot"


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_each_demo_opens_in_the_middle_of_a_fight_from_its_scenario(gm, game, language):
    i18n.set_language(language)
    gm.launch(lambda app: app.open_demo(GAMES[game]))
    assert gm.active and gm.campaign.overview.scene and gm.campaign.handouts


def test_search_leads_to_a_note_of_the_log(demo):
    demo.desk.do(evenings.remark, "They were followed.", True)
    demo.run("palette").keys("followed", "<Return>")
    text = demo.panel("log").text.toPlainText()
    assert "They were followed." in text and "Fouinard" not in text
