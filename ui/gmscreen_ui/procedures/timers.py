from functools import partial
from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.calls import registered
from gmscreen.campaign.draft import Draft
from gmscreen.campaign.model import Effect, Paused, Rounds, Running, Timer, UntilTurn
from gmscreen.cells import same_name
from gmscreen.i18n import _, shown
from gmscreen.play import effects
from gmscreen.powers import descriptions
from gmscreen.powers.model import Condition
from gmscreen.text import clean_name, natural_key
from gmscreen.values import name_key
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.interfaces.desk import Desk
from gmscreen_ui.interfaces.game_ui import GameUi
from gmscreen_ui.present import wording
from gmscreen_ui.procedures import common_questions, effect_fields, power_use

LONGEST = 999


def duration(
    draft: Draft,
    card: Card,
    bearer: str,
    length: int,
    unit: str = "",
    open_ended: bool = True,
    until: UntilTurn | None = None,
) -> Timer:
    """Asks how long something lasts. In a fight it counts rounds unless told otherwise, else minutes."""
    running = draft.campaign.fight
    units = {"rounds": _("rounds"), "minutes": _("minutes")}
    if open_ended:
        units |= {"turn": _("until someone’s turn")} if running else {}
        units["open"] = _("until removed")
    key = f"unit/{card.key}"
    unit = card.form.given(key) or unit or ("rounds" if running else "minutes")
    if unit in ("rounds", "minutes"):
        length = card.number(f"length/{card.key}", _("Lasts"), length, 1, LONGEST)
    unit = card.choice(key, _("Duration"), units, unit, "menu")
    if unit == "turn" and running:
        fighting = (option for option in wording.People(draft.campaign) if option.number)
        edges: dict[Literal["start", "end"], str] = {"start": _("As it starts"), "end": _("As it ends")}
        who = card.pick("until", _("Turn of"), fighting, until.who if until else running.active) or bearer
        return UntilTurn(who, card.choice("edge", _("Duration"), edges, until.edge if until else None))
    if unit == "rounds":
        return effects.for_rounds(draft, bearer, length)
    return effects.for_minutes(draft, length) if unit == "minutes" else None


@registered
def add_effect(desk: Desk, draft: Draft, form: Form) -> None:
    form.title = _("Add an effect")
    bearers = common_questions.targets(desk, draft, form, _("On"), with_the_fallen=True)
    model = _ask_model(desk, form, form.card("effect"))
    secret = _ask_secret(form, False)  # above what comes and goes, so that it stays under the pointer
    shown_once = form.card("timer")
    modifier, does = effect_fields.ask(form, form.card("figures"), model.modifier, model.behaviour)
    unit = "open" if not model.rounds else "rounds" if does.acts_each_turn or does.costs_turn else ""
    for index, who in enumerate(bearers):
        card = form.aside(shown_once.key) if index else shown_once
        timer = duration(draft, card, who, model.rounds or 1, unit)
        effects.begin(draft, who, model.name, timer, modifier=modifier, secret=secret, behaviour=does)
        rounds = timer.left if isinstance(timer, Rounds) else int(timer is not None)
        if replace(model, modifier=modifier, behaviour=does) not in effect_fields.at_hand(draft.campaign):
            effects.remember(draft, Condition(model.name, rounds, modifier, does))
    shown_once.hidden = not bearers


def _ask_model(desk: Desk, form: Form, card: Card) -> Condition:
    """An effect at hand, chosen or typed, or else a blank one with the name that is typed."""
    known, ready = {name_key(each.name): each for each in effect_fields.at_hand(form.campaign)}, form.aside()
    name = ready.choice(
        "ready",
        _("Ready effects"),
        {"": _("Ready effects")} | {key: shown(each.name) for key, each in known.items()},
        look="menu",
    )
    name = name or card.text(
        "name",
        _("Name"),
        placeholder=_("Prone, blinded…"),
        step=True,
        completions=[shown(each.name) for each in known.values()],
    )
    card.take(ready)
    if not name:
        form.require("name", _("Type a name."))
    model = next((each for each in known.values() if same_name(each.name, name)), None)
    if model and model in form.campaign.overview.conditions:
        forget = partial(desk.do, effects.forget, model.name)
        card.button("forget", "", forget, "flat", icon="bin", hint=_("Take it off the list of effects"))
    return model or Condition(" ".join(name.split()), 1)


def _ask_secret(form: Form, secret: bool) -> bool:
    return form.section("secret").toggle("secret", _("Hidden from the players"), secret)


@registered
def edit_effect(effect_id: str, draft: Draft, form: Form) -> None:
    effect = effects.find(draft, effect_id)
    form.title = draft.character(effect.bearer).name
    card = form.section("timer")
    name = card.text("name", _("Name"), shown(effect.name), step=True)
    timer, length, unit = effect.timer, 1, "open"
    if isinstance(timer, Rounds):
        length, unit = timer.left or 1, "rounds"
    elif isinstance(timer, Running | Paused):
        length, unit = effects.minutes_left(timer, draft.clock) or 1, "minutes"
    elif timer:
        unit = "turn"
    asked = duration(
        draft,
        form.card("length"),
        effect.bearer,
        length,
        unit,
        until=timer if isinstance(timer, UntilTurn) else None,
    )
    timer_touched = bool(form.edited() - {"name"})
    modifier, does = effect_fields.ask(form, form.card("figures"), effect.modifier, effect.behaviour)
    secret = _ask_secret(form, effect.secret)
    new_name = effect.name if name == shown(effect.name) else clean_name(name)
    effects.change(
        draft,
        replace(
            effect,
            name=new_name,
            timer=asked if timer_touched else timer,
            modifier=modifier,
            secret=secret,
            behaviour=does,
            due=effect.due and does.acts_each_turn,
        ),
    )


@registered
def running(desk: Desk, game: GameUi, draft: Draft, form: Form) -> None:
    """A card for each effect, crises first."""
    characters = draft.campaign.characters
    listed = sorted(
        draft.campaign.effects.values(),
        key=lambda e: (not e.crisis, natural_key(characters[e.bearer].name), e.id),
    )
    for effect in listed:
        _timer_card(desk, game, draft, form, effect)
    game.under_timers(desk, draft, form)


def _timer_card(desk: Desk, game: GameUi, draft: Draft, form: Form, effect: Effect) -> None:
    over = effects.has_run_out(effect, draft.clock)
    card = form.card(effect.id, draft.character(effect.bearer).name)
    card.ground = "bad" if over else "mind" if effect.crisis else "card"
    card.formula = f"· {wording.effect_name(effect)}"
    severity = {"minor": _("Minor crisis"), "major": _("Major crisis"), None: ""}[effect.crisis]
    does = descriptions.behaviour(effect.behaviour, draft.game.kit)
    card.note = ", ".join(filter(None, (severity, does, wording.timer_note(draft.campaign, effect))))
    card.verdict = wording.time_left(effect, draft.clock)
    timer = effect.timer
    if isinstance(timer, Rounds | Running | Paused):
        more = _("One more round") if isinstance(timer, Rounds) else _("One more minute")
        less = _("One round less") if isinstance(timer, Rounds) else _("One minute less")
        if card.button(f"more/{effect.id}", "+1", hint=more, repeats=True):
            effects.extend(draft, effect.id, 1)
        if card.button(f"less/{effect.id}", "−1", hint=less, enabled=not over, repeats=True):
            effects.extend(draft, effect.id, -1)
    if isinstance(timer, Running | Paused) and not over:
        icon, hint = ("pause", _("Pause")) if isinstance(timer, Running) else ("play", _("Resume"))
        if card.button(f"pause/{effect.id}", "", icon=icon, hint=hint):
            effects.pause_or_resume(draft, effect.id)
    if effect.behaviour.acts_each_turn and not over:
        acts = partial(desk.open_form, partial(power_use.act_now, game.cards, effect.id))
        card.button(f"act/{effect.id}", "", acts, icon="dice", hint=_("Make it act now"))
    edit = partial(desk.open_dialog, partial(edit_effect, effect.id))
    card.button(
        f"edit/{effect.id}", "", edit, icon="edit", hint=_("Rename, or switch between rounds and minutes")
    )
    if card.button(f"end/{effect.id}", _("End")):
        effects.end(draft, effect.id)
