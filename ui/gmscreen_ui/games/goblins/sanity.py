"""Sang-froid rolls, losses with no roll, and the party's sanity at a glance."""

from functools import partial

from gmscreen.campaign.calls import registered
from gmscreen.campaign.state import Campaign
from gmscreen.games.goblins import GoblinDraft, horror
from gmscreen.i18n import _, shown
from gmscreen.play import powers
from gmscreen.powers.model import LARGEST_MODIFIER
from gmscreen.rules.goblins import composure, rolls, sanity
from gmscreen.rules.goblins.composure import COMPOSURE, Shock
from gmscreen.rules.goblins.sheet import Sheet
from gmscreen.text import figure, labelled, signed
from gmscreen.values import Name
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.goblins import roll_fields, status
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Option
from gmscreen_ui.procedures import common_questions, generator, group_rolls, timers

PARTY = "party"


def ask_one(desk: Desk, who: str | None) -> None:
    desk.open_form(partial(composure_roll, desk), {"who": who} if who else None)


@registered
def composure_roll(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title = _("Composure")
    campaign, head = draft.campaign, form.section("head")
    people = [Option(PARTY, _("The whole party")), *wording.People(campaign)]
    who = generator.pick_anyone(draft, head, "who", _("Who"), people, PARTY)
    faced = sorted({each.name for pc in campaign.of_kind("pc") for each in pc.sheet.horrors})
    name = head.text("horror", _("Horror"), placeholder=_("optional"), completions=faced)
    modifier = head.number("modifier", _("Mod."), 0, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    day = campaign.overview.day
    known = {each.name for pc in campaign.of_kind("pc") for each in pc.sheet.horrors if each.day == day}
    head.say(_("Already faced today: {names}").format(names=", ".join(sorted(known))) if known else "")
    facing = group_rolls.some_or_all(draft, head) if who == PARTY else [who or ""]
    if not facing:
        form.refuse("who", _("There is no PC to roll for. Create one, or choose an NPC."))
    if name:
        draft.tell("horror", name=name)
    for each in facing:
        _face(draft, form, each, name, modifier)
    if len(facing) > 1 and not form.dice.missing:
        _sum_up_crises(draft, campaign, form.section("crises"))


def _sum_up_crises(draft: GoblinDraft, before: Campaign, card: Card) -> None:
    """The first of the party are out of sight by the time that the last has rolled."""
    for key, effect in draft.campaign.effects.items():
        if effect.crisis and key not in before.effects:
            card.say(_crisis_label(draft, effect.bearer, effect.crisis), "mind", "badge")


def _crisis_label(draft: GoblinDraft, who: str, crisis: str) -> str:
    return labelled(draft.character(who).name, _("Major crisis") if crisis == "major" else _("Minor crisis"))


def offer_horrors(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    """A card for each kind of horror that has come into sight."""
    campaign = draft.campaign
    for who, power in powers.horrors_in_sight(campaign).items():
        name = campaign.characters.get(campaign.characters[who].template or "", campaign.characters[who]).name
        card, modifier = form.card(f"horror/{who}"), power.composure or 0
        card.ground = "mind"
        card.say(_("Horror: {name}.").format(name=name), "plain", "strong")
        answers = {"horror": name, "modifier": figure(modifier)}
        opens = partial(desk.open_form, partial(_face_horror, desk, who, power.name), answers)
        card.button(
            f"face/{who}", f"{_('Composure')} {signed(modifier)}", opens, hint=shown(power.description)
        )
        if card.button(f"waive/{who}", "", look="flat", icon="close", hint=_("No roll")):
            powers.waive_horror(draft, who, power.name)


@registered
def _face_horror(desk: Desk, who: str, power: Name, draft: GoblinDraft, form: Form) -> None:
    composure_roll(desk, draft, form)
    powers.mark_faced(draft, who, power)


def _face(draft: GoblinDraft, form: Form, who: str, name: str, modifier: int) -> None:
    before = draft.sheet(who)
    card = form.card(who, draft.character(who).name, who)
    card.brief = True
    if name and composure.is_steeled(before, name, draft.campaign.overview.day):
        card.note = _("Kept their nerve before this horror today: no roll.")
        if not card.toggle(f"anyway/{who}", _("Roll anyway")):
            return
    tried = roll_fields.ask(card, who, before, COMPOSURE, modifier=modifier, kind="resistance")
    dice = form.dice.peek()
    trial = composure.face(before, tried, draft.rules, dice, who, "")
    if dice.missing:
        roll_fields.show_roll(card, rolls.roll(before, COMPOSURE, tried, draft.rules, form.dice, who)[1])
        return
    assert trial.roll
    with card.folded():
        overrule = None if trial.roll.check.passed else card.overrule(f"loss/{who}", _("Sanity lost"))
    weakness = ""
    if trial.new_weakness:
        label = _("New weakness, worth {n}").format(n=trial.new_weakness)
        weakness = card.text(f"weakness/{who}", label, placeholder=shown(horror.usual_weakness(draft, name)))
    shock = horror.face(draft, who, tried, name, weakness, overrule)
    assert shock.roll
    roll_fields.show_roll(card, shock.roll)
    _aftermath(draft, card, who, before, shock)


def _aftermath(draft: GoblinDraft, card: Card, who: str, before: Sheet, shock: Shock) -> None:
    form = card.form
    if shock.lost or shock.regained:
        card.meter(
            f"sanity/{who}",
            "",
            status.sanity_gauge(shock.sheet, draft.rules, before, draft.character(who).gender),
        )
    if sanity.is_mad(shock.sheet, draft.rules):
        card.say(_("Lost to madness"), "bad", "badge")
    if shock.crisis != "none":
        crisis = form.card(f"crisis/{who}")
        crisis.ground = "mind"
        crisis.say(_crisis_label(draft, who, shock.crisis), "plain", "strong")
        rounds = composure.suggest_rounds(shock.stages, draft.rules, form.suggested, who)
        timer = timers.duration(draft, crisis, who, rounds, "rounds", open_ended=False)
        name = crisis.text(f"crisis_name/{who}", _("Name"), placeholder=_("Catatonia, flight, fainting…"))
        horror.begin_crisis(draft, who, shock, name, timer)


@registered
def direct_loss(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title = _("Sanity loss")
    targets = common_questions.targets(desk, draft, form)
    card = form.card("amount")
    amount = common_questions.amount(form, card, _("Sanity lost"))
    forced = card.toggle("forced", _("A crisis in any case"))
    for target, result, points in common_questions.affected(draft, form, targets, amount):
        _aftermath(draft, result, target.id, target.sheet, horror.shake(draft, target.id, points, forced))


def party(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    buttons = form.section("buttons")
    buttons.button(
        "all",
        _("Composure: the party"),
        partial(desk.run_command, "composure"),
        key_cap=desk.key_cap("composure"),
    )
    buttons.button(
        "loss",
        "",
        partial(desk.run_command, "sanity_loss"),
        icon="minus",
        hint=desk.command_label("sanity_loss"),
    )
    pcs = draft.campaign.at_the_table()
    for pc in pcs:
        line = form.section(f"pc/{pc.id}")
        line.meter(
            f"sanity/{pc.id}",
            pc.name,
            status.sanity_gauge(pc.sheet, draft.rules, gender=pc.gender),
            fills_line=True,
            among=pcs,
        )
        hint = _("Composure for {who}").format(who=pc.name)
        line.button(f"one/{pc.id}", "", partial(ask_one, desk, pc.id), "chip", icon="dice", hint=hint)
