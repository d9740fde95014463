"""Adding and editing weapons, armour, talents and weaknesses."""

from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign import roster
from gmscreen.games.goblins import GoblinDraft
from gmscreen.games.goblins.traits import sounds_martial
from gmscreen.i18n import _, shown
from gmscreen.rules.goblins.sheet import Armour, Trait, Weapon
from gmscreen.rules.goblins.tables import TABLES
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.games.goblins.attack import locations
from gmscreen_ui.procedures.characters import edit_list, from_catalogue, item_name

HIGHEST_LEVEL = 20
BLANK_WEAPON, BLANK_ARMOUR = Weapon("", "1D6"), Armour("", 1, 5)


def weapon_fields(card: Card, old: Weapon, prefix: str = "") -> Weapon:
    name = item_name(card, old.name, f"{prefix}name")
    damage = card.formula_field(f"{prefix}damage", _("Damage"), old.damage) or old.damage
    natural = card.toggle(f"{prefix}natural", _("Natural: cannot break"), old.natural)
    return replace(old, name=name, damage=damage, natural=natural)


def armour_fields(card: Card, old: Armour, prefix: str = "") -> Armour:
    return replace(
        old,
        name=item_name(card, old.name, f"{prefix}name"),
        quality=card.number(f"{prefix}quality", _("Quality"), old.quality),
        cumul=card.number(f"{prefix}cumul", _("Cumul"), old.cumul),
        covers=card.choice(f"{prefix}covers", _("Covers"), locations(), old.covers),
    )


def weapon(who: str, index: int | None, draft: GoblinDraft, form: Form) -> None:
    def ask(old: Weapon | None) -> Weapon:
        listed = [(each, shown(each.name), each.damage) for each in (*TABLES.weapons, *draft.rules.weapons)]
        base = old or from_catalogue(form, listed, BLANK_WEAPON)
        card = form.card("weapon")
        new = weapon_fields(card, base)
        return replace(new, broken=card.toggle("broken", _("Broken"), old.broken, "bad")) if old else new

    form.title = _("Weapon")
    sheet = draft.sheet(who)
    roster.edit_sheet(draft, who, replace(sheet, weapons=edit_list(form, sheet.weapons, index, ask)))


def armour(who: str, index: int | None, draft: GoblinDraft, form: Form) -> None:
    def ask(old: Armour | None) -> Armour:
        listed = [
            (each, shown(each.name), f"{each.quality} / {each.cumul}")
            for each in (*TABLES.armour, *draft.rules.armour)
        ]
        base = old or from_catalogue(form, listed, BLANK_ARMOUR)
        card = form.card("armour")
        new = armour_fields(card, base)
        if old:
            new = new.with_cumul_left(card.number("left", _("Cumul left"), new.cumul_left, 0, new.cumul))
        card.say(_("Quality is what it absorbs from one blow, and cumul what it absorbs in all."))
        return new

    form.title = _("Armour")
    sheet = draft.sheet(who)
    roster.edit_sheet(draft, who, replace(sheet, armour=edit_list(form, sheet.armour, index, ask)))


def trait(
    who: str, kind: Literal["talents", "weaknesses"], index: int | None, draft: GoblinDraft, form: Form
) -> None:
    def ask(old: Trait | None) -> Trait:
        old, card = old or Trait("", 1), form.card("trait")
        name = item_name(card, old.name)
        level = card.number("level", _("Level"), old.level, 1, HIGHEST_LEVEL)
        usual = old.combat if old.name else kind == "talents" and sounds_martial(shown(name))
        return Trait(
            name, level, card.toggle("combat", _("Counts for attacks and parries by default"), usual)
        )

    form.title = _("Talent") if kind == "talents" else _("Weakness")
    sheet = draft.sheet(who)
    roster.edit_sheet(draft, who, replace(sheet, **{kind: edit_list(form, getattr(sheet, kind), index, ask)}))
