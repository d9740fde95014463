"""The forms that the words of a scenario open, filled in."""

from functools import partial

from gmscreen.i18n import shown
from gmscreen.rules.kosmos.tables import TERMS
from gmscreen.scenario.links import Check, Damage
from gmscreen.text import figure
from gmscreen_ui.games.kosmos import rolls, wounds
from gmscreen_ui.procedures.desk import Desk


def check_name(check: Check) -> str:
    return " + ".join(shown(TERMS[score]) for score in check.scores)


def open_check(desk: Desk, check: Check, subject: str) -> None:
    attribute, *ability = check.scores
    answers = {
        "party": True,
        "attribute": attribute,
        "skill": next(iter(ability), None),
        "modifier": figure(check.modifier),
    }
    desk.open_form(partial(rolls.action_roll, desk), answers)


def open_damage(desk: Desk, damage: Damage) -> None:
    desk.open_form(partial(wounds.damage, desk), {"amount": damage.dice, "bare": not damage.armour})
