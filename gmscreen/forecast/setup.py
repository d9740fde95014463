"""A fight reduced to what a simulation needs, ready to be sent to another process."""

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import arrivals, effects, fights
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Combatant, Effect, Encounter, R, Rounds, S, UntilTurn
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import RandomDice
from gmscreen.errors import Refusal
from gmscreen.forecast.battle import LAST_ROUND, Setup, Simulator
from gmscreen.forecast.entrants import Entrant, Lasting, Tactics
from gmscreen.i18n import N_, _
from gmscreen.values import Term

FEWEST_COUNTS, MOST_COUNTS = 8, 18
ASSUMPTIONS = N_(
    "Nobody flees, gives up or heals. Effects keep their modifier while they last. A fight still open after 50 more rounds is undecided. All this is our model, not the game’s rule."
)


USUAL = Tactics()


def prepare(
    simulator: Simulator[S, R],
    campaign: Campaign[S, R],
    encounter: Encounter | None = None,
    party: Tactics = USUAL,
    foes: Tactics = USUAL,
    clock: float = 0.0,
) -> Setup[S, R]:
    """That encounter against the party as it is now; without one, the fight in progress as it stands."""
    draft = Draft(campaign, RandomDice(0), clock)
    if encounter:
        draft.put(encounter, replace(campaign.overview, fight=None))
        fights.start(draft, encounter.id, roll=False)
    due: dict[str, int] = {}
    for member in draft.fight.reinforcements:
        due |= dict.fromkeys(arrivals.enlist(draft, member), member.arrives)
    fight = draft.fight
    entrants = tuple(
        _entrant(draft, combatant, due.get(combatant.id, 0))
        for combatant in fight.order
        if not combatant.away
    )
    if {entrant.is_foe for entrant in entrants} != {False, True}:
        raise Refusal(_("A forecast needs someone on each side."))
    # Copies get a new id each time; their place in the list lets two setups be compared.
    entrants = tuple(
        e if e.id in campaign.characters else replace(e, id=f"#{n}") for n, e in enumerate(entrants)
    )
    rerolls = campaign.game.rolls_initiative_each_round(campaign.rules)
    return Setup(
        simulator,
        campaign.rules,
        entrants,
        fight.round,
        fight.active,
        encounter is not None,
        rerolls,
        party,
        foes,
    )


def with_count(encounter: Encounter, index: int, count: int) -> Encounter:
    members = (
        replace(member, count=count) if place == index else member
        for place, member in enumerate(encounter.members)
    )
    return replace(encounter, members=tuple(members))


def counts_to_try(encounter: Encounter, index: int) -> list[int]:
    """From 1 to half as many again as there are now, in steps when that is a crowd."""
    most = min(max(FEWEST_COUNTS, encounter.members[index].count * 3 // 2), limits.COMBATANTS)
    return list(range(1, most + 1, (most - 1) // MOST_COUNTS + 1))


def _entrant(draft: Draft[S, R], combatant: Combatant, arrives: int) -> Entrant[S]:
    campaign, character = draft.campaign, draft.character(combatant.id)
    lasting = tuple(
        Lasting(Term(effect.name, effect.modifier), effect.crisis is not None, _rounds(effect))
        for effect in campaign.effects_on(character.id)
        if (effect.crisis or effect.modifier) and not effects.has_run_out(effect, draft.clock)
    )
    return Entrant(
        character.id,
        character.name,
        character.kind == "pc",
        combatant.side == "foe",
        character.sheet,
        combatant.initiative,
        campaign.actions(character.id),
        campaign.actions_left(character.id),
        combatant.had_turn,
        lasting,
        arrives,
    )


def _rounds(effect: Effect) -> int:
    """Minutes say nothing about rounds, so such an effect lasts the whole fight."""
    if isinstance(effect.timer, Rounds):
        return effect.timer.left + effect.timer.began_this_turn
    return 1 if isinstance(effect.timer, UntilTurn) else LAST_ROUND + 1
