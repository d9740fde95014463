"""Experience: the award at the end of a scenario, and what it buys."""

from typing import Literal

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.i18n import _, shown
from gmscreen.language.folding import fold
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import CHARACTERISTICS, HIGHEST_SCORE, POINTS, LedgerLine, Sheet, Trait
from gmscreen.rules.goblins.tables import TABLES
from gmscreen.values import Name, Value

Goods = Literal["characteristic", "talent", "new_talent", "weakness", "heroism"]


class Purchase(Value, frozen=True):
    goods: Goods
    subject: Name
    level: int  # the level reached
    cost: int
    sheet: Sheet  # with the goods, before paying


def cost(goods: Goods, level: int = 1) -> int:
    prices = TABLES.prices
    return {
        "characteristic": level + prices.characteristic_over_level,
        "talent": level + prices.talent_over_level,
        "new_talent": prices.new_talent,
        "weakness": prices.weakness,
        "heroism": prices.heroism,
    }[goods]


def balance(sheet: Sheet) -> int:
    return sum(line.xp for line in sheet.ledger)


def award(sheet: Sheet, xp: int, scenario: str, day: int, at_the_end: bool = True) -> Sheet:
    """Debts come out of the award that ends a scenario. What it cannot cover waits for the next one."""
    paid = min(xp, sheet.xp_debt) if at_the_end else 0
    lines = [LedgerLine(day, "award", scenario, xp)]
    if paid:
        lines.append(LedgerLine(day, "debt", "", -paid))
    return replace(sheet, ledger=(*sheet.ledger, *lines), xp_debt=sheet.xp_debt - paid)


def on_offer(sheet: Sheet) -> list[Purchase]:
    """Everything but a new talent, which needs a name."""
    offers = []
    for name in CHARACTERISTICS:
        if (level := sheet.score(name) + 1) <= HIGHEST_SCORE:
            offers.append(_offer("characteristic", name, level, replace(sheet, **{name: level})))
    for index, talent in enumerate(sheet.talents):
        talents = _with_level(sheet.talents, index, talent.level + 1)
        offers.append(_offer("talent", talent.name, talent.level + 1, replace(sheet, talents=talents)))
    for index, weakness in enumerate(sheet.weaknesses):
        eased = replace(sheet, weaknesses=_with_level(sheet.weaknesses, index, weakness.level - 1))
        offers.append(_offer("weakness", weakness.name, weakness.level - 1, eased))
    for point in POINTS:
        level = sheet.score(point) + 1
        offers.append(_offer("heroism", POINT_NAMES[point], level, replace(sheet, **{point: level})))
    return offers


def new_talent(sheet: Sheet, name: str) -> Purchase:
    if any(fold(shown(talent.name)) == fold(name) for talent in sheet.talents):
        raise Refusal(_("The character already has this talent: raise it instead."), "name")
    return _offer("new_talent", name, 1, replace(sheet, talents=(*sheet.talents, Trait(name, 1))))


def pay(purchase: Purchase, day: int) -> Sheet:
    sheet = purchase.sheet
    if purchase.cost > balance(sheet):
        message = _("This costs {cost} XP, and the character has {xp}.")
        raise Refusal(message.format(cost=purchase.cost, xp=balance(sheet)))
    line = LedgerLine(day, purchase.goods, purchase.subject, -purchase.cost)
    return replace(sheet, ledger=(*sheet.ledger, line))


def _offer(goods: Goods, subject: Name, level: int, sheet: Sheet) -> Purchase:
    return Purchase(goods, subject, level, cost(goods, level), sheet)


def _with_level(traits: tuple[Trait, ...], index: int, level: int) -> tuple[Trait, ...]:
    changed = (replace(traits[index], level=level),) if level > 0 else ()
    return traits[:index] + changed + traits[index + 1 :]
