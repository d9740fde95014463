"""The figures of an evening, as a plain list for the GM."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gmscreen.campaign.log import Entry, Fact
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import N_, _
from gmscreen.recap import loot, words
from gmscreen.recap.vocabulary import Vocabulary
from gmscreen.text import labelled

_PURCHASES = {
    "xp_spent": N_("{name} {level} for {n} XP"),
    "boon_bought": N_("{name} for {n} XP"),
    "flaw_dropped": N_("rid of {name} for {n} XP"),
}


def lines(entries: Sequence[Entry], campaign: Campaign, vocabulary: Vocabulary) -> list[str]:
    party, phrasebook = set(campaign.listing("pc")), campaign.game.phrasebook
    facts = [fact for entry in entries for fact in entry.facts]
    own = [fact for fact in facts if fact.who in party]
    kind, label = vocabulary.point
    taken = ((name, fact) for fact in facts if (name := loot.taker(fact, party)))
    broken = (
        words.with_subject(fact, entry)
        for entry in entries
        for fact in entry.facts
        if fact.kind in vocabulary.breakages
    )
    rows = {
        _("Loot"): ((name, ", ".join(loot.things(each))) for name, each in _by_name(taken)),
        _("Broken"): (
            (name, _counted(words.detail(fact, "item") for fact in each))
            for name, each in _of_kind((fact for fact in broken if fact.who in party), *vocabulary.breakages)
        ),
        _("Points spent"): (
            (name, _counted(words.sentence(phrasebook, f, f"{{{label}}}") for f in each))
            for name, each in _of_kind(own, kind)
        ),
        _(phrasebook.words["roll"].get(vocabulary.booked_roll, "")): (
            (name, _counted(words.sentence(phrasebook, fact, "{outcome}") for fact in each))
            for name, each in _of_kind(own, vocabulary.booked_roll)
        ),
        _("XP earned"): ((name, sum(map(words.amount, each))) for name, each in _of_kind(own, "xp_awarded")),
        _("XP spent"): (
            (name, ", ".join(words.sentence(phrasebook, fact, _PURCHASES[fact.kind]) for fact in each))
            for name, each in _of_kind(own, *_PURCHASES)
        ),
    }
    texts = {
        title: ", ".join(f"{name} ({value})" for name, value in row if value) for title, row in rows.items()
    }
    return [labelled(title, text) for title, text in texts.items() if text]


def _of_kind(facts: Iterable[Fact], *kinds: str) -> Iterator[tuple[str, list[Fact]]]:
    return _by_name((words.detail(fact, "who"), fact) for fact in facts if fact.kind in kinds)


def _by_name(pairs: Iterable[tuple[str, Fact]]) -> Iterator[tuple[str, list[Fact]]]:
    facts: dict[str, list[Fact]] = {}
    for name, fact in pairs:
        facts.setdefault(name, []).append(fact)
    return iter(facts.items())


def _counted(names: Iterable[str]) -> str:
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())
