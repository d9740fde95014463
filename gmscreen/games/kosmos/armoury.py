"""The weapons, armour, helmet and shield of Kosmos as loot."""

from msgspec.structs import replace

from gmscreen.campaign.armoury import Armoury, Piece
from gmscreen.dice.notation import shown_dice
from gmscreen.i18n import _
from gmscreen.rules.kosmos.damage import own_damage
from gmscreen.rules.kosmos.sheet import Armour, Sheet, Weapon
from gmscreen.rules.kosmos.tables import TERMS

_HELMET = "helmet"  # the item of a shield is its size


def _remark(bearer: Sheet, weapon: Weapon) -> str:
    own = own_damage(bearer, weapon)
    words = _("Rabble deal {dice} whatever they hold. In other hands a weapon has its own damage.")
    return "" if own == weapon.damage else words.format(dice=shown_dice(own))


class KosmosArmoury(Armoury[Sheet]):
    def pieces(self, sheet: Sheet) -> list[Piece]:
        if sheet.rank == "creature":  # its bite and its hide are written as gear
            return []
        weapons = (each for each in sheet.weapons if each.kind != "unarmed" and each.state != "destroyed")
        found = [Piece(each.name, shown_dice(each.damage), each, _remark(sheet, each)) for each in weapons]
        if armour := sheet.removable_armour:
            found.append(Piece(armour.name, f"{shown_dice(armour.rolled)} / {armour.fixed}", armour))
        if sheet.helmet:
            found.append(Piece(TERMS["helmet"], "", _HELMET))
        if sheet.shield != "none":
            found.append(
                Piece(_("Large shield") if sheet.shield == "large" else _("Small shield"), "", sheet.shield)
            )
        return found

    def without(self, sheet: Sheet, piece: Piece) -> Sheet:
        if isinstance(piece.item, Weapon):
            kept = list(sheet.weapons)
            kept.remove(piece.item)
            return replace(sheet, weapons=tuple(kept))
        if isinstance(piece.item, Armour):
            return replace(sheet, armour=None)
        return replace(sheet, helmet=False) if piece.item == _HELMET else replace(sheet, shield="none")

    def equipped(self, sheet: Sheet, piece: Piece) -> Sheet:
        if isinstance(piece.item, Weapon):
            return replace(sheet, weapons=(*sheet.weapons, replace(piece.item, state="ready")))
        if isinstance(piece.item, Armour):
            return replace(sheet, armour=piece.item)
        return replace(sheet, helmet=True) if piece.item == _HELMET else replace(sheet, shield=piece.item)
