"""What a procedure writes to. No Qt here."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from gmscreen import limits
from gmscreen.campaign.draft import Draft
from gmscreen.dice.notation import parse
from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.text import figure, whole_number, within_length
from gmscreen_ui.forms import fields
from gmscreen_ui.forms.dice import Answers, SuggestedDice, TableDice
from gmscreen_ui.forms.fields import Field
from gmscreen_ui.present.display import Bar, ButtonLook, Gauge, Option, Tone

T = TypeVar("T", bound=Hashable)
_CHOICES = {"segments": fields.Choice, "menu": fields.MenuChoice, "list": fields.ListedChoice}


class Named(Protocol):
    @property
    def name(self) -> str: ...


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
        self.fields: list[Field] = []

    @property
    def is_empty(self) -> bool:
        return not self.fields

    @property
    def is_shown(self) -> bool:
        written = self.title or self.formula or self.note or self.verdict
        return not self.hidden and bool(written or self.fields or self.form.dice.to_show(self.dice))

    def take(self, aside: "Card") -> None:
        """Shows here the fields that were asked on `Form.aside`."""
        self.fields += aside.fields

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
        self.fields.append(_CHOICES[look](key, label, hotkey, listed, value))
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
        optional: bool = False,
    ) -> T | None:
        listed = tuple(options) if isinstance(options, Iterator) else options
        self.form.options[key] = listed
        wanted = (self.form.answers.get(key, default), default)
        chosen = next((option for each in wanted for option in listed if option.value == each), None)
        value, text = (chosen.value, chosen.label) if chosen else (None, "")
        self.fields.append(fields.Pick(key, label, value, text, step, unfolds, otherwise))
        if chosen is None and not optional:
            self.form.missing[key] = _("Choose from the list.")
        return value

    def numbered(self, key: str, label: str, options: Mapping[T, str], default: T) -> T:
        """A short list that unfolds when the keyboard reaches it, and takes one digit."""
        listed = (
            Option(value, text, number=index + 1) for index, (value, text) in enumerate(options.items())
        )
        return self.pick(key, label, listed, default, step=True, unfolds=True)  # type: ignore[return-value]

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
        self.fields.append(fields.Toggle(key, label, hotkey, on, tone, hint, enabled))
        return on

    def button(
        self,
        key: str,
        label: str,
        run: Callable[[], object] | None = None,
        look: ButtonLook = "normal",
        tone: Tone = "plain",
        icon: str = "",
        hint: str = "",
        key_cap: str = "",
        enabled: bool = True,
        repeats: bool = False,
    ) -> bool:
        """With `run`, a press calls it. Without, a press applies the form, and this returns True."""
        self.fields.append(fields.Press(key, label, look, tone, icon, hint, key_cap, enabled, repeats))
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
        common = (key, label, text, "", step, (low, high), name)
        self.fields.append(fields.Tile(*common, caption) if look == "tile" else fields.Number(*common))
        return self._read(key, text, low, high, default) if key in self.form.answers else default

    def overrule(self, key: str, label: str, low: int = 0) -> int | None:
        """A number that replaces a computed one, unless it is left empty."""
        text = self.form.answers.get(key, "")
        self.fields.append(fields.Number(key, label, text, _("auto")))
        return self._read(key, text, low, limits.NUMBER, 0) if text.strip() else None

    def formula_field(
        self, key: str, label: str, default: str = "", placeholder: str = "", step: bool = False
    ) -> str:
        """A number or dice. Empty while there is nothing valid."""
        text: str = self.form.answers.get(key, default)
        self.fields.append(fields.Formula(key, label, text, placeholder, step))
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
        common = (key, label, text, placeholder)
        self.fields.append(fields.Notes(*common) if look == "notes" else fields.Line(*common, step))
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
        look: fields.TextLook | Literal["badge"] = "small",
    ) -> None:
        key = f"{self.key}/words{len(self.fields)}"
        if text:
            self.fields.append(
                fields.Pill(key, text, tone) if look == "badge" else fields.Words(key, text, tone, look)
            )

    def sheet_field(
        self, field: fields.SheetLine | fields.SheetTitle, completions: Iterable[Option[str]] = ()
    ) -> str | None:
        """Returns the text only if it has just been retyped."""
        typed: str | None = self.form.answers.get(field.key)
        self.form.options[field.key] = tuple(completions)
        self.fields.append(field if typed is None else field.retyped(typed))
        return typed

    def on_press(self, key: str, run: Callable[[], object]) -> None:
        """For a button that is part of another field."""
        self.form.actions[key] = run

    def _read(self, key: str, text: str, low: int, high: int, fallback: int) -> int:
        try:
            return whole_number(text, low, high)
        except Refusal as refusal:
            self.form.problems[key] = str(refusal)
            return fallback


class Form:
    """One run of a procedure."""

    def __init__(self, answers: Answers, draft: Draft, pressed: str = "") -> None:
        self.campaign = draft.campaign  # as it was before the procedure ran
        self.dice = TableDice(answers)
        self.suggested: Dice = SuggestedDice(answers, draft.dice)
        self.title = ""
        self.apply_label = _("Apply")
        self.subject = ""  # the id of what is edited: typing never carries over from one subject to the next
        self.target: str | None = None  # marked in the initiative list
        self.then: Callable[[], object] | None = None  # runs after the form is applied
        # The rest is between the cards and the views. Procedures use the methods.
        self.answers, self.pressed = answers, pressed
        self.cards: list[Card] = []
        self.options: dict[str, Iterable[Option[Hashable]]] = {}  # of each pick
        self.actions: dict[str, Callable[[], object]] = {}  # of the buttons that do not apply the form
        self.problems: dict[str, str] = {}  # by field, shown at once
        self.missing: dict[str, str] = {}  # by field, shown once the GM tries to apply

    def card(self, key: str, title: str = "", dice: str = "") -> Card:
        self.cards.append(Card(self, key, title, dice=dice))
        return self.cards[-1]

    def section(self, key: str, title: str = "") -> Card:
        """A card with no ground."""
        self.cards.append(Card(self, key, title, ground="none"))
        return self.cards[-1]

    def aside(self, key: str = "") -> Card:
        """A card that is not shown, for asking early what `Card.take` shows later."""
        return Card(self, key)

    @property
    def last_card(self) -> Card:
        return self.cards[-1]

    def given(self, key: str, default: Any = None) -> Any:
        """An answer that the form was opened with, or that belongs to a field further down."""
        return self.answers.get(key, default)

    def all_given(self) -> Answers:
        return dict(self.answers)

    def refuse(self, key: str, message: str) -> None:
        """The form cannot be applied, and says why at once."""
        self.problems[key] = message

    def require(self, key: str, message: str) -> None:
        """The form cannot be applied, and says why when the GM tries."""
        self.missing[key] = message

    def forgive(self) -> None:
        """What was asked so far no longer matters."""
        self.problems, self.missing = {}, {}

    @property
    def valid(self) -> bool:
        return not self.problems and not self.missing

    @property
    def fields(self) -> dict[str, Field]:
        """Those on show, in order."""
        cards = (card for card in self.cards if card.is_shown)
        return {field.key: field for card in cards for field in (*self.dice.to_show(card.dice), *card.fields)}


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
