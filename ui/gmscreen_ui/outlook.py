"""A guess at what the next key will do, so that its drawing can be done while the GM is still thinking."""

from contextlib import suppress

from gmscreen.campaign import turns
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import RandomDice
from gmscreen.errors import Refusal
from gmscreen_ui.desk import Desk
from gmscreen_ui.forms import model
from gmscreen_ui.forms.model import Form, Procedure


class Outlook:
    """A rehearsal only fills caches that are keyed by what they show: a wrong guess costs time and no more."""

    def __init__(self, desk: Desk, action: Draft) -> None:
        self.campaign: Campaign = action.campaign
        self.entry = action.entry()
        self.clock = action.clock
        active = self.campaign.active
        passed = active is not None and active.id != getattr(desk.campaign.active, "id", None)
        self.selected = active.id if active and passed else desk.selected
        self.target = desk.target

    def form(self, procedure: Procedure) -> Form:
        return model.run(procedure, _scratch(self.campaign, self.clock), {})


def of_next_turn(desk: Desk) -> Outlook | None:
    with suppress(Refusal):
        turns.next_turn(draft := _scratch(desk.campaign, desk.session.clock))
        return Outlook(desk, draft)
    return None


def _scratch(campaign: Campaign, clock: float) -> Draft:
    return Draft(campaign, RandomDice(), clock)  # never the table's own dice
