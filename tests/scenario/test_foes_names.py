"""What the players get to see of a scene's foes, and what they call them."""

import pytest

from gmscreen.campaign.model import Member
from gmscreen.play import fights, roster, scenes
from gmscreen.scenario import cast
from story import known_to_players, open_scene, page, scene, with_party


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_an_alias_given_before_a_fight_holds_in_the_next_until_it_is_lifted(gm, game):
    def seen():
        return [each.name for each in gm.window.players.public().tokens if not each.friendly]

    vorn = with_party(gm, game, "Vorn waits.").desk.do(roster.create, "Vorn", "npc")
    gm.desk.do(cast.agree, scene(gm, "Yard").id, [Member(vorn)])
    assert "The players will read: Vorn" in open_scene(gm, "Yard").text(page(gm).fight)
    gm.click("Add, hide or rename…", page(gm).fight).fill("alias0", "A giant").apply()
    assert "The players will read: A giant" in gm.text(page(gm).fight)
    gm.click("Start this fight", page(gm).fight)
    assert seen() == ["A giant"]
    for typed, name in (((), "A giant"), (("<Ctrl+A>", "<Delete>"), "Vorn")):
        gm.desk.do(fights.end)
        gm.restart().run("add_combatants").keys("Vorn", "<Tab>")
        assert gm.control("alias").line.text() == "A giant"
        gm.click_on(gm.control("alias").line).keys(*typed).apply()
        assert seen() == [name]


def test_a_foe_is_hidden_before_the_fight_starts(gm):
    rat = with_party(gm, text="Two rats attack.").desk.do(roster.create, "Rat", "template")
    gm.desk.do(cast.agree, scene(gm, "Yard").id, [Member(rat, 2)])
    open_scene(gm, "Yard").click("Add, hide or rename…", page(gm).fight).click(
        "Hide from the players"
    ).apply()
    gm.click("Start this fight", page(gm).fight)
    assert len(gm.order) == 6 and all(each.friendly for each in gm.window.players.public().tokens)


@pytest.mark.parametrize("alias", ["", "A pilgrim"])
def test_a_name_that_the_players_are_about_to_read_is_asked_about_once(gm, alias):
    vorn = with_party(gm, text="Vorn waits.").desk.do(roster.create, "Vorn", "npc")
    gm.desk.do(cast.agree, scene(gm, "Yard").id, [Member(vorn)])
    open_scene(gm, "Yard").press("F7").settle_window().press("Shift+N")
    assert gm.campaign.fight is None and "about to see these foes" in gm.text(gm.dialog)
    gm.type(alias).press("Return")
    assert [each.name for each in gm.window.players.public().tokens if not each.friendly] == [alias or "Vorn"]
    gm.desk.do(fights.end)
    assert open_scene(gm, "Yard").run("scene_fight").campaign.fight


def test_someone_under_an_alias_is_unmasked_in_one_step(gm):
    vorn = with_party(gm).desk.do(roster.create, "Vorn", "npc")
    gm.desk.do(fights.add, Member(vorn, alias="A pilgrim"))
    gm.run("layout_combat").select("Vorn").run("unmask")
    assert [each.name for each in gm.window.players.public().tokens if not each.friendly] == ["Vorn"]
    assert not gm.window.commands.actions["unmask"].isEnabled()
    assert gm.window.players.public().narration.results == ("“A pilgrim” is really Vorn.",)


def test_the_question_of_names_starts_its_own_fight_after_a_restart(gm):
    vorn = with_party(gm, text="Vorn waits.").desk.do(roster.create, "Vorn", "npc")
    gm.desk.do(cast.agree, scene(gm, "Yard").id, [Member(vorn)])
    gm.desk.do(scenes.play, gm.desk.do(scenes.add, "Road", None))
    open_scene(gm, "Yard").press("F7").settle_window().press("Shift+N").fill("alias0", "A pilgrim")
    gm.wait_until_saved().quit()
    gm.start().settle()
    assert gm.click("Start the fight", gm.dialog).campaign.fight.scene == scene(gm, "Yard").id


def test_a_prepared_encounter_asks_about_names_too(gm):
    vorn = with_party(gm).desk.do(roster.create, "Vorn", "npc")
    gm.desk.choose_encounter(gm.desk.do(roster.add_members, None, [vorn]))
    gm.press("F7").settle_window().run("layout_prep").desk.show_dock("encounters")
    gm.settle()
    assert gm.click("Start the fight", gm.panel("encounters")).campaign.fight is None
    gm.fill("alias0", "A pilgrim").click("Start the fight", gm.dialog)
    assert [each.name for each in gm.window.players.public().tokens if not each.friendly] == ["A pilgrim"]


def test_nameless_foes_are_asked_about_in_each_fight_since_they_may_lie_in_ambush(gm):
    rat = with_party(gm, text="Two rats attack.").desk.do(roster.create, "Rat", "template")
    gm.desk.do(scenes.add, "Loft", None)
    gm.press("F7").settle_window()
    for title, hides in (("Yard", False), ("Loft", True)):
        gm.desk.do(cast.agree, scene(gm, title).id, [Member(rat, 2)])
        open_scene(gm.run("layout_play"), title).run("scene_fight")
        assert gm.campaign.fight is None
        if hides:
            gm.click("Hide from the players")
        tokens = gm.click("Start the fight", gm.dialog).window.players.public().tokens
        assert sum(not each.friendly for each in tokens) == (0 if hides else 2)
        gm.desk.do(fights.end)
        gm.settle_window()


@pytest.mark.parametrize(
    "thing", ["Vorn’s seal", "a letter signed Captain Vorn", "le sceau de Vorn", "the ring of captain vorn"]
)
def test_loot_does_not_spell_out_the_name_behind_an_alias(gm, thing):
    vorn = with_party(gm).desk.do(roster.create, "Captain Vorn", "npc")
    gm.desk.do(fights.set_alias, vorn, "A pilgrim")
    lines = gm.run("give").fill("found", thing).text().splitlines()
    (preview,) = (line for line in lines if line.startswith("The players read"))
    assert "A pilgrim" in preview and "vorn" not in preview.lower()
    told = repr(gm.apply().session.log[-1].for_players())
    assert "A pilgrim" in told and "vorn" not in told.lower() and "vorn" in gm.last_logged.lower()


def test_the_alias_of_someone_out_of_sight_is_lifted_in_secret(gm):
    vorn = with_party(gm).desk.do(roster.create, "Vorn", "npc")
    gm.desk.do(fights.add, Member(vorn, hidden=True, alias="A pilgrim"))
    gm.desk.do(fights.set_alias, vorn, "")
    assert gm.session.log[-1].for_players() == []


@pytest.mark.parametrize("hidden", [False, True])
def test_a_foe_who_fled_under_an_alias_comes_back_without_being_tied_to_it(gm, hidden):
    vorn = with_party(gm).desk.do(roster.create, "Vorn", "npc")
    gm.desk.do(fights.add, Member(vorn, alias="A pilgrim"))
    gm.desk.do(fights.leave, vorn)
    gm.run("add_combatants").keys("Vorn", "<Tab>").fill("alias", "").form.answer("hidden", hidden)
    told = repr(gm.apply().session.log[-1].for_players())
    assert "A pilgrim" not in told and ("Vorn" in told) != hidden


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_one_more_of_a_kind_comes_under_the_alias_of_the_others(gm, game):
    spawn = with_party(gm, game).desk.do(roster.create, "Spawn", "template")
    gm.desk.do(fights.add, Member(spawn, 2, alias="Clot"))
    gm.run("add_combatants").keys("Spawn", "<Tab>").apply()
    seen = repr((gm.window.players.public(), gm.session.log[-1].for_players()))
    assert "Clot 3" in seen and "Spawn" not in seen


def test_the_alias_of_a_kind_is_proposed_for_its_next_fight_until_it_is_cleared(gm):
    spawn = with_party(gm, text="They rise.").desk.do(roster.create, "Spawn", "template")
    gm.desk.do(cast.agree, scene(gm, "Yard").id, [Member(spawn, 2, alias="Clot")])
    gm.desk.do(cast.agree, gm.desk.do(scenes.add, "Loft", None), [Member(spawn, 3)])
    open_scene(gm, "Loft").click("Add, hide or rename…", page(gm).fight)
    assert gm.control("alias0").line.text() == "Clot"
    gm.fill("alias0", "").apply().click("Add, hide or rename…", page(gm).fight)
    assert gm.control("alias0").line.text() == ""


@pytest.mark.parametrize(
    ("name", "read"),
    [("Ram’s thug", "Thug"), ("Homme de main de Ram Verda", "Homme de main"), ("Ana Verda", "Ana Verda")],
)
def test_a_henchmans_name_does_not_give_away_a_master_who_has_an_alias(gm, name, read):
    master = with_party(gm).desk.do(roster.create, "Ram Verda", "npc")
    gm.desk.do(fights.set_alias, master, "A merchant")
    gm.desk.do(fights.add, Member(gm.desk.do(roster.create, name, "template"), 2))
    seen = [each.name for each in gm.window.players.public().tokens if not each.friendly]
    assert (sorted(seen), "Ram" in known_to_players(gm)) == ([f"{read} 1", f"{read} 2"], False)
