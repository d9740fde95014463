"""What a card can ask. No Qt here."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Literal, TypeVar

from gmscreen import limits
from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.text import figure, whole_number, within_length
from gmscreen_ui.forms import fields
from gmscreen_ui.forms.answers import plain
from gmscreen_ui.forms.fields import Field, SheetLine, SheetTitle
from gmscreen_ui.forms.state import FormState
from gmscreen_ui.present.display import ButtonLook, Option, Tone

T = TypeVar("T", bound=Hashable)
_CHOICES = {"segments": fields.Choice, "menu": fields.MenuChoice, "list": fields.ListedChoice}


class Questions:
    """Each method adds a field and returns its present value."""

    form: FormState
    fields: list[Field]

    def choice(
        self,
        key: str,
        label: str,
        options: Mapping[T, str],
        default: T | None = None,
        look: Literal["segments", "menu", "list"] = "segments",
        hotkey: str = "",
    ) -> T:
        usual = next(option for option in (default, *options) if option in options)
        given = plain(self.form.answers.get(key, usual))
        value = next((option for option in options if plain(option) == given), usual)
        self.form.note_choice(key, label, value, usual)
        listed = tuple(Option(option, text) for option, text in options.items())
        self.fields.append(_CHOICES[look](key, label, hotkey, listed, value))
        return value  # type: ignore[return-value]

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
        invents: bool = False,
    ) -> T | None:
        listed = tuple(options) if isinstance(options, Iterator) else options
        self.form.options[key] = listed
        wanted = (self.form.answers.get(key, default), *[default] * (not self.form.held))
        chosen = next(
            (option for each in map(plain, wanted) for option in listed if plain(option.value) == each), None
        )
        value, text = (chosen.value, chosen.label) if chosen else (None, "")
        self.fields.append(fields.Pick(key, label, value, text, step, unfolds, otherwise, invents))
        if chosen:
            self.form.choices[key] = self.form.picks[key] = value
            self.form.changed.update([key] * (value != default))
        elif self.form.held and self.form.answers.get(key) is not None:
            self.form.refuse(key, _("What was chosen is no longer possible: {what}").format(what=label))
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
    ) -> bool:
        on = bool(self.form.answers.get(key, default))
        self.form.choices[key] = on
        if key in self.form.answers and on != default:
            self.form.changed.add(key)
        self.fields.append(fields.Toggle(key, label, hotkey, on, tone, hint))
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

    def overrule(
        self, key: str, label: str, low: int = 0, high: int = limits.NUMBER, otherwise: str = ""
    ) -> int | None:
        """A number that replaces a computed one, unless it is left empty."""
        text = self.form.answers.get(key, "")
        if text:
            self.form.changed.add(key)
        self.fields.append(fields.Number(key, label, text, otherwise or _("auto")))
        return self._read(key, text, low, high, 0) if text.strip() else None

    def formula_field(
        self, key: str, label: str, default: str = "", placeholder: str = "", step: bool = False
    ) -> str:
        """A number or dice. Empty while there is nothing valid."""
        text: str = self.form.answers.get(key, default)
        self.fields.append(fields.Amount(key, label, text, placeholder, step))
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

    def sheet_field(
        self, field: SheetLine | SheetTitle, completions: Iterable[Option[str]] = ()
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
