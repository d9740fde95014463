"""Looking back: the GM's lines, recaps and reports. They sit in the Play, Fight and Players menus."""

from functools import partial

from gmscreen.campaign.evenings import finish, in_order
from gmscreen.i18n import _
from gmscreen_ui.present.command import MenuCommand
from gmscreen_ui.procedures import evenings
from gmscreen_ui.shell import fight_report
from gmscreen_ui.shell.window import MainWindow


def build(window: MainWindow) -> list[MenuCommand]:
    desk = window.desk

    def played() -> bool:
        return bool(desk.campaign.evenings)

    def end_evening() -> None:
        from gmscreen_ui.docks.recap import RecapPanel  # the first window does not need it

        desk.do(finish)
        desk.run_command("show_recap")
        panel = window.docks["recap"].panel
        assert isinstance(panel, RecapPanel)
        if played():
            panel.choose(in_order(desk.campaign)[-1])
            desk.notify(
                _("XP, rest and loot still go into this evening. The next begins when the story goes on.")
            )

    return [
        MenuCommand(
            "remark",
            "play/3 log",
            _("Note what has just happened…"),
            partial(desk.open_dialog, evenings.remark),
            ("J",),
        ),
        MenuCommand("recap", "play/4", _("End the evening: the recap"), end_evening),
        MenuCommand(
            "standing", "play/3 log", _("Where things stand"), lambda: window.reminder.show_standing()
        ),
        MenuCommand(
            "fight_report",
            "fight/4 rare",
            _("Report on the fight"),
            lambda: fight_report.show(window, desk, window.commands.actions["blank"]),
        ),
        MenuCommand(
            "previously",
            "players/3",
            _("Show “Previously…”, page by page"),
            lambda: evenings.show_previously(desk, evenings.last_time(desk)),
            ("Ctrl+Shift+P",),
            enabled=played,
        ),
    ]
