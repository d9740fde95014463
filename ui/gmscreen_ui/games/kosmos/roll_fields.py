"""The parts of a card that every Kosmos roll has."""

from collections.abc import Callable

from msgspec.structs import replace

from gmscreen.campaign.model import Character
from gmscreen.games.kosmos import KosmosDraft, magic
from gmscreen.games.kosmos.phrases import OUTCOMES, USES
from gmscreen.i18n import _, shown
from gmscreen.powers.model import LARGEST_MODIFIER, RollKind
from gmscreen.rules.kosmos import checks, gifts, points, traits
from gmscreen.rules.kosmos.body import swayed
from gmscreen.rules.kosmos.checks import PLAIN, Aim, Effort, Outcome, Roll
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.rules.kosmos.tables import TERMS
from gmscreen.text import capitalised, figure, signed
from gmscreen.values import Name, Term, name_key
from gmscreen_ui.forms.model import Card
from gmscreen_ui.games.kosmos import entries
from gmscreen_ui.present.display import Tone, percent, spell_out

TONES: dict[Outcome, Tone] = {
    "failure": "warn",
    "success": "good",
    "heroic_success": "accent",
    "legendary_success": "accent",
}


def ask(
    draft: KosmosDraft,
    card: Card,
    who: str,
    aim_with: Callable[[Effort], Aim],
    given: tuple[Term, ...] = (),
    points_allowed: bool = True,
    kind: RollKind = "action",
    is_opposed: bool = False,
) -> Effort:
    """Boons, flaws, extra dice and the GM's modifier; then, once the dice are down, the points that apply."""
    campaign, key = card.form.campaign, f"{card.dice}/{who}"
    card.form.dice.belong(card.dice, who)
    sheet: Sheet = campaign.characters[who].sheet
    counted = aim_with(PLAIN).dice
    kinds: tuple[tuple[tuple[Name, ...], int, Tone, str], ...] = (
        (sheet.boons, 1, "good", _("A bonus die")),
        (sheet.flaws, -1, "bad", _("A penalty die")),
    )
    dice = {
        0: _("Other dice: none"),
        1: _("1 bonus die"),
        2: _("2 bonus dice"),
        -2: _("2 penalty dice"),
        -1: _("1 penalty die"),
    }
    with card.folded():
        called = tuple(
            Term(name, die)
            for names, die, tone, hint in kinds
            for name in traits.on_call(sheet, names, counted)
            if card.toggle(f"{key}/{tone}/{name_key(name)}", shown(name), tone=tone, hint=hint)
        )
        extra = card.choice(f"{key}/extra", _("Extra dice"), dice, look="menu", hotkey="B")
        modifier = card.number(f"{key}/modifier", _("Mod."), 0, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    terms = given + ((Term(TERMS["modifier"], modifier),) if modifier else ())
    effort = swayed(
        Effort(max(0, extra), max(0, -extra), terms, dice=called), campaign.roll_modifiers(who, kind)
    )
    if priests := magic.priests_in_sight(draft.campaign, who):
        so_far = card.form.dice.peek()
        checks.roll(sheet, aim_with(effort), effort, campaign.rules, so_far, card.dice)
        faith = _ask_faith(draft, card, key, who, priests, is_thrown=not so_far.missing)
        effort = replace(effort, dice=effort.dice + faith)
    if not points_allowed:
        return effort
    aim, peeked = aim_with(effort), card.form.dice.peek()
    passed = checks.roll(sheet, aim, effort, campaign.rules, peeked, card.dice)[1].passed
    with card.folded(rare=card.brief and passed):
        return _ask_points(card, key, sheet, aim, effort, campaign.rules, is_opposed)


def _ask_faith(
    draft: KosmosDraft,
    card: Card,
    key: str,
    who: str,
    priests: list[tuple[Character[Sheet], Term]],
    is_thrown: bool,
) -> tuple[Term, ...]:
    """Once the dice are down it goes among the options, since one more die means another throw."""
    dice = []
    for priest, die in priests:
        label = _("Faith of {who}: {die} (1 of {n})").format(
            who=priest.name, die=entries.dice(die.value), n=gifts.faith_left(priest.sheet, draft.rules)
        )
        # A priest's own roll shows that it exists.
        with card.folded(rare=priest.id != who or card.brief or is_thrown):
            is_spent = card.toggle(f"{key}/faith/{priest.id}", label, tone="mind")
        if is_spent:
            magic.spend_faith(draft, priest.id, who)
            dice.append(die)
    return tuple(dice)


def career_terms(sheet: Sheet) -> dict[str, Term]:
    """The careers that the GM could allow where none usually counts, by a key for their field."""
    return {name_key(each.name): Term(each.name, each.rank) for each in sheet.careers if each.rank}


def _ask_points(
    card: Card, key: str, sheet: Sheet, aim: Aim, effort: Effort, rules: Rules, is_opposed: bool
) -> Effort:
    def trial() -> tuple[int, Roll] | None:
        """The points left and the roll so far, if its dice are in and there is a point to spend."""
        dice = card.form.dice.peek()
        after, roll = checks.roll(sheet, aim, effort, rules, dice, card.dice)
        return (points.left(after, rules), roll) if points.left(after, rules) and not dice.missing else None

    if so_far := trial():
        label = _priced("favour", so_far[0])
        hint = _("Throw all the dice again. The second result stands.")
        hotkey = "" if is_opposed and sheet.rank != "hero" else "F"  # or it would spend the villain's point
        effort = replace(
            effort, favour=card.toggle(f"{key}/favour", label, tone="accent", hotkey=hotkey, hint=hint)
        )
    if not is_opposed and (so_far := trial()) and so_far[1].passed:  # there, only the total counts
        label = _priced(
            "heroic_success" if so_far[1].outcome == "success" else "legendary_success", so_far[0]
        )
        hint = _("A Mesure roll will be due.") if points.owes_mesure(sheet, rules) else ""
        effort = replace(
            effort, upgrade=card.toggle(f"{key}/upgrade", label, tone="accent", hotkey="E", hint=hint)
        )
    dice = card.form.dice.peek()
    natural = checks.roll(sheet, aim, replace(effort, upgrade=False), rules, dice, card.dice)[1].natural
    if natural == 2 and not dice.missing and sheet.rank == "hero":
        label, hint = (
            _("Critical failure: gains a point"),
            _("The player accepts the worst, and gains a hero point."),
        )
        effort = replace(effort, rewarded=card.toggle(f"{key}/rewarded", label, tone="accent", hint=hint))
    return effort


def _priced(use: str, left: int) -> str:
    return _("{use} (1 point of {n})").format(use=_(USES[use]), n=left)


def show_roll(card: Card, roll: Roll) -> bool:
    """Returns whether the dice are all in."""
    aim, known = roll.aim, card.form.dice.known(card.dice)
    card.formula = f"{spell_out(aim.terms)} = {signed(aim.modifier)}" if aim.terms else ""
    card.formula += "".join(f" · {entries.dice(term.value)} ({shown(term.source)})" for term in aim.dice)
    card.formula = card.formula.removeprefix(" · ")
    notes = [
        _("{chance} to succeed").format(chance=percent(checks.chance_to_pass(aim, card.form.campaign.rules))),
    ]
    if roll.rerolled:
        card.form.dice.discard(card.dice, roll.rerolled)
    if known:
        card.form.dice.discard(f"{card.dice}/favour" if roll.rerolled else card.dice, roll.set_aside)
    if aim.extra:
        notes.append(_("the best two count") if aim.extra > 0 else _("the worst two count"))
    card.note = " · ".join(filter(None, notes))
    if known:
        card.tone = TONES[roll.outcome]
        card.verdict = f"{figure(roll.total)} · {capitalised(_(OUTCOMES[roll.outcome]))}"
    return known
