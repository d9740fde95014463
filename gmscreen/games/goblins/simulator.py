"""How goblins and their foes behave in a forecast."""

from functools import lru_cache

from msgspec.structs import replace

from gmscreen.campaign.model import Initiative
from gmscreen.forecast.battle import Battle, Fighter, Simulator
from gmscreen.i18n import N_
from gmscreen.rules.goblins import health, heroism, order
from gmscreen.rules.goblins.attack import (
    DEFENCES,
    MELEE,
    Attack,
    Defence,
    best_defence,
    ready_weapon,
    resolve,
    usual_effort,
)
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import PLAIN, Effort
from gmscreen.rules.goblins.sheet import Sheet
from gmscreen.values import REMEMBERED, Term

GoblinBattle = Battle[Sheet, Rules]


class GoblinSimulator(Simulator[Sheet, Rules]):
    assumptions = N_(
        "Everyone strikes at the body with their first weapon and their combat talents. Whoever has a single action attacks with it. Criticals kill, and a critical defence ripostes. A crisis costs every action, and whoever is left dying dies."
    )
    defence_takes_actions = True

    def assess(self, fighter: Fighter[Sheet], rules: Rules) -> None:
        fighter.health, fighter.standing = _condition(fighter.sheet, rules)

    def initiative(self, battle: GoblinBattle, fighter: Fighter[Sheet]) -> Initiative:
        effort = Effort(effects=fighter.modifiers) if fighter.modifiers else PLAIN
        _sheet, roll = order.roll(fighter.sheet, effort, battle.rules, battle.dice, fighter.id)
        band, score, *ties = order.standing(
            fighter.sheet, roll.check if roll else None, fighter.entrant.is_pc
        )
        return Initiative(band, score, tuple(ties))

    def lie_down(self, battle: GoblinBattle, fighter: Fighter[Sheet]) -> None:
        if fighter.sheet.fate != "dead":
            fighter.sheet = health.at_turn_start(fighter.sheet, battle.rules)

    def act(self, battle: GoblinBattle, fighter: Fighter[Sheet]) -> None:
        rules = battle.rules
        kept = fighter.may_defend and not rules.free_defence
        while fighter.standing and fighter.actions > kept and (target := battle.choose_target(fighter)):
            defends = not target.in_crisis and (
                rules.free_defence or (target.may_defend and target.actions > 0)
            )
            weapon, effort, _defence, _guard = _habits(fighter, rules)
            their_weapon, _effort, defence, guard = _habits(target, rules)
            plan = Attack(weapon, their_weapon, False, "body", defence if defends else "none", effort, guard)
            striker, victim = fighter.sheet, target.sheet
            result = resolve(striker, victim, plan, rules, battle.dice)
            if battle.trace is not None:
                battle.note("attack", fighter.id, target.id, plan)
            fighter.actions -= 1
            if result.defence and not rules.free_defence:
                target.actions, target.may_defend = target.actions - 1, False
            if result.attacker is not striker:
                _take(battle, fighter, result.attacker)
            if result.defender is not victim:
                _take(battle, target, result.defender)

    def perishes(self, sheet: Sheet, rules: Rules, won: bool) -> bool:
        return health.at_turn_start(sheet, rules).fate == "dead"

    def is_dead(self, sheet: Sheet, rules: Rules) -> bool:
        return sheet.fate == "dead"

    def armour(self, sheet: Sheet) -> int:
        return sum([piece.cumul_left for piece in sheet.armour])


@lru_cache(maxsize=REMEMBERED)
def _condition(sheet: Sheet, rules: Rules) -> tuple[int, bool]:
    left = health.left(sheet, rules)
    return left, left > 0 and not order.is_out(sheet, rules)


_Habits = tuple[int, Effort, Defence, Effort]


def _habits(fighter: Fighter[Sheet], rules: Rules) -> _Habits:
    """Weapon, attack, defence and defence effort. Wounds lower both defences alike, so they change nothing."""
    sheet, memo = fighter.sheet, fighter.memo
    if memo is None or memo[0] != sheet.weapons or memo[1] is not fighter.modifiers:
        habits = _usual_habits(fighter.entrant.sheet, fighter.modifiers, rules)
        memo = fighter.memo = sheet.weapons, fighter.modifiers, (ready_weapon(sheet), *habits)
    found: _Habits = memo[2]
    return found


@lru_cache(maxsize=512)
def _usual_habits(sheet: Sheet, modifiers: tuple[Term, ...], rules: Rules) -> tuple[Effort, Defence, Effort]:
    defence = best_defence(replace(sheet, wounds=0, fate="alive"), rules)
    guard = usual_effort(sheet, DEFENCES[defence]) if defence != "none" else PLAIN
    return replace(usual_effort(sheet, MELEE), effects=modifiers), defence, replace(guard, effects=modifiers)


def _take(battle: GoblinBattle, fighter: Fighter[Sheet], sheet: Sheet) -> None:
    """The new sheet, less what Courage can do to keep the fighter alive."""
    rules = battle.rules
    if fighter.tactics.heroic and sheet.courage and health.is_dying(sheet, rules):
        before, uses = fighter.sheet, ["ignore_health"]
        if heroism.obstacle(sheet, "ignore_health", before, rules):
            stages = -health.left(sheet, rules) // health.stage_size(sheet, rules) + 1
            uses = ["regain_health"] * stages if stages <= sheet.courage else []
        for use in uses:
            sheet = heroism.spend(sheet, use, before, rules)
            battle.note("heroism", fighter.id, use)
    battle.update(fighter, sheet)
