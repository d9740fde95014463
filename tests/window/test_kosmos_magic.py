"""In the Kosmos demo, whose rows `test_kosmos` lists."""

import pytest
from msgspec.structs import replace

from gmscreen.campaign.model import Member
from gmscreen.games import SYSTEMS
from gmscreen.play import fights, overview, roster
from gmscreen.rules.kosmos import gifts
from gmscreen.rules.kosmos.house import preset
from gmscreen.rules.kosmos.sheet import Sheet
from story import finish, logged, offers, recap

ENTER = "<Return>"
KREON, BOAR, GANG = "Kreon One-Eye", "Brazen boar", "Bandit gang"


def left(gm):
    rules = gm.campaign.rules
    return gifts.power_left(gm.sheet("Thaleia"), rules), gifts.faith_left(gm.sheet("Melas"), rules)


def test_a_sorcerer_and_a_priest_fight_through_to_the_next_day(ford):
    sheet, row = ford.panel("sheet"), ford.window.commands.actions["spell"]
    assert (row.isVisible(), "Spell…" in ford.text(sheet), "Faith" in ford.text(sheet)) == (False,) * 3
    ford.select("Melas").edit_sheet().fill("careers", "Priest 2", "Return")
    assert ("Faith" in ford.text(sheet), "Spell…" in ford.text(sheet)) == (True, False)
    ford.select("Thaleia").edit_sheet().fill("careers", "Sorceress 2", "Return")
    assert (row.isVisible(), left(ford)) == (True, (12, 2))

    # In light armour and with two conditions, she sets Kreon alight, helped by Melas's faith.
    ford.click("Cast a spell (power 12)", offers(ford)).fill("conditions", "2").choose("effect", "Burning")
    ford.unfold().click("Faith of Melas: bonus die (1 of 2)")
    assert "First circle 5 + armour 1 − conditions 1 = 5" in ford.text()
    assert "Mind 0 + Sorceress 2 = +2 · bonus die (Faith)" in ford.text()
    vitality, before = ford.health(KREON), ford.campaign
    ford.control("dice:spell").input.setFocus()
    ford.keys("135", "5", "3", ENTER)
    assert (ford.health(KREON), left(ford)) == (vitality - 4, (7, 1))
    assert [effect.name.en for effect in ford.campaign.effects_on(ford.character(KREON).id)] == ["Burning"]
    assert ford.press("Ctrl+Z").campaign == before

    # The same faith hinders a foe.
    ford.press("Ctrl+Y").pass_turns_to(BOAR).load_dice(6, 1, 1).keys("a", "1").unfold()
    ford.click("Faith of Melas: penalty die (1 of 1)").apply()
    assert (any("Penalty die: Faith" in line for line in logged(ford)), left(ford)) == (True, (7, 0))

    # A spell beyond her power is refused, and a small charm needs no roll.
    ford.select("Thaleia").edit_sheet().click("Spell…", sheet).choose("circle", "Second circle (10)")
    assert "This spell costs 11, and the arcane power left is 7." in ford.text()
    ford.choose("circle", "Small charm (1)").apply()
    assert left(ford) == (5, 0)

    ford.select("Melas").press("Ctrl+E").run("show_sheet").click("Pray", sheet)
    assert left(ford) == (5, 1)
    ford.run("rest").fill("days", "1").apply()
    assert (left(ford), ford.window.toolbar.date.text()) == ((5 + 2 + 4, 2), "Day 2")
    assert left(ford.restart()) == (11, 2)


def test_the_mesure_roll_is_entered_once(ford):
    ford.run("house_rules").choose("mesure_attribute", "Agility").fill("mesure_modifier", "-1").apply()
    ford.keys("a", "3", "56", "e", "1", "1", ENTER).select("Thaleia").keys("m")
    assert ("Agility 2 − GM 1 = +1" in ford.text(), "summary" in ford.text()) == (True, False)


def test_a_career_on_an_attack_once_and_on_a_reaction(ford):
    ford.keys("a", "4").unfold().choose("career", "Athlete +2 to hit, once")
    assert "+ Athlete 2" in ford.text()
    ford.control("dice:attack").input.setFocus()
    assert "career" not in ford.keys("11", ENTER, "a", "4").unfold().form.shown
    ford.press("Esc").run("reset_fight").keys("i").unfold()
    assert "+ Athlete 2" in ford.choose(f"career/{ford.character('Thaleia').id}", "Athlete 2").text()


def test_delaying_interrupting_reloading_and_waking(ford):
    ford.edit_sheet().fill("weapons", "Crossbow", "Return").run("delay")
    assert (ford.active, ford.badges("Thaleia")) == (KREON, ["Acts last"])
    ford.click("Thaleia interrupts (1 point of 5)").keys("a", "4", "11", ENTER)
    assert (ford.active, ford.badges("Thaleia")) == ("Thaleia", ["To reload (1 round)"])
    assert (
        ford.pass_turns_to(KREON).pass_turns_to("Thaleia").click("Reload").last_logged == "Thaleia reloads."
    )
    ford.keys("d", "2", str(ford.health("Thaleia"))).click("Ignore armour").apply().press("Ctrl+E")
    assert "Thaleia regains consciousness, at 6 vitality." in ford.last_logged


def test_rabble_against_rabble(ford):
    levy = ford.desk.do(roster.create, "Levy", "template", Sheet("rabble"))
    (ally,) = ford.desk.do(fights.add, Member(levy, 7, "ally"))
    ford.pass_turns_to(GANG).form.answer("target", ally)
    ford.settle()
    ford.control("dice:damage").input.setFocus()
    ford.keys("32", "1", ENTER)
    assert (ford.health(GANG), ford.campaign.health(ally)[0]) == (11, 5)


def test_a_stored_tough_keeps_its_vitality_until_the_offer_is_taken(ford):
    hoplite = ford.character("Renegade hoplite").id
    ford.desk.select(hoplite)
    ford.settle()
    assert (ford.campaign.health(hoplite)[1], "vitality 7" in ford.text(ford.panel("sheet"))) == (6, True)
    assert ford.click("Apply the catalogues").campaign.health(hoplite)[1] == 7


def test_plain_bol_is_chosen_on_the_welcome_page_and_is_what_the_house_rules_start_again_from(gm):
    gm.launch().click(SYSTEMS["bol"].title).window.name.setText("Dunes")
    gm.click("Create").settle_window()
    assert gm.campaign.rules == preset("bol")
    gm.desk.do(overview.change_rules, replace(gm.campaign.rules, hero_points=1))
    assert "Mesure" not in gm.run("house_rules").text()
    gm.click("Start again from our assumptions, without your own lists").apply()
    assert gm.restart().campaign.rules == preset("bol")


def test_in_plain_bol_a_carnage_may_change_target(ford):
    ford.desk.do(overview.change_rules, preset("bol"))
    ford.keys("a", "3", "66").choose("option0", "Carnage").control("dice:damage").input.setFocus()
    ford.keys("1", "6", ENTER).form.answer("target", ford.character(BOAR).id)
    ford.settle()
    assert ("Second attack" in ford.text(), "no action left" in ford.text()) == (True, False)


@pytest.mark.parametrize(("face", "is_told"), [(6, True), (1, False)])
def test_the_recap_tells_a_spell_and_a_rescue_that_worked(ford, face, is_told):
    ford.select("Thaleia").edit_sheet().fill("careers", "Sorceress 2", "Return")
    finish(ford.load_dice(*[face] * 9).click("Cast a spell (power 12)", offers(ford)))
    ford.run("damage").fill("target", "Doros").keys("12").click("Ignore armour").apply()
    finish(ford.load_dice(*[face] * 9).run("stabilise").fill("healer", "Melas"))
    assert (len(ford.told("spell")), len(ford.told("first_aid"))) == (1, 1)
    for words in ("Thaleia casts a spell.", "Melas saves Doros from death."):
        assert (words in recap(ford).partition("The fight is still")[0]) == is_told
