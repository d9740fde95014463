import random

import pytest
from msgspec.structs import replace

from gmscreen.campaign.model import Member
from gmscreen.forecast.tally import count_for
from gmscreen.games import recogniser_of
from gmscreen.library import profiles
from gmscreen.play import fights, roster, scenes
from gmscreen.scenario import cast, forecasting
from gmscreen_ui.docks.forecast import panel, subject
from gmscreen_ui.procedures.scene_forms import cast_line
from story import click_words, open_scene, scene, titles

PATIENCE_MS = 120_000


def finished(gm):
    dock = gm.panel("forecast")
    gm.qtbot.waitUntil(lambda: not dock.runner.busy, timeout=PATIENCE_MS)
    return dock


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_it_works_only_while_it_is_shown_and_follows_the_fight(gm, game):
    dock = gm.open_demo(game).press("Space").panel("forecast")
    assert (dock.runner.busy, dock.tally) == (False, None)
    before = finished(gm.run("show_forecast")).tally
    assert before.fights == 300
    assert all(
        words in gm.text(dock)
        for words in ("the party wins", "19 times in 20", "Risk of dying", "Left out: ", "times in")
    )
    for row in [row for row in gm.rows if row.side == "foe"][1:]:
        gm.select(row.name).keys("l")
    assert finished(gm).tally.party_wins > before.party_wins
    gm.press("Ctrl+Z").run("show_log")
    assert not dock.runner.busy


def test_a_foe_is_deleted_just_after_the_forecast_is_put_away(demo):
    dock = demo.run("end_fight").press("F5").panel("forecast")
    pick(demo, "rested", "Party rested")
    demo.run("layout_play").desk.do(roster.delete, demo.character("Guard").id)
    demo.qtbot.wait(panel.SLOW_MS + 100)  # what the dock had put off would raise by now
    assert finished(demo.run("show_forecast")).tally and "by number (Guard)" not in demo.text(dock)


def test_the_curve_follows_a_count_that_depends_on_the_party(demo):
    demo.run("end_fight").press("F5")
    encounter = demo.campaign.encounters[demo.desk.selection.encounter]
    guards = Member(demo.character("Guard").id, 1, dice="2/PC")
    demo.desk.do(roster.save_encounter, replace(encounter, members=(guards,)))
    assert (len(demo.campaign.party()), max(finished(demo.run("show_forecast")).curve)) == (4, 12)


def test_how_many_guards(demo):
    dock = demo.press("F5").panel("forecast")
    curve = finished(demo).curve
    assert curve[1].party_wins > 0.75 > curve[9].party_wins
    wanted = count_for(curve, 0.75)
    demo.choose("wanted", "Aim: win at 75%").click(f"Set the number to {wanted}")
    assert demo.campaign.encounters[demo.desk.selection.encounter].members[0].count == wanted < 6
    assert finished(demo).tally.party_wins > 0.65
    demo.choose("wanted", "Aim: no PC dies at 90%")
    assert "Chance that no PC dies" in demo.text(dock)


def pick(gm, key, label):
    gm.click_on(gm.control(key).input).click_in_menu(label)


def test_the_choices_are_stated_and_saved_with_the_encounter(demo):
    dock = demo.press("F5").panel("forecast")
    led = finished(demo).tally
    assert "The party goes for Captain Vorn, spends points to survive and tends its dying." in demo.text(dock)
    assert "The foes spread their blows and break if Captain Vorn falls." in demo.text(dock)
    demo.click("Change how they fight…").choose("leader", "No leader")
    demo.click_on(demo.dialog.view.main_button)
    assert finished(demo).tally.party_wins < led.party_wins - 0.3
    assert "fight to the last" in demo.text(dock)
    demo.restart()
    assert not demo.campaign.encounters[demo.campaign.fight.encounter].conduct.led


def test_in_preparation_it_follows_the_selection_and_can_take_the_party_rested(demo):
    dock = demo.run("show_forecast").panel("forecast")
    assert not dock.question.is_new
    demo.press("F5")
    worn = finished(demo).tally
    assert (dock.question.is_new, "Party as it is now" in demo.text(dock)) == (True, True)
    pick(demo, "rested", "Party rested")
    assert finished(demo).tally.party_wins > worn.party_wins + 0.1
    pick(demo, "encounter", "A bad bargain on the wharf")
    assert dock.question.name == "A bad bargain on the wharf"
    shelf = next(scene for scene in demo.campaign.scenes.values() if scene.title == "Shelf 13")
    demo.desk.selection.scene = shelf.id
    demo.desk.selection_changed()
    assert (dock.question.name, len(dock.question.frights)) == ("Shelf 13", 1)
    demo.settle()
    demo.click("Change how they fight…").press("Esc")
    assert not demo.campaign.scenes[shelf.id].encounter
    assert not demo.click("Change how they fight…").control("losses").field.value
    demo.dialog.view.answer("losses", 50)
    demo.click_on(demo.dialog.view.main_button)
    assert demo.campaign.encounters[demo.campaign.scenes[shelf.id].encounter].conduct.losses == 50
    assert not demo.press("F6").run("show_forecast").panel("forecast").question.is_new


def test_a_whole_evening(demo):
    dock = demo.press("F5").panel("forecast")
    pick(demo, "subject", "The whole scenario: The Forbidden Archives")
    assert "Left out until you say who fights: Shelf 13." in demo.text(finished(demo))
    foes = [Member(demo.character(name).id) for name in ("Binding rat", "Thing in the Stacks")]
    demo.desk.do(cast.agree, scene(demo, "Shelf 13").id, foes)
    demo.settle()
    weary = finished(demo).tally
    assert all(words in demo.text(dock) for words in ("gets through it all", "most likely to break at"))
    rounds = weary.median_rounds_of(0)
    assert f"1. Ambush in the archives\n6 × Guard, Captain Vorn · about {rounds} rounds" in demo.text(dock)
    assert "1. The party goes for Captain Vorn" in demo.text(dock)
    assert [name for name, _shares in demo.control("wear").field.lines] == [
        "Health",
        "Armour",
        "Sanity",
        "Points",
    ]
    pick(demo, "rests", "A week’s rest after each fight")
    assert finished(demo).tally.party_wins > weary.party_wins
    pick(demo, "subject", "Several encounters in a row")
    pick(demo, "then", "Shelf 13")
    pick(demo, "then", "A bad bargain on the wharf")
    demo.click("1. Ambush in the archives")
    assert [each.name for each in dock.question.setups] == ["Shelf 13", "A bad bargain on the wharf"]


def test_a_crowd_shows_its_progress_and_can_be_stopped(demo, monkeypatch):
    monkeypatch.setattr(panel, "USUAL_FIGHTS", 10_000)
    ambush = demo.campaign.encounters[demo.campaign.fight.encounter]
    guard = ambush.members[0].character
    demo.desk.do(
        roster.save_encounter, replace(ambush, members=(Member(guard, 98), Member(guard, 98, "ally")))
    )
    dock = demo.press("F5").panel("forecast")
    demo.qtbot.waitUntil(
        lambda: dock.progress.isVisible() and dock.progress.bar.value() > 0, timeout=PATIENCE_MS
    )
    demo.click("Stop", dock)
    assert (dock.runner.busy, dock.progress.isVisible(), len(dock.question.entrants)) == (False, False, 200)
    assert 0 < dock.tally.fights < 10_000
    assert "Stopped" in demo.text(dock)
    demo.click("Start again")
    assert dock.runner.busy


def test_the_table_asks_when_the_foes_break(demo):
    assert "break" not in demo.text(demo.window.alerts)
    demo.select("Captain Vorn").keys("l")
    assert "Captain Vorn is out of the fight: the other foes break." in demo.text(demo.window.alerts)
    demo.click("They fight on")
    assert "break" not in demo.text(demo.window.alerts)
    demo.press("Ctrl+Z").click("They surrender")
    assert sum(each.surrendered for each in demo.campaign.fight.order) > 3
    demo.press("Ctrl+Z").click("They flee")
    assert not any(each.surrendered for each in demo.campaign.fight.order)
    assert demo.last_logged.startswith("The foes flee.")
    assert sum(each.away for each in demo.campaign.fight.order) > 3
    assert demo.press("Ctrl+Z", "Shift+L").last_logged.startswith("The foes flee.")
    assert "break" not in demo.press("Ctrl+Z", "Shift+F").text(demo.window.alerts)


def test_the_players_are_not_told_of_a_rout_that_they_cannot_see(demo):
    demo.select("Captain Vorn").keys("l")
    for each in demo.campaign.fight.order:
        if each.side == "foe" and not (each.hidden or each.away):
            demo.desk.do(fights.hide_or_reveal, each.id)
    demo.press("Shift+L")
    assert [fact.public for fact in demo.told("all_fled")] == [False]


def test_the_calculator_gives_exact_odds_before_the_dice(demo):
    assert "Hits 50% · puts down 3% · 2.9 on average" in demo.keys("a", "4").text()
    assert "on average" not in demo.keys("24").text()


def test_the_title_of_a_scenario_stands_for_all_of_it_and_the_fight_for_a_scenario_that_is_gone(demo):
    demo.press("F5").run("show_outline")
    title = titles(demo)[0]
    assert open_scene(demo, "Shelf 13").control("subject").field.value == "scene"
    assert open_scene(demo, title).control("subject").field.value == "scenario"
    assert "1. " in demo.text(finished(demo))
    assert open_scene(demo, "Shelf 13").control("subject").field.value == "scene"
    open_scene(demo, title).run("delete_scene")
    assert demo.control("subject").field.value == "fight"
    assert "the party wins" in demo.text(finished(demo))


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_any_change_of_subject_before_the_answer_has_come_ends_on_the_last_one(gm, game):
    dock, chance = gm.open_demo(game).press("F5").panel("forecast"), random.Random(1)
    desk = gm.desk
    moves = [
        lambda: desk.show_scene(chance.choice(scenes.in_order(gm.campaign)).id),
        lambda: desk.choose_encounter(chance.choice(list(gm.campaign.encounters))),
        lambda: dock.view.answer("subject", chance.choice(dock.view.shown["subject"].options).value),
        lambda: desk.do(scenes.delete, scenes.in_order(gm.campaign)[0].id),
        lambda: desk.do(fights.end),
    ]
    for _step in range(30):
        before = gm.campaign
        chance.choice(moves)()
        gm.run("show_forecast")
        assert dock.view.shown["subject"].value in subject.kinds(desk)
        if gm.campaign != before:
            gm.run("undo")
    gm.desk.show_scene(gm.campaign.overview.scene)
    dock.view.answer("subject", "scenario")
    assert finished(gm).tally.fights == 300


def test_the_panel_and_the_card_count_the_row_of_a_table_that_came_up(demo):
    def line_ups():
        card = cast_line(demo.campaign, demo.run("show_scene").panel("scene").page.fight.members)
        shown = demo.text(demo.run("show_forecast").panel("forecast")).splitlines()
        return " ".join(card.split()), [line for line in shown if "2 × Mastiff" in line]

    demo.run("end_fight").run("layout_play").run("show_forecast")
    text = "2 mastiffs attack.\n\n| d6 | Who |\n|-|-|\n| 1-3 | 3 guards |\n| 4-6 | 9 guards |"
    demo.desk.do(scenes.write, scene(demo, "Epilogue").id, text)
    open_scene(demo, "Epilogue").run("show_forecast").panel("forecast").view.answer("subject", "scene")
    assert line_ups() == ("Mastiff × 2", ["2 × Mastiff"])
    demo.run("show_scene").load_dice(1).click("Roll d6")
    rolled = ("Mastiff × 2, Guard × 3", ["2 × Mastiff, 3 × Guard"])
    assert line_ups() == rolled
    assert "→ 1" in demo.text(open_scene(open_scene(demo, "Shelf 13"), "Epilogue").panel("scene"))
    assert line_ups() == rolled
    demo.click("Change how they fight…").apply()
    made = demo.campaign.encounters[scene(demo, "Epilogue").encounter]
    assert [member.count for member in made.members] == [2, 3]


def test_someone_without_figures_is_played_with_those_that_the_fight_will_give_them(demo):
    who = demo.desk.do(roster.introduce, "Starving wolf")
    demo.press("F5").desk.choose_encounter(demo.desk.do(roster.add_members, None, [who]))
    (foe,) = [each for each in finished(demo).question.entrants if each.is_foe]
    assert not demo.character("Starving wolf").has_figures
    demo.desk.do(profiles.give_likely, [who])
    assert foe.sheet == demo.character("Starving wolf").sheet


def test_a_scenes_composure_roll_is_forecast_until_it_has_been_rolled(demo):
    def frights():
        return forecasting.of_scene(scene(demo, "Epilogue"), recogniser_of(demo.campaign)).frights

    demo.run("end_fight").run("layout_play")
    demo.desk.do(
        scenes.write,
        scene(demo, "Epilogue").id,
        "Jet de sang-froid à -2. Then 2 mastiffs attack. Later, jet de sang-froid à -3.",
    )
    click_words(open_scene(demo, "Epilogue"), "sang-froid à -2")
    assert frights() == (-2, -3)
    demo.load_dice(*(1, 2) * 8).press("Return").apply()
    assert demo.told("composure") and frights() == (-3,)
