"""The commands of the Play menu that both games share."""

from functools import partial

from gmscreen.i18n import _
from gmscreen.play import effects
from gmscreen.play.counters import ringing, silence
from gmscreen_ui.interfaces.roll_cards import RollCards
from gmscreen_ui.present.command import MenuCommand
from gmscreen_ui.procedures import contests, counters, fight, power_editor, power_use, timers
from gmscreen_ui.shell.window_desk import WindowDesk


def build(desk: WindowDesk, cards: RollCards) -> list[MenuCommand]:
    def resume() -> None:
        if waiting := desk.calculator.set_aside:
            desk.calculator.resume(waiting[-1])
        else:
            desk.notify(_("No action is set aside."))

    return [
        MenuCommand(
            "add_effect",
            "play/3",
            _("Add an effect…"),
            partial(desk.open_form, partial(timers.add_effect, desk)),
            ("F",),
        ),
        MenuCommand(
            "end_run_out",
            "play/3",
            _("End what has run out"),
            partial(desk.do, effects.end_run_out),
            ("T",),
            lambda: effects.run_out(desk.campaign, desk.session.clock),
        ),
        MenuCommand(
            "free_roll",
            "play/2 other",
            _("Roll any dice…"),
            partial(desk.open_form, fight.free_roll),
            ("Ctrl+D",),
        ),
        MenuCommand(
            "opposed_roll",
            "play/2 other",
            _("Opposed roll…"),
            partial(desk.open_form, partial(contests.opposed, desk, cards)),
            ("O",),
        ),
        MenuCommand(
            "use_power",
            "play/1",
            _("Use a power…"),
            partial(desk.open_form, partial(power_use.use, desk, cards)),
            ("U",),
        ),
        MenuCommand(
            "add_power",
            "characters/2 selected",
            _("Add a power…"),
            lambda: power_editor.open_editor(desk, desk.selection.everyone[-1]),
            enabled=lambda: desk.selection.everyone,
        ),
        MenuCommand(
            "silence_counters",
            "play/3",
            _("Dismiss the counters’ alert"),
            partial(desk.do, silence),
            enabled=lambda: ringing(desk.campaign),
            hides=True,
        ),
        MenuCommand("resume_action", "edit/1", _("Go back to the action set aside"), resume, ("Z",)),
        MenuCommand(
            "split_party",
            "play/3 time",
            _("Split the party…"),
            partial(desk.open_dialog, fight.split_party),
            enabled=lambda: len(desk.campaign.at_the_table()) > 1,
        ),
        MenuCommand("new_counter", "play/3", _("New counter…"), partial(counters.open_editor, desk)),
        MenuCommand(
            "surprise",
            "fight/2",
            _("Surprise…"),
            partial(desk.open_form, partial(contests.surprise, desk, cards)),
            enabled=lambda: desk.campaign.fight and not desk.campaign.fight.round,
        ),
        MenuCommand(
            "pass_days", "play/3 time", _("Let days pass…"), partial(desk.open_dialog, fight.pass_time)
        ),
    ]
