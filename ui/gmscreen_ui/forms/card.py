import re

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gmscreen_ui import theme
from gmscreen_ui.forms import editors, fields, readouts
from gmscreen_ui.forms.dice_editor import DiceEditor
from gmscreen_ui.forms.editors import Editor, Host
from gmscreen_ui.forms.model import Card
from gmscreen_ui.forms.picker import PickEditor
from gmscreen_ui.theme import colour, px
from gmscreen_ui.widgets import paint
from gmscreen_ui.widgets.layouts import Flow, arrange, column, held, row
from gmscreen_ui.widgets.text import Label, span

_EDITORS: dict[type, type[Editor]] = {
    fields.Choice: editors.ChoiceEditor,
    fields.Pick: PickEditor,
    fields.Toggle: editors.ToggleEditor,
    fields.Press: editors.PressEditor,
    fields.Entry: editors.LineEditor,
    fields.Meter: readouts.MeterEditor,
    fields.Note: readouts.NoteEditor,
    fields.Chart: readouts.ChartEditor,
    fields.Figure: readouts.FigureEditor,
    fields.Throw: DiceEditor,
}
_BY_LOOK: dict[str, type[Editor]] = {"notes": editors.NotesEditor, "badge": readouts.BadgeEditor}
MOST_THROWS_SHOWN = 2
NARROW = 400
_CLOCK = re.compile(r"[0-9]{2}:[0-9]{2}")


class CardView(QWidget):
    """Draws one card. Editors are kept by key from one run to the next, and so is the focus."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._ground = ""
        self._has_dice = False
        self._content: tuple[object, ...] = ()
        self._spares: list[Editor] = []
        self.editors: dict[str, Editor] = {}
        self.heading, self.note = Label(), Label(role="small", ink="muted")
        self.heading.setTextFormat(Qt.TextFormat.RichText)
        self.verdict = Label(role="strong")
        self.problem = Label(role="small", ink="bad")
        self._dice, self._fields = row(gap=12), Flow()
        self._top = row(column(self.heading, self.note, gap=1), row(None, self._dice, self.verdict, gap=10))
        self._top.setStretch(0, 1)
        self._body = column(self._top, self._fields, self.problem)
        self.setLayout(self._body)

    def show_card(self, card: Card, throws: tuple[fields.Throw, ...], messages: dict[str, str]) -> None:
        content = (
            card.verdict,
            card.ground,
            card.title,
            card.formula,
            card.note,
            card.tone,
            throws,
            card.fields,
            messages,
        )
        if content == self._content:
            for field in card.fields:  # equal, but a button may now call something else
                self.editors[field.key].show_field(field)
        elif self._only_the_clock_moved(card, content):
            self._content = content
            self.verdict.say(card.verdict)
        else:
            self._content = content
            with held(self._body):
                self._redraw(card, throws, messages)

    def _only_the_clock_moved(self, card: Card, content: tuple[object, ...]) -> bool:
        return content[1:] == self._content[1:] and all(
            _CLOCK.fullmatch(text) for text in (card.verdict, self.verdict.text())
        )

    def _redraw(self, card: Card, throws: tuple[fields.Throw, ...], messages: dict[str, str]) -> None:
        if card.ground != self._ground:
            self._ground = card.ground
            across, down = (0, 0) if card.ground == "none" else (px(10), px(7))
            self._body.setContentsMargins(across, down, across, down)
            self.update()
        title = span(card.title, bold=True) if card.title else ""
        self.heading.say(f"{title} {span(card.formula, 'muted')}" if card.formula else title)
        self.note.say(card.note)
        self._show_verdict(card, bool(throws))
        self._has_dice = bool(throws)
        self._fit()
        throws = _worth_showing(throws)
        self._match_editors((*throws, *card.fields))
        arrange(self._dice, [self.editors[throw.key] for throw in throws])
        arrange(self._fields, [self.editors[field.key] for field in card.fields])
        for spare in self._spares:
            spare.hide()
        self.problem.say(
            "\n".join(self._explain(key, messages[key]) for key in self.editors if messages.get(key))
        )

    def _match_editors(self, parts: tuple[fields.Throw | fields.Field, ...]) -> None:
        """A field keeps its editor. A new field takes over a spare one, which is far quicker than making one."""
        builds = {field.key: _build(field) for field in parts}
        kept = {
            key: editor for key, editor in self.editors.items() if builds.get(key) == _build(editor.field)
        }
        self._spares[:0] = [editor for key, editor in self.editors.items() if key not in kept]
        self.editors = {}
        for field in parts:
            fitting = (
                spare
                for spare in self._spares
                if _build(spare.field) == builds[field.key] and not spare.hasFocus()
            )
            if editor := kept.get(field.key) or next(fitting, None):
                if editor in self._spares:
                    self._spares.remove(editor)
                editor.show_field(field)
            else:
                editor = (_BY_LOOK.get(getattr(field, "look", "")) or _EDITORS[type(field)])(
                    self._host, field
                )
            self.editors[field.key] = editor

    def _show_verdict(self, card: Card, has_dice: bool) -> None:
        # Beside dice it keeps its room, so that the tiles stay put when the result appears.
        self.verdict.say(card.verdict or (" " if has_dice else ""))
        self.verdict.set_ink(card.tone)
        # Measured as if every digit were the widest, so that a running clock moves nothing.
        widest = paint.width_of(re.sub("[0-9]", "4", card.verdict), theme.font("figure")) + 2
        self.verdict.setFixedWidth(px(132) if has_dice else widest)
        self.verdict.setAlignment(paint.LEFT if has_dice else paint.RIGHT)
        if self.verdict.font() != (font := theme.font("strong" if has_dice else "figure")):
            self.verdict.setFont(font)

    def _explain(self, key: str, message: str) -> str:
        label = getattr(self.editors[key].field, "label", "")
        return f"{label} — {message}" if label else message

    def _fit(self) -> None:
        """In a narrow card the dice go under the heading, not beside it."""
        stacked = self._has_dice and self.width() < px(NARROW)
        self._top.setDirection(
            QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._ground != "none":
            fill = colour("card" if self._ground == "card" else f"{self._ground}_wash")
            paint.box(QPainter(self), QRectF(self.rect()), fill, radius=8)


def _build(field: fields.Throw | fields.Field) -> object:
    """What an editor is made for, and cannot change afterwards."""
    if isinstance(field, fields.Entry):
        return field.look, field.bounds is None
    if isinstance(field, fields.Choice | fields.Note):
        return type(field), field.look
    return field.count if isinstance(field, fields.Throw) else type(field)


def _worth_showing(throws: tuple[fields.Throw, ...]) -> tuple[fields.Throw, ...]:
    """A roll can ask again and again: show the throw that is due and the one before it."""
    due = next((index for index, throw in enumerate(throws) if not throw.complete), len(throws) - 1)
    start = max(0, due + 1 - MOST_THROWS_SHOWN)
    return throws[start : start + MOST_THROWS_SHOWN]
