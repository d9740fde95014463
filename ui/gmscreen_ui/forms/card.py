"""The widget of one card: a heading with its dice and verdict, then its fields."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from gmscreen_ui.forms.controls.base import Control, Host
from gmscreen_ui.forms.fields import Field, Throw
from gmscreen_ui.forms.model import Card
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import Slots, column, row
from gmscreen_ui.widgets.text import Label, span
from gmscreen_ui.widgets.theme import colour, px

VERDICT_WIDTH = 132
HEADING_WIDTH = 140  # with less room than this beside the dice, the heading goes above them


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
    def sizeHint(self) -> QSize:
        return QSize(px(HEADING_WIDTH), 0)


class CardWidget(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self._ground = "none"
        self._title, self._note = Label(), Label(role="small", ink="muted")
        self._title.setTextFormat(Qt.TextFormat.RichText)
        self._verdict, self._problem = Label(), Label(role="small", ink="bad")
        self._heading, self._result, self._head = _Heading(), QWidget(), QWidget()
        self._heading.setLayout(column(self._title, self._note, gap=1))
        self._heading.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        dice, fields = row(gap=10), Flow()
        self._dice, self._fields = _Controls(host, dice), _Controls(host, fields)
        self._result.setLayout(row(dice, self._verdict, gap=10))
        self._result.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._head.setLayout(Flow(self._heading, self._result))
        self.setLayout(column(self._head, fields, self._problem))

    @property
    def controls(self) -> list[Control[Any]]:
        return self._dice.slots.in_use + self._fields.slots.in_use

    def show_card(self, card: Card, throws: Sequence[Throw], problem: str, new_subject: bool) -> None:
        if card.ground != self._ground:
            self._ground = card.ground
            across, down = (0, 0) if card.ground == "none" else (px(10), px(7))
            self.setContentsMargins(across, down, across, down)
            self.update()
        title = (
            span(card.title, bold=True) if card.title else "",
            span(card.formula, "muted") if card.formula else "",
        )
        self._title.say(" ".join(filter(None, title)))
        self._note.say(card.note)
        self._show_verdict(card, beside_dice=bool(throws))
        self._result.setVisible(bool(throws or card.verdict))
        self._head.setVisible(bool(any(title) or card.note or throws or card.verdict))
        self._dice.show_fields(throws, new_subject)
        self._fields.show_fields(card.fields, new_subject)
        self._problem.say(problem)

    def _show_verdict(self, card: Card, beside_dice: bool) -> None:
        """Beside dice it keeps its room, and a clock is measured by its widest digits, so that nothing jumps."""
        font = theme.font("strong" if beside_dice else "figure")
        widest = paint.width_of(re.sub("[0-9]", "4", card.verdict), font) + 2
        self._verdict.setFixedWidth(px(VERDICT_WIDTH) if beside_dice else widest)
        self._verdict.setFont(font)
        self._verdict.set_ink(card.tone)
        self._verdict.setText(card.verdict)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._ground != "none":
            fill = colour("card" if self._ground == "card" else f"{self._ground}_wash")
            paint.box(QPainter(self), QRectF(self.rect()), fill, radius=8)
