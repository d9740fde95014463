"""The things listed on a sheet, worded once for the screen and for paper."""

from gmscreen.values import Value
from gmscreen_ui.present.display import Tone


class SheetEntry(Value, frozen=True):
    name: str
    figures: str = ""
    remark: str = ""
    tone: Tone = "plain"

    def __str__(self) -> str:
        return f"{self.name} {self.figures}".strip() + (f" ({self.remark})" if self.remark else "")
