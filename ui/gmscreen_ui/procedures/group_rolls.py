"""What the rolls of a group have in common."""

from collections.abc import Sequence

from gmscreen.campaign.draft import Draft
from gmscreen.i18n import _, ngettext
from gmscreen.notation.links import WrittenDamage
from gmscreen.play import contests, identity
from gmscreen.powers.model import LARGEST_MODIFIER
from gmscreen_ui.forms.answers import Answers
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk

# These may come between a roll and its damage.
_SHOWING = ("text_shown", "handout_shown", "handout_withdrawn", "stage_changed", "approved")


def ask_label(draft: Draft, card: Card) -> None:
    """What the roll is for. It heads the form, and the entry in the log."""
    label = card.text("label", _("Label"), placeholder=_("optional"))
    card.form.title = label or card.form.title
    contests.label(draft, label)


def ask_shared(draft: Draft, card: Card, label_card: Card | None = None) -> int:
    """The label, and the modifier that everyone has."""
    modifier = card.number("modifier", _("Mod."), 0, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    ask_label(draft, label_card or card)
    return modifier


def some_or_all(draft: Draft, card: Card, with_the_fallen: bool = False) -> list[str]:
    """The party, unless the GM clicks the names of those who alone are meant."""
    campaign = draft.campaign
    able = [pc for pc in campaign.at_the_table() if with_the_fallen or not campaign.is_out(pc.id)]
    hint = _("Only those whom you click")
    named = [pc.id for pc in able if len(able) > 1 and card.toggle(f"only/{pc.id}", pc.name, hint=hint)]
    return named or [pc.id for pc in able if not pc.elsewhere]


def are_named(form: Form) -> bool:
    return any(on for key, on in form.all_given().items() if key.startswith("only/"))


def ask_who_is_there(draft: Draft, card: Card) -> None:
    """The answer holds until the GM changes it."""
    if len(pcs := draft.campaign.at_the_table()) > 1:
        card.say(_("Who is there"))
        identity.set_party(
            draft, [pc.id for pc in pcs if card.toggle(f"there/{pc.id}", pc.name, not pc.elsewhere)]
        )


def narrowed(form: Form, group: list[str], offer: Card) -> list[str]:
    """A text asks the party to roll, and often only some of them try."""
    rolled = [who for who in group if form.dice.has_faces(who)]
    is_partial = 0 < len(rolled) < len(group)
    return (
        rolled
        if is_partial and offer.toggle("rolled", _("Only those who have rolled"), hotkey="O")
        else group
    )


def tally(draft: Draft, form: Form, passed: Sequence[bool | None]) -> None:
    """None stands for a roll whose dice are not in."""
    known = [each for each in passed if each is not None]
    contests.tally(draft, known)
    if known and len(passed) > 1:
        said = ngettext("{n} success out of {rolls}.", "{n} successes out of {rolls}.", sum(known))
        form.section("tally").say(said.format(n=sum(known), rolls=len(known)), "plain", "strong")


def is_unsure_who(desk: Desk) -> bool:
    """The sheet of an NPC who is in no fight may only be the last one read."""
    who = desk.campaign.characters.get(desk.selection.who or "")
    return who is not None and who.kind != "pc" and desk.campaign.combatant(who.id) is None


def at_its_victims(desk: Desk, damage: WrittenDamage) -> Answers:
    """Aims a form at whoever has just failed an action roll or, if the text says so, at the whole party."""
    if damage.to_all:
        return {"party": True}
    played = (each for each in reversed(desk.session.log) if each.facts[-1].kind not in _SHOWING)
    failed = contests.who_failed(last) if (last := next(played, None)) else []
    if len(failed) == 1:
        return {"target": failed[0]}
    return {"several": True, "target": failed[0]} | {f"also/{who}": True for who in failed} if failed else {}
