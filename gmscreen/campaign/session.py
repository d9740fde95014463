"""An open campaign: the one path by which it is changed, saved, logged and undone."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar

from gmscreen.campaign.draft import Change, Documents, Draft
from gmscreen.campaign.log import Entry
from gmscreen.campaign.model import R, S
from gmscreen.campaign.pages import Log
from gmscreen.campaign.state import Campaign
from gmscreen.dice.source import Dice, RandomDice

P = ParamSpec("P")
T = TypeVar("T")
UNDO_STEPS = 200


class Store(Protocol):
    def save(self, documents: Documents) -> None:
        """Takes one whole action, or its undoing. The log and the undo steps have moved by one at most."""


class Session(Generic[S, R]):
    def __init__(
        self,
        campaign: Campaign[S, R],
        log: Log | None = None,
        clock: float = 0.0,
        undo_steps: Iterable[Documents] = (),
        store: Store | None = None,
    ) -> None:
        self.campaign = campaign
        self.log = Log() if log is None else log
        # Seconds of play. It is outside undo, so that taking back a blow does not rewind a timer.
        self.clock = clock
        # For each of the last entries of the log, the documents as they were before it.
        self.undo_steps = deque(undo_steps, maxlen=UNDO_STEPS)
        self.dice: Dice = RandomDice()
        self.listeners: list[Callable[[], None]] = []
        self._store = store
        self._undone: list[Change] = []

    def draft(self) -> Draft[S, R]:
        return Draft(self.campaign, self.dice, self.clock)

    def do(
        self, command: Callable[Concatenate[Draft[S, R], P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs a command whole or, if it raises, not at all."""
        draft = self.draft()
        result = command(draft, *args, **kwargs)
        if change := draft.finish():
            self._undone.clear()
            self._advance(change)
        return result

    @property
    def undoable(self) -> Entry | None:
        return self.log[-1] if self.undo_steps else None

    @property
    def redoable(self) -> Entry | None:
        return self._undone[-1].entry if self._undone else None

    def undo(self) -> None:
        if self.undo_steps:
            before = self.undo_steps.pop()
            self._undone.append(
                Change(before, {key: self.campaign.get(key) for key in before}, self.log.pop())
            )
            self._install(before)

    def redo(self) -> None:
        if self._undone:
            self._advance(self._undone.pop())

    def save_clock(self) -> None:
        if self._store:
            self._store.save({})

    def _advance(self, change: Change) -> None:
        self.undo_steps.append(change.before)
        self.log.append(change.entry)
        self._install(change.after)

    def _install(self, documents: Documents) -> None:
        self.campaign = self.campaign.with_documents(documents.items())
        if self._store:
            self._store.save(documents)
        for listener in self.listeners:
            listener()
