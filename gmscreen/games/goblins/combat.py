"""Initiative, attacks, damage and healing."""

from gmscreen.campaign.model import Initiative, Loss
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.games.goblins import GoblinDraft
from gmscreen.games.goblins.rolling import tell_roll
from gmscreen.i18n import _
from gmscreen.play import belongings, morale, turns
from gmscreen.rules.goblins import health, order
from gmscreen.rules.goblins.attack import Attack, Defence, Exchange, best_defence, resolve, weapon_of
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import Effort, Roll
from gmscreen.rules.goblins.sheet import Location, Sheet


def roll_initiative(draft: GoblinDraft, who: str, effort: Effort) -> tuple[Initiative, Roll | None]:
    character = draft.character(who)
    sheet, roll = order.roll(character.sheet, effort, draft.rules, draft.dice, who)
    draft.put_sheet(who, sheet)
    if roll and (roll.rerolls or effort.risk):
        tell_roll(draft, "initiative_roll", who, roll)
    band, score, *ties = order.standing(character.sheet, roll.check if roll else None, character.kind == "pc")
    return Initiative(band, score, tuple(ties)), roll


def likely_defence(draft: GoblinDraft, who: str, is_free: bool = False) -> Defence:
    combatant = draft.campaign.combatant(who)
    if combatant and draft.campaign.sits_out_round(combatant):
        return "none"
    if draft.campaign.is_in_crisis(who) or draft.campaign.has_fallen(who):
        return "none"
    if is_free or draft.rules.free_defence or draft.campaign.actions_left(who):
        return best_defence(draft.sheet(who), draft.rules)
    return "none"


def attack(draft: GoblinDraft, attacker: str, defender: str, plan: Attack) -> Exchange:
    if attacker == defender:
        raise Refusal(_("Choose a target other than the attacker."), "target")
    striker, victim = draft.sheet(attacker), draft.sheet(defender)
    result = resolve(striker, victim, plan, draft.rules, draft.dice)
    weapon = weapon_of(striker, plan).name
    tell_roll(draft, "attack", attacker, result.attack, target=defender, weapon=weapon)
    turns.charge_action(draft, attacker)
    turns.remember_target(draft, attacker, defender)
    if result.defence:
        tell_roll(draft, plan.defence, defender, result.defence)
        if not draft.rules.free_defence:  # R9
            turns.charge_action(draft, defender, to_defend=True)
    if result.counter or (result.blow and result.blow.kind == "riposte"):
        draft.tell("riposte", defender)
    if result.counter:
        tell_roll(draft, plan.counter, attacker, result.counter)
    if "other" in (plan.on_critical, plan.on_fumble, plan.on_critical_defence, plan.on_fumbled_defence):
        draft.tell("other_effect")
    for who, broken in ((attacker, result.attacker_broke), (defender, result.defender_broke)):
        if broken:
            draft.tell("weapon_broken", who, item=broken.name)
    if result.felled:
        draft.tell("died" if result.defender.fate == "dead" else "knocked_out", defender)

    draft.put_sheet(attacker, result.attacker)
    draft.put_sheet(defender, result.defender)
    if result.blow and result.blow.kind == "hit":
        if plan.doubled:
            draft.tell("doubled")
        _record_harm(draft, defender, victim, result.defender, result.blow.harm, plan.location)
    elif result.blow:
        _record_harm(draft, attacker, striker, result.attacker, result.blow.harm, "body")
    return result


def hurt(
    draft: GoblinDraft, who: str, damage: int, location: Location | None = "body", overrule: int | None = None
) -> health.Harm:
    before = draft.sheet(who)
    after, harm = health.take_blow(before, damage, location, draft.rules, overrule)
    _record_harm(draft, who, before, after, harm, location)
    return harm


def _record_harm(
    draft: GoblinDraft, who: str, before: Sheet, after: Sheet, harm: health.Harm, location: Location | None
) -> None:
    draft.put_sheet(who, after, Loss("health", harm.lost, before) if harm.lost else None)
    draft.tell("damage_to_head" if location == "head" else "damage", who, n=harm.damage)
    for absorbed in harm.absorbed:
        kind = "absorbed" if absorbed.piece.cumul_left else "ruined"
        draft.tell(kind, item=absorbed.piece.name, n=absorbed.points)
    if harm.overruled:
        draft.tell("overruled")
    if harm.lost:
        draft.tell("health_lost", n=harm.lost, left=health.left(after, draft.rules))
        if health.is_dying(after, draft.rules):
            draft.tell("dying", who)
    else:
        draft.tell("unharmed", who)


def heal(draft: GoblinDraft, who: str, points: int, balm_by: str | None = None) -> int:
    """Returns the health regained. R7: a balm heals what the GM says, and takes its user an action."""
    character = draft.character(who)
    if character.sheet.fate == "dead":
        raise Refusal(
            _("{who} is dead. Use “Bring back” to overrule that.").format(who=character.name), "target"
        )
    healed = health.heal(character.sheet, max(0, points))
    regained = character.sheet.wounds - healed.wounds
    draft.put_sheet(who, healed)
    draft.tell("healed", who, n=regained)
    if balm_by:
        draft.tell("balm", balm_by)
        owners = (
            each for each in (balm_by, who) if belongings.has_one(draft.character(each), health.BALM_WORDS)
        )
        belongings.use_one(draft, next(owners, balm_by), health.BALM_WORDS)
        turns.charge_action(draft, balm_by)
    return regained


def repair(draft: GoblinDraft, who: str) -> None:
    mended = health.repair(draft.sheet(who))
    if mended != draft.sheet(who):
        draft.put_sheet(who, mended)
        draft.tell("repaired", who)


def will_keep_guard(campaign: Campaign[Sheet, Rules], who: str) -> bool:
    """Whether a foe's turn ends with their next blow though they have one more action."""
    own = campaign.combatant(who)
    if own is None or own.side != "foe" or own.defences or campaign.rules.free_defence:
        return False
    return campaign.actions_left(who) == 2 and morale.conduct_of(campaign).foes.keeps_guard
