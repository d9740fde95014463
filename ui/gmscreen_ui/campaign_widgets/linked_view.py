"""Text whose playable words are buttons."""

from collections.abc import Callable, Container, Hashable, Iterator, Mapping, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QLineF, QMarginsF, QPoint, QRect, QRectF, QSize, Qt, QUrl, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
    QTextLength,
    QTextListFormat,
    QTextTable,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QToolTip, QWidget

from gmscreen.documents.blocks import Runs, tidy_runs
from gmscreen.notation.links import Aside, Mention, Place, Target, WrittenDamage, WrittenRoll
from gmscreen.notation.recognition import LinkedText
from gmscreen.scenario.roles import joined
from gmscreen_ui.campaign_widgets import rich_text
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.menus import later
from gmscreen_ui.widgets.text import tooltip
from gmscreen_ui.widgets.theme import colour, px

_PADDING, _INDENT, _BOX, ASIDE_SIZE = 4, 22, 16, 13
SCROLLING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def ink_of(target: Target) -> str:
    if isinstance(target, Aside):
        return "plain" if target.is_released else "muted"
    if isinstance(target, WrittenDamage):
        return "bad"
    if isinstance(target, WrittenRoll) and target.kind == "composure":
        return "mind"
    return "name" if isinstance(target, Mention | Place) else "accent"


def serif(size: int) -> QFont:
    font = theme.in_serif(QFont())
    font.setPixelSize(px(size))
    return font


def _make_room_for_a_box(cursor: QTextCursor, has_a_bullet: bool) -> None:
    """It takes the place of a bullet, and stands before a number."""
    if has_a_bullet:
        style = cursor.currentList().format()
        style.setStyle(QTextListFormat.Style.ListStyleUndefined)
        cursor.currentList().setFormat(style)
    else:
        shape = cursor.blockFormat()
        shape.setLeftMargin(shape.leftMargin() + px(_INDENT))
        cursor.setBlockFormat(shape)


def paint_box(painter: QPainter, rect: QRectF, is_ticked: bool) -> None:
    paint.box(
        painter, rect, colour("primary") if is_ticked else None, None if is_ticked else colour("muted"), 4
    )
    if is_ticked:
        paint.icon(painter, rect.adjusted(1, 1, -1, -1), "check", "on_primary")


class LinkedView(QTextBrowser):
    """It is as tall as its text. A click leaves the keyboard where it was; Tab and Enter reach the links."""

    chosen = Signal(object)  # a target
    ticked = Signal(object)  # the key of a box

    def __init__(self, font: QFont | None = None) -> None:
        super().__init__(openLinks=False)
        self.links: list[tuple[int, int, Target]] = []
        self.hint_of: Callable[[Target], str] = lambda target: ""
        self._boxes: dict[int, Hashable] = {}  # their keys, by the number of their paragraph
        self._done: Container[Hashable] = ()
        self._lit: list[QTextBlock] = []  # the cells of the row that came up
        self._left_at = self.textCursor()
        self.setFont(font or rich_text.body_font())
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # until it has a link
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(px(_PADDING))
        self.document().setIndentWidth(px(_INDENT))
        self.anchorClicked.connect(self._clicked)
        self.selectionChanged.connect(self.viewport().update)  # a link's ring is wider than its words

    def start_over(self) -> None:
        self.links, self._boxes = [], {}
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clear()

    def write(self, paragraphs: Sequence[LinkedText], boxes: Mapping[int, Hashable] | None = None) -> None:
        """`boxes` gives a key to each item of a list that can be ticked, by its place among the paragraphs."""
        self._boxes = dict(boxes or {})
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for index, live in enumerate(paragraphs):
            if index:
                cursor.insertBlock(rich_text.block_format(), QTextCharFormat())
            rich_text.shape_block(cursor, live.paragraph)
            if index in self._boxes:
                _make_room_for_a_box(cursor, live.paragraph.number is None)
            self._insert(cursor, live)
        cursor.endEditBlock()
        self._fit()

    def show_done(self, done: Container[Hashable]) -> None:
        """Ticks the boxes that have those keys, and strikes out the links that have those targets."""
        self._done = done
        self.viewport().update()

    def boxes(self) -> Iterator[tuple[Hashable, QRectF]]:
        for number, key in self._boxes.items():
            block = self.document().findBlockByNumber(number)
            top = self.document().documentLayout().blockBoundingRect(block).top()
            left = px(_PADDING) + (block.textList().format().indent() - 1) * px(_INDENT)
            yield key, paint.square(left, top + self.fontMetrics().height() / 2, px(_BOX))

    def write_table(self, rows: Sequence[Sequence[LinkedText]], ruled: bool) -> QTextTable:
        """A ruled one has a header. The other kind fills the width, and has a narrow first column."""
        shape, cursor = rich_text.table_format(), QTextCursor(self.document())
        if not ruled:
            shape.setBorder(0)
            shape.setBorderCollapse(False)
            shape.setCellSpacing(0)
            shape.setCellPadding(px(_PADDING))
            shape.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
            widest = max(paint.width_of(row[0].paragraph.text, self.font()) for row in rows)
            shape.setColumnWidthConstraints([QTextLength(QTextLength.Type.FixedLength, widest + px(20))])
        cursor.beginEditBlock()
        table = cursor.insertTable(len(rows), len(rows[0]), shape)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                self._insert(table.cellAt(down, across).firstCursorPosition(), cell, ruled and not down)
        cursor.endEditBlock()
        # Qt keeps an empty line on either side of a table.
        for block in (self.document().firstBlock(), self.document().lastBlock()):
            block.setVisible(False)
        self._fit()
        return table

    def _insert(self, cursor: QTextCursor, live: LinkedText, bold: bool = False) -> None:
        origin, text = cursor.position(), live.paragraph.text

        def merge(start: int, end: int, look: QTextCharFormat) -> None:
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(look)

        rich_text.insert_runs(cursor, live.paragraph.runs)
        last, whole = (
            cursor.position(),
            rich_text.heading_look() if live.paragraph.heading else QTextCharFormat(),
        )
        whole.setAnchorHref("")
        if bold:
            whole.setFontWeight(QFont.Weight.Bold)
        if self.font().italic():
            whole.setFontItalic(True)
        merge(origin, last, whole)
        room = QTextCharFormat()
        room.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
        room.setFontLetterSpacing(px(_PADDING))
        held = [each for each in live.links if isinstance(each.target, Aside) and not each.target.is_released]
        edges = {edge for each in held for edge in (each.start, each.end)}
        for link in live.links:
            start, end = (origin + rich_text.position_in(text, index) for index in (link.start, link.end))
            look = QTextCharFormat()
            look.setAnchor(True)
            look.setAnchorHref(f"link:{len(self.links)}")
            look.setForeground(colour(ink_of(link.target)))
            if isinstance(link.target, Aside):  # never by colour alone
                look.setFontUnderline(link.target.is_released and not link.target.is_plain)
            if {link.start, link.end} & edges:  # a name within an aside is not to be read out either
                look.setProperty(QTextFormat.Property.FontPixelSize, px(ASIDE_SIZE))
            merge(start, end, look)
            merge(end - 1, end, room)
            if text[link.start - 1 : link.start].isspace():
                merge(start - 1, start, room)
            self.links.append((start, end, link.target))
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        cursor.setPosition(last)

    def runs_at(self, point: QPoint) -> Runs:
        """Returns the selection or, if there is none, the paragraph at that point."""
        cursor = self.textCursor()
        if not cursor.hasSelection():
            cursor = self.cursorForPosition(point)
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        runs = joined(rich_text.read(self.document(), cursor.selectionStart(), cursor.selectionEnd()))
        return tidy_runs(replace(run, address="") for run in runs)

    def words_at(self, point: QPoint) -> tuple[str, int]:
        """Returns the text of the paragraph at that point, and the place of the point in it."""
        cursor = self.cursorForPosition(point)
        return cursor.block().text().replace("\u2028", "\n"), cursor.positionInBlock()

    def target_at(self, point: QPoint) -> Target | None:
        return self._target(self.anchorAt(point))

    def aimed_at(self, point: QPoint) -> QPoint:
        """Where a context menu is meant for, when Tab has selected a link.

        The Menu key reports the edge of that link. A right click elsewhere is not about it.
        """
        selection, first = self.textCursor(), self.textCursor()
        start, end = selection.selectionStart(), selection.selectionEnd()
        first.setPosition(start)
        inside = self.cursorRect(first).center() + QPoint(2, 0)
        first.setPosition(end)
        if (
            start == end
            or not self.anchorAt(inside)
            or self.anchorAt(inside) != first.charFormat().anchorHref()
        ):
            return point
        if start - 1 <= self.cursorForPosition(point).position() <= end + 1:
            return inside
        self.setTextCursor(first)
        return point

    def mark(self, spans: list[tuple[int, int]]) -> int | None:
        """Highlights those stretches of the plain text, and returns the height of the first."""
        text, marks = self.toPlainText(), []
        for start, end in spans[:200]:
            mark, cursor, look = self.ExtraSelection(), QTextCursor(self.document()), QTextCharFormat()
            cursor.setPosition(rich_text.position_in(text, start))
            cursor.setPosition(rich_text.position_in(text, end), QTextCursor.MoveMode.KeepAnchor)
            look.setBackground(colour("primary"))
            look.setForeground(colour("on_primary"))
            mark.cursor, mark.format = cursor, look  # type: ignore[attr-defined]
            marks.append((mark, cursor))
        self.setExtraSelections([mark for mark, _cursor in marks])
        return self.cursorRect(marks[0][1]).top() if marks else None

    def highlight_row(self, table: QTextTable, row: int | None) -> None:
        self._lit = (
            []
            if row is None
            else [table.cellAt(row, n).firstCursorPosition().block() for n in range(table.columns())]
        )
        self.viewport().update()

    def height_of_highlight(self) -> int:
        return self.cursorRect(QTextCursor(self._lit[0])).center().y() if self._lit else 0

    def rects_of(self, start: int, end: int) -> Iterator[QRectF]:
        """One for each line that the words take."""
        block = self.document().findBlock(start)
        origin = self.document().documentLayout().blockBoundingRect(block).topLeft()
        first, last, layout = start - block.position(), end - block.position(), block.layout()
        for number in range(layout.lineCount()):
            line = layout.lineAt(number)
            left, right = max(first, line.textStart()), min(last, line.textStart() + line.textLength())
            if left < right:
                x, x_end = (line.cursorToX(each)[0] for each in (left, right))  # type: ignore[index]
                rect = QRectF(origin.x() + x, origin.y() + line.y(), x_end - x, line.height())
                yield rect.adjusted(-px(_PADDING), -1, 0, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, seen = QPainter(self.viewport()), event.rect()
        first = self.cursorForPosition(QPoint(0, seen.top() - px(30))).block().position()
        last = self.cursorForPosition(QPoint(self.width(), seen.bottom() + px(30))).position()
        if cells := [self.document().documentLayout().blockBoundingRect(block) for block in self._lit]:
            band = QRectF(0, cells[0].top(), self.width(), max(cell.height() for cell in cells))
            paint.box(
                painter, band.adjusted(0, -px(_PADDING), 0, px(_PADDING)), colour("active"), colour("primary")
            )
        for start, end, target in self.links:
            if first <= end and (start <= last or not self.document().lastBlock().isVisible()):
                for rect in self.rects_of(start, end):
                    if target in self._done:
                        painter.setPen(QPen(colour(ink_of(target)), px(2)))
                        painter.drawLine(
                            QLineF(rect.left(), rect.center().y(), rect.right(), rect.center().y())
                        )
                    elif not isinstance(target, Aside):
                        paint.box(painter, rect, theme.colour(f"{ink_of(target)}_wash"), radius=5)
                    elif not target.is_released:
                        paint.box(painter, rect, None, colour("line"), radius=5)
                    if self.hasFocus() and start <= self.textCursor().selectionStart() < end:
                        paint.ring(painter, rect, "plain", 5)
        for key, rect in self.boxes():
            paint_box(painter, rect, key in self._done)
        painter.end()
        super().paintEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        reach = QMarginsF(*[px(_PADDING)] * 4)
        key = next((key for key, rect in self.boxes() if (rect + reach).contains(event.position())), None)
        if key is not None and event.button() == Qt.MouseButton.LeftButton:
            later(self, lambda: self.ticked.emit(key))
        else:
            super().mousePressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            target = self.target_at(event.pos())
            QToolTip.showText(
                event.globalPos(), tooltip(self.hint_of(target) if target else ""), self, QRect()
            )
            return True
        return super().viewportEvent(event)

    def _target(self, address: str) -> Target | None:
        return self.links[int(address.removeprefix("link:"))][2] if address else None

    def _clicked(self, address: QUrl) -> None:
        target = self._target(address.toString())
        later(self, lambda: self.chosen.emit(target))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(round(self.document().size().height()) + 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(60), 0)

    sizeHint = minimumSizeHint

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in SCROLLING_KEYS:
            event.ignore()  # the page scrolls
        elif event.key() == Qt.Key.Key_Space:  # as on a button, where Qt would scroll the words out of view
            super().keyPressEvent(QKeyEvent(event.type(), Qt.Key.Key_Return, event.modifiers()))
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if not forward and self.textCursor().hasSelection() and not self.textCursor().selectionStart():
            return QWidget.focusNextPrevChild(self, forward)  # Qt would find the same link again
        moved = super().focusNextPrevChild(forward)
        self.selectionChanged.emit()  # Qt does not say that it has gone to another link
        return moved

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab lands on a link, where Qt would first stop on the text with nothing to show for it."""
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            forward = event.reason() == Qt.FocusReason.TabFocusReason
            self.moveCursor(QTextCursor.MoveOperation.Start if forward else QTextCursor.MoveOperation.End)
            self.focusNextPrevChild(forward)
        else:
            self.setTextCursor(self._left_at)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._left_at = self.textCursor()  # Qt forgets the link, and Tab would start again from the first
        super().focusOutEvent(event)
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page scrolls
