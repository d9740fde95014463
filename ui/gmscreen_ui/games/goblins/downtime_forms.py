"""Between adventures: rest, scars and experience."""

from functools import partial

from gmscreen.campaign.calls import registered
from gmscreen.games.goblins import GoblinDraft, combat, downtime
from gmscreen.i18n import N_, _, shown
from gmscreen.play import scenes
from gmscreen.rules.goblins import experience, sanity
from gmscreen.rules.goblins.composure import COMPOSURE
from gmscreen.rules.goblins.sheet import Sheet
from gmscreen.rules.goblins.tables import TABLES
from gmscreen.text import clean_name, labelled, signed
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.goblins import roll_fields, status
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Option

LONGEST_REST = 520
_LEDGER_WORDS = {
    "award": N_("Earned"),
    "debt": N_("Debt from Risk rerolls"),
    "characteristic": N_("Characteristic"),
    "talent": N_("Talent"),
    "new_talent": N_("New talent"),
    "weakness": N_("Weakness eased"),
    "heroism": N_("Heroism"),
}


@registered
def rest(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title = _("Rest")
    head = form.section("head")
    weeks = head.number(
        "weeks", _("Weeks of {n} days").format(n=TABLES.week_days), 1, 1, LONGEST_REST, step=True
    )
    repair = head.toggle("repair", _("Repair armour and weapons"))
    before = {c.id: c for c in downtime.in_need_of_rest(draft.campaign)}
    cards = {who: form.card(who, character.name) for who, character in before.items()}
    resting = [
        who
        for who, card in cards.items()
        if card.toggle(f"rests/{who}", _("Rests"), downtime.rests_with_the_party(before[who], draft.rules))
    ]
    downtime.rest(draft, resting, weeks)
    head.say(_("It will be: {date}").format(date=status.date(draft.campaign.overview.day)))
    for who, card in cards.items():
        if repair and who in resting:
            combat.repair(draft, who)
        old, new = before[who].sheet, draft.sheet(who)
        card.note = " · ".join(map(status.armour_left, new.armour))
        card.meter(
            f"health/{who}",
            _("Health"),
            status.health_gauge(new, draft.rules, old, named=True, gender=before[who].gender),
        )
        card.meter(
            f"sanity/{who}", _("Sanity"), status.sanity_gauge(new, draft.rules, old, before[who].gender)
        )
    if any(draft.sheet(who).scar_tries for who in resting):
        form.then = desk.form_opener(scar_rolls)


@registered
def scar_rolls(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    """After a rest of several weeks, there is one try for each week in which a scar was open."""
    form.title = _("Weekly scar roll")
    scarred = [
        c
        for c in draft.campaign.of_kind("pc", "npc")
        if sanity.open_scars(c.sheet) and c.sheet.fate != "dead"
    ]
    head = form.section("head")
    head.say(_("ESP × 2, once a week. A success removes the deepest scar and allows another roll at once."))
    if not scarred:
        form.refuse("head", _("Nobody has a scar."))
    for character in scarred:
        due = downtime.scar_tries_due(character.sheet, draft.campaign.overview.day)
        top = form.section(f"who/{character.id}")
        top.say(character.name, "plain", "strong")
        tries = top.number(f"tries/{character.id}", _("Weekly tries"), due, 0, LONGEST_REST)
        top.say("" if due else _("Already tried this week."))
        _chain(draft, form, character.id, tries)
        top.meter(
            f"sanity/{character.id}",
            "",
            status.sanity_gauge(
                character.sheet if form.dice.missing else draft.sheet(character.id),
                draft.rules,
                character.sheet,
                character.gender,
            ),
        )


def _chain(draft: GoblinDraft, form: Form, who: str, tries: int) -> None:
    number, week = 0, 1
    while week <= tries and sanity.open_scars(draft.sheet(who)):
        number += 1
        purpose, when = f"scar{number}:{who}", _("week {week}, roll {n}").format(week=week, n=number)
        card = form.card(purpose, labelled(draft.character(who).name, when), purpose)
        effort = roll_fields.ask(card, who, draft.sheet(who), COMPOSURE, modifier=0)
        roll, weeks = downtime.roll_for_scar(draft, who, effort, purpose)
        if not roll_fields.show_roll(card, roll):
            return
        week += weeks


@registered
def end_scenario(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title, form.apply_label = _("Award XP"), _("Award")
    head = form.section("head")
    each = head.number("xp", _("XP for each"), 0, step=True)
    playing = draft.campaign.overview.scene
    title = scenes.scenario_of(draft.campaign, playing).title if playing else ""
    name = head.text("scenario", _("Scenario"), title, placeholder=_("optional"))
    if ends := head.toggle("ends", _("End the scenario"), True):
        downtime.end_scenario(draft)
    party = [pc for pc in draft.campaign.of_kind("pc") if pc.sheet.fate != "dead"]
    cards = {pc.id: form.section(pc.id) for pc in party}  # a line each, so that all fit above the pad
    downtime.award(
        draft,
        name,
        {who: card.number(f"xp/{who}", draft.character(who).name, each) for who, card in cards.items()},
        ends,
    )
    for pc in party:
        after, card = draft.sheet(pc.id), cards[pc.id]
        change = f"{experience.balance(pc.sheet)} → {experience.balance(after)}"
        card.say(_("{n} XP").format(n=change), "accent", "badge")
        if pc.sheet.xp_debt and ends:
            debt = _("Debt from Risk rerolls: {before} → {after}")
            card.say(debt.format(before=pc.sheet.xp_debt, after=after.xp_debt))
        elif pc.sheet.xp_debt:
            card.say(_("Owes {n} XP when the scenario ends.").format(n=pc.sheet.xp_debt))


@registered
def buy(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    form.title, form.apply_label = _("Experience"), _("Buy")
    head = form.section("head")
    default = desk.selection.likeliest([pc.id for pc in draft.campaign.of_kind("pc")])
    who = head.pick(
        "target", _("Who"), wording.People(draft.campaign), default, step=not form.given("settled")
    )
    if who is None:
        return
    sheet = draft.sheet(who)
    head.say(_("{n} XP to spend").format(n=experience.balance(sheet)), "accent", "badge")
    offers = experience.on_offer(sheet)
    price = _("{n} XP").format
    options = [
        Option(index, f"{shown(offer.subject)} → {offer.level}", price(n=offer.cost))
        for index, offer in enumerate(offers)
    ]
    options.append(Option(len(offers), _("New talent"), price(n=experience.cost("new_talent"))))
    card = form.card("purchase")
    index = card.pick(f"goods/{who}", _("Purchase"), options, step=True)
    name = card.text("name", _("Name"), step=True) if index == len(offers) else ""
    _ledger(form.section("ledger", _("Ledger")), sheet)
    if index is not None:
        purchase = offers[index] if index < len(offers) else experience.new_talent(sheet, clean_name(name))
        card.title, card.verdict = shown(purchase.subject), price(n=signed(-purchase.cost))
        downtime.buy(draft, who, purchase)
        card.note = status.derived(draft.sheet(who), draft.rules)
        if experience.balance(draft.sheet(who)):
            form.then = partial(desk.open_form, partial(buy, desk), {"target": who, "settled": True})


def _ledger(card: Card, sheet: Sheet) -> None:
    lines = (
        " · ".join(
            filter(
                None,
                (status.date(line.day), signed(line.xp), _(_LEDGER_WORDS[line.kind]), shown(line.subject)),
            )
        )
        for line in reversed(sheet.ledger)
    )
    card.say("\n".join(lines) or _("Nothing earned or spent yet."))
