"""The widget of one card: a heading with its dice and verdict, then its fields."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from gmscreen_ui.forms.controls.base import Control, Host
from gmscreen_ui.forms.fields import Field, Press
from gmscreen_ui.forms.model import Card
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import Slots, column, row
from gmscreen_ui.widgets.menus import MenuItem, pop_up
from gmscreen_ui.widgets.text import Label, span
from gmscreen_ui.widgets.theme import colour, px

# With less room than its width beside the dice, the heading goes above them.
HEADING_WIDTH, BRIEF_HEADING_WIDTH = 140, 96
VERDICT_WIDTH, BRIEF_VERDICT_WIDTH = 132, 112
_BEFORE_A_FIGURE = re.compile(" (?=[−0-9=])")  # a sum is not broken before a value or its total


class _Controls:
    """The controls in one layout."""

    def __init__(self, host: Host, layout: QLayout) -> None:
        self._host = host
        self.slots = Slots[Control[Any]](layout, lambda control: control.widget)

    def show_fields(self, shown: Sequence[Field], new_subject: bool) -> None:
        self.slots.assign(
            [(Control.kinds[type(field)], field.key) for field in shown],
            lambda index: Control.kinds[type(shown[index])](self._host, shown[index]),
        )
        for control, field in zip(self.slots.in_use, shown, strict=True):
            control.show_field(field, new_subject)


class _Heading(QWidget):
    wanted_width = HEADING_WIDTH

    def sizeHint(self) -> QSize:
        return QSize(px(self.wanted_width), 0)


class _Verdict(Label):
    wanted_width = 0

    def sizeHint(self) -> QSize:
        return QSize(self.wanted_width, self.heightForWidth(self.wanted_width))


class CardWidget(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._ground = host, "none"
        self._menu: list[MenuItem] = []
        self._title, self._note = Label(), Label(role="small", ink="muted")
        self._title.setTextFormat(Qt.TextFormat.RichText)
        self._verdict, self._problem = _Verdict(), Label(role="small", ink="bad")
        self._heading, self._result, self._head = _Heading(), QWidget(), QWidget()
        self._heading.setLayout(column(self._title, self._note, gap=1))
        self._heading.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        dice, fold, fields = row(gap=10), row(), Flow()
        self._dice, self._fold, self._fields = (_Controls(host, layout) for layout in (dice, fold, fields))
        self._result.setLayout(row(dice, self._verdict, fold, gap=8))
        self._result.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._head.setLayout(Flow(self._heading, self._result))
        self.setLayout(column(self._head, fields, self._problem))

    @property
    def controls(self) -> list[Control[Any]]:
        return self._dice.slots.in_use + self._fold.slots.in_use + self._fields.slots.in_use

    def show_card(self, card: Card, problem: str, new_subject: bool) -> None:
        throws, brief = card.form.dice.to_show(card.dice), card.brief and not card.unfolded
        self._heading.wanted_width = BRIEF_HEADING_WIDTH if brief else HEADING_WIDTH
        if card.ground != self._ground:
            self._ground = card.ground
            across, down = (0, 0) if card.ground == "none" else (px(10), px(7))
            self.setContentsMargins(across, down, across, down)
            self.update()
        title = (
            span(card.title, bold=True) if card.title else "",
            span(_BEFORE_A_FIGURE.sub("\u00a0", card.formula), "muted") if card.formula and not brief else "",
        )
        self._title.say(" ".join(filter(None, title)))
        self._note.say(card.note)
        self._show_verdict(card, beside_dice=bool(throws))
        self._result.setVisible(bool(card.head_fields or card.verdict))
        self._head.setVisible(bool(any(title) or card.note or card.head_fields or card.verdict))
        self._dice.show_fields(throws, new_subject)
        self._fold.show_fields([card.fold] if card.fold else [], new_subject)
        self._fields.show_fields(card.fields, new_subject)
        self._problem.say(problem)
        buttons = (field for field in card.fields if isinstance(field, Press))
        self._menu = [
            *(MenuItem(offer.label, offer.run) for offer in card.menu),
            *(
                MenuItem(
                    each.hint if each.hint and len(each.label) < 3 else each.label,
                    partial(self._host.press, each.key),
                    enabled=each.enabled,
                )
                for each in buttons
            ),
        ]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._menu:
            pop_up(self, event.globalPos(), self._menu)

    def _show_verdict(self, card: Card, beside_dice: bool) -> None:
        """Beside dice it keeps its room, and a clock is measured by its widest digits, so that nothing jumps."""
        font = theme.font("figure" if not beside_dice else "label" if card.brief else "strong")
        widest = paint.width_of(re.sub("[0-9]", "4", card.verdict), font) + 2
        self._verdict.wanted_width = (
            px(BRIEF_VERDICT_WIDTH if card.brief else VERDICT_WIDTH) if beside_dice else widest
        )
        self._verdict.setFont(font)
        self._verdict.set_ink(card.tone)
        self._verdict.setText(card.verdict)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._ground != "none":
            fill = colour("card" if self._ground == "card" else f"{self._ground}_wash")
            paint.box(QPainter(self), QRectF(self.rect()), fill, radius=8)
