"""The sheet of both games, edited in place."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm import LEFT
from gmscreen import i18n
from gmscreen.language.agreement import agreeing
from gmscreen.play import roster
from gmscreen.rules.goblins.sheet import CHARACTERISTICS
from gmscreen.rules.kosmos import vitality
from gmscreen.rules.kosmos.sheet import ABILITIES, ATTRIBUTES, Sheet, Weapon
from gmscreen_ui.forms.dialog import FormDialog
from gmscreen_ui.games import ui_of

ENTER, TAB = "<Return>", "<Tab>"


def on_sheet(gm):
    return gm.text(gm.panel("sheet")).replace("\xa0", " ")


def add(gm, key, *steps):
    """Clicks a line, which leaves the cursor after what is there."""
    return gm.click_on(gm.control(key).input).keys(*steps)


@pytest.fixture
def no_dialog(monkeypatch):
    monkeypatch.setattr(FormDialog, "open", lambda _dialog: pytest.fail("a dialog opened"))


def test_a_whole_kosmos_npc_by_hand(gm, no_dialog):
    gm.new_campaign("kosmos").keys("<Ctrl+N>", "Phorbas", TAB).choose("kind", "Named NPC")
    gm.fill("strength", "2").keys("1", TAB, "0", TAB, "1", TAB, "1", TAB, "3", TAB, "1", TAB, "2", TAB, TAB)
    gm.keys("spear, gaff d6B, shield", TAB, "medium arm", TAB, "Soldier 2, Sailor 1", TAB)
    gm.keys("hard to", ENTER, ", Favourite weapon (spear)", TAB, "greedy", TAB, TAB, "30 coins, rope", ENTER)
    gm.fill("tags", "sea, leader").keys("Owes money.", TAB)
    npc = gm.character("Phorbas")
    assert (npc.kind, npc.sheet.rank, npc.tags, npc.notes) == (
        "npc",
        "rival",
        ("sea", "leader"),
        "Owes money.",
    )
    for words in (
        "Spear +3 to hit, d6+2 damage bonus die to attack, thrown 6 m",
        "gaff +3 to hit, d6H+2 damage",
        "Medium armour d6-2 Agility −1, Small shield",
        "Soldier 2, Sailor 1",
        "Hard to kill +2 vitality",
        "Greedy",
        "Vitality 14/14",
        "coins ×30, rope",
    ):
        assert words in on_sheet(gm)
    assert gm.restart().character("Phorbas") == npc


def test_a_whole_goblin_npc_by_hand(gm, no_dialog):
    gm.new_campaign("goblins").keys("<Ctrl+N>", "Sergeant", TAB).choose("kind", "Template")
    gm.fill("FOR", "4").keys("2", TAB, "5", TAB).fill("weapons", "club, Hook 1D3+2").keys("leath", TAB)
    gm.keys("Fencing 2, Cooking 1", TAB, "Vain 1", ENTER)
    for words in (
        "Club 8 to hit, 1D3+1 damage",
        "Hook 8",
        "Leather armour quality",
        "Fencing +2 in combat, Cooking +1",
        "Vain −1",
        "Health 30",
    ):
        assert words in on_sheet(gm)


def test_a_line_that_cannot_be_read_stays_in_view_and_changes_nothing(ford):
    before = ford.edit_sheet().campaign
    add(ford, "weapons", "Trident", ENTER)
    assert "“Trident” is not in the lists" in on_sheet(ford)
    assert (ford.control("weapons").input.text(), ford.campaign) == ("Spear, Knife d6L, Trident", before)
    ford.keys(" d6", ENTER)
    assert "Trident +4 to hit, d6+1 damage" in on_sheet(ford)
    assert ford.sheet("Thaleia").weapons[:2] == before.characters[ford.character("Thaleia").id].sheet.weapons
    assert ford.press("Ctrl+Z").campaign == before
    assert add(ford, "careers", "Oarsman 2", "<Esc>").campaign == before


def test_escape_keeps_a_word_that_only_begins_like_a_listed_one(ford):
    add(ford.edit_sheet(), "boons", "Sea")
    assert [row.split(" — ")[0] for row in ford.control("boons").input.completions] == ["Sea legs"]
    assert ford.keys("<Esc>", ENTER).sheet("Thaleia").boons[-1] == "Sea"


def test_completions_leave_the_keyboard_in_the_line_and_close_on_a_click_elsewhere(ford):
    line = add(ford.edit_sheet(), "boons", "Sea").control("boons").input
    assert line.completions and line.hasFocus() and not QApplication.activePopupWidget()
    QTest.mouseClick(
        ford.window.windowHandle(), LEFT, pos=ford.window.toolbar.round.mapTo(ford.window, QPoint(5, 5))
    )
    assert not line.completions


def test_retyping_a_line_keeps_the_wear_of_the_rest(gm):
    gm.open_demo("goblins").edit_sheet().click("Adjust…").fill("left0", "1").apply()
    worn = gm.sheet("Grizzk").armour
    add(gm, "armour", "Pot lid 2/6", ENTER)
    assert (gm.sheet("Grizzk").armour[:-1], worn[0].cumul_left) == (worn, 1)


def test_a_monster_from_its_size(gm, no_dialog):
    gm.new_campaign("kosmos").keys("<Ctrl+N>", "Bull", TAB).choose("kind", "Template").choose(
        "rank", "Creature"
    )
    gm.click("Size").click_in_menu("Huge")
    assert "Natural attack +0 to hit, d6×2 damage" in on_sheet(gm)
    assert (gm.control("full_vitality").field.text, gm.sheet("Bull").strength) == ("40", 8)


def test_creation_points_are_counted_until_they_are_right(gm):
    gm.new_campaign("kosmos").keys("<Ctrl+N>", "Io", ENTER).fill("strength", "4").fill("melee", "3")
    assert all(words in on_sheet(gm) for words in ("Attributes 4/4", "Combat 3/4", "3 at most"))
    gm.fill("strength", "3").fill("mind", "1").fill("defence", "1").fill("careers", "Thief 3, Noble 1")
    assert "Attributes" not in on_sheet(gm.fill("boons", "Alert"))


def test_old_names_act_only_once_the_gm_accepts(gm):
    gm.new_campaign("kosmos")
    old = Sheet("hero", boons=("Dur à cuire",), weapons=(Weapon("Lance", "d6"),))
    gm.desk.show_sheet(gm.session.do(roster.create, "Io", "pc", old))
    gm.fill("boons", "Dur à cuire, Discret")
    assert vitality.full(gm.sheet("Io"), gm.campaign.rules) == 10
    assert "would change: Dur à cuire (+2 vitality), Lance (thrown 6 m)" in on_sheet(gm)
    assert "Vitality 12/12" in on_sheet(gm.click("Apply the catalogues"))
    assert "would change" not in on_sheet(gm)


def test_the_gm_adds_changes_and_hides_entries_of_the_catalogues(ford):
    ford.run("house_rules").fill("weapons/new0/name", "Bow").fill("weapons/new0/damage", "d6B")
    ford.fill("boons/new0/name", "Ichor").choose("boons/new0/effect", "Vitality").fill(
        "boons/new0/amount", "5"
    )
    ford.fill("hidden", "Crossbow").apply().settle_window()
    ford.edit_sheet().fill("weapons", "bow").fill("boons", "ichor")
    assert all(words in on_sheet(ford) for words in ("d6H damage range 22 m", "Vitality 16/16"))
    assert add(ford, "weapons", "cross").control("weapons").input.completions == ["Heavy crossbow — d6H"]
    ford.press("Esc", "Esc")


def test_belongings_are_counted_given_and_looted(ford):
    ford.select("Ianthe").edit_sheet().fill("count/arrows", "16").click("Give…").keys("Melas", ENTER)
    ford.fill(f"{ford.character('Ianthe').id}/drachmas", "5").click("Rope", ford.form).apply()
    assert ford.last_logged == "Melas gets from Ianthe: drachmas ×5, rope."
    assert "arrows ×16, drachmas ×30" in on_sheet(ford)
    ford.select("Kreon One-Eye").keys("d", "3", "30").click("Ignore armour").apply()
    ford.select("Kreon One-Eye").edit_sheet().click("Loot…").apply()
    assert ford.last_logged == "Doros takes from the spoils: drachmas ×60, bone whistle."


def test_an_absent_player_stays_out_of_the_next_fight(ford):
    ford.press("Ctrl+E")
    ford.desk.show_sheet(ford.character("Doros").id)
    ford.fill("player", "Inès").choose("absent", "Absent tonight").run("start_fight")
    assert ("Doros" in ford.order, ford.character("Doros").player) == (False, "Inès")


def test_french_states_agree(ford):
    ford.keys("d", "1", "40", ENTER, ENTER)
    i18n.set_language("fr")
    try:
        summary = ui_of("kosmos").summary_of(ford.character("Ianthe"), ford.campaign.rules)
        assert (summary.state, summary.badges[0].text) == ("Morte", "Morte")
        assert [agreeing("Sérieusement blessé −3", each) for each in ("feminine", "masculine")] == [
            "Sérieusement blessée −3",
            "Sérieusement blessé −3",
        ]
    finally:
        i18n.set_language("en")


def test_the_dead_and_the_dying_have_no_wound_stage(gm):
    gm.open_demo("goblins").edit_sheet().click("Adjust…").choose("fate", "Dead").apply().settle_window()
    assert "Health Dead" in on_sheet(gm)
    gm.click("Adjust…").choose("fate", "Conscious").fill("health", "-4").apply().settle_window()
    assert gm.control("health").field.gauge.text.endswith(" Dying")


def test_a_foe_in_an_encounter_opens_its_sheet(ford):
    ford.run("show_encounters").click("Brazen boar", ford.panel("encounters"))
    assert "Tusks +3 to hit, d6H+2 damage" in on_sheet(ford)


@pytest.mark.parametrize(("name", "message"), [("  ", "Type a name."), ("x" * 81, "the limit is 80")])
def test_a_bad_name_is_explained(ford, name, message):
    before = ford.campaign
    assert message in on_sheet(ford.run("edit_character").keys(name, ENTER))
    assert ford.campaign == before


def test_adding_a_helmet_leaves_an_armour_of_its_own_as_it_was(ford):
    ford.select("Brazen boar").edit_sheet().click("Adjust…").fill("agility", "1").apply().settle_window()
    hide = ford.sheet("Brazen boar").armour
    sheet = add(ford, "armour", "helmet", ENTER).sheet("Brazen boar")
    assert (sheet.armour, sheet.helmet, hide.agility_penalty) == (hide, True, 1)


def test_the_sheet_copies_itself_as_text(ford):
    ford.edit_sheet().click("Copy as text", ford.panel("sheet"))
    assert "Hoplite 2" in QApplication.clipboard().text()


def test_a_refused_line_waits_while_the_rest_of_the_sheet_is_filled_in(ford):
    ford.run("layout_prep").fill("weapons", "bow, Trident").fill("careers", "Sailor 2")
    for name in ("Doros", "Thaleia"):
        ford.desk.show_sheet(ford.character(name).id)
    ford.settle()
    assert (ford.control("weapons").input.text(), "Sailor 2" in on_sheet(ford)) == ("bow, Trident", True)
    assert "not in the lists" not in on_sheet(
        add(ford, "weapons", "<Esc>", "<Esc>")
    )  # the first shuts the list


def test_the_spoils_are_offered_once_the_fight_is_over(ford):
    ford.select("Bandit gang").edit_sheet().fill("belongings", "9 obols", "Return").click("Adjust…").fill(
        "standing", "0"
    ).apply()
    ford.settle_window().press("Ctrl+E").run("show_initiative").click(
        "Loot…", ford.panel("initiative")
    ).apply()
    assert (ford.last_logged, ford.campaign.overview.spoils) == ("Doros takes from the spoils: obols ×9.", ())


@pytest.mark.parametrize("kind", ["pc", "npc", "template"])
@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize(
    ("game", "scores"), [("goblins", CHARACTERISTICS), ("kosmos", (*ATTRIBUTES, *ABILITIES))]
)
def test_tab_goes_from_a_new_name_through_the_scores_and_then_to_the_rest(gm, game, scores, language, kind):
    i18n.set_language(language)
    gm.new_campaign(game).run("layout_prep").desk.selection.last_created = kind
    typed = dict(zip(scores, (1, 2, 4, 5, 2, 1, 5, 4), strict=False))
    gm.keys("<Ctrl+N>", "Ada")
    for score in typed.values():
        gm.keys(TAB, str(score))
    reached = {gm.press("Tab").panel("sheet").view.stack.focused for _press in range(30)}
    assert {name: gm.sheet("Ada").score(name) for name in scores} == typed
    assert {"kind", "adjust", "weapons"} <= reached


@pytest.mark.parametrize(
    ("typed", "dealt"), [("Axe (d6+2)", "d6+2"), ("Axe d6+2 + Strength", "d6+4"), ("Axe d6+1", "d6+3")]
)
def test_damage_typed_as_a_book_prints_it_counts_strength_once(gm, typed, dealt):
    gm.new_campaign("kosmos").run("layout_prep").desk.show_sheet(gm.desk.do(roster.create, "Ione", "pc"))
    gm.settle()
    gm.fill("strength", "2").fill("weapons", typed)
    assert (f"{dealt} damage" in on_sheet(gm), "Strength" in gm.toast) == (True, dealt == "d6+2")
    add(gm, "weapons", ", Dagger", TAB)
    assert f"{dealt} damage" in on_sheet(gm)
