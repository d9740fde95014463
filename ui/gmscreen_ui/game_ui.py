"""The seam between the shared window and a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Initiative, Kind, R, S
from gmscreen.values import Value
from gmscreen_ui.display import Summary
from gmscreen_ui.forms.model import Form, Procedure

if TYPE_CHECKING:
    from gmscreen_ui.commands import Command
    from gmscreen_ui.desk import Desk


class Column(Value, Generic[S], frozen=True):
    """A column of the roster. One with `write` is edited in place, from text."""

    title: str
    read: Callable[[S], int | str]
    write: Callable[[S, str], S] | None = None
    width: int = 33


class Topic(Value, frozen=True):
    """One entry of the rules reference. The first row of a table is its header."""

    title: str
    paragraphs: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    assumption: str = ""


class Boxes(Value, frozen=True):
    count: int
    ticked: int = 0
    caption: str = ""


class Track(Value, frozen=True):
    label: str
    groups: tuple[Boxes, ...]
    in_fights: bool = True  # the encounter sheet repeats it for every copy
    legend: str = ""  # the names of its groups, for a player's own sheet


class Paper(Value, frozen=True):
    """A sheet as it is printed."""

    scores: tuple[tuple[str, str], ...]
    summary: str
    lists: tuple[tuple[str, list[str]], ...]
    tracks: tuple[Track, ...]


class GameUi(ABC, Generic[S, R]):
    """Methods that take a desk, a draft and a form are procedures once the desk is bound."""

    first_aid = "heal"  # the command that saves the dying

    @property
    @abstractmethod
    def timers_title(self) -> str: ...

    @property
    @abstractmethod
    def tracks(self) -> tuple[str, ...]:
        """The names of the tracks in `Game.vitals`."""

    @abstractmethod
    def summary(self, sheet: S, rules: R) -> Summary: ...

    @abstractmethod
    def initiative_text(self, initiative: Initiative) -> str: ...

    @abstractmethod
    def date(self, day: int) -> str: ...

    @abstractmethod
    def columns(self) -> list[Column[S]]: ...

    @abstractmethod
    def paper(self, sheet: S, rules: R, kind: Kind) -> Paper: ...

    @abstractmethod
    def reference(self, rules: R) -> list[Topic]: ...

    @abstractmethod
    def commands(self, desk: Desk) -> list[Command]:
        """Must include attack, damage, heal, action_roll, initiative, initiative_one and heroism."""

    @abstractmethod
    def idle_form(self, desk: Desk) -> Procedure:
        """What the calculator shows between two uses."""

    @abstractmethod
    def sheet(self, desk: Desk, who: str, draft: Draft[S, R], form: Form) -> None:
        """The middle of the character sheet, between the name and the notes."""

    @abstractmethod
    def offers(self, desk: Desk, draft: Draft[S, R], form: Form) -> None:
        """What can be done about the action that has just been applied; often nothing."""

    @abstractmethod
    def house_rules(self, desk: Desk, draft: Draft[S, R], form: Form) -> None: ...

    def under_timers(self, desk: Desk, draft: Draft[S, R], form: Form) -> None:
        """What the timers dock shows below the running effects."""
