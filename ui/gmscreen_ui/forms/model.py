"""What a procedure writes to. No Qt here."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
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
from gmscreen_ui.present.display import Bar, ButtonLook, Gauge, Offer, Option, Tone

T = TypeVar("T", bound=Hashable)
HELD = "held"  # the answer that says that the GM has entered a die or an amount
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
    brief: bool = False  # one of several alike: its formula shows only while it is unfolded
    menu: tuple[Offer, ...] = ()  # for a right click, before its own buttons

    def __post_init__(self) -> None:
        self.fields: list[Field] = []
        self.folded_away: list[Field] = []
        self.fold: fields.Fold | None = None

    @property
    def unfolded(self) -> bool:
        return bool(self.form.answers.get(f"fold/{self.key}"))

    @contextmanager
    def folded(self, rare: bool = True) -> Iterator[None]:
        """What is asked in this block shows once the GM unfolds the card, or has changed it."""
        start = len(self.fields)
        yield
        if rare and (asked := self.fields[start:]):
            hint = _("Show or hide the other choices")
            self.fold = fields.Fold(f"fold/{self.key}", _("options"), "", self.unfolded, "plain", hint, True)
            if not self.unfolded:
                self.fields[start:] = [field for field in asked if field.key in self.form.changed]
                self.folded_away += [field for field in asked if field.key not in self.form.changed]

    @property
    def head_fields(self) -> tuple[Field, ...]:
        """Those beside the title."""
        return (*self.form.dice.to_show(self.dice), *filter(None, [self.fold]))

    @property
    def is_empty(self) -> bool:
        return not self.fields

    @property
    def is_shown(self) -> bool:
        written = self.title or self.formula or self.note or self.verdict
        return not self.hidden and bool(written or self.fields or self.head_fields)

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
        self.form.note_choice(key, label, value, next(v for v in (default, *options) if v in options))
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
        wanted = (self.form.answers.get(key, default), *[default] * (not self.form.held))
        chosen = next((option for each in wanted for option in listed if option.value == each), None)
        value, text = (chosen.value, chosen.label) if chosen else (None, "")
        self.fields.append(fields.Pick(key, label, value, text, step, unfolds, otherwise))
        if chosen:
            self.form.choices[key] = self.form.picks[key] = value
            self.form.changed.update([key] * (value != default))
        elif self.form.held and self.form.answers.get(key) is not None:
            self.form.refuse(key, _("What was chosen here is no longer possible."))
        elif not optional:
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
        self.form.choices[key] = on
        if key in self.form.answers and on != default:
            self.form.changed.add(key)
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
        if text != figure(default):
            self.form.changed.add(key)
        common = (key, label, text, "", step, (), (low, high), name)
        self.fields.append(fields.Tile(*common, caption) if look == "tile" else fields.Number(*common))
        return self._read(key, text, low, high, default) if key in self.form.answers else default

    def overrule(self, key: str, label: str, low: int = 0) -> int | None:
        """A number that replaces a computed one, unless it is left empty."""
        text = self.form.answers.get(key, "")
        if text:
            self.form.changed.add(key)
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
        completions: Iterable[str] = (),
    ) -> str:
        text: str = self.form.answers.get(key, default)
        if text != default:
            self.form.changed.add(key)
        common = (key, label, text, placeholder)
        self.fields.append(
            fields.Notes(*common) if look == "notes" else fields.Line(*common, step, tuple(completions))
        )
        try:
            if text != default:
                within_length(text, limits.NOTES_LENGTH if look == "notes" else most, key)
        except Refusal as refusal:
            self.form.problems[key] = str(refusal)
            return default
        return text if look == "notes" else text.strip()

    def meter(
        self,
        key: str,
        label: str,
        gauge: Gauge,
        fills_line: bool = False,
        among: Iterable[Named] = (),
        run: Callable[[], object] | None = None,
    ) -> None:
        """With `fills_line` it takes what room the other fields leave, and never pushes them down.

        It lines up with the meters of those that it is `among`, and a click on it calls `run`.
        """
        longest = max((label, *(each.name for each in among)), key=len)
        self.fields.append(fields.Meter(key, label, gauge, fills_line, longest, run is not None))
        if run:
            self.form.actions[key] = run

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

    def __init__(self, answers: Answers, draft: Draft, pressed: str = "", replaying: bool = False) -> None:
        self.draft, self.replaying = draft, replaying
        self.campaign = draft.campaign  # as it was before the procedure ran
        self.dice = TableDice(answers, rest=draft.dice if replaying else None)
        self.suggested: Dice = SuggestedDice(answers, draft.dice)
        self.title = ""
        self.name = ""  # what the action is called while it is set aside, if not by its title
        self.apply_label = _("Apply")
        self.starts_at_the_dice = False  # rather than at its first step
        self.holds_input = False  # that of an earlier form, so it must not be lost either
        self.applies_itself = False  # as soon as the GM has picked, with no Enter
        self.subject = ""  # the id of what is edited: typing never carries over from one subject to the next
        self.target: str | None = None  # marked in the initiative list
        self.then: Callable[[], object] | None = None  # runs after the form is applied
        # The rest is between the cards and the views. Procedures use the methods.
        self.answers, self.pressed = answers, pressed
        self.cards: list[Card] = []
        self.changed: set[str] = set()  # the fields that are not at their default
        self.choices: Answers = {}  # what every choice, toggle and pick stands at, by default or not
        self.picks: Answers = {}  # the same for the picks alone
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

    @property
    def held(self) -> bool:
        """Whether dice are in, so that a pick must never fall back on its default."""
        return self.replaying or bool(self.answers.get(HELD))

    def note_choice(self, key: str, label: str, value: object, default: object) -> None:
        self.choices[key] = value
        if value != default:
            self.changed.add(key)
        if self.replaying and key not in self.answers:
            self.refuse(key, _("It now needs a choice that was never made: {what}").format(what=label))
        elif self.replaying and self.answers[key] != value:
            self.refuse(key, _("What was chosen is no longer possible: {what}").format(what=label))

    def given(self, key: str, default: Any = None) -> Any:
        """An answer that the form was opened with, or that belongs to a field further down."""
        return self.answers.get(key, default)

    def all_given(self) -> Answers:
        return dict(self.answers)

    def edited(self) -> set[str]:
        """The keys of the fields asked so far that are not at their default."""
        return set(self.changed)

    def as_entered(self) -> Answers:
        """The answers, and every choice that was left at its default."""
        return {**self.answers, **self.choices}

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
        return {field.key: field for card in cards for field in (*card.head_fields, *card.fields)}


Procedure = Callable[[Draft, Form], None]
