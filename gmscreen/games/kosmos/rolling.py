"""Rolls made outside an attack, and how any roll is logged."""

from msgspec.structs import replace

from gmscreen.campaign.log import Detail
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.play import turns
from gmscreen.rules.kosmos import checks, points
from gmscreen.rules.kosmos.checks import Aim, Effort, Roll
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Ability, Attribute, Career, Sheet
from gmscreen.rules.kosmos.tables import TERMS


def tell_roll(draft: KosmosDraft, kind: str, who: str, roll: Roll, **details: Detail) -> None:
    draft.tell(kind, who, dice=roll.kept, total=roll.total, outcome=roll.outcome, **details)
    if not draft.campaign.fight:  # no turn will pass to close them
        turns.close_losses(draft)
    if roll.set_aside:
        draft.tell("set_aside", dice=roll.set_aside)
    for term in roll.aim.dice:
        draft.tell("bonus_die" if term.value > 0 else "penalty_die", name=term.source)
    for term in roll.aim.terms:
        if term.source == TERMS["modifier"]:
            draft.tell("modifier", n=term.value)
    if roll.favour:
        draft.tell("point", who, use="favour")
        draft.tell("rerolled", dice=roll.rerolled)
    if roll.rewarded:
        draft.tell("rewarded", who)
    if roll.upgraded:
        draft.tell("point", who, use=roll.outcome)
        if points.owes_mesure(draft.sheet(who), draft.rules):
            draft.tell("mesure_due")


def roll_and_tell(
    draft: KosmosDraft, kind: str, who: str, aim: Aim, effort: Effort, **details: Detail
) -> Roll:
    sheet, roll = checks.roll(draft.sheet(who), aim, effort, draft.rules, draft.dice, who)
    draft.put_sheet(who, sheet)
    tell_roll(draft, kind, who, roll, **details)
    return roll


def roll_action(
    draft: KosmosDraft,
    who: str,
    attribute: Attribute,
    skill: Ability | Career | None,
    effort: Effort,
    kind: str = "action_roll",
) -> Roll:
    aim = checks.aim_action(draft.sheet(who), attribute, skill, effort)
    if checks.is_a_reaction(attribute, skill):
        return roll_and_tell(draft, kind, who, aim, effort, action=TERMS["reaction"])
    if not isinstance(skill, Career):
        return roll_and_tell(draft, kind, who, aim, effort, action=TERMS[skill or attribute])
    if draft.character(who).kind == "pc":
        return roll_and_tell(draft, kind, who, aim, effort, action=skill.name)
    # The players read what a roll is for, and an NPC's career may be their secret.
    roll = roll_and_tell(draft, kind, who, aim, effort, action=TERMS[attribute])
    draft.tell("roll_label", name=skill.name)
    return roll


def aim_mesure(sheet: Sheet, rules: Rules, effort: Effort) -> Aim:
    attribute = rules.mesure_attribute
    return checks.aim(checks.score_terms(sheet, attribute) if attribute else (), effort)


def settle_mesure(draft: KosmosDraft, who: str, effort: Effort) -> Roll:
    """No source gives this roll's formula or effects: it is an ordinary roll, and only its result is kept."""
    sheet = draft.sheet(who)
    still_due = max(0, sheet.mesure_due - 1)  # a scenario may ask for one that is not due
    draft.put_sheet(who, replace(sheet, mesure_due=still_due))
    return roll_and_tell(draft, "mesure", who, aim_mesure(sheet, draft.rules, effort), effort)
