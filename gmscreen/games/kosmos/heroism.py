"""The uses of a point that come after a loss, or at any time. The other three are part of a roll."""

from msgspec.structs import replace

from gmscreen.campaign.model import Character, Loss
from gmscreen.dice.source import Dice
from gmscreen.errors import Refusal
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.i18n import _
from gmscreen.rules.kosmos import attack, points, vitality
from gmscreen.rules.kosmos.house import Rules
from gmscreen.rules.kosmos.sheet import Sheet
from gmscreen.rules.kosmos.tables import TERMS
from gmscreen.values import Name

SHIELD = -1


def sacrifices(sheet: Sheet) -> dict[int, Name]:
    """What a last-ditch parry can destroy: the shield, or a weapon by its index."""
    items: dict[int, Name] = {SHIELD: TERMS["shield"]} if sheet.shield != "none" else {}
    return items | {index: sheet.weapons[index].name for index in attack.held_weapons(sheet)}


def uses_after_loss(character: Character[Sheet], rules: Rules) -> list[str]:
    sheet, loss = character.sheet, character.loss
    if loss is None or not points.left(sheet, rules):
        return []
    dead = vitality.is_dead(sheet, rules)
    applies = {
        "defy_death": dead,
        "scratch": loss.track == "damage" and not dead,
        "parry": loss.by_attack and bool(sacrifices(sheet)) and not vitality.is_out(loss.before, rules),
    }
    return [use for use, allowed in applies.items() if allowed]


def _spend(draft: KosmosDraft, who: str, use: str) -> tuple[Sheet, Loss[Sheet]]:
    character = draft.character(who)
    if character.loss is None or use not in uses_after_loss(character, draft.rules):
        raise Refusal(_("The moment for this has passed, or no point is left."))
    draft.tell("point", who, use=use)
    return points.spend(character.sheet, draft.rules, mesure=use == "defy_death"), character.loss


def defy_death(draft: KosmosDraft, who: str) -> None:
    sheet, _loss = _spend(draft, who, "defy_death")
    draft.put_sheet(who, vitality.with_left(sheet, 0, draft.rules))
    if sheet.rank == "hero":
        draft.tell("mesure_due")


def scratch(draft: KosmosDraft, who: str, dice: Dice) -> int:
    sheet, loss = _spend(draft, who, "scratch")
    regained = min(dice.throw("scratch", 1, 6)[0], loss.points)
    draft.put_sheet(who, vitality.heal(sheet, regained))
    draft.tell("healed", who, n=regained)
    return regained


def parry(draft: KosmosDraft, who: str, item: int) -> None:
    sheet, loss = _spend(draft, who, "parry")
    draft.tell("sacrificed", item=sacrifices(sheet)[item])
    sheet = replace(sheet, shield="none") if item == SHIELD else attack.with_weapon(sheet, item, "destroyed")
    draft.put_sheet(who, vitality.heal(sheet, loss.points))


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
