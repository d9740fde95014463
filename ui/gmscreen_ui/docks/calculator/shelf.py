"""The actions that were begun and then interrupted, which a restart keeps too. No Qt here."""

from gmscreen.campaign import calls
from gmscreen.campaign.session import Session
from gmscreen.campaign.unfinished import Slot
from gmscreen.play import due_effects
from gmscreen.values import Value
from gmscreen_ui.docks.calculator.resting import Resting
from gmscreen_ui.forms.answers import READY
from gmscreen_ui.forms.model import Procedure
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.procedures import power_use
from gmscreen_ui.procedures.idle_forms import SetAside, Turn


class _Stored(Value, frozen=True):
    current: SetAside | None
    set_aside: tuple[SetAside, ...]


class Shelf:
    def __init__(self, session: Session, game: GameUi) -> None:
        self._session, self._rolls = session, game.cards
        self._actions: list[SetAside] = []
        self._slot = Slot(session.unfinished, "calculator", _Stored)

    @property
    def resumable(self) -> list[SetAside]:
        """Effects that are no longer due stay on the shelf, since they may be so again after an undo."""
        return [
            each
            for each in self._actions
            if not (who := self._bearer_in(each)) or due_effects.due_for(self._session.campaign, who)
        ]

    def add(self, action: SetAside | None) -> None:
        self._actions += filter(None, [action])

    def remove(self, action: SetAside) -> None:
        self._actions.remove(action)

    def drop_outdated(self) -> None:
        self._actions = [each for each in self._actions if not self._is_outdated(each)]

    def begun(self, procedure: Procedure) -> SetAside | None:
        return next((each for each in self.resumable if each.kept.form == calls.of(procedure)), None)

    def interrupted(self, wanted: Resting, turn: Turn) -> SetAside | None:
        """That very form, if it is due, or came ready for a foe on this turn."""
        if wanted.is_due:
            return self.begun(wanted.procedure)
        of_this_turn = (each for each in self.resumable if each.turn == turn)
        ready = (each for each in of_this_turn if each.kept.answers.get(READY) and wanted.answers.get(READY))
        return next((each for each in ready if each.kept.form == calls.of(wanted.procedure)), None)

    def save(self, current: SetAside | None) -> None:
        """`current` is the action in hand."""
        self._slot.write(_Stored(current, tuple(self._actions)) if current or self._actions else None)

    @property
    def has_news(self) -> bool:
        """Whether the last window, on this computer or another, left something that is not yet loaded."""
        return self._slot.has_news

    def load(self) -> SetAside | None:
        """Returns the action that was in hand."""
        stored = self._slot.read() or _Stored(None, ())
        self._actions = list(stored.set_aside)
        return stored.current

    def _bearer_in(self, action: SetAside) -> str | None:
        """Whose effects it rolls, if that is what it does."""
        who: str | None = action.kept.form.arguments.get("who")
        return who if action.kept.form == calls.of(power_use.due, self._rolls, who) else None

    def _is_outdated(self, action: SetAside) -> bool:
        """Whether another fight has taken over from its own, which is over; or another round from its effects'."""
        campaign = self._session.campaign
        if campaign.fight is None or action.fight is None:
            return False
        is_past = action.fight == campaign.fight.id and action.round < campaign.fight.round
        return action.fight not in campaign.fights or (is_past and self._bearer_in(action) is not None)
