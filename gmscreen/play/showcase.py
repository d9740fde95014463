"""What the GM chooses to put before the players, and the pictures kept in the campaign."""

import hashlib
import math
import re
import textwrap

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Picture, Showcase
from gmscreen.text import within_length

USUAL_PAGE, LONGEST_PAGE = 600, 900  # characters
_SENTENCE = re.compile(r".+?(?:[.!?…](?:\s?[»”\"])?\s+|\n+|$)", re.DOTALL)


def _put(draft: Draft, showcase: Showcase) -> None:
    draft.put(replace(draft.campaign.overview, showcase=showcase))


@registered
def keep_rolls_secret(draft: Draft, secret: bool) -> None:
    _put(draft, replace(draft.campaign.overview.showcase, secret_rolls=secret))
    draft.tell("rolls_secret" if secret else "rolls_public")


@registered
def show_npc_state(draft: Draft, shown: bool) -> None:
    _put(draft, replace(draft.campaign.overview.showcase, npc_state=shown))
    draft.tell("stage_changed")


@registered
def show(draft: Draft, text: str, picture: str | None, on_paper: bool = False) -> None:
    old = draft.campaign.overview.showcase
    text = within_length(text, limits.SCENE_LENGTH, "text")
    new = replace(old, text=text, picture=picture, page=0, on_paper=on_paper)
    if new != old:
        _put(draft, new)
        draft.tell("stage_changed")


def pages(text: str) -> list[str]:
    """Cuts a text that could not be read from across the room, between sentences if it can. There is at least one."""
    if len(text) <= LONGEST_PAGE:
        return [text]
    share, cut = len(text) / math.ceil(len(text) / USUAL_PAGE), [""]
    for sentence in _SENTENCE.findall(text):
        for piece in textwrap.wrap(sentence, LONGEST_PAGE, replace_whitespace=False, drop_whitespace=False):
            if cut[-1].strip() and len(cut[-1]) + len(piece) > min(1.15 * share, LONGEST_PAGE):
                cut.append("")
            cut[-1] += piece
    return [page.strip() for page in cut if page.strip()]


@registered
def turn_page(draft: Draft, by: int) -> None:
    """After the last page comes the first."""
    shown = draft.campaign.overview.showcase
    if (page := (shown.page + by) % len(pages(shown.text))) != shown.page:
        _put(draft, replace(shown, page=page))
        draft.tell("stage_changed")


def put_words_away(draft: Draft) -> None:
    """As play moves on. A picture stays, since it may be the map."""
    shown = draft.campaign.overview.showcase
    if shown.text and not shown.picture:
        _put(draft, replace(shown, text="", page=0, on_paper=False))


def picture_id(data: bytes) -> str:
    """It comes from the content, so that a picture is kept once."""
    return hashlib.sha256(data).hexdigest()[:24]


def add_picture(draft: Draft, data: bytes) -> str:
    """`data` has already been scaled down."""
    picture = Picture(picture_id(data), data)
    draft.put(picture)
    return picture.id


def set_portrait(draft: Draft, who: str, data: bytes | None) -> None:
    draft.put(replace(draft.character(who), portrait=add_picture(draft, data) if data else None))
    draft.tell("edited", who)
