"""Pop-up menus, and the rule that nothing runs inside the event of a widget that is closing."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.values import Value
from gmscreen_ui.widgets.text import menu_text


class MenuItem(Value, frozen=True):
    label: str
    run: Callable[[], object]
    checked: bool | None = None
    enabled: bool = True
    key: str = ""


def later(owner: QObject, run: Callable[[], object]) -> None:
    """Runs once the present event is over, unless the owner has gone by then.

    A command may open a dialog, whose event loop would delete a closing widget in the middle of its own event.
    """
    QTimer.singleShot(0, owner, run)


def pop_up(owner: QWidget, point: QPoint, items: Iterable[MenuItem | None]) -> None:
    """None is a separator."""
    menu = QMenu(owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for item in items:
        if item is None:
            menu.addSeparator()
            continue
        action = menu.addAction(
            f"{menu_text(item.label)}\t{item.key}".rstrip("\t"), partial(later, owner, item.run)
        )
        action.setCheckable(item.checked is not None)
        action.setChecked(bool(item.checked))
        action.setEnabled(item.enabled)
    menu.popup(point)


def drop_down(button: QWidget, items: Iterable[MenuItem | None]) -> None:
    pop_up(button, button.mapToGlobal(button.rect().bottomLeft()), items)
