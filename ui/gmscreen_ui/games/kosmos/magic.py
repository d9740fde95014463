"""The spell form, and faith and arcane power on the sheets of those who have them."""

from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.dice.notation import shown_dice
from gmscreen.errors import Refusal
from gmscreen.games.kosmos import KosmosDraft, magic
from gmscreen.i18n import _, shown
from gmscreen.language.agreement import agreed
from gmscreen.play import turns
from gmscreen.powers import acting
from gmscreen.powers.model import LARGEST_MODIFIER, MOST_ROUNDS, Condition, Damage
from gmscreen.rules.kosmos import gifts, spells
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.rules.kosmos.spells import CIRCLES, Spell
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.text import clean_name, signed
from gmscreen.values import name_key
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.kosmos import roll_fields, status
from gmscreen_ui.games.kosmos.attack import steps
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Gauge, out_of, spell_out
from gmscreen_ui.procedures import common_questions, effect_fields, power_use

MOST_CONDITIONS = 9
_NO_ROLL = -1


def open_spell(desk: Desk, who: str) -> None:
    desk.open_form(partial(spell, desk), {"caster": who})


@registered
def spell(desk: Desk, draft: KosmosDraft, form: Form) -> None:
    form.title, form.apply_label = _("Spell"), _("Cast")
    campaign, head = draft.campaign, form.section("head")
    able = {each.value: each for each in wording.People(campaign) if magic.can_cast(campaign, each.value)}
    likely = (campaign.active.id if campaign.active else None, desk.selection.who, *able)
    if (
        who := head.pick("caster", _("Who"), able.values(), next((c for c in likely if c in able), None))
    ) is None:
        return
    caster, details = draft.sheet(who), form.card("cost", _("Cost"))
    cast = _ask_spell(draft, head, details, who)
    try:
        spells.check_power(caster, cast, draft.rules)
    except Refusal as refusal:  # before any die is asked for
        form.refuse("circle", str(refusal))
        return
    cast = _ask_outcome(details, cast)
    aimed_at = cast.damage or cast.effect or cast.on_the_mind
    label = common_questions.target_label(form)
    targets = (
        common_questions.targets(desk, draft, form, label, step=False, hostile=True, actor=who)
        if aimed_at
        else []
    )
    form.dice.belong(acting.POWER, who)
    for target in targets:  # their armour
        form.dice.belong(f"{acting.POWER}:{target}", target)
    before = [draft.sheet(each) for each in targets]
    card = form.card("spell", _("Spell") if cast.difficulty else "", "spell")
    if cast.difficulty:
        asked = cast
        effort = roll_fields.ask(
            draft, card, who, lambda e: spells.aim(caster, before, replace(asked, effort=e), draft.rules)
        )
        cast = replace(cast, effort=effort)
        # Until the dice are in, show the steps of a spell that works.
        sixes = (6,) * (2 + abs(spells.aim(caster, before, cast, draft.rules).extra))
        form.dice.assume(dict.fromkeys(("spell", "spell/favour"), sixes))
    spent = campaign.combatant(who) and not campaign.actions_left(who)
    roll = magic.cast(draft, who, targets, cast)
    if roll:
        card.say(_("no action left") if spent else "", "bad", "badge")
        roll_fields.show_roll(card, roll)
    if roll is None or roll.passed:
        _show_outcome(draft, form, cast, dict(zip(targets, before, strict=True)))
    power_use.recall(form, *targets[:1])


def _ask_spell(draft: KosmosDraft, head: Card, card: Card, who: str) -> Spell:
    circles = {key: f"{shown(each.name)} ({each.cost})" for key, each in CIRCLES.items()}
    key = head.choice("circle", _("Circle"), circles, "first", "menu", "C")
    usual, caster = spells.usual(CIRCLES[key]), draft.sheet(who)
    difficulties = steps(TABLES.difficulties) | (
        {_NO_ROLL: _("No roll")} if CIRCLES[key].comes_back == "by_noon" else {}
    )
    likely = TABLES.difficulties.index(usual.difficulty) if usual.difficulty else _NO_ROLL
    step = head.choice(f"difficulty/{key}", _("Difficulty"), difficulties, likely, "menu", "D")
    cast = replace(
        usual,
        difficulty=None if step == _NO_ROLL else TABLES.difficulties[step],
        conditions=card.number("conditions", _("Conditions met"), usual.conditions, 0, MOST_CONDITIONS),
    )
    cost, left = spells.cost(caster, cast), gifts.power_left(caster, draft.rules)
    card.formula = f"{spell_out(spells.cost_terms(caster, cast))} = {cost}"
    card.verdict, card.tone = (f"{left} → {left - cost}", "mind") if cost <= left else (str(left), "bad")
    card.note = status.power_returns(cast.circle)
    return cast


def _ask_outcome(card: Card, cast: Spell) -> Spell:
    damage = None
    # Outside a fight the caster is the one selected, and would be proposed as their own victim.
    if card.toggle("wounds", _("It wounds"), bool(cast.damage and card.form.campaign.fight), hotkey="W"):
        with card.folded():
            formula = card.formula_field("formula", _("Damage"), CIRCLES["first"].damage)
            damage = Damage(formula, card.toggle("armour", _("Armour counts"), True)) if formula else None
    on_the_mind = cast.difficulty is not None and card.toggle(
        "mind", _("On the mind"), hotkey="M", hint=_("The target’s mind is taken off the roll.")
    )
    key, ready = _ask_which_effect(card)
    name = card.text("name", _("Name"), placeholder=_("optional"))
    cast = replace(cast, damage=damage, on_the_mind=on_the_mind, name=clean_name(name) if name else "")
    return replace(cast, effect=_ask_effect(card, key, ready, cast)) if key else cast


def _ask_which_effect(card: Card) -> tuple[str, Condition | None]:
    ready = {f"ready/{name_key(each.name)}": each for each in effect_fields.at_hand(card.form.campaign)}
    options = {"": _("No effect"), "own": _("An effect named after the spell")}
    options |= {key: shown(each.name) for key, each in ready.items()}
    key = card.choice("effect", _("Effect"), options, look="menu")
    return key, ready.get(key)


def _ask_effect(card: Card, key: str, effect: Condition | None, cast: Spell) -> Condition:
    if effect is None:
        modifier = card.number("sway", _("On rolls"), 0, -LARGEST_MODIFIER, LARGEST_MODIFIER)
        effect = Condition(cast.name or cast.circle.name, 0, modifier)
    rounds = card.number(f"rounds/{key}", _("Rounds (0: until removed)"), effect.rounds, 0, MOST_ROUNDS)
    return replace(effect, rounds=rounds)


def _show_outcome(draft: KosmosDraft, form: Form, cast: Spell, before: dict[str, Sheet]) -> None:
    if cast.damage:
        form.card(acting.POWER, _("Damage"), acting.POWER).formula = shown_dice(cast.damage.formula)
    for who, sheet in before.items() if cast.damage or cast.effect else ():
        target = draft.character(who)
        card = form.card(f"{acting.POWER}:{who}", target.name, f"{acting.POWER}:{who}")
        if sheet.armour and form.dice.of(card.dice):
            card.formula = f"{shown(sheet.armour.name)} {status.armour_text(sheet, draft.rules)}"
        if form.dice.missing:
            continue
        if cast.damage:
            card.verdict = signed(draft.campaign.health(who)[0] - form.campaign.health(who)[0])
            status.show_change(card, sheet, target.sheet, draft.rules, target.gender)
        if cast.effect and not draft.campaign.is_out(who):
            card.say(shown(agreed(cast.effect.name, target.gender)), "warn", "badge")


def offer(desk: Desk, draft: KosmosDraft, form: Form, who: str) -> None:
    """On a sorcerer's turn."""
    is_free = draft.campaign.actions_left(who) and turns.is_active_in_play(draft.campaign)
    can_act = is_free and magic.can_cast(draft.campaign, who)
    if can_act and (left := gifts.power_left(draft.sheet(who), draft.rules)):
        label = _("Cast a spell (power {n})").format(n=left)
        form.section("cast").button(
            "cast", label, partial(open_spell, desk, who), "chip", "mind", key_cap=desk.key_cap("spell")
        )


def on_sheet(desk: Desk, who: str, draft: KosmosDraft, form: Form) -> None:
    sheet, rules, is_someone = draft.sheet(who), draft.rules, draft.character(who).kind != "template"
    if full := gifts.full_faith(sheet, rules):
        card, left = form.section("faith"), gifts.faith_left(sheet, rules)
        card.meter("faith", shown(TERMS["faith"]), _gauge(left, full), fills_line=True)
        card.say(_("It gives a die to any roll in sight, under that roll’s options."))
        hint = _("An hour of devotion gives a point back.")
        if is_someone and card.button("pray", _("Pray"), look="chip", hint=hint, enabled=left < full):
            magic.pray(draft, who, 1)
    if full := gifts.full_power(sheet, rules):
        card = form.section("arcane")
        card.meter(
            "arcane", shown(TERMS["power"]), _gauge(gifts.power_left(sheet, rules), full), fills_line=True
        )
        if is_someone and magic.can_cast(draft.campaign, who):
            card.button("spell", _("Spell…"), partial(open_spell, desk, who), "chip")
        hint = _("The power spent on charms comes back.")
        if sheet.drain.by_noon and card.button("noon", _("Noon or midnight"), look="chip", hint=hint):
            magic.pass_noon(draft, who)


def _gauge(left: int, full: int) -> Gauge:
    return Gauge(left, full, out_of(left, full), "mind", full if full <= status.MOST_SEGMENTS else 1)
