"""Hero and villainy points, in the Kosmos demo. Its rows are listed in `test_kosmos`."""

import re

import pytest

from gmscreen.campaign.rolling import Rolling
from gmscreen.games.kosmos import heroism, wounds
from gmscreen.play import roster
from gmscreen.rules.kosmos import points, vitality
from gmscreen_ui.players import public
from gmscreen_ui.shell import fight_report

ENTER = "<Return>"
KREON, BOAR, GANG = "Kreon One-Eye", "Brazen boar", "Bandit gang"


@pytest.fixture
def table(gm):
    """Everyone throws real dice, so that a test can type those of the foes."""
    return gm.open_demo("kosmos", Rolling(gm_throws=True, totals=False))


def points_of(gm, name):
    return points.left(gm.sheet(name), gm.campaign.rules)


def undone_and_redone(gm, *steps):
    """Plays one action, and checks that one undo takes all of it back."""
    before = gm.campaign
    after = gm.keys(*steps).campaign
    assert after != before, gm.text()
    assert gm.press("Ctrl+Z").campaign == before
    assert gm.press("Ctrl+Y").campaign == after


def test_a_fight_with_every_point_and_every_option_by_keys(table):
    # Divine favour, a heroic success, and a massacre for 7.
    undone_and_redone(table, "a", "7", "12", "f", "45", "e", "6", ENTER)
    assert (table.row(GANG).summary.health.text, points_of(table, "Thaleia")) == ("5/12 standing", 3)
    assert table.badges("Thaleia") == ["Mesure roll due"]

    # The rival strikes; the last-ditch parry costs the shield.
    table.keys("<Space>", "a", "2", "55", "6", "1", ENTER)
    assert table.health("Thaleia") == 3
    undone_and_redone(table, "e", "c", ENTER)
    assert (table.health("Thaleia"), table.sheet("Thaleia").shield) == (11, "none")

    # The boar's natural 12 is devastating, and Melas defies death.
    table.keys("a", "5", "66", "66", "1", ENTER)
    assert table.badges("Melas") == ["Dead"]
    undone_and_redone(table, "e", ENTER)
    assert (table.health("Melas"), table.badges("Melas")) == (0, ["Out of the fight", "Mesure roll due"])

    # A legendary success: a precise strike, and a second attack that disarms.
    table.keys("<Space>", "a", "3", "66", "e", "c", "v", "11", "6", ENTER)
    assert (table.active, table.badges(KREON)) == ("Doros", ["Penalty die: Melee"])
    assert "Second attack" in table.text()
    vitality = table.health(KREON)
    undone_and_redone(table, "66", "ccc", ENTER)
    assert (table.health(KREON), table.badges(KREON)[0]) == (vitality, "Disarmed")
    assert "no action left" not in table.last_logged

    # What is left of the horde attacks as one, and it is just a scratch.
    table.keys("<Space>", "a", "1")
    assert "horde 5" in table.text()
    table.keys("34", "46", ENTER)
    undone_and_redone(table, "e", "6", ENTER)
    assert (table.health("Ianthe"), table.last_logged.endswith("regains 4 vitality.")) == (10, True)

    table.press("Space")
    undone_and_redone(table, "e", "1", ENTER)
    assert "Stroke of luck" in table.last_logged

    # The precise strike lasts: three dice, of which the worst two count.
    table.pass_turns_to(KREON).keys("a", "6", "661", "11", ENTER)
    assert "(Bare hands): 6·1, total 9, success" in table.panel("log").text.toPlainText()

    table.run("end_adventure").keys(ENTER)
    assert [points_of(table, name) for name in ("Thaleia", "Doros")] == [5, 5]
    table.select("Thaleia").keys("m", "45", ENTER)
    assert (table.last_logged, table.badges("Thaleia")) == (
        "Thaleia, Mesure roll: 4·5, total 9, success.",
        [],
    )


def test_points_are_offered_only_when_they_apply(ford):
    ford.keys("a", "3")
    assert not re.search("Divine favour|Heroic success", ford.text())
    ford.keys("12")
    assert ("Divine favour" in ford.text(), "Heroic success" in ford.text()) == (True, False)
    ford.keys("<Esc>", "a", "3", "56")
    assert ("Heroic success (1 point of 5)" in ford.text(), "Legendary" in ford.text()) == (True, False)
    offers = ford.panel("calculator").offers
    ford.keys("<Esc>", "d", "1", "3", ENTER)
    assert re.findall("Just a scratch|Last-ditch parry|Defy death", ford.text(offers)) == ["Just a scratch"]
    assert "Just a scratch" in ford.press("Space").text(offers)
    assert "Just a scratch" not in ford.keys("x", "<Space>").text(offers)


def test_a_blow_can_be_parried_although_its_victim_has_bled_since(table):
    kreon = table.character(KREON)
    table.desk.do(roster.edit_sheet, kreon.id, vitality.with_left(kreon.sheet, 2, table.campaign.rules))
    felled = table.keys("a", "3", "56", "6", "1", ENTER).health(KREON)
    assert table.press("Space").health(KREON) == felled - 1 < -1
    assert table.click("Last-ditch parry").apply().health(KREON) == 2


def test_next_spends_the_point_that_was_chosen(table):
    table.run("damage").form.answer("target", table.character(KREON).id)
    table.form.answer("bare", True)
    table.fill("amount", "11").apply().click("Defy death").press("Space")
    assert (table.health(KREON), points_of(table, KREON)) == (0, 2)


def test_a_rival_spends_villainy_and_owes_no_mesure(table):
    table.keys("<Space>", "a", "1", "45", "e", "1", ENTER)
    assert (points_of(table, KREON), table.sheet(KREON).mesure_due, table.health("Ianthe")) == (2, 0, 1)


def test_defy_death_waits_until_it_is_taken_or_declined(ford):
    offers = ford.panel("calculator").offers
    ford.keys("d", "1", "40", ENTER, ENTER, "<Space>", "<Space>", "<Ctrl+E>")
    assert "Ianthe dies." in ford.text(offers)
    assert "Dead on the party’s side: Ianthe." in ford.text(ford.panel("initiative"))
    assert "Stroke of luck" not in ford.keys("e").text()
    ford.keys(ENTER)
    assert (ford.campaign.health(ford.character("Ianthe").id)[0], ford.text(offers)) == (0, "")


def test_a_rival_takes_a_human_shield_and_escapes(ford):
    ford.keys("a", "3", "56", "6", "1", ENTER).click("Human shield").apply()
    assert (ford.health(KREON), ford.health(GANG)) == (9, 11)
    assert "instead of Kreon One-Eye" in repr(public.build(ford.session, ford.window.game).narration)
    taken = {each.name: each.taken for each in fight_report.of_last_fight(ford.session).damage}
    assert taken[KREON] == 12 - ford.health(KREON)
    ford.select(KREON).keys("e", ENTER).choose("use/", "Timely escape").apply()
    assert ford.last_logged.endswith("Kreon One-Eye leaves the fight.")


def test_a_scenario_can_take_a_point_away(ford):
    spent = ford.sheet("Doros").points_spent
    ford.keys("e", "Doros", ENTER).choose("use/", "Lose a point").apply()
    assert (ford.sheet("Doros").points_spent, ford.last_logged) == (spent + 1, "Doros loses a point.")


def test_the_key_for_a_point_goes_to_the_latest_wound_and_not_to_whoever_acts(ford):
    ford.keys("d", "Kreon", ENTER, "2").click("Ignore armour").apply().pass_turns_to(KREON)
    ford.keys("d", "Doros", ENTER, "3").click("Ignore armour").apply()
    assert len(ford.campaign.with_fresh_losses()) == 2
    assert ford.keys("e").control("target").field.text == "Doros"


@pytest.mark.parametrize("ending", ["end_fight", "rest"])
def test_a_fallen_rivals_offer_to_defy_death_goes_with_the_fight_or_a_rest(ford, ending):
    ford.press("Ctrl+E")
    if ending == "end_fight":
        ford.run("add_combatants").keys("Kreon", ENTER).apply()
    ford.desk.do(wounds.hurt, ford.character(KREON).id, 30, False)
    assert ford.character(KREON).loss
    ford.run(ending)
    assert not (ford.keys(ENTER) if ending == "rest" else ford).character(KREON).loss


def test_a_hero_whose_fall_is_taken_back_gets_the_turn_that_went_by(ford):
    names = [row.name for row in ford.rows]
    victim = names[names.index(ford.active) + 1]
    who = ford.character(victim).id
    ford.desk.do(wounds.hurt, who, ford.health(victim), False)
    following = ford.press("Space").active
    ford.load_dice(6).desk.do(heroism.scratch, who)
    assert following != victim and ford.press("Space").active == victim


def test_a_critical_failure_earns_a_point(ford):
    ford.keys("a", "3", "11").click("Critical failure: gains a point").apply()
    assert points_of(ford, "Thaleia") == 6


def test_the_key_of_an_offer_goes_to_its_die_though_another_hero_has_one_too(table):
    for name in ("Thaleia", "Melas"):
        table.run("damage").form.answer("target", table.character(name).id)
        table.fill("amount", "6")
        while table.awaited:
            table.keys("1")
        table.apply()
    was = table.health("Thaleia") + table.health("Melas")
    table.run("heroism").keys("2", "<Return>")
    assert table.health("Thaleia") + table.health("Melas") == was + 2


@pytest.mark.parametrize(("die", "left"), [(4, 2), (2, 0), (1, -2)])
def test_a_scratch_taken_after_bleeding_gives_what_it_would_have_given_at_once(ford, die, left):
    who, rules = ford.character(KREON).id, ford.campaign.rules
    ford.desk.do(wounds.hurt, who, vitality.left(ford.sheet(KREON), rules) + 2, False)
    ford.desk.do(wounds.bleed, who)
    ford.load_dice(die).desk.do(heroism.scratch, who)
    assert vitality.left(ford.sheet(KREON), rules) == left


def test_the_keyboard_stays_in_the_form_when_a_players_die_is_no_longer_needed(gm):
    gm.open_demo("kosmos", Rolling()).desk.do(wounds.hurt, gm.character("Thaleia").id, 3, False)
    assert gm.keys("e").awaited == "Thaleia"
    assert gm.keys("c").form.main_button.hasFocus()
    assert gm.keys("c").form.form.title == "Spend a point"


def test_a_hero_who_dies_on_their_own_turn_is_offered_no_attack(ford):
    ford.desk.do(wounds.hurt, ford.character("Thaleia").id, 30, False)
    ford.settle()
    assert "Thaleia is out of the fight." in ford.text(ford.panel("calculator"))


def test_a_rival_may_answer_the_first_blow_of_a_carnage_before_the_second(table):
    table.keys("a", "3", "66").choose("option0", "Carnage").keys("6", "1", ENTER)
    assert "Second attack" in table.text()
    assert "Just a scratch" in table.text(table.panel("calculator").offers)


def test_a_hero_who_is_dying_after_the_fight_is_offered_help(ford):
    ford.desk.do(wounds.hurt, ford.character("Doros").id, ford.health("Doros") + 2, False)
    ford.run("end_fight").desk.show_dock("calculator")
    ford.settle()
    assert "Dying: Doros\nStabilise the dying" in ford.text(ford.panel("calculator"))


def test_the_attack_key_changes_the_target_of_an_attack_whose_dice_are_in(table):
    table.keys("a", "7", "55", "a", "4")
    assert table.form.form.target == table.character(BOAR).id
    assert table.control("dice:attack").field.faces == (5, 5) and not table.control("dice:damage").field.faces
    assert table.keys("z").toast == "Apply this action first, or cancel it."
