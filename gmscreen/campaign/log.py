"""The log holds facts. Sentences are made from them when they are read, in the reader's language."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Annotated

from msgspec import Meta

from gmscreen.dice.source import show_faces
from gmscreen.i18n import N_, _, ngettext, shown
from gmscreen.text import figure
from gmscreen.values import Bilingual, Value

Detail = int | str | Bilingual | tuple[int, ...]


class Fact(Value, frozen=True):
    kind: str
    details: dict[str, Detail]


class Entry(Value, frozen=True, omit_defaults=True):
    """What one action did."""

    facts: Annotated[tuple[Fact, ...], Meta(min_length=1)]
    day: int = 0
    fight: str | None = None
    round: int = 0
    # Points left and full points on each track, for the PCs whom the action changed.
    vitals: dict[str, tuple[tuple[int, int], ...]] | None = None


@dataclass(frozen=True)
class Phrasebook:
    """A sentence for each kind of fact; one with a plural counts the detail `n`.

    `words` translates the details that are codes, by the detail's name.
    """

    sentences: Mapping[str, str | tuple[str, str]]
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def __or__(self, other: "Phrasebook") -> "Phrasebook":
        return Phrasebook({**self.sentences, **other.sentences}, {**self.words, **other.words})

    def spans(self, fact: Fact) -> Iterator[tuple[str, str]]:
        """The sentence in pieces, each with the name of the detail that it shows, if any."""
        sentence = self.sentences.get(fact.kind, N_("(This entry cannot be read.)"))
        if isinstance(sentence, tuple):
            count = fact.details.get("n")
            template = ngettext(*sentence, count if isinstance(count, int) else 0)
        else:
            template = _(sentence)
        for literal, name, _format, _conversion in Formatter().parse(template):
            yield literal, ""
            if name:
                yield self._show(name, fact.details.get(name, "?")), name

    def read(self, *facts: Fact) -> str:
        return " ".join("".join(text for text, _name in self.spans(fact)) for fact in facts)

    def _show(self, name: str, detail: Detail) -> str:
        if isinstance(detail, tuple):
            return show_faces(detail)
        if isinstance(detail, int):
            return figure(detail)
        if name in self.words and isinstance(detail, str):
            return _(self.words[name].get(detail, detail))
        return shown(detail)
