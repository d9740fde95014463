"""Ordering, playing and searching scenes, and showing handouts."""

import pytest
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.model import Member
from gmscreen.errors import Refusal
from gmscreen.games import recogniser_of
from gmscreen.play import fights, handouts, roster, scenes
from gmscreen.scenario import cast, search
from tables import demo_session, table


def outline(session):
    return " ".join("." * scene.depth + scene.title for scene in scenes.in_order(session.campaign))


def named(documents, name):
    return next(
        each.id
        for each in documents.values()
        if name in (getattr(each, "title", None), getattr(each, "name", None))
    )


def test_a_scene_moves_with_all_that_it_holds():
    (session,) = table("goblins")
    one, two = session.do(scenes.add, "One"), session.do(scenes.add, "Two")
    a, c = session.do(scenes.add, "a", one), session.do(scenes.add, "c", one)
    b = session.do(scenes.add, "b", a)
    assert outline(session) == "One .a .b .c Two"
    session.do(scenes.move, b, 2, c)
    session.do(scenes.shift, a, True)
    assert outline(session) == "One .c .a ..b Two"
    session.do(scenes.shift, two, False)
    session.do(scenes.move, a, 1, one)
    assert outline(session) == "Two .a ..b One .c"
    with pytest.raises(Refusal):
        session.do(scenes.move, c, 1, two)
    session.do(scenes.play, b)
    session.do(scenes.delete, two)
    assert (outline(session), session.campaign.overview.scene) == ("One .c", None)


def test_there_is_always_room_between_two_scenes():
    (session,) = table("goblins")
    first = session.do(scenes.add, "first", session.do(scenes.add, "S"))
    session.do(scenes.add, "last", first)
    for n in range(70):
        session.do(scenes.add, str(n), first)
    assert outline(session) == "S .first " + " ".join(f".{n}" for n in reversed(range(70))) + " .last"


def test_typing_is_one_step_and_stops_at_the_limit():
    (session,) = table("goblins")
    scene = session.do(scenes.add, "S")
    for text in ("a", "ab", "abc"):
        session.do(scenes.write, scene, text)
    with pytest.raises(Refusal, match="200000"):
        session.do(scenes.write, scene, "a" * (limits.SCENE_LENGTH + 1))
    session.undo()
    assert session.campaign.scenes[scene].text == ""


def test_a_cast_fights_as_written_until_it_is_refined():
    session = demo_session("goblins")
    session.do(fights.end)
    campaign = session.campaign
    scene, rat = named(campaign.scenes, "Shelf 13"), named(campaign.characters, "Binding rat")
    session.do(cast.start_fight, scene, [cast.member(campaign, cast.Listed(rat, "1D3+1", True))])
    assert 2 <= len(session.campaign.of_kind("extra")) <= 4
    assert session.campaign.overview.scene == scene
    session.do(fights.end)
    made = session.campaign.encounters[session.campaign.scenes[scene].encounter]
    session.do(roster.save_encounter, replace(made, members=(Member(rat, 6),)))
    session.do(cast.start_fight, scene, [Member(rat, 5)])
    assert len(session.campaign.of_kind("extra")) == 6


def test_a_handout_is_secret_until_shown_and_outlasts_its_withdrawal():
    (session,) = table("kosmos")
    note, plan = session.do(handouts.add, "Note", "Come alone"), session.do(handouts.add, "Plan", "", b"png")
    assert handouts.showing(session.campaign) == ""
    session.do(handouts.show, note)
    session.do(handouts.show, plan)
    assert (handouts.showing(session.campaign), session.campaign.overview.showcase.text) == ("Plan", "")
    assert "Plan" not in repr(session.log[-1].for_players())
    session.do(handouts.withdraw)
    assert handouts.showing(session.campaign) == ""
    assert [each.seen for each in handouts.in_order(session.campaign)] == [True, True]
    assert len(session.campaign.pictures) == 1


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("COAL hole", [("scene", "The back door")]),
        ("least aloud", [("handout", "Soot-Eye’s note")]),
        ("second round", [("encounter", "A bad bargain on the wharf")]),
        ("pots", [("character", "Pustule")]),
        ("lockpicking", [("character", "Fouinard")]),
        ("gmscreen", []),
    ],
)
def test_any_word_is_found(query, expected):
    hits = search.SearchIndex(demo_session("goblins").campaign).find(query, 10)
    assert [(hit.kind, hit.title) for hit in hits] == expected
    assert all(query.split()[0].lower() in hit.excerpt.lower() for hit in hits)


@pytest.mark.parametrize(
    ("name", "titles"), [("Archivist Drearleaf", ["Epilogue"]), ("Guard 2", ["Ambush"]), ("Copyist", [])]
)
def test_the_scenes_in_which_a_character_appears(name, titles):
    campaign = demo_session("goblins").campaign
    found = search.appearances(recogniser_of(campaign), named(campaign.characters, name))
    assert [scene.title for scene in found] == titles
