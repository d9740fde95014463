"""What the GM is looking at. It is no part of the campaign, so it is neither saved nor undone."""

from collections.abc import Callable, Collection

from gmscreen.campaign.model import Character, Kind
from gmscreen.campaign.state import Campaign
from gmscreen.play import scenes


class Selection:
    def __init__(self, campaign: Callable[[], Campaign]) -> None:
        self._campaign = campaign
        self._active = self._active_id()
        self.who = self._active  # whose sheet is shown
        self.others: tuple[str, ...] = ()  # also selected in the roster
        self.target: str | None = None  # of the form in the calculator
        self.encounter = fight.encounter if (fight := campaign().fight) else None
        self.wants_name = False  # the sheet is to put the keyboard on the name
        self.editing: str | None = None  # the combatant whose whole sheet the GM has asked for
        self.last_created: Kind | None = None
        self.scene: str | None = None  # on show, which need not be the one being played
        self.editing_scene = False
        self.sought = ""  # words to highlight in that scene, once
        self.handout: tuple[str, bool] | None = None  # to scroll to once, and whether it takes the keyboard
        # Of the scenes looked at: the party as it was then, and its chance of winning.
        self.scene_outlooks: dict[str, tuple[list[Character], str]] = {}
        self.table_totals: dict[tuple[str, str, int], int] = {}  # last rolled, by `forecasting.table_key`
        self._playing: str | None = None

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

    def freshest(self, hurt: Collection[str]) -> str | None:
        """The first of them, unless the GM has selected another. Whoever acts is selected without being asked for."""
        return next(iter(hurt), self.who) if self.who == self._active else self.likeliest(hurt)

    def follow_the_campaign(self) -> bool:
        """Moves to whoever has the turn and to the scene being played. Returns whether anything has moved."""
        before = self.who, self.others, self.scene, self.editing_scene
        self._follow_the_turn()
        self._follow_the_story(self._campaign())
        return (self.who, self.others, self.scene, self.editing_scene) != before

    def _follow_the_turn(self) -> None:
        active = self._active_id()
        selected = self._campaign().characters.get(self.who or "")
        is_left_over = not active and self.who == self._active and selected and selected.kind != "pc"
        if (active and active != self._active) or selected is None or is_left_over:
            self.who, self.others = active, ()
        self._active = active

    def _follow_the_story(self, campaign: Campaign) -> None:
        playing = campaign.overview.scene
        if playing and playing != self._playing:
            self.scene = playing
        if self.scene not in campaign.scenes:
            first = next((scene.id for scene in scenes.in_order(campaign)), None)
            self.scene, self.editing_scene = playing or first, False
        self._playing = playing

    def _active_id(self) -> str | None:
        fight = self._campaign().fight
        return fight.active if fight else None
