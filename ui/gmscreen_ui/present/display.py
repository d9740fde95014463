"""What a game hands to the shared widgets to draw. No Qt here."""

import re
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Generic, Literal, TypeVar
from unicodedata import bidirectional

from gmscreen.dice.odds import AttackOdds, TooManyDice
from gmscreen.i18n import _, language, shown
from gmscreen.text import figure
from gmscreen.values import Term, Value

Tone = Literal["plain", "muted", "accent", "good", "warn", "bad", "mind"]
ButtonLook = Literal["normal", "primary", "chip", "flat", "quiet", "field"]
T_co = TypeVar("T_co", bound=Hashable, covariant=True)


class Option(Value, Generic[T_co], frozen=True):
    value: T_co
    label: str
    detail: str = ""
    number: int | None = None  # typing it picks this option
    is_countable: bool = False  # there can be several of it


NEW = "new/"  # begins the value of an option that stands for someone who is not in the campaign yet
TIMES = " times "  # in the value of a pick, between a number and an id
COUNTED = re.compile(r"([1-9][0-9]{0,2}) (\D+)")  # “3 pirates”


def several_of(option: Option[Hashable], count: int) -> Option[str]:
    return Option(f"{count}{TIMES}{option.value}", f"{count} × {option.label}", option.detail)


def someone_new(name: str) -> Option[str]:
    return Option(NEW + name, name, _("someone new"))


class Badge(Value, frozen=True):
    text: str
    tone: Tone = "plain"


class Gauge(Value, frozen=True):
    filled: int
    full: int
    text: str
    tone: Tone = "good"
    segments: int = 1
    was: int | None = None  # drawn faintly, to show what is about to change
    scars: tuple[int, ...] = ()  # boxes counted from the full end


class Summary(Value, frozen=True):
    """A character at a glance."""

    health: Gauge
    state: str  # in words, with no number: the players may be shown this
    badges: tuple[Badge, ...] = ()
    gear: str = ""
    starred: bool = False
    condition: Badge | None = None  # dead, dying or otherwise unable to play; also among the badges
    reserve: str = ""  # what else a player wants to see of their own character
    heroism: tuple[tuple[str, int], ...] = ()  # the points left by name, where `reserve` is something else
    gifts: str = ""  # the pools that only some have, such as faith
    points_in_short: str = ""  # for a narrow place
    bearing: tuple[str, ...] = ()  # those of the badges that anyone in the fight can see


def percent(chance: Fraction | float) -> str:
    """Never rounds a possibility to 0 or a risk to 100."""
    number = round(100 * chance)
    text = "< 1" if number == 0 and chance > 0 else "> 99" if number == 100 and chance < 1 else str(number)
    return _("{number}%").format(number=text)


def decimal(number: Fraction | float) -> str:
    text = f"{round(float(number), 1) + 0:.1f}".replace("-", "−")
    return text.replace(".", ",") if language() == "fr" else text


def expectation(reckon: Callable[[], AttackOdds]) -> str:
    """An attack's exact odds; nothing if its dice are too many to go through."""
    try:
        odds = reckon()
    except TooManyDice:
        return ""
    words = _("Hits {hits} · puts down {fells} · {damage} on average")
    return words.format(hits=percent(odds.hits), fells=percent(odds.fells), damage=decimal(odds.damage))


def spell_out(terms: tuple[Term, ...]) -> str:
    """FOR 4 + AGL 4 − wounds 2."""
    first = (f"{shown(term.source)} {figure(term.value)}" for term in terms[:1])
    rest = (f"{'−' if term.value < 0 else '+'} {shown(term.source)} {abs(term.value)}" for term in terms[1:])
    return " ".join((*first, *rest))


def out_of(points: int, full: int) -> str:
    return f"{figure(points)}/{full}"


def isolated(name: str) -> str:
    """Keeps a right-to-left name from turning round the arrow or the figures beside it."""
    return f"\u200e{name}\u200e" if any(bidirectional(letter) in ("R", "AL") for letter in name) else name


class Offer(Value, frozen=True):
    """A line of a right-click menu."""

    label: str
    run: Callable[[], object]
