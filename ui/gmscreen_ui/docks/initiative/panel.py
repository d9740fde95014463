from itertools import islice

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmscreen.campaign import turns
from gmscreen.i18n import _
from gmscreen_ui.desk import Desk
from gmscreen_ui.docking import Panel
from gmscreen_ui.docks.initiative import rows
from gmscreen_ui.docks.initiative.listing import InitiativeList
from gmscreen_ui.widgets.layouts import Flow, column
from gmscreen_ui.widgets.text import Label

RECENT_ENTRIES = 30


class InitiativePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        button = desk.commands.button
        self.listing = InitiativeList(desk)
        self.warning = Label(role="strong", ink="bad")
        self.hint = Label(role="small", ink="muted")
        self.summary = Label()
        self._resume = button("resume_fight")
        self._empty = QWidget()
        self._empty.setLayout(
            column(
                Label(_("No fight is running."), "title"),
                Label(_("Start one with the party alone, or pick a prepared encounter."), ink="muted"),
                Flow(button("start_fight", look="primary"), button("show_encounters"), self._resume),
                self.summary,
                None,
                margin=14,
                gap=10,
            )
        )
        actions = Flow(
            button("attack", _("Attack")),
            button("damage", _("Damage")),
            button("heal", _("Heal")),
            button("add_combatants", icon="plus"),
        )
        self.setLayout(
            column(self._empty, self.listing, column(self.warning, self.hint, actions, margin=6), gap=0)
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
        self._empty.setVisible(fight is None)
        self.listing.setVisible(fight is not None)
        self.listing.show_rows(tuple(rows.build(self.desk)))
        names = ", ".join(character.name for character in turns.about_to_die(campaign))
        self.warning.say(
            _("Passing the turn kills: {names}. Heal first!").format(names=names) if names else ""
        )
        keys = {name: self.desk.commands.key_cap(name) for name in ("initiative", "next_turn")}
        ready = _("Initiative is rolled. {initiative} types the players’ dice; {next_turn} begins round 1.")
        hints = [ready.format(**keys)] if fight and not fight.round else []
        for member in fight.reinforcements if fight else ():
            due = _("Round {round}: {count} × {who} arrive.")
            hints.append(
                due.format(
                    round=member.arrives, count=member.count, who=campaign.characters[member.character].name
                )
            )
        self.hint.say("\n".join(hints))
        if fight is None:
            self._resume.setVisible(bool(campaign.paused_fights))
            self.summary.say(self._last_fight())
        self.set_title(f"{_('Initiative')} · {fight.name}" if fight else _("Initiative"))

    def _last_fight(self) -> str:
        """Its summary, while it is recent."""
        read = self.desk.campaign.game.phrasebook.read
        for entry in islice(reversed(self.desk.session.log), RECENT_ENTRIES):
            if entry.facts[0].kind == "fight_ended":
                return "\n".join(read(fact) for fact in entry.facts if fact.kind.startswith("fight_"))
        return ""
