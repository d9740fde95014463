"""The questions that many forms begin with: who, on whom, and how much."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Character, Member
from gmscreen.campaign.state import Campaign
from gmscreen.dice.notation import parse
from gmscreen.i18n import _
from gmscreen.play import fights, headcounts, turns
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import isolated
from gmscreen_ui.procedures import generator, group_rolls

LAST_ARRIVAL = 99


def targets(
    desk: Desk,
    draft: Draft,
    form: Form,
    label: str = "",
    step: bool = True,
    hurt_first: bool = False,
    hostile: bool = False,
    templates: bool = False,
    with_the_fallen: bool = False,
    actor: str | None = None,
) -> list[str]:
    """One character, found by number or name; or the party; or those who are ticked.

    What is `hostile` comes from the `actor`, else from whoever has the turn.
    """
    card, people = form.section("targets"), wording.People(draft.campaign, templates=templates)
    if not any(people):
        card.say(_("There is nobody yet. Create a character first, from the Characters menu."), look="body")
    usual = _likely_patient(draft.campaign, desk.selection.who) if hurt_first else desk.selection.who
    if hostile and (active := draft.campaign.active) and usual == active.id:
        # The selection has only followed the turn.
        usual = turns.likely_target(draft.campaign, actor or active.id)
    if form.given("party") is False and (party := [pc.id for pc in draft.campaign.party()]):
        usual = desk.selection.likeliest(party)  # the party has just been narrowed to one of them
    if form.given("party"):
        card.toggle("party", _("The whole party"), tone="muted" if group_rolls.are_named(form) else "plain")
        return group_rolls.some_or_all(draft, card, with_the_fallen)
    if form.given("several"):
        chosen, form.target = [], form.given("target", usual)
    else:
        form.target = generator.pick_anyone(draft, card, "target", label or _("Target"), people, usual, step)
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


def _likely_patient(campaign: Campaign, selected: str | None) -> str | None:
    """A dying PC; else the one selected, unless they are unhurt and a PC is not.

    Outside a fight the PCs come first, since a beaten foe may still be selected.
    """
    party = [pc.id for pc in campaign.party()]
    candidates = (selected, *party) if campaign.fight or selected in party else (*party, selected)
    health = {who: campaign.health(who) for who in candidates if who in campaign.characters and who}
    hurt = (who for who, (left, full) in health.items() if left < full)
    return next(iter((*(pc.id for pc in campaign.dying_pcs()), *hurt)), selected)


def combatant(desk: Desk, draft: Draft, form: Form) -> str | None:
    fighting = (option for option in wording.People(draft.campaign) if option.number)
    return form.section("who").pick("target", _("Who"), fighting, desk.selection.combatant)


def arrival(card: Card, key: str, member: Member, step: bool = False) -> int:
    """The round in which they arrive, and 0 for those who are there from the start."""
    number = card.number(key, _("Arrives in round"), max(1, member.arrives), 1, LAST_ARRIVAL, step=step)
    return number if number > 1 else 0


def headcount(draft: Draft, card: Card, key: str, label: str, member: Member) -> Member:
    """Only a template is counted. Its dice stay until the GM types a number."""
    if draft.character(member.character).kind != "template":
        return member
    if not member.dice:
        return replace(
            member, count=card.number(key, label, member.count, 1, limits.COMBATANTS, name=_("How many"))
        )
    count = card.overrule(key, label, 1, limits.COMBATANTS, headcounts.shown(member))
    return replace(member, count=count, dice="") if count else member


def target_label(form: Form) -> str:
    """It says why a foe's turn came with this target, until the GM has chosen another."""
    reason, proposed = form.given("proposed", ("", None))
    labels = {
        "random": _("Target (at random)"),
        "weakest": _("Target (the weakest)"),
        "leader": _("Target (the leader)"),
        "alone": _("Target (the last)"),
    }
    return labels[reason] if reason in labels and proposed == form.given("target") else _("Target")


def choose_target(desk: Desk, draft: Draft, form: Form) -> None:
    """Then the attack, on the active combatant's turn."""
    if (attacker := draft.campaign.active) is None:
        return
    form.title, form.apply_label = _("Whom does {who} attack?").format(who=attacker.name), _("Attack")
    others = generator.with_the_new(form, "target", wording.People(draft.campaign, attacker.id))
    likely, card = turns.likely_target(draft.campaign, attacker.id), form.section("target")
    form.target = card.pick("target", _("Target"), others, likely, step=True, unfolds=True, invents=True)
    form.applies_itself, form.then = True, partial(desk.open_form, None, {"target": form.target})


def attacker_and_target(desk: Desk, draft: Draft, form: Form) -> tuple[str, str, Card] | None:
    """Also returns the title's card, which has room for the weapon."""
    campaign, people = draft.campaign, wording.People(draft.campaign)
    title, head = form.section("options"), form.section("fighters")
    if not any(islice(people, 1, None)):
        head.say(_("An attack takes two characters. Create them, or add them to a fight."), look="body")
    selected = desk.selection.combatant if campaign.fight else desk.selection.who
    attacker = generator.pick_anyone(
        draft,
        head,
        "attacker",
        _("Attacker"),
        people,
        campaign.active.id if campaign.active else selected,
        step=not campaign.active,
    )
    # On someone's turn a digit is always a die: `choose_target` is the step at which it names a row.
    settled = campaign.active or form.given("settled", False)
    others = wording.People(campaign, attacker)
    form.target = target = generator.pick_anyone(
        draft,
        head,
        "target",
        target_label(form),
        others,
        turns.likely_target(campaign, attacker or ""),
        step=not settled,
    )
    if attacker is None or target is None:
        if attacker and any(each.hidden for each in turns.opponents(campaign, attacker)):
            form.section("unseen").say(_("Only hidden foes are left. Click one to attack them."), look="body")
        return None
    lurker = campaign.combatant(attacker)
    if lurker and lurker.away:
        form.refuse("attacker", _("{who} has left the fight.").format(who=draft.character(attacker).name))
        return None
    if lurker and generator.got_figures(form, "target"):
        fights.add(draft, Member(target, side="ally" if lurker.side == "foe" else "foe"))
    hidden = [who for who in (attacker, target) if (each := campaign.combatant(who)) and each.hidden]
    if hidden and head.toggle("reveal", _("Reveal to the players"), hotkey="V"):
        for who in hidden:
            fights.hide_or_reveal(draft, who)
    form.name = " → ".join(isolated(draft.character(who).name) for who in (attacker, target))
    title.say(form.name, "plain", "title")
    if lurker and (victim := campaign.combatant(target)) and not lurker.opposes(victim):
        title.say(_("same side"), "bad", "badge")
    return attacker, target, title


def offer_how_we_roll(desk: Desk, form: Form) -> None:
    """Under initiative, which is where a new table first meets its dice."""
    opens = partial(desk.run_command, "how_we_roll")
    form.section("how_we_roll").button("how_we_roll", desk.command_label("how_we_roll"), opens, "quiet")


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


def affected(
    draft: Draft, form: Form, targets: list[str], points: int | None
) -> Iterator[tuple[Character, Card, int]]:
    """Once the points are known: each target as they are before them, a card for the result, and the points."""
    if points is not None:
        for character in map(draft.character, targets):
            yield character, form.card(character.id, character.name, character.id), points
