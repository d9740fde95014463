"""An open campaign: the one path by which it is changed, saved, logged and undone."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar

from gmscreen.campaign.draft import Change, Draft
from gmscreen.campaign.log import Entry
from gmscreen.campaign.model import Document, R, S
from gmscreen.campaign.state import Campaign, Key
from gmscreen.dice.source import Dice, RandomDice

P = ParamSpec("P")
T = TypeVar("T")
UNDO_STEPS = 1000


class Store(Protocol):
    def save(self, documents: Mapping[Key, Document | None], log: list[Entry], clock: float) -> None:
        """Takes one whole action. The log has grown or shrunk at its end only."""


class Session(Generic[S, R]):
    def __init__(
        self,
        campaign: Campaign[S, R],
        log: list[Entry] | None = None,
        clock: float = 0.0,
        store: Store | None = None,
    ) -> None:
        self.campaign = campaign
        self.log = log or []
        # Seconds of play. It is outside undo, so that taking back a blow does not rewind a timer.
        self.clock = clock
        self.dice: Dice = RandomDice()
        self.listeners: list[Callable[[], None]] = []
        self._store = store
        self._done: deque[Change] = deque(maxlen=UNDO_STEPS)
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
        return self._done[-1].entry if self._done else None

    @property
    def redoable(self) -> Entry | None:
        return self._undone[-1].entry if self._undone else None

    def undo(self) -> None:
        if self._done:
            change = self._done.pop()
            self._undone.append(change)
            self.log.pop()
            self._install(change.before)

    def redo(self) -> None:
        if self._undone:
            self._advance(self._undone.pop())

    def save_clock(self) -> None:
        if self._store:
            self._store.save({}, self.log, self.clock)

    def _advance(self, change: Change) -> None:
        self._done.append(change)
        self.log.append(change.entry)
        self._install(change.after)

    def _install(self, documents: Mapping[Key, Document | None]) -> None:
        self.campaign = self.campaign.with_documents(documents.items())
        if self._store:
            self._store.save(documents, self.log, self.clock)
        for listener in self.listeners:
            listener()
