"""How many come, when an encounter says so by dice or by the size of the party: “1d3+1”, “2/PC”."""

import re

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Encounter, Member
from gmscreen.campaign.state import Campaign
from gmscreen.dice.notation import Formula, parse
from gmscreen.i18n import _

PER_PC = "/PC"


def shown(member: Member) -> str:
    return member.dice.replace(PER_PC, "/" + _("PC")) or str(member.count)


def expected(campaign: Campaign, member: Member) -> Member:
    """With the count that they will have on average, against the party as it is."""
    if not member.dice:
        return member
    formula = _formula(campaign, member)
    average = sum(pool.sign * pool.count * (pool.sides + 1) for pool in formula.pools) // 2 + formula.bonus
    return _numbering(member, average * formula.multiplier)


def as_expected(campaign: Campaign, encounter: Encounter) -> Encounter:
    return replace(encounter, members=tuple(expected(campaign, each) for each in encounter.members))


def rolled(draft: Draft, member: Member) -> Member:
    if not member.dice:
        return member
    total = _formula(draft.campaign, member).roll(draft.dice, f"count/{member.character}").total
    return replace(_numbering(member, total), dice="")


def _formula(campaign: Campaign, member: Member) -> Formula:
    party = max(1, len(campaign.party()))
    return parse(re.sub(f"([0-9]+){PER_PC}", lambda each: str(int(each[1]) * party), member.dice))


def _numbering(member: Member, count: int) -> Member:
    return replace(member, count=max(1, min(count, limits.COMBATANTS)))
