"""The library of pictures and texts for the players. Only `show` and `show_text` put one before them."""

import hashlib

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign import asides
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.ids import new_id
from gmscreen.campaign.model import Handout
from gmscreen.campaign.state import Campaign
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.play import showcase
from gmscreen.text import within_length

_TITLE_FROM_TEXT = 40


def in_order(campaign: Campaign) -> list[Handout]:
    return sorted(campaign.handouts.values(), key=lambda handout: (handout.position, handout.id))


def is_showing(campaign: Campaign, handout: Handout) -> bool:
    shown = campaign.overview.showcase
    has_content = bool(handout.text or handout.picture)
    return has_content and (shown.text, shown.picture) == (handout.text, handout.picture)


def showing(campaign: Campaign) -> str:
    """What to call what the players see; empty if they see no picture and no text."""
    shown = campaign.overview.showcase
    if not shown.text and not shown.picture:
        return ""
    titles = (handout.title for handout in in_order(campaign) if is_showing(campaign, handout))
    return next(titles, None) or title_for("", shown.text)


def key(text: str, picture: str | None = None) -> str:
    """Stands for exactly what the players would see, so that any change needs a new look."""
    return hashlib.sha256(f"{picture or ''}/{text}".encode(errors="replace")).hexdigest()[:12]


def is_approved(campaign: Campaign, text: str, picture: str | None = None) -> bool:
    """Whether the GM has seen it as the players will. What they have been shown counts."""
    seen = (each for each in campaign.handouts.values() if each.seen)
    return key(text, picture) in campaign.overview.approved or any(
        (each.text, each.picture) == (text, picture) for each in seen
    )


def approve(draft: Draft, text: str, picture: str | None = None) -> None:
    """As part of a larger action."""
    overview = draft.campaign.overview
    if key(text, picture) not in overview.approved:
        draft.put(replace(overview, approved=(*overview.approved, key(text, picture))))


def put(draft: Draft, title: str, text: str = "", picture: bytes | None = None) -> str:
    """As part of a larger action, and without approving it. The same picture and text are kept once."""
    picture_id = showcase.add_picture(draft, picture) if picture else None
    text = _checked(text, picture_id)
    library = draft.campaign.handouts.values()
    if same := next((each for each in library if (each.text, each.picture) == (text, picture_id)), None):
        return same.id
    position = max((each.position for each in library), default=0) + 1
    handout = Handout(new_id(), title_for(title, text), text, picture_id, position=position)
    draft.put(handout)
    return handout.id


def add(draft: Draft, title: str, text: str = "", picture: bytes | None = None) -> str:
    """For what the GM has typed or chosen for the players, which needs no other look."""
    before = draft.campaign
    handout_id = put(draft, title, text, picture)
    if handout_id not in before.handouts:
        handout = draft.campaign.handouts[handout_id]
        approve(draft, handout.text, handout.picture)
        draft.tell("handout_saved", name=handout.title)
    return handout_id


def edit(draft: Draft, handout_id: str, title: str, text: str) -> None:
    """A text that is retyped no longer follows its scene. The players see the old one until it is shown again."""
    old = draft.campaign.handouts[handout_id]
    new = replace(old, title=title_for(title, text), text=_checked(text, old.picture))
    if new.text != old.text:
        new = replace(new, scene=None, label="", words="")
        approve(draft, new.text, new.picture)
    if new != old:
        draft.put(new)
        draft.tell("handout_saved", name=new.title)


def mark_seen(draft: Draft, handout_id: str, seen: bool) -> None:
    handout = draft.campaign.handouts[handout_id]
    if seen != handout.seen:
        draft.put(replace(handout, seen=seen))
        draft.tell("handout_saved", name=handout.title)


def delete(draft: Draft, handout_id: str) -> None:
    handout = draft.campaign.handouts[handout_id]
    draft.tell("handout_deleted", name=handout.title)
    if is_showing(draft.campaign, handout):
        showcase.show(draft, "", None)
    draft.remove(handout)


@registered
def show(draft: Draft, handout_id: str) -> None:
    handout = draft.campaign.handouts[handout_id]
    draft.put(replace(handout, seen=True))
    approve(draft, handout.text, handout.picture)
    draft.tell(
        "handout_shown", name=handout.title, handout=handout_id, key=key(handout.text, handout.picture)
    )
    showcase.show(draft, handout.text, handout.picture, on_paper=not handout.picture)


@registered
def show_text(draft: Draft, text: str) -> None:
    """Words of a scene, which need no place in the library."""
    approve(draft, text)
    draft.tell("text_shown", name=title_for("", text), opening=asides.opening(text), key=key(text))
    showcase.show(draft, text, None)


@registered
def withdraw(draft: Draft) -> None:
    if name := showing(draft.campaign):
        draft.tell("handout_withdrawn", name=name)
        showcase.show(draft, "", None)


def _checked(text: str, picture: str | None) -> str:
    if not text.strip() and not picture:
        raise Refusal(_("Choose a picture or type a text."), "text")
    return within_length(text.strip(), limits.SCENE_LENGTH, "text")


def title_for(title: str, text: str) -> str:
    most = limits.NAME_LENGTH if title.strip() else _TITLE_FROM_TEXT
    words = " ".join((title.strip() or text).split()) or _("Picture")
    return words if len(words) <= most else words[: most - 1].rstrip() + "…"
