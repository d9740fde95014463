"""One attack, with its stances and its combat options."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.rules.kosmos import checks, damage, vitality
from gmscreen.rules.kosmos.checks import PLAIN, Aim, Effort, Roll
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Guard, Hindrance, Sheet, Weapon
from gmscreen.rules.kosmos.tables import FISTS, SHORT_RANGE, TABLES, TERMS
from gmscreen.values import REMEMBERED, Term, Value, total

CombatOption = Literal["massacre", "devastating", "carnage", "precise", "disarm"]
DEADLIEST: tuple[CombatOption, ...] = ("massacre", "devastating")
UNARMED = -1


class Attack(Value, frozen=True, cache_hash=True):
    weapon: int = UNARMED
    range: int = SHORT_RANGE
    engaged: int | None = None  # members of a horde; None is all that stand
    chink: bool = False  # défaut de l'armure
    shield: bool = True  # the defender's small shield, if still unused this round
    offhand: bool = True  # likewise their second weapon
    effort: Effort = PLAIN
    options: tuple[CombatOption, ...] = ()  # by preference; the roll says how many count
    hinders: Hindrance | Literal["protection"] = "melee"
    overrule: int | None = None


class Exchange(Value, frozen=True):
    attacker: Sheet
    defender: Sheet
    roll: Roll
    options: tuple[CombatOption, ...] = ()
    damage: tuple[Term, ...] = ()  # protection included; empty if no damage was rolled
    lost: int = 0  # vitality or, in a massacre, opponents
    overruled: bool = False
    dropped: Weapon | None = None


def weapon_at(sheet: Sheet, index: int) -> Weapon:
    return FISTS if index == UNARMED else sheet.weapons[index]


def ready_weapon(sheet: Sheet) -> int:
    return next((index for index, weapon in enumerate(sheet.weapons) if weapon.state == "ready"), UNARMED)


def held_weapons(sheet: Sheet) -> list[int]:
    """Those that can be dropped or sacrificed."""
    if sheet.rank == "creature":
        return []
    return [
        i for i, weapon in enumerate(sheet.weapons) if weapon.state == "ready" and weapon.kind != "unarmed"
    ]


def with_weapon(sheet: Sheet, index: int, state: Literal["ready", "dropped", "destroyed"]) -> Sheet:
    weapons = sheet.weapons
    return replace(
        sheet, weapons=(*weapons[:index], replace(weapons[index], state=state), *weapons[index + 1 :])
    )


def picked_up(sheet: Sheet) -> Sheet:
    weapons = tuple(replace(w, state="ready") if w.state == "dropped" else w for w in sheet.weapons)
    return replace(sheet, weapons=weapons)


def horde_size(attacker: Sheet, plan: Attack) -> int:
    """0 unless several attack as one."""
    engaged = min(plan.engaged or attacker.members, vitality.standing(attacker))
    return engaged if engaged > 1 else 0


def members_waiting(sheet: Sheet) -> int:
    """Of a horde that has sent only part of its members against someone this round."""
    return max(0, vitality.standing(sheet) - sheet.guard.members_used) if sheet.guard.members_used else 0


def after_engaging(sheet: Sheet, plan: Attack) -> Sheet:
    standing = vitality.standing(sheet)
    used = sheet.guard.members_used + (plan.engaged or standing)
    return replace(sheet, guard=replace(sheet.guard, members_used=used if used < standing else 0))


def can_raise_shield(sheet: Sheet) -> bool:
    return sheet.shield == "small" and sheet.guard.stance != "reckless" and not sheet.guard.shield_used


def can_parry_offhand(sheet: Sheet) -> bool:
    return sheet.guard.two_weapons == "parry" and not sheet.guard.offhand_used


def options_against(defender: Sheet) -> list[CombatOption]:
    options: list[CombatOption] = ["devastating", "carnage", "precise"]
    if defender.rank == "rabble":
        options.insert(0, "massacre")
    if held_weapons(defender) and vitality.standing(defender) == 1:
        options.append("disarm")
    return options


@lru_cache(maxsize=REMEMBERED)
def aim(attacker: Sheet, defender: Sheet, plan: Attack) -> Aim:
    ability: Literal["melee", "ranged"] = (
        "ranged" if weapon_at(attacker, plan.weapon).kind == "ranged" else "melee"
    )
    if attacker.rank == "creature":
        terms = [Term(TERMS["attack_bonus"], attacker.attack_bonus)]
    else:
        terms = [*checks.score_terms(attacker, "agility"), *checks.score_terms(attacker, ability)]
    stance, guard = TABLES.stances[attacker.guard.stance], TABLES.stances[defender.guard.stance]
    reach = TABLES.ranges[plan.range]
    shielded = (defender.shield == "large" and defender.guard.stance != "reckless") or (
        plan.shield and can_raise_shield(defender)
    )
    for source, value in (
        (TERMS["horde"], horde_size(attacker, plan)),
        (stance.name, stance.attack),
        (TERMS["two_weapons"], -(attacker.guard.two_weapons != "no" and ability == "melee")),
        (reach.name, reach.modifier if ability == "ranged" else 0),
        (TERMS["chink"], -damage.fixed_protection(defender) if plan.chink else 0),
        (TERMS["defence"], -defender.defence),
        (guard.name, -guard.defence),
        (TERMS["shield"], -shielded),
        (TERMS["offhand"], -(plan.offhand and can_parry_offhand(defender))),
    ):
        if value:
            terms.append(Term(source, value))
    return checks.aim(tuple(terms), plan.effort, attacker.hindrances.count(ability))


def resolve(attacker: Sheet, defender: Sheet, plan: Attack, rules: Rules, dice: Dice) -> Exchange:
    if attacker.guard.stance == "total":
        raise Refusal(_("There is no attacking in total defence. Change the stance first."), "stance")
    attacker, roll = checks.roll(attacker, aim(attacker, defender, plan), plan.effort, rules, dice, "attack")
    if plan.shield and can_raise_shield(defender):
        defender = replace(defender, guard=replace(defender.guard, shield_used=True))
    if plan.offhand and can_parry_offhand(defender):
        defender = replace(defender, guard=replace(defender.guard, offhand_used=True))
    options: tuple[CombatOption, ...] = ()
    if earned := roll.options:
        options = tuple(option for option in plan.options if option in options_against(defender))[:earned]
    if attacker.guard.carnage != ("carnage" in options):
        attacker = replace(attacker, guard=replace(attacker.guard, carnage="carnage" in options))
    exchange = Exchange(attacker, defender, roll, options)
    if not roll.passed:
        return exchange
    exchange = _disarm(exchange) if "disarm" in options else _wound(exchange, plan, rules, dice)
    return _maim(exchange, plan) if "precise" in options else exchange


def _wound(exchange: Exchange, plan: Attack, rules: Rules, dice: Dice) -> Exchange:
    attacker, defender = exchange.attacker, exchange.defender
    weapon, horde = weapon_at(attacker, plan.weapon), horde_size(attacker, plan) > 0
    terms = damage.dealt(attacker, weapon, horde, "devastating" in exchange.options, dice)
    if defender.armour and not plan.chink:
        terms += (Term(TERMS["protection"], -damage.protection(defender, rules, dice)),)
    due = max(0, total(terms))
    lost = due if plan.overrule is None else plan.overrule
    if "massacre" in exchange.options:
        defender = vitality.put_out(defender, lost)
    else:
        defender = vitality.hurt(defender, lost, rules)
    return replace(exchange, defender=defender, damage=terms, lost=lost, overruled=lost != due)


def _disarm(exchange: Exchange) -> Exchange:
    index = held_weapons(exchange.defender)[0]
    disarmed = with_weapon(exchange.defender, index, "dropped")
    return replace(exchange, defender=disarmed, dropped=disarmed.weapons[index])


def _maim(exchange: Exchange, plan: Attack) -> Exchange:
    defender = exchange.defender
    if plan.hinders == "protection":
        return replace(exchange, defender=replace(defender, protection_lost=defender.protection_lost + 1))
    return replace(exchange, defender=replace(defender, hindrances=(*defender.hindrances, plan.hinders)))


def for_new_round(sheet: Sheet) -> Sheet:
    guard = sheet.guard
    if guard.shield_used or guard.offhand_used or guard.carnage or guard.members_used:
        return replace(sheet, guard=Guard(guard.stance, guard.two_weapons))
    return sheet
