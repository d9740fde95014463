"""Everything outside the exchange of blows: horror, heroism, rest, experience, house rules."""

import re

import pytest
from msgspec.structs import replace

from gmscreen.campaign.model import Belonging, Counter, Rounds
from gmscreen.games.goblins import combat, downtime
from gmscreen.games.goblins.phrases import USES
from gmscreen.i18n import shown
from gmscreen.play import arms, belongings, counters, effects, fights, overview, roster, scenes
from gmscreen.powers.model import Behaviour, Damage
from gmscreen.rules.goblins import experience, sanity
from gmscreen.rules.goblins.heroism import POINT_OF
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import Mind, Weapon
from story import fell, finish, offers, recap

ENTER = "<Return>"


def sanity_of(gm, name):
    return sanity.left(gm.sheet(name), gm.campaign.rules)


def test_a_horror_scene_two_weeks_of_rest_and_a_purchase(demo):
    demo.press("Ctrl+E").keys("s").fill("horror", "The Thing").form.take_keyboard()
    demo.keys("23", "66", "34", "11").fill("weakness", "Fear of shelves", "Return")
    assert [sanity_of(demo, name) for name in ("Fouinard", "Grizzk", "Morve", "Pustule")] == [18, 4, 9, 18]
    assert (demo.sheet("Grizzk").weaknesses[-1].name, demo.sheet("Grizzk").weaknesses[-1].level) == (
        "Fear of shelves",
        2,
    )
    assert re.search(r"Major crisis\n\d+ rounds", demo.text(demo.panel("timers")))

    demo.keys("s").fill("horror", "the thing")
    assert demo.text().count("Kept their nerve before this horror today") == 2
    demo.press("Esc").run("rest").keys("2").click("Repair armour and weapons")
    assert "9 → 15/18" in demo.text()
    assert "4 → 6/12 Shaken · 2 scars" in demo.text()
    demo.apply()
    assert (demo.window.toolbar.date.text(), demo.sheet("Morve").armour[0].wear) == ("Week 3, day 1", 0)

    # The scar rolls follow by themselves. A success chains; a failure uses up one week's try.
    demo.keys("12", "55", "56", "12", "55", "55", ENTER)
    assert [len(sanity.open_scars(demo.sheet(name))) for name in ("Grizzk", "Morve")] == [1, 1]
    assert "Already tried this week." in demo.run("scar_roll").text()

    demo.press("Esc").run("end_scenario").keys("10", ENTER).run("buy").keys("griz", ENTER, "agl", ENTER)
    assert "actions in a round: 3" in demo.text()
    demo.keys(ENTER)
    assert (demo.sheet("Grizzk").AGL, experience.balance(demo.sheet("Grizzk"))) == (5, 1)
    demo.run("buy").keys("griz", ENTER, "luck", ENTER, ENTER)
    assert "This costs 3 XP, and the character has 1." in demo.text()
    assert "−9 · Characteristic · AGL" in demo.text()
    assert "XP spent: Grizzk (AGL 5 for 9 XP)" in recap(demo)
    assert "Morve finds some peace of mind again." in recap(demo)


def test_a_real_time_crisis_pauses_extends_waits_while_closed_and_runs_out(demo):
    timers = demo.panel("timers")
    demo.click("Rename, or switch between rounds and minutes").choose("unit", "minutes").fill(
        "length", "1", "Return"
    )
    demo.qtbot.waitUntil(lambda: "00:" in demo.text(timers), timeout=60_000)
    demo.click("Pause")
    paused = demo.badges("Pustule")
    demo.window.clock.tick(4)
    assert demo.badges("Pustule") == paused
    demo.click("Resume").click("+1")
    before = demo.session.clock
    demo.window.clock.tick(3600)  # the lid was closed
    assert demo.session.clock - before == pytest.approx(5)
    assert "01:" in demo.badges("Pustule")[0]
    clock = demo.session.clock
    demo.restart()
    assert demo.session.clock == pytest.approx(clock, abs=45)
    for _tick in range(24):
        demo.window.clock.tick(5)
    assert "Time is up: Pustule" in demo.text(demo.window.alerts)


def test_an_action_roll_shows_its_chance_first(demo):
    demo.select("Morve").keys("r", "climb", ENTER).unfold().click("Fear of heights −2", demo.form)
    assert "FOR 5 + FOR 5 − Fear of heights 2 − wounds 2 = 6" in demo.text()
    assert "42% to succeed" in demo.text()
    demo.keys("23", ENTER)
    assert demo.last_logged == "Morve rolls for “Climb a rope”: 2·3 against 6, success, margin 1."


def test_the_whole_party_rolls_any_pair(demo):
    demo.keys("r", ENTER).choose("first", "PER").choose("second", "CHA").click("The whole party")
    demo.load_dice().apply().apply()
    assert demo.last_logged.count("“PER + CHA”: 3·3") == 4


def test_a_risk_roll_asks_again_and_its_reroll_becomes_a_debt(demo):
    demo.keys("r", "brawl", ENTER).unfold().click("Risk").keys("34")
    assert "No 1, no 6: roll again" in demo.text()
    demo.keys("25", "63")
    assert "Critical failure" in demo.text()
    assert demo.count("e", "1", ENTER) <= 3
    assert "1·1 against 8, critical success" in demo.last_logged
    assert (demo.sheet("Grizzk").courage, demo.sheet("Grizzk").xp_debt) == (1, 1)
    demo.run("end_scenario").keys("5", ENTER)
    assert [experience.balance(demo.sheet(name)) for name in ("Grizzk", "Morve")] == [4, 5]


def test_courage_is_offered_after_a_wound_until_the_next_to_act_has_finished(demo):
    offers = demo.panel("calculator").offers
    demo.keys("d", "2", "9", ENTER)
    assert "Grizzk lost 6 health" in demo.text(offers)
    demo.click("Courage (2): ignore it")
    assert (demo.health("Grizzk"), demo.row("Grizzk").summary.gear) == (15, "Leather armour 2/8")
    demo.keys("d", "2", "9", ENTER, "<Space>")
    assert "Grizzk lost" in demo.text(offers)
    assert demo.keys("x", "<Space>").text(offers) == ""


@pytest.mark.parametrize("use", [use for use in POINT_OF if not use.startswith("ignore")])
def test_every_use_of_heroism_costs_its_point(demo, use):
    demo.keys("d", "1", ENTER, "4", ENTER).run("sanity_loss").keys("1", ENTER, "2", ENTER)
    demo.keys("<Space>", "x", "<Space>")
    point, before = POINT_OF[use], demo.sheet("Fouinard")
    demo.keys("e", "1", ENTER).choose("use", f"{POINT_NAMES[point].en} · {USES[use]}").keys(ENTER)
    after = demo.sheet("Fouinard")
    assert after.score(point) == before.score(point) - 1
    assert after.wounds == (1 if use == "regain_health" else 3)
    assert after.mind.depth == (0 if use == "regain_sanity" else 2)
    assert ("on next roll" in " ".join(demo.badges("Fouinard"))) == use.startswith("steady")


def test_house_rules_reach_the_table_and_the_reference_and_can_be_undone(demo):
    before = demo.campaign
    demo.run("house_rules")
    assert "never says how many points" in demo.text()
    demo.fill("health/per_point", "2").fill("health_stage3/name", "Hurt").fill("health_stage3/penalty", "-1")
    demo.fill("weapons/new0/name", "Ladle").fill("weapons/new0/damage", "1D4")
    demo.fill("actions/new0/name", "Juggle").apply()
    assert (demo.row("Morve").summary.health.text, demo.badges("Morve")) == ("18/36", ["Hurt −1"])
    page = demo.run("show_rules").panel("rules").page
    assert all(text in page.toPlainText() for text in ("Ladle", "Juggle", "2 × CON points"))
    demo.press("Esc", "Ctrl+Z")
    assert demo.campaign == before
    assert "Ladle" not in page.toPlainText()


def test_the_rules_are_one_search_away(demo):
    demo.keys("<Ctrl+R>", "CUMUL")
    text = demo.panel("rules").page.toPlainText()
    assert ("Chain mail" in text, "Risk roll" in text) == (True, False)


def test_the_history_follows_the_fight_and_the_campaign(demo):
    history, morve = demo.run("show_history").panel("history"), demo.character("Morve").id
    assert [round(18 * share) for _step, share in history.course.lines[morve]] == [18, 11, 11, 9]
    demo.press("Ctrl+E").run("start_fight").run("show_history")
    assert [share for _step, share in history.course.lines[morve]] == [0.5]
    demo.click("Whole campaign").click("Sanity", history)
    assert history.course.lines[demo.character("Pustule").id][-1][1] == 15 / 18


def test_the_free_roller_takes_typed_dice(demo):
    demo.keys("<Ctrl+D>", "2d10+1", "<Tab>", "107", ENTER)
    assert demo.last_logged == "2d10+1: 10·7, total 18."


def test_typing_the_players_initiative_keeps_the_rolls_of_the_others(demo):
    def foes():
        return {row.name: row.initiative for row in demo.rows if row.side == "foe"}

    before = foes()
    demo.keys("i", "11", "23", "45", "66", ENTER)
    assert (foes(), demo.order[0], demo.order[-1]) == (before, "Fouinard", "Pustule")


def test_a_risk_reroll_names_its_price_and_asks_for_one_die(demo):
    demo.keys("a", "6").unfold().click("Risk").keys("34")
    assert "No 1, no 6: roll again" in demo.text()
    assert "reroll the 6, for 1 XP" in demo.keys("62").text()
    assert ("Reroll that die" in demo.keys("e").text(), "No 1, no 6" in demo.text()) == (True, False)


def test_a_hidden_attacker_can_come_out_with_the_blow(demo):
    assert "hidden" in demo.keys("<Space>", "v").badges("Captain Vorn")
    demo.keys("a", "2", "v", "56", ENTER)
    assert "hidden" not in demo.badges("Captain Vorn")


def test_only_the_offer_that_the_key_would_take_shows_it(demo):
    demo.keys("s", "56", "56", "56", "56", ENTER)
    offers = demo.panel("calculator").offers
    keyed = [field.key_cap for key, field in offers.shown.items() if key.startswith("ignore/")]
    assert (len(keyed) > 1, keyed.count("E")) == (True, 1)
    assert not demo.keys("d").text(offers)


def test_a_defence_says_why_none_is_proposed_and_gives_no_false_odds_against_a_critical(demo):
    def attack(name):
        demo.desk.open_form(None, {"target": demo.character(name).id})
        demo.settle()
        return demo

    assert "In a crisis, so no defence is proposed." in attack("Pustule").text()
    attack("Captain Vorn").keys("11")
    guard = next(card for card in demo.form.form.cards if card.key == "defence")
    assert guard.note.startswith("Only a critical defence") and "%" not in guard.note


def test_a_row_says_that_a_crisis_is_major(demo):
    for name, crisis in (("Grizzk", "major"), ("Fouinard", "minor")):
        demo.desk.do(effects.begin, demo.character(name).id, "Fit", None, crisis)
    demo.settle()
    assert "Fit · major" in demo.badges("Grizzk") and "Fit" in demo.badges("Fouinard")


@pytest.mark.parametrize(
    ("carried", "left"), [("balm, rope", "rope"), ("balms", "balms"), ("2 balms", "balms ×1")]
)
def test_a_balm_that_is_carried_is_used_up(demo, carried, left):
    healer = next(pc.id for pc in demo.campaign.party() if pc.sheet.schooled)
    demo.desk.do(belongings.change, healer, belongings.read(carried))
    demo.desk.do(combat.heal, demo.character("Morve").id, 1, healer)
    assert belongings.write(demo.campaign.characters[healer].belongings) == left


@pytest.mark.parametrize(("throws", "scars_left"), [((3, 3, 8), 1), ((8, 3, 3, 8), 1), ((8, 8, 3, 3, 3), 0)])
def test_a_long_rest_gives_the_scar_rolls_that_its_weeks_would(demo, throws, scars_left):
    who = demo.run("end_fight").character("Pustule").id
    demo.desk.do(
        roster.overrule,
        who,
        replace(demo.sheet("Pustule"), ESP=2, mind=Mind(5), talents=(), weaknesses=()),
        "",
        0,
    )
    demo.desk.do(downtime.rest, [who], 3)
    demo.load_dice(*(face for total in throws for face in (total // 2, total - total // 2)), *[1] * 9)
    finish(demo.run("scar_roll"))
    assert len(demo.told("scar_roll")) == len(throws)
    assert (len(demo.sheet("Pustule").mind.scars), demo.sheet("Pustule").scar_tries) == (scars_left, 0)


def test_a_friend_applies_the_patients_own_balm(demo):
    morve, pustule = demo.character("Morve"), demo.character("Pustule")
    demo.desk.do(belongings.change, pustule.id, ())
    demo.desk.do(belongings.change, morve.id, (Belonging("balms", 2),))
    demo.desk.do(combat.heal, morve.id, 2, pustule.id)
    assert demo.character("Morve").belongings == (Belonging("balms", 1),)


def test_a_dying_goblin_is_offered_the_courage_that_would_save_him(demo):
    morve = demo.character("Morve")
    demo.desk.do(roster.edit_sheet, morve.id, replace(morve.sheet, courage=1))
    demo.desk.do(combat.hurt, morve.id, demo.health("Morve") + 1, None)
    demo.settle()
    assert not demo.click("Courage (1): regain a stage").campaign.is_dying(morve.id)


def test_the_bookkeeping_lists_what_the_party_broke_and_not_the_foes(demo):
    worn_out = (replace(demo.sheet("Grizzk").armour[0], name="Old coat").with_cumul_left(1),)
    for name in ("Grizzk", "Guard 1"):
        who = demo.character(name).id
        demo.desk.do(roster.overrule, who, replace(demo.sheet(name), armour=worn_out), "", 0)
        demo.desk.do(combat.hurt, who, 4)
    assert len(demo.told("ruined")) == 2
    assert recap(demo).endswith("Broken: Grizzk (Old coat)")


def test_each_scar_roll_of_a_long_rest_names_its_week(demo):
    who = demo.run("end_fight").character("Pustule").id
    demo.desk.do(roster.overrule, who, replace(demo.sheet("Pustule"), ESP=2, mind=Mind(5)), "", 0)
    demo.desk.do(downtime.rest, [who], 3)
    demo.run("scar_roll").keys("55", "12", "55")
    assert re.findall(r"week (\d), roll (\d)", demo.text())[:3] == [("1", "1"), ("2", "2"), ("2", "3")]


def test_xp_given_before_the_end_of_the_scenario_says_what_is_still_owed(demo):
    demo.desk.do(
        roster.overrule, demo.character("Grizzk").id, replace(demo.sheet("Grizzk"), xp_debt=2), "", 0
    )
    assert "Debt from Risk rerolls: 2 → 0" in demo.run("end_scenario").keys("5").text()
    assert "Owes 2 XP when the scenario ends." in demo.click("End the scenario").text()


def test_the_die_that_a_point_rerolls_is_crossed_out(demo):
    demo.keys("a", "6", "62", "e", "2")
    assert [(each.faces, each.discarded) for each in demo.form.form.dice.of("attack")] == [
        ((6, 2), (6,)),
        ((2,), ()),
    ]


def test_a_balm_that_neither_carries_says_who_has_some(demo):
    for pc in demo.campaign.of_kind("pc"):
        demo.desk.do(belongings.change, pc.id, (Belonging("balms", 2),) * (pc.name == "Pustule"))
        demo.desk.do(roster.edit_sheet, pc.id, replace(pc.sheet, schooled=True))
    demo.run("heal").fill("target", "Morve").click("Balm").fill("healer", "Grizzk")
    assert "Who has some: Pustule" in demo.text()
    assert "Who has some" not in demo.fill("healer", "Pustule").text()


@pytest.mark.parametrize(("clicks", "lost"), [(["Play a round of it"] * 2, 4), (["End it now"], 0)])
def test_a_poison_keeps_its_rounds_after_the_fight(demo, clicks, lost):
    who, before = demo.character("Grizzk").id, demo.sheet("Grizzk").wounds
    demo.desk.do(
        effects.begin,
        who,
        "Venom",
        Rounds(2, began_this_turn=True),
        behaviour=Behaviour(damage=Damage("2", False)),
    )
    assert "Grizzk: Venom · 2 rounds" in demo.run("end_fight").text(demo.panel("calculator"))
    for label in clicks:
        demo.click(label, demo.panel("calculator"))
        if lost:
            demo.apply()
    assert (demo.sheet("Grizzk").wounds - before, demo.campaign.effects_on(who)) == (lost, [])


def test_a_ranged_weapon_attacks_as_a_throw_does(demo):
    demo.select("Grizzk").edit_sheet().fill(
        "weapons", "Sword, Sling 1D3, Dagger (ranged), Dart 1D2 (ranged)", "Return"
    )
    assert [each.ranged for each in demo.sheet("Grizzk").weapons] == [False, True, True, True]
    assert "FOR 4 + AGL" in demo.keys("<Esc>", "a", "6").text()
    assert "+ PER" in demo.choose("weapon/", "Sling 1D3").text()


def test_a_counter_of_rounds_is_in_sight_during_a_fight(demo):
    demo.desk.do(counters.save, Counter("", "Flood", None, 5, step=-1, each="round"))
    assert "Flood: 5" in demo.settle_window().text(demo.panel("initiative"))


@pytest.mark.parametrize(("is_applied", "rounds_left"), [(True, 2), (False, 3)])
def test_a_fight_that_ends_on_the_turn_of_the_poisoned_counts_the_round_that_was_played(
    demo, is_applied, rounds_left
):
    who = demo.character("Morve").id
    venom = demo.desk.do(
        effects.begin, who, "Venom", Rounds(3), behaviour=Behaviour(damage=Damage("1", False))
    )
    demo.pass_turns_to("Morve")
    if is_applied:
        demo.apply()
    demo.desk.do(fights.end)
    assert demo.campaign.effects[venom].timer.left == rounds_left


def test_a_stored_bow_stays_as_it_is_when_another_weapon_is_typed(demo):
    bow = Weapon("Bow", "1D6", broken=True)
    demo.desk.do(
        roster.edit_sheet, demo.character("Grizzk").id, replace(demo.sheet("Grizzk"), weapons=(bow,))
    )
    demo.select("Grizzk").edit_sheet().fill("weapons", "Bow 1D6, Sling 1D3", "Return")
    assert demo.sheet("Grizzk").weapons == (bow, Weapon("Sling", "1D3", ranged=True))


def test_the_crises_of_a_roll_for_the_party_are_named_again_at_its_end(demo):
    demo.press("Ctrl+E").keys("s").form.take_keyboard()
    assert demo.keys("23", "66").text().count("Grizzk: Major crisis") == 1
    assert demo.keys("34", "11").text().count("Grizzk: Major crisis") == 2


def test_healing_opens_on_someone_who_is_hurt_and_a_click_in_the_party_leaves_it_in_sight(demo):
    for pc in demo.press("Ctrl+E").campaign.party():
        demo.desk.do(roster.overrule, pc.id, replace(pc.sheet, wounds=int(pc.name == "Pustule")), "", 0)
    demo.click("Play").desk.do(combat.hurt, demo.character("Captain Vorn").id, 1, None)
    for selected in ("Captain Vorn", "Morve"):
        demo.press("Esc").desk.select(demo.character(selected).id)
        assert demo.run("heal").control("target").field.text == "Pustule"
    demo.click_on(demo.panel("party").rows.in_use[0])
    assert demo.control("target").field.text == "Fouinard" and demo.window.docks["calculator"].on_screen


def test_courage_stays_on_offer_while_a_goblin_is_dying(demo):
    morve = demo.character("Morve")
    full = demo.campaign.health(morve.id)[1]
    demo.desk.do(
        roster.overrule, morve.id, replace(morve.sheet, wounds=full + full // 6 + 1, courage=3), "", 0
    )
    demo.settle()
    for left in (3, 2):
        demo.click(f"Courage ({left}): regain a stage", offers(demo))
    assert not demo.campaign.is_dying(morve.id) and "regain a stage" not in demo.text(
        demo.panel("calculator")
    )


def test_a_risk_reroll_crosses_out_the_one_die_and_is_not_offered_on_a_critical(demo):
    demo.keys("a", "6").unfold().click("Risk").keys("63", "e", "1")
    assert [each.discarded for each in demo.form.form.dice.of("attack")] == [(6,), ()]
    assert "reroll the 3" not in demo.text()


def test_armour_that_a_friend_took_off_is_no_second_find_and_arms_do_not_follow_the_party(demo):
    guards = [each.name for each in demo.campaign.of_kind("extra")]
    worn = arms.of(demo.campaign, demo.character(guards[0]).id)[-1]
    fell(demo, *guards).run("end_fight")
    for name in ("Grizzk", "Morve"):
        demo.desk.do(belongings.give, arms.SPOILS, demo.character(name).id, (), [arms.Taken(worn)])
    assert f"finds: {shown(worn.name)}." in recap(demo)
    assert arms.of(demo.campaign, arms.SPOILS)
    demo.desk.do(overview.pass_days, 1)
    assert not arms.of(demo.campaign, arms.SPOILS)


def test_one_click_too_many_on_the_pad_does_not_replace_a_balms_die(demo):
    demo.desk.do(roster.edit_sheet, demo.character("Grizzk").id, replace(demo.sheet("Grizzk"), schooled=True))
    demo.run("heal").fill("target", "Morve").click("Balm").pad("1")
    assert (demo.form.shown_pad(), demo.control("amount").field.text) == (None, "1D3")


def test_the_recap_tells_a_fall_outside_a_fight(demo):
    morve = demo.run("end_fight").character("Morve").id
    demo.desk.do(combat.hurt, morve, demo.campaign.health(morve)[0] + 1, None)
    assert "Morve is dying." in recap(demo)


def test_a_broken_weapon_is_told_within_its_fight(demo):
    demo.desk.do(lambda draft: draft.tell("weapon_broken", demo.character("Grizzk").id, item="Axe"))
    told = recap(demo.run("end_fight"))
    assert told.index("The weapon of Grizzk breaks.") < told.index("The fighting stops")


def test_a_crisis_runs_out_when_another_scene_is_played(demo):
    demo.run("end_fight").desk.do(effects.begin, demo.character("Grizzk").id, "Flight", Rounds(3), "minor")
    other = next(each for each in demo.campaign.scenes if each != demo.campaign.overview.scene)
    demo.desk.do(scenes.play, other)
    assert "Flight" in [each.name for each in effects.run_out(demo.campaign, demo.session.clock)]
