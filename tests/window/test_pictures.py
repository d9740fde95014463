"""Forms and the log are pictures until they are used, and are drawn ahead of the key. None of it may show."""

import random
from functools import partial

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible, QCursor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from gmscreen_ui.forms.card import Picture
from gmscreen_ui.forms.fields import Press
from gmscreen_ui.widgets.button import Button

ENTER = "<Return>"
LEFT = Qt.MouseButton.LeftButton


def rest(gm):
    gm.qtbot.waitUntil(lambda: gm.window.saving.file.writer.saved and not gm.window.idle.busy)
    gm.settle()


def pixels(picture):
    return picture.toImage().convertToFormat(QImage.Format.Format_RGB32)


def middle(page, key, control=0):
    """In the window, where a real pointer would be."""
    return page.mapTo(page.window(), QRect(*page.spot(key).controls[control][0]).center())


def sheet_of(gm):
    return gm.panel("sheet").view.page


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_what_is_repainted_bit_by_bit_is_what_a_whole_repaint_shows(gm, game):
    chance, window = random.Random(4), gm.open_demo(game).window
    QApplication.setCursorFlashTime(0)
    hit = ("a", ENTER, ENTER, ENTER, "<Esc>")
    moves = [("<Space>",), hit, hit[:3], ("<Ctrl+Z>",), ("x",), ("<Down>",), ("d", "3", "4", ENTER)]
    for _move in range(30):
        keys = chance.choice(moves)
        rest(gm.keys("<Esc>", *keys))
        assert pixels(window.screen().grabWindow(window.winId())) == pixels(window.grab()), keys


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_a_field_looks_the_same_with_its_editor_as_without(gm, game):
    gm.open_demo(game)
    for page in (gm.form.page, sheet_of(gm)):
        area = QRect(
            0, 0, page.width(), page.spot("notes").box[1] if "notes" in page.fields else page.height()
        )
        at_rest = pixels(page.grab(area))
        page.keep_all_editors(True)
        assert len(page.editors) > 8
        assert pixels(page.grab(area)) == at_rest


def test_the_next_turn_and_a_rolled_blow_are_drawn_before_their_key(demo, monkeypatch):
    drawn, draw = [], Picture._draw
    monkeypatch.setattr(
        Picture, "_draw", lambda card, *where: (drawn.append(card.spoken), draw(card, *where))
    )
    demo.run("rename_campaign").keys("Anew", ENTER).settle_window(
        (1391, 801)
    )  # a size that nothing is drawn for
    demo.press("X").load_dice(2, 3, 6, 5, 4)
    for before, key in (((), "Space"), (("a", ENTER, ENTER), "Return")):
        drawn.clear()
        rest(demo.keys(*before))
        assert drawn
        drawn.clear()
        demo.press(key)
        assert drawn == []
    assert demo.last_logged.startswith("Captain Vorn attacks")


def test_looking_ahead_neither_plays_nor_uses_the_tables_dice(demo):
    demo.run("house_rules").choose("initiative", "Each round").apply()
    demo.pass_turns_to("Guard 6").load_dice(1, 2, 3)
    before, logged = demo.campaign, len(demo.session.log)
    rest(demo)
    assert (demo.campaign is before, len(demo.session.log), demo.session.dice.faces) == (
        True,
        logged,
        [1, 2, 3],
    )
    assert demo.press("Space").session.dice.faces == []


def test_the_pointer_brings_a_real_button_with_its_tooltip(demo):
    page, window = sheet_of(demo), demo.window
    assert not page.findChildren(Button)
    QTest.mouseMove(window.windowHandle(), middle(page, "schooled"))
    demo.settle()
    assert "can use balms" in window.childAt(middle(page, "schooled")).toolTip()


def test_a_touch_with_no_hover_edits_a_score_and_steps_a_number(demo):
    sheet, attack = sheet_of(demo), demo.form.page
    QTest.mouseClick(sheet, LEFT, pos=sheet.mapFrom(demo.window, middle(sheet, "FOR")))
    assert demo.keys("5", ENTER).sheet("Grizzk").FOR == 5
    key = next(key for key in attack.fields if key.endswith("/modifier"))
    QTest.mouseClick(attack, LEFT, pos=attack.mapFrom(demo.window, middle(attack, key, 2)))
    assert attack.fields[key].text == "1"


def test_tab_goes_through_every_panel_and_comes_back(demo):
    start, seen = QApplication.focusWidget(), []
    for key in ("Tab", "Shift+Tab"):
        names = [demo.press(key) and QApplication.focusWidget().accessibleName()]
        while QApplication.focusWidget() is not start:
            names.append(demo.press(key) and QApplication.focusWidget().accessibleName())
            assert len(names) < 150, " | ".join(names)
        seen.append(names[:-1])
    assert {"Attacker", "FOR", "GM’s notes", "Log", "Composure for Morve"} <= set(seen[0])
    assert seen[1] == seen[0][::-1]


def test_a_screen_reader_gets_a_widget_for_every_field(demo, monkeypatch):
    def names():
        return {line.accessibleName() for line in demo.window.findChildren(QLineEdit) if line.isVisible()}

    assert not names()
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    demo.press("Space")
    demo.qtbot.waitUntil(lambda: {"Attacker", "Target", "FOR", "CHA"} <= names())
    log = demo.panel("log").page
    demo.qtbot.waitUntil(lambda: log.childAt(20, 20) is not None)
    model = demo.listing.model()
    assert "acting now" in model.index(demo.listing.currentRow(), 0).data(Qt.ItemDataRole.AccessibleTextRole)


def test_the_log_can_be_selected_and_leaves_the_keyboard_alone(demo):
    log, window = demo.panel("log").page, demo.window.windowHandle()
    word = log.mapTo(demo.window, QPoint(20, 30))
    QTest.mouseMove(window, word)
    demo.settle()
    QTest.mouseDClick(window, LEFT, pos=word)
    assert log.browser().textCursor().selectedText() == "Pustule"
    assert demo.press("Space").active == "Captain Vorn"


def test_words_selected_in_the_log_are_copied(demo):
    word, window = demo.panel("log").page.mapTo(demo.window, QPoint(20, 30)), demo.window.windowHandle()
    QTest.mouseMove(window, word)
    demo.settle()
    QTest.mouseDClick(window, LEFT, pos=word)
    demo.press("Ctrl+C")
    assert QApplication.clipboard().text() == "Pustule"


def test_a_click_counts_though_the_form_is_redrawn_while_the_button_is_down(demo):
    page, window = sheet_of(demo), demo.window.windowHandle()
    button, before = middle(page, "schooled"), page.fields["schooled"].on
    for point in (button, demo.listing.mapTo(demo.window, QPoint(20, 20)), button):
        QTest.mouseMove(window, point)
        demo.settle()
    QTest.mousePress(window, LEFT, pos=button)
    demo.press("X")
    QTest.mouseRelease(window, LEFT, pos=button)
    demo.settle()
    assert page.fields["schooled"].on != before


def test_space_passes_the_turn_once_the_field_that_had_the_keyboard_has_gone(demo):
    demo.editor("schooled").stop.setFocus()
    demo.desk.select(None)
    assert "schooled" not in sheet_of(demo).fields
    assert demo.press("Space").active == "Captain Vorn"


def test_a_quick_pointer_leaves_no_button_lit_behind_it(demo, request):
    request.addfinalizer(partial(QCursor.setPos, QCursor.pos()))
    page = sheet_of(demo)
    keys = [key for key, field in page.fields.items() if isinstance(field, Press)][:4]
    for point in (*(middle(page, key) for key in keys), demo.listing.mapTo(demo.window, QPoint(20, 20))):
        QCursor.setPos(demo.window.mapToGlobal(point))
        demo.settle()
    assert set(keys) <= set(page.editors)
    assert [key for key in keys if page.editors[key].stop.underMouse()] == []
