"""The labels of a game's stat blocks: the headers of its columns, and the other words that books use."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gmscreen.exchange.columns import Columns
from gmscreen.exchange.game_format import ASIDE, EQUIPMENT, StatLabel
from gmscreen.language import plurals
from gmscreen.language.folding import fold_same_length

LOOT = "loot"  # a label that is no column: it gives belongings
# For folded text.
POWER_LABEL = r"(?:pouvoirs?|powers?|capacites?|abilit(?:y|ies)|(?:attaque|capacite|regle|pouvoir)s? specia\w+|special(?: \w+)?)"
NAMED_LINE = re.compile(r"[^.!?·\n]{3,50}(?::| [—–-] )")  # “Venom: …”
_JOINT = re.compile(r",? (?:et|and|&) |, | ?/ ?")
_SHARED = (
    StatLabel(EQUIPMENT, "list", "équipement,equipment,gear,matériel,possessions,armes et armure,weapons and armour,weapons & armour,weapons and armor,weapons & armor,arms & armor,armes et équipement,kit"),
    StatLabel(ASIDE, "text", "langue,language,capacité spéciale,capacités spéciales,special ability,special abilities,special attack,attaque spéciale,special rule,règle spéciale,règles spéciales,spécial,sorts,spells,sortilège,tactique,tactics,apparence,appearance,origine,origin,background,historique,personnalité,personality,motivation,environnement,environnement naturel,habitat,mouvement,déplacement,movement,move,traits"),
    StatLabel(LOOT, "list", "trésor,treasure,butin,loot,on the body"),
    StatLabel("", "heading", "caractéristique,characteristic,stats,statistique,statistic,profil,profile,score,essence,ressource,resource"),
)  # fmt: skip


def _key(words: str) -> str:
    return " ".join(map(plurals.stem, fold_same_length(words).split()))


class StatVocabulary:
    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self._labels: dict[str, list[StatLabel]] = {}
        spellings = set()
        for label in (*columns.format.labels, *_SHARED, *_of_columns(columns)):
            for words in filter(None, label.words.split(",")):
                self._labels.setdefault(_key(words), []).append(label)
                spellings.add(fold_same_length(words))
        self.pattern = re.compile(rf"(?<![^\W\d])(?<!\w['-])(?:{_either(spellings)})(?![^\W\d]|'|-[^\W\d])")
        one = self.pattern.pattern
        self._joined = re.compile(rf"{one}(?:(?:{_JOINT.pattern}){one}){{1,4}}(?=\s?:)")
        title = next(field.title for field in columns.fields.values() if field.expected)
        self.first_score = re.compile(rf"(?:{title.en}|{title.en.capitalize()}|{title.fr})\W{{0,4}}[0-9]")

    def named(self, words: str) -> list[StatLabel]:
        return self._labels.get(_key(words), [])

    def joined(self, folded: str, start: int) -> tuple[StatLabel, int] | None:
        """Returns the label that several make at that place, as in “Armour and equipment:”, and where it ends."""
        if not (found := self._joined.match(folded, start)):
            return None
        parts = _JOINT.split(found[0])
        labels = [label for words in parts for label in self.named(words)[:1]]
        keys, shapes = tuple(label.key for label in labels), {label.shape for label in labels}
        # A score or a power has no place in a list.
        if shapes & {"number", "heading"} or any(re.fullmatch(POWER_LABEL, words) for words in parts):
            return None
        if not shapes & {"list", "levels"}:
            return (labels[0], found.end()) if set(keys) == {ASIDE} else None
        return StatLabel(EQUIPMENT, "list", "", joins=keys), found.end()

    def header(self, cell: str) -> StatLabel | None:
        """Returns the label that is all there is in a table's cell."""
        labels = self.named(re.sub(r" ?\(.*", "", cell).strip(" .")) if len(cell) < 40 else []
        return labels[0] if labels else None

    def by_initials(self, initials: Sequence[str]) -> list[str]:
        """Returns the labels that “V/A/E” stands for: three or more of one group of scores, in their order."""
        short = [fold_same_length(each) for each in initials]
        for group in (label.spread for label in self.columns.format.labels):
            names = [self.columns.fields[key].title for key in group]
            for spelt in ([name.en for name in names], [name.fr for name in names]):
                pairs = zip(spelt, short, strict=False)
                if 2 < len(short) <= len(spelt) and all(
                    each and fold_same_length(name).startswith(each) for name, each in pairs
                ):
                    return [name.capitalize() for name in spelt[: len(short)]]
        return []


def _of_columns(columns: Columns) -> Iterator[StatLabel]:
    for field in columns.fields.values():
        yield StatLabel(field.key, field.shape, f"{field.title.en},{field.title.fr},{field.aliases}")


def _either(spellings: Iterable[str]) -> str:
    """The longest comes first. A word may be singular or plural, and an abbreviation may not."""
    patterns = (
        re.escape(words).replace(r"\ ", r"\s+")
        if len(words) < 4 or words in ("sorts", "stats")
        else re.escape(words.removesuffix("s")).replace(r"\ ", r"\s+") + "s?"
        for words in sorted(spellings, key=lambda words: (-len(words), words))
    )
    return "|".join(patterns)
