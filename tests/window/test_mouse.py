"""Play by mouse alone, within the click budgets, with no die lost or sent to the wrong place."""

import pytest
from PySide6.QtCore import QPoint

from gmscreen import i18n
from gmscreen.play import turns
from mouse import clicks, pip, right_click

ENTER = "<Return>"


def next_button(gm):
    return gm.window.commands.buttons_of("next_turn")[0]


@pytest.mark.parametrize(
    ("budget", "steps", "logged"),
    [
        (1, ["Next"], "The turn passes to Captain Vorn."),
        (3, ["@Guard 6", "main", "main"], "Grizzk attacks Guard 6"),
        (8, ["@Guard 6", "24", "53", "4", "main"], "Guard 6 takes 9 damage."),
        (5, ["Damage", "@Guard 6", "17", "main"], "Guard 6 takes 17 damage."),
        (5, ["Heal", "@Morve", "7", "main"], "Morve regains 7 health."),
        (3, ["Composure: the party", "main", "main"], "Pustule, composure"),
    ],
)
def test_click_budget(demo, budget, steps, logged):
    assert clicks(demo, *steps) <= budget
    assert logged in demo.last_logged


def test_one_click_spends_an_action_undoes_and_redoes(demo):
    assert demo.click_on(demo.listing.viewport(), pip(demo, "Grizzk")).row("Grizzk").actions_left == 1
    assert demo.click_on(demo.window.toolbar.undo).row("Grizzk").actions_left == 2
    assert demo.click_on(demo.window.toolbar.redo).row("Grizzk").actions_left == 1
    assert demo.clicks == 3


def test_heroism_on_what_just_happened_takes_two_clicks_at_most(demo):
    clicks(demo, "Damage", "@Morve", "6", "main")
    assert demo.click_on(demo.control("ignore/").widget).health("Morve") == 9


def test_six_guards_are_added_in_five_clicks(demo):
    demo.click("Add to the fight…").click_listed("Guard  ·")
    clicks(demo, "6", "main")
    assert demo.clicks <= 5
    assert "Six guards join the fight." in demo.last_logged


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_a_whole_fight_with_clicks_only(gm, game):
    def finish(by_pad):
        told = len(gm.session.log)
        for _click in range(10):
            if len(gm.session.log) == told:
                gm.pad(str(min(3, gm.form.due.sides))) if by_pad and gm.form.form.dice.missing else gm.apply()

    start = len(gm.open_demo(game).session.log)
    for turn in range(40):
        if turns.is_won(gm.campaign):
            break
        if turn < 6 and gm.form.isVisible() and gm.form.form.valid:
            finish(by_pad=turn % 2)
        elif foes := [row.name for row in gm.rows if row.side == "foe" and row.in_play]:
            gm.listing.scrollTo(gm.listing.model().index(gm.order.index(foes[0])))
            clicks(gm, "Damage", f"@{foes[0]}", "60")
            finish(by_pad=False)
        gm.click_on(next_button(gm))
    assert turns.is_won(gm.campaign)
    assert (gm.click("End the fight").campaign.fight, gm.presses) == (None, 0)
    assert sum(fact.kind == "attack" for entry in list(gm.session.log)[start:] for fact in entry.facts) >= 4


def test_next_applies_a_finished_action_first_and_says_so(demo):
    clicks(demo, "@Guard 6", "24", "53", "4")
    assert clicks(demo, "Apply, next") == 1
    assert (demo.health("Guard 6"), demo.active) == (12, "Captain Vorn")
    assert demo.toast.startswith("Applied first: Grizzk attacks Guard 6")


@pytest.mark.parametrize("other", ["Next", "Heal", "End the fight"])
def test_anything_else_sets_the_action_aside_and_one_click_brings_it_back(demo, other):
    clicks(demo, "@Captain Vorn", "24", other)
    if other == "End the fight":
        demo.click_in_menu("The fighting just stops")
    assert "Set aside: Grizzk → Captain Vorn" in demo.text(demo.panel("calculator"))
    clicks(demo, "Go back to it", "65", "4", "main")
    assert demo.last_logged.startswith("Grizzk attacks Captain Vorn (Sword): 2·4")
    assert "Set aside" not in demo.text(demo.panel("calculator"))


def test_one_key_brings_it_back_and_only_esc_throws_it_away(demo):
    demo.keys("d", "4", "7").run("heal").keys("<Esc>", "z")
    assert demo.control("amount").field.text == "7"
    assert demo.keys("<Esc>", "z").toast == "No action is set aside."


def test_a_digit_after_a_click_on_balm_is_the_die_and_not_a_row(demo):
    clicks(demo.select("Morve"), "Heal", "Balm")
    assert "Morve regains 2 health." in demo.keys("2", ENTER).last_logged


@pytest.mark.parametrize("floating", [False, True])
def test_digits_go_to_the_dice_whatever_was_clicked_last(demo, floating):
    demo.window.docks["calculator"].setFloating(floating)
    demo.settle_window().select("Guard 6").type("6")
    demo.click_on(demo.panel("log"), QPoint(2, 2)).type("5")
    demo.click("Courage (2): reroll the 6").type("1").select("Morve").keys("65", "4")
    assert "Grizzk attacks Guard 6 (Sword): 5·1" in demo.select("Grizzk").press("Return").last_logged


def test_once_an_amount_is_in_a_click_on_a_row_only_opens_that_sheet(demo):
    demo.run("show_roster").keys("<Esc>", "d", "6", "5").select("Captain Vorn")
    assert "Captain Vorn" in demo.text(demo.panel("sheet"))
    assert demo.press("Return").last_logged.startswith("Guard 2 takes 5 damage.")


def test_damage_is_never_aimed_by_default_at_whoever_acts_nor_an_attack_at_a_friend(demo):
    assert demo.click("Damage").control("target").field.text == "Guard 2"
    assert demo.click("Cancel").select("Morve").control("target").field.text == "Guard 2"


def test_next_warns_of_a_death_which_is_then_announced(demo):
    demo.keys("d", "5", "14", ENTER).pass_turns_to("Guard 1")
    clicks(demo, "Next: Morve dies", "Next")
    assert demo.window.alerts.deaths.label.text() == "Morve dies."
    assert not demo.press("Ctrl+Z", "Ctrl+Z").window.alerts.deaths.isVisible()


def test_outside_a_fight_the_calculator_offers_rolls_and_the_party_is_clickable(demo):
    demo.click("End the fight").click_in_menu("The fighting just stops")
    assert not demo.form.isVisible()
    morve = demo.control(f"health/{demo.character('Morve').id}").widget
    assert "Morve" in demo.click_on(morve).text(demo.panel("sheet"))
    assert "Composure" in demo.text(demo.panel("calculator"))
    clicks(right_click(demo, morve).click_in_menu("Heal…"), "2", "main")
    assert demo.last_logged == "Morve regains 2 health."


def test_a_new_campaign_offers_to_create_someone(gm):
    gm.new_campaign().click("New character")
    assert gm.campaign.characters


def test_right_clicks_on_a_row_on_dice_and_on_a_timer(demo):
    right_click(demo.select("Guard 4"), demo.listing.viewport(), demo.row_point("Guard 4")).click_in_menu(
        "Leave the fight"
    )
    assert "Gone" in demo.badges("Guard 4")
    right_click(demo, demo.control("dice:attack").widget).click_in_menu("Let the app roll these dice")
    assert demo.control("dice:attack").field.complete
    right_click(demo, demo.control("more/").widget.parentWidget()).click_in_menu("End")
    assert not demo.campaign.effects


def test_rare_choices_are_folded_and_stay_in_view_once_changed(demo):
    assert "Risk" not in demo.text()
    clicks(demo, "options", "Risk", "options")
    assert ("Risk" in demo.text(), "Intimidation +2" in demo.text()) == (True, False)


def test_composure_for_four_fits_at_1366_by_768(gm):
    i18n.set_language("fr")
    gm.open_demo("goblins").keys("s")
    assert gm.form.scroll_area.verticalScrollBar().maximum() == 0
    assert "Escrime" not in gm.click_on(gm.control(f"fold/{gm.character('Grizzk').id}").widget).text()


def test_a_horror_faced_before_is_completed(demo):
    demo.keys("s").fill("horror", "The drowned archivist").pad("12" * 4).apply()
    demo.keys("s").fill("horror", "the dr", finish="")
    assert demo.click_listed("The drowned").control("horror").field.text == "The drowned archivist"
    assert demo.fill("horror", "the dr").control("horror").field.text == "the dr"


def test_the_row_whose_turn_it_is_offers_to_wait(demo):
    right_click(demo.select("Grizzk"), demo.listing.viewport(), demo.row_point("Grizzk"))
    assert demo.click_in_menu("Have Grizzk wait and act later").active == "Captain Vorn"


@pytest.mark.parametrize(("label", "logged"), [("Damage", "Morve takes"), ("Heal", "Morve regains")])
@pytest.mark.parametrize("by_menu", [False, True])
def test_a_figure_typed_for_the_row_just_clicked_is_the_amount(demo, label, logged, by_menu):
    demo.select("Morve")
    if by_menu:
        right_click(demo, demo.listing.viewport(), demo.row_point("Morve")).click_in_menu(f"{label}…")
    else:
        demo.click(label)
    assert demo.keys("6").control("amount").field.text == "6"
    assert logged in demo.keys(ENTER).last_logged


def test_with_no_row_clicked_a_figure_still_names_the_row(demo):
    assert demo.click("Damage").keys("6").control("target").field.text == demo.order[5]
