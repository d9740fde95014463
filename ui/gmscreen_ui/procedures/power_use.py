"""A power over its targets, and the effects that are due, in the calculator."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from gmscreen import cells
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Effect
from gmscreen.campaign.state import Campaign
from gmscreen.dice.notation import shown_dice
from gmscreen.i18n import _, ngettext, pgettext, shown
from gmscreen.language.agreement import agreed, agreeing
from gmscreen.play import due_effects, effects, powers, turns
from gmscreen.powers import acting, descriptions
from gmscreen.powers.model import Damage, Power, Resistance
from gmscreen.text import capitalised, signed
from gmscreen.values import Name, name_key
from gmscreen_ui.forms.answers import plain
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.roll_cards import RollCards
from gmscreen_ui.present import wording
from gmscreen_ui.present.display import Tone, isolated
from gmscreen_ui.procedures import effect_fields, generator, power_editor

RECALLED = 240  # characters, for each foe


@dataclass
class _BodyOnCard:
    """A character whose roll to resist is made on a card, where their player can bring something to it."""

    rolls: RollCards
    draft: Draft
    card: Card
    who: str

    def resists(self, resistance: Resistance, purpose: str) -> bool:
        self.card.dice = purpose
        return self.rolls.resist(self.draft, self.card, self.who, resistance)

    def suffer(self, points: int, armour_counts: bool, purpose: str) -> None:
        self.card.form.dice.belong(purpose, self.who)  # their armour
        self.draft.game.body(self.draft, self.who).suffer(points, armour_counts, purpose)

    def recover(self, points: int) -> None:
        self.draft.game.body(self.draft, self.who).recover(points)


def _show_health(rolls: RollCards, draft: Draft, card: Card, who: str, before: Campaign) -> bool:
    """Returns whether it changes."""
    was, summary = (rolls.summary(each.characters[who], each.rules) for each in (before, draft.campaign))
    if change := summary.health.filled - was.health.filled:
        card.say(signed(change), "good" if change > 0 else "bad", "badge")
        card.meter(f"{card.key}/health", "", replace(summary.health, was=was.health.filled))
    if summary.gear != was.gear:
        card.say(summary.gear, "warn", "badge")
    if summary.condition and summary.condition != was.condition:
        card.say(
            agreeing(summary.condition.text, draft.character(who).gender), summary.condition.tone, "badge"
        )
    return bool(change)


def readiness(campaign: Campaign, who: str, power: Power) -> str:
    """Nothing for a power that has no limit just now."""
    used = powers.used(campaign, who)
    left, back = acting.uses_left(power, used), acting.ready_in_round(power, used)
    if campaign.fight is None or not used:
        return ""
    if left != 0 and back > campaign.fight.round:
        return _("ready in round {n}").format(n=back)
    return "" if left is None else ngettext("{n} use left", "{n} uses left", left).format(n=left)


def open_use(desk: Desk, rolls: RollCards, who: str, name: Name) -> None:
    desk.open_form(partial(use, desk, rolls), {"user": who, "power": name})


@registered
def use(desk: Desk, rolls: RollCards, draft: Draft, form: Form) -> None:
    campaign, head = draft.campaign, form.section("head")
    form.name = _("Use a power")
    able = [option for option in wording.People(campaign) if _usable(campaign, option.value)]
    if not able:
        head.say(_("Nobody has a power yet. Add one at the foot of a character’s sheet."), look="body")
    likely = (
        campaign.active.id if campaign.active else None,
        desk.selection.who,
        *(each.value for each in able),
    )
    usual = next((who for who in likely if any(each.value == who for each in able)), None)
    if (who := head.pick("user", _("Who"), able, usual)) is None:
        return
    names = {power.name: shown(power.name) for power in _usable(campaign, who)}
    power = powers.find(
        campaign, who, head.choice("power", pgettext("special", "Power"), names, look="menu", hotkey="W")
    )
    head.say(
        readiness(campaign, who, power), "muted" if powers.is_ready(campaign, who, power) else "bad", "badge"
    )
    if campaign.combatant(who) and not power.weapon and not campaign.actions_left(who):
        head.say(_("no action left"), "bad", "badge")
    form.name = shown(power.name)
    if plain(form.given("proposed")) == plain(("power", power.name)):
        head.say(_("This power is ready, so it comes first"))
    form.section("description").say(shown(power.description))
    if power.is_only_words:
        form.section("only_words").say(_("It has no figures: applying it only spends the action."), "warn")
        power_editor.offer_figures(desk, who, power, draft, form.last_card)
    _strike(rolls, draft, form, who, power, _ask_targets(draft, form, who, power), acting.POWER)


def _usable(campaign: Campaign, who: str) -> list[Power]:
    """A weapon's power comes last: it is chosen here only after a blow settled by hand."""
    return powers.at_will(campaign, who) + [power for power in campaign.powers(who) if power.weapon]


def _ask_targets(draft: Draft, form: Form, who: str, power: Power) -> list[str]:
    campaign, card = draft.campaign, form.section("targets")
    if not (power.resistance or power.damage or power.condition):
        return []
    if power.reach == "self":
        return [who]
    people = wording.People(campaign)
    if power.reach == "one":
        likely = turns.likely_target(campaign, who)
        form.target = generator.pick_anyone(draft, card, "target", _("Target"), people, likely, step=True)
        return [form.target] if form.target else []
    fighting = campaign.combatant(who)
    present = (
        [option.value for option in people if option.number]
        if fighting
        else [pc.id for pc in campaign.party()]
    )
    usual = [each.id for each in turns.opponents(campaign, who) if not each.hidden] if fighting else present
    usual = form.given("proposed_targets", usual)
    chosen = [
        other
        for other in present
        if other != who
        and not campaign.is_out(other)
        and card.toggle(f"target/{other}", campaign.characters[other].name, other in usual)
    ]
    if not chosen:
        form.require("power", _("Tick at least one target."))
    return chosen


def _strike(
    rolls: RollCards, draft: Draft, form: Form, who: str, power: Power, targets: Sequence[str], purpose: str
) -> None:
    before, written = draft.campaign, power
    form.dice.belong(purpose, who)
    card = form.card(purpose, _("Damage") if power.damage else "", purpose)
    card.note = descriptions.blow(power, draft.game.kit)
    if power.damage:
        with card.folded():
            formula = effect_fields.ask_formula(card, f"{purpose}/formula", _("Damage"), power.damage.formula)
            armour = card.toggle(f"{purpose}/armour_counts", _("Armour counts"), power.damage.armour_counts)
        power = replace(power, damage=Damage(formula or power.damage.formula, armour))
    cards = {
        each: form.card(f"{purpose}:{each}", draft.character(each).name, f"{purpose}:{each}")
        for each in targets
    }
    for card in cards.values():
        card.brief = len(cards) > 1
    bodies = {each: _BodyOnCard(rolls, draft, card, each) for each, card in cards.items()}
    struck = powers.use(draft, who, power, bodies, purpose)
    if power != written:
        draft.tell("overruled")
    for each, card in cards.items():
        if form.dice.of(f"{card.dice}/armour"):
            card.note = " · ".join(filter(None, (card.note, _("then armour"))))
        if form.dice.missing:
            continue
        if not _show_health(rolls, draft, card, each, before) and power.damage and each in struck:
            card.say(_("No loss"), "muted", "badge")
        if power.condition and each in struck and not draft.campaign.is_out(each):
            card.say(shown(agreed(power.condition.name, draft.character(each).gender)), "warn", "badge")


def after_wound(rolls: RollCards, draft: Draft, form: Form, who: str, weapon: Name, target: str) -> None:
    """The end of an attack form, for a blow that has wounded: what its weapon carries."""
    for power in [] if form.dice.missing else powers.after_wound(draft.campaign, who, weapon, target):
        purpose, card = f"carried:{name_key(power.name)}", form.section(f"carried/{name_key(power.name)}")
        if card.toggle(f"{purpose}/on", shown(power.name), True, "accent", hint=shown(power.description)):
            _strike(rolls, draft, form, who, power, [target], purpose)


def recall(form: Form, *involved: str) -> None:
    """The foot of an attack or a spell. A foe's protection told in prose may change the loss."""
    for each in (form.campaign.characters[who] for who in involved):
        if each.kind != "pc" and (told := powers.left_to_the_gm(form.campaign, each.id)):
            words = cells.brief(" · ".join(told), RECALLED)
            line = _("Notes on {who}: {words}").format(who=isolated(each.name), words=words)
            form.section(f"recalled/{each.id}").say(line)


@registered
def due(rolls: RollCards, who: str, draft: Draft, form: Form) -> None:
    """The effects that a combatant has to face this turn. The calculator shows it by itself."""
    if not (waiting := due_effects.due_for(draft.campaign, who)):
        return
    form.title = isolated(draft.character(who).name)
    for effect in waiting:
        if not draft.campaign.is_out(who):
            _act(rolls, draft, form, effect)
    if not form.dice.missing and acting.costs_turn(draft.campaign.effects_on(who)):
        form.section("lost").say(_("This turn is lost."), "warn", "strong")


@registered
def act_now(rolls: RollCards, effect_id: str, draft: Draft, form: Form) -> None:
    """Out of turn, or outside a fight."""
    effect = effects.find(draft, effect_id)
    form.title = isolated(draft.character(effect.bearer).name)
    _act(rolls, draft, form, effect)
    if draft.campaign.fight is None and effect_id in draft.campaign.effects:
        effects.spend_round(draft, effect_id)


def _act(rolls: RollCards, draft: Draft, form: Form, effect: Effect) -> None:
    before, head = draft.campaign, form.section(effect.id, shown(effect.name))
    head.note = capitalised(descriptions.behaviour(effect.behaviour, draft.game.kit))
    for power in draft.campaign.powers(effect.bearer):
        if power.innate and power.name == effect.name:
            head.say(shown(power.description), "plain")
    if effect.due and head.toggle(f"{effect.id}/skip", _("Not this turn")):
        due_effects.skip(draft, effect.id)
        form.holds_input = True  # or the next turn would begin by rolling it after all
        return
    card = form.card(f"{effect.id}:resistance", _("To be rid of it") if effect.behaviour.ends_on else "")
    if due_effects.act(draft, effect.id, _BodyOnCard(rolls, draft, card, effect.bearer)):
        card.say("" if form.dice.missing else _("It ends"), "good", "badge")
        return
    damage, healing = effect.behaviour.damage, effect.behaviour.healing
    for part, title, formula in (
        ("damage", _("Damage"), damage.formula if damage else ""),
        ("healing", _("Healing"), healing),
    ):
        if formula:
            card = form.card(f"{effect.id}:{part}", title, f"{effect.id}:{part}")
            card.formula = shown_dice(formula)
    if not form.dice.missing:
        _show_health(rolls, draft, card, effect.bearer, before)


def offers(desk: Desk, rolls: RollCards, draft: Draft, form: Form) -> None:
    """Above the attack form: the active combatant's powers, or that they lose this turn."""
    campaign = draft.campaign
    if campaign.active is None or due_effects.due(campaign):
        return
    who, line = campaign.active.id, form.section("powers")
    costly = [effect for effect in campaign.effects_on(who) if effect.behaviour.costs_turn]
    if costly and not campaign.actions_left(who):
        said = _("{who} loses this turn: {name}.").format(
            who=campaign.active.name, name=shown(costly[0].name)
        )
        line.say(said, "warn", "strong")
        return
    for power in powers.at_will(campaign, who):
        label = " · ".join(filter(None, (shown(power.name), readiness(campaign, who, power))))
        opens = partial(open_use, desk, rolls, who, power.name)
        tone: Tone = "accent" if powers.is_ready(campaign, who, power) else "muted"
        line.button(f"power/{shown(power.name)}", label, opens, "chip", tone, hint=shown(power.description))
