"""The damage of a blow that has landed, less protection."""

from functools import cache

from msgspec.structs import replace

from gmscreen.dice.notation import Formula, parse
from gmscreen.dice.source import Dice
from gmscreen.rules.kosmos import traits
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet, Weapon
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.values import Term, total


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
    is_full = weapon.kind == "melee" or traits.full_strength(attacker, weapon)
    return attacker.strength if is_full else attacker.strength // 2


def dealt(attacker: Sheet, weapon: Weapon, horde: bool, devastating: int, dice: Dice) -> tuple[Term, ...]:
    """`devastating` is how many times that option was taken."""
    terms: tuple[Term, ...] = (
        Term(TERMS["dice"], formula_of(attacker, weapon, horde).roll(dice, "damage").total),
    )
    if bonus := strength_bonus(attacker, weapon, horde):
        boon = traits.full_strength(attacker, weapon)
        terms += (Term(boon.name if boon else TERMS["strength"], bonus),)
    return terms + (Term(TERMS["devastating"], TABLES.devastating_bonus),) * devastating


def only_knocks_out(attacker: Sheet, weapon: Weapon) -> bool:
    return weapon.kind == "unarmed" and attacker.rank != "creature"


def is_protected(sheet: Sheet) -> bool:
    return sheet.armour is not None or sheet.trait_total("protection") > 0


def fixed_protection(sheet: Sheet) -> int:
    return _with_extras(sheet, sheet.armour.fixed if sheet.armour else 0)


def protection(sheet: Sheet, rules: Rules, dice: Dice, purpose: str = "protection") -> int:
    if sheet.armour is None or rules.fixed_protection:
        return fixed_protection(sheet)
    return _with_extras(sheet, parse(sheet.armour.rolled).roll(dice, purpose).total)


def extra_protection(sheet: Sheet) -> tuple[Term, ...]:
    """What comes after the armour's floor at 0. A helmet counts only with armour."""
    helmet = (Term(TERMS["helmet"], 1),) if sheet.helmet and sheet.armour else ()
    return helmet + traits.terms(sheet, "protection")


def _with_extras(sheet: Sheet, armour: int) -> int:
    return max(0, max(0, armour - sheet.protection_lost) + total(extra_protection(sheet)))
