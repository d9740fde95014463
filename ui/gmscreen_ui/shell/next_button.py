"""The button that passes the turn, which says what else a click will do."""

from msgspec.structs import replace

from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, ngettext
from gmscreen.play import turns
from gmscreen_ui.docks.calculator.panel import CalculatorPanel
from gmscreen_ui.widgets import paint, theme
from gmscreen_ui.widgets.button import Button
from gmscreen_ui.widgets.theme import px

WIDTH = 176  # whatever it says, so that its neighbours do not move


def show_consequences(
    button: Button, key_cap: str, campaign: Campaign, calculator: CalculatorPanel | None
) -> None:
    label, hint = _("Next"), _("Next combatant")
    outcome = calculator.outcome if calculator and campaign.fight else None
    form_in_use = calculator is not None and calculator.takes_enter
    turn_stays = outcome is not None and calculator is not None and calculator.shows_due_effects
    if turn_stays:
        label, hint = _("Apply"), _("Applies what the effects do. The turn stays with whoever bears them.")
    elif outcome is not None:
        label, hint = _("Apply, next"), _("Applies the action under way, then passes the turn.")
    elif calculator and calculator.shows_foes_action and campaign.active:
        label = _("Skip turn")
        hint = _("Passes the turn without the action proposed for {who}.").format(who=campaign.active.name)
    if doomed := [] if turn_stays else turns.about_to_die(outcome or campaign):
        names = ", ".join(character.name for character in doomed)
        label = _("Next: {names} dies").format(names=names)
        if paint.width_of(label, theme.font()) > px(WIDTH - 16):  # or its last word would be cut
            label = ngettext("Next: {n} dies", "Next: {n} die", len(doomed)).format(n=len(doomed))
        hint = _("Passing the turn kills: {names}.").format(names=names)
    gold = campaign.fight is not None and not (doomed or form_in_use or turns.is_won(campaign))
    key = "" if doomed or outcome is not None else key_cap
    look, tone = "primary" if gold else "normal", "bad" if doomed else "plain"
    button.setFixedSize(px(WIDTH), px(30))
    button.show_face(replace(button.face, label=label, hint=hint, key=key, look=look, tone=tone))
