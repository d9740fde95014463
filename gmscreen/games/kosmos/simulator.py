"""How heroes and their foes behave in a forecast."""

from functools import lru_cache

from msgspec.structs import replace

from gmscreen.campaign.model import Initiative
from gmscreen.forecast.battle import Battle, Fighter, Simulator
from gmscreen.i18n import N_
from gmscreen.rules.kosmos import attack, checks, order, rescue, vitality
from gmscreen.rules.kosmos.attack import DEADLIEST, Attack
from gmscreen.rules.kosmos.checks import Effort
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.values import REMEMBERED, Term

KosmosBattle = Battle[Sheet, Rules]


class KosmosSimulator(Simulator[Sheet, Rules]):
    assumptions = N_(
        "Everyone strikes with their first weapon, at short range and in their present stance. A whole horde engages one foe, and those who focus their blows leave rabble for last. A natural 12 is devastating, or slays rabble. The dying are saved only if the party wins."
    )

    def assess(self, fighter: Fighter[Sheet], rules: Rules) -> None:
        sheet = fighter.sheet
        # A horde is as hard to finish as all its members together.
        behind = (vitality.standing(sheet) - 1) * vitality.full(sheet, rules) if sheet.members > 1 else 0
        fighter.health = vitality.left(sheet, rules) + behind
        fighter.is_horde = sheet.rank == "rabble"
        fighter.standing = not vitality.is_out(sheet, rules)

    def initiative(self, battle: KosmosBattle, fighter: Fighter[Sheet]) -> Initiative:
        sheet, rolled = fighter.sheet, None
        if sheet.rank == "hero":
            effort = Effort(circumstances=fighter.modifiers)
            aim = order.aim_reaction(
                sheet, [enemy.sheet for enemy in battle.opponents(fighter)], "ordinary", effort
            )
            rolled = checks.roll(sheet, aim, effort, battle.rules, battle.dice, fighter.id)[1]
        return Initiative(order.band(sheet, rolled), order.tie_breaker(sheet))

    def begin_round(self, battle: KosmosBattle) -> None:
        for fighter in battle.order:
            fighter.sheet = attack.for_new_round(fighter.sheet)

    def lie_down(self, battle: KosmosBattle, fighter: Fighter[Sheet]) -> None:
        _take(battle, fighter, vitality.bleed(fighter.sheet, battle.rules), 0)

    def sits_out_first_round(self, battle: KosmosBattle, fighter: Fighter[Sheet]) -> bool:
        enemies = (other.initiative.band for other in battle.order if other.is_foe != fighter.is_foe)
        return order.loses_first_round(fighter.initiative.band, max(enemies, default=0))

    def act(self, battle: KosmosBattle, fighter: Fighter[Sheet]) -> None:
        sheet = fighter.sheet
        if sheet.guard.winded:
            battle.update(fighter, replace(sheet, guard=replace(sheet.guard, winded=False)))
        elif (
            (fighter.actions or sheet.guard.carnage)
            and sheet.guard.stance != "total"
            and (target := battle.choose_target(fighter))
        ):
            plan = _plan(sheet, fighter.initiative.band, fighter.modifiers)
            result = attack.resolve(sheet, target.sheet, plan, battle.rules, battle.dice)
            battle.note("attack", fighter.id, target.id, plan)
            fighter.actions = 0
            battle.update(fighter, result.attacker)
            _take(battle, target, result.defender, result.lost)

    def perishes(self, sheet: Sheet, rules: Rules, won: bool) -> bool:
        """Victors tend their dying."""
        return vitality.is_dead(sheet, rules) or (not won and vitality.is_dying(sheet, rules))

    def is_dead(self, sheet: Sheet, rules: Rules) -> bool:
        return vitality.is_dead(sheet, rules)


@lru_cache(maxsize=REMEMBERED)
def _plan(sheet: Sheet, band: int, modifiers: tuple[Term, ...]) -> Attack:
    effort = Effort(circumstances=order.attack_terms(band) + modifiers)
    return Attack(attack.ready_weapon(sheet), effort=effort, options=DEADLIEST)


def _take(battle: KosmosBattle, fighter: Fighter[Sheet], sheet: Sheet, damage: int) -> None:
    """The new sheet, after one point if it would otherwise leave the fighter down."""
    rules = battle.rules
    if fighter.tactics.heroic and sheet.wounds > fighter.sheet.wounds and vitality.is_out(sheet, rules):
        uses = rescue.allowed(sheet, fighter.sheet, rules, damage > 0, damage > 0)
        if "parry" in uses:
            items = list(rescue.sacrifices(sheet))
            item = rescue.SHIELD if rescue.SHIELD in items else items[-1]
            sheet = rescue.parry(sheet, fighter.sheet, damage, item, rules)
            battle.note("parry", fighter.id, item)
        elif "defy_death" in uses and vitality.is_dead(sheet, rules):
            sheet = rescue.defy_death(sheet, rules)
            battle.note("defy_death", fighter.id)
        elif "scratch" in uses:
            sheet = rescue.scratch(sheet, fighter.sheet, damage, rules, battle.dice)
            battle.note("scratch", fighter.id)
    battle.update(fighter, sheet)
