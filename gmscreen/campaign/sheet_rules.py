"""What the shared core asks a game about a sheet. No answer changes anything."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic

from gmscreen.campaign.armoury import Armoury
from gmscreen.campaign.log import Phrasebook
from gmscreen.campaign.model import (
    Character,
    Combatant,
    Counter,
    Document,
    Effect,
    Encounter,
    Evening,
    Fight,
    Handout,
    Kind,
    Loss,
    Overview,
    Picture,
    R,
    S,
    Scene,
    Source,
)
from gmscreen.powers.kit import Kit
from gmscreen.powers.model import Power
from gmscreen.values import Name


class SheetRules(ABC, Generic[S, R]):
    key: str
    title: str
    sheet_type: type[S]
    rules_type: type[R]
    phrasebook: Phrasebook
    kit: Kit
    armoury: Armoury[S]

    def __init__(self) -> None:
        kinds: tuple[type[Document], ...] = (
            Overview[self.rules_type, self.sheet_type],  # type: ignore[name-defined]
            Character[self.sheet_type],  # type: ignore[name-defined]
            Encounter,
            Evening,
            Fight,
            Effect,
            Picture,
            Scene,
            Handout,
            Counter,
            Source,
        )
        self.document_types = {kind.table: kind for kind in kinds}

    @abstractmethod
    def new_sheet(self, kind: Kind, rules: R) -> S: ...

    @abstractmethod
    def as_kind(self, sheet: S, kind: Kind, rules: R) -> S:
        """The sheet of a character who becomes a PC, a named NPC or a template."""

    def combat_talents(self, sheet: S) -> dict[str, bool]:
        """Whether each talent counts in every attack, in a game whose stat blocks do not say."""
        return {}

    def with_combat_talents(self, sheet: S, counting: Mapping[str, bool]) -> S:
        return sheet

    @abstractmethod
    def fresh(self, sheet: S) -> S:
        """The sheet unhurt, for a copy."""

    @abstractmethod
    def revived(self, sheet: S, rules: R) -> S:
        """The sheet of someone whom the GM puts back on their feet."""

    @abstractmethod
    def carried_over(self, before: S, old: R, after: S, new: R) -> S:
        """`after`, with its wounds kept sensible across a change of scores or house rules."""

    @abstractmethod
    def vitals(self, sheet: S, rules: R) -> tuple[tuple[int, int], ...]:
        """Points left and full points on each track, health first."""

    @abstractmethod
    def is_out(self, sheet: S, rules: R) -> bool:
        """Whether the turn passes over this character."""

    @abstractmethod
    def is_dead(self, sheet: S, rules: R) -> bool: ...

    @abstractmethod
    def is_dying(self, sheet: S, rules: R) -> bool: ...

    @abstractmethod
    def dies_next_turn(self, sheet: S, rules: R) -> bool: ...

    def acts_last(self, sheet: S) -> bool:
        """Whether they have put off this round's turn until everyone else has had theirs."""
        return False

    @abstractmethod
    def actions_per_round(self, sheet: S) -> int: ...

    @abstractmethod
    def powers(self, sheet: S) -> tuple[Power, ...]: ...

    @abstractmethod
    def weapon_names(self, sheet: S) -> list[Name]: ...

    @abstractmethod
    def rolls_initiative(self, sheet: S, rules: R) -> bool:
        """Whether this character's place in the order takes dice."""

    def rolls_initiative_each_round(self, rules: R) -> bool:
        return False

    def sits_out_round(self, fight: Fight, combatant: Combatant) -> bool:
        return False

    def lasting_loss(self, character: Character[S], rules: R) -> Loss[S] | None:
        """What is still open of a fresh loss once its moment has passed, until the GM declines it."""
        return None

    def for_new_round(self, sheet: S) -> S:
        return sheet

    def as_group(self, sheet: S, count: int) -> S | None:
        """One sheet for `count` copies, if they fight as a single row."""
        return None

    def after_fight(self, sheet: S) -> S:
        return sheet
