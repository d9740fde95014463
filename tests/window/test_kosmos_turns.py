"""What a Kosmos turn can go to besides a blow, and what follows a fall. In the demo, whose rows `test_kosmos` lists."""

import re

import pytest
from msgspec.structs import replace

from gmscreen.games.kosmos import combat, wounds
from gmscreen.play import fights, overview, roster, turns
from gmscreen.powers.model import Damage, Power
from gmscreen.rules.kosmos import points
from gmscreen.rules.kosmos.attack import Attack
from gmscreen.rules.kosmos.sheet import ATTRIBUTES, Weapon
from gmscreen.rules.kosmos.tables import SHORT_RANGE
from gmscreen_ui.games.kosmos import entries
from gmscreen_ui.players import latest_action, public
from story import finish, logged, offers, recap

ENTER = "<Return>"
KREON, BOAR, GANG = "Kreon One-Eye", "Brazen boar", "Bandit gang"


def seen(gm, name):
    (token,) = (each for each in public.build(gm.session, gm.window.game).tokens if each.name == name)
    return token


def change(gm, name, **fields):
    gm.desk.do(roster.overrule, gm.character(name).id, replace(gm.sheet(name), **fields), "", 0)


@pytest.mark.parametrize("deed", ["spell", "stabilise", "use_power"])
def test_total_defence_ends_when_the_action_goes_to_something_else(ford, deed):
    change(ford, "Thaleia", arcane=12, powers=(Power("Glare", damage=Damage("1")),))
    ford.desk.do(wounds.hurt, ford.character("Doros").id, 12, False)
    ford.desk.do(combat.take_stance, ford.character("Thaleia").id, "total", "no")
    assert [each.name for each in seen(ford, "Thaleia").effects] == ["Total defence"]
    finish(ford.run(deed))
    assert (ford.sheet("Thaleia").guard.stance, seen(ford, "Thaleia").effects) == ("normal", ())
    assert "Thaleia leaves total defence." in logged(ford)[-1]


@pytest.mark.parametrize(("button", "actions_left"), [("Pick up", 1), ("Pick up, as the action", 0)])
def test_the_gm_says_whether_picking_a_weapon_up_takes_the_action(ford, button, actions_left):
    who = ford.character("Thaleia")
    change(ford, "Thaleia", weapons=(replace(who.sheet.weapons[0], name="Bow", state="dropped"),))
    assert [each.name for each in seen(ford, "Thaleia").effects] == ["Disarmed"]
    ford.click(button, offers(ford))
    assert (logged(ford)[-1], seen(ford, "Thaleia").effects) == ("Thaleia picks a weapon up: Bow.", ())
    assert ford.campaign.actions_left(who.id) == actions_left


def test_reloading_counts_its_rounds(ford):
    who = ford.character("Thaleia").id
    change(ford, "Thaleia", guard=replace(ford.sheet("Thaleia").guard, reloading=2))
    assert ford.badges("Thaleia") == ["To reload (2 rounds)"]
    ford.desk.do(combat.reload, who)
    assert (ford.badges("Thaleia"), logged(ford)[-1]) == (
        ["To reload (1 round)"],
        "Thaleia is reloading, with 1 round to go.",
    )


def test_a_hero_at_0_is_seen_with_their_points_and_told_to_have_got_up(ford):
    ford.desk.do(wounds.hurt, ford.character("Doros").id, ford.health("Doros"), False)
    assert seen(ford, "Doros").pools.endswith(str(points.left(ford.sheet("Doros"), ford.campaign.rules)))
    assert "Doros goes down, and gets up again" in recap(ford.run("end_fight"))
    assert "Waking from 0 counts as one." in ford.run("rest").text()


def test_a_second_figure_for_a_throw_that_takes_one_is_explained(ford):
    ford.desk.do(overview.set_rolling, replace(ford.campaign.overview.rolling, totals=True))
    ford.keys("a", "4", "2", "5")
    assert "type one figure: the total, or the die kept" in ford.toast


def test_opening_the_spell_that_came_ready_for_a_foe_keeps_its_dice_and_its_target(ford):
    change(ford, KREON, arcane=12, mind=5, melee=-1, strength=-1, armour=None)
    ready = ford.pass_turns_to(KREON).form.form
    assert (ready.title, ready.dice.missing is None or ready.dice.known("spell")) == ("Spell", True)
    opened = ford.load_dice(*[1] * 9).press("Shift+C").form.form
    assert (opened.dice.throws, opened.target) == (ready.dice.throws, ready.target)


def test_the_dice_of_first_aid_come_first_though_a_foe_is_dying_too(ford):
    for name in (BOAR, "Doros"):
        ford.desk.do(wounds.hurt, ford.character(name).id, ford.health(name) + 1, False)
    assert ford.pass_turns_to("Melas").keys("s", "66", ENTER).sheet("Doros").stable


def test_the_stabilised_get_nothing_from_a_healer_until_they_are_back_at_0(ford):
    change(
        ford.run("end_fight"),
        "Doros",
        wounds=ford.campaign.health(ford.character("Doros").id)[1] + 2,
        stable=True,
    )
    assert "Tended by Melas" in ford.run("rest").text()
    assert ford.apply().campaign.health(ford.character("Doros").id)[0] == -2


def test_a_first_shot_starts_from_the_range_of_someone_elses(ford):
    thaleia, kreon = (ford.character(name).id for name in ("Thaleia", KREON))
    assert combat.likely_range(ford.campaign, kreon) == SHORT_RANGE
    change(ford, "Thaleia", weapons=(Weapon("Bow", "d6", "ranged"),))
    ford.session.do(combat.attack, thaleia, ford.character(BOAR).id, Attack(0, SHORT_RANGE + 2))
    assert combat.likely_range(ford.campaign, kreon) == SHORT_RANGE + 2


def test_a_foe_who_is_interrupted_goes_on_with_the_same_dice_and_target(ford):
    ford.run("delay")
    assert [each.name for each in seen(ford, "Thaleia").effects] == ["Acts last"]
    other = next(name for name in ("Melas", "Doros") if ford.character(name).id != ford.form.form.target)
    before = ford.select(other).form.form
    ford.load_dice(*[1] * 20).click("Thaleia interrupts (1 point of 5)").run("next_turn")
    now = ford.form.form
    assert (ford.active, now.target, now.dice.of("attack")) == (
        KREON,
        before.target,
        before.dice.of("attack"),
    )


def test_a_spell_that_wounds_nobody_names_its_target(ford):
    change(ford, "Thaleia", arcane=12)
    finish(ford.run("spell").click("It wounds").click("On the mind").fill("target", KREON))
    assert f"The spell is aimed at {KREON}." in logged(ford)[-1]


def test_outside_a_fight_first_aid_begins_with_the_dice_of_the_best_healer(ford):
    ford.desk.do(wounds.hurt, ford.character("Doros").id, ford.health("Doros") + 1, False)
    assert ford.run("end_fight").keys("s", "66", ENTER).sheet("Doros").stable
    assert logged(ford)[-1].startswith("Melas tends Doros")


@pytest.mark.parametrize(("overrule", "left"), [(None, 0), (4, -3)])
def test_bare_hands_stop_at_0_unless_the_gm_imposes_more(ford, overrule, left):
    doros = ford.character("Doros").id
    ford.desk.do(wounds.hurt, doros, ford.health("Doros") - 1, False)
    change(ford, "Doros", armour=None)
    ford.load_dice(6, 5, 3).desk.do(combat.attack, ford.character(KREON).id, doros, Attack(overrule=overrule))
    assert ford.health("Doros") == left


def test_one_who_has_acted_cannot_wait(ford):
    ford.keys("x").press("Shift+W")
    assert (ford.toast, ford.active) == ("Thaleia has no action left this round.", "Thaleia")


def test_one_who_waits_interrupts_by_the_key_for_points(ford):
    before = points.left(ford.sheet("Thaleia"), ford.campaign.rules)
    assert ford.press("Shift+W").active != "Thaleia"
    assert ford.keys("e", ENTER).active == "Thaleia"
    assert points.left(ford.sheet("Thaleia"), ford.campaign.rules) == before - 1


def test_nobody_is_next_after_one_who_ends_a_round_and_opens_the_following(ford):
    ford.desk.do(turns.move, ford.character("Thaleia").id, 0)
    ford.press("Shift+W").pass_turns_to("Thaleia")
    assert not any(each.up_next for each in public.build(ford.session, ford.window.game).tokens)


def test_only_a_dead_hero_is_struck_off_the_players_screen(ford):
    full = ford.campaign.health(ford.character("Doros").id)[1]
    change(ford, "Doros", wounds=full + 2, stable=True)
    assert (seen(ford, "Doros").down, seen(ford, "Doros").is_struck_off) == (True, False)
    change(ford, "Doros", wounds=full + 9)
    assert seen(ford, "Doros").is_struck_off


def test_a_rest_says_why_it_gives_nothing_below_0_and_which_day_is_rolled(ford):
    full = ford.campaign.health(ford.character("Doros").id)[1]
    change(ford.run("end_fight"), "Doros", wounds=full + 2)
    assert "The dying must be stabilised first." in ford.run("rest").text()
    change(ford.press("Esc"), "Doros", stable=True)
    assert "Below 0 they regain 1 a day" in ford.run("rest").text()
    change(ford.press("Esc"), "Doros", wounds=full, stable=False)
    ford.load_dice(1, 2, 6, 6, 1, 2)
    assert "Day 1" in ford.run("heal").click("A healer’s care: rest…").keys("3").text()
    assert re.search(r"Day 1: \S+ · Day 2: ", ford.keys(ENTER).text())


def test_a_spell_is_made_to_wound_or_to_reach_the_mind_by_a_key(ford):
    change(ford, "Thaleia", arcane=12)
    before = [ford.run("spell").control(key).field.on for key in ("wounds", "mind")]
    ford.form.main_button.setFocus()
    assert ford.keys("w", "m").control("wounds").field.on != before[0]
    assert ford.control("mind").field.on != before[1]


def test_a_rescue_in_a_later_round_is_told_after_the_turning_point(ford):
    change(ford, KREON, wounds=ford.campaign.health(ford.character(KREON).id)[1] - 1, armour=None)
    ford.keys("a", "3", "55").load_dice(6, 6)
    finish(ford).pass_turns_to("Thaleia")
    ford.desk.do(wounds.hurt, ford.character("Doros").id, ford.health("Doros") + 1, False)
    told = recap(ford.keys("s", "66", ENTER).run("end_fight"))
    assert told.index("fells Kreon") < told.index("saves Doros")


def test_outside_a_fight_a_figure_goes_past_the_target_proposed(ford):
    patient = ford.run("end_fight").keys("h").control("target").field.text
    assert ford.keys("1", ENTER).last_logged == f"{patient} regains 1 vitality."


def test_the_gm_settles_a_tie(ford):
    change(ford, "Doros", **{name: getattr(ford.sheet("Thaleia"), name) for name in ATTRIBUTES})
    ford.run("opposed_roll").fill("target", "Doros", "Return")
    assert "A tie: you settle it" in ford.keys("44", "444").text()
    assert ford.choose("tie", "Doros").apply().session.log[-1].facts[-1].who == ford.character("Doros").id


def test_a_hero_who_may_still_parry_a_killing_blow_keeps_their_points_in_sight(ford):
    ford.desk.do(wounds.hurt, ford.character("Doros").id, ford.health("Doros") + 9, False)
    assert seen(ford, "Doros").pools and not seen(ford, "Doros").is_struck_off


def test_a_heros_spell_on_a_foes_turn_is_aimed_at_a_foe(ford):
    change(ford, "Thaleia", arcane=12)
    form = ford.pass_turns_to(KREON).run("spell").form.form
    assert (form.picks["caster"], ford.campaign.combatant(form.target).side) == (
        ford.character("Thaleia").id,
        "foe",
    )


def test_in_an_opposed_roll_the_key_for_favour_is_the_heros(ford):
    ford.run("opposed_roll").fill("target", KREON, "Return").keys("12", "66")
    assert ford.form.form.hotkeys()["F"].key.startswith(ford.character("Thaleia").id)


def test_a_boon_that_no_rule_applies_says_so(ford):
    change(ford, "Thaleia", boons=("Tough skin",))
    assert [each.remark for each in entries.named(ford.sheet("Thaleia"), ("Tough skin",))] == ["left to you"]


def test_the_recap_tells_a_legendary_success(ford):
    finish(ford.keys("a", "3", "66", "e"))
    assert "Thaleia achieves a legendary feat." in recap(ford.run("end_fight"))


@pytest.mark.parametrize("first", [Weapon("Bow", "d6", "ranged"), Weapon("Maul", "d6H", two_hands=True)])
def test_a_shot_or_a_blow_with_both_hands_ends_the_parry_of_a_second_weapon(ford, first):
    change(ford, "Thaleia", weapons=(first, Weapon("Sword", "d6"), Weapon("Dagger", "d6L")), shield="none")
    ford.desk.do(combat.take_stance, ford.character("Thaleia").id, "normal", "parry")
    assert "no second one in hand" in ford.keys("a", "3").text()
    assert "two weapons 1" not in ford.text()
    assert ford.badges("Thaleia") == ["Two weapons, to parry"]
    assert finish(ford).sheet("Thaleia").two_weapons == "no"


def test_the_fallen_have_no_stance_against_a_blow(ford):
    doros = ford.character("Doros").id
    ford.desk.do(combat.take_stance, doros, "defensive", "no")
    assert "− Defensive 1" in ford.run("attack").fill("target", "Doros", "Return").text()
    ford.press("Esc").desk.do(wounds.hurt, doros, ford.health("Doros"), False)
    assert "− Defensive" not in ford.run("attack").fill("target", "Doros", "Return").text()


def test_daily_care_does_nothing_for_the_days_spent_below_0(ford):
    ford.run("end_fight")
    for pc in ford.campaign.party():
        change(ford, pc.name, wounds=0)
    doros = ford.character("Doros").id
    change(ford, "Doros", wounds=ford.campaign.health(doros)[1] + 3, stable=True)
    assert "Day 4" in ford.run("rest").keys("4").load_dice(*[6] * 9).text()
    rank = max(each.rank for each in ford.sheet("Melas").careers if each.heals)
    assert finish(ford).campaign.health(doros)[0] == -3 + 4 + rank + 1


def test_a_foe_who_surrenders_does_not_go_on_with_the_attack_in_hand(ford):
    ford.pass_turns_to(KREON).keys("a", "1")
    ford.desk.do(fights.surrender, ford.character(KREON).id)
    before = len(ford.session.log)
    assert "has left the fight" in ford.keys(ENTER).text() and len(ford.session.log) == before


def test_a_mesure_roll_can_be_called_for_with_no_mark_due(ford):
    for pc in ford.campaign.party():
        change(ford, pc.name, mesure_due=0)
    finish(ford.keys("m").fill("target", "Doros", "Return"))
    assert (ford.session.log[-1].facts[0].kind, ford.sheet("Doros").mesure_due) == ("mesure", 0)
    assert re.search(r"(?i)Mesure roll: Doros \([a-z ]*(success|failure)\)", recap(ford))


@pytest.mark.parametrize(("typed", "faces"), [(["62"], (6, 2)), (["4"], (4,))])
def test_two_faces_that_the_app_rolled_are_retyped_as_both_or_as_the_one_kept(ford, typed, faces):
    ford.desk.do(overview.set_rolling, replace(ford.campaign.overview.rolling, totals=True))
    change(ford, KREON, weapons=(Weapon("Dagger", "d6L"),), melee=5, arcane=None)
    ford.load_dice(*[5] * 12).pass_turns_to(KREON).click_on(ford.control("dice:damage").input)
    assert ford.keys(*typed).control("dice:damage").field.faces == faces


def test_a_banner_stays_over_a_tab_that_is_brought_up(ford):
    ford.run("end_fight").desk.show_dock("recap")
    ford.settle()
    stacked = ford.window.children()
    assert stacked.index(ford.window.reminder.parent()) > stacked.index(ford.window.docks["recap"])


def test_two_rests_of_one_length_are_both_told_and_the_players_read_what_the_healer_rolls(ford):
    change(ford.run("end_fight"), "Doros", wounds=12, old_wounds=12)
    for _rest in range(2):
        finish(ford.run("rest").keys("2"))
    assert recap(ford).count("The party rests for 2 days.") == 2
    assert latest_action.narration(ford.session).title.endswith("Daily care:")


def test_the_turn_passes_after_a_foes_attack_on_a_target_chosen_by_number(ford):
    finish(ford.load_dice(*[1] * 9).pass_turns_to(KREON).keys("a", "1"))
    assert ford.active == BOAR


def test_a_hero_who_strikes_back_is_no_longer_offered_a_scratch(ford):
    ford.desk.do(wounds.hurt, ford.character("Thaleia").id, 2, False)
    ford.settle()
    assert "Just a scratch" in ford.text(offers(ford))
    assert "Just a scratch" not in finish(ford.keys("a", "3", "12")).text(ford.panel("calculator"))


def test_a_ready_spell_that_does_not_fit_under_the_offers_shows_its_result(ford):
    change(ford, KREON, arcane=12, mind=5, melee=-1, strength=-1, armour=None)
    for name in ("Doros", "Melas"):
        ford.desk.do(wounds.hurt, ford.character(name).id, 1, False)
    bar = ford.load_dice(*[5] * 9).pass_turns_to(KREON).form.scroll_area.verticalScrollBar()
    assert 0 < bar.maximum() == bar.value()


@pytest.mark.parametrize(
    ("typed", "faces"), [(["52"], (5, 2)), (["5", "<Space>", "2"], (5, 2)), (["4"], (4,))]
)
def test_a_player_calls_out_both_dice_or_the_one_kept(ford, typed, faces):
    ford.desk.do(overview.set_rolling, replace(ford.campaign.overview.rolling, totals=True))
    change(ford, "Thaleia", weapons=(Weapon("Dagger", "d6L"),))
    assert ford.keys("a", "3", "9", *typed).control("dice:damage").field.faces == faces


def test_a_die_typed_after_the_target_does_not_replace_the_formula(ford):
    ford.run("damage").fill("amount", "d6").fill("target", "Doros", "Return").keys("3")
    assert ford.control("amount").field.text == "d6"


@pytest.mark.parametrize("by_next", [False, True])
def test_the_die_kept_alone_is_applied_by_enter_or_by_next(ford, by_next):
    ford.desk.do(overview.set_rolling, replace(ford.campaign.overview.rolling, totals=True))
    change(ford, "Thaleia", weapons=(Weapon("Dagger", "d6L"),), strength=0)
    change(ford, KREON, armour=None, helmet=False, wounds=0)
    ford.keys("a", "3", "9", "4")
    assert (ford.click("Apply, next") if by_next else ford.keys(ENTER)).sheet(KREON).wounds == 4
