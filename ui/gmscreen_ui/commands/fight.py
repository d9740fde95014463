"""The Fight menu."""

from collections.abc import Callable
from functools import partial

from gmscreen.campaign.draft import Draft
from gmscreen.i18n import _
from gmscreen.play import fights, morale, turns
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present.command import MenuCommand
from gmscreen_ui.procedures import alias_form, fight
from gmscreen_ui.shell.window_desk import WindowDesk


def build(desk: WindowDesk) -> list[MenuCommand]:
    def running() -> object:
        return desk.campaign.fight

    def acting() -> object:
        return desk.campaign.active

    def for_active(command: Callable[[Draft, str], None]) -> None:
        if active := desk.campaign.active:
            desk.do(command, active.id)

    def breaking() -> bool:
        return morale.breaking(desk.campaign) is not None

    def may_rout() -> bool:
        return morale.may_rout(desk.campaign)

    def start() -> None:
        desk.do(fights.start)
        desk.go_to_the_fight()

    return [
        MenuCommand(
            "next_turn",
            "fight/1",
            _("Next combatant"),
            partial(desk.move_on, turns.next_turn),
            ("Space",),
            running,
        ),
        MenuCommand(
            "spend_action",
            "fight/1",
            _("Spend an action"),
            partial(for_active, turns.spend_action),
            ("X",),
            acting,
        ),
        MenuCommand(
            "return_action",
            "fight/1",
            _("Give an action back"),
            partial(for_active, turns.return_action),
            ("Shift+X",),
            acting,
        ),
        MenuCommand(
            "add_combatants",
            "fight/2",
            _("Add to the fight…"),
            desk.form_opener(fight.add_combatants),
            ("N",),
        ),
        MenuCommand(
            "rout",
            "fight/4",
            _("The foes flee"),
            partial(desk.do, morale.rout),
            ("Shift+L",),
            enabled=may_rout,
            hides=True,
        ),
        MenuCommand(
            "all_surrender",
            "fight/4",
            _("The foes surrender"),
            partial(desk.do, morale.rout, True),
            ("Shift+U",),
            enabled=may_rout,
            hides=True,
        ),
        MenuCommand(
            "fight_on",
            "fight/4",
            _("The foes fight on"),
            partial(desk.do, morale.fight_on),
            ("Shift+F",),
            enabled=breaking,
            hides=True,
        ),
        MenuCommand(
            "start_fight", "fight/0", _("Start a fight"), start, enabled=lambda: not running(), hides=True
        ),
        MenuCommand(
            "reset_fight",
            "fight/4 rare",
            _("Go back to before round 1"),
            partial(desk.do, fights.reset),
            enabled=running,
        ),
        MenuCommand(
            "end_fight",
            "fight/4",
            _("End the fight"),
            partial(desk.move_on, fights.end),
            ("Ctrl+E",),
            running,
        ),
        MenuCommand(
            "delay", "fight/1", _("Wait and act later"), partial(desk.do, turns.delay), ("Shift+W",), acting
        ),
        MenuCommand(
            "pause_fight",
            "fight/4 rare",
            _("Pause the fight"),
            partial(desk.do, fights.pause),
            enabled=running,
        ),
        MenuCommand(
            "resume_fight",
            "fight/4",
            _("Resume a paused fight…"),
            partial(desk.open_form, fight.resume),
            enabled=lambda: desk.campaign.paused_fights,
            hides=True,
        ),
        *_about_a_combatant(desk),
    ]


def _about_a_combatant(desk: Desk) -> list[MenuCommand]:
    def command(
        name: str,
        label: str,
        run: Callable[[Draft, str], None],
        *keys: str,
        when: Callable[[str], bool] | None = None,
    ) -> MenuCommand:
        def enabled() -> bool:
            return desk.selection.combatant is not None and (when is None or when(desk.selection.combatant))

        return MenuCommand(
            name,
            "fight/3 combatant",
            label,
            lambda: desk.do(run, desk.selection.combatant or ""),
            keys,
            enabled,
        )

    def away(who: str) -> bool:
        return desk.session.draft().combatant(who).away

    def may_surrender(who: str) -> bool:
        combatant = desk.session.draft().combatant(who)
        return combatant.side == "foe" and not (combatant.surrendered or desk.campaign.has_fallen(who))

    return [
        command("move_up", _("Move up"), partial(turns.shift, by=-1), "Alt+Up"),
        command("move_down", _("Move down"), partial(turns.shift, by=1), "Alt+Down"),
        command("change_side", _("Change sides"), turns.change_side),
        command("leave", _("Leave the fight"), fights.leave, "L", when=lambda who: not away(who)),
        command("surrender", _("Surrender"), fights.surrender, when=may_surrender),
        command(
            "bring_back",
            _("Bring back"),
            fights.bring_back,
            "B",
            when=lambda who: away(who) or desk.campaign.is_out(who),
        ),
        command("remove", _("Take off the list"), fights.remove),
        command("hide", _("Hide from the players, or reveal"), fights.hide_or_reveal, "V"),
        MenuCommand(
            "alias",
            "fight/3 combatant",
            _("Give an alias…"),
            desk.form_opener(alias_form.alias),
            enabled=lambda: desk.selection.combatant,
        ),
        command(
            "unmask",
            _("Unmask: show the true name"),
            partial(fights.set_alias, alias=""),
            when=lambda who: bool(desk.session.draft().combatant(who).alias),
        ),
    ]
