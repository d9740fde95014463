"""A fight, or several, reduced to what a simulation needs and ready to be sent to another process."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Combatant, Effect, Encounter, R, Rounds, S, UntilTurn
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import RandomDice
from gmscreen.errors import Refusal
from gmscreen.forecast.battle import Setup, Simulator
from gmscreen.forecast.chain import Chain
from gmscreen.forecast.fighters import WHOLE_FIGHT, Carried, Entrant, Fright, SimulatedEffect
from gmscreen.i18n import _
from gmscreen.play import arrivals, belongings, effects, fights, headcounts, morale, powers, turns

FEWEST_COUNTS, MOST_COUNTS = 8, 18


class Challenge(NamedTuple):
    """A part of an evening: composure rolls, by their modifiers, then a fight. Either may be missing."""

    encounter: Encounter
    frights: tuple[int, ...] = ()


def question(
    simulator: Simulator[S, R],
    campaign: Campaign[S, R],
    challenges: Sequence[Challenge],
    rests: bool = False,
    clock: float = 0.0,
) -> Setup[S, R] | Chain[S, R]:
    """With no challenge, the fight in progress."""
    if len(challenges) > 1:
        return prepare_chain(simulator, campaign, challenges, rests, clock)
    encounter, frights = challenges[0] if challenges else (None, ())
    return prepare(simulator, campaign, encounter, clock, frights)


def if_they_break(
    simulator: Simulator[S, R],
    campaign: Campaign[S, R],
    challenges: Sequence[Challenge],
    rests: bool = False,
    clock: float = 0.0,
) -> Setup[S, R] | Chain[S, R] | None:
    """The same question with foes who break. None if they already do, or if none has anyone to flee with."""
    if challenges:
        fought = [each.encounter for each in challenges if each.encounter.members]
        if all(each.conduct.may_break for each in fought):
            return None
        challenges = [
            Challenge(replace(encounter, conduct=encounter.conduct.breaking()), frights)
            for encounter, frights in challenges
        ]
    elif (conduct := morale.conduct_of(campaign)).may_break:
        return None
    else:
        draft = Draft(campaign, RandomDice(0), clock)
        morale.set_conduct(draft, None, conduct.breaking())
        campaign = draft.campaign
    asked = question(simulator, campaign, challenges, rests, clock)
    setups = asked.setups if isinstance(asked, Chain) else (asked,)
    return asked if any(sum(e.heads for e in each.entrants if e.is_foe) > 1 for each in setups) else None


def prepare(
    simulator: Simulator[S, R],
    campaign: Campaign[S, R],
    encounter: Encounter | None = None,
    clock: float = 0.0,
    frights: Sequence[int] = (),
) -> Setup[S, R]:
    """That encounter against the party as it is now; without one, the fight in progress as it stands."""
    draft = Draft(campaign, RandomDice(0), clock)
    if encounter:
        members = tuple(replace(headcounts.expected(campaign, each), dice="") for each in encounter.members)
        draft.put(replace(encounter, members=members), replace(campaign.overview, fight=None))
        fights.start(draft, encounter.id, roll=False)
    leader = morale.leader_in(draft.campaign, draft.fight)
    due: dict[str, int] = {}
    for member in draft.fight.reinforcements:
        due |= dict.fromkeys(arrivals.enlist(draft, member), member.arrives)
    horrors, fight = _horrors(draft), draft.fight
    entrants = tuple(
        _entrant(simulator, draft, each, due.get(each.id, 0), leader, horrors.get(each.id))
        for each in fight.order
    )
    sides = {entrant.is_foe for entrant in entrants if not entrant.away}
    if False not in sides or (True not in sides and not frights):
        raise Refusal(_("A forecast needs someone on each side."))
    # A scene that asks for the roll of one of its own horrors does not ask for it twice.
    own = {horror.modifier for horror in horrors.values()}
    return Setup(
        simulator,
        campaign.rules,
        fight.name,
        # Copies get a new id each time; their place in the list lets two setups be compared.
        tuple(e if e.id in campaign.characters else replace(e, id=f"#{n}") for n, e in enumerate(entrants)),
        morale.conduct_of(draft.campaign),
        fight.round,
        fight.active,
        encounter is not None or (fight.active is None and bool(turns.unrolled(draft.campaign))),
        campaign.game.rolls_initiative_each_round(campaign.rules),
        fight.surprised,
        fight.settled,
        campaign.overview.day,
        tuple(Fright(modifier) for modifier in frights if modifier not in own),
    )


def prepare_chain(
    simulator: Simulator[S, R],
    campaign: Campaign[S, R],
    challenges: Sequence[Challenge],
    rests: bool = False,
    clock: float = 0.0,
) -> Chain[S, R]:
    """The party sets out as it is now. With `rests`, it rests after each fight."""
    if len(challenges) > limits.CHAIN_LENGTH:
        raise Refusal(_("A forecast plays at most {most} fights in a row.").format(most=limits.CHAIN_LENGTH))
    start = tuple((pc.id, Carried(pc.sheet, _remedies(simulator, pc))) for pc in campaign.party())
    draft = Draft(campaign, RandomDice(0), clock)
    _refresh_party(simulator, draft)
    setups = []
    for encounter, frights in challenges:
        try:
            setups.append(prepare(simulator, draft.campaign, encounter, clock, frights))
        except Refusal as refusal:
            raise Refusal(f"{encounter.name} — {refusal}") from None
        _end_passing_effects(draft, list(draft.campaign.characters))
        if rests and setups[-1].has_foes:
            overview = draft.campaign.overview
            draft.put(replace(overview, day=overview.day + simulator.rest_days))
    return Chain(tuple(setups), start, rests)


def rested(simulator: Simulator[S, R], campaign: Campaign[S, R]) -> Campaign[S, R]:
    """The campaign with its party unhurt and its gear mended."""
    draft = Draft(campaign, RandomDice(0), 0.0)
    _refresh_party(simulator, draft)
    _end_passing_effects(draft, [pc.id for pc in campaign.party()])
    return draft.campaign


def with_count(encounter: Encounter, index: int, count: int) -> Encounter:
    members = (
        replace(member, count=count, dice="") if place == index else member
        for place, member in enumerate(encounter.members)
    )
    return replace(encounter, members=tuple(members))


def counts_to_try(encounter: Encounter, index: int) -> list[int]:
    """From 1 to half as many again as there are now, in steps when that is a crowd."""
    most = min(max(FEWEST_COUNTS, encounter.members[index].count * 3 // 2), limits.COMBATANTS)
    return list(range(1, most + 1, (most - 1) // MOST_COUNTS + 1))


def _refresh_party(simulator: Simulator[S, R], draft: Draft[S, R]) -> None:
    for pc in draft.campaign.party():
        if not simulator.is_gone(pc.sheet, draft.rules):
            draft.put_sheet(pc.id, draft.game.fresh(pc.sheet))


def _end_passing_effects(draft: Draft[S, R], bearers: Sequence[str]) -> None:
    for effect in draft.campaign.effects.values():
        if effect.bearer in bearers and (effect.timer or effect.crisis or effect.behaviour.ends_on):
            draft.remove(effect)


def _horrors(draft: Draft[S, R]) -> dict[str, Fright]:
    """By combatant, those that the party has yet to face. The hidden ones will show themselves."""
    draft.put(replace(draft.fight, order=tuple(replace(each, hidden=False) for each in draft.fight.order)))
    campaign = draft.campaign
    return {
        who: Fright(power.composure or 0, campaign.characters[morale.origin(campaign, who)].name)
        for who, power in powers.horrors_in_sight(campaign).items()
    }


def _entrant(
    simulator: Simulator[S, R],
    draft: Draft[S, R],
    combatant: Combatant,
    arrives: int,
    leader: str | None,
    fright: Fright | None,
) -> Entrant[S]:
    campaign, character = draft.campaign, draft.character(combatant.id)
    lasting = tuple(
        SimulatedEffect(e.name, _rounds(e), e.modifier, e.behaviour, e.crisis is not None, e.due)
        for e in campaign.effects_on(character.id)
        if not effects.has_run_out(e, draft.clock)
    )
    return Entrant(
        character.id,
        character.name,
        is_pc=character.kind == "pc",
        is_foe=combatant.side == "foe",
        sheet=character.sheet,
        initiative=combatant.initiative,
        actions=campaign.actions(character.id),
        actions_left=campaign.actions_left(character.id),
        has_defended=combatant.defences > 0,
        had_turn=combatant.had_turn,
        effects=lasting,
        arrives=arrives,
        away=combatant.away,
        is_copy=character.kind == "extra",
        is_leader=combatant.side == "foe" and morale.origin(campaign, character.id) == leader,
        heads=morale.heads(campaign, character.id),
        powers=campaign.game.powers(character.sheet),
        used=combatant.used,
        remedies=_remedies(simulator, character),
        fright=fright,
    )


def _remedies(simulator: Simulator[S, R], character: Character[S]) -> int | None:
    counted = belongings.counted(character, simulator.remedy_words)
    return sum(each.count or 0 for each in counted) if counted else None


def _rounds(effect: Effect) -> int:
    """Minutes say nothing about rounds, so such an effect lasts the whole fight."""
    if isinstance(effect.timer, Rounds):
        return effect.timer.left + effect.timer.began_this_turn
    return 1 if isinstance(effect.timer, UntilTurn) else WHOLE_FIGHT
