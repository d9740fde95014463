"""A fight in a few sentences: who was fought, its turning point, how it ended and what it cost."""

from collections.abc import Iterator
from typing import NamedTuple

from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, ngettext
from gmscreen.language.naming import say
from gmscreen.recap.cast import Cast
from gmscreen.recap.fight_totals import FighterTotals, FightTotals, NotedBlow
from gmscreen.text import capitalised


class Story(NamedTuple):
    """Any of them may be empty."""

    opening: str = ""
    turning_point: str = ""
    ending: str = ""
    cost: str = ""


def tell(battle: FightTotals, campaign: Campaign) -> Story:
    """Empty if nobody was seen to fight."""
    if not battle.rounds and not battle.blows:
        return Story()
    cast = Cast(battle.fighters.values(), campaign)
    return Story(*(capitalised(part(battle, cast)) for part in (_opening, _turning_point, _ending, _cost)))


def _opening(battle: FightTotals, cast: Cast) -> str:
    allies = [fighter for fighter in battle.friends if fighter.side == "ally"]
    # The log names a foe at their first turn, so during round 1 it does not know them all.
    if not battle.foes or (battle.rounds <= 1 and not battle.ended):
        text = _("A fight breaks out.") if battle.begun else _("The fight goes on.")
    elif not battle.begun:
        text = _("The fight against {foes} goes on.")
    elif allies:
        text = _("The party, with {allies} at its side, faces {foes}.")
    else:
        text = _("The party faces {foes}.")
    return say(text, foes=cast.introduced(battle.foes), allies=cast.introduced(allies))


def _between_sides(battle: FightTotals) -> list[NotedBlow]:
    return [blow for blow in battle.blows if blow.striker and blow.striker.is_foe != blow.victim.is_foe]


def turning_round(battle: FightTotals) -> int:
    """That of the decisive fall; with none, the last."""
    blow = _decisive_fall(battle, _between_sides(battle))
    return blow.round if blow else battle.rounds


def _turning_point(battle: FightTotals, cast: Cast) -> str:
    """The fall that mattered most. Where nobody fell, a foe's first power, or else the worst wound."""
    blows = _between_sides(battle)
    blow = _decisive_fall(battle, blows)
    if blow is None:
        for fighter, name in battle.powers:
            if fighter.is_foe and name:
                return say(_("{who} uses “{name}”."), who=cast.recalled([fighter]), name=name)
        # Only a PC's wounds have a figure that the players know.
        wounds = (each for each in blows if each.lost and each.victim.side == "party")
        blow = max(wounds, key=lambda each: each.lost, default=None)
    if blow is None or blow.striker is None:
        return ""
    if not blow.felled:
        deed = _("{who} wounds {victim}")
    elif not blow.is_final:
        deed = _("{who} cuts into the ranks of {victim}")
    elif blow.victim.is_group:
        deed = _("{who} finishes off {victim}")
    else:
        deed = _("{who} fells {victim} with a masterly blow") if blow.critical else _("{who} fells {victim}")
    won = any(blow.striker is each for each in battle.winners)
    if won and blow.felled and battle.rounds > 1 and (battle.rout or blow is not blows[-1]):
        frame = _("The fight turns in round {n}, when {deed}.")
    else:
        frame = _("In round {n}, {deed}.")
    sentence = frame.format(n=blow.round or 1, deed=deed)
    return say(sentence, who=cast.recalled([blow.striker]), victim=cast.recalled([blow.victim]))


def _decisive_fall(battle: FightTotals, blows: list[NotedBlow]) -> NotedBlow | None:
    """The last before a rout. Else one of the losers': someone before an extra, then the most harmful."""
    falls = [blow for blow in blows if blow.felled and (blow.victim.is_group or blow.victim.is_down)]
    if before_rout := [b for b in falls if b.victim.is_foe and any(b is each for each in battle.rout or ())]:
        return before_rout[-1]

    def weight(blow: NotedBlow) -> tuple[bool, bool, bool, int, bool]:
        victim = blow.victim
        landed = sum(each.striker is victim for each in blows)  # which the players can count too
        return victim.is_foe != battle.is_lost, victim.is_someone, blow.is_final, landed, blow.critical

    return max(falls, key=weight, default=None)


def ending_alone(battle: FightTotals, campaign: Campaign) -> str:
    """For a banner, where no turning point has been told before it."""
    has_a_story = battle.rounds or battle.blows
    return capitalised(_ending(battle, Cast(battle.fighters.values(), campaign), True)) if has_a_story else ""


def _ending(battle: FightTotals, cast: Cast, is_alone: bool = False) -> str:
    """Of those who break, the log may not say whether they fled, and then neither does this."""
    n = battle.rounds or 1
    if not battle.ended:
        text = _("the fight is still undecided in round {n}")
    elif not battle.winners:
        text = ngettext("the fighting stops after {n} round", "the fighting stops after {n} rounds", n)
    elif battle.is_lost:
        text = ngettext("the party is beaten in {n} round", "the party is beaten in {n} rounds", n)
    else:
        text = ngettext("the party wins in {n} round", "the party wins in {n} rounds", n)
    turning = _decisive_fall(battle, _between_sides(battle))
    is_mixed = battle.ended and not all(foe.is_down for foe in battle.foes)  # then the numbers must add up
    named = (foe for foe in battle.foes if foe.is_someone and not (turning and foe is turning.victim))
    slain = [foe for foe in (battle.foes if is_mixed else named) if foe.is_down]
    if turning and not is_alone and all(foe is turning.victim for foe in slain):
        slain = []
    gone = (
        (_("{who} falls"), slain),
        *_thinned(battle),
        (_("{who} surrenders"), [foe for foe in battle.foes if foe.fate == "surrendered"]),
        (_("{who} flees"), [foe for foe in battle.foes if foe.fate == "fled"]),
        (_("{who} gives up the fight"), [foe for foe in battle.foes if foe.fate == "routed"]),
        (_("{who} leaves the fight"), [foe for foe in battle.foes if foe.fate == "left"]),
    )
    return _sentence(cast, text.format(n=n), gone)


def _thinned(battle: FightTotals) -> Iterator[tuple[str, list[FighterTotals]]]:
    """A clause for each group that lost some of its members, and not all."""
    for group in (foe for foe in battle.foes if battle.ended and foe.is_group and not foe.is_down):
        if n := group.members_down:
            yield ngettext("{n} of {who} falls", "{n} of {who} fall", n).format(n=n, who="{who}"), [group]
        elif any(blow.felled for blow in battle.blows if blow.victim is group):
            yield _("the ranks of {who} are thinned"), [group]


def _cost(battle: FightTotals, cast: Cast) -> str:
    """To the party. Its dead have a sentence of their own in the recap, and a defeat says it all."""
    if not battle.ended or battle.is_lost:
        return ""
    standing = [friend for friend in battle.friends if not (friend.fate or friend.saved)]
    living = [friend for friend in battle.friends if friend.fate != "died"]
    halved = {name for name, (before, after) in battle.tolls.items() if 2 * after <= before}
    clauses = (
        (_("{who} is left on the ground"), [f for f in living if f.is_down and not f.saved]),
        (_("{who} comes close to death"), [f for f in living if f.saved]),
        (_("{who} goes down, and gets up again"), [f for f in standing if f.got_up]),
        (_("{who} comes out in a bad way"), [f for f in standing if f.name in halved and not f.got_up]),
    )
    return _sentence(cast, "", clauses)


def _sentence(cast: Cast, first: str, clauses: tuple[tuple[str, list[FighterTotals]], ...]) -> str:
    """Of those clauses that have a subject."""
    told = [(text, cast.recalled(fighters)) for text, fighters in clauses if fighters]
    numbered = (text.replace("{who}", f"{{who{n}}}") for n, (text, _who) in enumerate(told))
    template = _("; ").join(filter(None, (first, *numbered)))
    return template and say(f"{template}.", **{f"who{n}": who for n, (_text, who) in enumerate(told)})
