"""What one game offers to make powers and effects from."""

from gmscreen.powers.model import Condition
from gmscreen.values import Bilingual, Name, Value

POISONED, BURNING = Bilingual("Poisoned", "Empoisonné"), Bilingual("Burning", "En feu")
STUNNED, PRONE = Bilingual("Stunned", "Étourdi"), Bilingual("Prone", "À terre")


class Kit(Value, frozen=True):
    # What a roll to resist is made of, by the names that the sheet has for them.
    first_scores: dict[str, Name]
    second_scores: dict[str, Name]
    ready: tuple[Condition, ...]
    rolls_pairs: bool = False  # a roll always has two scores, which may be the same
    has_extra_dice: bool = False
    has_horrors: bool = False
