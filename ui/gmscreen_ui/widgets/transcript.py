"""Styled paragraphs that can be selected and copied. No text is ever read as markup."""

import re
from difflib import SequenceMatcher

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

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


Paragraph = tuple[Span, ...]


class Transcript(QTextBrowser):
    """Only the paragraphs that changed are replaced, so a selection in the others stays."""

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.paragraphs: list[Paragraph] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        copy_without_focus(self)

    def show_paragraphs(self, new: list[Paragraph]) -> None:
        old, self.paragraphs = self.paragraphs, new
        document, spacing = self.document(), QTextBlockFormat()
        spacing.setTopMargin(2)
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
        cursor.endEditBlock()
        if not old:
            self.moveCursor(QTextCursor.MoveOperation.Start)


def _format(span: Span) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(theme.font(span.role))
    style.setForeground(theme.colour(span.ink))
    style.setAnchor(bool(span.link))
    style.setAnchorHref(span.link)
    return style
