"""The parts of a house rules page that every game has."""

from collections.abc import Callable
from typing import TypeVar

from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import R, S
from gmscreen.i18n import _
from gmscreen_ui.forms.model import Card, Form

T = TypeVar("T")
MOST_OWN_ITEMS = 200


def begin(draft: Draft[S, R], form: Form) -> R:
    """The rules that the page starts from."""
    form.title = _("House rules")
    head = form.section("head")
    head.say(
        _(
            "Where the game’s screen is silent, we had to assume something. Each card says what is the game’s and what is ours. Changes apply to this campaign, and can be undone."
        ),
        look="body",
    )
    defaults = head.toggle("defaults", _("Start again from our assumptions, without your own lists"))
    return draft.game.rules_type() if defaults else draft.rules


def assumption(form: Form, title: str, explanation: str) -> Card:
    card = form.card(title, title)
    card.note = explanation
    return card


def own_list(
    form: Form, key: str, title: str, items: tuple[T, ...], blank: T, ask: Callable[[Card, T, str], T]
) -> tuple[T, ...]:
    added = form.section(key, title).number(f"{key}/added", _("New entries"), 0, 0, MOST_OWN_ITEMS)
    kept = []
    for index, item in enumerate((*items, *[blank] * added)):
        card = form.card(f"{key}{index}")
        edited = ask(card, item, f"{key}{index}/")
        if index >= len(items) or not card.toggle(f"{key}{index}/remove", _("Remove"), tone="bad"):
            kept.append(edited)
    return tuple(kept)
