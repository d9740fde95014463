"""The forms that the words of a scenario open, filled in."""

from functools import partial

from gmscreen.cells import same_name
from gmscreen.i18n import shown
from gmscreen.notation.links import WrittenDamage, WrittenRoll
from gmscreen.rules.kosmos.sheet import Career
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.text import figure
from gmscreen_ui.forms.answers import AT_THE_DICE, Answers
from gmscreen_ui.games.kosmos import experience, rolls, wounds
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures.group_rolls import at_those_who_failed


def check_name(check: WrittenRoll) -> str:
    return " + ".join(shown(TERMS[score]) for score in check.scores)


def _career(desk: Desk, check: WrittenRoll) -> Career | None:
    """As the first hero who has it writes it. In the form, each counts it at their own rank."""
    careers = (career for pc in desk.campaign.party() for career in pc.sheet.careers)
    return next((each for each in careers if check.career and same_name(each.name, check.career)), None)


def open_check(desk: Desk, check: WrittenRoll, subject: str) -> None:
    heroes = [
        f"{pc.id}/{pc.id}" for pc in desk.campaign.at_the_table()
    ]  # how the fields of their cards begin
    answers: Answers = {f"{hero}/extra": check.extra_dice for hero in heroes if check.extra_dice}
    if check.kind == "reaction" and desk.campaign.fight:  # it sets the order of play
        answers |= {f"{hero}/modifier": figure(check.modifier) for hero in heroes}
        desk.open_form(partial(rolls.reactions, desk), answers)
        return
    attribute, *ability = check.scores
    answers |= {
        "party": True,
        "attribute": attribute,
        "skill": next(iter(ability), rolls.without_rank(_career(desk, check))),
    }
    key, steps = ("range", TABLES.ranges) if ability == ["ranged"] else ("difficulty", TABLES.difficulties)
    step = next((index for index, each in enumerate(steps) if each.modifier == check.modifier), None)
    answers |= {"modifier": figure(check.modifier)} if step is None else {key: step}
    desk.open_form(partial(rolls.action_roll, desk), answers | {AT_THE_DICE: True})


def open_damage(desk: Desk, damage: WrittenDamage) -> None:
    answers = {"amount": damage.dice, "bare": not damage.armour}
    desk.open_form(partial(wounds.damage, desk), answers | at_those_who_failed(desk))


def open_award(desk: Desk, points: int) -> None:
    desk.open_form(partial(experience.end_adventure, desk), {"xp": points, "ends": False})
