"""The fields of the kosmos-* cases, translated to and from the product's commands."""

from gmscreen.campaign import overview
from gmscreen.dice.source import ScriptedDice
from gmscreen.games.kosmos import combat, rolling
from gmscreen.rules.kosmos import checks
from gmscreen.rules.kosmos.attack import Attack
from gmscreen.rules.kosmos.checks import Effort
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet, Weapon
from gmscreen.rules.kosmos.tables import TABLES
from gmscreen.values import Term
from tables import table

ARMOUR = dict(zip(("none", "light", "medium", "heavy"), (None, *TABLES.armour), strict=True))


def _effort(given):
    return Effort(given["bonus"], given["penalty"], (Term("Test", given["modifier"]),))


def check(given):
    session, who = table("kosmos", Sheet("hero"))
    roll = session.do(
        rolling.roll_action, who, "mind", None, _effort(given), ScriptedDice({who: given["dice"]})
    )
    return {"total": roll.total, "outcome": roll.outcome}


def odds(given):
    aim = checks.aim_action(Sheet("hero"), "mind", None, _effort(given))
    return {outcome: str(chance) for outcome, chance in checks.odds(aim, Rules()).items()}


def damage(given):
    striker = Sheet(
        "hero", strength=given["strength"], weapons=(Weapon("Weapon", given["weapon"], given["attack"]),)
    )
    victim = Sheet("rival", vitality=100, armour=ARMOUR[given["armour"]], helmet=given["helmet"])
    session, attacker, defender = table("kosmos", striker, victim)
    session.do(overview.change_rules, Rules(fixed_protection=given["armour_die"] is None))
    dice = ScriptedDice({"attack": (6, 6), "damage": given["dice"], "protection": [given["armour_die"]]})
    plan = Attack(weapon=0, options=("devastating",) if given["devastating"] else ())
    session.do(combat.attack, attacker, defender, plan, dice)
    return {"vitality_lost": session.campaign.characters[defender].sheet.wounds}


RUNNERS = {"kosmos-check": check, "kosmos-damage": damage, "kosmos-odds": odds}
