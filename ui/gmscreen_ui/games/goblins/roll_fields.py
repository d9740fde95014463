"""The parts of a card that every goblin roll has."""

from collections import Counter

from msgspec.structs import replace

from gmscreen.dice.source import Faces
from gmscreen.games.goblins.phrases import OUTCOMES
from gmscreen.games.goblins.traits import is_named_in
from gmscreen.i18n import _, shown
from gmscreen.powers.model import LARGEST_MODIFIER, RollKind
from gmscreen.rules.goblins import checks, rolls
from gmscreen.rules.goblins.checks import Outcome
from gmscreen.rules.goblins.composure import COMPOSURE
from gmscreen.rules.goblins.rolls import PLAIN, POINT_NAMES, Effort, Roll
from gmscreen.rules.goblins.sheet import Pair, Point, Sheet, Trait
from gmscreen.text import capitalised, figure, signed
from gmscreen_ui.forms.model import Card
from gmscreen_ui.present.display import Tone, percent, spell_out

TONES: dict[Outcome, Tone] = {
    "critical_success": "accent",
    "success": "good",
    "failure": "warn",
    "critical_failure": "bad",
}


def ask(
    card: Card,
    who: str,
    sheet: Sheet,
    pair: Pair,
    usual: Effort = PLAIN,
    modifier: int | None = None,
    kind: RollKind = "action",
    shared: int = 0,
    about: str = "",
) -> Effort:
    """Talents, weaknesses, Risk, the GM's modifier unless it is given, and rerolls once the dice are down.

    `shared` is a modifier that the whole form has. A talent or a weakness that `about` names is counted, in view.
    """
    key, in_view = f"{card.dice}/{who}", card.form.aside()
    card.form.dice.belong(card.dice, who)

    def chosen(
        traits: tuple[Trait, ...], sign: int, tone: Tone, default: tuple[Trait, ...]
    ) -> tuple[Trait, ...]:
        named = [trait for trait in traits if is_named_in(shown(trait.name), about)]
        return tuple(
            trait
            for index, trait in enumerate(traits)
            if not (trait.combat and pair == COMPOSURE)
            and (in_view if trait in named else card).toggle(
                f"{key}/{tone}{index}",
                f"{shown(trait.name)} {signed(sign * trait.level)}",
                trait in (*default, *named),
                tone,
            )
        )

    with card.folded():
        talents = chosen(sheet.talents, 1, "good", usual.talents)
        weaknesses = chosen(sheet.weaknesses, -1, "bad", usual.weaknesses)
        hint = _(
            "Roll until a 1 or a 6 shows, for a critical nine times in ten. Only when failing would be serious."
        )
        risk = card.toggle(f"{key}/risk", _("Risk"), hint=hint)
        if modifier is None:
            modifier = card.number(f"{key}/modifier", _("Mod."), 0, -LARGEST_MODIFIER, LARGEST_MODIFIER)
    card.take(in_view)
    effort = Effort(
        talents, weaknesses, modifier + shared, risk, effects=card.form.campaign.modifiers(who, kind)
    )
    with card.folded(rare=card.brief and not _has_failed(card, sheet, pair, effort)):
        return replace(effort, rerolls=_ask_rerolls(card, key, sheet, pair, risk))


def _has_failed(card: Card, sheet: Sheet, pair: Pair, effort: Effort) -> bool:
    dice = card.form.dice.peek()
    _sheet, roll = rolls.roll(sheet, pair, effort, card.form.campaign.rules, dice, card.dice)
    return not dice.missing and not roll.check.passed


def _ask_rerolls(card: Card, key: str, sheet: Sheet, pair: Pair, risk: bool) -> tuple[Point, ...]:
    spent: list[Point] = []
    while True:
        dice = card.form.dice.peek()
        faces = checks.throw(dice, card.dice, risk, len(spent))
        # A reroll asks for the faces behind a total, and stays chosen while they are typed.
        is_chosen = any(card.form.given(f"{key}/reroll{len(spent)}/{point}") for point in POINT_NAMES)
        if dice.missing and not is_chosen:
            return tuple(spent)
        picked = None
        available = [point for point in rolls.points_for(pair) if sheet.score(point) > spent.count(point)]
        for point in available:
            toggle = f"{key}/reroll{len(spent)}/{point}"
            has_faces = len(faces) > 1 and not dice.missing
            label = _("{point} ({n}): reroll the {face}") if has_faces else _("{point} ({n}): reroll a die")
            label = label.format(
                point=shown(POINT_NAMES[point]), n=sheet.score(point) - spent.count(point), face=max(faces)
            )
            label += _(", for 1 XP") if risk else ""
            hotkey = "E" if point == available[0] else ""
            if checks.could_be_bettered(faces, risk) and card.toggle(
                toggle, label, tone="accent", hotkey=hotkey
            ):
                picked = point
                break
        if picked is None:
            return tuple(spent)
        spent.append(picked)


def show_aim(card: Card, aim: rolls.Aim, note: str = "") -> None:
    card.formula = f"{spell_out(aim.terms)} = {figure(aim.target)}"
    chance = _("target {n} · {chance}") if card.brief else _("{chance} to succeed")
    card.note = " · ".join(
        filter(None, (chance.format(n=figure(aim.target), chance=percent(aim.chance)), note))
    )


def show_roll(card: Card, roll: Roll, note: str = "") -> bool:
    """Returns whether the dice are all in."""
    show_aim(card, roll.aim, note)
    dice = card.form.dice
    if not dice.known(card.dice):
        due = next((throw for throw in dice.of(card.dice) if not throw.complete), None)
        if due and due.count == 1:
            card.verdict, card.tone = _("Reroll that die"), "accent"
        elif (
            due and not due.summed and card.form.campaign.overview.rolling.totals and due.purpose == card.dice
        ):
            card.verdict, card.tone = _("Each face, this time"), "accent"
        elif due and due.purpose != card.dice:
            card.verdict, card.tone = _("No 1, no 6: roll again"), "warn"
        return False
    check = roll.check
    if roll.rerolls:
        _cross_out_all_but(card, roll.standing)
    card.tone = TONES[check.outcome]
    card.verdict = _("{outcome}, margin\u00a0{n}").format(
        outcome=capitalised(_(OUTCOMES[check.outcome])), n=check.margin
    )
    return True


def _cross_out_all_but(card: Card, faces: Faces) -> None:
    standing = Counter(faces)
    for throw in reversed(card.form.dice.of(card.dice)):
        card.form.dice.discard(throw.purpose, tuple((Counter(throw.faces) - standing).elements()))
        standing -= Counter(throw.faces)
