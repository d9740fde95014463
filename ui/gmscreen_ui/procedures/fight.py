from itertools import islice

from gmscreen import limits
from gmscreen.campaign import fights, overview, turns
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Member, Side
from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.i18n import _
from gmscreen.text import figure
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import isolated
from gmscreen_ui.procedures import groups
from gmscreen_ui.procedures.desk import Desk


def sides() -> dict[Side, str]:
    return {"foe": _("Foe"), "ally": _("Ally")}


def targets(
    desk: Desk,
    draft: Draft,
    form: Form,
    label: str = "",
    step: bool = True,
    dying_first: bool = False,
    hostile: bool = False,
    templates: bool = False,
) -> list[str]:
    """One character, found by number or name; or the party; or those who are ticked."""
    card, people = form.section("targets"), wording.People(draft.campaign, templates=templates)
    if not any(people):
        card.say(_("There is nobody yet. Create a character first, from the Characters menu."), look="body")
    usual = next((pc.id for pc in draft.campaign.dying_pcs() if dying_first), desk.selection.who)
    if hostile and (active := draft.campaign.active) and usual == active.id:
        usual = turns.likely_target(draft.campaign, active.id)  # the selection has only followed the turn
    if form.given("party"):
        chosen = [pc.id for pc in draft.campaign.party() if not draft.campaign.is_out(pc.id)]
    elif form.given("several"):
        chosen, form.target = [], form.given("target", usual)
    else:
        form.target = card.pick("target", label or _("Target"), people, usual, step)
        chosen = [form.target] if form.target else []
    card.toggle("party", _("The whole party"))
    if card.toggle("several", _("Several")):
        others = form.section("others")
        present = [
            o for o in people if o.number or draft.character(o.value).kind == "pc" or o.value == form.target
        ]
        chosen += [
            o.value
            for o in present
            if o.value not in chosen and others.toggle(f"also/{o.value}", o.label, o.value == form.target)
        ]
        if not chosen:
            form.require("several", _("Tick at least one target."))
    return chosen


def combatant(desk: Desk, draft: Draft, form: Form) -> str | None:
    fighting = (option for option in wording.People(draft.campaign) if option.number)
    return form.section("who").pick("target", _("Who"), fighting, desk.selection.combatant)


def attacker_and_target(desk: Desk, draft: Draft, form: Form) -> tuple[str, str, Card] | None:
    """Also returns the title's card, which has room for the weapon."""
    campaign, people = draft.campaign, wording.People(draft.campaign)
    title, head = form.section("options"), form.section("fighters")
    if not any(islice(people, 1, None)):
        head.say(_("An attack takes two characters. Create them, or add them to a fight."), look="body")
    attacker = head.pick(
        "attacker",
        _("Attacker"),
        people,
        campaign.active.id if campaign.active else desk.selection.who,
        step=not campaign.active,
    )
    settled = form.given("settled", False)  # the form was opened on a given target
    others = wording.People(campaign, attacker)
    form.target = target = head.pick(
        "target", _("Target"), others, turns.likely_target(campaign, attacker or ""), step=not settled
    )
    if attacker is None or target is None:
        return None
    lurker = campaign.combatant(attacker)
    if (
        lurker
        and lurker.hidden
        and head.toggle("reveal", _("Comes out of hiding"), tone="accent", hotkey="V")
    ):
        fights.hide_or_reveal(draft, attacker)
    form.name = " → ".join(isolated(draft.character(who).name) for who in (attacker, target))
    title.say(form.name, "plain", "title")
    return attacker, target, title


def add_combatants(draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Add to the fight"), _("Add")
    card = form.section("add")
    options = wording.roster_options(draft.campaign)
    if not options:
        card.say(_("The roster is empty. Create a character first, from the Characters menu."), look="body")
    who = card.pick("who", _("Who"), options, step=True)
    if who is None:
        return
    kind = draft.character(who).kind
    count = (
        card.number("count", _("How many"), 1, 1, limits.COMBATANTS, step=True) if kind == "template" else 1
    )
    side = card.choice("side", _("Side"), sides()) if kind != "pc" else "party"
    hidden = card.toggle("hidden", _("Hidden from the players"))
    alias = card.text("alias", _("Alias"), placeholder=_("the name that the players see"))
    newcomers = fights.add(draft, Member(who, count, side, hidden, alias))
    result = form.card("result", ", ".join(draft.character(newcomer).name for newcomer in newcomers))
    result.note = _("Initiative is rolled for newcomers. Double-click a row to type it instead.")


def resume(draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Paused fights"), _("Resume")
    paused = {
        each.id: f"{each.name} · {_('Round {n}').format(n=each.round)}"
        for each in draft.campaign.paused_fights
    }
    if not paused:
        raise Refusal(_("No fight is paused."))
    card = form.section("fight")
    fights.resume(draft, card.one_of("fight", form.title, paused))
    card.say(_("The fight in progress will be paused.") if form.campaign.fight else "")


def free_roll(draft: Draft, form: Form) -> None:
    form.title, form.apply_label = _("Dice"), _("Log it")
    formula = form.section("formula").formula_field("formula", _("Dice"), "2d6", step=True)
    label = form.aside()  # first in the log, but after the dice for the keyboard
    groups.ask_label(draft, label)
    if formula:
        card = form.card("roll", formula, "free")
        rolled = overview.roll_freely(draft, formula, form.dice)
        if not form.dice.missing:
            card.verdict, card.tone = f"= {figure(rolled.total)}", "accent"
    form.section("label").take(label)


def amount(form: Form, card: Card, label: str, default: str = "") -> int | None:
    """Points typed as a number or as dice. None until they are known."""
    card.dice = "amount"
    formula = card.formula_field("amount", label, default, _("7 or 1D6+2"), step=True)
    if not formula:
        return None
    points = parse(formula).roll(form.dice, "amount").total
    if form.dice.of("amount"):
        card.title, card.formula = label, formula
    if form.dice.missing:
        return None
    if points < 0 and not parse(formula).pools:
        form.refuse("amount", _("The amount cannot be negative."))
    return max(0, points)


def pass_time(draft: Draft, form: Form) -> None:
    form.title = _("Let days pass")
    card = form.section("days")
    days = card.number("days", _("Days"), 1, 1, step=True)
    card.say(_("Only the calendar moves. Nobody heals unless you use Rest."))
    overview.pass_days(draft, days)


def rename_campaign(draft: Draft, form: Form) -> None:
    form.title = _("Rename the campaign")
    overview.rename(
        draft, form.section("name").text("name", _("Name"), draft.campaign.overview.name, step=True)
    )
