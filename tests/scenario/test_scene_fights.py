"""When the foes of a scene arrive, and how its fight ends."""

import re

import pytest
from msgspec.structs import replace

import imported
from gmscreen.campaign import evenings
from gmscreen.campaign.conduct import TO_THE_LAST
from gmscreen.campaign.model import Belonging, Member
from gmscreen.games import recaps_of
from gmscreen.games.goblins import combat
from gmscreen.play import arms, belongings, fights, morale, roster, scenes, turns
from gmscreen.scenario import marks
from gmscreen_ui.present.display import someone_new
from manuscripts import bring, bring_into, saved
from story import (
    PCS,
    arms_of,
    choose_on_words,
    click_words,
    drop,
    fighters,
    finish,
    known_to_players,
    live_words,
    open_scene,
    page,
    preview,
    review_go_to,
    scene,
    with_party,
)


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


def with_guards(gm, text):
    with_party(gm, text=text)
    for name, kind in (("Guard", "template"), ("Odo", "npc"), ("Vlad", "npc")):
        gm.desk.do(roster.create, name, kind)
    return open_scene(gm, "Yard")


def recap(gm):
    told = recaps_of(gm.campaign, gm.session.log).page(evenings.in_order(gm.campaign)[-1], False)
    return " ".join(each.text for each in told.paragraphs)


def foes(gm):
    order = gm.campaign.fight.order
    return {gm.campaign.characters[each.id].name: each for each in order if each.side != "party"}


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


@pytest.mark.parametrize(("surrenders", "told"), [(True, "2 rounds"), (False, "1 round")])
def test_a_round_counts_in_the_recap_once_anything_is_done_in_it(gm, surrenders, told):
    with_guards(gm, "Two guards wait.").run("scene_fight").desk.do(turns.next_turn)
    while gm.campaign.fight.round < 2:
        gm.desk.do(turns.next_turn)
    if surrenders:
        gm.press("Shift+U")
    gm.desk.do(fights.end)
    assert told in recap(gm)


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


def test_the_recap_accounts_for_every_foe_when_some_get_away(gm):
    with_guards(gm, "Three guards wait.").run("scene_fight").desk.do(turns.next_turn)
    for name in ("Guard 1", "Guard 2"):
        gm.desk.do(combat.hurt, foes(gm)[name].id, 99, None)
    gm.desk.do(fights.leave, foes(gm)["Guard 3"].id)
    gm.desk.do(fights.end)
    assert "two guards fall; a guard leaves the fight" in recap(gm)


STORY = "The path sinks among the reeds, and something splashes behind the party.\n\n"
SCORES = "FOR 2, AGL 3, CON 1, ESP 1, PER 4, CHA 1"
CELLAR = f"# Mill\n\n## Path\n\n{STORY * 2}## Cellar\n\nOdo and three clerks wait.\n\n**Odo (NPC)**: {SCORES}\n\n**Clerk**: {SCORES}\n"


@pytest.mark.parametrize(
    ("rewritten", "foes"),
    [
        (CELLAR.replace("Odo", "Vlad"), [("Clerk", 3), ("Vlad", 1)]),
        (CELLAR.replace("three clerks", "two cooks").replace("Clerk", "Cook"), [("Cook", 2), ("Odo", 1)]),
        (f"{CELLAR}\n**Ann (NPC)**: {SCORES}", [("Clerk", 3), ("Odo", 1)]),
    ],
)
def test_a_fight_follows_the_foes_of_its_file(gm, tmp_path, rewritten, foes):
    drop(with_party(gm), saved(tmp_path, CELLAR))
    review_go_to(gm, "Cellar").click("This is the fight", preview(gm)).click("Import", preview(gm))
    drop(gm, saved(tmp_path, rewritten))
    (encounter,) = gm.click("Update", preview(gm)).campaign.encounters.values()
    names = {who: each.name for who, each in gm.campaign.characters.items()}
    assert sorted((names[each.character], each.count) for each in encounter.members) == foes


@pytest.mark.parametrize(
    ("rewritten", "newcomer", "foes"),
    [
        (CELLAR.replace("Odo", "Vlad").replace("FOR 2", "FOR 4", 1), "Vlad", {"Clerk"}),
        (f"{CELLAR}\n**Ann (NPC)**: {SCORES}", "Ann", {"Ann", "Clerk", "Odo"}),
    ],
)
def test_an_update_asks_who_joins_a_fight(gm, tmp_path, rewritten, newcomer, foes):
    drop(with_party(gm), saved(tmp_path, CELLAR))
    review_go_to(gm, "Cellar").click("This is the fight", preview(gm)).click("Import", preview(gm))
    drop(gm, saved(tmp_path, rewritten))
    review_go_to(gm, "Cellar").click(newcomer, preview(gm).page.question)
    (encounter,) = gm.click("Update", preview(gm)).campaign.encounters.values()
    assert {gm.campaign.characters[each.character].name for each in encounter.members} == foes


def test_a_master_is_proposed_with_the_men_whom_a_stat_block_counts(gm, tmp_path):
    cast = f"## Cast\n\n### Odo (NPC)\n\n{SCORES}\n\n### Clerks × 6\n\n{SCORES}"
    bring_into(with_party(gm).session, (f"# Mill\n\n## Cellar\n\nOdo and his clerks wait.\n\n{cast}", ""))
    gm.settle()
    assert len(open_scene(gm, "Cellar").panel("scene").page.fight.members) == 2


def test_a_bite_is_no_loot(gm):
    bring_into(with_party(gm).session, (f"# Mill\n\n**Rat**: {SCORES}, bite 1D3, club 1D4", ""))
    assert arms_of(gm, "Rat") == ["1D4"]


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


def test_an_update_lists_the_scenes_that_are_new_or_gone(gm, tmp_path):
    drop(with_party(gm), saved(tmp_path, f"{CELLAR}\n## Dawn\n\nAll go home."))
    gm.click("Import", preview(gm))
    drop(gm, saved(tmp_path, CELLAR.replace("## Cellar", "## Well\n\nA rope hangs.\n\n## Cellar")))
    assert "What differs: 2 scenes" in preview(gm).summary.text()
    outline = preview(gm).outline
    rows = map(outline.topLevelItem, range(outline.topLevelItemCount()))
    assert {("Well", "new"), ("Dawn", "gone")} <= {(row.text(0).strip(), row.text(1)) for row in rows}


@pytest.mark.parametrize(
    ("name", "strength", "answer", "roster_after"),
    [
        ("Vlad", 2, "", {"Vlad": 3}),
        ("Oddo", 4, "", {"Oddo": 3}),
        ("Vlad", 4, "", {"Odo": 3, "Vlad": 0}),
        ("Vlad", 2, "Keep both", {"Odo": 3, "Vlad": 0}),
        ("Vlad", 2, "Keep mine", {"Odo": 3}),
    ],
)
def test_someone_renamed_in_the_file_keeps_their_wounds(gm, tmp_path, name, strength, answer, roster_after):
    drop(with_party(gm), saved(tmp_path, CELLAR))
    review_go_to(gm, "Cellar").click("This is the fight", preview(gm)).click("Import", preview(gm))
    gm.desk.do(combat.hurt, gm.character("Odo").id, 3, None)
    drop(gm, saved(tmp_path, CELLAR.replace("Odo", name).replace("FOR 2", f"FOR {strength}", 1)))
    if answer:
        assert "Vlad instead of Odo" in gm.text(preview(gm).questions)
        gm.click(answer, preview(gm))
    (encounter,) = gm.click("Update", preview(gm)).campaign.encounters.values()
    npcs = gm.campaign.of_kind("npc")
    assert {each.name: each.sheet.wounds for each in npcs} == roster_after
    assert max(npcs, key=lambda each: each.name).id in [each.character for each in encounter.members]


@pytest.mark.parametrize(("answer", "kept"), [("", "HF"), ("Keep mine", "H"), ("Replace", "F")])
def test_an_update_asks_about_a_paragraph_that_was_edited_on_both_sides(gm, tmp_path, answer, kept):
    drop(with_party(gm), saved(tmp_path, CELLAR))
    cellar = scene(gm.click("Import", preview(gm)), "Cellar")
    gm.desk.do(scenes.write, cellar.id, cellar.text.replace("clerks wait", "clerks wait Here"))
    drop(gm, saved(tmp_path, CELLAR.replace("clerks wait", "clerks wait Fast")))
    if answer:
        gm.click(answer, preview(gm))
    assert "".join(re.findall(r"wait (\w)", scene(gm.click("Update", preview(gm)), "Cellar").text)) == kept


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


def test_a_foe_who_stayed_hidden_and_never_acted_is_not_said_to_have_been_faced(gm):
    with_guards(gm, "Two guards and Odo (hidden) wait.").run("scene_fight")
    gm.desk.do(combat.hurt, foes(gm)["Guard 1"].id, 99, None)
    gm.desk.do(fights.end)
    assert "The party faces two guards." in recap(gm)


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


def test_a_scene_that_is_left_after_its_fight_has_been_played(gm):
    cellar = with_guards(gm, "Two guards wait.").desk.do(scenes.add, "Cellar")
    open_scene(gm.settle_window(), "Yard").run("scene_fight").desk.do(fights.end)
    gm.desk.do(scenes.play, cellar)
    assert scene(gm, "Yard").played


def test_a_foe_can_be_left_out_as_the_fight_starts(gm):
    with_guards(gm, "Odo and two guards wait.").press("F7").settle_window().run("scene_fight")
    gm.dialog.view.answer("out1", True)
    assert set(fighters(gm.apply().settle_window())) - set(PCS) == {"Odo"}


def test_a_fall_that_turned_the_fight_is_not_told_twice(gm):
    with_guards(gm, "Odo and two guards wait.").run("scene_fight").pass_turns_to("Ada")
    gm.select("Odo").load_dice(1, 1, *[6] * 20).desk.do(
        roster.overrule, foes(gm)["Odo"].id, replace(gm.sheet("Odo"), wounds=gm.health("Odo") - 1), "", 0
    )
    gm.form.answer("target", foes(gm)["Odo"].id)
    finish(gm).desk.do(fights.end)
    assert (recap(gm).count("fells Odo"), "Odo falls" in recap(gm)) == (1, False)


def test_a_composure_roll_is_not_against_a_foe_whom_the_scene_names_later(gm):
    click_words(
        with_guards(gm, "A body hangs there: Composure -1.\n\nUpstairs, two guards attack."), "Composure -1"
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
