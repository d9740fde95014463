"""The commands that every game has. Each game brings its own forms to them."""

from gmscreen.i18n import _
from gmscreen_ui.present.command import Command
from gmscreen_ui.procedures.desk import Desk, DeskProcedure


def usual_commands(
    desk: Desk,
    *,
    damage: DeskProcedure,
    heal: DeskProcedure,
    action_roll: DeskProcedure,
    heroism: tuple[str, DeskProcedure],
    initiative: tuple[str, DeskProcedure],
    one_initiative: DeskProcedure,
    rest: DeskProcedure,
) -> list[Command]:
    """A pair is the game's own label, then its form."""
    opener = desk.form_opener
    return [
        Command("attack", "play/1", _("Attack…"), desk.open_form, ("A",)),
        Command("damage", "play/1", _("Damage…"), opener(damage), ("D",)),
        Command("heal", "play/1", _("Heal…"), opener(heal), ("H",)),
        Command("action_roll", "play/2", _("Action roll…"), opener(action_roll), ("R",)),
        Command("heroism", "play/2", heroism[0], opener(heroism[1]), ("E",)),
        Command(
            "initiative", "fight/2", initiative[0], opener(initiative[1]), ("I",), lambda: desk.campaign.fight
        ),
        Command(
            "initiative_one",
            "fight/3 combatant",
            _("Change this initiative…"),
            opener(one_initiative),
            enabled=lambda: desk.selection.combatant,
        ),
        Command("rest", "play/4 time", _("Rest…"), opener(rest)),
    ]
