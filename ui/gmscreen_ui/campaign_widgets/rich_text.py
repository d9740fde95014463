"""A scene's blocks into a Qt document, and back. Qt's own Markdown drops and changes words."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtGui import (
    QFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextImageFormat,
    QTextListFormat,
    QTextTable,
    QTextTableFormat,
)

from gmscreen.documents.blocks import Block, Grid, Illustration, Paragraph, Run, Runs, grid_of, tidy_runs
from gmscreen.notation import read_aloud
from gmscreen_ui.widgets import theme
from gmscreen_ui.widgets.text import qt_length
from gmscreen_ui.widgets.theme import px

_PROPERTY = QTextFormat.Property
_LINE_BREAK, _OBJECT = "\u2028", "\ufffc"
_DECIMAL, _DISC = QTextListFormat.Style.ListDecimal, QTextListFormat.Style.ListDisc
BOX, _APART, _PRIVATE, _HUE = (_PROPERTY.UserProperty.value + n for n in range(4))
_INKS = {"red": "bad", "orange": "warn", "green": "good", "blue": "name", "purple": "mind"}
TEXT_SIZE, HEADING_SIZE = 15, 18


def body_font() -> QFont:
    font = QFont(theme.font())
    font.setPixelSize(px(TEXT_SIZE))
    return font


def position_in(text: str, index: int) -> int:
    return qt_length(text[:index])


def block_format(
    heading: int = 0, quoted: bool = False, box: str = "", apart: bool = False
) -> QTextBlockFormat:
    shape = QTextBlockFormat()
    shape.setHeadingLevel(heading)
    shape.setTopMargin(px(10 if heading else 4))
    shape.setBottomMargin(px(6))
    shape.setLineHeight(px(5), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    if quoted:
        shape.setProperty(_PROPERTY.BlockQuoteLevel, 1)
        shape.setLeftMargin(px(20))
        shape.setProperty(BOX, box)
        shape.setProperty(_APART, apart)
        shape.setBackground(theme.wash("accent") if read_aloud.is_box(box) else theme.colour("card"))
    return shape


def char_format(run: Run, ink: str | None) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFontWeight(QFont.Weight.Bold if run.bold else QFont.Weight.Normal)
    look.setFontItalic(run.italic)
    look.setFontStrikeOut(run.struck)
    if run.private:
        look.setProperty(_PRIVATE, run.private)
        look.setForeground(theme.colour("muted"))
    elif ink:
        look.setForeground(theme.colour(ink))
    if run.address:
        look.setAnchorHref(run.address)
    return look


def heading_look() -> QTextCharFormat:
    look = QTextCharFormat()
    look.setFontWeight(QFont.Weight.Bold)
    look.setProperty(_PROPERTY.FontPixelSize, px(HEADING_SIZE))
    return look


def list_format(indent: int, number: int | None) -> QTextListFormat:
    style = QTextListFormat()
    style.setIndent(indent)
    style.setStyle(_DISC if number is None else _DECIMAL)
    style.setStart(1 if number is None else number)
    return style


def table_format() -> QTextTableFormat:
    shape = QTextTableFormat()
    shape.setBorder(1)
    shape.setBorderCollapse(True)
    shape.setBorderBrush(theme.colour("line"))
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setCellPadding(px(6))
    return shape


def shape_block(cursor: QTextCursor, paragraph: Paragraph) -> None:
    """Gives the cursor's block the paragraph's shape, and its place in a list."""
    shape = block_format(paragraph.heading, paragraph.quoted, paragraph.box, paragraph.apart)
    shape.setProperty(_HUE, paragraph.hue)
    cursor.setBlockFormat(shape)
    if not paragraph.indent:
        return
    above = cursor.block().previous()
    while (items := above.textList()) and items.format().indent() > paragraph.indent:
        above = above.previous()
    number = _number(above)
    if items and items.format().indent() == paragraph.indent and paragraph.number == (number and number + 1):
        items.add(cursor.block())
    else:
        cursor.createList(list_format(paragraph.indent, paragraph.number))


def insert_runs(cursor: QTextCursor, runs: Runs) -> None:
    ink = _INKS.get(cursor.blockFormat().stringProperty(_HUE))
    for run in runs:
        cursor.insertText(run.text.replace("\n", _LINE_BREAK), char_format(run, ink))


def insert(
    cursor: QTextCursor, blocks: Iterable[Block], image: Callable[[Illustration], QTextImageFormat]
) -> None:
    """Each on a line of its own."""
    for block in blocks:
        if isinstance(block, Grid):
            table = cursor.insertTable(len(block.rows), len(block.rows[0]), table_format())
            for down, row in enumerate(block.rows):
                for across, cell in enumerate(row):
                    insert_runs(table.cellAt(down, across).firstCursorPosition(), cell)
            cursor.setPosition(table.lastPosition() + 1)
            cursor.setBlockFormat(block_format())
            continue
        if not cursor.atBlockStart():
            cursor.insertBlock(block_format(), QTextCharFormat())
        if isinstance(block, Illustration):
            look = image(block)
            look.setName(block.address)
            look.setProperty(_PROPERTY.ImageAltText, block.caption)
            cursor.insertImage(look)
        else:
            shape_block(cursor, block)
            insert_runs(cursor, block.runs)


def read(document: QTextDocument, start: int = 0, end: int | None = None) -> list[Block]:
    """All of it, or what lies between two positions. A table that is touched comes whole."""
    end = document.characterCount() if end is None else end
    blocks: list[Block] = []
    block = document.findBlock(start)
    while block.isValid() and block.position() < end:
        table = QTextCursor(block).currentTable()
        if table and not _is_one_cell(table, start, end):
            blocks += _grid(table)
            block = document.findBlock(table.lastPosition()).next()
            continue
        pieces = list(pieces_of(block, start, end))
        if runs := tidy_runs(piece for piece in pieces if isinstance(piece, Run)):
            shape, items = block.blockFormat(), block.textList()
            heading, quoted = shape.headingLevel(), shape.hasProperty(_PROPERTY.BlockQuoteLevel)
            indent = items.format().indent() if items else 0
            blocks.append(
                Paragraph(runs, heading)
                if heading
                else Paragraph(
                    runs,
                    0,
                    quoted,
                    indent,
                    _number(block),
                    shape.stringProperty(BOX),
                    shape.boolProperty(_APART),
                    shape.stringProperty(_HUE),
                )
            )
        blocks += (piece for piece in pieces if isinstance(piece, Illustration))
        block = block.next()
    return blocks


def pieces_of(block: QTextBlock, start: int = 0, end: int = 2**31) -> Iterator[Run | Illustration]:
    text = block.text().replace(_LINE_BREAK, "\n").encode("utf-16-le", "surrogatepass")
    for stretch in block.textFormats():
        first = max(stretch.start, start - block.position())  # type: ignore[attr-defined]
        last = min(stretch.start + stretch.length, max(0, end - block.position()))  # type: ignore[attr-defined]
        words, look = text[2 * first : 2 * last].decode("utf-16-le", "replace"), stretch.format  # type: ignore[attr-defined]
        if look.isImageFormat():
            figure = Illustration(look.toImageFormat().name(), look.stringProperty(_PROPERTY.ImageAltText))
            yield from [figure] * words.count(_OBJECT)
            words = words.replace(_OBJECT, "")
        bold, private = look.fontWeight() > QFont.Weight.Medium.value, look.stringProperty(_PRIVATE)
        yield Run(words, bold, look.fontItalic(), look.anchorHref(), private, look.fontStrikeOut())


def _number(block: QTextBlock) -> int | None:
    items = block.textList()
    return (
        items.format().start() + items.itemNumber(block)
        if items and items.format().style() == _DECIMAL
        else None
    )


def _is_one_cell(table: QTextTable, start: int, end: int) -> bool:
    cell = table.cellAt(start)
    return cell.isValid() and end <= cell.lastPosition()


def _grid(table: QTextTable) -> list[Block]:
    rows: list[list[Runs]] = []
    figures: list[Block] = []
    for down in range(table.rows()):
        rows.append([])
        for across in range(table.columns()):
            cell = table.cellAt(down, across)
            pieces: list[Run | Illustration] = []
            block = cell.firstCursorPosition().block()
            while block.isValid() and block.position() <= cell.lastPosition():
                pieces += (*pieces_of(block), Run("\n"))
                block = block.next()
            rows[-1].append(tidy_runs(piece for piece in pieces if isinstance(piece, Run)))
            figures += (piece for piece in pieces if isinstance(piece, Illustration))
    return [grid_of(rows), *figures]
