"""Who throws the dice and how they are called, with a foe's turn that comes ready. All under the defaults."""

import pytest
from msgspec.structs import replace

from gmscreen.campaign.conduct import Conduct, Tactics
from gmscreen.campaign.rolling import Rolling
from gmscreen.dice.source import RandomDice
from gmscreen.forecast import setup
from gmscreen.forecast.battle import Battle
from gmscreen.games import GAMES
from gmscreen.play import contests, fights, morale, overview, powers, roster, turns
from gmscreen.powers.model import Damage, Power, Resistance
from gmscreen.rules.kosmos.sheet import Career
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen_ui.players import latest_action
from gmscreen_ui.widgets.button import Button
from mouse import click_line, clicks

ENTER = "<Return>"


@pytest.fixture
def table(gm):
    return gm.open_demo("goblins", Rolling())


@pytest.fixture
def heroes(gm):
    return gm.open_demo("kosmos", Rolling())


def awaited(gm):
    return gm.form.form.dice.awaited_player


def told(gm, kind):
    return [fact for entry in gm.session.log for fact in entry.facts if fact.kind == kind]


@pytest.mark.parametrize(("typed", "total"), [("11", 11), ("7", 7), ("2", 2), ("12", 12)])
def test_a_total_is_typed_as_it_is_called(table, typed, total):
    table.keys("r", ENTER)
    assert table.count(typed) <= 2
    table.keys(ENTER)
    assert told(table, "action_roll")[-1].details["dice"] == (total,)
    assert f": {total} against 8" in table.last_logged
    assert ("critical" in table.last_logged) == (total in (2, 12))


def test_a_total_takes_one_click_and_an_impossible_one_is_refused(table):
    table.keys("r", ENTER, "13")
    assert "These dice make 2 to 12, not 13." in table.text()
    table.click("11", table.form.pad).apply()
    assert ": 11 against 8" in table.last_logged


def test_enter_never_rolls_a_players_dice_and_a_click_that_says_so_does(table):
    logged = len(table.session.log)
    table.keys("r", ENTER, ENTER, ENTER, ENTER)
    assert (len(table.session.log), awaited(table)) == (logged, "Grizzk")
    assert not table.form.main_button.isEnabled()
    table.load_dice(2, 5).click("Let the app roll these dice").apply()
    assert ": 2·5 against 8" in table.last_logged


def test_the_foes_defence_follows_the_players_total_by_itself(table):
    table.load_dice(6, 5).keys("a", "11", "6")
    assert "Grizzk throws 1d6." in table.text()
    table.keys("4", ENTER)
    assert "(Sword): 6 against 9, success. Guard 6 parries: 6·5" in table.last_logged
    assert "Guard 6 takes 9 damage." in table.last_logged


def test_faces_are_asked_only_for_a_risk_or_a_reroll(table):
    table.keys("r", ENTER, "11").click("Courage (2): reroll a die")
    assert "which faces?" in table.text()
    table.keys("56", "1", ENTER)
    assert ": 5·1 against 8, success" in table.last_logged
    table.keys("r", ENTER).unfold().click("Risk").keys("14", ENTER)
    assert "critical success" in table.last_logged


def test_a_digit_is_a_die_on_the_attack_and_a_row_only_where_a_target_is_asked(table):
    table.keys("a")
    assert "Whom does Grizzk attack?" in table.text()
    assert not table.form.form.dice.throws
    table.keys("9", "4")
    assert (table.form.form.name.count("Guard 4"), table.form.form.dice.throws[0].faces) == (1, (4,))
    table.keys("a", "5")  # with dice in, A keeps the target
    assert "Guard 4" in table.form.form.name


def test_a_total_is_corrected_after_a_restart(table):
    table.keys("r", ENTER, "11", ENTER, "x").restart()
    click_line(table, "Grizzk rolls").keys("4", ENTER, ENTER)
    rolls = [f for entry in table.session.log.as_it_stands() for f in entry.facts if f.kind == "action_roll"]
    assert rolls[0].details["dice"] == (4,)


def test_a_bonus_die_asks_for_the_total_of_those_kept_and_again_if_it_comes_late(heroes):
    heroes.keys("r", ENTER, ENTER, ENTER, "8")
    assert not awaited(heroes)
    heroes.press("B")
    assert "3d6" in heroes.text()
    assert awaited(heroes)
    heroes.keys("10", ENTER)
    assert told(heroes, "action_roll")[-1].details["dice"] == (10,)


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_initiative_waits_for_the_players_and_is_logged_once(gm, game):
    gm.open_demo(game, Rolling())
    encounter = gm.campaign.fight.encounter
    gm.desk.do(fights.end)
    before = len(told(gm, "reaction"))
    gm.desk.do(fights.start, encounter)
    gm.run("layout_combat")
    party = [pc for pc in gm.campaign.party() if not gm.campaign.is_out(pc.id)]
    assert all("to be rolled" in gm.badges(pc.name) for pc in party)
    assert gm.press("Space").campaign.fight.round == 0
    assert "come first" in gm.toast
    gm.keys("7").restart().keys("8" * (len(party) - 1), ENTER, "<Space>")
    assert gm.campaign.fight.round == 1
    assert len(told(gm, "reaction")) - before == (len(party) if game == "kosmos" else 0)


def test_initiative_each_round_stops_for_the_players_then_goes_on(table):
    table.desk.do(overview.change_rules, replace(table.campaign.rules, initiative="each_round"))
    for _row in table.rows:
        table.press("Space")
    table.keys("2777", ENTER)
    assert (table.campaign.fight.round, table.active) == (3, "Fouinard")


def test_a_heros_armour_and_resistance_wait_for_the_player(heroes):
    hero = next(pc for pc in heroes.campaign.party() if pc.sheet.armour)
    heroes.keys("d", str(heroes.row(hero.name).number), "7", ENTER, ENTER)
    assert awaited(heroes) == hero.name
    heroes.press("Escape")
    foe = next(row for row in heroes.rows if row.side == "foe" and row.in_play)
    breath = Power("Breath", reach="all", damage=Damage("1d6", False), resistance=Resistance(("agility",)))
    heroes.desk.do(powers.save, foe.id, None, breath)
    heroes.pass_turns_to(foe.name)
    assert "This power is ready" in heroes.text()
    asked = []
    for _hero in heroes.campaign.party():
        asked.append(awaited(heroes))
        heroes.keys("3")
    assert sorted(asked) == sorted(pc.name for pc in heroes.campaign.party())
    assert heroes.keys(ENTER).active != foe.name


def test_a_gm_who_throws_real_dice_says_so_once(table):
    table.run("how_we_roll").click("Throw your own dice").apply()
    table.restart().press("Space")
    assert table.form.form.dice.missing.purpose == "attack"
    table.keys("11", ENTER)
    assert "): 11 against" in table.session.campaign.game.phrasebook.read(*told(table, "attack")[-1:])


@pytest.mark.parametrize("by", ["key", "click"])
@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_a_round_of_foes_costs_one_input_for_each_attack_and_the_players_dice(gm, game, by):
    gm.open_demo(game, Rolling())
    encounter = gm.campaign.fight.encounter
    gm.desk.do(fights.end)
    for pc in gm.campaign.party():  # sturdy enough for nobody to fall
        sturdy = {"stage_size": 20} if game == "goblins" else {"vitality": 99}
        gm.desk.do(roster.edit_sheet, pc.id, replace(pc.sheet, **sturdy))
    for npc in gm.campaign.of_kind("npc"):
        gm.desk.do(roster.edit_sheet, npc.id, replace(gm.campaign.game.fresh(npc.sheet), powers=()))
    gm.desk.do(fights.start, encounter)
    gm.run("layout_combat").keys("6" * len(gm.campaign.party()), ENTER, "<Space>").load_dice(*(4, 5, 1) * 20)
    attacks, inputs = len(told(gm, "attack")), 0
    for _step in range(40):
        if gm.campaign.fight.round > 1:
            break
        if gm.campaign.active.kind == "pc":
            gm.press("Space")
        elif awaited(gm):
            gm.keys("4") if by == "key" else clicks(gm, "4")
        else:
            inputs += gm.count(ENTER) if by == "key" else clicks(gm, "main")
    assert inputs == len(told(gm, "attack")) - attacks == sum(row.side == "foe" for row in gm.rows)


def test_a_foes_turn_follows_the_conduct_and_holds_still_until_it_is_applied(table):
    table.desk.do(morale.set_conduct, None, Conduct(foes=Tactics("weakest")))
    logged = len(table.press("Space").session.log)
    assert "Morve" in table.form.form.name
    assert "Target (the weakest)" in table.text()
    dice = table.form.form.dice.throws[0].faces
    table.keys("d", "<Escape>").select("Fouinard")
    assert "Fouinard" in table.form.form.name
    assert "Target (the weakest)" not in table.text()
    assert (table.form.form.dice.throws[0].faces, len(table.session.log)) == (dice, logged)
    table.press("Space")  # passing applies nothing, and sets nothing aside
    assert (len(table.session.log), table.panel("calculator").set_aside) == (logged + 1, [])


def test_dice_rolled_for_a_foe_are_not_kept_for_a_pc_who_takes_their_place(table):
    table.press("Space").fill("target", "Guard 1", "Return").fill("attacker", "Morve", "Return")
    assert (awaited(table), table.form.form.dice.missing.purpose) == ("Morve", "attack")


def test_a_hidden_pc_is_never_proposed(table):
    table.desk.do(morale.set_conduct, None, Conduct(foes=Tactics("weakest")))
    table.desk.do(fights.hide_or_reveal, table.character("Morve").id)
    assert "Morve" not in table.press("Space").form.form.name


def test_heroism_outlasts_the_move_to_the_next_foe_and_no_longer(table):
    table.desk.do(morale.set_conduct, None, Conduct(foes=Tactics("weakest")))
    table.desk.do(roster.edit_sheet, (morve := table.character("Morve")).id, replace(morve.sheet, armour=()))
    health = table.health("Morve")
    table.load_dice(4, 4, 1).press("Space").keys("11", ENTER)
    assert (table.active, table.health("Morve") < health) == ("Guard 1", True)
    assert table.keys("e", ENTER).health("Morve") == health
    table.press("Ctrl+Z").select("Fouinard").keys("x", "<Space>")
    assert table.character("Morve").loss is None


def test_the_turn_waits_when_a_foe_has_felled_a_pc(table):
    table.desk.do(morale.set_conduct, None, Conduct(foes=Tactics("weakest")))
    table.desk.do(roster.edit_sheet, (morve := table.character("Morve")).id, replace(morve.sheet, armour=()))
    table.load_dice(1, 2, 6).press("Space").keys("11", ENTER)
    assert (table.active, table.health("Morve") <= 0) == ("Captain Vorn", True)


def test_no_attack_opens_with_no_action_left(table):
    table.keys("x", "x")
    assert "Grizzk has no action left this round." in table.text(table.panel("calculator"))
    assert not table.form.pad.isVisible()


def test_an_improvised_weapon_with_double_damage(table):
    table.load_dice(6, 5).keys("a", "11").choose("weapon/", "Improvised weapon").unfold().click(
        "Double damage"
    )
    table.keys("9", "3", ENTER)
    assert "(Improvised weapon)" in table.last_logged
    assert "The GM doubles the damage. Guard 6 takes 6 damage." in table.last_logged


def test_a_creature_can_be_given_more_actions(table):
    table.select("Captain Vorn").edit_sheet().click("Adjust…").fill("actions", "3").apply()
    assert table.row("Captain Vorn").actions == 3


def test_in_kosmos_too_an_improvised_weapon_with_double_damage(heroes):
    heroes.load_dice(1).keys("a", "3").choose("weapon/", "Improvised weapon (d3+1)").unfold()
    heroes.click("Double damage").keys("9", "2", ENTER)
    assert "The GM doubles the damage. Kreon One-Eye loses 6 vitality" in heroes.last_logged


def test_a_shot_keeps_its_range_and_logs_it(heroes):
    heroes.pass_turns_to("Ianthe").choose("range/", "Long range −2").keys("3", ENTER)
    assert "Long range." in heroes.last_logged
    assert "− Long range 2" in heroes.restart().pass_turns_to("Ianthe").text()


def test_a_creature_with_two_attacks_makes_both_at_the_table_and_in_a_forecast(heroes):
    heroes.desk.do(
        roster.edit_sheet, (boar := heroes.character("Brazen boar")).id, replace(boar.sheet, powers=())
    )
    heroes.select("Brazen boar").edit_sheet().click("Adjust…").fill("attacks", "2").apply()
    heroes.load_dice(*(1, 2) * 9).pass_turns_to("Brazen boar")
    trace = []
    Battle(setup.prepare(GAMES["kosmos"].simulator, heroes.campaign), RandomDice(1), trace).play()
    assert [step[:2] for step in trace if step[0] in ("attack", "turn")][:3].count(("attack", boar.id)) == 2
    assert [heroes.keys(ENTER).active for _attack in range(2)] == ["Brazen boar", "Melas"]
    assert [fact.who for fact in told(heroes, "attack")][-2:] == [boar.id] * 2


def test_a_sorcerers_turn_comes_ready_with_the_spell_that_a_forecast_would_cast(heroes):
    kreon = heroes.character("Kreon One-Eye")
    heroes.desk.do(
        roster.edit_sheet, kreon.id, replace(kreon.sheet, mind=4, careers=(Career("Sorcerer", 4),))
    )
    heroes.load_dice(4, 4).press("Space")
    assert (heroes.form.form.title, awaited(heroes)) == ("Spell", "Melas")  # for his armour
    assert (heroes.keys("3", ENTER).active, told(heroes, "spell")[-1].who) == ("Brazen boar", kreon.id)


def test_next_out_of_habit_after_a_foes_action_skips_nobody(heroes):
    heroes.load_dice(1, 2).keys("<Space>", ENTER)
    assert (heroes.press("Space").active, "already passed" in heroes.toast) == ("Brazen boar", True)
    assert (heroes.press("Space").active, "was not applied" in heroes.toast) == ("Melas", True)


def test_a_foes_dice_outlast_an_undo_and_a_restart(table):
    def proposed():
        return table.form.form.target, table.control("dice:attack").field.faces

    first = table.press("Space") and proposed()
    table.load_dice(6, 6, 6, 6).press("Space", "Ctrl+Z")
    assert (proposed(), table.restart() and proposed()) == (first, first)


def test_a_roll_with_faith_is_corrected_with_its_die(heroes):
    melas = heroes.character("Melas")
    heroes.desk.do(roster.edit_sheet, melas.id, replace(melas.sheet, careers=(Career("Priest", 1),)))
    heroes.load_dice(1).keys("a", "3").unfold().click("Faith of Melas: bonus die (1 of 1)").keys(
        "9", "2", ENTER
    )
    heroes.restart().keys("c", "1")
    assert heroes.control("dice:attack").field.count == 3
    assert "(Faith)" in heroes.text()


def test_the_players_see_the_blow_and_not_the_bleeding_that_the_next_turn_brings(heroes):
    heroes.keys("d", "3", str(heroes.health("Kreon One-Eye") + 1)).click("Ignore armour").apply()
    heroes.keys("a", "4", "3", ENTER, "<Space>")
    assert heroes.health("Kreon One-Eye") == -2
    assert latest_action.narration(heroes.session).title.startswith("Thaleia")


def test_space_on_a_finished_action_applies_it_and_passes_the_turn(heroes):
    before = len(told(heroes, "attack"))
    assert heroes.keys("a", "4", "3").form.main_button.hasFocus()
    assert (heroes.press("Space").active, len(told(heroes, "attack"))) == ("Kreon One-Eye", before + 1)


def test_the_totals_take_one_row_in_the_play_layout(table):
    table.run("layout_play").keys("r", ENTER)
    assert table.button("12", table.form.pad).y() == table.button("2", table.form.pad).y()


def test_opening_on_a_foes_turn_leaves_the_file_as_it_is(demo):
    path = demo.app.file.path
    demo.quit()
    with CampaignFile(path) as file:  # with no window, nothing is rolled for the foe
        file.session.do(turns.next_turn)
    before = path.read_bytes()
    assert demo.launch().active == "Captain Vorn" and demo.form.form.dice.known("attack")
    assert demo.restart().app.file.flush() and path.read_bytes() == before


def test_a_ready_attack_shows_its_keys_only_while_they_reach_it(demo):
    def weapon_key_works():
        return next(
            each for each in demo.form.findChildren(Button) if each.face.key == "W" and each.isVisible()
        ).key_reaches()

    assert not demo.pass_turns_to("Captain Vorn").form.isAncestorOf(demo.window.focusWidget())
    assert not weapon_key_works()
    demo.keys("a", "2")
    assert weapon_key_works()


def test_the_key_of_an_offer_is_not_shown_while_the_form_would_take_it(table):
    table.pass_turns_to("Captain Vorn").run("damage").form.answer("target", table.character("Morve").id)
    table.fill("amount", "9").apply()
    offer = next(each for each in table.panel("calculator").offers.findChildren(Button) if each.face.key)
    assert offer.key_reaches()
    table.click_on(table.control("dice:attack").input)
    assert not offer.key_reaches()


def test_a_foes_dice_are_one_total_which_is_typed_over_as_one(table):
    throw = table.pass_turns_to("Captain Vorn").control("dice:attack")
    first, second = throw.field.faces
    assert throw.field.spelt_out == (f"{first}+{second}", str(first + second))
    assert "type their total" in table.click_on(throw.input).text()
    assert table.keys("5").control("dice:attack").field.spelt_out == ("", "5")


def test_a_foe_who_holds_an_action_back_says_why(table):
    table.pass_turns_to("Captain Vorn")
    while table.campaign.actions_left(table.character("Captain Vorn").id) > 1:
        table.press("X")
    assert "Captain Vorn keeps the rest of this round for defence." in table.text(table.panel("calculator"))


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_in_an_opposed_roll_only_the_loser_has_failed(gm, game):
    gm.open_demo(game).load_dice(*(6, 6, 6, 5) if game == "kosmos" else (1, 1, 2, 1))
    first, second = (pc.id for pc in gm.campaign.party()[:2])
    gm.run("opposed_roll").form.answer("who", first)
    gm.form.answer("target", second)
    gm.apply().apply()
    assert "success" not in gm.last_logged and "failure" not in gm.last_logged
    assert contests.who_failed(gm.session.log[-1]) == [second]


@pytest.mark.parametrize("leaving", ["tab", "button"])
def test_a_face_that_could_take_another_digit_is_kept_when_the_gm_moves_on(table, leaving):
    table.keys("<Ctrl+D>", "d20", ENTER).control("dice:").input.setFocus()
    table.load_dice(17).keys("1")
    if leaving == "tab":
        table.press("Tab")
    assert table.apply().session.log[-1].facts[-1].details["dice"] == (1,)


def test_a_foes_dice_hold_still_while_they_are_hidden_revealed_or_renamed(table):
    def ready():
        return table.form.form.target, table.control("dice:attack").field.faces

    before = table.pass_turns_to("Captain Vorn") and ready()
    table.load_dice(*(face % 6 + 1 for face in before[1] * 4))
    for change in (fights.hide_or_reveal, fights.hide_or_reveal):
        table.desk.do(change, table.character("Captain Vorn").id)
        assert ready() == before
    table.desk.do(fights.set_alias, table.character("Captain Vorn").id, "A giant")
    assert ready() == before
