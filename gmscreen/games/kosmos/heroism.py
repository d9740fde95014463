"""The uses of a point that come after a loss, or at any time. The other three are part of a roll."""

from msgspec.structs import replace

from gmscreen.campaign.model import Character, Loss
from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.i18n import _
from gmscreen.rules.kosmos import points, rescue
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet


def uses_after_loss(character: Character[Sheet], rules: Rules) -> list[str]:
    loss = character.loss
    return (
        rescue.allowed(character.sheet, loss.before, rules, loss.track == "damage", loss.by_attack)
        if loss
        else []
    )


def _claim(draft: KosmosDraft, who: str, use: str) -> Loss[Sheet]:
    character = draft.character(who)
    if character.loss is None or use not in uses_after_loss(character, draft.rules):
        raise Refusal(_("The moment for this has passed, or no point is left."))
    draft.tell("point", who, use=use)
    return character.loss


def defy_death(draft: KosmosDraft, who: str) -> None:
    _claim(draft, who, "defy_death")
    draft.put_sheet(who, rescue.defy_death(draft.sheet(who), draft.rules))
    if draft.sheet(who).rank == "hero":
        draft.tell("mesure_due")


def scratch(draft: KosmosDraft, who: str, dice: Dice) -> int:
    before = draft.sheet(who)
    draft.put_sheet(who, rescue.scratch(before, _claim(draft, who, "scratch").points, draft.rules, dice))
    regained = before.wounds - draft.sheet(who).wounds
    draft.tell("healed", who, n=regained)
    return regained


def parry(draft: KosmosDraft, who: str, item: int) -> None:
    loss, sheet = _claim(draft, who, "parry"), draft.sheet(who)
    draft.tell("sacrificed", item=rescue.sacrifices(sheet)[item])
    draft.put_sheet(who, rescue.parry(sheet, loss.points, item, draft.rules))


def stroke_of_luck(draft: KosmosDraft, who: str, detail: str = "") -> None:
    draft.put_sheet(who, points.spend(draft.sheet(who), draft.rules))
    draft.tell("point", who, use="luck")
    if detail:
        draft.tell("detail", name=detail)


def end_adventure(draft: KosmosDraft) -> None:
    """Mesure rolls stay due."""
    for character in draft.campaign.characters.values():
        draft.put_sheet(character.id, replace(character.sheet, points_spent=0))
    draft.tell("adventure_ended")
