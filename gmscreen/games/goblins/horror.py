"""Sang-froid rolls, lost sanity and the crises that follow."""

from msgspec.structs import replace

from gmscreen.campaign import secrecy
from gmscreen.campaign.model import Loss, Timer
from gmscreen.dice.source import Dice
from gmscreen.games.goblins import GoblinDraft
from gmscreen.games.goblins.rolling import tell_roll
from gmscreen.play import effects, scenes
from gmscreen.rules.goblins import composure, sanity
from gmscreen.rules.goblins.composure import Shock
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.rolls import Effort
from gmscreen.rules.goblins.sheet import Sheet
from gmscreen.values import Bilingual, Name

UNNAMED_WEAKNESS = Bilingual("Lasting fear", "Peur tenace")
UNNAMED_CRISIS = Bilingual("Crisis", "Crise")


def faced(
    sheet: Sheet,
    effort: Effort,
    rules: Rules,
    dice: Dice,
    purpose: str,
    horror: str,
    day: int,
    weakness: Name = "",
    overrule: int | None = None,
) -> Shock:
    """Whoever keeps their nerve before a horror that has a name remembers it."""
    shock = composure.face(
        sheet, effort, rules, dice, purpose, weakness or horror or UNNAMED_WEAKNESS, overrule
    )
    assert shock.roll
    if horror and shock.roll.check.passed:
        return replace(shock, sheet=composure.remember(shock.sheet, horror, day))
    return shock


def usual_weakness(draft: GoblinDraft, horror: str) -> Name:
    """It is named after the horror only if that is someone whom the players can see, and as they know them."""
    named = (each.id for each in draft.campaign.characters.values() if each.name == horror)
    return next(filter(None, (secrecy.known_as(draft.campaign, who) for who in named)), UNNAMED_WEAKNESS)


def face(
    draft: GoblinDraft,
    who: str,
    effort: Effort,
    horror: str = "",
    weakness: str = "",
    overrule: int | None = None,
) -> Shock:
    """The roll and its loss. If the shock brings a crisis, `begin_crisis` gives it a name and a length."""
    day = draft.campaign.overview.day
    named = weakness or usual_weakness(draft, horror)
    shock = faced(draft.sheet(who), effort, draft.rules, draft.dice, who, horror, day, named, overrule)
    assert shock.roll
    tell_roll(draft, "composure", who, shock.roll)
    scenes.note_fright(draft, effort.modifier)
    shock = _record(draft, who, shock)
    if shock.new_weakness:
        draft.tell("weakness", name=shock.sheet.weaknesses[-1].name, n=shock.new_weakness)
    return shock


def shake(draft: GoblinDraft, who: str, points: int, force_crisis: bool = False) -> Shock:
    """A loss that the GM gives with no roll."""
    shock = composure.shake(draft.sheet(who), points, draft.rules)
    return _record(draft, who, replace(shock, stages=max(shock.stages, int(force_crisis))))


def _record(draft: GoblinDraft, who: str, shock: Shock) -> Shock:
    draft.put_sheet(who, shock.sheet, Loss("sanity", shock.lost, draft.sheet(who)) if shock.lost else None)
    if shock.overruled:
        draft.tell("overruled")
    if shock.lost:
        draft.tell("sanity_lost", who, n=shock.lost)
    if shock.regained:
        draft.tell("sanity_regained", who, n=shock.regained)
    if sanity.is_mad(shock.sheet, draft.rules):
        draft.tell("mad", who)
        return replace(shock, stages=0)  # madness is no passing crisis
    return shock


def begin_crisis(draft: GoblinDraft, who: str, shock: Shock, name: Name, timer: Timer) -> None:
    assert shock.crisis != "none"
    crisis = effects.begin(draft, who, name or UNNAMED_CRISIS, timer, shock.crisis)
    character = draft.character(who)
    if character.loss and not shock.new_weakness:  # R21: a critical failure's crisis cannot be bought off
        draft.put(replace(character, loss=replace(character.loss, crisis=crisis)))
