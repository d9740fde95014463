from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from gmscreen.values import Value
from gmscreen_ui import theme
from gmscreen_ui.widgets.typeset import LINE_BREAK, char_format


class Style(Value, frozen=True):
    ink: str = "plain"
    role: theme.TextRole = "body"
    link: bool = False


Paragraph = tuple[tuple[str, Style], ...]


def _format(style: Style) -> QTextCharFormat:
    look = char_format(style.role, style.ink)
    if style.link:
        look = QTextCharFormat(look)
        look.setAnchor(True)
        look.setAnchorHref("more")
        look.setFontUnderline(True)
    return look


class Transcript(QTextBrowser):
    """Styled paragraphs, of which only those that changed are laid out again. No text is ever read as markup."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUndoRedoEnabled(False)
        self._paragraphs: list[Paragraph] = []

    def show_paragraphs(self, new: list[Paragraph]) -> None:
        old, self._paragraphs = self._paragraphs, new
        shared = min(len(old), len(new))
        head = next((index for index in range(shared) if old[index] != new[index]), shared)
        tail = next(
            (index for index in range(shared - head) if old[-1 - index] != new[-1 - index]), shared - head
        )
        document, spacing = self.document(), QTextBlockFormat()
        spacing.setTopMargin(2)
        cursor = QTextCursor(document.findBlockByNumber(head))
        cursor.beginEditBlock()
        cursor.setPosition(
            document.findBlockByNumber(len(old) - tail).position(), QTextCursor.MoveMode.KeepAnchor
        )
        cursor.removeSelectedText()
        for paragraph in new[head : len(new) - tail]:
            for text, style in paragraph:
                # Each paragraph must stay one block.
                cursor.insertText(LINE_BREAK.join(f"{text}.".splitlines())[:-1], _format(style))
            cursor.insertBlock(spacing)
        cursor.endEditBlock()
