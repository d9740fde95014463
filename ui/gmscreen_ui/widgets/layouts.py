from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QLayout,
    QWidget,
)

from gmscreen_ui.widgets.theme import px

T = TypeVar("T")
Child = QWidget | QLayout | None  # None is a stretch


class Surface(QWidget):
    """A widget whose background comes from the style sheet, by name."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)


def row(*children: Child, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _line(QBoxLayout.Direction.LeftToRight, children, gap, margin)


def column(*children: Child, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _line(QBoxLayout.Direction.TopToBottom, children, gap, margin)


def _line(direction: QBoxLayout.Direction, children: Sequence[Child], gap: int, margin: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(px(gap))
    layout.setContentsMargins(px(margin), px(margin), px(margin), px(margin))
    for child in children:
        if child is None:
            layout.addStretch()
        elif isinstance(child, QLayout):
            layout.addLayout(child)
        else:
            layout.addWidget(child)
    return layout


def arrange(layout: QLayout, widgets: Sequence[QWidget]) -> None:
    """Makes the layout hold exactly these widgets. Screen readers meet them in the same order."""
    while (item := layout.itemAt(0)) and (old := item.widget()):
        # Not takeAt: an item that lingers keeps its successor's height from updating.
        layout.removeWidget(old)
    for widget in widgets:
        layout.addWidget(widget)
        widget.raise_()
        widget.show()
    layout.invalidate()


def tab_through(*parts: QWidget) -> list[QWidget]:
    """Tab goes through these and what is in them, which Qt would take in the order of their making."""
    inside = (each for part in parts for each in (part, *part.findChildren(QWidget)))
    stops = [
        each for each in inside if each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()
    ]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
    return stops


@contextmanager
def laid_out_once(widget: QWidget) -> Iterator[None]:
    """Holds the layouts inside a widget during many changes. Each `show` would otherwise run them all."""
    held = widget.findChildren(QLayout)
    for layout in held:
        layout.setEnabled(False)
    try:
        yield
    finally:
        # From the inside out: Qt would take a turn of the event loop for each level, and repaint between.
        for layout in reversed(held):
            layout.setEnabled(True)
            layout.activate()


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


class Slots(Generic[T]):
    """The things that a layout shows. Those no longer wanted are hidden and reused: making widgets is slow."""

    def __init__(self, layout: QLayout, widget_of: Callable[[T], QWidget]) -> None:
        self.in_use: list[T] = []
        self._layout, self._widget_of = layout, widget_of
        self._last_shown: list[tuple[tuple[type, Hashable], T]] = []  # every thing, and what it last showed

    def assign(self, wanted: Sequence[tuple[type, Hashable]], make: Callable[[int], T]) -> None:
        """Finds a thing for each type and key: the one that had that key, else a spare of that type, else a new one."""
        spare = self._last_shown

        def take(fits: Callable[[tuple[type, Hashable]], bool]) -> T | None:
            index = next((index for index, (had, _thing) in enumerate(spare) if fits(had)), None)
            return None if index is None else spare.pop(index)[1]

        same = [take(each.__eq__) for each in wanted]
        things = [
            thing or take(lambda had: had[0] is wanted[index][0]) or make(index)  # noqa: B023
            for index, thing in enumerate(same)
        ]
        self._last_shown = [*zip(wanted, things, strict=True), *spare]
        if things != self.in_use:
            self.in_use = things
            for _had, thing in spare:
                self._widget_of(thing).hide()
            arrange(self._layout, [self._widget_of(thing) for thing in things])
