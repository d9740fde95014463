"""The seam between the shared window and a game."""

from abc import ABC, abstractmethod
from typing import Generic

from msgspec.structs import replace

from gmscreen.campaign.calls import Supplied
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Initiative, Kind, R, S
from gmscreen.campaign.state import Campaign
from gmscreen.language.agreement import agreeing
from gmscreen.notation.links import WrittenDamage, WrittenRoll
from gmscreen_ui.forms.model import Form, Procedure
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.roll_cards import RollCards
from gmscreen_ui.present.command import MenuCommand
from gmscreen_ui.present.display import Badge, Summary
from gmscreen_ui.present.paper import Paper
from gmscreen_ui.present.reference import Topic
from gmscreen_ui.present.roster_column import Column


class GameUi(ABC, Supplied, Generic[S, R]):
    """The procedures that it returns are registered. Its other methods that take a form fill in a part of one."""

    cards: RollCards[S, R]
    own_rolls: tuple[str, ...] = ()  # the commands that the calculator offers beside the action roll
    first_aid = "heal"  # the command that saves the dying
    spend_xp = "spend_xp"  # the command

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
    def xp_left(self, sheet: S) -> int: ...

    def summary_of(self, character: Character[S], rules: R) -> Summary:
        """In words that agree with the character's gender."""

        def agreed(badge: Badge) -> Badge:
            return replace(badge, text=agreeing(badge.text, character.gender))

        summary = self.summary(character.sheet, rules)
        return replace(
            summary,
            state=agreeing(summary.state, character.gender),
            badges=tuple(map(agreed, summary.badges)),
            condition=summary.condition and agreed(summary.condition),
        )

    def as_exposed(self, campaign: Campaign[S, R], character: Character[S]) -> Character[S]:
        """Returns a combatant without the gear that does not count at this point of the fight."""
        return character

    def rank(self, sheet: S) -> str:
        """What the game calls such a character; it may be empty."""
        return ""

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
    def commands(self, desk: Desk) -> list[MenuCommand]:
        """The `usual_commands`, then the game's own."""

    @abstractmethod
    def idle_form(self, desk: Desk) -> Procedure:
        """The attack, which the calculator shows on someone's turn."""

    def spell_form(self, desk: Desk) -> Procedure:
        """In a game whose simulator `casts_at` anyone."""
        raise NotImplementedError

    @abstractmethod
    def initiative_form(self, desk: Desk) -> Procedure:
        """It asks for the dice of those who are `turns.unrolled`, if any are."""

    @abstractmethod
    def sheet(self, desk: Desk, who: str, draft: Draft[S, R], form: Form) -> None:
        """The middle of the character sheet, between the name and the notes."""

    @abstractmethod
    def offers(self, desk: Desk, draft: Draft[S, R], form: Form) -> None:
        """What can be done about the action that has just been applied; often nothing."""

    @property
    @abstractmethod
    def house_rules(self) -> Procedure: ...

    @abstractmethod
    def adjust(self, who: str) -> Procedure:
        """The GM's word on the figures that the rules keep."""

    @abstractmethod
    def check_name(self, check: WrittenRoll) -> str: ...

    @abstractmethod
    def open_check(self, desk: Desk, check: WrittenRoll, subject: str) -> None:
        """The form of a roll written in a scenario. `subject` is the title of its scene."""

    @abstractmethod
    def open_award(self, desk: Desk, points: int | None, ends: bool) -> None:
        """With no points, the game's usual ones. `ends` is whether the form proposes to end the scenario."""

    @abstractmethod
    def open_damage(self, desk: Desk, damage: WrittenDamage) -> None: ...

    def under_timers(self, desk: Desk, draft: Draft[S, R], form: Form) -> None:
        """What the timers dock shows below the running effects."""
