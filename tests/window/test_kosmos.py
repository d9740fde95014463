"""The Kosmos demo opens in round 2, on Thaleia's turn. The rows are:

1 Ianthe, 2 Thaleia, 3 Kreon One-Eye, 4 Brazen boar, 5 Melas, 6 Doros, 7 Bandit gang (twelve).
"""

import re
from functools import partial

import pytest
from msgspec.structs import replace

from gmscreen.campaign.model import Initiative
from gmscreen.campaign.rolling import Rolling
from gmscreen.games.kosmos import wounds
from gmscreen.i18n import shown
from gmscreen.play import fights, identity, overview, roster
from gmscreen.rules.kosmos import attack, attack_odds, catalogue, vitality
from gmscreen.rules.kosmos.order import BANDS
from gmscreen.rules.kosmos.sheet import Career
from gmscreen_ui.forms.fields import Pill
from gmscreen_ui.forms.staged import StagedForm
from gmscreen_ui.games.kosmos import magic
from gmscreen_ui.players import public, rows
from story import finish, with_party

ENTER = "<Return>"
KREON, BOAR, GANG = "Kreon One-Eye", "Brazen boar", "Bandit gang"


@pytest.fixture
def table(gm):
    """Everyone throws real dice, so that a test can type those of the foes."""
    return gm.open_demo("kosmos", Rolling(gm_throws=True, totals=False))


def test_an_action_roll_takes_eight_presses_at_most(ford):
    presses = ford.count("r", "2", "3", "5")
    assert "Agility 2 + Athlete 2 − Tough 2 = +2" in ford.text()
    assert "58% to succeed" in ford.text()
    assert presses + ford.count("34", ENTER) <= 8
    assert ford.last_logged == "Thaleia rolls for “Athlete”: 3·4, total 9, success."


def test_a_boon_adds_a_die(ford):
    ford.keys("r", "3", "1", "3").unfold().click("Sure-footed", ford.form).keys("163", ENTER)
    assert "6·3, total 9, success. Dice set aside: 1. Bonus die: Sure-footed." in ford.last_logged


def test_twelve_rabble_take_eight_presses_and_one_row(ford):
    assert ford.count("n", "ban", ENTER, "12", ENTER) <= 8
    assert (len(ford.rows), ford.row(f"{GANG} 2").summary.health.text) == (8, "12/12 standing")


def test_reactions_set_the_order_and_the_first_round(ford):
    ford.run("reset_fight").keys("i", "66", "e", "11", "c", "56", "12", ENTER)
    assert ford.order == ["Ianthe", "Melas", KREON, BOAR, "Doros", GANG, "Thaleia"]
    ford.press("Space")
    assert "legendary reaction 1" in ford.text()
    assert [ford.press("Space").active for _turn in range(5)] == ["Melas", KREON, BOAR, "Doros", "Ianthe"]
    assert ford.pass_turns_to(GANG).press("Space").active == "Thaleia"


def test_stances_two_weapons_shields_and_chinks(ford):
    ford.pass_turns_to("Thaleia")  # a new round, in which Kreon has not yet raised his shield
    ford.keys("a", "3", "p", "t").choose("two_weapons", "Two: strike harder")
    assert "Offensive 1 − two weapons 1 − chink in the armour 2 − Defence 1 − shield 1 = +0" in ford.text()
    ford.form.advance("target")
    ford.keys("45", "26", ENTER)
    assert ford.health(KREON) == 9 - 7
    assert "shield 1" not in ford.text()
    assert "has already acted this round" in ford.keys("p", "5", ENTER).text()


@pytest.mark.parametrize("key", ["Return", "Space"])
def test_total_defence_chosen_on_the_attack_is_taken_by_enter_or_by_next(ford, key):
    thaleia = ford.pass_turns_to("Thaleia").character("Thaleia").id
    ford.form.answer(f"stance/{thaleia}", "total")
    assert "Total defence takes the action" in ford.text()
    assert (ford.press(key).sheet("Thaleia").guard.stance, ford.campaign.actions_left(thaleia)) == (
        "total",
        0,
    )


@pytest.mark.parametrize("key", ["Return", "Space"])
def test_a_reload_is_done_by_enter_or_by_next(ford, key):
    thaleia = ford.pass_turns_to("Thaleia").character("Thaleia")
    bow = catalogue.weapons(ford.campaign.rules).find("Crossbow")
    unloaded = replace(thaleia.sheet, weapons=(bow,), guard=replace(thaleia.sheet.guard, reloading=1))
    ford.desk.do(roster.overrule, thaleia.id, unloaded, "", 0)
    ford.settle()
    assert not ford.press(key).sheet("Thaleia").guard.reloading


def test_the_weapons_menu_follows_the_grip_just_chosen(ford):
    ford.pass_turns_to("Thaleia").keys("a", "3")
    before = ford.control("weapon/").field.options[0].label
    assert (
        ford.choose("two_weapons", "Two: strike harder").control("weapon/").field.options[0].label != before
    )


def test_a_dropped_weapon_is_offered_on_its_owners_turn(ford):
    thaleia = ford.pass_turns_to("Thaleia").character("Thaleia")
    ford.desk.do(roster.edit_sheet, thaleia.id, attack.with_weapon(thaleia.sheet, 0, "dropped"))
    ford.settle()
    assert ford.click("Pick up", ford.panel("calculator")).sheet("Thaleia").weapons[0].state == "ready"


def test_dying_stabilising_and_rest(ford):
    ford.keys("d", "6", "12").click("Ignore armour").apply()
    assert (ford.health("Doros"), ford.badges("Doros")) == (-3, ["Dying"])
    ford.pass_turns_to(GANG).pass_turns_to("Melas").keys("s")
    assert "Mind 2 + Physician 2 − Formidable 6 = −2" in ford.text()
    ford.keys("56", ENTER).pass_turns_to("Ianthe")
    assert (ford.health("Doros"), ford.badges("Doros")) == (-4, ["Stabilised"])
    ford.press("Ctrl+E").run("rest").keys(ENTER)
    assert ford.sheet("Doros").wounds == 17  # neither half nor Melas's rank for the stabilised
    ford.run("rest").keys("6").control("dice:care").input.setFocus()
    ford.keys("45", "12")
    assert "Mind 2 + Physician 2 = +4" in ford.text()
    ford.keys(ENTER)  # care begins on the fifth day, at 0, and one of its two rolls succeeds
    assert (ford.sheet("Doros").wounds, ford.window.toolbar.date.text()) == (17 - 6 - 2 - 1, "Day 7")


def test_a_foe_is_not_proposed_to_give_first_aid_to_a_hero(ford):
    ford.keys("d", "6", "12").click("Ignore armour").apply()
    ford.pass_turns_to(GANG).keys("s")
    assert ford.control("healer").field.value is None
    assert "Mind 2 + Physician 2" in ford.keys("Melas", ENTER).text()


def test_first_aid_is_proposed_for_a_hero_before_a_foe_and_by_nobody_who_has_left(ford):
    for name, points in ((BOAR, "14"), ("Doros", "12")):
        ford.run("damage").fill("target", name).keys(points).click("Ignore armour").apply()
    assert [ford.badges(name) for name in (BOAR, "Doros")] == [["Dying"]] * 2
    ford.pass_turns_to("Melas").select("Melas").keys("l").keys("s")
    assert (ford.control("healer").field.value, ford.control("target").field.text) == (None, "Doros")


def test_fixed_protection_needs_no_die(ford):
    ford.run("house_rules").choose("protection", "Fixed").apply().keys("a", "4", "45", "5", ENTER)
    assert ford.health(BOAR) == 12 - 4


def test_no_goblin_word_anywhere(ford):
    seen = [command.label for command in ford.window.commands]
    for name, dock in ford.window.docks.items():
        seen += [ford.run(f"show_{name}").text(dock), dock.windowTitle()]
    seen.append(ford.panel("rules").page.toPlainText())
    for command in ford.window.commands:
        if command.place.startswith("play/") and command.label.endswith("…") and not command.enabled:
            assert isinstance(ford.run(command.id).form, StagedForm)
            seen.append(ford.text())
            ford.press("Esc")
    assert not re.findall(r"(?i)sanity|composure|cumul|crisis|goblin|courage|\bAGL\b", " ".join(seen))


def test_typed_dice_stay_when_a_bonus_die_joins_them(ford):
    boon = ford.sheet("Thaleia").boons[0].en
    ford.keys("a", "3", "15").unfold().click(boon, ford.form).keys("6")
    assert ford.control("dice:attack").field.faces == (1, 5, 6)


def test_a_horde_is_shared_between_heroes_for_one_action(table):
    table.pass_turns_to(GANG).keys("a", "1").fill("engaged", "4").control("dice:attack").input.setFocus()
    table.keys("11", ENTER, "a", "2")
    assert (table.control("engaged").field.text, "no action left" in table.text()) == ("8", False)
    assert "horde 8" in table.text()
    assert "had no action left" not in table.keys("11", ENTER).last_logged
    assert table.active == "Ianthe"


def test_a_dropped_weapon_is_picked_up_from_the_sheet(ford):
    ford.keys("a", "3", "66").choose("option0", "Disarm").apply()
    assert "Disarmed" in ford.badges(KREON)
    assert "Disarmed" not in ford.select(KREON).edit_sheet().click("Pick up").badges(KREON)


def test_a_row_shows_the_defence_that_an_attack_meets(ford):
    assert ford.row("Thaleia").summary.gear.startswith("Def. 1 (2)")
    assert ford.keys("p", "3", ENTER).row("Thaleia").summary.gear.startswith("Def. −1 ·")


def test_range_from_a_distance(ford):
    ford.keys("a", "4").choose("weapon/", "Throw: Spear (d6)").fill("metres", "15")
    assert "Agility 2 + Ranged 0 − Medium range 1 = +1" in ford.text()
    assert "carries 42 m at most" in ford.fill("metres", "43").text()


def test_a_boon_acts_by_itself_in_the_sum_and_the_odds(ford):
    ford.edit_sheet().fill("boons", "Favourite weapon (spear)", "Return").keys("a", "4")
    assert "= +4 · bonus die (Favourite weapon (spear))" in ford.text()
    assert "95% to succeed" in ford.text()
    throw = ford.keys("414").control("dice:attack").field
    assert [throw.counts(index) for index in range(3)] == [True, False, True]
    assert ford.keys("f", "665").control("dice:attack:").field.discarded == (4, 1, 4)


def test_experience_is_awarded_and_spent(ford):
    ford.run("end_adventure").keys(ENTER).select("Thaleia").edit_sheet().click("2 XP to spend")
    assert "only 2" not in ford.text()
    prices = {option.label: option.detail for option in ford.form.form.options["score"]}
    assert (prices["Agility → 3"], prices["Mind → 1"]) == ("5 XP", "1 XP")
    ford.fill("score", "agil", "Return")
    assert "costs 5 XP, and there are only 2" in ford.text()
    assert ford.fill("score", "mind", "Return").apply().last_logged == "Thaleia spends 1 XP: Mind 1."
    ford.click("1 XP to spend").choose("kind", "Career").fill("career", "sail", "Return").apply()
    assert (ford.last_logged, ford.sheet("Thaleia").xp) == ("Thaleia spends 1 XP: Sailor 0.", 0)


def test_a_war_cry_is_offered_on_the_turn_of_whoever_has_it(ford):
    ford.edit_sheet().fill("boons", "War cry", "Return").click("War cry", ford.panel("calculator").offers)
    assert "penalty die (War cry)" in ford.press("Space").text()


@pytest.mark.parametrize("hidden", [False, True])
def test_the_players_learn_that_a_horde_is_wiped_out_unless_they_never_saw_it(ford, hidden):
    gang = ford.campaign.characters[ford.row(GANG).id]
    ford.desk.do(roster.overrule, gang.id, vitality.with_standing(gang.sheet, 2), "", 0)
    if hidden:
        ford.desk.do(fights.hide_or_reveal, gang.id)
    ford.keys("a", "7", "66", "66").apply()
    seen = repr(public.build(ford.session, ford.window.game))
    assert ford.health(GANG) == 0
    assert ["None of them is left" in seen, "Rabble slayer" in seen] == [not hidden] * 2


def test_the_row_of_a_hero_caught_out_counts_no_shield_until_round_2(ford):
    def in_round(draft, number):
        thaleia = draft.combatant(ford.character("Thaleia").id)
        draft.put(replace(draft.fight, round=number))
        draft.put_combatant(replace(thaleia, initiative=Initiative(band=BANDS["critical_failure"])))
        draft.tell("round", n=number)

    def defence(number):
        ford.desk.do(in_round, number)
        ford.settle()
        return ford.row("Thaleia").summary.gear.split(" · ")[0]

    bare = ford.sheet("Thaleia").defence
    assert defence(1) == f"Def. {bare}" != defence(2)


def test_the_second_attack_of_a_carnage_keeps_the_weapon_of_the_first(ford):
    ford.keys("a", "4").choose("weapon/", "Throw: Spear (d6)").control("dice:attack").input.setFocus()
    ford.keys("66").choose("option0", "Carnage").control("dice:damage").input.setFocus()
    assert "Second attack" in ford.keys("1", "6", ENTER).text()
    assert ford.control("weapon/").field.value.thrown


@pytest.mark.parametrize(("days", "regained"), [("0", 0), ("2", 10 // 2 + 2)])
def test_a_hero_who_is_elsewhere_shares_neither_the_pause_nor_the_healer(ford, days, regained):
    ford.keys("d", "6", "6").click("Ignore armour").apply().press("Ctrl+E")
    ford.desk.do(identity.set_party, identity.toggled(ford.campaign, ford.character("Doros").id))
    before = ford.sheet("Doros").wounds
    ford.load_dice(*[6] * 4).run("rest").fill("days", days)
    while ford.form.form.dice.missing:
        ford.apply()
    ford.apply()
    assert before - ford.sheet("Doros").wounds == regained


def test_the_reaction_rolls_say_whose_initiative_lowers_them(ford):
    ford.run("reset_fight").press("i")
    assert f"The initiative of {KREON} takes {ford.sheet(KREON).initiative} off these rolls." in ford.text()
    ford.press("Escape").select(KREON).press("l").press("i")
    assert "The initiative of" not in ford.text()


def test_a_wound_to_one_of_a_horde_is_not_told_as_a_head_count(ford):
    ford.desk.do(wounds.hurt, ford.campaign.fight.order[-1].id, 1, False)
    assert ford.last_logged.endswith("one loses 1 vitality, and stays standing.")


def test_before_round_1_nobody_outside_the_fight_is_proposed_to_attack(ford):
    ford.run("reset_fight").desk.show_sheet(ford.desk.do(roster.create, "Lykos", "npc"))
    assert ford.run("attack").control("attacker").field.value is None


def test_dice_typed_before_the_turn_has_passed_are_not_dropped_in_silence(ford):
    assert "still the turn of Thaleia" in ford.keys("x", "9").toast


def test_the_players_are_not_told_that_a_hero_who_waits_is_next(ford):
    assert ford.press("Shift+W").active == KREON
    assert [each.name for each in ford.window.players.public().tokens if each.up_next] == [BOAR]


def test_an_attack_with_no_action_left_says_so_in_a_badge(ford):
    shown = ford.keys("x", "a", "3").form.shown.values()
    assert "no action left" in [each.label for each in shown if isinstance(each, Pill)]


def test_a_spell_recalls_the_notes_on_its_target(ford):
    ianthe = ford.character("Ianthe")
    ford.desk.do(roster.edit_sheet, ianthe.id, replace(ianthe.sheet, careers=(Career("Sorcerer", 2),)))
    ford.desk.do(roster.write_notes, ford.character(BOAR).id, "Fire does double.")
    ford.desk.open_form(partial(magic.spell, ford.desk), {"caster": ianthe.id, "wounds": True})
    assert "Fire does double." in ford.fill("target", BOAR).text()


def test_the_weapons_key_reaches_an_attack_that_has_no_die_yet(ford):
    active, weapon = ford.active, f"weapon/{ford.campaign.active.id}"
    first = ford.control(weapon).field.value
    assert (ford.keys("w").active, ford.control(weapon).field.value != first) == (active, True)


def test_faith_is_out_of_the_way_once_the_dice_are_down(ford):
    melas = ford.character("Melas")
    ford.desk.do(
        roster.edit_sheet, melas.id, replace(melas.sheet, careers=(Career("Priest", 2, gift="faith"),))
    )
    ford.pass_turns_to("Melas")
    assert "Faith of Melas" in ford.keys("a", "3").text()
    assert "Faith of Melas" not in ford.keys("12").text()


def test_the_players_read_a_priests_pools_on_a_line_of_their_own(ford):
    melas = ford.character("Melas")
    careers = (Career("Priest", 2, gift="faith"), Career("Sorcerer", 1, gift="sorcery"))
    ford.desk.do(roster.edit_sheet, melas.id, replace(melas.sheet, careers=careers))
    tokens = {each.name: each for each in public.build(ford.session, ford.window.game).tokens}
    assert (tokens["Melas"].reserve[:7], tokens["Melas"].pools) == (
        tokens["Doros"].reserve[:7],
        "Faith 2 · Power 11",
    )
    assert rows.height_of(tokens["Melas"]) > rows.height_of(replace(tokens["Melas"], pools=""))


@pytest.mark.parametrize(("command", "is_included"), [("heal", True), ("damage", False)])
def test_the_whole_party_is_healed_with_its_fallen_and_hurt_without(ford, command, is_included):
    ford.desk.do(wounds.hurt, ford.character("Melas").id, ford.health("Melas"), False)
    finish(ford.run(command).click("The whole party").fill("amount", "2"))
    assert ford.campaign.health(ford.character("Melas").id)[0] == 2 * is_included


def test_the_die_that_a_spell_asks_of_its_target_is_named(ford):
    kreon, doros = ford.character("Kreon One-Eye"), ford.character("Doros")
    ford.desk.do(
        roster.edit_sheet, kreon.id, replace(kreon.sheet, careers=(Career("Sorcerer", 2, gift="sorcery"),))
    )
    ford.desk.do(overview.set_rolling, Rolling())
    ford.load_dice(*[5] * 9).press("Shift+C").form.answer("target", doros.id)
    ford.form.answer("wounds", True)
    assert f"{shown(doros.sheet.armour.name)} d6" in ford.form._hint.text()


@pytest.mark.parametrize("state", ["dropped", "destroyed"])
@pytest.mark.parametrize("way", ["parry", "strike"])
def test_two_weapons_count_only_while_both_are_in_hand(ford, way, state):
    doros, foe = ford.sheet("Doros"), ford.sheet("Kreon One-Eye")
    armed = replace(doros, shield="none", weapons=doros.weapons[:1] * 2)
    both = replace(armed, guard=replace(armed.guard, two_weapons=way))

    def odds(sheet):
        return [
            attack_odds.of_attack(*pair, attack.Attack(0), ford.campaign.rules)
            for pair in ((sheet, foe), (foe, sheet))
        ]

    assert odds(both) != odds(armed) == odds(attack.with_weapon(both, 1, state))


def test_the_second_option_of_a_legendary_success_stays_when_the_first_is_changed(ford):
    ford.keys("a", "3", "66", "e")
    second = ford.control("option1").field.value
    ford.form.answer("option0", second)
    assert ford.control("option1").field.value == second


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_spending_xp_is_offered_once_there_is_some(gm, game):
    calculator = with_party(gm, game, "Rain.").panel("calculator")
    assert "Spend XP" not in gm.text(calculator)
    gm.click("Award XP", calculator).fill("xp", "2").apply()
    assert "2 XP to spend" in gm.click("Spend XP", calculator).text()


def test_a_spell_outside_a_fight_is_not_proposed_against_its_caster(ford):
    melas = ford.run("end_fight").character("Melas")
    ford.desk.do(
        roster.edit_sheet, melas.id, replace(melas.sheet, careers=(Career("Sorcerer", 2, gift="sorcery"),))
    )
    assert "target" not in ford.run("spell").form.shown
