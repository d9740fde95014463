"""The exact odds of an attack, from the same function that resolves it."""

from functools import cache, lru_cache

from msgspec.structs import replace

from gmscreen.dice import odds
from gmscreen.dice.notation import parse
from gmscreen.dice.source import Dice
from gmscreen.rules.goblins import checks, health, rolls
from gmscreen.rules.goblins.attack import DEFENCES, MELEE, THROW, Attack, resolve, weapon_of
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import Sheet


@cache
def _classes(pair_sum: int, target: int, risk: bool, margin_counts: bool) -> odds.Classes:
    def effect(faces: tuple[int, ...]) -> object:
        check = checks.judge(faces, pair_sum, target, risk)
        return check.outcome, check.margin * (margin_counts and check.passed)

    return odds.classes(
        (faces for faces in odds.every_throw(2, 6) if not risk or checks.ends_risk(faces)), effect
    )


@lru_cache(maxsize=64)
def of_attack(attacker: Sheet, defender: Sheet, plan: Attack, rules: Rules) -> odds.AttackOdds:
    """What happens to the defender. A critical that kills outright does all the health that they had left."""
    # What happens to the attacker is not asked, so it need not be played out.
    plan = replace(plan, on_fumble="other", on_critical_defence="other")
    aim = rolls.aim(attacker, THROW if plan.thrown else MELEE, plan.effort, rules)
    known = {"attack": _classes(aim.pair_sum, aim.target, aim.risk, True)}
    if plan.defence != "none":
        aim = rolls.aim(defender, DEFENCES[plan.defence], plan.defence_effort, rules)
        known["defence"] = _classes(aim.pair_sum, aim.target, aim.risk, False)
    known |= odds.by_total(parse(weapon_of(attacker, plan).damage), "damage")
    left = health.left(defender, rules)

    def play(dice: Dice) -> tuple[bool, bool, int]:
        result = resolve(attacker, defender, plan, rules, dice)
        if result.blow:
            return True, result.blow.harm.lost >= left, result.blow.harm.lost
        return result.felled, result.felled, max(0, left) * result.felled

    return odds.prospects(play, known)
