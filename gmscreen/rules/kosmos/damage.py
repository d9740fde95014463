"""The damage of a blow that has landed, less protection."""

from functools import cache

from msgspec.structs import replace

from gmscreen.dice.notation import Formula, parse
from gmscreen.dice.source import Dice
from gmscreen.rules.kosmos import traits
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Armour, Sheet, Weapon
from gmscreen.rules.kosmos.tables import FISTS, TABLES, TERMS
from gmscreen.values import Term

_CLASSES = [parse(text).pools for text in TABLES.damage_classes]


def _with_second_weapon(attacker: Sheet, formula: Formula) -> Formula:
    """One class above the better of the two weapons, whichever of them strikes."""
    if formula.pools not in _CLASSES:
        return formula
    held = (w for w in attacker.weapons if w.kind == "melee" and w.state == "ready" and not w.two_hands)
    pools = [formula.pools, *(parse(own_damage(attacker, each)).pools for each in held)]
    best = max(_CLASSES.index(each) for each in pools if each in _CLASSES)
    return replace(formula, pools=_CLASSES[min(best + 1, len(_CLASSES) - 1)])


def usual_for_rabble(weapon: Weapon) -> str:
    return TABLES.unarmed_rabble_damage if weapon.kind == "unarmed" else TABLES.rabble_damage


def own_damage(attacker: Sheet, weapon: Weapon) -> str:
    """That of the weapon in these hands, alone and before strength."""
    is_kept = weapon.printed or (attacker.old_figures and weapon is not FISTS)
    return usual_for_rabble(weapon) if attacker.rank == "rabble" and not is_kept else weapon.damage


def formula_of(attacker: Sheet, weapon: Weapon, horde: bool) -> Formula:
    if horde:
        return parse(TABLES.horde_damage)
    formula = parse(own_damage(attacker, weapon))
    if attacker.two_weapons == "strike" and weapon.kind != "ranged" and not weapon.two_hands:
        return _with_second_weapon(attacker, formula)
    return formula


def strength_bonus(attacker: Sheet, weapon: Weapon, horde: bool) -> int:
    if horde or attacker.rank == "creature" or (attacker.rank == "rabble" and not attacker.old_figures):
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


def armour_left(sheet: Sheet) -> Armour | None:
    """Each precise strike takes off a category: heavy, medium, light, and then none."""
    armour, lost = sheet.armour, sheet.protection_lost
    if armour is None or not lost:
        return armour
    if lost >= armour.fixed:
        return None
    return replace(armour, rolled=_shifted(armour.rolled, -lost), fixed=armour.fixed - lost)


def worn(sheet: Sheet) -> Armour | None:
    """The armour as a blow meets it. A helmet counts only with armour, and before the floor at 0."""
    armour = armour_left(sheet)
    if armour is None or not sheet.helmet:
        return armour
    return replace(armour, rolled=_shifted(armour.rolled, 1), fixed=armour.fixed + 1)


@cache
def _shifted(rolled: str, by: int) -> str:
    return str(replace(parse(rolled), bonus=parse(rolled).bonus + by))


def is_protected(sheet: Sheet) -> bool:
    return armour_left(sheet) is not None or sheet.trait_total("protection") > 0


def fixed_protection(sheet: Sheet) -> int:
    armour = worn(sheet)
    return _with_skin(sheet, armour.fixed if armour else 0)


def protection(sheet: Sheet, rules: Rules, dice: Dice, purpose: str = "protection") -> int:
    if rules.fixed_protection or (armour := worn(sheet)) is None:
        return fixed_protection(sheet)
    return _with_skin(sheet, parse(armour.rolled).roll(dice, purpose).total)


def _with_skin(sheet: Sheet, armour: int) -> int:
    return max(0, max(0, armour) + sheet.trait_total("protection"))
