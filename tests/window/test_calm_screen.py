"""What stays out of the GM's way: short menus, banners that move nothing, and panels that give up their room."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu, QMenuBar, QScrollArea

from gm import LEFT
from gmscreen import i18n
from gmscreen.campaign.rolling import Rolling
from gmscreen.play import handouts
from mouse import right_click

MOST_ROWS = 13


def rows_of(menu):
    rows = [action for action in menu.actions() if action.isVisible() and not action.isSeparator()]
    yield menu.title(), len(rows)
    for submenu in menu.findChildren(QMenu):
        yield from rows_of(submenu)


def places(gm):
    return {name: dock.geometry() for name, dock in gm.window.docks.items() if dock.on_screen}


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_no_menu_is_long(gm, game):
    gm.open_demo(game).click("More")
    right_click(gm, gm.listing.viewport(), gm.row_point(gm.order[0]))
    assert gm.window.findChild(QMenuBar)
    menus = [each for menu in gm.window.findChildren(QMenu) for each in rows_of(menu)]
    assert len(menus) > 20
    assert [each for each in menus if each[1] > MOST_ROWS] == []


def test_a_banner_moves_no_panel(demo):
    before = places(demo)
    demo.window.complain("Something long. " * 40)
    demo.settle()
    assert places(demo) == before
    banner = demo.window.alerts.problem
    assert banner.visibleRegion().boundingRect().size() == banner.size()
    assert demo.click("Dismiss", banner).text(demo.window.alerts) == ""
    assert places(demo) == before


def test_an_empty_panel_gives_up_its_room_until_it_is_filled(gm):
    gm.new_campaign().run("layout_play")
    docks = gm.window.docks
    assert docks["handouts"].height() < 100 < 500 < docks["calculator"].height()
    gm.desk.do(handouts.add, "Letter", "Come alone.")
    gm.settle()
    assert docks["handouts"].height() > 150


def test_in_combat_the_sheet_is_a_stat_block_with_the_editor_a_click_away(demo):
    sheet = demo.panel("sheet")
    assert "Sword 9 to hit, 1D6+2 damage" in demo.text(sheet)
    assert "FOR" not in sheet.view.shown
    demo.click("Edit", sheet).fill("FOR", "5", "Return")
    assert demo.sheet("Grizzk").FOR == 5
    assert "FOR" not in demo.select("Morve").panel("sheet").view.shown
    assert "FOR" in demo.run("layout_prep").panel("sheet").view.shown


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_a_whole_attack_and_ten_lines_of_log_fit_a_laptop_in_french(gm, game, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr")
    i18n.set_language("fr")
    gm.open_demo(game, Rolling()).load_dice(*[5, 6] * 3)
    gm.settle_window((1366, 740)).keys("d", "5" if game == "goblins" else "1", "3", "<Return>")
    assert gm.panel("calculator").offers.isVisible()
    form, resting = gm.form, gm.form.pad.mapTo(gm.window, QPoint())
    gm.keys("5" if game == "goblins" else "10")
    assert form.pad.mapTo(gm.window, QPoint()) == resting
    gm.keys("4")
    assert form.scroll_area.verticalScrollBar().maximum() == 0
    log = gm.panel("log").text
    assert log.viewport().height() >= 10 * log.fontMetrics().lineSpacing()


def test_every_total_is_legible_on_the_pad_of_a_narrow_panel(gm):
    gm.open_demo("kosmos", Rolling()).run("layout_play").settle_window()
    gm.form.pad.setFixedWidth(380)
    gm.settle()
    drawn = [gm.button(total, gm.form.pad).grab().toImage() for total in ("10", "11", "12")]
    assert drawn[0] != drawn[1] != drawn[2]


def test_a_hint_gives_way_to_a_banner(demo):
    hints, banner = demo.window.hints, demo.window.alerts.ran_out
    shown = hints.height()
    banner.say("Time is up")
    demo.settle()
    assert (shown > 0, hints.height(), banner.isVisible()) == (True, 0, True)
    banner.say("")
    demo.settle()
    assert hints.height() == shown


def test_a_double_click_shows_a_handout_once(demo):
    demo.run("layout_play").run("add_text").fill("text", "Run", finish="").apply().settle_window()
    tile = demo.panel("handouts").tiles.in_use[-1]
    demo.panel("handouts").findChild(QScrollArea).ensureWidgetVisible(tile)
    demo.settle()
    QTest.mouseDClick(demo.window.windowHandle(), LEFT, pos=tile.mapTo(demo.window, QPoint(20, 20)))
    demo.settle()
    assert tile.showing


def test_the_toolbar_keeps_one_row_in_french_while_a_text_is_shown_in_a_fight(gm, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr")
    i18n.set_language("fr")
    gm.open_demo("goblins").run("player_view")
    height = gm.settle_window((1366, 740)).window.toolbar.height()
    gm.desk.do(handouts.show, gm.desk.do(handouts.add, "Une lettre assez longue", "Venez ce soir."))
    assert (gm.settle_window().window.toolbar.take_back.isVisible(), gm.window.toolbar.height()) == (
        True,
        height,
    )
