"""Those who share an alias are numbered in the order that the players first saw them."""

from msgspec.structs import replace

from gmscreen.campaign.model import Combatant, Fight


def numbered(fight: Fight) -> Fight:
    """Gives the next free number to each in sight who has an alias and no number. The hidden take none."""
    order = list(fight.order)
    for index, combatant in enumerate(order):
        if combatant.alias and not combatant.hidden and not combatant.alias_number:
            last = max(other.alias_number for other in order if other.alias == combatant.alias)
            order[index] = replace(combatant, alias_number=last + 1)
    return replace(fight, order=tuple(order))


def in_full(fight: Fight, combatant: Combatant) -> str:
    """The alias, with its number once there has been more than one. Empty for those who have no alias."""
    if not combatant.alias:
        return ""
    numbers = {c.id: c.alias_number for c in numbered(fight).order if c.alias == combatant.alias}
    own = numbers[combatant.id]
    return f"{combatant.alias} {own}" if own and max(numbers.values()) > 1 else combatant.alias
