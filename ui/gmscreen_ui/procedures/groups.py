"""What the rolls of a group have in common."""

from collections.abc import Sequence

from gmscreen.campaign import contests
from gmscreen.campaign.draft import Draft
from gmscreen.i18n import _, ngettext
from gmscreen.powers.model import LARGEST_MODIFIER
from gmscreen_ui.forms.model import Card, Form, Procedure


def ask_label(draft: Draft, card: Card) -> None:
    """What the roll is for. It heads the form, and the entry in the log."""
    label = card.text("label", _("Label"), placeholder=_("optional"))
    card.form.title = label or card.form.title
    contests.label(draft, label)


def ask_shared(draft: Draft, card: Card) -> int:
    """The label, and the modifier that everyone has."""
    modifier = card.number("modifier", _("Mod."), 0, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    ask_label(draft, card)
    return modifier


def tally(draft: Draft, form: Form, passed: Sequence[bool | None]) -> None:
    """None stands for a roll whose dice are not in."""
    known = [each for each in passed if each is not None]
    contests.tally(draft, known)
    if known and len(passed) > 1:
        said = ngettext("{n} success out of {rolls}.", "{n} successes out of {rolls}.", sum(known))
        form.section("tally").say(said.format(n=sum(known), rolls=len(known)), "plain", "strong")


def at_the_dice(procedure: Procedure) -> Procedure:
    """For a form whose questions the text has answered."""

    def run(draft: Draft, form: Form) -> None:
        form.starts_at_the_dice = True
        procedure(draft, form)

    return run
