"""A scenario played in the window."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QAbstractItemView, QApplication, QFileDialog

from gmscreen.play import roster, scenes
from gmscreen.scenario import proposals
from gmscreen_resources import FOLDER
from gmscreen_ui.docks.scene import fight_card
from gmscreen_ui.procedures.scene_forms import cast_line
from gmscreen_ui.shell.palette import Palette
from story import (
    click_words,
    drop,
    live_words,
    open_scene,
    person_card,
    preview,
    review_go_to,
    scene,
    titles,
    with_party,
)
from tables import table

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def story(demo):
    """The goblin demo once its fight is over, in the Play layout."""
    return demo.run("end_fight").click("Play")


def finish_form(gm):
    """Roll, then apply."""
    before = len(gm.session.log)
    gm.apply()
    return gm if len(gm.session.log) > before else gm.apply()


@pytest.mark.parametrize(
    ("game", "file", "first", "words", "logged", "last", "leader", "foes"),
    [
        (
            "goblins",
            "le-moulin.docx",
            "Arrivée",
            "PER x 2 à -1",
            "−1",
            "Le grenier",
            "Sergent Brèche-Dent",
            5,
        ),
        ("kosmos", "the-ferry.md", "The landing", "Mind (-2)", "Mind", "Midstream", "Phorbas", 4),
    ],
)
def test_from_a_dropped_file_to_a_finished_fight_by_clicks_alone(
    gm, game, file, first, words, logged, last, leader, foes
):
    gm.new_campaign(game)
    for name in ("Ada", "Bo"):
        gm.desk.do(roster.create, name, "pc")
    drop(gm, SAMPLES / file)
    assert "scenes" in preview(gm).summary.text()
    assert not gm.campaign.scenes
    for question in list(preview(gm).questions.cards):
        gm.click(
            "Read to the players",
            next(each for each in preview(gm).questions.cards if each.title == question.title),
        )
    gm.click("Import", preview(gm))

    open_scene(gm, first).click("Preview…")
    gm.click("Show", QApplication.activeModalWidget())
    assert gm.campaign.overview.showcase.text.startswith(("La roue", "The rope"))
    clicks = gm.clicks
    finish_form(click_words(gm, words))
    assert gm.clicks - clicks == 3
    assert all(each in gm.last_logged for each in ("Ada", "Bo", logged))

    card = open_scene(gm, last).panel("scene").page.fight
    gm.click(leader, card).click("Start this fight")
    assert gm.window.docks["initiative"].on_screen
    assert len(gm.rows) == 2 + foes
    gm.click("Next").click("Skip turn")
    assert gm.campaign.fight.round == 1
    gm.click("End the fight").click_in_menu("The fighting just stops")
    assert gm.window.docks["outline"].on_screen
    assert (gm.campaign.fight, gm.panel("scene").title.text(), gm.presses) == (None, last, 0)


def test_damage_composure_dice_and_names_open_what_they_say(story):
    open_scene(story, "The back door").load_dice(2)
    click_words(story, "two mastiffs")
    assert story.desk.selection.who == story.character("Mastiff").id
    story.desk.select(story.character("Morve").id)
    wounds = story.sheet("Morve").wounds
    finish_form(click_words(story, "1D3 damage, ignoring armour"))
    assert story.sheet("Morve").wounds == wounds + 2
    assert "total 6" in finish_form(click_words(story, "2d6")).last_logged
    click_words(open_scene(story, "Shelf 13"), "composure at -2")
    assert (story.control("horror").input.text(), story.control("modifier").input.text()) == (
        "Shelf 13",  # its sentence names nobody
        "−2",
    )
    assert story.campaign.overview.scene == scene(story, "Shelf 13").id


def test_a_kosmos_roll_takes_its_difficulty_and_dice_and_a_reaction_sets_the_order(gm):
    gm.open_demo("kosmos").click("Play")
    gm.desk.do(
        scenes.write, scene(gm, "The ford").id, "A tough Mind roll with a penalty die. Reaction at -3."
    )
    gm.settle()
    click_words(gm, "tough Mind roll with a penalty die")
    assert gm.control("difficulty").input.text().startswith("Tough")
    assert [throw.count for throw in gm.form.form.dice.throws] == [3] * 4
    assert gm.type("6").form.form.dice.throws[0].faces == (6,)
    gm.press("Escape")
    assert click_words(gm, "Reaction at -3").form.form.title == "Reaction rolls"
    assert gm.text().count("−3") == 4, gm.text()


def test_only_the_row_that_comes_up_joins_the_cast(story):
    story.desk.do(
        scenes.write,
        scene(story, "Epilogue").id,
        "| d6 | Who |\n|-|-|\n| 1-3 | 2 guards |\n| 4-6 | 3 copyists |",
    )
    page = open_scene(story, "Epilogue").panel("scene").page
    assert not page.fight.isVisible()
    story.load_dice(5).click("Roll d6")
    assert (cast_line(story.campaign, page.fight.members), story.last_logged) == (
        "Copyist\xa0×\xa03",
        "Who, d6 gives 5: 3 copyists",
    )


def test_the_forecast_of_a_cast_counts_only_the_row_that_came_up(story):
    def chances(text):
        story.desk.do(scenes.write, scene(story, "Epilogue").id, text)
        card = open_scene(story, "Epilogue").panel("scene").page.fight
        if "d6" in text:
            story.load_dice(1).click("Roll d6")
        story.qtbot.waitUntil(lambda: "The party wins" in card.detail.text(), timeout=90_000)
        return card.detail.text()

    plain = chances("2 guards attack.")
    assert chances("| d6 | Who |\n|-|-|\n| 1-3 | 2 guards |\n| 4-6 | 9 guards |") == plain


def test_a_cast_has_a_forecast_and_becomes_an_encounter(story):
    card = open_scene(story, "The back door").panel("scene").page.fight
    story.qtbot.waitUntil(lambda: "The party wins" in card.detail.text(), timeout=90_000)
    story.click("Add, hide or rename…").fill("count0", "3").fill("add0", "Vorn").apply()
    made = story.campaign.encounters[scene(story, "The back door").encounter]
    assert (made.name, [member.count for member in made.members]) == ("The back door", [3, 1])
    assert made.members[-1].character == story.character("Captain Vorn").id
    assert story.desk.layout == "play"


def test_the_forecast_of_a_cast_counts_the_scenes_composure_roll(story, monkeypatch):
    monkeypatch.setattr(fight_card, "FIGHTS", 1000)  # the difference is small
    card = open_scene(story, "The back door").panel("scene").page.fight
    story.qtbot.waitUntil(lambda: "The party wins" in card.detail.text(), timeout=90_000)
    calm, door = card.detail.text(), scene(story, "The back door")
    story.desk.do(scenes.write, door.id, f"{door.text}\n\nEveryone rolls composure at -6.")
    story.qtbot.waitUntil(lambda: card.detail.text() != calm, timeout=90_000)
    before, after = (int(re.search("[0-9]+", text)[0]) for text in (calm, card.detail.text()))
    assert after < before


def test_the_scene_is_within_reach_during_the_fight(demo):
    demo.run("show_scene")
    assert "six guards" in live_words(demo)
    assert demo.window.docks["initiative"].on_screen
    assert "Back to the fight" in demo.text(demo.panel("scene"))


def test_links_follow_the_roster_and_a_stat_block_is_offered(story):
    text = "Two millers wait.\n\nMiller  \nFOR 3 AGL 2 CON 3 ESP 2 PER 2 CHA 2"
    story.desk.do(scenes.write, scene(story, "Epilogue").id, text)
    assert live_words(open_scene(story, "Epilogue")) == {}
    assert "Two millers" in live_words(story.click("Add to the roster"))
    assert "Add to the roster" not in story.text(story.panel("scene"))


def test_html_stays_text_and_only_a_web_link_opens(story, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    text = "<b>x</b> [map](https://example.org/m) [file](notes.exe)"
    story.desk.do(scenes.write, scene(story, "Epilogue").id, text)
    assert list(live_words(open_scene(story, "Epilogue"))) == ["map"]
    assert story.panel("scene").page.texts[0].toPlainText() == "<b>x</b> map file"
    click_words(story, "map")
    assert opened == ["https://example.org/m"]


def test_next_scene_marks_this_one_played(story):
    story.click("Next scene")
    assert (scene(story, "Ambush").played, story.panel("scene").title.text()) == (True, "Shelf 13")
    assert story.restart().panel("scene").title.text() == "Shelf 13"


def test_scenes_are_reordered_by_dragging_and_by_menu(story):
    above = QAbstractItemView.DropIndicatorPosition.AboveItem
    story.panel("outline").tree.place(scene(story, "Epilogue").id, scene(story, "The bargain").id, above)
    open_scene(story, "Ambush").run("scene_up")
    assert titles(story)[1:] == ["Epilogue", "The bargain", "Ambush", "The back door", "Shelf 13"]
    assert "Ambush" not in titles(story.run("delete_scene"))


def test_a_picture_reaches_the_players_only_when_clicked(story):
    showing = story.window.toolbar.showing
    story.click_on(story.panel("handouts").tiles.in_use[0]).click("Show", QApplication.activeModalWidget())
    drop(story, FOLDER / "kosmos" / "plan.png", story.panel("handouts"))
    note, _plan, added = story.panel("handouts").tiles.in_use
    assert story.campaign.overview.showcase.picture is None
    story.click_on(added)
    assert (showing.accessibleName(), "is closed" in story.toast) == ("Not on screen: plan", True)
    story.run("player_view")
    assert (story.campaign.overview.showcase.text, showing.accessibleName()) == ("", "The players see: plan")
    assert (note.state, added.state) == ("seen", "showing")
    story.click_on(showing)
    assert (story.campaign.overview.showcase.picture, showing.isVisible(), added.state) == (
        None,
        False,
        "seen",
    )


def test_the_search_opens_the_place_of_any_word(story):
    story.press("Ctrl+K").type("coal")
    assert story.window.findChild(Palette).hits[0].label == "The back door"
    story.press("Return")
    marks = [mark for text in story.panel("scene").page.texts for mark in text.extraSelections()]
    assert [mark.cursor.selectedText() for mark in marks] == ["coal"]
    story.press("Ctrl+K").type("second round").press("Return")
    assert story.campaign.encounters[story.desk.selection.encounter].name == "A bad bargain on the wharf"
    assert story.window.docks["encounters"].on_screen


def test_a_paste_is_previewed_and_one_undo_takes_it_back(gm):
    mime = QMimeData()
    mime.setText((SAMPLES / "le-moulin-from-a-pdf.txt").read_text(encoding="utf-8"))
    mime.setHtml((SAMPLES / "le-moulin-from-libreoffice.html").read_text(encoding="utf-8"))
    QApplication.clipboard().setMimeData(mime)
    gm.new_campaign().press("Ctrl+V")
    assert "2 characters" in preview(gm).summary.text()
    review_go_to(gm, "Milicien").click("Keep", person_card(gm, "Milicien"))
    review_go_to(gm, "Sergent Brèche-Dent").click("One of a kind", person_card(gm, "Sergent Brèche-Dent"))
    gm.click("Import", preview(gm))
    assert [(each.name, each.kind) for each in gm.campaign.characters.values()] == [
        ("Sergent Brèche-Dent", "template")
    ]
    gm.run("undo")
    assert (gm.campaign.scenes, gm.campaign.characters) == ({}, {})
    assert "Drop your scenario" in gm.text(gm.panel("scene"))
    QApplication.clipboard().clear()


def test_another_format_gets_the_advice_to_copy_and_paste(gm, tmp_path):
    (tmp_path / "story.rtf").write_bytes(b"{}")
    drop(gm.new_campaign(), tmp_path / "story.rtf")
    assert "copy its text" in preview(gm).summary.text()
    assert not preview(gm).main_button.isEnabled()


def test_stat_blocks_and_rosters_are_not_taken_for_scenarios():
    samples = SAMPLES.parent.parent / "exchange" / "samples"
    for path in (*samples.glob("*/*.md"), *samples.glob("*/*.txt"), samples / "roster.csv"):
        game = "goblins" if path.name.startswith(("goblins", "roster")) else "kosmos"
        assert not proposals.is_story(path.read_text(encoding="utf-8"), table(game)[0].campaign), path.name


def test_a_scenario_is_exported_and_printed(story, tmp_path, monkeypatch):
    for suffix in ("md", "pdf"):
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_a, end=suffix: (str(tmp_path / f"a.{end}"), "")
        )
        story.run("export_scenario") if suffix == "md" else story.run("print_scenario").apply()
    assert "## Shelf 13" in (tmp_path / "a.md").read_text(encoding="utf-8")
    assert b"/Image" in (tmp_path / "a.pdf").read_bytes()


def click_in_notes(gm, panel, words):
    notes = gm.panel(panel).view.stack.controls["notes"].input
    cursor = notes.textCursor()
    cursor.setPosition(notes.toPlainText().index(words) + 2)
    return gm.click_on(notes.viewport(), notes.cursorRect(cursor).center())


def test_notes_are_live_and_a_sheet_lists_its_scenes(story):
    story.desk.show_sheet(story.character("Thing in the Stacks").id)
    story.settle()
    assert story.click("Shelf 13", story.panel("sheet")).panel("scene").title.text() == "Shelf 13"
    assert click_in_notes(story, "sheet", "composure").control("horror").input.text() == "Thing in the Stacks"
    story.press("Escape").click("Preparation")
    story.desk.choose_encounter(next(e.id for e in story.campaign.encounters.values() if "wharf" in e.name))
    story.settle()
    assert (
        click_in_notes(story, "encounters", "Soot-Eye").desk.selection.who == story.character("Soot-Eye").id
    )


def test_a_layout_saved_before_there_were_scenes_keeps_its_shape(demo):
    def in_view():
        return [name for name, dock in demo.window.docks.items() if dock.on_screen]

    before = [name for name in in_view() if name != "scene"]
    demo.click("Preparation")
    for desktop in demo.app.settings.desktops.values():
        desktop.layouts["combat"] = (SAMPLES / "0.1-combat.layout").read_bytes()
    demo.click("Combat")
    assert in_view() == before
    assert demo.run("show_scene").window.docks["scene"].on_screen


def test_a_scene_keeps_its_width_whether_or_not_it_needs_to_scroll(story):
    story.desk.do(scenes.write, scene(story, "Epilogue").id, "Two guards wait. " * 40)
    page, seen = open_scene(story, "Epilogue").panel("scene").page, set()
    for height in range(150, 900, 25):
        page.setFixedHeight(height)
        story.settle()
        seen.add((page.widget().width(), page.verticalScrollBar().maximum() > 0))
    assert (len(seen), len({width for width, _scrolls in seen})) == (2, 1)


@pytest.mark.parametrize(
    ("game", "text", "hit"),
    [
        ("goblins", "Each hero takes 2 damage.", 4),
        ("kosmos", "Tous les PJ subissent alors 2 damage.", 4),
        ("kosmos", "Each hero who slips takes 2 damage.", 0),
    ],
)
def test_damage_that_the_text_deals_to_everyone_opens_on_the_whole_party(gm, game, text, hit):
    click_words(with_party(gm, game, text), "2 damage")
    assert sum(card.key in gm.campaign.characters for card in gm.form.form.cards) == hit
