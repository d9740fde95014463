"""Pasting and dropping on the window, and looking at the preview."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from gmscreen_ui.transfer import dialog as import_dialog
from gmscreen_ui.transfer.preview import STATE


def drop(gm, mime, on, point=None):
    point = point or QPoint(20, 20)
    how = (Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(on, QDragEnterEvent(point, *how))
    QApplication.sendEvent(on, QDropEvent(QPointF(point), *how))
    gm.settle()


def drop_files(gm, *paths):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(path) for path in paths])
    drop(gm, mime, gm.window)
    return preview(gm)


def preview(gm):
    gm.settle()
    return next((d for d in gm.window.findChildren(import_dialog.ImportDialog) if d.isVisible()), None)


def results(dialog):
    return [dialog.review.preview.index(row, STATE).data() for row in range(dialog.review.preview.rowCount())]


def paste(gm, text):
    QApplication.clipboard().setText(text)
    return preview(gm.press("Ctrl+V"))
