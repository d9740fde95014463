"""A foe's turn, which comes ready. All under the defaults."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLabel

from gmscreen.campaign.conduct import Conduct, Tactics
from gmscreen.campaign.rolling import Rolling
from gmscreen.dice.source import RandomDice
from gmscreen.forecast import setup
from gmscreen.forecast.battle import Battle
from gmscreen.games import GAMES
from gmscreen.games.goblins import combat
from gmscreen.play import fights, morale, roster, turns
from gmscreen.rules.kosmos.sheet import Career
from gmscreen.storage.campaign_file import CampaignFile
from gmscreen_ui.players import latest_action
from gmscreen_ui.widgets.button import Button
from mouse import clicks

ENTER = "<Return>"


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
    attacks, inputs = len(gm.told("attack")), 0
    for _step in range(40):
        if gm.campaign.fight.round > 1:
            break
        if gm.campaign.active.kind == "pc":
            gm.press("Space")
        elif gm.awaited:
            gm.keys("4") if by == "key" else clicks(gm, "4")
        else:
            inputs += gm.count(ENTER) if by == "key" else clicks(gm, "main")
    assert inputs == len(gm.told("attack")) - attacks == sum(row.side == "foe" for row in gm.rows)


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
    assert (table.awaited, table.form.form.dice.missing.purpose) == ("Morve", "attack")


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
    assert [fact.who for fact in heroes.told("attack")][-2:] == [boar.id] * 2


def test_a_sorcerers_turn_comes_ready_with_the_spell_that_a_forecast_would_cast(heroes):
    kreon = heroes.character("Kreon One-Eye")
    heroes.desk.do(
        roster.edit_sheet, kreon.id, replace(kreon.sheet, mind=4, careers=(Career("Sorcerer", 4),))
    )
    heroes.load_dice(4, 4).press("Space")
    assert (heroes.form.form.title, heroes.awaited) == ("Spell", "Melas")  # for his armour
    assert (heroes.keys("3", ENTER).active, heroes.told("spell")[-1].who) == ("Brazen boar", kreon.id)


def test_next_out_of_habit_after_a_foes_action_skips_nobody(heroes):
    heroes.load_dice(1, 2).keys("<Space>", ENTER)
    assert (heroes.press("Space").active, "already passed" in heroes.toast) == ("Brazen boar", True)
    assert (heroes.click("Skip turn").active, "was not applied" in heroes.toast) == ("Melas", True)


def test_next_applies_a_foes_finished_attack_once_the_gm_has_aimed_it(heroes):
    heroes.load_dice(1, 2, 1, 2, 1, 2).press("Space").select("Melas").press("Space")
    assert [(each.who, each.target) for each in heroes.told("attack")][-1] == tuple(
        heroes.character(name).id for name in ("Kreon One-Eye", "Melas")
    )


def test_next_is_not_taken_for_a_habit_once_something_else_has_been_done(heroes):
    heroes.load_dice(1, 2).keys("<Space>", ENTER).desk.do(roster.create, "Ferryman", "npc")
    assert heroes.press("Space").active == "Melas"


def test_enter_passes_the_turn_of_a_pc_who_has_no_action_left(heroes):
    first = heroes.active
    assert heroes.press("Return").active == first
    assert heroes.toast == f"{first} can still act. To pass the turn, press Space."
    assert heroes.press("Esc", "X", "Return").active != first


def test_a_foes_dice_outlast_an_undo_and_a_restart(table):
    def proposed():
        return table.form.form.target, table.control("dice:attack").field.faces

    first = table.press("Space") and proposed()
    table.load_dice(6, 6, 6, 6).press("Space", "Ctrl+Z")
    assert (proposed(), table.restart() and proposed()) == (first, first)


def test_the_players_see_the_blow_and_not_the_bleeding_that_the_next_turn_brings(heroes):
    heroes.keys("d", "3", str(heroes.health("Kreon One-Eye") + 1)).click("Ignore armour").apply()
    heroes.keys("a", "4", "3", ENTER, "<Space>")
    assert heroes.health("Kreon One-Eye") == -2
    assert latest_action.narration(heroes.session).title.startswith("Thaleia")


def test_the_offer_of_a_point_tells_the_blow_apart_from_the_bleeding(heroes):
    blow = heroes.health("Kreon One-Eye") + 1
    heroes.keys("d", "3", str(blow)).click("Ignore armour").apply().press("Space")
    assert f"lost {blow} vitality, then 1 by bleeding" in heroes.text(heroes.panel("calculator"))


def test_a_foe_who_will_strike_once_with_two_actions_says_why(demo):
    vorn = demo.pass_turns_to("Captain Vorn").character("Captain Vorn").id
    assert demo.campaign.actions_left(vorn) == 2 and "keeps their other action to defend" in demo.text()
    demo.desk.do(morale.set_conduct, None, Conduct(foes=Tactics(keeps_guard=False)))
    assert "to defend" not in demo.settle_window().text()


def test_a_foes_adjusted_attack_goes_on_as_it_was_after_an_interruption(heroes):
    heroes.load_dice(*(1,) * 30).pass_turns_to("Bandit gang").fill("engaged/", "2")
    heroes.run("heal").keys("Doros", ENTER, "1").apply()
    assert (heroes.control("engaged/").field.text, heroes.panel("calculator").set_aside) == ("2", [])


def test_space_on_a_finished_action_applies_it_and_passes_the_turn(heroes):
    before = len(heroes.told("attack"))
    assert heroes.keys("a", "4", "3").form.main_button.hasFocus()
    assert (heroes.press("Space").active, len(heroes.told("attack"))) == ("Kreon One-Eye", before + 1)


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


def test_enter_goes_on_after_a_click_on_the_words_of_an_offer(table):
    table.pass_turns_to("Captain Vorn").run("damage").form.answer("target", table.character("Morve").id)
    table.fill("amount", "9").apply().load_dice(*(6,) * 9)
    labels = table.panel("calculator").offers.findChildren(QLabel)
    attacks = len(table.told("attack"))
    table.click_on(next(each for each in labels if "Morve" in each.text())).press("Return")
    assert len(table.told("attack")) == attacks + 1


@pytest.mark.parametrize("aim", [(), ("a", "2")])
def test_a_digit_on_a_foes_rolled_dice_is_refused_aloud(table, aim):
    table.load_dice(*(6,) * 30).pass_turns_to("Captain Vorn").keys(*aim)
    while table.awaited:
        table.keys("7")
    table.keys("9")
    assert "already rolled" in table.toast
    assert table.press("Left").form.stack.focused.startswith("dice:")


def test_an_attack_on_ones_own_side_says_so(table):
    assert "same side" not in table.pass_turns_to("Captain Vorn").text()
    assert "same side" in table.keys("a", "4").text()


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


def test_dice_typed_while_the_recap_covers_the_action_reach_it(table):
    table.desk.show_dock("recap")
    assert table.keys("7").control("dice:attack").field.spelt_out == ("", "7")


def test_enter_uncovers_a_foes_action_before_it_applies_it(table):
    logged = len(table.pass_turns_to("Captain Vorn").session.log)
    table.desk.show_dock("recap")
    assert table.keys(ENTER).window.docks["calculator"].on_screen and len(table.session.log) == logged


def test_a_digit_on_a_foes_turn_says_how_to_reach_their_dice(table):
    assert "reach it with ← and →" in table.pass_turns_to("Captain Vorn").keys("5").toast
    assert table.keys("<Left>", "5").control("dice:attack").field.spelt_out == ("", "5")


def test_the_key_of_an_option_is_not_shown_while_it_would_be_typed_into_a_name(demo):
    demo.pass_turns_to("Morve").press("E")
    use = next(each for each in demo.form.findChildren(Button) if each.face.key == "C" and each.isVisible())
    assert not use.key_reaches()
    demo.press("Return")
    assert use.key_reaches()


def test_the_foe_whose_turn_ended_the_fight_is_not_proposed_for_the_next_roll(demo):
    demo.pass_turns_to("Captain Vorn").desk.do(fights.end)
    assert "Vorn" not in demo.run("heal").text(demo.form)


def test_a_foes_random_target_holds_when_another_hero_falls(table, monkeypatch):
    monkeypatch.setattr(table.load_dice().session.dice, "throw", lambda _purpose, count, _sides: (2,) * count)
    aimed = table.pass_turns_to("Guard 1").form.form.target
    first = next(each.id for each in table.campaign.fight.order if each.side == "party")
    table.desk.do(combat.hurt, first, 99, None)
    table.settle()
    assert table.form.form.target == aimed != first


def test_enter_on_a_refused_line_of_a_sheet_does_not_apply_the_action_that_waits(ford):
    before = ford.pass_turns_to("Brazen boar").settle_window().campaign
    ford.desk.show_sheet(ford.character("Doros").id)
    ford.edit_sheet().fill("armour", "tunic of wonders", "Return")
    assert ford.window.docks["calculator"].on_screen and ford.campaign == before
    assert ford.control("armour").input.hasFocus()
