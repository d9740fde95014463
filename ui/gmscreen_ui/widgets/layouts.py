from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QLayoutItem, QSizePolicy, QWidget

from gmscreen_ui.theme import px

Part = QWidget | QLayout | None  # None is a stretch
_EXPANDS, _STRETCHES = Qt.Orientation.Horizontal, QSizePolicy.Policy.Expanding


class Surface(QWidget):
    """A widget whose background comes from the style sheet, by name."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)


def row(*parts: Part, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _line(QBoxLayout.Direction.LeftToRight, parts, gap, margin)


def column(*parts: Part, gap: int = 6, margin: int = 0) -> QBoxLayout:
    return _line(QBoxLayout.Direction.TopToBottom, parts, gap, margin)


def _line(direction: QBoxLayout.Direction, parts: Sequence[Part], gap: int, margin: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(px(gap))
    layout.setContentsMargins(px(margin), px(margin), px(margin), px(margin))
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def arrange(layout: QLayout, widgets: Sequence[QWidget]) -> None:
    """Makes the layout hold exactly these widgets, in order. Those that stay keep the focus."""
    present = [item.widget() for index in range(layout.count()) if (item := layout.itemAt(index))]
    if present == list(widgets):
        return
    alike = next(
        (index for index, (old, new) in enumerate(zip(present, widgets, strict=False)) if old is not new),
        min(len(present), len(widgets)),
    )
    for index in reversed(range(alike, len(present))):
        layout.takeAt(index)
    for widget in widgets[alike:]:
        layout.addWidget(widget)
        widget.show()
    layout.invalidate()


@contextmanager
def held(layout: QLayout) -> Iterator[None]:
    """Qt lays everything out again for each widget that is shown. This makes it wait, and do it once."""
    layout.setEnabled(False)
    try:
        yield
    finally:
        layout.setEnabled(True)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


class _Measure:
    """What Qt says of one item, asked once until the layout changes."""

    def __init__(self, item: QLayoutItem) -> None:
        widget, hint = item.widget(), item.sizeHint()
        assert widget
        self.item, self.width, self.height = item, hint.width(), hint.height()
        self.wraps = item.hasHeightForWidth()
        self.stretches = widget.sizePolicy().horizontalPolicy() == _STRETCHES
        self.whole_line, self.whole_height = widget.property("whole_line"), widget.property("whole_height")


class Flow(QLayout):
    """Widgets side by side, wrapping like words. Those that can expand share what is left of their line."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._places: dict[int, list[tuple[QLayoutItem, QRect]]] = {}
        self._measures: list[_Measure] | None = None
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._places, self._measures = {}, None

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override]
        self._places, self._measures = {}, None
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def invalidate(self) -> None:
        self._places, self._measures = {}, None
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return _EXPANDS

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max([rect.bottom() + 1 for _item, rect in self._place(width)], default=0)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(px(60), 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._place(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _lines(self, width: int, gap: int) -> list[list[tuple[_Measure, int]]]:
        measures = self._measures
        if measures is None:
            measures = self._measures = [_Measure(item) for item in self._items if not item.isEmpty()]
        lines: list[list[tuple[_Measure, int]]] = []
        used = 0
        for measure in measures:
            wanted = max(1, width if measure.whole_line else min(measure.width, width))
            if used + wanted > width or not lines:
                lines.append([])
                used = 0
            lines[-1].append((measure, wanted))
            used += wanted + gap
        return lines

    def _place(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        if width in self._places:
            return self._places[width]
        gap, top, places = px(6), 0, []
        for line in self._lines(width, gap):
            spare = width + gap - sum(wanted + gap for _measure, wanted in line)
            share = spare // max(1, sum(measure.stretches for measure, _wanted in line))
            widths = [(measure, wanted + share * measure.stretches) for measure, wanted in line]
            sizes = [(m, wide, m.item.heightForWidth(wide) if m.wraps else m.height) for m, wide in widths]
            tallest, left = max(high for _measure, _wide, high in sizes), 0
            for measure, wide, high in sizes:
                tall = tallest if measure.whole_height else high
                places.append((measure.item, QRect(left, top + (tallest - tall) // 2, wide, tall)))
                left += wide + gap
            top += tallest + gap
        self._places[width] = places
        return places
