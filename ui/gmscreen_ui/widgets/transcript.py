"""Styled paragraphs that can be selected and copied. No text is ever read as markup."""

import re
from difflib import SequenceMatcher
from typing import Any

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from gmscreen.values import Value
from gmscreen_ui.widgets import theme
from gmscreen_ui.widgets.keyboard import copy_without_focus

_BREAKS = re.compile("\r\n|[\r\n\u2029]")
_LINE_BREAK = "\u2028"  # a new line within one paragraph


class Span(Value, frozen=True):
    text: str
    role: theme.TextRole = "body"
    ink: str = "plain"
    link: str = ""
    struck: bool = False


Paragraph = tuple[Span, ...]


class Transcript(QTextBrowser):
    """Only the paragraphs that changed are replaced, so a selection in the others stays."""

    pointed, paragraph_clicked = Signal(int), Signal(int)  # with the paragraph's number

    def __init__(self, name: str, spacing: int = 2) -> None:
        super().__init__(openLinks=False)
        self._spacing = spacing
        self.paragraphs: list[Paragraph] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        copy_without_focus(self)

    def paragraph_at(self, point: QPoint) -> int:
        return self.cursorForPosition(point).blockNumber()

    def light_up(self, paragraph: int | None) -> None:
        marks = []
        if paragraph is not None:
            mark: Any = QTextEdit.ExtraSelection()  # the stubs lack its fields
            mark.cursor = QTextCursor(self.document().findBlockByNumber(paragraph))
            mark.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            mark.format.setBackground(theme.colour("card"))
            marks.append(mark)
        self.setExtraSelections(marks)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.pointed.emit(self.paragraph_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self.light_up(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_on_a_link = bool(self.anchorAt(event.position().toPoint()))  # which may change the paragraphs
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not (
            is_on_a_link or self.textCursor().hasSelection()
        ):
            self.paragraph_clicked.emit(self.paragraph_at(event.position().toPoint()))

    def show_paragraphs(self, new: list[Paragraph]) -> None:
        old, self.paragraphs = self.paragraphs, new
        document, spacing = self.document(), QTextBlockFormat()
        spacing.setTopMargin(self._spacing)
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        # From the end, so that the earlier paragraphs keep their numbers.
        for change, start, end, first, last in reversed(SequenceMatcher(None, old, new, False).get_opcodes()):
            if change != "equal":
                cursor.setPosition(document.findBlockByNumber(start).position())
                cursor.setPosition(
                    document.findBlockByNumber(end).position(), QTextCursor.MoveMode.KeepAnchor
                )
                cursor.removeSelectedText()
                for paragraph in new[first:last]:
                    for span in paragraph:
                        cursor.insertText(_BREAKS.sub(_LINE_BREAK, span.text), _format(span))
                    cursor.insertBlock(spacing)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        speck = QTextCharFormat()
        speck.setProperty(QTextCharFormat.Property.FontPixelSize, 1)
        cursor.setBlockCharFormat(speck)  # an empty block follows the last paragraph
        cursor.endEditBlock()
        if not old:
            self.moveCursor(QTextCursor.MoveOperation.Start)


def _format(span: Span) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(theme.font(span.role))
    style.setForeground(theme.colour(span.ink))
    style.setFontStrikeOut(span.struck)
    style.setAnchor(bool(span.link))
    style.setAnchorHref(span.link)
    return style
