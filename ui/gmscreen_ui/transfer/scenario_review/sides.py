"""The two sides of the review: its outline on the left, and its questions on the right."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QScrollArea, QTreeWidget, QTreeWidgetItem, QWidget

from gmscreen.exchange import importing
from gmscreen.i18n import _, ngettext, pgettext
from gmscreen.play import belongings, handouts
from gmscreen.scenario import namesakes, people, roles
from gmscreen.scenario.answers import GiveRole, SayBold, SayOfPerson, SayStyle
from gmscreen.scenario.parts import Part, Section
from gmscreen.scenario.people import Choice
from gmscreen.scenario.reviewing import Review
from gmscreen.text import figure, labelled
from gmscreen_ui.present import wording
from gmscreen_ui.transfer.scenario_review.cards import QuestionCard, Say, choices
from gmscreen_ui.widgets import theme
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.layouts import Surface, column, discard
from gmscreen_ui.widgets.text import Label, tooltip
from gmscreen_ui.widgets.theme import px

MOST_QUESTIONS = 12
_MOST_QUOTED = 4
_MOST_COMPARED = 300  # characters


class _Line(NamedTuple):
    text: str
    state: str = ""
    key: int | None = None  # of a part; None for a title
    person: int = -1  # their place among the proposal's people


def _scene_lines(review: Review, asking: Mapping[int, bool]) -> Iterator[_Line]:
    yield _Line(_("What differs") if review.proposal.scenario else _("Scenes"))
    counted = {each.head.key for each in review.counted()}
    for section in review.listed():
        key, said = section.head.key, review.fight_in(section)
        state = _("fight") + " ✓" if said else _("fight?") if said is None and asking.get(key) else ""
        state = _("to look up") if review.placed.looked_up[key] and section.body and section.depth else state
        if not state and key not in counted:
            state = pgettext("in an outline", "heading")
        if not state and section.head.change == "new":
            state = pgettext("a scene", "new")
        yield _Line("   " * max(0, section.depth - 1) + section.title, state, key)
        for part in (each for each in section.body if each.depth and each.change == "removed"):
            yield _Line("   " * max(0, section.depth - 1) + part.text, pgettext("a scene", "gone"), part.key)


def _people_lines(review: Review) -> Iterator[_Line]:
    if places := review.listed_people():
        yield _Line(_("Characters"))
    for place in places:
        person = review.proposal.people[place]
        key = next(iter(person.parts), -1)
        if character := review.campaign.characters.get(review.placed.ids.get(place, "")):
            yield _Line(character.name, _(wording.KINDS[character.kind]), key, place)
        else:
            yield _Line(person.name or "?", _("left out") if person.character else _("not read"), key, place)


def _draw(item: QTreeWidgetItem, line: _Line) -> None:
    is_a_title = line.key is None
    item.setFlags(Qt.ItemFlag.NoItemFlags if is_a_title else QTreeWidgetItem().flags())
    item.setToolTip(0, tooltip(line.text.strip()))
    item.setSizeHint(0, QSize(0, px(26)))
    item.setFirstColumnSpanned(not line.state)
    for place, text in enumerate((line.text, line.state)):
        item.setText(place, text)
        item.setFont(place, theme.font("small" if place or is_a_title else "body"))
        item.setForeground(place, theme.colour("accent" if is_a_title else "muted" if place else "plain"))


def first_words(found: Sequence[Part]) -> str:
    """Returns how the first few begin, a line for each."""
    lines = [handouts.title_for("", part.text) for part in found[:_MOST_QUOTED]]
    return "\n".join(lines + ["…"] * (len(found) > _MOST_QUOTED))


class Outline(QTreeWidget):
    chosen = Signal(int, int)  # the `key` and the `person` of their line

    def __init__(self) -> None:
        super().__init__(columnCount=2)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setHeaderHidden(True)
        self.setAccessibleName(_("Scenario"))
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, px(84))
        self._lines: list[_Line] = []
        self.currentItemChanged.connect(self._choose)

    def present(self, review: Review, current: Section, asking: Mapping[int, bool]) -> None:
        """`asking` says of each scene whether a fight is proposed in it. Only the lines that differ are redrawn."""
        old, self._lines = self._lines, [*_scene_lines(review, asking), *_people_lines(review)]
        self.blockSignals(True)
        while self.topLevelItemCount() > len(self._lines):
            self.takeTopLevelItem(len(self._lines))
        self.addTopLevelItems([QTreeWidgetItem() for _line in self._lines[len(old) :]])
        for place, line in enumerate(self._lines):
            if [line] != old[place : place + 1] and (item := self.topLevelItem(place)):
                _draw(item, line)
        keys = [line.key for line in self._lines]
        if current.head.key in keys and (item := self.topLevelItem(keys.index(current.head.key))):
            self.setCurrentItem(item)
        self.blockSignals(False)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        line = self._lines[self.indexOfTopLevelItem(item)] if item else _Line("")
        if line.key is not None:
            self.chosen.emit(line.key, line.person)


class Questions(QScrollArea):
    sought = Signal(int)  # the key of a part

    def __init__(self, say: Say) -> None:
        super().__init__(widgetResizable=True)
        self._say = say
        self.cards: list[QuestionCard] = []
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def present(self, review: Review | None, first: list[QuestionCard]) -> None:
        """`first` are those about the file itself."""
        self.cards = [*first, *(self._about(review) if review else ())]
        count = len(self.cards)
        heading = ngettext(
            "{n} question, already answered safely", "{n} questions, already answered safely", count
        )
        title = Label(
            heading.format(n=count) if count else _("No question about the whole document."),
            "small",
            "accent",
        )
        remarks: list[QWidget] = [
            Label(text, "small", "muted")
            for text in importing.abridged(review.proposal.read.remarks if review else ())
        ]
        sheet, height = Surface("clear"), self.verticalScrollBar().value()
        sheet.setLayout(column(*[title] * bool(review), *self.cards, *remarks, None, gap=8, margin=10))
        if old := self.takeWidget():
            discard(old)
        self.setWidget(sheet)
        self.verticalScrollBar().setValue(height)

    def _about(self, review: Review) -> Iterator[QuestionCard]:
        if bold := review.bold_lines():
            said = {part.depth is not None for part in bold}
            yield QuestionCard(
                _("In this document, lines in bold are…"),
                first_words(bold),
                choices(
                    {True: _("Titles of scenes"), False: _("Part of the text")},
                    said.pop() if len(said) == 1 else None,
                    lambda are_titles: self._say(SayBold(are_titles)),
                ),
            )
        for style in review.asked_styles():
            samples = review.samples(style)
            sample = ngettext("{n} passage: “{text}”", "{n} passages, such as “{text}”", len(samples))
            sample = sample.format(n=len(samples), text=handouts.title_for("", max(samples, key=len)))
            if style == "quotations" and (marked := review.within_marks()):
                sample += "\n" + labelled(
                    _("Paragraphs within quotation marks count too"), first_words(marked)
                )
            yield QuestionCard(
                wording.style_question(style),
                sample,
                choices(
                    wording.style_answers(), bool(review.style_answer(style)), partial(self._say_style, style)
                ),
            )
        yield from map(self._about_conflict, review.conflicts()[:MOST_QUESTIONS])
        if introduced := list(islice(review.introduced(), MOST_QUESTIONS)):
            yield QuestionCard(
                _("Make them characters?"),
                _("The text presents them without figures."),
                (Button(name, partial(self._say, answer), "chip") for name, answer in introduced),
            )
        places = review.listed_people()
        cards = (ask(review, n) for ask in (self._about_person, self._about_loot) for n in places)
        scores = (card for n in places for card in self._about_figures(review, n))
        yield from islice(chain(filter(None, cards), scores), MOST_QUESTIONS)

    def _about_conflict(self, versions: tuple[Part, Part]) -> QuestionCard:
        ours, theirs = versions
        texts = (
            labelled(_("Here"), ours.text[:_MOST_COMPARED]),
            labelled(_("In the file"), theirs.text[:_MOST_COMPARED]),
        )
        return QuestionCard(
            _("Changed both here and in the file: both are kept"),
            "\n".join(texts),
            choices(
                {theirs.key: _("Keep mine"), ours.key: _("Replace")},
                None,
                lambda dropped: self._say(GiveRole((dropped,), "left_out")),
            ),
        )

    def _about_figures(self, review: Review, place: int) -> Iterator[QuestionCard]:
        person = review.proposal.people[place]
        if not (person.character and person.is_wanted) or person.earlier:
            return
        for n, score in enumerate(person.open_figures):
            yield QuestionCard(
                _("Which figure does {who} start with?").format(who=person.character.name),
                score.words,
                choices(
                    {each: figure(each) for each in score.changes},
                    people.figure_of(person.character, score),
                    partial(self._say_figure, place, n),
                ),
            )

    def _say_figure(self, place: int, score: int, chosen: int) -> None:
        self._say(SayOfPerson(place, figure=(score, chosen)))

    def _make_character(self, label: str, keys: tuple[int, ...]) -> Button:
        return Button(label, partial(self._say, GiveRole(keys, "character")), "chip")

    def _about_loot(self, review: Review, place: int) -> QuestionCard | None:
        person = review.proposal.people[place]
        if not (person.character and person.is_wanted and person.loot) or person.earlier:
            return None
        return QuestionCard(
            _("Does {who} carry this loot?").format(who=person.character.name),
            belongings.write(person.loot),
            choices(
                {False: _("It is in the scene"), True: _("Put it on their sheet")},
                people.has_loot(person),
                lambda is_theirs: self._say(SayOfPerson(place, has_loot=is_theirs)),
            ),
        )

    def _say_style(self, style: roles.Style, aloud: bool) -> None:
        self._say(SayStyle(style, aloud))

    def _about_person(self, review: Review, place: int) -> QuestionCard | None:
        person = review.proposal.people[place]
        if person.character is None:
            look = Button(_("Go there"), partial(self.sought.emit, next(iter(person.parts), -1)), "chip")
            # Made into one character, a paragraph that holds someone else would lose them.
            of_others = {key for each in review.proposal.people if each.character for key in each.parts}
            make = (
                [self._make_character(_("Make it a character"), person.parts)]
                if of_others.isdisjoint(person.parts)
                else []
            )
            return QuestionCard(
                _("These figures could not be read as a character."),
                "\n".join(filter(None, (person.name, *person.remarks))),
                [look, *make] if person.parts else [],
            )
        if not (person.is_wanted and (differences := namesakes.differences(person, review.before))):
            return None
        options: dict[Choice, str] = {"keep": _("Keep both"), "replace": _("Replace"), "skip": _("Keep mine")}
        chosen = person.choice
        if person.earlier is not None:
            taken = [namesakes.to_take(person, review.before, choice) for choice in ("update", "replace")]
            if taken[0] != taken[1]:
                options = {"update": _("Only what I have not edited"), **options}
            elif chosen == "update":
                chosen = "replace"
        name = review.before.characters[person.known or ""].name
        title = _("{who} has changed in the file") if person.earlier else _("You already have {who}")
        buttons = choices(options, chosen, lambda choice: self._say(SayOfPerson(place, choice=choice)))
        return QuestionCard(title.format(who=name), "\n".join(differences), buttons)
