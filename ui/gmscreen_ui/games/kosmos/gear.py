"""Adding and editing weapons, armour, careers, boons and flaws."""

from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign import roster
from gmscreen.games.kosmos import KosmosDraft
from gmscreen.i18n import _, shown
from gmscreen.rules.kosmos.sheet import WIDEST_SCORE, Armour, Career, Weapon, WeaponKind
from gmscreen.rules.kosmos.tables import TABLES, TERMS
from gmscreen.values import Name
from gmscreen_ui.forms.model import Card, Form
from gmscreen_ui.procedures.characters import edit_list, from_catalogue, item_name

BLANK_WEAPON, BLANK_ARMOUR = Weapon("", "d6"), Armour("", "d6-3", 1)


def weapon_kinds() -> dict[WeaponKind, str]:
    return {
        "melee": shown(TERMS["melee"]),
        "ranged": shown(TERMS["ranged"]),
        "unarmed": _("Unarmed or natural"),
    }


def weapon_fields(card: Card, old: Weapon, prefix: str = "") -> Weapon:
    return replace(
        old,
        name=item_name(card, old.name, f"{prefix}name"),
        damage=card.formula_field(f"{prefix}damage", _("Damage"), old.damage, "d6B×2") or old.damage,
        kind=card.choice(f"{prefix}kind", _("Kind"), weapon_kinds(), old.kind),
    )


def armour_fields(card: Card, old: Armour, prefix: str = "") -> Armour:
    return Armour(
        item_name(card, old.name, f"{prefix}name"),
        card.formula_field(f"{prefix}rolled", _("Rolled"), old.rolled) or old.rolled,
        card.number(f"{prefix}fixed", _("Fixed"), old.fixed, 0, WIDEST_SCORE),
        card.number(f"{prefix}agility", _("Agility penalty"), old.agility_penalty, 0, WIDEST_SCORE),
    )


def weapon(who: str, index: int | None, draft: KosmosDraft, form: Form) -> None:
    def ask(old: Weapon | None) -> Weapon:
        catalogue = (
            (each, shown(each.name), each.damage) for each in (*TABLES.weapons, *draft.rules.weapons)
        )
        base = old or from_catalogue(form, list(catalogue), BLANK_WEAPON)
        card = form.card("weapon")
        new = weapon_fields(card, base)
        card.say(
            _("Light is d6M, the lower of two dice (d6L); medium d6; heavy d6B, the higher of two (d6H).")
        )
        states = {"ready": _("In hand"), "dropped": _("Dropped"), "destroyed": _("Broken")}
        return (
            replace(new, state=form.section("state").choice("state", _("State"), states, old.state))
            if old
            else new
        )

    form.title, sheet = _("Weapon"), draft.sheet(who)
    roster.edit_sheet(draft, who, replace(sheet, weapons=edit_list(form, sheet.weapons, index, ask)))


def armour(who: str, draft: KosmosDraft, form: Form) -> None:
    def ask(old: Armour | None) -> Armour:
        catalogue = [(each, shown(each.name), each.rolled) for each in (*TABLES.armour, *draft.rules.armour)]
        base = from_catalogue(form, catalogue, old or BLANK_ARMOUR, worn=old is not None)
        return armour_fields(form.card("armour"), base)

    form.title, sheet = _("Armour"), draft.sheet(who)
    worn = edit_list(form, (sheet.armour,), 0, ask) if sheet.armour else edit_list(form, (), None, ask)
    roster.edit_sheet(draft, who, replace(sheet, armour=worn[0] if worn else None))


def career(who: str, index: int | None, draft: KosmosDraft, form: Form) -> None:
    def ask(old: Career | None) -> Career:
        old, card = old or Career("", 1), form.card("career")
        name, rank = item_name(card, old.name), card.number("rank", _("Rank"), old.rank, 0, WIDEST_SCORE)
        return Career(name, rank, card.toggle("heals", _("Helps to stabilise the dying"), old.heals))

    form.title, sheet = _("Career"), draft.sheet(who)
    roster.edit_sheet(draft, who, replace(sheet, careers=edit_list(form, sheet.careers, index, ask)))


def trait(
    who: str, kind: Literal["boons", "flaws"], index: int | None, draft: KosmosDraft, form: Form
) -> None:
    def ask(old: Name | None) -> Name:
        return item_name(form.card("trait"), old or "")

    form.title, sheet = _("Boon") if kind == "boons" else _("Flaw"), draft.sheet(who)
    roster.edit_sheet(draft, who, replace(sheet, **{kind: edit_list(form, getattr(sheet, kind), index, ask)}))
