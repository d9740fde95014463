"""The uses of a point that take back a loss, and first aid."""

from msgspec.structs import replace

from gmscreen.dice.source import Dice
from gmscreen.rules.kosmos import attack, checks, points, traits, vitality
from gmscreen.rules.kosmos.checks import Aim, Effort
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Career, Sheet
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.values import Name, Term

SHIELD = -1


def sacrifices(sheet: Sheet) -> dict[int, Name]:
    """What a last-ditch parry can destroy: the shield, or a weapon by its index."""
    items: dict[int, Name] = {SHIELD: TERMS["shield"]} if sheet.shield != "none" else {}
    return items | {index: sheet.weapons[index].name for index in attack.held_weapons(sheet)}


def allowed(sheet: Sheet, before: Sheet, rules: Rules, damaged: bool, by_attack: bool) -> list[str]:
    """A point lost to bleeding is not damage."""
    if not points.left(sheet, rules):
        return []
    dead = vitality.is_dead(sheet, rules)
    applies = {
        "defy_death": can_defy_death(sheet, rules),
        "scratch": damaged and not dead,
        "parry": by_attack and bool(sacrifices(sheet)) and not vitality.is_out(before, rules),
    }
    return [use for use, fits in applies.items() if fits]


def can_defy_death(sheet: Sheet, rules: Rules) -> bool:
    return vitality.left(sheet, rules) < 0 < points.left(sheet, rules)


def can_rise(sheet: Sheet, rules: Rules) -> bool:
    return rules.second_wind and vitality.left(sheet, rules) == 0 < points.left(sheet, rules)


def rise(sheet: Sheet, rules: Rules) -> Sheet:
    return vitality.with_left(points.spend(sheet, rules), vitality.half(sheet, rules), rules)


def defy_death(sheet: Sheet, rules: Rules) -> Sheet:
    sheet = points.spend(sheet, rules, mesure=True)
    if rules.defiance_only_stabilises and vitality.is_dead(sheet, rules):
        return replace(vitality.with_left(sheet, TABLES.dead_at + 1, rules), stable=True)
    return vitality.with_left(sheet, 0, rules)


def take_back(sheet: Sheet, before: Sheet, regained: int, rules: Rules) -> Sheet:
    """For a point. What comes back of a bare-handed blow is no longer a bruise."""
    sheet = replace(sheet, bruises=max(before.bruises, sheet.bruises - regained))
    return vitality.heal(points.spend(sheet, rules), regained)


def scratch(sheet: Sheet, before: Sheet, lost: int, rules: Rules, dice: Dice, bled: int = 0) -> Sheet:
    """`bled` of the points were lost since the blow. They come back too, if the scratch would have prevented that."""
    if rules.scratch_costs_action:
        sheet = replace(sheet, guard=replace(sheet.guard, winded=True))
    regained = min(dice.throw("scratch", 1, 6)[0], lost - bled)
    was_never_dying = vitality.left(sheet, rules) + bled + regained >= 0
    return take_back(sheet, before, regained + bled * was_never_dying, rules)


def parry(sheet: Sheet, before: Sheet, lost: int, item: int, rules: Rules) -> Sheet:
    sheet = replace(sheet, shield="none") if item == SHIELD else attack.with_weapon(sheet, item, "destroyed")
    return take_back(sheet, before, lost, rules)


def aim_first_aid(healer: Sheet, patient: Sheet, career: Career | None, effort: Effort, rules: Rules) -> Aim:
    step = vitality.difficulty_to_stabilise(patient, rules)
    harder = replace(effort, circumstances=(Term(step.name, step.modifier), *effort.circumstances))
    return aim_healing(healer, career, harder)


def aim_healing(healer: Sheet, career: Career | None, effort: Effort) -> Aim:
    gifted = replace(effort, dice=effort.dice + traits.terms(healer, "healing"))
    return checks.aim_action(healer, "mind", career, gifted)
