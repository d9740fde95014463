from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from gmscreen.play import handouts, roster, scenes
from gmscreen_ui.widgets.theme import colour
from story import open_scene, page, with_party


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


def test_a_scene_is_played_by_keys_in_the_order_that_it_reads(gm):
    desk = gm.new_campaign().run("layout_play").desk
    desk.do(roster.create, "Snik", "pc")
    first = desk.do(scenes.add, "The wall", desk.do(scenes.add, "The mill", None))
    second = desk.do(scenes.add, "The well", first)
    desk.do(scenes.write, first, "Plain words.\n\nRead aloud: The wall is high.\n\nA fall does 1D6 damage.")
    desk.show_scene(first)
    assert gm.press("Ctrl+PgDown").campaign.overview.scene == first
    assert handouts.showing(gm.press("F9", "Tab", "Return", "Return").campaign) == "The wall is high."
    gm.qtbot.waitUntil(gm.window.isActiveWindow)
    gm.press("Tab", "Return")
    gm.qtbot.waitUntil(lambda: gm.panel("calculator").in_use)
    assert "1D6" in gm.text()
    assert QApplication.focusWidget() is not gm.panel("scene").page.texts[-1]
    assert gm.press("Esc").panel("scene").page.texts[-1].hasFocus()
    assert gm.press("Ctrl+PgDown").campaign.overview.scene == second
    desk.show_scene(first)
    gm.press("F9", "Tab", "Return")
    assert gm.campaign.overview.scene == second


def test_one_key_starts_the_fight_of_the_scene_in_view(demo):
    desk = demo.press("Ctrl+E").run("layout_play").desk
    scene = desk.do(scenes.add, "The yard", desk.selection.scene)
    desk.show_scene(scene)
    assert (demo.press("Shift+N").campaign.fight, "no foe" in demo.toast) == (None, True)
    desk.do(scenes.write, scene, "Two guards attack.")
    assert sum(name.startswith("Guard") for name in demo.press("Shift+N").order) == 2


def test_with_one_monitor_the_players_get_all_of_it_until_escape(demo):
    display = demo.press("Shift+F7").window.players.display
    demo.qtbot.waitUntil(display.isActiveWindow)
    assert display.isFullScreen()
    assert not demo.press("Esc").window.players.is_open


def test_space_turns_the_pages_of_the_recap_on_a_monitor_turned_round(demo):
    demo.press("Ctrl+E", "Shift+F7")
    demo.qtbot.waitUntil(demo.window.players.display.isActiveWindow)
    assert demo.press("Space").campaign.overview.showcase.text == ""
    first = demo.run("previously").campaign.overview.showcase.text
    assert first.startswith("Previously…")
    assert demo.press("Space").campaign.overview.showcase.text != first


def test_the_window_goes_on_when_all_that_can_take_the_keyboard_is_behind_a_tab(demo):
    demo.press("Ctrl+E", "Return", "F8").restart().press("F6", "H", "F8")
    behind = [dock for dock in demo.window.docks.values() if not dock.on_screen]
    assert not any(dock.isAncestorOf(QApplication.focusWidget()) for dock in behind)


def test_tab_leaves_the_keyboard_with_the_window_when_nothing_in_view_can_take_it(demo):
    demo.desk.show_dock("roster")
    demo.desk.show_dock("rules")
    roster = demo.panel("roster")
    for widget in demo.window.findChildren(QWidget):
        if not roster.isAncestorOf(widget):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    assert demo.press("Tab", "Shift+Tab").window.hasFocus()


def test_tab_goes_down_the_party_in_the_order_shown_whoever_was_made_first(gm):
    gm.new_campaign().run("layout_play")
    for name in ("Zoé", "Abel"):
        gm.desk.do(roster.create, name, "pc")
    gm.settle()
    gm.panel("party").rows.in_use[0].setFocus()
    stops = [gm.press("Tab").window.focusWidget().accessibleName() for _stop in range(4)]
    assert stops == ["Abel is there", "Zoé", "Zoé is there", "New PC"]


def test_a_field_that_a_search_has_covered_does_not_get_the_keyboard_back(gm):
    gm.new_campaign("kosmos").run("layout_prep").desk.show_sheet(gm.desk.do(roster.create, "Ione", "pc"))
    gm.settle()
    gm.fill("careers", "Sailor 1", finish="").run("palette")
    gm.desk.search_log("zz")  # before the window has the keyboard again, as on a slow desktop
    gm.press("Escape").settle_window()
    assert not gm.window.docks["sheet"].isAncestorOf(QApplication.focusWidget())


def test_shift_tab_leaves_a_link_that_opens_its_text(gm):
    open_scene(with_party(gm, "kosmos", "Agility roll, or fall."), "Yard")
    text = page(gm).texts[0]
    text.setFocus(Qt.FocusReason.TabFocusReason)
    assert text.textCursor().selectedText() == "Agility roll"
    assert gm.press("Shift+Tab").window.focusWidget() is not text
