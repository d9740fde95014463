from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollBar,
    QSizePolicy,
    QWidget,
)

from gmscreen_ui.theme import px
from gmscreen_ui.widgets.wrapping import Box, Extent, wrap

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


def own_parts(area: QAbstractScrollArea) -> None:
    """On meeting its first widget that Qt made, PySide sets up every class of widget, which delays the launch."""
    area.setViewport(QWidget())
    area.setVerticalScrollBar(QScrollBar())


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def _extent(item: QLayoutItem) -> Extent:
    widget, hint = item.widget(), item.sizeHint()
    assert widget
    height = item.heightForWidth if item.hasHeightForWidth() else hint.height()
    return Extent(hint.width(), height, widget.sizePolicy().horizontalPolicy() == _STRETCHES)


class Flow(QLayout):
    """Widgets side by side, wrapping like words. Those that can expand share what is left of their line."""

    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._wrapped: dict[int, tuple[list[Box], int]] = {}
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

    def expandingDirections(self) -> Qt.Orientation:
        return _EXPANDS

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
        for item, box in zip(self._shown(), self._wrap(rect.width())[0], strict=False):
            item.setGeometry(QRect(*box).translated(rect.topLeft()))

    def _shown(self) -> list[QLayoutItem]:
        return [item for item in self._items if not item.isEmpty()]

    def _wrap(self, width: int) -> tuple[list[Box], int]:
        if width not in self._wrapped:
            self._wrapped[width] = wrap([_extent(item) for item in self._shown()], max(1, width), px(6))
        return self._wrapped[width]
