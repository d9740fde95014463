"""What the calculator shows while it is nobody's turn, and the actions that were set aside."""

from collections.abc import Callable, Sequence
from functools import partial

from gmscreen.campaign import evenings
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character
from gmscreen.campaign.state import Campaign
from gmscreen.i18n import _, shown
from gmscreen.language import naming
from gmscreen.play import effects, scenes, turns
from gmscreen.text import capitalised, labelled
from gmscreen.values import Value
from gmscreen_ui.forms.kept import KeptForm
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import wording
from gmscreen_ui.procedures import power_use

MOST_FACTS = 12
Turn = tuple[str | None, int, str | None]  # the fight, its round, and who is active


class SetAside(Value, frozen=True):
    """A form with dice or text in it, and when it was begun."""

    kept: KeptForm
    fight: str | None
    round: int
    active: str | None

    @property
    def turn(self) -> Turn:
        return self.fight, self.round, self.active


def set_aside(
    desk: Desk,
    waiting: Sequence[SetAside],
    resume: Callable[[SetAside], None],
    cancel: Callable[[SetAside], None],
    draft: Draft,
    form: Form,
) -> None:
    for number, each in enumerate(waiting):
        card = form.card(f"aside{number}")
        card.ground = "warn"
        card.say(_("Set aside: {action}").format(action=each.kept.name), "plain", "strong")
        key = desk.key_cap("resume_action") if each is waiting[-1] else ""
        card.button(f"resume{number}", _("Go back to it"), partial(resume, each), key_cap=key)
        card.button(
            f"cancel{number}", "", partial(cancel, each), "flat", icon="close", hint=_("Cancel this action")
        )


def starters(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    if not draft.campaign.listing("pc", "npc") and not draft.campaign.fight:
        form.section("empty").say(
            _("Rolls, damage and healing will come here once there are characters."), look="body"
        )
        return
    if won := turns.is_won(draft.campaign):
        over = form.card("won")
        over.say(_("No foe is left to fight."), "plain", "strong")
        end = partial(desk.run_command, "end_fight")
        over.button(
            "end_fight", desk.command_label("end_fight"), end, "primary", key_cap=desk.key_cap("end_fight")
        )
    elif active := draft.campaign.active:
        form.card("over").say(_why_nothing(draft.campaign, active), "plain", "strong")
    elif not draft.campaign.fight:
        _just_played(desk, form)
        _offer_first_aid(desk, game, form)
        _offer_rounds_left(desk, game, draft, form)
    is_about_to_begin = draft.campaign.fight and not draft.campaign.active and not won

    def group(title: str, commands: Sequence[str]) -> Card:
        card = form.card(title, title if commands else "")
        for name in commands:
            label = desk.command_label(name).rstrip("…")
            card.button(name, label, partial(desk.run_command, name), key_cap=desk.key_cap(name))
        return card

    group(_("Before round 1"), ("initiative", "add_combatants") if is_about_to_begin else ())
    group(_("Roll"), ("action_roll", "opposed_roll", *game.own_rolls, "free_roll"))
    group(_("Hurt or heal"), ("attack", "damage", "heal", "add_effect"))
    between = group(_("Between fights"), () if draft.campaign.fight else ("give", "rest", "pass_days"))
    if not draft.campaign.fight:
        ends = not scenes.has_more_to_play(draft.campaign)
        between.button("award", _("Award XP"), partial(game.open_award, desk, None, ends))
        if any(game.xp_left(pc.sheet) > 0 for pc in draft.campaign.at_the_table()):
            label = desk.command_label(game.spend_xp).rstrip("…")
            between.button("spend_xp", label, partial(desk.run_command, game.spend_xp))
        start = partial(desk.run_command, "add_combatants")
        between.button("fight", _("Unplanned fight"), start, key_cap=desk.key_cap("add_combatants"))


def _offer_first_aid(desk: Desk, game: GameUi, form: Form) -> None:
    """In a fight, the order of play has this button."""
    if dying := form.campaign.dying_pcs():
        card, aid = form.card("dying"), game.first_aid
        card.ground = "warn"
        card.say(labelled(_("Dying"), ", ".join(each.name for each in dying)), "plain", "strong")
        label = desk.command_label(aid).rstrip("…")
        card.button("first_aid", label, partial(desk.run_command, aid), key_cap=desk.key_cap(aid))


def _offer_rounds_left(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    """Of a poison that has outlasted its fight."""
    campaign = draft.campaign
    for effect in [each for each in campaign.effects.values() if effects.still_harms(campaign, each)]:
        card = form.card(effect.id)
        card.ground = "warn"
        left = f"{shown(effect.name)} · {wording.time_left(effect, draft.clock)}"
        card.say(labelled(campaign.characters[effect.bearer].name, left), "plain", "strong")
        acts = partial(desk.open_form, partial(power_use.act_now, game.cards, effect.id))
        card.button(f"acts/{effect.id}", _("Play a round of it"), acts)
        if card.button(f"ends/{effect.id}", _("End it now"), look="flat"):
            effects.end(draft, effect.id)


def _why_nothing(campaign: Campaign, active: Character) -> str:
    if campaign.active_combatant and campaign.active_combatant.away:
        words = _("{who} has left the fight.")
    elif not turns.is_active_in_play(campaign):
        words = _("{who} is out of the fight.")
    elif not campaign.actions_left(active.id):
        words = _("{who} has no action left this round.")
    elif not turns.fair_targets(campaign, active.id):
        words = _("{who} has nobody to attack.")
    elif campaign.is_in_crisis(active.id):
        words = _("No attack is proposed for {who}.")
    else:
        words = _("{who} keeps the rest of this round for defence.")
    return capitalised(naming.say(words, who=naming.named(active.name, campaign.is_horde(active.id))))


def _just_played(desk: Desk, form: Form) -> None:
    """Between fights the log is behind a tab, and a roll's result would vanish as it is applied."""
    last = desk.session.undoable
    is_recent = last and last.at and desk.session.now() - last.at < evenings.BREAK
    if last and is_recent and last.fight is None and any("dice" in fact.details for fact in last.facts):
        facts, read = last.facts[:MOST_FACTS], desk.campaign.game.phrasebook.read
        # Each roll starts a line, and so does their tally.
        text = "".join(
            ("\n" if "dice" in each.details or each.kind == "tally" else " ") + read(each) for each in facts
        )
        form.section("just_played").say(text.strip() + "…" * (facts != last.facts), "plain", "body")


@registered
def offers(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    """What can be done about the action that has just been applied."""
    game.offers(desk, draft, form)
