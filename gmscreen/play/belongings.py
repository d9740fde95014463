"""What characters carry besides their arms: arrows, coins, balms, a rope."""

import itertools
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from gmscreen import cells
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Belonging, Character
from gmscreen.campaign.state import Campaign
from gmscreen.dice.notation import parse
from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.i18n import _, shown
from gmscreen.language import articles, number_words
from gmscreen.play import arms, turns
from gmscreen.play.arms import SPOILS as SPOILS
from gmscreen.text import clean_name

MOST = 999_999_999
_COUNT = r"[0-9]{1,3}(?: [0-9]{3})+|[0-9]+"
_COUNT_FIRST = re.compile(rf"(?P<count>{_COUNT})(?: ?[x×])? (?P<name>\D.*)")
_COUNT_LAST = re.compile(
    rf"(?P<name>.+?)(?: ?: ?| [x×] ?|× ?| ?(?P<open>\()[x×]? ?| )(?P<count>{_COUNT})(?(open)\))"
)
_IN_DICE = re.compile(r"(?:^|(?<=, ))[0-9]{0,2}[dD][0-9]{1,3}(?:[+x×][0-9]{1,3})?(?= \w)")
_NUMBERS = number_words.between(2, 10)
# “A key and 40 drachmas” is two things, and “bow and arrows” is one.
_AND = re.compile(
    rf"\s(?:et|and)\s(?=[0-9]|{articles.pattern(*articles.ALL, *_NUMBERS)})(?![^()]*\)|[^\[\]]*\])"
)


def read(text: str) -> tuple[Belonging, ...]:
    """“17 arrows”, “arrows 17”, “arrows (17)” and “arrows ×17” are counted, and “rope” is not."""
    return merged(map(_read_one, _items(text)))


def in_lot(text: str) -> tuple[Belonging, ...]:
    """Those that can be read. A scenario may write a whole sentence, which the GM has to shorten."""
    found: list[Belonging] = []
    for item in _items(text):
        with suppress(Refusal):
            found.append(_read_one(item))
    return merged(found)


def _items(text: str) -> list[str]:
    return cells.items(_AND.sub(", ", text.rstrip(" .")))


def rolled(text: str, dice: Dice) -> str:
    """Returns the list with each amount in dice, as in “2D6 coins”, replaced by what they give."""
    places = itertools.count()
    return _IN_DICE.sub(
        lambda found: str(max(0, parse(found[0]).roll(dice, f"amount/{next(places)}").total)), text
    )


def times(things: tuple[Belonging, ...], n: int) -> tuple[Belonging, ...]:
    if n == 1:
        return things
    return tuple(
        replace(each, count=n if each.count is None else min(MOST, each.count * n)) for each in things
    )


def _read_one(item: str) -> Belonging:
    first, _space, rest = item.partition(" ")
    if rest and first.lower() in _NUMBERS and not _COUNT_LAST.fullmatch(item[-cells.LONGEST_ITEM :]):
        item = f"{_NUMBERS[first.lower()]} {rest}"
    found = len(item) <= cells.LONGEST_ITEM and (_COUNT_LAST.fullmatch(item) or _COUNT_FIRST.fullmatch(item))
    if not found:
        return Belonging(clean_name(item))
    return Belonging(clean_name(found["name"]), cells.number(found["count"].replace(" ", ""), 0, MOST))


def write(belongings: tuple[Belonging, ...]) -> str:
    return ", ".join(each.name if each.count is None else f"{each.name} ×{each.count}" for each in belongings)


def owned_by(campaign: Campaign, owner: str) -> tuple[Belonging, ...]:
    return campaign.overview.spoils if owner == SPOILS else campaign.characters[owner].belongings


def is_looted(campaign: Campaign, who: str) -> bool:
    """Whether what they carry is taken from them, and not given."""
    return campaign.is_out(who) or who in campaign.overview.prisoners


def lootable(campaign: Campaign) -> list[str]:
    """The spoils of the last fights, then the fallen NPCs who still carry something. Mere arms come last."""
    carriers = (npc for npc in campaign.of_kind("npc") if any(each.count != 0 for each in npc.belongings))
    fallen = [npc.id for npc in carriers if is_looted(campaign, npc.id)]
    if campaign.overview.spoils:
        return [SPOILS, *fallen]
    return fallen + [SPOILS] * bool(arms.of(campaign, SPOILS))


def change(draft: Draft, who: str, belongings: tuple[Belonging, ...]) -> None:
    belongings = merged(belongings)
    if belongings != draft.character(who).belongings:
        _put(draft, who, belongings)
        draft.tell("belongings" if belongings else "carries_nothing", who, name=write(belongings))


def count(draft: Draft, who: str, name: str, number: int) -> None:
    owned = draft.character(who).belongings
    if _find(owned, name).count != number:
        _put(draft, who, tuple(Belonging(name, number) if each.name == name else each for each in owned))
        draft.tell("counted", who, name=name, n=number)


def counted(character: Character, words: Iterable[str]) -> list[Belonging]:
    """The counted belongings whose name has one of these words."""
    return [each for each in _named(character, words) if each.count is not None]


def has_one(character: Character, words: Iterable[str]) -> bool:
    return any(each.count != 0 for each in _named(character, words))


def _named(character: Character, words: Iterable[str]) -> list[Belonging]:
    keys = set(map(cells.loose, words))
    return [each for each in character.belongings if not keys.isdisjoint(map(cells.loose, each.name.split()))]


def use_one(draft: Draft, who: str, words: Sequence[str]) -> None:
    """Of a belonging whose name has one of these words. With no count, “balm” is one, and “balms” never run out."""
    user = draft.character(who)
    stock = counted(user, words)
    for each in stock:
        if each.count:
            count(draft, who, each.name, each.count - 1)
            return
    uncounted = (each for each in _named(user, words) if each.count is None)
    if single := next((each for each in uncounted if each.name.lower().split()[0] in words), None):
        change(draft, who, tuple(each for each in user.belongings if each != single))
    elif stock:
        message = _("{who} has run out of “{name}”. Change the count on the sheet to overrule that.")
        raise Refusal(message.format(who=draft.character(who).name, name=stock[0].name))


def give(
    draft: Draft, owner: str, receiver: str, given: tuple[Belonging, ...], used: Sequence[arms.Taken] = ()
) -> None:
    """A count that runs out stays on a sheet as 0, since it goes on being counted. `used` go on the sheet as arms."""
    if owner == receiver:
        raise Refusal(_("Choose someone else to receive them."), "receiver")
    if not (given or used):
        raise Refusal(_("Choose what changes hands."), "things")
    left = list(owned_by(draft.campaign, owner))
    is_loot = owner == SPOILS or (draft.character(owner).kind == "npc" and is_looted(draft.campaign, owner))
    for each in given:
        had = _find(left, each.name)
        remaining = (had.count or 0) - (each.count or 0)
        if remaining < 0:
            raise Refusal(_("There are only {n} of “{name}”.").format(n=had.count or 0, name=had.name))
        if had.count is None or (owner == SPOILS and not remaining):
            left.remove(had)
        else:
            left[left.index(had)] = replace(had, count=remaining)
    _put(draft, owner, tuple(left))
    # Counted ones, such as javelins, go on being counted.
    wielded = {one.listed_as for one in used if not one.says_more}
    carried = (each for each in given if each.count or each.name not in wielded)
    _put(draft, receiver, merged((*draft.character(receiver).belongings, *carried)))
    if is_loot and owner != SPOILS:
        draft.put(replace(draft.character(owner), loss=None))  # it is too late to parry the blow
    if is_loot and not draft.campaign.fight:
        turns.close_losses(draft)
    if is_loot:
        draft.tell("looted", receiver, name=in_words(given, used))
    else:
        draft.tell("given", owner, target=receiver, name=in_words(given, used))
    for taken in used:
        arms.take(draft, owner, receiver, taken)


def in_words(given: tuple[Belonging, ...], used: Sequence[arms.Taken]) -> str:
    return write((*given, *(Belonging(shown(each.piece.name)) for each in used if not each.listed_as)))


def holds(owned: Iterable[Belonging], things: str) -> bool:
    """Whether all those things are among them, in those very amounts."""
    return bool(lot := set(in_lot(things))) and lot <= set(owned)


def add_to_spoils(draft: Draft, found: tuple[Belonging, ...]) -> None:
    _put(draft, SPOILS, merged((*draft.campaign.overview.spoils, *found)))


def set_spoils_aside(draft: Draft) -> None:
    """What was not taken stays where it was found, and is no part of the next loot."""
    overview = draft.campaign.overview
    if overview.spoils:
        draft.put(
            replace(overview, spoils=(), left_earlier=merged((*overview.left_earlier, *overview.spoils)))
        )


def go_back_for_spoils(draft: Draft) -> None:
    add_to_spoils(draft, draft.campaign.overview.left_earlier)
    draft.put(replace(draft.campaign.overview, left_earlier=()))


def share(draft: Draft, owner: str, given: tuple[Belonging, ...]) -> tuple[Belonging, ...]:
    """Evenly among the PCs who are present and alive. Returns one share; what does not divide stays with the owner."""
    living = [pc.id for pc in draft.campaign.party()]
    one = tuple(
        Belonging(each.name, each.count // len(living))
        for each in given
        if each.count and living and each.count >= len(living)
    )
    if not one:
        raise Refusal(_("There is too little to go round. Choose who receives it."), "receiver")
    for who in living:
        if who != owner:
            give(draft, owner, who, one)
    return one


def gather_spoils(draft: Draft) -> None:
    """Extras go when the fight ends, which is just when the players search the fallen."""
    campaign = draft.campaign
    foes = [each for each in draft.fight.order if each.side == "foe"]
    fallen = [campaign.characters[each.id] for each in foes if not each.away and campaign.has_fallen(each.id)]
    taken = [campaign.characters[each.id] for each in foes if each.surrendered]
    extras = [foe for foe in (*fallen, *taken) if foe.kind == "extra"]
    set_spoils_aside(draft)
    add_to_spoils(draft, tuple(each for foe in extras for each in foe.belongings if each.count != 0))
    armed = (foe for foe in extras if draft.game.armoury.pieces(foe.sheet))
    dropped = tuple(foe.sheet for foe in armed for _member in range(campaign.head_count(foe.id)))
    beaten, prisoners = (tuple(foe.id for foe in each if foe.kind == "npc") for each in (fallen, taken))
    draft.put(replace(draft.campaign.overview, dropped=dropped, beaten=beaten, prisoners=prisoners))


def leave_spoils(draft: Draft) -> None:
    if SPOILS in lootable(draft.campaign):
        draft.put(replace(draft.campaign.overview, spoils=(), dropped=(), beaten=(), prisoners=()))
        draft.tell("spoils_left")


def _find(belongings: Iterable[Belonging], name: str) -> Belonging:
    for each in belongings:
        if each.name == name:
            return each
    raise Refusal(_("“{name}” is no longer there.").format(name=name))


def merged(belongings: Iterable[Belonging]) -> tuple[Belonging, ...]:
    """Those of one name are added up: two ropes that nobody counted are 2."""
    by_name: dict[str, Belonging] = {}
    for each in belongings:
        key = cells.loose(each.name) or each.name
        if known := by_name.get(key):
            number = sum(1 if one.count is None else one.count for one in (known, each))
            each = replace(known, count=min(number, MOST))
        by_name[key] = each
    return tuple(by_name.values())


def _put(draft: Draft, owner: str, belongings: tuple[Belonging, ...]) -> None:
    if owner == SPOILS:
        draft.put(replace(draft.campaign.overview, spoils=belongings))
    else:
        draft.put(replace(draft.character(owner), belongings=belongings))
