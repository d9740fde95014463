"""When the players leave the script."""

import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLabel

from gmscreen.campaign.model import Cue
from gmscreen.campaign.rolling import Rolling
from gmscreen.games import recaps_of, recogniser_of
from gmscreen.notation import rounds
from gmscreen.play import cues, effects, overview, roster, scenes
from gmscreen.scenario import marks, passages, reshaping, scene_handouts, search
from gmscreen_ui.campaign_widgets.table_text import TableText
from gmscreen_ui.players import public
from manuscripts import SAMPLES, bring
from mouse import right_click
from story import (
    PCS,
    arms_of,
    choose_on_words,
    click_words,
    drop,
    fell,
    fighters,
    finish,
    known_to_players,
    live_words,
    open_scene,
    page,
    preview,
    scene,
    tick_box,
    with_party,
)

DOCUMENTS = SAMPLES / "documents"
TAVERN, DORMITORY = "La taverne du Rat Qui Tousse", "Le dortoir des apprentis"
INQUIRY, AMBUSH = "2. L'enquête (dans l'ordre qu'ils veulent)", "3. Embuscade dans la cour"
both_games = pytest.mark.parametrize("game", ["goblins", "kosmos"])


def party_row(gm, name):
    return next(row for row in gm.panel("party").rows.in_use if row.accessibleName() == name)


def outline(gm):
    panel = gm.panel("outline")
    return {title: state for title, state, _style in panel._shown.values()}


def test_an_inquiry_is_played_out_of_order_updated_and_finished_after_a_restart(gm, tmp_path):
    shutil.copy(DOCUMENTS / "fromage-1.md", story := tmp_path / "fromage.md")
    drop(with_party(gm), story)
    gm.click("Import", preview(gm))

    # Cy alone picks the lock.
    click_words(open_scene(gm, DORMITORY), "crocheter, malus de 1")
    finish(gm.click("Cy", gm.form))
    assert [name for name in PCS if name in gm.last_logged] == ["Cy"]
    gm.click_on(gm.panel("scene")._remark.input).type("Cy garde la chaussette").click(
        "Keep secret", gm.panel("scene")
    )

    # Ada and Bo go to the tavern, where it ends in blows.
    for name in ("Cy", "Di"):
        gm.click_on(party_row(gm, name).presence)
    choose_on_words(open_scene(gm, TAVERN), "Chicot", "Make “Mémé Chicot” a character")
    assert "Mémé Chicot" in live_words(gm) and not gm.character("Mémé Chicot").has_figures
    tick_box(gm, page(gm).texts[0], 1)
    choose_on_words(gm, "Chicot", "Fight “Mémé Chicot”…").apply()
    assert fighters(gm) == ["Ada", "Bo", "Mémé Chicot"]
    (weapon,) = arms_of(gm, "Mémé Chicot")[:1]
    fell(gm.click("Next"), "Mémé Chicot").click("End the fight")
    assert gm.panel("scene").title.text() == TAVERN
    gm.click("Give or loot")
    gm.click_on(gm.control("arms/").input).apply()
    assert arms_of(gm, "Ada") == [weapon]
    assert [outline(gm)[each] for each in (DORMITORY, TAVERN, "Le bureau de Dame Pustule")] == [
        "visited", "playing", "",
    ]  # fmt: skip
    still_open = page(open_scene(gm, INQUIRY)).memory.still_open.text.toPlainText()
    assert ("corvée de saloir" in still_open, "meunier" in still_open) == (True, False)

    # They are all in the yard.
    right_click(gm, party_row(gm, "Cy")).click_in_menu("Everyone is there")
    tick_box(gm, page(open_scene(gm, AMBUSH)).memory.cues.text)
    gm.click("Start this fight", page(gm).fight)
    assert fighters(gm) == [*PCS[:2], "Commis 1", "Commis 2", "Commis 3", *PCS[2:], "Gros-Caillé"]
    while gm.campaign.fight.round < 3:
        assert "renverse la cuve" not in gm.text(gm.window.alerts)
        gm.press("Space")
    assert "Au 3e tour il renverse la cuve" in gm.text(gm.window.alerts)
    assert "cuve" not in gm.click("Dismiss", gm.window.alerts).text(gm.window.alerts)
    boss = gm.character("Gros-Caillé")
    worn = replace(boss.sheet, armour=(boss.sheet.armour[0].with_cumul_left(5),))
    gm.desk.do(roster.overrule, boss.id, worn, "", 0)
    fell(gm, "Gros-Caillé", "Commis 1", "Commis 2", "Commis 3").click("End the fight")
    click_words(gm, "Butin")
    gm.click_on(gm.control("receiver").input).click_listed("Bo")
    gm.click("Leather armour · quality 3, cumul 5/8").apply()
    assert arms_of(gm, "Bo") == ["1D6+2", "quality 3, cumul 5/8"] and not arms_of(gm, "Gros-Caillé")
    assert [each.name for each in gm.character("Bo").belongings] == ["écus", "clé du saloir", "baume"]

    shutil.copy(DOCUMENTS / "fromage-2.md", story)
    gm.run("update_scenario").click("Update", preview(gm))
    gm.restart()

    assert (
        page(open_scene(gm, DORMITORY)).memory.notes.text.toPlainText() == "Secret · Cy garde la chaussette"
    )
    assert [hit.title for hit in search.SearchIndex(gm.campaign).find("garde chaussette", 5)] == [DORMITORY]
    assert scene(gm, TAVERN).ticked == ("Fausse piste : elle accuse le meunier (en fait son ex).",)
    assert [cue.round for cue in scene(gm, AMBUSH).cues] == [3]
    assert "has been taken" in click_words(open_scene(gm, AMBUSH), "Butin").toast
    assert arms_of(gm, "Bo") == ["1D6+2", "quality 3, cumul 5/8"]

    card = page(open_scene(gm, "5. La vengeance de Mémé")).fight
    assert "no state to fight" in gm.click("Mémé Chicot", card).text(card)
    gm.click("Bring back", card).click("Start this fight", card)
    assert "Mémé Chicot" in fighters(gm)
    gm.run("end_fight")
    click_words(open_scene(gm, "6. La Chose du saloir"), "Trésor").apply()
    assert arms_of(gm, "Ada") == [weapon, "quality 5, cumul 15/15"]
    assert ("écus", 40) in [(each.name, each.count) for each in gm.character("Ada").belongings]
    open_scene(gm, "7. Épilogue").click("Play this scene").click("Mark as played")
    assert outline(gm)["Le Fromage qui murmure"] == "finished"
    assert not gm.panel("outline").tree.topLevelItem(0).isExpanded()
    assert not any(word in known_to_players(gm) for word in ("chaussette", "meunier", "cuve", "elsewhere"))


def test_a_clue_is_ticked_and_opened_again_by_keys(gm):
    with_party(gm, text="- A muddy boot\n- A torn letter")
    gm.keys("<Shift+K>", "letter", "<Return>", "<Return>")
    assert gm.last_logged == "Ticked: A torn letter"
    gm.keys("<Shift+K>", "letter", "<Return>", "<Return>")
    assert scene(gm, "Yard").ticked == ()


def test_someone_who_only_talks_has_notes_and_no_figures_and_is_among_the_people_met(gm):
    with_party(gm, "kosmos", "They meet the ferryman at dusk.")
    text = page(gm).texts[0]
    text.setTextCursor(text.document().find("ferryman"))
    choose_on_words(gm, "ferryman", "Make “Ferryman” a character")
    sheet = gm.text(gm.panel("sheet"))
    assert "Give figures…" in sheet and "Strength" not in sheet and "ferryman" in live_words(gm)
    gm.click("Play this scene")
    (evening,) = gm.campaign.evenings.values()
    recaps = recaps_of(gm.campaign, gm.session.log)
    assert "Ferryman" in str(recaps.page(evening, for_players=False))
    assert "Ferryman" not in known_to_players(gm)
    gm.click("Give figures…").click_on(gm.control("profile").input).click_listed("Sailor").apply()
    assert "Strength" in gm.text(gm.panel("sheet"))
    assert [str(each.name) for each in gm.sheet("Ferryman").careers][:1] == ["Sailor"]


@both_games
def test_who_is_there_is_remembered_and_the_dead_leave_the_party(gm, game):
    with_party(gm, game, "FOR+AGL, or a Strength roll.")
    gm.run("add_combatants").type("Lulu").press("Return").click("Di", gm.form).apply()
    assert fighters(gm) == ["Ada", "Bo", "Cy", "Lulu"]
    dead = {"fate": "dead"} if game == "goblins" else {"wounds": 99}
    gm.desk.do(roster.overrule, gm.character("Bo").id, replace(gm.sheet("Bo"), **dead), "", 0)
    gm.run("end_fight").restart().click("Play")
    assert [row.accessibleName() for row in gm.panel("party").rows.in_use] == ["Ada", "Cy", "Di"]
    assert [each.name for each in public.build(gm.session, gm.window.game).tokens] == ["Ada", "Cy", "Di"]
    finish(click_words(gm, next(iter(live_words(gm)))))
    assert [name for name in PCS if name in gm.last_logged] == ["Ada", "Cy"]
    results = next(each for each in gm.panel("calculator").findChildren(QLabel) if "\n" in each.text())
    assert [line.split()[0] for line in results.text().splitlines()[:2]] == ["Ada", "Cy"]


def test_any_sentence_can_be_pinned_and_a_note_removed(gm):
    with_party(gm, "kosmos", "It rains. The roof falls in; all flee.\n\n- [x] Key\n- [ ] Map")
    assert page(gm).texts[0].toPlainText().endswith("\nKey\nMap") and page(gm).texts[0]._done == {"☑ Key"}
    choose_on_words(gm, "roof", "Pin to a round…").apply()
    assert scene(gm, "Yard").cues == (Cue(1, "The roof falls in"),)
    gm.desk.do(scenes.add_note, scene(gm, "Yard").id, "Bo lied", True)
    gm.settle()
    assert "visited" not in gm.text(gm.window) and not scenes.is_visited(scene(gm, "Yard"))
    right_click(gm, page(gm).memory.notes.text.viewport()).click_in_menu("Remove this note")
    assert not page(gm).memory.notes.isVisible()
    gm.click("Play this scene").run("start_fight").click("Next")
    assert "The roof falls in" in gm.text(gm.window.alerts)
    gm.desk.notify("Something else")
    gm.settle()
    assert gm.window.toast.geometry().bottom() < gm.window.alerts.parentWidget().y()


def test_the_fight_starts_from_a_long_scene_and_a_table_never_cuts_words(gm):
    drop(with_party(gm), DOCUMENTS / "fromage-1.md")
    lair = scene(gm.click("Import", preview(gm)), "5. La Chose du saloir")
    gm.desk.do(scenes.write, lair.id, lair.text + "\n\nIl fait noir." * 30)
    (table,) = (each for each in page(open_scene(gm, lair.title)).texts if isinstance(each, TableText))
    assert page(gm).fight.bar.isVisible()
    gm.click("Start this fight", page(gm).fight.bar).desk.show_dock("scene")
    gm.settle()
    assert "La Chose" in fighters(gm) and not page(gm).fight.bar.isVisible()
    assert "Dame Pustule · FOR 2 · AGL 4" in table.toPlainText() and "1D6+1" in live_words(gm)


def test_minutes_stand_still_during_preparation(demo):
    demo.desk.do(
        lambda draft: effects.begin(draft, demo.character("Morve").id, "Fit", effects.for_minutes(draft, 1))
    )
    before = demo.run("layout_prep").session.clock
    demo.window.clock.tick(3)
    assert demo.session.clock == before
    demo.run("layout_play").window.clock.tick(3)
    assert demo.session.clock >= before + 3


def test_marks_follow_an_edit_and_never_pass_to_another_line():
    session = bring(DOCUMENTS / "fromage-1.md")[0]
    yard = session.do(scenes.add, "Yard")
    text = (
        "- The key is in the well\n- Rats\n- The cook lies\n\nLoot: 10 coins, a rope.\n\nIn round 2 it rains."
    )
    session.do(scenes.write, yard, text)
    for words in ("The key is in the well", "The cook lies"):
        session.do(scenes.tick, yard, words, True)
    session.do(scenes.mark_taken, yard, "10 coins, rope", True)
    session.do(cues.pin, yard, "In round 2 it rains.", 2)
    for old, new in (
        ("the well", "the old well"),
        ("The cook lies", "Footprints"),
        ("10", "15"),
        ("d 2", "d 4"),
    ):
        session.do(scene_handouts.write, yard, text := text.replace(old, new))
    now = session.campaign.scenes[yard]
    assert "The key is in the old well" in now.ticked and "Footprints" not in now.ticked
    assert (now.taken, now.cues) == (("15 coins, rope",), (Cue(4, "In round 4 it rains."),))
    second = session.do(reshaping.split, yard, "In round 4")
    assert [len(session.campaign.scenes[each].cues) for each in (yard, second)] == [0, 1]


@pytest.mark.parametrize(
    ("clause", "number"),
    [
        ("Au 3e tour il renverse la cuve", 3),
        ("Dès le deuxième round, ils fuient", 2),
        ("Round 4: the roof falls", 4),
        ("On turn two she runs", 2),
        ("Il dort pendant 3 tours", None),
        ("La tour 2 est vide", None),
        ("They turn 3 keys", None),
    ],
)
def test_the_round_that_a_sentence_names(clause, number):
    assert rounds.named_in(clause) == number


def test_dice_of_which_one_counts_say_so_and_a_digit_too_many_changes_nothing(gm):
    with_party(gm, "kosmos", "The fall deals d6L damage.").desk.do(
        overview.set_rolling, Rolling(gm_throws=True)
    )
    click_words(open_scene(gm, "Yard"), "d6L damage")
    assert "keeps one" in gm.text()
    gm.pad("2")
    before = gm.text()
    assert gm.press("5").text() == before


def test_the_button_of_a_long_passage_is_at_its_top(gm):
    with_party(gm, text=f"Read aloud: {'The wind howls. ' * 150}")
    button = open_scene(gm, "Yard").button("Preview…", page(gm))
    assert not button.visibleRegion().isEmpty()


@pytest.mark.parametrize(
    "scores",
    [
        "- FOR 4 / AGL 2 / CON 4\n- ESP 2 / PER 2 / CHA 3\n- Apron",
        "FOR 4, AGL 2, CON 4, ESP 2\n\n- Gear: apron",
        "FOR 4, AGL 2, CON 4, ESP 2\n\n- Ladle 1D3\n- Talent: Cook 2",
    ],
)
def test_a_stat_block_in_a_list_holds_nothing_to_find(gm, scores):
    with_party(gm, text=f"**Anselme**\n\n{scores}\n\nAnselme knows:\n\n- The key is under the mat")
    gm.desk.do(roster.create, "Anselme", "npc")
    read = passages.of(scene(gm, "Yard"), recogniser_of(gm.campaign))
    assert list(dict(marks.items(read))) == ["The key is under the mat"]
