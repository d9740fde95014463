"""What a GM with a mouse does between two dice: change their mind, click twice, or move on."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from gm import LEFT
from gmscreen import i18n
from gmscreen.play import turns
from mouse import click_line, clicks, right_click


def test_after_a_turn_passed_in_the_middle_of_an_attack_dice_start_at_the_first_box(demo):
    demo.session.do(turns.move, demo.character("Morve").id, 2)
    clicks(demo, "24", "Next", "35")
    assert demo.control("dice:attack").field.faces == (3, 5)


@pytest.mark.parametrize("steps", [("Heal", "@Morve", "2", "main"), ("24", "Cancel")])
def test_the_chosen_target_outlasts_an_interruption(demo, steps):
    clicks(demo, "@Guard 6", *steps)
    assert demo.control("target").field.text == "Guard 6"


def test_a_click_on_a_row_that_changes_nothing_says_so(demo):
    clicks(demo, "Heal", "@Guard 2", "4", "@Morve")
    assert demo.toast.startswith("This action is still for Guard 2.")


def test_a_double_click_on_apply_does_not_roll_the_next_attack(demo):
    clicks(demo, "@Guard 6", "24", "53", "4")
    button = demo.form.main_button
    QTest.mouseDClick(demo.window.windowHandle(), LEFT, pos=button.mapTo(demo.window, button.rect().center()))
    demo.settle()
    assert (demo.health("Guard 6"), demo.form.has_input) == (12, False)


def test_the_button_that_throws_dice_away_says_so_in_french(gm):
    i18n.set_language("fr")
    assert gm.open_demo("kosmos").pad("66").form.cancel_button.face.label == "Abandonner"


def test_ending_the_fight_applies_a_finished_attack_first(demo):
    clicks(demo, "@Captain Vorn", "24", "65", "4", "End the fight")
    demo.click_in_menu("The fighting just stops")
    assert demo.toast.startswith("Applied first: Grizzk attacks Captain Vorn")
    assert demo.campaign.fight is None


def test_what_was_set_aside_does_not_follow_into_the_next_fight(demo):
    clicks(demo, "24", "End the fight")
    demo.click_in_menu("The fighting just stops")
    assert "Set aside" not in demo.run("start_fight").text(demo.panel("calculator"))


def test_a_row_is_attacked_from_its_menu(demo):
    right_click(demo.select("Morve"), demo.listing.viewport(), demo.row_point("Morve")).click_in_menu(
        "Attack Morve"
    )
    assert demo.control("target").field.text == "Morve"


def test_a_correction_asks_no_die_of_a_later_miss(demo):
    clicks(demo, "@Guard 6", "24", "53", "4", "main", "@Guard 2", "64", "main")
    click_line(demo, "Grizzk attacks Guard 6").click("Take this action back").apply()
    assert demo.health("Guard 6") == 18


def test_a_corrected_amount_is_retyped_and_can_be_changed_again(demo):
    clicks(demo, "Damage", "@Guard 6", "9", "main")
    clicks(click_line(demo, "Guard 6 takes 9"), "19", "main", "Change it…", "7", "main", "main")
    assert demo.health("Guard 6") == 14


def test_a_list_opens_under_its_field_although_a_banner_has_just_come_above(demo):
    clicks(demo, "24", "Add to the fight…")
    field, listing = demo.control("who").input, demo.window.findChild(QListWidget, "choices")
    assert listing.y() >= field.mapTo(demo.window, field.rect().bottomLeft()).y()


def test_the_banner_after_a_fight_names_the_partys_dead(demo):
    demo.keys("d", "5", "14", "<Return>").pass_turns_to("Guard 1")
    clicks(demo, "Next: Morve dies", "Next", "End the fight")
    demo.click_in_menu("The fighting just stops")
    assert demo.window.reminder.label.text().count("Morve") == 1
