"""One character as a row of cells, in both directions."""

import copy
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from gmscreen import cells, limits
from gmscreen.campaign.model import Character
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.exchange import column_kinds, first_release
from gmscreen.exchange.candidate import Candidate, Problem
from gmscreen.exchange.game_format import Asides, SheetColumn, is_a_boss
from gmscreen.exchange.games import format_of
from gmscreen.exchange.shared_columns import (
    BELONGINGS,
    DETAILS,
    DETAILS_COLUMN,
    FIRST,
    IDENTITY,
    KINDS,
    LAST,
    NAME,
    NOTES,
)
from gmscreen.games import game_of
from gmscreen.i18n import _, shown
from gmscreen.language import articles
from gmscreen.language.folding import fold
from gmscreen.storage import migrations
from gmscreen.text import labelled, within_length

# What a spreadsheet makes of “1/3”, as it stores it and as it writes it in a CSV.
_DATE = re.compile(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T.*)?|[0-9]{2}/[0-9]{2}/[0-9]{4}|[0-9]{1,2}-[^\W\d]{3,4}\.?"
)
_LAST_WORDS = re.compile(r" ?\(|, | [-–—] ")
_FILLERS = {
    "de",
    "taille",
    "size",
    "sized",
    "standard",
    "personnage",
    "character",
    *articles.INDEFINITE_SINGULAR,
}
# What the other cells cannot say (wounds, XP, a name in two languages), by attribute. Each value comes
# with a checksum of its cell, so that a cell edited since the export wins.
Details = dict[str, tuple[int, Any]]
_FORMAT = "format"  # among the details, with the format of the sheet in place of a checksum


class Columns:
    """The columns of a campaign's game. `includes_strength` is the GM's word on the damage that is read."""

    def __init__(self, campaign: Campaign, includes_strength: bool | None = None) -> None:
        self.game, self.rules = game_of(campaign), campaign.rules
        self.includes_strength = includes_strength
        self.format = format_of(self.game.key)
        self._of_sheet = {field.key: field for field in self.format.fields(campaign.rules)}
        self.fields: dict[str, SheetColumn] = {
            field.key: field for field in (*FIRST, *self._of_sheet.values(), *LAST, DETAILS_COLUMN)
        }
        self.exported = [key for key, field in self.fields.items() if field.is_exported]
        self._by_header: dict[str, list[SheetColumn]] = {}
        for field in self.fields.values():
            headers = (field.title.en, field.title.fr, *field.aliases.split(","))
            for header in dict.fromkeys(filter(None, map(cells.loose, headers))):
                self._by_header.setdefault(header, []).append(field)

    def named(self, header: str) -> list[SheetColumn]:
        """Returns the columns that a header may mean. “Weapon 2” and “FOR (1-6)” count."""
        if len(header) > limits.NAME_LENGTH:
            return []
        bare = cells.loose(re.sub(r"\(.*\)", "", header))
        numbered = [field for field in self._by_header.get(bare.rstrip("0123456789"), ()) if field.joiner]
        return self._by_header.get(bare) or numbered

    def keys_in(self, row: Iterable[str]) -> set[str]:
        """Returns the keys of the columns that the cells of the row name."""
        return {fields[0].key for cell in row if (fields := self.named(cell))}

    def known_headers(self, row: Sequence[str]) -> int:
        """Returns a score for how much a row looks like a header, which is 0 if it does not."""
        keys = self.keys_in(row)
        return len(keys) if NAME in keys or len(keys) > 2 else 0

    def title(self, key: str) -> str:
        return shown(self.fields[key].title)

    def differences(self, old: Character, new: Character) -> dict[str, tuple[str, str]]:
        """Returns by key the old and the new text of each cell that differs, wounds and notes aside."""
        pair = [replace(each, sheet=self.game.fresh(each.sheet)) for each in (old, new)]
        keys = (key for key in self.exported if key not in (NAME, DETAILS, NOTES, BELONGINGS))
        texts = ((key, *(str(self.cell(key, each)) or "–" for each in pair)) for key in keys)
        return {key: (was, now) for key, was, now in texts if was != now}

    def is_expected(self, key: str) -> bool:
        return key in self.fields and self.fields[key].expected

    def qualifiers(self, text: str) -> dict[str, str]:
        """Returns the cells that “rival NPC” or “créature (grande)” fill in, or none unless every word is understood."""
        words = re.findall(r"[^\s,;/()&+]+", text) if len(text) <= limits.NAME_LENGTH else []
        said: dict[str, str] = {}
        while words:
            for count in (3, 2, 1):
                phrase = " ".join(words[:count])
                if found := self.format.qualifier(phrase) or ({"kind": phrase} if KINDS.find(phrase) else {}):
                    add_said(said, found)
                    break
            else:
                if fold(words[0]) not in _FILLERS:
                    return {}
            del words[:count]
        return said

    def read(
        self,
        texts: Mapping[str, str],
        line: int = 0,
        where: Mapping[str, int] | None = None,
        asides: Asides | None = None,
    ) -> Candidate:
        """Reads tidy cells, given by key. A bad cell becomes a problem of the candidate, at the column in `where`."""
        asides = asides or Asides()
        name = cells.brief(texts.get(NAME, ""))
        candidate = Candidate(line, name, remarks=asides.remarks, kind_given=bool(texts.get("kind")))
        faults: dict[str, str] = {}
        candidate.character = self._character(texts, faults, asides)
        candidate.bonus_is_strength = asides.bonus_is_strength
        for key, message in faults.items():
            candidate.problems.append(Problem(labelled(self.title(key), message), (where or {}).get(key)))
        return candidate

    def _checksum(self, key: str, texts: Mapping[str, str], asides: Asides) -> int:
        """Wrapping a stat block is not editing it."""
        text = "".join(texts.get(each, "") for each in self.format.derived.get(key, (key,)))
        return zlib.crc32(("".join(text.split()) if asides.from_stat_block else text).encode())

    def _character(
        self, texts: Mapping[str, str], faults: dict[str, str], asides: Asides
    ) -> Character | None:
        altered = _("This cell has been altered. Empty it to import the rest of the row.")
        exact = {}
        try:
            details = msgspec.json.decode(texts.get(DETAILS) or "{}", type=Details)
            found_format = max(1, details.pop(_FORMAT, (1, None))[0])
            exact = {
                key: value
                for key, (sum_, value) in details.items()
                if sum_ == self._checksum(key, texts, asides)
            }
            if details or asides.from_first_release:
                exact = migrations.upgrade_sheet(exact, found_format, self.game.key)
        except (msgspec.DecodeError, RecursionError):
            faults[DETAILS] = altered
        if not texts.get(NAME) and NAME not in exact:
            faults[NAME] = _("This row has no name.")
        arranged = self._arranged(texts, faults, asides)
        typed = self._typed({k: text for k, text in arranged.items() if k not in exact}, faults, asides)
        if faults:
            return None
        try:
            character = self._assemble(typed, exact, asides)
        except Refusal as refusal:
            faults[refusal.field if refusal.field in self.fields else DETAILS] = str(refusal)
            return None
        except (msgspec.ValidationError, TypeError):
            faults[DETAILS] = altered
            return None
        empty = [field for key, field in self._of_sheet.items() if field.expected and arranged.get(key) == ""]
        if empty:
            values = ", ".join(f"{shown(field.title)} {field.write(character.sheet)}" for field in empty)
            asides.remarks.append(
                _("What is not given takes the usual value: {values}.").format(values=values)
            )
        return character

    def _arranged(self, given: Mapping[str, str], faults: dict[str, str], asides: Asides) -> dict[str, str]:
        texts = dict(given)
        self._take_boss(texts, asides)
        for key in ("kind", "rank"):  # one cell may say both, and more
            if (
                texts.get(key)
                and not can_read(self.fields[key], texts[key])
                and (said := self.qualifiers(texts[key]))
            ):
                del texts[key]
                texts = said | {key: text for key, text in texts.items() if text or key not in said}
        try:
            return self.format.arranged(texts, asides, self.rules)
        except Refusal as refusal:
            faults["weapons"] = str(refusal)
            return {}

    def _take_boss(self, texts: dict[str, str], asides: Asides) -> None:
        """“The Thing (boss)” is important, unless a cell says otherwise."""
        name, *rest = _LAST_WORDS.split(texts.get(NAME, ""), maxsplit=1)
        label = rest[0].rstrip(")") if rest else name
        said = self.format.qualifier(label) if is_a_boss(label) else {}
        if said and not any(map(texts.get, said)):
            texts |= said | {NAME: name or label}
            asides.remarks.append(_("“{text}” is taken to mean an important character.").format(text=label))

    def _typed(self, texts: Mapping[str, str], faults: dict[str, str], asides: Asides) -> dict[str, Any]:
        typed: dict[str, Any] = {}
        for key, text in texts.items():
            field = self.fields[key]
            if not text or key == DETAILS:
                continue
            if field.shape == "list" and not asides.from_stat_block and _DATE.fullmatch(text):
                remark = _(
                    "{column}: the spreadsheet turned this cell into a date, so it goes into the notes. Write a name before the figures, or format the column as text."
                )
                asides.keep(labelled(self.title(key), text), remark.format(column=self.title(key)))
                continue
            try:
                read = partial(first_release.read, field) if asides.from_first_release else field.read
                value = read(within_length(text, limits.NOTES_LENGTH, key), asides)
                typed.update(value if isinstance(value, dict) else {key: value})
            except Refusal as refusal:
                if not asides.from_stat_block or field.shape == "number" or key in (NAME, NOTES):
                    faults[key] = str(refusal)
                else:
                    column_kinds.not_read(self.title(key).capitalize(), text, asides)
        return typed

    def _assemble(self, typed: dict[str, Any], exact: dict[str, Any], asides: Asides) -> Character:
        given = {**typed, **exact}
        identity = {key: given.pop(key) for key in IDENTITY if key in given}
        sheet = replace(self.game.new_sheet(identity.get("kind", "template"), self.rules), **given)
        kind = identity.pop("kind", None)
        character = Character("", kind=kind or "template", sheet=sheet, **identity)
        if exact:
            character = msgspec.convert(
                msgspec.to_builtins(character), self.game.document_types["characters"]
            )
        kind = kind or self.format.usual_kind(character.sheet)
        sheet = self.game.as_kind(character.sheet, kind, self.rules)
        settled = self.format.settled(sheet, typed.keys() - exact.keys(), asides, self.rules)
        sheet = replace(settled, **{key: getattr(sheet, key) for key in exact.keys() & given.keys()})
        sheet = self.format.net_of_strength(sheet, self.includes_strength, asides)
        notes = (
            character.notes if NOTES in exact else "\n".join(filter(None, (character.notes, *asides.notes)))
        )
        return replace(
            character,
            name=within_length(character.name, 2 * limits.NAME_LENGTH, NAME),
            kind=kind,
            sheet=sheet,
            notes=within_length(notes, limits.NOTES_LENGTH, NOTES),
        )

    def cell(self, key: str, character: Character) -> int | str:
        return self.fields[key].write(character.sheet if key in self._of_sheet else character)

    def write(self, character: Character) -> dict[str, int | str]:
        """Returns the cells by key. The one under `DETAILS` holds what the others cannot say."""
        row = {key: self.cell(key, character) for key in self.exported}
        row = {key: cells.tidy(cell) if isinstance(cell, str) else cell for key, cell in row.items()}
        return row | {
            DETAILS: self.details(character, {key: str(cell) for key, cell in row.items()}, Asides())
        }

    def details(self, character: Character, texts: Mapping[str, str], asides: Asides) -> str:
        """Reads the cells back, and lists whatever would not return as it is."""
        wanted = _attributes(character)
        details: Details = {_FORMAT: (migrations.current_format(), None)}
        encoded = ""
        while True:
            faults: dict[str, str] = {}
            back = self._character({**texts, DETAILS: encoded}, faults, copy.deepcopy(asides))
            lost = (
                [key for key, value in _attributes(back).items() if value != wanted[key]]
                if back
                else list(faults)
            )
            if not (lost := [key for key in lost if key in wanted and key not in details]):
                return encoded
            # The notes differ when another cell spills into them, which its own details put an end to.
            lost = [key for key in lost if key != NOTES] or lost
            details |= {key: (self._checksum(key, texts, asides), wanted[key]) for key in lost}
            encoded = msgspec.json.encode(details).decode()


def add_said(texts: dict[str, str], said: Mapping[str, str]) -> None:
    """Adds the cells of `said` to `texts`. A creature may have two ranks: its own, and the one that it acts as."""
    for key, text in said.items():
        ranks = texts.get(key, text).split(", ")[:2] if key == "rank" else []
        texts[key] = ", ".join(dict.fromkeys((*ranks, text)))


def can_read(field: SheetColumn, text: str) -> bool:
    try:
        field.read(text[: limits.NAME_LENGTH], Asides())
    except Refusal:
        return False
    return True


def _attributes(character: Character) -> dict[str, Any]:
    return asdict(character.sheet) | {key: getattr(character, key) for key in IDENTITY}
