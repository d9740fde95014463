"""Weapons and armour that change hands. They keep their figures and their wear."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.armoury import Piece
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import R, S
from gmscreen.campaign.state import Campaign
from gmscreen.cells import same_name
from gmscreen.i18n import shown

SPOILS = "spoils"  # stands for an owner's id


class Taken(NamedTuple):
    piece: Piece
    listed_as: str = ""  # the belonging that it is, if a text has named it
    is_new: bool = False  # it was read from that name, and is on nobody's sheet
    says_more: bool = False  # “the sergeant's sword (cursed)” stays among the belongings too


def of(campaign: Campaign, owner: str) -> list[Piece]:
    dropped = campaign.overview.dropped if owner == SPOILS else ()
    sheets = (*dropped, *(campaign.characters[who].sheet for who in _bearers(campaign, owner)))
    return [piece for sheet in sheets for piece in campaign.game.armoury.pieces(sheet)]


def take(draft: Draft, owner: str, receiver: str, taken: Taken) -> None:
    """Armour that it takes the place of is left with the loot."""
    armoury, before = draft.game.armoury, draft.sheet(receiver)
    if not taken.is_new:
        _take_from(draft, owner, taken.piece)
    draft.put_sheet(receiver, armoury.equipped(before, taken.piece))
    had = Counter([*armoury.pieces(before), *armoury.pieces(_holding(draft, taken.piece))])
    for piece in (had - Counter(armoury.pieces(draft.sheet(receiver)))).elements():
        overview = draft.campaign.overview
        draft.put(replace(overview, dropped=(*overview.dropped, _holding(draft, piece))))
        draft.tell("taken_off", receiver, name=shown(piece.name))


def _bearers(campaign: Campaign, owner: str) -> list[str]:
    """A beaten foe who is back on their feet has picked up their arms."""
    if owner != SPOILS:
        return [owner]
    return [*filter(campaign.has_fallen, campaign.overview.beaten), *campaign.overview.prisoners]


def _holding(draft: Draft[S, R], piece: Piece) -> S:
    return draft.game.armoury.equipped(draft.game.new_sheet("npc", draft.rules), piece)


def _take_from(draft: Draft, owner: str, piece: Piece) -> None:
    armoury, overview = draft.game.armoury, draft.campaign.overview
    for who in _bearers(draft.campaign, owner):
        if piece in armoury.pieces(draft.sheet(who)):
            draft.put_sheet(who, armoury.without(draft.sheet(who), piece))
            # A stat block may list the same axe as a weapon and as loot.
            bearer = draft.character(who)
            others = (
                each for each in bearer.belongings if each.count or not same_name(each.name, piece.name)
            )
            draft.put(replace(bearer, belongings=tuple(others)) if bearer.kind != "pc" else bearer)
            return
    dropped = list(overview.dropped)
    place = next(n for n, sheet in enumerate(dropped) if piece in armoury.pieces(sheet))
    dropped[place] = armoury.without(dropped[place], piece)
    draft.put(replace(overview, dropped=tuple(filter(armoury.pieces, dropped))))
