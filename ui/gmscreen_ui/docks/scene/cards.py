"""The framed parts of a scene's page."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from gmscreen.campaign.state import Campaign
from gmscreen.documents.blocks import Paragraph, Run
from gmscreen.i18n import _
from gmscreen.notation.recognition import LinkedText
from gmscreen.play import handouts
from gmscreen.scenario.passages import ForPlayers, RandomTable
from gmscreen.scenario.roles import Style
from gmscreen_ui.campaign_widgets.handout_tile import what_a_click_does
from gmscreen_ui.campaign_widgets.linked_view import LinkedView, serif
from gmscreen_ui.present import wording
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import Surface, column, row
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.theme import px

NARROW = 480  # a page of this width has no room for anything beside its text


def stack(line: QBoxLayout, is_narrow: bool) -> None:
    """Puts buttons under the text where they would squeeze it."""
    line.setDirection(QBoxLayout.Direction.TopToBottom if is_narrow else QBoxLayout.Direction.LeftToRight)


class AloudCard(Surface):
    """A passage to read aloud, or the text of a handout."""

    def __init__(self, passage: ForPlayers, toggle: Callable[[ForPlayers], object]) -> None:
        super().__init__("aloud")
        self.passage = passage
        self.text = LinkedView(serif(17))
        self.text.setAccessibleName(passage.handout or _("Text to read aloud"))
        self.text.write([passage.whole])
        self.button = Button(_("Show"), lambda: toggle(passage))
        labels = (_("Show"), _("Withdraw"), _("Preview…"))
        self.button.setFixedWidth(max(paint.width_of(label, theme.font()) for label in labels) + px(22))
        title = Label(role="small", ink="accent")
        self._line = row(column(title, self.text, gap=0), self.button)
        self._line.setAlignment(self.button, Qt.AlignmentFlag.AlignTop)  # a long passage outgrows the page
        self._line.setContentsMargins(px(14), px(6), px(10), px(6))
        self.setLayout(self._line)
        held_back = (
            "" if passage.text else _("It all looks like an aside. Click it to give it to the players.")
        )
        title.say(" · ".join(filter(None, (passage.handout, held_back))))

    def fit(self, is_narrow: bool) -> None:
        stack(self._line, is_narrow)

    def follow(self, campaign: Campaign) -> None:
        self.button.relabel(what_a_click_does(campaign, self.passage.text))
        self.button.turn(self.button.face.label == _("Withdraw"))


class StyleQuestion(Surface):
    """Asks once for a whole scenario what its quotations, or its italics, are for."""

    def __init__(self, style: Style, sample: str, answer: Callable[[Style, bool], object]) -> None:
        super().__init__("card")
        question = Label(wording.style_question(style), "strong")
        example = Label(_("“{name}”").format(name=handouts.title_for("", sample)), "small", "muted")
        choices = (
            Button(label, partial(answer, style, aloud)) for aloud, label in wording.style_answers().items()
        )
        self.setLayout(column(question, example, Flow(*choices), gap=4, margin=10))


class TableCard(Surface):
    def __init__(self, table: RandomTable, roll: Callable[["TableCard"], object]) -> None:
        super().__init__("card")
        self.table = table
        self.text = LinkedView(theme.font())
        self.text.setAccessibleName(table.title or table.dice)
        rows = [[LinkedText(Paragraph((Run(each.label),)), ()), *each.cells] for each in table.outcomes]
        self._rows = self.text.write_table(rows, ruled=False)
        self._result = Label(role="strong", ink="accent", wrap=False)
        button = Button(_("Roll {dice}").format(dice=table.dice), lambda: roll(self), icon="dice")
        head = row(Label(table.title, "strong"), self._result, button, gap=10)
        head.setContentsMargins(px(8), 0, 0, 0)
        self.setLayout(column(head, self.text, gap=0, margin=7))

    def show_result(self, total: int) -> None:
        self._result.setText(f"→ {total}")
        self.text.highlight_row(self._rows, self.table.place_of(total))


class ListCard(Surface):
    """Lines under a small title. It is there only while it has some."""

    def __init__(self, title: str) -> None:
        super().__init__("card")
        self.text = LinkedView(theme.font())
        self.text.setAccessibleName(title)
        self._shown: object = None
        heading = Label(title, "small", "accent")
        heading.setIndent(px(4))
        self.setLayout(column(heading, self.text, gap=0, margin=7))

    def present(self, lines: list[LinkedText], boxes: Mapping[int, Hashable] | None = None) -> None:
        if (lines, boxes) != self._shown:
            self._shown = lines, boxes
            self.text.start_over()
            self.text.write(lines, boxes)
        self.setVisible(bool(lines))


class OfferCard(Surface):
    """A line in bold, a line of detail, and buttons."""

    def __init__(self, *buttons: QWidget) -> None:
        super().__init__("card")
        self.title, self.detail = Label(role="strong"), Label(role="small", ink="muted")
        layout = row(column(self.title, self.detail, gap=1), *buttons, margin=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._buttons = buttons

    def height_at(self, width: int) -> int:
        """With its title alone. Qt's layout cannot tell while the card is hidden."""
        sizes, margins = [each.sizeHint() for each in self._buttons], 2 * px(10)
        room = width - margins - sum(size.width() + px(6) for size in sizes)
        return margins + max(self.title.heightForWidth(room), *(size.height() for size in sizes))
