"""What the players may know of a fact. It is settled when the fact happens, and kept in the log."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.campaign import aliases, asides
from gmscreen.campaign.log import Disclosure, Fact
from gmscreen.campaign.model import Character, Combatant
from gmscreen.campaign.state import Campaign
from gmscreen.language import naming

_MEANT_FOR_THEM = ("remark", "text_shown")  # the GM has chosen these very words for the players
# Between a PC and someone out of sight, these are told without that name. Any other kind is not told at all.
_TOLD_OF_A_PC_ALONE = frozenset({"opposed_won", "opposed_tie", "given"})


def known_as(campaign: Campaign, who: str) -> str | None:
    """The name that the players have for a character, or None if they cannot see them."""
    character, fight = campaign.characters[who], campaign.fight
    combatant = fight.find(who) if fight else None
    if fight and character.kind == "template":  # it stands for the copies that have just arrived
        copies = [c for c in fight.order if campaign.characters[c.id].template == who]
        return None if not copies or copies[-1].hidden else public_name(campaign, character, copies[-1].alias)
    if fight and combatant:
        return None if combatant.hidden else name_in(campaign, combatant)
    return asides.public_name(character.name) if character.kind == "pc" else None


def name_in(campaign: Campaign, combatant: Combatant) -> str:
    """Returns what the players call someone whom they can see."""
    alias = aliases.in_full(campaign.fight, combatant) if campaign.fight else ""
    name = public_name(campaign, campaign.characters[combatant.id], alias)
    return naming.without_number(name) if _is_the_only_copy_seen(campaign, combatant) else name


def _is_the_only_copy_seen(campaign: Campaign, combatant: Combatant) -> bool:
    """“Rat 1” would say that there is another."""
    template = campaign.characters[combatant.id].template
    order = campaign.fight.order if campaign.fight and template and not combatant.alias else ()
    others = [c for c in order if c.id != combatant.id and campaign.characters[c.id].template == template]
    return bool(others) and all(each.hidden or each.alias for each in others)


def public_name(campaign: Campaign, character: Character, alias: str) -> str:
    """A foe's own name must not give away a master who has an alias."""
    name = asides.public_name(alias or character.name)
    for npc in () if alias or character.kind == "pc" else campaign.disguised:
        name = aliases.without_owner(name, npc.name)
    return name


def public_words(campaign: Campaign, text: str) -> str:
    """What the players read of a thing that the GM has named: no asides, and an alias for whoever has one."""
    text = asides.public_words(text)
    for npc in campaign.disguised:
        text = aliases.in_place_of(npc.name, asides.public_name(npc.alias), text)
    return text


def disclosed(campaign: Campaign, fact: Fact, earlier: Sequence[Fact]) -> Fact:
    """The fact, with what the players may know of it. `earlier` are those of the same action."""
    disclosure = campaign.game.phrasebook.disclosure.get(fact.kind)
    named = {role: who for role, who in (("who", fact.who), ("target", fact.target)) if role in fact.details}
    names = {role: known_as(campaign, who) if who else None for role, who in named.items()}
    if disclosure is None or not _is_told(campaign, disclosure, fact, earlier):
        return fact
    has_pc = any(_is_pc(campaign, who) for who in named.values())
    if None in names.values() and not (has_pc and fact.kind in _TOLD_OF_A_PC_ALONE):
        return fact
    masked = {role: name for role, name in names.items() if name != fact.details[role]}
    masked |= _without_asides(campaign, fact)
    masked |= dict.fromkeys(_withheld(campaign, disclosure, fact))
    if fact.kind == "handout_shown":  # its title is the GM's, so the players know it by its first words
        text = campaign.handouts[str(fact.details["handout"])].text
        masked["name"] = asides.opening(text) or None
    return replace(fact, public=True, masked=masked or None)


def _without_asides(campaign: Campaign, fact: Fact) -> dict[str, str | None]:
    """Loot, weapons, powers and effects are named by the GM, who may have added a remark."""
    if fact.kind in _MEANT_FOR_THEM:
        return {}
    named = {
        k: v for k, v in fact.details.items() if isinstance(v, str) and k not in ("who", "target", "formula")
    }
    return {k: public or None for k, v in named.items() if (public := public_words(campaign, v)) != v}


def _is_told(campaign: Campaign, disclosure: Disclosure, fact: Fact, earlier: Sequence[Fact]) -> bool:
    showcase = campaign.overview.showcase
    match disclosure:
        case "roll":
            return not showcase.secret_rolls
        case "state":
            return showcase.npc_state or _is_pc(campaign, fact.who)
        case "party":
            return _is_pc(campaign, fact.who)
        case "follow_up":
            lead = next((other for other in reversed(earlier) if other.who), None)
            is_on_the_unseen = any(other.target and not other.public for other in earlier)
            return lead is not None and not is_on_the_unseen and lead.public and _is_pc(campaign, lead.who)
    return True


def _withheld(campaign: Campaign, disclosure: Disclosure, fact: Fact) -> list[str]:
    if disclosure == "bare":
        return list(fact.details)
    if fact.who is None or disclosure == "counted":
        return []
    # Even a PC's score to reach can hold a secret effect, or the defence of an NPC.
    if disclosure == "roll" or not _is_pc(campaign, fact.who):
        return [name for name, detail in fact.details.items() if isinstance(detail, int)]
    return []


def _is_pc(campaign: Campaign, who: str | None) -> bool:
    character = campaign.characters.get(who or "")
    return character is not None and character.kind == "pc"
