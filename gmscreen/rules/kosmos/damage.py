"""The damage of a blow that has landed, less protection."""

from functools import cache

from msgspec.structs import replace

from gmscreen.dice.notation import Formula, parse
from gmscreen.dice.source import Dice
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet, Weapon
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.values import Term


@cache
def one_class_up(formula: Formula) -> Formula:
    classes = [parse(text).pools for text in TABLES.damage_classes]
    return (
        replace(formula, pools=classes[classes.index(formula.pools) + 1])
        if formula.pools in classes[:-1]
        else formula
    )


def formula_of(attacker: Sheet, weapon: Weapon, horde: bool) -> Formula:
    if horde:
        return parse(TABLES.horde_damage)
    formula = parse(weapon.damage)
    return (
        one_class_up(formula)
        if attacker.guard.two_weapons == "strike" and weapon.kind != "ranged"
        else formula
    )


def strength_bonus(attacker: Sheet, weapon: Weapon, horde: bool) -> int:
    if horde or attacker.rank == "creature":
        return 0
    return attacker.strength if weapon.kind == "melee" else attacker.strength // 2


def dealt(attacker: Sheet, weapon: Weapon, horde: bool, devastating: bool, dice: Dice) -> tuple[Term, ...]:
    terms: tuple[Term, ...] = (
        Term(TERMS["dice"], formula_of(attacker, weapon, horde).roll(dice, "damage").total),
    )
    if bonus := strength_bonus(attacker, weapon, horde):
        terms += (Term(TERMS["strength"], bonus),)
    if devastating:
        terms += (Term(TERMS["devastating"], TABLES.devastating_bonus),)
    return terms


def fixed_protection(sheet: Sheet) -> int:
    return max(0, sheet.armour.fixed - sheet.protection_lost) + sheet.helmet if sheet.armour else 0


def protection(sheet: Sheet, rules: Rules, dice: Dice, purpose: str = "protection") -> int:
    """The helmet's +1 comes after the floor at 0, and only with armour."""
    if sheet.armour is None or rules.fixed_protection:
        return fixed_protection(sheet)
    return max(0, parse(sheet.armour.rolled).roll(dice, purpose).total - sheet.protection_lost) + sheet.helmet
