from typing import Literal

from gmscreen.campaign.calls import registered
from gmscreen.campaign.model import Character
from gmscreen.games.goblins import GoblinDraft, heroism
from gmscreen.games.goblins.phrases import USES
from gmscreen.i18n import _, shown
from gmscreen.play import turns
from gmscreen.rules.goblins.heroism import POINT_OF
from gmscreen.rules.goblins.rolls import POINT_NAMES
from gmscreen.rules.goblins.sheet import POINTS, Sheet
from gmscreen.text import capitalised, labelled
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.goblins import status
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording


def _just_hurt(draft: GoblinDraft) -> list[tuple[Character[Sheet], str]]:
    """Those with a fresh loss and a point of the right kind, and the use that would take it back; the worst first."""
    worst_first = sorted(draft.campaign.with_fresh_losses(), key=lambda c: -c.loss.points if c.loss else 0)
    hurt = ((c, f"ignore_{c.loss.track}") for c in worst_first if c.loss)
    return [(character, use) for character, use in hurt if character.sheet.score(POINT_OF[use])]


def offers(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    hurt = _just_hurt(draft)
    keyed = desk.selection.freshest([character.id for character, _use in hurt])
    for character, use in hurt:
        assert character.loss
        card, point = form.card(character.id), POINT_OF[use]
        card.ground = "accent"
        lost = _("{who} lost {n} health") if character.loss.track == "health" else _("{who} lost {n} sanity")
        card.say(lost.format(who=character.name, n=character.loss.points), "plain", "strong")
        text = _("{point} ({n}): ignore it")
        if (
            use == "ignore_health"
            and draft.campaign.is_dying(character.id)
            and heroism.obstacle(character, use, draft.rules)
        ):
            use, text = "regain_health", _("{point} ({n}): regain a stage")
        obstacle = heroism.obstacle(character, use, draft.rules)
        label = text.format(point=shown(POINT_NAMES[point]), n=character.sheet.score(point))
        cap = desk.key_cap("heroism") if character.id == keyed else ""
        if card.button(f"ignore/{character.id}", label, look="chip", enabled=not obstacle, key_cap=cap):
            heroism.spend(draft, character.id, use)
        if card.button(f"accept/{character.id}", "", look="flat", icon="close", hint=_("Let the loss stand")):
            turns.accept_loss(draft, character.id)
        card.say(obstacle)
    for pc in draft.campaign.dying_pcs():
        if not (pc.loss or heroism.obstacle(pc, "regain_health", draft.rules)):
            _offer_another_stage(draft, form.card(pc.id), pc)


def _offer_another_stage(draft: GoblinDraft, card: Card, pc: Character[Sheet]) -> None:
    """For as long as they are dying with a point left."""
    card.ground = "accent"
    card.say(labelled(_("Dying"), pc.name), "plain", "strong")
    label = _("{point} ({n}): regain a stage").format(point=shown(POINT_NAMES["courage"]), n=pc.sheet.courage)
    if card.button(f"regain/{pc.id}", label, look="chip"):
        heroism.spend(draft, pc.id, "regain_health")


@registered
def spend(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title, form.apply_label = _("Heroism"), _("Spend the point")
    hurt = [character.id for character, _use in _just_hurt(draft)]
    default = desk.selection.freshest(hurt)
    who = form.section("who").pick(
        "target", _("Who"), wording.People(draft.campaign), default, step=len(hurt) != 1
    )
    if who is None:
        return
    character, rules = draft.character(who), draft.rules
    obstacles = {use: heroism.obstacle(character, use, rules) for use in POINT_OF}
    allowed = [
        use for use in sorted(obstacles, key=lambda use: not use.startswith("ignore")) if not obstacles[use]
    ]
    choice = form.section("use")
    labels = {use: f"{shown(POINT_NAMES[POINT_OF[use]])} · {_(USES[use])}" for use in allowed}
    # After a loss its use is all but certain, so the keyboard goes straight to the button.
    look: Literal["menu", "list"] = "menu" if allowed and allowed[0].startswith("ignore") else "list"
    use = choice.choice(f"use/{who}", _("Use"), labels, look=look, hotkey="C") if allowed else None
    if use:
        heroism.spend(draft, who, use)
        after, result = draft.sheet(who), form.card("result")
        result.meter(
            "health",
            _("Health"),
            status.health_gauge(after, rules, character.sheet, named=True, gender=character.gender),
        )
        result.meter(
            "sanity", _("Sanity"), status.sanity_gauge(after, rules, character.sheet, character.gender)
        )
    else:
        form.refuse("use", _("{who} has nothing to spend just now.").format(who=character.name))
    notes = form.section(
        "notes", " · ".join(f"{shown(POINT_NAMES[p])} {character.sheet.score(p)}" for p in POINTS)
    )
    for each, obstacle in obstacles.items():
        notes.say(
            _("{use}: {reason}").format(use=capitalised(_(USES[each])), reason=obstacle) if obstacle else ""
        )
    notes.say(_("A die is rerolled from the roll itself, before you apply it."))
