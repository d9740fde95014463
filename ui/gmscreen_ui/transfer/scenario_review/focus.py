"""Keeping the keyboard in place while the cards of the review are made anew."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QWidget

from gmscreen_ui.widgets.layouts import tab_through


def stops_in(*areas: QWidget) -> list[QWidget]:
    return [each for each in tab_through(*areas) if each.isVisible() and each.isEnabled()]


@contextmanager
def kept_in(area: QWidget, otherwise: QWidget) -> Iterator[None]:
    """The keyboard goes to the nearest control of the same name, or else to the one that took its place."""
    before, focused = stops_in(area), area.window().focusWidget()
    if focused not in before:
        yield
        return
    place, name = before.index(focused), focused.accessibleName()
    otherwise.setFocus()  # or Qt would pass it on to any button
    yield
    if after := stops_in(area):
        nearest = min(range(len(after)), key=lambda n: (after[n].accessibleName() != name, abs(n - place)))
        after[nearest].setFocus()
