"""A forecast in plain words: its verdict, what it assumed, and what it left out."""

from fractions import Fraction

from gmscreen.campaign.conduct import Tactics
from gmscreen.campaign.model import Encounter
from gmscreen.campaign.state import Campaign
from gmscreen.forecast import powers
from gmscreen.forecast.battle import Setup
from gmscreen.forecast.tally import Question, Tally, as_chain
from gmscreen.i18n import N_, _, ngettext, shown
from gmscreen.play import headcounts
from gmscreen.powers.model import INERT

# Those that people say. A chance gets the nearest.
_ODDS = sorted(
    {Fraction(1, 20), Fraction(19, 20)} | {Fraction(k, n) for n in (2, 3, 4, 5, 10) for k in range(1, n)}
)
_NEARLY_SURE = 0.975
# The chances of a PC's death from which a victory is no longer easy, has a price, and is not shared by all.
_RISKY, COSTLY, _DEADLY = 0.025, 0.1, 0.5
LIKELY, UNLIKELY = 0.7, 0.35
_MOST_NAMES = 8
ASSUMPTIONS = N_(
    "A power is used as soon as it is ready; “several targets” are three at most. A fight still open after 50 more rounds is undecided. All this is our model, not the game’s rule."
)


def odds(chance: float) -> str:
    if chance == 1:
        return _("in every simulation")
    if chance >= _NEARLY_SURE:
        return _("almost always")
    if chance <= 1 - _NEARLY_SURE:
        return _("almost never")
    near = min(_ODDS, key=lambda each: abs(each - chance))
    words = ngettext("{n} time in {total}", "{n} times in {total}", near.numerator)
    return words.format(n=near.numerator, total=near.denominator)


def verdict(tally: Tally) -> str:
    wins, deadly = tally.party_wins, tally.share(tally.deadly)
    if tally.share(tally.verdicts["undecided"]) > 0.5:
        return _("A stalemate")
    if wins >= LIKELY and deadly >= _DEADLY:
        return _("The party should win, and bury one of its own")
    if wins >= LIKELY and deadly >= COSTLY:
        return _("The party should win, at a price")
    if wins >= LIKELY:
        return _("An easy win") if wins >= 0.95 and deadly < _RISKY else _("The party should win")
    if wins >= UNLIKELY:
        return _("It could go either way")
    return _("The party should lose") if wins >= 0.05 else _("A hopeless fight")


def chances(question: Question, tally: Tally) -> str:
    setups = as_chain(question).setups
    wins = _("The party wins {odds}.") if len(setups) == 1 else _("The party gets through it all {odds}.")
    said = [
        wins.format(odds=odds(tally.party_wins)) if tally.party_wins else _("The party won no simulation.")
    ]
    if (deadly := tally.share(tally.deadly)) > 1 - _NEARLY_SURE:
        said.append(_("A PC dies {odds}.").format(odds=odds(deadly)))
    if len(setups) > 1 and tally.party_wins < _NEARLY_SURE and (place := tally.breaking_place) is not None:
        said.append(_("It is most likely to break at “{name}”.").format(name=setups[place].name))
    return " ".join(said)


def if_they_break(tally: Tally) -> str:
    words = _("If the foes break when their leader or half of them fall, the party wins {odds}.")
    return words.format(odds=odds(tally.party_wins))


def line_up(campaign: Campaign, encounter: Encounter) -> str:
    """Whom the party meets there."""
    foes = [
        f"{member.count} × " * (member.count > 1) + campaign.characters[member.character].name
        for member in (headcounts.expected(campaign, each) for each in encounter.members)
        if member.side == "foe"
    ]
    return ", ".join(foes) or _("Composure rolls, and no fight")


def conduct(setup: Setup) -> str:
    """How both camps behave."""
    leader = next((entrant.name for entrant in setup.entrants if entrant.is_leader), "")
    party, foes, losses = setup.conduct.party, setup.conduct.foes, setup.conduct.losses
    aims = {
        "weakest": _("The party strikes the weakest"),
        "random": _("The party spreads its blows"),
        "leader": _("The party goes for {who}").format(who=leader)
        if leader
        else _("The party strikes the weakest"),
    }
    ours = [aims[party.aim], _("spends points to survive") if party.heroic else _("spends no point")]
    ours += [_("tends its dying")] * party.tends + [_("never defends")] * _never_defends(setup, party)
    theirs = [_("The foes spread their blows") if foes.aim == "random" else _("The foes strike the weakest")]
    theirs += [_("tend their dying")] * foes.tends + [_("never defend")] * _never_defends(setup, foes)
    if any(setup.simulator.reserves(e.sheet, setup.rules)["points"] for e in setup.entrants if e.is_foe):
        theirs.append(_("spend their points") if foes.heroic else _("keep their points"))
    if leader:
        morale = _("break if {who} falls or at {share}% of losses") if losses else _("break if {who} falls")
    else:
        morale = _("break at {share}% of losses") if losses else _("fight to the last")
    said = [_listed(ours), _listed([*theirs, morale.format(who=leader, share=losses)])]
    if leader and losses:
        said.append(_("If they break, {who} fights on.").format(who=leader))
    if setup.surprised and setup.round <= 1:
        said.append(
            _("The party is surprised.") if setup.surprised == "party" else _("The foes are surprised.")
        )
    return " ".join(said)


def left_out(question: Question) -> str:
    setups = as_chain(question).setups
    simulator = setups[0].simulator
    words = _("Left out: the ground, hiding, talk, the party’s flight, {more}.").format(
        more=_(simulator.left_out)
    )
    entrants = [entrant for setup in setups for entrant in setup.entrants]
    unused = [
        *(power.name for each in entrants for power in each.powers if not powers.has_figures(power)),
        *(
            e.name
            for each in entrants
            for e in each.effects
            if not (e.modifier or e.crisis or e.behaviour != INERT)
        ),
        *(name for each in entrants for name in simulator.unused(each.sheet)),
    ]
    if names := list(dict.fromkeys(map(shown, unused))):
        listed = ", ".join(names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES))
        words += " " + _("So are these, which only you can play: {names}.").format(names=listed)
    return words


def _never_defends(setup: Setup, tactics: Tactics) -> bool:
    return setup.simulator.defence_takes_actions(setup.rules) and not tactics.keeps_guard


def _listed(parts: list[str]) -> str:
    return _("{first} and {last}.").format(first=", ".join(parts[:-1]), last=parts[-1])
