"""What the computed cases leave out."""

from fractions import Fraction

import icepool
import pytest

from gmscreen.dice.notation import parse
from gmscreen.dice.source import ScriptedDice
from gmscreen.errors import Refusal
from gmscreen.rules.kosmos import attack, checks, damage, vitality
from gmscreen.rules.kosmos.attack import Attack
from gmscreen.rules.kosmos.checks import Aim, Effort
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Guard, Sheet, Weapon
from gmscreen.rules.kosmos.tables import TABLES

RULES = Rules()
HERO = Sheet("hero", weapons=(Weapon("Sword", "d6"),))


@pytest.mark.parametrize("extra", range(-3, 4))
def test_odds_agree_with_icepool(extra):
    pair = icepool.d6.highest(2 + extra, 2) if extra >= 0 else icepool.d6.lowest(2 - extra, 2)
    for modifier in range(-8, 9):
        passed = pair.map(lambda n, modifier=modifier: n == 12 or (n > 2 and n + modifier >= 9))
        expected = Fraction(passed.quantity(True), passed.denominator())
        assert checks.chance_to_pass(Aim((), modifier, extra), RULES) == expected


def test_the_option_of_a_plain_twelve():
    assert [checks.judge(12, modifier, True) for modifier in (-3, -2)] == ["success", "heroic_success"]


def test_a_failure_cannot_be_made_heroic_nor_a_point_spent_twice():
    dice = ScriptedDice({"roll": (1, 2), "roll/favour": (5, 5)})
    with pytest.raises(Refusal):
        checks.roll(HERO, Aim((), 0, 0), Effort(upgrade=True), RULES, dice, "roll")
    with pytest.raises(Refusal):
        checks.roll(
            Sheet("hero", points=1), Aim((), 0, 0), Effort(favour=True, upgrade=True), RULES, dice, "roll"
        )


@pytest.mark.parametrize(
    ("before", "after"), [("d3", "d6M"), ("d6M+1", "d6+1"), ("d6", "d6B"), ("d6B", "d6B")]
)
def test_one_class_up(before, after):
    weapon = Weapon("Blade", before)
    fencer = Sheet("hero", weapons=(weapon, weapon), guard=Guard(two_weapons="strike"))
    assert damage.formula_of(fencer, weapon, horde=False) == parse(after)


def test_heavy_gear_costs_agility_and_the_reckless_lose_their_shield():
    laden = Sheet("hero", agility=2, armour=TABLES.armour[2], shield="large")
    assert attack.aim(laden, HERO, Attack()).modifier == -1
    assert attack.aim(HERO, laden, Attack()).modifier == -1
    assert attack.aim(HERO, Sheet(shield="large", guard=Guard("reckless")), Attack()).modifier == 2


def test_a_second_weapon_parries_one_attack_a_round():
    fencer, dice = (
        Sheet(weapons=(Weapon("Sword", "d6"),) * 2, guard=Guard(two_weapons="parry")),
        ScriptedDice({"attack": (1, 1)}),
    )
    first = attack.resolve(HERO, fencer, Attack(), RULES, dice)
    assert (first.roll.aim.modifier, attack.aim(HERO, first.defender, Attack()).modifier) == (-1, 0)
    assert attack.for_new_round(first.defender) == fencer


def test_a_creature_adds_no_strength_and_a_precise_strike_wears_its_hide():
    beast = Sheet(
        "creature", strength=6, vitality=30, weapons=(Weapon("Tusks", "d6B×2"),), armour=TABLES.armour[1]
    )
    dice = ScriptedDice({"attack": (6, 6), "damage": (2, 5), "protection": (5,)})
    result = attack.resolve(beast, beast, Attack(0, options=("precise",), hinders="protection"), RULES, dice)
    assert (result.lost, damage.protection(result.defender, RULES, dice)) == (7, 2)


def test_one_blow_puts_out_one_of_the_rabble():
    gang = vitality.hurt(vitality.hurt(Sheet("rabble", members=3), 9, RULES), 1, RULES)
    assert (vitality.standing(gang), vitality.standing(vitality.hurt(gang, 1, RULES))) == (2, 1)


def test_the_dying_bleed_to_death_at_minus_six():
    sheet = vitality.with_left(HERO, -4, RULES)
    for _round in range(5):
        sheet = vitality.bleed(sheet, RULES)
    assert (vitality.left(sheet, RULES), vitality.is_dead(sheet, RULES)) == (-6, True)
    assert vitality.bleed(vitality.with_left(HERO, 0, RULES), RULES).wounds == 10


def test_a_second_short_rest_mends_nothing():
    once = vitality.rest(Sheet("hero", wounds=7), 0, RULES)
    assert (once.wounds, vitality.rest(once, 0, RULES).wounds) == (3, 3)
