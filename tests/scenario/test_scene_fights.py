"""When the foes of a scene arrive, and how its fight ends."""

import pytest

import imported
from gmscreen.campaign.conduct import TO_THE_LAST
from gmscreen.campaign.model import Belonging, Member
from gmscreen.play import arms, belongings, fights, morale, roster, scenes
from manuscripts import bring, bring_into
from story import (
    PCS,
    choose_on_words,
    fighters,
    foes,
    known_to_players,
    open_scene,
    page,
    scene,
    with_guards,
    with_party,
)

SCORES = "FOR 2, AGL 3, CON 1, ESP 1, PER 4, CHA 1"


@pytest.mark.parametrize(
    ("text", "at_first"),
    [
        ("One guard waits. Two hounds come in the second round.", ["Guard"]),
        ("One guard waits with two hounds. Two hounds flee in round 2.", ["Guard", "Hound 1", "Hound 2"]),
        ("Two hounds flee in round 2.", ["Hound 1", "Hound 2"]),
    ],
)
def test_foes_first_counted_for_a_later_round_are_proposed_as_arriving_then(gm, text, at_first):
    with_party(gm, text=text)
    for name in ("Guard", "Hound"):
        gm.desk.do(roster.create, name, "template")
    open_scene(gm, "Yard").run("scene_fight")
    assert [name for name in fighters(gm) if name not in PCS] == at_first
    assert [each.arrives for each in gm.campaign.fight.reinforcements] == [2] * (at_first == ["Guard"])


def test_foes_proposed_for_a_later_round_can_be_there_from_the_start(gm):
    with_party(gm, text="One guard waits. Two hounds come in the second round.")
    for name in ("Guard", "Hound"):
        gm.desk.do(roster.create, name, "template")
    open_scene(gm, "Yard").click("Add, hide or rename…").fill("arrives1", "1").apply()
    assert {"Hound 1", "Hound 2"} <= set(fighters(gm.run("scene_fight")))


def test_the_start_of_a_fight_asks_when_each_foe_comes(gm):
    with_party(gm, text="One guard waits with two hounds.").run("player_view")
    for name in ("Guard", "Hound"):
        gm.desk.do(roster.create, name, "template")
    open_scene(gm, "Yard").run("scene_fight")
    gm.fill("arrives1", "3").apply()
    assert [each.arrives for each in gm.campaign.fight.reinforcements] == [3]


def test_a_foe_is_taken_out_of_a_scenes_fight(gm):
    with_party(gm, text="One guard waits with two hounds.")
    for name in ("Guard", "Hound"):
        gm.desk.do(roster.create, name, "template")
    open_scene(gm, "Yard").click("Add, hide or rename…").click("Not in this fight").apply()
    assert [name for name in fighters(gm.run("scene_fight")) if name not in PCS] == ["Hound 1", "Hound 2"]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Odo, Vlad and two guards attack.", {"Odo", "Vlad"}),
        ("Two guards, Odo and Vlad attack.", {"Odo", "Vlad"}),
        ("They meet two guards, plus Odo. Vlad is far away.", {"Odo"}),
        ("Aboard: two guards, Odo, Vlad in the cabin.", {"Odo", "Vlad"}),
        ("On the orders of Odo, two guards attack.", set()),
        ("Odo and Vlad are far away. Two guards attack.", set()),
    ],
)
def test_those_listed_with_a_count_are_proposed_with_it(gm, text, named):
    assert foes(with_guards(gm, text).run("scene_fight")).keys() == {"Guard 1", "Guard 2", *named}


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("Two guards and Odo (archer, hidden) wait.", {"Odo"}),
        ("Two guards and Odo wait. Odo is hidden in the rafters.", {"Odo"}),
        ("Odo and two guards, hidden in the hay, wait.", {"Guard 1", "Guard 2"}),
        ("Two guards et Odo (cache une clé) attendent.", set()),
        ("Two guards and Odo wait. Odo has hidden the key.", set()),
        ("Two guards and Odo wait. One guard is hidden.", set()),
    ],
)
def test_a_foe_said_to_be_hidden_starts_out_of_sight(gm, text, hidden):
    assert ("(hidden)" in with_guards(gm, text).text(page(gm).fight)) == bool(hidden)
    assert {name for name, each in foes(gm.run("scene_fight")).items() if each.hidden} == hidden


def test_an_ally_is_chosen_before_the_fight(gm):
    with_guards(gm, "Odo and two guards wait.").click("Add, hide or rename…").click("On the party’s side")
    assert "Odo (ally)" in gm.apply().text(page(gm).fight)
    assert [name for name, each in foes(gm.run("scene_fight")).items() if each.side == "ally"] == ["Odo"]


def test_an_ally_whom_the_scene_does_not_name_is_offered_as_the_fight_starts(gm):
    with_guards(gm, "Two guards wait.").desk.do(
        roster.describe, gm.character("Odo").id, "Odo", "npc", ("ally",)
    )
    gm.run("player_view").run("scene_fight").click("Odo fights beside the party").apply()
    assert {name: each.side for name, each in foes(gm).items()}["Odo"] == "ally"


def test_the_start_of_a_fight_asks_how_many(gm):
    with_guards(gm, "Two guards wait.").run("player_view").run("scene_fight")
    assert len(foes(gm.fill("count0", "3").apply())) == 3


def test_the_foes_give_up_whenever_the_gm_says_so(gm):
    rat = with_party(gm).desk.do(roster.create, "Rat", "template")
    gm.desk.do(fights.add, Member(rat, 2))
    gm.run("layout_combat").press("Shift+L")
    assert [each.away for each in gm.campaign.fight.order if each.side == "foe"] == [True, True]


@pytest.mark.parametrize(("key", "stay"), [("Shift+U", True), ("Shift+L", False)])
def test_only_those_in_sight_surrender_and_the_log_says_who_turns_back(gm, key, stay):
    with_guards(gm, "Two guards and Odo (hidden) wait. One toad comes in round 2.")
    gm.desk.do(roster.create, "Toad", "template")
    open_scene(gm, "Yard").run("scene_fight").desk.do(morale.set_conduct, None, TO_THE_LAST)
    gm.press(key)
    assert (not foes(gm)["Odo"].away, bool(gm.campaign.fight.reinforcements)) == (stay, stay)
    assert ("Toad will no longer come." in gm.last_logged) != stay
    assert [foes(gm)[name].surrendered for name in ("Guard 1", "Guard 2")] == [stay, stay]


def test_an_ally_is_proposed_as_one_here_and_later_but_makes_no_fight_alone(gm):
    with_guards(gm, "Two guards and Odo, a hunter (tough, ally) wait.").run("scene_fight")
    assert foes(gm)["Odo"].side == "ally"
    gm.press("Ctrl+E").run("add_combatants").fill("who", "Odo").apply()
    assert foes(gm)["Odo"].side == "ally"
    text = "# A\n\n## B\n\nIt rains.\n\n**Ann (NPC, ally)**: " + SCORES
    campaign = bring((text, ""))[0].campaign
    assert (imported.fights(campaign), fights.allies(campaign)) == ([[], []], set(campaign.characters))


def test_undoing_the_end_of_a_fight_goes_back_to_it(gm):
    with_party(gm, text="They meet Miller there.")
    choose_on_words(open_scene(gm, "Yard"), "Miller", "Fight “Miller”…").apply()
    assert gm.press("Ctrl+E").desk.layout == "play"
    assert gm.press("Ctrl+Z").desk.layout == "combat"


def test_the_choice_of_foes_opens_in_view_under_a_long_scene(gm):
    with_party(gm, text="They meet Miller.\n\n" + "The wind howls.\n\n" * 60)
    gm.desk.do(roster.create, "Miller", "npc")
    open_scene(gm, "Yard").run("scene_fight").settle()
    assert not page(gm).fight.start_button.visibleRegion().isEmpty()


def test_an_unplanned_fight_starts_from_the_action_panel(gm):
    with_party(gm).click("Unplanned fight", gm.panel("calculator")).keys("2 wolves", "<Return>", "<Return>")
    assert (len(gm.campaign.fight.order), gm.desk.layout) == (len(PCS) + 2, "combat")


@pytest.mark.parametrize(("typed", "kind"), [("wolf", "template"), ("Bruno the wolf", "npc")])
def test_a_lone_unplanned_foe_is_a_kind_or_someone(gm, typed, kind):
    with_party(gm).click("Unplanned fight", gm.panel("calculator")).keys(typed, "<Return>", "<Return>")
    assert [each.kind for each in gm.campaign.of_kind("npc", "template")] == [kind]


def test_several_of_an_unknown_kind_wait_for_their_profile(gm):
    with_party(gm).click("Unplanned fight", gm.panel("calculator")).keys("2 cockroaches", "<Return>").apply()
    assert gm.campaign.fight is None
    assert len(foes(gm.fill("profile/who", "rat").apply())) == 2


def test_a_master_is_proposed_with_the_men_whom_a_stat_block_counts(gm, tmp_path):
    cast = f"## Cast\n\n### Odo (NPC)\n\n{SCORES}\n\n### Clerks × 6\n\n{SCORES}"
    bring_into(with_party(gm).session, (f"# Mill\n\n## Cellar\n\nOdo and his clerks wait.\n\n{cast}", ""))
    gm.settle()
    assert len(open_scene(gm, "Cellar").panel("scene").page.fight.members) == 2


@pytest.mark.parametrize("kind", ["npc", "template"])
def test_a_foe_who_surrenders_is_told_so_and_leaves_his_things_to_be_looted(gm, kind):
    bring_into(with_party(gm).session, (f"# Mill\n\n**Odo**: {SCORES}, club 1D4", ""))
    odo = gm.character("Odo").id
    gm.desk.do(roster.describe, odo, "Odo", kind, ())
    gm.desk.do(belongings.change, odo, (Belonging("coins", 5),))
    gm.desk.do(fights.add, Member(odo))
    (name,) = set(gm.run("layout_combat").press("Space").order) - set(PCS)
    assert "Surrendered" in gm.select(name).run("surrender").badges(name)
    gm.press("Ctrl+E").run("give").apply()
    assert gm.character("Ada").belongings == (Belonging("coins", 5),)
    assert [each.figures for each in arms.of(gm.campaign, arms.SPOILS)] == ["1D4"]
    assert "odo surrenders." in known_to_players(gm).lower().partition("after 1 round; ")[2]


@pytest.mark.parametrize(
    ("words", "arrives"),
    [("comes in round 3 with", 3), ("waits. In round 3 he is joined with", 0), ("calls in round 3", 0)],
)
def test_whoever_comes_with_later_foes_is_as_late_as_they(gm, words, arrives):
    with_guards(gm, f"Two guards wait. Odo {words} 2 hounds.").desk.do(roster.create, "Hound", "template")
    listed = {
        gm.campaign.characters[each.character].name: each.arrives
        for each in page(gm.click("Play")).fight._listed
    }
    assert listed == {"Guard": 0, "Odo": arrives, "Hound": 3}


@pytest.mark.parametrize(("typed", "guards"), [("", 6), ("3", 3)])
def test_a_count_by_dice_shows_as_dice_until_a_number_is_typed(gm, typed, guards):
    with_guards(gm, "1D6 guards wait.").click("Add, hide or rename…")
    assert (gm.control("count0").field.text, gm.control("count0").field.placeholder) == ("", "1D6")
    gm.fill("count0", typed).apply().load_dice(*[6] * 30).run("scene_fight")
    assert sum(name.startswith("Guard") for name in fighters(gm)) == guards


def test_a_scene_that_is_left_after_its_fight_has_been_played(gm):
    cellar = with_guards(gm, "Two guards wait.").desk.do(scenes.add, "Cellar")
    open_scene(gm.settle_window(), "Yard").run("scene_fight").desk.do(fights.end)
    gm.desk.do(scenes.play, cellar)
    assert scene(gm, "Yard").played


def test_a_foe_can_be_left_out_as_the_fight_starts(gm):
    with_guards(gm, "Odo and two guards wait.").press("F7").settle_window().run("scene_fight")
    gm.dialog.view.answer("out1", True)
    assert set(fighters(gm.apply().settle_window())) - set(PCS) == {"Odo"}
