"""The action roll: 2d6 and modifiers, for 9 or more."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal

from msgspec.structs import replace

from gmscreen.dice.notation import keep
from gmscreen.dice.source import Dice, Faces, throw_for_total
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.rules.kosmos import points, traits
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Ability, Armour, Attribute, Career, Hindrance, Sheet
from gmscreen.rules.kosmos.tables import MEDIUM_ARMOUR, TABLES, TERMS
from gmscreen.values import Term, Value, total

Outcome = Literal["failure", "success", "heroic_success", "legendary_success"]
MOST_EXTRA_DICE = 4
_FLOORED = Term(TERMS["floored"], -1)


class Effort(Value, frozen=True):
    """What the GM and the player bring to a roll."""

    bonus: int = 0
    penalty: int = 0
    circumstances: tuple[Term, ...] = ()
    favour: bool = False  # a point to throw all the dice again
    upgrade: bool = False  # a point to make the success heroic, or legendary
    rewarded: bool = False  # a natural 2 is accepted as a critical failure, which earns a point
    dice: tuple[Term, ...] = ()  # bonus and penalty dice that have a name


PLAIN = Effort()


class Aim(Value, frozen=True):
    """A roll before the dice."""

    terms: tuple[Term, ...]
    modifier: int
    extra: int  # bonus dice less penalty dice
    dice: tuple[Term, ...] = ()  # those of them that have a name


class Roll(Value, frozen=True):
    aim: Aim
    faces: Faces
    natural: int
    total: int
    outcome: Outcome
    favour: bool = False
    upgraded: bool = False
    rerolled: Faces = ()  # the throw that a divine favour replaced
    rewarded: bool = False

    @property
    def kept(self) -> Faces:
        """The pair that counts, in the order thrown."""
        kept = list(self.faces)
        for face in self.set_aside:
            kept.remove(face)
        return tuple(kept)

    @property
    def set_aside(self) -> Faces:
        return tuple((Counter(self.faces) - Counter(keep(self.faces, 2, self.aim.extra))).elements())

    @property
    def passed(self) -> bool:
        return self.outcome != "failure"

    @property
    def options(self) -> int:
        """How many combat options it earns."""
        return {"heroic_success": 1, "legendary_success": 2}.get(self.outcome, 0)


def _is_harness(sheet: Sheet, armour: Armour) -> bool:
    return armour.fixed <= MEDIUM_ARMOUR.fixed and sheet.trait_total("harness") > 0


def score_terms(sheet: Sheet, name: Attribute | Ability) -> tuple[Term, ...]:
    """A score, and what the character's gear takes off it."""
    terms: tuple[Term, ...] = (Term(TERMS[name], sheet.score(name)),)
    if name == "agility":
        if sheet.armour and sheet.armour.agility_penalty and not _is_harness(sheet, sheet.armour):
            terms += (Term(TERMS["armour"], -sheet.armour.agility_penalty),)
        if sheet.shield == "large":
            terms += (Term(TERMS["shield"], -1),)
    elif name == "initiative" and sheet.helmet:
        terms += (Term(TERMS["helmet"], -1),)
    return terms


def aim(terms: tuple[Term, ...], effort: Effort, dice: tuple[Term, ...] = ()) -> Aim:
    terms += effort.circumstances
    dice += effort.dice
    extra = max(-MOST_EXTRA_DICE, min(effort.bonus - effort.penalty + total(dice), MOST_EXTRA_DICE))
    return Aim(terms, total(terms), extra, dice)


def hindrance_dice(sheet: Sheet, kind: Hindrance) -> tuple[Term, ...]:
    count = sheet.hindrances.count(kind)
    return (Term(TERMS["precise"], -count),) * bool(count) + (_FLOORED,) * sheet.guard.floored


def back_on_feet(sheet: Sheet) -> Sheet:
    return replace(sheet, guard=replace(sheet.guard, floored=False)) if sheet.guard.floored else sheet


def aim_action(sheet: Sheet, attribute: Attribute, skill: Ability | Career | None, effort: Effort) -> Aim:
    """A combat ability or a career, never both."""
    terms = score_terms(sheet, attribute)
    kind: Hindrance = attribute
    if isinstance(skill, Career):
        terms += (Term(skill.name, skill.rank),)
    elif skill:
        terms += score_terms(sheet, skill)
        kind = skill if skill == "melee" or skill == "ranged" else attribute
    alertness = traits.terms(sheet, "reaction") if is_a_reaction(attribute, skill) else ()
    return aim(terms, effort, hindrance_dice(sheet, kind) + alertness)


def is_a_reaction(attribute: Attribute, skill: Ability | Career | None) -> bool:
    return (attribute, skill) == ("mind", "initiative")


def judge(natural: int, modifier: int, plain_twelve: bool) -> Outcome:
    if natural == 12:
        return "success" if plain_twelve and 11 + modifier < TABLES.target else "heroic_success"
    return "success" if natural > 2 and natural + modifier >= TABLES.target else "failure"


def roll(
    sheet: Sheet, aimed: Aim, effort: Effort, rules: Rules, dice: Dice, purpose: str
) -> tuple[Sheet, Roll]:
    count = 2 + abs(aimed.extra)
    faces = throw_for_total(dice, purpose, count, 6, 2)
    rerolled = faces if effort.favour else ()
    if effort.favour:
        sheet = points.spend(sheet, rules)
        faces = throw_for_total(dice, f"{purpose}/favour", count, 6, 2)
    natural = sum(keep(faces, 2, aimed.extra))
    outcome = judge(natural, aimed.modifier, rules.plain_twelve)
    result = Roll(aimed, faces, natural, natural + aimed.modifier, outcome, effort.favour, rerolled=rerolled)
    if sheet.guard.floored and _FLOORED in aimed.dice:
        sheet = back_on_feet(sheet)
    if effort.rewarded and natural == 2:
        sheet, result = points.gain(sheet), replace(result, rewarded=True)
    if not effort.upgrade:
        return sheet, result
    if not result.passed:
        raise Refusal(_("Only a success can be made heroic."))
    # Only a natural 12 is heroic by itself, so only a natural 12 can become legendary.
    better: Outcome = "heroic_success" if outcome == "success" else "legendary_success"
    return points.spend(sheet, rules, mesure=True), replace(result, outcome=better, upgraded=True)


@cache
def naturals(extra: int) -> dict[int, Fraction]:
    """The exact chance of each total of the kept pair."""
    counts = Counter(sum(keep(faces, 2, extra)) for faces in product(range(1, 7), repeat=2 + abs(extra)))
    return {natural: Fraction(counts[natural], counts.total()) for natural in sorted(counts)}


def odds(aimed: Aim, rules: Rules) -> dict[Outcome, Fraction]:
    chances: dict[Outcome, Fraction] = {
        "heroic_success": Fraction(0),
        "success": Fraction(0),
        "failure": Fraction(0),
    }
    for natural, chance in naturals(aimed.extra).items():
        chances[judge(natural, aimed.modifier, rules.plain_twelve)] += chance
    return chances


def chance_to_pass(aimed: Aim, rules: Rules) -> Fraction:
    return 1 - odds(aimed, rules)["failure"]
