"""How heroes and their foes behave in a forecast."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.campaign.model import Initiative
from gmscreen.forecast import powers
from gmscreen.forecast.battle import Battle, Simulator
from gmscreen.forecast.fighters import Fighter, SimulatedEffect
from gmscreen.forecast.sheets import Reserve
from gmscreen.games.kosmos import careers, combat
from gmscreen.i18n import N_
from gmscreen.powers.acting import roll_modifiers, strike
from gmscreen.powers.model import Power
from gmscreen.rules.kosmos import (
    attack,
    checks,
    clash,
    gifts,
    order,
    points,
    rescue,
    spells,
    traits,
    vitality,
)
from gmscreen.rules.kosmos.attack import DEADLIEST, Attack
from gmscreen.rules.kosmos.body import KosmosBody, against, swayed
from gmscreen.rules.kosmos.checks import PLAIN, Effort
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.order import Situation
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.rules.kosmos.spells import Spell
from gmscreen.values import REMEMBERED, Name

KosmosBattle = Battle[Sheet, Rules]
_WOUNDING = spells.usual(spells.CIRCLES["first"])


class KosmosSimulator(Simulator[Sheet, Rules]):
    assumptions = N_(
        "Everyone strikes with their first weapon, at short range and in their present stance. A whole horde engages one foe, and those who focus their blows leave rabble for last. A natural 12 is devastating, or slays rabble. The dying are saved only if the party wins. A sorcerer wounds with a spell of the first circle when it is likelier to land than a blow. Priests who spend points put their faith into their own attacks."
    )
    left_out = N_(
        "ranges, changes of stance, points and careers on a roll, other spells, human shields and escapes"
    )
    rest_name = N_("A short rest after each fight")
    rest_days = 0
    body_type = KosmosBody

    def assess(self, fighter: Fighter[Sheet], rules: Rules) -> None:
        fighter.health, fighter.heads, fighter.standing = _condition(fighter.sheet, rules)
        fighter.is_horde = fighter.sheet.rank == "rabble"

    def initiative(self, battle: KosmosBattle, fighter: Fighter[Sheet]) -> Initiative:
        sheet, rolled = fighter.sheet, None
        if sheet.rank == "hero":
            effort = (
                swayed(PLAIN, roll_modifiers(fighter.effects, "initiative")) if fighter.effects else PLAIN
            )
            enemies = [enemy.sheet for enemy in battle.opponents(fighter)]
            aim = order.aim_reaction(sheet, enemies, _situation(battle, fighter), effort)
            rolled = checks.roll(sheet, aim, effort, battle.rules, battle.dice, fighter.id)[1]
        return Initiative(order.band(sheet, rolled), order.tie_breaker(sheet))

    def begin_round(self, battle: KosmosBattle) -> None:
        for fighter in battle.order:
            fighter.sheet = attack.for_new_round(fighter.sheet)

    def acts_last(self, sheet: Sheet) -> bool:
        return sheet.guard.acts_last

    def sits_out_first_round(self, battle: KosmosBattle, fighter: Fighter[Sheet]) -> bool:
        enemies = (other.initiative.band for other in battle.order if other.is_foe != fighter.is_foe)
        return order.loses_first_round(fighter.initiative.band, max(enemies, default=0))

    def begin_turn(self, battle: KosmosBattle, fighter: Fighter[Sheet]) -> None:
        sheet = fighter.sheet
        if not fighter.standing:
            _take(battle, fighter, vitality.bleed(sheet, battle.rules), damaged=False)
        else:
            _catch_breath(battle, fighter)

    def has_action(self, battle: KosmosBattle, fighter: Fighter[Sheet]) -> bool:
        guard = fighter.sheet.guard
        can_strike = fighter.actions or guard.attacks_due or attack.members_waiting(fighter.sheet)
        return guard.stance != "total" and bool(can_strike)

    def casts_at(self, battle: KosmosBattle, fighter: Fighter[Sheet], target: Fighter[Sheet]) -> bool:
        return _better_spell(battle, fighter, target, _plan_against(battle, fighter, target)) is not None

    def act(self, battle: KosmosBattle, fighter: Fighter[Sheet]) -> None:
        if fighter.actions:  # an effect may have wounded them since their turn began
            _catch_breath(battle, fighter)
        if fighter.actions and fighter.sheet.traits:
            _call_out(battle, fighter)
        if fighter.actions and fighter.tactics.tends and fighter.sheet.careers:
            _give_first_aid(battle, fighter)
        if fighter.actions and fighter.entrant.powers:
            powers.use_one(battle, fighter)
        while self.has_action(battle, fighter) and (target := battle.choose_target(fighter)):
            plan = _plan_against(battle, fighter, target)
            if _acts_otherwise(battle, fighter, target, plan):
                fighter.actions = 0
                return
            _strike(battle, fighter, target, plan)

    def endure(self, battle: KosmosBattle, fighter: Fighter[Sheet], sheet: Sheet) -> None:
        _take(battle, fighter, sheet)

    def after_victory(self, battle: KosmosBattle) -> None:
        """Heroes at 0 wake, the dying are taken to be stabilised, and the best healer sees to every wound."""
        for fighter in battle.order if battle.setup.has_foes else ():
            battle.update(fighter, vitality.wake(fighter.sheet, battle.rules))
        camp = [fighter for fighter in battle.order if not fighter.is_foe and not fighter.away]
        for fighter in camp:
            if vitality.is_dying(fighter.sheet, battle.rules):
                battle.note("saved", fighter.id)
                fighter.sheet = replace(fighter.sheet, stable=True)
        healers = [
            (c.rank, f.id)
            for f in battle.party
            if f.tactics.tends and (c := _healing_career(f.entrant.sheet))
        ]
        rank, healer = max(healers, default=(0, ""))
        if rank and battle.setup.has_foes:
            camp = [fighter for fighter in camp if not fighter.entrant.is_copy]
            battle.note("tend", healer, [fighter.id for fighter in camp])
            for fighter in camp:
                if vitality.can_be_tended(fighter.sheet, battle.rules):
                    battle.update(fighter, vitality.tend(fighter.sheet, rank))

    def is_out(self, sheet: Sheet, rules: Rules) -> bool:
        return vitality.is_out(sheet, rules)

    def is_dead(self, sheet: Sheet, rules: Rules) -> bool:
        return vitality.is_dead(sheet, rules)

    def perishes(self, sheet: Sheet, rules: Rules, won: bool) -> bool:
        return vitality.is_dead(sheet, rules) or (not won and vitality.is_dying(sheet, rules))

    def reserves(self, sheet: Sheet, rules: Rules) -> Mapping[Reserve, int]:
        return {"health": max(0, vitality.left(sheet, rules)), "points": points.left(sheet, rules)}

    def after_fight(self, sheet: Sheet, rules: Rules) -> Sheet:
        return attack.after_fight(sheet)

    def after_rest(self, sheet: Sheet, rules: Rules) -> Sheet:
        return vitality.rest(sheet, self.rest_days, rules)

    def unused(self, sheet: Sheet) -> Iterable[Name]:
        counted = {trait.name for trait in sheet.traits if trait.effect != "called"}
        return [name for name in (*sheet.boons, *sheet.flaws) if name not in counted]


_healing_career = lru_cache(maxsize=512)(careers.for_first_aid)


@lru_cache(maxsize=REMEMBERED)
def _condition(sheet: Sheet, rules: Rules) -> tuple[int, int, bool]:
    heads = vitality.standing(sheet)
    # A horde is as hard to finish as all its members together.
    behind = (heads - 1) * vitality.full(sheet, rules) if sheet.members > 1 else 0
    return vitality.left(sheet, rules) + behind, heads, not vitality.is_out(sheet, rules)


def _situation(battle: KosmosBattle, fighter: Fighter[Sheet]) -> Situation:
    if battle.setup.surprised is None:
        return "ordinary"
    return "surprised" if battle.is_surprised(fighter) else "ambushing"


@lru_cache(maxsize=4096)
def _plan(
    weapon: int,
    band: int,
    own: tuple[SimulatedEffect, ...],
    theirs: tuple[SimulatedEffect, ...],
    caught_out: bool,
) -> Attack:
    effort = swayed(
        swayed(Effort(circumstances=order.attack_terms(band)), roll_modifiers(own, "attack")), against(theirs)
    )
    return Attack(weapon, effort=effort, options=DEADLIEST, caught_out=caught_out)


def _plan_against(battle: KosmosBattle, fighter: Fighter[Sheet], target: Fighter[Sheet]) -> Attack:
    caught_out = order.is_caught_out(target.initiative.band, battle.round)
    weapon = attack.ready_weapon(fighter.sheet)
    plan = _plan(weapon, fighter.initiative.band, fighter.effects, target.effects, caught_out)
    waiting = attack.members_waiting(fighter.sheet)
    return replace(plan, engaged=waiting) if waiting else plan


def _strike(battle: KosmosBattle, fighter: Fighter[Sheet], target: Fighter[Sheet], plan: Attack) -> None:
    sheet = fighter.sheet
    if not (sheet.guard.attacks_due or plan.engaged):
        fighter.actions -= 1
    if fighter.tactics.heroic and gifts.faith_left(sheet, battle.rules):
        battle.note("faith", fighter.id)
        sheet = gifts.spend_faith(sheet, battle.rules)
        plan = replace(plan, effort=replace(plan.effort, dice=(*plan.effort.dice, gifts.BLESSING)))
    result = attack.resolve(sheet, target.sheet, plan, battle.rules, battle.dice)
    battle.note("attack", fighter.id, target.id, plan)
    battle.update(fighter, attack.after_engaging(result.attacker, plan) if plan.engaged else result.attacker)
    hurt = result.defender
    if fighter.entrant.powers and result.lost:
        hurt = powers.after_wound(battle, fighter, attack.weapon_at(sheet, plan.weapon).name, target, hurt)
    _take(battle, target, hurt, by_attack=True)
    battle.test_morale()


def _acts_otherwise(
    battle: KosmosBattle, fighter: Fighter[Sheet], target: Fighter[Sheet], plan: Attack
) -> bool:
    """Does what takes the place of this attack, if anything does."""
    sheet = fighter.sheet
    if spell := _better_spell(battle, fighter, target, plan):
        _cast(battle, fighter, target, spell)
    elif clash.is_clash(sheet, target.sheet):
        battle.note("clash", fighter.id, target.id, plan)
        survivors, struck = clash.resolve(sheet, target.sheet, plan, battle.dice)
        target.actions = 0
        battle.update(target, struck)
        battle.update(fighter, survivors)
        battle.test_morale()
    elif attack.must_reload(sheet, attack.weapon_of(sheet, plan)):
        battle.note("reload", fighter.id)
        fighter.sheet = attack.with_reloading(sheet, sheet.guard.reloading - 1)
    else:
        return False
    return True


def _better_spell(
    battle: KosmosBattle, fighter: Fighter[Sheet], target: Fighter[Sheet], plan: Attack
) -> Spell | None:
    sheet, rules = fighter.sheet, battle.rules
    power = gifts.power_left(sheet, rules)
    if not (power and fighter.actions) or power < spells.cost(sheet, _WOUNDING):
        return None
    spell = replace(_WOUNDING, effort=swayed(PLAIN, roll_modifiers(fighter.effects, "action")))
    by_spell, by_blow = spells.aim(sheet, (), spell, rules), attack.aim(sheet, target.sheet, plan)
    return spell if checks.chance_to_pass(by_spell, rules) > checks.chance_to_pass(by_blow, rules) else None


def _cast(battle: KosmosBattle, fighter: Fighter[Sheet], target: Fighter[Sheet], spell: Spell) -> None:
    battle.note("spell", fighter.id, target.id, spell)
    fighter.sheet, roll = spells.cast(fighter.sheet, (), spell, battle.rules, battle.dice)
    if roll and roll.passed:
        body = battle.body(target, target.sheet)
        strike(Power(spell.name, damage=spell.damage), {target.id: body}, battle.dice)
        _take(battle, target, body.sheet)
        battle.test_morale()


def _catch_breath(battle: KosmosBattle, fighter: Fighter[Sheet]) -> None:
    if (sheet := fighter.sheet).guard.winded:
        battle.update(fighter, replace(sheet, guard=replace(sheet.guard, winded=False)))
        fighter.actions = 0


def _call_out(battle: KosmosBattle, fighter: Fighter[Sheet]) -> None:
    """A war cry or an inspiring word, as soon as it is free."""
    day = battle.setup.day
    for boon in traits.having(fighter.sheet, *traits.CALLS):
        if combat.call_is_free(fighter.sheet, boon, day):
            battle.note("call", fighter.id, boon)
            fighter.sheet = combat.after_free_call(fighter.sheet, boon, day)
            at_foes, dice = combat.call_dice(boon)
            for other in battle.opponents(fighter) if at_foes else battle.friends(fighter):
                if other is not fighter:
                    other.sheet = attack.spurred(other.sheet, dice, other.had_turn)


def _give_first_aid(battle: KosmosBattle, healer: Fighter[Sheet]) -> None:
    """To one who has no point with which to defy death."""
    rules, career = battle.rules, _healing_career(healer.entrant.sheet)
    for patient in battle.fallen_friends(healer) if career else ():
        defiant = patient.tactics.heroic and points.left(patient.sheet, rules)
        if vitality.is_dying(patient.sheet, rules) and not defiant:
            effort = swayed(PLAIN, roll_modifiers(healer.effects, "action"))
            battle.note("first_aid", healer.id, patient.id, career, effort)
            aim = rescue.aim_first_aid(healer.sheet, patient.sheet, career, effort, rules)
            healer.sheet, roll = checks.roll(healer.sheet, aim, effort, rules, battle.dice, healer.id)
            if roll.passed:
                patient.sheet = replace(patient.sheet, stable=True)
            healer.actions = 0
            return


def _take(
    battle: KosmosBattle, fighter: Fighter[Sheet], sheet: Sheet, damaged: bool = True, by_attack: bool = False
) -> None:
    """The new sheet, after one point if it would otherwise leave the fighter down."""
    rules, before = battle.rules, fighter.sheet
    lost = sheet.wounds - before.wounds
    if fighter.tactics.heroic and lost > 0 and vitality.is_out(sheet, rules):
        uses = rescue.allowed(sheet, before, rules, damaged, by_attack)
        if "parry" in uses:
            items = list(rescue.sacrifices(sheet))
            item = rescue.SHIELD if rescue.SHIELD in items else items[-1]
            sheet = rescue.parry(sheet, before, lost, item, rules)
            battle.note("parry", fighter.id, item)
        elif "defy_death" in uses and vitality.is_dead(sheet, rules):
            sheet = rescue.defy_death(sheet, rules)
            battle.note("defy_death", fighter.id, damaged)
        elif "scratch" in uses:
            sheet = rescue.scratch(sheet, before, lost, rules, battle.dice)
            battle.note("scratch", fighter.id)
    battle.update(fighter, sheet)
