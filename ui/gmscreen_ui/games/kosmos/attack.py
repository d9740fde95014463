"""The attack calculator."""

from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.dice.notation import shown_dice
from gmscreen.errors import Refusal
from gmscreen.games.kosmos import KosmosDraft, combat
from gmscreen.games.kosmos.phrases import OPTIONS
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos import attack as rules
from gmscreen.rules.kosmos import attack_odds, checks, clash, damage, ranges, vitality
from gmscreen.rules.kosmos.attack import AT_HAND, UNARMED, Attack, CombatOption, Exchange, weapon_at
from gmscreen.rules.kosmos.body import against, swayed
from gmscreen.rules.kosmos.sheet import ATTRIBUTES, Sheet, TwoWeapons, Weapon
from gmscreen.rules.kosmos.tables import TABLES, TERMS, Step
from gmscreen.text import capitalised, figure, labelled, signed
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.kosmos import roll_fields, status
from gmscreen_ui.games.kosmos.roll_cards import CARDS
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import expectation, spell_out
from gmscreen_ui.procedures import common_questions, power_use


def steps(table: tuple[Step, ...]) -> dict[int, str]:
    return {index: f"{shown(step.name)} {signed(step.modifier)}" for index, step in enumerate(table)}


def offer_to_pick_up(draft: KosmosDraft, card: Card, who: str) -> None:
    """The rules give it no cost, so the GM says whether it takes the action."""
    if rules.picked_up(draft.sheet(who)) == draft.sheet(who):
        return
    is_free = card.button("pick_up", _("Pick up"), look="chip", tone="warn")
    can_act = draft.campaign.combatant(who) and draft.campaign.actions_left(who)
    is_the_action = bool(can_act) and card.button(
        "pick_up_action", _("Pick up, as the action"), look="chip", tone="warn"
    )
    if is_free or is_the_action:
        combat.pick_up(draft, who, is_the_action)


def ask_stance(draft: KosmosDraft, card: Card, who: str, in_full: bool = False) -> None:
    sheet = draft.sheet(who)
    stances = {key: status.stance_text(key) for key in TABLES.stances}
    if in_full:
        stance = card.numbered("stance", _("Stance"), stances, sheet.guard.stance)
    else:
        stance = card.choice(f"stance/{who}", _("Stance"), stances, sheet.guard.stance, "menu", "P")
    two_weapons = sheet.guard.two_weapons
    if sheet.has_two_weapons:
        ways: dict[TwoWeapons, str] = {
            "no": _("One weapon"),
            "parry": _("Two: parry"),
            "strike": _("Two: strike harder"),
        }
        two_weapons = card.choice(f"two_weapons/{who}", _("Weapons"), ways, two_weapons, "menu", "G")
    combat.take_stance(draft, who, stance, two_weapons)


def _ask_grip(draft: KosmosDraft, card: Card, who: str) -> None:
    sheet = draft.sheet(who)
    if sheet.shield != "none" and any(each.two_hands and each.state == "ready" for each in sheet.weapons):
        grips = {False: capitalised(shown(TERMS["shield"])), True: capitalised(shown(TERMS["both_hands"]))}
        now = rules.has_both_hands_full(sheet)
        if card.choice(f"grip/{who}", _("In hand"), grips, now) != now:
            combat.change_grip(draft, who, not now)


@registered
def stance(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title = _("Stance")
    card = form.section("stance")
    if who := card.pick("target", _("Who"), wording.People(draft.campaign), desk.selection.who):
        ask_stance(draft, card, who, in_full=True)
        _ask_grip(draft, card, who)
        card.say(_("It lasts until it is changed or the fight ends."))


@registered
def attack(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    if not (fighters := common_questions.attacker_and_target(desk, draft, form)):
        return
    attacker, target, title = fighters
    form.dice.belong("damage", attacker)
    form.dice.belong("protection", target)
    plan = _declare(draft, title, form.section("tactics"), attacker)
    combat.drop_guard_if_fallen(draft, target)
    striker, victim = draft.sheet(attacker), draft.sheet(target)
    if striker.guard.stance == "total" and draft.campaign.combatant(attacker):
        form.apply_label = _("Defend")
        form.card("defence").note = _("Total defence takes the action. To attack, choose another stance.")
        combat.defend(draft, attacker)
        return
    if clash.is_clash(striker, victim):
        _clash(draft, form, attacker, target, plan)
        return
    if rules.must_reload(striker, rules.weapon_of(striker, plan)) and _reloads(draft, form, attacker):
        return
    plan = replace(plan, caught_out=combat.has_shield_down(draft.campaign, target))
    second_blow = combat.is_second_blow(draft.campaign, attacker, target)
    card = form.card("attack", _("Second attack") if second_blow else _("Attack roll"), "attack")
    plan = _ask_guard(card, plan, rules.weapon_of(striker, plan), victim)
    plan = _ask_career(card, plan, striker)
    guarded = against(draft.campaign.effects_on(target))
    tried = roll_fields.ask(
        draft,
        card,
        attacker,
        lambda e: rules.aim(striker, victim, replace(plan, effort=swayed(e, guarded))),
        combat.lasting_terms(draft, attacker),
        points_allowed=not second_blow,
        kind="attack",
    )
    tried = swayed(tried, guarded)
    plan = replace(plan, effort=tried)
    aim = rules.aim(striker, victim, plan)
    # Until the dice are in, show the steps of a blow that lands.
    form.dice.assume(dict.fromkeys(("attack", "attack/favour"), (6,) * (2 + abs(aim.extra))))
    dice = form.dice.peek()
    trial = checks.roll(striker, aim, tried, draft.rules, dice, "attack")[1]
    if trial.options and not dice.missing:
        plan = _ask_options(
            form.card("critical"),
            plan,
            trial.options,
            rules.options_against(striker, victim, draft.rules),
            victim,
        )
    overrule = form.aside()  # asked first, because the result needs it, but shown after the gauge
    plan = replace(plan, overrule=overrule.overrule("overrule", _("Loss")))

    free = second_blow or rules.members_waiting(striker)
    spent = draft.campaign.fight and not draft.campaign.actions_left(attacker) and not free
    result = combat.attack(draft, attacker, target, plan)
    card.say(_("no action left") if spent else "", "bad", "badge")
    known = roll_fields.show_roll(card, result.roll)
    last = _show_outcome(draft, form, result, plan, striker, victim, target)
    if not known and not tried.favour:
        last.note = expectation(
            lambda: attack_odds.of_attack(striker, victim, replace(plan, overrule=None), draft.rules)
        )
    if result.damage and not form.dice.missing:
        last.take(overrule)
    if result.lost:
        power_use.after_wound(CARDS, draft, form, attacker, weapon_at(striker, plan.weapon).name, target)
    power_use.recall(form, target, attacker)
    if result.attacker.guard.attacks_due and (foe := combat.second_target(draft.campaign, attacker, target)):
        form.then = partial(open_second_attack, desk, attacker, foe, Attack(plan.weapon, thrown=plan.thrown))


def _clash(draft: KosmosDraft, form: Form, attacker: str, target: str, plan: Attack) -> None:
    striker, victim = draft.sheet(attacker), draft.sheet(target)
    form.dice.belong("return", target)
    form.section("clash").say(_("Rabble against rabble make no attack roll."))
    combat.clash_with(draft, attacker, target, plan)
    sides = (("damage", target, victim), ("return", attacker, striker))
    for (purpose, who, before), formula in zip(sides, clash.formulas(striker, victim, plan), strict=True):
        loser = draft.character(who)
        card = form.card(purpose, _("Losses: {who}").format(who=loser.name), purpose)
        card.formula = shown_dice(formula)
        if not form.dice.missing:
            card.verdict, card.tone = _("{n} down").format(n=loser.sheet.fallen - before.fallen), "bad"
            status.show_change(card, before, loser.sheet, draft.rules, loser.gender)


def _reloads(draft: KosmosDraft, form: Form, who: str) -> bool:
    """False if the GM says that the weapon is ready."""
    card = form.card("reload", status.reloading(draft.sheet(who)))
    if card.toggle("loaded", _("It is already loaded")):
        combat.change_guard(draft, who, reloading=0)
        return False
    form.apply_label, card.note = _("Reload"), _("This takes the action, unless another weapon is chosen.")
    combat.reload(draft, who)
    return True


def open_second_attack(desk: Desk, attacker: str, target: str | None, weapon: Attack | None = None) -> None:
    answers = {"attacker": attacker, "target": target, "settled": True}
    # As the usual attack, which leaves in view what the first blow's victim may do about it.
    desk.open_form(None, answers | ({f"weapon/{attacker}": weapon} if weapon else {}))


def _declare(draft: KosmosDraft, title: Card, card: Card, attacker: str) -> Attack:
    stance = card.form.aside()  # asked first, because two weapons change the damage that the menu shows
    ask_stance(draft, stance, attacker)
    striker = draft.sheet(attacker)
    ready = [index for index, weapon in enumerate(striker.weapons) if weapon.state == "ready"]
    standing, engaged = vitality.standing(striker), None
    if standing > 1:
        usual = rules.members_waiting(striker) or standing
        engaged = card.number(f"engaged/{attacker}", _("Engaged"), usual, 1, standing)
    weapons = {
        Attack(i): status.weapon_text(striker, weapon_at(striker, i), (engaged or 0) > 1)
        for i in (*ready, UNARMED, AT_HAND)
    }
    for index in ready:
        if ranges.can_be_thrown(weapon := striker.weapons[index]):
            text = status.weapon_text(striker, ranges.thrown(weapon), (engaged or 0) > 1)
            weapons[Attack(index, thrown=True)] = _("Throw: {weapon}").format(weapon=text)
    plan = replace(
        title.choice(f"weapon/{attacker}", _("Weapon"), weapons, look="menu", hotkey="W"), engaged=engaged
    )
    if (weapon := rules.weapon_of(striker, plan)).kind == "ranged":
        plan = replace(plan, range=_ask_range(card, weapon, attacker))
    card.take(stance)
    if rules.wielding(striker, weapon).two_weapons != striker.two_weapons:
        card.say(_("With this weapon there is no second one in hand."), "warn")
    return plan


def _ask_guard(card: Card, plan: Attack, weapon: Weapon, victim: Sheet) -> Attack:
    with card.folded():
        hint = _("Your call, as for fire on what fears it.")
        plan = replace(plan, doubled=card.toggle("doubled", _("Double damage"), hint=hint))
        if damage.is_protected(victim):
            hint = _("The fixed protection becomes a penalty to hit, and a hit ignores armour.")
            plan = replace(plan, chink=card.toggle("chink", _("Chink in the armour"), hotkey="T", hint=hint))
        if rules.can_raise_shield(victim) and not rules.passes_shields(weapon, plan):
            plan = replace(
                plan, shield=card.toggle("shield", _("Their shield"), True, hint=_("Once a round."))
            )
        if rules.can_parry_offhand(victim):
            plan = replace(
                plan, offhand=card.toggle("offhand", _("Their second weapon"), True, hint=_("Once a round."))
            )
    return plan


def _ask_career(card: Card, plan: Attack, striker: Sheet) -> Attack:
    if striker.guard.career_used or not (careers := roll_fields.career_terms(striker)):
        return plan
    options, plans = {"": _("No career")}, {"": plan}
    for key, term in careers.items():
        career = f"{shown(term.source)} {signed(term.value)}"
        options[f"hit/{key}"] = _("{career} to hit, once").format(career=career)
        options[f"damage/{key}"] = _("{career} to damage, once").format(career=career)
        plans[f"hit/{key}"] = replace(plan, career_to_hit=(term,))
        plans[f"damage/{key}"] = replace(plan, career_to_damage=(term,))
    with card.folded():
        return plans[card.choice("career", _("Career"), options, look="menu")]


def _ask_range(card: Card, weapon: Weapon, who: str) -> int:
    usual = combat.likely_range(card.form.campaign, who)
    metres = card.overrule("metres", _("Metres")) if weapon.range_step else None
    if metres is None:
        return card.choice(f"range/{who}", _("Range"), steps(TABLES.ranges), usual, "menu", "D")
    try:
        step = ranges.at(weapon, metres)
    except Refusal as refusal:
        card.form.refuse("metres", str(refusal))
        return len(TABLES.ranges) - 1
    card.say(steps(TABLES.ranges)[step], "plain", "badge")
    return step


def _ask_options(
    card: Card, plan: Attack, earned: int, possible: list[CombatOption], victim: Sheet
) -> Attack:
    card.ground = "accent"
    card.say(_("Combat option"), "plain", "strong")
    chosen: list[CombatOption | None] = []
    for hotkey in "CV"[:earned]:
        left = [each for each in possible if each not in chosen or rules.can_be_repeated(each, victim)]
        options: dict[CombatOption | None, str] = {each: _(OPTIONS[each]) for each in left}
        usual = possible[len(chosen)]  # whatever the first is, so that changing one never changes the other
        chosen.append(
            card.choice(
                f"option{len(chosen)}", _("Combat option"), options | {None: _("None")}, usual, "menu", hotkey
            )
        )
    if "precise" in chosen:
        kinds = {kind: status.hindrance(kind) for kind in ("melee", "ranged", *ATTRIBUTES)}
        if victim.rank == "creature" and damage.armour_left(victim):
            kinds["protection"] = _("One category of armour less")
        plan = replace(
            plan, hinders=card.choice("hinders", _(OPTIONS["precise"]), kinds, look="menu", hotkey="N")
        )
    return replace(plan, options=tuple(option for option in chosen if option))


def _show_outcome(
    draft: KosmosDraft, form: Form, result: Exchange, plan: Attack, striker: Sheet, victim: Sheet, target: str
) -> Card:
    if not result.damage:
        card = form.card("result", _("Result"))
        card.note = (
            _("Dropped: {weapon}").format(weapon=", ".join(shown(each.name) for each in result.disarmed))
            if result.disarmed
            else _("The blow misses.")
        )
        card.hidden = form.dice.missing is not None
        return card
    card = form.card("damage", _("Damage"), "damage")
    weapon, horde = rules.weapon_of(striker, plan), rules.horde_size(striker, plan) > 0
    card.formula = shown_dice(damage.formula_of(striker, weapon, horde))
    if bonus := damage.strength_bonus(striker, weapon, horde):
        card.formula += f" {signed(bonus)} ({shown(TERMS['strength'])})"
    if victim.armour and form.dice.of("protection"):
        card = form.card("protection", shown(victim.armour.name), "protection")
        card.formula = status.armour_text(victim, draft.rules)
        if victim.helmet:
            card.formula += f" ({_('with the helmet')})"
    if not form.dice.missing:
        card.note = spell_out(
            tuple(term for term in result.damage if term.value or term.source == TERMS["dice"])
        )
        if card.key == "protection":  # or its “roll” would pass for the armour's die
            card.note = labelled(_("Damage"), card.note)
        fallen = result.defender.fallen - victim.fallen
        card.verdict = (
            _("{n} down").format(n=fallen) if fallen else _("{n} vitality").format(n=figure(-result.lost))
        )
        card.tone = "bad" if result.lost else "plain"
        status.show_change(card, victim, result.defender, draft.rules, draft.character(target).gender)
    return card
