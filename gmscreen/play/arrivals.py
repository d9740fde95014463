"""Bringing characters, and numbered copies of templates, into the fight."""

import re

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import aliases
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.model import Character, Combatant, Initiative, Member
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.language import naming
from gmscreen.play import innate_powers

UNROLLED = Initiative(band=-99)  # last, until the dice are in


def enlist(draft: Draft, member: Member) -> list[str]:
    """Adds to the end of the order, with no initiative yet."""
    character = draft.character(member.character)
    if draft.fight.find(character.id):
        return []
    character, alias = replace(character, elsewhere=False, has_figures=True), member.alias
    if character.kind == "npc":
        alias = alias or character.alias
        character = replace(character, alias=alias)
    arrivals = _copies(draft, character, member.count) if character.kind == "template" else [character]
    if len(draft.fight.order) + len(arrivals) > limits.COMBATANTS:
        raise Refusal(_("A fight holds at most {most} combatants.").format(most=limits.COMBATANTS), "count")
    draft.put(*arrivals)
    side = "party" if character.kind == "pc" else member.side
    newcomers = (
        Combatant(
            each.id,
            side,
            hidden=member.hidden,
            alias=alias,
            health_on_entry=draft.campaign.health(each.id)[0],
        )
        for each in arrivals
    )
    draft.put(aliases.numbered(replace(draft.fight, order=(*draft.fight.order, *newcomers))))
    close_gaps(draft, character.id)
    for arrival in arrivals:
        innate_powers.take_hold(draft, arrival.id)
    return [arrival.id for arrival in arrivals]


def close_gaps(draft: Draft, template: str | None) -> None:
    """Copies that are hidden or under an alias take the highest numbers, or a gap would give them away."""
    numbered: dict[str, list[tuple[int, Combatant]]] = {}
    for combatant in draft.fight.order if template else ():
        character = draft.character(combatant.id)
        if character.template == template:
            stem = naming.without_number(character.name)
            number = character.name.removeprefix(stem) or 1  # one who came alone has none
            numbered.setdefault(stem, []).append((int(number), combatant))
    for copies in numbered.values():
        ranked = [each for _number, each in sorted(copies, key=lambda copy: copy[0])]
        in_sight = sum(not (each.hidden or each.alias) for each in ranked)
        too_low = (each for each in ranked[:in_sight] if each.hidden or each.alias)
        too_high = (each for each in ranked[in_sight:] if not (each.hidden or each.alias))
        for low, high in zip(too_low, too_high, strict=True):
            one, other = draft.character(low.id), draft.character(high.id)
            draft.tell("numbers_swapped", one.id, target=other.id)
            draft.put(replace(one, name=other.name), replace(other, name=one.name))


def join(draft: Draft, member: Member) -> list[str]:
    """Adds to a fight whose order is settled, each at the place that their initiative gives."""
    newcomers = enlist(draft, member)
    if len(newcomers) > 1:
        draft.tell("joined_many", member.character, n=len(newcomers))
    elif newcomers:
        draft.tell("joined", newcomers[0])
    slip_in(draft, [with_initiative(draft, who) for who in newcomers])
    return newcomers


def with_initiative(draft: Draft, who: str) -> Combatant:
    """Rolled by the app, or left to whoever throws their own dice."""
    if draft.game.rolls_initiative(draft.sheet(who), draft.rules) and draft.campaign.throws_own_dice(who):
        return replace(draft.combatant(who), initiative=UNROLLED, unrolled=True)
    with draft.rolled_by_app():
        initiative = draft.game.roll_initiative(draft, who)
    return replace(draft.combatant(who), initiative=initiative, unrolled=False)


def slip_in(draft: Draft, newcomers: list[Combatant]) -> None:
    """Whoever comes above the active combatant has missed their place this round."""
    ids = {each.id for each in newcomers}
    draft.put(replace(draft.fight, order=tuple(c for c in draft.fight.order if c.id not in ids)))
    for newcomer in newcomers:
        index = place(draft, newcomer)
        if any(later.id == draft.fight.active for later in draft.fight.order[index:]):
            draft.put_combatant(replace(newcomer, had_turn=True))


def reinforce(draft: Draft) -> None:
    """Brings in those who are due this round. If the fight is full they wait, so that the turn can still pass."""
    for member in draft.fight.reinforcements:
        if member.arrives <= draft.fight.round and len(draft.fight.order) + member.count <= limits.COMBATANTS:
            waiting = list(draft.fight.reinforcements)
            waiting.remove(member)
            draft.put(
                replace(draft.fight, reinforcements=tuple(waiting), arrived=(*draft.fight.arrived, member))
            )
            for who in join(draft, member):
                draft.put_combatant(replace(draft.combatant(who), reinforcement=True))


def place_for(initiative: Initiative, others: list[Initiative]) -> int:
    """After the last one whose initiative is as good."""
    return max((index + 1 for index, other in enumerate(others) if other >= initiative), default=0)


def place(draft: Draft, combatant: Combatant) -> int:
    """Puts a combatant where their initiative says, and returns the index."""
    order = [other for other in draft.fight.order if other.id != combatant.id]
    index = place_for(combatant.initiative, [other.initiative for other in order])
    order.insert(index, combatant)
    draft.put(replace(draft.fight, order=tuple(order)))
    return index


def _copies(draft: Draft, template: Character, count: int) -> list[Character]:
    sheet = draft.game.fresh(template.sheet)
    pattern = re.compile(re.escape(template.name) + r"(?: ([0-9]+))?")
    names = (draft.character(combatant.id).name for combatant in draft.fight.order)
    last = max((int(match[1] or 1) for match in map(pattern.fullmatch, names) if match), default=0)
    extra = replace(template, kind="extra", template=template.id, sheet=sheet, loss=None)
    if (group := draft.game.as_group(sheet, count)) is not None or count == 1:
        name = f"{template.name} {last + 1}" if last else template.name
        return [replace(extra, id=new_id(template.id), name=name, sheet=group or sheet)]
    return [
        replace(extra, id=new_id(template.id), name=f"{template.name} {last + n + 1}") for n in range(count)
    ]
