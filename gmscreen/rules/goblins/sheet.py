"""What there is to know about one character."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from gmscreen.dice.notation import parse
from gmscreen.powers.model import Power
from gmscreen.values import Count, Name, Value

Characteristic = Literal["FOR", "AGL", "CON", "ESP", "PER", "CHA"]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
PHYSICAL = frozenset({"FOR", "AGL", "CON"})
Pair = tuple[Characteristic, Characteristic]
Location = Literal["body", "head"]
Point = Literal["luck", "will", "courage"]
POINTS: tuple[Point, ...] = get_args(Point)

LOWEST_SCORE, HIGHEST_SCORE = 1, 6
Score = Annotated[int, Meta(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]


class Weapon(Value, frozen=True):
    name: Name
    damage: str
    natural: bool = False
    broken: bool = False
    ranged: bool = False  # R22: it attacks as a throw does

    def __post_init__(self) -> None:
        parse(self.damage)


class Armour(Value, frozen=True):
    name: Name
    quality: Count
    cumul: Count
    covers: Location = "body"
    wear: Count = 0
    natural: bool = False  # a hide never wears, so its cumul is only its quality

    @property
    def cumul_left(self) -> int:
        return max(0, self.cumul - self.wear)

    def with_cumul_left(self, left: int) -> "Armour":
        return replace(self, wear=max(0, self.cumul - left))


class Trait(Value, frozen=True):
    """A talent or a weakness."""

    name: Name
    level: Count
    combat: bool = False  # counted in attacks and parries unless the GM says otherwise


class Mind(Value, frozen=True):
    """R20: a row of boxes ticked up to `depth`, and the boxes that are scarred, covered or not."""

    depth: Count = 0
    scars: tuple[Count, ...] = ()


class Horror(Value, frozen=True):
    """A horror that the character faced without flinching, and when."""

    name: str
    day: int


class LedgerLine(Value, frozen=True):
    day: int
    kind: Literal["award", "debt", "characteristic", "talent", "new_talent", "weakness", "heroism"]
    subject: Name
    xp: int


class Sheet(Value, frozen=True, cache_hash=True):
    FOR: Score = 3
    AGL: Score = 3
    CON: Score = 3
    ESP: Score = 3
    PER: Score = 3
    CHA: Score = 3
    important: bool = False
    schooled: bool = False
    stage_size: Count = 0  # 0 follows the house rule
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    talents: tuple[Trait, ...] = ()
    weaknesses: tuple[Trait, ...] = ()

    wounds: Count = 0
    fate: Literal["alive", "knocked_out", "dead"] = "alive"
    mind: Mind = Mind()
    horrors: tuple[Horror, ...] = ()
    scar_roll_day: int | None = None
    scar_tries: Count = 0  # weekly rolls earned by rest and not yet made
    # For each week of the last rest that earned one, the scars that later weeks uncovered.
    scars_to_come: tuple[Count, ...] = ()

    luck: Count = 0
    will: Count = 0
    courage: Count = 0
    waiting: tuple[Point, ...] = ()  # points spent on the next roll that they fit
    xp_debt: Count = 0
    ledger: tuple[LedgerLine, ...] = ()

    powers: tuple[Power, ...] = ()
    actions: Count = 0  # in a round, by the GM's word; 0 follows AGL

    def score(self, name: Characteristic | Point) -> int:
        value: int = getattr(self, name)
        return value
