"""The GM sees a text as the players will before they do, and can take it back."""

from datetime import timedelta

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm import LEFT
from gmscreen.campaign import evenings
from gmscreen.games import recaps_of
from gmscreen.play import fights, handouts, roster, scenes, withholding
from gmscreen_ui.campaign_widgets.remark_line import RemarkLine
from gmscreen_ui.docks.scene.cards import AloudCard
from gmscreen_ui.players.first_look import FirstLook
from gmscreen_ui.procedures import showing
from mouse import right_click
from story import click_words, drop, open_scene, preview, scene

ENTER = "<Return>"
MILL = """# Mill

## Loft

Read aloud: The wheel turns. (The miller did it.) A clock ticks.

Chalk on the wall. Flee the miller. He wrote it himself.

> Flour everywhere.

Butin : une bague (maudite, ne pas le dire).

## Handout 1: The diary

{diary}
"""


@pytest.fixture
def mill(gm, tmp_path):
    diary = " ".join(f"On day {n} it rained again." for n in range(60))
    (path := tmp_path / "mill.md").write_text(MILL.format(diary=diary), encoding="utf-8")
    gm.new_campaign().run("new_pc").keys("Ana", ENTER)
    drop(gm, path)
    return open_scene(gm.click_on(preview(gm).main_button).settle_window(), "Loft")


def look(gm):
    return next((each for each in gm.window.findChildren(FirstLook) if each.isVisible()), None)


def toggle(gm, words):
    source = look(gm).source
    span = next(link[:2] for link in source.links if link[2].words == words)
    return gm.click_on(source.viewport(), next(source.rects_of(*span)).center().toPoint())


def screen(gm):
    return gm.window.players.public()


def recap(gm):
    evening = evenings.in_order(gm.campaign)[-1]
    return " ".join(
        each.text for each in recaps_of(gm.campaign, gm.session.log).page(evening, True).paragraphs
    )


def cards(gm):
    return [part for part in gm.panel("scene").page.parts if isinstance(part, AloudCard)]


def test_a_passage_is_first_seen_as_the_players_will_see_it(mill):
    mill.click("Preview…", mill.panel("scene"))
    assert (look(mill).screen_.view.text, screen(mill).text) == ("The wheel turns. A clock ticks.", "")
    assert screen(mill.click("Cancel", look(mill))).text == ""
    mill.click("Preview…", mill.panel("scene")).click("Show", look(mill))
    assert screen(mill).text == "The wheel turns. A clock ticks."


def test_a_passage_approved_in_preparation_shows_in_one_click_a_week_later(mill):
    mill.click("Preview…", mill.panel("scene")).click("Approve for later", look(mill))
    assert (screen(mill).text, mill.campaign.evenings) == ("", {})
    open_scene(mill.restart(), "Loft").click("Show", mill.panel("scene"))
    assert (screen(mill).text, look(mill)) == ("The wheel turns. A clock ticks.", None)


def test_one_click_puts_an_aside_back_and_the_passage_needs_a_new_look(mill):
    mill.click("Preview…", mill.panel("scene")).click("Approve for later", look(mill)).settle_window()
    click_words(mill, "(The miller did it.)").press("Return")
    assert look(mill) is None and not screen(mill).text  # the keyboard has not fallen on a button
    mill.click("Preview…", mill.panel("scene"))
    dialog = look(mill)
    assert "miller did it" in dialog.screen_.view.text
    assert (
        screen(toggle(mill, "(The miller did it.)").click("Show", dialog)).text
        == "The wheel turns. A clock ticks."
    )


def test_any_sentence_is_held_back_from_the_preview_and_stays_so(mill):
    toggle(mill.click("Preview…", mill.panel("scene")), "A clock ticks.")
    assert screen(mill.click("Show", look(mill))).text == "The wheel turns."
    open_scene(mill.restart(), "Loft")
    assert cards(mill)[0].passage.text == "The wheel turns."
    assert cards(click_words(mill, "A clock ticks."))[0].passage.text == "The wheel turns. A clock ticks."


def passage(gm, text):
    gm.desk.do(scenes.write, scene(gm, "Loft").id, f"Read aloud: {text}")
    return open_scene(gm, "Loft").click("Preview…", gm.panel("scene"))


@pytest.mark.parametrize(
    ("text", "clicked"),
    [
        ("Roll (or choose) on the table. Dust rises.", "Roll on the table."),
        ("Dust rises. It is a trap (see page 3).", "It is a trap ."),
    ],
)
def test_a_sentence_is_held_back_whole_around_its_brackets(mill, text, clicked):
    toggle(passage(mill, text), clicked)
    assert screen(mill.click("Show", look(mill))).text == "Dust rises."


@pytest.mark.parametrize("put_back", [False, True])
def test_a_sentence_with_the_true_name_of_someone_disguised_begins_held_back(mill, put_back):
    who = mill.desk.do(roster.introduce, "Odo Grist")
    mill.desk.do(fights.set_alias, who, "The pilgrim")
    passage(mill, "Dust rises. Odo has been here.")
    assert "true name" in mill.text(look(mill))
    if put_back:
        toggle(mill, "Odo has been here.")
    assert screen(mill.click("Show", look(mill))).text == "Dust rises." + " Odo has been here." * put_back


def test_a_name_in_a_sentence_that_is_held_back_shrinks_with_it(mill):
    mill.desk.do(roster.introduce, "Odo")
    toggle(passage(mill, "Odo greets Ana. Odo paid them."), "Odo paid them.").click("Show", look(mill))
    document = cards(mill.settle_window())[0].text.document()
    said = document.find("Odo")
    held, rest = document.find("Odo", said), document.find("paid")
    sizes = [each.charFormat().font().pixelSize() for each in (said, held, rest)]
    assert sizes[0] != sizes[1] == sizes[2]


@pytest.mark.parametrize("key", [ENTER, "<Space>"])
def test_enter_shows_a_passage_once_a_sentence_is_held_back_by_keyboard(mill, key):
    dialog = look(mill.click("Preview…", mill.panel("scene")))
    dialog.activateWindow()
    mill.qtbot.waitUntil(dialog.isActiveWindow)
    mill.keys("<Tab>", key, ENTER)
    assert screen(mill).text == "A clock ticks."


def test_a_quotation_is_the_gms_until_they_say_what_it_means(mill):
    assert len(cards(mill)) == 1
    mill.click("Read to the players")
    assert [card.passage.text for card in cards(mill)][1:] == ["Flour everywhere."]
    assert "In this document" not in mill.text(mill.panel("scene"))


def select(gm, words):
    text = next(each for each in gm.panel("scene").page.texts if words in each.toPlainText())
    text.setTextCursor(text.document().find(words, QTextCursor(text.document())))
    return right_click(gm, text.viewport())


def test_any_words_are_shown_or_made_a_handout(mill):
    select(mill, "Flee the miller.").click_in_menu("Show to the players…").click("Show", look(mill))
    assert screen(mill).text == "Flee the miller."
    select(mill.settle_window(), "Chalk on the wall.").click_in_menu("Make it a handout")
    assert handouts.in_order(mill.campaign)[-1].text == "Chalk on the wall."


def test_a_handout_is_not_named_after_words_that_are_held_back_from_it(mill):
    select(mill, "Chalk on the wall. Flee the miller.").click_in_menu("Make it a handout")
    handout = handouts.in_order(mill.campaign)[-1]
    showing.toggle_handout(mill.settle_window().desk, handout.id)
    mill.settle()
    toggle(mill, "Chalk on the wall.").click("Show", look(mill))
    assert mill.campaign.handouts[handout.id].title == "Flee the miller."


@pytest.mark.parametrize("is_on_it", [True, False])
def test_a_menu_is_about_the_link_that_tab_has_selected_only_when_it_is_asked_for_there(mill, is_on_it):
    mill.desk.do(roster.introduce, "Odo Grist")
    mill.desk.do(scenes.write, scene(mill, "Loft").id, "Dust rises, and behind the sacks Odo waits.")
    (text,) = open_scene(mill, "Loft").panel("scene").page.texts
    text.setFocus()
    text.setTextCursor(text.document().find("Odo"))
    point = (
        text.cursorRect().center() + QPoint(3, 0) if is_on_it else QPoint(12, text.cursorRect().center().y())
    )
    text.customContextMenuRequested.emit(point)
    offers = " ".join(action.text() for action in QApplication.activePopupWidget().actions())
    QApplication.activePopupWidget().close()
    assert ("Odo Grist" in offers, "“Odo”" in offers) == (is_on_it, False)


def test_going_on_from_a_handout_that_was_looked_up_does_not_play_it(mill):
    open_scene(mill.press("Ctrl+PgDown"), "Handout 1: The diary").press("Ctrl+PgDown")
    assert (scene(mill, "Loft").played, scene(mill, "Handout 1: The diary").visited) == (True, False)


def test_a_handout_is_in_its_scene_and_a_long_one_turns_pages(mill):
    open_scene(mill, "Handout 1: The diary").click("Preview…", mill.panel("scene")).click("Show", look(mill))
    read = []
    for page in ("1/3", "2/3", "3/3"):
        read.append(screen(mill).text)
        assert screen(mill).page == page
        mill.settle_window().click_on(mill.window.toolbar.page)
    assert " ".join(read) == handouts.in_order(mill.campaign)[0].text


def test_what_was_shown_by_mistake_leaves_the_screen_and_the_recap_in_one_click(mill):
    mill.click("Preview…", mill.panel("scene")).click("Show", look(mill)).settle_window()
    mill.click("Withdraw", mill.panel("scene")).click("Show", mill.panel("scene"))
    assert "The wheel turns." in recap(mill)
    mill.click("Take back")
    assert (screen(mill).text, "wheel" in recap(mill), cards(mill)[0].button.face.label) == (
        "",
        False,
        "Preview…",
    )
    assert "(kept from the players)" in mill.run("show_log").panel("log").text.toPlainText()
    assert "The wheel turns." in recap(mill.run("undo"))


def test_what_was_withdrawn_can_still_be_taken_back(mill):
    mill.click("Preview…", mill.panel("scene")).click("Show", look(mill)).settle_window()
    assert "The wheel turns." in recap(mill.run("withdraw"))
    assert "wheel" not in recap(mill.run("take_back_shown"))


def test_previously_offers_no_way_to_take_back_an_earlier_passage(mill):
    mill.click("Preview…", mill.panel("scene")).click("Show", look(mill)).settle_window()
    assert mill.window.toolbar.take_back.isVisible()
    mill.run("previously").settle_window()
    assert "Previously" in screen(mill).text
    assert not mill.window.toolbar.take_back.isVisible()


def test_enter_does_not_show_a_handout_that_has_just_been_written(mill):
    mill.run("add_text").fill("title", "Secret").fill("text", "Odo is the heir.").apply().settle_window()
    assert len(mill.campaign.handouts) == 2
    assert screen(mill.keys(ENTER).settle_window()).text == ""


def test_a_new_evening_starts_with_a_clear_screen(mill, monkeypatch):
    mill.click("Preview…", mill.panel("scene")).click("Show", look(mill))
    assert screen(mill.restart()).text
    monkeypatch.setattr(withholding.evenings, "BREAK", timedelta(0))
    assert screen(mill.restart()).text == ""


def test_no_single_click_sends_a_note_to_the_players_and_the_scene_says_who_knows(mill):
    line = mill.panel("scene").findChild(RemarkLine)
    line.input.setFocus()
    mill.type("They run.").click_on(line.tell)
    assert line.input.text() == "They run."
    mill.click_in_menu("Tell the players: put this note in their recap")
    line.input.setFocus()
    mill.type("The miller did it.").click("Keep secret", line)
    line.input.setFocus()
    assert recap(mill.type("So did his wife.").press("Return")) == "They run."
    assert mill.panel("scene").page.memory.notes.text.toPlainText().splitlines() == [
        "Told to the players · They run.", "Secret · The miller did it.", "Secret · So did his wife.",
    ]  # fmt: skip


def test_loot_reaches_the_players_without_its_remark(mill):
    click_words(mill, "Butin")
    assert "The players read: bague" in mill.text().splitlines()
    mill.apply()
    assert "maudite" in mill.character("Ana").belongings[0].name
    assert "bague" in repr(screen(mill)) and "maudite" not in repr(screen(mill))


def test_a_hidden_guard_leaves_no_gap_and_the_table_agrees_on_numbers(demo):
    def guards():
        return sorted(each.name for each in screen(demo).tokens if each.name.startswith("Guard"))

    for name in ("Guard 4", "Guard 2"):
        demo.select(name).run("hide")
    assert guards() == [f"Guard {n}" for n in range(1, 5)]
    demo.select("Guard 6").run("hide")
    assert guards() == [f"Guard {n}" for n in range(1, 6)]
    assert guards() == sorted(
        r.name for r in demo.rows if "Guard" in r.name and not demo.campaign.fight.find(r.id).hidden
    )


def test_a_name_inside_an_aside_is_greyed_with_it_in_the_preview(mill):
    mill.desk.do(roster.create, "Miller", "template")
    mill.click("Preview…", mill.panel("scene"))
    greyed = [end - start for start, end, aside in look(mill).source.links if not aside.is_released]
    assert greyed == [len("(The miller did it.)")]


def test_the_second_half_of_a_double_click_neither_shows_a_text_nor_presses_what_was_under_it(mill):
    def click_again(window, place):
        QTest.mouseClick(window.windowHandle(), LEFT, pos=window.mapFromGlobal(place))
        mill.settle()

    opener = mill.button("Preview…", mill.panel("scene"))
    QCursor.setPos(place := opener.mapToGlobal(opener.rect().center()))
    QApplication.setDoubleClickInterval(60_000)
    try:
        dialog = look(mill.click_on(opener))
        show = dialog.main_button
        dialog.move(dialog.pos() + place - show.mapToGlobal(show.rect().center()))
        mill.settle()
        click_again(dialog, place)
        assert not screen(mill).text
        mill.click_on(show)
        click_again(mill.window, place)  # “Withdraw” is there now
        assert screen(mill).text
    finally:
        QApplication.setDoubleClickInterval(400)
