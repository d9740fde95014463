"""Those who take part in a simulated fight, as it begins."""

from typing import Generic

from gmscreen.campaign.model import Initiative, S
from gmscreen.values import Term, Value


class Tactics(Value, frozen=True):
    focus: bool = True  # on the weakest; otherwise a target at random
    keeps_guard: bool = True  # one action a round is kept for defence, in a game that has any
    heroic: bool = False  # spends points to stay alive


class Lasting(Value, frozen=True):
    term: Term
    crisis: bool
    rounds: int


class Entrant(Value, Generic[S], frozen=True):
    id: str
    name: str
    is_pc: bool
    is_foe: bool
    sheet: S
    initiative: Initiative
    actions: int
    actions_left: int
    had_turn: bool
    effects: tuple[Lasting, ...]
    arrives: int = 0
