"""What is typed or thrown outlasts a quit, a kill and a new theme, and “Saved” is never shown early."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen.campaign.rolling import Rolling
from gmscreen.play import effects, overview
from gmscreen.storage import format as layout
from gmscreen_ui.shell import saving
from gmscreen_ui.transfer.preview import FIRST_CELL
from story import scene, with_party
from transfers import paste, preview

ENTER = "<Return>"
ENDINGS = {
    "quit": lambda gm: gm.restart(),
    "kill": lambda gm: gm.wait_until_saved().kill(),
    "theme": lambda gm: gm.run("light_theme").settle_window(),
}
any_ending = pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)


@pytest.fixture(autouse=True)
def short_deadline(monkeypatch):
    monkeypatch.setattr(saving, "TYPING_MS", 100)


def in_notes(gm):
    gm.fill("notes", "", finish="")
    return lambda: gm.character("Grizzk").notes


def in_a_scene(gm):
    gm.run("new_scenario").keys("Tower", ENTER)
    return lambda: scene(gm, "Tower").text


def in_the_log(gm):
    gm.panel("log").remark.input.setFocus()
    return lambda: gm.panel("log").remark.input.text()


def in_a_line_of_the_sheet(gm):
    gm.edit_sheet().fill("name", "", finish="")
    who = gm.desk.selection.who
    return lambda: gm.campaign.characters[who].name


def in_a_dialog(gm):
    gm.run("new_encounter")
    return lambda: gm.control("name").input.text()


def in_a_cell_of_the_roster(gm):
    roster = gm.run("layout_prep").panel("roster")
    who, cell = roster.model.characters[0].id, roster.table.visualRect(roster.model.index(0, 0)).center()
    for click in (QTest.mouseClick, QTest.mouseDClick):
        click(roster.table.viewport(), Qt.MouseButton.LeftButton, pos=cell)
    gm.press("Ctrl+A")
    return lambda: gm.campaign.characters[who].name


def in_a_pasted_stat_block(gm):
    QApplication.clipboard().setText("Bob\nFOR 3 AGL 3 INT 2 CHA 2\n")
    preview(gm.press("Ctrl+V")).review.text.setFocus()
    gm.press("Ctrl+End")
    return lambda: preview(gm).review.text.toPlainText().splitlines()[-1]


PLACES = [
    in_notes,
    in_a_scene,
    in_the_log,
    in_a_line_of_the_sheet,
    in_a_dialog,
    in_a_cell_of_the_roster,
    in_a_pasted_stat_block,
]


@pytest.mark.parametrize("place", PLACES)
def test_saved_is_shown_only_once_a_kill_would_lose_nothing(demo, place):
    found = place(demo)
    demo.wait_until_saved().type("abc")
    demo.wait_until_saved().kill()
    assert found() == "abc"


@pytest.mark.parametrize("place", PLACES)
def test_typing_reaches_the_disk_without_a_pause(demo, place):
    """Each key would put off a deadline that waited for a pause, and the loop would run out."""
    place(demo)
    path = demo.wait_until_saved().app.file.path
    demo.type("zq")
    for _key in range(1000):
        if b"zq" in path.read_bytes():
            break
        demo.type("x").press("Backspace").qtbot.wait(5)
    assert b"zq" in path.read_bytes()


@any_ending
def test_an_unsent_line_of_the_log_waits_and_is_sent_once(demo, end):
    in_the_log(demo)
    end(demo.type("Morve lies"))
    in_the_log(demo)
    assert "Morve lies" in demo.keys(ENTER).last_logged
    assert end(demo).panel("log").remark.input.text() == ""


@any_ending
def test_an_unfinished_attack_keeps_its_dice_and_its_target(demo, end):
    end(demo.keys("a", "11", "24", "5"))
    assert (demo.control("target").field.text, demo.control("dice:attack").field.faces) == ("Guard 6", (2, 4))
    assert demo.keys("3", "4", ENTER).health("Guard 6") == 12
    assert not end(demo).form.has_input


@any_ending
def test_an_action_set_aside_keeps_its_dice(demo, end):
    end(demo.keys("a", "11", "24").click("Next"))
    assert demo.active == "Captain Vorn"
    demo.run("resume_action")
    assert demo.keys("53", "4", ENTER).health("Guard 6") == 12


def test_a_cancelled_dialog_does_not_come_back(demo):
    assert demo.run("new_encounter").keys("Kennels", "<Esc>").restart().dialog is None


def test_a_form_is_gone_from_the_file_in_the_save_that_applies_it(demo):
    demo.keys("d", "11", "3").wait_until_saved().keys(ENTER).app.file.writer.flush()
    assert layout.read(demo.app.file.path).unfinished == {}


def test_dice_typed_for_a_poison_are_not_asked_again_after_waiting(demo):
    victim = demo.character("Captain Vorn").id
    demo.session.do(overview.set_rolling, Rolling(gm_throws=True, totals=False))
    demo.session.do(effects.inflict, victim, demo.campaign.game.kit.ready[0])
    demo.press("Space").keys("56", "2")
    health = demo.health("Captain Vorn")
    demo.run("delay")
    assert (demo.press("Space").active, demo.form.is_finished) == ("Captain Vorn", True)
    assert demo.press("Space").health("Captain Vorn") == health - 2
    assert "Set aside" not in demo.text(demo.panel("calculator"))


@any_ending
def test_cells_mended_in_an_import_come_back_until_it_is_applied(demo, end):
    paste(demo, "Name\tFOR\nBob\tlots\nAnn\t2\n").review.view.setCurrentIndex(
        preview(demo).review.preview.index(0, FIRST_CELL + 1)
    )
    demo.keys("4", "<Tab>")
    end(demo).click("Import 2 characters", preview(demo))
    assert (demo.sheet("Bob").FOR, preview(end(demo))) == (4, None)


def test_a_form_shows_the_target_that_a_click_in_the_party_has_given_it(gm):
    with_party(gm).run("layout_play").desk.select(gm.character("Ada").id)
    assert gm.run("heal").control("target").field.value == gm.character("Ada").id
    gm.click_on(gm.panel("party").rows.in_use[1]).desk.show_dock("calculator")
    gm.settle()
    assert gm.control("target").field.value == gm.character("Bo").id
