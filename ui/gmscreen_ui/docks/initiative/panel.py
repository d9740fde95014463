from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from gmscreen.campaign import turns
from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.docks.initiative import rows
from gmscreen_ui.docks.initiative.listing import InitiativeList
from gmscreen_ui.forms.live import LiveForm
from gmscreen_ui.outlook import Outlook
from gmscreen_ui.procedures import lull
from gmscreen_ui.widgets.layouts import Flow, column
from gmscreen_ui.widgets.text import Label


class InitiativePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        button = desk.commands.button
        self.listing = InitiativeList(desk)
        self.warning = Label(role="strong", ink="bad")
        self.hint = Label(role="small", ink="muted")
        self.lull = LiveForm(desk, partial(lull.between_fights, desk))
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
        desk.selection_changed.connect(self.invalidate)
        desk.ticked.connect(self.invalidate)
        desk.target_changed.connect(self._mark_target)

    def _mark_target(self) -> None:
        target = self.desk.target
        marked = (
            row if row.targeted == (row.id == target) else replace(row, targeted=not row.targeted)
            for row in self.listing.rows
        )
        self.listing.show_rows(tuple(marked))

    def refresh(self) -> None:
        campaign = self.desk.campaign
        fight = campaign.fight
        # Left to itself, Qt would hand the keyboard to a button, which would then swallow Space.
        resting = self.listing.hasFocus() or self.window().hasFocus()
        swapping = self.listing.isHidden() != (fight is None)
        self.lull.setVisible(fight is None)
        self.listing.setVisible(fight is not None)
        if swapping and resting:
            self.desk.keyboard_released.emit()
        self.listing.show_rows(tuple(rows.build(self.desk, campaign, self.desk.target)))
        self.warning.say(self._warning())
        keys = {name: self.desk.commands.key_cap(name) for name in ("initiative", "next_turn")}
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
        self.set_title(f"{_('Initiative')} · {fight.name}" if fight else _("Initiative"))

    def rehearse(self, ahead: Outlook) -> Iterator[None]:
        return self.listing.rehearse(rows.build(self.desk, ahead.campaign, ahead.target), ahead.selected)

    def _warning(self) -> str:
        campaign, commands, lines = self.desk.campaign, self.desk.commands, []
        if dying := campaign.dying_pcs():
            aid = self.desk.game.first_aid
            words = _("Dying: {names}. {command} ({key})")
            names = ", ".join(pc.name for pc in dying)
            lines.append(
                words.format(names=names, command=commands[aid].label.rstrip("…"), key=commands.key_cap(aid))
            )
        if doomed := turns.about_to_die(campaign):
            lines.append(
                _("Passing the turn kills: {names}.").format(names=", ".join(c.name for c in doomed))
            )
        return "\n".join(lines)
