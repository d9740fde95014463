"""A character's roll: the target with every term that makes it, and the heroism spent on it."""

from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from gmscreen.dice.source import Dice, Faces
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.rules.goblins import checks, health, sanity
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import PHYSICAL, Pair, Point, Sheet, Trait
from gmscreen.values import REMEMBERED, Bilingual, Term, Value, total

WOUNDS = Bilingual("wounds", "blessures")
SANITY = Bilingual("sanity", "raison")
MODIFIER = Bilingual("GM", "MJ")
POINT_NAMES: dict[Point, Bilingual] = {
    "luck": Bilingual("Luck", "Chance"),
    "will": Bilingual("Will", "Volonté"),
    "courage": Bilingual("Courage", "Courage"),
}


class Effort(Value, frozen=True, cache_hash=True):
    """What the GM and the player bring to a roll."""

    talents: tuple[Trait, ...] = ()
    weaknesses: tuple[Trait, ...] = ()
    modifier: int = 0
    risk: bool = False
    rerolls: tuple[Point, ...] = ()
    effects: tuple[Term, ...] = ()


PLAIN = Effort()


class Aim(Value, frozen=True):
    """A roll before the dice."""

    terms: tuple[Term, ...]
    pair_sum: int
    target: int
    risk: bool
    used: tuple[Point, ...]  # waiting points that this roll uses up

    @property
    def chance(self) -> Fraction:
        return checks.chance_to_pass(self.pair_sum, self.target, self.risk)


class Roll(Value, frozen=True):
    aim: Aim
    check: checks.Check
    rerolls: tuple[Point, ...]
    standing: Faces  # as thrown, before a Risk makes a double of them


def points_for(pair: Pair) -> tuple[Point, ...]:
    """R21: a mixed pair accepts either point."""
    first, second = pair[0] in PHYSICAL, pair[1] in PHYSICAL
    if first != second:
        return ("courage", "will")
    return ("courage",) if first else ("will",)


@lru_cache(maxsize=REMEMBERED)
def aim(sheet: Sheet, pair: Pair, effort: Effort, rules: Rules) -> Aim:
    first, second = pair
    physical, mental = (
        first in PHYSICAL or second in PHYSICAL,
        first not in PHYSICAL or second not in PHYSICAL,
    )
    wounds = health.penalty(sheet, rules) if physical or rules.penalty_on_every_roll else 0  # R5
    shaken = sanity.penalty(sheet, rules) if mental else 0
    return _add_up(pair, getattr(sheet, first), getattr(sheet, second), effort, wounds, shaken, sheet.waiting)


@lru_cache(maxsize=4096)
def _add_up(
    pair: Pair, first: int, second: int, effort: Effort, wounds: int, shaken: int, waiting: tuple[Point, ...]
) -> Aim:
    terms = [Term(pair[0], first), Term(pair[1], second)]
    terms += [Term(talent.name, talent.level) for talent in effort.talents]  # R2
    weaknesses = [Term(weakness.name, -weakness.level) for weakness in effort.weaknesses]
    possible = (Term(MODIFIER, effort.modifier), *effort.effects, Term(WOUNDS, wounds), Term(SANITY, shaken))
    circumstances = [term for term in possible if term.value]
    terms += weaknesses + circumstances

    used = tuple(point for point in waiting if point in points_for(pair))
    if used:
        ignored = sum(term.value for term in circumstances if term.value < 0)
        if "will" in used:  # only Will overcomes a weakness, and only one
            ignored += min((term.value for term in weaknesses), default=0)
        terms.append(Term(POINT_NAMES["will" if "will" in used else "courage"], -ignored))
    explained = tuple(terms)
    return Aim(explained, first + second, total(explained), effort.risk, used)


def roll(
    sheet: Sheet, pair: Pair, effort: Effort, rules: Rules, dice: Dice, purpose: str
) -> tuple[Sheet, Roll]:
    aimed = aim(sheet, pair, effort, rules)
    if aimed.used:
        sheet = replace(sheet, waiting=tuple(point for point in sheet.waiting if point not in aimed.used))
    for point in effort.rerolls:
        if point not in points_for(pair):
            raise Refusal(_("Courage rerolls a physical roll, and Will a mental one."))
        sheet = replace(spend(sheet, point), xp_debt=sheet.xp_debt + effort.risk)
    faces = checks.throw(dice, purpose, effort.risk, len(effort.rerolls))
    return sheet, Roll(
        aimed, checks.judge(faces, aimed.pair_sum, aimed.target, effort.risk), effort.rerolls, faces
    )


def spend(sheet: Sheet, point: Point) -> Sheet:
    if not sheet.score(point):
        raise Refusal(_("No point left. Spent points never come back."))
    return replace(sheet, **{point: sheet.score(point) - 1})
