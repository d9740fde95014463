"""The characters of a document who are already in the roster, and what each takes from it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.model import Character, ReadCharacter
from gmscreen.campaign.state import Campaign
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.shared_columns import NAME
from gmscreen.i18n import _
from gmscreen.language.folding import fold
from gmscreen.notation import names
from gmscreen.scenario.people import BESIDE_THE_SHEET, Choice, Person, digests

_ALIKE = 0.8  # two spellings of one name


def tied(people: Sequence[Person], earlier: Sequence[ReadCharacter], campaign: Campaign) -> list[Person]:
    """Ties each to whom the last reading made of them, or else to whoever has that name in the roster."""
    roster: dict[tuple[str, ...], list[Character]] = {}
    for each in campaign.of_kind("pc", "npc", "template") if people else ():
        roster.setdefault(names.key(each.name), []).append(each)
    unmatched, found = list(earlier), []
    for person in people:
        key = names.key(person.character.name if person.character else person.name)
        if read := next((each for each in unmatched if names.key(each.name) == names.key(person.name)), None):
            unmatched.remove(read)
            is_there = read.character in campaign.characters
            known = read.character if is_there else None
            found.append(
                replace(person, known=known, is_wanted=is_there, earlier=read.digests, choice="update")
            )
        else:
            same = sorted(
                roster.get(key, ()),
                key=lambda each: bool(differences(replace(person, known=each.id), campaign)),
            )
            found.append(replace(person, known=same[0].id if same else None))
    return _with_the_renamed(found, [each for each in unmatched if each.character in campaign.characters])


def _with_the_renamed(people: list[Person], gone: Sequence[ReadCharacter]) -> list[Person]:
    """A newcomer stands for one who has gone from the file, if they are alike and nobody else is."""
    new = [n for n, each in enumerate(people) if each.character and not each.known and each.earlier is None]
    pairs = [(n, read) for n in new for read in gone if _are_alike(people[n], read)]
    for n, read in pairs:
        if sum(n == other or read is its for other, its in pairs) == 1:
            tie = {"known": read.character, "earlier": read.digests, "was_called": read.name}
            people[n] = replace(people[n], choice="update", **tie)
    return people


def _are_alike(person: Person, read: ReadCharacter) -> bool:
    has_its_figures = all(
        read.digests.get(key) == value for key, value in person.as_read.items() if key != "notes"
    )
    return has_its_figures or SequenceMatcher(None, fold(person.name), fold(read.name)).ratio() >= _ALIKE


def to_take(person: Person, campaign: Campaign, choice: Choice) -> list[str]:
    """Returns the fields that their namesake would take from the document."""
    if not person.character or not person.known or choice in ("keep", "skip"):
        return []
    theirs, ours = (digests(each, campaign) for each in (person.character, campaign.characters[person.known]))
    differing = [name for name in theirs if theirs[name] != ours[name]]
    if (earlier := person.earlier) is None:
        return differing
    changed = [name for name in differing if person.as_read.get(name) != earlier.get(name)]
    taken = changed if choice == "replace" else [name for name in changed if ours[name] == earlier.get(name)]
    name = campaign.characters[person.known].name
    is_renamed = person.was_called and name != person.character.name
    return taken + ["name"] * bool(is_renamed and (choice == "replace" or name == person.was_called))


def updated(person: Person, campaign: Campaign, choice: Choice) -> Character:
    """Returns their namesake with those fields. Wounds and wear stay."""
    assert person.known and person.character
    old, taken = campaign.characters[person.known], to_take(person, campaign, choice)
    beside = {name: getattr(person.character, name) for name in taken if name in ("name", *BESIDE_THE_SHEET)}
    sheet = replace(old.sheet, **{n: getattr(person.character.sheet, n) for n in taken if n not in beside})
    if sheet != old.sheet:
        old = replace(
            old, sheet=campaign.game.carried_over(old.sheet, campaign.rules, sheet, campaign.rules), loss=None
        )
    return replace(old, **beside)


def differences(person: Person, campaign: Campaign) -> list[str]:
    """Returns each figure of the document that their namesake lacks, as “FOR: 5 instead of 3”."""
    if not to_take(person, campaign, "replace"):
        return []
    columns, old = Columns(campaign), campaign.characters[person.known or ""]
    new = updated(person, campaign, "replace")
    differing = ({NAME: (old.name, new.name)} if old.name != new.name else {}) | columns.differences(old, new)
    text = _("{what}: {new} instead of {old}")
    return [text.format(what=columns.title(key), new=new, old=was) for key, (was, new) in differing.items()]


def first_free(name: str, where: str, taken: set[str]) -> str:
    """A second character of that name takes the place in brackets, which the players are never told."""
    room = limits.NAME_LENGTH - 8
    place = re.sub(r"[()\[\]]", "", where)[: max(0, room - len(name))].strip()
    free, number = name, 0
    while fold(free) in taken:
        number += 1
        label = place if place and number == 1 else f"{place} {number}".strip()
        free = f"{name[:room]} ({label})"
    taken.add(fold(free))
    return free
