"""The cards of the review that ask something: about a character, a fight, or the whole document."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gmscreen import limits
from gmscreen.campaign.model import Character, Member
from gmscreen.campaign.state import Campaign
from gmscreen.exchange.columns import Columns
from gmscreen.exchange.stat_blocks.entries import StatEntries
from gmscreen.i18n import _, pgettext
from gmscreen.scenario import namesakes
from gmscreen.scenario.answers import Answer, SayOfPerson, SayOfScene
from gmscreen.scenario.cast import Listed
from gmscreen.scenario.parts import Section
from gmscreen.scenario.reviewing import Review
from gmscreen_ui.campaign_widgets.cast_picker import CastPicker
from gmscreen_ui.transfer import card
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import Surface, column, row
from gmscreen_ui.widgets.text import Label, span
from gmscreen_ui.widgets.text_inputs import LineInput
from gmscreen_ui.widgets.theme import px

T = TypeVar("T")
Say = Callable[[Answer], None]


def choices(options: Mapping[T, str], chosen: T | None, choose: Callable[[T], object]) -> Iterable[Button]:
    for value, label in options.items():
        button = Button(label, partial(choose, value), "chip")
        button.turn(value == chosen)
        yield button


class QuestionCard(Surface):
    def __init__(self, title: str, sample: str, buttons: Iterable[QWidget]) -> None:
        super().__init__("card")
        self.title = title
        words = (Label(title, "strong"), *([Label(sample, "small", "muted")] if sample else []))
        self.setLayout(column(*words, Flow(*buttons), gap=4, margin=10))


def _toggles(character: Character, place: int, campaign: Campaign) -> Iterator[tuple[str, bool, SayOfPerson]]:
    """Yields what a stat block leaves open: its label, how it stands, and the answer that turns it over."""
    is_pc, is_unique = character.kind == "pc", character.kind == "npc"
    yield _("PC"), is_pc, SayOfPerson(place, kind="npc" if is_pc else "pc")
    if not is_pc:
        yield _("One of a kind"), is_unique, SayOfPerson(place, kind="template" if is_unique else "npc")
    if not is_pc and (is_important := getattr(character.sheet, "important", None)) is not None:
        yield _("Important"), is_important, SayOfPerson(place, is_important=not is_important)
    for name, counts in campaign.game.combat_talents(character.sheet).items():
        label = _("{talent} in combat").format(talent=name)
        yield label, counts, SayOfPerson(place, combat_talents={name: not counts})


class PersonCard(Surface):
    """A character as the roster will have them."""

    def __init__(self, review: Review, place: int, say: Say) -> None:
        super().__init__("card")
        person = review.proposal.people[place]
        remarks = [Label(text, "small", "muted" if person.character else "bad") for text in person.remarks]
        if (character := person.character) is None:
            title = _("These figures could not be read as a character.")
            self.setLayout(column(Label(title, "strong", "bad"), *remarks, gap=2, margin=10))
            return
        self.name = LineInput(limits.NAME_LENGTH)
        self.name.setAccessibleName(_("Name"))
        self.name.setText(name := character.name)
        self.name.setFixedWidth(px(240))

        def rename() -> None:
            if self.name.text() != name:
                say(SayOfPerson(place, self.name.text()))

        self.name.editingFinished.connect(rename)
        keep = SayOfPerson(place, is_wanted=not person.is_wanted)
        toggles = [(pgettext("a character", "Keep"), person.is_wanted, keep)]
        if person.known and person.earlier is not None:  # what was said of them before still holds
            character = namesakes.updated(person, review.before, person.choice)
        else:
            sheet = review.before.game.as_kind(character.sheet, character.kind, review.before.rules)
            character = replace(character, sheet=sheet)
            toggles += _toggles(character, place, review.before)
        buttons = [Button(label, partial(say, answer), "chip") for label, _on, answer in toggles]
        for button, (_label, on, _answer) in zip(buttons, toggles, strict=True):
            button.turn(on)
        (_name, what), *lines = card.paragraphs(
            replace(character, notes=""), StatEntries(Columns(review.before))
        )
        lines.insert(0, (replace(what, text=what.text.strip()),))
        figures = Label()
        figures.setTextFormat(Qt.TextFormat.RichText)
        figures.setText(
            "<br>".join("".join(span(s.text, s.ink, s.role == "strong") for s in line) for line in lines)
        )
        self.setLayout(column(row(self.name, Flow(*buttons)), figures, *remarks, gap=4, margin=10))


class FightQuestion(Surface):
    def __init__(self, review: Review, section: Section, listed: list[Listed], say: Say) -> None:
        super().__init__("card")
        said, self.picker = review.fight_in(section), CastPicker()
        has_encounter = review.has_encounter(section)
        # After “No fight” the proposal stays in view, to come back to.
        self.picker.present(review.campaign, listed, said if has_encounter else said or None)

        def answer(members: tuple[Member, ...]) -> None:
            say(SayOfScene(section.head.key, replace(review.said_of(section), fight=members)))

        # A tick is an answer, so that a foe who is only named costs one click.
        self.picker.changed.connect(lambda: answer(self.picker.members))
        is_open = self.picker.members and not has_encounter
        options = {True: _("This is the fight"), False: _("No fight")} if is_open else {}
        buttons = choices(
            options,
            None if said is None else bool(said),
            lambda yes: answer(self.picker.members if yes else ()),
        )
        title = _("Who joins this scene’s fight?") if has_encounter else _("Who fights here?")
        self.setLayout(column(row(Label(title, "strong"), *buttons), self.picker, gap=4, margin=8))
