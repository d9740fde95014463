"""The widgets of a form: one `Control` class for each kind of field. Importing a control registers it."""

from gmscreen_ui.forms.controls import buttons, chart, dice, picker, readouts, sheet, typed

__all__ = ["buttons", "chart", "dice", "picker", "readouts", "sheet", "typed"]
