"""How goblins and their foes behave in a forecast."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.campaign.model import Initiative
from gmscreen.dice.notation import parse
from gmscreen.forecast import powers
from gmscreen.forecast.battle import Battle, Simulator
from gmscreen.forecast.fighters import Fighter, Fright, SimulatedEffect
from gmscreen.forecast.sheets import Reserve
from gmscreen.games.goblins import downtime, horror
from gmscreen.i18n import N_
from gmscreen.powers.acting import roll_modifiers
from gmscreen.rules.goblins import composure, health, heroism, order, sanity
from gmscreen.rules.goblins.attack import (
    DEFENCES,
    MELEE,
    THROW,
    Attack,
    Defence,
    best_defence,
    ready_weapon,
    resolve,
    usual_effort,
    weapon_at,
)
from gmscreen.rules.goblins.body import GoblinBody
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import PLAIN, Effort
from gmscreen.rules.goblins.sheet import Pair, Sheet
from gmscreen.rules.goblins.tables import TABLES
from gmscreen.values import REMEMBERED

GoblinBattle = Battle[Sheet, Rules]
_BEST_BALM = 3  # points of health


class GoblinSimulator(Simulator[Sheet, Rules]):
    assumptions = N_(
        "Everyone strikes at the body with their first weapon and their combat talents. Whoever has a single action attacks with it. Criticals kill, and a critical defence ripostes. A crisis costs every action, and whoever is left dying dies."
    )
    left_out = N_("throws, blows to the head, risks, rerolls and Luck")
    rest_name = N_("A week’s rest after each fight")
    rest_days = TABLES.week_days
    body_type = GoblinBody
    remedy_words = health.BALM_WORDS

    def defence_takes_actions(self, rules: Rules) -> bool:
        return not rules.free_defence

    def assess(self, fighter: Fighter[Sheet], rules: Rules) -> None:
        fighter.health, fighter.standing = _condition(fighter.sheet, rules)

    def initiative(self, battle: GoblinBattle, fighter: Fighter[Sheet]) -> Initiative:
        effort = (
            Effort(effects=roll_modifiers(fighter.effects, "initiative").terms) if fighter.effects else PLAIN
        )
        _sheet, roll = order.roll(fighter.sheet, effort, battle.rules, battle.dice, fighter.id)
        band, score, *ties = order.standing(
            fighter.sheet, roll.check if roll else None, fighter.entrant.is_pc
        )
        return Initiative(band, score, tuple(ties))

    def sits_out_first_round(self, battle: GoblinBattle, fighter: Fighter[Sheet]) -> bool:
        return battle.is_surprised(fighter)

    def begin_turn(self, battle: GoblinBattle, fighter: Fighter[Sheet]) -> None:
        if not fighter.standing and fighter.sheet.fate != "dead":
            fighter.sheet = health.at_turn_start(fighter.sheet, battle.rules)

    def has_action(self, battle: GoblinBattle, fighter: Fighter[Sheet]) -> bool:
        return fighter.actions > (fighter.may_defend and not battle.rules.free_defence)

    def act(self, battle: GoblinBattle, fighter: Fighter[Sheet]) -> None:
        if fighter.tactics.tends and fighter.sheet.schooled:
            _tend(battle, fighter)
        if fighter.entrant.powers and self.has_action(battle, fighter):
            powers.use_one(battle, fighter)
        while (
            fighter.standing
            and self.has_action(battle, fighter)
            and (target := battle.choose_target(fighter))
        ):
            self._attack(battle, fighter, target)
            battle.test_morale()

    def _attack(self, battle: GoblinBattle, fighter: Fighter[Sheet], target: Fighter[Sheet]) -> None:
        rules = battle.rules
        off_guard = target.in_crisis or (battle.round == 1 and battle.is_surprised(target))
        defends = not off_guard and (rules.free_defence or (target.may_defend and target.actions > 0))
        weapon, effort, _defence, _guard = _habits(fighter, rules)
        their_weapon, _effort, defence, guard = _habits(target, rules)
        is_shot = weapon_at(fighter.sheet, weapon).ranged
        plan = Attack(weapon, their_weapon, is_shot, "body", defence if defends else "none", effort, guard)
        striker, victim = fighter.sheet, target.sheet
        result = resolve(striker, victim, plan, rules, battle.dice)
        battle.note("attack", fighter.id, target.id, plan)
        fighter.actions -= 1
        if result.defence and not rules.free_defence:
            target.actions, target.may_defend = target.actions - 1, False
        if result.attacker is not striker:
            self.endure(battle, fighter, result.attacker)
        if (sheet := result.defender) is not victim:
            if fighter.entrant.powers and sheet.wounds > victim.wounds:
                sheet = powers.after_wound(battle, fighter, weapon_at(striker, weapon).name, target, sheet)
            self.endure(battle, target, sheet)

    def endure(self, battle: GoblinBattle, fighter: Fighter[Sheet], sheet: Sheet) -> None:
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

    def frighten(self, battle: GoblinBattle, fighter: Fighter[Sheet], fright: Fright) -> None:
        """Will is spent on a loss that would bring a crisis, where the rules let it."""
        before, rules, day = fighter.sheet, battle.rules, battle.setup.day
        if fright.horror and composure.is_steeled(before, fright.horror, day):
            return
        effort = Effort(modifier=fright.modifier, effects=roll_modifiers(fighter.effects, "resistance").terms)
        battle.note("composure", fighter.id, effort, fright.horror)
        shock = horror.faced(before, effort, rules, battle.dice, fighter.id, fright.horror, day)
        sheet, stages = shock.sheet, 0 if sanity.is_mad(shock.sheet, rules) else shock.stages
        can_ignore = not shock.new_weakness and not heroism.obstacle(sheet, "ignore_sanity", before, rules)
        if stages and fighter.tactics.heroic and can_ignore:
            sheet = heroism.spend(sheet, "ignore_sanity", before, rules)
            battle.note("heroism", fighter.id, "ignore_sanity")
        elif stages:
            rounds = composure.suggest_rounds(stages, rules, battle.dice, "crisis")
            fighter.bear((*fighter.effects, SimulatedEffect(horror.UNNAMED_CRISIS, rounds, crisis=True)))
        battle.update(fighter, sheet)

    def after_victory(self, battle: GoblinBattle) -> None:
        """The healers have a round's actions left for the dying."""
        for fighter in battle.party:
            if fighter.tactics.tends and fighter.sheet.schooled and not fighter.in_crisis:
                fighter.actions = fighter.entrant.actions
                _tend(battle, fighter)
        for fighter in battle.order:
            if not fighter.entrant.is_copy:
                self.begin_turn(battle, fighter)

    def is_out(self, sheet: Sheet, rules: Rules) -> bool:
        return order.is_out(sheet, rules)

    def is_dead(self, sheet: Sheet, rules: Rules) -> bool:
        return sheet.fate == "dead"

    def is_gone(self, sheet: Sheet, rules: Rules) -> bool:
        return sheet.fate == "dead" or sanity.is_mad(sheet, rules)

    def perishes(self, sheet: Sheet, rules: Rules, won: bool) -> bool:
        return sheet.fate == "dead" or health.is_dying(sheet, rules)

    def reserves(self, sheet: Sheet, rules: Rules) -> Mapping[Reserve, int]:
        return {
            "health": max(0, health.left(sheet, rules)),
            "armour": sum([piece.cumul_left for piece in sheet.armour if not piece.natural]),
            "sanity": max(0, sanity.left(sheet, rules)),
            "points": sheet.courage + sheet.will,
        }

    def after_fight(self, sheet: Sheet, rules: Rules) -> Sheet:
        return sheet

    def after_rest(self, sheet: Sheet, rules: Rules) -> Sheet:
        return sheet if sheet.fate == "dead" else downtime.after_rest(sheet, 1, rules)


@lru_cache(maxsize=REMEMBERED)
def _condition(sheet: Sheet, rules: Rules) -> tuple[int, bool]:
    left = health.left(sheet, rules)
    return left, left > 0 and not order.is_out(sheet, rules)


_Habits = tuple[int, Effort, Defence, Effort]


def _habits(fighter: Fighter[Sheet], rules: Rules) -> _Habits:
    """Weapon, attack, defence and defence effort. Wounds lower both defences alike, so they change nothing."""
    sheet, memo = fighter.sheet, fighter.memo
    if memo is None or memo[0] != sheet.weapons or memo[1] is not fighter.effects:
        weapon = ready_weapon(sheet)
        pair = THROW if weapon_at(sheet, weapon).ranged else MELEE
        habits = _usual_habits(fighter.entrant.sheet, pair, fighter.effects, rules)
        memo = fighter.memo = sheet.weapons, fighter.effects, (weapon, *habits)
    found: _Habits = memo[2]
    return found


@lru_cache(maxsize=512)
def _usual_habits(
    sheet: Sheet, pair: Pair, effects: tuple[SimulatedEffect, ...], rules: Rules
) -> tuple[Effort, Defence, Effort]:
    defence = best_defence(replace(sheet, wounds=0, fate="alive"), rules)
    guard = usual_effort(sheet, DEFENCES[defence]) if defence != "none" else PLAIN
    return (
        replace(usual_effort(sheet, pair), effects=roll_modifiers(effects, "attack").terms),
        defence,
        replace(guard, effects=roll_modifiers(effects, "defence").terms),
    )


def _tend(battle: GoblinBattle, healer: Fighter[Sheet]) -> None:
    """A balm for each action, while those that are left could still bring the patient round."""
    for patient in battle.fallen_friends(healer):
        while health.is_dying(patient.sheet, battle.rules):
            stock = healer.actions if healer.remedies is None else healer.remedies + (patient.remedies or 0)
            balms = min(healer.actions, stock)
            if patient.health + balms * _BEST_BALM <= 0:
                break
            points = parse(health.BALM).roll(battle.dice, "balm").total
            battle.note("balm", healer.id, patient.id, points)
            healer.actions -= 1
            owner = healer if healer.remedies else patient
            owner.remedies = owner.remedies and owner.remedies - 1
            battle.update(patient, health.heal(patient.sheet, points))
