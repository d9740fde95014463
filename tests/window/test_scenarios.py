"""Ways in which other combat trackers have failed their users."""

import pytest

from gmscreen.campaign.model import Member
from gmscreen.play import fights, roster, scenes, turns
from gmscreen.rules.goblins.sheet import Sheet

ENTER = "<Return>"


@pytest.fixture
def abc(gm):
    """Three tied NPCs, on B's turn."""
    gm.new_campaign().load_dice()
    for name in "ABC":
        gm.session.do(fights.add, Member(gm.session.do(roster.create, name, "npc", Sheet())))
    return gm.press("Space", "Space")


def kill(gm, name):
    gm.select(name).edit_sheet().click("Adjust…").choose("fate", "Dead").apply()


def test_a_death_above_the_active_combatant_moves_nothing(abc):
    kill(abc, "A")
    assert abc.active == "B"
    assert abc.press("Space").active == "C"


def test_removing_someone_keeps_the_turn_and_its_actions(abc):
    abc.keys("x").select("A").run("remove")
    assert (abc.order, abc.active, abc.row("B").actions_left) == (["B", "C"], "B", 1)


def test_removing_the_active_combatant_passes_the_turn(abc):
    assert abc.run("remove").active == "C"


def test_moving_the_active_combatant_gives_nobody_two_turns(abc):
    abc.press("Alt+Down", "Space")
    assert (abc.order, abc.active, abc.campaign.fight.round) == (["A", "C", "B"], "C", 1)
    assert (abc.press("Space").active, abc.campaign.fight.round) == ("A", 2)


def test_adding_a_guard_or_editing_an_initiative_ticks_and_refills_nothing(demo):
    demo.keys("x", "n", "gua", ENTER, ENTER).select("Guard 6").run("initiative_one").fill(
        "score", "9", "Return"
    )
    assert (demo.order[0], demo.active, demo.row("Grizzk").actions_left) == ("Guard 6", "Grizzk", 1)
    assert demo.badges("Pustule") == ["Headlong flight · 2 rounds"]


def test_the_round_starts_on_the_first_living_and_never_loops_on_the_dead(abc):
    kill(abc, "A")
    assert abc.press("Space", "Space").active == "B"
    kill(abc, "B"), kill(abc, "C")
    abc.press("Space")
    assert ("Nobody is left standing" in abc.toast, abc.campaign.fight.round) == (True, 2)


def test_tied_guards_keep_their_order_through_an_arrival_and_a_restart(demo):
    demo.press("Ctrl+E").load_dice().keys("n", "gua", ENTER, "6", ENTER, "n", "gua", ENTER, ENTER).restart()
    assert [name for name in demo.order if "Guard" in name] == [f"Guard {n}" for n in range(1, 8)]


def test_an_order_made_by_hand_holds_and_keeps_the_scores(abc):
    scores = {row.name: row.initiative for row in abc.rows}
    abc.select("C").press("Alt+Up", "Alt+Up", "Space", "Space")
    assert (abc.order, abc.active, abc.campaign.fight.round) == (["C", "A", "B"], "C", 2)
    assert {row.name: row.initiative for row in abc.rows} == scores


def test_one_who_flees_comes_back_as_themselves(demo):
    demo.select("Guard 6").keys("l", "n", "gua", ENTER, ENTER).select("Guard 2").keys("l")
    assert ("Guard 7" in demo.order, demo.row("Guard 2").in_play) == (True, False)
    demo.keys("b")
    assert (demo.health("Guard 2"), demo.row("Guard 2").in_play) == (12, True)


def test_starting_the_fight_twice_changes_nothing(demo):
    before = demo.campaign
    demo.run("show_encounters").click("Start the fight")
    assert demo.campaign == before
    assert "is still running" in demo.text(demo.panel("encounters"))


def test_a_copy_suffers_alone(demo):
    template, other = demo.sheet("Guard"), demo.sheet("Guard 5")
    for _blow in range(3):
        demo.keys("d", "4", "5", ENTER)
    assert demo.row("Guard 1").summary.gear == "Leather armour ruined"
    assert (demo.sheet("Guard"), demo.sheet("Guard 5")) == (template, other)


def test_pcs_and_named_npcs_carry_their_state_into_the_next_fight(demo):
    demo.keys("d", "8", "4", ENTER, "e", ENTER, "d", "8", "3", ENTER, "d", "3", "9", ENTER)
    before = [demo.sheet(name) for name in ("Pustule", "Morve", "Captain Vorn")]
    demo.press("Ctrl+E").run("show_encounters").click("Start the fight")
    assert [demo.sheet(name) for name in ("Pustule", "Morve", "Captain Vorn")] == before
    assert (demo.health("Morve"), demo.health("Captain Vorn"), demo.health("Guard 2")) == (9, 20, 18)


def test_an_effect_until_a_turn_ends_as_that_turn_begins(abc):
    abc.press("Space").keys("f", "1", "Prone").choose("unit", "until someone’s turn").apply()
    for name in "AB":
        assert (abc.press("Space").active, abc.badges("A")) == (name, ["Prone −2"])
    assert (abc.press("Space").active, abc.badges("A")) == ("C", [])


def test_a_crisis_outlives_its_fight(demo):
    timers = demo.panel("timers")
    demo.press("Ctrl+E")
    assert "2 rounds" in demo.text(timers)
    assert "1 round" in demo.click("−1").text(timers)
    demo.click("Rename, or switch between rounds and minutes").choose("unit", "minutes").fill(
        "length", "5", "Return"
    )
    assert "05:00" in demo.text(timers) or "04:" in demo.text(timers)  # it is already running
    demo.click("End", timers)
    assert not demo.campaign.effects


def test_a_crisis_in_rounds_runs_out_when_the_story_moves_on(demo):
    demo.press("Ctrl+E")
    demo.desk.do(scenes.go_on, next(iter(scenes.in_order(demo.campaign))).id)
    assert "Time’s up" in demo.settle_window().text(demo.panel("timers"))


def test_one_undo_removes_a_sanity_loss_and_its_crisis(demo):
    before = demo.campaign
    demo.keys("<Shift+S>", "56", ENTER)
    assert any("Crisis" in badge for badge in demo.badges("Grizzk"))
    assert demo.press("Ctrl+Z").campaign == before


def test_one_undo_takes_back_a_whole_blow_and_redo_restores_it(demo):
    before = demo.row("Guard 2"), demo.row("Grizzk")
    demo.keys("a", "6", "24", "53", "4", ENTER)
    after = demo.campaign
    assert demo.window.toolbar.undo.face.label.startswith("Undo: Grizzk attacks Guard 2")
    demo.press("Ctrl+Z")
    assert (demo.row("Guard 2"), demo.row("Grizzk")) == before
    assert "Grizzk attacks Guard 2 (Sword): 2·4 against 9" not in demo.panel("log").text.toPlainText()
    assert demo.press("Ctrl+Y").campaign == after
    assert "Grizzk attacks Guard 2 (Sword): 2·4 against 9" in demo.panel("log").text.toPlainText()


def test_undoing_a_reset_brings_back_round_order_and_turn(demo):
    while demo.campaign.fight.round < 4:
        demo.session.do(turns.next_turn)
    before = demo.press("Space").campaign.fight
    assert demo.run("reset_fight").active is None
    assert (demo.press("Ctrl+Z").campaign.fight, demo.active) == (before, "Grizzk")


def test_will_cancels_a_loss_and_its_crisis_but_not_madness(demo):
    demo.select("Morve").keys("<Shift+S>", "45", ENTER)
    assert demo.count("e", ENTER) <= 3
    assert (demo.sheet("Morve").mind.depth, demo.sheet("Morve").will) == (0, 0)
    assert not demo.campaign.effects_on(demo.character("Morve").id)

    demo.run("sanity_loss").keys("1", ENTER, "19", ENTER)
    assert "madness is for good" in demo.text(demo.panel("calculator").offers)
    demo.keys("e", ENTER)
    assert (demo.badges("Fouinard"), demo.sheet("Fouinard").will) == (["Mad"], 1)
