"""A whole game: its rules for sheets and turns, its demo, and its part in import and in the forecast."""

from abc import abstractmethod
from collections.abc import Iterable

from gmscreen.campaign.draft import TurnRules
from gmscreen.campaign.model import R, S
from gmscreen.campaign.prep import Prep
from gmscreen.campaign.session import Session
from gmscreen.forecast.battle import Simulator
from gmscreen.recap.vocabulary import Vocabulary
from gmscreen.scenario.folding import Folded
from gmscreen.scenario.links import Link


class Game(TurnRules[S, R]):
    prep: Prep[S, R]
    simulator: Simulator[S, R]
    vocabulary: Vocabulary

    @abstractmethod
    def write_demo(self, session: Session[S, R]) -> None: ...

    @abstractmethod
    def find_rolls(self, text: Folded) -> Iterable[Link]:
        """The rolls that a paragraph of a scenario asks for."""
