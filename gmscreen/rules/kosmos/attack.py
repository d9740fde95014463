"""One attack, with its stances and its combat options."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.rules.kosmos import checks, damage, ranges, traits, vitality
from gmscreen.rules.kosmos.checks import PLAIN, Aim, Effort, Roll
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Guard, Hindrance, Sheet, Weapon
from gmscreen.rules.kosmos.tables import FISTS, IMPROVISED, SHORT_RANGE, TABLES, TERMS
from gmscreen.values import REMEMBERED, Term, Value, total

CombatOption = Literal["massacre", "devastating", "carnage", "precise", "disarm", "knockdown"]
DEADLIEST: tuple[CombatOption, ...] = ("massacre", "devastating")
UNARMED, AT_HAND = -1, -2  # in place of a weapon of the sheet


class Attack(Value, frozen=True, cache_hash=True):
    weapon: int = UNARMED
    range: int = SHORT_RANGE
    engaged: int | None = None  # members of a horde; None is all that stand
    chink: bool = False  # défaut de l'armure
    shield: bool = True  # the defender's small shield, if still unused this round
    offhand: bool = True  # likewise their second weapon
    effort: Effort = PLAIN
    # By preference. The roll says how many count, and one may come twice.
    options: tuple[CombatOption, ...] = ()
    hinders: Hindrance | Literal["protection"] = "melee"
    overrule: int | None = None
    thrown: bool = False  # a melee weapon that has a range
    caught_out: bool = False  # the defender has not raised their shield yet
    # A career that the GM allows, once a fight, on one or the other.
    career_to_hit: tuple[Term, ...] = ()
    career_to_damage: tuple[Term, ...] = ()
    doubled: bool = False  # by the GM's word, as for fire on what fears it


class Exchange(Value, frozen=True):
    attacker: Sheet
    defender: Sheet
    roll: Roll
    options: tuple[CombatOption, ...] = ()
    damage: tuple[Term, ...] = ()  # protection included; empty if no damage was rolled
    lost: int = 0  # vitality or, in a massacre, opponents
    overruled: bool = False
    disarmed: tuple[Weapon, ...] = ()


def weapon_at(sheet: Sheet, index: int) -> Weapon:
    if index == AT_HAND:
        return IMPROVISED
    return FISTS if index == UNARMED else sheet.weapons[index]


def weapon_of(sheet: Sheet, plan: Attack) -> Weapon:
    """The weapon as this attack uses it."""
    weapon = weapon_at(sheet, plan.weapon)
    return ranges.thrown(weapon) if plan.thrown and ranges.can_be_thrown(weapon) else weapon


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


def has_both_hands_full(sheet: Sheet) -> bool:
    """The weapon in hand is the last that was used or, until then, the first of the sheet."""
    if sheet.guard.two_handed is None:
        return weapon_at(sheet, ready_weapon(sheet)).two_hands
    return sheet.guard.two_handed and any(w.two_hands and w.state == "ready" for w in sheet.weapons)


def with_grip(sheet: Sheet, two_handed: bool) -> Sheet:
    if sheet.shield == "none" or two_handed == has_both_hands_full(sheet):
        return sheet
    return replace(sheet, guard=replace(sheet.guard, two_handed=two_handed))


def wielding(sheet: Sheet, weapon: Weapon) -> Sheet:
    """Whoever shoots, throws or takes a weapon in both hands no longer fights with two."""
    if sheet.guard.two_weapons == "no" or not (weapon.two_hands or weapon.kind == "ranged"):
        return sheet
    return replace(sheet, guard=replace(sheet.guard, two_weapons="no"))


def _holds_up_shield(sheet: Sheet) -> bool:
    return sheet.guard.stance != "reckless" and not has_both_hands_full(sheet)


def can_raise_shield(sheet: Sheet) -> bool:
    return sheet.shield == "small" and not sheet.guard.shield_used and _holds_up_shield(sheet)


def _parries(sheet: Sheet) -> bool:
    return sheet.two_weapons == "parry" and sheet.guard.stance != "reckless"


def can_parry_offhand(sheet: Sheet) -> bool:
    return _parries(sheet) and not sheet.guard.offhand_used


def must_reload(sheet: Sheet, weapon: Weapon) -> bool:
    """The second attack of a Carnage does not wait."""
    return weapon.reload > 0 and sheet.guard.reloading > 0 and not sheet.guard.attacks_due


def with_reloading(sheet: Sheet, rounds: int) -> Sheet:
    return replace(sheet, guard=replace(sheet.guard, reloading=max(0, rounds)))


def _size_step(sheet: Sheet) -> int:
    """A person is of medium size."""
    return list(TABLES.sizes).index(sheet.size or "medium")


def options_against(attacker: Sheet, defender: Sheet, rules: Rules) -> list[CombatOption]:
    options: list[CombatOption] = ["devastating", "carnage", "precise"]
    if defender.rank == "rabble":
        options.insert(0, "massacre")
    if held_weapons(defender) and vitality.standing(defender) == 1:
        options.append("disarm")
    if (
        rules.knockdown
        and _size_step(defender) <= _size_step(attacker) + 1
        and vitality.standing(defender) == 1
    ):
        options.append("knockdown")
    return options


def can_be_repeated(option: CombatOption, defender: Sheet) -> bool:
    """Whether it does more when a legendary success takes it twice."""
    return len(held_weapons(defender)) > 1 if option == "disarm" else option != "knockdown"


def own_terms(attacker: Sheet, weapon: Weapon) -> tuple[Term, ...]:
    """The part of an attack that does not depend on the target or on the moment."""
    if attacker.rank == "creature":
        return (Term(TERMS["attack_bonus"], attacker.attack_bonus),)
    return checks.score_terms(attacker, "agility") + checks.score_terms(attacker, _ability(weapon))


def defence_terms(defender: Sheet, ignores_shields: bool = False) -> tuple[Term, ...]:
    """What counts against every attack. A small shield and a second weapon count against one a round."""
    stance = TABLES.stances[defender.guard.stance]
    shielded = defender.shield == "large" and not ignores_shields and _holds_up_shield(defender)
    terms = (
        (TERMS["defence"], defender.defence),
        (stance.name, stance.defence),
        (TERMS["shield"], int(shielded)),
    )
    return tuple(Term(source, value) for source, value in terms if value)


def _ability(weapon: Weapon) -> Literal["melee", "ranged"]:
    return "ranged" if weapon.kind == "ranged" else "melee"


def passes_shields(weapon: Weapon, plan: Attack) -> bool:
    return weapon.ignores_shields or plan.caught_out


def _meets_small_shield(weapon: Weapon, defender: Sheet, plan: Attack) -> bool:
    return plan.shield and can_raise_shield(defender) and not passes_shields(weapon, plan)


@lru_cache(maxsize=REMEMBERED)
def aim(attacker: Sheet, defender: Sheet, plan: Attack) -> Aim:
    weapon = weapon_of(attacker, plan)
    attacker = wielding(attacker, weapon)
    ability, stance, reach = (
        _ability(weapon),
        TABLES.stances[attacker.guard.stance],
        TABLES.ranges[plan.range],
    )
    uses_both = attacker.two_weapons == "strike" or _parries(attacker)
    circumstances = (
        (TERMS["horde"], horde_size(attacker, plan)),
        (stance.name, stance.attack),
        (TERMS["two_weapons"], -uses_both),
        (reach.name, reach.modifier if ability == "ranged" else 0),
        (TERMS["chink"], -damage.fixed_protection(defender) if plan.chink else 0),
        *((term.source, -term.value) for term in defence_terms(defender, passes_shields(weapon, plan))),
        (TERMS["shield"], -_meets_small_shield(weapon, defender, plan)),
        (TERMS["offhand"], -(plan.offhand and can_parry_offhand(defender))),
    )
    terms = (
        own_terms(attacker, weapon)
        + plan.career_to_hit
        + tuple(Term(source, value) for source, value in circumstances if value)
    )
    dice = (
        traits.attack_dice(attacker, weapon) + attacker.guard.spurs + checks.hindrance_dice(attacker, ability)
    )
    return checks.aim(terms, plan.effort, dice)


def check_stance(attacker: Sheet) -> None:
    if attacker.guard.stance == "total":
        raise Refusal(_("There is no attacking in total defence. Change the stance first."), "stance")


def resolve(attacker: Sheet, defender: Sheet, plan: Attack, rules: Rules, dice: Dice) -> Exchange:
    """Not for rabble against rabble, who `clash`, nor for a weapon that one `must_reload`."""
    check_stance(attacker)
    if attacker.guard.attacks_due and (plan.effort.favour or plan.effort.upgrade):
        raise Refusal(_("No point can be spent on the second attack of a Carnage."))
    attacker, roll = checks.roll(attacker, aim(attacker, defender, plan), plan.effort, rules, dice, "attack")
    weapon = weapon_of(attacker, plan)
    attacker = wielding(with_grip(attacker, weapon.two_hands), weapon)
    if weapon.reload:
        attacker = with_reloading(attacker, weapon.reload)
    if _meets_small_shield(weapon, defender, plan):
        defender = replace(defender, guard=replace(defender.guard, shield_used=True))
    if plan.offhand and can_parry_offhand(defender):
        defender = replace(defender, guard=replace(defender.guard, offhand_used=True))
    options: tuple[CombatOption, ...] = ()
    if earned := roll.options:
        possible = options_against(attacker, defender, rules)
        options = tuple(option for option in plan.options if option in possible)[:earned]
    if plan.career_to_hit or (plan.career_to_damage and roll.passed and "disarm" not in options):
        attacker = replace(attacker, guard=replace(attacker.guard, career_used=True))
    if attacker.guard.attacks_due or "carnage" in options:
        left = max(0, attacker.guard.attacks_due - 1)
        attacker = with_attacks_due(attacker, left + options.count("carnage"))
    exchange = Exchange(attacker, defender, roll, options)
    if not roll.passed:
        return exchange
    exchange = _disarm(exchange) if "disarm" in options else _wound(exchange, plan, rules, dice)
    for _strike in range(options.count("precise")):
        exchange = _maim(exchange, plan)
    if "knockdown" in options:
        struck = exchange.defender
        exchange = replace(exchange, defender=replace(struck, guard=replace(struck.guard, floored=True)))
    return exchange


def with_attacks_due(sheet: Sheet, count: int) -> Sheet:
    """Those of a Carnage."""
    return replace(sheet, guard=replace(sheet.guard, attacks_due=min(count, 2)))


def _wound(exchange: Exchange, plan: Attack, rules: Rules, dice: Dice) -> Exchange:
    attacker, defender = exchange.attacker, exchange.defender
    weapon, horde = weapon_of(attacker, plan), horde_size(attacker, plan) > 0
    terms = damage.dealt(attacker, weapon, horde, exchange.options.count("devastating"), dice)
    terms += plan.career_to_damage
    if plan.doubled:  # before protection
        terms += (Term(TERMS["doubled"], max(0, total(terms))),)
    if damage.is_protected(defender) and not plan.chink:
        terms += (Term(TERMS["protection"], -damage.protection(defender, rules, dice)),)
    due = max(0, total(terms)) * max(1, exchange.options.count("massacre"))
    lost = due if plan.overrule is None else plan.overrule
    overruled = lost != due
    is_imposed_below_0 = plan.overrule is not None and lost > vitality.left(defender, rules)
    if "massacre" in exchange.options:
        defender = vitality.put_out(defender, lost)
    elif damage.only_knocks_out(attacker, weapon) and defender.rank != "rabble" and not is_imposed_below_0:
        lost = min(lost, max(0, vitality.left(defender, rules)))
        defender = vitality.bruise(defender, lost, rules)
    else:
        defender = vitality.hurt(defender, lost, rules)
    return replace(exchange, defender=defender, damage=terms, lost=lost, overruled=overruled)


def _disarm(exchange: Exchange) -> Exchange:
    disarmed, lost = exchange.defender, held_weapons(exchange.defender)[: exchange.options.count("disarm")]
    for index in lost:
        disarmed = with_weapon(disarmed, index, "dropped")
    return replace(exchange, defender=disarmed, disarmed=tuple(disarmed.weapons[index] for index in lost))


def _maim(exchange: Exchange, plan: Attack) -> Exchange:
    defender = exchange.defender
    if plan.hinders == "protection":
        return replace(exchange, defender=replace(defender, protection_lost=defender.protection_lost + 1))
    return replace(exchange, defender=replace(defender, hindrances=(*defender.hindrances, plan.hinders)))


def for_new_round(sheet: Sheet) -> Sheet:
    guard = sheet.guard
    rested = replace(
        guard,
        shield_used=False,
        offhand_used=False,
        attacks_due=0,
        members_used=0,
        spurs=guard.next_spurs,
        next_spurs=(),
        acts_last=False,
    )
    return sheet if rested == guard else replace(sheet, guard=rested)


def spurred(sheet: Sheet, dice: Term, had_turn: bool) -> Sheet:
    """With dice for the attacks of one turn: this round's, or else the next. One shout counts once."""
    guard = sheet.guard
    if had_turn:
        return replace(
            sheet, guard=replace(guard, next_spurs=tuple(dict.fromkeys((*guard.next_spurs, dice))))
        )
    return replace(sheet, guard=replace(guard, spurs=tuple(dict.fromkeys((*guard.spurs, dice)))))


def after_fight(sheet: Sheet) -> Sheet:
    return replace(picked_up(sheet), guard=Guard())
