"""A spell: what it costs, and its roll. What it does is the GM's to say."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.powers.model import Condition, Damage
from gmscreen.rules.kosmos import checks, gifts
from gmscreen.rules.kosmos.checks import PLAIN, Aim, Effort, Roll
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.rules.kosmos.tables import HEAVY_ARMOUR, TABLES, TERMS, Circle, Step
from gmscreen.values import Name, Term, Value, total

CIRCLES = TABLES.sorcery.circles


class Spell(Value, frozen=True):
    circle: Circle
    difficulty: Step | None  # None needs no roll
    conditions: int = 1  # that are met
    on_the_mind: bool = False
    damage: Damage | None = None
    effect: Condition | None = None
    name: Name = ""
    effort: Effort = PLAIN


def usual(circle: Circle) -> Spell:
    step = next((each for each in TABLES.difficulties if each.modifier in circle.difficulties), None)
    return Spell(circle, step, damage=Damage(circle.damage) if circle.damage else None)


def cost_terms(caster: Sheet, spell: Spell) -> tuple[Term, ...]:
    circle = spell.circle
    armour = min(worn.fixed, HEAVY_ARMOUR.fixed) if (worn := caster.removable_armour) else 0
    saved = min(max(0, spell.conditions - 1), circle.cost + armour - circle.minimum)
    terms = Term(circle.name, circle.cost), Term(TERMS["armour"], armour), Term(TERMS["conditions"], -saved)
    return tuple(term for term in terms if term.value)


def cost(caster: Sheet, spell: Spell) -> int:
    return total(cost_terms(caster, spell))


def check_power(caster: Sheet, spell: Spell, rules: Rules) -> None:
    due, left = cost(caster, spell), gifts.power_left(caster, rules)
    if due > left:
        message = _("This spell costs {cost}, and the arcane power left is {n}.")
        raise Refusal(message.format(cost=due, n=left), "circle")


def aim(caster: Sheet, targets: Iterable[Sheet], spell: Spell, rules: Rules) -> Aim:
    """Against several minds, the best counts."""
    terms = [Term(spell.difficulty.name, spell.difficulty.modifier)] if spell.difficulty else []
    if spell.on_the_mind:
        terms.append(Term(TERMS["target_mind"], -max((each.mind for each in targets), default=0)))
    given = (*(term for term in terms if term.value), *spell.effort.circumstances)
    career = gifts.career_with("sorcery", caster.careers, rules)
    return checks.aim_action(caster, "mind", career, replace(spell.effort, circumstances=given))


def cast(
    caster: Sheet, targets: Iterable[Sheet], spell: Spell, rules: Rules, dice: Dice
) -> tuple[Sheet, Roll | None]:
    """The power is spent whether or not the spell works."""
    check_power(caster, spell, rules)
    circle = spell.circle
    spent = getattr(caster.drain, circle.comes_back) + cost(caster, spell) - circle.for_good
    drain = replace(caster.drain, **{circle.comes_back: spent})
    paid = replace(caster, drain=drain, arcane_lost=caster.arcane_lost + circle.for_good)
    if spell.difficulty is None:
        return checks.back_on_feet(paid), None
    return checks.roll(paid, aim(caster, targets, spell, rules), spell.effort, rules, dice, "spell")
