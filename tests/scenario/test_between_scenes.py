"""What goes with the party from one scene to the next, and what the recap makes of it."""

import pytest

from gmscreen import i18n
from gmscreen.campaign.model import Belonging
from gmscreen.games import recaps_of
from gmscreen.play import belongings, handouts, scenes
from manuscripts import bring_into
from story import click_words, open_scene, with_party

STORY = """# The well

## The square

A quiet morning.

### Theano, priestess

Strength 0, Agility 1, Mind 2, Appeal 2
Initiative 1, Melee 1, Ranged 0, Defence 2
Lifeblood 10

## The path

A trap.
"""


def in_the_square(gm):
    session = gm.open_demo("kosmos").run("end_fight").session
    bring_into(session, (STORY, ""))
    session.do(scenes.play, next(s.id for s in session.campaign.scenes.values() if s.title == "The square"))
    return gm.run("layout_play")


def recap(gm, for_players=False):
    (evening,) = gm.campaign.evenings.values()
    return repr(recaps_of(gm.campaign, gm.session.log).page(evening, for_players=for_players))


def hurt(gm, name, amount):
    gm.desk.select(gm.character(name).id)
    return gm.run("damage").fill("amount", amount).click("Ignore armour").apply()


def test_the_next_scene_is_not_a_stat_block_and_closes_the_offers_of_the_last(gm):
    hurt(in_the_square(gm), "Doros", "3")
    assert gm.panel("calculator").offers.isVisible()
    gm.click("Next scene")
    assert (gm.panel("scene").title.text(), gm.panel("calculator").offers.isVisible()) == ("The path", False)


def test_a_fallen_npc_is_offered_for_looting_and_the_players_recap_has_the_loot(gm):
    theano = in_the_square(gm).character("Theano").id
    gm.session.do(belongings.change, theano, (Belonging("silver cup"),))
    hurt(gm, "Theano", "40").desk.select(gm.character("Doros").id)
    gm.desk.show_dock("initiative")
    assert "silver cup" in gm.text(gm.panel("initiative").between_fights_form)
    gm.desk.show_dock("calculator")
    gm.click("Give or loot", gm.panel("calculator")).apply()
    assert "silver cup" in recap(gm, for_players=True)


def test_the_toolbar_keeps_to_one_line_while_the_players_are_shown_a_text(gm):
    i18n.set_language("fr")
    toolbar = gm.open_demo("kosmos").run("player_view").window.toolbar
    height = toolbar.height()
    gm.session.do(handouts.show, gm.session.do(handouts.add, "Un titre bien assez long " * 3, "Texte", None))
    gm.settle()
    assert (toolbar.showing.isVisible(), toolbar.height()) == (True, height)


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_xp_ends_the_scenario_by_default_only_in_its_last_scene(gm, game):
    title = with_party(gm, game).desk.do(scenes.add, "Tale")
    first = gm.desk.do(scenes.add, "Gate", title)
    last = gm.desk.do(scenes.add, "Tower", first)
    for playing, ends in ((first, False), (last, True)):
        gm.desk.do(scenes.play, playing)
        gm.settle()
        assert gm.click("Award XP", gm.panel("calculator")).control("ends").field.on is ends
        gm.click("Cancel", gm.panel("calculator"))


def test_a_mere_title_over_other_scenes_is_not_played(gm):
    bring_into(with_party(gm).session, ("# Isle\n\n## Shore\n\nSand.\n\n## Act two\n\n### Cave\n\nBats.", ""))
    open_scene(gm, "Isle").press("Ctrl+PgDown", "Ctrl+PgDown")
    assert [fact.details["name"] for fact in gm.told("scene_opened")] == ["Shore", "Cave"]


def test_give_or_loot_offers_the_treasure_of_the_scene_until_it_is_taken(gm):
    open_scene(with_party(gm, text="Loot: 40 coins"), "Yard").press("Ctrl+PgDown")
    gm.run("give").click("40 coins", gm.form).apply()
    assert gm.character("Ada").belongings == (Belonging("coins", 40),)
    assert "In this scene" not in gm.run("give").text()


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_written_xp_is_retyped_at_once(gm, game):
    open_scene(with_party(gm, game, "Each gains 2 advancement points."), "Yard").press("Ctrl+PgDown")
    click_words(gm, "2 advancement points").keys("3").apply()
    assert [fact.details["n"] for fact in gm.told("xp_awarded")] == [3] * 4
