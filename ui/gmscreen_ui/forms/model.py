"""What a procedure writes to. No Qt here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, Protocol

from msgspec.structs import replace

from gmscreen.campaign.draft import Draft
from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen_ui.forms import fields
from gmscreen_ui.forms.answers import AT_THE_DICE, Answers
from gmscreen_ui.forms.dice import SuggestedDice, TableDice
from gmscreen_ui.forms.fields import Field
from gmscreen_ui.forms.questions import Questions
from gmscreen_ui.forms.state import FormState
from gmscreen_ui.present.display import Gauge, Offer, Tone


class Named(Protocol):
    @property
    def name(self) -> str: ...


@dataclass
class Card(Questions):
    """One step of a form: what it asks, and what it shows."""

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
        self.fields = []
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
            self.fold = fields.Fold(f"fold/{self.key}", _("options"), "", self.unfolded, "plain", hint)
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
        labels = (label, *(each.name for each in among))
        self.fields.append(fields.Meter(key, label, gauge, fills_line, labels, run is not None))
        if run:
            self.form.actions[key] = run

    def lines(self, key: str, label: str, steps: Iterable[str], lines: Mapping[str, Iterable[float]]) -> None:
        named = tuple((name, tuple(shares)) for name, shares in lines.items())
        self.fields.append(fields.Lines(key, label, tuple(steps), named))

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


class Form(FormState):
    """One run of a procedure."""

    def __init__(self, answers: Answers, draft: Draft, pressed: str = "", replaying: bool = False) -> None:
        super().__init__(answers, pressed, replaying)
        self.draft = draft
        self.campaign = draft.campaign  # as it was before the procedure ran
        self.suggested: Dice = SuggestedDice(answers, draft.dice)
        self.dice = draft.dice = TableDice(answers, draft.campaign)
        self.title = ""
        self.name = ""  # what the action is called while it is set aside, if not by its title
        self.apply_label = _("Apply")
        self.starts_at_the_dice = bool(answers.get(AT_THE_DICE))  # rather than at its first step
        self.holds_input = False  # other than dice, such as an earlier form's: it must not be lost either
        self.applies_itself = False  # as soon as the GM has picked, with no Enter
        self.subject = ""  # the id of what is edited: typing never carries over from one subject to the next
        self.target: str | None = None  # marked in the initiative list
        self.then: Callable[[], object] | None = None  # runs after the form is applied
        self.cards: list[Card] = []

    def refuse(self, key: str, message: str) -> None:
        if self.replaying and not self.dice.missing:
            raise Refusal(message, key)  # at once, so that no die is asked for an action that cannot be
        super().refuse(key, message)

    def card(self, key: str, title: str = "", dice: str = "") -> Card:
        self.cards.append(Card(self, key, title, dice=dice))
        return self.cards[-1]

    def section(self, key: str, title: str = "") -> Card:
        """A card with no ground."""
        self.cards.append(Card(self, key, title, ground="none"))
        return self.cards[-1]

    def hotkeys(self) -> dict[str, fields.Switch]:
        """The last field in view has the letter, since its step has just come up; failing that, a folded one."""
        cards = [card for card in self.cards if card.is_shown]
        asked = (
            *(f for card in cards for f in card.folded_away),
            *(f for card in cards for f in card.fields),
        )
        return {each.hotkey: each for each in asked if isinstance(each, fields.Switch) and each.hotkey}

    def show_each_hotkey_once(self) -> None:
        owners = self.hotkeys()
        for card in self.cards:
            card.fields[:] = (
                replace(each, hotkey="")
                if isinstance(each, fields.Switch) and owners.get(each.hotkey) is not each
                else each
                for each in card.fields
            )

    def aside(self, key: str = "") -> Card:
        """A card that is not shown, for asking early what `Card.take` shows later."""
        return Card(self, key)

    @property
    def last_card(self) -> Card:
        return self.cards[-1]

    @property
    def fields(self) -> dict[str, Field]:
        """Those on show, in order."""
        cards = (card for card in self.cards if card.is_shown)
        return {field.key: field for card in cards for field in (*card.head_fields, *card.fields)}


Procedure = Callable[[Draft, Form], None]
