"""Text goes where the GM meant it."""

import random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen_ui.forms.fields import Line


def click(gm, widget, point):
    QTest.mouseClick(
        gm.dialog.windowHandle() if gm.dialog else gm.window.windowHandle(),
        Qt.MouseButton.LeftButton,
        pos=widget.mapTo(widget.window(), point),
    )
    gm.settle()


def test_notes_typed_for_one_guard_never_show_on_his_twin(demo):
    shared = demo.character("Guard 2").notes
    demo.select("Guard 1").fill("notes", "limps", finish="").select("Guard 2")
    assert demo.control("notes").input.toPlainText() == shared
    assert demo.character("Guard 1").notes == "limps"


def test_undo_in_one_characters_notes_never_brings_back_anothers(demo):
    demo.select("Guard 2").fill("notes", "")
    demo.select("Guard 1").fill("notes", "secret", finish="").press("Ctrl+A", "Backspace")
    demo.select("Guard 2").control("notes").input.setFocus()
    demo.press("Ctrl+Z", "Tab")
    assert demo.character("Guard 2").notes == ""


def test_typing_does_not_run_on_into_the_next_combatants_notes(demo):
    before = demo.character("Captain Vorn").notes
    demo.fill("notes", "limps", finish="").run("next_turn").type("zz").press("Tab")
    assert (demo.character("Grizzk").notes, demo.character("Captain Vorn").notes) == ("limps", before)


def test_a_click_on_a_selected_number_still_replaces_it(demo):
    line = demo.edit_sheet().control("FOR").input
    for _twice in range(2):
        click(demo, line, QPoint(line.width() - 3, 9))
        demo.qtbot.wait(1)
    assert demo.keys("5", "<Return>").sheet("Grizzk").FOR == 5


def test_a_click_at_the_start_of_a_long_line_puts_the_cursor_there(demo):
    line = demo.run("edit_selection").control("added").input
    click(demo, line, QPoint(9, 9))
    demo.type("guard, " * 15)
    QTest.mouseMove(demo.dialog.windowHandle(), line.mapTo(demo.dialog, QPoint(12, 9)))
    demo.press("Tab")
    click(demo, line, QPoint(9, 9))
    assert (line.hasFocus(), line.cursorPosition()) == (True, 0)


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_a_reused_control_shows_its_own_field_and_an_edit_changes_one_character(gm, game):
    chance, page = random.Random(2), gm.open_demo(game).panel("sheet").view.stack
    for _edit in range(40):
        if "edit_sheet" in page.fields:
            gm.edit_sheet()
        who, before = gm.desk.selection.who, gm.campaign.characters
        key = chance.choice(
            ["notes", chance.choice([key for key, part in page.fields.items() if isinstance(part, Line)])]
        )
        edit = page.controls[key].input
        assert (edit.toPlainText() if key == "notes" else edit.text()) == page.fields[key].text
        edit.setFocus()
        gm.press("Ctrl+A").type(chance.choice("123"))
        if chance.random() < 0.5:
            gm.press("Tab")
        gm.select(chance.choice([row.name for row in gm.rows[:6] if row.id != who]))
        assert {key for key, each in gm.campaign.characters.items() if each != before[key]} <= {who}
        if chance.random() < 0.3 and gm.campaign.characters != before:
            gm.run("undo")


def test_notes_past_the_limit_wait_in_their_field_and_in_a_file(demo, home):
    long, before = "word " * 4001, demo.character("Guard 1").notes
    demo.select("Guard 1").control("notes").input.setPlainText(long)
    demo.select("Guard 2")
    assert demo.control("notes").input.toPlainText() == demo.character("Guard 2").notes
    (kept,) = (home / "rescued").iterdir()
    assert (kept.read_text(), str(kept) in demo.toast) == (long, True)
    demo.select("Guard 1").edit_sheet().fill("FOR", "5")
    assert (demo.sheet("Guard 1").FOR, demo.character("Guard 1").notes) == (5, before)
    assert demo.control("notes").input.toPlainText() == long
    assert "the limit is 20000" in demo.text(demo.panel("sheet"))
    assert demo.fill("notes", "short").character("Guard 1").notes == "short"


def test_text_dropped_on_notes_that_do_not_have_the_keyboard_is_kept(demo):
    mime, place = QMimeData(), demo.control("notes").input.viewport()
    mime.setText("Limps. ")
    details = (Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(place, QDragEnterEvent(QPoint(1, 1), *details))
    QApplication.sendEvent(place, QDropEvent(QPointF(1, 1), *details))
    assert demo.select("Morve").character("Grizzk").notes.startswith("Limps. Owes")


def test_accented_letters_arrive_as_typed(demo):
    assert demo.fill("notes", "Éléonore, cœur").character("Grizzk").notes == "Éléonore, cœur"


def test_notes_with_a_no_break_space_are_not_edited_by_being_shown(demo):
    who, notes = demo.character("Grizzk"), "Spécial\u00a0: il mord.\nDeux\u202f!"
    demo.desk.do(lambda draft: (draft.put(replace(who, notes=notes)), draft.tell("edited", who.id)))
    logged = len(demo.session.log)
    demo.restart().select("Morve").select("Grizzk").restart()
    assert (len(demo.session.log), demo.character("Grizzk").notes) == (logged, notes)


def test_a_name_typed_in_a_list_counts_when_the_next_input_is_a_click(demo):
    before = demo.health("Grizzk"), demo.health("Fouinard")
    demo.select("Grizzk").run("damage").fill("target", "Foui", finish="")
    demo.pad("9").apply()
    assert demo.health("Grizzk") == before[0] and demo.health("Fouinard") < before[1]
    demo.press("Ctrl+E").run("give").fill("found", "a pearl")
    demo.fill("receiver", "Pust", finish="").apply()
    assert "pearl" in repr(demo.character("Pustule").belongings)
