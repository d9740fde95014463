"""What is read in a scene besides its foes: cues, loot, rolls, handouts, and whether it is played."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

import imported
from gmscreen.campaign.model import Member
from gmscreen.play import fights, roster, scenes
from gmscreen.rules.goblins.sheet import Weapon
from gmscreen.scenario import marks
from gmscreen_ui.campaign_widgets.handout_tile import HandoutTile
from gmscreen_ui.present.display import someone_new
from manuscripts import bring, bring_into
from story import (
    arms_of,
    click_words,
    fell,
    finish,
    foes,
    live_words,
    open_scene,
    page,
    scene,
    tick_box,
    with_guards,
    with_party,
)

STORY = "The path sinks among the reeds, and something splashes behind the party.\n\n"
SCORES = "FOR 2, AGL 3, CON 1, ESP 1, PER 4, CHA 1"


def test_a_bite_is_no_loot(gm):
    bring_into(with_party(gm).session, (f"# Mill\n\n**Rat**: {SCORES}, bite 1D3, club 1D4", ""))
    assert arms_of(gm, "Rat") == ["1D4"]


def test_a_struck_sentence_is_offered_as_no_cue(gm):
    with_guards(gm, "~~A troll wakes in round 3.~~ The bridge falls in round 4.")
    assert [each.round for each in marks.cues_named(imported.passages_of(gm.campaign, 0))] == [4]


def test_what_comes_before_the_numbered_scenes_is_only_looked_up_unless_it_is_read_aloud():
    before = "## Background\n\nOdo lies.\n\n## Prologue\n\n> Rain falls on the mill.\n\n"
    rumours = "### Rumours\n\n| d2 | Rumour |\n|---|---|\n| 1 | Rats |\n| 2 | Ghosts |\n\n"
    campaign = imported.campaign_of(
        f"# Mill\n\n{before}## 1. Path\n\n{STORY}{rumours}## 2. Cellar\n\n{STORY}## Dawn\n\n{STORY}"
    )
    assert [each.title for each in scenes.in_order(campaign) if each.looked_up] == ["Background", "Rumours"]


@pytest.mark.parametrize("gap", ["\n\n", " "])
def test_a_composure_roll_is_not_against_a_foe_whom_the_scene_names_later(gm, gap):
    click_words(
        with_guards(gm, f"A body hangs there: Composure -1.{gap}Upstairs, two guards attack."), "Composure -1"
    )
    assert "Guard" not in gm.text(gm.form) and "Yard" in gm.text(gm.form)


def test_a_handout_may_stand_in_a_frame_and_credits_follow_the_appendix():
    handout = "## Handout 1: The tablet\n\n> [!frame 2]\n> Come at dusk.\n\n## Credits\n\nBy the Owl."
    campaign = imported.campaign_of(f"# Mill\n\n## 1. Path\n\n{STORY}## 2. Cellar\n\n{STORY}{handout}")
    assert [each.text for each in campaign.handouts.values()] == ["Come at dusk."]
    assert scenes.in_order(campaign)[-1].looked_up


@pytest.mark.parametrize(("rest", "paragraphs"), [("A bear sleeps there.", 2), ("(A bear sleeps there.)", 1)])
def test_italics_that_open_a_paragraph_can_be_read_aloud(rest, paragraphs):
    session, _proposal, found = bring(
        (f"# Mill\n\n## Barn\n\n*A long barn with a broken roof.* {rest}\n\n## Path\n\n{STORY}", "")
    )
    assert scenes.in_order(session.campaign)[1].text.strip().count("\n\n") + 1 == paragraphs
    assert found["Barn"][4] == 1


def test_the_next_scene_is_one_that_has_not_been_played(gm):
    with_party(gm, text="Rain.")
    cellar, roof = (gm.desk.do(scenes.add, title) for title in ("Cellar", "Roof"))
    gm.desk.do(scenes.mark_played, cellar, True)
    gm.desk.do(scenes.go_on, scene(gm, "Yard").id)
    assert gm.campaign.overview.scene == roof


def test_a_stranger_rolls_with_the_figure_that_the_text_prints_for_him(gm):
    with_party(gm, "kosmos", "Make an opposed Mind roll against Kleon (Mind 2) to notice it.")
    (words,) = live_words(open_scene(gm, "Yard"))
    click_words(gm, words).form.answer("who", gm.character("Ada").id)
    gm.form.answer("target", someone_new("Kleon").value)
    assert words.endswith("(Mind 2)") and finish(gm).sheet("Kleon").mind == 2


def test_a_sentence_under_a_heading_of_treasure_is_loot(gm):
    with_party(
        gm,
        text="**Treasure**\n\nThe chest holds 150 drachmas and a silver cup. It is cursed.\n\nOdo has a cold.",
    )
    (words,) = live_words(open_scene(gm, "Yard"))
    assert imported.carried(click_words(gm, words).apply().character("Ada")) == [
        ("drachmas", 150),
        ("silver cup", None),
    ]


def test_a_list_of_stat_blocks_after_the_scenes_counts_its_foes_by_the_party():
    head = "| Name | Str / Agi / Mind | Attack · damage · defence · protection | Lifeblood |\n|---|---|---|---|\n"
    rows = "| Golems (heroes + 1) | 2 / 0 / 0 | +0 · d6 · 0 · d6 (4) | 8 |\n| Bats (heroes × 2) | 0 / 3 / 0 | +1 · d3 · 3 | 2 |\n| Ox | 4 / 0 / 0 | +1 · d6 · 0 · 0 | 9 |\n"
    story = f"# Shell\n\n## 1. Path\n\n{STORY}## 2. Throne\n\nThe golems and the bats wait.\n\n## Figures\n\n{STORY * 3}{head}{rows}"
    campaign = imported.campaign_of(story, "kosmos")
    assert [n for _name, n in imported.fights(campaign)[2]] == ["1/PC+1", "2/PC"]
    assert [each.sheet.defence for each in campaign.characters.values() if each.name.startswith("Bat")] == [3]


def test_a_comment_shows_beside_its_words_and_counts_no_foes(gm):
    with_guards(gm, "Two guards wait. %%It was six guards.%%\n\n%%tags: mill%%")
    (prose,) = imported.passages_of(gm.campaign, 0)
    assert [each.paragraph.text for each in prose.paragraphs] == ["Two guards wait. [It was six guards.]"]
    assert len(foes(gm.run("scene_fight"))) == 2


def test_play_begins_after_a_scene_that_is_only_looked_up(gm):
    bring_into(
        with_party(gm).session,
        (f"# Mill\n\n## Background\n\nOdo lies.\n\n## 1. Path\n\n{STORY}## 2. Cellar\n\n{STORY}", ""),
    )
    open_scene(gm.settle_window(), "Background").run("go_on")
    assert gm.campaign.overview.scene == scene(gm, "1. Path").id


def test_one_key_goes_through_the_passages_of_a_scene(gm):
    with_party(gm, text="Read aloud: It rains.\n\nOdo lies.\n\nRead aloud: The door opens.")
    open_scene(gm, "Yard")
    for passage in ("It rains.", "The door opens."):
        gm.press("Shift+R").click("Show", QApplication.activeModalWidget())
        assert gm.campaign.overview.showcase.text == passage
    assert gm.press("Shift+R").campaign.overview.showcase.text == ""


def test_a_note_that_opens_with_a_space_has_one_pair_of_brackets(gm):
    with_party(gm, text="He waves.^[ *He lies.*]")
    (prose,) = imported.passages_of(gm.campaign, 0)
    assert prose.paragraphs[0].paragraph.text == "He waves. [He lies.]"


def test_a_handout_that_opens_like_a_note_is_in_the_library_and_waits_for_the_gms_word(gm):
    letter = "To whoever finds this: follow the thyme."
    bring_into(
        with_party(gm).session,
        (f"# Mill\n\n## Path\n\nGive Handout 1.\n\n## Handout 1: The tablet\n\n> {letter}", ""),
    )
    click_words(open_scene(gm.settle_window(), "Path"), "Handout 1")
    look = QApplication.activeModalWidget()
    assert (look.text, look.main_button.isEnabled()) == ("", False)
    look.source.chosen.emit(look.source.links[0][2])
    gm.click("Show", look)
    assert (
        [each.text for each in gm.campaign.handouts.values()]
        == [gm.campaign.overview.showcase.text]
        == [letter]
    )


def test_a_looted_weapon_keeps_what_the_scene_says_of_it_and_is_offered_once(gm):
    with_guards(gm, "Loot:\n\n- sword of the ford (cursed, sadly)")
    odo = gm.character("Odo")
    gm.desk.do(roster.edit_sheet, odo.id, replace(odo.sheet, weapons=(Weapon("Sword", "1D6+2"),)))
    gm.desk.do(fights.add, Member(odo.id))
    open_scene(fell(gm, "Odo").run("end_fight").click("Play"), "Yard")
    click_words(gm, next(words for words in live_words(gm) if "sword" in words))
    assert gm.text().count("Sword · 1D6+2") == 1
    gm.click("Sword · 1D6+2").apply()
    assert (arms_of(gm, "Odo"), arms_of(gm, "Ada")[-1]) == ([], "1D6+2")
    assert [each.name for each in gm.character("Ada").belongings] == ["sword of the ford (cursed, sadly)"]


def test_ticking_a_piece_of_loot_asks_who_takes_it(gm):
    tick_box(gm, page(with_guards(gm, "Loot:\n\n- a rusty key")).texts[0])
    assert [each.name for each in gm.apply().character("Ada").belongings] == ["rusty key"]


def test_a_handout_under_a_heading_of_its_own_is_at_hand_in_its_scene(gm):
    story = "# Isle\n\n## Harbour\n\nGive them this.\n\n### Handout: the note\n\nCome at dusk.\n\n## Hill\n\nIt rains."
    bring_into(with_party(gm).session, (story, ""))
    gm.settle()
    (tile,) = page(open_scene(gm, "Harbour")).findChildren(HandoutTile)
    gm.click_on(tile).click("Show", gm.dialog)
    assert gm.campaign.overview.showcase.text == "Come at dusk."
    tile.setFocus()
    gm.press("Ctrl+PgDown", "Ctrl+PgDown")
    assert page(gm).hasFocus()


@pytest.mark.parametrize(
    ("told", "hidden"), [("are hidden in the reeds", {"Guard", "Odo"}), ("(hidden) wait", {"Odo"})]
)
def test_a_whole_series_may_be_said_to_be_hidden(gm, told, hidden):
    with_guards(gm, f"Two guards and their captain Odo {told}.")
    members = page(gm).fight.members
    assert {gm.campaign.characters[each.character].name for each in members if each.hidden} == hidden


@pytest.mark.parametrize(
    ("blurb", "first"), [("For four heroes.", "1. Harbour"), ("Read aloud: It rains.", "Isle")]
)
def test_a_title_page_over_numbered_scenes_is_played_only_if_it_is_read_aloud(gm, blurb, first):
    story = f"# Isle\n\n{blurb}\n\n## 1. Harbour\n\nGulls cry.\n\n## 2. Hill\n\nIt is steep."
    bring_into(with_party(gm).session, (story, ""))
    gm.settle()
    assert open_scene(gm, "Isle").run("go_on").campaign.overview.scene == scene(gm, first).id
