"""Loot and arms, from a scene’s text and from the fallen."""

from msgspec.structs import replace

from gmscreen.campaign.model import Member
from gmscreen.i18n import shown
from gmscreen.library import bestiary
from gmscreen.play import arms, belongings, fights, roster
from gmscreen.rules.kosmos.sheet import Weapon
from manuscripts import SAMPLES
from story import (
    choose_on_words,
    click_words,
    drop,
    fell,
    finish,
    open_scene,
    preview,
    review_go_to,
    with_party,
)

DOCUMENTS = SAMPLES / "documents"
AMBUSH = "3. Embuscade dans la cour"


def test_kosmos_arms_come_from_a_text_or_the_fallen_and_what_they_replace_is_not_lost(gm):
    with_party(gm, "kosmos", "Loot: light armour, a potion d6 and 2d6 drachmas.").load_dice(3, 4)
    finish(click_words(gm, "Loot"))
    assert [(each.name, each.count) for each in gm.character("Ada").belongings] == [
        ("potion d6", None), ("drachmas", 7),
    ]  # fmt: skip
    light = gm.sheet("Ada").armour
    (hoplite,) = gm.desk.do(bestiary.to_roster, ["bestiary/City hoplite"])
    gm.desk.do(fights.add, Member(hoplite, 2))
    theirs = gm.sheet("City hoplite").armour
    fell(gm, "City hoplite 1", "City hoplite 2").run("end_fight").run("give")
    gm.click_on(gm.control(f"arms/spoils//{shown(theirs.name)}").input)
    assert "left with the loot: Light armour" in gm.text()
    lying = [each.item for each in arms.of(gm.apply().campaign, arms.SPOILS)]
    assert (gm.sheet("Ada").armour, lying.count(theirs), lying.count(light)) == (theirs, 1, 1)


def test_loot_taken_from_its_bearer_is_not_found_again_in_the_text(gm):
    drop(with_party(gm), DOCUMENTS / "fromage-1.md")
    review_go_to(gm, AMBUSH)
    gm.click("Put it on their sheet")
    fell(gm.click("Import", preview(gm)), "Gros-Caillé").run("give").apply()
    assert "has been taken" in click_words(open_scene(gm, AMBUSH), "Butin").toast
    choose_on_words(gm, "Butin", "Already taken")
    assert "12 écus" in click_words(gm, "Butin").text()


def test_a_horde_leaves_as_many_arms_as_it_had_members_and_one_click_takes_one(gm):
    with_party(gm, "kosmos")
    for name, rank, weapon, count in (("Thug", "rabble", "dagger", 3), ("Chief", "tough", "Dagger", 1)):
        who = gm.desk.do(roster.create, name, "template")
        gm.desk.do(
            roster.edit_sheet, who, replace(gm.sheet(name), rank=rank, weapons=(Weapon(weapon, "d6M"),))
        )
        gm.desk.do(fights.add, Member(who, count))
    had = len(gm.sheet("Ada").weapons)
    for each in gm.campaign.of_kind("extra"):
        gm.desk.do(roster.overrule, each.id, replace(each.sheet, wounds=99, fallen=each.sheet.members), "", 0)
    assert "Rabble deal d3 whatever they hold" in gm.run("end_fight").run("give").text()
    gm.click("Dagger · d6L (×4)").apply()
    assert len(gm.sheet("Ada").weapons) == had + 1


def test_loot_told_in_prose_is_given_from_a_right_click_and_what_looks_like_armour_is_offered(gm):
    with_party(gm, text="Au fond du puits, ils trouvent 12 pièces de cuivre et un heaume cabossé.")
    choose_on_words(open_scene(gm, "Yard"), "cuivre", "Give as loot…")
    assert not gm.control("arms/").field.on
    gm.click_on(gm.control("arms/").input).apply()
    assert belongings.write(gm.character("Ada").belongings) == "pièces de cuivre ×12, heaume cabossé"
    assert [shown(each.name) for each in gm.sheet("Ada").armour] == ["Helm"]


def test_a_sentence_too_long_for_loot_can_be_typed_over(gm):
    with_party(gm, text=f"Un arc, ainsi qu’une fiole {'très ' * 20}vieille.")
    choose_on_words(open_scene(gm, "Yard"), "fiole", "Give as loot…")
    assert gm.control("found").input.text().startswith("arc, fiole") and "the limit is 80" in gm.text()
    gm.settle_window().fill("found", "corde, fiole").apply()
    assert belongings.write(gm.character("Ada").belongings) == "corde, fiole"


def test_a_named_thing_and_what_it_is_are_one_treasure(gm):
    chest = "- The Sting, a bronze dagger (cursed)\n- The key, a purse"
    with_party(gm, "kosmos", text=f"In the ship’s chest:\n\n{chest}")
    click_words(open_scene(gm, "Yard"), "The Sting, a bronze dagger")
    assert gm.control("found").input.text() == "bronze dagger (Sting) (cursed)" and gm.control("arms/")
    click_words(gm.press("Esc"), "The key, a purse")
    assert gm.control("found").input.text() == "The key, purse"


def test_loot_given_from_a_right_click_can_be_put_back_by_one(gm):
    with_party(gm, text="Ils trouvent 12 pièces de cuivre.")
    choose_on_words(open_scene(gm, "Yard"), "cuivre", "Give as loot…").apply()
    choose_on_words(gm, "cuivre", "Already taken")
    choose_on_words(gm, "cuivre", "Give as loot…").apply()
    assert belongings.write(gm.character("Ada").belongings) == "pièces de cuivre ×24"
