"""What words of a text can stand for."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from gmscreen.campaign.model import Handout
from gmscreen.campaign.state import Campaign
from gmscreen.language.folding import Folded
from gmscreen.values import Name, Value

HELD = "held back\n"


class WrittenRoll(Value, frozen=True):
    """A roll of the game's own."""

    scores: tuple[str, ...]
    modifier: int = 0
    kind: Literal["action", "composure", "reaction"] = "action"
    action: Name | None = None  # if the text names one of the game's
    extra_dice: int = 0  # bonus dice or, below zero, penalty dice
    career: str = ""  # folded; the word added to the score, which may name one
    is_opposed: bool = False
    against: tuple[str, ...] = ()  # the other side's scores, if the text names them
    against_figure: int | None = None  # of their one score, as in “against Kleon (Mind 2)”


class WrittenDamage(Value, frozen=True):
    dice: str
    armour: bool = True
    to_the_head: bool = False
    to_all: bool = False  # of the party


class WrittenDice(Value, frozen=True):
    dice: str


class Mention(Value, frozen=True):
    character: str
    count: int | str | None = None  # a text is dice, or so many for each PC
    more: bool = False  # "two more guards"


class Place(Value, frozen=True):
    kind: Literal["scene", "handout", "web"]
    address: str  # an id, or a web address


class Loot(Value, frozen=True):
    things: str  # as belongings are typed
    is_for_each: bool = False


class Award(Value, frozen=True):
    """Experience."""

    points: int


class Aside(Value, frozen=True):
    """Words of a text for the players that are held back from them, unless the GM has put them back."""

    words: str
    is_released: bool = False
    is_plain: bool = False  # an ordinary sentence, which they get unless the GM has held it back

    @property
    def key(self) -> str:
        """What a scene's `released` holds once the GM has reversed the usual outcome."""
        return HELD + self.words if self.is_plain else self.words

    def toggled_in(self, released: Iterable[str]) -> list[str]:
        is_as_usual = self.is_released == self.is_plain
        return [each for each in released if each != self.key] + [self.key] * is_as_usual


Target = WrittenRoll | WrittenDamage | WrittenDice | Mention | Place | Loot | Award | Aside


class Link(NamedTuple):
    start: int
    end: int
    target: Target


# A game's rolls in a paragraph, by their place in the folded text.
FindRolls = Callable[[Folded], Iterable[Link]]

# The addresses of links made by hand. An id outlives a rename.
AddressKind = Literal["character", "scene", "handout", "phrase"]
SCHEME = "gmscreen:"
UNLINKED = f"{SCHEME}none"


def address(kind: AddressKind, what: str) -> str:
    return f"{SCHEME}{kind}/{what}"


def handout_of(campaign: Campaign, figure_address: str) -> Handout | None:
    return campaign.handouts.get(figure_address.removeprefix(address("handout", "")))


def without_overlaps(found: Iterable[Link]) -> list[Link]:
    """Returns the links in the order of the text. Of two that overlap, the one found first stays."""
    taken: set[int] = set()
    kept = []
    for link in found:
        if taken.isdisjoint(span := range(link.start, link.end)):
            taken.update(span)
            kept.append(link)
    return sorted(kept, key=lambda link: link.start)
