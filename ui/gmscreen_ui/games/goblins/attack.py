"""The attack calculator."""

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.games.goblins import GoblinDraft, combat
from gmscreen.i18n import _, shown
from gmscreen.rules.goblins import attack_odds, rolls
from gmscreen.rules.goblins.attack import (
    DEFENCES,
    IMPROVISED,
    MELEE,
    THROW,
    UNARMED,
    Attack,
    Blow,
    Defence,
    Exchange,
    ready_weapon,
    resolve,
    usual_effort,
    weapon_at,
)
from gmscreen.rules.goblins.rolls import PLAIN
from gmscreen.rules.goblins.sheet import Location, Sheet
from gmscreen.text import figure
from gmscreen.values import Term
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.goblins import roll_fields, status
from gmscreen_ui.games.goblins.roll_cards import CARDS
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present.display import expectation, spell_out
from gmscreen_ui.procedures import power_use
from gmscreen_ui.procedures.common_questions import attacker_and_target

CHOICE_KEY = "C"
AT_HAND = -2  # among the weapons


def locations() -> dict[Location, str]:
    return {"body": _("Body"), "head": _("Head")}


def _defences() -> dict[Defence, str]:
    return {"parry": _("Parry"), "dodge": _("Dodge"), "none": _("None")}


def _weapons(sheet: Sheet) -> dict[int, str]:
    usable = [index for index, weapon in enumerate(sheet.weapons) if not weapon.broken]
    return {
        index: f"{shown(weapon_at(sheet, index).name)} {weapon_at(sheet, index).damage}"
        for index in (*usable, UNARMED)
    }


@registered
def attack(desk: Desk, draft: GoblinDraft, form: Form) -> None:
    if not (fighters := attacker_and_target(desk, draft, form)):
        return
    attacker, target, options = fighters
    striker, victim = draft.sheet(attacker), draft.sheet(target)
    # Until the dice are in, show the steps of a blow that lands.
    form.dice.assume({"attack": (1, 2), "defence": (5, 6)})

    for purpose, who in (("damage", attacker), ("damage/defender", target)):
        form.dice.belong(purpose, who)

    weapons = _weapons(striker) | {AT_HAND: shown(IMPROVISED)}
    weapon = options.choice(f"weapon/{attacker}", _("Weapon"), weapons, look="menu", hotkey="W")
    improvised = _ask_improvised(form.last_card) if weapon == AT_HAND else ""
    held = UNARMED if weapon == AT_HAND else weapon
    strike = form.card("attack", _("Attack roll"), "attack")
    with strike.folded():
        hint = _("To have it so every time, write “(ranged)” after the weapon on the sheet.")
        thrown = strike.toggle(
            f"thrown/{weapon}", _("Thrown or shot"), weapon_at(striker, held).ranged, hint=hint
        )
        doubled = strike.toggle(
            "doubled", _("Double damage"), hint=_("Your call, as for fire on what fears it.")
        )
        location = (
            strike.choice("location", _("Aim"), locations(), look="menu", hotkey="T")
            if draft.rules.hit_locations
            else "body"
        )
    guard = form.card("defence", _("Defence"), "defence")
    defence = guard.choice(
        f"defence/{target}", _("Defence"), _defences(), combat.likely_defence(draft, target), "menu", "P"
    )
    plan = Attack(
        held, ready_weapon(victim), thrown, location, defence, improvised=improvised, doubled=doubled
    )
    pair = THROW if thrown else MELEE
    plan = replace(
        plan,
        effort=roll_fields.ask(strike, attacker, striker, pair, usual_effort(striker, pair), kind="attack"),
    )
    if defence != "none":
        pair = DEFENCES[defence]
        plan = replace(
            plan,
            defence_effort=roll_fields.ask(
                guard, target, victim, pair, usual_effort(victim, pair), kind="defence"
            ),
        )
    plan, counter = _ask_criticals(draft, form, attacker, target, plan)
    damage = form.card("damage", _("Damage"), "damage")
    overrule = form.aside()  # asked first, because the result needs it, but shown after the gauge
    plan = replace(plan, overrule=overrule.overrule("overrule", _("Health lost")))

    own_note = (
        _("keeps their other action to defend")
        if combat.will_keep_guard(draft.campaign, attacker)
        else _action_note(draft, attacker)
    )
    notes = own_note, "" if draft.rules.free_defence else _action_note(draft, target)
    result = combat.attack(draft, attacker, target, plan)
    known = roll_fields.show_roll(strike, result.attack, notes[0])
    guard.hidden = known and not result.attack.check.passed
    if result.defence:
        roll_fields.show_roll(guard, result.defence, notes[1])
    elif defence != "none":
        roll_fields.show_aim(
            guard, rolls.aim(victim, DEFENCES[defence], plan.defence_effort, draft.rules), notes[1]
        )
    elif draft.campaign.is_in_crisis(target):
        guard.note = _("In a crisis, so no defence is proposed. The game leaves that to you.")
    elif not draft.rules.free_defence and not draft.campaign.actions_left(target):
        guard.note = _("No action left to defend with, unless you allow it.")
    if defence != "none" and known and result.attack.check.outcome == "critical_success":
        guard.note = " · ".join(filter(None, (_("Only a critical defence stops this blow."), notes[1])))
    if counter and result.counter:
        roll_fields.show_roll(counter, result.counter)
        counter.note = _("Only a critical success stops a riposte.")
    _show_outcome(draft, damage, result, attacker, target, striker, victim)
    if not known and not plan.effort.rerolls and not plan.defence_effort.rerolls:
        damage.hidden = False
        damage.note = expectation(
            lambda: attack_odds.of_attack(striker, victim, replace(plan, overrule=None), draft.rules)
        )
    if result.blow and not form.dice.missing:
        damage.take(overrule)
    if result.blow and result.blow.harm.lost and result.blow.kind != "fumble":
        wounder, wounded = (attacker, target) if result.blow.kind == "hit" else (target, attacker)
        power_use.after_wound(CARDS, draft, form, wounder, result.blow.weapon.name, wounded)
    power_use.recall(form, target, attacker)


def _ask_improvised(card: Card) -> str:
    """The game gives no figure, so the GM does."""
    return card.formula_field("improvised", _("Its damage"), "1D3") or "1D3"


def _action_note(draft: GoblinDraft, who: str) -> str:
    left = draft.campaign.actions_left(who)
    if not draft.campaign.fight or left > 1:
        return ""
    return _("takes their last action") if left else _("no action left")


def _ask_criticals(
    draft: GoblinDraft, form: Form, attacker: str, target: str, plan: Attack
) -> tuple[Attack, Card | None]:
    """Offers the choices of each critical that has come up, and the roll against a riposte."""
    striker, victim = draft.sheet(attacker), draft.sheet(target)
    dice = form.dice.peek()
    trial = resolve(striker, victim, plan, draft.rules, dice)
    struck = trial.attack.check.outcome if dice.known("attack") else ""
    guarded = trial.defence.check.outcome if struck and trial.defence and dice.known("defence") else ""
    card, other = form.card("critical", _("Critical")), _("Other effect")
    card.ground = "accent"

    if struck == "critical_failure":
        card.note = _("The attacker gets hurt.")
        options = {
            "own_weapon": _("By their own weapon"),
            "their_weapon": _("By the opponent’s"),
            "other": other,
        }
        plan = replace(plan, on_fumble=card.choice("fumble", card.note, options, hotkey=CHOICE_KEY))
    elif struck == "critical_success" and guarded != "critical_success":
        options = {} if victim.important else {"kill": _("Kill"), "knock_out": _("Knock out")}
        options |= {"double": _("Double damage"), "other": other}
        plan = replace(plan, on_critical=card.choice("critical", card.title, options, hotkey=CHOICE_KEY))
    if guarded == "critical_failure" and not weapon_at(victim, plan.defender_weapon).natural:
        broken = _("Broken: {weapon}").format(weapon=shown(weapon_at(victim, plan.defender_weapon).name))
        hotkey = CHOICE_KEY if card.is_empty else ""
        choice = card.choice("fumbled_defence", card.title, {"break": broken, "other": other}, hotkey=hotkey)
        plan = replace(plan, on_fumbled_defence=choice)
    elif guarded == "critical_success":
        options = {"riposte": _("Riposte")}
        if not weapon_at(striker, plan.weapon).natural:
            options["break"] = _("Break the attacker’s weapon")
        choice = card.choice("critical_defence", card.title, options | {"other": other}, hotkey=CHOICE_KEY)
        plan = replace(plan, on_critical_defence=choice)
    riposte = guarded == "critical_success" and plan.on_critical_defence == "riposte"
    if len(_weapons(victim)) > 2 and (
        riposte or guarded == "critical_failure" or plan.on_fumble == "their_weapon"
    ):
        key = f"defender_weapon/{target}"
        plan = replace(
            plan, defender_weapon=card.choice(key, _("Defender’s weapon"), _weapons(victim), look="menu")
        )
    card.hidden, card.formula, card.note = card.is_empty, card.note, ""
    if not riposte:
        return plan, None
    counter = form.card("counter", _("Against the riposte"), "counter")
    usual = combat.likely_defence(draft, attacker, is_free=True)
    chosen = counter.choice("counter", counter.title, _defences(), usual, "menu", "P")
    tried = (
        PLAIN
        if chosen == "none"
        else roll_fields.ask(counter, attacker, trial.attacker, DEFENCES[chosen], modifier=0, kind="defence")
    )
    return replace(plan, counter=chosen, counter_effort=tried), counter


def _show_outcome(
    draft: GoblinDraft,
    card: Card,
    result: Exchange,
    attacker: str,
    target: str,
    striker: Sheet,
    victim: Sheet,
) -> None:
    dice, blow = card.form.dice, result.blow
    if blow is None:
        if dice.missing:
            card.hidden = True
            return
        card.title = _("Result")
        if result.felled:
            status.show_health(card, victim, result.defender, draft.rules, draft.character(target).gender)
        elif result.attacker_broke:
            card.note = _("Broken: {weapon}").format(weapon=shown(result.attacker_broke.name))
        else:
            card.note = _("The blow is stopped.") if result.attack.check.passed else _("The blow misses.")
        return
    hurt, before, after = (
        (target, victim, result.defender) if blow.kind == "hit" else (attacker, striker, result.attacker)
    )
    if dice.missing:
        fumbled = result.attack.check.outcome == "critical_failure"
        card.formula = blow.weapon.damage if fumbled else _("{dice} + margin").format(dice=blow.weapon.damage)
        card.note = " · ".join(map(status.armour_left, before.armour)) or _("No armour")
    else:
        card.formula = _damage_sum(blow)
        status.show_harm(card, blow.harm, before, after, draft.rules, draft.character(hurt).gender)
    if blow.kind != "hit":
        card.title = _("Damage to {who}").format(who=draft.character(hurt).name)


def _damage_sum(blow: Blow) -> str:
    rolled = blow.rolled
    terms = [Term(_("die"), rolled.dice_total), Term(_("weapon"), rolled.bonus)]
    if rolled.multiplier > 1:
        terms = [Term(blow.weapon.damage, rolled.total)]
    text = spell_out((*(term for term in terms if term.value), Term(_("margin"), blow.margin)))
    return f"{f'({text}) × 2' if blow.doubled else text} = {figure(blow.harm.damage)}"
