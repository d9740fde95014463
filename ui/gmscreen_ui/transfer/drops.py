"""Files and pictures dropped on the window, and characters dragged out of the roster."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDropEvent

from gmscreen_ui.desk import Desk

CHARACTERS = "application/x-gmscreen-characters"  # their ids, a line each


def welcome(event: QDropEvent) -> None:
    """Accepts a drag if it carries files or a picture."""
    mime = event.mimeData()
    event.setDropAction(Qt.DropAction.CopyAction)  # a move would tell the file manager to delete the file
    event.setAccepted(mime.hasImage() or any(url.isLocalFile() for url in mime.urls()))


def receive(desk: Desk, event: QDropEvent) -> None:
    from gmscreen_ui.transfer import actions

    # Later, because the program that the drag came from is frozen until this returns.
    QTimer.singleShot(0, desk, partial(actions.take, desk, actions.offered(event.mimeData())))
