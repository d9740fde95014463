"""One character as a row of cells, in both directions."""

import re
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from gmscreen import cells, limits
from gmscreen.campaign.model import Character, Kind
from gmscreen.campaign.prep import Asides, SheetColumn
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.exchange.candidate import Candidate, Problem, labelled
from gmscreen.games import game_of
from gmscreen.i18n import _, shown
from gmscreen.text import clean_name, within_length
from gmscreen.values import Bilingual

NAME, NOTES, DETAILS = "name", "notes", "details"
KINDS = cells.Words[Kind](
    {
        "pc": (Bilingual("pc", "PJ"), "player,joueur,joueuse,personnage joueur,player character,hero,héros"),
        "npc": (Bilingual("npc", "PNJ"), "named npc,PNJ nommé,personnage non joueur,non player character"),
        "template": (Bilingual("template", "modèle"), "figurant,extra,monstre,monster,générique,generic"),
    }
)
_IDENTITY = ("name", "kind", "tags", "notes")
# What the other cells cannot say (wounds, XP, a name in two languages), by attribute. Each value comes
# with a checksum of its cell, so that a cell edited since the export wins.
Details = dict[str, tuple[int, Any]]


def _tags(text: str, _asides: Asides) -> tuple[str, ...]:
    tags = (tag for tag in re.split(r"[,;\n|]", text) if tag.strip(" -"))
    return tuple(dict.fromkeys(map(clean_name, tags)))


_FIRST: list[SheetColumn[Character]] = [
    SheetColumn(
        NAME,
        Bilingual("name", "Nom"),
        "personnage,character,character name,npc name,nom du personnage,nom du pnj,nom pnj,full name",
        lambda text, _asides: clean_name(text),
        lambda character: character.name,
    ),
    SheetColumn(
        "kind",
        Bilingual("kind", "Type"),
        "PJ/PNJ,PC/NPC",
        lambda text, _asides: KINDS.read(text),
        lambda character: KINDS.write(character.kind),
    ),
]
_LAST: list[SheetColumn[Character]] = [
    SheetColumn(
        "tags",
        Bilingual("tags", "Étiquettes"),
        "mots-clés,labels,keywords",
        _tags,
        lambda c: ", ".join(c.tags),
        ",",
    ),
    SheetColumn(
        NOTES,
        Bilingual("notes", "Notes"),
        "notes du MJ,GM notes,description,remarques,commentaires,comments",
        lambda text, _asides: text,
        lambda character: character.notes,
        "\n",
    ),
    SheetColumn(
        DETAILS,
        Bilingual("gmscreen_data", "Données GM Screen"),
        "",
        lambda text, _asides: text,
        lambda _c: "",
    ),
]


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode()) if text else 0


class Columns:
    """The columns of a campaign's game."""

    def __init__(self, campaign: Campaign) -> None:
        self._game, self._rules = campaign.game, campaign.rules
        self._prep = game_of(campaign).prep
        self._of_sheet = {field.key: field for field in self._prep.fields(campaign.rules)}
        self.fields: dict[str, SheetColumn] = {f.key: f for f in (*_FIRST, *self._of_sheet.values(), *_LAST)}
        self._by_header: dict[str, list[SheetColumn]] = {}
        for field in self.fields.values():
            headers = (field.title.en, field.title.fr, *field.aliases.split(","))
            for header in dict.fromkeys(filter(None, map(cells.loose, headers))):
                self._by_header.setdefault(header, []).append(field)

    def named(self, header: str) -> list[SheetColumn]:
        """The fields that a header may mean. “Weapon 2” and “FOR (1-6)” count."""
        if len(header) > limits.NAME_LENGTH:
            return []
        bare = cells.loose(re.sub(r"\(.*\)", "", header))
        numbered = [field for field in self._by_header.get(bare.rstrip("0123456789"), ()) if field.joiner]
        return self._by_header.get(bare) or numbered

    def known_headers(self, row: Sequence[str]) -> int:
        """How much a row looks like a header; 0 if it does not."""
        keys = {fields[0].key for cell in row if (fields := self.named(cell))}
        return len(keys) if NAME in keys or len(keys) > 2 else 0

    def title(self, key: str) -> str:
        return shown(self.fields[key].title)

    def read(
        self, texts: Mapping[str, str], line: int = 0, where: Mapping[str, int] | None = None
    ) -> Candidate:
        """`texts` are tidy cells by field, and `where` their columns."""
        candidate = Candidate(line, cells.brief(texts.get(NAME, "")), kind_given=bool(texts.get("kind")))
        faults: dict[str, str] = {}
        candidate.character = self._character(texts, faults, candidate.remarks)
        for key, message in faults.items():
            candidate.problems.append(Problem(labelled(self.title(key), message), (where or {}).get(key)))
        return candidate

    def _character(
        self, texts: Mapping[str, str], faults: dict[str, str], remarks: list[str]
    ) -> Character | None:
        typed: dict[str, Any] = {}
        asides, exact = Asides(remarks=remarks), {}
        try:
            details = msgspec.json.decode(texts.get(DETAILS) or "{}", type=Details)
            exact = {key: v for key, (sum_, v) in details.items() if sum_ == _checksum(texts.get(key, ""))}
        except (msgspec.DecodeError, RecursionError):
            faults[DETAILS] = _("This cell has been altered. Empty it to import the rest of the row.")
        for key, text in texts.items():
            if text and key not in exact and key != DETAILS:
                try:
                    value = self.fields[key].read(within_length(text, limits.NOTES_LENGTH, key), asides)
                    typed.update(value if isinstance(value, dict) else {key: value})
                except Refusal as refusal:
                    faults[key] = str(refusal)
        if not texts.get(NAME) and NAME not in exact:
            faults[NAME] = _("This row has no name.")
        if faults:
            return None
        try:
            character = self._assemble(typed, exact, asides)
        except Refusal as refusal:
            faults[refusal.field if refusal.field in self.fields else DETAILS] = str(refusal)
            return None
        except (msgspec.ValidationError, TypeError):
            faults[DETAILS] = _("This cell has been altered. Empty it to import the rest of the row.")
            return None
        empty = [field for key, field in self._of_sheet.items() if field.expected and texts.get(key) == ""]
        if empty:
            values = ", ".join(f"{shown(field.title)} {field.write(character.sheet)}" for field in empty)
            remarks.append(_("Empty cells take the usual value: {values}.").format(values=values))
        return character

    def _assemble(self, typed: dict[str, Any], exact: dict[str, Any], asides: Asides) -> Character:
        given = {**typed, **exact}
        identity = {key: given.pop(key) for key in _IDENTITY if key in given}
        sheet = replace(self._game.new_sheet(identity.get("kind", "template"), self._rules), **given)
        kind = identity.pop("kind", None)
        character = Character("", kind=kind or "template", sheet=sheet, **identity)
        if exact:
            character = msgspec.convert(
                msgspec.to_builtins(character), self._game.document_types["characters"]
            )
        kind = kind or self._prep.usual_kind(character.sheet)
        sheet = self._game.as_kind(character.sheet, kind, self._rules)
        notes = "\n".join(filter(None, (character.notes, *asides.notes)))
        return replace(
            character,
            name=within_length(character.name, 2 * limits.NAME_LENGTH, NAME),
            kind=kind,
            sheet=self._prep.settled(sheet, typed.keys() - exact.keys(), self._rules),
            notes=within_length(notes, limits.NOTES_LENGTH, NOTES),
        )

    def cell(self, key: str, character: Character) -> int | str:
        return self.fields[key].write(character.sheet if key in self._of_sheet else character)

    def write(self, character: Character) -> dict[str, int | str]:
        """Reads its own row back, and adds to the details whatever would not return as it is."""
        row = {key: self.cell(key, character) for key in self.fields}
        row = {key: cells.tidy(cell) if isinstance(cell, str) else cell for key, cell in row.items()}
        texts = {key: str(cell) for key, cell in row.items()}
        wanted = _attributes(character)
        details: Details = {}
        while True:
            faults: dict[str, str] = {}
            back = self._character(texts, faults, [])
            lost = (
                [key for key, value in _attributes(back).items() if value != wanted[key]] if back else faults
            )
            if not (lost := [key for key in lost if key in wanted and key not in details]):
                return row
            details |= {key: (_checksum(texts.get(key, "")), wanted[key]) for key in lost}
            row[DETAILS] = texts[DETAILS] = msgspec.json.encode(details).decode()


def _attributes(character: Character) -> dict[str, Any]:
    return asdict(character.sheet) | {key: getattr(character, key) for key in _IDENTITY}
