import pytest

from rosters import by_name
from transfers import drop


def shown(panel):
    items = map(panel.entries.topLevelItem, range(panel.entries.topLevelItemCount()))
    return [item.text(0) for item in items if not item.isHidden()]


def members(gm):
    (encounter,) = gm.campaign.encounters.values()
    return [(gm.campaign.characters[member.character].name, member.count) for member in encounter.members]


@pytest.mark.parametrize(
    ("game", "query", "name", "figure"),
    [("goblins", "crossbow", "Crossbowman", "Crossbow 1D6+1"), ("kosmos", "harpy", "Harpy", "Talons d6L")],
)
def test_a_search_shows_a_stat_block_and_an_encounter_draws_from_it(gm, game, query, name, figure):
    gm.new_campaign(game).run("layout_prep").run("bestiary")
    panel = gm.panel("bestiary")
    assert len(shown(panel)) >= 20
    gm.type(query)
    assert (shown(panel), figure in panel.card.toPlainText(), by_name(gm.campaign)) == ([name], True, {})
    gm.click("To the encounter", panel).click("To the encounter", panel)
    assert (members(gm), list(by_name(gm.campaign))) == ([(name, 2)], [name])
    assert "As it is in your roster" in panel.card.toPlainText()
    gm.desk.release_keyboard()
    assert not gm.press("Ctrl+Z", "Ctrl+Z").campaign.characters


def test_an_entry_is_dragged_or_typed_into_an_encounter(gm):
    gm.new_campaign("kosmos").run("layout_prep").run("bestiary").type("siren")
    entries = gm.panel("bestiary").entries
    drop(gm, entries.mimeData(entries.selectedItems()), gm.panel("encounters"))
    gm.fill("add", "hydra", "Return")
    assert members(gm) == [("Siren", 1), ("Hydra", 1)]


def test_an_entry_joins_the_roster_and_a_search_may_find_nothing(gm):
    gm.new_campaign("kosmos").run("layout_prep").run("bestiary").type("cyclo")
    panel = gm.panel("bestiary")
    gm.click("To the roster", panel)
    assert gm.desk.selection.who == gm.character("Cyclops").id
    panel.search.setText("dragon")
    assert (panel.card.toPlainText().strip(), gm.button("To the roster", panel).isEnabled()) == (
        "Nothing matches.",
        False,
    )
