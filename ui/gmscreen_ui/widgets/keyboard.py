"""Reading keys, and digits on every keyboard."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QTextEdit

from gmscreen_ui.widgets import desktop

# The top row of an AZERTY keyboard without Shift: French, then the two that differ in Belgium and on a Mac.
_AZERTY = dict(zip("&é\"'(è_çà§!", "12345789068", strict=True))
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def is_plain(event: QKeyEvent) -> bool:
    return not event.modifiers() & _COMMAND_MODIFIERS


def shortcut_candidate(event: QEvent) -> QKeyEvent | None:
    """The key press, if Qt is asking whether a widget wants it before it fires a shortcut."""
    return event if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride else None


def digit(event: QKeyEvent) -> str:
    """The digit meant by a key pressed where a number is expected, or the empty string."""
    text = event.text()
    if not is_plain(event) or len(text) != 1:
        return ""
    if text in "0123456789":
        return text
    # AZERTY has "-" under the 6. Elsewhere it is a minus sign, so only the key's position can tell.
    if text == "-" and desktop.is_the_six_key(event):
        return "6"
    return _AZERTY.get(text, "")


def key_name(sequence: str) -> str:
    return QKeySequence(sequence).toString(QKeySequence.SequenceFormat.NativeText)


def copy_without_focus(view: QTextEdit) -> None:
    """For a view in which the pointer selects without taking the keyboard."""
    copy = QShortcut(QKeySequence.StandardKey.Copy, view)
    copy.activated.connect(view.copy)
    copy.setEnabled(False)
    view.copyAvailable.connect(copy.setEnabled)
