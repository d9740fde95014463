"""The forms that the words of a scenario open, filled in."""

from functools import partial
from typing import cast

from gmscreen.i18n import _, shown
from gmscreen.notation.links import WrittenDamage, WrittenRoll
from gmscreen.rules.goblins.sheet import Pair
from gmscreen.text import figure
from gmscreen_ui.forms.answers import AT_THE_DICE, Answers
from gmscreen_ui.games.goblins import downtime_forms, roll_cards, rolls, sanity, wounds
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures import contests
from gmscreen_ui.procedures.group_rolls import at_its_victims


def check_name(check: WrittenRoll) -> str:
    return _("Composure") if check.kind == "composure" else rolls.pair_text(cast(Pair, check.scores))


def open_check(desk: Desk, check: WrittenRoll, subject: str) -> None:
    modifier = figure(check.modifier)
    if check.kind == "composure":
        desk.open_form(partial(sanity.composure_roll, desk), {"horror": subject, "modifier": modifier})
    elif check.is_opposed:
        pairs: Answers = {}
        for side, written in (("one", check.scores), ("other", check.against)):
            if written:
                pairs |= {
                    f"action/{side}": rolls.ANY_PAIR,
                    f"first/{side}": written[0],
                    f"second/{side}": written[1],
                }
        contests.open_written(desk, roll_cards.CARDS, check, pairs)
    else:
        first, second = check.scores
        answers = {"party": True, "first": first, "second": second, "modifier": modifier}
        desk.open_form(
            partial(rolls.action_roll, desk),
            answers | {AT_THE_DICE: True, "label": shown(check.action or "")},
        )


def open_damage(desk: Desk, damage: WrittenDamage) -> None:
    location = "head" if damage.to_the_head else "body"
    answers = {"amount": damage.dice, "location": location if damage.armour else None}
    desk.open_form(partial(wounds.damage, desk), answers | at_its_victims(desk, damage))


def open_award(desk: Desk, points: int | None, ends: bool) -> None:
    written = {} if points is None else {"xp": str(points)}
    desk.open_form(partial(downtime_forms.end_scenario, desk), {**written, "ends": ends})
