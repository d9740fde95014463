"""A layout that wraps its widgets as a paragraph wraps words."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QSizePolicy, QWidget

from gmscreen.values import Value
from gmscreen_ui.widgets.theme import px

_EXPANDING = QSizePolicy.Policy.Expanding
_OWN_LINE, _CLINGS = "own_line", "clings"


def give_own_line(widget: QWidget, alone: bool = True) -> None:
    widget.setProperty(_OWN_LINE, alone)


def cling(widget: QWidget, clings: bool) -> None:
    """It then takes the widget before it along to the next line, as a full stop takes its word."""
    widget.setProperty(_CLINGS, clings)


class _Wish(Value, frozen=True):
    """The room that a widget asks for."""

    item: QLayoutItem
    width: int
    height: int
    widens: bool
    heightens: bool
    clings: bool


class Flow(QLayout):
    """Widgets whose size policy is Expanding share what is left of their line, or take its whole height."""

    def __init__(self, *widgets: QWidget, gap: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = px(gap)
        self._wrapped: dict[int, tuple[list[tuple[QLayoutItem, QRect]], int]] = {}  # by width
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self._wrapped = {}

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override]
        self._wrapped = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def invalidate(self) -> None:
        self._wrapped = {}
        super().invalidate()

    def isEmpty(self) -> bool:
        return all(item.isEmpty() for item in self._items)

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._wrap(width)[1]

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(px(60), 0)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._wrap(rect.width())[0]:
            item.setGeometry(place.translated(rect.topLeft()))

    def _wrap(self, width: int) -> tuple[list[tuple[QLayoutItem, QRect]], int]:
        """Each widget's place, and the height of them all."""
        if width not in self._wrapped:
            places, top = [], 0
            for line in self._lines(max(1, width)):
                spare = width + self._gap - sum(wish.width + self._gap for wish in line)
                share = max(0, spare) // (sum(wish.widens for wish in line) or 1)
                sizes = [_size(wish, share) for wish in line]
                left, tallest = 0, max(high for _wide, high in sizes)
                for wish, (wide, high) in zip(line, sizes, strict=True):
                    high = tallest if wish.heightens else high
                    places.append((wish.item, QRect(left, top + (tallest - high) // 2, wide, high)))
                    left += wide + self._gap
                top += tallest + self._gap
            self._wrapped[width] = places, max(0, top - self._gap)
        return self._wrapped[width]

    def _lines(self, width: int) -> list[list[_Wish]]:
        lines: list[list[_Wish]] = []
        used = width
        for wish in (_wish(item, width) for item in self._items if not item.isEmpty()):
            if used + wish.width > width or not lines:
                can_follow = (
                    lines and len(lines[-1]) > 1 and lines[-1][-1].width + self._gap + wish.width <= width
                )
                lines.append([lines[-1].pop()] if wish.clings and can_follow else [])
                used = sum(each.width + self._gap for each in lines[-1])
            lines[-1].append(wish)
            used += wish.width + self._gap
        return lines


def _wish(item: QLayoutItem, room: int) -> _Wish:
    widget, hint = item.widget(), item.sizeHint()
    assert widget
    policy = widget.sizePolicy()
    width = room if widget.property(_OWN_LINE) else min(room, hint.width())
    return _Wish(
        item,
        width,
        hint.height(),
        policy.horizontalPolicy() == _EXPANDING,
        policy.verticalPolicy() == _EXPANDING,
        bool(widget.property(_CLINGS)),
    )


def _size(wish: _Wish, share: int) -> tuple[int, int]:
    width = wish.width + share * wish.widens
    return width, wish.item.heightForWidth(width) if wish.item.hasHeightForWidth() else wish.height
