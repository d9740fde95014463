"""Boons, gear and protection, as the books of Kosmos and Lemuria print them."""

import pytest

from gmscreen.games import GAMES
from gmscreen.rules.kosmos import damage, spells, traits
from prose import found_in, only

CAST = "| Name | Strength | Agility | Mind | Lifeblood | Gear, notes |\n|---|---|---|---|---|---|\n| Yeva | 0 | 1 | 3 | 10 | {} |\n| Wolves | — | — | — | — | See page 12. |"


def test_boons_with_no_label_act_and_what_stands_among_them_is_no_loot():
    yeva = only(CAST.format("Sorcerer 2. Sword d6. Favourite weapon (sword), Soft voice."))
    assert [each.effect for each in yeva.sheet.traits] == ["weapon"]
    assert (yeva.belongings, yeva.notes) == ((), "Soft voice")


@pytest.mark.parametrize("said", ["Protection 1 (thick skin).", "Protection 1. Boons: Thick skin."])
def test_a_protection_that_a_boon_gives_is_no_armour(said):
    (found,) = found_in(CAST.format(f"Sorcerer 2. {said}"))
    sheet = found.candidate.character.sheet
    assert (sheet.armour, sheet.trait_total("protection")) == (None, 1)
    assert "protection of 1 is taken to come from “thick skin”" in " ".join(found.candidate.remarks).lower()


def test_dice_may_begin_a_sentence():
    sheet = only(CAST.format("Soldier 1. d3.")).sheet
    assert ([each.rank for each in sheet.careers], [each.damage for each in sheet.weapons]) == ([1], ["d3"])


def test_a_boon_for_one_bow_goes_to_the_only_one_and_strength_counts_once():
    (found,) = found_in(
        "**Ava** (rival)\n\nVigueur 1, Agilité 2, Esprit 0, Aura 0\n\nArmes : arc long (d6+1)\n\nAvantages : Tireur puissant"
    )
    sheet = found.candidate.character.sheet
    assert (sheet.boons, sheet.weapons[0].damage) == (("Tireur puissant (arc long)",), "d6")
    remark = "“Tireur puissant” names no weapon. It is given to the only one that suits it: arc long."
    assert remark in found.candidate.remarks


AVA = "**Ava** (rival)\n\nVigueur 1, Agilité 2, Esprit 0, Aura 0\nArmes : dague, fronde\n"


def test_a_boon_keeps_its_weapon_before_its_description_and_finds_it_under_a_shorter_name():
    sheet = only(AVA + "Avantages : Arme favorite (fronde des cimes) : elle abat un merle en plein vol").sheet
    assert sheet.boons == ("Arme favorite (fronde des cimes)",)
    assert [len(traits.attack_dice(sheet, each)) for each in sheet.weapons] == [0, 1]


def test_a_listed_boon_under_special_acts():
    ava = only(AVA + "**Special** Ferocious attack. Will not cross fire.")
    assert ava.sheet.boons == ("Ferocious attack",) and "Will not cross fire" in ava.notes


def test_a_sentence_under_possessions_makes_no_belongings():
    told = "Ava porte sur elle tout un attirail de plumes peintes, de coquilles et de perles"
    ava = only(f"{AVA}Possessions : {told}.")
    assert ava.belongings == () and told in ava.notes


def test_a_label_in_bold_needs_no_colon_even_within_a_line():
    sheet = only(AVA + "**Boons** Hard to kill **Flaws** Arrogant").sheet
    assert (sheet.boons, sheet.flaws) == (("Hard to kill",), ("Arrogant",))


def test_a_grid_may_give_each_row_of_figures_its_own_labels():
    rows = (
        "Strength|Agility|Mind|Appeal",
        "---|---|---|---",
        "2|2|1|1",
        "Initiative|Melee|Ranged|Defence",
        "1|2|0|3",
    )
    sheet = only("**Damasos** (rival)\n\n" + "\n".join(f"|{row}|" for row in rows)).sheet
    assert (sheet.strength, sheet.melee, sheet.defence) == (2, 2, 3)


def test_the_armour_of_a_sorcerer_has_a_remark_since_it_may_be_a_hide():
    (found,) = found_in(AVA + "Carrières : sorcier 2\nProtection : peau épaisse d6-3")
    assert "adds to the cost of spells" in " ".join(found.candidate.remarks)


def test_a_hide_marked_natural_protects_but_hinders_no_spell_and_is_no_loot():
    worn, hide = (only(f"{AVA}Protection : peau épaisse d6-2{mark}").sheet for mark in ("", " (naturelle)"))
    spell = spells.usual(spells.CIRCLES["first"])
    assert (hide.armour.fixed, spells.cost(worn, spell) - spells.cost(hide, spell)) == (2, 2)
    assert [len(GAMES["kosmos"].armoury.pieces(each)) for each in (worn, hide)] == [3, 2]


@pytest.mark.parametrize(("printed", "remarks"), [("", 1), ("Vilenie : 2", 0)])
def test_a_rival_who_gets_the_usual_villainy_has_a_remark(printed, remarks):
    (found,) = found_in(AVA + printed)
    assert sum("villainy" in each for each in found.candidate.remarks) == remarks


def test_boons_that_are_each_named_then_described_are_all_read():
    ava = only(
        "**Ava** (rival)\n\nVigueur 1, Agilité 2, Esprit 0, Aura 0\n\nArmes : dague d6M\n\n"
        "**Avantages.** *Arme favorite* : elle tient cette lame de sa mère. Elle ne la prête pas. *Dur à cuire* : rien ne l’abat jamais.\n\n"
        "**Désavantage.** *Arrogant* : elle toise tout le monde, même les plus grands rois."
    )
    assert (ava.sheet.boons, ava.sheet.flaws) == (("Arme favorite (dague)", "Dur à cuire"), ("Arrogant",))
    assert len(traits.attack_dice(ava.sheet, ava.sheet.weapons[0])) == 1 and "rien ne l’abat" in ava.notes


def test_of_two_figures_the_first_counts_and_that_of_agility_is_in_armour():
    (found,) = found_in(
        AVA.replace("Agilité 2", "Agilité 2 (0)") + "Protection : cuirasse d6-1\nVilenie : 5 (4)"
    )
    sheet = found.candidate.character.sheet
    assert (sheet.agility, sheet.armour.agility_penalty, sheet.points) == (2, 2, 5)
    assert [(each.words, list(each.changes)) for each in found.candidate.open_figures] == [
        ("Vilenie 5 (4)", [5, 4])
    ]


def test_an_unlisted_weapon_with_half_of_strength_is_thrown_and_a_listed_one_keeps_its_kind():
    sheet = only(
        "**Ava** (rival)\n\nVigueur 3, Agilité 2, Esprit 0, Aura 0\nArmes : sagaie d6M+1, épée d6+1, houe d6+3"
    ).sheet
    assert [(each.kind, each.damage) for each in sheet.weapons] == [
        ("ranged", "d6M"),
        ("melee", "d6-2"),
        ("melee", "d6"),
    ]


def test_a_listed_boon_ends_at_its_full_stop_or_its_description():
    sheet = only(
        AVA
        + "Avantages :\n- Vigilant : très vive, Ava a un dé de bonus à ses jets de réaction.\n- Amis dans la pègre."
    ).sheet
    assert sheet.boons == ("Vigilant", "Amis dans la pègre")


@pytest.mark.parametrize(
    "figures",
    [
        "Vigueur 2, Agilité 1, Esprit -1\nAttaque (×2) +2, Défense 1",
        "| Attributs | | Combat | |\n|-|-|-|-|\n| Vigueur | 2 | Attaque (×2) | +2 |\n| Agilité | 1 | Défense | 1 |\n| Esprit | -1 | | |",
    ],
)
def test_a_count_on_the_attack_is_the_attacks_in_a_round_and_no_new_character(figures):
    sheet = only(f"**Limon**\n\n{figures}").sheet
    assert (sheet.rank, sheet.attack_bonus, sheet.actions, sheet.defence) == ("creature", 2, 2, 1)


def test_the_count_of_somebodys_guards_is_not_his_own():
    figures = "Vigueur 1, Agilité 0, Esprit 1, Aura 0"
    text = f"Ils dînent avec Ormek.\n\n## Ormek (coriace)\n\n{figures}\n\n## « Gardes » d’Ormek (coriaces, x 2)\n\n{figures}"
    assert [each.candidate.character.kind for each in found_in(text)] == ["npc", "template"]


def test_the_d3_of_rabble_is_theirs_and_not_their_daggers():
    sheet = only("Druides (piétaille)\nAttaque : +0 · Dégâts : d3 (poignard) · Vitalité : 2").sheet
    (dagger,) = sheet.weapons
    assert (damage.own_damage(sheet, dagger), dagger.damage) == ("d3", "d6M")


def test_rabble_with_only_an_attack_and_a_vitality_under_another_name_are_read():
    (found,) = found_in(
        "> **Goules** (piétaille, x7)\n>\n> | | |\n> | --- | --- |\n"
        "> | Attaque | +1 |\n> | Dégâts | 1 (ongles) |\n> | Souffle de vie | 3 |\n"
    )
    sheet = found.candidate.character.sheet
    assert (found.candidate.name, found.count, sheet.rank, sheet.vitality) == ("Goules", 7, "rabble", 3)


def test_a_monster_guessed_to_be_a_rival_gets_no_villainy_that_is_not_printed():
    text = "**Smoke demon**\n\nStrength 2, Agility 4, Mind 0, Appeal 0\nLifeblood 22\n"
    assert [only(text + printed).sheet.points for printed in ("", "Villainy 2")] == [0, 2]


def test_a_label_for_powers_may_have_an_adjective():
    powers = (
        "\n**Pouvoirs démoniaques :**\n\n- *Intangible :* rien ne le touche.\n- *Suie :* il noircit tout."
    )
    assert [each.name for each in only(AVA + powers).sheet.powers] == ["Intangible", "Suie"]


def test_the_word_attack_is_no_part_of_a_weapons_name():
    text = "**Statue**\n\nStrength 4, Agility 0, Mind 0\nLifeblood 20\nAttack Fists +3, damage d6B"
    assert [each.name for each in only(text).sheet.weapons] == ["Fists"]
