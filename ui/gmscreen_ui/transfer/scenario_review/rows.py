"""The widgets of one row of the review: its role, and its text or its character."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QTextCursor,
    QTextImageFormat,
)
from PySide6.QtWidgets import QLabel, QTextEdit, QWidget

from gmscreen.documents import markdown_writer
from gmscreen.documents.blocks import Block, Illustration, Paragraph, Run
from gmscreen.i18n import N_, _, pgettext
from gmscreen.notation.recognition import LinkedText
from gmscreen.scenario.answers import Role
from gmscreen.scenario.passages import ForPlayers, Passage, PlainTable, Prose, RandomTable
from gmscreen.scenario.reviewing import Row
from gmscreen.text import labelled
from gmscreen_ui.campaign_widgets import rich_text
from gmscreen_ui.campaign_widgets.linked_view import LinkedView, serif
from gmscreen_ui.campaign_widgets.table_text import TableText
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.button import Button, ButtonFace
from gmscreen_ui.widgets.layouts import Surface, column, row
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.theme import colour, px

CHIP_WIDTH = 118
_CHANGES = {
    "new": (N_("New in the file"), "good"),
    "changed": (N_("Changed in the file"), "accent"),
    "removed": (N_("Gone from the file"), "bad"),
    "both": (N_("Changed both here and in the file: both are kept"), "warn"),
}


def role_names() -> dict[Role, str]:
    return {
        "scene": _("Scene"),
        "text": _("Text"),
        "aloud": _("Read aloud"),
        "character": _("Character"),
        "handout": _("Handout"),
        "table": pgettext("in a text", "Table"),
        "left_out": _("Left out"),
    }


class RowWidget(QWidget):
    pressed = Signal(bool)  # with Shift or not
    double_clicked = Signal()
    link_chosen = Signal(object)

    def __init__(
        self, shown: Row, picture: Callable[[Illustration], QPixmap], open_menu: Callable[[], None]
    ) -> None:
        super().__init__()
        self.row, self.is_selected, self._has_keys = shown, False, False
        self.chip = Button(on_click=open_menu)
        self.chip.show_face(ButtonFace(role_names()[shown.role], "chip", opens_menu=True))
        self.chip.setFixedWidth(px(CHIP_WIDTH))
        self.chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the arrows and Space reach it
        self.contents = Surface("aloud" if shown.role in ("aloud", "handout") else "clear")
        self.contents.setLayout(column(*self._widgets(picture), gap=0, margin=2))
        if shown.role in ("aloud", "handout"):
            self.contents.setContentsMargins(px(8), 0, 0, 0)
        self.body = column(self.contents, gap=4)
        if change := next((part.change for part in shown.parts if part.change), None):
            self.body.insertWidget(0, Label(_(_CHANGES[change][0]), "small", _CHANGES[change][1]))
        if was := "\n".join(part.was for part in shown.parts if part.was):
            self.body.addWidget(Label(labelled(_("Before the update"), was), "small", "muted"))
        layout = row(self.chip, self.body, gap=8, margin=3)
        layout.setAlignment(self.chip, Qt.AlignmentFlag.AlignTop)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def keys(self) -> tuple[int, ...]:
        return tuple(part.key for part in self.row.parts)

    def _widgets(self, picture: Callable[[Illustration], QPixmap]) -> list[QWidget]:
        first = self.row.parts[0]
        if self.row.role == "scene":
            return [Label(first.text, "title")]
        if self.row.role == "left_out":
            struck = Paragraph((Run(first.text[:300], private="note", struck=True),))
            return [self._view(Prose([LinkedText(struck, ())]))]
        if isinstance(first.block, Illustration):
            label = QLabel()
            label.setPixmap(picture(first.block))
            return [label, Label(first.block.caption, "small", "muted")]
        return [self._view(passage) for passage in self.row.passages]

    def _view(self, passage: Passage) -> LinkedView:
        font = serif(16) if isinstance(passage, ForPlayers) else None
        view = TableText(passage) if isinstance(passage, PlainTable) else LinkedView(font)
        if isinstance(passage, ForPlayers):
            view.write([passage.whole])
        elif isinstance(passage, Prose):
            view.write(passage.paragraphs)
        elif isinstance(passage, RandomTable):
            head = [LinkedText(Paragraph((Run(text),)), ()) for text in (passage.dice, passage.title)]
            rows = [[LinkedText(Paragraph((Run(each.label),)), ()), *each.cells] for each in passage.outcomes]
            view.write_table([(head + head[1:] * len(rows[0]))[: len(rows[0])], *rows], ruled=True)
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        view.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        view.chosen.connect(self.link_chosen)
        view.viewport().installEventFilter(self)
        return view

    def select(self, is_selected: bool, has_keys: bool) -> None:
        self.is_selected, self._has_keys = is_selected, has_keys
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self.mousePressEvent(event)
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonDblClick:
            self.mouseDoubleClickEvent(event)
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed.emit(bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.is_selected:
            paint.box(
                QPainter(self),
                QRectF(self.rect()),
                colour("active"),
                colour("plain") if self._has_keys else None,
            )


class RowEditor(QTextEdit):
    """Mends some blocks in place. Enter cuts a paragraph; Esc or a click elsewhere ends the mending."""

    finished = Signal()

    def __init__(self, blocks: Sequence[Block]) -> None:
        super().__init__(tabChangesFocus=True)
        self.setObjectName("editor")
        self.setFont(rich_text.body_font())
        self.setAccessibleName(_("Mend the text"))
        self.setAcceptRichText(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        plain = (replace(each, apart=False) if isinstance(each, Paragraph) else each for each in blocks)
        rich_text.insert(QTextCursor(self.document()), plain, lambda _figure: QTextImageFormat())
        self.document().setModified(False)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    @property
    def markdown(self) -> str:
        return markdown_writer.write(rich_text.read(self.document()))

    def _fit(self) -> None:
        self.setFixedHeight(round(self.document().size().height()) + px(12))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.finished.emit()
