"""When the foes break, and what the GM makes of it."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.campaign.conduct import TO_THE_LAST, Cause, Conduct, cause_of_rout
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Combatant, Fight, Member
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.language.folding import fold
from gmscreen.play import fights, roster

_LEADER_TAGS = frozenset({"leader", "boss", "chef", "cheffe"})


def conduct_of(campaign: Campaign) -> Conduct:
    """That of the fight in progress, which follows its encounter for as long as it has one."""
    if campaign.fight is None:
        return TO_THE_LAST
    return campaign.encounters.get(campaign.fight.encounter or "", campaign.fight).conduct


def set_conduct(draft: Draft, encounter_id: str | None, conduct: Conduct) -> None:
    """With no encounter, for the fight in progress."""
    if encounter := draft.campaign.encounters.get(encounter_id or draft.fight.encounter or ""):
        roster.save_encounter(draft, replace(encounter, conduct=conduct))
    elif conduct != draft.fight.conduct:
        draft.put(replace(draft.fight, conduct=conduct))
        draft.tell("conduct_changed")


def origin(campaign: Campaign, who: str) -> str:
    """The character of the roster that a combatant is, or is a copy of."""
    template = campaign.characters[who].template
    return template if template and template in campaign.characters else who


def foes_of(campaign: Campaign, fight: Fight) -> list[str]:
    """As the roster knows them, each once; those on their way count."""
    here = (origin(campaign, each.id) for each in fight.order if each.side == "foe")
    return list(dict.fromkeys((*here, *(member.character for member in _awaited(fight)))))


def leader(campaign: Campaign, conduct: Conduct, foes: Iterable[str]) -> str | None:
    """The one chosen; else a foe who is tagged as a leader; else the sturdiest named one. Nobody leads alone."""
    known = [campaign.characters[who] for who in dict.fromkeys(foes)]
    if not conduct.led or len(known) < 2:
        return None
    if any(each.id == conduct.leader for each in known):
        return conduct.leader

    def is_tagged(character: Character) -> bool:
        return not _LEADER_TAGS.isdisjoint(map(fold, character.tags))

    fitting = list(filter(is_tagged, known)) or [each for each in known if each.kind == "npc"]
    best = max(fitting, key=lambda each: (campaign.health(each.id)[1], each.name), default=None)
    return best.id if best else None


def heads(campaign: Campaign, who: str) -> int:
    """How many a row stands for, fallen or not."""
    return campaign.health(who)[1] if campaign.is_horde(who) else 1


def may_rout(campaign: Campaign) -> bool:
    return campaign.fight is not None and any(_followers(campaign, campaign.fight))


def breaking(campaign: Campaign) -> Cause | None:
    """Why the foes break now, if they do and someone is left to go."""
    fight = campaign.fight
    if fight is None or not may_rout(campaign):
        return None
    chief = leader_in(campaign, fight)
    foes, awaited = [each for each in fight.order if each.side == "foe"], _awaited(fight)
    here = sum(heads(campaign, each.id) for each in foes)
    leader_stands = any(member.character == chief for member in awaited) or any(
        origin(campaign, each.id) == chief and _standing(campaign, each) for each in foes
    )
    return cause_of_rout(
        conduct_of(campaign),
        leader_lost=chief is not None and not leader_stands,
        lost=here - sum(_standing(campaign, each) for each in foes),
        total=here + sum(member.count for member in awaited),
        settled=fight.settled,
    )


def leader_in(campaign: Campaign, fight: Fight) -> str | None:
    return leader(campaign, conduct_of(campaign), foes_of(campaign, fight))


@registered
def rout(draft: Draft, surrenders: bool = False) -> None:
    """A leader who stands fights on. In a flight those on their way turn back; only those in sight surrender."""
    _rout(draft, *_followers(draft.campaign, draft.fight), surrenders)


@registered
def end_in_a_rout(draft: Draft, surrenders: bool) -> None:
    """Their leader does as they do, whoever is hidden slips away, and the fight ends."""
    _rout(draft, _in_play(draft.campaign, draft.fight), [], surrenders)
    for hidden in _in_play(draft.campaign, draft.fight):
        fights.leave(draft, hidden.id)
    fights.end(draft)


def has_foes_in_sight(campaign: Campaign) -> bool:
    return campaign.fight is not None and any(not each.hidden for each in _in_play(campaign, campaign.fight))


def _rout(draft: Draft, leaving: list[Combatant], turning_back: list[Member], surrenders: bool) -> None:
    if surrenders:
        leaving, turning_back = [each for each in leaving if not each.hidden], []
    if not (leaving or turning_back):
        raise Refusal(_("No foe is there to do so."))
    in_sight = sum(heads(draft.campaign, each.id) for each in leaving if not each.hidden)
    with draft.secretly(in_sight < 2):  # or the plural would tell the players of those who are hidden
        draft.tell("all_surrendered" if surrenders else "all_fled")
    for combatant in leaving:
        (fights.surrender if surrenders else fights.leave)(draft, combatant.id)
    _settle(draft)  # after their loss too, or those who stay would be asked about at once
    for member in turning_back:
        draft.tell("turned_back", member.character)
    coming = tuple(member for member in draft.fight.reinforcements if member not in turning_back)
    draft.put(replace(draft.fight, reinforcements=coming))


@registered
def fight_on(draft: Draft) -> None:
    if not breaking(draft.campaign):
        raise Refusal(_("The foes are not about to break."))
    draft.tell("fought_on")
    _settle(draft)


def _settle(draft: Draft) -> None:
    """The answer also stands for any other cause that holds at this moment."""
    while cause := breaking(draft.campaign):
        draft.put(replace(draft.fight, settled=(*draft.fight.settled, cause)))


def _followers(campaign: Campaign, fight: Fight) -> tuple[list[Combatant], list[Member]]:
    """Those who stand, and those who are awaited."""
    chief = leader_in(campaign, fight)
    return (
        [each for each in _in_play(campaign, fight) if origin(campaign, each.id) != chief],
        [member for member in _awaited(fight) if member.character != chief],
    )


def _in_play(campaign: Campaign, fight: Fight) -> list[Combatant]:
    return [each for each in fight.order if each.side == "foe" and _standing(campaign, each)]


def _awaited(fight: Fight) -> list[Member]:
    return [member for member in fight.reinforcements if member.side == "foe"]


def _standing(campaign: Campaign, combatant: Combatant) -> int:
    if combatant.away or campaign.has_fallen(combatant.id):
        return 0
    return campaign.health(combatant.id)[0] if campaign.is_horde(combatant.id) else 1
