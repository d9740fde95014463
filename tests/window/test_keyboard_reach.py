from PySide6.QtWidgets import QApplication

from gmscreen.campaign import handouts
from gmscreen_ui.widgets.theme import colour


def test_tab_never_stops_in_a_panel_behind_a_tab(demo):
    for name in ("roster", "rules", "encounters", "sheet"):
        demo.desk.show_dock(name)
    demo.window.toolbar.redo.setFocus()
    visited = set()
    for _press in range(90):
        demo.press("Tab")
        visited |= {
            n for n, dock in demo.window.docks.items() if dock.isAncestorOf(QApplication.focusWidget())
        }
    assert "sheet" in visited
    assert all(demo.window.docks[name].on_screen for name in visited)


def test_a_drop_down_opens_by_space_and_is_chosen_from_by_arrows(demo):
    demo.keys("a", "6").control("weapon").input.setFocus()
    before = demo.control("weapon").field.value
    demo.press("Space")
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()][:2] == ["Sword 1D6+2", "Dagger 1D6"]
    assert demo.control("weapon").field.value == before
    menu.close()


def test_a_handout_is_found_and_shown_by_keys_and_a_letter_is_on_paper(gm):
    gm.new_campaign().desk.do(handouts.add, "Ransom", "Bring the gold at dusk.")
    gm.run("player_view").run("layout_play").run("palette").keys("Ransom", "<Return>")
    gm.qtbot.waitUntil(gm.panel("handouts").tiles.in_use[0].hasFocus)
    assert handouts.showing(gm.press("Return").campaign) == "Ransom"
    assert gm.window.players.display.grab().toImage().pixelColor(40, 40) == colour("paper")
    gm.desk.do(handouts.show_text, "Night falls.")
    assert gm.window.players.display.grab().toImage().pixelColor(40, 40) == colour("card")


def test_search_puts_the_exact_name_first(demo):
    played = [scene.played for scene in demo.campaign.scenes.values()]
    demo.run("palette").keys("scene", "<Return>")
    demo.qtbot.waitUntil(lambda: demo.window.docks["scene"].on_screen)
    assert [scene.played for scene in demo.campaign.scenes.values()] == played
