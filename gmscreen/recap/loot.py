"""What the party came by, in words."""

from collections.abc import Collection, Iterable

from gmscreen.campaign.log import Fact
from gmscreen.campaign.model import Belonging
from gmscreen.language import naming, number_words, plurals
from gmscreen.play import belongings
from gmscreen.recap import words


def taker(fact: Fact, party: Collection[str]) -> str:
    """The name of the PC who gets something from outside the party, if that is what happens."""
    if fact.kind == "looted" and fact.who in party:
        return words.detail(fact, "who")
    if fact.kind == "given" and fact.target in party and fact.who not in party:
        return words.detail(fact, "target")
    return ""


def things(facts: Iterable[Fact]) -> list[str]:
    """Two purses are one sum. A bare name is not counted: that armour may be the one that a friend took off."""
    # One at a time, since a hoard may be longer than a typed list.
    written = (each for fact in facts for each in words.detail(fact, "name").split(", ") if each)
    found: list[Belonging] = []
    for thing in (one for each in written for one in belongings.read(each)):
        if thing.count is not None or naming.has_article(thing.name) or thing not in found:
            found.append(thing)
    return list(map(_in_words, belongings.merged(found)))


def fits_a_sentence(thing: str) -> bool:
    """“A key” and “12 coins” do. The article that “rusty key” lacks cannot be guessed."""
    first = thing.partition(" ")[0]
    return naming.has_article(thing) or first.isdigit() or first.lower() in number_words.SEVERAL


def _in_words(thing: Belonging) -> str:
    if not naming.has_article(thing.name):
        return thing.name if thing.count is None else f"{thing.count} {thing.name}"
    return plurals.several(thing.count, thing.name) if (thing.count or 1) > 1 and thing.count else thing.name
