"""What stays with its scene, what a narrow page shows, and what a recap makes of it."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from gmscreen import i18n
from gmscreen.campaign import evenings
from gmscreen.campaign.model import KnownAs, Member
from gmscreen.games import recaps_of
from gmscreen.i18n import shown
from gmscreen.language import naming, plurals
from gmscreen.library import profiles
from gmscreen.play import belongings, fights, overview, roster, scenes
from gmscreen.recap import page as pages
from gmscreen.recap import words
from gmscreen.rules.kosmos import traits
from gmscreen.rules.kosmos.house import preset
from gmscreen.scenario import scene_handouts, search
from gmscreen_ui.campaign_widgets.remark_line import RemarkLine
from gmscreen_ui.docks.scene.cards import AloudCard
from imported import by_name, campaign_of
from played import demo_on_saturday
from story import click_words, live_words, open_scene, page, scene, tick_box, with_party


def with_scenes(gm, game="goblins", **texts):
    gm.new_campaign(game)
    gm.desk.do(roster.create, "Ada", "pc")
    for title, text in texts.items():
        gm.desk.do(scenes.write, gm.desk.do(scenes.add, title), text)
    return gm.click("Play")


def recap(session, for_players=False):
    evening = evenings.in_order(session.campaign)[-1]
    return pages.as_markdown(recaps_of(session.campaign, session.log).page(evening, for_players))


def carried(gm):
    return belongings.write(gm.character("Ada").belongings)


@pytest.mark.parametrize("moves_on", [True, False])
def test_loot_that_is_left_is_no_part_of_the_next_and_can_be_fetched(gm, moves_on):
    with_scenes(gm, Bridge="Loot: 12 coins in a boot.", Mill="Treasure: a ladle.")
    click_words(open_scene(gm, "Bridge").click("Play this scene"), "Loot")
    gm.fill("spoils/coins", "10").apply()
    assert gm.last_logged == "Ada takes from the spoils: coins ×10."
    open_scene(gm.press("Esc"), "Mill")
    if moves_on:
        assert not belongings.lootable(gm.click("Play this scene").campaign)
    assert carried(click_words(gm, "Treasure").apply()) == "coins ×10, ladle"
    assert "The party’s finds: " in recap(gm.session) and "ladle" in recap(gm.session)
    assert carried(click_words(open_scene(gm, "Bridge"), "Loot").apply()) == "coins ×12, ladle"


def test_the_spoils_of_a_fight_are_its_own():
    session = demo_on_saturday("goblins")
    session.do(
        lambda draft: (belongings.add_to_spoils(draft, belongings.read("2 pearls")), fights.end(draft))
    )
    assert "pearls" not in belongings.write(session.campaign.overview.spoils)
    assert belongings.write(session.campaign.overview.left_earlier) == "pearls ×2"


def test_a_stranger_has_a_likely_profile_in_every_setting(gm):
    with_scenes(gm, "kosmos", Quay="Nets dry.").desk.do(overview.change_rules, preset("bol"))
    assert profiles.likely(gm.campaign, "Fisherman") in profiles.listed(gm.campaign)
    open_scene(gm, "Quay").click("Play this scene").keys("<N>", "Fisherman", "<Return>", "<Return>")
    assert gm.campaign.combatant(gm.character("Fisherman").id) and gm.window.docks["initiative"].on_screen
    assert gm.run("end_fight").window.docks["outline"].on_screen


def test_someone_attacked_outside_a_fight_is_among_those_whom_the_gm_met(gm):
    with_scenes(gm, "kosmos").run("attack").fill("attacker", "Ada", "Return").fill("target", "Tibo", "Return")
    for _step in range(2):
        if "Tibo" not in gm.last_logged:
            gm.apply()
    assert "Met or mentioned: Tibo." in recap(gm.session)


def test_beside_its_fight_a_scene_opens_on_its_tactics_and_uses_the_whole_width(gm):
    with_scenes(
        gm, Beach="> [!quote]\n> Torches line the beach, and oars pull in the dark.\n\nThey flee at dawn."
    )
    page = open_scene(gm, "Beach").click("Play this scene").panel("scene").page
    card, tactics = page.parts
    assert isinstance(card, AloudCard) and card.y() < tactics.y()
    gm.keys("<N>", "Wolf", "<Return>", "<Return>")
    card, tactics = page.parts
    assert tactics.y() < card.y() and card.text.width() > 0.85 * card.width()
    panel = gm.run("end_fight").run("layout_combat").panel("scene")
    assert card.y() < tactics.y() and panel.title.width() > 0.8 * panel.width()


def test_the_bar_of_a_fight_has_room_for_its_whole_cast(gm):
    with_scenes(gm, Beach="They land.\n\n" * 30)
    names = ("Korax of the Black Sail", "Pirate of the outer isles", "Archer from Crete")
    members = [Member(gm.desk.do(roster.create, name, "template"), 2) for name in names]
    gm.desk.do(profiles.agree, scene(gm, "Beach").id, members)
    bar = open_scene(gm, "Beach").panel("scene").page.fight.bar
    title = bar.title
    assert (
        bar.isVisible()
        and title.height() >= title.heightForWidth(title.width()) > title.fontMetrics().height()
    )


def test_a_page_of_figures_has_no_boxes_and_is_not_played_by_a_roll(gm):
    block = "FOR 3, AGL 2, CON 2, ESP 2, PER 3, CHA 1"
    with_scenes(gm, Yard=f"- **Sewer rat** : {block}\n- A key", Ogre=f"{block}\n\n- Test FOR+AGL")
    gm.desk.do(roster.create, "Sewer rat", "template")
    described = (KnownAs("Ogre", gm.desk.do(roster.create, "Ogre", "npc")),)
    ogre = replace(scene(gm, "Ogre"), described=described)
    gm.desk.do(lambda draft: (draft.put(ogre), draft.tell("scene_edited", name="Ogre")))
    page = open_scene(gm, "Yard").click("Play this scene").panel("scene").page
    assert [key for key, _box in page.texts[0].boxes()] == ["A key"]
    tick_box(gm, page.texts[0])
    assert ("“A key”" in recap(gm.session), "key" in recap(gm.session, True)) == (True, False)
    tick_box(gm, page.texts[0])
    assert "key" not in recap(gm.session)
    click_words(open_scene(gm, "Ogre"), "FOR+AGL")
    gm.desk.do(scene_handouts.show_passage, scene(gm, "Ogre").id, "He is big.")
    assert not list(page.texts[0].boxes()) and gm.campaign.overview.scene == scene(gm, "Yard").id


def test_search_shows_words_and_no_markup():
    session = demo_on_saturday("goblins")
    text = "A forge.\n\n> [!frame]\n> Old\n>\n> - ~~Phokas~~\n\n- lies^[twice] %%here%% \\[sic\\]"
    session.do(scenes.write, session.do(scenes.add, "Smithy"), text)
    (hit,) = search.SearchIndex(session.campaign).find("forge Phokas", 5)
    assert hit.excerpt == "A forge. Old Phokas lies twice here [sic]"


def test_the_palette_finds_how_to_take_a_note(gm):
    with_scenes(gm).run("palette").keys("note", "<Return>").keys("Bo lied", "<Return>")
    assert gm.last_logged == "(Secret) Bo lied"


def test_a_generated_npc_leaves_the_scene_in_view(gm):
    open_scene(with_scenes(gm, Quay="Nets dry."), "Quay").run("generate").apply()
    assert gm.campaign.listing("npc") and gm.window.docks["scene"].on_screen


def test_a_french_recap_nests_quotations_and_agrees_with_a_plural_name():
    with i18n.speaking("fr"):
        assert words.quoted("Elle crie : « Vite ! »") == "«\xa0Elle crie\xa0: “Vite\xa0!”\xa0»"
        assert naming.one("Nomades Karvoona", "masculine").text == "un Nomade Karvoona"
        assert plurals.several(2, "Nomades Karvoona") == "deux Nomades Karvoona"
        assert plurals.several(2, "Gros rat") == "deux gros rats"


def test_two_notes_in_a_row_are_both_kept(gm):
    line = open_scene(with_party(gm, text="A yard."), "Yard").panel("scene").findChild(RemarkLine).input
    gm.click_on(line).keys("First", "<Return>", "Or another", "<Return>")
    assert scene(gm, "Yard").notes == ("First", "Or another")


def test_a_name_may_begin_with_a_number(gm):
    with_party(gm).run("add_combatants").type("4 men")
    assert gm.control("who").input.text() == "4 men"


def test_tab_brings_a_link_into_view_above_the_fights_bar(gm):
    text = "\n\n".join(f"Two rats watch, and bite for 1d{sides}." for sides in range(2, 40))
    with_party(gm, text=text).desk.do(roster.create, "Rat", "template")
    shown = open_scene(gm, "Yard").press("F9").panel("scene").page
    for _link in range(60):
        focused = gm.press("Tab").window.focusWidget()
        if focused in shown.texts:
            height = focused.mapTo(shown, focused.cursorRect().center()).y()
            assert 0 < height < (shown.fight.bar.y() if shown.fight.bar.isVisible() else shown.height())
    assert shown.verticalScrollBar().value()


def test_the_party_is_split_from_the_search(gm):
    with_party(gm).press("Ctrl+K").keys("split", "<Return>").click("Bo", gm.dialog).apply()
    assert [pc.name for pc in gm.campaign.party()] == ["Ada", "Cy", "Di"]


def test_someone_is_found_by_their_alias(gm):
    vorn = with_party(gm).desk.do(roster.create, "Vorn", "npc")
    gm.desk.do(fights.set_alias, vorn, "Old Nestor")
    assert gm.run("add_combatants").keys("Nestor", "<Tab>").control("who").field.value == vorn


def test_a_note_goes_on_when_tab_comes_back_to_it(gm):
    line = open_scene(with_party(gm, text="A yard."), "Yard").panel("scene").findChild(RemarkLine).input
    gm.click_on(line).keys("Half", "<Tab>", "<Shift+Tab>", " a note")
    assert line.text() == "Half a note"


def test_a_reward_for_each_asks_how_many_times_and_is_shared_out(gm):
    with_scenes(gm, Bridge="Reward: 30 coins each.")
    gm.desk.do(roster.create, "Zoé", "pc")
    assert "How many times?" in click_words(open_scene(gm, "Bridge"), "Reward").text()
    party = gm.apply().campaign.party()
    assert len(party) > 1 and {belongings.write(pc.belongings) for pc in party} == {"coins ×30"}


@pytest.mark.parametrize(
    ("text", "ticked"),
    [
        ("Four bandits and Brontes hold it.", {"Bandit", "Brontes"}),
        ("Brontes and his four bandits hold it.", {"Bandit", "Brontes"}),
        ("Four bandits look for Brontes.", {"Bandit"}),
    ],
)
def test_someone_joined_to_a_counted_group_is_ticked_with_it(gm, text, ticked):
    with_scenes(gm, Bridge=text)
    gm.desk.do(roster.create, "Bandit", "template")
    gm.desk.do(roster.create, "Brontes", "npc")
    members = page(open_scene(gm, "Bridge")).fight.picker.members
    assert {gm.campaign.characters[each.character].name for each in members} == ticked


def test_a_handouts_label_stands_once_in_its_scene(gm):
    with_scenes(gm, Bridge="**Handout: the will**\n\nAll goes to Anne.")
    assert [type(each).__name__ for each in page(open_scene(gm, "Bridge")).parts] == ["AloudCard"]


@pytest.mark.parametrize(
    ("game", "text", "rolled"),
    [
        ("goblins", "Un bras de fer (jet opposé de FOR+CON à -1).", "FOR 3 + CON 3"),
        ("kosmos", "It takes an opposed Mind roll at -1.", "Mind 0"),
    ],
)
def test_a_roll_that_is_written_as_opposed_opens_so(gm, game, text, rolled):
    with_scenes(gm, game, Bridge=text).desk.do(roster.create, "Vorn", "npc")
    (words,) = live_words(open_scene(gm, "Bridge"))
    assert click_words(gm, words).form.form.title == "Opposed roll"
    gm.keys("<Tab>").form.answer("target", gm.character("Vorn").id)
    own, other = (line for line in gm.text().splitlines() if rolled in line and " = " in line)
    assert "− GM 1" in own and "GM" not in other


@pytest.mark.parametrize(
    ("game", "text", "first", "second"),
    [
        (
            "goblins",
            "Un jet opposé de AGL+ESP contre le PER+CON du guetteur.",
            "AGL 3 + ESP 3",
            "PER 3 + CON 3",
        ),
        ("kosmos", "It takes an opposed roll of Mind against his Appeal.", "Mind 0", "Appeal 0"),
        ("kosmos", "Un jet opposé d’agilité contre l’esprit du guetteur.", "Agility 0", "Mind 0"),
    ],
)
def test_each_side_of_an_opposed_roll_takes_the_scores_written_for_it(gm, game, text, first, second):
    with_scenes(gm, game, Bridge=text).desk.do(roster.create, "Vorn", "npc")
    (words,) = live_words(open_scene(gm, "Bridge"))
    click_words(gm, words).keys("<Tab>").form.answer("target", gm.character("Vorn").id)
    own, other = (
        line for line in gm.text().splitlines() if " = " in line and (first in line or second in line)
    )
    assert first in own and second in other


def test_a_count_that_is_still_being_typed_is_the_one_that_fights(gm):
    with_scenes(gm, Bridge="Eight bandits hold it.").desk.do(roster.create, "Bandit", "template")
    page(open_scene(gm, "Bridge")).fight.picker.findChild(QLineEdit).setFocus()
    gm.keys("<Ctrl+A>", "2").click("Start this fight", page(gm).fight)
    assert sorted(gm.order) == ["Ada", "Bandit 1", "Bandit 2"]


@pytest.mark.parametrize("aside", ["(poison, and a strong one)", "[poison, and a strong one]"])
def test_an_aside_on_loot_is_never_cut_into_a_thing_of_its_own(gm, aside):
    with_scenes(gm, Bridge=f"Treasure:\n\n- A flask of very black salt {aside}")
    assert list(live_words(open_scene(gm, "Bridge"))) == ["A flask of very black salt"]
    assert carried(gm.run("give").fill("found", f"flask {aside}").apply()) == f"flask {aside}"


def test_a_lot_that_is_typed_over_is_still_to_be_found(gm):
    with_scenes(gm, Bridge="Loot: a ladle.")
    click_words(open_scene(gm, "Bridge"), "Loot").fill("found", "rope").apply()
    assert (carried(gm), scene(gm, "Bridge").taken) == ("rope", ())


def test_going_on_by_its_key_shows_the_scene_that_is_played(gm):
    with_scenes(gm, Bridge="Wind.", Mill="Dust.")
    open_scene(gm, "Bridge").desk.show_dock("log")
    assert gm.run("go_on").window.docks["scene"].on_screen


@pytest.mark.parametrize("is_touched", [False, True])
def test_loot_that_was_being_sorted_waits_when_other_loot_is_clicked(gm, is_touched):
    with_scenes(gm, Yard="Loot: a key, a rope.\n\nTreasure: 2 pearls.")
    click_words(open_scene(gm, "Yard"), "Loot")
    if is_touched:
        gm.click("Rope")
    click_words(gm, "Treasure").apply()
    calculator = gm.panel("calculator")
    assert len(calculator.set_aside) == is_touched
    for waiting in calculator.set_aside:
        calculator.resume(waiting)
        gm.settle()
        gm.apply()
    assert carried(gm) == "pearls ×2" + ", key" * is_touched


def test_a_panel_that_goes_behind_a_tab_gives_up_the_keyboard(gm):
    with_scenes(gm).desk.show_sheet(gm.character("Ada").id)
    gm.settle()
    field = next(each for each in gm.panel("sheet").findChildren(QLineEdit) if each.isVisible())
    field.setFocus()
    gm.window.docks["calculator"].raise_()
    gm.settle()
    before = field.text()
    assert gm.press("R").panel("calculator").in_use and field.text() == before


def test_an_opposed_roll_offers_no_heroic_success_since_only_the_total_counts(gm):
    with_scenes(gm, "kosmos", Bridge="It takes an opposed Mind roll.").desk.do(roster.create, "Vorn", "npc")
    (words,) = live_words(open_scene(gm, "Bridge"))
    click_words(gm.load_dice(5, 5, 5, 6), words).keys("<Tab>").form.answer("target", gm.character("Vorn").id)
    gm.form.proceed()
    assert "Divine favour" in gm.text() and "Heroic success" not in gm.text()


def test_a_boon_keeps_its_weapon_when_its_bracket_also_says_what_it_does():
    block = "Strength 1, Agility 2, Mind 1, Appeal 0, Lifeblood 9\nWeapons: dagger, sling\n"
    boons = "Boons: Favourite weapon (sling: a bonus die to all her attacks), Sure foot (*)"
    sheet = by_name(campaign_of(f"# Pass\n\n## Ione (rival)\n\n{block}{boons}", "kosmos"))["Ione"].sheet
    assert [shown(each) for each in sheet.boons] == ["Favourite weapon (sling)", "Sure foot"]
    assert [len(traits.attack_dice(sheet, each)) for each in sheet.weapons] == [0, 1]
