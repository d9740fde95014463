"""The names that the players know people by. Those who share one are numbered in the order first seen."""

import re

from msgspec.structs import replace

from gmscreen.campaign.model import Combatant, Fight
from gmscreen.language import articles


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


def in_place_of(name: str, alias: str, text: str) -> str:
    """Returns “A pilgrim’s staff” for “Vorn’s staff”. Any word of the name that has a capital would give it away."""
    telling = [word for word in re.findall(r"\w{3,}", name) if word[0].isupper() and word not in alias]
    telling = [word for word in telling if word.lower() not in articles.ALL]
    word = "|".join(map(re.escape, telling))
    pattern = rf"\b(?:{re.escape(name)}|(?:{word})(?: (?:{word}))*)\b"
    return re.sub(pattern, lambda _found: alias, text) if telling else text
