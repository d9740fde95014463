"""People whom the GM names on the spot, and the figures that they are given."""

import pytest
from msgspec.structs import replace

from gmscreen.library import bestiary, profiles
from gmscreen.play import roster
from gmscreen.powers.model import Damage, Power
from gmscreen.scenario import cast
from gmscreen_ui.procedures import correction
from story import (
    PCS,
    arms_of,
    choose_on_words,
    fighters,
    finish,
    known_to_players,
    with_party,
)

both_games = pytest.mark.parametrize("game", ["goblins", "kosmos"])


@both_games
def test_a_fight_against_someone_just_invented_is_within_its_budget(gm, game):
    with_party(gm, game, "At the bar stands Old Bess, who hears everything.")
    clicks = gm.clicks
    choose_on_words(gm, "Bess", "Fight “Old Bess”…").apply()
    assert (gm.clicks - clicks, fighters(gm)) == (3, [*PCS, "Old Bess"])
    assert gm.window.docks["initiative"].on_screen and arms_of(gm, "Old Bess")
    gm.run("undo")
    assert len(gm.campaign.characters) == len(PCS) and gm.campaign.fight is None

    assert gm.count("<N>", "Wolf", "<Return>", "<Return>") == len("Wolf") + 3
    assert fighters(gm) == [*PCS, "Wolf"]
    wolves = [each.sheet for each in bestiary.entries(gm.campaign).values() if "wolf" in each.name]
    assert [gm.sheet("Wolf")] == wolves

    clicks = gm.clicks
    gm.click(gm.desk.command_label("add_combatants"), gm.panel("initiative")).type("Lulu").click_listed(
        "Lulu"
    )
    assert gm.apply().clicks - clicks == 3 and "Lulu" in fighters(gm)


@both_games
def test_a_stranger_can_be_opposed_hurt_and_attacked_at_once(gm, game):
    with_party(gm, game, "At the bar stands Old Bess.")
    finish(choose_on_words(gm, "Bess", "Opposed roll against “Old Bess”…"))
    assert "Old Bess" in gm.last_logged and gm.character("Old Bess").has_figures
    finish(gm.run("damage").type("Potboy").press("Return").type("9"))
    assert gm.sheet("Potboy").wounds
    gm.run("start_fight").click("Next").run("attack").type("Cook").press("Return")
    finish(gm)
    assert gm.campaign.combatant(gm.character("Cook").id).side == "foe"
    assert "attack" in [fact.kind for fact in gm.session.log[-1].facts]
    cook = gm.character("Cook")
    correction.take_back(gm.desk, gm.window.game, next(e for e in gm.session.log if "Potboy" in str(e.facts)))
    gm.settle()
    gm.apply()
    assert "Potboy" not in [each.name for each in gm.campaign.characters.values()]
    assert gm.character("Cook") == cook


def test_a_stranger_can_be_frightened_or_struck_by_a_power(demo):
    finish(demo.run("composure").fill("who", "Potboy", "Return"))
    assert "Potboy" in demo.last_logged
    hex_ = Power("Hex", damage=Damage("9"))
    demo.desk.do(
        roster.overrule, demo.character("Grizzk").id, replace(demo.sheet("Grizzk"), powers=(hex_,)), "", 0
    )
    finish(demo.run("use_power").fill("target", "Cook", "Return"))
    assert demo.sheet("Cook").wounds


@pytest.mark.parametrize(
    ("text", "place", "name"),
    [
        ("Maître Ortie dort.", 9, "Maître Ortie"),
        ("Si Gros-Caillé fuit", 5, "Gros-Caillé"),
        ("Elle dort.", 1, ""),
    ],
)
def test_the_name_under_the_pointer(text, place, name):
    assert cast.name_at(text, place) == name


@pytest.mark.parametrize("typed", ["3 druides noirs", "3 druides"])
def test_a_number_before_a_known_name_brings_that_many_of_them(gm, typed):
    druid = with_party(gm).desk.do(roster.create, "Druide noir", "template")
    gm.run("add_combatants").keys(typed, "<Tab>").apply()
    assert [each.id for each in gm.campaign.of_kind("npc", "template")] == [druid]
    assert sorted(name for name in gm.order if name not in PCS) == [f"Druide noir {n}" for n in (1, 2, 3)]


def test_a_number_before_a_known_name_is_no_stranger_in_an_encounter(gm):
    druid = with_party(gm).desk.do(roster.create, "Druid", "template")
    gm.desk.choose_encounter(gm.desk.do(roster.add_members, None, [gm.desk.do(roster.create, "Vorn", "npc")]))
    gm.run("layout_prep").desk.show_dock("encounters")
    gm.settle()
    gm.fill("add", "3 druids", "Return")
    (encounter,) = gm.campaign.encounters.values()
    assert (encounter.members[1].character, encounter.members[1].count) == (druid, 3)


def test_a_number_before_a_new_name_is_how_many_join_the_fight(gm):
    with_party(gm).run("add_combatants").keys("3 pirates", "<Tab>").fill("profile/who", "Guard").apply()
    assert sorted(name for name in gm.order if name not in PCS) == ["Pirate 1", "Pirate 2", "Pirate 3"]


def test_a_number_does_not_multiply_a_named_npc(gm):
    with_party(gm).desk.do(roster.introduce, "Pirate Kallias")
    gm.run("add_combatants").keys("3 pirates", "<Tab>").fill("profile/who", "Guard").apply()
    assert sorted(name for name in gm.order if name not in PCS) == ["Pirate 1", "Pirate 2", "Pirate 3"]


def test_a_counted_newcomer_is_logged_by_name_and_all_of_them_are_in_the_recap(demo):
    demo.press("Space", "Space").run("add_combatants").keys("4 pirates", "<Tab>").fill(
        "profile/who", "Brute"
    ).apply()
    assert "4 pirates" not in demo.campaign.game.phrasebook.read(*demo.session.log[-1].facts)
    for each in demo.campaign.fight.order:  # whatever their initiative, they have missed their place
        demo.desk.do(
            lambda draft, each=each: (
                draft.put_combatant(replace(each, had_turn=True)),
                draft.tell("edited", each.id),
            )
        )
    assert "four pirates" in known_to_players(demo.press("Ctrl+E"))


@both_games
@pytest.mark.parametrize("typed", ["Bronze Bee", "Old bronze bees"])
def test_a_stranger_named_after_a_template_has_its_figures(gm, game, typed):
    figures = next(iter(bestiary.entries(with_party(gm, game).campaign).values())).sheet
    gm.desk.do(roster.create, "Bee", "template")
    gm.desk.do(roster.create, "Bronze Bee", "template", figures)
    gm.run("attack").fill("attacker", typed, "Tab")
    assert gm.control("profile/attacker").input.text() == "Bronze Bee"
    assert profiles.in_short(gm.campaign, figures) in gm.text()


def test_a_short_name_finds_its_profile(gm):
    with_party(gm).run("add_combatants").keys("2 rats", "<Tab>")
    assert gm.control("profile/who").input.text() == "Giant sewer rat"
