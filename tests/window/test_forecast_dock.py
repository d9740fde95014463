import pytest

from gmscreen_ui.docks.forecast import panel

PATIENCE_MS = 120_000


@pytest.fixture(autouse=True)
def fewer_fights(monkeypatch):
    monkeypatch.setattr(panel, "USUAL_FIGHTS", 600)
    monkeypatch.setattr(panel, "FIGHTS_FOR_EACH_COUNT", 100)


def finished(gm):
    dock = gm.panel("forecast")
    gm.qtbot.waitUntil(lambda: not dock.runner.busy, timeout=PATIENCE_MS)
    return dock


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_it_works_only_while_it_is_shown_and_follows_the_fight(gm, game):
    dock = gm.open_demo(game).press("Space").panel("forecast")
    assert (dock.runner.busy, dock.tally) == (False, None)
    before = finished(gm.run("show_forecast")).tally
    assert before.fights == 600
    assert all(
        words in gm.text(dock)
        for words in ("the party wins", "19 times in 20", "Risk of dying", "Nobody flees")
    )
    for row in [row for row in gm.rows if row.side == "foe"][1:]:
        gm.select(row.name).keys("l")
    assert finished(gm).tally.party_wins > before.party_wins
    gm.press("Ctrl+Z").run("show_log")
    assert not dock.runner.busy


def test_how_many_guards(demo):
    dock = demo.press("F5").run("show_forecast").choose("subject", "Ambush in the archives").panel("forecast")
    curve = finished(demo).curve
    assert curve[1].party_wins > 0.5 > curve[6].party_wins
    wanted = max(count for count, tally in curve.items() if tally.party_wins >= 0.5)
    demo.choose("wanted", "Aim: win at 50%").click(f"Set the number to {wanted}")
    assert demo.campaign.encounters[demo.desk.selection.encounter].members[0].count == wanted
    plain = finished(demo).tally
    assert plain.party_wins > 0.4
    demo.choose("wanted", "Aim: no PC dies at 90%")
    assert "Chance that no PC dies" in demo.text(dock)
    assert "Nobody in the party spends a point" in demo.text(dock)
    demo.click("Spend points to survive")
    assert (finished(demo).tally.deadly < plain.deadly, dock.question.party.heroic) == (True, True)


def test_the_calculator_gives_exact_odds_before_the_dice(demo):
    assert "Hits 50% · puts down 3% · 2.9 on average" in demo.keys("a", "4").text()
    assert "on average" not in demo.keys("24").text()
