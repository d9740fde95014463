"""The forecast, put into figures and charts. No Qt here."""

from collections.abc import Mapping

from gmscreen.forecast.battle import Setup
from gmscreen.forecast.tally import Goal, Tally, chance_of
from gmscreen.i18n import _
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.present.display import Bar, Gauge, Tone, decimal, percent

MOST_BARS = 14


def headline(card: Card, tally: Tally, stale: bool) -> None:
    low, high = tally.interval
    tone: Tone = (
        "muted"
        if stale
        else "good"
        if tally.party_wins >= 0.75
        else "warn"
        if tally.party_wins >= 0.4
        else "bad"
    )
    card.figure("wins", percent(tally.party_wins), _("the party wins"), tone)
    card.figure(
        "rounds", str(tally.rounds_at(0.5) or "–"), _("rounds, median"), "muted" if stale else "plain"
    )
    card.figure(
        "deadly",
        percent(tally.share(tally.deadly)),
        _("a PC dies"),
        "muted" if stale else "bad" if tally.deadly else "plain",
    )
    words = _("{fights} fights. The true chance is between {low} and {high}, 19 times in 20.")
    words = words.format(
        fights=tally.fights, low=decimal(100 * low), high=_("{number}%").format(number=decimal(100 * high))
    )
    if undecided := tally.verdicts["undecided"]:
        words += " " + _("Undecided: {share}.").format(share=percent(tally.share(undecided)))
    card.say(words)


def curve(card: Card, tallies: Mapping[int, Tally], goal: Goal) -> None:
    card.chart(
        "curve",
        card.title,
        (Bar(str(count), chance_of(tallies[count], goal), "accent") for count in sorted(tallies)),
        line=True,
    )


def details(form: Form, setup: Setup, tally: Tally, health: str) -> None:
    risks = form.section("risks", _("Risk of dying, and what each can expect to lose"))
    pcs = [entrant for entrant in setup.entrants if entrant.is_pc]
    names = {entrant.id: entrant.name for entrant in pcs}
    for who in sorted(tally.health_lost.keys() & names, key=lambda who: (-tally.deaths[who], names[who])):
        lost = decimal(-tally.share(tally.health_lost[who]))
        text = f"{percent(tally.share(tally.deaths[who]))} · {health} {lost}"
        if tally.armour_lost[who]:
            text += " · " + _("armour {n}").format(n=decimal(-tally.share(tally.armour_lost[who])))
        risks.meter(f"risk/{who}", names[who], Gauge(tally.deaths[who], tally.fights, text, "bad"), among=pcs)
    first, last = tally.rounds_at(0.001), tally.rounds_at(0.99)
    if first is not None and last is not None:
        width = (last - first) // MOST_BARS + 1
        bars = (
            Bar(str(start), tally.share(sum(tally.rounds[start + step] for step in range(width))), "mind")
            for start in range(first, last + 1, width)
        )
        card = form.section("spread", _("The round in which the fight ends"))
        card.chart("spread", card.title, bars)
