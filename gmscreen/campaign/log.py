"""The log holds facts. Sentences are made from them when they are read, in the reader's language."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from string import Formatter
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from gmscreen.dice.source import show_faces
from gmscreen.i18n import N_, _, ngettext, shown
from gmscreen.language import naming, plurals
from gmscreen.language.naming import Noun
from gmscreen.text import figure
from gmscreen.values import Bilingual, Value

Detail = int | str | Bilingual | tuple[int, ...]


# What the players may know of a kind of fact. `secrecy` also withholds those whom they cannot see.
Disclosure = Literal[
    "open",  # all of it, except an NPC's numbers
    "counted",  # all of it
    "bare",  # only that it happened
    "roll",  # the dice and the outcome but no score, and nothing while rolls are secret
    "state",  # as "open", but of an NPC only while the players are shown how NPCs fare
    "party",  # all of it for a PC, and nothing for an NPC
    "follow_up",  # it names nobody, and is told if the last fact that did was told, of a PC
]

CORRECTIONS = ("corrected", "taken_back")  # the kinds of fact that open a correction


class Fact(Value, frozen=True, omit_defaults=True):
    kind: str
    details: dict[str, Detail]
    # The ids behind the details of the same names. Those characters may have been deleted since.
    who: str | None = None
    target: str | None = None
    public: bool = False
    # What the players get in place of a detail: an alias, or None for nothing.
    masked: dict[str, str | None] | None = None
    groups: tuple[str, ...] = ()  # which of `who` and `target` name a horde

    def noun(self, role: str) -> Noun:
        """`who` or `target`, as a sentence names them. Empty if the name is withheld."""
        name = self.details.get(role)
        return (
            naming.named(shown(name), role in self.groups) if isinstance(name, str | Bilingual) else Noun("")
        )

    def for_players(self) -> Self | None:
        if not self.public:
            return None
        details = {**self.details, **(self.masked or {})}
        told = {name: detail for name, detail in details.items() if detail is not None}
        who, target = self.who if "who" in told else None, self.target if "target" in told else None
        groups = tuple(role for role in self.groups if role in told)
        return replace(self, details=told, who=who, target=target, masked=None, groups=groups)


class Entry(Value, frozen=True, omit_defaults=True):
    """What one action did."""

    facts: Annotated[tuple[Fact, ...], Meta(min_length=1)]
    day: int = 0
    fight: str | None = None
    round: int = 0
    # Points left and full points on each track, for the PCs whom the action changed.
    vitals: dict[str, tuple[tuple[int, int], ...]] | None = None
    id: str = ""  # empty until a session has taken the action
    at: Annotated[datetime, Meta(tz=True)] | None = None  # local time; format 1 did not keep it
    # For a correction: what each earlier entry has become, by its id. None if it was taken back.
    revisions: "dict[str, Entry | None] | None" = None

    @property
    def about(self) -> set[str]:
        """The ids of the characters whom it names."""
        return {who for fact in self.facts for who in (fact.who, fact.target) if who}

    def for_players(self) -> list[Fact]:
        """What the players could know when it happened. The entry's other fields are the GM's."""
        return [told for fact in self.facts if (told := fact.for_players())]


def with_revisions(newest_first: Iterable[Entry]) -> Iterator[tuple[Entry, Entry | None]]:
    """Each entry as it was written, and what later corrections have made of it."""
    revisions: dict[str, Entry | None] = {}
    for entry in newest_first:
        yield entry, revisions.get(entry.id, entry)
        if entry.revisions:
            revisions = entry.revisions | revisions


def revised(entries: Iterable[Entry]) -> list[Entry]:
    """A stretch of the log, oldest first, as the corrections within it leave it."""
    return [now for _written, now in with_revisions(reversed(list(entries))) if now][::-1]


@dataclass(frozen=True)
class Phrasebook:
    """A sentence for each kind of fact; one with a plural counts the detail `n`.

    A subject is written in the singular, and `naming` makes its verb agree.

    `words` translates the details that are codes, by the detail's name. A kind of fact that is not in
    `disclosure` is the GM's alone.
    """

    sentences: Mapping[str, str | tuple[str, str]]
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    disclosure: Mapping[str, Disclosure] = field(default_factory=dict)

    def __or__(self, other: "Phrasebook") -> "Phrasebook":
        return Phrasebook(
            {**self.sentences, **other.sentences},
            {**self.words, **other.words},
            {**self.disclosure, **other.disclosure},
        )

    def spans(self, fact: Fact) -> Iterator[tuple[str, str]]:
        """The sentence in pieces, each with the name of the detail that it shows, if any."""
        sentence = self.sentences.get(fact.kind, N_("(This entry cannot be read.)"))
        if isinstance(sentence, tuple):
            count = fact.details.get("n")
            template = ngettext(*sentence, count if isinstance(count, int) else 0)
        else:
            template = _(sentence)
        names = (name for _literal, name, _format, _conversion in Formatter().parse(template) if name)
        return naming.spans(template, {name: self._value(fact, name) for name in names})

    def read(self, *facts: Fact) -> str:
        return " ".join("".join(text for text, _name in self.spans(fact)) for fact in facts)

    def _value(self, fact: Fact, name: str) -> str | Noun:
        if name not in ("who", "target") or name not in fact.details:
            return self._show(name, fact.details.get(name, "?"))
        if fact.kind == "joined_many" and isinstance(count := fact.details.get("n"), int):
            return Noun(plurals.several(count, self._show(name, fact.details[name])), True)
        return fact.noun(name)

    def _show(self, name: str, detail: Detail) -> str:
        if isinstance(detail, tuple):
            return show_faces(detail)
        if isinstance(detail, int):
            return figure(detail)
        if name in self.words and isinstance(detail, str):
            return _(self.words[name].get(detail, detail))
        return shown(detail)
