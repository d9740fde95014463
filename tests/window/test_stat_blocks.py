"""Stat blocks in and out through the window."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QFileDialog

from rosters import SAMPLES, by_name, essence, imported, in_brief
from transfers import drop, drop_files, paste, preview

BLOCKS = SAMPLES / "stat-blocks"


def text_of(name):
    return (BLOCKS / name).read_text(encoding="utf-8")


def retype(gm, dialog, text):
    dialog.review.text.setFocus()
    gm.press("Ctrl+A").type(text[0])
    dialog.review.text.insertPlainText(text[1:])
    gm.qtbot.waitUntil(lambda: not dialog.review.text.is_pending)
    gm.settle()


@pytest.mark.parametrize("layout", ["layout_prep", "layout_combat"])
@pytest.mark.parametrize(
    ("game", "text", "name"),
    [
        ("kosmos", text_of("fr-npc.md"), "Phorbas"),
        ("goblins", text_of("goblins.txt").split("\n\n")[0], "Sergent Brèche-Dent"),
    ],
    ids=["kosmos", "goblins"],
)
def test_a_whole_npc_takes_two_keys(gm, game, text, name, layout):
    gm.open_demo(game).run(layout)
    before = gm.campaign
    QApplication.clipboard().setText(text)
    assert gm.count("<Ctrl+V>", "<Return>") == 2
    assert len(gm.settle_window().sheet(name).weapons) == 2
    assert gm.desk.selection.who == gm.character(name).id
    assert gm.press("Ctrl+Z").campaign == before


def test_the_preview_shows_what_was_understood_and_what_goes_into_the_notes(gm):
    review = paste(gm.new_campaign("kosmos"), text_of("fr-npc.md")).review
    card = review.card.toPlainText()
    assert all(
        words in card for words in ("Strength 2", "Careers: Marin 2", "Notes: le passeur", "d6+2 → d6")
    )

    def ink(line):
        (whole, *_parts) = review.text.document().findBlockByNumber(line - 1).layout().formats()
        return whole.format.foreground().color().name()

    assert ink(7) == ink(12) != ink(3)


def test_one_switch_settles_whether_damage_includes_strength(gm):
    dialog = paste(gm.new_campaign("kosmos"), text_of("fr-npc.md"))
    gm.click("Damage includes Strength", dialog).press("Return").settle_window()
    assert gm.sheet("Phorbas").weapons[0].damage == "d6+2"
    dialog = drop_files(gm, SAMPLES / "layouts" / "printed-damage.csv")
    assert (dialog.question.isVisible(), dialog.main_button.isEnabled()) == (True, False)
    gm.click("Yes, take Strength out", dialog).click("Replace", dialog)
    assert not dialog.question.isVisible()
    gm.press("Return")
    assert gm.sheet("Phorbas").weapons[0].damage == "d6"


def test_the_text_is_mended_in_the_preview(gm):
    dialog = paste(gm.new_campaign(), "Ogre\nFOR 9 AGL 2 CON 6 ESP 1 PER 2 CHA 1")
    assert "FOR: 9 is outside 1 to 6." in dialog.review.card.toPlainText()
    assert not gm.press("Return").campaign.characters
    retype(gm, dialog, "Nothing.")
    assert (dialog.message.text(), dialog.main_button.isEnabled()) == (
        "There are no characters in it.",
        False,
    )
    retype(gm, dialog, "Ogre\nFOR 6 AGL 2 CON 6 ESP 1\n\nRat\nFOR 1 AGL 5 CON 1 ESP 1")
    assert dialog.review.text.hasFocus()
    gm.click("Import 2 characters", dialog)
    assert (gm.sheet("Ogre").FOR, gm.sheet("Rat").AGL) == (6, 5)


def test_dropped_text_holds_many_and_each_can_be_left_out(gm):
    mime = QMimeData()
    mime.setText(text_of("fr-cast-table.md"))
    drop(gm.new_campaign("kosmos"), mime, gm.window)
    card = preview(gm).review.card
    gm.press("Down", "Space")
    assert card.toPlainText().startswith("Ioné")
    gm.press("Return")
    assert sorted(by_name(gm.campaign)) == [
        "Dockers",
        "Lykos, Démas",
        "Molosse de cendre",
        "Phorbas",
        "Rameur",
    ]


def test_text_with_nobody_in_it_is_a_plain_error(gm):
    dialog = paste(gm.new_campaign(), "La roue tourne alors que le bief est à sec.\nUne lanterne se balance.")
    assert dialog.message.text().startswith("There are no characters in it.")
    assert not dialog.main_button.isVisible()


@pytest.mark.parametrize(("game", "name"), [("goblins", "Grizzk"), ("kosmos", "Thaleia")])
def test_a_character_is_copied_out_and_pasted_back(gm, game, name):
    gm.open_demo(game).select(name).run("copy_as_text")
    assert QApplication.clipboard().text().startswith(f"**{name}**")
    gm.click("Keep both", preview(gm.press("Ctrl+V"))).press("Return")
    assert gm.sheet(f"{name} (2)") == gm.sheet(name)


def test_the_roster_is_exported_as_markdown_and_the_folder_is_remembered(demo, tmp_path, monkeypatch):
    opened_in = []

    def answer(_window, _title, folder, _kinds):
        opened_in.append(folder)
        return str(tmp_path / "all"), "Stat blocks (*.md)"

    monkeypatch.setattr(QFileDialog, "getSaveFileName", answer)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", answer)
    demo.run("export")
    assert essence(imported(tmp_path / "all.md")) == essence(demo.campaign)
    demo.restart().run("import")
    assert opened_in[-1] == str(tmp_path)


def test_doubtful_accents_are_a_question_with_a_word_in_each_reading(gm, tmp_path):
    text = "Nom;FOR;Notes\nLéa;3;Elle a été élevée près de la rivière, où sa mère pêchait déjà.\n"
    (path := tmp_path / "a.csv").write_text(text, encoding="mac-roman")
    dialog = drop_files(gm.new_campaign(), path)
    assert (dialog.question.isVisible(), dialog.review.isVisible()) == (True, False)
    gm.click("Léa (MacRoman)", dialog).click("Import 1 character", dialog)
    assert [each.name for each in gm.campaign.characters.values()] == ["Léa"]


def test_another_encoding_is_picked_in_the_preview(gm, tmp_path):
    (path := tmp_path / "a.csv").write_text("Nom;FOR\nÉpervier le déterminé;3\n", encoding="cp1252")
    dialog = drop_files(gm.new_campaign(), path)
    assert "was read as Windows-1252" in dialog.review.remarks.text()
    gm.click("Encoding: Windows-1252", dialog).click_in_menu("UTF-8")
    assert dialog.message.text() == "This file is not in UTF-8."
    gm.click("Encoding: Windows-1252", dialog).click_in_menu("CP850").click("Import 1 character", dialog)
    assert in_brief(*gm.campaign.characters.values()).startswith("╔pervier")


def test_pasted_sheets_are_made_pcs_in_one_click(gm):
    scores = "Strength 1, Agility 2, Mind 0, Appeal 1, Melee 2, Defence 1"
    dialog = paste(gm.new_campaign("kosmos"), f"Ione\n{scores}\n\nBias\n{scores}")
    gm.click("These are PCs", dialog).click_on(dialog.main_button)
    assert [(pc.name, pc.sheet.rank, gm.campaign.health(pc.id)[1]) for pc in gm.campaign.party()] == [
        ("Bias", "hero", 11),
        ("Ione", "hero", 11),
    ]
