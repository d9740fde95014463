"""Everyone whom a scene names, each with a tick and a number, for the GM to say who fights."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gmscreen import limits
from gmscreen.campaign.model import Member
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _
from gmscreen.play import headcounts, identity
from gmscreen.scenario import cast
from gmscreen.scenario.cast import Listed
from gmscreen_ui.present import wording
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import arrange, discard, laid_out_once, row
from gmscreen_ui.widgets.text import Label
from gmscreen_ui.widgets.text_inputs import LineInput
from gmscreen_ui.widgets.theme import px


class _Entry(QWidget):
    changed, typing = Signal(), Signal()

    def __init__(self, name: str, member: Member, is_ticked: bool, is_counted: bool) -> None:
        super().__init__()
        self.member, self._is_unsaid = member, False
        self.tick = Button(wording.with_entrance(name, member), self._toggle, "chip")
        # As wide as when ticked, or its tick would move “+” from under the pointer.
        self.tick.turn(True)
        self.tick.setFixedWidth(self.tick.sizeHint().width())
        self.tick.turn(is_ticked)
        self._number = LineInput(38)
        self._number.setText(headcounts.shown(member))
        self._number.setAlignment(paint.CENTRE)
        self._number.setAccessibleName(_("How many"))
        needed = paint.width_of(self._number.text(), theme.font()) + px(20) if member.dice else 0
        self._number.setFixedWidth(max(px(self._number.wanted_width), needed))
        self._number.textEdited.connect(self._typed)
        self._number.editingFinished.connect(self._finish)
        fewer = Button("−", partial(self._count, -1), "flat", hint=_("One fewer"))
        more = Button("+", partial(self._count, 1), "flat", hint=_("One more"))
        self.setLayout(row(self.tick, *((fewer, self._number, more) if is_counted else ()), gap=0))

    def _toggle(self) -> None:
        self.tick.turn(not self.tick.isChecked())
        self.changed.emit()

    def _typed(self, text: str) -> None:
        """It counts at once, since a click on a button leaves the keyboard in the field."""
        if text.strip().isdecimal():
            self._take(int(text.strip()[:9]))
            self.typing.emit()

    def _count(self, by: int) -> None:
        self._take(self.member.count + by)
        self._finish()

    def _take(self, count: int) -> None:
        self.member = replace(self.member, count=max(1, min(count, limits.COMBATANTS)), dice="")
        self.tick.turn(True)
        self._is_unsaid = True

    def _finish(self) -> None:
        self._number.setText(headcounts.shown(self.member))
        if self._is_unsaid:
            self._is_unsaid = False
            self.changed.emit()


class CastPicker(QWidget):
    changed = Signal()
    typing = Signal()  # a number has changed, and the keyboard is still in its field

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[_Entry] = []
        self._flow = Flow()
        self.setLayout(self._flow)

    def present(
        self, campaign: Campaign, listed: Sequence[Listed], chosen: Sequence[Member] | None = None
    ) -> None:
        """`chosen` is an earlier answer, which takes the place of the proposal."""
        said = {each.character: each for each in chosen or ()}
        for entry in self._entries:
            discard(entry)
        self._entries = []
        for each in listed:
            character = campaign.characters[each.character]
            is_ticked = each.is_ticked if chosen is None else each.character in said
            member = said.get(each.character) or cast.member(campaign, each)
            self._entries.append(
                entry := _Entry(character.name, member, is_ticked, character.kind == "template")
            )
            entry.changed.connect(self.changed)
            entry.typing.connect(self.typing)
        with laid_out_once(self.parentWidget() or self):
            arrange(self._flow, self._entries)

    @property
    def members(self) -> tuple[Member, ...]:
        return tuple(entry.member for entry in self._entries if entry.tick.isChecked())


class PartyPicker(QWidget):
    """The PCs at the table. A click gives `choose` the party with or without that one."""

    def __init__(self, choose: Callable[[list[str]], object]) -> None:
        super().__init__()
        self._choose = choose
        self._chips: list[Button] = []
        self._listed: list[tuple[str, str]] = []
        self._parties: dict[str, list[str]] = {}
        self._caption, self._flow = Label(_("Who is there"), "small", "muted", wrap=False), Flow()
        self.setLayout(self._flow)

    def present(self, campaign: Campaign) -> None:
        pcs = campaign.at_the_table()
        self._parties = {pc.id: identity.toggled(campaign, pc.id) for pc in pcs}
        if (listed := [(pc.id, pc.name) for pc in pcs]) != self._listed:
            for chip in self._chips:
                discard(chip)
            self._listed = listed
            self._chips = [Button(name, partial(self._toggle, who), "chip") for who, name in listed]
            arrange(self._flow, [self._caption, *self._chips])
        for chip, pc in zip(self._chips, pcs, strict=True):
            chip.turn(not pc.elsewhere)

    def _toggle(self, who: str) -> None:
        self._choose(self._parties[who])
