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

    def item_text(self, item: object) -> str:
        return str(self._column.write(replace(self._sheet, **{self.key: (item,)})))

    def read(self, text: str, example: str) -> dict[str, Any]:
        """The fields that the text sets. An item that was not retyped keeps its wear and its effects."""
        asides = Asides()
        value = self._column.read(text, asides)
        if asides.notes:
            message = _("“{item}” is not in the lists. Add its figures, as in “{example}”.")
            raise Refusal(message.format(item=asides.notes[0].partition(":")[2].strip(), example=example))
        fields: dict[str, Any] = dict(value) if isinstance(value, dict) else {self.key: value}
        before = getattr(self._sheet, self.key)
        if isinstance(before, tuple):
            unused = list(before)
            fields[self.key] = tuple(self._as_before(item, unused) for item in fields.get(self.key, ()))
        return fields

    def _as_before(self, item: object, unused: list[object]) -> object:
        same = next((old for old in unused if self.item_text(old) == self.item_text(item)), None)
        if same is None:
            return item
        unused.remove(same)
        return same
