"""What the recap says of a scene's fight."""

import pytest
from msgspec.structs import replace

from gmscreen.games.goblins import combat
from gmscreen.play import fights, roster, turns
from story import (
    finish,
    foes,
    known_to_players,
    recap,
    with_guards,
)


@pytest.mark.parametrize(("surrenders", "told"), [(True, "2 rounds"), (False, "1 round")])
def test_a_round_counts_in_the_recap_once_anything_is_done_in_it(gm, surrenders, told):
    with_guards(gm, "Two guards wait.").run("scene_fight").desk.do(turns.next_turn)
    while gm.campaign.fight.round < 2:
        gm.desk.do(turns.next_turn)
    if surrenders:
        gm.press("Shift+U")
    gm.desk.do(fights.end)
    assert told in recap(gm)


def test_the_recap_accounts_for_every_foe_when_some_get_away(gm):
    with_guards(gm, "Three guards wait.").run("scene_fight").desk.do(turns.next_turn)
    for name in ("Guard 1", "Guard 2"):
        gm.desk.do(combat.hurt, foes(gm)[name].id, 99, None)
    gm.desk.do(fights.leave, foes(gm)["Guard 3"].id)
    gm.desk.do(fights.end)
    assert "two guards fall; a guard leaves the fight" in recap(gm)


def test_a_foe_who_stayed_hidden_and_never_acted_is_not_said_to_have_been_faced(gm):
    with_guards(gm, "Two guards and Odo (hidden) wait.").run("scene_fight")
    gm.desk.do(combat.hurt, foes(gm)["Guard 1"].id, 99, None)
    gm.desk.do(fights.end)
    assert "The party faces two guards." in recap(gm)


def test_a_fall_that_turned_the_fight_is_not_told_twice(gm):
    with_guards(gm, "Odo and two guards wait.").run("scene_fight").pass_turns_to("Ada")
    gm.select("Odo").load_dice(1, 1, *[6] * 20).desk.do(
        roster.overrule, foes(gm)["Odo"].id, replace(gm.sheet("Odo"), wounds=gm.health("Odo") - 1), "", 0
    )
    gm.form.answer("target", foes(gm)["Odo"].id)
    finish(gm).desk.do(fights.end)
    assert (recap(gm).count("fells Odo"), "Odo falls" in recap(gm)) == (1, False)


@pytest.mark.parametrize(
    ("way", "told"),
    [
        ("The foes flee", "; Odo and the two guards flee."),
        ("The foes surrender", "; Odo and the two guards surrender."),
        ("The fighting just stops", "The fighting stops after 1 round."),
    ],
)
def test_the_button_that_ends_a_fight_asks_what_becomes_of_the_foes_who_stand(gm, way, told):
    with_guards(gm, "Odo and two guards wait.").run("scene_fight").desk.do(turns.next_turn)
    gm.click("End the fight", gm.panel("initiative")).click_in_menu(way)
    assert (gm.campaign.fight, told in recap(gm)) == (None, True)


def test_whoever_is_hidden_slips_away_when_the_fight_ends_in_a_surrender(gm):
    with_guards(gm, "Two guards and Odo (hidden) wait.").run("scene_fight").desk.do(turns.next_turn)
    gm.click("End the fight", gm.panel("initiative")).click_in_menu("The foes surrender")
    assert "Odo leaves the fight" in recap(gm)
    assert "Odo" not in known_to_players(gm)
