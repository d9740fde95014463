"""Experience, loot, rolls and random tables, clicked in a scene."""

import pytest
from msgspec.structs import replace

from gmscreen.play import roster, scenes
from gmscreen.rules.kosmos import catalogue
from gmscreen.rules.kosmos.sheet import Career
from story import click_words, live_words, open_scene, page, scene, with_party

ENDS = {"goblins": "End the scenario", "kosmos": "End the adventure, and give hero points back"}


@pytest.mark.parametrize("game", ENDS)
@pytest.mark.parametrize("ends", [False, True])
def test_written_experience_is_given_whole_and_ends_nothing_unless_the_gm_says_so(gm, game, ends):
    with_party(gm, game, "Freeing the miller is worth 5 XP.").desk.do(scenes.play, scene(gm, "Yard").id)
    click_words(open_scene(gm, "Yard"), "5 XP")
    if ends:
        gm.click(ENDS[game])
    assert gm.apply().last_logged.count(" 5 XP.") == 4
    assert scene(gm, "Yard").played == ends == (" ends" in gm.last_logged)


def test_hero_points_do_not_come_back_with_written_experience(gm):
    def spend(draft, who):
        draft.put_sheet(who, replace(draft.sheet(who), points_spent=2))
        draft.tell("edited", who)

    with_party(gm, "kosmos", "1 XP each.").desk.do(spend, gm.character("Ada").id)
    click_words(open_scene(gm, "Yard"), "1 XP").apply()
    assert (gm.sheet("Ada").xp, gm.sheet("Ada").points_spent) == (1, 2)


def test_the_row_that_is_rolled_comes_into_view(gm):
    rows = "\n".join(f"| {n} | Omen {n} |" for n in range(1, 101))
    with_party(gm, text=f"| d100 | Omen |\n|---|---|\n{rows}").load_dice(90)
    open_scene(gm, "Yard").click("Roll d100", page(gm))
    [text] = page(gm).texts
    row = text.cursorRect(text.document().find("Omen 90")).center()
    assert page(gm).viewport().rect().contains(text.mapTo(page(gm).viewport(), row))


def test_the_debt_of_a_risk_waits_for_the_award_that_ends_the_scenario(gm):
    def owe(draft, who):
        draft.put_sheet(who, replace(draft.sheet(who), xp_debt=1))
        draft.tell("edited", who)

    with_party(gm, text="2 XP each.").desk.do(owe, gm.character("Ada").id)
    assert "Ada earns 2 XP" in click_words(open_scene(gm, "Yard"), "2 XP").apply().last_logged
    assert "Ada earns 2 XP" in gm.run("end_scenario").fill("xp", "3").apply().last_logged
    assert gm.sheet("Ada").xp_debt == 0


def test_a_weapon_in_a_list_of_loot_keeps_its_dice(gm):
    with_party(gm, text="Loot:\n\n- A cheese knife (1D6+1 damage). It opens the chest.")
    assert "1D6+1" in gm.text(
        click_words(open_scene(gm, "Yard"), "A cheese knife").control("arms/").widget.parent()
    )


def test_a_composure_roll_is_against_whoever_is_named_beside_it(gm):
    with_party(gm, text="Granny knits. The maggot rises: roll composure at -1.")
    for name, kind in (("Granny", "npc"), ("Maggot", "template")):
        gm.desk.do(roster.create, name, kind)
    assert click_words(open_scene(gm, "Yard"), "composure at -1").control("horror").input.text() == "Maggot"


def test_a_reaction_outside_a_fight_has_its_name_and_the_die_of_the_alert(gm):
    with_party(gm, "kosmos", "Roll for reaction.")
    ada = gm.character("Ada")
    alert = catalogue.with_traits(replace(ada.sheet, boons=("Alert",)), gm.campaign.rules)
    gm.desk.do(roster.edit_sheet, ada.id, alert)
    click_words(open_scene(gm, "Yard"), next(iter(live_words(gm))))
    gm.keys("456", "45", "45", "45").apply()
    assert [sum(fact.details["dice"]) for fact in gm.told("action_roll")] == [11, 9, 9, 9]
    assert "Reaction" in gm.last_logged


def test_experience_for_each_does_not_multiply_the_thing_beside_it(gm):
    with_party(gm, text="Reward: 4 XP each, the crown.")
    click_words(open_scene(gm, "Yard"), "Reward").apply()
    assert sum(len(pc.belongings) for pc in gm.campaign.party()) == 1


def test_a_lot_of_the_scene_goes_to_whoever_was_chosen_before_it(gm):
    with_party(gm, text="Loot: a ring.").desk.do(scenes.play, scene(gm, "Yard").id)
    gm.run("give").fill("receiver", "Cy").click("ring", gm.panel("calculator")).apply()
    assert [pc.name for pc in gm.campaign.party() if pc.belongings] == ["Cy"]


@pytest.mark.parametrize(
    ("text", "words"),
    [("Treasure. A ring and 3 coins.", "Treasure"), ("Loot:\n\n\\- a ring\n\n\\- 3 coins", "a ring")],
)
def test_loot_under_a_run_in_title_or_a_typed_dash(gm, text, words):
    click_words(open_scene(with_party(gm, text=text), "Yard"), words).apply()
    assert "ring" in gm.last_logged.lower()


def test_a_career_may_be_written_as_its_rank(gm):
    ada = with_party(gm, "kosmos", "Jet d'Aura (+ rang de sorcier).").character("Ada")
    gm.desk.do(roster.edit_sheet, ada.id, replace(ada.sheet, careers=(Career("Sorcier", 2),)))
    click_words(open_scene(gm, "Yard"), "Aura (+ rang de sorcier)").keys(*["34"] * 4).apply()
    assert [fact.details["total"] for fact in gm.told("action_roll")] == [9, 7, 7, 7]
