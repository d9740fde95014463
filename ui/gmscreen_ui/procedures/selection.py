"""What the GM is looking at. It is no part of the campaign, so it is neither saved nor undone."""

from collections.abc import Callable, Collection

from gmscreen.campaign.model import Kind
from gmscreen.campaign.state import Campaign


class Selection:
    def __init__(self, campaign: Callable[[], Campaign]) -> None:
        self._campaign = campaign
        self._active = self._active_id()
        self.who = self._active  # whose sheet is shown
        self.others: tuple[str, ...] = ()  # also selected in the roster
        self.target: str | None = None  # of the form in the calculator
        self.encounter = fight.encounter if (fight := campaign().fight) else None
        self.wants_name = False  # the sheet is to put the keyboard on the name
        self.last_created: Kind | None = None

    @property
    def everyone(self) -> list[str]:
        characters = self._campaign().characters
        return [who for who in (*self.others, self.who) if who and who in characters]

    @property
    def combatant(self) -> str | None:
        """Whom a command in the fight is about: the selected combatant, else the active one."""
        fight = self._campaign().fight
        return self.who if fight and fight.find(self.who) else self._active_id()

    def likeliest(self, among: Collection[str]) -> str | None:
        """The selected character if they are among these or there are none; else the first."""
        return self.who if self.who in among else next(iter(among), self.who)

    def follow_the_turn(self) -> None:
        active = self._active_id()
        if (active and active != self._active) or self.who not in self._campaign().characters:
            self.who, self.others = active, ()
        self._active = active

    def _active_id(self) -> str | None:
        fight = self._campaign().fight
        return fight.active if fight else None
