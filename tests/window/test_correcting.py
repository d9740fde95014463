"""An earlier action is changed or taken back, and everything since is played again."""

from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage

import frozen
from gm import GM
from gmscreen import __version__
from gmscreen.campaign import calls
from gmscreen.campaign.log import revised
from gmscreen.campaign.model import Encounter, Member
from gmscreen.dice.source import RandomDice
from gmscreen.games.goblins import combat
from gmscreen.play import fights, roster, turns
from gmscreen.scenario import passages
from gmscreen.scenario.passages import RandomTable
from mouse import click_line
from story import drop

ENTER = "<Return>"
HIT = ("a", "11", "24", "53", "4", ENTER)  # 9 damage on Guard 6, of which his armour takes 3


def click_die(gm, purpose, place=0):
    return gm.click_on(gm.control(f"dice:{purpose}").widget, QPoint(18 + 40 * place, 18))


def test_one_die_is_changed_in_five_clicks_and_what_followed_follows(demo):
    demo.keys(*HIT, "<Space>", "d", "11", "8", ENTER, "<Space>")
    played, logged, demo.clicks = demo.campaign, len(demo.session.log), 0
    click_die(click_line(demo, "Grizzk attacks Guard 6"), "damage").pad("1").apply()
    assert "Guard 6: health 7 → 10" in demo.text()
    assert demo.campaign is played
    assert (demo.apply().health("Guard 6"), demo.active, demo.clicks) == (10, "Guard 1", 5)
    log = demo.panel("log").text.toPlainText()
    assert (
        "The GM corrects an earlier action." in log
        and "Guard 6 takes 6 damage." in log
        and "(corrected)" in log
    )
    assert "takes 9 damage" not in demo.restart().panel("log").text.toPlainText()
    assert (demo.press("Ctrl+Z").campaign, len(demo.session.log)) == (played, logged)


def test_one_die_is_changed_in_eight_presses(demo):
    demo.keys(*HIT, "<Space>", "d", "4", "8", ENTER)
    assert demo.count("c", "2", "<Left>", "1", ENTER, ENTER) <= 8
    assert demo.health("Guard 6") == 15


def test_the_target_is_changed_and_a_correction_is_corrected_again(demo):
    demo.keys(*HIT, "<Space>", "c", "1").fill("target", "Guard 5", "Return").keys(ENTER, ENTER)
    assert (demo.health("Guard 5"), demo.health("Guard 6")) == (12, 18)
    demo.keys("c", "1", "<Left>", "6", ENTER, ENTER)
    assert demo.health("Guard 5") == 10
    assert demo.keys("<Ctrl+Z>", "<Ctrl+Z>", "<Ctrl+Y>", "c", "1").control("target").field.text == "Guard 5"


def test_an_action_is_taken_back_and_edits_made_since_stay(demo):
    demo.keys("d", "5", "14", ENTER).select("Guard 1").edit_sheet().fill("FOR", "5").select("Guard 2").press(
        "Esc"
    )
    click_line(demo, "Morve takes 14").click("Take this action back")
    assert "no longer dying" in demo.text()
    assert (demo.apply().health("Morve"), demo.sheet("Guard 1").FOR, demo.sheet("Guard 2").FOR) == (9, 5, 3)
    assert "(taken back)" in demo.panel("log").text.toPlainText()


def test_a_later_action_that_now_needs_a_die_asks_for_it(demo):
    demo.keys("d", "11", "1", ENTER, "a", "11", "24", "15", ENTER)
    assert "parries: 1·5 against 6, success" in demo.last_logged
    click_line(demo, "Guard 6 takes 1").fill("amount", "12", "Return")
    assert "needs a die that was never thrown" in demo.text()
    assert "Guard 6: health 18 → " in demo.keys("3").text()
    assert demo.keys(ENTER).health("Guard 6") < 9


def test_later_actions_that_no_longer_hold_are_dropped_or_kept_by_the_gm(demo):
    demo.keys("d", "3", "1", ENTER).load_dice(6, 5).keys("<Space>", ENTER)
    before = demo.campaign
    demo.select("Grizzk")
    click_line(demo, "Captain Vorn takes 1").fill("amount", "99", "Return")
    assert "Captain Vorn is already out of the fight" in demo.text()
    assert demo.apply().campaign is before
    demo.keys("d", ENTER)
    assert (demo.active, demo.row("Captain Vorn").in_play) == ("Guard 1", False)


def test_someone_who_now_survives_is_passed_over_as_at_the_table(demo):
    demo.keys("d", "3", "99", ENTER, "<Space>", "<Space>")
    click_line(demo, "Captain Vorn takes 99").click("Take this action back").apply()
    assert (demo.active, demo.health("Captain Vorn")) == ("Morve", 24)


def test_newcomers_keep_their_initiative_and_what_was_done_to_them(demo):
    demo.keys(*HIT, "n", "mast", ENTER, "2", ENTER, "d", "Mastiff 2", ENTER, "3", ENTER)
    order, hurt = demo.order, demo.health("Mastiff 2")
    demo.keys("c", "3", "<Left>", "1", ENTER, ENTER)
    assert (demo.order, demo.health("Mastiff 2"), demo.health("Guard 6")) == (order, hurt, 15)


@pytest.mark.parametrize("end", [GM.restart, lambda gm: gm.wait_until_saved().kill()], ids=["quit", "kill"])
def test_last_weeks_blow_is_corrected_with_the_same_preview(demo, end):
    end(demo.keys(*HIT, "<Space>", "d", "11", "8", ENTER, "<Space>"))
    demo.session.now = lambda: datetime.now().astimezone() + timedelta(days=7)
    click_die(click_line(demo, "Grizzk attacks Guard 6"), "damage").pad("1").apply()
    assert "Guard 6: health 7 → 10" in demo.text()
    end(demo)  # in the middle of the correction
    assert demo.apply().health("Guard 6") == 10
    end(demo).keys("c", "2", "<Left>", "4", ENTER, ENTER)
    assert demo.health("Guard 6") == 7


def test_rolls_from_the_palette_and_from_a_table_keep_their_dice(demo):
    demo.keys("d", "11", "3", ENTER, "<Ctrl+K>", "10d100", ENTER)
    demo.session.do(passages.roll, RandomTable("Omens", "10d100", []), "")
    rolled = [entry.facts for entry in list(demo.session.log)[-2:]]
    click_line(demo.restart(), "Guard 6 takes 3").click("Take this action back").apply()
    assert [entry.facts for entry in revised(demo.session.log)[-3:-1]] == rolled


def test_a_handout_whose_file_has_gone_outlasts_a_correction(demo, tmp_path):
    QImage(str(frozen.FOLDER / "goblins.png")).scaled(90, 90).save(str(picture := tmp_path / "cellar.png"))
    drop(demo.keys("d", "11", "3", ENTER).run("show_handouts"), picture, demo.panel("handouts"))
    picture.unlink()
    click_line(demo.run("show_log"), "Guard 6 takes 3").click("Take this action back").apply()
    assert (demo.health("Guard 6"), "cellar" in [h.title for h in demo.campaign.handouts.values()]) == (
        18,
        True,
    )


def test_what_another_release_played_is_undone_or_adjusted_and_never_replayed(demo):
    path = demo.keys(*HIT).app.file.path
    demo.quit()
    path.write_bytes(path.read_bytes().replace(f'"release":"{__version__}"'.encode(), b'"release":"9.9"'))
    click_line(demo.launch(), "Grizzk attacks Guard 6")
    assert "played with this version" in demo.text()
    assert demo.click("Adjust the sheet of Guard 6").dialog.windowTitle() == "Guard 6"
    assert demo.press("Esc").settle_window().run("undo").health("Guard 6") == 18


def test_a_point_that_is_no_longer_needed_is_named_and_asks_no_die(gm):
    gm.open_demo("kosmos").keys("<Esc>", "d", "1", "14", ENTER, ENTER, "e", ENTER)
    assert "Defy death" in gm.last_logged
    click_line(gm, "Ianthe loses 14").fill("amount", "2", "Return")
    assert "“Defy death” can no longer be chosen." in gm.text()
    assert not gm.form.form.dice.throws


def test_an_edit_that_the_correction_touches_too_is_settled_by_the_gm(demo):
    demo.keys("d", "11", "5", ENTER)
    hurt = demo.character("Guard 6")
    demo.session.do(roster.overrule, hurt.id, replace(hurt.sheet, wounds=9), "health", 9)
    click_line(demo, "Guard 6 takes 5").click("Take this action back")
    assert "It changes something that the correction changes too." in demo.text()
    assert demo.click("Keep it anyway").apply().sheet("Guard 6").wounds == 9


@pytest.mark.parametrize("argument", [lambda: None, RandomDice(1), (n for n in [1])])
def test_a_closure_or_a_live_source_fails_as_soon_as_it_is_given_to_a_command(argument):
    with pytest.raises(TypeError):
        calls.of(turns.spend_action, argument)


def test_a_shock_taken_back_names_the_weakness_and_the_sanity_once(demo):
    demo.keys("s", "66", "12", "12", "12", ENTER)
    demo.press("C", "Return").click("Take this action back")
    assert "weaknesses" in demo.text().lower() and "Sanity" not in demo.text()


def test_going_on_as_at_the_table_adds_no_round_when_an_initiative_has_changed(gm):
    gm.new_campaign()
    for name, agility in (("Ana", 4), ("Bo", 3), ("Cy", 2)):
        blank = gm.campaign.game.new_sheet("pc", gm.campaign.rules)
        gm.desk.do(roster.create, name, "pc", replace(blank, AGL=agility))
    gm.desk.do(combat.hurt, gm.character("Ana").id, gm.campaign.health(gm.character("Ana").id)[1] - 1, None)
    gm.load_dice().desk.do(fights.start)
    for _turn in range(3):
        gm.desk.do(turns.next_turn)
    gm.settle()
    order = gm.order
    assert order[-1] == "Ana"
    click_line(gm, "Ana takes").click("Go on as at the table").apply()
    assert (gm.campaign.fight.round, gm.order, gm.active) == (1, order, "Ana")


@pytest.mark.parametrize("felled", ["Ana", "Bo", "Cy"])
@pytest.mark.parametrize("passes", [4, 6])
def test_felling_someone_earlier_asks_nothing_about_turns_and_moves_none(gm, felled, passes):
    gm.new_campaign()
    for name, agility in (("Ana", 4), ("Bo", 3), ("Cy", 2)):
        blank = gm.campaign.game.new_sheet("npc", gm.campaign.rules)
        gm.desk.do(roster.create, name, "npc", replace(blank, AGL=agility))
    members = [Member(gm.character(name).id) for name in ("Ana", "Bo", "Cy")]
    late = Member(gm.desk.do(roster.create, "Rat", "template"), arrives=2)
    gm.load_dice().desk.do(
        fights.start, gm.desk.do(roster.save_encounter, Encounter("", "E", (*members, late)))
    )
    gm.run("damage").fill("target", felled).fill("amount", "1").apply()
    for _turn in range(passes):
        gm.desk.do(turns.next_turn)
    gm.settle()
    then, had_the_turn = gm.campaign.fight, gm.active
    click_line(gm, f"{felled} takes").fill("amount", "99", "Return").apply()
    now = gm.campaign.fight
    assert not gm.row(felled).in_play
    if had_the_turn != felled:
        assert (now.round, now.active) == (then.round, then.active)
        assert [each.id for each in now.order] == [each.id for each in then.order]
    else:
        assert (gm.active != felled, now.round - then.round in (0, 1)) == (True, True)


def test_showing_older_entries_corrects_none(demo):
    for _blow in range(20):
        demo.desk.do(combat.hurt, demo.character("Captain Vorn").id, 1)
    demo.settle()
    lines = len(demo.panel("log").text.paragraphs)
    click_line(demo, "Show older entries")
    assert len(demo.panel("log").text.paragraphs) > lines and not demo.panel("calculator").in_use


def test_a_digit_in_a_correction_names_the_row_that_is_on_screen(demo):
    demo.keys(*HIT).desk.do(turns.move, demo.character("Guard 2").id, 0)
    demo.settle()
    click_line(demo, "Grizzk attacks").keys("a", str(demo.row("Captain Vorn").number))
    assert demo.form.form.target == demo.character("Captain Vorn").id


def test_the_open_question_of_a_correction_stands_above_those_settled(demo):
    demo.keys("d", "11", "1", ENTER)
    for _blow in range(2):
        demo.keys("a", "11", "66", "c", "1", ENTER)
    click_line(demo, "Guard 6 takes 1").fill("amount", "99", "Return")
    cards = [card for card in demo.keys("d").form.form.cards if card.formula.startswith("Played later")]
    assert [card.ground for card in cards] == ["warn", "card"]


def test_a_correction_takes_away_the_banner_of_a_fight_that_has_ended(demo):
    demo.keys("d", "5", "14", ENTER).desk.do(fights.end)
    demo.settle()
    assert demo.window.reminder.isVisible()
    assert (
        not click_line(demo, "Morve takes 14")
        .click("Take this action back")
        .apply()
        .window.reminder.isVisible()
    )
