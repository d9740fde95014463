"""Rules of Barbarians of Lemuria on which summaries of it mislead."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gmscreen.campaign.model import Initiative, Member
from gmscreen.dice.source import RandomDice, ScriptedDice
from gmscreen.errors import Refusal
from gmscreen.exchange import exporting, importing, sources
from gmscreen.exchange.columns import Columns
from gmscreen.forecast import chain, setup
from gmscreen.games import GAMES
from gmscreen.games.kosmos import combat, heroism, wounds
from gmscreen.library import bestiary, generator
from gmscreen.play import fights, roster, turns
from gmscreen.rules.kosmos import (
    advancement,
    attack,
    attack_odds,
    catalogue,
    damage,
    order,
    points,
    ranges,
    vitality,
)
from gmscreen.rules.kosmos.attack import Attack
from gmscreen.rules.kosmos.checks import PLAIN, Effort
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.order import BANDS
from gmscreen.rules.kosmos.sheet import Career, Guard, Sheet
from gmscreen.rules.kosmos.tables import FISTS, TABLES
from gmscreen.storage import migrations
from tables import table, throw

RULES = Rules()
LIGHT, MEDIUM, HEAVY = TABLES.armour
HERO = Sheet("hero")


def arms(*names):
    return tuple(catalogue.weapons(RULES).find(name) for name in names)


def fight(*sheets):
    """In round 1 and in this order. The heroes are PCs, and the others their foes."""
    (session,) = table("kosmos")
    ids = [
        session.do(roster.create, f"Someone {n}", "pc" if sheet.rank == "hero" else "npc", sheet)
        for n, sheet in enumerate(sheets)
    ]
    session.do(fights.start, None, False)
    for who in ids:
        if not session.campaign.combatant(who):
            session.do(fights.add, Member(who))
    session.do(turns.settle_initiative, {who: Initiative(BANDS["success"], -n) for n, who in enumerate(ids)})
    session.do(turns.next_turn)
    return session, *ids


def sheet_of(session, who):
    return session.campaign.characters[who].sheet


def read(**cells):
    return Columns(table("kosmos")[0].campaign).read({"name": "Someone", **cells}).character.sheet


def alone(sheet, weapon=0):
    weapon = attack.weapon_at(sheet, weapon)
    return str(damage.formula_of(sheet, weapon, False)), damage.strength_bonus(sheet, weapon, False)


def test_one_of_the_rabble_deals_d3_with_any_weapon_and_1_with_none():
    guard = Sheet("rabble", strength=1, weapons=arms("Sword"))
    assert (alone(guard), alone(guard, attack.UNARMED)) == (("d3", 0), ("1", 0))
    odds = attack_odds.of_attack(guard, HERO, Attack(0), RULES)
    assert odds.damage == 2 * odds.hits + Fraction(6, 36)


@pytest.mark.parametrize(
    ("cell", "dealt"), [("Sword", "d3"), ("Sword d3", "d3"), ("Sword d6", "d6"), ("Hook d6L", "d6M")]
)
@pytest.mark.parametrize("suffix", [".csv", ".md"])
def test_rabble_deal_what_is_printed_for_them_and_still_do_once_exported(tmp_path, cell, dealt, suffix):
    sheet = read(rank="rabble", weapons=cell)
    assert alone(sheet)[0] == dealt
    path, campaign = tmp_path / f"out{suffix}", table("kosmos", sheet)[0].campaign
    path.write_bytes(exporting.encode(campaign, campaign.of_kind("npc"), suffix))
    (session,) = table("kosmos")
    session.do(importing.add_all, sources.from_file(path, session.campaign), "skip")
    assert [each.sheet for each in session.campaign.characters.values()] == [sheet]


def test_the_bestiary_and_the_generator_follow_the_book():
    campaign = table("kosmos")[0].campaign
    sheets = [each.sheet for each in bestiary.entries(campaign).values()] + [
        generator.generate(campaign, role, level, dict.fromkeys(generator.PARTS, seed)).sheet
        for role in generator.roles(campaign)
        for level in (0, 1)
        for seed in range(3)
    ]
    assert {alone(each) for each in sheets if each.rank == "rabble"} == {("d3", 0)}
    assert {vitality.full(each, RULES) - each.strength for each in sheets if each.rank == "tough"} == {6}


@pytest.mark.parametrize(("rank", "strength", "now", "stored"), [("tough", 2, 8, 6), ("rival", -1, 9, 10)])
def test_vitality_follows_strength_except_for_those_already_stored(rank, strength, now, stored):
    old = Sheet(**migrations.upgrade_sheet({"rank": rank, "strength": strength}, 2, "kosmos"))
    sheets = (Sheet(rank, strength), old, catalogue.accepted(old, RULES))
    assert [vitality.full(each, RULES) for each in sheets] == [now, stored, now]


def test_stored_rabble_keep_their_damage():
    old = Sheet(**migrations.upgrade_sheet({"rank": "rabble", "weapons": arms("Sword")}, 2, "kosmos"))
    assert (alone(old)[0], alone(catalogue.accepted(old, RULES))[0]) == ("d6", "d3")
    assert damage.own_damage(old, FISTS) == "1"


def stopped(sheet):
    return [damage.protection(sheet, RULES, ScriptedDice({"protection": (n,)})) for n in range(1, 7)]


def test_a_helmet_counts_before_the_floor():
    assert stopped(Sheet(armour=LIGHT, helmet=True)) == [0, 0, 1, 2, 3, 4]


def test_a_precise_strike_takes_off_a_category_of_armour():
    beast = Sheet("creature", armour=HEAVY)
    left = [stopped(replace(beast, protection_lost=n)) for n in (1, 2, 3)]
    assert left == [stopped(Sheet(armour=MEDIUM)), stopped(Sheet(armour=LIGHT)), [0] * 6]


@pytest.mark.parametrize(
    ("sides", "dice", "left"),
    [
        ((10, 7), {"damage": (3, 2), "return": (1,)}, [9, 5]),
        ((7, 10), {"damage": (1,), "return": (3, 2)}, [5, 9]),
        ((4, 4), {"damage": (3,), "return": (2,)}, [2, 1]),
    ],
)
def test_rabble_against_rabble_make_no_attack_roll(sides, dice, left):
    session, *hordes = fight(*(Sheet("rabble", members=n) for n in sides))
    throw(session, ScriptedDice(dice), combat.clash_with, *hordes, Attack())
    assert [vitality.standing(sheet_of(session, who)) for who in hordes] == left
    assert [session.campaign.actions_left(who) for who in hordes] == [0, 0]


def test_the_odds_of_rabble_against_rabble():
    odds = attack_odds.of_attack(Sheet("rabble", members=10), Sheet("rabble", members=7), Attack(), RULES)
    assert (odds.hits, odds.damage) == (1, Fraction(91, 36))


@pytest.mark.parametrize(
    ("rank", "lost", "bare", "after", "rested"),
    [
        ("hero", 13, False, 7, 7),
        ("hero", 13, True, 7, 13),
        ("hero", 14, False, -1, -1),
        ("rival", 13, False, 0, 7),
    ],
)
def test_a_hero_at_exactly_0_wakes_as_the_fight_ends(rank, lost, bare, after, rested):
    session, who, _other = fight(Sheet(rank, strength=3), HERO)
    hurt = replace(sheet_of(session, who), wounds=lost, bruises=lost * bare)
    session.do(roster.overrule, who, hurt, "vitality", 0)
    session.do(fights.end)
    assert session.campaign.health(who)[0] == after
    session.do(wounds.rest, [who], 0)
    assert session.campaign.health(who)[0] == rested


def next_turns(session, count):
    played = []
    for _turn in range(count):
        session.do(turns.next_turn)
        played.append(session.campaign.active.id)
    return played


def test_to_delay_is_to_act_last_for_one_round_in_the_forecast_too():
    session, a, b, c = fight(HERO, Sheet("rival", vitality=99), HERO)
    session.do(turns.delay)
    trace, question = [], setup.prepare(GAMES["kosmos"].simulator, session.campaign)
    list(chain.play(chain.Chain((question,)), RandomDice(1), trace))
    assert [step[1] for step in trace if step[0] == "turn"][:4] == [b, c, a, a]
    assert [session.campaign.active.id, *next_turns(session, 5)] == [b, c, a, a, b, c]


def test_to_interrupt_costs_a_point_and_the_turn_that_was_cut_goes_on():
    session, a, b, c = fight(HERO, Sheet("rival"), HERO)
    session.do(turns.delay)
    session.do(heroism.interrupt, a)
    assert [session.campaign.active.id, *next_turns(session, 3)] == [a, b, c, a]
    assert points.left(sheet_of(session, a), RULES) == 4
    with pytest.raises(Refusal):
        session.do(heroism.interrupt, c)


def test_the_reckless_give_up_the_parrying_weapon():
    assert attack.aim(HERO, Sheet(guard=Guard("reckless", "parry")), Attack()).modifier == 2


@pytest.mark.parametrize("shield", ["small", "large"])
def test_a_critically_failed_reaction_gives_up_the_shield_in_round_1(shield):
    session, foe, hero = fight(Sheet("rival"), Sheet("hero", shield=shield))
    session.do(turns.set_initiative, hero, Initiative(BANDS["critical_failure"]))
    nine = ScriptedDice({"attack": (4, 5), "damage": (1,)})
    assert throw(session, nine, combat.attack, foe, hero, Attack()).roll.passed
    assert next_turns(session, 1) == [foe]
    assert not throw(session, nine, combat.attack, foe, hero, Attack()).roll.passed


@pytest.mark.parametrize("shield", ["small", "large"])
def test_no_shield_counts_beside_the_two_handed_weapon_in_hand(shield):
    archer, met = Sheet("hero", shield=shield, weapons=arms("Bow", "Axe")), []
    for weapon in (1, 0, 1):
        met.append(attack.aim(HERO, archer, Attack()).modifier)
        archer = attack.resolve(
            archer, HERO, Attack(weapon), RULES, ScriptedDice({"attack": (1, 1)})
        ).attacker
        archer = attack.for_new_round(archer)
    assert met == [0, -1, 0]


@pytest.mark.parametrize(("other", "dealt"), [("Sword", "d6B"), ("Cudgel", "d6"), ("Polearm", "d6")])
def test_two_weapons_strike_one_class_above_the_better(other, dealt):
    fencer = Sheet("hero", weapons=arms("Dagger", other), guard=Guard(two_weapons="strike"))
    assert alone(fencer)[0] == dealt


@pytest.mark.parametrize(("faces", "regained"), [((4, 4), 2), ((4, 3), 1)])
def test_a_healers_daily_roll_doubles_that_days_recovery(faces, regained):
    healer = Sheet("hero", careers=(Career("Physician", 1, True),))
    session, doctor, patient = table("kosmos", healer, Sheet("hero", wounds=5, old_wounds=5))
    before = {patient: sheet_of(session, patient)}
    session.do(wounds.rest, [patient], 1)
    throw(session, ScriptedDice({"care/0": faces}), wounds.nurse, doctor, before, 1)
    assert sheet_of(session, patient).wounds == 5 - regained


def test_careers_stop_at_5():
    assert advancement.raise_career(Sheet(careers=(Career("Sailor", 4),)), "Sailor", RULES).level == 5
    with pytest.raises(Refusal, match="above 5"):
        advancement.raise_career(Sheet(careers=(Career("Sailor", 5),)), "Sailor", RULES)


def test_a_foes_negative_initiative_gives_nothing():
    assert (
        order.aim_reaction(HERO, [Sheet("tough", initiative=-1, helmet=True)], "ordinary", PLAIN).modifier
        == 0
    )


def test_rabble_can_be_slain_twice():
    horde, plan = (
        Sheet("rabble", members=20),
        Attack(0, effort=Effort(upgrade=True), options=("massacre",) * 2),
    )
    dice = ScriptedDice({"attack": (6, 6), "damage": (4,)})
    assert attack.resolve(Sheet("hero", weapons=arms("Sword")), horde, plan, RULES, dice).defender.fallen == 8


def test_a_mace_is_thrown_by_steps_of_a_metre_and_a_half():
    (mace,) = arms("Mace")
    assert [ranges.at(mace, metres) for metres in (1, 2, 3, 4, 10)] == [0, 1, 1, 2, 6]
    with pytest.raises(Refusal, match=r"10\.5 m"):
        ranges.at(mace, 11)
    assert [each.range_step for each in read(weapons="Pot d3 (2,5 m), Pan d3 (2.5 m)").weapons] == [2.5, 2.5]


def test_staff_bow_and_crossbow_take_two_hands():
    assert [each.two_hands for each in arms("Staff", "Bow", "Crossbow", "Sling")] == [True, True, True, False]


@pytest.mark.parametrize(("name", "rounds"), [("Bow", 0), ("Crossbow", 1), ("Heavy crossbow", 2)])
def test_a_crossbow_has_to_be_reloaded(name, rounds):
    session, archer, foe = fight(Sheet("hero", weapons=arms(name)), Sheet("rival"))
    miss = ScriptedDice({"attack": (1, 1)})
    throw(session, miss, combat.attack, archer, foe, Attack(0))
    for _round in range(rounds):
        next_turns(session, 2)
        with pytest.raises(Refusal, match="reloaded"):
            throw(session, miss, combat.attack, archer, foe, Attack(0))
        session.do(combat.reload, archer)
        assert not session.campaign.actions_left(archer)
    assert throw(session, miss, combat.attack, archer, foe, Attack(0)).roll.natural == 2
