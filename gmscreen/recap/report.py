"""The report on a fight, for the GM: damage dealt and taken, and the decisive blows."""

from collections.abc import Iterable
from itertools import islice

from gmscreen.campaign.log import Entry
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, ngettext
from gmscreen.language import naming
from gmscreen.recap import fight_story, fight_totals, held
from gmscreen.recap.fight_totals import FighterTotals, FightTotals, NotedBlow
from gmscreen.recap.vocabulary import Vocabulary
from gmscreen.values import Value

LOOK_BACK = 5_000  # entries of the log
MOST_BLOWS, MOST_BARS = 4, 10


class DamageTotals(Value, frozen=True):
    name: str
    dealt: int
    taken: int


class Report(Value, frozen=True):
    name: str
    story: str
    ending: str  # of the story
    damage: tuple[DamageTotals, ...]
    blows: tuple[str, ...]


def of_last_fight(newest_first: Iterable[Entry], campaign: Campaign, vocabulary: Vocabulary) -> Report | None:
    """The one that is running, else the last one. None if there has been none of late."""
    entries: list[Entry] = []
    for entry in islice(newest_first, LOOK_BACK):
        if entry.fight and entry.fight == (entries[0] if entries else entry).fight:
            entries.append(entry)
            if any(fact.kind == "fight_started" for fact in entry.facts):
                break
    if not entries:
        return None
    fight = fight_totals.add_up(held.what_held(reversed(entries), vocabulary), campaign, vocabulary)
    story = fight_story.tell(fight, campaign)
    return Report(
        fight.name,
        " ".join(filter(None, story)),
        fight_story.ending_alone(fight, campaign),
        _damage(fight),
        tuple(map(_tell_blow, _decisive(fight))),
    )


def _damage(fight: FightTotals) -> tuple[DamageTotals, ...]:
    """Each of the party, then the foes; copies of one foe are added together, and so are the least of a crowd."""
    groups: dict[str, list[FighterTotals]] = {}
    for fighter in (*fight.friends, *sorted(fight.foes, key=lambda foe: -foe.dealt - foe.taken)):
        name = fighter.name if fighter.side == "party" else naming.without_number(fighter.name)
        if name not in groups and fighter.side != "party" and len(groups) >= MOST_BARS - 1:
            name = _("Others")
        groups.setdefault(name, []).append(fighter)
    return tuple(
        DamageTotals(
            f"{name} (×{len(each)})" if len(each) > 1 else each[0].name,
            sum(one.dealt for one in each),
            sum(one.taken for one in each),
        )
        for name, each in groups.items()
    )


def _decisive(fight: FightTotals) -> list[NotedBlow]:
    """In order. A fall weighs more than a wound, and a PC's or a named NPC's more than an extra's."""
    blows = [blow for blow in fight.blows if blow.striker and (blow.lost or blow.felled)]

    def weight(index: int) -> tuple[bool, bool, int]:
        blow = blows[index]
        return blow.is_final and blow.victim.is_someone, bool(blow.felled), blow.lost

    return [blows[n] for n in sorted(sorted(range(len(blows)), key=weight, reverse=True)[:MOST_BLOWS])]


def _tell_blow(blow: NotedBlow) -> str:
    assert blow.striker
    if not blow.felled:
        text = _("Round {round}: {who} wounds {victim}")
    elif not blow.is_final:
        text = _("Round {round}: {who} thins out {victim} ({n} down)")
    else:
        text = _("Round {round}: {who} fells {victim}")
    who, victim = (naming.named(each.name, each.is_group) for each in (blow.striker, blow.victim))
    text = naming.say(text, round=str(blow.round or 1), who=who, victim=victim, n=str(blow.felled))
    notes = [_("masterly blow")] * blow.critical
    if blow.lost and blow.is_final == bool(blow.felled):
        notes.append(ngettext("{n} point", "{n} points", blow.lost).format(n=blow.lost))
    return f"{text} ({', '.join(notes)})." if notes else f"{text}."
