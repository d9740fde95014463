"""The widgets of a form: one `Control` class for each kind of field."""

from gmscreen_ui.forms.controls import buttons, chart, dice, picker, readouts, typed

__all__ = ["buttons", "chart", "dice", "picker", "readouts", "typed"]  # importing a control registers it
