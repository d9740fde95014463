"""The forms that the words of a scenario open, filled in."""

from functools import partial

from gmscreen.i18n import shown
from gmscreen.notation.links import WrittenDamage, WrittenRoll
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.text import figure
from gmscreen_ui.forms.answers import AT_THE_DICE, Answers
from gmscreen_ui.games.kosmos import experience, roll_cards, rolls, wounds
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures import contests
from gmscreen_ui.procedures.group_rolls import at_its_victims


def check_name(check: WrittenRoll) -> str:
    return " + ".join(shown(TERMS[score]) for score in check.scores)


def open_check(desk: Desk, check: WrittenRoll, subject: str) -> None:
    # How the fields of their cards begin.
    heroes = [f"{pc.id}/{pc.id}" for pc in desk.campaign.at_the_table()]
    answers: Answers = {f"{hero}/extra": check.extra_dice for hero in heroes if check.extra_dice}
    if check.kind == "reaction" and desk.campaign.fight:  # it sets the order of play
        answers |= {f"{hero}/modifier": figure(check.modifier) for hero in heroes}
        desk.open_form(partial(rolls.reactions, desk), answers)
        return
    attribute, *ability = check.scores
    if check.is_opposed:
        scores: Answers = {}
        for side, written in (("one", check.scores), ("other", check.against)):
            scores |= dict(zip((f"attribute/{side}", f"skill/{side}"), written, strict=False))
        contests.open_written(desk, roll_cards.CARDS, check, scores)
        return
    answers |= {"party": True, "attribute": attribute}
    answers |= {"skill": ability[0]} if ability else {"career": check.career}
    key, steps = ("range", TABLES.ranges) if ability == ["ranged"] else ("difficulty", TABLES.difficulties)
    step = next((index for index, each in enumerate(steps) if each.modifier == check.modifier), None)
    answers |= {"modifier": figure(check.modifier)} if step is None else {key: step}
    desk.open_form(partial(rolls.action_roll, desk), answers | {AT_THE_DICE: True})


def open_damage(desk: Desk, damage: WrittenDamage) -> None:
    answers = {"amount": damage.dice, "bare": not damage.armour}
    desk.open_form(partial(wounds.damage, desk), answers | at_its_victims(desk, damage))


def open_award(desk: Desk, points: int | None, ends: bool) -> None:
    written = {} if points is None else {"xp": str(points)}
    desk.open_form(partial(experience.end_adventure, desk), {**written, "ends": ends})
