"""What there is to know about one character, or one group of rabble."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from gmscreen import limits
from gmscreen.dice.notation import parse
from gmscreen.powers.model import Power
from gmscreen.values import Count, Name, Term, Value

Rank = Literal["hero", "rival", "tough", "rabble", "creature"]
Attribute = Literal["strength", "agility", "mind", "appeal"]
Ability = Literal["initiative", "melee", "ranged", "defence"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
ABILITIES: tuple[Ability, ...] = get_args(Ability)
Stance = Literal["normal", "offensive", "reckless", "defensive", "total"]
TwoWeapons = Literal["no", "parry", "strike"]
Shield = Literal["none", "small", "large"]
WeaponKind = Literal["melee", "ranged", "unarmed"]
# The kinds of action that a precise strike can hinder.
Hindrance = Literal["melee", "ranged", "strength", "agility", "mind", "appeal"]
Size = Literal[
    "tiny",
    "very_small",
    "small",
    "medium",
    "large",
    "very_large",
    "huge",
    "massive",
    "colossal",
    "gigantic",
    "immense",
    "monstrous",
]
OrderRank = Literal["rival", "tough", "rabble"]
# What a boon or a flaw does. The first six are dice, and "called" is a die only when the GM says so.
TraitEffect = Literal[
    "called",
    "attack",
    "weapon",
    "unarmed",
    "reaction",
    "healing",
    "vitality",
    "points",
    "protection",
    "strong_fists",
    "strong_shot",
    "war_cry",
    "inspire",
    "recovery",
    "harness",
]
Gift = Literal["faith", "sorcery"]

LOWEST_ATTRIBUTE, HIGHEST_ATTRIBUTE = -1, 5
HIGHEST_CAREER = 5
WIDEST_SCORE = 30  # creatures go far outside a person's range
Score = Annotated[int, Meta(ge=-WIDEST_SCORE, le=WIDEST_SCORE)]
Metres = Count | Annotated[float, Meta(ge=0)]


class Weapon(Value, frozen=True):
    name: Name
    damage: str
    kind: WeaponKind = "melee"  # "unarmed" also covers fangs and claws, which cannot be dropped or destroyed
    state: Literal["ready", "dropped", "destroyed"] = "ready"
    range_step: Metres = 0  # a melee weapon that has one can be thrown
    two_hands: bool = False
    ignores_shields: bool = False
    reload: Count = 0  # rounds between two shots
    printed: bool = False  # one of the rabble deals this damage, and not what rabble usually do

    def __post_init__(self) -> None:
        parse(self.damage)


class Armour(Value, frozen=True):
    name: Name
    rolled: str
    fixed: Count
    agility_penalty: Count = 0
    natural: bool = False  # a hide, which hinders no spell and is no loot

    def __post_init__(self) -> None:
        parse(self.rolled)


class Career(Value, frozen=True):
    name: Name
    rank: Count = 0
    heals: bool = False
    gift: Gift | None = None  # in a catalogue only: the career of that name on a sheet brings it


class Trait(Value, frozen=True):
    """A boon or a flaw, and what it does."""

    name: Name
    effect: TraitEffect = "called"
    amount: Score = 1  # dice or points; below 0 for a flaw
    weapons: tuple[Name, ...] = ()  # those that the effects "weapon" and "strong_shot" are for


class Guard(Value, frozen=True):
    """How the character fights just now. It goes when the fight ends."""

    stance: Stance = "normal"
    two_weapons: TwoWeapons = "no"
    shield_used: bool = False
    offhand_used: bool = False
    attacks_due: Count = 0  # from a Carnage
    members_used: Count = 0  # of a horde that is split between several foes, this round
    winded: bool = False  # the next action is lost
    # Dice to attack with, from a war cry or an inspiring word.
    spurs: tuple[Term, ...] = ()
    next_spurs: tuple[Term, ...] = ()  # those that came after this round's turn
    two_handed: bool | None = None  # whether the weapon in hand takes both; None goes by the first weapon
    reloading: Count = 0  # rounds before the next shot
    acts_last: bool = False  # this round's turn has been put off
    floored: bool = False  # knocked down: the next action has a penalty die
    career_used: bool = False  # on an attack or its damage


class DailyUse(Value, frozen=True):
    """The last use of a boon that is free once a day."""

    effect: TraitEffect
    day: Count


class Drain(Value, frozen=True):
    """The arcane power that is spent, by how it comes back."""

    by_noon: Count = 0
    daily: Count = 0
    monthly: Count = 0
    days: Count = 0  # since the monthly part was first spent, or last came back


class Sheet(Value, frozen=True, cache_hash=True):
    rank: Rank = "tough"
    strength: Score = 0
    agility: Score = 0
    mind: Score = 0
    appeal: Score = 0
    initiative: Score = 0
    melee: Score = 0
    ranged: Score = 0
    defence: Score = 0
    attack_bonus: Score = 0  # a creature's whole bonus to hit
    actions: Annotated[int, Meta(ge=1, le=limits.ACTIONS)] = 1  # a creature's attacks in a round
    acts_as: OrderRank = "rival"  # a creature's place in the order of play
    vitality: Count = 0  # when unhurt; 0 follows the rank and the house rules
    points: Count | None = None  # hero or villainy points when full; None follows the house rules
    careers: tuple[Career, ...] = ()
    boons: tuple[Name, ...] = ()
    flaws: tuple[Name, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    helmet: bool = False
    shield: Shield = "none"
    members: Annotated[int, Meta(ge=1)] = 1

    wounds: Count = 0  # for rabble, those of the member in front
    old_wounds: Count = 0  # the part that a short rest can no longer mend
    fallen: Count = 0
    stable: bool = False
    points_spent: int = 0  # below 0 for points above the maximum
    mesure_due: Count = 0
    hindrances: tuple[Hindrance, ...] = ()
    protection_lost: Count = 0
    guard: Guard = Guard()

    # The boons and flaws that act by themselves, copied from the catalogue. Any other is only a name.
    traits: tuple[Trait, ...] = ()
    size: Size | None = None  # of a creature
    xp: Count = 0  # left to spend
    xp_spent: Count = 0
    bruises: Count = 0  # the part of the wounds that came from bare hands
    tended: bool = False  # a healer has seen to the wounds since the last of them
    calls: tuple[DailyUse, ...] = ()
    powers: tuple[Power, ...] = ()
    # When full. None follows the rank of priest or of sorcerer, and is nothing without one.
    faith: Count | None = None
    arcane: Count | None = None
    faith_spent: Count = 0
    arcane_lost: Count = 0  # for good
    drain: Drain = Drain()
    # Made before format 3: vitality, and the damage of rabble, are worked out as they were then.
    old_figures: bool = False

    def score(self, name: Attribute | Ability) -> int:
        value: int = getattr(self, name)
        return value

    @property
    def removable_armour(self) -> Armour | None:
        """A creature's protection is always its hide."""
        return self.armour if self.armour and not self.armour.natural and self.rank != "creature" else None

    @property
    def has_two_weapons(self) -> bool:
        at_hand = sum(each.kind == "melee" and each.state == "ready" for each in self.weapons)
        return at_hand > 1 and self.rank != "creature"

    @property
    def two_weapons(self) -> TwoWeapons:
        """How they use them, for as long as they have both."""
        return self.guard.two_weapons if self.guard.two_weapons != "no" and self.has_two_weapons else "no"

    def trait_total(self, effect: TraitEffect) -> int:
        return sum([trait.amount for trait in self.traits if trait.effect == effect])
