"""A line of a sheet as the GM types it, read as a spreadsheet cell would be."""

from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.notation import shown_dice
from gmscreen.errors import Refusal
from gmscreen.exchange.game_format import Asides, SheetColumn
from gmscreen.i18n import _

Sheet = TypeVar("Sheet", bound=Struct)


class SheetCell(Generic[Sheet]):
    def __init__(self, columns: list[SheetColumn[Sheet]], key: str, sheet: Sheet) -> None:
        self._column = next(column for column in columns if column.key == key)
        self.key, self._sheet = key, sheet

    @property
    def text(self) -> str:
        return shown_dice(self._column.write(self._sheet))

    def read(self, text: str, advice: str) -> tuple[dict[str, Any], list[str]]:
        """Returns the fields that the text sets, and what had to be guessed. `advice` says how to give an unlisted item.

        An item that was not retyped keeps its wear and its effects.
        """
        text, asides, known = text.rstrip(" ."), Asides(from_the_sheet=True), Asides()
        fields, as_it_was = self._fields(text, asides), self._read_own(self.text, known)
        if asides.notes:
            item = asides.notes[0].partition(":")[2].strip()
            raise Refusal(f"{_('“{item}” is not in the lists.').format(item=item)} {advice}".strip())
        before = getattr(self._sheet, self.key)
        if isinstance(before, tuple):
            unused = [(old, self._read_back(old)) for old in before]
            # Compared as written, since what a new item's name implies would set an old one apart from itself.
            as_written = self._fields(text, Asides()).get(self.key, ())
            pairs = zip(as_written, fields.get(self.key, ()), strict=True)
            fields[self.key] = tuple(self._as_before(written, new, unused) for written, new in pairs)
        elif self.key in fields and fields[self.key] == as_it_was.get(self.key):
            fields[self.key] = before
        return fields, [remark for remark in asides.remarks if remark not in known.remarks]

    def _fields(self, text: str, asides: Asides) -> dict[str, Any]:
        value = self._column.read(text, asides)
        return dict(value) if isinstance(value, dict) else {self.key: value}

    def _read_own(self, text: str, asides: Asides) -> dict[str, Any]:
        """A sheet may hold what cannot be typed, such as a career named “Soldier 2”. The GM must be able to mend it."""
        try:
            return self._fields(text, asides)
        except Refusal:
            return {}

    def _read_back(self, item: object) -> object:
        """What the item's own text gives when it is read."""
        text = str(self._column.write(replace(self._sheet, **{self.key: (item,)})))
        return self._read_own(text, Asides()).get(self.key)

    def _as_before(self, written: object, new: object, unused: list[tuple[object, object]]) -> object:
        for index, (_old, read) in enumerate(unused):
            if read == (written,):
                return unused.pop(index)[0]
        return new
