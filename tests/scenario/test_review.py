"""The review, in the window."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit

from gmscreen.forecast.setup import with_count
from gmscreen.games import recogniser_of
from gmscreen.play import roster, scenes
from gmscreen.rules.kosmos import gifts
from gmscreen.scenario import report
from manuscripts import SAMPLES, saved
from story import click_words, drop, live_words, open_scene, person_card, preview, review_go_to, scene, titles

DOCUMENTS = SAMPLES / "documents"


def row(gm, start):
    return next(each for each in preview(gm).page.rows if each.row.parts[0].text.startswith(start))


def give(gm, start, role):
    chip = row(gm, start).chip
    preview(gm).page.ensureWidgetVisible(chip)
    return gm.click_on(chip).click_in_menu(role)


def test_a_pasted_adventure_is_made_right_in_forty_inputs(gm):
    gm.new_campaign("kosmos")
    QApplication.clipboard().setText((DOCUMENTS / "bride-pasted.txt").read_text(encoding="utf-8"))
    gm.press("Ctrl+V")
    QApplication.clipboard().clear()
    before = gm.clicks + gm.presses

    give(review_go_to(gm, "Xenia, the Guest Law"), "Xenia", "Text")
    give(review_go_to(gm, "Scene 1: The Salt Harbour"), "The harbour of", "Read aloud").click("No fight")
    give(review_go_to(gm, "If the Heroes Save Ianthe"), "If the Heroes", "Text")
    give(gm, "Torches", "Read aloud").click("This is the fight")
    give(review_go_to(gm, "Scene 3: The Forge"), "The forge is", "Read aloud").click("This is the fight")
    review_go_to(gm, "2. The Pool of Vipers").click("This is the fight")
    give(review_go_to(gm, "Scaling the Fight"), "Scaling", "Text")
    gm.click_on(row(gm, "The roof")).press("F2")
    editor = preview(gm).page.editor
    place = editor.textCursor()
    place.setPosition(editor.toPlainText().index("Melanthe begins"), QTextCursor.MoveMode.MoveAnchor)
    gm.click_on(editor.viewport(), editor.cursorRect(place).center()).press("Return", "Escape")
    give(gm, "The roof", "Read aloud").click("This is the fight").click("Import")
    assert gm.clicks + gm.presses - before <= 40

    order = scenes.in_order(gm.campaign)
    assert [(each.depth, each.title) for each in order[1:]] == [
        (1, "Background"), (1, "Scene 1: The Salt Harbour"), (1, "Scene 2: The Feast of Nets"), (1, "Scene 3: The Forge"),
        (1, "Scene 4: The Sea Cave"), (2, "1. The Gullet"), (2, "2. The Pool of Vipers"), (2, "3. The Drowned Altar"),
        (1, "Aftermath"), (1, "Appendix: French edition block"),
    ]  # fmt: skip
    found = [report.as_data(each, recogniser_of(gm.campaign)) for each in order]
    assert [text.split()[-1] for each in found for text in each["for_players"]] == [
        "times.",
        "dark.",
        "knees.",
        "smiling.",
    ]
    encounters = (gm.campaign.encounters[each.encounter] for each in order if each.encounter)
    assert [[(gm.campaign.characters[m.character].name, m.count) for m in each.members] for each in encounters] == [
        [("Korax the Black Sail", 1), ("Pirates", 12), ("Cretan Archer", 2)], [("Bronze Hound", 2)], [("Sea Viper", 1)],
        [("Melanthe", 1), ("The Bronze Bride", 1)],
    ]  # fmt: skip
    assert (len(gm.campaign.characters), sum(each["tables"] for each in found)) == (9, 1)


def test_people_without_figures_become_characters_and_are_renamed_in_place(gm):
    drop(gm.new_campaign(), DOCUMENTS / "fromage-1.md")
    gm.click("Maître Ortie", preview(gm).questions).click("Mémé Chicot", preview(gm).questions)
    assert "Make them characters?" not in gm.text(preview(gm).questions)
    review_go_to(gm, "La taverne du Rat Qui Tousse")
    gm.click_on(person_card(gm, "Mémé Chicot").name).press("End").type(" aînée").click("Import")
    assert [gm.character(name).kind for name in ("Maître Ortie", "Mémé Chicot aînée")] == ["npc", "npc"]
    click_words(open_scene(gm, "La taverne du Rat Qui Tousse"), "Mémé Chicot")
    assert gm.desk.selection.who == gm.character("Mémé Chicot aînée").id


def test_loot_a_foe_who_is_only_named_and_figures_left_unread_each_take_one_click(gm, tmp_path):
    text = """# T\n\n## Yard\n\nVorn waits here, by the well, and has done so since dawn.\n\nA **leech** drops from the old beam. Attack +1, damage d3.\n\n## Cast
\n### Vorn (rival)\n\nStrength 1, Agility 1, Mind 0, Appeal 0.\n\nLoot: a key."""
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    drop(gm.new_campaign("kosmos"), tmp_path / "a.md")
    review_go_to(gm, "Yard")
    gm.click("Vorn", preview(gm).page.question).click("Put it on their sheet").click("Make it a character")
    gm.click("Import", preview(gm))
    (member,) = gm.campaign.encounters[scene(gm, "Yard").encounter].members
    assert [each.name for each in gm.campaign.characters[member.character].belongings] == ["key"]
    assert gm.character("Leech").sheet.attack_bonus == 1


def test_one_role_goes_to_a_whole_style_and_the_keys_do_as_much(gm, tmp_path):
    text = "# T\n\n## A\n\nOne.\n\n**Sidebar 1**\n\nTwo.\n\n## B\n\nThree.\n\n**Sidebar 2**\n\nFour."
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    drop(gm.new_campaign(), tmp_path / "a.md")
    give(gm, "Sidebar 1", "Scene").click("The same for 1 other like it")
    review_go_to(gm, "B")
    preview(gm).page.setFocus(Qt.FocusReason.TabFocusReason)
    gm.press("Down", "Delete", "Ctrl+Z", "Ctrl+Z", "Ctrl+Return")
    assert titles(gm) == ["T", "A", "Sidebar 1", "B"]


def test_the_answers_outlast_a_kill(gm):
    drop(gm.new_campaign(), DOCUMENTS / "fromage-1.md")
    review_go_to(gm, "3. Embuscade dans la cour").click("This is the fight").wait_until_saved().kill()
    gm.click("Import", preview(gm))
    assert scene(gm, "3. Embuscade dans la cour").encounter


def test_a_changed_file_is_offered_and_only_what_differs_is_shown(gm, tmp_path):
    story = tmp_path / "fromage.md"
    shutil.copy(DOCUMENTS / "fromage-1.md", story)
    drop(gm.new_campaign(), story)
    gm.click("Import", preview(gm))
    before, offer = gm.campaign.scenes, gm.panel("scene").update_offer
    assert not offer.isVisible()
    shutil.copy(DOCUMENTS / "fromage-2.md", story)
    offer = gm.restart().panel("scene").update_offer
    gm.qtbot.waitUntil(offer.isVisible)
    gm.click("Update…")
    assert [each.title for each in preview(gm).review.listed()] == [
        "La taverne du Rat Qui Tousse", "5. La vengeance de Mémé", "6. La Chose du saloir", "7. Épilogue",
    ]  # fmt: skip
    assert "AGL: 4 instead of 2" in gm.text(preview(gm).questions)
    assert "5. La vengeance de Mémé" in titles(gm.click("Update", preview(gm)))
    assert (offer.isVisible(), gm.run("undo").campaign.scenes) == (False, before)


def test_an_amount_of_loot_in_dice_is_rolled_and_its_asides_stay_the_gms(gm):
    gm.new_campaign().desk.do(roster.create, "Ada", "pc")
    drop(gm, DOCUMENTS / "louche.md")
    open_scene(gm.click("Import", preview(gm)), "Scène 2 : La meule").load_dice(3, 4)
    click_words(gm, "Butin").apply().apply()
    assert ("écus", 7) in [(each.name, each.count) for each in gm.character("Ada").belongings]
    told = gm.campaign.game.phrasebook.read(
        *filter(None, (f.for_players() for f in gm.session.log[-1].facts))
    )
    assert ("bague" in told, "maudite" in told, "poison" in told) == (True, False, False)


def test_scenes_are_merged_and_marked_from_the_outline_afterwards(gm):
    drop(gm.new_campaign(), DOCUMENTS / "fromage-1.md")
    open_scene(gm.click("Import", preview(gm)), "Le dortoir des apprentis").run("merge_scene")
    assert "Le dortoir des apprentis" not in titles(gm)
    assert "Trois paillasses" in scene(gm, "La taverne du Rat Qui Tousse").text
    open_scene(gm, "4. Le saloir").run("scene_looked_up")
    assert scene(gm, "4. Le saloir").looked_up


def test_a_talent_is_made_to_count_and_an_update_keeps_that_and_renames_the_fight(gm, tmp_path):
    text = "# T\n\n## 1. Marsh\n\nThe path sinks among the reeds, and something splashes behind the party, then ahead of it.\n\nThree rats attack.\n\n## Mill\n\nThe mill creaks in the mist, and its wheel turns the wrong way round.\n\n## Cast\n\nRat : FOR 2, AGL 3, CON 1, ESP 1, PER 4, CHA 1. Talent : Morsure 1."
    (path := tmp_path / "a.md").write_text(text, encoding="utf-8")
    drop(gm.new_campaign(), path)
    review_go_to(gm, "1. Marsh").click("This is the fight")
    review_go_to(gm, "Rat").click("Morsure in combat", person_card(gm, "Rat")).click("Import")
    assert gm.character("Rat").sheet.talents[0].combat

    path.write_text(text.replace("1. Marsh", "2. Marsh").replace("FOR 2", "FOR 3"), encoding="utf-8")
    drop(gm, path)
    review_go_to(gm, "Rat")
    assert "in combat" not in gm.text(person_card(gm, "Rat"))
    gm.click("Update", preview(gm))
    assert (gm.character("Rat").sheet.FOR, gm.character("Rat").sheet.talents[0].combat) == (3, True)
    assert [each.name for each in gm.campaign.encounters.values()] == ["2. Marsh"]


def test_a_number_of_foes_is_typed(gm, tmp_path):
    text = "# T\n\n## Marsh\n\nThe path sinks among the reeds, and something splashes behind the party, then ahead of it.\n\nThirty rats attack.\n\n## Mill\n\nThe mill creaks in the mist, and its wheel turns the wrong way round.\n\n## Cast\n\nRat : FOR 2, AGL 3, CON 1, ESP 1, PER 4, CHA 1."
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    drop(gm.new_campaign(), tmp_path / "a.md")
    review_go_to(gm, "Marsh")
    number = preview(gm).page.question.findChild(QLineEdit)
    gm.click_on(number).press("Ctrl+A").type("6").press("Return")
    gm.click("Import", preview(gm))
    assert [each.count for each in gm.campaign.encounters[scene(gm, "Marsh").encounter].members] == [6]


def test_a_line_taken_out_of_a_stat_block_leaves_the_character(gm, tmp_path):
    text = "# T\n\n## Yard\n\nThe lanterns come and go, and something big snores in the kennel by the gate.\n\n## Mill\n\nThe mill creaks in the mist, and its wheel turns the wrong way round, as it has done for years.\n\nNobody in the village will say who grinds there at night, nor what they grind.\n\n## Cast\n\n**Fifi**\n\nFOR 2, AGL 5, CON 2, ESP 3, PER 4, CHA 4\n\n**Grignon** : a fence, gruff but loyal.\n\n**Street encounters (1D6)**\n\nNone tonight."
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    drop(gm.new_campaign(), tmp_path / "a.md")
    give(review_go_to(gm, "Fifi"), "Grignon", "Text").click("Import", preview(gm))
    fifi = gm.character("Fifi")
    assert (fifi.sheet.AGL, fifi.notes, fifi.sheet.powers) == (5, "", ())


def test_the_header_counts_the_scenes_that_the_outline_shows(gm):
    drop(gm.new_campaign(), DOCUMENTS / "fromage-1.md")
    tree = preview(gm).outline
    lines = [
        (tree.topLevelItem(n).text(0).strip(), tree.topLevelItem(n).text(1))
        for n in range(tree.topLevelItemCount())
    ]
    lines = lines[1 : lines.index(("Characters", ""))]
    assert [title for title, state in lines if state == "heading"] == [
        "Le Fromage qui murmure",
        "Soirée 1",
        "Soirée 2",
    ]
    assert f"· {len(lines) - 3} scenes" in preview(gm).summary.text()


KEYED = (
    "# Fen\n\n## Marsh\n\nThe path sinks among the reeds, and something splashes behind the party, then ahead of it."
    "\n\nThree rats attack.\n\n> Mist rises (it is poison).\n\n*A bell rings.*\n\nMother Ash (old, deaf) looks on."
    "\n\n## Mill\n\nThe mill creaks in the mist, and its wheel turns the wrong way round.\n\n## Cast"
    "\n\nRat : FOR 2, AGL 3, CON 1, ESP 1, PER 4, CHA 1.\n\nToad : FOR 1, AGL 1, CON 3, ESP 1, PER 2, CHA 1."
)


def focused():
    return QApplication.focusWidget().accessibleName()


def tab_to(gm, name):
    """Returns the stops on the way."""
    stops = []
    while name not in stops:
        assert len(stops) < 30, stops
        stops.append(gm.press("Tab") and focused())
    return stops


def test_tab_goes_through_the_review_from_left_to_right(gm, tmp_path):
    drop(gm.new_campaign(), saved(tmp_path, KEYED))
    styles = ["Read to the players", "My notes"] * 2
    assert tab_to(gm, "Scenario") == [
        "Scene", "Only to be looked up", "This is the fight", "No fight", "Rat", "−", "How many", "+",
        *styles, "Mother Ash", "Give it up", "Import", "Scenario",
    ]  # fmt: skip
    review_go_to(gm, "Toad").press("Tab", "Tab")
    assert person_card(gm, "Toad").name.hasFocus()


def test_the_keyboard_stays_where_an_answer_was_given(gm, tmp_path):
    drop(gm.new_campaign(), saved(tmp_path, KEYED))
    review_go_to(gm, "Toad").press("Tab", "Tab").type("Frog").press("Tab")
    assert focused() == "Keep" and person_card(gm, "Frog").isAncestorOf(QApplication.focusWidget())
    review_go_to(gm, "Marsh")
    for name in ("+", "Read to the players"):
        tab_to(gm, name)
        assert gm.press("Space", "Space") and focused() == name
    assert preview(gm).questions.cards[0].isAncestorOf(QApplication.focusWidget())
    tab_to(gm, "Mother Ash")
    assert gm.press("Space") and focused() == "My notes"  # that question has gone

    tab_to(gm, "Scene")
    gm.press("Down", "Down", "Down", "F2", "Escape", "Space").click_in_menu(
        "For the players too: (it is poison)"
    )
    tab_to(gm, "No fight")
    gm.press("Ctrl+Return")
    marsh = scene(gm, "Marsh")
    assert (gm.campaign.encounters[marsh.encounter].members[0].count, marsh.released) == (
        5,
        ("(it is poison)",),
    )
    assert {each.name for each in gm.campaign.characters.values()} == {"Rat", "Frog", "Mother Ash"}


def test_undoing_the_last_answer_does_not_leave_the_keyboard_on_giving_up(gm, tmp_path):
    drop(gm.new_campaign(), saved(tmp_path, KEYED))
    gm.click("No fight")
    tab_to(gm, "Undo")
    assert gm.press("Space") and focused() == "Scene"


def test_marking_a_handout_and_its_label_makes_one_handout_of_that_title(gm):
    gm.new_campaign()
    QApplication.clipboard().setText(
        "# Mill\n\n## Loft\n\nDust.\n\n**Handout: the will**\n\nTo Anne: everything.\n\n## Yard\n\nMud."
    )
    gm.press("Ctrl+V")
    QApplication.clipboard().clear()
    give(give(review_go_to(gm, "Loft"), "Handout", "Handout"), "To Anne", "Handout")
    (letter,) = (each.row for each in preview(gm).page.rows if each.row.role == "handout")
    assert [each.handout for each in letter.passages] == ["Handout: the will"]


@pytest.mark.parametrize("is_disguised", [True, False])
def test_a_disguise_links_to_its_bearer_and_is_not_offered_as_someone_new(gm, tmp_path, is_disguised):
    text = "# Mill\n\n## Loft\n\n**Mother Ione**, the old priestess.\n\nThey ask after Mother Ione. The wheel has stopped, and nobody has seen the miller since the rains.\n\n## Cellar\n\nIt is flooded.\n\n## Yard\n\nHe waits by the well.\n\n**Damasko**{}\n\nFOR 3, AGL 2, CON 3, ESP 1, PER 2, CHA 1"
    drop(gm.new_campaign(), str(saved(tmp_path, text.format(" (disguised as Mother Ione)" * is_disguised))))
    assert ("Make them characters?" in gm.text(preview(gm))) != is_disguised
    linked = live_words(open_scene(gm.click("Import", preview(gm)), "Loft"))
    assert ("Mother Ione" in linked) == is_disguised


MAGE = """# Tower

## The stair

The steps wind up through the dark, and the wind howls at every slit in the wall.

## The roof

Orzo waits by the brazier, his back to the door, and does not turn when the heroes come.
He offers them a share of the hoard if they will go down again and forget what they saw.

## Cast

### Orzo (rival)

Strength 0, Agility 1, Mind 3, Appeal 2. Initiative 1, Melee 0, Ranged 0, Defence 1 (4*).
Vitality 12 (6 or 9 if he was hurt). Villainy 5 (+1 at night).
"""


def test_a_score_with_several_figures_is_asked_about_and_an_update_keeps_the_answer(gm, tmp_path):
    (path := tmp_path / "a.md").write_text(MAGE, encoding="utf-8")
    drop(gm.new_campaign("kosmos"), path)
    assert gm.text(preview(gm).questions).count("Which figure does Orzo start with?") == 2
    for figure in ("4", "6", "9"):
        gm.click(figure, preview(gm).questions)
    assert gm.button("9", preview(gm).questions).isChecked()
    gm.click("Import")
    assert (gm.sheet("Orzo").defence, gm.sheet("Orzo").vitality) == (4, 9)

    path.write_text(MAGE.replace("Mind 3", "Mind 4"), encoding="utf-8")
    drop(gm, path)
    gm.click("Update", preview(gm))
    assert (gm.sheet("Orzo").defence, gm.sheet("Orzo").vitality, gm.sheet("Orzo").mind) == (4, 9, 4)


def test_a_table_made_into_a_character_takes_its_name_from_the_line_above(gm, tmp_path):
    (path := tmp_path / "a.md").write_text(
        MAGE
        + "\n## Pit\n\nBones litter the floor of the pit, and something is gnawing at them in the far corner.\n\n**Ghoul**\n\n| | |\n|---|---|\n| Attack | +1 |\n| Defence | +2 |\n",
        encoding="utf-8",
    )
    drop(gm.new_campaign("kosmos"), path)
    give(review_go_to(gm, "Pit"), "\t\nAttack", "Character").click("Import")
    assert gm.sheet("Ghoul").defence == 2


def test_figures_that_still_make_no_character_say_why(gm, tmp_path):
    scores = "| | |\n|---|---|\n| Strength | +1 |\n| Mind | +2 |\n| Strength | +2 |\n| Mind | +1 |\n"
    story = "Bones litter the floor of the pit, and something is gnawing at them in the far corner."
    (path := tmp_path / "a.md").write_text(f"{MAGE}\n## Pit\n\n{story}\n\n{scores}", encoding="utf-8")
    drop(gm.new_campaign("kosmos"), path)
    give(review_go_to(gm, "Pit"), "\t\nStrength", "Character").click("Make it a character")
    assert "more than one character" in preview(gm).message.text()


@pytest.mark.parametrize(("chosen", "expected"), [(3, 5), (2, 2)])
def test_an_encounter_follows_the_files_new_count_unless_the_gm_had_changed_it(
    gm, tmp_path, chosen, expected
):
    story = "The path sinks among the reeds, and something splashes behind the party, then ahead of it."
    text = f"# T\n\n## Marsh\n\n{story}\n\n3 rats attack.\n\n## Mill\n\n{story}\n\n## Cast\n\nRat : FOR 2, AGL 3, CON 1, ESP 1, PER 4, CHA 1."
    (path := tmp_path / "a.md").write_text(text, encoding="utf-8")
    drop(gm.new_campaign(), path)
    review_go_to(gm, "Marsh").click("This is the fight").click("Import")
    (encounter,) = gm.campaign.encounters.values()
    gm.desk.do(roster.save_encounter, with_count(encounter, 0, chosen))
    path.write_text(text.replace("3 rats", "5 rats"), encoding="utf-8")
    drop(gm, path)
    gm.click("Update", preview(gm))
    assert gm.campaign.encounters[encounter.id].members[0].count == expected


def test_a_sorcerer_who_starts_with_less_power_keeps_his_reserve(gm, tmp_path):
    (path := tmp_path / "a.md").write_text(
        MAGE.replace("Villainy 5", "Arcane power 13 (2). Villainy 5"), "utf-8"
    )
    drop(gm.new_campaign("kosmos"), path)
    gm.click("2", preview(gm).questions).click("Import")
    orzo, rules = gm.sheet("Orzo"), gm.campaign.rules
    assert (gifts.power_left(orzo, rules), gifts.full_power(orzo, rules)) == (2, 13)


def test_a_table_of_people_without_figures_offers_each_of_them(gm, tmp_path):
    table = "| NPC | Role |\n|---|---|\n| Jia | A merchant |\n| Lok (a traitor) | A sellsword |\n| Vorn | The captain |"
    text = f"# Port\n\n## 1. Quay\n\nLok waits by the crane, and has done so since dawn.\n\n## 2. Inn\n\nJia pours the wine for everyone who comes in.\n\n## Who is who\n\n{table}"
    gm.new_campaign().desk.do(roster.create, "Captain Vorn", "npc")
    drop(gm, saved(tmp_path, text))
    assert "Vorn" not in gm.text(preview(gm).questions)
    gm.click("Lok", preview(gm).questions).click("Import", preview(gm))
    assert [(each.name, each.notes) for each in gm.campaign.of_kind("npc")][1:] == [
        ("Lok", "Lok (a traitor)\nA sellsword")
    ]
    assert "Lok" in live_words(open_scene(gm, "1. Quay"))
