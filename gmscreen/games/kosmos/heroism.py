"""The uses of a point that come after a loss, or at any time. The other three are part of a roll."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.campaign.model import Character, Loss
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.games.kosmos import KosmosDraft, combat, wounds
from gmscreen.i18n import _
from gmscreen.play import cover, effects, fights, scenes, turns
from gmscreen.rules.kosmos import advancement, points, rescue, vitality
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet


def uses_after_loss(character: Character[Sheet], rules: Rules) -> list[str]:
    loss = character.loss
    return (
        rescue.allowed(character.sheet, loss.before, rules, loss.track == "damage", loss.by_attack)
        if loss
        else []
    )


def _too_late() -> Refusal:
    return Refusal(_("The moment for this has passed, or no point is left."))


def _claim(draft: KosmosDraft, who: str, use: str) -> Loss[Sheet]:
    character = draft.character(who)
    if character.loss is None or use not in uses_after_loss(character, draft.rules):
        raise _too_late()
    draft.tell("point", who, use=use)
    return character.loss


def defy_death(draft: KosmosDraft, who: str) -> None:
    """The dying may do so at any time."""
    if not rescue.can_defy_death(draft.sheet(who), draft.rules):
        raise _too_late()
    draft.tell("point", who, use="defy_death")
    draft.put_sheet(who, rescue.defy_death(draft.sheet(who), draft.rules))
    if vitality.left(draft.sheet(who), draft.rules) < 0:
        draft.tell("stabilised", who)
    if points.owes_mesure(draft.sheet(who), draft.rules):
        draft.tell("mesure_due")


def scratch(draft: KosmosDraft, who: str) -> int:
    before = draft.sheet(who)
    loss = _claim(draft, who, "scratch")
    draft.put_sheet(who, rescue.scratch(before, loss.before, loss.points, draft.rules, draft.dice, loss.bled))
    regained = before.wounds - draft.sheet(who).wounds
    draft.tell("healed", who, n=regained)
    turns.after_taking_back(draft, who)
    if (active := draft.campaign.active) and active.id == who and draft.campaign.actions_left(who):
        combat.catch_breath(draft, who)
    return regained


def parry(draft: KosmosDraft, who: str, item: int) -> None:
    loss, sheet = _claim(draft, who, "parry"), draft.sheet(who)
    draft.tell("sacrificed", item=rescue.sacrifices(sheet)[item])
    draft.put_sheet(who, rescue.parry(sheet, loss.before, loss.points, item, draft.rules))
    effects.end_brought(draft, loss)
    turns.after_taking_back(draft, who)


def rise(draft: KosmosDraft, who: str) -> None:
    before = draft.sheet(who)
    if not rescue.can_rise(before, draft.rules):
        raise _too_late()
    draft.put_sheet(who, rescue.rise(before, draft.rules))
    draft.tell("point", who, use="rise")
    draft.tell("healed", who, n=before.wounds - draft.sheet(who).wounds)


def human_shields(campaign: Campaign[Sheet, Rules], who: str) -> list[Character[Sheet]]:
    """The rabble on a rival's side who could take the blow that the rival has just taken."""
    rival, own = campaign.characters[who], campaign.combatant(who)
    struck = rival.loss and rival.loss.by_attack and not vitality.is_out(rival.loss.before, campaign.rules)
    if not (campaign.fight and own and struck and _has_villainy(rival.sheet, campaign.rules)):
        return []
    allies = (
        each for each in campaign.fight.order if not each.opposes(own) and turns.in_play(campaign, each)
    )
    return [ally for each in allies if (ally := campaign.characters[each.id]).sheet.rank == "rabble"]


def human_shield(draft: KosmosDraft, who: str, rabble: str) -> None:
    loss = draft.character(who).loss
    if loss is None or rabble not in (each.id for each in human_shields(draft.campaign, who)):
        raise _too_late()
    draft.tell("point", who, use="human_shield")
    draft.put_sheet(who, rescue.take_back(draft.sheet(who), loss.before, loss.points, draft.rules))
    effects.end_brought(draft, loss)
    turns.after_taking_back(draft, who)
    draft.tell("shielded", rabble, target=who)
    wounds.record(draft, rabble, vitality.put_out(draft.sheet(rabble), 1), loss.points)


def can_escape(campaign: Campaign[Sheet, Rules], who: str) -> bool:
    own = campaign.combatant(who)
    here = own is not None and turns.in_play(campaign, own)
    return here and _has_villainy(campaign.characters[who].sheet, campaign.rules)


def escape(draft: KosmosDraft, who: str) -> None:
    if not can_escape(draft.campaign, who):
        raise _too_late()
    draft.put_sheet(who, points.spend(draft.sheet(who), draft.rules))
    draft.tell("point", who, use="escape")
    fights.leave(draft, who)


def _has_villainy(sheet: Sheet, rules: Rules) -> bool:
    return sheet.rank == "rival" and points.left(sheet, rules) > 0


def can_interrupt(campaign: Campaign[Sheet, Rules], who: str) -> bool:
    own, sheet = campaign.combatant(who), campaign.characters[who].sheet
    waits = own is not None and own.delayed and sheet.guard.acts_last and turns.in_play(campaign, own)
    return waits and campaign.actions_left(who) > 0 and points.left(sheet, campaign.rules) > 0


def interrupt(draft: KosmosDraft, who: str) -> None:
    """One who has delayed takes their turn now. The turn that they cut into goes on afterwards."""
    if not can_interrupt(draft.campaign, who):
        raise _too_late()
    draft.put_sheet(who, points.spend(draft.sheet(who), draft.rules), draft.character(who).loss)
    combat.change_guard(draft, who, acts_last=False)
    draft.tell("point", who, use="interrupt")
    seen = cover.as_seen(draft.campaign)
    if draft.fight.active:
        draft.put_combatant(replace(draft.combatant(draft.fight.active), had_turn=False, delayed=True))
    own = replace(draft.combatant(who), had_turn=True, delayed=False)
    draft.put_combatant(own)
    draft.put(replace(draft.fight, active=who))
    cover.keep(draft, seen)
    draft.tell("turn", who, side=own.side)


def stroke_of_luck(draft: KosmosDraft, who: str, detail: str = "") -> None:
    draft.put_sheet(who, points.spend(draft.sheet(who), draft.rules))
    draft.tell("point", who, use="luck")
    if detail:
        draft.tell("detail", name=detail)


def forfeit(draft: KosmosDraft, who: str) -> None:
    """A point that a scenario takes away, for a curse or a disgrace."""
    draft.put_sheet(who, points.spend(draft.sheet(who), draft.rules))
    draft.tell("point_lost", who)


def end_adventure(draft: KosmosDraft) -> None:
    """Points come back. Mesure rolls stay due."""
    for character in draft.campaign.characters.values():
        draft.put_sheet(character.id, replace(character.sheet, points_spent=0))
    draft.tell("adventure_ended")
    scenes.close(draft)


def award(draft: KosmosDraft, awards: Mapping[str, int]) -> None:
    for who, xp in awards.items():
        if xp:
            draft.put_sheet(who, replace(draft.sheet(who), xp=draft.sheet(who).xp + xp))
            draft.tell("xp_awarded", who, n=xp)


def buy(draft: KosmosDraft, who: str, purchase: advancement.Purchase) -> None:
    bought = advancement.pay(purchase)
    draft.put_sheet(who, vitality.carry_over(draft.sheet(who), draft.rules, bought, draft.rules))
    kind = {"boon": "boon_bought", "flaw": "flaw_dropped"}.get(purchase.kind, "xp_spent")
    draft.tell(kind, who, n=purchase.cost, name=purchase.subject, level=purchase.level)
