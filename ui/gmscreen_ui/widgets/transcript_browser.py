from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QWidget

from gmscreen_ui.theme import SCROLL_BAR, px
from gmscreen_ui.widgets.screen_reader import FOCUSABLE
from gmscreen_ui.widgets.transcript import MARGIN, SPACING, Paragraph
from gmscreen_ui.widgets.typeset import LINE_BREAK, char_format


class Browser(QTextBrowser):
    """A transcript that scrolls and selects. Only the paragraphs that changed are laid out again."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, openLinks=False)
        self.setAccessibleName(parent.accessibleName())
        self.setFocusPolicy(FOCUSABLE)
        self.setUndoRedoEnabled(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLineWrapMode(QTextBrowser.LineWrapMode.FixedPixelWidth)
        self.document().setDocumentMargin(MARGIN)
        self._paragraphs: list[Paragraph | str] = []
        # The pointer selects without taking the keyboard, so the key has to be caught window-wide.
        copy = QShortcut(QKeySequence.StandardKey.Copy, self)
        copy.activated.connect(self.copy)
        copy.setEnabled(False)
        self.copyAvailable.connect(copy.setEnabled)

    def in_use(self) -> bool:
        scrolled = self.verticalScrollBar().value() > 0
        return scrolled or self.underMouse() or self is self.window().focusWidget()

    def show_from_the_top(self) -> None:
        # Qt scrolls to the cursor, which insertions push down.
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.show()
        self.verticalScrollBar().setValue(0)

    def show_paragraphs(self, paragraphs: list[Paragraph], link: str) -> None:
        if self.lineWrapColumnOrWidth() != (width := self.width() - px(SCROLL_BAR)):
            self.setLineWrapColumnOrWidth(width)  # as in the picture, with a scroll bar or without
        new: list[Paragraph | str] = [*paragraphs, link] if link else [*paragraphs]
        old, self._paragraphs = self._paragraphs, new
        shared = min(len(old), len(new))
        head = next((index for index in range(shared) if old[index] != new[index]), shared)
        tail = next(
            (index for index in range(shared - head) if old[-1 - index] != new[-1 - index]), shared - head
        )
        document, spacing = self.document(), QTextBlockFormat()
        spacing.setTopMargin(SPACING)
        cursor = QTextCursor(document.findBlockByNumber(head))
        cursor.beginEditBlock()
        cursor.setPosition(
            document.findBlockByNumber(len(old) - tail).position(), QTextCursor.MoveMode.KeepAnchor
        )
        cursor.removeSelectedText()
        for paragraph in new[head : len(new) - tail]:
            if isinstance(paragraph, str):
                cursor.insertText(paragraph, _link_format())
            else:
                for text, role, ink in paragraph:
                    # Each paragraph must stay one block.
                    cursor.insertText(LINE_BREAK.join(f"{text}.".splitlines())[:-1], char_format(role, ink))
            cursor.insertBlock(spacing)
        cursor.endEditBlock()


def _link_format() -> QTextCharFormat:
    look = QTextCharFormat(char_format("body", "accent"))
    look.setAnchor(True)
    look.setAnchorHref("more")
    look.setFontUnderline(True)
    return look
