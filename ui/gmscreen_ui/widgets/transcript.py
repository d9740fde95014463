"""Styled paragraphs. No text is ever read as markup."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from gmscreen.values import Value
from gmscreen_ui.theme import SCROLL_BAR, px
from gmscreen_ui.widgets import stamps, typeset
from gmscreen_ui.widgets.canvas import Canvas, Mark, ScrollHandle
from gmscreen_ui.widgets.screen_reader import ScreenReader
from gmscreen_ui.widgets.typeset import Block, Span

if TYPE_CHECKING:
    from gmscreen_ui.widgets.transcript_browser import Browser

Paragraph = tuple[Span, ...]
MARGIN, SPACING = 4, 2


class _Stamped(Value, frozen=True):
    block: Block

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        stamps.stamp(painter, rect, self, self.block.draw, "panel")


class Transcript(Canvas):
    """A picture of the first screenful, until the keyboard or the pointer comes to scroll or select."""

    link_followed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._paragraphs: list[Paragraph] = []
        self._link = ""
        self._browser: Browser | None = None
        self._reader = ScreenReader(self, self._show)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_paragraphs(
        self, paragraphs: list[Paragraph], link: str = "", from_the_top: bool = False
    ) -> None:
        """The link, if any, comes last."""
        self._paragraphs, self._link = paragraphs, link
        if from_the_top and self._browser:
            self._browser.verticalScrollBar().setValue(0)
        self._show()
        self._reader.check()

    def rehearse(self, paragraph: Paragraph) -> None:
        for box, what in self._screenful([paragraph]):
            stamps.rehearse(self, box, what.draw)

    def browser(self) -> Browser:
        if self._browser is None:
            from gmscreen_ui.widgets.transcript_browser import Browser  # slow to set up, so not at launch

            self._browser = Browser(self)
            self._browser.anchorClicked.connect(self.link_followed)
            self._browser.setGeometry(self.rect())
        self._browser.show_paragraphs(self._paragraphs, self._link)
        if self._browser.isHidden():
            self._browser.show_from_the_top()
        self.show_marks([])
        return self._browser

    def _show(self) -> None:
        browser = self._browser
        if (browser and browser.in_use()) or self._reader.running:
            self.browser()
            return
        if browser:
            browser.hide()
        link: list[Paragraph] = [((self._link, "body", "accent"),)] if self._link else []
        self.show_marks(list(self._screenful([*self._paragraphs, *link])) if self.isVisible() else [])

    def _screenful(self, paragraphs: Iterable[Paragraph]) -> Iterator[Mark]:
        top, bottom, width = MARGIN, self.height(), self.width() - 2 * MARGIN - px(SCROLL_BAR)
        for spans in paragraphs:
            block = typeset.block(*spans, width=width)
            yield (MARGIN, top, width, block.height), _Stamped(block)
            top += block.height + SPACING
            if top >= bottom:
                yield (self.width() - px(SCROLL_BAR) + 2, 2, px(SCROLL_BAR) - 4, px(24)), ScrollHandle()
                return

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._browser:
            self._browser.setGeometry(self.rect())
        self._show()

    def showEvent(self, event: QEvent) -> None:
        self._show()

    def enterEvent(self, event: QEvent) -> None:
        self.browser()

    mousePressEvent = wheelEvent = enterEvent

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.NoFocusReason:
            self.browser().setFocus(event.reason())

    def focusNextPrevChild(self, forward: bool) -> bool:
        self.setFocus(Qt.FocusReason.NoFocusReason)  # it is this widget that has a place in the Tab order
        return super().focusNextPrevChild(forward)
