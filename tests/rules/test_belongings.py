"""What characters carry, and who is here tonight."""

import pytest

from gmscreen.campaign.model import Belonging, Encounter, Member
from gmscreen.errors import Refusal
from gmscreen.forecast import setup
from gmscreen.games.goblins import combat
from gmscreen.play import belongings, fights, identity, roster
from gmscreen.play.belongings import SPOILS
from gmscreen.rules.goblins.sheet import Sheet
from tables import demo_session, table


def carried(session, owner):
    return belongings.write(belongings.owned_by(session.campaign, owner))


@pytest.mark.parametrize(
    "text", ["17 flèches", "flèches 17", "flèches (17)", "flèches x17", "flèches : 17", "17 × flèches"]
)
def test_a_count_is_read_as_people_write_it(text):
    assert belongings.read(text) == (Belonging("flèches", 17),)


def test_belongings_read_back_as_they_are_written():
    owned = belongings.read("corde de 10 m, 1 200 drachmes; baumes 0")
    assert owned == (Belonging("corde de 10 m"), Belonging("drachmes", 1200), Belonging("baumes", 0))
    assert belongings.read(belongings.write(owned)) == owned


def test_giving_adds_up_and_never_makes_more():
    session, one, other = table("goblins", Sheet(), Sheet())
    session.do(belongings.change, one, belongings.read("coins 10, rope"))
    session.do(belongings.change, other, belongings.read("1 coin"))
    with pytest.raises(Refusal, match="only 10"):
        session.do(belongings.give, one, other, belongings.read("coins 11"))
    session.do(belongings.give, one, other, belongings.read("coins 4, rope"))
    assert (carried(session, one), carried(session, other)) == ("coins ×6", "coin ×5, rope")


def test_what_fallen_extras_carried_can_be_looted_after_the_fight():
    session, pc = table("goblins", Sheet(), kind="pc")
    guard = session.do(roster.create, "Guard", "template")
    session.do(belongings.change, guard, belongings.read("3 coins"))
    *fallen, _standing = session.do(fights.add, Member(guard, 3))
    for who in fallen:
        session.do(combat.hurt, who, 99)
        session.do(roster.edit_sheet, who, Sheet(fate="dead"))
    session.do(fights.end)
    session.do(belongings.give, SPOILS, pc, session.campaign.overview.spoils)
    assert (carried(session, pc), carried(session, SPOILS)) == ("coins ×6", "")


def test_a_balm_is_used_only_when_balms_are_counted():
    session, healer, patient = table("goblins", Sheet(), Sheet(wounds=9))
    session.do(combat.heal, patient, 1, healer)
    session.do(belongings.change, healer, belongings.read("2 cordes, 1 baume de soin"))
    session.do(combat.heal, patient, 1, healer)
    with pytest.raises(Refusal, match="run out"):
        session.do(combat.heal, patient, 1, healer)
    assert carried(session, healer) == "cordes ×2, baume de soin ×0"
    assert session.campaign.characters[patient].sheet.wounds == 7


@pytest.mark.parametrize("game", ["goblins", "kosmos"])
def test_the_absent_are_left_out_of_fights_and_forecasts(game):
    session = demo_session(game)
    absent, *present = (pc.id for pc in session.campaign.of_kind("pc"))
    session.do(identity.set_absent, absent, True)
    assert session.campaign.fight.find(absent).away
    session.do(fights.end)
    template = session.campaign.of_kind("template")[0].id
    planned = Encounter("e", "Ambush", (Member(template),))
    entrants = setup.prepare(session.campaign.game.simulator, session.campaign, planned).entrants
    assert {each.id for each in entrants if each.is_pc} == set(present)
    session.do(fights.start)
    assert {each.id for each in session.campaign.fight.order} == set(present)


def test_a_number_that_ends_a_remark_is_no_count():
    assert [(each.name, each.count) for each in belongings.read("tablet (Handout 1), rope (x2)")] == [
        ("tablet (Handout 1)", None),
        ("rope", 2),
    ]
