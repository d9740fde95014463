"""Damage and healing that need no attack."""

from gmscreen.campaign.calls import registered
from gmscreen.games.goblins import GoblinDraft, combat
from gmscreen.i18n import _
from gmscreen.play import belongings
from gmscreen.rules.goblins.health import BALM, BALM_WORDS
from gmscreen.rules.goblins.sheet import Location
from gmscreen.text import signed
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.goblins import status
from gmscreen_ui.games.goblins.attack import locations
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.procedures import common_questions


@registered
def damage(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title = _("Damage")
    targets = common_questions.targets(desk, draft, form, hostile=True)
    card = form.card("amount")
    amount = common_questions.amount(form, card, _("Damage"))
    places: dict[Location | None, str] = dict((*locations().items(), (None, _("Ignore armour"))))
    location = card.choice("location", _("Aim"), places, "body")
    for target, result, points in common_questions.affected(draft, form, targets, amount):
        harm = combat.hurt(draft, target.id, points, location)
        status.show_harm(result, harm, target.sheet, draft.sheet(target.id), draft.rules, target.gender)


def _carries_balms(draft: GoblinDraft, who: str) -> bool:
    return belongings.has_one(draft.character(who), BALM_WORDS)


def _say_who_carries_balms(draft: GoblinDraft, card: Card, at_hand: list[str]) -> None:
    """A table that counts no balms hears nothing of them."""
    carriers = [pc.name for pc in draft.campaign.party() if _carries_balms(draft, pc.id)]
    if carriers and not any(_carries_balms(draft, who) for who in at_hand):
        words = _("Neither has a balm, so none is used up. Who has some: {names}")
        card.say(words.format(names=", ".join(carriers)), "warn")


@registered
def heal(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title = _("Healing")
    targets = common_questions.targets(desk, draft, form, hurt_first=True, with_the_fallen=True)
    card = form.card("amount")
    amount = common_questions.amount(form, card, _("Health regained"), BALM if form.given("balm") else "")
    healer = None
    if card.toggle("balm", _("Balm"), hotkey="B"):
        schooled = [option for option in wording.People(draft.campaign) if draft.sheet(option.value).schooled]
        active = draft.campaign.active
        # Whoever has the turn, else whoever carries some.
        likely = sorted(
            (each.value for each in schooled),
            key=lambda who: (not (active and active.id == who), not _carries_balms(draft, who)),
        )
        healer = card.pick("healer", _("Applied by"), schooled, next(iter(likely), None))
        if healer:
            _say_who_carries_balms(draft, card, [healer, *targets])
        card.say(
            _(
                "Only those schooled at the Grande Bibliothèque use balms: see their sheet. The 1D3 and the action that it takes are our assumptions."
            )
        )
    for target, result, points in common_questions.affected(draft, form, targets, amount):
        result.verdict, result.tone = signed(combat.heal(draft, target.id, points, healer)), "good"
        status.show_health(result, target.sheet, draft.sheet(target.id), draft.rules, target.gender)
