from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QLayoutItem, QSizePolicy, QWidget

from gmscreen_ui.theme import px

Part = QWidget | QLayout | None  # None is a stretch
_EXPANDS = Qt.Orientation.Horizontal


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
    for widget in present:
        if widget is not None:
            layout.removeWidget(widget)
    for widget in widgets:
        layout.addWidget(widget)
        widget.show()
    layout.invalidate()


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


class Flow(QLayout):
    """Widgets side by side, wrapping like words. Those that can expand share what is left of their line."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._heights: dict[int, int] = {}
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override]
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return _EXPANDS

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((rect.bottom() + 1 for _item, rect in self._place(width)), default=0)
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(px(60), 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._place(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _lines(self, width: int, gap: int) -> list[list[tuple[QLayoutItem, int]]]:
        lines: list[list[tuple[QLayoutItem, int]]] = []
        used = width
        for item in self._items:
            if item.isEmpty():
                continue
            wanted = max(1, width if _has(item, "whole_line") else min(item.sizeHint().width(), width))
            if used + wanted > width or not lines:
                lines.append([])
                used = 0
            lines[-1].append((item, wanted))
            used += wanted + gap
        return lines

    def _place(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        gap, top, places = px(6), 0, []
        for line in self._lines(width, gap):
            stretchy = [_stretches(item) for item, _wanted in line]
            spare = (width + gap - sum(wanted + gap for _item, wanted in line)) // max(1, sum(stretchy))
            widths = [wanted + spare * grows for (_item, wanted), grows in zip(line, stretchy, strict=True)]
            heights = [
                item.heightForWidth(wide) if item.hasHeightForWidth() else item.sizeHint().height()
                for (item, _wanted), wide in zip(line, widths, strict=True)
            ]
            left = 0
            for (item, _wanted), wide, high in zip(line, widths, heights, strict=True):
                tall = max(heights) if _has(item, "whole_height") else high
                places.append((item, QRect(left, top + (max(heights) - tall) // 2, wide, tall)))
                left += wide + gap
            top += max(heights) + gap
        return places


def _has(item: QLayoutItem, name: str) -> bool:
    widget = item.widget()
    return widget is not None and bool(widget.property(name))


def _stretches(item: QLayoutItem) -> bool:
    widget = item.widget()
    return widget is not None and widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding
