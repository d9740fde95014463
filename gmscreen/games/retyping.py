"""A line of a sheet as the GM types it, read as a spreadsheet cell would be."""

from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.prep import Asides, SheetColumn
from gmscreen.errors import Refusal
from gmscreen.i18n import _

Sheet = TypeVar("Sheet", bound=Struct)


class Line(Generic[Sheet]):
    def __init__(self, columns: list[SheetColumn[Sheet]], key: str, sheet: Sheet) -> None:
        self._column = next(column for column in columns if column.key == key)
        self.key, self._sheet = key, sheet

    @property
    def text(self) -> str:
        return str(self._column.write(self._sheet))

    def read(self, text: str, example: str) -> dict[str, Any]:
        """The fields that the text sets. An item that was not retyped keeps its wear and its effects."""
        asides = Asides()
        fields = self._fields(text, asides)
        if asides.notes:
            message = _("“{item}” is not in the lists. Add its figures, as in “{example}”.")
            raise Refusal(message.format(item=asides.notes[0].partition(":")[2].strip(), example=example))
        before = getattr(self._sheet, self.key)
        if isinstance(before, tuple):
            unused = [(old, self._read_back(old)) for old in before]
            fields[self.key] = tuple(self._as_before(item, unused) for item in fields.get(self.key, ()))
        elif self.key in fields and fields[self.key] == self._fields(self.text, Asides()).get(self.key):
            fields[self.key] = before
        return fields

    def _fields(self, text: str, asides: Asides) -> dict[str, Any]:
        value = self._column.read(text, asides)
        return dict(value) if isinstance(value, dict) else {self.key: value}

    def _read_back(self, item: object) -> object:
        """What the item's own text gives when it is read."""
        text = str(self._column.write(replace(self._sheet, **{self.key: (item,)})))
        return self._column.read(text, Asides())

    def _as_before(self, item: object, unused: list[tuple[object, object]]) -> object:
        for index, (_old, read) in enumerate(unused):
            if read == (item,):
                return unused.pop(index)[0]
        return item
