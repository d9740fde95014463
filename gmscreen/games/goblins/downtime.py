"""Between adventures: rest, scars and experience."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from gmscreen.campaign.model import Character
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.games.goblins import GoblinDraft
from gmscreen.games.goblins.rolling import tell_roll
from gmscreen.i18n import _
from gmscreen.play import effects, overview, scenes
from gmscreen.rules.goblins import composure, experience, health, resize, rolls, sanity
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import Effort, Roll
from gmscreen.rules.goblins.sheet import Sheet
from gmscreen.rules.goblins.tables import TABLES


def week_and_day(day: int) -> tuple[int, int]:
    week, within = divmod(day, TABLES.week_days)
    return week + 1, within + 1


def in_need_of_rest(campaign: Campaign[Sheet, Rules]) -> list[Character[Sheet]]:
    """The living PCs, and the named NPCs who have something to recover from."""
    hurt = (npc for npc in campaign.of_kind("npc") if npc.sheet != campaign.game.fresh(npc.sheet))
    return [character for character in (*campaign.of_kind("pc"), *hurt) if character.sheet.fate != "dead"]


def after_rest(sheet: Sheet, weeks: int, rules: Rules) -> Sheet:
    """Of the living. Each week that ends with a scar open earns a weekly scar roll."""
    sheet = replace(health.rest(sheet, weeks * TABLES.week_days, rules), fate="alive")
    counts: list[int] = []
    for _week in range(weeks):
        sheet = sanity.rest_a_week(sheet, rules)
        counts += filter(None, [len(sanity.open_scars(sheet))])
    to_come = tuple(counts[-1] - each for each in counts)
    return replace(
        sheet, scar_tries=sheet.scar_tries + len(counts), scars_to_come=to_come if any(to_come) else ()
    )


def rest(draft: GoblinDraft, resting: Iterable[str], weeks: int) -> None:
    if draft.campaign.fight:
        raise Refusal(_("End the fight before resting."))
    days = weeks * TABLES.week_days
    draft.tell("rest", n=weeks)
    overview.pass_days(draft, days)
    for who in resting:
        sheet = draft.sheet(who)
        if sheet.fate == "dead":
            continue
        sheet = after_rest(sheet, weeks, draft.rules)
        if sheet != draft.sheet(who):
            draft.put_sheet(who, sheet)
            draft.tell(
                "rested", who, health=health.left(sheet, draft.rules), sanity=sanity.left(sheet, draft.rules)
            )
        for effect in draft.campaign.effects_on(who):
            if effect.timer is not None:
                effects.end(draft, effect.id)


def rests_with_the_party(character: Character[Sheet], rules: Rules) -> bool:
    """An NPC left dying does not get up because the party rests."""
    return character.kind == "pc" or not health.is_dying(character.sheet, rules)


def scar_tries_due(sheet: Sheet, day: int) -> int:
    return max(sheet.scar_tries, int(composure.may_roll_for_scars(sheet, day)))


def roll_for_scar(draft: GoblinDraft, who: str, effort: Effort, purpose: str) -> tuple[Roll, int]:
    """Returns one roll, and the weeks that it uses up. A success removes the deepest scar and allows another at once."""
    sheet, roll = rolls.roll(draft.sheet(who), composure.COMPOSURE, effort, draft.rules, draft.dice, purpose)
    tell_roll(draft, "scar_roll", who, roll)
    if roll.check.passed:
        sheet = sanity.remove_scar(sheet)
        draft.tell("scar_healed")
    tries = max(0, sheet.scar_tries - (not roll.check.passed)) if sanity.open_scars(sheet) else 0
    to_come = sheet.scars_to_come
    while 0 < tries <= len(to_come) and len(sanity.open_scars(sheet)) <= to_come[-tries]:
        tries -= 1  # that week has no scar left to roll for
    weeks = max(int(not roll.check.passed), sheet.scar_tries - tries)
    sheet = replace(sheet, scar_tries=tries, scars_to_come=to_come if tries else ())
    draft.put_sheet(who, replace(sheet, scar_roll_day=draft.campaign.overview.day))
    return roll, weeks


def end_scenario(draft: GoblinDraft) -> None:
    draft.tell("scenario_ended")
    scenes.close(draft)


def award(draft: GoblinDraft, name: str, awards: Mapping[str, int], at_the_end: bool = True) -> None:
    for who, xp in awards.items():
        before = draft.sheet(who)
        after = experience.award(before, xp, name, draft.campaign.overview.day, at_the_end)
        draft.put_sheet(who, after)
        draft.tell("xp_awarded", who, n=experience.balance(after) - experience.balance(before))


def buy(draft: GoblinDraft, who: str, purchase: experience.Purchase) -> None:
    bought = experience.pay(purchase, draft.campaign.overview.day)
    draft.put_sheet(who, resize.carry_over(draft.sheet(who), draft.rules, bought, draft.rules))
    draft.tell("xp_spent", who, n=purchase.cost, name=purchase.subject, level=purchase.level)
