"""Damage and healing with no attack, first aid and rest."""

from functools import partial

from gmscreen.campaign.calls import registered
from gmscreen.games.kosmos import KosmosDraft, magic, wounds
from gmscreen.games.kosmos.careers import for_first_aid
from gmscreen.i18n import _, shown
from gmscreen.language import naming
from gmscreen.rules.kosmos import vitality
from gmscreen.rules.kosmos.checks import Roll
from gmscreen.rules.kosmos.sheet import Career
from gmscreen.text import figure, labelled, signed
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.kosmos import roll_fields, status
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import spell_out
from gmscreen_ui.procedures import common_questions

HOURS_IN_A_DAY = 24


@registered
def damage(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title = _("Damage")
    targets = common_questions.targets(desk, draft, form, hostile=True)
    card = form.card("amount")
    amount = common_questions.amount(form, card, _("Damage"))
    protected = not card.toggle("bare", _("Ignore armour"))
    for target, result, points in common_questions.affected(draft, form, targets, amount):
        before = target.sheet
        protection, lost = wounds.hurt(draft, target.id, points, protected)
        if protected and before.armour:
            result.formula = f"{shown(before.armour.name)} {status.armour_text(before, draft.rules)}"
        if not form.dice.missing:
            result.note = _("Protection {n}").format(n=protection)
            result.verdict, result.tone = figure(-lost), "bad" if lost else "plain"
            status.show_change(result, before, draft.sheet(target.id), draft.rules, target.gender)


@registered
def heal(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title = _("Healing")
    targets = common_questions.targets(desk, draft, form, hurt_first=True, with_the_fallen=True)
    amount = common_questions.amount(form, form.card("amount"), _("Vitality regained"))
    if amount is None and not draft.campaign.fight and _healers(draft):
        form.section("rest").button(
            "rest", _("A healer’s care: rest…"), partial(desk.run_command, "rest"), "quiet"
        )
    for target, result, points in common_questions.affected(draft, form, targets, amount):
        result.verdict, result.tone = signed(wounds.heal(draft, target.id, points)), "good"
        status.show_change(result, target.sheet, draft.sheet(target.id), draft.rules, target.gender)


@registered
def stabilise(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title = _("Stabilise")
    people, head = wording.People(draft.campaign), form.section("head")
    dying = [option for option in people if vitality.is_dying(draft.sheet(option.value), draft.rules)]
    if not dying:
        form.refuse("nobody", _("Nobody is dying."))
        return
    dying.sort(key=lambda option: draft.character(option.value).kind != "pc")
    active, order = draft.campaign.active, draft.fight.order if draft.campaign.fight else ()
    gone, camps = {each.id for each in order if each.away}, {each.id: each.camp for each in order}
    able = [option for option in people if not (draft.campaign.is_out(option.value) or option.value in gone)]
    healers = _healers(draft)
    able.sort(key=lambda o: (camps.get(o.value) != camps.get(dying[0].value), o.value not in healers))
    is_theirs = active is not None and active.id not in gone and camps[active.id] == camps.get(dying[0].value)
    likely = (active.id if is_theirs else None) if active else next(iter(healers), None)
    healer = head.pick("healer", _("Who"), able, likely, step=likely is None)
    is_a_choice = sum(camps.get(each.value) == camps.get(dying[0].value) for each in dying) > 1
    form.target = patient = head.pick("target", _("Target"), dying, dying[0].value, step=is_a_choice)
    if healer is None or patient is None:
        return
    careers: dict[Career | None, str] = {c: f"{shown(c.name)} {c.rank}" for c in draft.sheet(healer).careers}
    card = form.card(healer, _("First aid"), healer)
    healing = for_first_aid(draft.sheet(healer))
    career = card.choice(f"career/{healer}", _("Career"), {None: _("No career"), **careers}, healing, "menu")
    tried = roll_fields.ask(
        draft, card, healer, partial(wounds.aim_first_aid, draft, healer, patient, career)
    )
    roll_fields.show_roll(card, wounds.stabilise(draft, healer, patient, career, tried))


@registered
def rest(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title = _("Rest")
    head = form.section("head")
    days = head.number("days", _("Days"), 0, step=True)
    head.say(
        _(
            "0 is a short rest: those at 0 or more get back half of what was just lost, and all that bare hands took. Each day then gives back 1."
        )
    )
    care = form.card("care", dice="care")
    everyone = (*draft.campaign.of_kind("pc"), *draft.campaign.of_kind("npc"))
    living = (c for c in everyone if not vitality.is_dead(c.sheet, draft.rules))
    hurt = {c.id: c for c in living if c.sheet.wounds}
    cards = {who: form.card(who, character.name) for who, character in hurt.items()}
    # Days pass for a PC who is elsewhere too, but not this pause, and the party's healer is not with them.
    usual = {who: each.kind == "pc" and bool(days or not each.elsewhere) for who, each in hurt.items()}
    resting = [who for who, card in cards.items() if card.toggle(f"rests/{who}", _("Rests"), usual[who])]
    tended = [who for who in resting if not hurt[who].elsewhere]
    healer = _ask_healer(draft, head)
    wounds.rest(draft, resting, days)
    for who in resting:
        if draft.campaign.is_dying(who):
            cards[who].say(_("The dying must be stabilised first."), "warn")
        elif vitality.left(hurt[who].sheet, draft.rules) < 0:
            cards[who].note = _(
                "Below 0 they regain 1 a day, and a healer’s care only once they are back at 0."
            )
        elif not days and draft.sheet(who).wounds == hurt[who].sheet.wounds:
            cards[who].note = _("These wounds have had their short rest. Waking from 0 counts as one.")
    if days:
        _recover_gifts(draft, form.section("gifts"), days)
    if healer:
        form.dice.belong("care", healer)
        wounds.tend(draft, healer, tended)
        _show_care(form, care, wounds.nurse(draft, healer, {who: hurt[who].sheet for who in tended}, days))
    for who, card in () if form.dice.missing else cards.items():
        status.show_change(card, hurt[who].sheet, draft.sheet(who), draft.rules, draft.character(who).gender)


def _recover_gifts(draft: KosmosDraft, card: Card, days: int) -> None:
    """The days have passed, and with them arcane power has come back."""
    for pc in draft.campaign.party():
        can_pray = pc.sheet.faith_spent and not draft.campaign.is_out(pc.id)
        if can_pray and card.toggle(f"prays/{pc.id}", _("{who} prays").format(who=pc.name), True):
            magic.pray(draft, pc.id, HOURS_IN_A_DAY * days)
        was, now = (
            status.gifts_left(c.characters[pc.id].sheet, draft.rules)
            for c in (card.form.campaign, draft.campaign)
        )
        for pool in (each for each in now if each not in was):
            card.say(f"{pc.name} · {pool}", "mind", "badge")


def _show_care(form: Form, card: Card, rolls: dict[int, Roll]) -> None:
    if not rolls:
        return
    aim, thrown = next(iter(rolls.values())).aim, sum(each.complete for each in form.dice.of(card.dice))
    card.title, card.formula = _("Daily care"), f"{spell_out(aim.terms)} = {signed(aim.modifier)}"
    card.note = _("A roll for each day. A success doubles that day’s recovery.")
    if min(rolls) > 1:
        card.say(_("Below 0 they regain 1 a day, and a healer’s care only once they are back at 0."))
    days = [(_("Day {n}").format(n=n), roll.passed) for n, roll in rolls.items()]
    if len(days) > 1:  # only the last two throws stay in sight
        card.say(" · ".join(labelled(day, signed(passed)) for day, passed in days[:thrown]))
    if thrown < len(days):
        card.verdict, card.tone = days[thrown][0], "accent"
    elif not form.dice.missing:
        gained = sum(passed for _day, passed in days)
        card.verdict, card.tone = (signed(gained), "good") if gained else (_("Failure"), "muted")


def _healers(draft: KosmosDraft) -> dict[str, Career]:
    """Those of the party who can heal, the best first."""
    able = (pc for pc in draft.campaign.party() if not draft.campaign.is_out(pc.id))
    skilled = [(pc.id, career) for pc in able if (career := for_first_aid(pc.sheet))]
    return dict(sorted(skilled, key=lambda each: -each[1].rank))


def _ask_healer(draft: KosmosDraft, card: Card) -> str | None:
    healers: dict[str | None, str] = {
        who: naming.say(
            _("Tended by {who}: {n}"), who=naming.named(draft.character(who).name), n=signed(career.rank)
        )
        for who, career in _healers(draft).items()
    }
    if not healers:
        return None
    hint = _("A healer gives back their rank, once for the wounds of a fight.")
    return card.choice("healer", hint, healers | {None: _("No healer")}, next(iter(healers)), "menu")
