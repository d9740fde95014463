"""Who throws the dice and how they are called. All under the defaults."""

import pytest
from msgspec.structs import replace

from gmscreen.campaign.rolling import Rolling
from gmscreen.notation.links import WrittenDamage
from gmscreen.play import contests, fights, handouts, overview, powers, roster
from gmscreen.powers.model import Damage, Power, Resistance
from gmscreen.rules.kosmos.sheet import Career
from gmscreen_ui.procedures import group_rolls
from mouse import click_line

ENTER = "<Return>"


@pytest.mark.parametrize(("typed", "total"), [("11", 11), ("7", 7), ("2", 2), ("12", 12)])
def test_a_total_is_typed_as_it_is_called(table, typed, total):
    table.keys("r", ENTER)
    assert table.count(typed) <= 2
    table.keys(ENTER)
    assert table.told("action_roll")[-1].details["dice"] == (total,)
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
    assert (len(table.session.log), table.awaited) == (logged, "Grizzk")
    assert not table.form.main_button.isEnabled()
    table.load_dice(2, 5).click("Let the app roll these dice").apply()
    assert ": 2·5 against 8" in table.last_logged


def test_the_foes_defence_follows_the_players_total_by_itself(table):
    table.load_dice(6, 5).keys("a", "11", "6")
    assert "Damage: Grizzk throws 1d6." in table.text()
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
    table.keys("a", "5")  # A asks for the target again, and keeps the dice
    assert (table.form.form.name, table.form.form.dice.throws[0].faces) == ("Grizzk → Morve", (4,))


def test_a_total_is_corrected_after_a_restart(table):
    table.keys("r", ENTER, "11", ENTER, "x").restart()
    click_line(table, "Grizzk rolls").keys("4", ENTER, ENTER)
    rolls = [f for entry in table.session.log.as_it_stands() for f in entry.facts if f.kind == "action_roll"]
    assert rolls[0].details["dice"] == (4,)


def test_a_bonus_die_asks_for_the_total_of_those_kept_and_again_if_it_comes_late(heroes):
    heroes.keys("r", ENTER, ENTER, ENTER, "8")
    assert not heroes.awaited
    heroes.press("B")
    assert "3d6" in heroes.text()
    assert heroes.awaited
    heroes.keys("10", ENTER)
    assert heroes.told("action_roll")[-1].details["dice"] == (10,)


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_initiative_waits_for_the_players_and_is_logged_once(gm, game):
    gm.open_demo(game, Rolling())
    encounter = gm.campaign.fight.encounter
    gm.desk.do(fights.end)
    before = len(gm.told("reaction"))
    gm.desk.do(fights.start, encounter)
    gm.run("layout_combat")
    party = [pc for pc in gm.campaign.party() if not gm.campaign.is_out(pc.id)]
    assert all("to be rolled" in gm.badges(pc.name) for pc in party)
    assert gm.press("Space").campaign.fight.round == 0
    assert "come first" in gm.toast
    gm.keys("7").restart().keys("8" * (len(party) - 1), ENTER)
    assert gm.campaign.fight.round == 1
    assert len(gm.told("reaction")) - before == (len(party) if game == "kosmos" else 0)


def test_initiative_each_round_stops_for_the_players_then_goes_on(table):
    table.desk.do(overview.change_rules, replace(table.campaign.rules, initiative="each_round"))
    for _row in table.rows:
        table.press("Space")
    table.keys("2777", ENTER)
    assert (table.campaign.fight.round, table.active) == (3, "Fouinard")


def test_a_heros_armour_and_resistance_wait_for_the_player(heroes):
    hero = next(pc for pc in heroes.campaign.party() if pc.sheet.armour)
    heroes.keys("d", str(heroes.row(hero.name).number), "7", ENTER, ENTER)
    assert heroes.awaited == hero.name
    heroes.press("Escape")
    foe = next(row for row in heroes.rows if row.side == "foe" and row.in_play)
    breath = Power("Breath", reach="all", damage=Damage("1d6", False), resistance=Resistance(("agility",)))
    heroes.desk.do(powers.save, foe.id, None, breath)
    heroes.pass_turns_to(foe.name)
    assert "This power is ready" in heroes.text()
    asked = []
    for _hero in heroes.campaign.party():
        asked.append(heroes.awaited)
        heroes.keys("3")
    assert sorted(asked) == sorted(pc.name for pc in heroes.campaign.party())
    assert heroes.keys(ENTER).active != foe.name


def test_a_gm_who_throws_real_dice_says_so_once(table):
    table.run("how_we_roll").click("Throw your own dice").apply()
    table.restart().press("Space")
    assert table.form.form.dice.missing.purpose == "attack"
    table.keys("11", ENTER)
    assert "): 11 against" in table.session.campaign.game.phrasebook.read(*table.told("attack")[-1:])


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


def test_a_roll_with_faith_is_corrected_with_its_die(heroes):
    melas = heroes.character("Melas")
    heroes.desk.do(roster.edit_sheet, melas.id, replace(melas.sheet, careers=(Career("Priest", 1),)))
    heroes.load_dice(1).keys("a", "3").unfold().click("Faith of Melas: bonus die (1 of 1)").keys(
        "9", "2", ENTER
    )
    heroes.restart().keys("c", "1")
    assert heroes.control("dice:attack").field.count == 3
    assert "(Faith)" in heroes.text()


def test_the_totals_take_one_row_in_the_play_layout(table):
    table.run("layout_play").keys("r", ENTER)
    assert table.button("12", table.form.pad).y() == table.button("2", table.form.pad).y()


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


def hurt(gm, name):
    gm.run("damage").form.answer("target", gm.character(name).id)
    gm.form.answer("bare", True)
    return gm.fill("amount", "4").apply()


def test_the_die_of_a_scratch_is_no_row_although_two_are_offered_one(heroes):
    before = hurt(hurt(heroes, "Kreon One-Eye"), "Melas").health("Melas")
    heroes.click_on(heroes.control(f"scratch/{heroes.character('Melas').id}").input)
    assert heroes.keys("3", ENTER).health("Melas") == before + 3


def test_a_scratch_that_costs_an_action_takes_the_one_in_hand(heroes):
    heroes.desk.do(overview.change_rules, replace(heroes.campaign.rules, scratch_costs_action=True))
    hurt(heroes, "Thaleia").keys("e", "3", ENTER)
    assert heroes.told("healed") and not heroes.sheet("Thaleia").guard.winded
    assert heroes.campaign.actions_left(heroes.character("Thaleia").id) == 0


def test_a_reroll_in_a_group_roll_takes_the_next_dice(table):
    first, second = table.campaign.party()[:2]
    table.desk.do(roster.edit_sheet, first.id, replace(first.sheet, courage=2))
    table.keys("r", ENTER).form.answer("party", True)
    table.settle()
    table.click("10", table.form.pad).form.answer(f"{first.id}/{first.id}/reroll0/courage", True)
    table.settle()
    table.pad("6")
    assert [table.control(f"dice:{each.id}").field.faces for each in (first, second)] == [(6,), ()]


@pytest.mark.parametrize(("totals", "spender"), [(("2", "11", "11", "11"), 0), (("3", "11", "3", "11"), 2)])
def test_a_letter_goes_to_the_one_chip_that_shows_it(heroes, totals, spender):
    heroes.keys("r", ENTER).form.answer("party", True)
    heroes.control("dice:").input.setFocus()
    shown = [each.field for each in heroes.keys(*totals).form.stack.controls.values()]
    (keyed,) = (each.key for each in shown if getattr(each, "hotkey", "") == "F")
    assert keyed.startswith(heroes.campaign.party()[spender].id) and heroes.keys("f").control(keyed).field.on


def test_damage_is_still_proposed_for_whoever_failed_after_a_text_was_shown(demo):
    demo.run("end_fight").desk.select(demo.character("Morve").id)
    demo.load_dice(6, 6).run("action_roll").apply().apply()
    demo.desk.do(handouts.show_text, "The floor gives way.")
    aimed = group_rolls.at_its_victims(demo.desk, WrittenDamage("1D6", True))
    assert aimed == {"target": demo.character("Morve").id}
