"""The cards of a form, one under the other."""

from PySide6.QtWidgets import QWidget

from gmscreen_ui.forms import buttons, card, fields, readouts, typed
from gmscreen_ui.forms.dice_editor import DiceEditor
from gmscreen_ui.forms.editor import Editor, Host
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.forms.picker import PickEditor
from gmscreen_ui.theme import px
from gmscreen_ui.widgets import canvas
from gmscreen_ui.widgets.canvas import Canvas, Mark

_EDITORS: dict[type, type[Editor]] = {
    fields.Choice: buttons.ChoiceEditor,
    fields.Pick: PickEditor,
    fields.Toggle: buttons.ToggleEditor,
    fields.Press: buttons.PressEditor,
    fields.Entry: typed.LineEditor,
    fields.Meter: readouts.MeterEditor,
    fields.Note: readouts.NoteEditor,
    fields.Chart: readouts.ChartEditor,
    fields.Figure: readouts.FigureEditor,
    fields.Throw: DiceEditor,
}
_BY_LOOK: dict[str, type[Editor]] = {
    "number": typed.NumberEditor,
    "tile": typed.TileEditor,
    "notes": typed.NotesEditor,
    "badge": readouts.BadgeEditor,
}
MOST_THROWS_SHOWN = 2
MARGIN = 10  # a scroll bar covers the right one, so its coming and going moves nothing
_Part = fields.Throw | fields.Field


class Page(Canvas):
    """Editors are kept by key from one run of a procedure to the next, and so is the focus."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.editors: dict[str, Editor] = {}
        self._spares: dict[object, list[Editor]] = {}
        self._title = ""
        self._cards: list[tuple[Card, list[Editor], list[Editor], str]] = []
        self._spans: list[tuple[int, int]] = []  # the top and height of each card
        self._width = 0

    def show_form(self, form: Form, messages: dict[str, str]) -> None:
        shown = [(each, _throws(form, each)) for each in form.cards if not each.hidden]
        before = set(self.editors.values())
        self._match_editors([part for each, throws in shown for part in [*throws, *each.fields]])
        self._title, self._cards, spoken = form.title, [], [form.title]
        for each, throws in shown:
            dice, editors = ([self.editors[part.key] for part in parts] for parts in (throws, each.fields))
            problem = _problem([*throws, *each.fields], messages) if messages else ""
            self._cards.append((each, dice, editors, problem))
            spoken += (f"{each.title} {each.formula}".strip(), each.note, each.verdict, problem)
            spoken += [editor.spoken() for editor in editors]
        self.setAccessibleName("\n".join(filter(None, spoken)))
        self._lay_out()
        now = set(self.editors.values())
        for editor in (*(now - before), *(before - now)):
            editor.set_shown(editor in now)

    def fit(self, width: int) -> None:
        if width != self._width:
            self._width = width
            self._lay_out()

    def card_around(self, widget: QWidget) -> tuple[int, int]:
        """The top and height of the card that holds a widget of this page."""
        y = widget.mapTo(self, widget.rect().center()).y()
        return next(((top, height) for top, height in self._spans if top <= y < top + height), (y, 0))

    def _lay_out(self) -> None:
        if not self._width:
            return
        margin, gap = px(MARGIN), px(7)
        width, top = self._width - 2 * margin, margin
        marks: list[Mark] = []
        if self._title:
            marks.append(canvas.words((margin, top, width, 0), (self._title, "title", "plain")))
            top += marks[0][0][3] + gap
        self._spans = []
        for each in self._cards:
            drawn, height = card.lay_out(*each, margin, top, width)
            marks += drawn
            self._spans.append((top, height))
            top += height + gap if height else 0
        self.show_marks(marks)
        self.resize(self._width, top - gap + margin)

    def _match_editors(self, parts: list[_Part]) -> None:
        """A field keeps its editor. A new field takes over a spare one, which is far quicker than making one."""
        builds = {part.key: _build(part) for part in parts}
        kept = {}
        for key, editor in reversed(self.editors.items()):
            if builds.get(key) == (build := _build(editor.field)):
                kept[key] = editor
            else:
                self._spares.setdefault(build, []).insert(0, editor)
        self.editors = {}
        for part in parts:
            if found := kept.get(part.key) or self._take_spare(builds[part.key]):
                found.show_field(part)
            else:
                found = (_BY_LOOK.get(getattr(part, "look", "")) or _EDITORS[type(part)])(
                    self._host, self, part
                )
            self.editors[part.key] = found

    def _take_spare(self, build: object) -> Editor | None:
        spares = self._spares.get(build, [])
        free = (spares.pop(index) for index, spare in enumerate(spares) if not spare.has_keyboard())
        return next(free, None)


def _build(part: _Part) -> object:
    """What an editor is made for, and cannot change afterwards."""
    if isinstance(part, fields.Entry):
        return part.look, part.bounds is None
    return (type(part), part.look) if isinstance(part, (fields.Choice, fields.Note)) else type(part)


def _problem(parts: list[_Part], messages: dict[str, str]) -> str:
    faulty = ((getattr(part, "label", ""), messages[part.key]) for part in parts if messages.get(part.key))
    return "\n".join(f"{label} — {message}" if label else message for label, message in faulty)


def _throws(form: Form, shown: Card) -> tuple[_Part, ...]:
    """A roll can ask again and again: show the throw that is due and the one before it."""
    throws = form.dice.of(shown.dice) if shown.dice else ()
    due = next((index for index, throw in enumerate(throws) if not throw.complete), len(throws) - 1)
    start = max(0, due + 1 - MOST_THROWS_SHOWN)
    return throws[start : start + MOST_THROWS_SHOWN]
