from functools import partial

from gmscreen.campaign import turns
from gmscreen.i18n import _
from gmscreen_ui.docks.initiative import rows
from gmscreen_ui.docks.initiative.view import InitiativeList
from gmscreen_ui.docks.panel import Panel
from gmscreen_ui.forms.live import LiveForm
from gmscreen_ui.procedures import lull
from gmscreen_ui.procedures.desk import Desk
from gmscreen_ui.procedures.game_ui import GameUi
from gmscreen_ui.widgets.actions import Actions
from gmscreen_ui.widgets.flow import Flow
from gmscreen_ui.widgets.layouts import column
from gmscreen_ui.widgets.text import Label


class InitiativePanel(Panel):
    follows_selection = follows_clock = True

    def __init__(self, desk: Desk, game: GameUi, commands: Actions) -> None:
        super().__init__()
        self.desk, self._game, button = desk, game, commands.button
        self.listing = InitiativeList(desk, commands)
        self.warning = Label(role="strong", ink="bad")
        self.hint = Label(role="small", ink="muted")
        self.lull = LiveForm(desk.session, partial(lull.between_fights, desk, game))
        self.lull.keyboard_released.connect(desk.release_keyboard)
        self._end = button("end_fight", look="primary")
        actions = Flow(
            button("attack", _("Attack")),
            button("damage", _("Damage")),
            button("heal", _("Heal")),
            button("add_combatants", icon="plus"),
        )
        self.setLayout(
            column(
                self.lull, self.listing, column(self.warning, self.hint, self._end, actions, margin=6), gap=0
            )
        )
        self.setFocusProxy(self.listing)

    def refresh(self) -> None:
        campaign = self.desk.campaign
        fight = campaign.fight
        # Left to itself, Qt would hand the keyboard to a button, which would then swallow Space.
        resting = self.listing.hasFocus() or self.window().hasFocus()
        swapping = self.listing.isHidden() != (fight is None)
        self.lull.setVisible(fight is None)
        self.listing.setVisible(fight is not None)
        if swapping and resting:
            self.desk.release_keyboard()
        self.listing.show_rows(
            rows.build(campaign, self._game, self.desk.session.clock, self.desk.selection.target)
        )
        self.warning.say(self._warning())
        keys = {name: self.desk.key_cap(name) for name in ("initiative", "next_turn")}
        ready = _(
            "Initiative is rolled. Press {initiative} to type the players’ dice, or {next_turn} to begin."
        )
        hints = [ready.format(**keys)] if fight and not fight.round else []
        if won := turns.is_won(campaign):
            hints = [_("No foe is left standing.")]
        self._end.setVisible(won)
        for member in fight.reinforcements if fight else ():
            due = _("Round {round}: {count} × {who} arrive.")
            hints.append(
                due.format(
                    round=member.arrives, count=member.count, who=campaign.characters[member.character].name
                )
            )
        self.hint.say("\n".join(hints))
        if fight is None:
            self.lull.refresh()
        self.retitled.emit(f"{_('Initiative')} · {fight.name}" if fight else _("Initiative"))

    def _warning(self) -> str:
        campaign, desk, lines = self.desk.campaign, self.desk, []
        if dying := campaign.dying_pcs():
            aid = self._game.first_aid
            words = _("Dying: {names}. {command} ({key})")
            names = ", ".join(pc.name for pc in dying)
            lines.append(
                words.format(names=names, command=desk.command_label(aid).rstrip("…"), key=desk.key_cap(aid))
            )
        if doomed := turns.about_to_die(campaign):
            lines.append(
                _("Passing the turn kills: {names}.").format(names=", ".join(c.name for c in doomed))
            )
        return "\n".join(lines)
