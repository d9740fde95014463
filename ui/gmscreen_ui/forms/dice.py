"""The dice of a form. No Qt here."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.action import throw_key
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import CalledDice, Dice, Faces
from gmscreen_ui.forms.answers import Answers
from gmscreen_ui.forms.fields import Throw

MOST_THROWS_SHOWN = 2
_TOTAL = "total"


def total_answer(throw: Throw, total: int) -> tuple[str, int, int]:
    """With the number of dice, since a total says nothing once a bonus die has joined them."""
    return _TOTAL, throw.count, total


def faces_in(answer: tuple[Any, ...]) -> Faces:
    return () if answer[:1] == (_TOTAL,) else answer


class TableDice(CalledDice):
    """The dice entered or rolled so far. Stand-ins fill the rest, so that later steps can be shown."""

    def __init__(self, answers: Answers, campaign: Campaign) -> None:
        self._answers, self._campaign = answers, campaign
        self._stand_ins: dict[str, Faces] = {}
        self._throwers: dict[str, str] = {}
        self.throws: list[Throw] = []

    def throw(self, purpose: str, count: int, sides: int) -> Faces:
        return self.total(purpose, count, sides, 0)

    def total(self, purpose: str, count: int, sides: int, kept: int) -> Faces:
        key = throw_key(purpose, sides)
        answer = self._answers.get(key, ())
        is_total = kept > 0 and answer[:2] == (_TOTAL, count)
        faces = answer[2:] if is_total else faces_in(answer)[:count]
        summed = kept if is_total or (count > 1 and self._campaign.overview.rolling.totals) else 0
        throw = Throw(key, f"{count}d{sides}", purpose, count, sides, faces, (), summed, is_total)
        self.throws.append(throw)
        if throw.complete:
            return throw.faces
        # A 1 with the highest face is no critical, and ends any roll that goes on until one shows.
        return self._stand_ins.get(purpose) or ((1, sides) * count)[:count]

    def belong(self, purpose: str, who: str) -> None:
        """The throws for this purpose, and those that extend it, are that character's."""
        self._throwers[purpose] = who

    def thrower(self, throw: Throw) -> str | None:
        """None is the GM. A purpose that is a character's id needs no `belong`."""
        purpose = throw.purpose
        while purpose and purpose not in self._throwers and purpose not in self._campaign.characters:
            purpose = purpose.rpartition("/")[0]
        return self._throwers.get(purpose, purpose or None)

    def is_real(self, throw: Throw) -> bool:
        """Whether someone at the table throws it."""
        return self._campaign.throws_own_dice(self.thrower(throw))

    @property
    def has_real(self) -> bool:
        return any(map(self.is_real, self.throws))

    @property
    def awaited_player(self) -> str:
        """The name of the PC whose own dice are due, if any are."""
        due = self.missing
        character = self._campaign.characters.get(self.thrower(due) or "") if due else None
        return character.name if due and character and character.kind == "pc" and self.is_real(due) else ""

    def assume(self, faces: Mapping[str, Faces]) -> None:
        """The stand-ins for these purposes, until their dice are in."""
        self._stand_ins.update(faces)

    def discard(self, purpose: str, faces: Faces) -> None:
        """These faces of a throw are shown crossed out."""
        self.throws = [replace(t, discarded=faces) if t.purpose == purpose else t for t in self.throws]

    def peek(self) -> "TableDice":
        """The same dice, for a trial whose throws should not appear in the form."""
        peeked = TableDice(self._answers, self._campaign)
        peeked._stand_ins = self._stand_ins
        return peeked

    def of(self, purpose: str) -> tuple[Throw, ...]:
        return tuple(t for t in self.throws if t.purpose == purpose or t.purpose.startswith(purpose + "/"))

    def to_show(self, purpose: str) -> tuple[Throw, ...]:
        """A roll can ask again and again, so only the throw that is due and the one before it."""
        throws = self.of(purpose) if purpose else ()
        due = next((index for index, throw in enumerate(throws) if not throw.complete), len(throws) - 1)
        start = max(0, due + 1 - MOST_THROWS_SHOWN)
        return throws[start : start + MOST_THROWS_SHOWN]

    def has_faces(self, purpose: str) -> bool:
        """Whether any is in, even before the throw is asked for."""
        return any(faces for key, faces in self._answers.items() if key.startswith(f"dice:{purpose}:"))

    def known(self, purpose: str) -> bool:
        throws = self.of(purpose)
        return bool(throws) and all(throw.complete for throw in throws)

    @property
    def missing(self) -> Throw | None:
        return next((throw for throw in self.throws if not throw.complete), None)


class SuggestedDice:
    """Rolled at once by the app, and remembered so that a suggestion holds still."""

    def __init__(self, answers: Answers, dice: Dice) -> None:
        self._answers, self._dice = answers, dice

    def throw(self, purpose: str, count: int, sides: int) -> Faces:
        key = f"suggested:{purpose}:{count}d{sides}"
        if key not in self._answers:
            self._answers[key] = self._dice.throw(purpose, count, sides)
        faces: Faces = self._answers[key]
        return faces

    def first_drawn(self, target: str) -> str:
        """Among fewer opponents, the same die would name another."""
        held: str = self._answers.setdefault("suggested:target", target)
        return held
