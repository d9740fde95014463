from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.campaign.session import LOG
from gmscreen.i18n import _, ngettext, pgettext
from gmscreen.language.plurals import several
from gmscreen.play import morale, turns
from gmscreen.text import labelled
from gmscreen_ui.docks.initiative import rows
from gmscreen_ui.docks.initiative.view import InitiativeList
from gmscreen_ui.docks.panel import CLOCK, SELECTION, Panel
from gmscreen_ui.forms.instant import InstantForm
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import between_fights
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.command_set import CommandSet
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.menus import MenuItem, drop_down
from gmscreen_ui.widgets.text import Label


class InitiativePanel(Panel):
    follows: ClassVar = {LOG, SELECTION, CLOCK}

    def __init__(self, desk: Desk, game: GameUi, commands: CommandSet) -> None:
        super().__init__()
        self.desk, self._game, button = desk, game, commands.button
        self.listing = InitiativeList(desk, commands, game.first_aid)
        self.warning = Label(role="strong", ink="bad")
        self.hint = Label(role="small", ink="muted")
        self.between_fights_form = InstantForm(desk, partial(between_fights.between_fights, desk, game))
        self.between_fights_form.keyboard_released.connect(desk.release_keyboard)
        self._more = Button(_("More"), self._open_more, "chip", icon="down")
        self._end = Button(_("End the fight"), self._end_the_fight, "chip")
        self._commands, self._buttons = commands, QWidget()
        usual = Flow(
            button("attack", _("Attack")),
            button("damage", _("Damage"), run=partial(self.listing.run_for_the_row, "damage")),
            button("heal", _("Heal"), run=partial(self.listing.run_for_the_row, "heal")),
            button("add_combatants", icon="plus"),
        )
        self._aid = button(game.first_aid, "", "chip")
        others = Flow(
            button("action_roll", pgettext("noun", "Roll"), "chip", shows_key=False),
            button("initiative", _("Initiative"), "chip", shows_key=False),
            self._end,
            self._more,
        )
        self._buttons.setLayout(column(self.warning, self._aid, self.hint, usual, others, margin=6))
        self.setLayout(column(self.between_fights_form, self.listing, self._buttons, gap=0))
        self.setFocusProxy(self.listing)

    def refresh(self) -> None:
        campaign = self.desk.campaign
        fight = campaign.fight
        # Left to itself, Qt would hand the keyboard to a button, which would then swallow Space.
        resting = self.listing.hasFocus() or self.window().hasFocus()
        swapping = self.listing.isHidden() != (fight is None)
        self.between_fights_form.setVisible(fight is None)
        self.listing.setVisible(fight is not None)
        if swapping and resting:
            self.desk.release_keyboard()
        self.listing.show_rows(
            rows.build(campaign, self._game, self.desk.session.clock, self.desk.selection.target)
        )
        self.warning.say(self._warning())
        label = self.desk.command_label(self._game.first_aid).rstrip("…")
        self._aid.show_face(replace(self._aid.face, label=label, tone="bad"))
        self._aid.setVisible(bool(campaign.dying_pcs()))
        ready = _("Initiative is rolled. “Next” ({key}) begins.").format(key=self.desk.key_cap("next_turn"))
        hints = [ready] if fight and not fight.round and not turns.unrolled(campaign) else []
        self._buttons.setVisible(fight is not None)
        for member in fight.reinforcements if fight else ():
            due = ngettext("Round {round}: {who} arrives.", "Round {round}: {who} arrive.", member.count)
            name = campaign.characters[member.character].name
            who = several(member.count, name) if member.count > 1 else name
            hints.append(due.format(round=member.arrives, who=who))
        each_round = (each for each in campaign.counters.values() if each.each == "round")
        hints += (labelled(each.name, str(each.value)) for each in each_round)  # their panel is out of sight
        self.hint.say("\n".join(hints))
        if fight is None:
            self.between_fights_form.refresh()
        self.retitled.emit(f"{_('Initiative')} · {fight.name}" if fight else _("Initiative"))

    def _end_the_fight(self) -> None:
        """With foes still standing it asks what becomes of them, for the loot and the recap."""
        desk = self.desk
        just_end = partial(desk.run_command, "end_fight")
        if not morale.has_foes_in_sight(desk.campaign):
            just_end()
            return
        ways = {_("The foes flee"): False, _("The foes surrender"): True}
        items = [
            MenuItem(label, partial(desk.move_on, morale.end_in_a_rout, surrenders))
            for label, surrenders in ways.items()
        ]
        drop_down(
            self._end,
            [*items, MenuItem(_("The fighting just stops"), just_end, key=desk.key_cap("end_fight"))],
        )

    def _open_more(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._commands.fill(menu, "play")
        menu.popup(self._more.mapToGlobal(self._more.rect().topLeft()))

    def _warning(self) -> str:
        campaign, lines = self.desk.campaign, []
        if dying := campaign.dying_pcs():
            lines.append(_("Dying: {names}.").format(names=", ".join(pc.name for pc in dying)))
        if doomed := turns.about_to_die(campaign):
            lines.append(
                _("Passing the turn kills: {names}.").format(names=", ".join(c.name for c in doomed))
            )
        return "\n".join(lines)
