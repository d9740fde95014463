"""Fights played in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

ENTER = "<Return>"


def test_three_rounds_by_keys_alone(demo):
    # Round 2. Grizzk's sword wears through what is left of Guard 2's leather.
    demo.keys("a", "6", "24", "53", "4")
    assert "die 4 + weapon 2 + margin 3 = 9" in demo.text()
    assert "Leather armour absorbs 2 and is ruined" in demo.text()
    assert "12 → 5/18 Badly wounded −3" in demo.text()
    assert demo.health("Guard 2") == 12
    demo.keys(ENTER)
    assert (demo.health("Guard 2"), demo.row("Guard 2").summary.gear) == (5, "Leather armour ruined")

    # A critical, with the choice to spare the guard.
    demo.keys("a", "4", "11", "34", "c", ENTER)
    assert (demo.badges("Guard 1"), demo.row("Grizzk").actions_left) == (["Knocked out"], 0)

    # A blow on the wrong PC, taken back.
    demo.load_dice(2, 3, 5, 6, 1).keys("<Space>", "a", "5", ENTER)
    assert demo.health("Morve") == 3
    demo.press("Ctrl+Z", "Ctrl+Z")  # the turn had passed by itself
    assert (demo.health("Morve"), demo.row("Captain Vorn").actions_left) == (9, 2)

    demo.pass_turns_to("Fouinard")
    assert (demo.window.toolbar.round.text(), demo.badges("Pustule")) == (
        "Round 3",
        ["Headlong flight · 1 round"],
    )
    demo.pass_turns_to("Guard 4")
    assert "Time is up: Pustule (Headlong flight)" in demo.text(demo.window.alerts)
    demo.keys("t")
    assert (demo.badges("Pustule"), demo.text(demo.window.alerts)) == ([], "")

    demo.pass_turns_to("Grizzk").keys("x")
    before = demo.rows
    demo.restart()
    assert (demo.window.toolbar.round.text(), demo.rows) == ("Round 4", before)
    demo.keys("a", "6", "12", "p", "p", "6", ENTER).pass_turns_to("Fouinard")
    assert (demo.window.toolbar.round.text(), demo.badges("Guard 2")) == ("Round 5", ["Dead"])


def test_a_campaign_from_nothing_to_the_last_blow(gm):
    gm.launch()
    gm.window.name.setFocus()
    gm.keys("Cellars", ENTER).settle_window().press("F6")
    gm.keys("<Ctrl+N>", "Snik", ENTER).fill("weapons", "axe", "Return")
    gm.fill("FOR", "5", "Return")
    gm.keys("<Ctrl+N>", "Rat").choose("kind", "Template").fill("CON", "1", "Return")
    gm.load_dice(*[5] * 20).keys("n", "rat", ENTER, "2", ENTER)
    gm.keys("2", ENTER, "<Space>")
    assert (gm.order[0], gm.active, sorted(gm.order[1:])) == ("Snik", "Snik", ["Rat 1", "Rat 2"])
    for row in "23":
        gm.keys("a", row, "4", "3", ENTER)
    gm.press("Space")
    assert [gm.badges(rat) for rat in ("Rat 1", "Rat 2")] == [["Dead"], ["Dead"]]
    assert "No foe is left to fight." in gm.text(gm.panel("calculator"))
    gm.click("End the fight")
    assert "No fight is running" in gm.text(gm.panel("initiative"))
    assert sorted(c.name for c in gm.campaign.characters.values()) == ["Rat", "Snik"]


def test_a_critical_defence_ripostes_or_breaks(demo):
    demo.keys("a", "3", "24", "11", "11")
    assert "Damage to Grizzk" not in demo.text()  # the try at stopping it is free, so it is asked for
    demo.keys("<Escape>", "a", "3", "24", "11", "24", "5")
    assert "Damage to Grizzk" in demo.text()
    demo.keys(ENTER)
    assert demo.health("Grizzk") == 15 - (5 + 2 + 8 - 3)
    demo.keys("<Ctrl+Z>", "a", "3", "24", "11", "c", ENTER)
    assert (demo.health("Grizzk"), demo.sheet("Grizzk").weapons[0].broken) == (15, True)
    assert "Dagger 1D6" in demo.text()


def test_a_fumble_asks_whose_weapon(demo):
    demo.keys("a", "9", "w", "66", "c", "6", ENTER)
    assert demo.health("Grizzk") == 15 - (6 + 2 - 3)
    assert "(Dagger): 6·6" in demo.last_logged


def test_a_fumbled_defence_costs_the_weapon(demo):
    demo.keys("a", "4", "45", "66", "1", ENTER)
    assert demo.badges("Guard 1") == ["Weapon broken"]


def test_only_the_helm_covers_the_head(demo):
    demo.keys("a", "3", "t", "24", "56", "4", ENTER)
    assert demo.row("Captain Vorn").summary.gear == "Cumul 15/15 + 5/10"


def test_typed_and_rolled_dice_mix(demo):
    demo.load_dice(1, 2, 6).keys("a", "4", "r", "5,4", ENTER, ENTER)
    assert "1·2 against 9" in demo.last_logged
    assert "5·4 against 6" in demo.last_logged
    assert demo.health("Guard 1") == 18 - (6 + 2 + 6 - 3)


def test_the_gm_overrules_the_damage_and_the_lack_of_actions(demo):
    demo.keys("x", "x", "x")
    assert demo.toast == "Grizzk has no action left this round."
    demo.keys("a", "4", "24", "53", "4").fill("overrule", "1", "Return")
    assert demo.health("Guard 1") == 17
    assert "the GM allows it" in demo.last_logged
    assert "The GM overrules the figure." in demo.last_logged


def test_a_dying_pc_is_announced_then_saved_or_lost(demo):
    demo.keys("d", "5", "11", ENTER)
    assert demo.badges("Morve") == ["Dying"]
    assert "Dying: Morve." in demo.text(demo.panel("initiative"))
    demo.pass_turns_to("Guard 1")
    assert "Passing the turn kills: Morve" in demo.text(demo.panel("initiative"))
    demo.press("Space")
    assert (demo.badges("Morve"), demo.active) == (["Dead"], "Guard 2")
    demo.keys("<Ctrl+Z>", "h").click("Balm").control("dice:amount").input.setFocus()
    demo.keys("2", ENTER, "<Space>")
    assert (demo.health("Morve"), demo.active) == (2, "Morve")


def test_the_dead_are_not_healed_but_can_be_brought_back(demo):
    demo.keys("a", "4", "11", "34", ENTER, "h", "4", "5", ENTER)
    assert "Guard 1 is dead" in demo.text()
    demo.press("Esc").select("Guard 1").keys("b")
    assert demo.row("Guard 1").in_play


def test_the_mouse_picks_targets_spends_pips_and_drags_rows(demo):
    demo.select("Guard 5")
    assert "Grizzk → Guard 5" in demo.text()
    assert demo.row("Guard 5").targeted
    viewport, left = demo.listing.viewport(), Qt.MouseButton.LeftButton
    pip = demo.row_point("Guard 5")
    pip.setX(viewport.width() - 17), pip.setY(pip.y() - 10)
    QTest.mouseClick(viewport, left, pos=pip)
    assert demo.row("Guard 5").actions_left == 1
    top = demo.row_point("Fouinard")
    top.setY(3)
    mime = demo.listing.model().mimeData([demo.listing.indexAt(demo.row_point("Morve"))])
    details = (Qt.DropAction.CopyAction, mime, left, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(top, *details), QDragMoveEvent(top, *details), QDropEvent(top, *details)):
        QApplication.sendEvent(viewport, event)
    assert (demo.order[:3], demo.active) == (["Morve", "Fouinard", "Grizzk"], "Grizzk")


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (("a", "4", "7"), "This die shows 1 to 6, not 7."),
        (("a", "4", "0"), "This die shows 1 to 6, not 0."),
        (("a", "??", ENTER), "Nothing matches “??”."),
        (("d", "4", "abc", ENTER), "“abc” is not a number or dice."),
        (("d", "4", ENTER), "Type a number or dice"),
        (("d", "4", "-3", ENTER), "cannot be negative"),
        (("d", "4", "999999d999999", ENTER), "1 to 100 dice"),
        (("n", "gua", ENTER, "six", ENTER), "Type a whole number from 1 to 200."),
        (("n", "gua", ENTER, "199", ENTER), "at most 200 combatants"),
    ],
)
def test_bad_input_is_explained_in_its_card_and_changes_nothing(demo, steps, message):
    before = demo.campaign
    demo.keys(*steps)
    assert message in demo.text(demo.form.stack)
    assert demo.campaign == before


def test_space_still_passes_the_turn_after_ending_a_fight_by_mistake(demo):
    demo.press("Ctrl+E", "Ctrl+Z", "Space")
    assert demo.active == "Captain Vorn"
    assert demo.listing.hasFocus()


def test_a_sheet_edited_during_a_fight_adds_nothing_to_its_toll(demo):
    full = demo.health("Pustule")
    demo.select("Pustule").edit_sheet().fill("CON", "1")
    assert demo.health("Pustule") < full
    assert "Pustule" not in [fact.details["who"] for fact in demo.run("end_fight").told("fight_toll")]
