"""Hero and villainy points outside a roll."""

from functools import partial

from gmscreen.campaign.calls import registered
from gmscreen.campaign.model import Character
from gmscreen.games.kosmos import KosmosDraft, combat, heroism
from gmscreen.games.kosmos.phrases import OPTIONS, USES
from gmscreen.i18n import _, shown
from gmscreen.play import turns
from gmscreen.rules.kosmos import points, rescue, traits, vitality
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.text import capitalised, signed
from gmscreen_ui.forms.answers import READY
from gmscreen_ui.forms.model import Form
from gmscreen_ui.games.kosmos import attack, entries, magic, rolls, status
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Gauge, out_of


def _with_offers(draft: KosmosDraft) -> dict[str, list[str]]:
    """What can be done about each fresh loss. A dying PC comes first, and so has the key."""
    dying = [each.id for each in draft.campaign.dying_pcs()]
    uses = {
        c.id: heroism.uses_after_loss(c, draft.rules)
        + ["human_shield"] * bool(heroism.human_shields(draft.campaign, c.id))
        + ["rise"] * rescue.can_rise(c.sheet, draft.rules)
        for c in sorted(draft.campaign.with_fresh_losses(), key=lambda each: each.id not in dying)
    }
    return {who: offered for who, offered in uses.items() if offered}


def _at_any_time(draft: KosmosDraft, who: str) -> list[str]:
    sheet, rules = draft.sheet(who), draft.rules
    if vitality.is_dead(sheet, rules):
        return []
    applies = {
        "interrupt": heroism.can_interrupt(draft.campaign, who),
        "defy_death": rescue.can_defy_death(sheet, rules),
        "rise": rescue.can_rise(sheet, rules),
        "luck": True,
        "escape": heroism.can_escape(draft.campaign, who),
        "forfeit": True,
    }
    return [use for use, fits in applies.items() if fits]


def _offer_calls(draft: KosmosDraft, form: Form, caller: Character[Sheet]) -> None:
    for boon in traits.having(caller.sheet, *traits.CALLS):
        is_free = combat.call_is_free(caller.sheet, boon, draft.campaign.overview.day)
        left = points.left(caller.sheet, draft.rules)
        if is_free or left:
            label = (
                shown(boon.name)
                if is_free
                else _("{use} (1 point of {n})").format(use=shown(boon.name), n=left)
            )
            card = form.section(f"call/{boon.effect}")
            if card.button(card.key, label, look="chip", tone="good", hint=capitalised(entries.effect(boon))):
                combat.call_out(draft, caller.id, boon)


def _may_interrupt(draft: KosmosDraft) -> list[str]:
    order = draft.fight.order if draft.campaign.fight else ()
    return [each.id for each in order if heroism.can_interrupt(draft.campaign, each.id)]


def _offer_interruptions(draft: KosmosDraft, form: Form, key_cap: str) -> None:
    for place, who in enumerate(_may_interrupt(draft)):
        waiting, card = draft.character(who), form.section(f"interrupt/{who}")
        label = _("{who} interrupts (1 point of {n})").format(
            who=waiting.name, n=points.left(waiting.sheet, draft.rules)
        )
        if card.button(card.key, label, look="chip", tone="accent", key_cap="" if place else key_cap):
            heroism.interrupt(draft, who)


def offers(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    active, offered = draft.campaign.active, _with_offers(draft)
    if active and active.sheet.guard.attacks_due and not turns.is_won(draft.campaign):
        card = form.card("carnage")
        card.ground = "accent"
        card.say(_(OPTIONS["carnage"]), "plain", "strong")
        if (due := active.sheet.guard.attacks_due) > 1:
            card.say(f"×{due}", "accent", "badge")
        target = turns.last_target(draft.campaign, active.id)
        card.button(
            "carnage", _("Second attack"), partial(attack.open_second_attack, desk, active.id, target)
        )
    if active:
        attack.offer_to_pick_up(draft, form.section("pick_up"), active.id)
        _offer_calls(draft, form, active)
        _offer_interruptions(draft, form, "" if offered else desk.key_cap("heroism"))
        magic.offer(desk, draft, form, active.id)
    for who, uses in offered.items():
        character, card = draft.character(who), form.card(who)
        loss = character.loss
        assert loss
        card.ground = "accent"
        news = (
            _("{who} dies.")
            if vitality.is_dead(character.sheet, draft.rules)
            else _("{who} lost {n} vitality, then {bled} by bleeding")
            if loss.bled
            else _("{who} lost {n} vitality")
        )
        card.say(
            news.format(who=character.name, n=loss.points - loss.bled, bled=loss.bled), "plain", "strong"
        )
        keyed = uses[0] if who == desk.selection.freshest(offered) else ""
        for use in uses:
            chosen = partial(
                desk.open_form, partial(spend, desk), {READY: True, "target": who, f"use/{who}": use}
            )
            card.button(
                f"{use}/{who}",
                _(USES[use]),
                chosen,
                "chip",
                key_cap=desk.key_cap("heroism") if use == keyed else "",
            )
        if card.button(f"accept/{who}", "", look="flat", icon="close", hint=_("Let the loss stand")):
            turns.accept_loss(draft, who)


@registered
def spend(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title, form.apply_label = _("Spend a point"), _("Spend the point")
    offered = _with_offers(draft)
    awaited = list(offered) or _may_interrupt(draft)
    default = desk.selection.freshest(awaited)

    def is_dead(who: str) -> bool:
        return vitality.is_dead(draft.sheet(who), draft.rules)

    holders = (
        option
        for option in wording.People(draft.campaign)
        if points.full(draft.sheet(option.value), draft.rules)
        and (option.value in offered or not is_dead(option.value))
    )
    head = form.section("who")
    who = head.pick("target", _("Who"), holders, default, step=not (awaited or form.given("target")))
    if who is None:
        return
    before = draft.sheet(who)
    head.say(f"{status.points_name(before)} {points.left(before, draft.rules)}", "accent", "badge")
    uses = {use: _(USES[use]) for use in (*offered.get(who, ()), *_at_any_time(draft, who))}
    use = form.section("use").choice(f"use/{who}", _("Use"), uses, hotkey="C")
    form.holds_input = bool(form.given(f"use/{who}"))  # so that Next does not drop what was chosen
    card = form.card("result", uses[use], "scratch")
    if use == "luck":
        heroism.stroke_of_luck(
            draft, who, card.text("detail", _("The detail added to the scene"), placeholder=_("optional"))
        )
        card.say(_("Divine favour and the heroic successes are offered on the roll itself."))
        return
    if use == "forfeit":
        form.apply_label = _("Take the point away")
        heroism.forfeit(draft, who)
        return
    if use == "interrupt":
        heroism.interrupt(draft, who)
        return
    if use == "escape":
        card.note = _("The rival gets away, and leaves the fight.")
        heroism.escape(draft, who)
        return
    if use == "scratch":
        form.dice.belong("scratch", who)
        regained = heroism.scratch(draft, who)
        if draft.campaign.fight and draft.rules.scratch_costs_action:
            card.note = _("It costs the next action.")
        if form.dice.missing:
            return
        card.verdict, card.tone = signed(regained), "good"
    elif use == "parry":
        items = {index: capitalised(shown(name)) for index, name in rescue.sacrifices(before).items()}
        card.note = _("No damage, but this is destroyed:")
        heroism.parry(draft, who, card.choice("item", card.note, items, hotkey="W"))
    elif use == "human_shield":
        card.note = _("One of the rabble takes the blow:")
        rabble = {each.id: each.name for each in heroism.human_shields(draft.campaign, who)}
        heroism.human_shield(draft, who, card.choice("rabble", card.note, rabble, hotkey="W"))
    elif use == "rise":
        heroism.rise(draft, who)
    else:
        heroism.defy_death(draft, who)
    status.show_change(card, before, draft.sheet(who), draft.rules, draft.character(who).gender)


def party(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    buttons = form.section("buttons")
    buttons.button(
        "effect",
        _("Add an effect"),
        partial(desk.run_command, "add_effect"),
        key_cap=desk.key_cap("add_effect"),
    )
    pcs = draft.campaign.at_the_table()
    for pc in pcs:
        left, full = points.left(pc.sheet, draft.rules), points.full(pc.sheet, draft.rules)
        line = form.section(f"pc/{pc.id}")
        text = _("{figures} points").format(figures=out_of(left, full))
        line.meter(
            f"points/{pc.id}",
            pc.name,
            Gauge(left, max(left, full), text, "accent", max(1, min(max(left, full), status.MOST_SEGMENTS))),
            fills_line=True,
            among=pcs,
        )
        if pc.sheet.mesure_due:
            settle = partial(desk.open_form, partial(rolls.mesure, desk), {"target": pc.id})
            line.button(
                f"mesure/{pc.id}", _("Mesure"), settle, "chip", "mind", "dice", status.mesure_hint(pc.sheet)
            )
