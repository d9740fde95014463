from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen.play import roster
from gmscreen_ui.docks.roster.table import FIRST_GAME_COLUMN

ENTER = "<Return>"
MARKUP = "<b>Bob</b> & Co"


def listed(gm):
    return [character.name for character in gm.panel("roster").model.characters]


def test_search_duplicate_delete_and_undo(demo):
    demo.keys("<Ctrl+F>", "UNDERworld og")
    assert listed(demo) == ["Wharf ogre"]
    demo.press("Down").run("duplicate_character").run("show_roster")
    assert listed(demo) == ["Wharf ogre", "Wharf ogre (copy)"]
    demo.press("Down", "Delete")
    assert listed(demo) == ["Wharf ogre (copy)"]
    assert listed(demo.press("Ctrl+Z")) == ["Wharf ogre", "Wharf ogre (copy)"]


def test_deleting_someone_clears_them_from_the_fight_and_the_encounters(demo):
    demo.select("Captain Vorn").run("delete_character").restart()
    assert "Captain Vorn" not in demo.order
    assert sorted(len(encounter.members) for encounter in demo.campaign.encounters.values()) == [1, 2, 3]


def test_the_sheet_edits_in_place_and_explains_a_bad_score(demo):
    demo.edit_sheet().fill("AGL", "9", "Return")
    assert "AGL — Type a whole number from 1 to 6." in demo.text(demo.panel("sheet"))
    demo.fill("AGL", "5", "Return")
    assert demo.row("Grizzk").actions == 3
    demo.click("Adjust…").fill("left0", "1", "Return").settle_window()
    assert demo.row("Grizzk").summary.gear == "Leather armour 1/8"
    demo.fill("weapons", demo.control("weapons").field.text.replace("Dagger", ""))
    demo.fill("talents", "Cooking", "Return").click("Adjust…").fill("health", "2", "Return")
    assert (len(demo.sheet("Grizzk").weapons), demo.sheet("Grizzk").talents[-1].name) == (1, "Cooking")
    assert demo.last_logged == "The GM sets health to 2 for Grizzk."


def test_notes_being_typed_fire_no_shortcut_and_survive_a_quit(demo):
    demo.fill("notes", "ax hd", finish=None).restart()
    assert (demo.character("Grizzk").notes, demo.active, demo.row("Grizzk").actions_left) == (
        "ax hd",
        "Grizzk",
        2,
    )


def test_notes_go_to_the_character_they_were_typed_for(demo):
    demo.fill("notes", "mine", finish=None).select("Morve")
    assert (demo.character("Grizzk").notes, demo.character("Morve").notes) == ("mine", "")


def test_a_name_is_shown_as_typed(demo):
    demo.run("edit_character").keys(MARKUP, ENTER, "x", "<Shift+S>", "56", ENTER)
    assert demo.control("name").input.text() == MARKUP
    assert MARKUP in demo.order
    for name in ("calculator", "timers"):
        assert MARKUP in demo.text(demo.panel(name))
    assert MARKUP in demo.panel("log").text.toPlainText()
    assert MARKUP in demo.window.toolbar.undo.face.label
    model = demo.listing.model()
    QTest.mouseMove(demo.window.windowHandle(), demo.listing.mapTo(demo.window, demo.row_point(MARKUP)))
    demo.settle()
    for tip in (demo.window.toolbar.undo.toolTip(), model.data(model.index(1), 3)):
        assert MARKUP in QTextDocumentFragment.fromHtml(tip).toPlainText()


def test_a_name_keeps_no_control_character(demo):
    who = demo.session.do(roster.create, "Red\x1b\x00beard", "npc", demo.character("Morve").sheet)
    assert demo.campaign.characters[who].name == "Red beard"


def test_an_encounter_is_built_and_started(demo):
    demo.press("Ctrl+E", "F5").run("new_encounter").keys("Kennels", ENTER)
    demo.fill("add", "mast", "Return").fill("count0", "3", "Return").click("Start the fight")
    assert sorted(name for name in demo.order if "Mastiff" in name) == ["Mastiff 1", "Mastiff 2", "Mastiff 3"]
    assert demo.app.settings.layout == "combat"


def test_scenario_28_search_ignores_accents_ligatures_and_apostrophes(gm):
    gm.new_campaign().run("layout_prep")
    for name in ("Élève", "Œil", "L’Ogre", "D'Artagnan"):
        gm.desk.do(roster.create, name, "npc")
    for query, name in {"eleve": "Élève", "oeil": "Œil", "l'o": "L’Ogre", "d’a": "D'Artagnan"}.items():
        QApplication.clipboard().setText(query)
        assert listed(gm.press("Ctrl+F", "Ctrl+A", "Ctrl+V")) == [name]


def test_the_table_sorts_and_edits_in_place(demo):
    table = demo.run("layout_prep").panel("roster").table
    table.horizontalHeader().setSortIndicator(FIRST_GAME_COLUMN, Qt.SortOrder.DescendingOrder)
    strongest = listed(demo)[0]
    assert demo.sheet(strongest).FOR == 6
    cell = table.visualRect(table.model().index(0, FIRST_GAME_COLUMN)).center()
    for click in (QTest.mouseClick, QTest.mouseDClick):
        click(table.viewport(), Qt.MouseButton.LeftButton, pos=cell)
    demo.keys("1", ENTER)
    assert (demo.sheet(strongest).FOR, demo.desk.selection.everyone) == (1, [demo.character(strongest).id])
    assert listed(demo)[0] != strongest


def test_the_rosters_buttons_send_someone_to_the_encounter_and_to_the_fight(demo):
    ogre = demo.character("Wharf ogre").id
    demo.keys("<Ctrl+F>", "wharf", "<Down>").click("To the encounter")
    assert demo.campaign.encounters[demo.desk.selection.encounter].members[-1].character == ogre
    demo.run("show_roster").click("To the fight").apply()
    assert [name for name in demo.order if name.startswith("Wharf ogre")] == ["Wharf ogre"]
