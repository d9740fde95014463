"""Hero and villainy points outside a roll."""

from functools import partial

from gmscreen.campaign import turns
from gmscreen.games.kosmos import KosmosDraft, heroism
from gmscreen.games.kosmos.phrases import OPTIONS, USES
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import points, rescue, vitality
from gmscreen.text import signed
from gmscreen_ui.forms.model import Form
from gmscreen_ui.games.kosmos import attack, rolls, status
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Gauge, capitalised, out_of
from gmscreen_ui.procedures.desk import Desk


def _with_offers(draft: KosmosDraft) -> dict[str, list[str]]:
    uses = {c.id: heroism.uses_after_loss(c, draft.rules) for c in draft.campaign.with_fresh_losses()}
    return {who: offered for who, offered in uses.items() if offered}


def offers(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    active = draft.campaign.active
    if active and active.sheet.guard.carnage:
        card = form.card("carnage")
        card.ground = "accent"
        card.say(_(OPTIONS["carnage"]), "plain", "strong")
        target = turns.last_target(draft.campaign, active.id)
        card.button(
            "carnage", _("Second attack"), partial(attack.open_second_attack, desk, active.id, target)
        )
    offered = _with_offers(draft)
    for who, uses in offered.items():
        character, card = draft.character(who), form.card(who)
        assert character.loss
        card.ground = "accent"
        news = _("{who} dies.") if "defy_death" in uses else _("{who} lost {n} vitality")
        card.say(news.format(who=character.name, n=character.loss.points), "plain", "strong")
        keyed = uses[0] if who == desk.selection.likeliest(offered) else ""
        for use in uses:
            chosen = partial(desk.open_form, partial(spend, desk), {"target": who, f"use/{who}": use})
            card.button(
                f"{use}/{who}",
                _(USES[use]),
                chosen,
                "chip",
                key_cap=desk.key_cap("heroism") if use == keyed else "",
            )
        if card.button(f"accept/{who}", "", look="flat", icon="close", hint=_("Let the loss stand")):
            turns.accept_loss(draft, who)


def spend(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title, form.apply_label = _("Spend a point"), _("Spend the point")
    offered = _with_offers(draft)
    default = desk.selection.likeliest(offered)

    def is_dead(who: str) -> bool:
        return vitality.is_dead(draft.sheet(who), draft.rules)

    holders = (
        option
        for option in wording.People(draft.campaign)
        if points.full(draft.sheet(option.value), draft.rules)
        and (option.value in offered or not is_dead(option.value))
    )
    head = form.section("who")
    who = head.pick("target", _("Who"), holders, default, step=len(offered) != 1)
    if who is None:
        return
    before = draft.sheet(who)
    head.say(f"{status.points_name(before)} {points.left(before, draft.rules)}", "accent", "badge")
    uses = {use: _(USES[use]) for use in (*offered.get(who, ()), *["luck"] * (not is_dead(who)))}
    use = form.section("use").choice(f"use/{who}", _("Use"), uses, hotkey="C")
    card = form.card("result", uses[use], "scratch")
    if use == "luck":
        heroism.stroke_of_luck(
            draft, who, card.text("detail", _("The detail that the player adds"), placeholder=_("optional"))
        )
        card.say(_("Divine favour and the heroic successes are offered on the roll itself."))
        return
    if use == "scratch":
        regained = heroism.scratch(draft, who, form.dice)
        if form.dice.missing:
            return
        card.verdict, card.tone = signed(regained), "good"
    elif use == "parry":
        items = {index: capitalised(shown(name)) for index, name in rescue.sacrifices(before).items()}
        card.note = _("No damage, but this is destroyed:")
        heroism.parry(draft, who, card.choice("item", card.note, items, hotkey="W"))
    else:
        heroism.defy_death(draft, who)
    status.show_change(card, before, draft.sheet(who), draft.rules)


def party(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    buttons = form.section("buttons")
    buttons.button(
        "effect",
        _("Add an effect"),
        partial(desk.run_command, "add_effect"),
        key_cap=desk.key_cap("add_effect"),
    )
    pcs = draft.campaign.of_kind("pc")
    for pc in pcs:
        left, full = points.left(pc.sheet, draft.rules), points.full(pc.sheet, draft.rules)
        line = form.section(f"pc/{pc.id}")
        text = _("{figures} points").format(figures=out_of(left, full))
        line.meter(
            f"points/{pc.id}",
            pc.name,
            Gauge(left, full, text, "accent", max(1, min(full, status.MOST_SEGMENTS))),
            fills_line=True,
            among=pcs,
        )
        if pc.sheet.mesure_due:
            settle = partial(desk.open_form, partial(rolls.mesure, desk), {"target": pc.id})
            line.button(
                f"mesure/{pc.id}", _("Mesure"), settle, "chip", "mind", "dice", status.mesure_due(pc.sheet)
            )
