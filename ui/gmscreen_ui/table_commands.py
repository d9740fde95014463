"""The commands that act on the campaign, whatever the game."""

from collections.abc import Callable
from functools import partial

from gmscreen.campaign import effects, fights, roster, turns
from gmscreen.campaign.draft import Draft
from gmscreen.i18n import _
from gmscreen_ui import prep_commands
from gmscreen_ui.commands import Command
from gmscreen_ui.desk import Desk
from gmscreen_ui.procedures import characters, encounters, fight, timers


def build(desk: Desk) -> list[Command]:
    return [
        *_edit(desk),
        *_fight(desk),
        *_combatant(desk),
        *_play(desk),
        *_characters(desk),
        *prep_commands.build(desk),
    ]


def _edit(desk: Desk) -> list[Command]:
    session = desk.session

    def step(move: Callable[[], None]) -> None:
        desk.flushing.emit()
        move()

    return [
        Command(
            "undo", "edit/1", _("Undo"), partial(step, session.undo), ("Ctrl+Z",), lambda: session.undoable
        ),
        Command(
            "redo",
            "edit/1",
            _("Redo"),
            partial(step, session.redo),
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            lambda: session.redoable,
        ),
        Command(
            "rename_campaign",
            "campaign/2",
            _("Rename the campaign…"),
            partial(desk.open_dialog, fight.rename_campaign),
        ),
        Command(
            "house_rules",
            "campaign/2",
            _("House rules…"),
            partial(desk.open_dialog, partial(desk.game.house_rules, desk), 820),
        ),
    ]


def _fight(desk: Desk) -> list[Command]:
    def running() -> object:
        return desk.campaign.fight

    def acting() -> object:
        return desk.campaign.active

    def for_active(command: Callable[[Draft, str], None]) -> None:
        if active := desk.campaign.active:
            desk.do(command, active.id)

    def start() -> None:
        desk.do(fights.start)
        desk.commands.run("layout_combat")

    return [
        Command(
            "next_turn",
            "fight/1",
            _("Next combatant"),
            partial(desk.do, turns.next_turn),
            ("Space",),
            running,
        ),
        Command(
            "spend_action",
            "fight/1",
            _("Spend an action"),
            partial(for_active, turns.spend_action),
            ("X",),
            acting,
        ),
        Command(
            "return_action",
            "fight/1",
            _("Give an action back"),
            partial(for_active, turns.return_action),
            ("Shift+X",),
            acting,
        ),
        Command(
            "add_combatants",
            "fight/2",
            _("Add to the fight…"),
            partial(desk.open_form, fight.add_combatants),
            ("N",),
        ),
        Command("start_fight", "fight/4", _("Start a fight"), start, enabled=lambda: not running()),
        Command(
            "reset_fight",
            "fight/4",
            _("Go back to before round 1"),
            partial(desk.do, fights.reset),
            enabled=running,
        ),
        Command(
            "end_fight", "fight/4", _("End the fight"), partial(desk.do, fights.end), ("Ctrl+E",), running
        ),
    ]


def _combatant(desk: Desk) -> list[Command]:
    def command(
        name: str,
        label: str,
        run: Callable[[Draft, str], None],
        *keys: str,
        when: Callable[[str], bool] | None = None,
    ) -> Command:
        def enabled() -> bool:
            return desk.combatant is not None and (when is None or when(desk.combatant))

        return Command(
            name, "fight/3 combatant", label, lambda: desk.do(run, desk.combatant or ""), keys, enabled
        )

    def away(who: str) -> bool:
        return desk.session.draft().combatant(who).away

    return [
        command("move_up", _("Move up"), partial(turns.shift, by=-1), "Alt+Up"),
        command("move_down", _("Move down"), partial(turns.shift, by=1), "Alt+Down"),
        command("change_side", _("Change sides"), turns.change_side),
        command("leave", _("Leave the fight"), fights.leave, "L", when=lambda who: not away(who)),
        command(
            "bring_back",
            _("Bring back"),
            fights.bring_back,
            "B",
            when=lambda who: away(who) or desk.campaign.is_out(who),
        ),
        command("remove", _("Take off the list"), fights.remove),
    ]


def _play(desk: Desk) -> list[Command]:
    return [
        Command(
            "add_effect",
            "play/3",
            _("Add an effect…"),
            partial(desk.open_form, partial(timers.add_effect, desk)),
            ("F",),
        ),
        Command(
            "end_run_out",
            "play/3",
            _("End what has run out"),
            partial(desk.do, effects.end_run_out),
            ("T",),
            lambda: effects.run_out(desk.campaign, desk.session.clock),
        ),
        Command(
            "free_roll", "play/2", _("Roll any dice…"), partial(desk.open_form, fight.free_roll), ("Ctrl+D",)
        ),
        Command("pass_days", "play/4", _("Let days pass…"), partial(desk.open_dialog, fight.pass_time)),
    ]


def _characters(desk: Desk) -> list[Command]:
    def chosen() -> object:
        return desk.selection

    def new() -> None:
        desk.open_dialog(partial(characters.new_character, desk))

    def edit() -> None:
        desk.open_dialog(partial(characters.edit_identity, desk.selection[-1]))

    def delete(draft: Draft) -> None:
        roster.delete(draft, *desk.selection)

    return [
        Command("new_character", "characters/1", _("New character…"), new, ("Ctrl+N",)),
        Command(
            "new_encounter",
            "characters/1",
            _("New encounter…"),
            partial(desk.open_dialog, partial(encounters.name_encounter, desk, None)),
        ),
        Command(
            "character_to_fight",
            "characters/2",
            _("Send to the fight…"),
            lambda: desk.open_form(fight.add_combatants, {"who": desk.selected}),
            enabled=chosen,
        ),
        Command("edit_character", "characters/2", _("Name, kind and tags…"), edit, enabled=chosen),
        Command(
            "duplicate_character",
            "characters/2",
            _("Duplicate"),
            lambda: desk.show_sheet(desk.do(roster.duplicate, desk.selection[-1])),
            enabled=chosen,
        ),
        Command("delete_character", "characters/2", _("Delete"), partial(desk.do, delete), enabled=chosen),
    ]
