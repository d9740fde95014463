"""Damage outside an attack, dying, first aid and rest."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from gmscreen.campaign.model import Loss
from gmscreen.errors import Refusal
from gmscreen.games.kosmos import KosmosDraft, careers
from gmscreen.games.kosmos.rolling import roll_and_tell, tell_roll
from gmscreen.i18n import _
from gmscreen.play import overview, turns
from gmscreen.rules.kosmos import checks, damage, rescue, vitality
from gmscreen.rules.kosmos.body import swayed
from gmscreen.rules.kosmos.checks import PLAIN, Aim, Effort, Roll
from gmscreen.rules.kosmos.sheet import Career, Sheet


def record(
    draft: KosmosDraft, who: str, after: Sheet, lost: int, by_attack: bool = False, track: str = "damage"
) -> None:
    before, rules = draft.sheet(who), draft.rules
    open_to_points = lost and after.rank != "rabble" and not vitality.is_dead(before, rules)
    draft.put_sheet(who, after, Loss(track, lost, before, by_attack) if open_to_points else None)
    if not lost:
        draft.tell("unharmed", who)
    elif after.fallen != before.fallen:
        draft.tell("put_out", who, n=after.fallen - before.fallen, left=vitality.standing(after))
    elif after.members > 1:
        draft.tell("one_wounded", who, n=lost)
    else:
        draft.tell("vitality_lost", who, n=lost, left=vitality.left(after, rules))
        if vitality.is_out(after, rules):
            draft.tell(
                "died"
                if vitality.is_dead(after, rules)
                else "dying"
                if vitality.is_dying(after, rules)
                else "out",
                who,
            )


def hurt(draft: KosmosDraft, who: str, points: int, protected: bool) -> tuple[int, int]:
    """Returns the protection and the vitality lost."""
    sheet = draft.sheet(who)
    protection = damage.protection(sheet, draft.rules, draft.dice, who) if protected else 0
    lost = max(0, points - protection)
    record(draft, who, vitality.hurt(sheet, lost, draft.rules), lost)
    return protection, lost


def bleed(draft: KosmosDraft, who: str) -> None:
    if vitality.is_dying(draft.sheet(who), draft.rules):
        blow = draft.character(who).loss
        record(draft, who, vitality.bleed(draft.sheet(who), draft.rules), 1, track="bleeding")
        if blow and blow.track == "damage":  # still open to a point, which would take the bleeding back too
            draft.put_sheet(who, draft.sheet(who), replace(blow, points=blow.points + 1, bled=blow.bled + 1))


def heal(draft: KosmosDraft, who: str, points: int) -> int:
    character = draft.character(who)
    if vitality.is_dead(character.sheet, draft.rules):
        raise Refusal(
            _("{who} is dead. Use “Bring back” to overrule that.").format(who=character.name), "target"
        )
    healed = vitality.heal(character.sheet, points)
    draft.put_sheet(who, healed)
    draft.tell("healed", who, n=character.sheet.wounds - healed.wounds)
    return character.sheet.wounds - healed.wounds


def wake(draft: KosmosDraft, who: str) -> None:
    awake = vitality.wake(draft.sheet(who), draft.rules)
    if awake != draft.sheet(who):
        draft.put_sheet(who, awake)
        draft.tell("woke", who, n=vitality.left(awake, draft.rules))


def aim_first_aid(
    draft: KosmosDraft, healer: str, patient: str, career: Career | None, effort: Effort
) -> Aim:
    if not vitality.is_dying(draft.sheet(patient), draft.rules):
        raise Refusal(_("{who} is not dying.").format(who=draft.character(patient).name), "target")
    return rescue.aim_first_aid(draft.sheet(healer), draft.sheet(patient), career, effort, draft.rules)


def stabilise(draft: KosmosDraft, healer: str, patient: str, career: Career | None, effort: Effort) -> Roll:
    aim = aim_first_aid(draft, healer, patient, career, effort)
    roll = roll_and_tell(draft, "first_aid", healer, aim, effort, target=patient)
    turns.charge_action(draft, healer)
    draft.game.lower_guard(draft, healer)
    if roll.passed:
        draft.put_sheet(patient, replace(draft.sheet(patient), stable=True))
        draft.tell("stabilised", patient)
    return roll


def rest(draft: KosmosDraft, resting: Iterable[str], days: int) -> None:
    """No days is a short rest."""
    if draft.campaign.fight:
        raise Refusal(_("End the fight before resting."))
    if days:
        draft.tell("rest", n=days)
        overview.pass_days(draft, days)
    else:
        draft.tell("short_rest")
        turns.close_losses(draft)
    for who in resting:
        before = draft.sheet(who)
        after = vitality.rest(before, days, draft.rules)
        draft.put_sheet(who, after)
        if after.wounds != before.wounds:
            draft.tell("healed", who, n=before.wounds - after.wounds)


def _healing_career(draft: KosmosDraft, healer: str) -> Career:
    career = careers.for_first_aid(draft.sheet(healer))
    if career is None:
        raise Refusal(_("{who} has no healing career.").format(who=draft.character(healer).name), "healer")
    return career


def tend(draft: KosmosDraft, healer: str, patients: Iterable[str]) -> None:
    """Each gets back the healer's rank, once for the wounds of a fight."""
    career = _healing_career(draft, healer)
    for who in patients:
        before = draft.sheet(who)
        if career.rank and vitality.can_be_tended(before, draft.rules):
            draft.put_sheet(who, vitality.tend(before, career.rank))
            draft.tell("tended", who, name=career.name, n=before.wounds - draft.sheet(who).wounds)


def nurse(draft: KosmosDraft, healer: str, patients: Mapping[str, Sheet], days: int) -> dict[int, Roll]:
    """After `rest`: a roll a day while anyone is hurt. Each success gives all of them 1 more.

    `patients` are as they were before it, since the days that one spends below 0 do not count.
    Returns the rolls by their day.
    """
    effort = swayed(PLAIN, draft.campaign.roll_modifiers(healer, "action"))
    aim = rescue.aim_healing(draft.sheet(healer), _healing_career(draft, healer), effort)
    rolls: dict[int, Roll] = {}
    for day in range(days):
        awake = (who for who, before in patients.items() if vitality.left(before, draft.rules) + day >= 0)
        if hurt := [who for who in awake if vitality.can_be_nursed(draft.sheet(who), draft.rules)]:
            roll = checks.roll(draft.sheet(healer), aim, effort, draft.rules, draft.dice, f"care/{day}")[1]
            tell_roll(draft, "care", healer, rolls.setdefault(day + 1, roll))
            for who in hurt if roll.passed else ():
                heal(draft, who, 1)
    return rolls
