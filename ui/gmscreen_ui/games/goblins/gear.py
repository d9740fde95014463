"""A goblin's gear and skills: in words, and as entries of the GM's own lists."""

from msgspec.structs import replace

from gmscreen.i18n import _, shown
from gmscreen.rules.goblins import rolls
from gmscreen.rules.goblins.attack import MELEE, THROW, usual_effort
from gmscreen.rules.goblins.house import Rules
from gmscreen.rules.goblins.sheet import Armour, Sheet, Trait, Weapon
from gmscreen.rules.goblins.tables import FIST
from gmscreen.text import figure, signed
from gmscreen_ui.forms.model import Card
from gmscreen_ui.games.goblins.attack import locations
from gmscreen_ui.present.display import out_of
from gmscreen_ui.present.sheet import SheetEntry
from gmscreen_ui.procedures.effect_fields import ask_name

BLANK_WEAPON, BLANK_ARMOUR = Weapon("", "1D6"), Armour("", 1, 5)


def weapon_fields(card: Card, old: Weapon, prefix: str) -> Weapon:
    name = ask_name(card, f"{prefix}name", old.name)
    damage = card.formula_field(f"{prefix}damage", _("Damage"), old.damage) or old.damage
    natural = card.toggle(f"{prefix}natural", _("Natural: cannot break"), old.natural)
    ranged = card.toggle(f"{prefix}ranged", _("Thrown or shot"), old.ranged)
    return replace(old, name=name, damage=damage, natural=natural, ranged=ranged)


def armour_fields(card: Card, old: Armour, prefix: str) -> Armour:
    return replace(
        old,
        name=ask_name(card, f"{prefix}name", old.name),
        quality=card.number(f"{prefix}quality", _("Quality"), old.quality),
        cumul=card.number(f"{prefix}cumul", _("Cumul"), old.cumul),
        covers=card.choice(f"{prefix}covers", _("Covers"), locations(), old.covers),
    )


def weapons(sheet: Sheet, rules: Rules) -> list[SheetEntry]:
    """Each with the score to roll under, before wounds."""
    unhurt = Sheet(FOR=sheet.FOR, AGL=sheet.AGL, PER=sheet.PER)

    def score(weapon: Weapon) -> int:
        pair = THROW if weapon.ranged else MELEE
        return rolls.aim(unhurt, pair, usual_effort(sheet, pair), rules).target

    return [
        SheetEntry(
            shown(each.name),
            _("{to_hit} to hit, {damage} damage").format(to_hit=figure(score(each)), damage=each.damage),
            _("broken") if each.broken else "",
            "bad" if each.broken else "plain",
        )
        for each in sheet.weapons or (FIST,)
    ]


def armour(sheet: Sheet) -> list[SheetEntry]:
    wearing, natural = _("quality {quality}, cumul {cumul}"), _("quality {quality}, never wears")
    return [
        SheetEntry(
            shown(piece.name),
            (natural if piece.natural else wearing).format(
                quality=piece.quality, cumul=out_of(piece.cumul_left, piece.cumul)
            ),
            locations()["head"].lower() if piece.covers == "head" else "",
            "plain" if piece.cumul_left else "bad",
        )
        for piece in sheet.armour
    ]


def traits(listed: tuple[Trait, ...], sign: int) -> list[SheetEntry]:
    return [
        SheetEntry(shown(each.name), signed(sign * each.level), _("in combat") if each.combat else "")
        for each in listed
    ]
