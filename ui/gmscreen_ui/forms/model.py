"""What a procedure writes to. No Qt here."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from gmscreen import limits
from gmscreen.campaign.draft import Draft
from gmscreen.dice.notation import parse
from gmscreen.dice.source import Dice, Faces
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.text import figure, whole_number, within_length
from gmscreen_ui.display import Bar, Gauge, Tone
from gmscreen_ui.forms import fields
from gmscreen_ui.forms.fields import Option, Throw

Answers = dict[str, Any]
T = TypeVar("T", bound=Hashable)


class Named(Protocol):
    @property
    def name(self) -> str: ...


class TableDice:
    """The faces typed or rolled so far. Stand-ins fill the rest, so that later steps can be shown."""

    def __init__(self, answers: Answers, stand_ins: dict[str, Faces] | None = None) -> None:
        self._answers = answers
        self.stand_ins = {} if stand_ins is None else stand_ins
        self.throws: list[Throw] = []

    def throw(self, purpose: str, count: int, sides: int) -> Faces:
        key = Throw(purpose, count, sides, ()).key
        throw = Throw(purpose, count, sides, self._answers.get(key, ())[:count])
        self.throws.append(throw)
        if throw.complete:
            return throw.faces
        # A 1 with the highest face is no critical, and ends any roll that goes on until one shows.
        return self.stand_ins.get(purpose) or ((1, sides) * count)[:count]

    def peek(self) -> "TableDice":
        """The same dice, for a trial whose throws should not appear in the form."""
        return TableDice(self._answers, self.stand_ins)

    def of(self, purpose: str) -> tuple[Throw, ...]:
        return tuple(t for t in self.throws if t.purpose == purpose or t.purpose.startswith(purpose + "/"))

    def known(self, purpose: str) -> bool:
        throws = self.of(purpose)
        return bool(throws) and all(throw.complete for throw in throws)

    @property
    def missing(self) -> Throw | None:
        return next((throw for throw in self.throws if not throw.complete), None)


class _SuggestedDice:
    """Rolled at once by the app, and remembered so that a suggestion holds still."""

    def __init__(self, answers: Answers, dice: Dice) -> None:
        self._answers, self._dice = answers, dice

    def throw(self, purpose: str, count: int, sides: int) -> Faces:
        key = f"suggested:{purpose}:{count}d{sides}"
        if key not in self._answers:
            self._answers[key] = self._dice.throw(purpose, count, sides)
        faces: Faces = self._answers[key]
        return faces


@dataclass
class Card:
    """One step of a form. Each method adds a field and returns its present value."""

    form: "Form"
    key: str
    title: str = ""
    formula: str = ""
    note: str = ""
    verdict: str = ""
    tone: Tone = "plain"
    ground: Literal["none", "card"] | Tone = "card"
    dice: str = ""  # the purpose whose throws it shows
    hidden: bool = False

    def __post_init__(self) -> None:
        self.fields: list[fields.Field] = []

    def choice(
        self,
        key: str,
        label: str,
        options: Mapping[T, str],
        default: T | None = None,
        look: Literal["segments", "menu", "list"] = "segments",
        hotkey: str = "",
    ) -> T:
        value = next(v for v in (self.form.answers.get(key, default), default, *options) if v in options)
        listed = tuple(Option(option, text) for option, text in options.items())
        self.fields.append(fields.Choice(key, label, listed, value, look, hotkey))
        return value  # type: ignore[return-value]

    def one_of(self, key: str, label: str, options: Mapping[T, str]) -> T:
        """A choice with long labels, each on a line."""
        return self.choice(key, label, options, look="list")

    def pick(
        self,
        key: str,
        label: str,
        options: Iterable[Option[T]],
        default: T | None = None,
        step: bool = False,
        unfolds: bool = False,
        otherwise: str = "",
    ) -> T | None:
        listed = tuple(options) if isinstance(options, Iterator) else options
        self.form.options[key] = listed
        wanted = (self.form.answers.get(key, default), default)
        chosen = next((option for each in wanted for option in listed if option.value == each), None)
        value, text = (chosen.value, chosen.label) if chosen else (None, "")
        self.fields.append(fields.Pick(key, label, value, text, step, unfolds, otherwise))
        if value is None:
            self.form.missing[key] = _("Choose from the list.")
        return value

    def numbered(self, key: str, label: str, options: Mapping[T, str], default: T) -> T:
        """A short list that unfolds when the keyboard reaches it, and takes one digit."""
        listed = (
            Option(value, text, number=index + 1) for index, (value, text) in enumerate(options.items())
        )
        value = self.pick(key, label, listed, default, step=True, unfolds=True)
        self.form.missing.pop(key, None)  # None may be one of the options
        return value  # type: ignore[return-value]

    def toggle(
        self,
        key: str,
        label: str,
        default: bool = False,
        tone: Tone = "plain",
        hotkey: str = "",
        hint: str = "",
        enabled: bool = True,
    ) -> bool:
        on = enabled and bool(self.form.answers.get(key, default))
        self.fields.append(fields.Toggle(key, label, on, tone, hotkey, hint, enabled))
        return on

    def button(
        self,
        key: str,
        label: str,
        run: Callable[[], object] | None = None,
        look: Literal["normal", "primary", "chip", "flat"] = "normal",
        tone: Tone = "plain",
        icon: str = "",
        hint: str = "",
        key_cap: str = "",
        enabled: bool = True,
    ) -> bool:
        """With `run`, a press calls it. Without, a press applies the form, and this returns True."""
        self.fields.append(fields.Press(key, label, look, tone, icon, hint, key_cap, enabled))
        if run:
            self.form.actions[key] = run
        return self.form.pressed == key

    def number(
        self,
        key: str,
        label: str,
        default: int,
        low: int = 0,
        high: int = limits.NUMBER,
        look: Literal["number", "tile"] = "number",
        step: bool = False,
        name: str = "",
        caption: str = "",
    ) -> int:
        """`name` is what a screen reader says when there is no label; `caption` goes under a tile."""
        text = self.form.answers.get(key, figure(default))
        self.fields.append(
            fields.Entry(key, label, text, look, step=step, bounds=(low, high), name=name, caption=caption)
        )
        return self._read(key, text, low, high, default) if key in self.form.answers else default

    def overrule(self, key: str, label: str, low: int = 0) -> int | None:
        """A number that replaces a computed one, unless it is left empty."""
        text = self.form.answers.get(key, "")
        self.fields.append(fields.Entry(key, label, text, "number", _("auto")))
        return self._read(key, text, low, limits.NUMBER, 0) if text.strip() else None

    def formula_field(
        self, key: str, label: str, default: str = "", placeholder: str = "", step: bool = False
    ) -> str:
        """A number or dice. Empty while there is nothing valid."""
        text: str = self.form.answers.get(key, default)
        self.fields.append(fields.Entry(key, label, text, "formula", placeholder, step))
        if not text.strip():
            self.form.missing[key] = _("Type a number or dice, such as 7 or 1D6+2.")
            return ""
        try:
            parse(text)
        except Refusal as refusal:
            self.form.problems[key] = str(refusal)
            return ""
        return text.strip()

    def text(
        self,
        key: str,
        label: str,
        default: str = "",
        placeholder: str = "",
        look: Literal["line", "notes"] = "line",
        step: bool = False,
        most: int = limits.NAME_LENGTH,
    ) -> str:
        text: str = self.form.answers.get(key, default)
        self.fields.append(fields.Entry(key, label, text, look, placeholder, step))
        try:
            if text != default:
                within_length(text, limits.NOTES_LENGTH if look == "notes" else most, key)
        except Refusal as refusal:
            self.form.problems[key] = str(refusal)
            return default
        return text if look == "notes" else text.strip()

    def meter(
        self, key: str, label: str, gauge: Gauge, fills_line: bool = False, among: Iterable[Named] = ()
    ) -> None:
        """With `fills_line` it takes what room the other fields leave, and never pushes them down.

        It lines up with the meters of those that it is `among`.
        """
        longest = max((label, *(each.name for each in among)), key=len)
        self.fields.append(fields.Meter(key, label, gauge, fills_line, longest))

    def chart(self, key: str, label: str, bars: Iterable[Bar], line: bool = False) -> None:
        self.fields.append(fields.Chart(key, label, tuple(bars), line))

    def figure(self, key: str, text: str, label: str, tone: Tone) -> None:
        self.fields.append(fields.Figure(key, label, text, tone))

    def say(
        self,
        text: str,
        tone: Tone = "muted",
        look: Literal["small", "body", "strong", "title", "badge"] = "small",
    ) -> None:
        if text:
            self.fields.append(fields.Note(f"{self.key}/note{len(self.fields)}/{look}", text, tone, look))

    def _read(self, key: str, text: str, low: int, high: int, fallback: int) -> int:
        try:
            return whole_number(text, low, high)
        except Refusal as refusal:
            self.form.problems[key] = str(refusal)
            return fallback


class Form:
    def __init__(self, answers: Answers, draft: Draft, pressed: str = "") -> None:
        self.draft = draft
        self.campaign = draft.campaign  # as it was before the procedure ran
        self.answers = answers
        self.pressed = pressed
        self.dice = TableDice(answers)
        self.suggested: Dice = _SuggestedDice(answers, draft.dice)
        self.title = ""
        self.apply_label = _("Apply")
        self.cards: list[Card] = []
        self.options: dict[str, Iterable[Option[Hashable]]] = {}  # of each pick
        self.actions: dict[str, Callable[[], object]] = {}  # of the buttons that do not apply the form
        self.problems: dict[str, str] = {}  # by field, shown at once
        self.missing: dict[str, str] = {}  # by field, shown once the GM tries to apply
        self.target: str | None = None  # marked in the initiative list
        self.then: Callable[[], object] | None = None  # runs after the form is applied

    def card(self, key: str, title: str = "", dice: str = "") -> Card:
        self.cards.append(Card(self, key, title, dice=dice))
        return self.cards[-1]

    def section(self, key: str, title: str = "") -> Card:
        self.cards.append(Card(self, key, title, ground="none"))
        return self.cards[-1]

    @property
    def valid(self) -> bool:
        return not self.problems and not self.missing


Procedure = Callable[[Draft, Form], None]


def run(procedure: Procedure, draft: Draft, answers: Answers, pressed: str = "") -> Form:
    form = Form(answers, draft, pressed)
    try:
        procedure(draft, form)
    except Refusal as refusal:
        untouched = refusal.field and refusal.field not in answers
        (form.missing if untouched else form.problems).setdefault(refusal.field, str(refusal))
    return form


class Unfinished(Refusal):
    """The form has a fault, or still waits for dice."""

    def __init__(self, form: Form) -> None:
        super().__init__("")
        self.form = form


def commit(draft: Draft, procedure: Procedure, answers: Answers, pressed: str = "") -> Form:
    """The command that applies a form. It uses up the answers, so that they can never apply twice."""
    form = run(procedure, draft, answers, pressed)
    if not form.valid or form.dice.missing:
        raise Unfinished(form)
    answers.clear()
    return form
