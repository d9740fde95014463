"""Spells and faith."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.campaign.model import Character
from gmscreen.campaign.state import Campaign
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.games.kosmos.body import CharacterBody
from gmscreen.games.kosmos.rolling import tell_roll
from gmscreen.play import effects, turns
from gmscreen.powers import acting
from gmscreen.powers.model import Power
from gmscreen.rules.kosmos import gifts, spells
from gmscreen.rules.kosmos.checks import Roll
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Drain, Sheet
from gmscreen.rules.kosmos.spells import Spell
from gmscreen.values import Term


def can_cast(campaign: Campaign[Sheet, Rules], who: str) -> bool:
    return gifts.full_power(campaign.characters[who].sheet, campaign.rules) > 0 and not campaign.is_out(who)


def cast(draft: KosmosDraft, who: str, targets: Sequence[str], spell: Spell) -> Roll | None:
    before, name = draft.sheet(who), spell.name or spell.circle.name
    caster, roll = spells.cast(before, map(draft.sheet, targets), spell, draft.rules, draft.dice)
    draft.put_sheet(who, caster)
    # A circle is no title for a recap.
    names = {"name": name, "title": name} if spell.name else {"name": name}
    if roll:
        tell_roll(draft, "spell", who, roll, **names)
    else:
        draft.tell("charm", who, **names)
    for target in targets:
        draft.tell("spell_aimed", who, target=target)
    draft.tell("power_spent", who, n=spells.cost(before, spell), left=gifts.power_left(caster, draft.rules))
    turns.charge_action(draft, who)
    draft.game.lower_guard(draft, who)
    if roll is None or roll.passed:
        bodies = {each: CharacterBody(draft, each) for each in targets}
        for target in acting.strike(Power(name, damage=spell.damage), bodies, draft.dice):
            if spell.effect and not draft.campaign.is_out(target):
                effects.inflict(draft, target, spell.effect)
    return roll


def priests_in_sight(campaign: Campaign[Sheet, Rules], who: str) -> list[tuple[Character[Sheet], Term]]:
    """Those who have faith to spend on this character's roll, each with the die that they would give."""
    roller, own = campaign.characters[who], campaign.combatant(who)
    if campaign.fight and own:
        here = (each for each in campaign.fight.order if turns.in_play(campaign, each))
        is_friend = {each.id: not each.opposes(own) for each in here}
    else:
        is_friend = {pc.id: roller.kind == "pc" for pc in campaign.party() if not campaign.is_out(pc.id)}
        is_friend |= {} if roller.kind == "template" else {who: True}
    return [
        (campaign.characters[priest], gifts.BLESSING if friend else gifts.CURSE)
        for priest, friend in is_friend.items()
        if gifts.faith_left(campaign.characters[priest].sheet, campaign.rules)
    ]


def spend_faith(draft: KosmosDraft, priest: str, roller: str) -> None:
    draft.put_sheet(priest, gifts.spend_faith(draft.sheet(priest), draft.rules), draft.character(priest).loss)
    if roller == priest:
        draft.tell("faith_spent", priest)
    else:
        draft.tell("faith_given", priest, target=roller)


def pray(draft: KosmosDraft, priest: str, hours: int) -> None:
    sheet, rules = draft.sheet(priest), draft.rules
    after = gifts.with_faith(sheet, gifts.faith_left(sheet, rules) + hours, rules)
    if regained := gifts.faith_left(after, rules) - gifts.faith_left(sheet, rules):
        draft.put_sheet(priest, after)
        draft.tell("faith_regained", priest, n=regained)


def pass_noon(draft: KosmosDraft, who: str) -> None:
    draft.tell("noon")
    _recover(draft, who, gifts.after_noon(draft.sheet(who)))


def pass_days(draft: KosmosDraft, days: int) -> None:
    for character in draft.campaign.characters.values():
        if character.sheet.drain != Drain():
            _recover(draft, character.id, gifts.after_days(character.sheet, days))


def _recover(draft: KosmosDraft, who: str, sheet: Sheet) -> None:
    character = draft.character(who)
    regained = gifts.power_left(sheet, draft.rules) - gifts.power_left(character.sheet, draft.rules)
    draft.put(replace(character, sheet=sheet))
    if regained:
        draft.tell("power_regained", who, n=regained)
