"""An evening played from a scenario that came from a word processor."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gmscreen.games.goblins import horror
from gmscreen.play import roster, scenes
from gmscreen.rules.kosmos.sheet import Career, Sheet
from gmscreen_ui.docks.forecast import subject
from gmscreen_ui.procedures import evenings
from manuscripts import SAMPLES
from story import click_words, drop, open_scene, preview, scene

HARBOUR, BEACH = "Scene 1: The harbour of Nauplia", "Scene 2: Ambush on the beach"
VAT = "Scène 3 – La cuve"


@pytest.fixture
def evening(gm):
    gm.new_campaign("kosmos").desk.do(roster.create, "Ada", "pc")
    drop(gm, SAMPLES / "bronze-bride.odt")
    assert "3 scenes" in preview(gm).summary.text()
    return gm.click("Import", preview(gm))


def test_a_talk_is_no_fight_and_its_letter_is_shown_by_name(evening):
    card = open_scene(evening, HARBOUR).panel("scene").page.fight
    assert (card.title.text(), evening.campaign.encounters) == ("Who fights here?", {})
    click_words(evening, "Handout 1").click("Show", QApplication.activeModalWidget())
    assert evening.campaign.overview.showcase.text.startswith("Menon, you owe me")


def test_a_roll_in_a_played_scene_does_not_reopen_it(evening):
    evening.desk.do(scenes.go_on, scene(evening, HARBOUR).id)
    evening.settle()
    click_words(open_scene(evening, HARBOUR), "Hard (-1) Mind roll")
    assert evening.campaign.overview.scene == scene(evening, BEACH).id


def test_after_the_fight_come_the_loot_and_the_experience(evening):
    open_scene(evening, BEACH).click("Start this fight").run("end_fight").click("Play")
    assert "This fight has been played" in evening.text(open_scene(evening, BEACH).panel("scene"))
    assert "Drachmas (40)" in click_words(evening, "Loot").text()
    evening.press("Escape").desk.do(
        scenes.write, scene(evening, BEACH).id, "Treasure: six pearls. 3 XP each."
    )
    evening.settle()
    click_words(evening, "Treasure").apply()
    assert [(each.name, each.count) for each in evening.character("Ada").belongings] == [("pearls", 6)]
    assert (
        click_words(evening, "3 XP").apply().last_logged.count("gains 3 XP")
        == len(evening.campaign.party())
        > 0
    )


def test_a_weakness_is_not_named_after_any_part_of_a_scenes_title(demo):
    demo.desk.do(scenes.add, "Scene 4: The traitor’s den", None)
    demo.desk.do(scenes.add, "The end of Captain Vorn", None)
    names = [
        horror.usual_weakness(demo.session.draft(), each) for each in ("The traitor’s den", "Captain Vorn")
    ]
    assert names == [horror.UNNAMED_WEAKNESS, "Captain Vorn"]


def test_the_gm_says_where_there_is_a_fight(evening):
    page = open_scene(evening, BEACH).panel("scene").page
    assert not evening.click("No fight", page).panel("scene").page.fight.isVisible()
    assert "Kallias" in evening.click("Make it a fight", page).text(page.fight)


def test_a_career_in_a_roll_counts_at_each_heros_own_rank(evening):
    evening.desk.do(roster.create, "Bo", "pc")
    for name, careers in (("Ada", "Hunter 2"), ("Bo", "hunter 1")):
        evening.desk.show_sheet(evening.character(name).id)
        evening.settle_window().fill("careers", careers, "Return")
    evening.desk.do(scenes.write, scene(evening, BEACH).id, "Tracking takes a Mind + Hunter roll.")
    click_words(open_scene(evening, BEACH), "Mind + Hunter roll").apply()
    totals = [
        (fact.details["total"] - sum(fact.details["dice"]))
        for fact in evening.apply().session.log[-1].facts
        if "dice" in fact.details
    ]
    assert totals == [2, 1]


def test_a_career_in_a_roll_counts_even_if_two_sheets_hold_it_differently(evening):
    for name, career in (("Bo", Career("Priest", 2)), ("Cy", Career("Priest", 1, heals=True))):
        evening.desk.do(roster.create, name, "pc", Sheet("hero", careers=(career,)))
    evening.desk.do(scenes.write, scene(evening, BEACH).id, "The rite takes a Mind + Priest roll.")
    click_words(open_scene(evening.settle_window(), BEACH), "Mind + Priest roll").apply()
    rolls = (fact.details for fact in evening.apply().session.log[-1].facts if "dice" in fact.details)
    assert [roll["total"] - sum(roll["dice"]) for roll in rolls] == [0, 2, 1]


def test_the_forecast_opens_on_the_whole_scenario(evening):
    assert subject.kind_of(evening.desk, subject.Subject()) == "scenario"


@pytest.fixture
def honey(gm):
    gm.new_campaign("kosmos").press("Ctrl+K").type("new pc").press("Return").type("Ada").press("Return")
    drop(gm, SAMPLES / "honey-of-myrtos.docx")
    assert "5 scenes, 5 characters" in preview(gm).summary.text()
    return gm.click("Import", preview(gm))


def test_a_monster_under_a_heading_of_its_own_fights_in_the_scene_above(honey):
    open_scene(honey, "Scene 3: The Cave of the Bees")
    honey.click("Damon the tax-farmer", honey.panel("scene").page.fight).run("scene_fight")
    assert sorted(honey.order) == ["Ada", "The Bronze Queen"]


def test_the_key_for_a_fight_makes_one_of_a_calm_scene(honey):
    open_scene(honey, "Scene 1: The Bitter Feast").run("scene_fight")
    assert "Melitta" in honey.order


def test_tab_goes_on_from_the_link_that_was_played(honey):
    text = open_scene(honey, "Scene 2: The Goat Path").panel("scene").page.texts[1]
    text.setFocus(Qt.FocusReason.TabFocusReason)
    assert honey.press("Tab") and text.textCursor().selectedText().startswith("Agility roll")
    honey.press("Return").keys("12", "<Return>", "<Tab>")
    assert text.hasFocus() and text.textCursor().selectedText().startswith("d6 damage")


def test_a_foe_who_fled_is_not_tended_with_the_party(honey):
    kleon = honey.character("Kleon")
    honey.desk.do(roster.overrule, kleon.id, replace(kleon.sheet, wounds=6), "", 0)
    assert not honey.run("rest").control(f"rests/{kleon.id}").field.on


def test_a_rest_lists_the_pcs_before_anyone_else(honey):
    honey.desk.do(roster.create, "Zoe", "pc")
    kleon, zoe = honey.character("Kleon"), honey.character("Zoe")
    for hurt in (kleon, zoe):
        honey.desk.do(roster.overrule, hurt.id, replace(hurt.sheet, wounds=3), "", 0)
    listed = honey.run("rest").text()
    assert listed.index("Zoe") < listed.index("Kleon")


def test_of_a_roll_for_the_party_only_those_who_try_are_logged(honey):
    for name in ("Bo", "Cy"):
        honey.desk.do(roster.create, name, "pc")
    click_words(open_scene(honey, "Scene 2: The Goat Path"), "Agility roll (Tough, -2)")
    assert "Only those who have rolled" not in honey.text()
    honey.press("Right").keys("56", "o", "<Return>")
    assert [fact.who for fact in honey.session.log[-1].facts if "dice" in fact.details] == [
        honey.character("Bo").id
    ]


def test_escape_leaves_the_editor_and_keeps_the_text(honey):
    open_scene(honey, "Rewards").run("edit_scene").type("Zeus").press("Escape")
    assert not honey.desk.selection.editing_scene and "Zeus" in scene(honey, "Rewards").text


def test_a_quoted_letter_is_quoted_once_in_the_recap(honey):
    click_words(open_scene(honey, "Scene 1: The Bitter Feast"), "Handout 1")
    honey.click("Show", QApplication.activeModalWidget())
    (evening,) = honey.campaign.evenings.values()
    assert " “Kleon, hide" in " ".join(evenings.slides(honey.desk, evening))


@pytest.fixture
def vat(gm):
    gm.new_campaign("goblins").desk.do(roster.create, "Ada", "pc")
    drop(gm, SAMPLES / "la-louche.odt")
    return open_scene(gm.click("Import", preview(gm)), VAT)


def test_the_outline_drops_a_chance_once_the_party_has_changed(vat):
    def remark():
        tree = vat.panel("outline").tree
        return tree.findItems(VAT, Qt.MatchFlag.MatchRecursive)[0].data(
            0, Qt.ItemDataRole.AccessibleDescriptionRole
        )

    vat.click("This is the fight")
    vat.qtbot.waitUntil(lambda: "%" in remark(), timeout=90_000)
    open_scene(vat, "En deux mots").desk.do(roster.create, "Bo", "pc")
    vat.settle()
    assert remark() == "fight"


def test_foes_counted_per_hero_follow_the_party_on_the_night(honey):
    path = scene(honey, "Scene 2: The Goat Path").id
    honey.desk.do(scenes.write, path, "Two hired slingers per hero lie in wait.")
    open_scene(honey, "Scene 2: The Goat Path").click("This is the fight")
    assert "2/PC" in honey.text(honey.panel("scene"))
    honey.desk.do(roster.create, "Bion", "pc")
    honey.desk.do(roster.create, "Cleo", "pc")
    open_scene(honey, "Scene 2: The Goat Path").click("Start this fight")
    assert [each.sheet.members for each in honey.campaign.of_kind("extra")] == [6]


def test_a_foe_whom_only_the_title_names_is_one_click_from_a_fight(evening):
    evening.desk.do(scenes.add, "4 Kallias at bay", scene(evening, BEACH).id)
    page = open_scene(evening.click("Play"), "4 Kallias at bay").panel("scene").page
    assert not page.fight.isVisible()
    evening.click("Make it a fight", page)
    assert [evening.campaign.characters[each.character].name for each in page.fight.members] == [
        "Kallias the Red"
    ]
