"""The names that the players know people by. Those who share one are numbered in the order first seen."""

import re
from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.model import Combatant, Fight
from gmscreen.language import agreement, articles

_OWNER = re.compile(r" (?:de |du |d['’]|of (?:the )?)\0|^\0['’]s? ")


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
    """Returns “A pilgrim’s staff” for “Vorn’s staff”. The name in any case gives it away, as does a capitalised word of it."""
    words = [each for each in re.finditer(r"\w+", name) if each[0].lower() not in articles.ALL]
    if not words or (whole := name[words[0].start() :]).lower() in alias.lower():
        return text
    telling = [
        each[0] for each in words if each[0][0].isupper() and len(each[0]) > 2 and each[0] not in alias
    ]
    word = "|".join((f"(?i:{re.escape(whole)})", *telling))
    return re.sub(rf"\b((?:de|à) )?(?:{word})(?: (?:{word}))*\b", partial(_after, alias), text)


def _after(alias: str, found: re.Match[str]) -> str:
    """“Heaume du gros masqué”, and not “de Le gros masqué”."""
    return "".join(agreement.contracted(found[1], alias)) if found[1] else alias


def without_owner(name: str, owner: str) -> str:
    """Returns “Thug 2” for “Vorn’s thug 2”, and “Sbire” for “Sbire de Vorn”, if that is the owner."""
    bare = _OWNER.sub("", marked := in_place_of(owner, "\0", name))
    return name if bare == marked or "\0" in bare else bare[:1].upper() + bare[1:]
