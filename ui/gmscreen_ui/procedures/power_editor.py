"""Writing a power."""

import textwrap
from functools import partial
from typing import Literal

from gmscreen import limits
from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.cells import same_name
from gmscreen.games import game_of
from gmscreen.i18n import _, shown
from gmscreen.notation import power_words
from gmscreen.play import powers
from gmscreen.powers import descriptions
from gmscreen.powers.model import LARGEST_MODIFIER, MOST_ROUNDS, Condition, Power, Reach
from gmscreen.values import Name, name_key
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.procedures import effect_fields

Trigger = Literal["use", "horror", "innate"]
DIALOG_WIDTH = 640
NOTES_SHOWN = 600
USUAL_RECHARGES = range(6)


def open_editor(desk: Desk, who: str, name: Name | None = None) -> None:
    desk.open_dialog(partial(edit, who, name), DIALOG_WIDTH)


def offer_figures(desk: Desk, who: str, power: Power, draft: Draft, card: Card) -> None:
    """For a power that is only words, if they hold notation."""
    if power_words.with_figures(power, draft.game.kit, game_of(draft.campaign).find_rolls) != power:
        opens = partial(desk.open_dialog, partial(accept_figures, who, power.name), DIALOG_WIDTH)
        hint = _("Until then it is only words, and the forecast leaves it out.")
        card.button(f"{card.key}/figures", _("Give it these figures…"), opens, "chip", hint=hint)


@registered
def edit(who: str, name: Name | None, draft: Draft, form: Form) -> None:
    """With no name, a new power."""
    old = Power("") if name is None else powers.find(draft.campaign, who, name)
    form.title = _("Edit the power") if name else _("Add a power")
    power = _ask(draft, form, who, old)
    if name is None and (notes := draft.character(who).notes.strip()):
        # The dialog covers the sheet, where the power may be described.
        form.section("notes", _("GM’s notes")).say(textwrap.shorten(notes, NOTES_SHOWN, placeholder="…"))
    if name is not None and form.section("remove").button("remove", _("Remove"), tone="bad"):
        form.forgive()
        powers.remove(draft, who, name)
    elif form.valid:
        powers.save(draft, who, name, power)


@registered
def accept_figures(who: str, power: Name, draft: Draft, form: Form) -> None:
    """The editor, filled in with the notation in the power's description."""
    told = powers.find(draft.campaign, who, power)
    form.title = _("Edit the power")
    form.section("proposed").say(
        _("These figures come from its description. Check whom they fall on."), "warn"
    )
    accepted = _ask(
        draft, form, who, power_words.with_figures(told, draft.game.kit, game_of(draft.campaign).find_rolls)
    )
    if form.valid:
        powers.save(draft, who, power, accepted)


def _ask(draft: Draft, form: Form, who: str, old: Power) -> Power:
    head, kit = form.section("name"), draft.game.kit
    name = effect_fields.ask_name(head, "name", old.name, step=True)
    said = shown(old.description)
    typed = form.section("description").text(
        "description", _("Description"), said, most=limits.POWER_TEXT_LENGTH
    )
    description = old.description if typed == said else typed

    when = form.card("when", _("When"))
    weapon, trigger = _ask_trigger(when, old, draft.game.weapon_names(draft.sheet(who)), kit.has_horrors)
    if trigger == "innate":
        model = old.condition or Condition(name)
        does = effect_fields.ask(form, when, model.modifier, model.behaviour, unfolded=True)
        return Power(name, description, condition=Condition(name, 0, *does), innate=True)
    if trigger == "horror":
        modifier = when.number(
            "composure", _("Composure"), old.composure or 0, -LARGEST_MODIFIER, LARGEST_MODIFIER
        )
        return Power(name, description, composure=modifier)
    reaches: dict[Reach, str] = {
        "one": _("One target"),
        "several": _("Several"),
        "all": _("A whole side"),
        "self": _("Oneself"),
    }
    reach = "one" if weapon else when.choice("reach", _("Target"), reaches, old.reach)
    limit = form.section("limit")
    uses = limit.number("uses", _("Uses per fight (0: no limit)"), old.uses, 0, MOST_ROUNDS)
    frequencies = {rounds: descriptions.frequency(rounds) for rounds in (*USUAL_RECHARGES, old.recharge)}
    recharge = limit.choice("recharge", _("How often"), frequencies, old.recharge, "menu")

    card = form.card("resistance", _("Roll to resist"))
    resistance = effect_fields.ask_resistance(card, "resistance", _("No roll"), old.resistance, kit)
    card = form.card("harm")
    damage = effect_fields.ask_damage(card, "damage", _("Damage"), old.damage)
    halved = bool(resistance and damage) and card.toggle("halved", _("Half if resisted"), old.halved)
    condition = _ask_condition(form, old.condition)
    return Power(name, description, reach, resistance, halved, damage, condition, uses, recharge, weapon)


def _ask_trigger(card: Card, old: Power, weapons: list[Name], horrors: bool) -> tuple[Name, Trigger]:
    """With the weapon that carries the power, if any."""
    carrier = next((name for name in weapons if same_name(name, old.weapon)), old.weapon)
    triggers: dict[tuple[Name, Trigger], str] = {("", "use"): _("As an action")}
    for name in filter(None, (*weapons, carrier)):
        triggers[name, "use"] = _("After a wound by: {weapon}").format(weapon=shown(name))
    triggers["", "innate"] = _("Always active in a fight")
    if horrors:
        triggers["", "horror"] = _("On sight, as a horror")
    usual: Trigger = "horror" if old.composure is not None else "innate" if old.innate else "use"
    return card.choice("trigger", card.title, triggers, (carrier if usual == "use" else "", usual), "menu")


def _ask_condition(form: Form, old: Condition | None) -> Condition | None:
    card = form.card("condition", _("Effect on whoever does not resist"))
    known = {
        name_key(each.name): each for each in (*effect_fields.at_hand(form.campaign), *filter(None, [old]))
    }
    options = (
        {None: _("No effect")}
        | {key: shown(each.name) for key, each in known.items()}
        | {"": _("Something else")}
    )
    chosen = card.choice("condition", _("Effect"), options, name_key(old.name) if old else None, "menu")
    if chosen is None:
        return None
    model, key = known.get(chosen, Condition("", 1)), f"/{chosen}"
    name = model.name or effect_fields.ask_name(card, "effect_name", "")
    rounds = card.number(f"rounds{key}", _("Rounds (0: until removed)"), model.rounds, 0, MOST_ROUNDS)
    return Condition(name, rounds, *effect_fields.ask(form, card, model.modifier, model.behaviour, key))
